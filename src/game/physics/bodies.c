// Makes, changes and destroys bodies as their entities' components do.
#include "game/physics/physics.h"
#include "sim/entities/watch.h"
#include "sim/physics/hand_over.h"

#define FIXTURE_SLACK 0.001f // metres, or the sine of half an angle

// An entity's components, with defaults for those it lacks.
typedef struct parts {
    drift_entity entity;
    drift_transform transform;
    drift_collider_component collider;
    drift_body_component body;
    drift_character_component character;
    drift_liquid_component liquid;
    bool has_collider, has_body, has_character, has_platform, has_liquid;
    bool is_fixture; // a solid part of a platform, which is kinematic so as to carry riders too
    uint64_t route;  // a hash
} parts;

static parts gather(const drift_entities *entities, drift_entity entity)
{
    parts found = {.entity = entity};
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
static uint64_t recipe_of(const parts *of)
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

static bool find_shape(drift_game_physics *physics, const parts *of, drift_shape *shape,
                       drift_error *error)
{
    return drift_collider_shape(physics, &of->collider, of->transform.scale, of->has_body, shape,
                                error);
}

static drift_body create_body(drift_game_physics *physics, const parts *of, drift_error *error)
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
    if (!find_shape(physics, of, &desc.shape, error)) {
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

static drift_body create_character(drift_game_physics *physics, const parts *of, drift_error *error)
{
    const drift_character_component *character = &of->character;
    drift_character_desc desc = drift_character_desc_of(character);
    desc.position = of->transform.position;
    desc.user = drift_entity_to_number(of->entity);
    const drift_body body = drift_character_create(physics->world, &desc, error);
    drift_character_resume(physics->world, body, character->velocity, character->crouched);
    return body;
}

// It keeps its body, and so its footing, its jump and its joints.
static bool change_character(drift_game_physics *physics, drift_body body, const parts *of)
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

static bool create(drift_game_physics *physics, const parts *of, drift_body *body,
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

static bool differ(drift_vec3 a, drift_vec3 b)
{
    return a.x != b.x || a.y != b.y || a.z != b.z;
}

// Returns whether it moved.
static bool follow_transform(drift_world *world, drift_body body, const parts *of)
{
    const drift_transform *wanted = &of->transform;
    const drift_quat held = drift_body_rotation(world, body);
    const drift_vec3 shift =
        drift_dvec3_difference(drift_body_position(world, body), wanted->position);
    if (!differ(shift, (drift_vec3){0}) &&
        (of->has_character || !drift_quat_differs(held, wanted->rotation))) {
        return false;
    }
    const drift_quat turn = drift_quat_multiply(held, drift_quat_inverse(wanted->rotation));
    if (of->is_fixture && drift_vec3_length(shift) < FIXTURE_SLACK &&
        drift_vec3_length((drift_vec3){turn.x, turn.y, turn.z}) < FIXTURE_SLACK) {
        drift_body_correct_pose(world, body, wanted->position,
                                drift_quat_normalize(wanted->rotation));
    } else {
        drift_body_set_pose(world, body, wanted->position, wanted->rotation);
    }
    return true;
}

static void update(drift_world *world, const drift_physics_link *link, const parts *of)
{
    const drift_body body = link->body;
    const bool moved = follow_transform(world, body, of);
    const bool crouched = of->character.crouched;
    // As when a save is loaded.
    if (moved && of->has_character &&
        (differ(link->velocity, of->body.velocity) ||
         crouched != drift_character_get_status(world, body).crouched)) {
        drift_character_resume(world, body, of->body.velocity, crouched);
        return;
    }
    if (differ(link->velocity, of->body.velocity)) {
        drift_body_set_velocity(world, body, of->body.velocity);
    }
    if (differ(link->angular_velocity, of->body.angular_velocity)) {
        drift_body_set_angular_velocity(world, body, of->body.angular_velocity);
    }
    drift_body_set_gravity_scale(world, body, of->body.gravity_scale);
    drift_body_set_steady_force(world, body, of->body.force, of->body.torque);
}

// A body that is made again goes on moving as it was, unless the component says otherwise.
static void keep_motion(drift_world *world, const drift_physics_link *old, drift_body body,
                        const parts *of)
{
    if (!body.generation || !of->has_body || !drift_body_awake(world, old->body)) {
        return;
    }
    if (!differ(old->velocity, of->body.velocity)) {
        drift_body_set_velocity(world, body, drift_body_velocity(world, old->body));
    }
    if (!differ(old->angular_velocity, of->body.angular_velocity)) {
        drift_body_set_angular_velocity(world, body, drift_body_angular_velocity(world, old->body));
    }
}

// What physics moves has its transform in the world.
static void stop_being_carried(drift_entities *entities, const parts *of)
{
    drift_parent parent;
    if ((of->has_body || of->has_character) &&
        drift_entity_get(entities, of->entity, &drift_parent_schema, &parent) && parent.carries) {
        parent.carries = false;
        drift_entity_put(entities, of->entity, &drift_parent_schema, &parent, NULL);
        drift_entity_put(entities, of->entity, &drift_transform_schema, &of->transform, NULL);
    }
}

void drift_physics_refuse(drift_game_physics *physics, drift_entity entity, const char *what,
                          const drift_error *cause)
{
    if (physics->error) {
        *physics->error = *cause;
    } else {
        drift_report(physics->game->desc.logger, DRIFT_LOG_ERROR, "entity %u \"%s\" has no %s: %s",
                     entity.slot, drift_entity_name(physics->game->entities, entity), what,
                     cause->message);
    }
}

// Their colliders are kinematic or static as it is a platform or not.
static void tell_carried(drift_game_physics *physics, drift_entity parent)
{
    drift_entities *entities = physics->game->entities;
    for (drift_entity child = drift_entity_first_child(entities, parent); child.generation;
         child = drift_entity_next_sibling(entities, child)) {
        drift_parent link;
        if (drift_entity_get(entities, child, &drift_parent_schema, &link) && link.carries) {
            drift_watch_tell(entities, physics->watch, child.slot);
            tell_carried(physics, child);
        }
    }
}

static bool replace(drift_game_physics *physics, const drift_physics_link *old, const parts *of,
                    uint32_t slot)
{
    drift_entities *entities = physics->game->entities;
    const drift_entity entity = of->entity;
    drift_body body = {0};
    drift_error cause;
    const bool created = create(physics, of, &body, &cause);
    const bool was_its_own = old->body.generation && drift_body_user(physics->world, old->body) ==
                                                         drift_entity_to_number(entity);
    // A slip in one field must not drop a rider, or freeze the player.
    if (!created && was_its_own && (of->has_platform || of->has_character)) {
        drift_physics_refuse(physics, entity, "new settings", &cause);
        return false;
    }
    if (was_its_own) {
        keep_motion(physics->world, old, body, of);
        drift_forces_hand_over(physics->world, old->body, body);
        drift_joints_hand_over(physics->world, old->body, body);
        tell_carried(physics, entity);
    }
    drift_body_destroy(physics->world, old->body);
    ((drift_physics_link *)drift_state_edit(physics->links, slot))->body = body;
    if (body.generation && !drift_entity_has(entities, entity, &drift_transform_schema)) {
        drift_entity_set(entities, entity, &drift_transform_schema, NULL, NULL);
    }
    if (body.generation && of->has_platform) {
        drift_physics_publish_pose(physics, entity, of->transform.position, of->transform.rotation);
    }
    if (!created) {
        drift_physics_refuse(physics, entity, "physics", &cause);
    }
    physics->made_a_body |= body.generation != 0;
    return created;
}

// A platform whose route has been edited is first given the time that keeps it where it is.
static parts gather_retimed(drift_game_physics *physics, drift_entity entity)
{
    drift_entities *entities = physics->game->entities;
    const parts found = gather(entities, entity);
    const drift_body body = drift_physics_body_of(physics, entity);
    if (!found.has_platform || !body.generation ||
        ((const drift_physics_link *)drift_state_read(physics->links, entity.slot))->recipe ==
            recipe_of(&found)) {
        return found;
    }
    drift_platform_retime(entities, entity, drift_body_position(physics->world, body));
    return gather(entities, entity);
}

bool drift_bodies_follow(void *user, uint32_t slot, drift_entity entity)
{
    drift_game_physics *physics = user;
    drift_entities *entities = physics->game->entities;
    const parts found = gather_retimed(physics, entity);
    const bool physical =
        found.has_collider || found.has_body || found.has_character || found.has_liquid;
    const uint64_t recipe = physical ? recipe_of(&found) : 0;
    if (!physical && slot >= physics->links->count) {
        return true;
    }
    if (!entity.generation) {
        drift_platform_park(entities, drift_entity_in_slot(entities, slot));
    }
    stop_being_carried(entities, &found);
    if (slot >= physics->links->count) {
        drift_state_resize(physics->links, slot + 1);
    }
    drift_physics_link *link = drift_state_edit(physics->links, slot);
    const drift_physics_link old = *link;
    *link =
        (drift_physics_link){old.body, recipe, found.body.velocity, found.body.angular_velocity};
    if (old.recipe == recipe || change_character(physics, old.body, &found)) {
        if (old.body.generation) {
            update(physics->world, &old, &found);
        }
        return true;
    }
    return replace(physics, &old, &found, slot);
}

drift_body drift_physics_body_of(const drift_game_physics *physics, drift_entity entity)
{
    const bool linked =
        entity.slot < physics->links->count && drift_entity_alive(physics->game->entities, entity);
    return linked
               ? ((const drift_physics_link *)drift_state_read(physics->links, entity.slot))->body
               : (drift_body){0};
}

static void mend_shape(drift_game_physics *physics, uint32_t slot)
{
    const drift_physics_link *link = drift_state_read(physics->links, slot);
    if (!drift_body_lacks_shape(physics->world, link->body)) {
        return;
    }
    const uint64_t number = drift_body_user(physics->world, link->body);
    const parts found = gather(physics->game->entities, drift_entity_from_number(number));
    drift_shape shape;
    drift_error ignored;
    if (found.has_collider && find_shape(physics, &found, &shape, &ignored)) {
        drift_world_add_shape(physics->world, &shape);
    }
}

void drift_physics_mend_shapes(void *user)
{
    drift_game_physics *physics = user;
    for (uint32_t slot = 0, end = 0; drift_state_next_restored(physics->links, &slot, &end);) {
        for (; slot < drift_min_u32(end, physics->links->count); ++slot) {
            mend_shape(physics, slot);
        }
    }
}

void drift_bodies_remake(drift_game_physics *physics, uint32_t slot)
{
    ((drift_physics_link *)drift_state_edit(physics->links, slot))->recipe = 1;
    drift_watch_tell(physics->game->entities, physics->watch, slot);
}

void drift_bodies_resume(drift_game_physics *physics)
{
    for (uint32_t slot = 0; slot < physics->links->count; ++slot) {
        mend_shape(physics, slot);
        // Its model has changed since it was saved.
        const drift_body body =
            ((const drift_physics_link *)drift_state_read(physics->links, slot))->body;
        if (drift_body_lacks_shape(physics->world, body)) {
            drift_bodies_remake(physics, slot);
        }
    }
}
