#include "game/support.h"

#include "base/file.h"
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

drift_game *open_folder(const drift_game_desc *desc, test_logger *log)
{
    const test_path path = test_scratch_path("game");
    drift_game_desc own = desc ? *desc : drift_game_defaults();
    own.scene = path.text;
    own.flow = &drift_flow_module;
    if (log) {
        test_logger_start(log);
        own.logger = &log->logger;
    }
    drift_game *game = drift_game_create(&own, NULL);
    assert_non_null(game);
    drift_game_keep_slots_in(game, drift_store_in_memory(own.allocator));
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

uint64_t fingerprint_of(const drift_game *game)
{
    return drift_state_fingerprint(drift_game_state(game));
}

drift_game *make_quest(drift_game_desc desc, test_logger *log)
{
    desc.scene = desc.scene ? desc.scene : FIXTURE("quest.json");
    if (log) {
        test_logger_start(log);
        desc.logger = &log->logger;
    }
    drift_game *game = drift_game_create(&desc, NULL);
    assert_non_null(game);
    return game;
}

void play_quest(drift_game *game, uint32_t until)
{
    while (drift_game_ticks(game) < until) {
        const drift_input input = quest_input((uint32_t)drift_game_ticks(game));
        drift_game_step(game, &input);
    }
}

void assert_hero_was_carried_over(drift_game *game)
{
    const drift_entities *entities = drift_game_entities(game);
    patched_hero self;
    assert_true(drift_entity_get(entities, named(game, "player"), &patched_hero_schema, &self));
    assert_true(self.seed == UINT64_MAX - 2);
    assert_near(self.gold, -0.12, 1e-12);
    assert_true(self.stamina == 7 && self.health == 80 && !self.has_shield);
    assert_int_equal(self.mood, 2);
    assert_string_equal(drift_text_read(entities, self.title), "Zoë \"the bold\"");
    assert_true(drift_entity_equal(self.quarry, named(game, "ball")));
    uint32_t count;
    const patched_item *items = drift_list_read(entities, self.items, sizeof(patched_item), &count);
    assert_int_equal(count, 2);
    assert_string_equal(drift_text_read(entities, items[1].name), "rope");
    assert_true(items[1].count == 3 && items[1].weight == 2.5f);
    assert_int_equal(drift_entity_find(entities, "key").generation, 0);
}

void assert_bob_still_hangs(drift_game *game)
{
    float lowest = 5;
    for (int tick = 0; tick < 120; ++tick) {
        drift_game_step(game, NULL);
        const drift_vec3 bob = place_of(game, "bob");
        assert_near(drift_vec3_length(drift_vec3_subtract(bob, drift_vec3_make(10, 5, 0))), 1,
                    0.02);
        lowest = drift_min(lowest, bob.y);
    }
    assert_near(lowest, 4, 0.02);
}

void assert_scene_refused(const char *entities, const char *words)
{
    const test_path path = write_scene("bad.json", entities);
    drift_game_desc desc = drift_game_defaults();
    desc.scene = path.text;
    drift_error error;
    assert_null(drift_game_create(&desc, &error));
    assert_contains(error.message, words);
    assert_contains(error.message, "bad.json:");
}
