// A game folder whose files a test edits.
#ifndef DRIFT_TESTS_GAME_DESK_H
#define DRIFT_TESTS_GAME_DESK_H

#include "game/support.h"

#define BALL(color)                                                                                \
    "{'name': 'ball', 'transform': {'position': [0, 5, 0]}, 'body': {}, 'collider': {'sphere': "   \
    "0.5}, 'material': {'color': " color "}}"
#define COUNTER(fields, step)                                                                      \
    "component Count { " fields                                                                    \
    " }\nsystem Add { update { for e in query<Count>() { e.Count.n += " step                       \
    " } } }\nfn total(w: World) -> f32 { for e in query<Count>() { return e.Count.n } return -1 "  \
    "}\n"
#define TALLY "{'name': 'tally', 'Count': {}}"

typedef struct desk {
    test_path manifest;
    test_logger log;
    drift_game_desc desc;
} desk;

static inline drift_game *open_game(desk *d)
{
    d->manifest =
        write_json("drift.json", "{'drift': 1, 'scene': 'main.json', 'scripts': ['rules.drs']}");
    test_logger_start(&d->log);
    d->desc = drift_game_defaults();
    d->desc.scene = d->manifest.text;
    d->desc.scripting = drift_scripting_defaults();
    d->desc.logger = &d->log.logger;
    drift_game *game = drift_game_create(&d->desc, NULL);
    assert_non_null(game);
    return game;
}

static inline drift_game *start(desk *d, const char *entities)
{
    test_scratch_file("rules.drs", COUNTER("n: f32", "1"));
    write_scene("main.json", entities);
    return open_game(d);
}

static inline void edit_scene(drift_game *game, const char *name, const char *entities)
{
    write_scene(name, entities);
    assert_true(drift_game_reload(game, NULL));
}

static inline drift_surface material_of(const drift_game *game, const char *name)
{
    drift_surface material;
    drift_entity_get(drift_game_entities(game), named(game, name), &drift_surface_schema,
                     &material);
    return material;
}

static inline double total_of(const drift_game *game)
{
    const drift_script_value world = drift_script_handle(0);
    drift_script_value total;
    assert_true(drift_scripts_call(drift_game_scripts(game), "total", &world, 1, &total, NULL));
    return total.number;
}

#endif
