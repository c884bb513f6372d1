#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"

typedef struct simplifier {
    drift_model *model;
    drift_simplifying simplifying;
    float *stretches; // for each primitive
} simplifier;

static void simplify(void *user, uint32_t index)
{
    const simplifier *work = user;
    drift_model_primitive *primitive = &work->model->primitives[index];
    drift_geometry *geometry = &primitive->geometry;
    if (primitive->morph_count > 0 || geometry->influences || work->stretches[index] == 0) {
        return;
    }
    drift_simplifying own = work->simplifying;
    own.error /= work->stretches[index];
    const drift_geometry simple = drift_geometry_simplify(NULL, geometry, &own);
    drift_geometry_release(geometry);
    *geometry = simple;
}

void drift_bake_simplify(drift_baker *baker, drift_model *model,
                         const drift_simplifying *simplifying)
{
    simplifier work = {model, *simplifying, drift_measure_primitive_stretches(model)};
    uint32_t exempt = 0;
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        exempt += model->primitives[i].morph_count > 0 || model->primitives[i].geometry.influences;
    }
    const uint64_t before = model->triangle_count;
    drift_baker_for_each(baker, "Simplifying", model->primitive_count, simplify, &work);
    drift_free(NULL, work.stretches);
    drift_model_show_again(drift_model_store_of(model));
    drift_baker_note(baker, "Simplified to within %g m, keeping %.0f%% of the triangles%s",
                     simplifying->error,
                     before ? 100.0 * (double)model->triangle_count / (double)before : 100.0,
                     exempt ? "; what has a skin or morphs is left whole" : "");
    if (model->triangle_count == before && exempt < model->primitive_count) {
        drift_baker_note(baker, "Seams and sharp edges stay, so flat shading or a light map's UVs "
                                "can leave nothing to drop");
    }
}
