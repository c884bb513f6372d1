// The joint component and the physics world keep in step.
#include "game/support.h"

#define BOB                                                                                        \
    "{'name': 'bob', 'transform': {'position': [1, 0, 0]}, 'collider': {'sphere': 0.2}, 'body': "  \
    "{}}"

static drift_joint_component joint_of(drift_game *game)
{
    drift_joint_component joint;
    assert_true(drift_entity_get(drift_game_entities(game), named(game, "joint"),
                                 &drift_joint_component_schema, &joint));
    return joint;
}

static void set_joint(drift_game *game, drift_joint_component joint)
{
    assert_true(drift_entity_set(drift_game_entities(game), named(game, "joint"),
                                 &drift_joint_component_schema, &joint, NULL));
}

TEST(a_joint_may_come_before_its_body_and_outlasts_a_change_of_motor_or_size)
{
    drift_game *game =
        make_game("{'name': 'joint', 'joint': {'type': 'hinge', 'a': 'bob', 'anchor': [0, 0, 0], "
                  "'axis': [0, 1, 0], "
                  "'turn': {'motor_speed': 1, 'motor_force': 1e6, 'lower': -0.5}}}," BOB,
                  NULL);
    run_ticks(game, 60, NULL);
    assert_vec3_near(place_of(game, "bob"), drift_vec3_make(cosf(1), 0, -sinf(1)), 0.005);
    drift_joint_component joint = joint_of(game);
    joint.turn.motor_speed = -2;
    set_joint(game, joint);
    drift_transform transform = transform_of(game, "bob");
    transform.scale = drift_vec3_splat(2);
    drift_entity_set(drift_game_entities(game), named(game, "bob"), &drift_transform_schema,
                     &transform, NULL);
    run_ticks(game, 90, NULL);
    const drift_joint hinge = drift_game_joint(game, named(game, "joint"));
    assert_near(drift_joint_get_status(drift_game_world(game), hinge).positions[DRIFT_TURN], -0.5,
                0.05);

    drift_entity_destroy(drift_game_entities(game), named(game, "joint"));
    run_ticks(game, 60, NULL);
    assert_near(place_of(game, "bob").y, -9.81 / 2, 0.15);
    drift_game_destroy(game);
}

TEST(a_broken_joint_says_so_and_can_be_mended)
{
    drift_game *game = make_game(
        BOB ",{'name': 'joint', 'joint': {'type': 'fixed', 'a': 'bob', 'break_force': 10}}", NULL);
    run_ticks(game, 30, NULL);
    drift_joint_component joint = joint_of(game);
    assert_true(joint.broken);
    const drift_vec3 fallen = place_of(game, "bob");
    assert_true(fallen.y < -1);
    joint.broken = false;
    joint.break_force = 0;
    set_joint(game, joint);
    run_ticks(game, 30, NULL);
    assert_vec3_near(place_of(game, "bob"), fallen, 0.002);
    drift_game_destroy(game);
}

TEST(a_bad_joint_is_refused_with_its_place_in_the_file)
{
    static const char *const cases[][2] = {
        {"\n{'joint': {}}", ":3:1: joint.a is missing"},
        {"{'name': 'air'},\n{'joint': {'a': 'air'}}",
         ":3:1: joint.a is \"air\", which has no collider"},
        {BOB ",\n{'joint': {'type': 'distance', 'a': 'bob'}}",
         ":3:1: a distance joint needs an `anchor`"},
        {BOB ",\n{'joint': {'a': 'bob', 'turn': {'upper': 1}}}",
         ":3:1: joint.turn is set, but a ball"},
    };
    drift_game *game = make_game(GROUND, NULL);
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_error error;
        assert_false(
            drift_game_load_scene(game, write_scene("bad.json", cases[i][0]).text, &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(drift_world_count(drift_game_world(game)).bodies, 1);
    }
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joint_may_come_before_its_body_and_outlasts_a_change_of_motor_or_size),
        cmocka_unit_test(a_broken_joint_says_so_and_can_be_mended),
        cmocka_unit_test(a_bad_joint_is_refused_with_its_place_in_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
