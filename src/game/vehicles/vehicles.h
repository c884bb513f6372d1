// Keeps a vehicle for each `vehicle` component, and places its wheels.
#ifndef DRIFT_GAME_VEHICLES_H
#define DRIFT_GAME_VEHICLES_H

#include "drift/vehicle_component.h"
#include "game/game.h"

// Each is followed by a comma.
#define DRIFT_VEHICLE_COMPONENTS &drift_vehicle_component_schema, &drift_wheel_component_schema,

// What is held for one entity's slot.
typedef struct drift_vehicle_link {
    drift_vehicle vehicle;
    uint64_t recipe; // a hash of its body and its wheels
} drift_vehicle_link;

typedef struct drift_game_vehicle_data {
    drift_game *game;
    drift_vehicles *vehicles;
    drift_state_array *links;
    uint32_t watch;
    drift_error *error; // for the entities being caught up with; NULL logs
} drift_game_vehicle_data;

// Null if it has none.
static inline drift_vehicle drift_vehicle_of(const drift_game_vehicle_data *self,
                                             drift_entity entity)
{
    return entity.slot < self->links->count && drift_entity_alive(self->game->entities, entity)
               ? ((const drift_vehicle_link *)drift_state_read(self->links, entity.slot))->vehicle
               : (drift_vehicle){0};
}

// ---- links.c
// A visitor for the watch.
bool drift_vehicles_follow(void *self, uint32_t slot, drift_entity entity);

// ---- wheels.c
// The first after `wheel`, which may be null. Null after the last.
drift_entity drift_next_wheel(const drift_entities *entities, drift_entity vehicle,
                              drift_entity wheel);
// Returns how many it has, which may be more than were filled.
uint32_t drift_describe_wheels(drift_entities *entities, drift_entity vehicle,
                               drift_wheel_desc wheels[DRIFT_VEHICLE_MAX_WHEELS]);
void drift_publish_wheels(const drift_game_vehicle_data *self, drift_entity entity);
// Of the vehicles that have a mesh, and no entities for wheels.
bool drift_draw_plain_wheels(drift_game *game, void *data, drift_game_drawing *drawing,
                             drift_error *error);

#endif
