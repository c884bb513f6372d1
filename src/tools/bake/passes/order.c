#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"

#if DRIFT_WITH_MESHOPTIMIZER
#include <meshoptimizer.h>

static void order(void *user, uint32_t index)
{
    drift_model *model = user;
    drift_model_primitive *primitive = &model->primitives[index];
    const drift_geometry *geometry = &primitive->geometry;
    // What is blended shows the order of its triangles, which its author may have chosen.
    if (geometry->topology != DRIFT_TRIANGLES || geometry->index_count == 0 ||
        drift_primitive_wears(model, primitive, drift_material_is_blended)) {
        return;
    }
    uint32_t *indices =
        drift_allocate(geometry->allocator, geometry->index_count, sizeof(uint32_t));
    meshopt_optimizeVertexCache(indices, geometry->indices, geometry->index_count,
                                geometry->vertex_count);
    drift_primitive_take_indices(primitive, indices);
}

void drift_bake_order(drift_baker *baker, drift_model *model)
{
    drift_baker_for_each(baker, "Ordering triangles", model->primitive_count, order, model);
    drift_model_show_again(drift_model_store_of(model));
}
#else
void drift_bake_order(drift_baker *baker, drift_model *model)
{
    (void)model;
    drift_baker_note(baker, "Left the triangles in their order: this build lacks "
                            "libmeshoptimizer-dev");
}
#endif
