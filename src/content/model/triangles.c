// The triangles of a model's parts, simplified or as one list.
#include "content/geometry/vertices.h"
#include "drift/model.h"

drift_geometry drift_model_simplify_part(const drift_model *model, uint32_t part,
                                         const drift_allocator *allocator,
                                         const drift_simplifying *simplifying)
{
    const drift_model_node *node = &model->nodes[model->parts[part].node];
    const drift_geometry *geometry = model->geometries[model->parts[part].geometry];
    return node->skin != DRIFT_NONE || node->weight_count > 0
               ? drift_geometry_copy(geometry, allocator)
               : drift_geometry_simplify(allocator, geometry, simplifying);
}

static void add_triangles(drift_geometry *whole, const drift_geometry *geometry,
                          const drift_affine *transform)
{
    uint32_t *indices = whole->indices + whole->index_count;
    for (uint32_t i = 0; i < geometry->index_count; ++i) {
        indices[i] = whole->vertex_count + geometry->indices[i];
    }
    if (drift_mat3_determinant(transform->basis) < 0) {
        drift_reverse_winding(indices, geometry->index_count);
    }
    whole->index_count += geometry->index_count;
    for (uint32_t i = 0; i < geometry->vertex_count; ++i) {
        whole->positions[whole->vertex_count++] =
            drift_vec3_from(drift_affine_apply(transform, geometry->positions[i]));
    }
}

static drift_geometry list_triangles(const drift_model *model, const drift_allocator *allocator,
                                     const drift_affine *transform)
{
    uint64_t vertices = 0;
    for (uint32_t i = 0; i < model->part_count; ++i) {
        const drift_geometry *geometry = model->geometries[model->parts[i].geometry];
        vertices += geometry->topology == DRIFT_TRIANGLES ? geometry->vertex_count : 0;
    }
    drift_geometry whole = {.allocator = allocator};
    if (model->triangle_count == 0) {
        return whole;
    }
    if (vertices <= UINT32_MAX && model->triangle_count <= UINT32_MAX / 3) {
        whole.positions = drift_try_allocate(allocator, (size_t)vertices, sizeof(drift_vec3));
        whole.indices =
            drift_try_allocate(allocator, (size_t)model->triangle_count, 3 * sizeof(uint32_t));
    }
    if (!whole.positions || !whole.indices) {
        drift_fail(NULL, DRIFT_ERROR_LIMIT, "there is no room to list a model's %llu triangles",
                   (unsigned long long)model->triangle_count);
        drift_geometry_release(&whole);
        return whole;
    }
    for (const drift_model_part *part = model->parts; part < model->parts + model->part_count;
         ++part) {
        if (model->geometries[part->geometry]->topology == DRIFT_TRIANGLES) {
            const drift_affine place =
                transform ? drift_affine_multiply(transform, &part->transform) : part->transform;
            add_triangles(&whole, model->geometries[part->geometry], &place);
        }
    }
    return whole;
}

drift_geometry drift_model_triangles(const drift_model *model, const drift_allocator *allocator,
                                     const drift_affine *transform)
{
    if (model->collision.index_count == 0) {
        return list_triangles(model, allocator, transform);
    }
    const drift_geometry *geometry = &model->collision;
    drift_model_part part = {.transform = drift_affine_identity()};
    const drift_model stand_in = {.geometries = &geometry,
                                  .parts = &part,
                                  .part_count = 1,
                                  .triangle_count = geometry->index_count / 3};
    return list_triangles(&stand_in, allocator, transform);
}
