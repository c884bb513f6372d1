// A body's shape: checking it, weighing it, and seeing it as convex pieces.
#ifndef DRIFT_PHYSICS_SHAPE_H
#define DRIFT_PHYSICS_SHAPE_H

#include "sim/physics/collision/shared.h"
#include "sim/physics/fields.h"
#include "sim/physics/world.h"

drift_shape_record drift_shape_record_make(const drift_shape *shape);
// Sets the body's centre of mass, and its inverse mass and inertia.
void drift_shape_weigh(const drift_world *world, drift_body_record *body, float density);
// Its mesh, hull or compound, or NULL.
drift_shared *drift_shape_shared(const drift_shape *shape);
// The same, and also NULL if the world has not been given it, or it is not of that kind.
const drift_shared *drift_shape_content(const drift_world *world, const drift_shape_record *shape);

// Whether it is one piece that its record describes in full.
static inline bool drift_shape_is_plain(const drift_shape_record *shape)
{
    return shape->kind <= DRIFT_SHAPE_CYLINDER;
}

static inline drift_convex_kind drift_shape_convex_kind(const drift_shape_record *shape)
{
    if (shape->kind == DRIFT_SHAPE_SPHERE || shape->kind == DRIFT_SHAPE_CAPSULE) {
        return DRIFT_CONVEX_ROUND;
    }
    return shape->kind == DRIFT_SHAPE_CYLINDER ? DRIFT_CONVEX_CYLINDER : DRIFT_CONVEX_BOX;
}

// A plain shape, with its body at `offset`.
static inline drift_convex drift_shape_convex(const drift_shape_record *shape, drift_vec3 offset,
                                              drift_quat rotation)
{
    drift_convex piece = drift_convex_make(drift_shape_convex_kind(shape), offset, rotation,
                                           shape->half, shape->radius);
    if (shape->lift > 0) {
        piece.center = drift_vec3_add_scaled(offset, piece.axes[1], shape->lift);
    }
    return piece;
}

// For any shape, a piece that holds it, relative to its body's place.
drift_convex drift_shape_outline(const drift_world *world, const drift_shape_record *shape,
                                 drift_quat rotation);

// The convex parts of a shape. A mesh has none.
typedef struct drift_parts {
    const drift_shape_record *shape;
    const drift_shared *content;
    uint32_t count;
} drift_parts;

static inline drift_parts drift_parts_of(const drift_shape_record *shape,
                                         const drift_shared *content)
{
    return (drift_parts){shape, content,
                         content ? content->part_count : drift_shape_is_plain(shape)};
}
static inline drift_parts drift_body_parts(const drift_world *world, const drift_body_record *body)
{
    return drift_parts_of(&body->shape, drift_shape_content(world, &body->shape));
}
// With its centre relative to the body's place.
drift_part drift_part_at(const drift_parts *parts, uint32_t index);
// A part that has turned with its body, centred on the origin. Sets where its centre is, from the
// body's place.
drift_convex drift_piece_at(const drift_parts *parts, uint32_t index, drift_quat rotation,
                            drift_vec3 *center);

// Visits the pieces of a body that the probe may meet, relative to the probe's origin.
void drift_body_probe(const drift_world *world, const drift_body_record *body,
                      const drift_probe *probe, drift_convex_visitor *visit, void *user);
// To `other` from the nearest part of a body that is not a mesh, whose place is at `offset`.
drift_gap drift_body_gap(const drift_world *world, const drift_body_record *body, drift_vec3 offset,
                         const drift_convex *other);

// The farthest that turning by one radian can move its outline.
static inline float drift_shape_swing(const drift_shape_record *shape)
{
    return drift_vec3_length(shape->half);
}

// Contacts look this far ahead of a moving body. One that goes farther in a tick is swept.
static inline float drift_shape_lookahead(const drift_shape_record *shape)
{
    return 0.5f * shape->inner;
}

#endif
