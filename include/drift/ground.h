// drift/ground.h: ground that is a formula, and liquids. See docs/characters.md.
#ifndef DRIFT_GROUND_H
#define DRIFT_GROUND_H

#include "drift/physics.h"

DRIFT_BEGIN_DECLARATIONS

// Floors given by their heights. Wheels, and characters whose up is +Y, stand on them; bodies and
// casts pass through. They are not state, so `height` must give the same bits on every machine, and
// read only what never changes or is itself state.
typedef struct drift_ground {
    // Of one layer. What is not finite means that it is absent there.
    double (*height)(void *user, uint32_t layer, double x, double z);
    void *user;
    uint32_t layers; // so that one road can pass under another; their order means nothing
} drift_ground;

// Adds it, or replaces the one with the same `height` and `user`. No layers removes that.
void drift_world_set_ground(drift_world *world, drift_ground ground);

typedef struct drift_floor {
    double height;
    drift_vec3 normal;
} drift_floor;

// The floor that is nearest above or below a point, and of two equally near the lower.
bool drift_world_nearest_floor(const drift_world *world, drift_dvec3 point, drift_floor *floor);
// The highest that is no higher than it. `floor` may be NULL in both.
bool drift_world_floor_below(const drift_world *world, drift_dvec3 point, drift_floor *floor);

typedef struct drift_liquid {
    float density;   // 1000 kg/m^3
    float drag;      // 2 a second, for a body as dense as itself
    drift_vec3 flow; // none; m/s, in world axes
} drift_liquid;
drift_liquid drift_liquid_defaults(void);

// Fills a sensor that is a box, up to the middle of its top. Bodies float in it by the volume that
// they displace, and characters swim. NULL empties it. Boxes may overlap or be stacked; the highest
// surface counts.
bool drift_body_set_liquid(drift_world *world, drift_body sensor, const drift_liquid *liquid,
                           drift_error *error);
// The share of a dynamic body's volume that is in a liquid, from 0 to 1.
float drift_body_immersion(const drift_world *world, drift_body body);

DRIFT_END_DECLARATIONS
#endif
