#include "game/support.h"

#include "base/text.h"

test_path write_json(const char *name, const char *text)
{
    drift_buffer quoted = {0};
    drift_buffer_print(&quoted, "%s", text);
    for (char *quote = strchr(quoted.bytes, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    const test_path path = test_scratch_file(name, quoted.bytes);
    drift_buffer_release(&quoted);
    return path;
}

test_path write_scene(const char *name, const char *entities)
{
    drift_buffer text = {0};
    drift_buffer_print(&text, "{'drift': 1, 'entities': [\n%s]}", entities);
    const test_path path = write_json(name, text.bytes);
    drift_buffer_release(&text);
    return path;
}

drift_game *make_game(const char *entities, const drift_game_desc *desc)
{
    const test_path path = write_scene("scene.json", entities);
    drift_game_desc with_scene = desc ? *desc : drift_game_defaults();
    with_scene.scene = path.text;
    drift_game *game = drift_game_create(&with_scene, NULL);
    assert_non_null(game);
    return game;
}

void run_ticks(drift_game *game, uint32_t ticks, const drift_input *input)
{
    for (uint32_t i = 0; i < ticks; ++i) {
        drift_game_step(game, input);
    }
}

drift_entity named(const drift_game *game, const char *name)
{
    const drift_entity entity = drift_entity_require(drift_game_entities(game), name, NULL);
    assert_int_not_equal(entity.generation, 0);
    return entity;
}

drift_transform transform_of(const drift_game *game, const char *name)
{
    return drift_game_shown_transform(game, named(game, name), 1);
}

drift_vec3 place_of(const drift_game *game, const char *name)
{
    return drift_vec3_from(transform_of(game, name).position);
}
