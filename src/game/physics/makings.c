#include "game/physics/makings.h"

#include "sim/physics/hand_over.h"

drift_makings drift_makings_of(const drift_entities *entities, drift_entity entity)
{
    drift_makings found = {.entity = entity};
    found.transform = drift_entity_world_transform(entities, entity);
    found.has_collider =
        drift_entity_get(entities, entity, &drift_collider_component_schema, &found.collider);
    found.has_body = drift_entity_get(entities, entity, &drift_body_component_schema, &found.body);
    found.has_character =
        drift_entity_get(entities, entity, &drift_character_component_schema, &found.character);
    found.body.velocity = found.has_character ? found.character.velocity : found.body.velocity;
    found.has_platform = drift_entity_has(entities, entity, &drift_platform_component_schema);
    if (found.has_platform) {
        found.has_body = true;
        found.body.type = DRIFT_BODY_KINEMATIC;
        drift_platform_place(entities, entity, &found.transform);
        found.route = drift_platform_recipe(entities, entity);
    }
    found.has_liquid =
        drift_entity_get(entities, entity, &drift_liquid_component_schema, &found.liquid);
    found.collider.sensor |= found.has_liquid;
    found.is_fixture = found.has_collider && !found.has_body && !found.collider.sensor &&
                       found.collider.form != DRIFT_FORM_MODEL &&
                       found.collider.form != DRIFT_FORM_HEIGHTFIELD &&
                       drift_is_fixed_to_platform(entities, entity);
    return found;
}

// drift_entity_get() zeroes the padding, so these bytes are the same on every machine.
uint64_t drift_makings_recipe(const drift_makings *of)
{
    uint64_t seed = drift_entity_to_number(of->entity) + of->route + of->is_fixture;
    seed = of->has_liquid ? drift_hash_bytes(&of->liquid, sizeof(of->liquid), seed) : seed;
    if (of->has_character) {
        return drift_hash_bytes(&of->character, offsetof(drift_character_component, move),
                                seed + of->has_collider);
    }
    const drift_vec3 scale = of->transform.scale;
    const float rest[] = {scale.x,
                          scale.y,
                          scale.z,
                          of->has_collider,
                          of->has_body,
                          (float)of->body.type,
                          of->body.linear_damping,
                          of->body.angular_damping,
                          (float)of->body.lock_position,
                          (float)of->body.lock_rotation,
                          of->body.gyroscopic,
                          of->body.bullet};
    const size_t collider_size = offsetof(drift_collider_component, sensor) + sizeof(bool);
    return drift_hash_bytes(rest, sizeof(rest),
                            drift_hash_bytes(&of->collider, collider_size, seed));
}

bool drift_makings_shape(drift_game_physics *physics, const drift_makings *of, drift_shape *shape,
                         drift_error *error)
{
    return drift_collider_shape(physics, &of->collider, of->transform.scale, of->has_body, shape,
                                error);
}

static drift_body create_body(drift_game_physics *physics, const drift_makings *of,
                              drift_error *error)
{
    const drift_collider_component *collider = &of->collider;
    const drift_body_type unmoved = of->is_fixture ? DRIFT_BODY_KINEMATIC : DRIFT_BODY_STATIC;
    drift_body_desc desc = {
        .type = of->has_body ? of->body.type : unmoved,
        .position = of->transform.position,
        .rotation = of->transform.rotation,
        .friction = collider->friction,
        .restitution = collider->restitution,
        .density = collider->density,
        .sensor = collider->sensor,
        .velocity = of->body.velocity,
        .angular_velocity = of->body.angular_velocity,
        .linear_damping = of->body.linear_damping,
        .angular_damping = of->body.angular_damping,
        .layers = collider->layers,
        .mask = collider->mask,
        .rolling_resistance = collider->rolling_resistance,
        .report_contacts = collider->report_contacts,
        .gravity_scale = of->body.gravity_scale,
        .force = of->body.force,
        .torque = of->body.torque,
        .lock_position = of->body.lock_position,
        .lock_rotation = of->body.lock_rotation,
        .gyroscopic = of->body.gyroscopic,
        .bullet = of->body.bullet,
        .user = drift_entity_to_number(of->entity),
    };
    if (!drift_makings_shape(physics, of, &desc.shape, error)) {
        return (drift_body){0};
    }
    const drift_body body = drift_body_create(physics->world, &desc, error);
    const drift_liquid liquid = {of->liquid.density, of->liquid.drag, of->liquid.flow};
    if (of->has_liquid && !drift_body_set_liquid(physics->world, body, &liquid, error)) {
        drift_body_destroy(physics->world, body);
        return (drift_body){0};
    }
    return body;
}

static drift_body create_character(drift_game_physics *physics, const drift_makings *of,
                                   drift_error *error)
{
    const drift_character_component *character = &of->character;
    drift_character_desc desc = drift_character_desc_of(character);
    desc.position = of->transform.position;
    desc.user = drift_entity_to_number(of->entity);
    const drift_body body = drift_character_create(physics->world, &desc, error);
    drift_character_resume(physics->world, body, character->velocity, character->crouched);
    return body;
}

bool drift_makings_change_character(drift_game_physics *physics, drift_body body,
                                    const drift_makings *of)
{
    drift_character_desc desc = drift_character_desc_of(&of->character);
    desc.up = drift_vec3_make(0, 1, 0);
    drift_error cause;
    return of->has_character && !of->has_collider && !of->has_body && !of->has_liquid &&
           drift_body_user(physics->world, body) == drift_entity_to_number(of->entity) &&
           drift_character_get_status(physics->world, body).height > 0 &&
           drift_character_change(physics->world, body, &desc, &cause);
}

// It would be teleported into its carrier at every step, and push it along for ever.
static bool check_carriers(const drift_entities *entities, drift_entity entity, drift_error *error)
{
    drift_parent parent;
    while (drift_entity_get(entities, entity, &drift_parent_schema, &parent) && parent.carries) {
        entity = parent.entity;
        drift_body_component body;
        const bool is_dynamic =
            drift_entity_get(entities, entity, &drift_body_component_schema, &body) &&
            body.type == DRIFT_BODY_DYNAMIC;
        if (is_dynamic || drift_entity_has(entities, entity, &drift_character_component_schema)) {
            return drift_fail(
                error, DRIFT_ERROR_ARGUMENT,
                "a solid collider cannot be carried by the %s \"%s\"; make it a sensor, "
                "a part of a compound, or a body with a joint",
                is_dynamic ? "body" : "character", drift_entity_name(entities, entity));
        }
    }
    return true;
}

bool drift_makings_build(drift_game_physics *physics, const drift_makings *of, drift_body *body,
                         drift_error *error)
{
    if (of->has_platform && !drift_platform_check(physics->game->entities, of->entity, error)) {
        return false;
    }
    if (of->has_character && (of->has_collider || of->has_body)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a character is its own capsule; remove this entity's %s",
                          of->has_collider ? "collider" : "body");
    }
    if (of->has_liquid && (!of->has_collider || of->collider.form != DRIFT_FORM_BOX)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a liquid needs a collider that is a box, to fill");
    }
    if (!of->has_character && !of->has_collider) {
        return !of->has_body ||
               drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a body needs a collider, which gives it its shape and mass");
    }
    const drift_vec3 scale = of->transform.scale;
    if (of->has_collider && (scale.x == 0 || scale.y == 0 || scale.z == 0)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "transform.scale holds 0, which leaves the collider no size");
    }
    if (of->has_collider && !of->collider.sensor &&
        !check_carriers(physics->game->entities, of->entity, error)) {
        return false;
    }
    *body =
        of->has_character ? create_character(physics, of, error) : create_body(physics, of, error);
    return body->generation;
}
