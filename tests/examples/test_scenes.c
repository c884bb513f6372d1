// The benchmark's scenes hold their quality, so that no gain in speed can be had by giving it up.
#include "physics/scenes.h"
#include "support/test.h"

enum {
    TICKS = 300
};

// Fills the last poses, and returns the worst gap of any joint at any tick.
static float simulate(const physics_scene *scene, scene_pose *poses)
{
    drift_world_desc desc = drift_world_defaults();
    desc.sleep = false;
    drift_world *world = drift_world_create(&desc, NULL);
    drift_body *bodies = drift_allocate(NULL, scene->part_count, sizeof(*bodies));
    add_scene_to_world(scene, world, bodies);
    float gap = 0;
    for (int tick = 0; tick < TICKS; ++tick) {
        drift_world_step(world);
        read_poses(scene, world, bodies, poses);
        gap = drift_max(gap, worst_gap(scene, poses));
    }
    drift_free(NULL, bodies);
    drift_world_destroy(world);
    return gap;
}

TEST(the_top_of_a_pyramid_of_fifty_rows_moves_under_18_cm)
{
    physics_scene scene = pyramid_scene(50);
    scene_pose poses[1 + 1275];
    assert_int_equal(scene.part_count, DRIFT_COUNT(poses));
    simulate(&scene, poses);
    assert_near(top_drift(&scene, poses), 0, 0.18);
    release_scene(&scene);
}

TEST(a_pile_of_4000_is_not_crushed_and_loses_none)
{
    physics_scene scene = pile_scene(20);
    scene_pose poses[5 + 4000];
    assert_int_equal(scene.part_count, DRIFT_COUNT(poses));
    simulate(&scene, poses);
    assert_in_range(1000 * mean_height(&scene, poses), 1020, 1300);
    assert_int_equal(escaped_parts(&scene, poses), 0);
    poses[100].position.x = 10;
    assert_int_equal(escaped_parts(&scene, poses), 1);
    release_scene(&scene);
}

TEST(swinging_chains_part_by_under_2_cm)
{
    physics_scene scene = chains_scene(4);
    scene_pose poses[1 + 80];
    assert_near(simulate(&scene, poses), 0, 0.02);
    assert_true(top_drift(&scene, poses) > 1);
    poses[40].position.z += 0.5f;
    assert_near(worst_gap(&scene, poses), 0.5, 0.02);
    release_scene(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_top_of_a_pyramid_of_fifty_rows_moves_under_18_cm),
        cmocka_unit_test(a_pile_of_4000_is_not_crushed_and_loses_none),
        cmocka_unit_test(swinging_chains_part_by_under_2_cm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
