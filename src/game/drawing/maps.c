// What a `maps` component gives a material.
#include "content/maps.h"

#include "game/drawing/drawing.h"

#include <string.h>

static bool is_core(drift_map_kind kind)
{
    return kind <= DRIFT_MAP_EMISSIVE;
}

static bool covers_whole_mesh(drift_map_kind kind)
{
    return kind >= DRIFT_MAP_SHADING && kind <= DRIFT_MAP_WRINKLE_REGIONS;
}

static drift_image_wish wish_of(drift_entity entity, const drift_maps_component *maps,
                                drift_map_kind kind, drift_alpha_mode alpha_mode)
{
    return (drift_image_wish){entity, maps->files[kind], DRIFT_ROLE_MAP,
                              drift_map_use(kind, alpha_mode, maps->slices)};
}

bool drift_load_maps(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                     const drift_maps_component *maps, drift_alpha_mode alpha_mode,
                     drift_error *error)
{
    bool loaded = true;
    for (uint32_t kind = 0; loaded && !game->desc.skip_images && kind < DRIFT_MAP_COUNT; ++kind) {
        loaded =
            !maps->files[kind].id ||
            drift_names_feed(drift_text_read(game->entities, maps->files[kind])) ||
            drift_image_load_wished(game, drawer, wish_of(entity, maps, kind, alpha_mode), error);
    }
    return loaded;
}

uint64_t drift_hash_maps(const drift_game *game, const drift_game_drawer *drawer,
                         const drift_maps_component *maps, uint64_t seed)
{
    uint64_t hash = drift_hash_bytes(&maps->scale, sizeof(*maps) - sizeof(maps->files),
                                     seed + drawer->images.version);
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        if (maps->files[kind].id) {
            const char *name = drift_text_read(game->entities, maps->files[kind]);
            hash = drift_hash_bytes(name, strlen(name), hash + kind);
        }
    }
    return hash;
}

static float strength_of(const drift_maps_component *maps, drift_map_kind kind)
{
    switch (kind) {
    case DRIFT_MAP_NORMAL:
    case DRIFT_MAP_CLEARCOAT_NORMAL:
    case DRIFT_MAP_WHOLE_NORMAL:
        return maps->normal_strength;
    case DRIFT_MAP_OCCLUSION:
    case DRIFT_MAP_WHOLE_OCCLUSION:
        return maps->occlusion_strength;
    case DRIFT_MAP_LIGHT:
        return maps->light_strength;
    default:
        return 1;
    }
}

static drift_mapping mapping_of(const drift_maps_component *maps, drift_map_kind kind)
{
    // Else their far edges would bleed into their near ones.
    const bool clamped = kind >= DRIFT_MAP_LIGHT && kind <= DRIFT_MAP_WORLD_MASK;
    drift_mapping mapping = drift_mapping_defaults();
    mapping.wrap_u = clamped ? DRIFT_WRAP_CLAMP : maps->wrap;
    mapping.wrap_v = mapping.wrap_u;
    mapping.nearest = maps->nearest;
    mapping.anisotropy = maps->max_anisotropy;
    mapping.strength = strength_of(maps, kind);
    mapping.slice = is_core(kind) ? maps->slice : 0;
    if (kind == DRIFT_MAP_WORLD_MASK) {
        mapping.scale = (drift_vec2){1 / maps->world_mask_size.x, 1 / maps->world_mask_size.y};
        mapping.offset = (drift_vec2){0.5f - maps->world_mask_offset.x * mapping.scale.x,
                                      0.5f - maps->world_mask_offset.y * mapping.scale.y};
    } else if (!covers_whole_mesh(kind)) {
        mapping.scale = maps->scale;
        mapping.offset = maps->offset;
        mapping.rotation = maps->rotation;
    }
    return mapping;
}

static void show_check(drift_game *game, drift_game_drawer *drawer, drift_material_desc *desc)
{
    if (!drawer->check.generation) {
        drift_image image = drift_missing_map(game->desc.allocator);
        drawer->check = drift_texture_create(drawer->renderer, &image, DRIFT_IMAGE_COLOR, NULL);
        drift_image_release(&image);
    }
    desc->maps[DRIFT_MAP_COLOR].texture = drawer->check;
    drift_surface_wear_check(&desc->surface, &desc->maps[DRIFT_MAP_COLOR].mapping);
}

static drift_scene_image image_of(drift_game *game, drift_game_drawer *drawer,
                                  drift_image_wish wish)
{
    const char *name = drift_text_read(game->entities, wish.name);
    return drift_names_feed(name)
               ? (drift_scene_image){.texture = drift_feed_texture(game, drawer, name + 1)}
               : drift_image_find(game, drawer, wish);
}

void drift_describe_maps(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                         const drift_maps_component *maps, drift_material_desc *desc)
{
    drift_surface *surface = &desc->surface;
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        if (!maps->files[kind].id) {
            continue;
        }
        const drift_scene_image image =
            image_of(game, drawer, wish_of(entity, maps, kind, surface->alpha_mode));
        desc->maps[kind] = (drift_material_map){image.texture, mapping_of(maps, kind)};
        if (image.texture.generation) {
            continue;
        }
        if (kind != DRIFT_MAP_COLOR) {
            drift_surface_lose_map(surface, kind);
        } else if (!image.loading) {
            show_check(game, drawer, desc);
        } else if (surface->alpha_mode != DRIFT_ALPHA_OPAQUE) {
            surface->alpha = 0; // Or a leaf would flash as a square.
        }
    }
}

void drift_find_custom_maps(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                            drift_texture found[DRIFT_SHADER_MAPS])
{
    drift_maps_component maps;
    drift_entity_get(game->entities, entity, &drift_maps_component_schema, &maps);
    for (uint32_t i = 0; i < DRIFT_SHADER_MAPS; ++i) {
        const drift_image_wish wish =
            wish_of(entity, &maps, DRIFT_MAP_CUSTOM_0 + i, DRIFT_ALPHA_OPAQUE);
        found[i] = image_of(game, drawer, wish).texture;
    }
}
