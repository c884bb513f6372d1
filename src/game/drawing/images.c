// Holds the assets of the maps, panoramas and cookies that components name.
#include "base/file.h"
#include "content/image/parts.h"
#include "game/assets/assets.h"
#include "game/drawing/drawing.h"

#include <string.h>

// For which one that play has named must go unnamed, before another may push it out.
#define IDLE_SECONDS 30

bool drift_panorama_check(const drift_image *image, const char *path, drift_error *error)
{
    return image->cube ||
           (drift_image_decompressed(image->format) == DRIFT_IMAGE_RGBA32F && image->layers <= 1) ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "%s: a panorama must be a Radiance .hdr or an EXR file, which holds true "
                      "brightness; or a DDS or KTX2 file of one picture in floats or BC6H, or "
                      "of a cube",
                      path);
}

static bool check_map(const drift_image *image, const char *path, drift_image_use use,
                      drift_error *error)
{
    if (drift_image_decompressed(image->format) != DRIFT_IMAGE_RGBA8 &&
        use.meaning != DRIFT_IMAGE_LIGHT) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: only maps.light may be a Radiance file, or another of floats; save "
                          "it as a PNG or a JPEG",
                          path);
    }
    if (drift_image_has_blocks(image->format) || drift_image_part_count(image) > 1) {
        return use.slices <= drift_image_layer_count(image) ||
               drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s: it must be an array of at least %u layers, but it has %u", path,
                          use.slices, drift_image_layer_count(image));
    }
    return image->height % use.slices == 0 ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "%s: its %u rows do not make %u slices of one height", path, image->height,
                      use.slices);
}

// NULL until it has been decoded.
static const drift_image *image_of(const drift_asset_content *content)
{
    const drift_asset_stage stage = content->failure ? content->failed_in : content->stage;
    return stage > DRIFT_STAGE_DECODING ? content->model->images : NULL;
}

// As far as it has been loaded. A failure after that stage is passed by.
static bool check(const drift_asset_entry *entry, drift_image_role role, drift_asset_stage stage,
                  drift_error *error)
{
    const drift_asset_content *content = entry->content;
    const drift_image *image = image_of(content);
    const bool fits = !image || role == DRIFT_ROLE_COOKIE ||
                      (role == DRIFT_ROLE_MAP ? check_map(image, content->path, entry->use, error)
                                              : drift_panorama_check(image, content->path, error));
    return fits && (!content->failure || content->failed_in > stage ||
                    drift_fail(error, content->failure->code, "%s", content->failure->message));
}

// Once for each version of the file, however many uses it has.
static void report(const drift_game *game, const drift_scene_images *images,
                   drift_scene_image *each, uint32_t version, const drift_error *cause)
{
    const uint64_t hash = drift_hash_text(cause->message) + version;
    const bool is_map = each->role == DRIFT_ROLE_MAP;
    bool known = each->told == hash;
    for (uint32_t i = 0; !known && i < images->all.count; ++i) {
        known = images->all.items[i].told == hash;
    }
    if (!known) {
        drift_report(game->desc.logger, is_map ? DRIFT_LOG_WARNING : DRIFT_LOG_ERROR, "%s%s",
                     is_map ? "a map is missing: " : "", cause->message);
    }
    each->told = hash;
}

static drift_scene_image *hold(drift_game *game, drift_scene_images *images, drift_image_wish wish)
{
    const char *name = drift_text_read(game->entities, wish.name);
    const uint64_t hash = drift_hash_text(name);
    const uint32_t parts[] = {wish.role, wish.use.meaning, wish.use.slices};
    const uint64_t key = drift_hash_bytes(parts, sizeof(parts), hash);
    uint32_t index = images->all.count;
    if (!drift_map_find(&images->by_key, key, &index)) {
        wish.use.needed = true; // A refusal must be the same on every machine.
        const drift_asset asset = drift_assets_load_image(drift_game_assets(game), name, wish.use);
        drift_map_set(&images->by_key, key, index);
        DRIFT_ARRAY_PUSH(
            game->desc.allocator, &images->all,
            (drift_scene_image){key, hash, wish.role, asset, wish.entity, .loading = true});
        images->has_grown = true;
    }
    images->all.items[index].unnamed_since = 0;
    return &images->all.items[index];
}

static void let_go(drift_game *game, drift_game_drawer *drawer, drift_scene_image *each)
{
    drift_scene_images *images = &drawer->images;
    const drift_scene_image last = images->all.items[--images->all.count];
    drift_asset_release(game->assets, each->asset);
    if (each->pattern.generation) {
        drift_light_pattern_destroy(drawer->renderer, each->pattern);
    }
    if (memcmp(&each->texture, &drawer->panorama, sizeof(drift_texture)) == 0) {
        drawer->panorama = (drift_texture){0};
    }
    drift_map_set(&images->by_key, last.key, (uint32_t)(each - images->all.items));
    drift_map_remove(&images->by_key, each->key);
    *each = last;
    images->version += 1;
}

// Only a renderer can choose among them.
static bool awaits_variant(const drift_game *game, const drift_asset_entry *entry)
{
    drift_arena scratch = {.allocator = game->desc.allocator};
    drift_settings_file file;
    const bool awaits =
        !game->renderer &&
        drift_variants_read(&file, &scratch, drift_path_beside(&scratch, game->home, entry->name),
                            &(drift_error){0}) &&
        file.variant_count > 0;
    drift_arena_release(&scratch);
    return awaits;
}

bool drift_image_load_wished(drift_game *game, drift_game_drawer *drawer, drift_image_wish wish,
                             drift_error *error)
{
    if (!wish.name.id) {
        return true;
    }
    const uint32_t count = drawer->images.all.count;
    drift_scene_image *each = hold(game, &drawer->images, wish);
    const drift_asset_entry *entry = drift_asset_find(game->assets, each->asset);
    const bool refuses = wish.role != DRIFT_ROLE_MAP || game->desc.require_images;
    // Writing a save places scenes too, between ticks, but shows none.
    const bool arrives = !game->start || (game->stepping && game->placing_scene);
    each->of_scene |= arrives || !game->stepping;
    drift_error cause;
    if (refuses || (arrives && entry->busy && !awaits_variant(game, entry))) {
        const bool defers = game->defer_images && !refuses;
        drift_asset_wait(game->assets, each->asset,
                         defers ? DRIFT_STAGE_READING : DRIFT_STAGE_DECODING, &cause);
    }
    if (check(entry, wish.role, DRIFT_STAGE_DECODING, &cause)) {
        return true;
    }
    if (!refuses) {
        report(game, &drawer->images, each, entry->version, &cause);
    } else if (drawer->images.all.count > count) {
        let_go(game, drawer, each); // It is tried again, by whatever names it next.
    }
    return !refuses || drift_fail(error, cause.code, "%s", cause.message);
}

static void make_pattern(drift_game *game, drift_game_drawer *drawer, drift_scene_image *each,
                         const drift_asset_entry *entry)
{
    drift_error cause;
    each->made = entry->version + 1;
    drift_light_pattern_destroy(drawer->renderer, each->pattern);
    each->pattern =
        drift_light_pattern_from_image(drawer->renderer, image_of(entry->content), &cause);
    if (!each->pattern.generation) {
        drift_fail(&cause, cause.code, "%s: %s", entry->content->path, cause.message);
        report(game, &drawer->images, each, entry->version, &cause);
    }
}

// The manager would make a panorama of a cube that is taken as it is.
static const drift_asset_entry *cut_cube(drift_game *game, drift_scene_image *each)
{
    const drift_asset_entry *entry = drift_asset_find(game->assets, each->asset);
    const drift_image *image = image_of(entry->content);
    if (each->role == DRIFT_ROLE_MAP && image && image->cube && entry->use.slices == 1) {
        const drift_asset whole = each->asset;
        const drift_image_use use = {entry->use.meaning, DRIFT_CUBE_FACES, true};
        each->asset = drift_assets_load_image(game->assets, entry->name, use);
        drift_asset_release(game->assets, whole);
        drift_asset_finish(game->assets, each->asset, &(drift_error){0});
    }
    return drift_asset_find(game->assets, each->asset);
}

static void follow(drift_game *game, drift_game_drawer *drawer, drift_scene_image *each, bool now)
{
    drift_error cause;
    if (now && drift_asset_find(game->assets, each->asset)->busy) {
        drift_asset_finish(game->assets, each->asset, &cause);
    }
    const drift_asset_entry *entry = cut_cube(game, each);
    const bool sound = check(entry, each->role, DRIFT_STAGE_UPLOADING, &cause);
    const bool ready = sound && entry->content->stage == DRIFT_STAGE_READY;
    if (!sound) {
        report(game, &drawer->images, each, entry->version, &cause);
    } else if (ready && each->role == DRIFT_ROLE_COOKIE && each->made != entry->version + 1) {
        make_pattern(game, drawer, each, entry);
    }
    const drift_scene_image old = *each;
    each->texture = ready ? entry->texture : (drift_texture){0};
    each->loading = sound && !ready;
    each->version = entry->version;
    drawer->images.version += each->role == DRIFT_ROLE_MAP &&
                              (each->loading != old.loading || each->version != old.version);
}

drift_scene_image drift_image_find(drift_game *game, drift_game_drawer *drawer,
                                   drift_image_wish wish)
{
    if (!wish.name.id) {
        return (drift_scene_image){0};
    }
    drift_scene_image *each = hold(game, &drawer->images, wish);
    each->namer = wish.entity;
    if (each->loading) {
        // A script that has loaded it for another use has been told that it is ready.
        const drift_asset_entry *entry = drift_asset_find(game->assets, each->asset);
        const drift_asset_content *lender = entry->stands_in ? NULL : entry->content->lender;
        const bool promised = each->of_scene || (lender && lender->stage == DRIFT_STAGE_READY);
        follow(game, drawer, each,
               drawer->images.at_once || promised || wish.role == DRIFT_ROLE_COOKIE);
    }
    return *each;
}

void drift_images_begin_frame(drift_game *game, drift_game_drawer *drawer, bool at_once,
                              float seconds)
{
    drift_scene_images *images = &drawer->images;
    images->at_once = at_once || images->view_cuts != game->view_cuts;
    images->view_cuts = game->view_cuts;
    images->seconds += seconds;
    drift_images_sweep(game, drawer);
    for (uint32_t i = 0; i < images->all.count; ++i) {
        follow(game, drawer, &images->all.items[i], images->at_once);
    }
}

static void list_names(drift_entities *entities, const drift_schema *schema, drift_map *names)
{
    drift_query query = {.with = {schema}, .parked_too = true};
    while (drift_query_next(entities, &query)) {
        for (uint32_t k = 0; k < schema->field_count; ++k) {
            const drift_field *field = &schema->fields[k];
            const drift_text *texts =
                field->type == DRIFT_FIELD_PATH ? drift_query_read(&query, 0, field->offset) : NULL;
            for (uint32_t i = 0; texts && i < query.count; ++i) {
                if (texts[i].id) {
                    drift_map_set(names, drift_hash_text(drift_text_read(entities, texts[i])), 0);
                }
            }
        }
    }
}

void drift_images_sweep(drift_game *game, drift_game_drawer *drawer)
{
    static const drift_schema *const namers[] = {
        &drift_maps_component_schema, &drift_environment_component_schema,
        &drift_reflection_probe_schema, &drift_light_schema, &drift_decal_schema};
    drift_scene_images *images = &drawer->images;
    if (!game->scene_has_gone && !images->has_grown) {
        return;
    }
    drift_map names = {.allocator = game->desc.allocator};
    for (uint32_t i = 0; images->all.count > 0 && i < DRIFT_COUNT(namers); ++i) {
        list_names(game->entities, namers[i], &names);
    }
    for (uint32_t i = images->all.count; i-- > 0;) {
        drift_scene_image *each = &images->all.items[i];
        if (drift_map_find(&names, each->name, NULL)) {
            continue;
        }
        each->unnamed_since = each->unnamed_since > 0 ? each->unnamed_since : images->seconds;
        // An entity that has outlived the scene may be about to name it again.
        if ((game->scene_has_gone && !drift_entity_alive(game->entities, each->namer)) ||
            (!each->of_scene && images->seconds - each->unnamed_since > IDLE_SECONDS)) {
            let_go(game, drawer, each);
        }
    }
    drift_map_release(&names);
    drift_drop_stale_materials(game, drawer);
    game->scene_has_gone = images->has_grown = false;
}

void drift_images_forget_renderer(drift_game_drawer *drawer)
{
    if (!drawer->renderer) {
        return;
    }
    drift_texture_destroy(drawer->renderer, drawer->check);
    for (uint32_t i = 0; i < drawer->images.all.count; ++i) {
        drift_scene_image *each = &drawer->images.all.items[i];
        drift_light_pattern_destroy(drawer->renderer, each->pattern);
        each->pattern = (drift_light_pattern){0};
        each->made = 0;
    }
}

void drift_images_release(drift_game *game, drift_game_drawer *drawer)
{
    while (drawer->images.all.count > 0) {
        let_go(game, drawer, drawer->images.all.items);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->images.all);
    drift_map_release(&drawer->images.by_key);
}
