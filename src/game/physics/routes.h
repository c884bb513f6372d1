// A platform's route: which are sound, and where one has got to.
#ifndef DRIFT_GAME_ROUTES_H
#define DRIFT_GAME_ROUTES_H

#include "drift/movers.h"

// The most that a platform goes in a tick, however long that is.
#define DRIFT_PLATFORM_MAX_STEP 0.5
#define DRIFT_PLATFORM_MAX_TURN (DRIFT_PI / 8)

// It lasts as its list does.
typedef struct drift_platform_route {
    drift_platform_component platform;
    const drift_route_point *points;
    drift_transform frame; // its parent's, in the world
    uint32_t count, legs;  // no legs, if it has no route
} drift_platform_route;

drift_platform_route drift_platform_route_of(const drift_entities *entities, drift_entity entity);
// Names the leg that it refuses.
bool drift_platform_route_check(const drift_platform_route *route, drift_error *error);
// Whether a transform that says where it starts agrees with the first point.
bool drift_platform_route_check_start(const drift_platform_route *route,
                                      const drift_transform *transform, drift_error *error);
// Within its parent.
drift_transform drift_platform_route_pose(const drift_platform_route *route, double time);
// The legs done by then, with the share of the present one; and the first time that gives those.
double drift_platform_route_progress(const drift_platform_route *route, double time);
double drift_platform_route_time(const drift_platform_route *route, double progress);
// Its time after a tick, which goes no farther than the end of a leg.
double drift_platform_route_advance(const drift_platform_route *route, double seconds);

#endif
