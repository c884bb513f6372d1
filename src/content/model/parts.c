// A model's scene, flattened into parts.
#include "content/model/store.h"

enum {
    // Past this many vertices, a turned part is bounded by its box, which is quick but looser.
    MOST_VERTICES_BOUNDED = 1 << 24
};

uint64_t drift_model_pose_key(const drift_model *model, const drift_model_node *node,
                              uint32_t primitive)
{
    if (!drift_model_is_posed(node, &model->primitives[primitive])) {
        return primitive;
    }
    const uint32_t count =
        drift_min_u32(node->weight_count, model->primitives[primitive].morph_count);
    const uint64_t seed = drift_hash_mix((uint64_t)node->skin << 32 | primitive);
    const uint64_t key =
        count ? drift_hash_bytes(node->weights, count * sizeof(float), seed) : seed;
    return key | (uint64_t)1 << 63;
}

// DRIFT_NONE if the pose takes a vertex out of range.
static uint32_t find_or_add_geometry(drift_model_store *store, const drift_model_node *node,
                                     uint32_t primitive)
{
    drift_model *model = &store->model;
    const uint64_t key = drift_model_pose_key(model, node, primitive);
    uint32_t index = 0;
    if (drift_map_find(&store->shape_of_pose, key, &index)) {
        return index;
    }
    drift_model_shape shape = {.primitive = primitive};
    const drift_geometry *geometry = &model->primitives[primitive].geometry;
    if (drift_model_is_posed(node, &model->primitives[primitive])) {
        shape.posed = DRIFT_ARENA_NEW(&store->arena, drift_geometry, 1);
        *shape.posed = drift_model_at_rest(store, node, &model->primitives[primitive]);
        geometry = shape.posed;
        for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
            if (!drift_model_point_in_range(geometry->positions[vertex])) {
                drift_geometry_release(shape.posed);
                return DRIFT_NONE;
            }
        }
    }
    shape.bounds = drift_geometry_bounds(geometry);
    drift_map_set(&store->shape_of_pose, key, model->geometry_count);
    DRIFT_ARRAY_PUSH(store->allocator, &store->shapes, shape);
    *DRIFT_MODEL_APPEND(store, geometries, geometry_count) = geometry;
    return model->geometry_count - 1;
}

// Whether each of the model's axes comes from at most one of the geometry's.
static bool keeps_boxes_upright(drift_mat3 m)
{
    return (m.x.x != 0) + (m.y.x != 0) + (m.z.x != 0) <= 1 &&
           (m.x.y != 0) + (m.y.y != 0) + (m.z.y != 0) <= 1 &&
           (m.x.z != 0) + (m.y.z != 0) + (m.z.z != 0) <= 1;
}

// Moving keeps the order of numbers, so only the extremes are moved.
static drift_bounds bound_points(const drift_vec3 *points, uint32_t count,
                                 const drift_affine *transform)
{
    const drift_mat3 basis = transform->basis;
    drift_bounds turned = drift_bounds_empty();
    for (uint32_t i = 0; i < count; ++i) {
        turned = drift_bounds_include(turned, drift_mat3_apply(basis, points[i]));
    }
    return drift_bounds_make(drift_vec3_from(drift_dvec3_offset(transform->origin, turned.min)),
                             drift_vec3_from(drift_dvec3_offset(transform->origin, turned.max)));
}

static drift_bounds part_bounds(drift_model_store *store, const drift_model_part *part)
{
    const drift_geometry *geometry = store->model.geometries[part->geometry];
    const drift_bounds own = store->shapes.items[part->geometry].bounds;
    if (keeps_boxes_upright(part->transform.basis)) {
        return bound_points((const drift_vec3[]){own.min, own.max}, 2, &part->transform);
    }
    if (store->vertices_bounded + geometry->vertex_count > MOST_VERTICES_BOUNDED) {
        return drift_bounds_transform(own, &part->transform);
    }
    store->vertices_bounded += geometry->vertex_count;
    return bound_points(geometry->positions, geometry->vertex_count, &part->transform);
}

static void add_part(drift_model_store *store, drift_model_part *part)
{
    drift_model *model = &store->model;
    part->bounds = part_bounds(store, part);
    *DRIFT_MODEL_APPEND(store, parts, part_count) = *part;
    model->bounds = drift_bounds_union(model->bounds, part->bounds);
    const drift_geometry *geometry = model->geometries[part->geometry];
    model->triangle_count += geometry->topology == DRIFT_TRIANGLES ? geometry->index_count / 3 : 0;
}

static bool show_primitive(drift_model_store *store, uint32_t node_index, uint32_t primitive_index)
{
    const drift_model_node *node = &store->model.nodes[node_index];
    const drift_model_primitive *primitive = &store->model.primitives[primitive_index];
    if (primitive->geometry.index_count == 0) {
        return true;
    }
    const drift_affine place =
        drift_model_is_skinned(node, primitive) ? drift_affine_identity() : node->world;
    drift_model_part part = {find_or_add_geometry(store, node, primitive_index),
                             primitive->material,
                             primitive->variant_materials,
                             node_index,
                             primitive_index,
                             DRIFT_NONE,
                             .transform = place};
    for (uint32_t i = 0; i < drift_max_u32(node->instance_count, 1); ++i) {
        if (node->instance_count) {
            part.instance = i;
            part.transform = drift_affine_multiply(&place, &node->instances[i]);
        }
        if (part.geometry == DRIFT_NONE || !drift_model_transform_in_range(&part.transform)) {
            return false;
        }
        add_part(store, &part);
    }
    return true;
}

bool drift_model_show_node(drift_model_store *store, uint32_t node)
{
    if (store->model.nodes[node].mesh == DRIFT_NONE) {
        return true;
    }
    const drift_model_mesh *mesh = &store->model.meshes[store->model.nodes[node].mesh];
    for (uint32_t i = 0; i < mesh->primitive_count; ++i) {
        if (!show_primitive(store, node, mesh->first_primitive + i)) {
            return false;
        }
    }
    return true;
}

bool drift_model_show_again(drift_model_store *store)
{
    drift_model *model = &store->model;
    for (uint32_t i = 0; i < store->shapes.count; ++i) {
        if (store->shapes.items[i].posed) {
            drift_geometry_release(store->shapes.items[i].posed);
        }
    }
    drift_map_clear(&store->shape_of_pose);
    store->shapes.count = model->geometry_count = model->part_count = 0;
    store->vertices_bounded = model->triangle_count = 0;
    model->bounds = drift_bounds_empty();
    bool shown = true;
    for (uint32_t i = 0; shown && i < model->node_count; ++i) {
        shown = !model->nodes[i].in_scene || drift_model_show_node(store, i);
    }
    return shown;
}
