#include "content/drft/source.h"
#include "tools/bake/passes/passes.h"

static uint32_t drop_meshes(drift_model *model)
{
    uint32_t *numbers = drift_allocate(NULL, model->mesh_count, sizeof(*numbers));
    for (uint32_t i = 0; i < model->node_count; ++i) {
        if (model->nodes[i].mesh != DRIFT_NONE) {
            numbers[model->nodes[i].mesh] = 1;
        }
    }
    const uint32_t before = model->mesh_count;
    model->mesh_count = 0;
    for (uint32_t i = 0; i < before; ++i) {
        if (numbers[i]) {
            numbers[i] = model->mesh_count;
            model->meshes[model->mesh_count++] = model->meshes[i];
        }
    }
    for (uint32_t i = 0; i < model->node_count; ++i) {
        uint32_t *mesh = &model->nodes[i].mesh;
        *mesh = *mesh == DRIFT_NONE ? DRIFT_NONE : numbers[*mesh];
    }
    drift_free(NULL, numbers);
    return before - model->mesh_count;
}

static void drop_primitives(drift_model *model)
{
    uint32_t *numbers = drift_allocate(NULL, model->primitive_count, sizeof(*numbers));
    for (uint32_t i = 0; i < model->mesh_count; ++i) {
        for (uint32_t nth = 0; nth < model->meshes[i].primitive_count; ++nth) {
            numbers[model->meshes[i].first_primitive + nth] = 1;
        }
    }
    const uint32_t before = model->primitive_count;
    model->primitive_count = 0;
    for (uint32_t i = 0; i < before; ++i) {
        if (numbers[i]) {
            numbers[i] = model->primitive_count;
            model->primitives[model->primitive_count++] = model->primitives[i];
        } else {
            numbers[i] = DRIFT_NONE;
            drift_model_release_primitive(&model->primitives[i]);
        }
    }
    for (uint32_t i = 0; i < model->mesh_count; ++i) {
        drift_model_mesh *mesh = &model->meshes[i];
        mesh->first_primitive = mesh->primitive_count ? numbers[mesh->first_primitive] : 0;
    }
    const drift_drft_source *source = drift_drft_source_of(model);
    for (uint32_t i = 0; source && i < source->file->mesh_count; ++i) {
        uint32_t *primitive = &source->primitive_of_mesh[i];
        *primitive = *primitive < before ? numbers[*primitive] : DRIFT_NONE;
    }
    drift_free(NULL, numbers);
}

uint32_t drift_bake_prune_meshes(drift_model *model)
{
    const uint32_t dropped = drop_meshes(model);
    drop_primitives(model);
    drift_model_show_again(drift_model_store_of(model));
    return dropped;
}
