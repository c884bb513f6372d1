// Convex pieces, and how two of them lie. Every shape is seen as one or more of these, in world
// axes and relative to some nearby origin, so that floats are enough.
#ifndef DRIFT_PHYSICS_CONVEX_H
#define DRIFT_PHYSICS_CONVEX_H

#include "drift/physics.h"

typedef enum drift_convex_kind {
    DRIFT_CONVEX_ROUND, // all within `radius` of a segment along axes[1]: a capsule or a sphere
    DRIFT_CONVEX_BOX,
    DRIFT_CONVEX_CYLINDER, // along axes[1]; for this and a hull, `half` gives a box that holds it
    DRIFT_CONVEX_HULL,
    DRIFT_CONVEX_TRIANGLE,
} drift_convex_kind;

typedef struct drift_convex {
    drift_convex_kind kind;
    float radius;
    uint32_t number; // in its mesh or compound
    union {
        struct {
            drift_vec3 center;
            drift_vec3 axes[3];
            float half[3];
            const drift_hull *hull;
        };
        struct {
            drift_vec3 corners[3];
            drift_vec3 normal;
        };
    };
} drift_convex;

typedef void drift_convex_visitor(void *user, const drift_convex *piece);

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
// Exact for any two pieces, with a point, but slower, and it names no feature. Once they prove to
// be more than `margin` apart, it gives only a distance that is no more than the true one.
drift_gap drift_gap_within(const drift_convex *a, const drift_convex *b, float margin);
// For drift_gap_between(): `b` is a box, and `a` a box or a triangle.
drift_gap drift_gap_between_flats(const drift_convex *a, const drift_convex *b);
// The shortest segment from `a` to `b`.
drift_segment drift_segment_bridge(drift_segment a, drift_segment b);

// Sets `fraction` and `normal` where a ray from the origin first meets the piece.
bool drift_convex_ray(const drift_convex *piece, drift_vec3 translation, float *fraction,
                      drift_vec3 *normal);

// Whether each part is finite and no more than the largest size.
static inline bool drift_within_size(drift_vec3 v)
{
    const float most = (float)DRIFT_PHYSICS_MAX_SIZE;
    return fabsf(v.x) <= most && fabsf(v.y) <= most && fabsf(v.z) <= most;
}

// Whether a pair has no method of its own.
static inline bool drift_pair_is_general(const drift_convex *a, const drift_convex *b)
{
    const uint32_t general = 1u << DRIFT_CONVEX_CYLINDER | 1u << DRIFT_CONVEX_HULL;
    return (1u << a->kind | 1u << b->kind) & general;
}

static inline drift_mat3 drift_convex_axes(const drift_convex *piece)
{
    return (drift_mat3){piece->axes[0], piece->axes[1], piece->axes[2]};
}

// A direction, in the piece's own axes.
static inline drift_vec3 drift_convex_local(const drift_convex *piece, drift_vec3 direction)
{
    return drift_vec3_make(drift_vec3_dot(direction, piece->axes[0]),
                           drift_vec3_dot(direction, piece->axes[1]),
                           drift_vec3_dot(direction, piece->axes[2]));
}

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

// At least as far as a piece, other than a triangle, reaches from its centre along a unit
// direction.
static inline float drift_convex_reach(const drift_convex *piece, drift_vec3 direction)
{
    return piece->half[0] * fabsf(drift_vec3_dot(piece->axes[0], direction)) +
           piece->half[1] * fabsf(drift_vec3_dot(piece->axes[1], direction)) +
           piece->half[2] * fabsf(drift_vec3_dot(piece->axes[2], direction)) + piece->radius;
}

// Half the size of an axis-aligned box that holds a piece, other than a triangle.
static inline drift_vec3 drift_convex_extent(const drift_convex *piece)
{
    const drift_mat3 axes = drift_convex_axes(piece);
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
