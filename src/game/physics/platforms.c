// Platforms: kinematic bodies that follow a route, or go to a target.
#include "game/fields.h"
#include "game/physics/physics.h"
#include "game/physics/routes.h"
#include "sim/entities/watch.h"
#include "sim/physics/hand_over.h"

#define LONGEST_WAIT 3600
#define SHORTEST_LEG 0.1
#define SAME_PLACE 1.0e-3f // metres

enum {
    MOST_POINTS = 4096
};

static const drift_field point_fields[] = {
    {DRIFT_FIELD(drift_route_point, position, DVEC3), DRIFT_POSITION_RANGE, .unit = "m",
     .help = "In the world, or within the platform's parent"},
    {DRIFT_FIELD(drift_route_point, yaw, F64), DRIFT_YAW_RANGE, .unit = "rad",
     .help = "0 faces -Z, and more turns toward +X; reached by the shorter way"},
};
static const drift_schema point_schema =
    DRIFT_SCHEMA("point", drift_route_point, point_fields, "A stop on a platform's route.");
static const drift_field point_item = {.type = DRIFT_FIELD_STRUCT, .schema = &point_schema};

static const char *const modes[] = {"loop", "ping-pong", "once", NULL};

// Two of them are spelt as route files have them.
#define FIELD(member, kind) DRIFT_FIELD(drift_platform_component, member, kind)
#define SPELT(text, member)                                                                        \
    .name = (text), .offset = offsetof(drift_platform_component, member), .type = DRIFT_FIELD_F64
static const drift_field fields[] = {
    {FIELD(mode, ENUM), .choices = modes, .help = "What it does at the last point"},
    {SPELT("secondsPerLeg", seconds_per_leg), .initial = {3},
     DRIFT_RANGE(SHORTEST_LEG, LONGEST_WAIT), .unit = "s",
     .help = "From each point to the next, at a constant speed"},
    {SPELT("pauseSeconds", pause_seconds), DRIFT_RANGE(0, LONGEST_WAIT), .unit = "s",
     .help = "How long it waits before it leaves each point"},
    {FIELD(points, LIST), .item = &point_item, DRIFT_RANGE(0, MOST_POINTS),
     .help = "Its stops, of which it needs 2; the first is where it starts"},
    {FIELD(time, F64), DRIFT_RANGE(0, 1e12), .unit = "s", .help = "How far into the route it is"},
    {FIELD(progress, F64), DRIFT_RANGE(0, 2 * MOST_POINTS),
     .help = "Reports the legs done, with the share of the present one"},
    DRIFT_OPTIONAL(drift_platform_component, target, DVEC3, DRIFT_POSITION_RANGE, .unit = "m",
                   .help = "In place of a route: where it goes, within its parent, and then waits"),
    DRIFT_OPTIONAL(drift_platform_component, target_yaw, F64, DRIFT_YAW_RANGE, .unit = "rad",
                   .help = "Which way it turns to face meanwhile"),
    {FIELD(speed, F32), .initial = {2}, DRIFT_RANGE(0, DRIFT_PHYSICS_MAX_SPEED), .unit = "m/s",
     .help = "Toward its target, and never over 0.5 m a tick"},
    {FIELD(turn_speed, F32), .initial = {1}, DRIFT_RANGE(0, DRIFT_PHYSICS_MAX_SPEED),
     .unit = "rad/s", .help = "Likewise, and never over 22.5 degrees a tick"},
    {FIELD(unstoppable, BOOL),
     .help = "Whether it goes on when that takes its rider into a wall or a ceiling"},
    {FIELD(blocked, BOOL), .help = "Reports that it waits for such a rider"},
};
DRIFT_DEFINE_SCHEMA("platform", drift_platform_component, fields,
                    "Moves the entity's collider along a route or to a target, with the characters "
                    "that stand on it.")

#define PUBLISH(entities, entity, member)                                                          \
    drift_entity_publish(entities, entity, &drift_platform_component_schema,                       \
                         offsetof(drift_platform_component, member))

// A route is within its parent, and cannot keep up with one that physics moves.
static bool check_parents(const drift_entities *entities, drift_entity entity, drift_error *error)
{
    drift_parent link;
    for (bool first = true;
         drift_entity_get(entities, entity, &drift_parent_schema, &link) && (first || link.carries);
         first = false) {
        entity = link.entity;
        if (drift_entity_has(entities, entity, &drift_body_component_schema) ||
            drift_entity_has(entities, entity, &drift_character_component_schema) ||
            drift_entity_has(entities, entity, &drift_platform_component_schema)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "platform: a route cannot be within \"%s\", which moves",
                              drift_entity_name(entities, entity));
        }
    }
    return true;
}

static bool check(const drift_entities *entities, drift_entity entity,
                  const drift_platform_route *route, drift_error *error)
{
    if (drift_entity_has(entities, entity, &drift_body_component_schema) ||
        !drift_entity_has(entities, entity, &drift_collider_component_schema)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a platform needs a collider, and no body");
    }
    const bool aimed = route->platform.has_target || route->platform.has_target_yaw;
    if (aimed ? route->count > 0 : route->legs == 0) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            aimed ? "a platform has `points` or a `target`, and not both"
                  : "platform.points needs at least 2 points, unless it has a `target`");
    }
    return aimed ||
           (drift_platform_route_check(route, error) && check_parents(entities, entity, error));
}

bool drift_platform_check(const drift_entities *entities, drift_entity entity, drift_error *error)
{
    const drift_platform_route route = drift_platform_route_of(entities, entity);
    return check(entities, entity, &route, error);
}

bool drift_platform_check_start(const drift_entities *entities, drift_entity entity,
                                drift_error *error)
{
    const drift_platform_route route = drift_platform_route_of(entities, entity);
    drift_transform transform;
    drift_entity_get(entities, entity, &drift_transform_schema, &transform);
    return drift_platform_route_check_start(&route, &transform, error);
}

uint64_t drift_platform_recipe(const drift_entities *entities, drift_entity entity)
{
    const drift_platform_route route = drift_platform_route_of(entities, entity);
    const double rest[] = {route.platform.seconds_per_leg, route.platform.pause_seconds, route.legs,
                           route.count, route.platform.has_target || route.platform.has_target_yaw};
    const uint64_t hash = drift_hash_bytes(rest, sizeof(rest), 0);
    return route.legs ? drift_hash_bytes(route.points, route.count * sizeof(*route.points), hash)
                      : hash;
}

static drift_transform world_pose_at(const drift_platform_route *route, double time)
{
    const drift_transform pose = drift_platform_route_pose(route, time);
    return drift_transform_combine(&route->frame, &pose);
}

static bool is_at(const drift_platform_route *route, double time, drift_dvec3 position)
{
    return drift_vec3_length(
               drift_dvec3_difference(world_pose_at(route, time).position, position)) < SAME_PLACE;
}

static bool is_sound(const drift_entities *entities, drift_entity entity,
                     const drift_platform_route *route)
{
    drift_error ignored;
    return check(entities, entity, route, &ignored);
}

void drift_platform_place(const drift_entities *entities, drift_entity entity,
                          drift_transform *transform)
{
    const drift_platform_route route = drift_platform_route_of(entities, entity);
    if (route.legs > 0 && is_sound(entities, entity, &route)) {
        const drift_transform pose = world_pose_at(&route, route.platform.time);
        transform->position = pose.position;
        transform->rotation = pose.rotation;
    }
}

void drift_platform_retime(drift_entities *entities, drift_entity entity, drift_dvec3 position)
{
    const drift_platform_route route = drift_platform_route_of(entities, entity);
    if (route.legs == 0 || route.platform.progress == 0 ||
        drift_platform_route_progress(&route, route.platform.time) == route.platform.progress) {
        return;
    }
    const double time = drift_platform_route_time(&route, route.platform.progress);
    if (is_at(&route, time, position)) {
        *(double *)PUBLISH(entities, entity, time) = time;
    }
}

void drift_platform_park(drift_entities *entities, drift_entity entity)
{
    bool *blocked = PUBLISH(entities, entity, blocked);
    if (blocked) {
        *blocked = false;
    }
}

bool drift_is_fixed_to_platform(const drift_entities *entities, drift_entity entity)
{
    drift_parent link;
    while (drift_entity_get(entities, entity, &drift_parent_schema, &link) && link.carries) {
        entity = link.entity;
        if (drift_entity_has(entities, entity, &drift_platform_component_schema)) {
            return true;
        }
    }
    return false;
}

static void list_fixtures(drift_game_physics *physics, drift_entity parent)
{
    const drift_entities *entities = physics->game->entities;
    for (drift_entity child = drift_entity_first_child(entities, parent); child.generation;
         child = drift_entity_next_sibling(entities, child)) {
        drift_parent link;
        if (drift_entity_get(entities, child, &drift_parent_schema, &link) && link.carries) {
            const drift_body body = drift_physics_body_of(physics, child);
            if (body.generation) {
                DRIFT_ARRAY_PUSH(physics->game->desc.allocator, &physics->decks, body);
            }
            list_fixtures(physics, child);
        }
    }
}

static drift_quat turned_toward(drift_quat from, drift_quat to, double most)
{
    const drift_quat turn = drift_quat_multiply(to, drift_quat_inverse(from));
    const drift_vec3 axis =
        drift_vec3_scale((drift_vec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    return 2 * drift_atan2(drift_vec3_length(axis), fabsf(turn.w)) <= most
               ? to
               : drift_quat_normalize(
                     drift_quat_multiply(drift_quat_axis_angle(axis, (float)most), from));
}

static void aim(const drift_platform_route *route, double seconds, drift_platform_step *step)
{
    const drift_platform_component *platform = &route->platform;
    const drift_transform local = {platform->target,
                                   drift_quat_yaw_pitch((float)platform->target_yaw, 0),
                                   drift_vec3_splat(1)};
    const drift_transform target = drift_transform_combine(&route->frame, &local);
    if (platform->has_target) {
        const double left =
            drift_vec3_length(drift_dvec3_difference(target.position, step->position));
        const double most = drift_within(platform->speed * seconds, 0, DRIFT_PLATFORM_MAX_STEP);
        step->position = left <= most
                             ? target.position
                             : drift_dvec3_lerp(step->position, target.position, most / left);
    }
    if (platform->has_target_yaw) {
        step->rotation =
            turned_toward(step->rotation, target.rotation,
                          drift_within(platform->turn_speed * seconds, 0, DRIFT_PLATFORM_MAX_TURN));
    }
}

// Returns its time after the step. One whose parent has been moved is first teleported after that.
static double follow_route(drift_world *world, const drift_platform_route *route, double seconds,
                           drift_platform_step *step)
{
    if (!is_at(route, route->platform.time, step->position)) {
        const drift_transform now = world_pose_at(route, route->platform.time);
        drift_body_set_pose(world, step->bodies[0], now.position, now.rotation);
    }
    const double time = drift_platform_route_advance(route, seconds);
    const drift_transform next = world_pose_at(route, time);
    step->position = next.position;
    step->rotation = next.rotation;
    return time;
}

static drift_platform_step standing_still(drift_game_physics *physics, drift_body deck,
                                          bool unstoppable)
{
    return (drift_platform_step){physics->decks.items, physics->decks.count,
                                 drift_body_position(physics->world, deck),
                                 drift_body_rotation(physics->world, deck), unstoppable};
}

// Its components are told now where the step will take it, and its body is held to that afterward.
static void drive(drift_game_physics *physics, drift_entity entity, drift_body body)
{
    drift_entities *entities = physics->game->entities;
    const drift_platform_route route = drift_platform_route_of(entities, entity);
    const double seconds = 1.0 / physics->game->desc.settings.tick_rate;
    physics->decks.count = 0;
    DRIFT_ARRAY_PUSH(physics->game->desc.allocator, &physics->decks, body);
    list_fixtures(physics, entity);
    drift_platform_step step = standing_still(physics, body, route.platform.unstoppable);
    const bool sound = is_sound(entities, entity, &route);
    const bool routed = sound && route.legs > 0;
    const double time = routed ? follow_route(physics->world, &route, seconds, &step) : 0;
    if (sound && !routed) {
        aim(&route, seconds, &step);
    }
    const bool goes = drift_platform_advance(physics->world, &step);
    *(bool *)PUBLISH(entities, entity, blocked) = !goes;
    if (goes && routed) {
        *(double *)PUBLISH(entities, entity, time) = time;
        *(double *)PUBLISH(entities, entity, progress) =
            drift_platform_route_progress(&route, time);
    }
    step = goes ? step : standing_still(physics, body, false);
    drift_physics_publish_pose(physics, entity, step.position, step.rotation);
}

static void correct(drift_game_physics *physics, drift_entity entity, drift_body body)
{
    drift_transform transform;
    if (drift_entity_get(physics->game->entities, entity, &drift_transform_schema, &transform)) {
        drift_body_correct_pose(physics->world, body, transform.position, transform.rotation);
    }
}

static void for_each(drift_game_physics *physics,
                     void (*visit)(drift_game_physics *, drift_entity, drift_body))
{
    const drift_entities *entities = physics->game->entities;
    const drift_schema *schema = &drift_platform_component_schema;
    for (uint32_t row = 0; row < drift_component_count(entities, schema); ++row) {
        const drift_entity entity = drift_component_owner(entities, schema, row);
        const drift_body body = drift_physics_body_of(physics, entity);
        if (body.generation) {
            visit(physics, entity, body);
        }
    }
}

void drift_platforms_drive(drift_game_physics *physics)
{
    for_each(physics, drive);
}

void drift_platforms_correct(drift_game_physics *physics)
{
    for_each(physics, correct);
}
