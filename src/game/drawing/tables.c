// The light profiles and grades that components name. Each is read once, or fails once, until its
// file is edited.
#include "base/file.h"
#include "game/drawing/drawing.h"

#include <string.h>

static void release_unsent(drift_light_table *each)
{
    drift_light_profile_destroy(each->profile);
    each->profile = NULL;
    drift_color_table_release(&each->colors);
}

static void empty(drift_game_drawer *drawer, drift_light_table *each)
{
    release_unsent(each);
    if (drawer->renderer) {
        drift_texture_destroy(drawer->renderer, each->grade);
        drift_light_pattern_destroy(drawer->renderer, each->pattern);
    }
    *each = (drift_light_table){.is_grade = each->is_grade, .file = each->file};
}

static drift_light_table *entry_of(drift_game *game, drift_game_drawer *drawer, bool is_grade,
                                   const char *text)
{
    const uint64_t key = drift_hash_text(text) + is_grade;
    uint32_t index = drawer->tables.count;
    if (!drift_map_find(&drawer->tables_by_name, key, &index)) {
        drift_map_set(&drawer->tables_by_name, key, index);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->tables,
                         (drift_light_table){is_grade, .file = drift_watch_file(game, text)});
    }
    return &drawer->tables.items[index];
}

static bool is_current(const drift_light_table *each)
{
    return each->tried && each->stamp == each->file->stamp;
}

static bool read_file(drift_game *game, drift_game_drawer *drawer, drift_light_table *each,
                      drift_error *error)
{
    const drift_allocator *allocator = game->desc.allocator;
    const char *path = each->file->path;
    empty(drawer, each);
    each->tried = true;
    each->stamp = each->file->stamp;
    if (each->is_grade) {
        each->sound = drift_color_table_load(&each->colors, path, allocator, error);
    } else {
        each->profile = drift_light_profile_load(path, allocator, error);
        each->sound = each->profile;
    }
    return each->sound;
}

bool drift_light_table_load(drift_game *game, drift_game_drawer *drawer, bool is_grade,
                            drift_text name, drift_error *error)
{
    drift_light_table *each =
        name.id ? entry_of(game, drawer, is_grade, drift_text_read(game->entities, name)) : NULL;
    if (each && !(is_current(each) && each->sound)) {
        // One that is refused is tried again, by whatever names it next.
        each->tried = read_file(game, drawer, each, error);
    }
    return !each || each->sound;
}

static bool upload(drift_renderer *renderer, drift_light_table *each, drift_error *error)
{
    if (each->is_grade) {
        each->grade = drift_texture_create_grade(renderer, &each->colors, error);
    } else {
        each->pattern = drift_light_pattern_from_profile(renderer, each->profile, error);
    }
    release_unsent(each);
    each->sound = each->pattern.generation || each->grade.generation;
    return each->sound;
}

static drift_light_table find(drift_game *game, drift_game_drawer *drawer, bool is_grade,
                              const char *name)
{
    if (!*name) {
        return (drift_light_table){0};
    }
    drift_light_table *each = entry_of(game, drawer, is_grade, name);
    drift_error cause;
    // A scene's have been checked, so play or an edit is at fault, and the game runs on.
    if (!is_current(each) && !read_file(game, drawer, each, &cause)) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
    }
    if ((each->profile || each->colors.colors) && !upload(drawer->renderer, each, &cause)) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s: %s", each->file->path, cause.message);
    }
    return *each;
}

drift_light_pattern drift_profile_named(drift_game *game, drift_game_drawer *drawer,
                                        drift_text name)
{
    return find(game, drawer, false, name.id ? drift_text_read(game->entities, name) : "").pattern;
}

drift_texture drift_grade_named(drift_game *game, const char *name)
{
    drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    return drawer ? find(game, drawer, true, name).grade : (drift_texture){0};
}

void drift_light_tables_release(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->tables.count; ++i) {
        empty(drawer, &drawer->tables.items[i]);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->tables);
    drift_map_release(&drawer->tables_by_name);
}
