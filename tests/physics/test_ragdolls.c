// Ragdolls from physics alone. tests/game has how they pose a figure.
#include "physics/scene.h"
#include "sim/physics/ragdoll/doll.h"

#define NONE UINT32_MAX

// Under a root that has no bone. Each side's joints follow the left's by SIDE.
enum {
    ROOT,
    HIPS,
    CHEST,
    HEAD,
    CROWN,
    ARM,
    FOREARM,
    HAND,
    THIGH,
    SHIN,
    FOOT,
    TOE,
    SIDE = TOE + 1 - ARM,
    JOINTS = ARM + 2 * SIDE,
};

typedef struct stage {
    drift_world *world;
    drift_ragdolls *ragdolls;
    uint32_t parents[JOINTS];
    drift_vec3 positions[JOINTS];
    drift_bone bones[DRIFT_RAGDOLL_MAX_BONES];
    drift_bone_place pose[DRIFT_RAGDOLL_MAX_BONES];
    drift_ragdoll_desc desc;
    drift_ragdoll doll;
} stage;

static void pose_at(stage *s, drift_dvec3 origin, drift_quat turn)
{
    for (uint32_t i = 0; i < s->desc.bone_count; i++) {
        s->pose[i] = (drift_bone_place){
            drift_dvec3_offset(origin, drift_quat_rotate(turn, s->bones[i].head)), turn};
    }
}

static void find_bones(stage *s, uint32_t joints)
{
    drift_ragdoll_rig rig = drift_ragdoll_rig_defaults();
    rig.joint_count = joints;
    rig.parents = s->parents;
    rig.positions = s->positions;
    rig.smallest = 0.08f;
    s->desc.bone_count = drift_ragdoll_find_bones(&rig, s->bones, NULL);
    pose_at(s, AT(0, 0, 0), drift_quat_identity());
}

static void open_stage(stage *s, bool has_ground)
{
    static const struct {
        uint32_t parent;
        drift_vec3 position;
    } joints[] = {{NONE, {0, 0, 0}},         {ROOT, {0, 1, 0}},
                  {HIPS, {0, 1.2f, 0}},      {CHEST, {0, 1.55f, 0}},
                  {HEAD, {0, 1.8f, 0}},      {CHEST, {0.2f, 1.45f, 0}},
                  {ARM, {0.5f, 1.45f, 0}},   {FOREARM, {0.78f, 1.45f, 0}},
                  {HIPS, {0.11f, 0.95f, 0}}, {THIGH, {0.11f, 0.52f, 0}},
                  {SHIN, {0.11f, 0.1f, 0}},  {FOOT, {0.11f, 0.05f, 0.18f}}};
    *s = (stage){has_ground ? scene_world(true) : scene_weightless_world(),
                 .desc = drift_ragdoll_defaults()};
    s->ragdolls = drift_ragdolls_create(s->world, NULL);
    if (has_ground) {
        scene_add(s->world, scene_block(AT(-200, -1, -200), AT(200, 0, 200)));
    }
    for (uint32_t i = 0; i < JOINTS; i++) {
        const bool right = i > TOE;
        const uint32_t parent = joints[right ? i - SIDE : i].parent;
        s->parents[i] = right && parent >= ARM ? parent + SIDE : parent;
        s->positions[i] =
            drift_vec3_multiply(joints[right ? i - SIDE : i].position, VEC(right ? -1 : 1, 1, 1));
    }
    s->desc.bones = s->bones;
    s->desc.pose = s->pose;
    find_bones(s, JOINTS);
}

static void make_doll(stage *s)
{
    s->doll = drift_ragdoll_create(s->ragdolls, &s->desc, NULL);
    assert_int_equal(drift_ragdoll_bones(s->ragdolls, s->doll), s->desc.bone_count);
}

static void close_stage(stage *s)
{
    assert_true(drift_ragdolls_guard(s->ragdolls, NULL));
    scene_require_sound(s->world);
    drift_ragdolls_destroy(s->ragdolls);
    drift_world_destroy(s->world);
}

static uint32_t bone_of(const stage *s, uint32_t joint)
{
    uint32_t bone = 0;
    while (bone < s->desc.bone_count && s->bones[bone].joint != joint) {
        bone++;
    }
    return bone < s->desc.bone_count ? bone : NONE;
}

static drift_bone_place place(const stage *s, uint32_t bone)
{
    return drift_ragdoll_place(s->ragdolls, s->doll, bone);
}

static drift_body body_of(const stage *s, uint32_t joint)
{
    return drift_ragdoll_body(s->ragdolls, s->doll, bone_of(s, joint));
}

// Between a bone's head and where its parent has that.
static double gap_at(const stage *s, uint32_t bone)
{
    const uint32_t parent = s->bones[bone].parent;
    const drift_vec3 arm = drift_vec3_subtract(s->bones[bone].head, s->bones[parent].head);
    return scene_distance(
        drift_dvec3_offset(place(s, parent).head, drift_quat_rotate(place(s, parent).turn, arm)),
        place(s, bone).head);
}

// The way that it points, in its parent's axes at rest.
static drift_vec3 way_of(const stage *s, uint32_t joint)
{
    const uint32_t bone = bone_of(s, joint);
    return drift_quat_rotate(drift_quat_inverse(place(s, s->bones[bone].parent).turn),
                             drift_quat_rotate(place(s, bone).turn, s->bones[bone].direction));
}

TEST(knees_bend_back_and_elbows_forward_and_a_bare_bone_has_its_usual_radius)
{
    stage s;
    open_stage(&s, false);
    assert_int_equal(s.desc.bone_count, 13);
    assert_int_equal(s.bones->joint, HIPS);
    for (uint32_t i = 1; i < s.desc.bone_count; i++) {
        const uint32_t joint = s.bones[i].joint > TOE ? s.bones[i].joint - SIDE : s.bones[i].joint;
        assert_int_equal(s.bones[i].hinged, joint == SHIN || joint == FOREARM);
        if (s.bones[i].hinged) {
            assert_vec3_near(drift_vec3_cross(s.bones[i].axis, s.bones[i].direction),
                             VEC(0, 0, joint == SHIN ? -1 : 1), 1e-5);
            assert_near(s.bones[i].lower, 0, 1e-5);
        }
    }
    assert_near(s.bones[bone_of(&s, THIGH)].radius, 0.22 * 0.43, 1e-5);
    close_stage(&s);
}

TEST(a_capsule_is_fitted_to_its_skin_and_a_control_that_moves_none_is_left_out)
{
    const uint32_t parents[] = {NONE, 0, 0};
    const drift_vec3 positions[] = {{0, 0, 0}, {0, 1, 0}, {3, 0, 0}};
    drift_vec3 points[8];
    uint32_t owners[8];
    for (uint32_t i = 0; i < 8; i++) {
        points[i] = VEC(i & 1 ? 0.5 : -0.5, i & 2 ? 1.4 : 1.2, i & 4 ? 0.1 : -0.1);
        owners[i] = 1;
    }
    const drift_ragdoll_rig rig = {NULL, 3, parents, positions, 8, points, owners, 0.1f};
    drift_bone bones[DRIFT_RAGDOLL_MAX_BONES];
    assert_int_equal(drift_ragdoll_find_bones(&rig, bones, NULL), 1);
    assert_int_equal(bones->joint, 1);
    assert_near(bones->radius, 0.09, 1e-5);
    assert_vec3_near(bones->start, VEC(-0.41, 1.3, 0), 1e-5);
    assert_vec3_near(bones->end, VEC(0.41, 1.3, 0), 1e-5);
}

TEST(thrown_at_90_km_an_hour_its_knees_hold_together_and_it_comes_to_rest)
{
    for (int way = 0; way < 8; way++) {
        stage s;
        open_stage(&s, true);
        if (way % 2) {
            scene_add(s.world, scene_block(AT(6, 0, -5), AT(7, way < 4 ? 5 : 0.8, 5)));
        }
        pose_at(&s, AT(0, 0.8, 0), scene_turn(VEC(way % 3, 1, 0.3), 45 * way));
        s.desc.velocity = VEC(way % 4 ? 25 : 20, way % 4 ? 0 : -15, 0);
        make_doll(&s);
        double widest = 0;
        for (int tick = 0; tick < 720; tick++) {
            drift_world_step(s.world);
            drift_ragdolls_step(s.ragdolls);
            widest = fmax(
                widest, fmax(gap_at(&s, bone_of(&s, SHIN)), gap_at(&s, bone_of(&s, SHIN + SIDE))));
        }
        assert_at_most(widest, 0.09);
        assert_int_equal(drift_world_count(s.world).awake, 0);
        for (uint32_t i = 1; i < s.desc.bone_count; i++) {
            assert_at_most(gap_at(&s, i), 0.01);
        }
        assert_near(way_of(&s, SHIN).x, 0, 0.02);
        assert_at_most(way_of(&s, SHIN).z, 0.02);
        close_stage(&s);
    }
}

TEST(a_boneless_root_coincident_joints_and_several_trees_give_one_piece_that_starts_still)
{
    for (int trap = 0; trap < 4; trap++) {
        stage s;
        open_stage(&s, false);
        if (trap == 1) {
            s.positions[CHEST] = s.positions[HIPS];
            s.positions[FOOT] = s.positions[SHIN];
        } else if (trap == 2) {
            s.parents[THIGH] = s.parents[ARM] = NONE;
        } else if (trap == 3) {
            memset(s.positions, 0, sizeof(s.positions));
        }
        find_bones(&s, JOINTS);
        pose_at(&s, AT(3, 2, 1), scene_turn(VEC(1, 2, 3), 70));
        make_doll(&s);
        scene_run(s.world, 1);
        for (uint32_t i = 0; i < s.desc.bone_count; i++) {
            assert_at_most(scene_distance(place(&s, i).head, s.pose[i].head), 1e-5);
        }
        drift_body_apply_impulse(s.world, drift_ragdoll_body(s.ragdolls, s.doll, 0), VEC(70, 0, 0));
        scene_run(s.world, 300);
        for (uint32_t i = 0; i < s.desc.bone_count; i++) {
            assert_at_least(place(&s, i).head.x - s.pose[i].head.x, 2);
        }
        close_stage(&s);
    }
}

TEST(its_root_is_at_the_head_of_the_first_bone_and_not_its_centre)
{
    stage s;
    open_stage(&s, false);
    s.bones->start = s.bones->end = VEC(0, 1.1, 0);
    pose_at(&s, AT(1e6, 0, 0), scene_turn(VEC(0, 0, 1), 90));
    make_doll(&s);
    assert_at_most(scene_distance(place(&s, 0).head, AT(1e6 - 1, 0, 0)), 1e-6);
    assert_at_most(
        scene_distance(drift_body_position(s.world, body_of(&s, HIPS)), AT(1e6 - 1.1, 0, 0)), 1e-6);
    close_stage(&s);
}

// Turns that joint and all below it about its head.
static void bend(stage *s, uint32_t joint, drift_quat turn)
{
    const uint32_t first = bone_of(s, joint);
    const drift_dvec3 pivot = s->pose[first].head;
    for (uint32_t i = first; i == first || (i < s->desc.bone_count && s->bones[i].parent >= first);
         i++) {
        s->pose[i].head = drift_dvec3_offset(
            pivot, drift_quat_rotate(turn, drift_dvec3_difference(s->pose[i].head, pivot)));
        s->pose[i].turn = drift_quat_multiply(turn, s->pose[i].turn);
    }
}

TEST(a_pose_past_its_limits_starts_still_and_one_that_moved_goes_on_moving)
{
    stage s;
    open_stage(&s, false);
    bend(&s, SHIN, scene_turn(VEC(-1, 0, 0.5), 40));
    bend(&s, HEAD, scene_turn(VEC(1, 1, 0), 90));
    drift_bone_place past[DRIFT_RAGDOLL_MAX_BONES];
    memcpy(past, s.pose, sizeof(past));
    make_doll(&s);
    scene_run(s.world, 5);
    for (uint32_t i = 0; i < s.desc.bone_count; i++) {
        assert_near(fabsf(drift_quat_dot(place(&s, i).turn, s.pose[i].turn)), 1, 1e-6);
    }
    drift_ragdoll_destroy(s.ragdolls, s.doll);
    assert_int_equal(drift_world_count(s.world).bodies, 0);
    bend(&s, ARM, scene_turn(VEC(0, 0, 1), 1));
    s.desc.past = past;
    s.desc.velocity = VEC(0, 0, 3);
    make_doll(&s);
    const double spin = 60 * DRIFT_PI / 180;
    assert_vec3_near(drift_body_angular_velocity(s.world, body_of(&s, FOREARM)), VEC(0, 0, spin),
                     1e-3);
    assert_vec3_near(drift_body_velocity(s.world, body_of(&s, FOREARM)), VEC(0, 0.44 * spin, 3),
                     0.005);
    double mass = 0;
    for (uint32_t i = 0; i < s.desc.bone_count; i++) {
        mass += drift_body_mass(s.world, drift_ragdoll_body(s.ragdolls, s.doll, i));
    }
    assert_near(mass, 70, 1e-3);
    close_stage(&s);
}

static void drive(const stage *s, float power, float support, uint32_t ticks)
{
    assert_true(drift_ragdoll_drive(s->ragdolls, s->doll, s->pose,
                                    (drift_ragdoll_effort){power, support}, NULL));
    scene_run(s->world, ticks);
}

TEST(power_brings_it_to_a_pose_without_moving_its_centre_of_mass)
{
    stage s;
    open_stage(&s, false);
    make_doll(&s);
    bend(&s, SHIN, scene_turn(VEC(1, 0, 0), 90));
    bend(&s, ARM, scene_turn(VEC(0, 1, 0), -60));
    drive(&s, 0, 0, 30);
    assert_vec3_near(way_of(&s, SHIN), VEC(0, -1, 0), 1e-3);
    drive(&s, 1, 0, 60);
    assert_vec3_near(way_of(&s, SHIN), VEC(0, 0, -1), 0.02);
    assert_vec3_near(way_of(&s, ARM), VEC(0.5, 0, sqrt(0.75)), 0.02);
    drift_vec3 moment = {0};
    for (uint32_t i = 0; i < s.desc.bone_count; i++) {
        const drift_body body = drift_ragdoll_body(s.ragdolls, s.doll, i);
        const drift_vec3 rest = drift_vec3_lerp(s.bones[i].start, s.bones[i].end, 0.5f);
        moment = drift_vec3_add_scaled(
            moment,
            drift_dvec3_difference(drift_body_position(s.world, body), drift_dvec3_from(rest)),
            drift_body_mass(s.world, body) / 70);
    }
    assert_vec3_near(moment, VEC(0, 0, 0), 1e-3);
    close_stage(&s);
}

TEST(held_up_it_sags_as_its_springs_say_and_keeps_pace_with_a_moving_pose)
{

    for (int halvings = 0; halvings < 3; halvings++) {
        const float power = 1 / (float)(1 << halvings);
        stage s;
        open_stage(&s, true);
        pose_at(&s, AT(0, 1, 0), drift_quat_identity());
        make_doll(&s);
        drive(&s, power, 0.5f, 180);
        const double rate =
            0.5 * fmin(40, 0.7 * 240 * sqrt(drift_body_mass(s.world, body_of(&s, HIPS)) / 70));
        assert_near(place(&s, 0).head.y, 2 - GRAVITY / (rate * rate), 0.002);
        // A rod would droop by this. The arm's bones are made a little harder to turn than a rod.
        const double droop = 1.5 * GRAVITY / 0.58 / pow(40 * power, 2);
        assert_near(-way_of(&s, ARM).y / droop, 0.8, 0.2);
        for (int tick = 1; tick <= 120; tick++) {
            pose_at(&s, AT(0, 1, 0.05 * tick), drift_quat_identity());
            drive(&s, power, 0.5f, 1);
        }
        assert_near(place(&s, 0).head.z, 6, 0.05);
        close_stage(&s);
    }
}

TEST(full_power_does_not_shake_a_great_head_on_a_slight_neck_at_any_rate)
{
    for (uint32_t rate = 30; rate <= 120; rate *= 2) {
        stage s;
        open_stage(&s, false);
        close_stage(&s);
        drift_world_desc settings = drift_world_defaults();
        settings.tick_rate = rate;
        settings.sleep = false;
        s.world = drift_world_create(&settings, NULL);
        s.ragdolls = drift_ragdolls_create(s.world, NULL);
        drift_bone *head = &s.bones[bone_of(&s, HEAD)];
        head->start = head->end = VEC(0, 2, 0.02);
        head->radius = 0.4f;
        s.bones[bone_of(&s, CHEST)].radius = 0.05f;
        make_doll(&s);
        drive(&s, 1, 1, 10 * rate);
        assert_at_most(drift_vec3_length(drift_body_velocity(s.world, body_of(&s, HEAD))), 0.01);
        assert_at_least(way_of(&s, HEAD).y, 0.99);
        close_stage(&s);
    }
}

TEST(its_legs_meet_each_other_only_with_self_collision)
{
    for (int meets = 0; meets < 2; meets++) {
        stage s;
        open_stage(&s, false);
        s.desc.self_collision = meets;
        make_doll(&s);
        bend(&s, THIGH, scene_turn(VEC(0, 0, 1), -20));
        bend(&s, THIGH + SIDE, scene_turn(VEC(0, 0, 1), 20));
        drive(&s, 0.2f, 1, 20);
        const double apart =
            place(&s, bone_of(&s, FOOT)).head.x - place(&s, bone_of(&s, FOOT + SIDE)).head.x;
        assert_true(meets ? apart > 0.1 : apart < -0.1);
        close_stage(&s);
    }
}

TEST(it_rewinds_and_a_damaged_record_is_refused_or_harmless)
{
    stage s;
    open_stage(&s, true);
    drift_state *state = drift_world_state(s.world);
    drift_snapshot *saved = drift_snapshot_create(NULL);
    make_doll(&s);
    drift_state_save(state, saved);
    uint64_t prints[2];
    for (int pass = 0; pass < 2; pass++) {
        drift_ragdoll_destroy(s.ragdolls, s.doll);
        const drift_ragdoll other = drift_ragdoll_create(s.ragdolls, &s.desc, NULL);
        drift_ragdoll_drive(s.ragdolls, other, s.pose, (drift_ragdoll_effort){0.1f, 0}, NULL);
        scene_run(s.world, 40);
        assert_true(drift_state_audit(state, NULL));
        prints[pass] = drift_state_fingerprint(state);
        drift_state_restore(state, saved, NULL);
    }
    assert_true(prints[0] == prints[1]);
    static const uint32_t values[] = {0, 1, 3, 0x7F7FFFFF, 0x7FC00000, UINT32_MAX};
    drift_state_array *arrays[] = {s.ragdolls->runs.owners, s.ragdolls->runs.parts};
    uint32_t refused = 0;
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(values); i++) {
        for (uint32_t word = 0; word < arrays[i % 2]->record_size / 4; word++) {
            memcpy((char *)drift_state_edit(arrays[i % 2], 0) + 4 * word, &values[i / 2], 4);
            drift_error error;
            if (drift_ragdolls_guard(s.ragdolls, &error)) {
                drift_ragdolls_step(s.ragdolls);
                drive(&s, 1, 1, 2);
            } else {
                refused++;
            }
            drift_state_restore(state, saved, NULL);
        }
    }
    assert_in_range(refused, 30, 100);
    drift_snapshot_destroy(saved);
    close_stage(&s);
}

static void assert_refused(stage *s, const char *why)
{
    drift_error error;
    assert_int_equal(drift_ragdoll_create(s->ragdolls, &s->desc, &error).generation, 0);
    assert_contains(error.message, why);
    assert_int_equal(drift_world_count(s->world).bodies, 0);
    find_bones(s, JOINTS);
}

TEST(bad_input_is_refused_by_name_and_changes_nothing)
{
    stage s;
    open_stage(&s, false);
    s.bones[5].parent = 5;
    assert_refused(&s, "bones[5]: its parent");
    s.bones[2].radius = NAN;
    assert_refused(&s, "bones[2]: bone.radius");
    s.bones[3].axis = VEC(0, 0, 0);
    assert_refused(&s, "`axis`");
    s.pose[7].head.y = INFINITY;
    assert_refused(&s, "pose[7]");
    s.desc.bone_count = DRIFT_RAGDOLL_MAX_BONES + 1;
    assert_refused(&s, "from 1 to 64");
    make_doll(&s);
    drift_error error;
    assert_false(
        drift_ragdoll_drive(s.ragdolls, s.doll, s.pose, (drift_ragdoll_effort){2, 0}, &error));
    assert_contains(error.message, "ragdoll.power");
    assert_false(
        drift_ragdoll_drive(s.ragdolls, s.doll, NULL, (drift_ragdoll_effort){1, 0}, &error));
    s.parents[CHEST] = HEAD;
    const drift_ragdoll_rig rig = {NULL, JOINTS, s.parents, s.positions, .smallest = 0.1f};
    assert_int_equal(drift_ragdoll_find_bones(&rig, s.bones, &error), 0);
    assert_contains(error.message, "joint 2 must come after its parent");
    close_stage(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knees_bend_back_and_elbows_forward_and_a_bare_bone_has_its_usual_radius),
        cmocka_unit_test(a_capsule_is_fitted_to_its_skin_and_a_control_that_moves_none_is_left_out),
        cmocka_unit_test(thrown_at_90_km_an_hour_its_knees_hold_together_and_it_comes_to_rest),
        cmocka_unit_test(
            a_boneless_root_coincident_joints_and_several_trees_give_one_piece_that_starts_still),
        cmocka_unit_test(its_root_is_at_the_head_of_the_first_bone_and_not_its_centre),
        cmocka_unit_test(a_pose_past_its_limits_starts_still_and_one_that_moved_goes_on_moving),
        cmocka_unit_test(power_brings_it_to_a_pose_without_moving_its_centre_of_mass),
        cmocka_unit_test(held_up_it_sags_as_its_springs_say_and_keeps_pace_with_a_moving_pose),
        cmocka_unit_test(full_power_does_not_shake_a_great_head_on_a_slight_neck_at_any_rate),
        cmocka_unit_test(its_legs_meet_each_other_only_with_self_collision),
        cmocka_unit_test(it_rewinds_and_a_damaged_record_is_refused_or_harmless),
        cmocka_unit_test(bad_input_is_refused_by_name_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
