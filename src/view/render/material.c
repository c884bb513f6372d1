#include "view/render/renderer.h"

drift_material_desc drift_material_defaults(void)
{
    drift_material_desc desc = {.surface = drift_surface_defaults()};
    const drift_mapping mapping = drift_mapping_defaults();
    for (uint32_t i = 0; i < DRIFT_MAP_COUNT; ++i) {
        desc.maps[i].mapping = mapping;
    }
    return desc;
}

static bool check(const drift_renderer *renderer, const drift_material_desc *desc,
                  drift_error *error)
{
    for (uint32_t i = 0; i < DRIFT_MAP_COUNT; ++i) {
        if (!desc->maps[i].texture.generation) {
            continue;
        }
        const drift_texture_entry *texture = drift_texture_find(renderer, desc->maps[i].texture);
        if (!texture || texture->panorama) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "material.maps[%u].texture %s", i,
                              texture ? "must be made of an RGBA8 image" : "has been destroyed");
        }
        if (!drift_schema_check(&drift_mapping_schema, &desc->maps[i].mapping, error)) {
            return false;
        }
    }
    return drift_schema_check(&drift_surface_schema, &desc->surface, error);
}

static drift_material_class class_of(const drift_surface *surface, const material_record *record)
{
    const bool layered = drift_surface_is_layered(surface) || record->flags.x >> CORE_MAPS;
    const bool glass =
        surface->transmission > 0 && !surface->unlit && surface->alpha_mode != DRIFT_ALPHA_BLEND;
    return (drift_material_class){(uint8_t)(glass ? (uint32_t)DRIFT_GLASS : surface->alpha_mode),
                                  layered && !surface->unlit ? DRIFT_LAYERED
                                  : record->flags.x          ? DRIFT_TEXTURED
                                                             : DRIFT_PLAIN,
                                  surface->double_sided};
}

static uint64_t hash_holes(const drift_renderer *renderer, const material_record *record,
                           uint32_t texture_set)
{
    const drift_texture_set *set = drift_pool_at(&renderer->texture_sets, texture_set);
    const drift_vec4 parts[] = {record->uv_rows[2 * MAP_COLOR],
                                record->uv_rows[2 * MAP_COLOR + 1],
                                {record->color.w, record->emissive_cutoff.w, (float)record->flags.y,
                                 (float)(record->flags.w & MATERIAL_CLEAR)}};
    return drift_hash_bytes(parts, sizeof(parts), set->key);
}

// Gives a slot its new look, and takes hold of its textures.
static bool fill(drift_renderer *renderer, uint32_t slot, const drift_material_desc *desc,
                 drift_error *error)
{
    if (!check(renderer, desc, error)) {
        return false;
    }
    material_record record;
    drift_material_map slots[MAP_SLOTS];
    const uint32_t left_out = drift_material_pack(desc, &record, slots);
    if (left_out > 0 && !renderer->warned_of_maps) {
        renderer->warned_of_maps = true;
        drift_report(renderer->logger, DRIFT_LOG_WARNING,
                     "%u of a material's maps are left out: it has room for %d textures, and %d "
                     "maps of extensions",
                     left_out, MAP_SLOTS, EXTRA_MAPS);
    }
    const drift_material_class class = class_of(&desc->surface, &record);
    if (!drift_pipelines_use_class(&renderer->pipelines, renderer->gpu, class, error)) {
        return false;
    }
    const uint32_t texture_set = drift_texture_set_hold(renderer, slots, error);
    if (texture_set == DRIFT_NONE) {
        return false;
    }
    *(drift_material_entry *)drift_pool_at(&renderer->materials, slot) =
        (drift_material_entry){texture_set, class, desc->surface.screen_reflections,
                               class.detail == DRIFT_LAYERED && desc->surface.transmission > 0,
                               hash_holes(renderer, &record, texture_set)};
    *(material_record *)drift_data_texture_edit(&renderer->shading_data, slot * MATERIAL_TEXELS) =
        record;
    return true;
}

drift_material drift_material_create(drift_renderer *renderer, const drift_material_desc *desc,
                                     drift_error *error)
{
    drift_material material;
    drift_pool_add(&renderer->materials, &material.slot, &material.generation);
    if (!fill(renderer, material.slot, desc, error)) {
        drift_pool_remove(&renderer->materials, material.slot);
        return (drift_material){0};
    }
    return material;
}

bool drift_material_update(drift_renderer *renderer, drift_material material,
                           const drift_material_desc *desc, drift_error *error)
{
    const drift_material_entry *entry =
        drift_pool_find(&renderer->materials, material.slot, material.generation);
    if (!entry) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the material is null or has been destroyed");
    }
    const uint32_t old_set = entry->texture_set;
    if (!fill(renderer, material.slot, desc, error)) {
        return false;
    }
    drift_texture_set_let_go(renderer, old_set);
    return true;
}

void drift_material_destroy(drift_renderer *renderer, drift_material material)
{
    const drift_material_entry *entry =
        drift_pool_find(&renderer->materials, material.slot, material.generation);
    if (entry) {
        drift_texture_set_let_go(renderer, entry->texture_set);
        drift_pool_remove(&renderer->materials, material.slot);
    }
}
