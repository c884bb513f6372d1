// The default scene: which nodes it shows, whether that is within the limits, and its parts.
#include "content/gltf/reader.h"

static void mark_shown_nodes(drift_gltf_reader *reader)
{
    const drift_model *model = &reader->store->model;
    const bool has_scenes = reader->scenes.count > 0;
    if (has_scenes) {
        const uint32_t chosen =
            drift_gltf_get_index(reader, reader->root, "scene", &reader->scenes);
        const drift_json *scene = &reader->scenes.items[chosen == DRIFT_NONE ? 0 : chosen];
        const drift_gltf_list roots =
            drift_gltf_get_list(reader, scene, "nodes", DRIFT_JSON_NUMBER);
        for (uint32_t i = 0; i < roots.count; ++i) {
            const uint32_t root = drift_gltf_as_index(reader, &roots.items[i], &reader->nodes);
            if (root != DRIFT_NONE) {
                model->nodes[reader->node_places[root]].in_scene = true;
            }
        }
    }
    for (uint32_t i = 0; i < model->node_count; ++i) {
        drift_model_node *node = &model->nodes[i];
        node->in_scene |=
            node->parent == DRIFT_NONE ? !has_scenes : model->nodes[node->parent].in_scene;
    }
}

static void price_node(drift_gltf_reader *reader, const drift_json *json,
                       const drift_model_node *node, drift_scene_cost *cost)
{
    const drift_model *model = &reader->store->model;
    const drift_model_mesh *mesh = &model->meshes[node->mesh];
    const uint64_t copies = drift_max_u32(node->instance_count, 1);
    cost->parts += copies * mesh->primitive_count;
    if (cost->parts > DRIFT_MODEL_MAX_PARTS) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, json,
                           "takes the scene past the limit of %d placed primitives",
                           DRIFT_MODEL_MAX_PARTS);
    }
    if (drift_gltf_spend(reader, json,
                         (uint64_t)mesh->primitive_count * node->weight_count * sizeof(float))) {
        drift_gltf_spend(reader, json, drift_model_price_mesh(model, node, cost));
    }
    if (cost->drawn > DRIFT_MODEL_MAX_DRAWN) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, json,
                           "takes the scene past the limit of %d triangles, lines and points",
                           DRIFT_MODEL_MAX_DRAWN);
    }
}

void drift_gltf_read_scene(drift_gltf_reader *reader)
{
    const drift_model *model = &reader->store->model;
    mark_shown_nodes(reader);
    uint32_t *file_numbers = DRIFT_ARENA_NEW(&reader->scratch, uint32_t, model->node_count);
    drift_scene_cost cost = {.poses = {.allocator = reader->options.allocator}};
    for (uint32_t i = 0; i < model->node_count && !reader->failed; ++i) {
        const drift_model_node *node = &model->nodes[reader->node_places[i]];
        file_numbers[reader->node_places[i]] = i;
        if (node->in_scene && node->mesh != DRIFT_NONE) {
            price_node(reader, &reader->nodes.items[i], node, &cost);
        }
    }
    drift_map_release(&cost.poses);
    for (uint32_t i = 0; i < model->node_count && !reader->failed; ++i) {
        if (model->nodes[i].in_scene && !drift_model_show_node(reader->store, i)) {
            drift_gltf_fail(reader, &reader->nodes.items[file_numbers[i]],
                            "is posed or instanced to where it is not finite or is past %g",
                            DRIFT_MODEL_MAX_MAGNITUDE);
        }
    }
}
