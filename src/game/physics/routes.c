#include "game/physics/routes.h"

#include "game/fields.h"

#define TIME_SLACK 1.0e-7 // seconds, for the rounding in a sum of ticks
#define LIMIT_SLACK (1 + 1.0e-9)
#define LEAST_MOVE 1.0e-6
#define START_SLACK 1.0e-3 // metres or radians, so that a hand-rounded pose agrees

drift_platform_route drift_platform_route_of(const drift_entities *entities, drift_entity entity)
{
    drift_platform_route found;
    drift_entity_get(entities, entity, &drift_platform_component_schema, &found.platform);
    found.points =
        drift_list_read(entities, found.platform.points, sizeof(drift_route_point), &found.count);
    found.frame = drift_entity_world_transform(entities, drift_entity_parent(entities, entity));
    const drift_route_mode mode = found.platform.mode;
    const uint32_t one_way = mode == DRIFT_ROUTE_LOOP ? found.count : found.count - 1;
    found.legs = found.count < 2 ? 0 : (mode == DRIFT_ROUTE_PING_PONG ? 2 : 1) * one_way;
    return found;
}

typedef struct leg {
    uint32_t from, to; // among the points
    double length;
    double turn; // by the shorter way
} leg;

static leg leg_at(const drift_platform_route *route, uint32_t number)
{
    leg found = {.from = number < route->count ? number : route->legs - number,
                 .to = number + 1 < route->count ? number + 1 : route->legs - number - 1};
    const drift_route_point *from = &route->points[found.from];
    const drift_route_point *to = &route->points[found.to];
    const drift_vec3 scale = route->frame.scale;
    const drift_dvec3 span = {(to->position.x - from->position.x) * scale.x,
                              (to->position.y - from->position.y) * scale.y,
                              (to->position.z - from->position.z) * scale.z};
    const double turns = (to->yaw - from->yaw) / (2 * DRIFT_PI);
    found.length = sqrt(span.x * span.x + span.y * span.y + span.z * span.z);
    found.turn = 2 * DRIFT_PI * (turns - floor(turns + 0.5));
    return found;
}

static bool refuse_speed(leg at, const char *verb, double amount, const char *unit, double most,
                         drift_error *error)
{
    const double hundredths = 100;
    return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "platform: the leg from points[%u] to points[%u] %s %.4g %s, which is too "
                      "fast for %.3g %s a second; make secondsPerLeg at least %g",
                      at.from, at.to, verb, amount, unit, most, unit,
                      ceil(amount / most * hundredths) / hundredths);
}

static const char *advice_for(const drift_platform_route *route, leg still)
{
    if (fabs(route->points[still.to].yaw - route->points[still.from].yaw) > DRIFT_PI) {
        return "it turns by the shorter way, so a whole turn is a loop of three points";
    }
    return still.to == 0 ? "a loop closes by itself, so leave out its last point"
                         : "to wait at a point, use pauseSeconds";
}

bool drift_platform_route_check(const drift_platform_route *route, drift_error *error)
{
    const double seconds = route->platform.seconds_per_leg * LIMIT_SLACK;
    for (uint32_t number = 0; number < route->legs; ++number) {
        const leg at = leg_at(route, number);
        if (at.length < LEAST_MOVE && fabs(at.turn) < LEAST_MOVE) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "platform: the leg from points[%u] to points[%u] neither moves nor "
                              "turns; %s",
                              at.from, at.to, advice_for(route, at));
        }
        if (at.length > DRIFT_PLATFORM_MAX_SPEED * seconds) {
            return refuse_speed(at, "goes", at.length, "m", DRIFT_PLATFORM_MAX_SPEED, error);
        }
        if (fabs(at.turn) > DRIFT_PLATFORM_MAX_TURN_SPEED * seconds) {
            return refuse_speed(at, "turns", fabs(at.turn), "rad", DRIFT_PLATFORM_MAX_TURN_SPEED,
                                error);
        }
    }
    return true;
}

bool drift_platform_route_check_start(const drift_platform_route *route,
                                      const drift_transform *transform, drift_error *error)
{
    if (route->legs == 0 || route->platform.time > 0) {
        return true;
    }
    const drift_transform first = drift_platform_route_pose(route, 0);
    const drift_quat turn =
        drift_quat_multiply(transform->rotation, drift_quat_inverse(first.rotation));
    const bool placed = drift_vec3_length(drift_vec3_from(transform->position)) > 0;
    const bool strays =
        placed && drift_vec3_length(drift_dvec3_difference(transform->position, first.position)) >
                      START_SLACK;
    const bool twists =
        fabsf(transform->rotation.w) < 1 &&
        2 * drift_vec3_length(drift_vec3_make(turn.x, turn.y, turn.z)) > START_SLACK;
    return !(strays || twists) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "platform: the first leg starts at points[0], but transform.%s is another; "
                      "leave that out, or to move the whole route, as in a prefab, make the "
                      "platform a child",
                      strays ? "position" : "rotation");
}

static double period_of(const drift_platform_route *route)
{
    return route->platform.pause_seconds + route->platform.seconds_per_leg;
}

// A time past the end, as from a save of a longer route, goes round again.
static double within_route(const drift_platform_route *route, double time)
{
    const double whole = route->legs * period_of(route);
    if (route->platform.mode != DRIFT_ROUTE_ONCE) {
        time -= whole * floor((time + TIME_SLACK) / whole);
    }
    return drift_within(time, 0, whole);
}

static uint32_t leg_number(const drift_platform_route *route, double time)
{
    return (uint32_t)drift_within((time + TIME_SLACK) / period_of(route), 0, route->legs - 1);
}

drift_transform drift_platform_route_pose(const drift_platform_route *route, double time)
{
    time = within_route(route, time);
    const uint32_t number = leg_number(route, time);
    const leg at = leg_at(route, number);
    const double moving = time - number * period_of(route) - route->platform.pause_seconds;
    const bool arrived = moving > route->platform.seconds_per_leg - TIME_SLACK;
    drift_route_point pose = route->points[arrived ? at.to : at.from];
    if (moving > TIME_SLACK && !arrived) {
        const double share = moving / route->platform.seconds_per_leg;
        pose.position = drift_dvec3_lerp(pose.position, route->points[at.to].position, share);
        pose.yaw += share * at.turn;
    }
    return (drift_transform){pose.position, drift_quat_yaw_pitch((float)pose.yaw, 0),
                             drift_vec3_splat(1)};
}

double drift_platform_route_progress(const drift_platform_route *route, double time)
{
    time = within_route(route, time);
    const uint32_t number = leg_number(route, time);
    const double moving = time - number * period_of(route) - route->platform.pause_seconds;
    return number + drift_within(moving / route->platform.seconds_per_leg, 0, 1);
}

double drift_platform_route_time(const drift_platform_route *route, double progress)
{
    const double share = progress - floor(progress);
    return floor(progress) * period_of(route) +
           (share > 0 ? route->platform.pause_seconds + share * route->platform.seconds_per_leg
                      : 0);
}

double drift_platform_route_advance(const drift_platform_route *route, double seconds)
{
    const double time = within_route(route, route->platform.time);
    const uint32_t number = leg_number(route, time);
    const leg at = leg_at(route, number);
    const double end = (number + 1) * period_of(route);
    const double departure = end - route->platform.seconds_per_leg;
    const double steps = at.length / DRIFT_PLATFORM_MAX_STEP;
    const double turns = fabs(at.turn) / DRIFT_PLATFORM_MAX_TURN;
    const double least_ticks = drift_within(steps > turns ? steps : turns, 1, DBL_MAX);
    const double latest =
        (time > departure ? time : departure) + route->platform.seconds_per_leg / least_ticks;
    const double next = drift_within(time + seconds, time, latest);
    return within_route(route, next > end - TIME_SLACK ? end : next);
}
