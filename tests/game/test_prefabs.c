#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "game/support.h"

#include <stdio.h>

#define QUARTER_TURN "'rotation': [0, 1, 0, 1]" // about +Y, which takes +X to -Z

static void write_lamp(const char *color)
{
    drift_buffer text = {0};
    assert_true(drift_folder_make(test_scratch_path("parts").text, NULL));
    drift_buffer_print(
        &text,
        "{'drift': 1, 'root': 'lamp', 'entities': ["
        "{'name': 'lamp', 'mesh': {'box': [1, 2, 1]}, 'material': {'color': %s, 'roughness': "
        "0.25}},"
        "{'name': 'arm', 'prefab': 'arm.json', 'transform': {'position': [0, 2, 0]}},"
        "{'name': 'eye', 'camera': {'follow': 'arm/bulb'}}]}",
        color);
    write_json("parts/lamp.json", text.bytes);
    write_scene(
        "parts/arm.json",
        "{'name': 'bulb', 'transform': {'position': [1, 0, 0]}, "
        "'light': {'type': 'point', 'intensity': 40}}, {'name': 'shade', 'parent': 'bulb'}");
    drift_buffer_release(&text);
}

#define LAMPS                                                                                      \
    "{'name': 'a', 'prefab': 'parts/lamp.json', 'transform': {'position': [10, 0, "                \
    "0], " QUARTER_TURN "}},"                                                                      \
    "{'name': 'b', 'prefab': {'file': 'parts/lamp.json'}, 'material': {'roughness': 1}, 'mesh': "  \
    "{'shadows': false},"                                                                          \
    " 'overrides': {'arm/bulb': {'light': {'range': 5}}, 'arm/shade': null, 'eye': {'camera': "    \
    "null}}}"

static drift_surface material_of(drift_game *game, const char *name)
{
    drift_surface surface;
    assert_true(drift_entity_get(drift_game_entities(game), named(game, name),
                                 &drift_surface_schema, &surface));
    return surface;
}

TEST(nested_prefabs_are_placed_named_and_refer_to_their_own_parts)
{
    write_lamp("[1, 0, 0]");
    drift_game *game = make_game(LAMPS, NULL);
    drift_entities *entities = drift_game_entities(game);
    assert_vec3_near(place_of(game, "a/arm/shade"), drift_vec3_make(10, 2, -1), 1e-6);
    assert_vec3_near(place_of(game, "b/arm/bulb"), drift_vec3_make(1, 2, 0), 0);
    drift_camera_component camera;
    assert_true(
        drift_entity_get(entities, named(game, "a/eye"), &drift_camera_component_schema, &camera));
    assert_true(drift_entity_equal(camera.follow, named(game, "a/arm/bulb")));
    assert_int_equal(drift_entity_count(entities), 5 + 4);
    drift_entity_destroy(entities, named(game, "a"));
    assert_int_equal(drift_entity_count(entities), 4);
    drift_game_destroy(game);
}

TEST(overrides_change_only_what_they_name_so_an_edit_of_the_prefab_reaches_every_copy)
{
    write_lamp("[0, 0, 1]");
    drift_game *game = make_game(LAMPS, NULL);
    drift_entities *entities = drift_game_entities(game);
    assert_true(material_of(game, "a").color.z == 1 && material_of(game, "b").color.z == 1);
    assert_true(material_of(game, "a").roughness == 0.25f && material_of(game, "b").roughness == 1);
    drift_light light;
    drift_mesh_component mesh;
    drift_entity_get(entities, named(game, "b/arm/bulb"), &drift_light_schema, &light);
    drift_entity_get(entities, named(game, "b"), &drift_mesh_component_schema, &mesh);
    assert_true(light.range == 5 && light.intensity == 40 && mesh.box.y == 2 && !mesh.shadows);
    assert_false(drift_entity_has(entities, named(game, "b/eye"), &drift_camera_component_schema));
    assert_int_equal(drift_entity_find(entities, "b/arm/shade").generation, 0);
    drift_game_destroy(game);
}

static void expect_refusal(const char *entities, const char *message)
{
    test_allocator counter;
    test_allocator_start(&counter);
    const test_path path = write_scene("bad.json", entities);
    drift_game_desc desc = drift_game_defaults();
    desc.allocator = &counter.allocator;
    desc.scene = path.text;
    drift_error error;
    assert_null(drift_game_create(&desc, &error));
    assert_contains(error.message, message);
    assert_int_equal(counter.live, 0);
}

TEST(a_bad_prefab_or_parent_is_refused_with_its_place_and_cause)
{
    write_lamp("[1, 1, 1]");
    write_scene("loop.json", "{'prefab': 'loop.json'}");
    write_scene("typo.json", "\n{'lihgt': {}}");
    expect_refusal("{'prefab': 'lost.json'}", "lost.json: cannot open it");
    expect_refusal("{'prefab': 'lost.json'}", "bad.json:2:12: the prefab is placed here");
    expect_refusal("{'prefab': 'loop.json'}", "loop.json holds itself");
    expect_refusal("{'prefab': 'typo.json'}", "typo.json:3:2: there is no component \"lihgt\"");
    expect_refusal("{'prefab': 'parts/lamp.json', 'overrides': {'eey': {}}}",
                   "did you mean \"eye\"?");
    expect_refusal("{'prefab': 'parts/lamp.json', 'overrides': {'eye': {'name': 'x'}}}",
                   "cannot give \"name\"");
    expect_refusal("{'overrides': {}}", "needs a \"prefab\"");
    expect_refusal("{'name': 'a', 'parent': 'b'}, {'name': 'b', 'parent': 'a'}",
                   "its own ancestor");
    expect_refusal("{'name': 'a'}, {'place': {}, 'parent': 'a'}", "a place cannot have a parent");
    expect_refusal("{'name': 'a', 'collider': {'sphere': 1}, 'body': {}}, {'parent': 'a', "
                   "'collider': {'sphere': 1}}",
                   "cannot be carried by the body \"a\"");
}

static void write_chain(int links, int copies)
{
    for (int i = 0; i < links; ++i) {
        char name[32];
        drift_buffer text = {0};
        drift_buffer_print(&text, "{}");
        for (int copy = 0; i + 1 < links && copy < copies; ++copy) {
            drift_buffer_print(&text, ", {'prefab': 'link%d.json'}", i + 1);
        }
        snprintf(name, sizeof(name), "link%d.json", i);
        write_scene(name, text.bytes);
        drift_buffer_release(&text);
    }
}

TEST(prefabs_that_nest_too_deep_or_multiply_too_far_are_refused_before_any_is_made)
{
    write_chain(16, 1);
    drift_game_destroy(make_game("{'prefab': 'link0.json'}", NULL));
    write_chain(17, 1);
    expect_refusal("{'prefab': 'link0.json'}", "nested more than 16 deep");
    write_chain(16, 10);
    expect_refusal("{'prefab': 'link0.json'}", "more than 4194304 entities");
}

#define PENDULUM                                                                                   \
    "{'name': 'bob', 'transform': {'position': [1, 0, 0]}, 'collider': {'sphere': 0.2}, 'body': "  \
    "{}},"                                                                                         \
    "{'joint': {'type': 'hinge', 'a': 'bob', 'anchor': [0, 0, 0], 'axis': [0, 0, 1]}}"

TEST(a_prefabs_bodies_and_joints_start_where_it_is_placed)
{
    write_scene("pendulum.json", PENDULUM);
    drift_game *game = make_game("{'name': 'p', 'prefab': 'pendulum.json', 'transform': "
                                 "{'position': [10, 5, 0], " QUARTER_TURN "}}",
                                 NULL);
    assert_vec3_near(place_of(game, "p/bob"), drift_vec3_make(10, 5, -1), 1e-6);
    float farthest = -1;
    for (int tick = 0; tick < 90; ++tick) {
        drift_game_step(game, NULL);
        assert_near(place_of(game, "p/bob").x, 10, 1e-3);
        farthest = drift_max(farthest, place_of(game, "p/bob").z);
    }
    assert_near(farthest, 1, 0.02);
    drift_game_destroy(game);
}

TEST(spawning_reads_the_file_once_and_then_allocates_nothing)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_game_desc desc = drift_game_defaults();
    desc.allocator = &counter.allocator;
    const test_path path = write_scene("pendulum.json", PENDULUM);
    drift_game *game = make_game(GROUND, &desc);
    assert_true(drift_game_preload_prefab(game, "pendulum.json", NULL));
    assert_true(drift_file_remove(path.text, NULL));
    long before = 0;
    for (int round = 0; round < 50; ++round) {
        before = round == 5 ? counter.allocations : before;
        const drift_entity made = drift_game_spawn(game, "pendulum.json", "p", NULL, NULL);
        run_ticks(game, 2, NULL);
        assert_int_equal(drift_world_count(drift_game_world(game)).bodies, 2);
        drift_entity_destroy(drift_game_entities(game), made);
    }
    assert_int_equal(counter.allocations, before);
    drift_error error;
    assert_int_equal(drift_game_spawn(game, "pendulum.json", "ground", NULL, &error).generation, 0);
    assert_contains(error.message, "already an entity called \"ground\"");
    assert_int_equal(drift_entity_count(drift_game_entities(game)), 1);
    drift_game_destroy(game);
}

TEST(a_collider_follows_the_parent_that_carries_it)
{
    drift_game *game = make_game("{'name': 'cart', 'collider': {'sphere': 0.1}, 'body': {'type': "
                                 "'kinematic', 'velocity': [6, 0, 0]}},"
                                 "{'name': 'mast', 'parent': 'cart', 'transform': {'position': [0, "
                                 "2, 0], 'scale': [2, 2, 2]}},"
                                 "{'name': 'flag', 'parent': 'mast', 'transform': {'position': [0, "
                                 "1, 0]}, 'collider': {'sphere': 0.5}}",
                                 NULL);
    run_ticks(game, 60, NULL);
    drift_hit hit;
    const drift_cast down = {.origin = {6, 10, 0}, .translation = {0, -10, 0}};
    assert_true(drift_world_cast_ray(drift_game_world(game), &down, &hit));
    assert_near(10 - 10 * hit.fraction, 2 + 2 + 1, 1e-3);
    drift_game_destroy(game);
}

TEST(a_platform_keeps_to_its_route_within_its_parent)
{
    const char *const modes[] = {"loop", "ping-pong", "once"};
    // Half way along the third leg, of a route from 0 to 2 to 6.
    const float third_leg[] = {3, 4, 6};
    for (uint32_t i = 0; i < DRIFT_COUNT(modes); ++i) {
        drift_buffer text = {0};
        drift_buffer_print(
            &text,
            "{'name': 'ship', 'transform': {'position': [0, 5, 0]}}, {'name': 'lift', 'parent': "
            "'ship', "
            "'collider': {'sphere': 1}, 'platform': {'mode': '%s', 'secondsPerLeg': 1, "
            "'pauseSeconds': 0.5, "
            "'points': [{'position': [0, 0, 0], 'yaw': 3}, {'position': [2, 0, 0], 'yaw': -3}, "
            "{'position': [6, 0, 0]}]}}",
            modes[i]);
        drift_game *game = make_game(text.bytes, NULL);
        run_ticks(game, 60, NULL);
        assert_vec3_near(place_of(game, "lift"), drift_vec3_make(1, 5, 0), 1e-5);
        // From 3 to -3 by the shorter way passes through pi.
        assert_near(
            drift_quat_rotate(transform_of(game, "lift").rotation, drift_vec3_make(0, 0, -1)).z, 1,
            1e-5);
        run_ticks(game, 180, NULL);
        assert_vec3_near(place_of(game, "lift"), drift_vec3_make(third_leg[i], 5, 0), 1e-5);
        drift_game_destroy(game);
        drift_buffer_release(&text);
    }
}

TEST(a_games_json_schema_has_its_own_components)
{
    drift_game *game = make_quest(quest_describe(false), NULL);
    const test_path path = test_scratch_path("schema.json");
    drift_arena arena = {0};
    drift_bytes bytes;
    assert_true(drift_game_save_json_schema(game, path.text, NULL));
    assert_true(drift_file_read(&arena, path.text, &bytes, NULL));
    const drift_json *json = drift_json_parse(&arena, path.text, bytes.data, bytes.size, NULL);
    const char *const keys[] = {"definitions", "entity", "properties", "hero"};
    for (uint32_t i = 0; i < DRIFT_COUNT(keys); ++i) {
        json = drift_json_find(json, keys[i]);
    }
    assert_non_null(json);
    drift_arena_release(&arena);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_prefabs_are_placed_named_and_refer_to_their_own_parts),
        cmocka_unit_test(
            overrides_change_only_what_they_name_so_an_edit_of_the_prefab_reaches_every_copy),
        cmocka_unit_test(a_bad_prefab_or_parent_is_refused_with_its_place_and_cause),
        cmocka_unit_test(
            prefabs_that_nest_too_deep_or_multiply_too_far_are_refused_before_any_is_made),
        cmocka_unit_test(a_prefabs_bodies_and_joints_start_where_it_is_placed),
        cmocka_unit_test(spawning_reads_the_file_once_and_then_allocates_nothing),
        cmocka_unit_test(a_collider_follows_the_parent_that_carries_it),
        cmocka_unit_test(a_platform_keeps_to_its_route_within_its_parent),
        cmocka_unit_test(a_games_json_schema_has_its_own_components),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
