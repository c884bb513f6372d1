// The models that a game's meshes and colliders name. Each is read once, or fails once.
#include "base/file.h"
#include "game/game.h"

#include <string.h>

static uint32_t add(drift_game *game, const char *name, drift_model *model, drift_error *failure)
{
    const drift_named_model named = {drift_arena_copy_text(&game->arena, name, strlen(name)), model,
                                     failure, .added = false};
    drift_map_set(&game->models_by_name, drift_hash_text(name), game->models.count);
    DRIFT_ARRAY_PUSH(game->desc.allocator, &game->models, named);
    return game->models.count - 1;
}

bool drift_game_add_model(drift_game *game, const char *name, drift_model *model,
                          drift_error *error)
{
    if (!model || drift_map_find(&game->models_by_name, drift_hash_text(name), NULL)) {
        drift_model_destroy(model);
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot add the model \"%s\": %s", name,
                          model ? "that name is taken" : "it is NULL");
    }
    const uint32_t index = add(game, name, model, NULL);
    game->models.items[index].added = true;
    return true;
}

bool drift_models_has_added(const drift_game *game, const char *name)
{
    uint32_t index;
    return drift_map_find(&game->models_by_name, drift_hash_text(name), &index) &&
           game->models.items[index].added;
}

typedef struct model_reader {
    drift_game *game;
    drift_watched_file *files;
} model_reader;

static void watch_file(void *user, const char *path)
{
    model_reader *reader = user;
    drift_watched_file **link = &reader->files;
    while (*link && strcmp((*link)->path, path) != 0) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = DRIFT_ARENA_NEW(&reader->game->arena, drift_watched_file, 1);
        (*link)->path = drift_arena_copy_text(&reader->game->arena, path, strlen(path));
    }
    (*link)->stamp = drift_file_stamp(path);
}

static drift_model *load(model_reader *reader, const char *path, bool defer_images,
                         drift_error *error)
{
    const drift_game_desc *desc = &reader->game->desc;
    const drift_model_options options = {.allocator = desc->allocator,
                                         .logger = desc->logger,
                                         .jobs = desc->jobs,
                                         .skip_images = desc->skip_images,
                                         .defer_images = defer_images,
                                         .reading = watch_file,
                                         .user = reader,
                                         .require_images = desc->require_images};
    watch_file(reader, path);
    return drift_model_load(path, &options, error);
}

static uint32_t read_file(drift_game *game, const char *name)
{
    model_reader reader = {game, NULL};
    drift_error failure = {DRIFT_ERROR_ARGUMENT, "a model's path is empty"};
    drift_model *model = *name ? load(&reader, drift_path_beside(&game->arena, game->home, name),
                                      game->defer_images, &failure)
                               : NULL;
    const uint32_t index = add(
        game, name, model,
        model ? NULL
              : memcpy(DRIFT_ARENA_NEW(&game->arena, drift_error, 1), &failure, sizeof(failure)));
    game->models.items[index].files = reader.files;
    return index;
}

uint32_t drift_models_find(drift_game *game, const char *name, drift_error *error)
{
    uint32_t index;
    if (!drift_map_find(&game->models_by_name, drift_hash_text(name), &index)) {
        index = read_file(game, name);
        if (game->models.items[index].failure && game->desc.scripting.predecessor) {
            drift_models_find(game->desc.scripting.predecessor, name, &(drift_error){0});
        }
    }
    const drift_error *failure = game->models.items[index].failure;
    if (failure) {
        drift_fail(error, failure->code, "%s", failure->message);
        return DRIFT_NONE;
    }
    return index;
}

const drift_model *drift_game_model(drift_game *game, const char *name, drift_error *error)
{
    const uint32_t index = drift_models_find(game, name, error);
    return index == DRIFT_NONE ? NULL : game->models.items[index].model;
}

void drift_models_release(drift_game *game)
{
    for (uint32_t i = 0; i < game->models.count; ++i) {
        drift_model_destroy(game->models.items[i].model);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &game->models);
    drift_map_release(&game->models_by_name);
}

uint32_t drift_models_version(const drift_game *game, const char *name)
{
    uint32_t index;
    return drift_map_find(&game->models_by_name, drift_hash_text(name), &index)
               ? game->models.items[index].version
               : 0;
}

static bool read_again(drift_game *game, uint32_t index, drift_error *error)
{
    drift_named_model *named = &game->models.items[index];
    for (drift_watched_file *file = named->files; file; file = file->next) {
        file->stamp = drift_file_stamp(file->path); // It may no longer name them all.
    }
    drift_model *model =
        load(&(model_reader){game, named->files}, named->files->path, false, error);
    if (!model) {
        named->files->stamp = 0; // So that the next reload refuses it too.
        return false;
    }
    drift_model *old = named->model;
    *named = (drift_named_model){named->name, model, .files = named->files,
                                 .version = named->version + 1};
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->model_changed) {
            each->module->model_changed(game, each->data, index);
        }
    }
    drift_model_destroy(old);
    game->reloads += 1;
    drift_game_catch_up(game, NULL);
    return true;
}

bool drift_files_have_changed(const drift_watched_file *files)
{
    bool changed = false;
    for (; files && files->path; files = files->next) {
        changed |= drift_file_exists(files->path) && drift_file_stamp(files->path) != files->stamp;
    }
    return changed;
}

bool drift_models_reload(drift_game *game, drift_error *error)
{
    bool read = true;
    for (uint32_t i = 0; i < game->models.count; ++i) {
        if (drift_files_have_changed(game->models.items[i].files)) {
            read &= read_again(game, i, read ? error : &(drift_error){0});
        }
    }
    return read;
}
