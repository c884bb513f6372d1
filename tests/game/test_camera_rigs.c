// Booms, rigs and shake, with no game.
#include "drift/camera_rig.h"
#include "drift/random.h"
#include "support/test.h"

#define V drift_vec3_make
#define NOTHING ((drift_obstruction){0})

static drift_vec3 gaze(drift_camera_pose pose)
{
    return drift_quat_rotate(pose.rotation, V(0, 0, -1));
}

static drift_vec3 top(drift_camera_pose pose)
{
    return drift_quat_rotate(pose.rotation, V(0, 1, 0));
}

static void assert_looks_at(drift_camera_pose pose, drift_dvec3 point)
{
    assert_vec3_near(gaze(pose), drift_vec3_normalize(drift_dvec3_difference(point, pose.position)),
                     1e-4);
}

// A wall across Z, where `user` says.
static float wall(void *user, drift_dvec3 start, drift_vec3 reach, float radius)
{
    const float room = *(const float *)user - radius - (float)start.z;
    return reach.z > room ? drift_max(room, 0) / reach.z : 1;
}

// Running along -Z.
static drift_rig_subject runner(double distance, float speed)
{
    return (drift_rig_subject){{0, 0, -distance}, {0, 0, -speed}, {0, 0, -1}, {0, 1, 0}};
}

// A rate of 0 jitters, from 5 to 50 ms.
static float next_frame(float rate, drift_random *random)
{
    return rate > 0 ? 1 / rate : drift_random_range(random, 0.005f, 0.05f);
}

static const float frame_rates[] = {28, 60, 240, 0};

TEST(chasing_at_25_metres_a_second_keeps_the_same_gap_at_any_frame_rate)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(frame_rates); ++i) {
        drift_random random = {7};
        drift_rig rig = drift_rig_defaults();
        const drift_rig_subject start = runner(1e7, 25);
        drift_rig_update(&rig, &start, 0, NOTHING);
        for (double time = 0; time < 5;) {
            const float seconds = next_frame(frame_rates[i], &random);
            time += seconds;
            const drift_rig_subject subject = runner(1e7 + 25 * time, 25);
            const drift_camera_pose pose = drift_rig_update(&rig, &subject, seconds, NOTHING);
            assert_vec3_near(drift_dvec3_difference(pose.position, subject.position), V(0, 2, 6),
                             1e-4);
            assert_vec3_near(gaze(pose), drift_vec3_normalize(V(0, -1, -6)), 1e-4);
            assert_true(pose.fov == 70);
        }
    }
}

// From rest behind a subject at speed v, a critically damped spring trails by v t exp(-rate t).
TEST(a_cut_inherits_the_subjects_speed_and_a_snap_does_not)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(frame_rates); ++i) {
        drift_random random = {7};
        drift_rig cut = drift_rig_defaults();
        drift_rig snapped = drift_rig_defaults();
        const drift_rig_subject start = runner(0, 20);
        cut.age = snapped.age = 3;
        drift_rig_cut(&cut, &snapped.shot, &start);
        drift_rig_snap(&snapped, &start);
        assert_true(cut.age == 0 && snapped.age == 3);
        for (double time = 0; time < 1;) {
            const float seconds = next_frame(frame_rates[i], &random);
            time += seconds;
            const drift_rig_subject subject = runner(20 * time, 20);
            assert_near(drift_rig_update(&cut, &subject, seconds, NOTHING).position.z,
                        6 - 20 * time, 1e-4);
            assert_near(drift_rig_update(&snapped, &subject, seconds, NOTHING).position.z,
                        6 - 20 * time + 20 * time * exp(-6 * time), 1e-4);
        }
    }
}

TEST(no_more_than_60_metres_a_second_is_ridden)
{
    drift_rig rig = drift_rig_defaults();
    double gap = 0;
    for (int frame = 0; frame < 300; ++frame) {
        const drift_rig_subject subject = runner(frame * 1.5, 90);
        gap = drift_rig_update(&rig, &subject, 1 / 60.0f, NOTHING).position.z - subject.position.z;
    }
    assert_near(gap, 6 + 2.0 * (90 - 60) / 6, 1e-3);
}

static drift_camera_pose first_pose(drift_rig_shot shot, drift_rig_subject subject)
{
    drift_rig rig = drift_rig_defaults();
    drift_rig_cut(&rig, &shot, &subject);
    return drift_rig_update(&rig, &subject, 0, NOTHING);
}

TEST(each_kind_of_shot_stands_where_the_manual_says)
{
    const drift_rig_subject subject = runner(0, 10);
    const drift_vec3 eyes[] = {
        [DRIFT_SHOT_CHASE] = {0, 2, 6},
        [DRIFT_SHOT_LOW_WIDE] = {4 * sinf(2.3f), 0.4f, 4 * cosf(2.3f)},
        [DRIFT_SHOT_ORBIT] = {0, 2.5f, 7},
        [DRIFT_SHOT_FLY_BY] = {5, 1.5f, -15},
        [DRIFT_SHOT_OVERHEAD] = {0, 16, 0},
        [DRIFT_SHOT_ANCHOR] = {-6 * cosf(0.3f), 2, 6 * sinf(0.3f)},
    };
    for (uint32_t kind = 0; kind < DRIFT_COUNT(eyes); ++kind) {
        drift_rig_shot shot = drift_rig_shot_defaults();
        shot.kind = (drift_shot_kind)kind;
        shot.anchor = (drift_dvec3){50, 9, 0};
        const drift_camera_pose pose = first_pose(shot, subject);
        assert_vec3_near(drift_vec3_from(pose.position), eyes[kind], 1e-5);
        assert_looks_at(pose, kind == DRIFT_SHOT_ANCHOR ? shot.anchor : (drift_dvec3){0, 1, 0});
    }
    drift_rig_subject east = subject;
    east.forward = V(3, 1, 0);
    assert_vec3_near(top(first_pose(drift_rig_shot_of(DRIFT_SHOT_OVERHEAD), east)), V(1, 0, 0),
                     1e-5);
    drift_rig_shot tipped = drift_rig_shot_of(DRIFT_SHOT_CHASE);
    tipped.height = 1;
    tipped.roll = 0.5f;
    assert_vec3_near(top(first_pose(tipped, subject)), V(sinf(0.5f), cosf(0.5f), 0), 1e-5);
}

TEST(a_fly_by_stands_still_and_is_passed_halfway_through_its_hold)
{
    drift_rig rig = drift_rig_defaults();
    rig.shot = drift_rig_shot_of(DRIFT_SHOT_FLY_BY);
    rig.shot.hold = 4;
    for (int frame = 0; frame <= 4 * 32; ++frame) {
        assert_false(drift_rig_shot_is_over(&rig));
        const drift_rig_subject subject = runner(frame * 10 / 32.0, 10);
        const drift_camera_pose pose = drift_rig_update(&rig, &subject, 1 / 32.0f, NOTHING);
        assert_vec3_near(drift_vec3_from(pose.position), V(5, 1.5f, -20), 1e-5);
        assert_looks_at(pose, drift_dvec3_offset(subject.position, V(0, 1, 0)));
    }
    assert_true(drift_rig_shot_is_over(&rig));
}

// A spring that is driven round at w has a gain of 1 / (1 + w^2 / rate^2), and trails by
// 2 atan(w / rate).
TEST(an_orbit_turns_at_its_speed_however_the_subject_does)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(frame_rates); ++i) {
        drift_random random = {7};
        drift_rig rig = drift_rig_defaults();
        rig.shot = drift_rig_shot_of(DRIFT_SHOT_ORBIT);
        drift_rig_subject subject = runner(0, 0);
        drift_camera_pose pose = drift_rig_update(&rig, &subject, 0, NOTHING);
        subject.forward = V(1, 0, 0);
        while (rig.age < 15) {
            pose = drift_rig_update(&rig, &subject, next_frame(frame_rates[i], &random), NOTHING);
        }
        const double angle = 0.5 * rig.age - 2 * atan(0.5 / 6);
        const double radius = 7 / (1 + 0.25 / 36);
        assert_near(pose.position.x, radius * sin(angle), 1e-3);
        assert_near(pose.position.z, radius * cos(angle), 1e-3);
    }
}

TEST(a_wall_shortens_a_rigs_boom_to_no_less_than_twelve_hundredths)
{
    float where = 3.3f;
    const drift_rig_subject subject = runner(0, 0);
    drift_rig rig = drift_rig_defaults();
    drift_camera_pose pose = drift_rig_update(&rig, &subject, 0, (drift_obstruction){wall, &where});
    assert_vec3_near(drift_vec3_from(pose.position), V(0, 1.5f, 3), 1e-5);
    where = 0.1f;
    pose = drift_rig_update(&rig, &subject, 0.01f, (drift_obstruction){wall, &where});
    assert_near(pose.position.z, 0.12 * 6, 1e-5);
}

static double boom_after(drift_boom *boom, float where, int frames, float seconds)
{
    drift_dvec3 end = {0};
    for (int i = 0; i < frames; ++i) {
        end = drift_boom_extend(boom, (drift_dvec3){0}, V(0, 0, 10), seconds / (float)frames,
                                (drift_obstruction){wall, &where});
    }
    return end.z;
}

TEST(a_boom_comes_in_at_once_or_eased_and_goes_out_eased_at_any_frame_rate)
{
    for (int frames = 1; frames < 200; frames *= 7) {
        drift_boom boom = drift_boom_defaults();
        assert_near(boom_after(&boom, 99, 1, 0), 10, 0);
        assert_near(boom_after(&boom, 4.3f, 1, 0), 4, 1e-5);
        assert_near(boom_after(&boom, 99, frames, 0.25f), 10 - 6 * exp(-1), 1e-4);

        boom = drift_boom_defaults();
        boom.retract = 8;
        boom_after(&boom, 99, 1, 0);
        assert_near(boom_after(&boom, 4.3f, frames, 0.25f), 4 + 6 * exp(-2), 1e-4);
        boom.settled = false;
        assert_near(boom_after(&boom, 2.3f, 1, 0), 2, 1e-5);
    }
}

TEST(with_up_along_x_or_any_other_way_the_subject_is_still_in_view)
{
    const drift_vec3 ups[] = {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {0.6f, 0, 0.8f}};
    for (uint32_t i = 0; i < DRIFT_COUNT(ups); ++i) {
        drift_boom boom = drift_boom_defaults();
        drift_boom_arm arm = drift_boom_arm_defaults();
        arm.pivot = (drift_dvec3){100, 20, -3};
        arm.ground = drift_quat_between(V(0, 1, 0), ups[i]);
        arm.yaw = 0.7f;
        arm.pitch = -0.4f;
        drift_camera_pose pose = drift_boom_orbit(&boom, &arm, 0, NOTHING);
        assert_looks_at(pose, arm.pivot);
        assert_near(drift_vec3_dot(drift_dvec3_difference(pose.position, arm.pivot), ups[i]),
                    5 * sin(0.4), 1e-5);
        assert_near(drift_vec3_dot(top(pose), ups[i]), cos(0.4), 1e-5);

        // In the third, its front is along its up, and it has had no other.
        const drift_rig_subject subject = {arm.pivot, .forward = {0, 0, -1}, .up = ups[i]};
        pose = first_pose(drift_rig_shot_of(DRIFT_SHOT_CHASE), subject);
        assert_looks_at(pose, drift_dvec3_offset(arm.pivot, ups[i]));
        assert_near(drift_vec3_dot(top(pose), ups[i]), 6 / sqrt(37), 1e-5);
    }
}

TEST(looking_straight_up_far_from_the_origin_gives_a_whole_rotation)
{
    drift_rig_subject subject = runner(1e9, 0);
    drift_rig_shot shot = drift_rig_shot_of(DRIFT_SHOT_CHASE);
    shot.distance = 0;
    shot.height = -10;
    const drift_camera_pose pose = first_pose(shot, subject);
    assert_vec3_near(gaze(pose), V(0, 1, 0), 1e-6);
    assert_near(drift_mat3_determinant(drift_mat3_from_quat(pose.rotation)), 1, 1e-5);
}

TEST(a_shoulder_moves_the_camera_aside_and_a_wall_takes_that_in_too)
{
    float where = 2.8f;
    drift_boom boom = drift_boom_defaults();
    drift_boom_arm arm = drift_boom_arm_defaults();
    arm.shoulder = 0.8f;
    const drift_camera_pose pose = drift_boom_orbit(&boom, &arm, 0, NOTHING);
    assert_vec3_near(drift_vec3_from(pose.position), V(0.8f, 0, 5), 1e-6);
    assert_vec3_near(gaze(pose), V(0, 0, -1), 1e-6);
    assert_vec3_near(
        drift_vec3_from(
            drift_boom_orbit(&boom, &arm, 0, (drift_obstruction){wall, &where}).position),
        V(0.4f, 0, 2.5f), 1e-6);
}

static float eye_at(drift_eye_level *eye, double feet, float height, bool grounded, float seconds)
{
    return drift_eye_level_follow(eye, (drift_dvec3){0, feet, 0}, V(0, 1, 0), height, grounded, 10,
                                  seconds);
}

TEST(an_eye_glides_over_a_step_a_slope_and_a_crouch_but_not_a_jump_or_a_teleport)
{
    for (int frames = 3; frames < 200; frames *= 7) {
        const float seconds = 0.2f / (float)frames;
        drift_eye_level eyes[3] = {0};
        float step = 0;
        float slope = 0;
        float crouch = 0;
        for (uint32_t i = 0; i < DRIFT_COUNT(eyes); ++i) {
            assert_near(eye_at(&eyes[i], 0, 1.5f, true, 0), 1.5, 0);
        }
        assert_near(eye_at(&eyes[0], 0.25, 1.5f, true, 0), 1.25, 0);
        for (int i = 1; i <= frames; ++i) {
            step = eye_at(&eyes[0], 0.25, 1.5f, true, seconds);
            slope = eye_at(&eyes[1], 2.0 * i * seconds, 1.5f, true, seconds);
            crouch = eye_at(&eyes[2], 0, 0.7f, true, seconds);
        }
        assert_near(step, 1.5 - 0.25 * exp(-2), 1e-5);
        assert_near(slope, 1.5 - 2.0 / 10 * (1 - exp(-2)), 1e-4);
        assert_near(crouch, 0.7 + 0.8 * exp(-2), 1e-5);
        assert_near(eye_at(&eyes[0], 30, 1.5f, true, seconds), 1.5, 0);
        assert_near(eye_at(&eyes[0], 30.2, 1.5f, false, seconds), 1.5, 0);
    }
}

static drift_camera_pose shaken_after(uint32_t seed, int frames, double seconds)
{
    drift_camera_shake shake = drift_camera_shake_defaults();
    shake.strength = 2;
    shake.seed = seed;
    for (int i = 0; i < frames; ++i) {
        drift_camera_shake_advance(&shake, seconds / frames);
    }
    return drift_camera_shake_apply(&shake, (drift_camera_pose){.rotation = {0, 0, 0, 1}});
}

TEST(a_shake_decays_smoothly_by_its_seed_and_is_the_same_at_any_frame_rate)
{
    const drift_camera_pose once = shaken_after(1, 1, 0.3);
    const drift_vec3 place = drift_vec3_from(once.position);
    assert_vec3_near(drift_vec3_from(shaken_after(1, 72, 0.3).position), place, 1e-6);
    assert_vec3_near(gaze(shaken_after(1, 9, 0.3)), gaze(once), 1e-6);
    assert_true(drift_vec3_length(drift_dvec3_difference(shaken_after(2, 1, 0.3).position,
                                                         once.position)) > 1e-3);
    double most = 0;
    double most_turn = 0;
    double last = shaken_after(1, 1, 0).position.x;
    for (int i = 1; i < 1500; ++i) {
        const drift_camera_pose pose = shaken_after(1, 1, i * 0.001);
        const double strength = 2 * exp(-5 * i * 0.001);
        most = fmax(most, fabs(pose.position.x) / (0.05 * strength));
        most_turn = fmax(most_turn, fabs(2.0 * pose.rotation.y) / (0.02 * strength));
        // An eased swing from one end to the other, and the decay.
        assert_near(pose.position.x, last, 0.05 * strength * (2 * 1.5 * 14 + 5) * 0.001);
        last = pose.position.x;
    }
    assert_true(most > 0.7 && most <= 1 && most_turn > 0.7 && most_turn <= 1);
    assert_true(shaken_after(1, 1, 3).position.x == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chasing_at_25_metres_a_second_keeps_the_same_gap_at_any_frame_rate),
        cmocka_unit_test(a_cut_inherits_the_subjects_speed_and_a_snap_does_not),
        cmocka_unit_test(no_more_than_60_metres_a_second_is_ridden),
        cmocka_unit_test(each_kind_of_shot_stands_where_the_manual_says),
        cmocka_unit_test(a_fly_by_stands_still_and_is_passed_halfway_through_its_hold),
        cmocka_unit_test(an_orbit_turns_at_its_speed_however_the_subject_does),
        cmocka_unit_test(a_wall_shortens_a_rigs_boom_to_no_less_than_twelve_hundredths),
        cmocka_unit_test(a_boom_comes_in_at_once_or_eased_and_goes_out_eased_at_any_frame_rate),
        cmocka_unit_test(with_up_along_x_or_any_other_way_the_subject_is_still_in_view),
        cmocka_unit_test(looking_straight_up_far_from_the_origin_gives_a_whole_rotation),
        cmocka_unit_test(a_shoulder_moves_the_camera_aside_and_a_wall_takes_that_in_too),
        cmocka_unit_test(
            an_eye_glides_over_a_step_a_slope_and_a_crouch_but_not_a_jump_or_a_teleport),
        cmocka_unit_test(a_shake_decays_smoothly_by_its_seed_and_is_the_same_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
