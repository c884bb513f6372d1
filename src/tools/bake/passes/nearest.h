// How far points are from a list of triangles.
#ifndef DRIFT_TOOLS_BAKE_NEAREST_H
#define DRIFT_TOOLS_BAKE_NEAREST_H

#include "drift/geometry.h"

typedef struct drift_triangle_tree {
    const drift_geometry *mesh; // it is not copied
    uint64_t *order;            // triangles, in their low bits
    drift_bounds *boxes;        // node n has its halves at 2n + 1 and 2n + 2
} drift_triangle_tree;

typedef struct drift_nearest {
    float distance;
    uint32_t triangle;
} drift_nearest;

// The mesh has at least one triangle.
drift_triangle_tree drift_triangle_tree_make(const drift_geometry *mesh);
void drift_triangle_tree_release(drift_triangle_tree *tree);
// `guess` is any triangle; a near one makes it quicker.
drift_nearest drift_find_nearest(const drift_triangle_tree *tree, drift_vec3 point, uint32_t guess);
// The farthest that either mesh is from the other, at corners and the middles of triangles.
float drift_measure_stray(const drift_geometry *a, const drift_geometry *b);

#endif
