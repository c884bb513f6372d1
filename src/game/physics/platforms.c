// Platforms: kinematic bodies that follow a route.
#include "game/fields.h"
#include "game/physics/physics.h"
#include "sim/entities/watch.h"

#define LONGEST_WAIT 3600
#define SHORTEST_LEG 0.1

enum {
    MOST_POINTS = 4096
};

static const drift_field point_fields[] = {
    {DRIFT_FIELD(drift_route_point, position, DVEC3), DRIFT_POSITION_RANGE, .unit = "m",
     .help = "In the world, or within the platform's parent"},
    {DRIFT_FIELD(drift_route_point, yaw, F64), DRIFT_RANGE(-1000, 1000), .unit = "rad",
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
    {FIELD(points, LIST), .item = &point_item, DRIFT_RANGE(2, MOST_POINTS),
     .help = "Its stops; the first is where it starts"},
    {FIELD(time, F64), DRIFT_RANGE(0, 1e12), .unit = "s", .help = "How far into the route it is"},
};
DRIFT_DEFINE_SCHEMA(
    "platform", drift_platform_component, fields,
    "Moves the entity's collider along a route, with the characters that stand on it.")

typedef struct route {
    drift_platform_component platform;
    const drift_route_point *points;
    uint32_t count, legs;
} route;

static route route_of(const drift_entities *entities, drift_entity entity)
{
    route found;
    drift_entity_get(entities, entity, &drift_platform_component_schema, &found.platform);
    found.points =
        drift_list_read(entities, found.platform.points, sizeof(drift_route_point), &found.count);
    const uint32_t legs[] = {[DRIFT_ROUTE_LOOP] = found.count,
                             [DRIFT_ROUTE_PING_PONG] = 2 * (found.count - 1),
                             [DRIFT_ROUTE_ONCE] = found.count - 1};
    found.legs = legs[found.platform.mode];
    return found;
}

bool drift_platform_check(const drift_entities *entities, drift_entity entity, drift_error *error)
{
    if (drift_entity_has(entities, entity, &drift_body_component_schema) ||
        !drift_entity_has(entities, entity, &drift_collider_component_schema)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a platform needs a collider, and no body");
    }
    return route_of(entities, entity).count >= 2 ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "platform.points needs at least 2 points");
}

static drift_route_point stop_at(const route *of, uint32_t leg)
{
    const uint32_t index = leg < of->count ? leg : of->legs - leg;
    return of->points[index];
}

static double seconds_a_leg(const route *of)
{
    return of->platform.pause_seconds + of->platform.seconds_per_leg;
}

static drift_transform pose_at(const route *of, double time)
{
    const double legs_done = time / seconds_a_leg(of);
    const uint32_t leg =
        legs_done > 0 ? (legs_done < of->legs ? (uint32_t)legs_done : of->legs - 1) : 0;
    const double moving = time - leg * seconds_a_leg(of) - of->platform.pause_seconds;
    const double share =
        moving > 0
            ? (moving < of->platform.seconds_per_leg ? moving / of->platform.seconds_per_leg : 1)
            : 0;
    const drift_route_point from = stop_at(of, leg);
    const drift_route_point to = stop_at(of, leg + 1);
    const double turns = (to.yaw - from.yaw) / (2 * DRIFT_PI);
    const double yaw = from.yaw + share * 2 * DRIFT_PI * (turns - floor(turns + 0.5));
    return (drift_transform){drift_dvec3_lerp(from.position, to.position, share),
                             drift_quat_yaw_pitch((float)yaw, 0), drift_vec3_splat(1)};
}

static drift_transform world_pose_at(const drift_entities *entities, drift_entity entity,
                                     const route *of, double time)
{
    const drift_transform frame =
        drift_entity_world_transform(entities, drift_entity_parent(entities, entity));
    const drift_transform pose = pose_at(of, time);
    return drift_transform_combine(&frame, &pose);
}

void drift_platform_place(const drift_entities *entities, drift_entity entity,
                          drift_transform *transform)
{
    const route of = route_of(entities, entity);
    if (of.count >= 2) {
        const drift_transform pose = world_pose_at(entities, entity, &of, of.platform.time);
        transform->position = pose.position;
        transform->rotation = pose.rotation;
    }
}

static void drive(drift_game_physics *physics, drift_entity entity)
{
    drift_entities *entities = physics->game->entities;
    const drift_body body = drift_physics_body_of(physics, entity);
    const route of = route_of(entities, entity);
    if (!body.generation || of.count < 2) {
        return;
    }
    const float rate = (float)physics->game->desc.settings.tick_rate;
    const double whole = of.legs * seconds_a_leg(&of);
    double time = of.platform.time + 1.0 / rate;
    if (time >= whole) {
        time = of.platform.mode == DRIFT_ROUTE_ONCE ? whole : time - whole * floor(time / whole);
    }
    *(double *)drift_entity_publish(entities, entity, &drift_platform_component_schema,
                                    offsetof(drift_platform_component, time)) = time;

    // From where it is, and not from where it should be, so that rounding never adds up.
    const drift_transform next = world_pose_at(entities, entity, &of, time);
    const drift_vec3 shift =
        drift_dvec3_difference(next.position, drift_body_position(physics->world, body));
    const drift_quat turn = drift_quat_multiply(
        next.rotation, drift_quat_inverse(drift_body_rotation(physics->world, body)));
    const drift_vec3 half_turn =
        drift_vec3_scale((drift_vec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    drift_body_set_velocity(physics->world, body, drift_vec3_scale(shift, rate));
    drift_body_set_angular_velocity(physics->world, body, drift_vec3_scale(half_turn, 2 * rate));
}

void drift_platforms_drive(drift_game_physics *physics)
{
    const drift_entities *entities = physics->game->entities;
    for (uint32_t row = 0; row < drift_component_count(entities, &drift_platform_component_schema);
         ++row) {
        drive(physics, drift_component_owner(entities, &drift_platform_component_schema, row));
    }
}
