// A player's bindings and settings, from one run to the next.
#include "game/game.h"

#include <stdio.h>
#include <string.h>

#define SUBFOLDER "/input"

static drift_store *open_store(const drift_game *game, drift_error *error)
{
    char folder[DRIFT_PATH_SIZE];
    char path[DRIFT_PATH_SIZE + sizeof(SUBFOLDER)];
    if (game->local.store) {
        return game->local.store;
    }
    if (!game->desc.id || !*game->desc.id) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "the game has no \"id\" to name its folder");
        return NULL;
    }
    if (!drift_data_folder(game->desc.id, folder, error)) {
        return NULL;
    }
    snprintf(path, sizeof(path), "%s" SUBFOLDER, folder);
    return drift_store_in_folder(game->desc.allocator, path, error);
}

static void close_store(const drift_game *game, drift_store *store)
{
    drift_store_destroy(store == game->local.store ? NULL : store);
}

// A store will not write over a damaged file, but removing that sets it aside.
static bool write_to(drift_store *store, const char *text, drift_error *error)
{
    const char *old;
    const bool removes = !text || !drift_store_get(store, DRIFT_KEPT_INPUT_KEY, &old, error);
    return (!removes || drift_store_remove(store, DRIFT_KEPT_INPUT_KEY, error)) &&
           (!text || drift_store_set(store, DRIFT_KEPT_INPUT_KEY, text, error));
}

static void save(drift_game *game)
{
    drift_error cause;
    drift_buffer text = {.allocator = game->desc.allocator};
    const bool differs = drift_input_write(game, &text);
    drift_store *store = open_store(game, &cause);
    const bool saved = store && write_to(store, differs ? text.bytes : NULL, &cause);
    if (!saved && !game->local.save_failed) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "the controls are not saved: %s",
                     cause.message);
    }
    game->local.save_failed = !saved;
    close_store(game, store);
    drift_buffer_release(&text);
}

static void load(drift_game *game)
{
    drift_error cause;
    const char *text = NULL;
    drift_store *store = open_store(game, &cause);
    // With no store there is nothing to lose, and the first change will say why.
    const bool loaded = !store || (drift_store_get(store, DRIFT_KEPT_INPUT_KEY, &text, &cause) &&
                                   (!text || drift_input_read(game, text, strlen(text), &cause)));
    if (!loaded) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "the saved controls cannot be read, so the game's own are used: %s",
                     cause.message);
    }
    close_store(game, store);
}

void drift_game_keep_input(drift_game *game, drift_store *store)
{
    drift_local_input *local = &game->local;
    if (local->save) {
        // What it has loaded is not the game's own.
        local->save = NULL;
        drift_game_reset_input(game);
    }
    memcpy(local->own_actions, game->actions, sizeof(game->actions));
    local->own_settings = local->settings;
    local->store = store;
    local->save = save;
    load(game);
}
