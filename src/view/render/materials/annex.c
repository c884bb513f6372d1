// What few materials have, in a run of texels as long as it needs. Each frame lays them end to end.
#include "view/render/frame.h"

#include <string.h>

// A projected map must repeat a whole number of times where the world's patterns do.
#define PATTERN_METRES (PATTERN_CELLS * CELL_METRES)

static drift_vec3 model_values(const drift_surface *surface)
{
    switch (surface->shading) {
    case DRIFT_SHADING_HAIR:
        return drift_vec3_make(surface->hair_tilt, surface->hair_scatter, 0);
    case DRIFT_SHADING_EYE:
        return drift_vec3_make(surface->iris_depth, surface->iris_radius, surface->cornea_ior);
    default:
        return surface->skin_radius;
    }
}

static void write_surface(drift_vec4 *texels, const drift_renderer *renderer,
                          const drift_material_desc *desc)
{
    const drift_surface *surface = &desc->surface;
    const drift_material_map *baked = &desc->maps[DRIFT_MAP_LIGHT];
    const drift_texture_entry *light = drift_texture_find(renderer, baked->texture);
    texels[ANNEX_MIXED] = (drift_vec4){surface->sway, surface->slab, surface->translucency,
                                       surface->has_translucency_color};
    texels[ANNEX_LOOK] = (drift_vec4){surface->has_reflectivity ? surface->reflectivity : -1,
                                      surface->has_reflection_gain ? surface->reflection_gain : -1,
                                      surface->has_highlight ? surface->highlight : -1, 0};
    texels[ANNEX_BACKLIGHT] = drift_vec4_from(surface->translucency_color,
                                              light ? light->scale * baked->mapping.strength : 0);
    texels[ANNEX_MODEL] =
        drift_vec4_from(model_values(surface), desc->maps[DRIFT_MAP_WHOLE_NORMAL].mapping.strength);
    texels[ANNEX_PROJECTION] = (drift_vec4){
        roundf(surface->projection_scale * PATTERN_METRES) / PATTERN_METRES,
        surface->projection_sharpness, surface->projection == DRIFT_PROJECTION_TRIPLANAR ? 3 : 1,
        surface->color_bump};
    texels[ANNEX_RELIEF] =
        (drift_vec4){surface->grain, surface->grain_scale, surface->relief, surface->relief_scale};
}

static void write_layer(drift_vec4 texels[LAYER_TEXELS], const drift_layer *layer)
{
    texels[0] = drift_vec4_from(layer->tint, (float)layer->slice);
    texels[1] =
        (drift_vec4){layer->roughness.x, layer->roughness.y, layer->metallic.x, layer->metallic.y};
    texels[2] =
        (drift_vec4){layer->repeat.x, layer->repeat.y, layer->normal_strength, layer->specular};
    texels[3] = drift_vec4_from(layer->emissive, layer->upward);
}

static void write_effect(drift_vec4 texels[EFFECT_TEXELS], const drift_surface_effect *effect)
{
    texels[0] = (drift_vec4){effect->scroll.x, effect->scroll.y, (float)effect->flipbook_columns,
                             (float)effect->flipbook_rows};
    texels[1] =
        (drift_vec4){effect->flipbook_rate, effect->pulse, effect->pulse_rate, effect->flicker};
    texels[2] = (drift_vec4){effect->fade.x, effect->fade.y, effect->grime, effect->streaks};
    texels[3] = drift_vec4_from(effect->dust_color, effect->dust);
    texels[4] = (drift_vec4){effect->windows.x, effect->windows.y, effect->window_size.x,
                             effect->window_size.y};
    texels[5] =
        (drift_vec4){effect->room_depth, effect->has_room_slice ? (float)effect->room_slice : -1,
                     effect->lit_share, effect->late_share};
    texels[6] = drift_vec4_from(effect->window_light, effect->dry);
}

void drift_annex_fill(drift_renderer *renderer, drift_material_entry *entry,
                      const drift_material_desc *desc, drift_ivec4 places)
{
    const uint32_t first_effect = ANNEX_LAYERS + desc->layer_count * LAYER_TEXELS;
    const drift_layering *layering = &desc->layering;
    const uint32_t layering_bits = (layering->by_vertex_color ? LAYERS_BY_VERTEX : 0) |
                                   (layering->summed ? LAYERS_SUMMED : 0) |
                                   (layering->occlusion_on_color ? LAYERS_OCCLUDE_COLOR : 0);
    DRIFT_ARRAY_RESIZE(renderer->allocator, &entry->annex,
                       first_effect + desc->effect_count * EFFECT_TEXELS);
    drift_vec4 *texels = entry->annex.items;
    memcpy(&texels[ANNEX_PLACES], &places, sizeof(places));
    write_surface(texels, renderer, desc);
    texels[ANNEX_COUNTS] = (drift_vec4){(float)desc->layer_count, (float)layering_bits,
                                        (float)desc->effect_count, (float)first_effect};
    memcpy(&texels[ANNEX_VALUES], desc->shader_values, sizeof(desc->shader_values));
    for (uint32_t i = 0; i < desc->layer_count; ++i) {
        write_layer(&texels[ANNEX_LAYERS + i * LAYER_TEXELS], &desc->layers[i]);
    }
    for (uint32_t i = 0; i < desc->effect_count; ++i) {
        write_effect(&texels[first_effect + i * EFFECT_TEXELS], &desc->effects[i]);
    }
}

void drift_write_annexes(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    drift_data_texture *data = &renderer->shading_data;
    for (uint32_t slot = 0; slot < renderer->materials.generations.count; ++slot) {
        const drift_material_entry *entry = drift_pool_at(&renderer->materials, slot);
        if (!entry || entry->annex.count == 0) {
            continue;
        }
        const uint32_t first = drift_take_texels(frame, entry->annex.count);
        memcpy(drift_data_texture_edit_run(data, first, entry->annex.count), entry->annex.items,
               entry->annex.count * sizeof(drift_vec4));
        const material_record *held = (const void *)&data->texels.items[slot * MATERIAL_TEXELS];
        if (held->flags.z != (int32_t)first) {
            material_record *record = drift_data_texture_edit(data, slot * MATERIAL_TEXELS);
            record->flags.z = (int32_t)first;
        }
    }
}
