// Turns a take's curves into tracks. Angles, pivots and handles have no like there, so it samples.
#include "base/sort.h"
#include "tools/bake/import/fbx/takes.h"

#include <string.h>

#define SAMPLE_RATE 30.0f
#define WIDEST_GAP 0.05f // in seconds; keys that were baked at 24 a second are left as they are

enum {
    BISECTIONS = 24,
};

typedef struct sampler {
    drift_builder *builder;
    const drift_fbx_take *take;
    DRIFT_ARRAY(uint64_t) moments; // that must be sampled; each holds the bits of a float
    DRIFT_ARRAY(float) times;
    DRIFT_ARRAY(float) values;
    DRIFT_ARRAY(drift_joint_pose) poses; // the node's at each time, and then its holder's
} sampler;

static float bezier(float a, float b, float c, float d, float t)
{
    const float u = 1 - t;
    return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d);
}

static float cubic_value(const drift_fbx_key *key, float share)
{
    float low = 0;
    float high = 1;
    for (uint32_t i = 0; i < BISECTIONS; ++i) {
        const float middle = (low + high) / 2;
        const bool early = bezier(0, key->reaches[0], 1 - key->reaches[1], 1, middle) <= share;
        *(early ? &low : &high) = middle;
    }
    const float seconds = key[1].time - key->time;
    const float rise = key[1].value - key->value;
    return key->value + bezier(0, key->slopes[0] * key->reaches[0] * seconds,
                               rise - key->slopes[1] * key->reaches[1] * seconds, rise, low);
}

static float value_at(drift_fbx_curve curve, float time, float rest)
{
    if (curve.key_count == 0) {
        return rest;
    }
    const drift_fbx_key *key = curve.keys;
    for (uint32_t count = curve.key_count; count > 1; count -= count / 2) {
        key += key[count / 2].time <= time ? count / 2 : 0;
    }
    if (time <= key->time || key == curve.keys + curve.key_count - 1 ||
        key->span == DRIFT_FBX_HOLD) {
        return key->value;
    }
    const float share = (time - key->time) / (key[1].time - key->time);
    return key->span == DRIFT_FBX_JUMP    ? key[1].value
           : key->span == DRIFT_FBX_CUBIC ? cubic_value(key, share)
                                          : key->value + (key[1].value - key->value) * share;
}

static void add_moment(sampler *work, float time)
{
    // The bits of floats that are not negative sort as they do.
    const float within = time > 0 ? drift_min(time, work->take->seconds) : 0;
    uint32_t bits;
    memcpy(&bits, &within, sizeof(bits));
    DRIFT_ARRAY_PUSH(work->builder->allocator, &work->moments, bits);
}

static void add_moments(sampler *work, drift_fbx_curve curve)
{
    drift_builder_spend(work->builder, (uint64_t)curve.key_count * sizeof(uint64_t));
    for (uint32_t i = 0; i < curve.key_count && !work->builder->failed; ++i) {
        const drift_fbx_key *key = &curve.keys[i];
        add_moment(work, key->time);
        if (i + 1 < curve.key_count && key->span >= DRIFT_FBX_HOLD && key[1].value != key->value) {
            add_moment(work, key->span == DRIFT_FBX_HOLD ? nextafterf(key[1].time, -INFINITY)
                                                         : nextafterf(key->time, INFINITY));
        }
    }
}

// Uses up the moments. False if there were none, or on failure.
static bool choose_times(sampler *work, size_t bytes_a_time)
{
    const drift_allocator *allocator = work->builder->allocator;
    if (work->moments.count == 0) {
        return false;
    }
    add_moment(work, work->take->seconds);
    const uint32_t count = work->moments.count;
    work->moments.count = 0;
    work->times.count = 0;
    const uint64_t most = (uint64_t)(work->take->seconds * SAMPLE_RATE) + count;
    if (!drift_builder_spend(work->builder, most * bytes_a_time)) {
        return false;
    }
    DRIFT_ARRAY_RESERVE(allocator, &work->moments, 2 * (size_t)count);
    drift_sort(work->moments.items, work->moments.items + count, count, 0);
    DRIFT_ARRAY_PUSH(allocator, &work->times, 0);
    for (uint32_t i = 0; i < count; ++i) {
        const float last = work->times.items[work->times.count - 1];
        const uint32_t bits = (uint32_t)work->moments.items[i];
        float time;
        memcpy(&time, &bits, sizeof(time));
        const float gap = time - last;
        const uint32_t steps = gap > WIDEST_GAP ? (uint32_t)(gap * SAMPLE_RATE + 0.5f) : gap > 0;
        for (uint32_t step = 1; step <= steps; ++step) {
            const float between = drift_min(last + gap * (float)step / (float)steps, time);
            DRIFT_ARRAY_PUSH(allocator, &work->times, step == steps ? time : between);
        }
    }
    return true;
}

static void add_track(const sampler *work, uint32_t node, drift_channel channel)
{
    const drift_model_track track = {node,
                                     channel,
                                     DRIFT_INTERPOLATE_LINEAR,
                                     work->times.count,
                                     work->times.items,
                                     work->values.items};
    drift_builder_add_track(work->builder, &track);
}

static const drift_fbx_curve *curves_of(const drift_fbx_object *object, uint32_t channel)
{
    static const drift_fbx_curve none[DRIFT_FBX_AXES] = {{0}};
    return object && object->motion ? object->motion->curves[channel] : none;
}

static drift_vec3 vector_at(const drift_fbx_curve *curves, float time, drift_vec3 rest)
{
    return drift_vec3_make(value_at(curves[0], time, rest.x), value_at(curves[1], time, rest.y),
                           value_at(curves[2], time, rest.z));
}

// A channel with no curve of its own needs a track only if a pivot or its parent moves it.
static void add_pose_tracks(sampler *work, const drift_fbx_object *model, uint32_t node,
                            const drift_joint_pose *poses)
{
    static const size_t offsets[] = {offsetof(drift_joint_pose, position),
                                     offsetof(drift_joint_pose, rotation),
                                     offsetof(drift_joint_pose, scale)};
    const drift_joint_pose rest = work->builder->model->nodes[node].rest;
    for (uint32_t channel = 0; channel < DRIFT_FBX_CHANNELS; ++channel) {
        const drift_fbx_curve *curves = curves_of(model, channel);
        const size_t width = drift_channel_width((drift_channel)channel, 0);
        const size_t size = width * sizeof(float);
        bool needed = curves[0].key_count || curves[1].key_count || curves[2].key_count;
        DRIFT_ARRAY_RESERVE(work->builder->allocator, &work->values, width * work->times.count);
        for (uint32_t i = 0; i < work->times.count; ++i) {
            const char *value = (const char *)&poses[i] + offsets[channel];
            memcpy(work->values.items + i * width, value, size);
            needed |= memcmp(value, (const char *)&rest + offsets[channel], size) != 0;
        }
        if (needed) {
            add_track(work, node, (drift_channel)channel);
        }
    }
}

static void sample_poses(sampler *work, const drift_fbx_object *model)
{
    const bool held = model->holder != DRIFT_NONE;
    const drift_fbx_curve *above = curves_of(held ? model->parent : NULL, DRIFT_CHANNEL_SCALE);
    for (uint32_t axis = 0; axis < DRIFT_FBX_AXES; ++axis) {
        add_moments(work, above[axis]);
        for (uint32_t channel = 0; channel < DRIFT_FBX_CHANNELS; ++channel) {
            add_moments(work, curves_of(model, channel)[axis]);
        }
    }
    if (!choose_times(work, 2 * sizeof(drift_joint_pose))) {
        return;
    }
    const uint32_t count = work->times.count;
    const drift_fbx_placing rest = drift_fbx_placing_of(model);
    const drift_vec3 rest_above = drift_fbx_parent_scale(model);
    DRIFT_ARRAY_RESERVE(work->builder->allocator, &work->poses, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; ++i) {
        const float time = work->times.items[i];
        drift_fbx_placing now = rest;
        for (uint32_t channel = 0; channel < DRIFT_FBX_CHANNELS; ++channel) {
            now.channels[channel] =
                vector_at(curves_of(model, channel), time, rest.channels[channel]);
        }
        work->poses.items[i] = drift_fbx_pose(&now, vector_at(above, time, rest_above),
                                              held ? &work->poses.items[count + i] : NULL);
    }
    if (held) {
        add_pose_tracks(work, NULL, model->holder, work->poses.items + count);
    }
    add_pose_tracks(work, model, model->index, work->poses.items);
}

static void sample_weights(sampler *work, const drift_fbx_object *model)
{
    const drift_model_node *node = &work->builder->model->nodes[model->index];
    for (uint32_t i = 0; i < node->weight_count; ++i) {
        add_moments(work, *curves_of(model->morph_channels[i], 0));
    }
    if (!choose_times(work, node->weight_count * sizeof(float))) {
        return;
    }
    work->values.count = 0;
    for (uint32_t key = 0; key < work->times.count; ++key) {
        for (uint32_t i = 0; i < node->weight_count; ++i) {
            const float weight =
                value_at(*curves_of(model->morph_channels[i], 0), work->times.items[key],
                         node->weights[i] * DRIFT_FBX_FULL_WEIGHT);
            DRIFT_ARRAY_PUSH(work->builder->allocator, &work->values,
                             weight / DRIFT_FBX_FULL_WEIGHT);
        }
    }
    add_track(work, model->index, DRIFT_CHANNEL_WEIGHTS);
}

static void sample_take(const drift_fbx_document *document, sampler *work)
{
    drift_builder *builder = work->builder;
    for (drift_fbx_motion *motion = work->take->motions; motion; motion = motion->next) {
        motion->object->motion = motion;
    }
    drift_builder_spend(builder, document->object_count);
    for (uint32_t i = 0; i < document->object_count && !builder->failed; ++i) {
        const drift_fbx_object *object = &document->objects[i];
        if (object->index != DRIFT_NONE && drift_fbx_is(object, "Model", NULL)) {
            sample_poses(work, object);
            sample_weights(work, object);
        }
    }
    for (const drift_fbx_motion *motion = work->take->motions; motion; motion = motion->next) {
        motion->object->motion = NULL;
    }
    drift_builder_end_animation(builder, work->take->name);
}

void drift_fbx_add_animations(drift_fbx_document *document)
{
    const drift_allocator *allocator = document->builder->allocator;
    sampler work = {document->builder, .take = document->takes};
    for (; work.take; work.take = work.take->next) {
        sample_take(document, &work);
    }
    DRIFT_ARRAY_FREE(allocator, &work.moments);
    DRIFT_ARRAY_FREE(allocator, &work.times);
    DRIFT_ARRAY_FREE(allocator, &work.values);
    DRIFT_ARRAY_FREE(allocator, &work.poses);
}
