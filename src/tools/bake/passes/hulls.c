#include "drift/physics.h"
#include "sim/physics/collision/hull.h"
#include "tools/bake/passes/passes.h"

static drift_model_hull hull_of(drift_arena *arena, const drift_part *part)
{
    drift_vec3 *points = DRIFT_ARENA_NEW(arena, drift_vec3, part->hull->vertex_count);
    for (uint32_t i = 0; i < part->hull->vertex_count; ++i) {
        points[i] = drift_vec3_add(part->center,
                                   drift_quat_rotate(part->rotation, part->hull->vertices[i]));
    }
    return (drift_model_hull){points, part->hull->vertex_count};
}

static drift_compound *decompose(const drift_model *model, drift_error *error)
{
    if (model->triangle_count == 0 && model->collision.index_count == 0) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "it has no triangles");
        return NULL;
    }
    drift_geometry triangles = drift_model_triangles(model, NULL, NULL);
    drift_decomposition_desc desc = drift_decomposition_defaults();
    desc.positions = triangles.positions;
    desc.indices = triangles.indices;
    desc.vertex_count = triangles.vertex_count;
    desc.index_count = triangles.index_count;
    desc.max_hulls = model->hulls_wanted;
    drift_compound *compound = drift_compound_decompose(&desc, error);
    drift_geometry_release(&triangles);
    return compound;
}

bool drift_bake_hulls(drift_baker *baker, drift_model *model)
{
    if (model->hulls_wanted == 0) {
        return true;
    }
    drift_baker_start_task(baker, "Cutting into hulls", 1);
    drift_compound *compound = decompose(model, &baker->error);
    if (!compound) {
        return drift_fail(&baker->error, baker->error.code, "it cannot be given hulls: %s",
                          baker->error.message);
    }
    const drift_shared *solid = (const drift_shared *)compound;
    drift_arena *arena = &drift_model_store_of(model)->arena;
    model->hulls = DRIFT_ARENA_NEW(arena, drift_model_hull, solid->part_count);
    model->hull_count = solid->part_count;
    model->hulls_wanted = 0;
    for (uint32_t i = 0; i < solid->part_count; ++i) {
        model->hulls[i] = hull_of(arena, &solid->parts[i]);
    }
    drift_compound_release(compound);
    return true;
}
