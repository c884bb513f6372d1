// States, and the blends within them.
#include "sim/animation/reader.h"

#define SLOWEST_RATE 0.001f
#define NEAREST_POINTS 1e-6f

static drift_blend plain_blend(const drift_clip *clip)
{
    return (drift_blend){.clip = clip, .rate = 1, .clock = DRIFT_NONE, .synced = clip};
}

// Room for them, side by side.
static uint32_t take_blends(drift_animator_graph *graph, uint32_t count)
{
    const uint32_t first = graph->blends.count;
    DRIFT_ARRAY_RESIZE(graph->arena.allocator, &graph->blends, first + count);
    return first;
}

// One number that did both would have a figure answer to the wrong dial.
static uint32_t read_parameter(drift_graph_reader *reader, const drift_json *json, bool as_clock)
{
    const uint32_t index = drift_graph_item(reader, json, DRIFT_ANIMATOR_PARAMETER);
    if (json && index != DRIFT_NONE) {
        drift_graph_parameter *parameter = &reader->graph->parameters[index];
        parameter->times |= as_clock;
        parameter->weighs |= !as_clock;
        if (parameter->times && parameter->weighs) {
            drift_graph_fail(reader, json, "\"%s\" is both a blend's axis and a clip's clock",
                             json->string);
        }
    }
    return index;
}

static drift_blend read_clip(drift_graph_reader *reader, const drift_json *json)
{
    const drift_json *name = json->type == DRIFT_JSON_STRING ? json : drift_json_find(json, "clip");
    drift_blend blend = plain_blend(drift_animator_graph_clip(
        reader->graph, drift_graph_item(reader, name, DRIFT_ANIMATOR_CLIP)));
    blend.rate = drift_graph_number(reader, drift_json_find(json, "rate"), SLOWEST_RATE, 1);
    blend.clock = read_parameter(reader, drift_json_find(json, "clock"), true);
    blend.synced = drift_graph_bool(reader, drift_json_find(json, "sync"), true) && blend.clip &&
                   blend.clock == DRIFT_NONE;
    return blend;
}

static drift_vec2 read_place(drift_graph_reader *reader, const drift_json *point, uint32_t index,
                             uint32_t axis_count)
{
    const drift_json *json = drift_json_find(point, "at");
    const drift_json_items parts = drift_graph_list(reader, json);
    if (parts.count != axis_count && (json || axis_count > 1)) {
        drift_graph_fail(reader, json ? json : point,
                         "each point needs an \"at\" of %s, as its blend has",
                         axis_count > 1 ? "two numbers" : "one number");
        return (drift_vec2){0};
    }
    const float least = -DRIFT_LARGEST_NUMBER;
    return (drift_vec2){drift_graph_number(reader, parts.items, least, (float)index),
                        parts.count > 1 ? drift_graph_number(reader, parts.items + 1, least, 0)
                                        : 0};
}

static drift_blend read_blend(drift_graph_reader *reader, const drift_json *json,
                              uint32_t first_of_state);

static void read_point(drift_graph_reader *reader, const drift_json *json,
                       const drift_blend *parent, uint32_t index, uint32_t first_of_state)
{
    drift_blend point = read_blend(reader, json, first_of_state);
    point.at = read_place(reader, json, index, parent->axes[1] == DRIFT_NONE ? 1 : 2);
    drift_blend *points = &reader->graph->blends.items[parent->first_point];
    points[index] = point;
    for (uint32_t other = 0; other < index; ++other) {
        if (fabsf(points[other].at.x - point.at.x) + fabsf(points[other].at.y - point.at.y) <
            NEAREST_POINTS) {
            drift_graph_fail(reader, json, "another point of this blend is at the same place");
        }
    }
}

static drift_blend read_points(drift_graph_reader *reader, const drift_json *json,
                               uint32_t first_of_state)
{
    drift_blend blend = plain_blend(NULL);
    const drift_json_items axes = drift_graph_list(reader, drift_json_find(json, "blend"));
    const drift_json_items points = drift_graph_list(reader, drift_json_find(json, "points"));
    if (axes.count == 0 || axes.count > DRIFT_COUNT(blend.axes) || points.count == 0) {
        drift_graph_fail(reader, json,
                         "a \"blend\" names one parameter or two, and has \"points\"");
        return blend;
    }
    if (reader->graph->blends.count - first_of_state + points.count > DRIFT_MOST_BLENDED) {
        drift_graph_fail(reader, json, "a state has at most %d clips and blends",
                         DRIFT_MOST_BLENDED);
        return blend;
    }
    blend.axes[0] = read_parameter(reader, axes.items, false);
    blend.axes[1] = read_parameter(reader, axes.count > 1 ? axes.items + 1 : NULL, false);
    blend.first_point = take_blends(reader->graph, points.count);
    blend.point_count = points.count;
    for (uint32_t i = 0; i < points.count; ++i) {
        read_point(reader, &points.items[i], &blend, i, first_of_state);
    }
    return blend;
}

static drift_blend read_blend(drift_graph_reader *reader, const drift_json *json,
                              uint32_t first_of_state)
{
    const char *placing = json->key ? "speed" : "at";
    const char *of_state = json->key ? "travel" : NULL;
    const char *const clip_keys[] = {"clip",  "rate",  "clock",  "sync",
                                     placing, "blend", of_state, NULL};
    const char *const blend_keys[] = {"blend", "points", placing, of_state, NULL};
    const drift_json *loop = drift_json_find(json, "loop");
    if (loop) {
        drift_graph_fail(reader, loop, "\"loop\" belongs to a clip: say it under \"clips\"");
    }
    const bool blends = drift_json_find(json, "blend") || drift_json_find(json, "points");
    if (json->type != DRIFT_JSON_STRING) {
        drift_graph_expect_keys(reader, json, blends ? blend_keys : clip_keys);
    }
    return blends ? read_points(reader, json, first_of_state) : read_clip(reader, json);
}

// Its blend is left to be filled.
static uint32_t add_state(drift_animator_graph *graph, drift_amount speed, bool travels)
{
    drift_graph_layer *layer = &graph->layers[graph->layer_count - 1];
    const drift_graph_state state = {graph->layer_count - 1, take_blends(graph, 1), speed, travels};
    layer->first_state = drift_min_u32(layer->first_state, graph->states.count);
    DRIFT_ARRAY_PUSH(graph->arena.allocator, &graph->states, state);
    return state.blend;
}

void drift_read_states(drift_graph_reader *reader, const drift_json *states)
{
    const drift_json_items all = drift_graph_members(reader, states);
    for (uint32_t i = 0; i < all.count; ++i) {
        const drift_json *json = &all.items[i];
        if (!drift_graph_add_name(reader, DRIFT_ANIMATOR_STATE, json->key, json)) {
            return;
        }
        const uint32_t first =
            add_state(reader->graph, drift_graph_amount(reader, drift_json_find(json, "speed")),
                      drift_graph_bool(reader, drift_json_find(json, "travel"), true));
        const drift_blend blend = read_blend(reader, json, first);
        reader->graph->blends.items[first] = blend;
    }
}

void drift_make_clips_states(drift_graph_reader *reader, const drift_json *root)
{
    drift_animator_graph *graph = reader->graph;
    for (uint32_t i = 0; i < graph->clips.count; ++i) {
        if (drift_graph_add_name(reader, DRIFT_ANIMATOR_STATE,
                                 drift_animator_graph_name(graph, DRIFT_ANIMATOR_CLIP, i), root)) {
            const uint32_t blend = add_state(graph, (drift_amount){1, DRIFT_NONE}, true);
            graph->blends.items[blend] = plain_blend(graph->clips.items[i]);
        }
    }
}
