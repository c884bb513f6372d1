// Makes a clip of an animation's tracks.
#include "sim/animation/clip.h"

#include "base/hash.h"

#include <string.h>

// As far as a time that is typed may pass a clip's end, which is seldom a round number.
#define LEEWAY 0.005f

drift_clip_desc drift_clip_defaults(void)
{
    return (drift_clip_desc){.loop = true};
}

static bool check_tracks(const drift_clip_desc *desc, float *last_key, drift_error *error)
{
    const drift_skeleton *source = desc->source ? desc->source : desc->skeleton;
    *last_key = 0;
    for (uint32_t i = 0; i < desc->animation->track_count; ++i) {
        const drift_model_track *track = &desc->animation->tracks[i];
        drift_error cause;
        if (track->node >= source->joint_count) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "track %u drives joint %u, but the skeleton has %u", i, track->node,
                              source->joint_count);
        }
        if (!drift_model_track_check(track, drift_weight_count(source, track->node), &cause)) {
            return drift_fail(error, cause.code, "on \"%s\", %s", source->names[track->node],
                              cause.message);
        }
        *last_key = drift_max(*last_key, track->times[track->key_count - 1]);
    }
    for (uint32_t i = 0; i < desc->alias_count; ++i) {
        if (drift_skeleton_require(desc->skeleton, desc->aliases[i].joint, error) == DRIFT_NONE) {
            return false;
        }
    }
    return true;
}

static bool trim(drift_clip *clip, const drift_clip_desc *desc, float last_key, drift_error *error)
{
    const float end = desc->end == 0 ? last_key : desc->end;
    if (!(desc->start >= 0 && desc->start <= end && end <= last_key + LEEWAY)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "it is cut from %g to %g s, but runs from 0 to %g s", desc->start, end,
                          last_key);
    }
    clip->start = desc->start;
    clip->seconds = end - desc->start;
    return true;
}

static bool copy_events(drift_clip *clip, const drift_clip_desc *desc, drift_error *error)
{
    clip->events = DRIFT_ARENA_NEW(&clip->arena, drift_clip_event, desc->event_count);
    for (; clip->event_count < desc->event_count; ++clip->event_count) {
        drift_clip_event event = desc->events[clip->event_count];
        event.time *= event.is_share ? clip->seconds : 1;
        const char *name = event.name ? event.name : "";
        if (!(event.time >= 0 && event.time <= clip->seconds + LEEWAY)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "its event \"%s\" is at %g s, but it runs from 0 to %g s", name,
                              event.time, clip->seconds);
        }
        clip->events[clip->event_count] =
            (drift_clip_event){drift_arena_copy_text(&clip->arena, name, strlen(name)),
                               drift_min(event.time, clip->seconds), false};
    }
    return true;
}

// Most tracks of position and scale never change, and those need only one key.
static void fold_if_still(drift_model_track *track, uint32_t width)
{
    static const float start = 0;
    const size_t rest = (size_t)(track->key_count - 1) * width;
    if (track->interpolation != DRIFT_INTERPOLATE_CUBIC &&
        memcmp((const char *)track->values, (const char *)(track->values + width),
               rest * sizeof(float)) == 0) {
        track->interpolation = DRIFT_INTERPOLATE_STEP;
        track->key_count = 1;
        track->times = &start;
    }
}

static uint32_t values_in(const drift_clip *clip, const drift_model_track *track)
{
    return track->channel == DRIFT_CHANNEL_WEIGHTS ? drift_weight_count(clip->skeleton, track->node)
                                                   : 1;
}

// Counts it in.
static uint32_t find_group(drift_clip *clip, drift_map *groups, drift_model_track *track)
{
    const uint32_t width = drift_channel_width(track->channel, 1);
    fold_if_still(track, width * values_in(clip, track));
    const size_t size = track->key_count * sizeof(float);
    const uint64_t key =
        drift_hash_bytes(track->times, size, (uint64_t)track->channel << 32 | track->interpolation);
    uint32_t index = clip->group_count;
    if (!drift_map_find(groups, key, &index) || clip->groups[index].key_count != track->key_count ||
        clip->groups[index].channel != track->channel ||
        clip->groups[index].interpolation != track->interpolation) {
        index = clip->group_count++;
        drift_map_set(groups, key, index);
        clip->groups[index] = (drift_track_group){
            track->channel, track->interpolation, track->key_count, .width = width,
            .times = memcpy(drift_arena_take(&clip->arena, size, 1), track->times, size)};
    }
    clip->groups[index].count += values_in(clip, track);
    return index;
}

static void normalize(float *parts)
{
    const drift_quat unit =
        drift_quat_normalize(drift_quat_make(parts[0], parts[1], parts[2], parts[3]));
    memcpy(parts, &unit, sizeof(unit));
}

static void copy_track(const drift_clip *clip, const drift_track_group *group, uint32_t place,
                       const drift_model_track *track)
{
    const uint32_t count = values_in(clip, track);
    const bool morphs = track->channel == DRIFT_CHANNEL_WEIGHTS;
    for (uint32_t i = 0; i < count; ++i) {
        group->targets[place + i] =
            morphs ? clip->skeleton->first_weights[track->node] + i : track->node;
    }
    const size_t width = (size_t)count * group->width;
    for (size_t row = 0; row < (size_t)group->key_count * drift_rows_in_a_key(group->interpolation);
         ++row) {
        float *value = &group->rows[(row * group->count + place) * group->width];
        memcpy(value, &track->values[row * width], width * sizeof(float));
        if (group->channel == DRIFT_CHANNEL_ROTATION &&
            group->interpolation != DRIFT_INTERPOLATE_CUBIC) {
            normalize(value);
        }
    }
}

static void gather(drift_clip *clip, drift_arena *scratch, drift_model_track *tracks,
                   uint32_t count)
{
    drift_map by_kind = {.allocator = scratch->allocator};
    uint32_t *groups = DRIFT_ARENA_NEW(scratch, uint32_t, count);
    clip->groups = DRIFT_ARENA_NEW(&clip->arena, drift_track_group, count);
    for (uint32_t i = 0; i < count; ++i) {
        groups[i] = find_group(clip, &by_kind, &tracks[i]);
    }
    drift_map_release(&by_kind);
    for (drift_track_group *group = clip->groups; group < clip->groups + clip->group_count;
         ++group) {
        const size_t rows = (size_t)group->key_count * drift_rows_in_a_key(group->interpolation);
        group->targets = DRIFT_ARENA_NEW(&clip->arena, uint32_t, group->count);
        group->rows = DRIFT_ARENA_NEW(&clip->arena, float, rows * group->count * group->width);
    }
    uint32_t *filled = DRIFT_ARENA_NEW(scratch, uint32_t, clip->group_count);
    for (uint32_t i = 0; i < count; ++i) {
        copy_track(clip, &clip->groups[groups[i]], filled[groups[i]], &tracks[i]);
        filled[groups[i]] += values_in(clip, &tracks[i]);
    }
}

static bool take_tracks(drift_clip *clip, const drift_clip_desc *desc, drift_error *error)
{
    drift_arena scratch = {.allocator = desc->allocator};
    const uint32_t given = desc->animation->track_count;
    drift_model_track *tracks = DRIFT_ARENA_NEW(&scratch, drift_model_track, given);
    for (uint32_t i = 0; i < given; ++i) {
        tracks[i] = desc->animation->tracks[i];
    }
    const uint32_t kept = desc->source ? drift_retarget(desc, &scratch, tracks) : given;
    gather(clip, &scratch, tracks, kept);
    drift_arena_release(&scratch);
    return kept > 0 || given == 0 ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "it moves only joints that the model lacks, such as \"%s\"; map them",
                      desc->source->names[desc->animation->tracks->node]);
}

drift_clip *drift_clip_create(const drift_clip_desc *desc, drift_error *error)
{
    if (!desc->skeleton || !desc->animation) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "a clip needs a skeleton and an animation");
        return NULL;
    }
    drift_clip *clip = drift_allocate(desc->allocator, 1, sizeof(*clip));
    *clip = (drift_clip){{.allocator = desc->allocator}, desc->skeleton, .loop = desc->loop};
    drift_error cause;
    float last_key;
    if (check_tracks(desc, &last_key, &cause) && trim(clip, desc, last_key, &cause) &&
        copy_events(clip, desc, &cause) && take_tracks(clip, desc, &cause)) {
        return clip;
    }
    drift_clip_destroy(clip);
    drift_fail(error, cause.code, "the clip \"%s\" cannot play: %s",
               desc->animation->name ? desc->animation->name : "", cause.message);
    return NULL;
}

void drift_clip_destroy(drift_clip *clip)
{
    if (clip) {
        const drift_allocator *allocator = clip->arena.allocator;
        drift_arena_release(&clip->arena);
        drift_free(allocator, clip);
    }
}

float drift_clip_seconds(const drift_clip *clip)
{
    return clip->seconds;
}
