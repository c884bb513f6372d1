// The figure's clips. Each says where the feet are, and leaves the knees to drift_pose_reach().
#include "common/person.h"

#define TURN (2 * DRIFT_PIF)

enum {
    KEYS = 33
};

// Angles are in radians. A foot's or an arm's is for the left, and then the right.
typedef struct stance {
    drift_vec3 hips;        // from their rest
    float lean, twist, nod; // forward, to the left, and down
    drift_vec3 feet[2];     // from their rest
    float toes[2];          // down
    float swing[2], spread[2], elbow[2];
} stance;

// Through a clip, from 0 to 1.
typedef stance motion(float time);

typedef struct gait {
    float reach; // how far a foot goes while it is down
    float down;  // for this share of the time
    float lift;  // of one that is not
    float crouch, bounce, lean, swing, elbow;
} gait;

static float wave(float cycles)
{
    return (float)drift_sin(TURN * cycles);
}

static float arch(float time)
{
    return wave(drift_clamp(time, 0, 1) / 2);
}

// A foot that is down moves back at the speed of the ground, so that it does not slide.
static void step(const gait *way, float time, stance *now, uint32_t side)
{
    const float down = time / way->down;
    const float swung = (time - way->down) / (1 - way->down);
    const float heel = down < 1 ? smooth(0.55f, 1, down) : 1 - smooth(0, 0.7f, swung);
    const float overshoot = 0.1f * way->reach * (1 - way->down) / way->down * wave(swung);
    const float ahead = down < 1 ? way->reach * (0.5f - down)
                                 : way->reach * (smooth(0, 1, swung) - 0.5f) - overshoot;
    const float lift = down < 1 ? 0 : way->lift * arch(swung * (1.5f - 0.5f * swung));
    now->feet[side] = vec3(0, lift + 0.085f * heel, ahead - 0.03f);
    now->toes[side] = 0.6f * heel + 2 * lift * heel;
    now->swing[side] = -way->swing * wave(time + 0.25f);
    now->spread[side] = 0.1f;
    now->elbow[side] = way->elbow + 0.4f * now->swing[side];
}

static stance stride(const gait *way, float time)
{
    const float middle = wave(2 * (time - way->down / 2) + 0.25f); // 1 as it passes over a foot
    stance now = {.hips = {0.012f * wave(time), way->bounce * middle - way->crouch, 0},
                  .lean = way->lean,
                  .twist = 0.25f * way->swing * wave(time + 0.25f),
                  .nod = -0.7f * way->lean};
    step(way, time, &now, 0);
    step(way, fraction(time + 0.5f), &now, 1);
    return now;
}

// 1.3 m/s.
static stance walk(float time)
{
    return stride(&(gait){0.68f, 0.58f, 0.06f, 0.04f, 0.022f, 0.05f, 0.42f, 0.35f}, time);
}

// 4.2 m/s.
static stance run(float time)
{
    return stride(&(gait){0.8f, 0.28f, 0.3f, 0.065f, -0.035f, 0.24f, 0.8f, 1.45f}, time);
}

static stance idle(float time)
{
    const float breath = wave(2 * time);
    return (stance){.hips = {0.012f * wave(time), -0.018f + 0.003f * breath, 0},
                    .lean = 0.012f * breath,
                    .twist = 0.04f * wave(time + 0.2f),
                    .feet = {{0.05f, 0, 0.04f}, {-0.05f, 0, -0.04f}},
                    .spread = {0.13f + 0.015f * breath, 0.13f + 0.015f * breath},
                    .elbow = {0.22f, 0.22f}};
}

static stance jump(float time)
{
    const float tucked = smooth(0, 0.6f, time);
    return (stance){
        .lean = 0.12f,
        .feet = {{0, 0.36f * tucked, 0.24f * tucked}, {0, 0.06f + 0.14f * tucked, -0.3f * tucked}},
        .toes = {0.3f, 0.9f},
        .swing = {-0.6f * tucked, 1.1f * tucked},
        .spread = {0.35f, 0.25f},
        .elbow = {0.7f, 1.2f}};
}

static stance fall(float time)
{
    const float paddle = 0.04f * wave(time);
    return (stance){.lean = 0.06f,
                    .nod = 0.2f,
                    .feet = {{0.04f, 0.14f + paddle, 0.14f}, {-0.04f, 0.1f - paddle, -0.1f}},
                    .toes = {0.3f, 0.5f},
                    .swing = {0.2f, 0.3f},
                    .spread = {1 + 3 * paddle, 1 - 3 * paddle},
                    .elbow = {0.6f, 0.6f}};
}

static stance land(float time)
{
    const float sunk = arch(time * (1.6f - 0.6f * time));
    stance now = idle(0);
    now.hips = vec3(0, -0.02f - 0.2f * sunk, -0.05f * sunk);
    now.lean = 0.45f * sunk;
    for (uint32_t side = 0; side < 2; ++side) {
        now.swing[side] = 0.7f * sunk;
        now.spread[side] = 0.15f + 0.3f * sunk;
    }
    return now;
}

static stance greet(float time)
{
    stance now = idle(0);
    now.spread[1] = 2.55f + 0.28f * wave(3 * time);
    now.elbow[1] = 0.4f;
    return now;
}

static stance cheer(float time)
{
    const float leap = wave(time);
    const float air = 0.16f * drift_max(leap, 0);
    stance now = idle(0);
    now.hips.y = leap > 0 ? air - 0.02f : 0.12f * leap - 0.02f;
    for (uint32_t side = 0; side < 2; ++side) {
        now.feet[side].y = air;
        now.spread[side] = 2.35f + 0.4f * leap;
        now.elbow[side] = 0.6f - 0.5f * leap;
    }
    return now;
}

static drift_quat about(float x, float y, float z, float angle)
{
    return drift_quat_axis_angle(vec3(x, y, z), angle);
}

static void take_side(const drift_skeleton *skeleton, drift_pose *pose, const stance *now,
                      uint32_t side)
{
    const uint32_t offset = side * SIDE;
    drift_joint_pose *joints = pose->joints + offset;
    joints[ARM].rotation = drift_quat_multiply(about(-1, 0, 0, now->swing[side]),
                                               about(0, 0, side ? -1 : 1, now->spread[side]));
    joints[FOREARM].rotation = about(-1, 0, 0, now->elbow[side]);

    drift_vec3 ankle = drift_joint_matrix_origin(&skeleton->rest_matrices[FOOT + offset]);
    ankle = drift_vec3_add(ankle, now->feet[side]);
    const drift_vec3 knee = {1.5f * ankle.x, 0.8f, 2};
    drift_pose_reach(skeleton, pose,
                     &(drift_reach){THIGH + offset, SHIN + offset, FOOT + offset, ankle, &knee, 1});
    const drift_joint_matrix shin = drift_pose_joint(skeleton, pose, SHIN + offset);
    joints[FOOT].rotation = drift_quat_multiply(
        drift_quat_inverse(drift_quat_from_mat3(drift_joint_matrix_basis(&shin))),
        about(1, 0, 0, now->toes[side]));
}

static void take_stance(const drift_skeleton *skeleton, drift_pose *pose, stance now)
{
    drift_pose_copy(pose, &skeleton->rest);
    drift_joint_pose *joints = pose->joints;
    joints[HIPS].position = drift_vec3_add(joints[HIPS].position, now.hips);
    joints[HIPS].rotation =
        drift_quat_multiply(about(1, 0, 0, now.lean / 2), about(0, 1, 0, -now.twist / 2));
    joints[SPINE].rotation =
        drift_quat_multiply(about(1, 0, 0, now.lean / 2), about(0, 1, 0, now.twist / 2));
    joints[CHEST].rotation = about(0, 1, 0, now.twist);
    joints[HEAD].rotation =
        drift_quat_multiply(about(0, 1, 0, -now.twist), about(1, 0, 0, now.nod));
    for (uint32_t joint = CAP; joint <= CAP_TIP; ++joint) {
        joints[joint].rotation = about(-1, 0, 0, 0.5f);
    }
    take_side(skeleton, pose, &now, 0);
    take_side(skeleton, pose, &now, 1);
}

static void add_clip(drift_model *model, const drift_skeleton *skeleton, const char *name,
                     float seconds, motion *move)
{
    float times[KEYS];
    drift_vec3 hips[KEYS];
    drift_quat turns[PERSON_JOINTS][KEYS];
    drift_pose pose = drift_pose_create(NULL, skeleton);
    for (uint32_t key = 0; key < KEYS; ++key) {
        const float time = (float)key / (KEYS - 1);
        take_stance(skeleton, &pose, move(time));
        times[key] = time * seconds;
        hips[key] = pose.joints[HIPS].position;
        for (uint32_t joint = 0; joint < PERSON_JOINTS; ++joint) {
            turns[joint][key] = pose.joints[joint].rotation;
        }
    }
    drift_pose_release(NULL, &pose);
    drift_model_track tracks[1 + PERSON_JOINTS] = {
        {HIPS, DRIFT_CHANNEL_POSITION, DRIFT_INTERPOLATE_LINEAR, KEYS, times, &hips->x}};
    for (uint32_t joint = 0; joint < PERSON_JOINTS; ++joint) {
        tracks[1 + joint] = (drift_model_track){
            joint, DRIFT_CHANNEL_ROTATION, DRIFT_INTERPOLATE_LINEAR, KEYS, times, &turns[joint]->x};
    }
    drift_model_add_animation(model, &(drift_model_animation){name, tracks, DRIFT_COUNT(tracks)});
}

void add_person_clips(drift_model *model)
{
    drift_skeleton *skeleton = drift_skeleton_from_model(NULL, model, NULL);
    add_clip(model, skeleton, "idle", 5, idle);
    add_clip(model, skeleton, "walk", 0.9f, walk);
    add_clip(model, skeleton, "run", 0.68f, run);
    add_clip(model, skeleton, "jump", 0.4f, jump);
    add_clip(model, skeleton, "fall", 0.7f, fall);
    add_clip(model, skeleton, "land", 0.4f, land);
    add_clip(model, skeleton, "wave", 1.5f, greet);
    add_clip(model, skeleton, "cheer", 0.8f, cheer);
    drift_skeleton_destroy(skeleton);
}
