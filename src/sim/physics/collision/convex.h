// Convex pieces, and how two of them lie. Every shape is seen as one or more of these, in world
// axes and relative to some nearby origin, so that floats are enough.
#ifndef DRIFT_PHYSICS_CONVEX_H
#define DRIFT_PHYSICS_CONVEX_H

#include "drift/math.h"

typedef enum drift_convex_kind {
    DRIFT_CONVEX_ROUND, // all within `radius` of a segment along axes[1]: a capsule or a sphere
    DRIFT_CONVEX_BOX,
    DRIFT_CONVEX_TRIANGLE,
} drift_convex_kind;

typedef struct drift_convex {
    drift_convex_kind kind;
    float radius;
    union {
        struct {
            drift_vec3 center;
            drift_vec3 axes[3];
            float half[3];
        };
        struct {
            drift_vec3 corners[3];
            drift_vec3 normal;
            uint32_t triangle; // its number in its mesh
        };
    };
} drift_convex;

typedef struct drift_segment {
    drift_vec3 start, end;
} drift_segment;

typedef enum drift_feature {
    DRIFT_FACE_OF_A,
    DRIFT_FACE_OF_B,
    DRIFT_EDGES, // or corners, or curved surfaces
} drift_feature;

typedef struct drift_gap {
    // Along `normal`; negative when they overlap. Exact if either piece is round, and otherwise
    // never more than the true distance.
    float distance;
    drift_vec3 normal; // from a toward b
    drift_vec3 point;  // on a; not set between two flat faces
    drift_feature feature;
} drift_gap;

// At most one of the two is a triangle.
drift_gap drift_gap_between(const drift_convex *a, const drift_convex *b);
// For drift_gap_between(): `b` is a box, and `a` a box or a triangle.
drift_gap drift_gap_between_flats(const drift_convex *a, const drift_convex *b);
// The shortest segment from `a` to `b`.
drift_segment drift_segment_bridge(drift_segment a, drift_segment b);

// Sets `fraction` and `normal` where a ray from the origin first meets the piece.
bool drift_convex_ray(const drift_convex *piece, drift_vec3 translation, float *fraction,
                      drift_vec3 *normal);

static inline drift_convex drift_convex_make(drift_convex_kind kind, drift_vec3 center,
                                             drift_quat rotation, drift_vec3 half, float radius)
{
    const drift_mat3 axes = drift_mat3_from_quat(rotation);
    return (drift_convex){.kind = kind,
                          .radius = radius,
                          .center = center,
                          .axes = {axes.x, axes.y, axes.z},
                          .half = {half.x, half.y, half.z}};
}

static inline drift_convex drift_convex_sphere(drift_vec3 center, float radius)
{
    return drift_convex_make(DRIFT_CONVEX_ROUND, center, drift_quat_identity(), drift_vec3_splat(0),
                             radius);
}

// The segment inside a round piece.
static inline drift_segment drift_convex_core(const drift_convex *round)
{
    const drift_vec3 half = drift_vec3_scale(round->axes[1], round->half[1]);
    return (drift_segment){drift_vec3_subtract(round->center, half),
                           drift_vec3_add(round->center, half)};
}

// How far a box or a round piece reaches from its centre along a unit direction.
static inline float drift_convex_reach(const drift_convex *piece, drift_vec3 direction)
{
    return piece->half[0] * fabsf(drift_vec3_dot(piece->axes[0], direction)) +
           piece->half[1] * fabsf(drift_vec3_dot(piece->axes[1], direction)) +
           piece->half[2] * fabsf(drift_vec3_dot(piece->axes[2], direction)) + piece->radius;
}

// Half the size of the axis-aligned box round a box or a round piece.
static inline drift_vec3 drift_convex_extent(const drift_convex *piece)
{
    const drift_mat3 axes = {piece->axes[0], piece->axes[1], piece->axes[2]};
    const drift_vec3 half = {piece->half[0], piece->half[1], piece->half[2]};
    return drift_vec3_add(drift_mat3_apply_extent(axes, half), drift_vec3_splat(piece->radius));
}

// Whether `mover` comes at a triangle from behind, where it is not solid.
static inline bool drift_convex_is_behind(const drift_convex *piece, const drift_convex *mover,
                                          const drift_gap *gap)
{
    if (piece->kind != DRIFT_CONVEX_TRIANGLE) {
        return false;
    }
    const float edge_on = -0.1f;
    const drift_vec3 offset = drift_vec3_subtract(mover->center, piece->corners[0]);
    const bool pierced = gap->distance < -mover->radius;
    return drift_vec3_dot(gap->normal, piece->normal) < edge_on ||
           (pierced && drift_vec3_dot(offset, piece->normal) < 0);
}

#endif
