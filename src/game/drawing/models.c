// The game's models, as the renderer has them.
#include "game/assets/assets.h"
#include "game/assets/nodes.h"
#include "game/drawing/drawing.h"
#include "view/render/selection.h"

// Poses and pieces go by the simulation's nodes and parts, so the one that is drawn must match.
static bool can_stand_for(drift_game *game, drift_asset variant, const drift_named_model *named)
{
    drift_error cause;
    const bool read = drift_asset_wait(game->assets, variant, DRIFT_STAGE_DECODING, &cause);
    const drift_asset_content *content = drift_asset_find(game->assets, variant)->content;
    // So an edit of the variant is one of the model.
    for (const drift_watched_file *file = content->files; file; file = file->next) {
        drift_asset_watch(drift_asset_find(game->assets, named->asset)->content, file->path);
    }
    if (!read) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "%s", cause.message);
        return false;
    }
    const drift_model *model = content->model;
    const bool alike = model->node_count == named->model->node_count &&
                       model->part_count == named->model->part_count &&
                       model->weight_count == named->model->weight_count;
    if (!alike) {
        drift_report(
            game->desc.logger, DRIFT_LOG_WARNING,
            "%s: this variant is not drawn, since its nodes and meshes are not those of %s",
            content->path, named->name);
    }
    return alike;
}

static drift_asset hold_for_drawing(drift_game *game, const drift_named_model *named)
{
    drift_assets *assets = drift_game_assets(game);
    if (!named->added) {
        const drift_asset variant =
            drift_asset_pin(assets, drift_assets_load_model(assets, named->name));
        if (variant.slot == named->asset.slot || can_stand_for(game, variant, named)) {
            return variant;
        }
        drift_asset_release(assets, variant);
    }
    drift_asset_retain(assets, named->asset);
    drift_asset_show(assets, named->asset);
    return named->asset;
}

// What a component names is shown in its first frame, however long that takes.
static bool upload(drift_game *game, const drift_game_drawer *drawer,
                   const drift_named_model *named, drift_drawn_model *made, drift_error *error)
{
    if (named->whole != DRIFT_NONE) {
        const uint32_t *parts =
            game->models.items[named->whole].pieces->parts + named->piece->first_part;
        made->source = named->model;
        made->drawn = drift_render_model_select(
            drawer->renderer, drawer->models.items[named->whole].drawn, named->model, parts);
        return true;
    }
    const drift_asset asset = hold_for_drawing(game, named);
    if (!drift_asset_finish(game->assets, asset, error)) {
        drift_asset_release(game->assets, asset);
        return false;
    }
    *made = (drift_drawn_model){drift_asset_render_model(game->assets, asset),
                                drift_asset_model(game->assets, asset), .asset = asset};
    return true;
}

bool drift_upload_model(drift_game *game, drift_game_drawer *drawer, uint32_t index,
                        drift_error *error)
{
    while (drawer->models.count < game->models.count) {
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->models, (drift_drawn_model){0});
    }
    if (index == DRIFT_NONE || drawer->models.items[index].tried) {
        return true;
    }
    const drift_named_model *named = &game->models.items[index];
    drift_drawn_model *made = &drawer->models.items[index];
    // A piece of a model that has failed has nothing to add.
    if (named->failure && (named->whole == DRIFT_NONE || game->models.items[named->whole].model)) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "%s", named->failure->message);
    } else if (named->model && !(drift_upload_model(game, drawer, named->whole, error) &&
                                 upload(game, drawer, named, made, error))) {
        return false;
    }
    made->tried = named->failure || named->model;
    return true;
}

bool drift_upload_new_models(drift_game *game, drift_game_drawer *drawer, drift_error *error)
{
    for (uint32_t i = 0; game->models_changed && i < game->models.count; ++i) {
        if (!drift_upload_model(game, drawer, i, error)) {
            return false;
        }
    }
    game->models_changed = false;
    return true;
}

bool drift_model_has_light(const drift_model *model)
{
    for (uint32_t i = 0; model->light_count > 0 && i < model->node_count; ++i) {
        if (model->nodes[i].in_scene && model->nodes[i].light != DRIFT_NONE) {
            return true;
        }
    }
    return false;
}

void drift_game_draw_model(drift_game *game, const char *name, const drift_draw *draw)
{
    drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    drift_error reported_later;
    const uint32_t index = drift_game_model(game, name, &reported_later)
                               ? drift_models_find(game, name, NULL)
                               : DRIFT_NONE;
    if (index != DRIFT_NONE && drawer && drawer->renderer &&
        drift_upload_model(game, drawer, index, NULL)) {
        drift_render_model_draw(drawer->renderer, drawer->models.items[index].drawn, draw);
    }
}

drift_render_model drift_model_of(drift_game *game, drift_game_drawer *drawer,
                                  const drift_shown_mesh *shown)
{
    const drift_render_model whole = drawer->models.items[shown->model].drawn;
    drift_simplifying how;
    if (!drawer->in_use.simplify ||
        !drift_entity_get(game->entities, shown->entity, &drift_simplifying_schema, &how)) {
        return whole;
    }
    const uint64_t key = drift_hash_bytes(&how, sizeof(how), shown->model);
    for (uint32_t i = 0; i < drawer->simplified.count; ++i) {
        if (drawer->simplified.items[i].key == key) {
            return drawer->simplified.items[i].model;
        }
    }
    const drift_render_model fewer = drift_render_model_simplify(
        drawer->renderer, whole, drawer->models.items[shown->model].source, &how, NULL);
    DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->simplified,
                     (drift_simplified_model){key, shown->model, fewer});
    return fewer;
}

const drift_geometry *drift_geometry_of_part(const drift_game *game, const drift_shown_mesh *shown,
                                             uint32_t part, drift_geometry *made)
{
    const drift_model *model = game->models.items[shown->model].model;
    drift_simplifying how;
    if (drift_entity_get(game->entities, shown->entity, &drift_simplifying_schema, &how)) {
        *made = drift_model_simplify_part(model, part, game->desc.allocator, &how);
        return made;
    }
    *made = (drift_geometry){0};
    return model->geometries[model->parts[part].geometry];
}

static bool is_of(const drift_game *game, uint32_t index, uint32_t whole)
{
    return whole == DRIFT_NONE || drift_models_whole(game, index) == whole;
}

void drift_forget_drawn_model(const drift_game *game, drift_game_drawer *drawer, uint32_t whole)
{
    for (uint32_t i = drawer->simplified.count; i-- > 0;) {
        drift_simplified_model *each = &drawer->simplified.items[i];
        if (is_of(game, each->source, whole)) {
            drift_render_model_destroy(drawer->renderer, each->model);
            *each = drawer->simplified.items[--drawer->simplified.count];
        }
    }
    for (uint32_t i = 0; i < drawer->models.count; ++i) {
        drift_drawn_model *each = &drawer->models.items[i];
        if (!is_of(game, i, whole)) {
            continue;
        }
        if (each->asset.generation) {
            drift_asset_release(game->assets, each->asset);
        } else {
            drift_render_model_destroy(drawer->renderer, each->drawn);
        }
        *each = (drift_drawn_model){0};
    }
}
