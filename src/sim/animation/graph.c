// A graph's life, and its names.
#include "sim/animation/reader.h"

static const char *const item_names[DRIFT_ANIMATOR_ITEMS] = {"state", "parameter", "clip"};

drift_animator_graph *drift_animator_graph_create(const drift_animator_graph_desc *desc,
                                                  drift_error *error)
{
    const char *path = desc->path ? desc->path : "animator";
    if (!desc->model) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s: an animator needs a model", path);
        return NULL;
    }
    if (desc->size > DRIFT_LARGEST_ANIMATOR_FILE) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "%s: it has %zu bytes, and the limit is %d", path,
                   desc->size, DRIFT_LARGEST_ANIMATOR_FILE);
        return NULL;
    }
    drift_animator_graph *graph = drift_allocate(desc->allocator, 1, sizeof(*graph));
    graph->arena.allocator = desc->allocator;
    for (uint32_t kind = 0; kind < DRIFT_ANIMATOR_ITEMS; ++kind) {
        graph->lists[kind].by_name.allocator = desc->allocator;
    }
    graph->skeleton = drift_skeleton_from_model(desc->allocator, desc->model, error);
    drift_graph_reader reader = {desc, graph, path, error, .scratch.allocator = desc->allocator};
    const drift_json nothing = {.type = DRIFT_JSON_OBJECT, .place = {1, 1}};
    const drift_json *root = NULL;
    if (graph->skeleton) {
        root = desc->text ? drift_json_parse(&reader.scratch, path, desc->text, desc->size, error)
                          : &nothing;
    }
    if (root) {
        drift_read_graph(&reader, root);
    }
    drift_arena_release(&reader.scratch);
    if (!root || reader.failed) {
        drift_animator_graph_destroy(graph);
        return NULL;
    }
    return graph;
}

void drift_animator_graph_destroy(drift_animator_graph *graph)
{
    if (!graph) {
        return;
    }
    const drift_allocator *allocator = graph->arena.allocator;
    for (uint32_t kind = 0; kind < DRIFT_ANIMATOR_ITEMS; ++kind) {
        DRIFT_ARRAY_FREE(allocator, &graph->lists[kind].names);
        drift_map_release(&graph->lists[kind].by_name);
    }
    for (uint32_t i = 0; i < graph->clips.count; ++i) {
        drift_clip_destroy(graph->clips.items[i]);
    }
    DRIFT_ARRAY_FREE(allocator, &graph->clips);
    DRIFT_ARRAY_FREE(allocator, &graph->states);
    DRIFT_ARRAY_FREE(allocator, &graph->blends);
    drift_skeleton_destroy(graph->skeleton);
    drift_arena_release(&graph->arena);
    drift_free(allocator, graph);
}

const drift_skeleton *drift_animator_graph_skeleton(const drift_animator_graph *graph)
{
    return graph->skeleton;
}

const char *drift_animator_graph_name(const drift_animator_graph *graph, drift_animator_item kind,
                                      uint32_t index)
{
    return index < graph->lists[kind].names.count ? graph->lists[kind].names.items[index] : NULL;
}

uint32_t drift_animator_graph_find(const drift_animator_graph *graph, drift_animator_item kind,
                                   const char *name)
{
    uint32_t index;
    return drift_map_find(&graph->lists[kind].by_name, drift_hash_text(name), &index) ? index
                                                                                      : DRIFT_NONE;
}

uint32_t drift_animator_graph_require(const drift_animator_graph *graph, drift_animator_item kind,
                                      const char *name, drift_error *error)
{
    const uint32_t index = drift_animator_graph_find(graph, kind, name);
    if (index == DRIFT_NONE) {
        const drift_name_list *list = &graph->lists[kind];
        drift_suggestion suggestion = {.wrong = name};
        for (uint32_t i = 0; i < list->names.count; ++i) {
            drift_suggestion_offer(&suggestion, list->names.items[i]);
        }
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no %s \"%s\"; %s", item_names[kind], name,
                   list->names.count ? drift_suggestion_advice(&suggestion) : "there are none");
    }
    return index;
}

const drift_clip *drift_animator_graph_clip(const drift_animator_graph *graph, uint32_t index)
{
    return index < graph->clips.count ? graph->clips.items[index] : NULL;
}

bool drift_animator_graph_travels(const drift_animator_graph *graph)
{
    return graph->root != DRIFT_NONE;
}

bool drift_animator_graph_measures(const drift_animator_graph *graph, uint32_t parameter)
{
    return parameter < graph->parameter_count &&
           graph->parameters[parameter].source > DRIFT_FROM_TRIGGER;
}

uint32_t drift_animator_graph_layer(const drift_animator_graph *graph, uint32_t state)
{
    return state < graph->states.count ? graph->states.items[state].layer : DRIFT_NONE;
}

bool drift_graph_add_name(drift_graph_reader *reader, drift_animator_item kind, const char *name,
                          const drift_json *json)
{
    static const uint32_t limits[DRIFT_ANIMATOR_ITEMS] = {
        DRIFT_MOST_ANIMATOR_STATES, DRIFT_MOST_ANIMATOR_PARAMETERS, DRIFT_MOST_ANIMATOR_CLIPS};
    drift_animator_graph *graph = reader->graph;
    drift_name_list *list = &graph->lists[kind];
    if (!*name || drift_animator_graph_find(graph, kind, name) != DRIFT_NONE) {
        return drift_graph_fail(reader, json, "each %s needs a name of its own, and \"%s\" is not",
                                item_names[kind], name);
    }
    if (list->names.count == limits[kind]) {
        return drift_graph_fail(reader, json, "an animator has at most %u %ss", limits[kind],
                                item_names[kind]);
    }
    drift_map_set(&list->by_name, drift_hash_text(name), list->names.count);
    DRIFT_ARRAY_PUSH(graph->arena.allocator, &list->names,
                     drift_arena_copy_text(&graph->arena, name, strlen(name)));
    return !reader->failed;
}
