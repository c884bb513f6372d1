// What animation and sound ask of the world.
#include "game/physics/physics.h"

#define MOVING_OCCLUSION 0.4f // since sound goes round a crate
#define STEP_PAST 0.1f        // m, beyond a hit that does not count

enum {
    MOST_CASTS = 16
};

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

// Whether it is that entity, or a moving body that carries it.
static bool is_own(const drift_entities *entities, drift_entity hit, drift_entity entity)
{
    const bool moves = drift_entity_has(entities, hit, &drift_body_component_schema) ||
                       drift_entity_has(entities, hit, &drift_platform_component_schema);
    while (moves && entity.generation && !drift_entity_equal(entity, hit)) {
        entity = drift_entity_parent(entities, entity);
    }
    return entity.generation && drift_entity_equal(entity, hit);
}

// The cast starts at the sound, so what that lies inside is its own too.
static float occlusion(const drift_game *game, drift_cast cast, drift_entity source,
                       drift_entity listener)
{
    const drift_entities *entities = game->entities;
    const drift_vec3 way = drift_vec3_normalize(cast.translation);
    float left = drift_vec3_length(cast.translation);
    float found = 0;
    drift_hit hit;
    for (uint32_t i = 0;
         i < MOST_CASTS && left > 0 && drift_world_cast_ray(game->physics->world, &cast, &hit);
         ++i) {
        const drift_entity entity = drift_entity_from_number(hit.user);
        drift_body_component body;
        const bool is_loose =
            drift_entity_get(entities, entity, &drift_body_component_schema, &body) &&
            body.type == DRIFT_BODY_DYNAMIC;
        if (hit.fraction > 0 && !is_own(entities, entity, source) &&
            !is_own(entities, entity, listener) &&
            !drift_entity_has(entities, entity, &drift_character_component_schema)) {
            if (!is_loose) {
                return 1;
            }
            found = MOVING_OCCLUSION;
        }
        const float passed = hit.fraction * left + STEP_PAST;
        left -= passed;
        cast.origin = drift_dvec3_offset(cast.origin, drift_vec3_scale(way, passed));
        cast.translation = drift_vec3_scale(way, left);
        cast.ignore = hit.body;
    }
    return found;
}

const drift_footing drift_physics_footing = {velocity, find_ground, occlusion};
