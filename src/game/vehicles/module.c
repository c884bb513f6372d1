#include "game/physics/physics.h"
#include "game/vehicles/vehicles.h"
#include "sim/entities/watch.h"

#define PUBLISH(entities, entity, member)                                                          \
    drift_entity_publish(entities, entity, &drift_vehicle_component_schema,                        \
                         offsetof(drift_vehicle_component, member))

static const drift_schema *const components[] = {DRIFT_VEHICLE_COMPONENTS NULL};

static const drift_state_field link_fields[] = {
    DRIFT_STATE_FIELD(drift_vehicle_link, vehicle),
    DRIFT_STATE_FIELD(drift_vehicle_link, recipe),
};

static bool refuse_order(drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "the driving module must come before the physics module, and the vehicle "
                      "module after it");
}

static bool start(drift_game *game, void *data, drift_error *error)
{
    static const drift_schema *const watched[] = {&drift_vehicle_component_schema, NULL};
    drift_game_vehicle_data *self = data;
    self->game = game;
    if (!game->physics || !drift_game_module_data(game, &drift_driving_module)) {
        return refuse_order(error);
    }
    self->links =
        DRIFT_STATE_REGISTER(game->state, "game.vehicle.links", drift_vehicle_link, link_fields);
    self->watch = drift_watch_create(game->entities, "game.vehicle.changed", watched, false);
    self->vehicles = drift_vehicles_create(game->physics->world, error);
    return self->vehicles;
}

static void stop(drift_game *game, void *data)
{
    (void)game;
    drift_vehicles_destroy(((drift_game_vehicle_data *)data)->vehicles);
}

static bool connect_entity(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    const drift_entities *entities = game->entities;
    const drift_entity parent = drift_entity_parent(entities, entity);
    // One that has no parent may be a prefab's root, which is about to be given one.
    if (drift_entity_has(entities, entity, &drift_wheel_component_schema) && parent.generation &&
        !drift_entity_has(entities, parent, &drift_vehicle_component_schema)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a wheel's `parent` must have a `vehicle`");
    }
    ((drift_game_vehicle_data *)data)->error = error;
    return !drift_entity_has(entities, entity, &drift_vehicle_component_schema) ||
           drift_entity_parked(entities, entity) ||
           drift_vehicles_follow(data, entity.slot, entity);
}

static bool catch_up(drift_game *game, void *data, drift_error *error)
{
    drift_game_vehicle_data *self = data;
    self->error = error;
    return drift_watch_drain(game->entities, self->watch, drift_vehicles_follow, self);
}

static void publish(drift_game *game, void *data)
{
    const drift_game_vehicle_data *self = data;
    drift_entities *entities = game->entities;
    const drift_schema *schema = &drift_vehicle_component_schema;
    for (uint32_t row = 0; row < drift_component_count(entities, schema); ++row) {
        const drift_entity entity = drift_component_owner(entities, schema, row);
        const drift_vehicle_status status =
            drift_vehicle_get_status(self->vehicles, drift_vehicle_of(self, entity));
        if (status.wheels > 0) {
            *(int32_t *)PUBLISH(entities, entity, gear) = status.gear;
            *(float *)PUBLISH(entities, entity, speed) = status.speed;
            *(float *)PUBLISH(entities, entity, rpm) = status.rpm;
            *(uint32_t *)PUBLISH(entities, entity, grounded) = status.grounded;
            drift_publish_wheels(self, entity);
        }
    }
}

static const char *const internals[] = {"vehicle.", "game.vehicle.", NULL};

const drift_module drift_vehicle_module = {
    .components = components,
    .internals = internals,
    .size = sizeof(drift_game_vehicle_data),
    .start = start,
    .stop = stop,
    .connect = connect_entity,
    .catch_up = catch_up,
    .tick = publish,
    .draw = drift_draw_plain_wheels,
};

static bool start_driving(drift_game *game, void *data, drift_error *error)
{
    (void)data;
    return !game->physics || refuse_order(error);
}

static void obey_player(drift_game *game, drift_entity entity)
{
    drift_entities *entities = game->entities;
    if (*(const bool *)PUBLISH(entities, entity, has_player)) {
        const uint32_t player = *(const uint32_t *)PUBLISH(entities, entity, player);
        const drift_vec2 stick = drift_action_value(game, player, DRIFT_ACTION_MOVE);
        // Two keys give a point on a circle, and should still give all of each.
        const float stretch = drift_min(sqrtf(stick.x * stick.x + stick.y * stick.y), 1) /
                              drift_max(drift_max(fabsf(stick.x), fabsf(stick.y)), FLT_MIN);
        *(float *)PUBLISH(entities, entity, throttle) = drift_clamp(stick.y * stretch, -1, 1);
        *(float *)PUBLISH(entities, entity, steer) = drift_clamp(stick.x * stretch, -1, 1);
        *(float *)PUBLISH(entities, entity, handbrake) =
            drift_clamp(drift_action_value(game, player, DRIFT_ACTION_JUMP).x, 0, 1);
    }
}

// Each is followed in every tick, since its body or its children may have changed without it.
static void drive(drift_game *game, void *data)
{
    (void)data;
    drift_game_vehicle_data *self = drift_game_module_data(game, &drift_vehicle_module);
    if (!self) {
        return;
    }
    const drift_schema *schema = &drift_vehicle_component_schema;
    self->error = NULL;
    // The world's ground is no part of the state, and the physics module has not yet had its turn.
    drift_grounds_follow(game->physics);
    for (uint32_t row = 0; row < drift_component_count(game->entities, schema); ++row) {
        const drift_entity entity = drift_component_owner(game->entities, schema, row);
        obey_player(game, entity);
        drift_vehicles_follow(self, entity.slot, entity);
    }
    drift_vehicles_step(self->vehicles);
}

const drift_module drift_driving_module = {.size = 1, .start = start_driving, .tick = drive};

static const drift_game_vehicle_data *caught_up(drift_game *game)
{
    drift_game_vehicle_data *self = drift_game_module_data(game, &drift_vehicle_module);
    if (self && drift_watch_list(game->entities, self->watch)->count > 0) {
        drift_physics_catch_up(game->physics);
        catch_up(game, self, NULL);
    }
    return self;
}

drift_vehicles *drift_game_vehicles(drift_game *game)
{
    const drift_game_vehicle_data *self = caught_up(game);
    return self ? self->vehicles : NULL;
}

drift_vehicle drift_game_vehicle(drift_game *game, drift_entity entity)
{
    const drift_game_vehicle_data *self = caught_up(game);
    return self ? drift_vehicle_of(self, entity) : (drift_vehicle){0};
}
