// The models that a game's meshes and colliders name. Each is read once, or fails once.
#include "base/file.h"
#include "game/game.h"

#include <string.h>

static uint32_t add(drift_game *game, const char *name, drift_model *model, drift_error *failure)
{
    const drift_named_model named = {drift_arena_copy_text(&game->arena, name, strlen(name)), model,
                                     failure, false};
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

static uint32_t read_file(drift_game *game, const char *name)
{
    const drift_game_desc *desc = &game->desc;
    const drift_model_options options = {.allocator = desc->allocator,
                                         .logger = desc->logger,
                                         .jobs = desc->jobs,
                                         .skip_images = desc->skip_images,
                                         .defer_images = game->defer_images};
    drift_error failure = {DRIFT_ERROR_ARGUMENT, "a model's path is empty"};
    drift_model *model = *name ? drift_model_load(drift_path_beside(&game->arena, game->home, name),
                                                  &options, &failure)
                               : NULL;
    return add(
        game, name, model,
        model ? NULL
              : memcpy(DRIFT_ARENA_NEW(&game->arena, drift_error, 1), &failure, sizeof(failure)));
}

uint32_t drift_models_find(drift_game *game, const char *name, drift_error *error)
{
    uint32_t index;
    if (!drift_map_find(&game->models_by_name, drift_hash_text(name), &index)) {
        index = read_file(game, name);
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
