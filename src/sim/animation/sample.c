// What a clip says at a time, and between two.
#include "sim/animation/arc.h"
#include "sim/animation/clip.h"

#include <string.h>

#define LATEST_TIME 1e15

// Where a time falls among a group's keys.
typedef struct span {
    const float *from, *to; // the two keys' first rows; the same, outside the keys
    float share, seconds;
} span;

drift_clip_moment drift_clip_moment_at(const drift_clip *clip, double time)
{
    time = fabs(time) < LATEST_TIME ? time : 0;
    const double loops =
        clip->loop && clip->seconds > FLT_EPSILON ? floor(time / clip->seconds) : 0;
    return (drift_clip_moment){
        loops, drift_clamp((float)(time - loops * clip->seconds), 0, clip->seconds)};
}

static inline span find_span(const drift_track_group *group, float time)
{
    const float *times = group->times;
    uint32_t key = 0;
    for (uint32_t left = group->key_count; left > 1; left -= left / 2) {
        key += times[key + left / 2] <= time ? left / 2 : 0;
    }
    const size_t size =
        (size_t)group->count * group->width * drift_rows_in_a_key(group->interpolation);
    const float *from = group->rows + key * size;
    if (key + 1 == group->key_count || time <= times[key] ||
        group->interpolation == DRIFT_INTERPOLATE_STEP) {
        return (span){from, from, 0, 0};
    }
    const float seconds = times[key + 1] - times[key];
    return (span){from, from + size, (time - times[key]) / seconds, seconds};
}

static drift_vec3 vector_at(const float *row, size_t index)
{
    return (drift_vec3){row[3 * index], row[3 * index + 1], row[3 * index + 2]};
}

static drift_quat rotation_at(const float *row, size_t index)
{
    return (drift_quat){row[4 * index], row[4 * index + 1], row[4 * index + 2], row[4 * index + 3]};
}

static float hermite(const drift_track_group *group, span at, size_t index)
{
    const size_t row = (size_t)group->count * group->width;
    const float t = at.share;
    const float left = 1 - t;
    return drift_lerp(at.from[row + index], at.to[row + index], t * t * (3 - 2 * t)) +
           (at.from[2 * row + index] * left - at.to[index] * t) * t * left * at.seconds;
}

// Any one value, at no great speed.
static void sample_value(const drift_track_group *group, span at, size_t index, void *value)
{
    const bool cubic = group->interpolation == DRIFT_INTERPOLATE_CUBIC;
    float parts[4] = {0};
    for (size_t part = 0; part < group->width; ++part) {
        const size_t place = index * group->width + part;
        parts[part] =
            cubic ? hermite(group, at, place) : drift_lerp(at.from[place], at.to[place], at.share);
    }
    if (group->channel == DRIFT_CHANNEL_ROTATION) {
        *(drift_quat *)value =
            cubic ? drift_quat_normalize(rotation_at(parts, 0))
                  : drift_slerp(rotation_at(at.from, index), rotation_at(at.to, index), at.share);
    } else {
        memcpy(value, parts, group->width * sizeof(float));
    }
}

static inline void *channel_of(drift_joint_pose *joint, drift_channel channel)
{
    return channel == DRIFT_CHANNEL_POSITION   ? (void *)&joint->position
           : channel == DRIFT_CHANNEL_ROTATION ? (void *)&joint->rotation
                                               : (void *)&joint->scale;
}

static void sample_rotations(const drift_track_group *group, span at, drift_joint_pose *joints)
{
    const drift_arc arc = drift_arc_make(at.share);
    for (uint32_t i = 0; i < group->count; ++i) {
        joints[group->targets[i]].rotation =
            drift_arc_follow(&arc, rotation_at(at.from, i), rotation_at(at.to, i));
    }
}

static void sample_vectors(const drift_track_group *group, span at, drift_joint_pose *joints)
{
    char *first = channel_of(joints, group->channel);
    for (uint32_t i = 0; i < group->count; ++i) {
        *(drift_vec3 *)(first + group->targets[i] * sizeof(*joints)) =
            drift_vec3_lerp(vector_at(at.from, i), vector_at(at.to, i), at.share);
    }
}

static void sample_group(const drift_track_group *group, float time, drift_pose *pose)
{
    const span at = find_span(group, time);
    const bool morphs = group->channel == DRIFT_CHANNEL_WEIGHTS;
    if (morphs || group->interpolation == DRIFT_INTERPOLATE_CUBIC) {
        for (uint32_t i = 0; i < group->count; ++i) {
            const uint32_t target = group->targets[i];
            sample_value(group, at, i,
                         morphs ? &pose->weights[target]
                                : channel_of(&pose->joints[target], group->channel));
        }
    } else if (group->channel == DRIFT_CHANNEL_ROTATION) {
        sample_rotations(group, at, pose->joints);
    } else {
        sample_vectors(group, at, pose->joints);
    }
}

void drift_clip_sample(const drift_clip *clip, double time, drift_pose *pose)
{
    const drift_pose *rest = &clip->skeleton->rest;
    if (pose->joint_count < rest->joint_count || pose->weight_count < rest->weight_count) {
        return;
    }
    const float seconds = clip->start + drift_clip_moment_at(clip, time).seconds;
    for (uint32_t i = 0; i < clip->group_count; ++i) {
        sample_group(&clip->groups[i], seconds, pose);
    }
}

drift_joint_pose drift_clip_sample_joint(const drift_clip *clip, uint32_t joint, float seconds)
{
    drift_joint_pose pose = clip->skeleton->rest.joints[joint];
    for (const drift_track_group *group = clip->groups; group < clip->groups + clip->group_count;
         ++group) {
        for (uint32_t i = 0; group->channel != DRIFT_CHANNEL_WEIGHTS && i < group->count; ++i) {
            if (group->targets[i] == joint) {
                sample_value(group, find_span(group, clip->start + seconds), i,
                             channel_of(&pose, group->channel));
            }
        }
    }
    return pose;
}

// The end of a loop is also its start, but is not passed by setting out from there.
static bool passes(const drift_clip *clip, double from, double to, float event)
{
    const bool backward = to < from;
    const double start = backward ? event - from : from - event;
    const double end = backward ? event - to : to - event;
    if (!clip->loop || clip->seconds <= FLT_EPSILON) {
        return start <= 0 && end > 0;
    }
    const bool setting_out = from == 0 && event == clip->seconds;
    return ceil(start / clip->seconds) + setting_out < end / clip->seconds;
}

void drift_clip_hear_events(const drift_clip *clip, double from, double to,
                            drift_event_hearer *hear, void *user)
{
    for (uint32_t i = 0; i < clip->event_count; ++i) {
        const drift_clip_event *event = &clip->events[i];
        if (passes(clip, from, to, event->time)) {
            hear(user, event->name);
        }
    }
}
