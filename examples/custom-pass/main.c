// Two render passes of a game's own. Walk with WASD; 1 and 2 turn them off and on.
//
// scanner.c runs a shader over the picture, and motes.c draws its own geometry in the scene.
#include "passes.h"

typedef struct effects {
    scanner scanner;
    motes motes;
    bool created;
    drift_pass passes[2];
    bool hidden[2];
} effects;

static const drift_action actions[] = {
    {.name = "scanner", .buttons = {DRIFT_KEY_1, DRIFT_PAD_WEST}},
    {.name = "motes", .buttons = {DRIFT_KEY_2, DRIFT_PAD_NORTH}},
};

// Which passes show is no part of the game, so it needs no component.
static void tick(drift_game *game)
{
    effects *all = drift_game_user(game);
    for (uint32_t i = 0; i < DRIFT_COUNT(actions); ++i) {
        all->hidden[i] ^= drift_game_pressed(game, 0, actions[i].name);
    }
}

static void frame(drift_game *game, const drift_game_frame *picture)
{
    effects *all = drift_game_user(game);
    if (!all->created) {
        all->passes[0] = create_scanner(&all->scanner, picture->renderer);
        all->passes[1] = create_motes(&all->motes, picture->renderer);
        all->created = true;
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(all->passes); ++i) {
        drift_pass_enable(picture->renderer, all->passes[i], !all->hidden[i]);
    }
    drift_label label = drift_label_defaults();
    label.size = (float)picture->height / 40;
    label.anchor = (drift_vec2){0, 1};
    label.position = (drift_vec2){label.size, (float)picture->height - label.size};
    drift_render_text(picture->renderer, &label,
                      all->motes.computes ? "1  Scanner     2  Motes, moved by a compute job"
                                          : "1  Scanner     2  Motes, moved by the processor");
}

// The renderer releases its passes as it goes.
static void lose_renderer(drift_game *game)
{
    ((effects *)drift_game_user(game))->created = false;
}

int main(int argc, char **argv)
{
    effects all = {0};
    drift_game_desc desc = drift_game_defaults();
    desc.title = "Custom passes";
    desc.scene = "custom-pass-scenes/ruin.json";
    desc.actions = actions;
    desc.action_count = DRIFT_COUNT(actions);
    desc.user = &all;
    desc.tick = tick;
    desc.frame = frame;
    desc.lose_renderer = lose_renderer;
    return drift_main(&desc, argc, argv);
}
