// The panoramas, cookies, light profiles and grades that components name. Each is read once, or
// fails once, until its file is edited.
#include "base/file.h"
#include "content/image/parts.h"
#include "game/assets/assets.h"
#include "game/drawing/drawing.h"

#include <string.h>

static const drift_device_profile *profile_of(const drift_game *game)
{
    static const drift_device_profile none = {0};
    return game->assets ? &game->assets->profile : &none;
}

bool drift_game_load_image(const drift_game *game, drift_image *image, const char *path,
                           drift_error *error)
{
    const drift_model_options options = {.allocator = game->desc.allocator,
                                         .logger = game->desc.logger,
                                         .convert = game->desc.convert};
    drift_arena scratch = {.allocator = game->desc.allocator};
    const char *chosen = drift_variant_path(&scratch, path, profile_of(game), error);
    const bool loaded =
        chosen && ((game->assets && drift_assets_take_image(game->assets, chosen, image)) ||
                   drift_image_load_converted(image, chosen, &options, error));
    drift_arena_release(&scratch);
    return loaded;
}

bool drift_image_has_variants(const drift_game *game, const char *path)
{
    drift_arena scratch = {.allocator = game->desc.allocator};
    drift_settings_file file;
    const bool has =
        drift_variants_read(&file, &scratch, path, &(drift_error){0}) && file.variant_count > 0;
    drift_arena_release(&scratch);
    return has;
}

bool drift_image_has_better_variant(const drift_game *game, const char *path)
{
    drift_arena scratch = {.allocator = game->desc.allocator};
    drift_error ignored;
    const char *plain = drift_variant_path(&scratch, path, &(drift_device_profile){0}, &ignored);
    const char *best = drift_variant_path(&scratch, path, profile_of(game), &ignored);
    const bool differs = plain && best && strcmp(plain, best) != 0;
    drift_arena_release(&scratch);
    return differs;
}

bool drift_panorama_load(const drift_game *game, drift_image *image, const char *path,
                         drift_error *error)
{
    if (!drift_game_load_image(game, image, path, error)) {
        return false;
    }
    if (!image->cube &&
        (drift_image_decompressed(image->format) != DRIFT_IMAGE_RGBA32F || image->layers > 1)) {
        drift_image_release(image);
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: a panorama must be a Radiance .hdr or an EXR file, which holds true "
                          "brightness; or a DDS or KTX2 file of one picture in floats or BC6H, or "
                          "of a cube",
                          path);
    }
    return true;
}

static void release_unsent(drift_light_image *each)
{
    drift_image_release(&each->image);
    drift_light_profile_destroy(each->profile);
    each->profile = NULL;
    drift_color_table_release(&each->table);
}

static void empty(drift_game_drawer *drawer, drift_light_image *each)
{
    release_unsent(each);
    if (drawer->renderer) {
        drift_texture_destroy(drawer->renderer, each->panorama);
        drift_texture_destroy(drawer->renderer, each->grade);
        drift_light_pattern_destroy(drawer->renderer, each->pattern);
    }
    *each = (drift_light_image){.kind = each->kind, .file = each->file};
}

const drift_watched_file *drift_watch_image(drift_game *game, const char *name)
{
    drift_arena scratch = {.allocator = game->desc.allocator};
    const char *path = drift_path_beside(&scratch, game->home, name);
    drift_watched_file *file = drift_files_watching(game->light_files, path);
    if (!file) {
        file = DRIFT_ARENA_NEW(&game->arena, drift_watched_file, 1);
        *file = (drift_watched_file){drift_arena_copy_text(&game->arena, path, strlen(path)),
                                     drift_file_stamp(path), game->light_files};
        game->light_files = file;
    }
    drift_arena_release(&scratch);
    return file;
}

static drift_light_image *entry_of(drift_game *game, drift_game_drawer *drawer,
                                   drift_light_image_kind kind, const char *text)
{
    const uint64_t key = drift_hash_text(text) + kind;
    uint32_t index = drawer->images.count;
    if (!drift_map_find(&drawer->images_by_name, key, &index)) {
        drift_map_set(&drawer->images_by_name, key, index);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->images,
                         (drift_light_image){.kind = kind, .file = drift_watch_image(game, text)});
    }
    return &drawer->images.items[index];
}

static bool is_current(const drift_light_image *each)
{
    return each->tried && each->stamp == each->file->stamp;
}

static bool read_file(drift_game *game, drift_game_drawer *drawer, drift_light_image *each,
                      drift_error *error)
{
    const drift_allocator *allocator = game->desc.allocator;
    const char *path = each->file->path;
    empty(drawer, each);
    each->tried = true;
    each->stamp = each->file->stamp;
    if (each->kind == DRIFT_LIGHT_IMAGE_PROFILE) {
        each->profile = drift_light_profile_load(path, allocator, error);
        each->sound = each->profile;
    } else if (each->kind == DRIFT_LIGHT_IMAGE_GRADE) {
        each->sound = drift_color_table_load(&each->table, path, allocator, error);
    } else {
        each->sound = each->kind == DRIFT_LIGHT_IMAGE_COOKIE
                          ? drift_game_load_image(game, &each->image, path, error)
                          : drift_panorama_load(game, &each->image, path, error);
    }
    return each->sound;
}

bool drift_light_image_load(drift_game *game, drift_game_drawer *drawer,
                            drift_light_image_kind kind, drift_text name, drift_error *error)
{
    drift_light_image *each =
        name.id ? entry_of(game, drawer, kind, drift_text_read(game->entities, name)) : NULL;
    if (each && !(is_current(each) && each->sound)) {
        // One that is refused is tried again, by whatever names it next.
        each->tried = read_file(game, drawer, each, error);
    }
    return !each || each->sound;
}

static bool upload(drift_renderer *renderer, drift_light_image *each, drift_error *error)
{
    if (each->profile) {
        each->pattern = drift_light_pattern_from_profile(renderer, each->profile, error);
    } else if (each->table.colors) {
        each->grade = drift_texture_create_grade(renderer, &each->table, error);
    } else if (each->kind == DRIFT_LIGHT_IMAGE_COOKIE) {
        each->pattern = drift_light_pattern_from_image(renderer, &each->image, error);
    } else {
        each->panorama = drift_texture_create(renderer, &each->image, DRIFT_IMAGE_DATA, error);
    }
    release_unsent(each);
    each->sound = each->pattern.generation || each->panorama.generation || each->grade.generation;
    return each->sound;
}

static drift_light_image find(drift_game *game, drift_game_drawer *drawer,
                              drift_light_image_kind kind, const char *name)
{
    if (!*name) {
        return (drift_light_image){0};
    }
    drift_light_image *each = entry_of(game, drawer, kind, name);
    drift_error cause;
    // A scene's have been checked, so play or an edit is at fault, and the game runs on.
    if (!is_current(each) && !read_file(game, drawer, each, &cause)) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
    }
    if (each->profile || each->table.colors || each->image.pixels) {
        drawer->has_new_panorama |= kind == DRIFT_LIGHT_IMAGE_PANORAMA;
        if (!upload(drawer->renderer, each, &cause)) {
            drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s: %s", each->file->path,
                         cause.message);
        }
    }
    each->shown = true;
    return *each;
}

drift_light_image drift_light_image_find(drift_game *game, drift_game_drawer *drawer,
                                         drift_light_image_kind kind, drift_text name)
{
    return find(game, drawer, kind, name.id ? drift_text_read(game->entities, name) : "");
}

drift_texture drift_grade_named(drift_game *game, const char *name)
{
    drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    return drawer ? find(game, drawer, DRIFT_LIGHT_IMAGE_GRADE, name).grade : (drift_texture){0};
}

void drift_light_images_suit_renderer(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->images.count; ++i) {
        if (drift_image_has_better_variant(game, drawer->images.items[i].file->path)) {
            empty(drawer, &drawer->images.items[i]);
        }
    }
}

void drift_light_images_end_frame(drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->images.count; ++i) {
        drift_light_image *each = &drawer->images.items[i];
        if (drawer->has_new_panorama && each->panorama.generation && !each->shown) {
            empty(drawer, each);
        }
        each->shown = false;
    }
    drawer->has_new_panorama = false;
}

void drift_light_images_release(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->images.count; ++i) {
        empty(drawer, &drawer->images.items[i]);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->images);
    drift_map_release(&drawer->images_by_name);
}
