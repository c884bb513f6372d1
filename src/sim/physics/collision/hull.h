// A convex solid with flat faces.
#ifndef DRIFT_PHYSICS_HULL_H
#define DRIFT_PHYSICS_HULL_H

#include "base/array.h"
#include "base/wide.h"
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
    // The same by axis, filled out with the first.
    float xs[DRIFT_HULL_MAX_VERTICES], ys[DRIFT_HULL_MAX_VERTICES], zs[DRIFT_HULL_MAX_VERTICES];
    DRIFT_ARRAY(drift_hull_face) faces;
    DRIFT_ARRAY(uint8_t) corners;
};

// How far each of eight vertices, from `first`, is along a direction in the hull's own axes.
DRIFT_WIDE_INLINE drift_wide drift_hull_reaches(const drift_hull *hull, uint32_t first,
                                                drift_vec3 direction)
{
    return drift_wide3_dot(
        drift_wide3_make(drift_wide_load(&hull->xs[first]), drift_wide_load(&hull->ys[first]),
                         drift_wide_load(&hull->zs[first])),
        drift_wide3_make(drift_wide_splat(direction.x), drift_wide_splat(direction.y),
                         drift_wide_splat(direction.z)));
}

// How far the hull reaches that way.
static inline float drift_hull_reach(const drift_hull *hull, drift_vec3 direction)
{
    drift_wide most = drift_hull_reaches(hull, 0, direction);
    for (uint32_t first = DRIFT_LANES; first < hull->vertex_count; first += DRIFT_LANES) {
        most = drift_wide_max(most, drift_hull_reaches(hull, first, direction));
    }
    return drift_wide_greatest(most);
}

// A vertex that is farthest that way.
static inline uint32_t drift_hull_farthest(const drift_hull *hull, drift_vec3 direction)
{
    static const float each_lane[DRIFT_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    drift_wide indices = drift_wide_load(each_lane);
    drift_wide best = indices;
    drift_wide most = drift_hull_reaches(hull, 0, direction);
    for (uint32_t first = DRIFT_LANES; first < hull->vertex_count; first += DRIFT_LANES) {
        const drift_wide reaches = drift_hull_reaches(hull, first, direction);
        indices = drift_wide_add(indices, drift_wide_splat(DRIFT_LANES));
        best = drift_wide_select(drift_wide_greater(reaches, most), indices, best);
        most = drift_wide_max(reaches, most);
    }
    // The lowest index of the lanes that do not fall short.
    const drift_wide_mask shorter =
        drift_wide_greater(drift_wide_splat(drift_wide_greatest(most)), most);
    best = drift_wide_select(shorter, drift_wide_splat(DRIFT_HULL_MAX_VERTICES), best);
    return (uint32_t)-drift_wide_greatest(drift_wide_negate(best));
}

#endif
