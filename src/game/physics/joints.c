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
     .help = "Where they are joined, in the world or within the joint's parent; else at `a`. For a "
             "distance or a spring, the "
             "end on `b`; else at `b`"},
    {JOINT(end, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .given = "has_end",
     .help = "A distance's or a spring's end on `a`, likewise; else at `a`"},
    DRIFT_JOINT_FIELDS(drift_joint_component),
    {JOINT(has_anchor, BOOL)},
    {JOINT(has_end, BOOL)},
    {JOINT(broken, BOOL), .help = "Reports that it has broken; clearing it joins the bodies again"},
};
DRIFT_DEFINE_SCHEMA("joint", drift_joint_component, joint_fields,
                    "Holds one body to another, or to the world, as they stand when it is made.")

// Where things stood when a joint was made, so that it can be made the same again after its place
// has been parked, or from a save.
typedef struct joint_origin {
    drift_dvec3 a_position, b_position, position;
    drift_quat a_rotation, b_rotation, rotation;
    drift_vec3 scale;
} joint_origin;

#define ORIGIN(member, kind) DRIFT_FIELD(joint_origin, member, kind)
static const drift_field origin_fields[] = {
    {ORIGIN(a_position, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .help = "Where `a` was"},
    {ORIGIN(a_rotation, QUAT), .initial = {0, 0, 0, 1}, .help = "How it was turned"},
    {ORIGIN(b_position, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .help = "Where `b` was"},
    {ORIGIN(b_rotation, QUAT), .initial = {0, 0, 0, 1}, .help = "How it was turned"},
    {ORIGIN(position, DVEC3), DRIFT_POSITION_RANGE, .unit = "m",
     .help = "Where the joint's parent was"},
    {ORIGIN(rotation, QUAT), .initial = {0, 0, 0, 1}, .help = "How it was turned"},
    {ORIGIN(scale, VEC3), .initial = {1, 1, 1}, .help = "How it was scaled"},
};
const drift_schema drift_joint_origin_schema = DRIFT_SCHEMA(
    "joint_origin", joint_origin, origin_fields,
    "Written by physics: where things stood when the joint was made, so that it is made "
    "the same after a save or a return to its place.");

// What the world holds for one entity's slot.
typedef struct joint_link {
    drift_joint joint;
    uint64_t recipe; // a hash of all that cannot change without making the joint again
    uint64_t origin; // and of its joint_origin
} joint_link;

static const drift_state_field link_fields[] = {
    DRIFT_STATE_FIELD(joint_link, joint),
    DRIFT_STATE_FIELD(joint_link, recipe),
    DRIFT_STATE_FIELD(joint_link, origin),
};

void drift_joints_start(drift_game_physics *physics)
{
    static const drift_schema *const watched[] = {&drift_joint_component_schema,
                                                  &drift_joint_origin_schema, NULL};
    drift_game *game = physics->game;
    physics->joint_links =
        DRIFT_STATE_REGISTER(game->state, "game.physics.joints", joint_link, link_fields);
    physics->joint_watch =
        drift_watch_create(game->entities, "game.physics.changed_joints", watched, false);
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

static drift_joint_desc describe(drift_entity entity, const drift_joint_component *from,
                                 const joint_origin *origin)
{
    const drift_transform frame = {origin->position, origin->rotation, origin->scale};
    const drift_transform anchor = {from->anchor, drift_quat_identity(), frame.scale};
    const drift_transform end = {from->end, drift_quat_identity(), frame.scale};
    const bool spans = from->type == DRIFT_JOINT_DISTANCE || from->type == DRIFT_JOINT_SPRING;
    const drift_dvec3 usual_anchor = spans ? origin->b_position : origin->a_position;
    return (drift_joint_desc){
        .type = from->type,
        .anchor =
            from->has_anchor ? drift_transform_combine(&frame, &anchor).position : usual_anchor,
        .end = from->has_end ? drift_transform_combine(&frame, &end).position : origin->a_position,
        .axis = drift_quat_rotate(frame.rotation, drift_vec3_multiply(from->axis, frame.scale)),
        .y_axis = drift_quat_rotate(frame.rotation, drift_vec3_multiply(from->y_axis, frame.scale)),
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
}

static void note_present(const drift_game_physics *physics, drift_entity entity, drift_body a,
                         drift_body b, joint_origin *now)
{
    const drift_entities *entities = physics->game->entities;
    drift_parent parent;
    drift_entity_get(entities, entity, &drift_parent_schema, &parent);
    const drift_transform frame =
        drift_entity_world_transform(entities, parent.carries ? parent.entity : (drift_entity){0});
    drift_schema_defaults(&drift_joint_origin_schema, now);
    now->a_position = drift_body_position(physics->world, a);
    now->a_rotation = drift_body_rotation(physics->world, a);
    now->b_position = b.generation ? drift_body_position(physics->world, b) : now->b_position;
    now->b_rotation = b.generation ? drift_body_rotation(physics->world, b) : now->b_rotation;
    now->position = frame.position;
    now->rotation = drift_quat_normalize(frame.rotation);
    now->scale = frame.scale;
}

static void stand_as(drift_world *world, const drift_joint_desc *desc, const joint_origin *origin)
{
    drift_body_set_pose(world, desc->a, origin->a_position, origin->a_rotation);
    drift_body_set_pose(world, desc->b, origin->b_position, origin->b_rotation);
}

// `origin` is used if it is `known`, and else filled.
static bool create(drift_game_physics *physics, drift_entity entity,
                   const drift_joint_component *from, joint_origin *origin, bool known,
                   drift_joint *joint, drift_error *error)
{
    drift_body a;
    drift_body b = {0};
    if (!find_body(physics, from->a, "a", &a, error) ||
        (from->b.generation && !find_body(physics, from->b, "b", &b, error))) {
        return false;
    }
    const bool spans = from->type == DRIFT_JOINT_DISTANCE || from->type == DRIFT_JOINT_SPRING;
    if (spans && !from->has_anchor && !from->b.generation) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a %s joint needs an `anchor` or a `b` to hang from",
                          drift_joint_type_names[from->type]);
    }
    joint_origin now;
    note_present(physics, entity, a, b, known ? &now : origin);
    drift_joint_desc desc = describe(entity, from, origin);
    desc.a = a;
    desc.b = b;
    if (known) {
        stand_as(physics->world, &desc, origin);
    }
    *joint = drift_joint_create(physics->world, &desc, error);
    if (known) {
        stand_as(physics->world, &desc, &now);
    }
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

static bool holds_parked(const drift_entities *entities, const drift_joint_component *joint)
{
    return drift_entity_parked(entities, joint->a) || drift_entity_parked(entities, joint->b);
}

static bool remake(drift_game_physics *physics, drift_entity entity,
                   const drift_joint_component *joint, joint_origin *origin, bool known)
{
    drift_entities *entities = physics->game->entities;
    joint_link *link = drift_state_edit(physics->joint_links, entity.slot);
    drift_error cause;
    if (!create(physics, entity, joint, origin, known, &link->joint, &cause)) {
        drift_physics_refuse(physics, entity, "joint", &cause);
        return false;
    }
    link->origin = drift_hash_bytes(origin, sizeof(*origin), 0);
    if (!known) {
        drift_entity_put(entities, entity, &drift_joint_origin_schema, origin, NULL);
    }
    return true;
}

bool drift_joints_follow(void *user, uint32_t slot, drift_entity entity)
{
    drift_game_physics *physics = user;
    drift_entities *entities = physics->game->entities;
    drift_joint_component joint;
    joint_origin origin;
    const bool holds =
        drift_entity_get(entities, entity, &drift_joint_component_schema, &joint) && !joint.broken;
    const bool has_origin = drift_entity_get(entities, entity, &drift_joint_origin_schema, &origin);
    const uint64_t recipe = holds ? recipe_of(entity, &joint) : 0;
    if (slot >= physics->joint_links->count) {
        drift_state_resize(physics->joint_links, slot + 1);
    }
    joint_link *link = drift_state_edit(physics->joint_links, slot);
    const bool same_origin = link->origin == drift_hash_bytes(&origin, sizeof(origin), 0);
    if (link->recipe == recipe && same_origin && drift_joint_alive(physics->world, link->joint)) {
        update(physics->world, link->joint, &joint);
        return true;
    }
    // A joint that the game rewrites starts afresh; one that comes from a save brings its origin.
    const bool known = has_origin && (!same_origin || link->recipe == recipe);
    drift_joint_destroy(physics->world, link->joint);
    *link = (joint_link){.recipe = recipe};
    if (!holds) {
        drift_entity_remove_now(entities, entity, &drift_joint_origin_schema);
    }
    return !holds || holds_parked(entities, &joint) ||
           remake(physics, entity, &joint, &origin, known);
}

void drift_joints_wake(drift_game_physics *physics)
{
    drift_query query = {.with = {&drift_joint_component_schema}};
    while (drift_query_next(physics->game->entities, &query)) {
        const drift_entity *a = drift_query_read(&query, 0, offsetof(drift_joint_component, a));
        const drift_entity *b = drift_query_read(&query, 0, offsetof(drift_joint_component, b));
        for (uint32_t i = 0; i < query.count; ++i) {
            const bool missing = !drift_joint_alive(
                physics->world, drift_physics_joint_of(physics, query.entities[i]));
            if (missing && drift_physics_body_of(physics, a[i]).generation &&
                (!b[i].generation || drift_physics_body_of(physics, b[i]).generation)) {
                drift_watch_tell(physics->game->entities, physics->joint_watch,
                                 query.entities[i].slot);
            }
        }
    }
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
        // The game may have made this joint itself, and a file may link it to anything.
        if (linked.slot == breaks[i].joint.slot &&
            linked.generation == breaks[i].joint.generation &&
            drift_entity_has(physics->game->entities, entity, &drift_joint_component_schema)) {
            *(bool *)drift_entity_publish(physics->game->entities, entity,
                                          &drift_joint_component_schema,
                                          offsetof(drift_joint_component, broken)) = true;
            drift_watch_tell(physics->game->entities, physics->joint_watch, entity.slot);
        }
    }
}
