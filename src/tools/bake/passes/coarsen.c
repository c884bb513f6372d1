// drift_geometry_simplify() pins every seam, which on real models leaves a third of the triangles
// whatever the error. meshoptimizer's simplifier collapses along them, but promises no error, so
// that is measured afterward.
#include "tools/bake/passes/nearest.h"
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"

#if DRIFT_WITH_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

// A level is shown from where its error is a pixel. These multiply that error's share of
// the model's size.
#define UV_ERROR_RATE 2.0f
#define COLOR_ERROR_RATE 8.0f
#define NORMAL_ERROR 0.5f

typedef struct coarsener {
    drift_model *level;
    const drift_model *original;
    float error, share;
    float *stretches, *strays; // for each primitive
} coarsener;

static void keep_seams(drift_geometry *geometry, float error, float share)
{
    const drift_geometry simple = drift_geometry_simplify(
        NULL, geometry,
        &(drift_simplifying){error, UV_ERROR_RATE * share, COLOR_ERROR_RATE * share, NORMAL_ERROR});
    drift_geometry_release(geometry);
    *geometry = simple;
}

// False if it is not the way for this primitive: it goes by shape alone, and so would smear
// colours.
static bool collapse_seams(drift_model_primitive *primitive, float error)
{
#if DRIFT_WITH_MESHOPTIMIZER
    const drift_geometry *geometry = &primitive->geometry;
    const float size = drift_longest_side(drift_geometry_bounds(geometry));
    if (geometry->colors || geometry->traits || size == 0) {
        return false;
    }
    uint32_t *indices =
        drift_allocate(geometry->allocator, geometry->index_count, sizeof(uint32_t));
    const size_t count = meshopt_simplify(
        indices, geometry->indices, geometry->index_count, &geometry->positions->x,
        geometry->vertex_count, sizeof(drift_vec3), 0, drift_min(error / size, 1), 0, NULL);
    if (count == 0) {
        drift_free(geometry->allocator, indices);
        return false;
    }
    primitive->geometry.index_count = (uint32_t)count;
    drift_primitive_take_indices(primitive, indices);
    return true;
#else
    (void)primitive;
    (void)error;
    return false;
#endif
}

static void coarsen(void *user, uint32_t index)
{
    const coarsener *work = user;
    drift_model_primitive *primitive = &work->level->primitives[index];
    drift_geometry *geometry = &primitive->geometry;
    const float stretch = work->stretches[index];
    if (geometry->topology != DRIFT_TRIANGLES || geometry->index_count == 0 ||
        geometry->influences || primitive->morph_count > 0 || stretch == 0) {
        return;
    }
    if (!collapse_seams(primitive, work->error / stretch)) {
        keep_seams(geometry, work->error / stretch, work->share);
    }
    work->strays[index] =
        stretch * drift_measure_stray(geometry, &work->original->primitives[index].geometry);
}

float drift_bake_coarsen(drift_baker *baker, drift_model *level, const drift_model *original,
                         float error)
{
    coarsener work = {level,
                      original,
                      error,
                      error / drift_max(drift_longest_side(original->bounds), FLT_MIN),
                      drift_measure_primitive_stretches(level),
                      drift_allocate(NULL, level->primitive_count, sizeof(float))};
    drift_baker_for_each(baker, "Making a level", level->primitive_count, coarsen, &work);
    float most = 0;
    for (uint32_t i = 0; i < level->primitive_count; ++i) {
        most = drift_max(most, work.strays[i]);
    }
    drift_free(NULL, work.stretches);
    drift_free(NULL, work.strays);
    drift_model_show_again(drift_model_store_of(level));
    return most;
}
