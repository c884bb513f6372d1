// Hulls, compounds, heightfields and moving models, from scene files and from C.
#include "game/names.h"
#include "game/scenes/scene.h"
#include "game/support.h"

#define WEDGE                                                                                      \
    "'hull': [[-1, -0.25, -1], [1, -0.25, -1], [1, -0.25, 1], [-1, -0.25, 1], [0, 0.5, 0]]"
#define DUMBBELL                                                                                   \
    "'compound': [{'box': [1, 1, 1], 'position': [-1, 0, 0]}, {'cylinder': {'radius': 0.5, "       \
    "'height': 2}, 'position': [1, 0, 0], 'rotation': [1, 0, 0, 1]}]"
#define RAMP "'heightfield': {'heights': [0, 1, 2, 0, 1, 2], 'columns': 3, 'size': [4, 2]}"
#define THING(scale, collider)                                                                     \
    "{'name': 'thing', 'transform': {'position': [0, 2, 0], 'scale': [" scale "]}, "               \
    "'collider': {" collider "}"

static double rest_height(const char *entities)
{
    drift_game *game = make_game(entities, NULL);
    run_ticks(game, 240, NULL);
    const double height = place_of(game, "thing").y;
    drift_game_destroy(game);
    return height;
}

TEST(each_new_collider_rests_at_its_scaled_height)
{
    assert_near(rest_height(GROUND "," THING("1, 2, 1", WEDGE) ", 'body': {}}"), 0.5, 0.002);
    assert_near(rest_height(GROUND "," THING("3, 3, 3", DUMBBELL) ", 'body': {}}"), 1.5, 0.002);
    assert_near(rest_height(GROUND "," THING("1, 0.25, 1", "'cylinder': {}") ", 'body': {}}"), 0.25,
                0.002);
}

static double height_at(const char *entities, double x)
{
    drift_game *game = make_game(entities, NULL);
    const drift_cast down = {.origin = {x, 20, 0.3}, .translation = {0, -30, 0}};
    drift_hit hit;
    assert_true(drift_world_cast_ray(drift_game_world(game), &down, &hit));
    drift_game_destroy(game);
    return hit.point.y - 2;
}

TEST(a_heightfield_and_a_turned_part_are_scaled_and_mirrored)
{
    assert_near(height_at(THING("1, 1, 1", RAMP) "}", 1), 1.5, 1e-4);
    assert_near(height_at(THING("-2, 3, 1", RAMP) "}", 2), 1.5, 1e-4);
#define PLANK "'compound': [{'box': [8, 0.002, 2], 'rotation': [0, 0, 0.38268343, 0.92387953]}]"
    assert_near(height_at(THING("1, 1, 1", PLANK) "}", 1), 1, 0.002);
    assert_near(height_at(THING("-1, 1, 1", PLANK) "}", 1), -1, 0.002);
}

TEST(lists_are_written_as_they_were_read)
{
    const char *const scenes[] = {THING("1, 1, 1", WEDGE) "}", THING("1, 1, 1", DUMBBELL) "}",
                                  THING("1, 1, 1", RAMP) "}"};
    const char *const wanted[] = {
        "\"hull\": [[-1, -0.25, -1], [1, -0.25, -1], [1,",
        "\"compound\": [{\"box\": [1, 1, 1], \"position\": [-1, 0, 0],",
        "{\"heights\": [0, 1, 2, 0, 1, 2], \"columns\": 3, \"size\": [4, 2]}"};
    for (uint32_t i = 0; i < DRIFT_COUNT(scenes); ++i) {
        drift_buffer texts[2] = {0};
        for (uint32_t pass = 0; pass < 2; ++pass) {
            drift_game *game = make_game(pass ? texts[0].bytes : scenes[i], NULL);
            drift_write_components(&texts[pass], drift_game_entities(game), (drift_entity){0, 1});
            drift_game_destroy(game);
        }
        assert_contains(texts[0].bytes, wanted[i]);
        assert_string_equal(texts[0].bytes, texts[1].bytes);
        drift_buffer_release(&texts[0]);
        drift_buffer_release(&texts[1]);
    }
}

TEST(bad_lists_are_refused_by_name)
{
    const char *const cases[][2] = {
        {"{'collider': {'hull': 3}}", "collider.hull should be an array"},
        {"{'collider': {'hull': [[0, 0, 0]]}}",
         "collider.hull has 1 items, but must have at least 4"},
        {"{'collider': {'hull': [[0, 0, 0], [1, 0, 0], [0, 1], [0, 0, 1]]}}", "collider.hull[2]"},
        {"{'collider': {'hull': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]}}",
         "hull is degenerate"},
        {"{'collider': {'compound': [{'sphere': 1}, {'sphere': -1}]}}", "part.sphere is -1"},
        {"{'collider': {'compound': [{'position': [0, 0, 0]}]}}", "part needs exactly one of"},
        {"{'collider': {'compound': [{'model': 'absent.glb'}]}}", "collider.compound[0]"},
        {"{'collider': {'heightfield': {'heights': [0, 0, 0, 0, 0]}}}", "whole rows of 2"},
        {"{'collider': {'heightfield': {}}}", "heightfield.heights has 0 items"},
        {"{'collider': {'capsule': {'radius': 1, 'height': 1}}}", "collider.capsule.height is 1"},
        {"{'collider': {" RAMP "}, 'body': {}}", "a heightfield cannot move"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_game *game = make_game(GROUND, NULL);
        drift_error error;
        const test_path path = write_scene("bad.json", cases[i][0]);
        assert_false(drift_game_load_scene(game, path.text, &error));
        assert_contains(error.message, cases[i][1]);
        drift_game_destroy(game);
    }
}

static void drop(drift_game *game, const drift_collider_component *collider)
{
    drift_entities *entities = drift_game_entities(game);
    const drift_entity thing = drift_entity_create(entities, "thing", NULL);
    drift_transform transform = drift_transform_defaults();
    transform.position.y = 2;
    assert_true(drift_entity_set(entities, thing, &drift_transform_schema, &transform, NULL));
    assert_true(
        drift_entity_set(entities, thing, &drift_collider_component_schema, collider, NULL));
    assert_true(drift_entity_set(entities, thing, &drift_body_component_schema, NULL, NULL));
}

static void drop_slab(drift_game *game, float depth)
{
    const drift_vec3 points[] = {{-1, -depth, -1}, {1, -depth, -1}, {0, -depth, 1}, {0, 0.1f, 0}};
    drift_entities *entities = drift_game_entities(game);
    drift_collider_part part = drift_collider_part_defaults();
    part.form = DRIFT_FORM_HULL;
    part.hull = drift_list_make(entities, points, DRIFT_COUNT(points), sizeof(*points));
    assert_int_equal(drift_list_make(entities, points, 4, sizeof(*points)).id, part.hull.id);
    drift_collider_component collider = drift_collider_component_defaults();
    collider.form = DRIFT_FORM_COMPOUND;
    collider.compound = drift_list_make(entities, &part, 1, sizeof(part));
    drop(game, &collider);
}

TEST(a_compound_made_in_c_survives_a_rewind_and_a_restore_into_a_fresh_game)
{
    drift_game *game = make_game(GROUND, NULL);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(drift_game_state(game), snapshot);
    drop_slab(game, 0.7f);
    run_ticks(game, 5, NULL);
    // The next lists get the same handles, with other points.
    assert_true(drift_state_restore(drift_game_state(game), snapshot, NULL));
    drop_slab(game, 0.3f);
    run_ticks(game, 5, NULL);
    drift_state_save(drift_game_state(game), snapshot);
    run_ticks(game, 120, NULL);
    assert_near(place_of(game, "thing").y, 0.3, 0.002);

    drift_game *fresh = make_game(GROUND, NULL);
    assert_true(drift_state_restore(drift_game_state(fresh), snapshot, NULL));
    run_ticks(fresh, 120, NULL);
    assert_int_equal(drift_state_fingerprint(drift_game_state(fresh)),
                     drift_state_fingerprint(drift_game_state(game)));
    drift_snapshot_destroy(snapshot);
    drift_game_destroy(fresh);
    drift_game_destroy(game);
}

TEST(a_moving_model_keeps_the_space_under_its_arch)
{
    drift_game *game = make_game(
        GROUND ", {'transform': {'position': [0, 0.3, 0]}, 'collider': {'box': [0.6, 0.6, 0.6]}}",
        NULL);
    const drift_vec3 sizes[] = {{3, 0.4f, 1}, {0.4f, 1, 1}, {0.4f, 1, 1}};
    const drift_dvec3 places[] = {{0, 0.2, 0}, {-1.3, -0.5, 0}, {1.3, -0.5, 0}};
    drift_geometry arch = {0};
    for (uint32_t i = 0; i < DRIFT_COUNT(sizes); ++i) {
        drift_geometry box = drift_geometry_box(NULL, sizes[i]);
        const drift_affine at = drift_affine_at(places[i]);
        drift_geometry_append(&arch, &box, &at, (drift_vec4){1, 1, 1, 1});
        drift_geometry_release(&box);
    }
    drift_model *model = drift_model_create(NULL);
    const drift_affine identity = drift_affine_identity();
    drift_model_add_node(model, drift_model_add_mesh(model, &arch, DRIFT_NONE), &identity);
    assert_true(drift_game_add_model(game, "arch", model, NULL));
    drift_collider_component collider = drift_collider_component_defaults();
    collider.form = DRIFT_FORM_MODEL;
    collider.model = drift_text_make(drift_game_entities(game), "arch");
    drop(game, &collider);
    run_ticks(game, 180, NULL);
    assert_vec3_near(place_of(game, "thing"), drift_vec3_make(0, 1, 0), 0.01);
    assert_near(
        drift_body_mass(drift_game_world(game), drift_game_body(game, named(game, "thing"))), 2000,
        100);

    // As one hull, it stands on the block.
    collider.decomposition.max_hulls = 1;
    drift_entity_destroy(drift_game_entities(game), named(game, "thing"));
    drop(game, &collider);
    run_ticks(game, 60, NULL);
    assert_near(place_of(game, "thing").y, 1.6, 0.01);
    drift_game_destroy(game);
}

#define SHELF(name, group, y)                                                                      \
    "{'name': '" name "', 'transform': {'position': [0, " y                                        \
    ", 0]}, 'collider': {'box': [2, 0.2, 2], 'group': " group "}}"

TEST(a_scenes_colliders_come_and_go_by_group)
{
    drift_game *game =
        make_game(GROUND "," THING("1, 1, 1", "'sphere': 0.25") ", 'body': {}}", NULL);
    const test_path cell = write_scene(
        "cell.json",
        SHELF("top", "7", "1.4") "," SHELF("low", "8", "0.4") "," SHELF("middle", "7", "0.9"));
    assert_true(drift_game_load_scene(game, cell.text, NULL));
    run_ticks(game, 90, NULL);
    assert_near(place_of(game, "thing").y, 1.75, 0.002);
    assert_int_equal(drift_game_remove_group(game, 0), 0);
    assert_int_equal(drift_game_remove_group(game, 7), 2);
    run_ticks(game, 90, NULL);
    assert_near(place_of(game, "thing").y, 0.75, 0.002);
    drift_game_destroy(game);
}

TEST(a_scene_can_exclude_one_pair)
{
#define SHELVED                                                                                    \
    GROUND "," SHELF("top", "0", "1.4") "," THING("1, 1, 1", "'sphere': 0.25") ", 'body': {}}"
    assert_near(rest_height(SHELVED), 1.75, 0.002);
    assert_near(rest_height(SHELVED ", {'joint': {'type': 'exclude', 'a': 'thing', 'b': 'top'}}"),
                0.25, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_new_collider_rests_at_its_scaled_height),
        cmocka_unit_test(a_heightfield_and_a_turned_part_are_scaled_and_mirrored),
        cmocka_unit_test(lists_are_written_as_they_were_read),
        cmocka_unit_test(bad_lists_are_refused_by_name),
        cmocka_unit_test(a_compound_made_in_c_survives_a_rewind_and_a_restore_into_a_fresh_game),
        cmocka_unit_test(a_moving_model_keeps_the_space_under_its_arch),
        cmocka_unit_test(a_scenes_colliders_come_and_go_by_group),
        cmocka_unit_test(a_scene_can_exclude_one_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
