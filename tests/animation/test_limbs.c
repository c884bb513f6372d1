// Reaching, looking, standing and springs.
#include "animation/rig.h"
#include "drift/random.h"
#include "drift/springs.h"

static drift_vec3 somewhere(drift_random *random, float length)
{
    drift_vec3 way;
    way.x = drift_random_range(random, -1, 1);
    way.y = drift_random_range(random, -1, 1);
    way.z = drift_random_range(random, -1, 1);
    return drift_vec3_scale(drift_vec3_normalize(way), length);
}

// Of 0.4 and 0.3 m, under a turned parent. Its elbow is a hinge about X.
static rigged make_arm(float parents_scale)
{
    drift_skeleton_joint joints[] = {joint_at("body", DRIFT_NONE, AT(0, 0, 0)),
                                     joint_at("shoulder", 0, AT(0, 0, 0)),
                                     joint_at("elbow", 1, AT(0, -0.4f / fabsf(parents_scale), 0)),
                                     joint_at("wrist", 2, AT(0, -0.3f / fabsf(parents_scale), 0))};
    joints[0].rest.rotation = turn_of(AT(1, 1, 0), 0.8);
    joints[0].rest.scale = drift_vec3_splat(parents_scale);
    joints[2].rest.rotation = turn_of(AT(1, 0, 0), 0.5);
    return rig_of(drift_skeleton_create(NULL, joints, DRIFT_COUNT(joints), NULL));
}

TEST(a_limb_meets_its_target_within_a_micron_under_any_scale_and_bends_toward_its_pole)
{
    const float scales[] = {1, 0.007f, 140, -1};
    drift_random random = {1};
    for (uint32_t i = 0; i < 400; ++i) {
        rigged arm = make_arm(scales[i % DRIFT_COUNT(scales)]);
        const drift_vec3 target = somewhere(&random, drift_random_range(&random, 0.12f, 0.69f));
        const drift_vec3 pole = somewhere(&random, 1);
        assert_true(
            drift_pose_reach(arm.skeleton, &arm.pose, &(drift_reach){1, 2, 3, target, &pole, 1}));
        assert_vec3_near(place_of(arm.skeleton, &arm.pose, "wrist"), target, 1e-6);
        const drift_vec3 elbow = place_of(arm.skeleton, &arm.pose, "elbow");
        assert_vec3_near(drift_vec3_normalize(drift_vec3_cross(target, elbow)),
                         drift_vec3_normalize(drift_vec3_cross(target, pole)), 1e-4);
        const drift_quat hinge = arm.pose.joints[2].rotation;
        assert_near(fabsf(hinge.y) + fabsf(hinge.z), 0, 1e-5);
        assert_true(hinge.x * hinge.w > 0);
        release(&arm);
    }
}

TEST(a_limb_points_at_what_it_cannot_reach_and_a_weight_goes_part_of_the_way)
{
    rigged arm = make_arm(1);
    const drift_quat bent = arm.pose.joints[2].rotation;
    assert_false(
        drift_pose_reach(arm.skeleton, &arm.pose, &(drift_reach){1, 3, 2, {0, 0, 5}, NULL, 1}));
    assert_false(
        drift_pose_reach(arm.skeleton, &arm.pose, &(drift_reach){1, 2, 3, {0, 0, NAN}, NULL, 1}));
    assert_memory_equal(arm.pose.joints, arm.skeleton->rest.joints, 4 * sizeof(drift_joint_pose));
    drift_pose_reach(arm.skeleton, &arm.pose, &(drift_reach){1, 2, 3, {0, 0, 5}, NULL, 0.5f});
    assert_near(apart(arm.pose.joints[2].rotation, bent), 0.25, 1e-5);
    assert_false(
        drift_pose_reach(arm.skeleton, &arm.pose, &(drift_reach){1, 2, 3, {0, 0, 5}, NULL, 1}));
    assert_vec3_near(place_of(arm.skeleton, &arm.pose, "wrist"), AT(0, 0, 0.7f), 1e-6);
    // From straight, it bends forward.
    assert_true(
        drift_pose_reach(arm.skeleton, &arm.pose, &(drift_reach){1, 2, 3, {0.5f, 0, 0}, NULL, 1}));
    assert_vec3_near(place_of(arm.skeleton, &arm.pose, "wrist"), AT(0.5f, 0, 0), 1e-6);
    assert_false(
        drift_pose_reach(arm.skeleton, &arm.pose, &(drift_reach){1, 2, 3, {0, 0, 0}, NULL, 1}));
    assert_near(drift_vec3_length(place_of(arm.skeleton, &arm.pose, "wrist")), 0.1, 1e-5);
    release(&arm);
}

static double heading_toward(double angle, float limit, drift_quat *neck)
{
    rigged rig = rig_of(make_chain());
    const drift_look look = {3, 2, {0, 0, 1}, {(float)sin(angle), 3, (float)cos(angle)}, limit, 1};
    drift_pose_look(rig.skeleton, &rig.pose, &look);
    const drift_vec3 facing = axis_of(rig.skeleton, &rig.pose, "tip", AT(0, 0, 1));
    *neck = rig.pose.joints[2].rotation;
    release(&rig);
    return atan2((double)facing.x, (double)facing.z);
}

TEST(a_look_is_shared_up_the_neck_keeps_to_its_limit_and_gives_up_behind)
{
    drift_quat neck;
    assert_near(heading_toward(0.8, 1, &neck), 0.8, 1e-5);
    assert_near(apart(neck, turn_of(AT(0, 1, 0), 0.4)), 0, 1e-5);
    double before = 0;
    for (int step = 0; step <= 400; ++step) {
        const double heading = heading_toward(step * DRIFT_PI / 200, 1, &neck);
        assert_true(fabs(heading) <= 1 + 1e-5 && fabs(heading - before) < 0.02);
        before = heading;
    }
}

TEST(feet_stand_at_their_heights_and_lie_on_their_slopes_and_the_hips_go_with_the_lower)
{
    drift_model *model = drift_model_load(BIPED, NULL, NULL);
    rigged rig = rig_of(drift_skeleton_from_model(NULL, model, NULL));
    const drift_vec3 slope = drift_vec3_normalize(AT(0, 2, 1));
    const drift_foothold feet[] = {
        {drift_skeleton_find(rig.skeleton, "left_foot"), 0.15f, slope},
        {drift_skeleton_find(rig.skeleton, "right_foot"), -0.2f, {0, 1, 0}}};
    drift_pose_plant(rig.skeleton, &rig.pose, feet, 2);
    assert_vec3_near(place_of(rig.skeleton, &rig.pose, "left_foot"), AT(0.1f, 0.25f, 0), 1e-5);
    assert_vec3_near(place_of(rig.skeleton, &rig.pose, "right_foot"), AT(-0.1f, -0.1f, 0), 1e-5);
    assert_vec3_near(place_of(rig.skeleton, &rig.pose, "hips"), AT(0, 0.8f, 0), 1e-6);
    assert_true(place_of(rig.skeleton, &rig.pose, "left_shin").z > 0.3f);
    assert_vec3_near(axis_of(rig.skeleton, &rig.pose, "left_foot", AT(0, 1, 0)), slope, 1e-5);
    assert_vec3_near(axis_of(rig.skeleton, &rig.pose, "right_foot", AT(0, 0, 1)), AT(0, 0, 1),
                     1e-5);
    release(&rig);
    drift_model_destroy(model);
}

#define SHAKE 9.0 // radians a second

static drift_vec3 shaken(void *user, double time)
{
    (void)user;
    return AT((float)sin(SHAKE * time), 0, 0);
}

// Each link has the gain and the delay of a driven oscillator.
TEST(a_chain_on_a_shaken_anchor_swings_as_driven_oscillators_do_at_any_time_in_any_order)
{
    const drift_spring links[] = {
        {2, 0.3f, 0, {0, -1, 0}}, {3, 1, 0, {0, -1, 0}}, {2.5f, 2, 0, {0, -1, 0}}};
    const double times[] = {5, 0.1, 1000.37, 2.2};
    for (uint32_t turn = 0; turn < DRIFT_COUNT(times); ++turn) {
        drift_vec3 places[3];
        assert_true(drift_chain_sample(links, 3, shaken, NULL, times[turn], places, NULL));
        double gain = 1;
        double delay = 0;
        for (uint32_t i = 0; i < 3; ++i) {
            const double ratio = SHAKE / (2 * DRIFT_PI * links[i].frequency);
            gain /= hypot(1 - ratio * ratio, 2 * links[i].damping * ratio);
            delay += atan2(2 * links[i].damping * ratio, 1 - ratio * ratio);
            assert_near(places[i].x, gain * sin(SHAKE * times[turn] - delay), 0.002);
            assert_near(places[i].y, -1.0 - i, 0);
        }
    }
}

TEST(a_spring_looks_back_until_it_has_forgotten_and_clamps_only_what_it_shows)
{
    drift_spring links[] = {drift_spring_defaults(), drift_spring_defaults()};
    assert_near(drift_chain_memory(links, 1), log(1000) / (0.4 * 2 * DRIFT_PI * 3), 1e-6);
    assert_true(drift_chain_memory(links, 2) > drift_chain_memory(links, 1));
    for (int tenth = 0; tenth < 10; ++tenth) {
        drift_vec3 loose;
        drift_vec3 held;
        links[1].limit = 0.2f;
        drift_chain_sample(links, 1, shaken, NULL, tenth / 10.0, &loose, NULL);
        drift_chain_sample(links + 1, 1, shaken, NULL, tenth / 10.0, &held, NULL);
        const float anchor = shaken(NULL, tenth / 10.0).x;
        assert_near(held.x - anchor, drift_clamp(loose.x - anchor, -0.2f, 0.2f), 1e-6);
    }
    drift_error error;
    drift_vec3 places[2];
    links[1].damping = 0;
    assert_false(drift_chain_sample(links, 2, shaken, NULL, 0, places, &error));
    assert_contains(error.message, "link 1 has a frequency of 3 and a damping of 0");
    links[1].damping = 1e-5f;
    assert_false(drift_chain_sample(links, 2, shaken, NULL, 0, places, &error));
    assert_contains(error.message, "65536 steps");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_limb_meets_its_target_within_a_micron_under_any_scale_and_bends_toward_its_pole),
        cmocka_unit_test(a_limb_points_at_what_it_cannot_reach_and_a_weight_goes_part_of_the_way),
        cmocka_unit_test(a_look_is_shared_up_the_neck_keeps_to_its_limit_and_gives_up_behind),
        cmocka_unit_test(
            feet_stand_at_their_heights_and_lie_on_their_slopes_and_the_hips_go_with_the_lower),
        cmocka_unit_test(
            a_chain_on_a_shaken_anchor_swings_as_driven_oscillators_do_at_any_time_in_any_order),
        cmocka_unit_test(a_spring_looks_back_until_it_has_forgotten_and_clamps_only_what_it_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
