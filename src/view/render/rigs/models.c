// A whole model in a pose.
#include "view/render/model.h"

static void *keep(drift_arena *arena, const void *items, uint32_t count, size_t item_size)
{
    return count ? memcpy(drift_arena_take(arena, count, item_size), items, count * item_size)
                 : NULL;
}

static void copy_skins_and_weights(drift_model_rig *rig, const drift_model *model)
{
    drift_arena *arena = &rig->arena;
    rig->skins = DRIFT_ARENA_NEW(arena, drift_model_skin, model->skin_count);
    for (uint32_t i = 0; i < model->skin_count; ++i) {
        const drift_model_skin *skin = &model->skins[i];
        const uint32_t count = skin->joint_count;
        rig->skins[i] = (drift_model_skin){
            "", count, keep(arena, skin->joints, count, sizeof(*skin->joints)),
            keep(arena, skin->inverse_binds, count, sizeof(*skin->inverse_binds))};
    }
    rig->weights = DRIFT_ARENA_NEW(arena, float, model->weight_count);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        for (uint32_t morph = 0; morph < node->weight_count; ++morph) {
            rig->weights[node->first_weight + morph] = node->weights[morph];
        }
    }
}

// A part that is drawn at rest as its primitive stands lends that mesh.
drift_mesh *drift_model_rig_mesh(drift_model_entry *entry, const drift_model *model, uint32_t index)
{
    const drift_model_part *part = &model->parts[index];
    const drift_model_primitive *primitive = &model->primitives[part->primitive];
    if (entry->rig.parts[index].skin == DRIFT_NONE && primitive->morph_count == 0) {
        return NULL;
    }
    return model->geometries[part->geometry] == &primitive->geometry
               ? &entry->meshes.items[part->geometry]
               : &entry->rig.meshes[part->primitive];
}

void drift_model_rig_make(drift_renderer *renderer, drift_model_entry *entry,
                          const drift_model *model)
{
    drift_model_rig *rig = &entry->rig;
    *rig = (drift_model_rig){{.allocator = renderer->allocator},
                             .primitive_count = model->primitive_count,
                             .node_count = model->node_count,
                             .weight_count = model->weight_count};
    rig->meshes = DRIFT_ARENA_NEW(&rig->arena, drift_mesh, model->primitive_count);
    rig->parts = DRIFT_ARENA_NEW(&rig->arena, drift_rigged_part, model->part_count);
    copy_skins_and_weights(rig, model);
    for (uint32_t i = 0; i < model->part_count; ++i) {
        const drift_model_part *part = &model->parts[i];
        const drift_model_node *node = &model->nodes[part->node];
        const drift_model_primitive *primitive = &model->primitives[part->primitive];
        drift_rigged_part *own = &rig->parts[i];
        *own = (drift_rigged_part){.node = part->node,
                                   .skin = primitive->geometry.influences ? node->skin : DRIFT_NONE,
                                   .first_weight = node->first_weight,
                                   .weight_count = node->weight_count,
                                   .instance = part->instance == DRIFT_NONE
                                                   ? drift_affine_identity()
                                                   : node->instances[part->instance]};
    }
}

void drift_model_rig_release(drift_renderer *renderer, drift_model_rig *rig)
{
    for (uint32_t i = 0; i < rig->primitive_count; ++i) {
        drift_mesh_destroy(renderer, rig->meshes[i]);
    }
    drift_arena_release(&rig->arena);
}

typedef struct posed_model {
    drift_renderer *renderer;
    const drift_model_rig *rig;
    const drift_model_pose *pose;
    const drift_affine *transform;
    uint32_t skin; // whose palette is in the scratch
} posed_model;

static drift_affine node_transform(const posed_model *work, uint32_t node)
{
    const drift_affine own = drift_affine_from_joint_matrix(&work->pose->nodes[node]);
    return drift_affine_multiply(work->transform, &own);
}

static void draw_part(posed_model *work, const drift_rigged_part *part, drift_draw draw)
{
    drift_rigs *rigs = &work->renderer->rigs;
    const float *weights = work->pose->weights ? work->pose->weights : work->rig->weights;
    drift_mesh_pose pose = {.weights = weights + part->first_weight,
                            .weight_count = part->weight_count};
    drift_affine outer = *work->transform;
    if (part->skin == DRIFT_NONE) {
        outer = node_transform(work, part->node);
    } else {
        const drift_model_skin *skin = &work->rig->skins[part->skin];
        if (part->skin != work->skin) {
            DRIFT_ARRAY_RESERVE(work->renderer->allocator, &rigs->scratch, skin->joint_count);
            drift_model_skin_palette(skin, work->pose->nodes, rigs->scratch.items);
            work->skin = part->skin;
        }
        pose.palette = rigs->scratch.items;
        pose.joint_count = skin->joint_count;
    }
    draw.transform = drift_affine_multiply(&outer, &part->instance);
    if (part->mesh.generation) {
        draw.mesh = part->mesh;
        draw.pose = &pose;
    }
    drift_render_draw(work->renderer, &draw);
}

static const drift_model_rig *find_rig(drift_renderer *renderer, const drift_model_entry *entry,
                                       const drift_model_pose *pose)
{
    const drift_model_entry *original =
        drift_pool_find(&renderer->models, entry->original.slot, entry->original.generation);
    if (!original) {
        return NULL;
    }
    const drift_model_rig *rig = &original->rig;
    if (!pose->nodes || pose->node_count != rig->node_count ||
        (pose->weights && pose->weight_count != rig->weight_count)) {
        DRIFT_WARN_ONCE(
            renderer, DRIFT_WARNED_OF_POSE,
            "a model is drawn at rest: it has %u nodes and %u weights, but its pose has "
            "%u and %u",
            rig->node_count, rig->weight_count, pose->node_count, pose->weight_count);
        return NULL;
    }
    return rig;
}

void drift_render_model_draw_posed(drift_renderer *renderer, drift_render_model model,
                                   uint32_t variant, const drift_draw *draw,
                                   const drift_model_pose *pose)
{
    const drift_model_entry *entry =
        drift_pool_find(&renderer->models, model.slot, model.generation);
    const drift_model_rig *rig = entry && pose ? find_rig(renderer, entry, pose) : NULL;
    if (!rig) {
        drift_render_model_draw_variant(renderer, model, variant, draw);
        return;
    }
    posed_model work = {renderer, rig, pose, &draw->transform, DRIFT_NONE};
    for (uint32_t i = 0; i < entry->parts.count; ++i) {
        if (!drift_joint_matrix_is_point(&pose->nodes[rig->parts[i].node])) {
            draw_part(&work, &rig->parts[i],
                      drift_placed_part(entry, &entry->parts.items[i], variant, draw));
        }
    }
    for (uint32_t i = 0; i < entry->lights.count; ++i) {
        const drift_model_light *each = &entry->lights.items[i];
        if (!drift_joint_matrix_is_point(&pose->nodes[each->node])) {
            const drift_affine transform = node_transform(&work, each->node);
            drift_render_light(renderer, &each->light, &transform);
        }
    }
}
