// A copy's node keeps its name and its own transform, so a game finds it as it was. What was worked
// into its vertices becomes an instance within the node.
#include "tools/bake/passes/likeness.h"
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"

// For each mesh, so that many of one family that all differ take no quadratic time.
enum {
    MOST_GLANCES = 2048,
    MOST_FITS = 64,
};

typedef struct candidate {
    drift_likeness shape;
    uint32_t original;       // itself, if it is no copy
    uint32_t earlier_of_kin; // among the originals; DRIFT_NONE
    bool placed;
    drift_affine placing;
} candidate;

typedef struct finder {
    drift_model *model;
    candidate *meshes;
    float *stretches;
    drift_map by_exact, latest_of_family;
} finder;

static void describe(void *user, uint32_t mesh)
{
    const finder *work = user;
    work->meshes[mesh] = (candidate){drift_likeness_of(work->model, mesh), .original = mesh,
                                     .earlier_of_kin = DRIFT_NONE};
}

static void seek_original(finder *work, uint32_t mesh)
{
    candidate *own = &work->meshes[mesh];
    drift_map_find(&work->latest_of_family, own->shape.family, &own->earlier_of_kin);
    uint32_t other = own->earlier_of_kin;
    for (uint32_t glances = 0, fits = 0;
         other != DRIFT_NONE && glances < MOST_GLANCES && fits < MOST_FITS; ++glances) {
        const drift_likeness *shape = &work->meshes[other].shape;
        const bool is_near = drift_likeness_is_near(shape, &own->shape);
        if (is_near &&
            drift_likeness_fit(shape, &own->shape, work->stretches[mesh], &own->placing)) {
            own->original = other;
            own->placed = true;
            return;
        }
        fits += is_near;
        other = work->meshes[other].earlier_of_kin;
    }
    drift_map_set(&work->latest_of_family, own->shape.family, mesh);
}

static void classify(finder *work, uint32_t mesh)
{
    candidate *own = &work->meshes[mesh];
    uint32_t twin = 0;
    if (drift_map_find(&work->by_exact, own->shape.exact, &twin)) {
        *own = work->meshes[twin];
        return;
    }
    drift_map_set(&work->by_exact, own->shape.exact, mesh);
    if (own->shape.placeable) {
        seek_original(work, mesh);
    }
}

static void show_original(drift_arena *arena, drift_model_node *node, const candidate *copy)
{
    node->mesh = copy->original;
    if (!copy->placed) {
        return;
    }
    const uint32_t count = drift_max_u32(node->instance_count, 1);
    drift_affine *instances = DRIFT_ARENA_NEW(arena, drift_affine, count);
    for (uint32_t i = 0; i < count; ++i) {
        instances[i] = node->instance_count
                           ? drift_affine_multiply(&node->instances[i], &copy->placing)
                           : copy->placing;
    }
    node->instances = instances;
    node->instance_count = count;
}

void drift_bake_instance(drift_baker *baker, drift_model *model)
{
    finder work = {model, drift_allocate(NULL, model->mesh_count, sizeof(candidate)),
                   .stretches = drift_measure_stretches(model)};
    drift_baker_for_each(baker, "Measuring meshes", model->mesh_count, describe, &work);
    drift_baker_start_task(baker, "Finding repeats", model->mesh_count);
    for (uint32_t mesh = 0; mesh < model->mesh_count; ++mesh) {
        classify(&work, mesh);
        drift_baker_step(baker);
    }
    for (uint32_t i = 0; i < model->node_count; ++i) {
        drift_model_node *node = &model->nodes[i];
        if (node->mesh != DRIFT_NONE) {
            show_original(&drift_model_store_of(model)->arena, node, &work.meshes[node->mesh]);
        }
    }
    const uint32_t count = drift_bake_prune_meshes(model);
    if (count > 0) {
        drift_baker_note(baker, "Made instances of %u repeated mesh%s", count,
                         count == 1 ? "" : "es");
    }
    drift_map_release(&work.by_exact);
    drift_map_release(&work.latest_of_family);
    drift_free(NULL, work.stretches);
    drift_free(NULL, work.meshes);
}
