// Night market: a wet street under some hundreds of lamps, to walk through.
//
// All of the lighting is in scenes/: start with night.json and street.json. art/ only makes models.
#include "art/art.h"

// A scene can name a model that is made in code only once the game has it, so the street comes
// after the rest.
static bool start(drift_game *game, drift_error *error)
{
    return add_models(game, error) &&
           drift_entity_alive(drift_game_entities(game),
                              drift_game_spawn(game, "street.json", "street", NULL, error));
}

int main(int argc, char **argv)
{
    drift_game_desc desc = drift_game_defaults();
    desc.title = "Night market";
    desc.id = "night-market";
    desc.scene = "night-market-scenes/night.json";
    desc.start = start;
    return drift_main(&desc, argc, argv);
}
