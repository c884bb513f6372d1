// What animation asks of the world.
#include "game/physics/physics.h"

static drift_vec3 velocity(drift_game *game, drift_entity entity, bool *grounded)
{
    const drift_world *world = drift_game_world(game);
    const drift_body body = drift_physics_body_of(game->physics, entity);
    *grounded = true;
    if (drift_entity_has(game->entities, entity, &drift_character_component_schema)) {
        const drift_character_status status = drift_character_get_status(world, body);
        *grounded = status.grounded;
        return status.own_velocity;
    }
    return body.generation ? drift_body_velocity(world, body) : (drift_vec3){0};
}

static bool find_ground(drift_game *game, drift_entity entity, drift_cast cast, drift_hit *hit)
{
    cast.ignore = drift_game_body(game, entity);
    return drift_world_cast_ray(game->physics->world, &cast, hit) && hit->fraction > 0;
}

const drift_footing drift_physics_footing = {velocity, find_ground};
