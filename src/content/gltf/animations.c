// Animations, as tracks. A channel that cannot be played is left out, and the model still shows.
#include "base/sort.h"
#include "content/gltf/accessor.h"

enum {
    INDEX_BITS = 32
};

// The keys' times in order, and where each was in the file.
typedef struct timeline {
    const float *times;
    const uint64_t *order; // in their low bits; NULL if they were in order
} timeline;

typedef struct animation_reader {
    drift_gltf_reader *reader;
    timeline *timelines; // by accessor, once read
    drift_gltf_list samplers;
} animation_reader;

static const uint64_t *sort_times(drift_gltf_reader *reader, const drift_gltf_accessor *input,
                                  float *times)
{
    uint64_t *order = DRIFT_ARENA_NEW(&reader->scratch, uint64_t, 2 * (size_t)input->count);
    for (uint32_t key = 0; key < input->count; ++key) {
        order[key] = (uint64_t)drift_sort_key_from_float(times[key]) << INDEX_BITS | key;
    }
    drift_sort(order, order + input->count, input->count, INDEX_BITS);
    for (uint32_t key = 0; key < input->count; ++key) {
        drift_gltf_read_element(input, (uint32_t)order[key], &times[key]);
    }
    drift_gltf_note(reader, "animation keys out of order (they are sorted)");
    return order;
}

static timeline read_timeline(const animation_reader *work, const drift_gltf_accessor *input)
{
    drift_gltf_reader *reader = work->reader;
    timeline *known = &work->timelines[input - reader->accessor_data];
    if (known->times) {
        return *known;
    }
    float *times = DRIFT_ARENA_NEW(&reader->store->arena, float, input->count);
    bool in_order = true;
    for (uint32_t key = 0; key < input->count; ++key) {
        drift_gltf_read_element(input, key, &times[key]);
        in_order &= key == 0 || times[key] >= times[key - 1];
    }
    *known = (timeline){times, in_order ? NULL : sort_times(reader, input, times)};
    return *known;
}

static const float *read_values(drift_gltf_reader *reader, const drift_gltf_accessor *output,
                                const uint64_t *order, uint32_t key_count)
{
    const uint32_t in_a_key = output->count / key_count;
    float *values =
        DRIFT_ARENA_NEW(&reader->store->arena, float, (size_t)output->count * output->rows);
    for (uint32_t i = 0; i < output->count; ++i) {
        const uint32_t source = order ? (uint32_t)order[i / in_a_key] * in_a_key + i % in_a_key : i;
        drift_gltf_read_element(output, source, &values[(size_t)i * output->rows]);
    }
    return values;
}

static bool read_keys(const animation_reader *work, const drift_json *sampler,
                      drift_model_track *track)
{
    static const char *const types[] = {"VEC3", "VEC4", "VEC3", "SCALAR"};
    drift_gltf_reader *reader = work->reader;
    const drift_gltf_accessor *input =
        drift_gltf_get_accessor(reader, sampler, "input", "SCALAR", DRIFT_NONE);
    const drift_gltf_accessor *output =
        drift_gltf_get_accessor(reader, sampler, "output", types[track->channel], DRIFT_NONE);
    if (!input || !output) {
        return false;
    }
    const uint32_t weight_count = reader->store->model.nodes[track->node].weight_count;
    track->key_count = input->count;
    const uint64_t size = (uint64_t)output->count * output->rows;
    const uint64_t sorting = (uint64_t)input->count * (sizeof(float) + 2 * sizeof(uint64_t));
    if (size == 0 || !drift_gltf_spend(reader, sampler, size * sizeof(float) + sorting) ||
        size != drift_model_track_size(track, weight_count)) {
        return false;
    }
    const timeline line = read_timeline(work, input);
    track->times = line.times;
    track->values = read_values(reader, output, line.order, input->count);
    return drift_model_track_check(track, weight_count, &(drift_error){0});
}

static bool read_channel(const animation_reader *work, const drift_json *json,
                         drift_model_track *track)
{
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    drift_gltf_reader *reader = work->reader;
    const drift_json *target = drift_gltf_get(reader, json, "target", DRIFT_JSON_OBJECT);
    const uint32_t node = drift_gltf_get_index(reader, target, "node", &reader->nodes);
    const uint32_t index = drift_gltf_get_index(reader, json, "sampler", &work->samplers);
    const uint32_t channel = drift_gltf_get_choice(reader, target, "path", paths,
                                                   DRIFT_COUNT(paths), DRIFT_COUNT(paths));
    if (node == DRIFT_NONE || index == DRIFT_NONE || channel == DRIFT_COUNT(paths)) {
        drift_gltf_note(reader, "animation of anything but nodes and morphs");
        return false;
    }
    const drift_json *sampler = &work->samplers.items[index];
    const uint32_t interpolation =
        drift_gltf_get_choice(reader, sampler, "interpolation", interpolations,
                              DRIFT_COUNT(interpolations), DRIFT_INTERPOLATE_LINEAR);
    *track = (drift_model_track){reader->node_places[node], (drift_channel)channel,
                                 .interpolation = (drift_interpolation)interpolation};
    if (!read_keys(work, sampler, track)) {
        drift_gltf_note(reader, "animation channels whose keys are not finite or do not match");
        return false;
    }
    return true;
}

static void read_animation(animation_reader *work, const drift_json *json)
{
    drift_gltf_reader *reader = work->reader;
    const drift_gltf_list channels =
        drift_gltf_get_list(reader, json, "channels", DRIFT_JSON_OBJECT);
    work->samplers = drift_gltf_get_list(reader, json, "samplers", DRIFT_JSON_OBJECT);
    drift_model_track *tracks =
        DRIFT_ARENA_NEW(&reader->store->arena, drift_model_track, channels.count);
    drift_model_animation animation = {drift_gltf_get_name(reader, json), tracks, 0};
    for (uint32_t i = 0; i < channels.count && !reader->failed; ++i) {
        animation.track_count +=
            read_channel(work, &channels.items[i], &tracks[animation.track_count]);
    }
    *DRIFT_MODEL_APPEND(reader->store, animations, animation_count) = animation;
}

void drift_gltf_read_animations(drift_gltf_reader *reader)
{
    animation_reader work = {
        reader, .timelines = DRIFT_ARENA_NEW(&reader->scratch, timeline, reader->accessors.count)};
    for (uint32_t i = 0; i < reader->animations.count && !reader->failed; ++i) {
        read_animation(&work, &reader->animations.items[i]);
    }
}
