// Skeletons, sampling, blending, events, root motion and retargeting, against closed forms.
#include "animation/rig.h"

#define X AT(1, 0, 0)
#define Y AT(0, 1, 0)
#define Z AT(0, 0, 1)

TEST(a_bad_skeleton_is_refused_by_the_name_of_its_joint)
{
    drift_skeleton_joint joints[] = {joint_at("hips", 1, Y), joint_at("spine", 0, Y)};
    drift_error error;
    assert_null(drift_skeleton_create(NULL, joints, 2, &error));
    assert_contains(error.message, "\"hips\", is its own ancestor");
    joints[1].parent = DRIFT_NONE;
    assert_null(drift_skeleton_create(NULL, joints, 2, &error));
    assert_contains(error.message, "\"hips\", comes before its parent");
    joints[0].parent = DRIFT_NONE;
    joints[1].rest.scale.x = NAN;
    assert_null(drift_skeleton_create(NULL, joints, 2, &error));
    assert_contains(error.message, "\"spine\", has a rest that is not finite");

    joints[1] = joint_at("hips", 0, Y);
    drift_skeleton *twins = drift_skeleton_create(NULL, joints, 2, NULL);
    assert_int_equal(drift_skeleton_find(twins, "hips"), 0);
    assert_int_equal(drift_skeleton_find(twins, "hips#1"), 1);
    assert_int_equal(drift_skeleton_require(twins, "hip", &error), DRIFT_NONE);
    assert_contains(error.message, "did you mean \"hips\"");
    drift_skeleton_destroy(twins);

    drift_model_node nodes[] = {{.name = "head", .parent = DRIFT_NONE, .rest = joints->rest},
                                {.name = "head", .parent = DRIFT_NONE, .rest = joints->rest}};
    drift_model_skin skin = {.joint_count = 1, .joints = (uint32_t[]){1}};
    const drift_model model = {.nodes = nodes, .node_count = 2, .skins = &skin, .skin_count = 1};
    twins = drift_skeleton_from_model(NULL, &model, NULL);
    assert_int_equal(drift_skeleton_find(twins, "head"), 1);
    assert_string_equal(twins->names[0], "head#0");
    drift_skeleton_destroy(twins);
}

TEST(a_rotation_turns_at_a_steady_rate_the_short_way_through_any_angle)
{
    rigged rig = rig_of(make_chain());
    const drift_vec3 axis = AT(1, 2, -1);
    for (int degrees = 1; degrees < 180; degrees += 7) {
        const double angle = degrees * DRIFT_PI / 180;
        const drift_quat to = turn_of(axis, angle);
        const float sign = degrees % 2 ? -1 : 1;
        const drift_model_track track =
            TRACK(1, ROTATION, LINEAR, FLOATS(0, 2),
                  FLOATS(0, 0, 0, 1, sign * to.x, sign * to.y, sign * to.z, sign * to.w));
        drift_clip *clip = make_clip(on(rig.skeleton), &track, 1, NULL);
        for (int tenth = 0; tenth < 20; ++tenth) {
            drift_clip_sample(clip, tenth / 10.0, &rig.pose);
            const drift_quat got = rig.pose.joints[1].rotation;
            assert_near(apart(got, turn_of(axis, angle * tenth / 20)), 0, 1e-6);
            assert_near(drift_quat_dot(got, got), 1, 1e-6);
        }
        drift_clip_destroy(clip);
    }
    release(&rig);
}

TEST(each_interpolation_follows_its_keys_and_leaves_the_rest_alone)
{
    rigged rig = rig_of(make_chain());
    const drift_model_track tracks[] = {
        TRACK(0, POSITION, LINEAR, FLOATS(1, 2, 4), FLOATS(1, 0, 0, 2, 0, 0, 2, 4, 0)),
        TRACK(1, SCALE, STEP, FLOATS(1, 2, 4), FLOATS(2, 2, 2, 3, 3, 3, 5, 5, 5)),
        // t^3 along X, which a cubic holds exactly.
        TRACK(2, POSITION, CUBIC, FLOATS(0, 4),
              FLOATS(9, 9, 9, 0, 0, 0, 0, 0, 0, 48, 0, 0, 64, 0, 0, 9, 9, 9)),
        TRACK(3, WEIGHTS, LINEAR, FLOATS(0, 4), FLOATS(0, 1, 1, 0)),
        TRACK(3, POSITION, LINEAR, FLOATS(1, 2, 4), FLOATS(0, 0, 7, 0, 0, 7, 0, 0, 7)),
    };
    drift_clip_desc desc = on(rig.skeleton);
    desc.loop = false;
    drift_clip *clip = make_clip(desc, tracks, DRIFT_COUNT(tracks), NULL);
    const float times[] = {3, 0.5f, 1.5f, 2, 9};
    const drift_vec3 places[] = {{2, 2, 0}, {1, 0, 0}, {1.5f, 0, 0}, {2, 0, 0}, {2, 4, 0}};
    const float scales[] = {3, 2, 2, 3, 5};
    rig.pose.joints[1].position.z = 42;
    for (uint32_t i = 0; i < DRIFT_COUNT(times); ++i) {
        const float held = fminf(times[i], 4);
        drift_clip_sample(clip, times[i], &rig.pose);
        assert_vec3_near(rig.pose.joints[0].position, places[i], 1e-6);
        assert_near(rig.pose.joints[1].scale.y, scales[i], 0);
        assert_near(rig.pose.joints[2].position.x, held * held * held, 1e-5);
        assert_near(rig.pose.weights[0], held / 4, 1e-6);
        assert_near(rig.pose.weights[1], 1 - held / 4, 1e-6);
        assert_vec3_near(rig.pose.joints[3].position, AT(0, 0, 7), 0);
        assert_vec3_near(rig.pose.joints[1].position, AT(0, 1, 42), 0);
    }
    drift_clip_destroy(clip);
    release(&rig);
}

static void count_event(void *count, const char *name)
{
    *(int *)count += *name == 'a' ? 1 : 100;
}

static int heard(const drift_clip *clip, double from, double to)
{
    int count = 0;
    drift_clip_hear_events(clip, from, to, count_event, &count);
    return count;
}

TEST(a_trimmed_clip_loops_its_part_and_passes_each_event_once_a_loop)
{
    rigged rig = rig_of(make_chain());
    const drift_model_track track =
        TRACK(0, POSITION, LINEAR, FLOATS(0, 10), FLOATS(0, 0, 0, 10, 0, 0));
    drift_clip_desc desc = on(rig.skeleton);
    desc.start = 2;
    desc.end = 5;
    desc.events = (const drift_clip_event[]){{"a", 0, false}, {"b", 3, false}};
    desc.event_count = 2;
    drift_clip *clip = make_clip(desc, &track, 1, NULL);
    assert_near(drift_clip_seconds(clip), 3, 0);
    const double times[] = {1, 7, -2, 3e9 + 1};
    for (uint32_t i = 0; i < DRIFT_COUNT(times); ++i) {
        drift_clip_sample(clip, times[i], &rig.pose);
        assert_near(rig.pose.joints[0].position.x, 3, 1e-6);
    }
    int forward = 0;
    int backward = 0;
    for (int tick = 0; tick < 590; ++tick) {
        forward += heard(clip, tick / 60.0, (tick + 1) / 60.0);
        backward += heard(clip, -tick / 60.0, -(tick + 1) / 60.0);
    }
    assert_int_equal(forward, 304); // The end is not passed as it starts.
    assert_int_equal(backward, 304);
    assert_int_equal(heard(clip, 1, 1), 0);
    drift_clip_destroy(clip);
    desc.loop = false;
    clip = make_clip(desc, &track, 1, NULL);
    assert_int_equal(heard(clip, 0, 2.9) + heard(clip, 2.9, 3.1) + heard(clip, 3.1, 20), 101);
    drift_clip_destroy(clip);
    release(&rig);
}

TEST(a_bad_clip_is_refused_with_its_name_and_its_joint)
{
    rigged rig = rig_of(make_chain());
    const struct {
        drift_model_track track;
        float end, event;
        const char *message;
    } cases[] = {
        {TRACK(1, SCALE, LINEAR, FLOATS(1, 0), FLOATS(1, 1, 1, 1, 1, 1)), 0, 0,
         "on \"upper\", a track's key 1"},
        {TRACK(1, SCALE, LINEAR, FLOATS(0), FLOATS(1, NAN, 1)), 0, 0, "not finite"},
        {TRACK(1, WEIGHTS, LINEAR, FLOATS(0), FLOATS(1)), 0, 0, "no morphs"},
        {TRACK(4, SCALE, LINEAR, FLOATS(0), FLOATS(1, 1, 1)), 0, 0, "drives joint 4"},
        {TRACK(1, SCALE, LINEAR, FLOATS(1), FLOATS(1, 1, 1)), 2, 0, "runs from 0 to 1 s"},
        {TRACK(1, SCALE, LINEAR, FLOATS(1), FLOATS(1, 1, 1)), 0, 2, "its event \"step\""},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_clip_desc desc = on(rig.skeleton);
        desc.end = cases[i].end;
        desc.events = &(drift_clip_event){"step", cases[i].event, false};
        desc.event_count = 1;
        drift_error error;
        assert_null(make_clip(desc, &cases[i].track, 1, &error));
        assert_contains(error.message, "the clip \"test\"");
        assert_contains(error.message, cases[i].message);
    }
    release(&rig);
}

TEST(blends_masks_and_additions_take_their_shares)
{
    rigged a = rig_of(make_chain());
    drift_pose b = drift_pose_create(NULL, a.skeleton);
    for (uint32_t i = 0; i < b.joint_count; ++i) {
        b.joints[i] = (drift_joint_pose){{4, 1, 0}, turn_of(Z, 2), {3, 3, 3}};
    }
    b.weights[1] = 1;
    drift_pose_layer(a.skeleton, &a.pose, &b, 0.5f, FLOATS(0, 1, 0.5f, 0.5f));
    const float shares[] = {0, 0.5f, 0.25f, 0.25f};
    for (uint32_t i = 0; i < DRIFT_COUNT(shares); ++i) {
        assert_near(apart(a.pose.joints[i].rotation, turn_of(Z, 2 * shares[i])), 0, 1e-6);
        assert_near(a.pose.joints[i].position.x, 4 * shares[i], 1e-6);
    }
    assert_near(a.pose.weights[1], 0.25, 0);

    drift_pose_add(&a.pose, &b, &a.skeleton->rest, 0.25f);
    assert_near(apart(a.pose.joints[1].rotation, turn_of(Z, 1.5)), 0, 1e-6);
    assert_vec3_near(a.pose.joints[1].position, AT(3, 1, 0), 1e-6);
    assert_near(a.pose.joints[1].scale.x, 2 * 1.5, 1e-6);
    assert_near(a.pose.weights[1], 0.5, 0);

    drift_pose_blend(&a.pose, &a.pose, &b, 7);
    assert_memory_equal(a.pose.joints, b.joints, b.joint_count * sizeof(*b.joints));
    drift_pose_release(NULL, &b);
    release(&a);
}

TEST(matrices_are_each_joint_carried_by_its_ancestors)
{
    rigged rig = rig_of(make_chain());
    drift_affine expected = drift_affine_identity();
    drift_joint_matrix matrices[4];
    for (uint32_t i = 0; i < 4; ++i) {
        rig.pose.joints[i] =
            (drift_joint_pose){{1, (float)i, 2}, turn_of(AT(1, (float)i, 3), 1), {1, 2, 0.5f}};
    }
    drift_pose_resolve(rig.skeleton, &rig.pose, matrices);
    for (uint32_t i = 0; i < 4; ++i) {
        const drift_joint_pose own = rig.pose.joints[i];
        const drift_affine local =
            drift_affine_make(drift_dvec3_from(own.position), own.rotation, own.scale);
        expected = drift_affine_multiply(&expected, &local);
        const drift_joint_matrix alone = drift_pose_joint(rig.skeleton, &rig.pose, i);
        const drift_vec3 wanted = drift_vec3_from(drift_affine_apply(&expected, AT(1, 2, 3)));
        assert_vec3_near(drift_joint_matrix_apply(&matrices[i], AT(1, 2, 3)), wanted, 2e-5);
        assert_vec3_near(drift_joint_matrix_apply(&alone, AT(1, 2, 3)), wanted, 2e-5);
    }
    release(&rig);
}

// Each loop is a quarter of the way round a square, and bobs.
TEST(root_motion_adds_up_across_loops_in_the_axes_that_it_starts_with)
{
    rigged rig = rig_of(make_chain());
    const float half = sqrtf(0.5f);
    const drift_model_track tracks[] = {
        TRACK(1, POSITION, LINEAR, FLOATS(0, 0.5f, 1), FLOATS(0, 1, 0, 0, 1.2f, 1, 0, 1, 2)),
        TRACK(1, ROTATION, LINEAR, FLOATS(0, 0.5f, 1),
              FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0, half, 0, half))};
    drift_clip *clip = make_clip(on(rig.skeleton), tracks, 2, NULL);
    drift_root_motion motion = drift_clip_root_motion(clip, 1, 0, 2.5);
    assert_vec3_near(motion.position, AT(2, 0.2f, 1), 1e-5);
    assert_near(apart(motion.rotation, turn_of(Y, DRIFT_PI)), 0, 1e-5);
    assert_vec3_near(drift_clip_root_motion(clip, 1, 1, 2).position, AT(0, 0, 2), 1e-5);
    assert_vec3_near(drift_clip_root_motion(clip, 1, 0.25, 400.25).position, AT(0, 0, 0), 1e-3);
    assert_vec3_near(drift_clip_root_motion(clip, 1, 1, 0).position, AT(2, 0, 0), 1e-5);
    assert_vec3_near(drift_clip_travel(clip, 1, true, 0, 2.5).position, AT(2, 0, 1), 1e-5);
    assert_vec3_near(drift_clip_travel(clip, 1, false, 0, 2.5).position, AT(0, 0, 5), 1e-5);

    drift_clip_sample(clip, 0.75, &rig.pose);
    drift_pose_strip_travel(rig.skeleton, &rig.pose, 1, true);
    assert_vec3_near(rig.pose.joints[1].position, AT(0, 1.1f, 0), 1e-6);
    assert_near(apart(rig.pose.joints[1].rotation, drift_quat_identity()), 0, 1e-6);
    drift_clip_strip_root(clip, 1, &rig.pose);
    assert_vec3_near(rig.pose.joints[1].position, AT(0, 1, 0), 0);
    drift_clip_destroy(clip);
    release(&rig);
}

// Twice the size, in centimetres and Z up, and with its bones along their own X.
static drift_skeleton *make_giant(void)
{
    drift_skeleton_joint joints[] = {
        joint_at("Armature", DRIFT_NONE, AT(0, 0, 0)), joint_at("Hips", 0, AT(0, 0, 200)),
        joint_at("Spine", 1, AT(200, 0, 0)), joint_at("Head", 2, AT(200, 0, 0))};
    joints[0].rest.rotation = turn_of(X, -DRIFT_PI / 2);
    joints[0].rest.scale = drift_vec3_splat(0.01f);
    joints[1].rest.rotation = turn_of(Y, -DRIFT_PI / 2);
    return drift_skeleton_create(NULL, joints, DRIFT_COUNT(joints), NULL);
}

TEST(a_retargeted_clip_makes_the_same_shapes_at_its_own_size)
{
    rigged source = rig_of(make_chain());
    rigged giant = rig_of(make_giant());
    const drift_quat bend = turn_of(AT(1, 0, 2), 1.2);
    const drift_model_track tracks[] = {
        TRACK(1, POSITION, CUBIC, FLOATS(0, 1),
              FLOATS(0, 0, 0, 0, 1, 0, 1, 2, 3, 0, 1, 0, 3, 0.5f, 1, 0, 0, 0)),
        TRACK(1, ROTATION, LINEAR, FLOATS(0, 1),
              FLOATS(0, 0, 0, 1, bend.z, bend.y, bend.x, bend.w)),
        TRACK(2, ROTATION, LINEAR, FLOATS(0, 1),
              FLOATS(0, 0, 0, 1, bend.x, bend.y, bend.z, bend.w)),
        TRACK(2, POSITION, STEP, FLOATS(0), FLOATS(0, 1, 0)),
        TRACK(0, SCALE, STEP, FLOATS(0), FLOATS(1, 1, 1))};
    const drift_joint_alias aliases[] = {{"upper", "Hips"}, {"lower", "Spine"}, {"tip", "Head"}};
    drift_clip_desc desc = on(giant.skeleton);
    desc.source = source.skeleton;
    drift_error error;
    assert_null(make_clip(desc, tracks, DRIFT_COUNT(tracks), &error));
    assert_contains(error.message, "such as \"upper\"");
    desc.aliases = aliases;
    desc.alias_count = DRIFT_COUNT(aliases);
    drift_clip *own = make_clip(on(source.skeleton), tracks, DRIFT_COUNT(tracks), NULL);
    drift_clip_sample(own, 0.7, &source.pose);
    const drift_vec3 doubled = drift_vec3_scale(place_of(source.skeleton, &source.pose, "tip"), 2);
    for (int from_rest = 0; from_rest < 2; ++from_rest) {
        desc.from_rest = from_rest;
        drift_clip *fitted = make_clip(desc, tracks, DRIFT_COUNT(tracks), NULL);
        drift_clip_sample(fitted, 0.7, &giant.pose);
        const float miss = drift_vec3_length(
            drift_vec3_subtract(place_of(giant.skeleton, &giant.pose, "Head"), doubled));
        assert_true(from_rest ? miss < 1e-5f : miss > 1);
        drift_clip_destroy(fitted);
    }
    drift_clip_destroy(own);
    release(&giant);
    release(&source);
}

TEST(a_library_of_the_same_rig_plays_as_it_is_whatever_stance_it_rests_in)
{
    rigged rig = rig_of(make_chain());
    const drift_skeleton_joint crouched[] = {joint_at("upper", DRIFT_NONE, AT(0, 0.5f, 0)),
                                             joint_at("lower", 0, Y)};
    drift_skeleton *source = drift_skeleton_create(NULL, crouched, 2, NULL);
    const drift_model_track track = TRACK(0, POSITION, STEP, FLOATS(0), FLOATS(1, 0.5f, 0));
    drift_clip_desc desc = on(rig.skeleton);
    desc.source = source;
    drift_clip *clip = make_clip(desc, &track, 1, NULL);
    drift_skeleton_destroy(source);
    drift_clip_sample(clip, 0, &rig.pose);
    assert_vec3_near(rig.pose.joints[1].position, AT(1, 0.5f, 0), 0);
    drift_clip_destroy(clip);
    release(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_skeleton_is_refused_by_the_name_of_its_joint),
        cmocka_unit_test(a_rotation_turns_at_a_steady_rate_the_short_way_through_any_angle),
        cmocka_unit_test(each_interpolation_follows_its_keys_and_leaves_the_rest_alone),
        cmocka_unit_test(a_trimmed_clip_loops_its_part_and_passes_each_event_once_a_loop),
        cmocka_unit_test(a_bad_clip_is_refused_with_its_name_and_its_joint),
        cmocka_unit_test(blends_masks_and_additions_take_their_shares),
        cmocka_unit_test(matrices_are_each_joint_carried_by_its_ancestors),
        cmocka_unit_test(root_motion_adds_up_across_loops_in_the_axes_that_it_starts_with),
        cmocka_unit_test(a_retargeted_clip_makes_the_same_shapes_at_its_own_size),
        cmocka_unit_test(a_library_of_the_same_rig_plays_as_it_is_whatever_stance_it_rests_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
