// For fuzzing a reader: it must refuse by name, or give a model that keeps the promises of model.h.
#ifndef DRIFT_TESTS_CONTENT_PROMISES_H
#define DRIFT_TESTS_CONTENT_PROMISES_H

#include "drift/model.h"

#include <stdlib.h>
#include <string.h>

static inline void require(bool promise)
{
    if (!promise) {
        abort();
    }
}

static inline bool refers_within(uint32_t index, uint32_t count)
{
    return index == DRIFT_NONE || index < count;
}

static inline bool is_unit(drift_vec3 v)
{
    return fabsf(drift_vec3_length(v) - 1) < 1e-3f;
}

static inline void check_geometry(const drift_geometry *geometry)
{
    require(drift_geometry_check(geometry, NULL));
    require(geometry->normals || geometry->topology != DRIFT_TRIANGLES || !geometry->index_count);
    for (uint32_t i = 0; i < geometry->vertex_count; ++i) {
        require(!geometry->normals || is_unit(geometry->normals[i]));
        if (geometry->tangents) {
            const drift_vec4 tangent = geometry->tangents[i];
            require(is_unit(drift_vec3_make(tangent.x, tangent.y, tangent.z)) &&
                    fabsf(tangent.w) == 1);
        }
    }
}

static inline void check_material(const drift_model *model, const drift_model_material *material)
{
    require(drift_schema_check(&drift_surface_schema, &material->surface, NULL));
    for (const drift_model_map *map = material->maps; map < material->maps + DRIFT_MAP_COUNT;
         ++map) {
        require(drift_schema_check(&drift_mapping_schema, &map->mapping, NULL));
        require(refers_within(map->image, model->image_count));
        require(map->image == DRIFT_NONE || model->images[map->image].pixels);
    }
}

static inline void check_model(const drift_model *model)
{
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        check_geometry(&model->primitives[i].geometry);
        const uint32_t *worn = model->primitives[i].variant_materials;
        for (uint32_t variant = 0; worn && variant < model->variant_count; ++variant) {
            require(refers_within(worn[variant], model->material_count));
        }
        require(refers_within(model->primitives[i].material, model->material_count));
    }
    for (uint32_t i = 0; i < model->geometry_count; ++i) {
        check_geometry(model->geometries[i]);
    }
    for (uint32_t i = 0; i < model->material_count; ++i) {
        check_material(model, &model->materials[i]);
    }
    for (uint32_t i = 0; i < model->light_count; ++i) {
        require(drift_schema_check(&drift_light_schema, &model->lights[i], NULL));
    }
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        require(refers_within(node->parent, i) && refers_within(node->mesh, model->mesh_count));
        require(refers_within(node->skin, model->skin_count) &&
                refers_within(node->light, model->light_count));
        require(refers_within(node->camera, model->camera_count));
    }
    require(drift_vec3_finite(model->bounds.min) && drift_vec3_finite(model->bounds.max));
}

// Destroys the model.
static inline void check_outcome(drift_model *model, const char *path, const drift_error *error)
{
    if (model) {
        check_model(model);
    } else {
        require(error->code != DRIFT_ERROR_NONE && strstr(error->message, path) == error->message);
    }
    drift_model_destroy(model);
}

#endif
