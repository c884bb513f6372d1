// The models that a game's meshes and colliders name. Each is read once, or fails once. One that a
// scene has read may be freed with that scene, but keeps its index.
#include "game/models.h"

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

static uint32_t index_of(const drift_game *game, const char *name)
{
    uint32_t index;
    return drift_map_find(&game->models_by_name, drift_hash_text(name), &index) ? index
                                                                                : DRIFT_NONE;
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
    if (!model || index_of(game, name) != DRIFT_NONE) {
        drift_model_destroy(model);
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot add the model \"%s\": %s", name,
                          model ? "that name is taken" : "it is NULL");
    }
    drift_asset_entry *entry = drift_assets_add(drift_game_assets(game), name, model);
    entry->quiet = true;
    add(game, name,
        (drift_named_model){.model = model,
                            .asset = entry->handle,
                            .added = true,
                            .kept = true,
                            .whole = DRIFT_NONE});
    game->models_changed = true;
    return true;
}

bool drift_models_has_added(const drift_game *game, const char *name)
{
    const uint32_t index = index_of(game, name);
    return index != DRIFT_NONE && game->models.items[index].added;
}

drift_asset_content *drift_named_content(const drift_game *game, const drift_named_model *named)
{
    const drift_asset_entry *entry =
        game->assets ? drift_asset_find(game->assets, named->asset) : NULL;
    return entry ? entry->content : NULL;
}

static void read_file(drift_game *game, drift_named_model *named)
{
    drift_error failure = {DRIFT_ERROR_ARGUMENT, "a model's path is empty"};
    const drift_asset_stage wanted =
        game->defer_images ? DRIFT_STAGE_READING : DRIFT_STAGE_DECODING;
    if (*named->name && !named->asset.generation) {
        named->asset = drift_assets_pin_model(drift_game_assets(game), named->name);
    }
    // Play would want it again, and would then have to wait for it again.
    named->kept |= game->started && !game->placing_scene;
    if (*named->name && drift_asset_wait(game->assets, named->asset, wanted, &failure)) {
        named->model = drift_named_content(game, named)->model;
    } else {
        named->failure = keep_failure(game, &failure);
    }
}

drift_pieces *drift_named_pieces(const drift_game *game, drift_named_model *whole)
{
    whole->pieces =
        whole->pieces ? whole->pieces : drift_pieces_make(game->desc.allocator, whole->model);
    return whole->pieces;
}

static void cut_piece(drift_game *game, drift_named_model *named)
{
    drift_named_model *whole = &game->models.items[named->whole];
    const char *node = drift_piece_mark(named->name) + 1;
    drift_error cause = {0};
    named->piece =
        whole->model ? drift_pieces_find(drift_named_pieces(game, whole), node, &cause) : NULL;
    named->model = named->piece ? drift_piece_model(whole->pieces, named->piece) : NULL;
    named->failure = whole->failure;
    if (whole->model && !named->piece) {
        drift_fail(&cause, cause.code, "%s: %s", whole->name, cause.message);
        named->failure = keep_failure(game, &cause);
    }
}

static uint32_t find_or_add(drift_game *game, const char *name)
{
    const uint32_t index = index_of(game, name);
    if (index != DRIFT_NONE) {
        return index;
    }
    const char *mark = drift_piece_mark(name);
    const uint32_t whole =
        mark ? find_or_add(game, drift_arena_copy_text(&game->arena, name, (size_t)(mark - name)))
             : DRIFT_NONE;
    const uint32_t version = mark ? game->models.items[whole].version : 0;
    return add(game, name, (drift_named_model){.version = version, .whole = whole});
}

static bool is_unread(const drift_named_model *named)
{
    return !named->model && !named->failure;
}

static void read_if_need_be(drift_game *game, uint32_t index)
{
    drift_named_model *named = &game->models.items[index];
    if (!is_unread(named)) {
        return;
    }
    if (named->whole == DRIFT_NONE) {
        read_file(game, named);
    } else {
        read_if_need_be(game, named->whole);
        cut_piece(game, named);
    }
    game->models_changed = true;
    drift_game *predecessor = game->desc.scripting.predecessor;
    if (named->failure && predecessor) {
        read_if_need_be(predecessor, find_or_add(predecessor, named->name));
    }
}

uint32_t drift_models_find(drift_game *game, const char *name, drift_error *error)
{
    const uint32_t index = find_or_add(game, name);
    read_if_need_be(game, index);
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
    if (index == DRIFT_NONE) {
        return NULL;
    }
    game->models.items[drift_models_whole(game, index)].kept = true;
    return game->models.items[index].model;
}

uint32_t drift_models_whole(const drift_game *game, uint32_t index)
{
    const uint32_t whole = game->models.items[index].whole;
    return whole == DRIFT_NONE ? index : whole;
}

uint32_t drift_models_whole_named(const drift_game *game, const char *name)
{
    const uint32_t index = index_of(game, name);
    return index == DRIFT_NONE ? index : drift_models_whole(game, index);
}

bool drift_models_has_freed(const drift_game *game, const char *name)
{
    const uint32_t index = drift_models_whole_named(game, name);
    return index != DRIFT_NONE && is_unread(&game->models.items[index]);
}

const drift_pieces *drift_models_pieces(drift_game *game, const char *name, drift_error *error)
{
    const uint32_t index = drift_models_find(game, name, error);
    return index == DRIFT_NONE ? NULL : drift_named_pieces(game, &game->models.items[index]);
}

const drift_watched_file *drift_models_files(const drift_game *game, uint32_t index)
{
    const drift_asset_content *content = drift_named_content(game, &game->models.items[index]);
    // One that was freed may be on its way again, and a thread then has the list.
    return content && content->stage != DRIFT_STAGE_READING ? content->files : NULL;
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
    const uint32_t index = index_of(game, name);
    return index == DRIFT_NONE ? 0 : game->models.items[index].version;
}

uint64_t drift_hash_model(const drift_model *model)
{
    uint64_t hash = model->hulls_wanted;
    for (uint32_t i = 0; i < model->geometry_count; ++i) {
        const drift_geometry *geometry = model->geometries[i];
        hash = drift_hash_bytes(geometry->positions, geometry->vertex_count * sizeof(drift_vec3),
                                hash);
        hash = drift_hash_bytes(geometry->indices, geometry->index_count * sizeof(uint32_t), hash);
    }
    for (uint32_t i = 0; i < model->part_count; ++i) {
        const drift_model_part *part = &model->parts[i];
        hash = drift_hash_bytes(&part->transform.basis, sizeof(part->transform.basis),
                                hash + part->geometry);
        hash = drift_hash_bytes(&part->transform.origin, sizeof(part->transform.origin), hash);
    }
    for (uint32_t i = 0; i < model->hull_count; ++i) {
        const drift_model_hull *hull = &model->hulls[i];
        hash = drift_hash_bytes(hull->points, hull->point_count * sizeof(drift_vec3), hash);
    }
    return hash;
}

uint64_t drift_models_hash(const drift_game *game)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < game->starting_models; ++i) {
        const drift_named_model *named = &game->models.items[i];
        hash += named->model && named->whole == DRIFT_NONE ? drift_hash_model(named->model)
                                                           : named->hash;
    }
    return hash;
}

float drift_models_progress(const drift_game *game)
{
    float left = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->models.count; ++i) {
        const drift_named_model *named = &game->models.items[i];
        if (named->model && named->whole == DRIFT_NONE) {
            left += 1 - drift_asset_get_status(game->assets, named->asset).progress;
            count += 1;
        }
    }
    uint32_t slot = 0;
    for (const drift_asset_entry *image; (image = drift_assets_next_image(game->assets, &slot));) {
        // What a script has loaded is for later.
        const bool is_due = image->use.needed && image->content->stage == DRIFT_STAGE_DECODING;
        left += is_due ? 1 - drift_asset_get_status(game->assets, image->handle).progress : 0;
        count += image->use.needed;
    }
    return count ? 1 - left / (float)count : 1;
}
