// A whole model, uploaded and drawn through the renderer's public calls.
#include "view/render/model.h"
#include "content/image/texels.h"
#include "content/maps.h"

enum {
    MEANING_COUNT = DRIFT_IMAGE_NORMAL + 1
};

drift_pool drift_render_models_make(const drift_allocator *allocator)
{
    return drift_pool_make(allocator, sizeof(drift_model_entry));
}

// `textures` holds those made so far, for each image and meaning.
static drift_material upload_material(drift_renderer *renderer, const drift_model *model,
                                      const drift_model_material *material, drift_texture *textures,
                                      drift_error *error)
{
    drift_material_desc desc = {.surface = material->surface};
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        const drift_model_map *map = &material->maps[kind];
        desc.maps[kind].mapping = map->mapping;
        if (map->image == DRIFT_NONE || !model->images[map->image].pixels) {
            continue;
        }
        const drift_image_meaning meaning = drift_map_meaning(kind, material->surface.alpha_mode);
        const drift_image *image = &model->images[map->image];
        drift_texture *texture = &textures[map->image * MEANING_COUNT + (uint32_t)meaning];
        if (!texture->generation) {
            *texture = drift_texture_create(renderer, image, meaning, error);
        }
        if (!texture->generation) {
            return (drift_material){0};
        }
        desc.maps[kind].texture = *texture;
        // Mips do not thin a slope of alpha, so thickening it would only move its edge.
        if (kind == DRIFT_MAP_COLOR && material->surface.alpha_mode == DRIFT_ALPHA_MASK &&
            drift_image_alpha_is_graded(image)) {
            desc.maps[kind].mapping.strength = 0;
        }
    }
    return drift_material_create(renderer, &desc, error);
}

// Makes it if it is the first of its index, which may be DRIFT_NONE.
static bool find_material(drift_renderer *renderer, drift_model_entry *entry,
                          const drift_model *model, uint32_t index, drift_texture *textures,
                          drift_material *found, drift_error *error)
{
    *found = (drift_material){0};
    if (index == DRIFT_NONE) {
        return true;
    }
    if (!entry->materials.items[index].generation) {
        entry->materials.items[index] =
            upload_material(renderer, model, &model->materials[index], textures, error);
    }
    *found = entry->materials.items[index];
    return found->generation;
}

// Parts that share a geometry share these too.
static bool upload_variants(drift_renderer *renderer, drift_model_entry *entry,
                            const drift_model *model, const drift_model_part *part,
                            drift_texture *textures, drift_error *error)
{
    bool uploaded = true;
    entry->first_variants.items[part->geometry] =
        part->variant_materials ? entry->variants.count : DRIFT_NONE;
    for (uint32_t i = 0; uploaded && part->variant_materials && i < model->variant_count; ++i) {
        drift_material material;
        uploaded = find_material(renderer, entry, model, part->variant_materials[i], textures,
                                 &material, error);
        DRIFT_ARRAY_PUSH(renderer->allocator, &entry->variants, material);
    }
    return uploaded;
}

static bool upload_part(drift_renderer *renderer, drift_model_entry *entry,
                        const drift_model *model, const drift_model_part *part,
                        drift_texture *textures, drift_error *error)
{
    drift_draw draw = drift_draw_defaults();
    draw.transform = part->transform;
    if (!find_material(renderer, entry, model, part->material, textures, &draw.material, error)) {
        return false;
    }
    drift_mesh *mesh = &entry->meshes.items[part->geometry];
    if (!mesh->generation) {
        if (!upload_variants(renderer, entry, model, part, textures, error)) {
            return false;
        }
        *mesh = drift_mesh_create(renderer, model->geometries[part->geometry], error);
    }
    draw.mesh = *mesh;
    DRIFT_ARRAY_PUSH(renderer->allocator, &entry->parts, (drift_drawn_part){draw, part->geometry});
    return mesh->generation;
}

static bool upload_parts(drift_renderer *renderer, drift_model_entry *entry,
                         const drift_model *model, drift_error *error)
{
    const uint32_t texture_count = model->image_count * MEANING_COUNT;
    drift_texture *textures = drift_allocate(renderer->allocator, texture_count, sizeof(*textures));
    DRIFT_ARRAY_RESIZE(renderer->allocator, &entry->meshes, model->geometry_count);
    DRIFT_ARRAY_RESIZE(renderer->allocator, &entry->materials, model->material_count);
    DRIFT_ARRAY_RESIZE(renderer->allocator, &entry->first_variants, model->geometry_count);
    entry->variant_count = model->variant_count;
    bool uploaded = true;
    for (uint32_t i = 0; uploaded && i < model->part_count; ++i) {
        uploaded = upload_part(renderer, entry, model, &model->parts[i], textures, error);
    }
    // The materials keep what they use.
    for (uint32_t i = 0; i < texture_count; ++i) {
        drift_texture_destroy(renderer, textures[i]);
    }
    drift_free(renderer->allocator, textures);
    return uploaded;
}

drift_render_model drift_render_model_create(drift_renderer *renderer, const drift_model *model,
                                             drift_error *error)
{
    drift_render_model handle;
    drift_model_entry *entry = drift_pool_add(&renderer->models, &handle.slot, &handle.generation);
    entry->original = handle;
    if (!upload_parts(renderer, entry, model, error) ||
        !drift_model_rig_make(renderer, entry, model, error)) {
        drift_render_model_destroy(renderer, handle);
        return (drift_render_model){0};
    }
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        if (node->in_scene && node->light != DRIFT_NONE) {
            DRIFT_ARRAY_PUSH(renderer->allocator, &entry->lights,
                             (drift_model_light){model->lights[node->light], node->world, i});
        }
    }
    return handle;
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
    if (!from || from->meshes.count != model->geometry_count ||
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

void drift_render_model_destroy(drift_renderer *renderer, drift_render_model model)
{
    drift_model_entry *entry = drift_pool_find(&renderer->models, model.slot, model.generation);
    if (!entry) {
        return;
    }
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
