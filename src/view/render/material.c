#include "view/render/renderer.h"

// A blended surface casts a shadow where it is at least this opaque.
#define BLENDED_SHADOW_CUTOFF 0.5f

_Static_assert(sizeof(material_record) == MATERIAL_TEXELS * sizeof(drift_vec4),
               "the shader's length");
_Static_assert(MAP_COUNT == DRIFT_MAP_COUNT && MAP_NORMAL == DRIFT_MAP_NORMAL &&
                   ALPHA_MASK == DRIFT_ALPHA_MASK,
               "as in shaders");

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

static material_record make_record(const drift_material_desc *desc)
{
    const drift_surface *surface = &desc->surface;
    const float cutoff =
        surface->alpha_mode == DRIFT_ALPHA_MASK ? surface->alpha_cutoff : BLENDED_SHADOW_CUTOFF;
    material_record record = {
        .color = drift_vec4_from(surface->color, surface->alpha),
        .emissive_cutoff = drift_vec4_from(surface->emissive, cutoff),
        .factors = {surface->metallic, surface->roughness,
                    desc->maps[DRIFT_MAP_NORMAL].mapping.strength,
                    desc->maps[DRIFT_MAP_OCCLUSION].mapping.strength},
        .flags.z = surface->unlit,
        .flags.w = (int32_t)surface->channels |
                   (surface->screen_reflections ? MATERIAL_SCREEN_REFLECTIONS : 0) |
                   (surface->double_sided ? MATERIAL_DOUBLE_SIDED : 0),
    };
    for (int i = 0; i < DRIFT_MAP_COUNT; ++i) {
        if (desc->maps[i].texture.generation) {
            const drift_mapping *mapping = &desc->maps[i].mapping;
            const float sine = (float)drift_sin(mapping->rotation);
            const float cosine = (float)drift_cos(mapping->rotation);
            record.flags.x |= 1 << i;
            record.flags.y |= (mapping->uv_set > 0) << i;
            record.uv_rows[2 * i] = (drift_vec4){cosine * mapping->scale.x, sine * mapping->scale.y,
                                                 mapping->offset.x, 0};
            record.uv_rows[2 * i + 1] = (drift_vec4){
                -sine * mapping->scale.x, cosine * mapping->scale.y, mapping->offset.y, 0};
        }
    }
    return record;
}

static uint64_t hash_holes(const drift_renderer *renderer, const material_record *record,
                           uint32_t texture_set)
{
    const drift_texture_set *set = drift_pool_at(&renderer->texture_sets, texture_set);
    const drift_vec4 parts[] = {
        record->uv_rows[2 * MAP_COLOR],
        record->uv_rows[2 * MAP_COLOR + 1],
        {record->color.w, record->emissive_cutoff.w, (float)record->flags.y, 0}};
    return drift_hash_bytes(parts, sizeof(parts), set->key);
}

// Gives a slot its new look, and takes hold of its textures.
static bool fill(drift_renderer *renderer, uint32_t slot, const drift_material_desc *desc,
                 drift_error *error)
{
    if (!check(renderer, desc, error)) {
        return false;
    }
    const material_record record = make_record(desc);
    const drift_material_class class = {(uint8_t)desc->surface.alpha_mode, record.flags.x != 0,
                                        desc->surface.double_sided};
    if (!drift_pipelines_use_class(&renderer->pipelines, renderer->gpu, class, error)) {
        return false;
    }
    const uint32_t texture_set = drift_texture_set_hold(renderer, desc->maps, error);
    if (texture_set == DRIFT_NONE) {
        return false;
    }
    *(drift_material_entry *)drift_pool_at(&renderer->materials, slot) =
        (drift_material_entry){texture_set, class, desc->surface.screen_reflections,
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
