// Makes, changes and destroys bodies as their entities' components do.
#include "game/physics/makings.h"
#include "sim/entities/watch.h"
#include "sim/physics/hand_over.h"

#define FIXTURE_SLACK 0.001f // metres, or the sine of half an angle

static bool differ(drift_vec3 a, drift_vec3 b)
{
    return a.x != b.x || a.y != b.y || a.z != b.z;
}

// Returns whether it moved.
static bool follow_transform(drift_world *world, drift_body body, const drift_makings *of)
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

static void update(drift_world *world, const drift_physics_link *link, const drift_makings *of)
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
                        const drift_makings *of)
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
static void stop_being_carried(drift_entities *entities, const drift_makings *of)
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

static bool replace(drift_game_physics *physics, const drift_physics_link *old,
                    const drift_makings *of, uint32_t slot)
{
    drift_entities *entities = physics->game->entities;
    const drift_entity entity = of->entity;
    drift_body body = {0};
    drift_error cause;
    const bool created = drift_makings_build(physics, of, &body, &cause);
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
static drift_makings gather_retimed(drift_game_physics *physics, drift_entity entity)
{
    drift_entities *entities = physics->game->entities;
    const drift_makings found = drift_makings_of(entities, entity);
    const drift_body body = drift_physics_body_of(physics, entity);
    if (!found.has_platform || !body.generation ||
        ((const drift_physics_link *)drift_state_read(physics->links, entity.slot))->recipe ==
            drift_makings_recipe(&found)) {
        return found;
    }
    drift_platform_retime(entities, entity, drift_body_position(physics->world, body));
    return drift_makings_of(entities, entity);
}

bool drift_bodies_follow(void *user, uint32_t slot, drift_entity entity)
{
    drift_game_physics *physics = user;
    drift_entities *entities = physics->game->entities;
    const drift_makings found = gather_retimed(physics, entity);
    const bool physical =
        found.has_collider || found.has_body || found.has_character || found.has_liquid;
    const uint64_t recipe = physical ? drift_makings_recipe(&found) : 0;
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
    if (old.recipe == recipe || drift_makings_change_character(physics, old.body, &found)) {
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
    const drift_makings found =
        drift_makings_of(physics->game->entities, drift_entity_from_number(number));
    drift_shape shape;
    drift_error ignored;
    if (found.has_collider && drift_makings_shape(physics, &found, &shape, &ignored)) {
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
