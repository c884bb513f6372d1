// A model's memory, and building one in code.
#include "content/model/store.h"

#include <string.h>

drift_model *drift_model_create(const drift_allocator *allocator)
{
    drift_model_store *store = drift_allocate(allocator, 1, sizeof(*store));
    store->allocator = allocator;
    store->arena.allocator = allocator;
    store->shape_of_pose.allocator = allocator;
    store->model.bounds = drift_bounds_empty();
    return &store->model;
}

void drift_model_release_primitive(drift_model_primitive *primitive)
{
    const drift_allocator *allocator = primitive->geometry.allocator;
    for (uint32_t i = 0; i < primitive->morph_count; ++i) {
        drift_free(allocator, primitive->morphs[i].positions);
        drift_free(allocator, primitive->morphs[i].normals);
        drift_free(allocator, primitive->morphs[i].tangents);
    }
    drift_geometry_release(&primitive->geometry);
}

void drift_model_destroy(drift_model *model)
{
    if (!model) {
        return;
    }
    drift_model_store *store = drift_model_store_of(model);
    for (uint32_t i = 0; i < model->image_count; ++i) {
        drift_image_release(&model->images[i]);
    }
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        drift_model_release_primitive(&model->primitives[i]);
    }
    for (uint32_t i = 0; i < store->shapes.count; ++i) {
        if (store->shapes.items[i].posed) {
            drift_geometry_release(store->shapes.items[i].posed);
        }
    }
    for (uint32_t i = 0; i < store->encoded.count; ++i) {
        drift_data_release(&store->encoded.items[i].data);
    }
    drift_geometry_release(&model->collision);
    if (store->source) {
        store->source->release(store->source);
    }
    void *arrays[] = {
        store->encoded.items, model->images, model->materials,          model->primitives,
        model->meshes,        model->nodes,  (void *)model->geometries, model->parts,
        store->shapes.items,  model->skins,  model->animations};
    for (uint32_t i = 0; i < DRIFT_COUNT(arrays); ++i) {
        drift_free(store->allocator, arrays[i]);
    }
    drift_map_release(&store->shape_of_pose);
    drift_arena_release(&store->arena);
    drift_free(store->allocator, store);
}

void *drift_model_keep(drift_model_store *store, const void *items, size_t count, size_t item_size)
{
    void *room = drift_arena_take(&store->arena, count, item_size);
    return count ? memcpy(room, items, count * item_size) : room;
}

const char *drift_model_keep_name(drift_model_store *store, const char *name)
{
    return name ? drift_arena_copy_text(&store->arena, name, strlen(name)) : "";
}

uint32_t *drift_no_indices(drift_arena *arena, uint32_t count)
{
    return memset(DRIFT_ARENA_NEW(arena, uint32_t, count), UINT8_MAX, count * sizeof(uint32_t));
}

drift_model_primitive *drift_model_new_primitive(drift_model_store *store)
{
    const bool moves = store->model.primitive_count == store->capacity.primitives;
    drift_model_primitive *primitive = DRIFT_MODEL_APPEND(store, primitives, primitive_count);
    for (uint32_t i = 0; moves && i < store->shapes.count; ++i) {
        const drift_model_shape *shape = &store->shapes.items[i];
        if (!shape->posed) {
            store->model.geometries[i] = &store->model.primitives[shape->primitive].geometry;
        }
    }
    return primitive;
}

drift_model_node drift_model_blank_node(void)
{
    return (drift_model_node){.name = "",
                              .parent = DRIFT_NONE,
                              .mesh = DRIFT_NONE,
                              .skin = DRIFT_NONE,
                              .camera = DRIFT_NONE,
                              .light = DRIFT_NONE,
                              .local = drift_affine_identity(),
                              .rest = drift_joint_pose_defaults(),
                              .world = drift_affine_identity()};
}

drift_model_node *drift_model_new_node(drift_model_store *store)
{
    drift_model_node *node = DRIFT_MODEL_APPEND(store, nodes, node_count);
    *node = drift_model_blank_node();
    node->first_weight = store->model.weight_count;
    return node;
}

bool drift_model_point_in_range(drift_vec3 point)
{
    return fabsf(point.x) <= DRIFT_MODEL_MAX_MAGNITUDE &&
           fabsf(point.y) <= DRIFT_MODEL_MAX_MAGNITUDE &&
           fabsf(point.z) <= DRIFT_MODEL_MAX_MAGNITUDE;
}

bool drift_model_transform_in_range(const drift_affine *transform)
{
    return drift_model_point_in_range(drift_vec3_from(transform->origin)) &&
           drift_model_point_in_range(transform->basis.x) &&
           drift_model_point_in_range(transform->basis.y) &&
           drift_model_point_in_range(transform->basis.z);
}

uint32_t drift_model_find_variant(const drift_model *model, const char *name)
{
    for (uint32_t i = 0; i < model->variant_count; ++i) {
        if (strcmp(model->variants[i], name) == 0) {
            return i;
        }
    }
    return DRIFT_NONE;
}

drift_model_material drift_model_material_defaults(void)
{
    drift_model_material material = {.name = "", .surface = drift_surface_defaults()};
    const drift_model_map none = {DRIFT_NONE, drift_mapping_defaults()};
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        material.maps[kind] = none;
    }
    return material;
}

bool drift_model_check_reference(const char *kind, uint32_t index, uint32_t count)
{
    return index == DRIFT_NONE || index < count ||
           drift_fail(NULL, DRIFT_ERROR_ARGUMENT, "the model has no %s %u", kind, index);
}

uint32_t drift_model_add_image(drift_model *model, drift_image *image)
{
    drift_model_store *store = drift_model_store_of(model);
    *DRIFT_MODEL_APPEND(store, images, image_count) = *image;
    *image = (drift_image){0};
    return model->image_count - 1;
}

uint32_t drift_model_add_material(drift_model *model, const drift_model_material *material)
{
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        if (!drift_model_check_reference("image", material->maps[kind].image, model->image_count)) {
            return DRIFT_NONE;
        }
    }
    drift_model_store *store = drift_model_store_of(model);
    drift_model_material copy = *material; // which may be one of the model's own, about to move
    copy.name = drift_model_keep_name(store, copy.name);
    copy.substance = copy.substance ? drift_model_keep_name(store, copy.substance) : NULL;
    *DRIFT_MODEL_APPEND(store, materials, material_count) = copy;
    return model->material_count - 1;
}

uint32_t drift_model_add_mesh(drift_model *model, drift_geometry *geometry, uint32_t material)
{
    if (!drift_model_check_reference("material", material, model->material_count) ||
        !drift_geometry_check(geometry, NULL)) {
        return DRIFT_NONE;
    }
    drift_model_store *store = drift_model_store_of(model);
    drift_model_mesh *mesh = DRIFT_MODEL_APPEND(store, meshes, mesh_count);
    *mesh = (drift_model_mesh){.name = "", .first_primitive = model->primitive_count};
    if (geometry->index_count == 0) {
        drift_geometry_release(geometry);
        return model->mesh_count - 1;
    }
    mesh->primitive_count = 1;
    drift_model_primitive *primitive = drift_model_new_primitive(store);
    *primitive = (drift_model_primitive){.geometry = *geometry, .material = material};
    *geometry = (drift_geometry){0};
    drift_model_complete_primitive(model, primitive);
    return model->mesh_count - 1;
}

uint32_t drift_model_add_node(drift_model *model, uint32_t mesh, const drift_affine *transform)
{
    const drift_affine place = transform ? *transform : drift_affine_identity();
    if (!drift_model_check_reference("mesh", mesh, model->mesh_count)) {
        return DRIFT_NONE;
    }
    if (!drift_model_transform_in_range(&place)) {
        drift_fail(NULL, DRIFT_ERROR_ARGUMENT, "a node's transform must be finite and within %g",
                   DRIFT_MODEL_MAX_MAGNITUDE);
        return DRIFT_NONE;
    }
    drift_model_store *store = drift_model_store_of(model);
    drift_model_node *node = drift_model_new_node(store);
    node->mesh = mesh;
    node->local = place;
    node->rest = drift_joint_pose_from_affine(&place);
    node->world = place;
    node->in_scene = true;
    drift_model_show_node(store, model->node_count - 1);
    return model->node_count - 1;
}
