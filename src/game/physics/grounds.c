// The `ground` and `liquid` components.
#include "game/fields.h"
#include "game/physics/physics.h"

#define LEAST_UP 0.01f // the Y part of a pad's normal; a steeper one is no floor

static const drift_field ground_fields[] = {
    DRIFT_OPTIONAL(drift_ground_component, size, VEC2, .initial = {1, 1}, DRIFT_SIZE_RANGE,
                   .unit = "m", .help = "Along its X and Z; else it has no end"),
};
DRIFT_DEFINE_SCHEMA("ground", drift_ground_component, ground_fields,
                    "A plane through the entity, for characters and wheels to stand on. It has no "
                    "sides or underside, and bodies and casts pass through it.")

static const drift_field liquid_fields[] = {DRIFT_LIQUID_FIELDS(drift_liquid_component)};
DRIFT_DEFINE_SCHEMA("liquid", drift_liquid_component, liquid_fields,
                    "Fills the entity's box collider, which becomes a sensor. Bodies float in it, "
                    "and characters swim.")

static double pad_height(void *user, uint32_t row, double x, double z)
{
    const drift_entities *entities = user;
    const drift_entity entity =
        drift_component_owner(entities, &drift_ground_component_schema, row);
    drift_ground_component pad;
    const bool exists = drift_entity_get(entities, entity, &drift_ground_component_schema, &pad);
    const drift_transform place = drift_entity_world_transform(entities, entity);
    const drift_mat3 axes = drift_mat3_from_quat(drift_quat_normalize(place.rotation));
    if (!exists || axes.y.y < LEAST_UP) {
        return INFINITY;
    }
    const drift_dvec3 across = {x - place.position.x, 0, z - place.position.z};
    const double rise = -(across.x * axes.y.x + across.z * axes.y.z) / axes.y.y;
    const drift_vec3 offset = {(float)across.x, (float)rise, (float)across.z};
    const bool within =
        !pad.has_size ||
        (2 * fabsf(drift_vec3_dot(offset, axes.x)) <= pad.size.x * fabsf(place.scale.x) &&
         2 * fabsf(drift_vec3_dot(offset, axes.z)) <= pad.size.y * fabsf(place.scale.z));
    return within ? place.position.y + rise : INFINITY;
}

void drift_grounds_follow(drift_game_physics *physics)
{
    drift_entities *entities = physics->game->entities;
    const uint32_t count = drift_component_count(entities, &drift_ground_component_schema);
    // Systems that run side by side may all ask, and find nothing changed.
    if (count != physics->pad_count) {
        physics->pad_count = count;
        drift_world_set_ground(physics->world, (drift_ground){pad_height, entities, count});
    }
}
