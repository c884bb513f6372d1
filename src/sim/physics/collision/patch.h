// Where two shapes touch, or soon may: a few points that share a normal.
#ifndef DRIFT_PHYSICS_PATCH_H
#define DRIFT_PHYSICS_PATCH_H

#include "sim/physics/collision/convex.h"

enum {
    DRIFT_CONTACT_POINTS = 4, // in a finished patch
    DRIFT_PATCH_ROOM = 32,
    DRIFT_MAX_PATCHES = 8, // between one pair of bodies; the farthest are left out
};

typedef struct drift_spot {
    drift_vec3 point; // on b
    float separation;
    uint32_t id; // names the features that meet here
} drift_spot;

typedef struct drift_patch {
    drift_vec3 normal; // from a toward b
    bool on_face;      // whether that is the normal of one of a's faces
    uint32_t count;
    drift_spot spots[DRIFT_PATCH_ROOM];
} drift_patch;

// Finds the points that are within `margin`. If there are none, the normal is the way in which the
// pieces are apart. `b` is not a triangle.
void drift_patch_between(const drift_convex *a, const drift_convex *b, float margin,
                         drift_patch *patch);
// Keeps the deepest point and those that span the most area with it. `nearest_first` favours those
// that are about to touch, without which a compound's feet or a cylinder's rim rock for ever.
void drift_patch_reduce(drift_patch *patch, bool nearest_first);

// Merges the patches between one piece and many triangles or parts. Start it with
// drift_quilt_start().
typedef struct drift_quilt {
    const drift_convex *piece; // NULL if it only joins others
    float margin;
    bool nearest_first;
    uint32_t count;
    drift_patch patches[DRIFT_MAX_PATCHES];
} drift_quilt;

void drift_quilt_start(drift_quilt *quilt, const drift_convex *piece, float margin,
                       bool of_compound);
void drift_quilt_add(drift_quilt *quilt, const drift_convex *other);
// Adds the patches of a finished quilt, moved by `offset`. Its piece is number `part` of a
// compound.
void drift_quilt_join(drift_quilt *quilt, const drift_quilt *other, drift_vec3 offset,
                      uint32_t part);
void drift_quilt_finish(drift_quilt *quilt);

#endif
