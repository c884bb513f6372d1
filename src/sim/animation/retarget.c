// Fits tracks that were made for one skeleton to another.
#include "sim/animation/clip.h"

#include <string.h>

#define SAME_LENGTH 0.01f // as a share
#define ON_THE_GROUND 1e-4f

typedef struct fitting {
    const drift_skeleton *source, *skeleton;
    uint32_t *joints; // for each of the source's; or DRIFT_NONE
    uint32_t hips;    // the first of the source's that is matched, and is off the ground
    float size;       // of the skeleton, over the source's
    bool from_rest;
} fitting;

static float height_of(const drift_skeleton *skeleton, uint32_t joint)
{
    return skeleton->rest_matrices[joint].rows[1].w;
}

static fitting match_joints(const drift_clip_desc *desc, drift_arena *scratch)
{
    const drift_skeleton *source = desc->source;
    fitting fit = {
        source, desc->skeleton, DRIFT_ARENA_NEW(scratch, uint32_t, source->joint_count), DRIFT_NONE,
        1,      desc->from_rest};
    for (uint32_t i = 0; i < source->joint_count; ++i) {
        fit.joints[i] = drift_skeleton_find(fit.skeleton, source->names[i]);
    }
    for (uint32_t i = 0; i < desc->alias_count; ++i) {
        const uint32_t joint = drift_skeleton_find(source, desc->aliases[i].source);
        if (joint != DRIFT_NONE) {
            fit.joints[joint] = drift_skeleton_find(fit.skeleton, desc->aliases[i].joint);
        }
    }
    for (uint32_t i = 0; i < source->joint_count && fit.hips == DRIFT_NONE; ++i) {
        if (fit.joints[i] != DRIFT_NONE && height_of(source, i) > ON_THE_GROUND &&
            height_of(fit.skeleton, fit.joints[i]) > ON_THE_GROUND) {
            fit.hips = i;
            fit.size = height_of(fit.skeleton, fit.joints[i]) / height_of(source, i);
        }
    }
    return fit;
}

// A file of clips may rest in any stance, so the height of its hips says nothing of that.
static bool is_same_rig(const fitting *fit)
{
    uint32_t compared = 0;
    for (uint32_t i = 0; i < fit->source->joint_count; ++i) {
        if (fit->joints[i] == DRIFT_NONE || i == fit->hips ||
            !drift_skeleton_is_under(fit->source, i, fit->hips)) {
            continue;
        }
        const float theirs = drift_vec3_length(fit->source->rest.joints[i].position);
        const float own = drift_vec3_length(fit->skeleton->rest.joints[fit->joints[i]].position);
        if (fabsf(own - theirs) > SAME_LENGTH * own) {
            return false;
        }
        ++compared;
    }
    return compared > 0;
}

static drift_quat turn_at_rest(const drift_skeleton *skeleton, uint32_t joint)
{
    drift_quat turn = drift_quat_identity();
    for (; joint != DRIFT_NONE; joint = skeleton->parents[joint]) {
        turn = drift_quat_multiply(skeleton->rest.joints[joint].rotation, turn);
    }
    return turn;
}

// It is linear in the rotation, so it serves for slopes too.
static void fit_rotations(const fitting *fit, uint32_t node, drift_quat *values, size_t count)
{
    const uint32_t joint = fit->joints[node];
    const drift_quat before = drift_quat_multiply(
        drift_quat_inverse(turn_at_rest(fit->skeleton, fit->skeleton->parents[joint])),
        turn_at_rest(fit->source, fit->source->parents[node]));
    const drift_quat after = drift_quat_multiply(
        drift_quat_inverse(turn_at_rest(fit->source, node)), turn_at_rest(fit->skeleton, joint));
    for (size_t i = 0; i < count; ++i) {
        values[i] = drift_quat_multiply(drift_quat_multiply(before, values[i]), after);
    }
}

static drift_mat3 parents_axes(const drift_skeleton *skeleton, uint32_t joint)
{
    const uint32_t parent = skeleton->parents[joint];
    return parent == DRIFT_NONE ? drift_mat3_identity()
                                : drift_joint_matrix_basis(&skeleton->rest_matrices[parent]);
}

static float ratio(float own, float theirs)
{
    return fabsf(theirs) > FLT_EPSILON ? own / theirs : 1;
}

// Only how far each is from its rest carries over.
static void fit_vectors(const fitting *fit, const drift_model_track *track, drift_vec3 *values,
                        size_t count)
{
    const uint32_t joint = fit->joints[track->node];
    const drift_joint_pose theirs = fit->source->rest.joints[track->node];
    const drift_joint_pose own = fit->skeleton->rest.joints[joint];
    const drift_mat3 axes =
        drift_mat3_multiply(drift_mat3_inverse(parents_axes(fit->skeleton, joint)),
                            parents_axes(fit->source, track->node));
    const drift_vec3 growth = {ratio(own.scale.x, theirs.scale.x),
                               ratio(own.scale.y, theirs.scale.y),
                               ratio(own.scale.z, theirs.scale.z)};
    const uint32_t rows = drift_rows_in_a_key(track->interpolation);
    for (size_t i = 0; i < count; ++i) {
        const float placed = i % rows == rows / 2; // and not a slope
        const drift_vec3 moved =
            drift_mat3_apply(axes, drift_vec3_add_scaled(values[i], theirs.position, -placed));
        values[i] =
            track->channel == DRIFT_CHANNEL_SCALE
                ? drift_vec3_multiply(values[i], growth)
                : drift_vec3_add_scaled(drift_vec3_scale(moved, fit->size), own.position, placed);
    }
}

static const float *fit_values(const fitting *fit, const drift_model_track *track,
                               drift_arena *scratch)
{
    const bool turns = track->channel == DRIFT_CHANNEL_ROTATION;
    if (track->channel == DRIFT_CHANNEL_WEIGHTS || (turns && !fit->from_rest)) {
        return track->values;
    }
    const size_t size = drift_model_track_size(track, 0) * sizeof(float);
    void *values = memcpy(drift_arena_take(scratch, size, 1), track->values, size);
    if (turns) {
        fit_rotations(fit, track->node, values, size / sizeof(drift_quat));
    } else {
        fit_vectors(fit, track, values, size / sizeof(drift_vec3));
    }
    return values;
}

uint32_t drift_retarget(const drift_clip_desc *desc, drift_arena *scratch,
                        drift_model_track *tracks)
{
    const fitting fit = match_joints(desc, scratch);
    const bool as_they_are = !fit.from_rest && is_same_rig(&fit);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < desc->animation->track_count; ++i) {
        drift_model_track track = desc->animation->tracks[i];
        const uint32_t joint = fit.joints[track.node];
        if (joint == DRIFT_NONE || (track.channel == DRIFT_CHANNEL_WEIGHTS &&
                                    drift_weight_count(fit.source, track.node) !=
                                        drift_weight_count(fit.skeleton, joint))) {
            continue;
        }
        track.values = as_they_are ? track.values : fit_values(&fit, &track, scratch);
        track.node = joint;
        tracks[kept++] = track;
    }
    return kept;
}
