#include "game/cloth/cloth.h"
#include "game/drawing/drawing.h"
#include "game/physics/physics.h"
#include "sim/entities/watch.h"

#include <string.h>

static const drift_schema *const components[] = {&drift_cloth_component_schema, NULL};

static const drift_state_field link_fields[] = {
    DRIFT_STATE_FIELD(drift_cloth_link, cloth),
    DRIFT_STATE_FIELD(drift_cloth_link, recipe),
};

static bool locate(void *user, uint64_t carrier, drift_dvec3 *position, drift_quat *rotation)
{
    const drift_game *game = user;
    const drift_entity entity = drift_entity_from_number(carrier);
    const drift_transform place = drift_entity_world_transform(game->entities, entity);
    *position = place.position;
    *rotation = drift_quat_normalize(place.rotation);
    return drift_entity_alive(game->entities, entity);
}

static bool start(drift_game *game, void *data, drift_error *error)
{
    drift_game_cloth_data *self = data;
    self->game = game;
    if (!game->physics) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the cloth module must come after the physics module");
    }
    self->links =
        DRIFT_STATE_REGISTER(game->state, "game.cloth.links", drift_cloth_link, link_fields);
    self->watch = drift_watch_create(game->entities, "game.cloth.changed", components, false);
    self->cloths = drift_cloths_create(game->physics->world, locate, game, error);
    return self->cloths;
}

static void stop(drift_game *game, void *data)
{
    drift_forget_shown_cloths(game, data);
    drift_cloths_destroy(((drift_game_cloth_data *)data)->cloths);
}

static bool connect_cloth(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    ((drift_game_cloth_data *)data)->error = error;
    return !drift_entity_has(game->entities, entity, &drift_cloth_component_schema) ||
           drift_cloths_follow(data, entity.slot, entity);
}

static bool catch_up(drift_game *game, void *data, drift_error *error)
{
    drift_game_cloth_data *self = data;
    self->error = error;
    return drift_watch_drain(game->entities, self->watch, drift_cloths_follow, self);
}

static bool resume(drift_game *game, void *data, drift_error *error)
{
    (void)error;
    const drift_game_cloth_data *self = data;
    if (self->links->count == 0) {
        drift_watch_tell_all(game->entities, self->watch);
    }
    return true;
}

static void tick(drift_game *game, void *data)
{
    const drift_game_cloth_data *self = data;
    const drift_entities *entities = game->entities;
    const drift_schema *schema = &drift_cloth_component_schema;
    const uint32_t count = drift_component_count(entities, schema);
    const drift_weather weather = count > 0 ? drift_weather_of(entities) : (drift_weather){0};
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity entity = drift_component_owner(entities, schema, row);
        drift_cloth_component cloth;
        drift_entity_get(entities, entity, schema, &cloth);
        drift_error ignored; // A wind that an unchecked edit has put out of range stays as it was.
        drift_cloth_set_wind(self->cloths, drift_cloth_link_of(self, entity).cloth,
                             cloth.has_wind ? cloth.wind : weather.wind, weather.gusts, &ignored);
    }
    drift_cloths_step(self->cloths);
}

static void model_changed(drift_game *game, void *data, uint32_t model)
{
    const drift_game_cloth_data *self = data;
    drift_forget_shown_cloths(game, data);
    for (uint32_t slot = 0; slot < self->links->count; ++slot) {
        drift_cloth_component cloth;
        if (drift_entity_get(game->entities, drift_entity_in_slot(game->entities, slot),
                             &drift_cloth_component_schema, &cloth) &&
            drift_models_whole_named(game, drift_text_read(game->entities, cloth.model)) == model) {
            ((drift_cloth_link *)drift_state_edit(self->links, slot))->recipe = 0;
            drift_watch_tell(game->entities, self->watch, slot);
        }
    }
}

static const char *const internals[] = {"cloth.", "game.cloth.", NULL};

const drift_module drift_cloth_module = {
    .components = components,
    .internals = internals,
    .size = sizeof(drift_game_cloth_data),
    .start = start,
    .stop = stop,
    .connect = connect_cloth,
    .resume = resume,
    .catch_up = catch_up,
    .tick = tick,
    .draw = drift_draw_cloths,
    .forget_renderer = drift_forget_shown_cloths,
    .model_changed = model_changed,
};

static const drift_game_cloth_data *caught_up(drift_game *game)
{
    drift_game_cloth_data *self = drift_game_module_data(game, &drift_cloth_module);
    if (self && drift_watch_list(game->entities, self->watch)->count > 0) {
        catch_up(game, self, NULL);
    }
    return self;
}

drift_cloths *drift_game_cloths(drift_game *game)
{
    const drift_game_cloth_data *self = caught_up(game);
    return self ? self->cloths : NULL;
}

drift_cloth drift_game_cloth(drift_game *game, drift_entity entity)
{
    const drift_game_cloth_data *self = caught_up(game);
    return self ? drift_cloth_link_of(self, entity).cloth : (drift_cloth){0};
}
