// The images that `maps` components name. Each is read once, or fails once, until it is edited.
#include "content/maps.h"

#include "content/image/parts.h"
#include "game/drawing/drawing.h"

#include <string.h>

enum {
    WRINKLE_SLICES = 2
};

static bool is_core(drift_map_kind kind)
{
    return kind <= DRIFT_MAP_EMISSIVE;
}

static bool covers_whole_mesh(drift_map_kind kind)
{
    return kind >= DRIFT_MAP_SHADING && kind <= DRIFT_MAP_WRINKLE_REGIONS;
}

static uint32_t find_file(drift_game *game, drift_scene_maps *all, const char *name)
{
    const uint64_t key = drift_hash_text(name);
    uint32_t index = all->files.count;
    if (!drift_map_find(&all->files_by_name, key, &index)) {
        const drift_watched_file *file = drift_watch_image(game, name);
        drift_map_set(&all->files_by_name, key, index);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &all->files,
                         (drift_map_file){.file = file,
                                          .stamp = file->stamp,
                                          .varies = drift_image_has_variants(game, file->path)});
    }
    return index;
}

static drift_map_texture *find_texture(drift_game *game, drift_scene_maps *all,
                                       const drift_maps_component *maps, drift_map_kind kind,
                                       drift_alpha_mode alpha_mode)
{
    const uint32_t other_slices = kind == DRIFT_MAP_WRINKLE_REGIONS ? WRINKLE_SLICES : 1;
    const drift_map_texture wanted = {
        .file = find_file(game, all, drift_text_read(game->entities, maps->files[kind])),
        .meaning = drift_map_meaning(kind, alpha_mode),
        .slices = is_core(kind) ? drift_min_u32(drift_max_u32(maps->slices, 1), DRIFT_MAX_SLICES)
                                : other_slices};
    const uint32_t parts[] = {wanted.file, wanted.meaning, wanted.slices};
    const uint64_t key = drift_hash_bytes(parts, sizeof(parts), 0);
    uint32_t index = all->textures.count;
    if (!drift_map_find(&all->textures_by_key, key, &index)) {
        drift_map_set(&all->textures_by_key, key, index);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &all->textures, wanted);
    }
    return &all->textures.items[index];
}

static bool check_fit(const drift_map_texture *each, const drift_map_file *from, drift_error *error)
{
    const drift_image *image = &from->image;
    if (drift_image_decompressed(image->format) != DRIFT_IMAGE_RGBA8 &&
        each->meaning != DRIFT_IMAGE_LIGHT) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: only maps.light may be a Radiance file, or another of floats; save "
                          "it as a PNG or a JPEG",
                          from->file->path);
    }
    if (drift_image_has_blocks(image->format) || drift_image_part_count(image) > 1) {
        return each->slices <= drift_image_layer_count(image) ||
               drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s: it must be an array of at least %u layers, but it has %u",
                          from->file->path, each->slices, drift_image_layer_count(image));
    }
    return from->image.height % each->slices == 0 ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "%s: its %u rows do not make %u slices of one height", from->file->path,
                      from->image.height, each->slices);
}

// With a `refusal`, a fault is that, and is tried again by whatever names it next.
static bool read_file(drift_game *game, drift_scene_maps *all, drift_map_texture *each,
                      drift_error *refusal)
{
    drift_map_file *from = &all->files.items[each->file];
    // Only a renderer can choose among variants.
    if (each->tried || from->broken || (from->varies && !game->renderer && !refusal)) {
        return true;
    }
    drift_error cause;
    const bool decoded =
        from->image.pixels || drift_game_load_image(game, &from->image, from->file->path, &cause);
    all->has_work = true;
    each->unsent = decoded && check_fit(each, from, &cause);
    if (!each->unsent && refusal) {
        return drift_fail(refusal, cause.code, "%s", cause.message);
    }
    each->tried = true;
    from->broken = !decoded;
    if (!each->unsent) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "a map is missing: %s", cause.message);
    }
    return true;
}

static void upload(drift_game *game, drift_game_drawer *drawer, drift_map_texture *each)
{
    if (!each->unsent) {
        return;
    }
    const drift_map_file *from = &drawer->maps.files.items[each->file];
    drift_image slices = from->image;
    slices.cube = false;
    // Slices that lie one under another are in the order of layers already.
    if (drift_image_part_count(&slices) == 1) {
        slices.height /= each->slices;
        slices.layers = each->slices;
    }
    drift_error cause;
    each->unsent = false;
    each->texture = drift_texture_create(drawer->renderer, &slices, each->meaning, &cause);
    if (!each->texture.generation) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "a map is missing: %s: %s",
                     from->file->path, cause.message);
    }
}

bool drift_load_maps(drift_game *game, drift_game_drawer *drawer, const drift_maps_component *maps,
                     drift_alpha_mode alpha_mode, drift_error *error)
{
    drift_scene_maps *all = &drawer->maps;
    bool loaded = true;
    for (uint32_t kind = 0; loaded && !game->desc.skip_images && kind < DRIFT_MAP_COUNT; ++kind) {
        loaded = !maps->files[kind].id ||
                 drift_names_feed(drift_text_read(game->entities, maps->files[kind])) ||
                 read_file(game, all, find_texture(game, all, maps, kind, alpha_mode),
                           game->desc.require_images ? error : NULL);
    }
    return loaded;
}

static void forget_file(drift_game_drawer *drawer, uint32_t index)
{
    drift_scene_maps *all = &drawer->maps;
    drift_map_file *file = &all->files.items[index];
    drift_image_release(&file->image);
    *file = (drift_map_file){.file = file->file, .stamp = file->file->stamp};
    for (uint32_t i = 0; i < all->textures.count; ++i) {
        drift_map_texture *each = &all->textures.items[i];
        if (each->file == index) {
            drift_texture_destroy(drawer->renderer, each->texture);
            each->texture = (drift_texture){0};
            each->tried = false;
            each->unsent = false;
        }
    }
    all->version += 1;
    all->has_work = true;
}

void drift_maps_suit_renderer(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->maps.files.count; ++i) {
        if (drift_image_has_better_variant(game, drawer->maps.files.items[i].file->path)) {
            forget_file(drawer, i);
        }
    }
    for (uint32_t i = 0; i < drawer->maps.textures.count; ++i) {
        read_file(game, &drawer->maps, &drawer->maps.textures.items[i], NULL);
    }
}

void drift_maps_begin_frame(drift_game *game, drift_game_drawer *drawer)
{
    drift_scene_maps *all = &drawer->maps;
    for (uint32_t i = 0; i < all->files.count; ++i) {
        if (all->files.items[i].stamp != all->files.items[i].file->stamp) {
            forget_file(drawer, i);
        }
    }
    for (uint32_t i = 0; all->has_work && i < all->textures.count; ++i) {
        upload(game, drawer, &all->textures.items[i]);
    }
    for (uint32_t i = 0; all->has_work && i < all->files.count; ++i) {
        drift_image_release(&all->files.items[i].image);
    }
    all->has_work = false;
}

uint64_t drift_hash_maps(const drift_game *game, const drift_game_drawer *drawer,
                         const drift_maps_component *maps, uint64_t seed)
{
    uint64_t hash = drift_hash_bytes(&maps->scale, sizeof(*maps) - sizeof(maps->files),
                                     seed + drawer->maps.version);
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
    if (!drawer->maps.check.generation) {
        drift_image image = drift_missing_map(game->desc.allocator);
        drawer->maps.check =
            drift_texture_create(drawer->renderer, &image, DRIFT_IMAGE_COLOR, NULL);
        drift_image_release(&image);
    }
    desc->maps[DRIFT_MAP_COLOR].texture = drawer->maps.check;
    drift_surface_wear_check(&desc->surface, &desc->maps[DRIFT_MAP_COLOR].mapping);
}

static drift_texture texture_of(drift_game *game, drift_game_drawer *drawer,
                                const drift_maps_component *maps, drift_map_kind kind,
                                drift_alpha_mode alpha_mode)
{
    const char *name = drift_text_read(game->entities, maps->files[kind]);
    if (drift_names_feed(name)) {
        return drift_feed_texture(game, drawer, name + 1);
    }
    drift_map_texture *each = find_texture(game, &drawer->maps, maps, kind, alpha_mode);
    read_file(game, &drawer->maps, each, NULL);
    upload(game, drawer, each);
    return each->texture;
}

void drift_describe_maps(drift_game *game, drift_game_drawer *drawer,
                         const drift_maps_component *maps, drift_material_desc *desc)
{
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        if (!maps->files[kind].id) {
            continue;
        }
        const drift_texture texture =
            texture_of(game, drawer, maps, kind, desc->surface.alpha_mode);
        desc->maps[kind] = (drift_material_map){texture, mapping_of(maps, kind)};
        if (!texture.generation && kind == DRIFT_MAP_COLOR) {
            show_check(game, drawer, desc);
        } else if (!texture.generation) {
            drift_surface_lose_map(&desc->surface, kind);
        }
    }
}

void drift_find_custom_maps(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                            drift_texture found[DRIFT_SHADER_MAPS])
{
    drift_maps_component maps;
    drift_entity_get(game->entities, entity, &drift_maps_component_schema, &maps);
    for (uint32_t i = 0; i < DRIFT_SHADER_MAPS; ++i) {
        const drift_map_kind kind = DRIFT_MAP_CUSTOM_0 + i;
        found[i] = maps.files[kind].id ? texture_of(game, drawer, &maps, kind, DRIFT_ALPHA_OPAQUE)
                                       : (drift_texture){0};
    }
}

void drift_release_maps(drift_game *game, drift_game_drawer *drawer)
{
    drift_scene_maps *all = &drawer->maps;
    for (uint32_t i = 0; i < all->files.count; ++i) {
        drift_image_release(&all->files.items[i].image);
    }
    if (drawer->renderer) {
        for (uint32_t i = 0; i < all->textures.count; ++i) {
            drift_texture_destroy(drawer->renderer, all->textures.items[i].texture);
        }
        drift_texture_destroy(drawer->renderer, all->check);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &all->files);
    DRIFT_ARRAY_FREE(game->desc.allocator, &all->textures);
    drift_map_release(&all->files_by_name);
    drift_map_release(&all->textures_by_key);
}
