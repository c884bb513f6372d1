// Makes, changes and destroys vehicles as their entities' components do.
#include "game/physics/physics.h"
#include "game/vehicles/vehicles.h"

#include <string.h>

_Static_assert(offsetof(drift_vehicle_component, throttle) == sizeof(drift_vehicle_tuning) &&
                   offsetof(drift_vehicle_component, holds) ==
                       offsetof(drift_vehicle_tuning, holds),
               "the component begins with a tuning's fields, in their order");

static bool refuse(const drift_game_vehicle_data *self, drift_entity entity,
                   const drift_error *cause)
{
    if (self->error) {
        *self->error = *cause;
    } else {
        drift_report(self->game->desc.logger, DRIFT_LOG_ERROR,
                     "entity %u \"%s\" has a vehicle that is refused: %s", entity.slot,
                     drift_entity_name(self->game->entities, entity), cause->message);
    }
    return false;
}

static drift_vehicle_link link_at(const drift_game_vehicle_data *self, uint32_t slot)
{
    return slot < self->links->count
               ? *(const drift_vehicle_link *)drift_state_read(self->links, slot)
               : (drift_vehicle_link){0};
}

// With no `desc`, it is left with none.
static bool remake(const drift_game_vehicle_data *self, uint32_t slot,
                   const drift_vehicle_desc *desc, uint64_t recipe, drift_error *error)
{
    drift_vehicle_destroy(self->vehicles, link_at(self, slot).vehicle);
    drift_state_resize(self->links, drift_max_u32(self->links->count, slot + 1));
    drift_vehicle_link *link = drift_state_edit(self->links, slot);
    *link = (drift_vehicle_link){.recipe = recipe};
    if (desc) {
        link->vehicle = drift_vehicle_create(self->vehicles, desc, error);
    }
    return link->vehicle.generation;
}

bool drift_vehicles_follow(void *user, uint32_t slot, drift_entity entity)
{
    const drift_game_vehicle_data *self = user;
    drift_entities *entities = self->game->entities;
    drift_vehicle_component given;
    if (!drift_entity_get(entities, entity, &drift_vehicle_component_schema, &given)) {
        remake(self, slot, NULL, 0, NULL);
        return true;
    }
    drift_wheel_desc wheels[DRIFT_VEHICLE_MAX_WHEELS];
    drift_vehicle_desc desc = {.body = drift_physics_body_of(self->game->physics, entity),
                               .wheels = wheels,
                               .wheel_count = drift_describe_wheels(entities, entity, wheels)};
    memcpy(&desc.tuning, &given, sizeof(desc.tuning));
    const size_t size = drift_min_u32(desc.wheel_count, DRIFT_VEHICLE_MAX_WHEELS) * sizeof(*wheels);
    const uint64_t recipe = drift_hash_bytes(
        wheels, size,
        drift_hash_bytes(&desc.body, sizeof(desc.body), drift_entity_to_number(entity)));
    drift_error cause;
    if (link_at(self, slot).recipe != recipe && !remake(self, slot, &desc, recipe, &cause)) {
        return refuse(self, entity, &cause);
    }
    const drift_vehicle vehicle = link_at(self, slot).vehicle;
    // A tuning that an unchecked edit has put out of range stays as it was.
    drift_vehicle_tune(self->vehicles, vehicle, &desc.tuning, &cause);
    drift_vehicle_shift(self->vehicles, vehicle, given.gear);
    drift_vehicle_control(
        self->vehicles, vehicle,
        (drift_vehicle_controls){given.throttle, given.steer, given.brake, given.handbrake});
    return true;
}
