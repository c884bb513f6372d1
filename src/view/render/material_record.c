// Lays a material out for the shaders.
#include "view/render/renderer.h"

// A blended surface casts a shadow where it is at least this opaque, and glass likewise.
#define SHADOW_CUTOFF 0.5f
#define PLAIN_IOR 1.5f
#define LEAST_LEFT 1e-6f // of an attenuation colour, so that its logarithm is finite

_Static_assert(sizeof(material_record) == MATERIAL_TEXELS * sizeof(drift_vec4) &&
                   offsetof(material_record, specular) == LAYERS_TEXEL * sizeof(drift_vec4) &&
                   offsetof(material_record, extra_rows) == EXTRA_MAPS_TEXEL * sizeof(drift_vec4),
               "the shader's lengths");
_Static_assert(MAP_GLOSSINESS == DRIFT_MAP_GLOSSINESS && MAP_NORMAL == DRIFT_MAP_NORMAL &&
                   MAP_ANISOTROPY == DRIFT_MAP_ANISOTROPY && ALPHA_MASK == DRIFT_ALPHA_MASK,
               "as in shaders");

bool drift_surface_is_layered(const drift_surface *surface)
{
    const drift_vec3 tint = surface->specular_color;
    return surface->ior != PLAIN_IOR || surface->specular != 1 || tint.x != 1 || tint.y != 1 ||
           tint.z != 1 || surface->clearcoat > 0 || drift_vec3_length(surface->sheen_color) > 0 ||
           surface->anisotropy > 0 || surface->iridescence > 0 || surface->transmission > 0;
}

static float absorption(float left, float distance)
{
    return distance > 0
               ? -(float)drift_log(drift_max(left, LEAST_LEFT)) / drift_max(distance, LEAST_LEFT)
               : 0;
}

static int32_t traits_of(const drift_material_desc *desc)
{
    const drift_surface *surface = &desc->surface;
    // Where a map says what is metal, the rest is presumably glass.
    const bool mapped = desc->maps[DRIFT_MAP_METALLIC_ROUGHNESS].texture.generation;
    const float clear =
        surface->unlit ? 0 : surface->transmission * (mapped ? 1 : 1 - surface->metallic);
    return (int32_t)surface->channels |
           (surface->screen_reflections ? MATERIAL_SCREEN_REFLECTIONS : 0) |
           (surface->double_sided ? MATERIAL_DOUBLE_SIDED : 0) |
           (clear > SHADOW_CUTOFF ? MATERIAL_CLEAR : 0) |
           (surface->alpha_mode != DRIFT_ALPHA_BLEND ? MATERIAL_SOLID : 0) |
           (surface->alpha_mode == DRIFT_ALPHA_MASK ? MATERIAL_MASKED : 0);
}

static material_record record_of_factors(const drift_material_desc *desc)
{
    const drift_surface *surface = &desc->surface;
    const float cutoffs[] = {
        [DRIFT_ALPHA_MASK] = surface->alpha_cutoff, [DRIFT_ALPHA_BLEND] = SHADOW_CUTOFF};
    const drift_vec3 left = surface->attenuation_color;
    const float distance = surface->attenuation_distance;
    return (material_record){
        .color = drift_vec4_from(surface->color, surface->alpha),
        .emissive_cutoff = drift_vec4_from(surface->emissive, cutoffs[surface->alpha_mode]),
        .factors = {surface->metallic, surface->roughness,
                    desc->maps[DRIFT_MAP_NORMAL].mapping.strength,
                    desc->maps[DRIFT_MAP_OCCLUSION].mapping.strength},
        .flags = {.z = surface->unlit, .w = traits_of(desc)},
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

static void write_rows(drift_vec4 rows[2], const drift_mapping *mapping, uint32_t kind,
                       uint32_t slot)
{
    const float sine = (float)drift_sin(mapping->rotation);
    const float cosine = (float)drift_cos(mapping->rotation);
    rows[0] = (drift_vec4){cosine * mapping->scale.x, sine * mapping->scale.y, mapping->offset.x,
                           (float)kind};
    rows[1] = (drift_vec4){-sine * mapping->scale.x, cosine * mapping->scale.y, mapping->offset.y,
                           (float)slot};
}

static bool read_alike(const drift_material_map *a, const drift_material_map *b)
{
    return a->texture.slot == b->texture.slot && a->texture.generation == b->texture.generation &&
           a->mapping.wrap_u == b->mapping.wrap_u && a->mapping.wrap_v == b->mapping.wrap_v &&
           a->mapping.nearest == b->mapping.nearest && a->mapping.mipmaps == b->mapping.mipmaps;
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

uint32_t drift_material_pack(const drift_material_desc *desc, material_record *record,
                             drift_material_map slots[MAP_SLOTS])
{
    *record = record_of_factors(desc);
    for (uint32_t slot = 0; slot < MAP_SLOTS; ++slot) {
        slots[slot] = slot < CORE_MAPS ? desc->maps[slot] : (drift_material_map){0};
        if (slots[slot].texture.generation) {
            record->flags.x |= 1 << slot;
            record->flags.y |= (slots[slot].mapping.uv_set > 0) << slot;
            write_rows(&record->uv_rows[2 * slot], &slots[slot].mapping, slot, slot);
        }
    }
    uint32_t extras = 0;
    uint32_t left_out = 0;
    for (uint32_t kind = CORE_MAPS; kind < DRIFT_MAP_COUNT; ++kind) {
        const drift_material_map *map = &desc->maps[kind];
        if (!map->texture.generation) {
            continue;
        }
        const uint32_t slot = extras < EXTRA_MAPS ? find_slot(slots, map) : DRIFT_NONE;
        if (slot == DRIFT_NONE) {
            left_out += 1;
            continue;
        }
        slots[slot] = *map;
        record->flags.y |= (map->mapping.uv_set > 0) << (CORE_MAPS + extras);
        write_rows(&record->extra_rows[2 * extras++], &map->mapping, kind, slot);
    }
    record->flags.x |= (int32_t)extras << CORE_MAPS;
    return left_out;
}
