// The convex hull of some points, as triangles.
#ifndef DRIFT_BASE_WRAP_H
#define DRIFT_BASE_WRAP_H

#include "drift/math.h"

enum {
    DRIFT_WRAPPING_VERTICES = 64
};

typedef struct drift_wrapping {
    float tolerance; // points this near to a plane count as in it
    uint32_t vertex_count, triangle_count;
    drift_vec3 vertices[DRIFT_WRAPPING_VERTICES];
    uint8_t triangles[2 * DRIFT_WRAPPING_VERTICES][3]; // counter-clockwise from outside
} drift_wrapping;

// Takes in the point that is farthest out until none is left or there is no room. The points are
// finite. False if they enclose no volume.
bool drift_wrap_points(const drift_allocator *allocator, const drift_vec3 *points, uint32_t count,
                       drift_wrapping *wrapping);

#endif
