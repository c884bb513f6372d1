// The node tree, listed depth first so that parents come before their children.
#include "content/gltf/accessor.h"

#include <string.h>

// Each of these is indexed, and filled, with the file's own node numbers.
typedef struct family {
    uint32_t *parents, *first_children, *next_siblings;
} family;

static void link_children(drift_gltf_reader *reader, const family *tree, uint32_t parent)
{
    const drift_gltf_list children =
        drift_gltf_get_list(reader, &reader->nodes.items[parent], "children", DRIFT_JSON_NUMBER);
    uint32_t *link = &tree->first_children[parent];
    for (uint32_t i = 0; i < children.count; ++i) {
        const uint32_t child = drift_gltf_as_index(reader, &children.items[i], &reader->nodes);
        if (child == DRIFT_NONE) {
            return;
        }
        if (tree->parents[child] != DRIFT_NONE) {
            drift_gltf_fail(reader, &children.items[i],
                            "is nodes[%u], which is already a child of nodes[%u]", child,
                            tree->parents[child]);
            return;
        }
        tree->parents[child] = parent;
        *link = child;
        link = &tree->next_siblings[child];
    }
}

static drift_joint_pose pose_of(const float translation[3], const float rotation[4],
                                const float scale[3])
{
    const drift_quat turn = {rotation[0], rotation[1], rotation[2], rotation[3]};
    return (drift_joint_pose){{translation[0], translation[1], translation[2]},
                              drift_quat_normalize(turn),
                              {scale[0], scale[1], scale[2]}};
}

// Far from the origin, a float would lose what the file's text holds.
static drift_dvec3 exact_origin(const drift_json *numbers)
{
    return drift_dvec3_make(numbers[0].number, numbers[1].number, numbers[2].number);
}

static void read_transform(drift_gltf_reader *reader, const drift_json *json,
                           drift_model_node *node)
{
    enum {
        TRANSLATION_IN_MATRIX = 12
    };
    drift_mat4 matrix;
    if (drift_gltf_get_floats(reader, json, "matrix", matrix.m, DRIFT_COUNT(matrix.m))) {
        node->local = drift_affine_from_mat4(&matrix);
        node->rest = drift_joint_pose_from_affine(&node->local);
        node->local.origin =
            exact_origin(drift_json_find(json, "matrix")->items + TRANSLATION_IN_MATRIX);
        return;
    }
    float translation[] = {0, 0, 0};
    float rotation[] = {0, 0, 0, 1};
    float scale[] = {1, 1, 1};
    drift_gltf_get_floats(reader, json, "rotation", rotation, DRIFT_COUNT(rotation));
    drift_gltf_get_floats(reader, json, "scale", scale, DRIFT_COUNT(scale));
    const bool moved =
        drift_gltf_get_floats(reader, json, "translation", translation, DRIFT_COUNT(translation));
    node->rest = pose_of(translation, rotation, scale);
    node->local = drift_affine_from_pose(&node->rest);
    if (moved) {
        node->local.origin = exact_origin(drift_json_find(json, "translation")->items);
    }
}

static void check_transform(drift_gltf_reader *reader, const drift_json *json,
                            const drift_affine *transform)
{
    if (!drift_model_transform_in_range(transform)) {
        drift_gltf_fail(reader, json, "has a transform that is not finite or is past %g",
                        DRIFT_MODEL_MAX_MAGNITUDE);
    }
}

static void read_weights(drift_gltf_reader *reader, const drift_json *json, drift_model_node *node)
{
    const drift_gltf_mesh *mesh = &reader->mesh_data[node->mesh];
    const size_t size = mesh->morph_count * sizeof(float);
    if (size == 0 || !drift_gltf_spend(reader, json, size)) {
        return;
    }
    node->weight_count = mesh->morph_count;
    reader->store->model.weight_count += mesh->morph_count;
    node->weights =
        drift_model_keep(reader->store, mesh->weights, node->weight_count, sizeof(float));
    drift_gltf_get_floats(reader, json, "weights", node->weights, node->weight_count);
}

static void read_instances(drift_gltf_reader *reader, const drift_json *json,
                           drift_model_node *node)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const char *const types[] = {"VEC3", "VEC4", "VEC3"};
    const drift_json *extension = drift_gltf_extension(reader, json, "EXT_mesh_gpu_instancing");
    const drift_json *attributes =
        drift_gltf_get(reader, extension, "attributes", DRIFT_JSON_OBJECT);
    if (!attributes || attributes->count == 0) {
        return;
    }
    const uint32_t first = drift_gltf_as_index(reader, attributes->items, &reader->accessors);
    const uint32_t count = first == DRIFT_NONE ? 0 : reader->accessor_data[first].count;
    const drift_gltf_accessor *accessors[DRIFT_COUNT(keys)];
    for (uint32_t i = 0; i < DRIFT_COUNT(keys); ++i) {
        accessors[i] = drift_gltf_get_accessor(reader, attributes, keys[i], types[i], count);
    }
    if (count == 0 ||
        !drift_gltf_spend(reader, extension, (uint64_t)count * sizeof(drift_affine))) {
        node->mesh = DRIFT_NONE;
        return;
    }
    node->instances = drift_arena_try_take(&reader->store->arena, count, sizeof(drift_affine));
    if (!node->instances) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, extension, "is too large for memory");
        return;
    }
    node->instance_count = count;
    for (uint32_t instance = 0; instance < count && !reader->failed; ++instance) {
        float values[DRIFT_COUNT(keys)][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (uint32_t i = 0; i < DRIFT_COUNT(keys); ++i) {
            if (accessors[i]) {
                drift_gltf_read_element(accessors[i], instance, values[i]);
            }
        }
        const drift_joint_pose pose = pose_of(values[0], values[1], values[2]);
        node->instances[instance] = drift_affine_from_pose(&pose);
        check_transform(reader, extension, &node->instances[instance]);
    }
}

static void read_node(drift_gltf_reader *reader, uint32_t index, uint32_t parent)
{
    const drift_json *json = &reader->nodes.items[index];
    const drift_model *model = &reader->store->model;
    reader->node_places[index] = model->node_count;
    drift_model_node *node = drift_model_new_node(reader->store);
    node->name = drift_gltf_get_name(reader, json);
    node->extras = drift_gltf_keep_extras(reader, json);
    read_transform(reader, json, node);
    node->parent = parent == DRIFT_NONE ? DRIFT_NONE : reader->node_places[parent];
    node->world = drift_model_world_of(model, node);
    check_transform(reader, json, &node->local);
    check_transform(reader, json, &node->world);
    node->mesh = drift_gltf_get_index(reader, json, "mesh", &reader->meshes);
    node->skin = drift_gltf_get_index(reader, json, "skin", &reader->skins);
    node->camera = drift_gltf_get_index(reader, json, "camera", &reader->cameras);
    const drift_json *punctual = drift_gltf_extension(reader, json, "KHR_lights_punctual");
    node->light = drift_gltf_get_index(reader, punctual, "light", &reader->lights);
    if (node->mesh != DRIFT_NONE) {
        read_weights(reader, json, node);
        read_instances(reader, json, node);
    }
}

// DRIFT_NONE after the last node under a root.
static uint32_t next_in_tree(const family *tree, uint32_t node)
{
    if (tree->first_children[node] != DRIFT_NONE) {
        return tree->first_children[node];
    }
    while (node != DRIFT_NONE && tree->next_siblings[node] == DRIFT_NONE) {
        node = tree->parents[node];
    }
    return node == DRIFT_NONE ? DRIFT_NONE : tree->next_siblings[node];
}

// No root leads to `node`, so its ancestors go round in a circle.
static void refuse_cycle(drift_gltf_reader *reader, const family *tree, uint32_t node)
{
    for (uint32_t step = 0; step < reader->nodes.count; ++step) {
        node = tree->parents[node];
    }
    drift_gltf_fail(reader, &reader->nodes.items[node], "is its own ancestor");
}

void drift_gltf_read_nodes(drift_gltf_reader *reader)
{
    const uint32_t count = reader->nodes.count;
    family tree;
    tree.parents = drift_no_indices(&reader->scratch, count);
    tree.first_children = drift_no_indices(&reader->scratch, count);
    tree.next_siblings = drift_no_indices(&reader->scratch, count);
    reader->node_places = drift_no_indices(&reader->scratch, count);
    for (uint32_t i = 0; i < count; ++i) {
        link_children(reader, &tree, i);
    }
    for (uint32_t root = 0; root < count; ++root) {
        uint32_t node = tree.parents[root] == DRIFT_NONE ? root : DRIFT_NONE;
        for (; node != DRIFT_NONE && !reader->failed; node = next_in_tree(&tree, node)) {
            read_node(reader, node, tree.parents[node]);
        }
    }
    for (uint32_t i = 0; i < count && !reader->failed; ++i) {
        if (reader->node_places[i] == DRIFT_NONE) {
            refuse_cycle(reader, &tree, i);
        }
    }
}
