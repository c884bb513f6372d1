// The game's models, as the renderer has them.
#include "game/assets/assets.h"
#include "game/assets/nodes.h"
#include "game/drawing/drawing.h"
#include "view/render/selection.h"

// Poses and pieces go by the simulation's nodes and parts, so the one that is drawn must match.
static bool can_stand_for(drift_game *game, drift_asset variant, const drift_named_model *named)
{
    drift_error cause;
    if (!drift_asset_wait(game->assets, variant, DRIFT_STAGE_DECODING, &cause)) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "%s", cause.message);
        return false;
    }
    const drift_asset_content *content = drift_asset_find(game->assets, variant)->content;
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
                                drift_asset_model(game->assets, asset), asset};
    return true;
}

bool drift_upload_new_models(drift_game *game, drift_game_drawer *drawer, drift_error *error)
{
    while (drawer->models.count < game->models.count) {
        const drift_named_model *named = &game->models.items[drawer->models.count];
        drift_drawn_model made = {0};
        if (!named->model) {
            drift_report(game->desc.logger, DRIFT_LOG_WARNING, "%s", named->failure->message);
        } else if (!upload(game, drawer, named, &made, error)) {
            return false;
        }
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->models, made);
    }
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
    const uint32_t index = drift_models_find(game, name, &reported_later);
    if (drawer && drawer->renderer && drift_upload_new_models(game, drawer, NULL) &&
        index != DRIFT_NONE) {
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

void drift_models_keep(const drift_game *game, drift_game_drawer *drawer, uint32_t count)
{
    for (uint32_t i = drawer->simplified.count; i-- > 0;) {
        drift_simplified_model *each = &drawer->simplified.items[i];
        if (each->source >= count) {
            drift_render_model_destroy(drawer->renderer, each->model);
            *each = drawer->simplified.items[--drawer->simplified.count];
        }
    }
    while (drawer->models.count > count) {
        const drift_drawn_model *last = &drawer->models.items[--drawer->models.count];
        if (last->asset.generation) {
            drift_asset_release(game->assets, last->asset);
        } else {
            drift_render_model_destroy(drawer->renderer, last->drawn);
        }
    }
}
