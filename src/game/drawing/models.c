// The game's models, as the renderer has them.
#include "game/drawing/drawing.h"

bool drift_upload_new_models(drift_game *game, drift_game_drawer *drawer, drift_error *error)
{
    while (drawer->models.count < game->models.count) {
        const drift_named_model *named = &game->models.items[drawer->models.count];
        drift_error cause;
        const drift_render_model model =
            named->model ? drift_render_model_create(drawer->renderer, named->model, &cause)
                         : (drift_render_model){0};
        if (named->model && !model.generation) {
            return drift_fail(error, cause.code, "%s: %s", named->name, cause.message);
        }
        if (!named->model) {
            drift_report(game->desc.logger, DRIFT_LOG_WARNING, "%s", named->failure->message);
        }
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->models, model);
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
        drift_render_model_draw(drawer->renderer, drawer->models.items[index], draw);
    }
}

drift_render_model drift_model_of(drift_game *game, drift_game_drawer *drawer,
                                  const drift_shown_mesh *shown)
{
    const drift_render_model whole = drawer->models.items[shown->model];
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
        drawer->renderer, whole, game->models.items[shown->model].model, &how, NULL);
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

void drift_models_keep(drift_game_drawer *drawer, uint32_t count)
{
    for (uint32_t i = drawer->simplified.count; i-- > 0;) {
        drift_simplified_model *each = &drawer->simplified.items[i];
        if (each->source >= count) {
            drift_render_model_destroy(drawer->renderer, each->model);
            *each = drawer->simplified.items[--drawer->simplified.count];
        }
    }
    while (drawer->models.count > count) {
        drift_render_model_destroy(drawer->renderer, drawer->models.items[--drawer->models.count]);
    }
}
