// A convex solid with flat faces.
#ifndef DRIFT_PHYSICS_HULL_H
#define DRIFT_PHYSICS_HULL_H

#include "base/array.h"
#include "drift/physics.h"
#include "sim/physics/collision/shared.h"

enum {
    DRIFT_FACE_CORNERS = 16 // the most that contacts are clipped against
};

// A run of the hull's `corners`, counter-clockwise from outside.
typedef struct drift_hull_loop {
    uint16_t first, count;
} drift_hull_loop;

typedef struct drift_hull_face {
    drift_vec3 normal;
    float level;      // its distance from the centre
    uint64_t touches; // a bit for each vertex that is in its plane
    drift_hull_loop outline;
    drift_hull_loop brief; // without the corners that matter least, if there are too many
} drift_hull_face;

struct drift_hull {
    drift_shared shared;
    drift_part part;
    uint32_t vertex_count;
    drift_vec3 vertices[DRIFT_HULL_MAX_VERTICES]; // from its centre of mass
    DRIFT_ARRAY(drift_hull_face) faces;
    DRIFT_ARRAY(uint8_t) corners;
};

// The vertex that is farthest in a direction in the hull's own axes.
static inline uint32_t drift_hull_farthest(const drift_hull *hull, drift_vec3 direction)
{
    uint32_t best = 0;
    float best_reach = -FLT_MAX;
    for (uint32_t index = 0; index < hull->vertex_count; index++) {
        const float reach = drift_vec3_dot(hull->vertices[index], direction);
        best = reach > best_reach ? index : best;
        best_reach = drift_max(reach, best_reach);
    }
    return best;
}

#endif
