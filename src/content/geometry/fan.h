// The triangles round one vertex, and how far they stray when it collapses into a neighbour.
//
// Seen along their mean normal, the fans before and after cover one polygon, which pairs their
// points. The greatest difference between a pair lies where edges meet, so it is found exactly, and
// its sum over all collapses bounds the distance between the first surface and the last.
#ifndef DRIFT_CONTENT_GEOMETRY_FAN_H
#define DRIFT_CONTENT_GEOMETRY_FAN_H

#include "drift/geometry.h"

enum {
    DRIFT_FAN_MAX_SIZE = 32
};

typedef enum drift_stray_kind {
    DRIFT_STRAY_DISTANCE,
    DRIFT_STRAY_UV,
    DRIFT_STRAY_COLOR,
    DRIFT_STRAY_NORMAL,
    DRIFT_STRAY_KINDS,
} drift_stray_kind;

// The most that any point of a triangle has changed.
typedef struct drift_stray {
    float by[DRIFT_STRAY_KINDS];
} drift_stray;

enum {
    DRIFT_FAN_VALUES = 1 + 2 * DRIFT_UV_SETS + 4 + 3
};

// All of it is measured from the hub.
typedef struct drift_fan_point {
    double x, y;
    float values[DRIFT_FAN_VALUES]; // height, UVs, colour and normal
} drift_fan_point;

// Triangle i has the hub, ring[i] and the next of the ring.
typedef struct drift_fan {
    uint32_t hub, size;
    uint32_t ring[DRIFT_FAN_MAX_SIZE];
    drift_stray strays[DRIFT_FAN_MAX_SIZE];
    drift_fan_point points[DRIFT_FAN_MAX_SIZE];
} drift_fan;

// Fills in the points. False if the fan, so seen, folds over itself.
bool drift_fan_flatten(drift_fan *fan, const drift_geometry *geometry);
// Gives what each triangle would have strayed by with ring[target] in place of the hub. False if
// one would fold, become a sliver, or pass `limit`.
bool drift_fan_collapse(const drift_fan *fan, uint32_t target, const drift_stray *limit,
                        drift_stray *strays);

#endif
