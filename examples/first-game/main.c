// Courtyard: collect the orbs before the clock runs out.
//
// Read rules.c next, and then level.c. There are no assets: art/ makes every model in code,
// and sounds.c every sound.
#include "art/art.h"
#include "courtyard.h"

static const drift_schema *const components[] = {&round_schema, &orb_schema, &gait_schema,
                                                 &spark_schema, NULL};

// Every game already has `move`, `jump` and `heading`.
static const drift_action actions[] = {
    {.name = "restart", .buttons = {DRIFT_KEY_R, DRIFT_KEY_ENTER, DRIFT_PAD_START}},
};

static bool start(drift_game *game, drift_error *error)
{
    if (!add_models(game, error) || !add_sounds(game, error)) {
        return false;
    }
    create_level(drift_game_entities(game));
    start_round(game);
    return true;
}

static void tick(drift_game *game)
{
    apply_rules(game);
    move_orbs(game);
    pose_hero(game);
    sound_hero(game);
    sound_crates(game);
    run_fountain(game);
    move_sparks(drift_game_entities(game));
}

static void frame(drift_game *game, const drift_game_frame *picture)
{
    draw_halos(game, picture);
    draw_hud(drift_game_entities(game), picture);
}

int main(int argc, char **argv)
{
    // Only what it uses is linked, which keeps its download small.
    static const drift_module *const modules[] = {&drift_physics_module, &drift_drawing_module,
                                                  &drift_sound_module, NULL};
    drift_game_desc desc = drift_game_bare();
    desc.modules = modules;
#ifndef __wasi__
    desc.open = drift_game_for_file; // A model or a scene may be dropped on it, with any module.
#endif
    desc.title = "Courtyard";
    desc.id = "courtyard";
    desc.settings.tick_rate = TICK_RATE;
    desc.settings.gravity.y = -GRAVITY;
    desc.render.shadow_distance = 50;
    desc.render.exposure_bias = 0.4f;
    desc.components = components;
    desc.actions = actions;
    desc.action_count = DRIFT_COUNT(actions);
    desc.start = start;
    desc.tick = tick;
    desc.frame = frame;
    desc.demo = play_demo;
    return drift_main(&desc, argc, argv);
}
