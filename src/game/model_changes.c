// Freeing a game's models, and reading them again after an edit.
#include "game/models.h"

// They are cut again as they are wanted, so that one whose node has gone is no fault in itself.
static void forget_pieces(drift_game *game, uint32_t whole)
{
    drift_named_model *all = game->models.items;
    for (uint32_t i = whole + 1; i < game->models.count; ++i) {
        if (all[i].whole == whole) {
            all[i] = (drift_named_model){all[i].name, .version = all[i].version, .whole = whole};
        }
    }
    drift_pieces_destroy(all[whole].pieces);
    all[whole].pieces = NULL;
}

static void tell_to_forget(drift_game *game, uint32_t index)
{
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->forget_model) {
            each->module->forget_model(game, each->data, index);
        }
    }
    game->models_changed = true;
}

void drift_models_free(drift_game *game, uint32_t index)
{
    drift_named_model *named = &game->models.items[index];
    if (!named->model || named->kept || named->whole != DRIFT_NONE) {
        return;
    }
    named->hash = index < game->starting_models ? drift_hash_model(named->model) : 0;
    tell_to_forget(game, index);
    if (drift_asset_unload(game->assets, named->asset)) {
        named->model = NULL;
        forget_pieces(game, index);
    }
}

static void tell_of_change(drift_game *game, uint32_t index)
{
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->model_changed) {
            each->module->model_changed(game, each->data, index);
        }
    }
}

// A piece whose node has gone keeps its version, and so the shapes that were made of it, until the
// scenes have had their turn to drop it.
static void take_new_content(drift_game *game, uint32_t index)
{
    drift_named_model *whole = &game->models.items[index];
    tell_to_forget(game, index);
    forget_pieces(game, index);
    whole->model = drift_named_content(game, whole)->model;
    whole->failure = NULL;
    whole->version += 1;
    for (drift_named_model *each = whole; each < game->models.items + game->models.count; ++each) {
        if (each->whole == index &&
            drift_map_find(&drift_named_pieces(game, whole)->by_name,
                           drift_hash_text(drift_piece_mark(each->name) + 1), NULL)) {
            each->version = whole->version;
        }
    }
    tell_of_change(game, index);
}

void drift_models_end_reload(drift_game *game)
{
    uint32_t told = DRIFT_NONE;
    for (uint32_t i = 0; i < game->models.count; ++i) {
        const uint32_t whole = drift_models_whole(game, i);
        if (game->models.items[i].version == game->models.items[whole].version) {
            continue;
        }
        game->models.items[i].version = game->models.items[whole].version;
        if (whole != told) {
            tell_of_change(game, whole);
        }
        told = whole;
    }
    if (told != DRIFT_NONE) {
        drift_game_catch_up(game, NULL);
    }
}

// A refusal leaves its stamps as they were, so the next reload refuses it too.
static bool read_again(drift_game *game, drift_asset asset, drift_error *error)
{
    drift_asset_content *old = drift_asset_reload(game->assets, asset, error);
    if (!old) {
        return false;
    }
    // One file may go by several names.
    for (uint32_t i = 0; i < game->models.count; ++i) {
        const drift_asset own = game->models.items[i].asset;
        if (own.slot == asset.slot && own.generation == asset.generation) {
            take_new_content(game, i);
        }
    }
    drift_asset_content_destroy(game->assets, old);
    game->reloads += 1;
    drift_game_catch_up(game, NULL);
    return true;
}

bool drift_models_reload(drift_game *game, drift_error *error)
{
    bool read = true;
    for (uint32_t i = 0; i < game->models.count; ++i) {
        if (drift_files_have_changed(drift_models_files(game, i))) {
            read &= read_again(game, game->models.items[i].asset, read ? error : &(drift_error){0});
        }
    }
    return read;
}
