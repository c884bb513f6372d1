#include "game/flow/folder.h"

#include "base/system.h"

#include "base/file.h"

#include <string.h>

typedef struct neighbors {
    drift_arena arena;
    const char *folder; // as the wrong name has it
    const char *extension;
    DRIFT_ARRAY(const char *) names;
} neighbors;

// In order, so that the message is the same on every machine.
static void note_neighbor(void *user, const char *name)
{
    neighbors *near = user;
    if (*name == '.' || strcmp(name, DRIFT_MANIFEST) == 0 ||
        !drift_path_has_extension(name, near->extension)) {
        return;
    }
    const char *kept = drift_path_beside(&near->arena, near->folder, name);
    DRIFT_ARRAY_PUSH(near->arena.allocator, &near->names, kept);
    for (const char **at = near->names.items + near->names.count - 1;
         at > near->names.items && strcmp(at[-1], kept) > 0; --at) {
        at[0] = at[-1];
        at[-1] = kept;
    }
}

bool drift_game_require_file(drift_game *game, const char *name, drift_error *error)
{
    const char *dot = strrchr(drift_path_name(name), '.');
    neighbors near = {.arena.allocator = game->desc.allocator, .folder = name};
    near.extension = dot ? dot : "";
    const char *path = drift_path_beside(&near.arena, game->home, name);
    const bool exists = drift_game_has_file(game, path);
    if (!exists) {
        drift_suggestion suggestion = {.wrong = name};
        drift_folder_list(drift_path_beside(&near.arena, path, "."), note_neighbor, &near,
                          &(drift_error){0});
        for (uint32_t i = 0; i < near.names.count; ++i) {
            drift_suggestion_offer(&suggestion, near.names.items[i]);
        }
        drift_fail(error, DRIFT_ERROR_FILE, "there is no file \"%s\"; %s", name,
                   near.names.count ? drift_suggestion_advice(&suggestion)
                                    : "give its path from the game's folder");
    }
    DRIFT_ARRAY_FREE(near.arena.allocator, &near.names);
    drift_arena_release(&near.arena);
    return exists;
}

static bool require_named(drift_game *game, const drift_json *name, drift_error *error)
{
    drift_error cause;
    return (drift_game_check_path(game, name->string, &cause) &&
            drift_game_require_file(game, name->string, &cause)) ||
           drift_json_fail(error, game->home, name->place, "%s", cause.message);
}

// Less its last part, unless that is "..", or a link that makes this another folder.
static const char *folder_above(drift_arena *arena, const char *folder)
{
    const char *climbed = drift_path_beside(arena, folder, "../");
    const size_t length = strlen(folder);
    const char *trimmed =
        drift_path_beside(arena, drift_arena_copy_text(arena, folder, length - (length > 0)), "");
    drift_buffer one = {.allocator = arena->allocator};
    drift_buffer other = one;
    const bool same = drift_system_real_path(climbed, &one) &&
                      drift_system_real_path(drift_path_beside(arena, trimmed, "."), &other) &&
                      strcmp(one.bytes, other.bytes) == 0;
    drift_buffer_release(&one);
    drift_buffer_release(&other);
    return same ? trimmed : climbed;
}

const char *drift_manifest_above(drift_arena *arena, const char *path, const char **name)
{
    drift_buffer real = {.allocator = arena->allocator};
    const char *manifest = NULL;
    const char *folder = drift_path_beside(arena, path, "");
    for (size_t end = drift_system_real_path(path, &real) ? real.size : 0;
         end-- > 0 && !manifest;) {
        if (real.bytes[end] != '/') {
            continue;
        }
        const char *candidate = drift_path_beside(arena, folder, DRIFT_MANIFEST);
        manifest = drift_file_exists(candidate) ? candidate : NULL;
        *name = drift_arena_copy_text(arena, real.bytes + end + 1, real.size - end - 1);
        folder = folder_above(arena, folder);
    }
    drift_buffer_release(&real);
    return manifest;
}

// Sets `scene` if the path is one of its game's.
static const char *manifest_of(drift_game *game, const char *path, const char **scene)
{
    if (!drift_folder_exists(path)) {
        return strcmp(drift_path_name(path), DRIFT_MANIFEST) == 0
                   ? drift_arena_copy_text(&game->arena, path, strlen(path))
                   : drift_manifest_above(&game->arena, path, scene);
    }
    drift_buffer joined = {.allocator = game->desc.allocator};
    drift_buffer_print(&joined, "%s%s" DRIFT_MANIFEST, path,
                       drift_path_has_extension(path, "/") ? "" : "/");
    path = drift_arena_copy_text(&game->arena, joined.bytes, joined.size);
    drift_buffer_release(&joined);
    return path;
}

bool drift_folder_open(drift_game *game, drift_error *error)
{
    const char *scene = NULL;
    const char *path = game->desc.scene ? manifest_of(game, game->desc.scene, &scene) : NULL;
    if (!path) {
        return true;
    }
    drift_manifest manifest = {.arena = &game->arena, .desc = &game->desc};
    drift_bytes bytes;
    game->home = path;
    if (!drift_game_read_file(game, &game->arena, path, DRIFT_MAX_FILE_SIZE, &bytes, error) ||
        !drift_manifest_parse(&manifest, path, bytes.data, bytes.size, error) ||
        (!scene && !require_named(game, manifest.scene, error))) {
        return false;
    }
    // A game of compiled scripts need not have their sources.
    const drift_json *scripts =
        game->desc.scripting.program ? NULL : drift_json_find(manifest.root, "scripts");
    for (uint32_t i = 0; scripts && i < scripts->count; ++i) {
        if (!require_named(game, &scripts->items[i], error)) {
            return false;
        }
    }
    if (manifest.sounds) {
        if (!require_named(game, drift_json_find(manifest.root, "sounds"), error)) {
            return false;
        }
        drift_game_name_sounds(game, manifest.sounds);
    }
    game->layers = manifest.layers;
    game->local.settings = manifest.input;
    game->first_scene = drift_path_beside(&game->arena, "", scene ? scene : manifest.scene->string);
    while (strncmp(game->first_scene, "./", 2) == 0) {
        game->first_scene += 2;
    }
    game->desc.scene = drift_path_beside(&game->arena, path, game->first_scene);
    return true;
}

uint32_t drift_game_layer(const drift_game *game, const char *name, drift_error *error)
{
    return drift_layer_named(game->layers, name, error);
}
