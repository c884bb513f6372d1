// What the outlines of shapes, contacts and joints are drawn with.
#ifndef DRIFT_PHYSICS_DEBUG_LINES_H
#define DRIFT_PHYSICS_DEBUG_LINES_H

#include "sim/physics/world.h"

typedef struct drift_pen {
    drift_debug_visitor *visit;
    void *user;
    drift_dvec3 center;
    float reach;
    drift_dvec3 origin;    // of the points that it is given
    drift_debug_line line; // its body and kind go to each
} drift_pen;

bool drift_pen_reaches(const drift_pen *pen, drift_dvec3 point);
void drift_pen_line(drift_pen *pen, drift_vec3 start, drift_vec3 end);
// Through center + u cos(angle) + v sin(angle), between two angles.
void drift_pen_arc(drift_pen *pen, drift_vec3 center, drift_vec3 u, drift_vec3 v, float from,
                   float to);
void drift_pen_cross(drift_pen *pen, drift_vec3 center, float half_size);

// ---- joints/lines.c
void drift_outline_joints(const drift_world *world, drift_pen *pen);

#endif
