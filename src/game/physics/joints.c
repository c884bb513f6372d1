// Makes, changes and destroys joints as their entities' components do.
#include "game/fields.h"
#include "game/physics/physics.h"
#include "sim/entities/watch.h"
#include "sim/physics/joints/fields.h"

#define JOINT(member, kind) DRIFT_FIELD(drift_joint_component, member, kind)
static const drift_field joint_fields[] = {
    DRIFT_JOINT_TYPE_FIELD(drift_joint_component),
    {JOINT(a, ENTITY), .help = "The body that it holds"},
    {JOINT(b, ENTITY), .help = "What holds it; none means the world"},
    {JOINT(anchor, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .given = "has_anchor",
     .help = "Where they are joined, in the world; else at `a`. For a distance or a spring, the "
             "end on `b`; else at `b`"},
    {JOINT(end, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .given = "has_end",
     .help = "A distance's or a spring's end on `a`, in the world; else at `a`"},
    DRIFT_JOINT_FIELDS(drift_joint_component),
    {JOINT(has_anchor, BOOL)},
    {JOINT(has_end, BOOL)},
    {JOINT(broken, BOOL), .help = "Reports that it has broken; clearing it joins the bodies again"},
};
DRIFT_DEFINE_COMPONENT("joint", drift_joint_component, joint_fields,
                       "Holds one body to another, or to the world, as they stand when it is made.")

// What the world holds for one entity's slot.
typedef struct joint_link {
    drift_joint joint;
    uint64_t recipe; // a hash of all that cannot change without making the joint again
} joint_link;

static const drift_state_field link_fields[] = {
    DRIFT_STATE_FIELD(joint_link, joint),
    DRIFT_STATE_FIELD(joint_link, recipe),
};

void drift_joints_start(drift_game_physics *physics)
{
    static const drift_schema *const watched[] = {&drift_joint_component_schema, NULL};
    drift_game *game = physics->game;
    physics->joint_links =
        DRIFT_STATE_REGISTER(game->state, "game.physics.joints", joint_link, link_fields);
    physics->joint_watch =
        drift_watch_create(game->entities, "game.physics.changed_joints", watched);
}

// drift_entity_get() zeroes the padding, so these bytes are the same on every machine.
static uint64_t recipe_of(drift_entity entity, const drift_joint_component *joint)
{
    const size_t rest = offsetof(drift_joint_component, break_force);
    const uint64_t head = drift_hash_bytes(joint, offsetof(drift_joint_component, slide),
                                           drift_entity_to_number(entity));
    return drift_hash_bytes((const char *)joint + rest,
                            offsetof(drift_joint_component, broken) - rest, head);
}

static bool find_body(const drift_game_physics *physics, drift_entity entity, const char *field,
                      drift_body *body, drift_error *error)
{
    const drift_entities *entities = physics->game->entities;
    *body = drift_physics_body_of(physics, entity);
    if (body->generation) {
        return true;
    }
    if (!drift_entity_alive(entities, entity)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "joint.%s %s", field,
                          entity.generation ? "is an entity that has been destroyed"
                                            : "is missing; name the body that it holds");
    }
    return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "joint.%s is \"%s\", which has no collider or character", field,
                      drift_entity_name(entities, entity));
}

static bool create(drift_game_physics *physics, drift_entity entity,
                   const drift_joint_component *from, drift_joint *joint, drift_error *error)
{
    drift_joint_desc desc = {
        .type = from->type,
        .axis = from->axis,
        .y_axis = from->y_axis,
        .length = from->length,
        .cone = from->cone,
        .slide = from->slide,
        .slide_y = from->slide_y,
        .slide_z = from->slide_z,
        .turn = from->turn,
        .turn_y = from->turn_y,
        .turn_z = from->turn_z,
        .break_force = from->break_force,
        .break_torque = from->break_torque,
        .collide = from->collide,
        .user = drift_entity_to_number(entity),
    };
    if (!find_body(physics, from->a, "a", &desc.a, error) ||
        (from->b.generation && !find_body(physics, from->b, "b", &desc.b, error))) {
        return false;
    }
    const bool spans = from->type == DRIFT_JOINT_DISTANCE || from->type == DRIFT_JOINT_SPRING;
    if (spans && !from->has_anchor && !from->b.generation) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a %s joint needs an `anchor` or a `b` to hang from",
                          drift_joint_type_names[from->type]);
    }
    desc.anchor = from->has_anchor ? from->anchor
                                   : drift_body_position(physics->world, spans ? desc.b : desc.a);
    desc.end = from->has_end ? from->end : drift_body_position(physics->world, desc.a);
    *joint = drift_joint_create(physics->world, &desc, error);
    return joint->generation;
}

static void update(drift_world *world, drift_joint joint, const drift_joint_component *from)
{
    const drift_freedom *const freedoms[] = {&from->slide, &from->slide_y, &from->slide_z,
                                             &from->turn,  &from->turn_y,  &from->turn_z};
    for (drift_freedom_name name = 0; name < DRIFT_FREEDOM_COUNT; ++name) {
        drift_joint_set_freedom(world, joint, name, freedoms[name]);
    }
}

static bool follow(drift_game_physics *physics, uint32_t slot, drift_entity entity,
                   drift_error *error)
{
    drift_joint_component joint;
    const bool holds =
        drift_entity_get(physics->game->entities, entity, &drift_joint_component_schema, &joint) &&
        !joint.broken;
    const uint64_t recipe = holds ? recipe_of(entity, &joint) : 0;
    if (slot >= physics->joint_links->count) {
        drift_state_resize(physics->joint_links, slot + 1);
    }
    joint_link *link = drift_state_edit(physics->joint_links, slot);
    if (link->recipe == recipe && drift_joint_alive(physics->world, link->joint)) {
        update(physics->world, link->joint, &joint);
        return true;
    }
    drift_joint_destroy(physics->world, link->joint);
    *link = (joint_link){.recipe = recipe};
    return !holds || create(physics, entity, &joint, &link->joint, error);
}

bool drift_joints_load(drift_game_physics *physics, drift_entity entity, drift_error *error)
{
    return !drift_entity_has(physics->game->entities, entity, &drift_joint_component_schema) ||
           follow(physics, entity.slot, entity, error);
}

static bool catch_up_with(void *user, uint32_t slot, drift_entity entity)
{
    drift_game_physics *physics = user;
    drift_error cause;
    if (!follow(physics, slot, entity, &cause)) {
        drift_report(physics->game->desc.logger, DRIFT_LOG_ERROR,
                     "entity %u \"%s\" has no joint: %s", slot,
                     drift_entity_name(physics->game->entities, entity), cause.message);
    }
    return true;
}

void drift_joints_catch_up(drift_game_physics *physics)
{
    drift_watch_drain(physics->game->entities, physics->joint_watch, catch_up_with, physics);
}

drift_joint drift_physics_joint_of(const drift_game_physics *physics, drift_entity entity)
{
    const bool linked = entity.slot < physics->joint_links->count &&
                        drift_entity_alive(physics->game->entities, entity);
    return linked ? ((const joint_link *)drift_state_read(physics->joint_links, entity.slot))->joint
                  : (drift_joint){0};
}

void drift_joints_publish(drift_game_physics *physics)
{
    uint32_t count;
    const drift_break_event *breaks = drift_world_breaks(physics->world, &count);
    for (uint32_t i = 0; i < count; ++i) {
        const drift_entity entity = drift_entity_from_number(breaks[i].user);
        const drift_joint linked = drift_physics_joint_of(physics, entity);
        // The game may have made this joint itself.
        if (linked.slot == breaks[i].joint.slot &&
            linked.generation == breaks[i].joint.generation) {
            *(bool *)drift_entity_publish(physics->game->entities, entity,
                                          &drift_joint_component_schema,
                                          offsetof(drift_joint_component, broken)) = true;
        }
    }
}
