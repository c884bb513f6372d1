// The models that a game's meshes and colliders name. Each is read once, or fails once, and is then
// held until the game ends.
#include "base/file.h"
#include "game/assets/assets.h"
#include "game/assets/nodes.h"
#include "game/game.h"

#include <string.h>

drift_assets *drift_game_assets(drift_game *game)
{
    if (!game->assets) {
        const drift_game_desc *own = &game->desc;
        drift_assets_desc desc = drift_assets_defaults();
        desc.allocator = own->allocator;
        desc.logger = own->logger;
        desc.jobs = own->jobs;
        desc.convert = own->convert;
        desc.watch = own->scripting.editing;
        desc.skip_images = own->skip_images;
        desc.require_images = own->require_images;
        game->assets = drift_assets_create(&desc);
    }
    game->assets->home = game->home;
    return game->assets;
}

static drift_error *keep_failure(drift_game *game, const drift_error *failure)
{
    return memcpy(DRIFT_ARENA_NEW(&game->arena, drift_error, 1), failure, sizeof(*failure));
}

static uint32_t add(drift_game *game, const char *name, drift_named_model named)
{
    named.name = drift_arena_copy_text(&game->arena, name, strlen(name));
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
    drift_asset_entry *entry = drift_assets_add(drift_game_assets(game), name, model);
    entry->quiet = true;
    add(game, name,
        (drift_named_model){
            .model = model, .asset = entry->handle, .added = true, .whole = DRIFT_NONE});
    return true;
}

bool drift_models_has_added(const drift_game *game, const char *name)
{
    uint32_t index;
    return drift_map_find(&game->models_by_name, drift_hash_text(name), &index) &&
           game->models.items[index].added;
}

static drift_asset_content *content_of(const drift_game *game, const drift_named_model *named)
{
    const drift_asset_entry *entry =
        game->assets ? drift_asset_find(game->assets, named->asset) : NULL;
    return entry ? entry->content : NULL;
}

static drift_named_model read_file(drift_game *game, const char *name)
{
    drift_named_model named = {.whole = DRIFT_NONE};
    drift_error failure = {DRIFT_ERROR_ARGUMENT, "a model's path is empty"};
    const drift_asset_stage wanted =
        game->defer_images ? DRIFT_STAGE_READING : DRIFT_STAGE_DECODING;
    named.asset = *name ? drift_assets_pin_model(drift_game_assets(game), name) : named.asset;
    if (*name && drift_asset_wait(game->assets, named.asset, wanted, &failure)) {
        named.model = content_of(game, &named)->model;
    } else {
        named.failure = keep_failure(game, &failure);
    }
    return named;
}

static drift_pieces *pieces_of(const drift_game *game, drift_named_model *whole)
{
    whole->pieces =
        whole->pieces ? whole->pieces : drift_pieces_make(game->desc.allocator, whole->model);
    return whole->pieces;
}

static void cut_piece(drift_game *game, drift_named_model *named, const char *node)
{
    drift_named_model *whole = &game->models.items[named->whole];
    drift_error cause;
    named->piece = whole->model ? drift_pieces_find(pieces_of(game, whole), node, &cause) : NULL;
    named->model = named->piece ? drift_piece_model(whole->pieces, named->piece) : NULL;
    named->failure = whole->failure;
    if (whole->model && !named->piece) {
        drift_fail(&cause, cause.code, "%s: %s", whole->name, cause.message);
        named->failure = keep_failure(game, &cause);
    }
}

static uint32_t find_or_read(drift_game *game, const char *name)
{
    uint32_t index;
    if (drift_map_find(&game->models_by_name, drift_hash_text(name), &index)) {
        return index;
    }
    const char *mark = drift_piece_mark(name);
    drift_named_model named = {0};
    if (mark) {
        named.whole =
            find_or_read(game, drift_arena_copy_text(&game->arena, name, (size_t)(mark - name)));
        cut_piece(game, &named, mark + 1);
    } else {
        named = read_file(game, name);
    }
    if (named.failure && game->desc.scripting.predecessor) {
        find_or_read(game->desc.scripting.predecessor, name);
    }
    return add(game, name, named);
}

uint32_t drift_models_find(drift_game *game, const char *name, drift_error *error)
{
    const uint32_t index = find_or_read(game, name);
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

const drift_pieces *drift_models_pieces(drift_game *game, const char *name, drift_error *error)
{
    const uint32_t index = drift_models_find(game, name, error);
    return index == DRIFT_NONE ? NULL : pieces_of(game, &game->models.items[index]);
}

const drift_watched_file *drift_models_files(const drift_game *game, uint32_t index)
{
    const drift_asset_content *content = content_of(game, &game->models.items[index]);
    return content ? content->files : NULL;
}

void drift_models_release(drift_game *game)
{
    for (uint32_t i = 0; i < game->models.count; ++i) {
        drift_pieces_destroy(game->models.items[i].pieces);
    }
    drift_assets_destroy(game->assets);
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

static void tell_of_change(drift_game *game, uint32_t index)
{
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->model_changed) {
            each->module->model_changed(game, each->data, index);
        }
    }
}

// One file may go by several names, and each of those may have pieces, which come after it.
static void take_new_content(drift_game *game, drift_asset asset)
{
    const drift_allocator *allocator = game->desc.allocator;
    DRIFT_ARRAY(uint32_t) changed = {0};
    DRIFT_ARRAY(drift_pieces *) old = {0};
    for (uint32_t i = 0; i < game->models.count; ++i) {
        drift_named_model *named = &game->models.items[i];
        const drift_asset own =
            named->whole == DRIFT_NONE ? named->asset : game->models.items[named->whole].asset;
        if (own.slot != asset.slot || own.generation != asset.generation) {
            continue;
        }
        DRIFT_ARRAY_PUSH(allocator, &changed, i);
        DRIFT_ARRAY_PUSH(allocator, &old, named->pieces);
        named->pieces = NULL;
        named->version += 1;
        if (named->whole == DRIFT_NONE) {
            named->model = content_of(game, named)->model;
            named->failure = NULL;
        } else {
            cut_piece(game, named, drift_piece_mark(named->name) + 1);
        }
    }
    for (uint32_t i = 0; i < changed.count; ++i) {
        tell_of_change(game, changed.items[i]);
    }
    for (uint32_t i = 0; i < old.count; ++i) {
        drift_pieces_destroy(old.items[i]);
    }
    DRIFT_ARRAY_FREE(allocator, &changed);
    DRIFT_ARRAY_FREE(allocator, &old);
}

// A refusal leaves its stamps as they were, so the next reload refuses it too.
static bool read_again(drift_game *game, drift_asset asset, drift_error *error)
{
    drift_asset_content *old = drift_asset_reload(game->assets, asset, error);
    if (!old) {
        return false;
    }
    take_new_content(game, asset);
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
