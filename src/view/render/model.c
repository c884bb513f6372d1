// A whole model, copied and drawn through the renderer's public calls.
#include "view/render/model.h"
#include "view/render/selection.h"

drift_pool drift_render_models_make(const drift_allocator *allocator)
{
    return drift_pool_make(allocator, sizeof(drift_model_entry));
}

#define COPY_ARRAY(allocator, to, from)                                                            \
    for (uint32_t i = 0; i < (from)->count; ++i) {                                                 \
        DRIFT_ARRAY_PUSH(allocator, to, (from)->items[i]);                                         \
    }

static bool simplify_parts(drift_renderer *renderer, drift_model_entry *entry,
                           const drift_model *model, const drift_simplifying *simplifying,
                           drift_error *error)
{
    DRIFT_ARRAY_RESIZE(renderer->allocator, &entry->meshes, model->geometry_count);
    for (uint32_t i = 0; i < entry->parts.count; ++i) {
        drift_drawn_part *part = &entry->parts.items[i];
        drift_mesh *mesh = &entry->meshes.items[part->geometry];
        if (!mesh->generation) {
            drift_geometry fewer =
                drift_model_simplify_part(model, i, renderer->allocator, simplifying);
            *mesh = drift_mesh_create(renderer, &fewer, error);
            drift_geometry_release(&fewer);
        }
        if (!mesh->generation) {
            return false;
        }
        part->draw.mesh = *mesh;
    }
    return true;
}

drift_render_model drift_render_model_simplify(drift_renderer *renderer,
                                               drift_render_model original,
                                               const drift_model *model,
                                               const drift_simplifying *simplifying,
                                               drift_error *error)
{
    const drift_model_entry *from =
        drift_pool_find(&renderer->models, original.slot, original.generation);
    drift_render_model handle = {0};
    if (!from || from->first_variants.count != model->geometry_count ||
        from->parts.count != model->part_count) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "the original is gone, or was made of another model");
        return handle;
    }
    drift_model_entry made = {.variant_count = from->variant_count, .original = from->original};
    COPY_ARRAY(renderer->allocator, &made.parts, &from->parts)
    COPY_ARRAY(renderer->allocator, &made.variants, &from->variants)
    COPY_ARRAY(renderer->allocator, &made.first_variants, &from->first_variants)
    COPY_ARRAY(renderer->allocator, &made.lights, &from->lights)
    const bool simplified = simplify_parts(renderer, &made, model, simplifying, error);
    *(drift_model_entry *)drift_pool_add(&renderer->models, &handle.slot, &handle.generation) =
        made;
    if (!simplified) {
        drift_render_model_destroy(renderer, handle);
        return (drift_render_model){0};
    }
    return handle;
}

drift_render_model drift_render_model_select(drift_renderer *renderer, drift_render_model whole,
                                             const drift_model *piece, const uint32_t *parts)
{
    const drift_model_entry *from =
        drift_pool_find(&renderer->models, whole.slot, whole.generation);
    drift_render_model handle = {0};
    if (!from) {
        return handle;
    }
    drift_model_entry made = {.variant_count = from->variant_count};
    for (uint32_t i = 0; i < piece->part_count; ++i) {
        drift_drawn_part part = from->parts.items[parts[i]];
        const uint32_t first = from->first_variants.items[part.geometry];
        part.geometry = piece->parts[i].geometry;
        part.draw.transform = piece->parts[i].transform;
        DRIFT_ARRAY_PUSH(renderer->allocator, &made.parts, part);
        if (part.geometry < made.first_variants.count) {
            continue;
        }
        DRIFT_ARRAY_PUSH(renderer->allocator, &made.first_variants,
                         first == DRIFT_NONE ? first : made.variants.count);
        for (uint32_t k = 0; first != DRIFT_NONE && k < from->variant_count; ++k) {
            DRIFT_ARRAY_PUSH(renderer->allocator, &made.variants, from->variants.items[first + k]);
        }
    }
    *(drift_model_entry *)drift_pool_add(&renderer->models, &handle.slot, &handle.generation) =
        made;
    return handle;
}

void drift_render_model_destroy(drift_renderer *renderer, drift_render_model model)
{
    drift_model_entry *entry = drift_pool_find(&renderer->models, model.slot, model.generation);
    if (!entry) {
        return;
    }
    drift_model_end_upload(renderer, entry);
    for (uint32_t i = 0; i < entry->meshes.count; ++i) {
        drift_mesh_destroy(renderer, entry->meshes.items[i]);
    }
    for (uint32_t i = 0; i < entry->materials.count; ++i) {
        drift_material_destroy(renderer, entry->materials.items[i]);
    }
    drift_model_rig_release(renderer, &entry->rig);
    DRIFT_ARRAY_FREE(renderer->allocator, &entry->meshes);
    DRIFT_ARRAY_FREE(renderer->allocator, &entry->materials);
    DRIFT_ARRAY_FREE(renderer->allocator, &entry->parts);
    DRIFT_ARRAY_FREE(renderer->allocator, &entry->variants);
    DRIFT_ARRAY_FREE(renderer->allocator, &entry->first_variants);
    DRIFT_ARRAY_FREE(renderer->allocator, &entry->lights);
    drift_pool_remove(&renderer->models, model.slot);
}

void drift_render_models_release(drift_renderer *renderer)
{
    for (uint32_t slot = 0; slot < renderer->models.generations.count; ++slot) {
        drift_render_model_destroy(
            renderer, (drift_render_model){slot, renderer->models.generations.items[slot]});
    }
    drift_pool_release(&renderer->models);
}

drift_draw drift_placed_part(const drift_model_entry *entry, const drift_drawn_part *part,
                             uint32_t variant, const drift_draw *draw)
{
    const uint32_t first = entry->first_variants.items[part->geometry];
    const bool varies = variant < entry->variant_count && first != DRIFT_NONE;
    const drift_material own =
        varies ? entry->variants.items[first + variant] : part->draw.material;
    drift_draw placed = *draw;
    placed.mesh = part->draw.mesh;
    placed.pose = NULL;
    placed.id = draw->id ? drift_hash_mix(draw->id) + (uint64_t)(part - entry->parts.items) : 0;
    placed.material = draw->material.generation ? draw->material : own;
    placed.transform = drift_affine_multiply(&draw->transform, &part->draw.transform);
    return placed;
}

uint32_t drift_render_model_parts(const drift_renderer *renderer, drift_render_model model,
                                  uint32_t variant, const drift_draw *draw, drift_draw *parts,
                                  uint32_t room)
{
    const drift_model_entry *entry =
        drift_pool_find(&renderer->models, model.slot, model.generation);
    const uint32_t count = entry ? entry->parts.count : 0;
    for (uint32_t i = 0; i < count && i < room; ++i) {
        parts[i] = drift_placed_part(entry, &entry->parts.items[i], variant, draw);
    }
    return count;
}

void drift_render_model_draw(drift_renderer *renderer, drift_render_model model,
                             const drift_draw *draw)
{
    drift_render_model_draw_variant(renderer, model, DRIFT_NONE, draw);
}

void drift_render_model_draw_variant(drift_renderer *renderer, drift_render_model model,
                                     uint32_t variant, const drift_draw *draw)
{
    const drift_model_entry *entry =
        drift_pool_find(&renderer->models, model.slot, model.generation);
    if (!entry) {
        return;
    }
    for (uint32_t i = 0; i < entry->parts.count; ++i) {
        const drift_draw placed = drift_placed_part(entry, &entry->parts.items[i], variant, draw);
        drift_render_draw(renderer, &placed);
    }
    for (uint32_t i = 0; i < entry->lights.count; ++i) {
        const drift_model_light *each = &entry->lights.items[i];
        const drift_affine transform = drift_affine_multiply(&draw->transform, &each->transform);
        drift_render_light(renderer, &each->light, &transform);
    }
}
