// A mesh that is shown more than once stays as it is, since each copy would have to be stored.
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"

enum {
    // So that indices take 16 bits, and a large scene can still be culled in pieces.
    MOST_VERTICES = 1 << 16
};

typedef struct merger {
    drift_model *model;
    DRIFT_ARRAY(drift_model_primitive) joined;
    drift_map open_by_state;
} merger;

// A node's extras may make it a body or a door, which takes its children along.
static bool *find_free_nodes(const drift_model *model)
{
    bool *is_free = drift_find_moving_nodes(model);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        is_free[i] |= node->extras || (node->parent != DRIFT_NONE && is_free[node->parent]);
    }
    return is_free;
}

static bool can_be_moved(const drift_model *model, const drift_model_mesh *mesh)
{
    bool can = true;
    for (uint32_t i = 0; i < mesh->primitive_count; ++i) {
        const drift_model_primitive *primitive = &model->primitives[mesh->first_primitive + i];
        can &= primitive->morph_count == 0 && !primitive->geometry.influences &&
               !drift_primitive_wears(model, primitive, drift_material_needs_own_axes);
    }
    return can;
}

static bool *choose_nodes(const drift_model *model)
{
    uint32_t *uses = drift_allocate(NULL, model->mesh_count, sizeof(*uses));
    for (uint32_t i = 0; i < model->node_count; ++i) {
        if (model->nodes[i].mesh != DRIFT_NONE) {
            uses[model->nodes[i].mesh] += drift_max_u32(model->nodes[i].instance_count, 1);
        }
    }
    bool *chosen = find_free_nodes(model);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        chosen[i] = !chosen[i] && node->in_scene && node->mesh != DRIFT_NONE &&
                    uses[node->mesh] == 1 && can_be_moved(model, &model->meshes[node->mesh]);
    }
    drift_free(NULL, uses);
    return chosen;
}

static void join(merger *work, const drift_model_part *part)
{
    const drift_model_primitive *primitive = &work->model->primitives[part->primitive];
    const uint64_t state = drift_hash_state(work->model, primitive);
    uint32_t open = DRIFT_NONE;
    drift_map_find(&work->open_by_state, state, &open);
    // Blended parts are sorted one by one.
    if (drift_primitive_wears(work->model, primitive, drift_material_is_blended) ||
        open >= work->joined.count ||
        work->joined.items[open].geometry.vertex_count + primitive->geometry.vertex_count >
            MOST_VERTICES) {
        open = work->joined.count;
        drift_map_set(&work->open_by_state, state, open);
        DRIFT_ARRAY_PUSH(
            NULL, &work->joined,
            (drift_model_primitive){.material = primitive->material,
                                    .variant_materials = primitive->variant_materials});
    }
    drift_geometry_append(&work->joined.items[open].geometry, &primitive->geometry,
                          &part->transform, (drift_vec4){1, 1, 1, 1});
}

static void replace_meshes(merger *work, const bool *chosen)
{
    drift_model *model = work->model;
    drift_model_store *store = drift_model_store_of(model);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        if (chosen[i]) {
            model->nodes[i].mesh = DRIFT_NONE;
            model->nodes[i].instance_count = 0;
        }
    }
    const drift_model_mesh mesh = {"", model->primitive_count, work->joined.count, NULL};
    *DRIFT_MODEL_APPEND(store, meshes, mesh_count) = mesh;
    for (uint32_t i = 0; i < work->joined.count; ++i) {
        *drift_model_new_primitive(store) = work->joined.items[i];
    }
    drift_model_add_node(model, model->mesh_count - 1, NULL);
    drift_bake_prune_meshes(model);
}

void drift_bake_merge(drift_baker *baker, drift_model *model)
{
    merger work = {.model = model};
    bool *chosen = choose_nodes(model);
    uint32_t count = 0;
    drift_baker_start_task(baker, "Merging", model->part_count);
    for (uint32_t i = 0; i < model->part_count; ++i) {
        if (chosen[model->parts[i].node]) {
            join(&work, &model->parts[i]);
            ++count;
        }
        drift_baker_step(baker);
    }
    if (work.joined.count < count) {
        replace_meshes(&work, chosen);
        drift_baker_note(baker, "Merged %u parts into %u; their nodes stay, but show nothing",
                         count, work.joined.count);
    } else {
        for (uint32_t i = 0; i < work.joined.count; ++i) {
            drift_geometry_release(&work.joined.items[i].geometry);
        }
        drift_baker_note(baker, "Merged nothing: no two fixed parts share a material");
    }
    DRIFT_ARRAY_FREE(NULL, &work.joined);
    drift_map_release(&work.open_by_state);
    drift_free(NULL, chosen);
}
