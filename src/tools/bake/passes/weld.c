// Tangents need no care here. Deriving them counts vertices that are alike as one, so those of a
// soup come out as they would have after welding.
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"

static void weld_primitive(drift_model_primitive *primitive)
{
    const drift_geometry *geometry = &primitive->geometry;
    if (geometry->index_count == 0) {
        return;
    }
    uint64_t *hashes = drift_hash_vertices(primitive, true);
    uint32_t *indices =
        drift_allocate(geometry->allocator, geometry->index_count, sizeof(uint32_t));
    drift_map firsts = {0};
    drift_map_reserve(&firsts, geometry->vertex_count);
    for (uint32_t corner = 0; corner < geometry->index_count; ++corner) {
        const uint32_t vertex = geometry->indices[corner];
        if (!drift_map_find(&firsts, hashes[vertex], &indices[corner])) {
            drift_map_set(&firsts, hashes[vertex], vertex);
            indices[corner] = vertex;
        }
    }
    drift_map_release(&firsts);
    drift_free(NULL, hashes);
    drift_primitive_take_indices(primitive, indices);
}

static void weld(void *user, uint32_t index)
{
    weld_primitive(&((drift_model *)user)->primitives[index]);
}

drift_geometry drift_bake_welded_triangles(const drift_model *model)
{
    drift_model_primitive all = {.geometry = drift_model_triangles(model, NULL, NULL)};
    weld_primitive(&all);
    return all.geometry;
}

void drift_bake_weld(drift_baker *baker, drift_model *model)
{
    drift_baker_for_each(baker, "Welding", model->primitive_count, weld, model);
    drift_model_show_again(drift_model_store_of(model));
}
