// The part of a piece's surface that faces a direction, and cutting it with planes.
#ifndef DRIFT_PHYSICS_FACE_H
#define DRIFT_PHYSICS_FACE_H

#include "sim/physics/collision/hull.h"

enum {
    DRIFT_POLYGON_ROOM = 2 * DRIFT_FACE_CORNERS // for one face cut by another
};

// A corner is named by the two edges that meet at it.
typedef struct drift_corner {
    drift_vec3 point;
    uint16_t edge_in, edge_out;
} drift_corner;

// Two corners are an open segment, and more are a closed outline, counter-clockwise.
typedef struct drift_polygon {
    uint32_t count;
    uint32_t face;
    drift_vec3 normal;
    drift_corner corners[DRIFT_POLYGON_ROOM];
} drift_polygon;

// The face that looks most nearly along `direction`. Of a capsule it is the core, and of a
// cylinder's side the line that is farthest that way.
void drift_find_face(const drift_convex *piece, drift_vec3 direction, drift_polygon *face);
// Keeps what is behind a plane, which it names `edge`.
void drift_clip(const drift_polygon *from, drift_vec3 outward, float limit, uint32_t edge,
                drift_polygon *to);

#endif
