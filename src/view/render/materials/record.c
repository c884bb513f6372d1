// Lays a material out for the shaders.
#include "view/render/renderer.h"

#include <string.h>

#define SHADOW_CUTOFF 0.5f // a blended surface casts a shadow where it is at least this opaque
#define PLAIN_IOR 1.5f
#define LEAST_LEFT 1e-6f // of an attenuation colour, so that its logarithm is finite

enum {
    PLACE_BITS = 4,
    PLACES_A_WORD = 32 / PLACE_BITS,
};

_Static_assert(sizeof(material_record) == MATERIAL_TEXELS * sizeof(drift_vec4) &&
                   offsetof(material_record, specular) == EXTENSIONS_TEXEL * sizeof(drift_vec4) &&
                   offsetof(material_record, extra_rows) == EXTRA_MAPS_TEXEL * sizeof(drift_vec4),
               "the shader's lengths");
_Static_assert(MAP_OTHER_WRINKLE_REGIONS == DRIFT_MAP_COUNT && MAP_NORMAL == DRIFT_MAP_NORMAL &&
                   MAP_ANISOTROPY == DRIFT_MAP_ANISOTROPY && MAP_LIGHT == DRIFT_MAP_LIGHT &&
                   MAP_RIM == DRIFT_MAP_RIM && DRIFT_MAP_COUNT - CORE_MAPS < 4 * PLACES_A_WORD,
               "as in shaders");

static bool has(const drift_material_desc *desc, drift_map_kind kind)
{
    return desc->maps[kind].texture.generation;
}

static bool is_extended(const drift_material_desc *desc)
{
    const drift_surface *surface = &desc->surface;
    const drift_vec3 tint = surface->specular_color;
    return surface->ior != PLAIN_IOR || surface->specular != 1 || tint.x != 1 || tint.y != 1 ||
           tint.z != 1 || surface->clearcoat > 0 || drift_vec3_length(surface->sheen_color) > 0 ||
           surface->anisotropy > 0 || surface->iridescence > 0 || surface->has_reflectivity ||
           surface->has_reflection_gain || surface->has_highlight ||
           has(desc, DRIFT_MAP_SPECULAR) || has(desc, DRIFT_MAP_SPECULAR_COLOR) ||
           has(desc, DRIFT_MAP_GLOSSINESS);
}

static uint32_t lighting_used(const drift_material_desc *desc)
{
    enum {
        THIN = USES_EXTENSIONS | USES_BACKLIGHT
    };
    static const uint32_t models[] = {[DRIFT_SHADING_HAIR] = THIN | USES_HAIR,
                                      [DRIFT_SHADING_SKIN] = THIN | USES_SKIN,
                                      [DRIFT_SHADING_EYE] = USES_EYE};
    const drift_surface *surface = &desc->surface;
    const bool glass = surface->transmission > 0 && surface->alpha_mode != DRIFT_ALPHA_ADDITIVE;
    return models[surface->shading] | (is_extended(desc) ? USES_EXTENSIONS : 0) |
           (surface->translucency > 0 ? THIN : 0) | (glass ? THIN | USES_GLASS : 0);
}

drift_material_class drift_class_of(const drift_material_desc *desc, const material_record *record)
{
    const drift_surface *surface = &desc->surface;
    const bool bumped = surface->grain > 0 || surface->relief > 0 || surface->color_bump != 0;
    const uint32_t uses =
        (surface->unlit ? 0 : lighting_used(desc)) | (record->flags.x ? USES_MAPS : 0) |
        (record->flags.y ? USES_EXTRA_MAPS : 0) | (surface->projection ? USES_PROJECTION : 0) |
        (desc->layer_count ? USES_LAYERS : 0) | (bumped ? USES_RELIEF : 0) |
        (desc->effect_count ? USES_EFFECTS : 0) | (surface->sway > 0 ? USES_SWAY : 0);
    const bool by_alpha = record->flags.w & MATERIAL_BLENDED;
    return (drift_material_class){
        .uses = uses,
        .blended = by_alpha || uses & USES_GLASS,
        .depth_write = !by_alpha || surface->depth_write,
        .double_sided = surface->double_sided,
        .masked = record->flags.w & MATERIAL_MASKED,
        .dithered = record->flags.w & MATERIAL_DITHERED,
    };
}

static float absorption(float left, float distance)
{
    return distance > 0
               ? -(float)drift_log(drift_max(left, LEAST_LEFT)) / drift_max(distance, LEAST_LEFT)
               : 0;
}

static int32_t traits_of(const drift_surface *surface)
{
    static const int32_t modes[] = {[DRIFT_ALPHA_MASK] = MATERIAL_MASKED,
                                    [DRIFT_ALPHA_BLEND] = MATERIAL_BLENDED,
                                    [DRIFT_ALPHA_ADDITIVE] = MATERIAL_BLENDED | MATERIAL_ADDITIVE};
    const bool dithered = surface->dithered && surface->alpha_mode == DRIFT_ALPHA_MASK;
    return (int32_t)surface->channels | modes[surface->alpha_mode] |
           (surface->screen_reflections ? MATERIAL_SCREEN_REFLECTIONS : 0) |
           (surface->double_sided ? MATERIAL_DOUBLE_SIDED : 0) |
           (surface->unlit ? MATERIAL_UNLIT : 0) | (dithered ? MATERIAL_DITHERED : 0) |
           (surface->fog ? 0 : MATERIAL_NO_FOG) | (surface->dry ? MATERIAL_DRY : 0) |
           (int32_t)lrintf(surface->wetness * UINT8_MAX) << MATERIAL_WETNESS_SHIFT;
}

static material_record record_of_factors(const drift_material_desc *desc)
{
    const drift_surface *surface = &desc->surface;
    const float cutoff =
        surface->alpha_mode == DRIFT_ALPHA_MASK ? surface->alpha_cutoff : SHADOW_CUTOFF;
    const drift_vec3 left = surface->attenuation_color;
    const float distance = surface->attenuation_distance;
    return (material_record){
        .color = drift_vec4_from(surface->color, surface->alpha),
        .emissive_cutoff = drift_vec4_from(surface->emissive, cutoff),
        .factors = {surface->metallic, surface->roughness,
                    desc->maps[DRIFT_MAP_NORMAL].mapping.strength,
                    desc->maps[DRIFT_MAP_OCCLUSION].mapping.strength},
        .flags = {.w = traits_of(surface)},
        .specular = drift_vec4_from(surface->specular_color, surface->specular),
        .sheen = drift_vec4_from(surface->sheen_color, surface->sheen_roughness),
        .coat = {surface->clearcoat, surface->clearcoat_roughness,
                 desc->maps[DRIFT_MAP_CLEARCOAT_NORMAL].mapping.strength, surface->ior},
        .grain = {surface->anisotropy, (float)drift_cos(surface->anisotropy_rotation),
                  (float)drift_sin(surface->anisotropy_rotation), surface->transmission},
        .film = {surface->iridescence, surface->iridescence_ior, surface->iridescence_thickness.x,
                 surface->iridescence_thickness.y},
        .volume = {absorption(left.x, distance), absorption(left.y, distance),
                   absorption(left.z, distance), surface->thickness},
    };
}

static void write_rows(drift_vec4 rows[2], const drift_mapping *mapping, uint32_t slot)
{
    const float sine = (float)drift_sin(mapping->rotation);
    const float cosine = (float)drift_cos(mapping->rotation);
    rows[0] = (drift_vec4){cosine * mapping->scale.x, sine * mapping->scale.y, mapping->offset.x,
                           (float)(mapping->uv_set + UV_SOURCES * slot)};
    rows[1] = (drift_vec4){-sine * mapping->scale.x, cosine * mapping->scale.y, mapping->offset.y,
                           (float)mapping->slice};
}

static bool read_alike(const drift_material_map *a, const drift_material_map *b)
{
    return a->texture.slot == b->texture.slot && a->texture.generation == b->texture.generation &&
           a->mapping.wrap_u == b->mapping.wrap_u && a->mapping.wrap_v == b->mapping.wrap_v &&
           a->mapping.nearest == b->mapping.nearest && a->mapping.mipmaps == b->mapping.mipmaps &&
           a->mapping.anisotropy == b->mapping.anisotropy;
}

// One that has its texture already, or else the last that is free; or DRIFT_NONE.
static uint32_t find_slot(const drift_material_map slots[MAP_SLOTS], const drift_material_map *map)
{
    uint32_t found = DRIFT_NONE;
    for (uint32_t slot = 0; slot < MAP_SLOTS; ++slot) {
        if (read_alike(&slots[slot], map)) {
            return slot;
        }
        found = slots[slot].texture.generation ? found : slot;
    }
    return found;
}

// Some kinds say for themselves where they lie.
static drift_material_map extra_map(const drift_material_desc *desc, uint32_t kind)
{
    const bool second_slice = kind == MAP_OTHER_WRINKLE_REGIONS;
    drift_material_map map = desc->maps[second_slice ? MAP_WRINKLE_REGIONS : kind];
    map.mapping.slice += second_slice;
    if (kind == MAP_LIGHT || kind == MAP_LIGHT_DIRECTION || kind == MAP_WORLD_MASK) {
        map.mapping.uv_set = kind == MAP_WORLD_MASK ? WORLD_UV_SET : 1;
    }
    return map;
}

static void pack_extra_maps(drift_packed_material *packed, const drift_material_desc *desc)
{
    uint32_t places[4] = {0};
    uint32_t count = 0;
    for (uint32_t kind = CORE_MAPS; kind <= MAP_OTHER_WRINKLE_REGIONS; ++kind) {
        const drift_material_map map = extra_map(desc, kind);
        if (!map.texture.generation) {
            continue;
        }
        const uint32_t slot = count < EXTRA_MAPS ? find_slot(packed->slots, &map) : DRIFT_NONE;
        if (slot == DRIFT_NONE) {
            packed->left_out += 1;
            continue;
        }
        packed->slots[slot] = map;
        write_rows(&packed->record.extra_rows[2 * count++], &map.mapping, slot);
        const uint32_t index = kind - CORE_MAPS;
        places[index / PLACES_A_WORD] |= count << index % PLACES_A_WORD * PLACE_BITS;
    }
    packed->record.flags.y = (int32_t)count;
    memcpy(&packed->places, places, sizeof(places));
}

drift_packed_material drift_material_pack(const drift_material_desc *desc)
{
    drift_packed_material packed = {.record = record_of_factors(desc)};
    for (uint32_t slot = 0; slot < CORE_MAPS; ++slot) {
        if (has(desc, slot)) {
            packed.slots[slot] = desc->maps[slot];
            packed.record.flags.x |= 1 << slot;
            write_rows(&packed.record.uv_rows[2 * slot], &desc->maps[slot].mapping, 0);
        }
    }
    if (desc->surface.alpha_mode == DRIFT_ALPHA_MASK && has(desc, DRIFT_MAP_COLOR) &&
        desc->maps[DRIFT_MAP_COLOR].mapping.strength != 0) {
        packed.record.flags.x |= KEEPS_COVERAGE;
    }
    pack_extra_maps(&packed, desc);
    return packed;
}
