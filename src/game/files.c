#include "game/assets/nodes.h"
#include "game/file_kind.h"
#include "game/game.h"

#include <string.h>

const drift_file_edition *drift_files_find(const drift_game *game, const char *name)
{
    for (uint32_t i = game->files.all.count; i-- > 0;) {
        const drift_file_edition *each = &game->files.all.items[i];
        if (each->edition <= game->files.edition && strcmp(each->name, name) == 0) {
            return each;
        }
    }
    return NULL;
}

void drift_files_add(drift_game *game, const char *name, drift_bytes text, uint32_t edition)
{
    const size_t name_size = strlen(name) + 1;
    char *block =
        memcpy(drift_allocate(game->desc.allocator, name_size + text.size + 1, 1), name, name_size);
    const drift_bytes copy = {text.data ? memcpy(block + name_size, text.data, text.size) : NULL,
                              text.size};
    DRIFT_ARRAY_PUSH(game->desc.allocator, &game->files.all,
                     (drift_file_edition){block, copy, edition});
}

void drift_files_drop(drift_game *game, uint32_t edition)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->files.all.count; ++i) {
        if (game->files.all.items[i].edition < edition) {
            game->files.all.items[kept++] = game->files.all.items[i];
        } else {
            drift_free(game->desc.allocator, game->files.all.items[i].name);
        }
    }
    game->files.all.count = kept;
}

// NULL if the game does not keep such a file.
static const char *kept_name(const drift_game *game, const char *path)
{
    const size_t folder = (size_t)(drift_path_name(game->home) - game->home);
    return game->desc.scripting.editing && strncmp(path, game->home, folder) == 0 ? path + folder
                                                                                  : NULL;
}

// If this game cannot start, the one that runs on must notice when the cause is mended.
static void note_first_look(drift_game *game, const char *name, drift_bytes text)
{
    drift_game *predecessor = game->desc.scripting.predecessor;
    drift_files_add(game, name, text, 0);
    if (predecessor && !drift_files_find(predecessor, name)) {
        drift_files_add(predecessor, name, text, 0);
    }
}

bool drift_game_has_file(drift_game *game, const char *path)
{
    const char *name = kept_name(game, path);
    const drift_file_edition *known = name ? drift_files_find(game, name) : NULL;
    const bool exists = known ? known->text.data != NULL : drift_file_exists(path);
    if (name && !known && !exists) {
        note_first_look(game, name, (drift_bytes){0});
    }
    return exists;
}

bool drift_game_read_afresh(drift_game *game, drift_arena *arena, const char *path, size_t limit,
                            drift_bytes *bytes, drift_error *error)
{
    if (drift_piece_mark(drift_path_name(path))) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s: only a `mesh` or a `collider` can name one node of a model", path);
    }
    return drift_names_model(path, strlen(path))
               ? drift_model_scene_write(game, arena, path, bytes, error)
               : drift_file_read_up_to(arena, path, limit, bytes, error);
}

bool drift_game_read_file(drift_game *game, drift_arena *arena, const char *path, size_t limit,
                          drift_bytes *bytes, drift_error *error)
{
    const char *name = kept_name(game, path);
    if (!name) {
        return drift_game_read_afresh(game, arena, path, limit, bytes, error);
    }
    const drift_file_edition *known = drift_files_find(game, name);
    if (known && known->text.data && known->text.size <= limit) {
        *bytes = (drift_bytes){(const uint8_t *)drift_arena_copy_text(
                                   arena, (const char *)known->text.data, known->text.size),
                               known->text.size};
        return true;
    }
    const bool read = drift_game_read_afresh(game, arena, path, limit, bytes, error);
    // One that was missing stays so until an edit brings it, or a rollback could find it there.
    if (known && read) {
        return drift_fail(error, DRIFT_ERROR_FILE,
                          "%s: this was not there when the game looked for it", path);
    }
    if (!known && (!read || bytes->size <= DRIFT_LARGEST_KEPT_FILE)) {
        note_first_look(game, name, read ? *bytes : (drift_bytes){0});
    }
    return read;
}

const drift_watched_file *drift_watch_file(drift_game *game, const char *name)
{
    drift_arena scratch = {.allocator = game->desc.allocator};
    const char *path = drift_path_beside(&scratch, game->home, name);
    drift_watched_file *file = drift_files_watching(game->watched_files, path);
    if (!file) {
        file = DRIFT_ARENA_NEW(&game->arena, drift_watched_file, 1);
        *file = (drift_watched_file){drift_arena_copy_text(&game->arena, path, strlen(path)),
                                     drift_file_stamp(path), game->watched_files};
        game->watched_files = file;
    }
    drift_arena_release(&scratch);
    return file;
}

void drift_game_name_sounds(drift_game *game, const char *name)
{
    for (uint32_t i = 0; i < game->sound_file_count; ++i) {
        if (drift_same_file(drift_watch_file(game, game->sound_files[i])->path,
                            drift_watch_file(game, name)->path)) {
            return;
        }
    }
    game->sound_files[game->sound_file_count++] =
        drift_arena_copy_text(&game->arena, name, strlen(name));
}
