#include "sim/physics/collision/face.h"

#define COSINE_5 0.9961947f
#define SINE_5 0.08715574f
#define COSINE_30 0.8660254f
// The sine of the tilt below which a cylinder's corners stay put, or rounding would spin them.
#define END_IS_LEVEL 0.01f

// Round a cylinder's end from its farthest point. The two close beside that catch a rim that rolls,
// which would otherwise sink a little each tick, and gain energy from being pushed out.
static const drift_vec2 rim[] = {
    {1, 0},
    {COSINE_5, SINE_5},
    {COSINE_30, 0.5f},
    {0.5f, COSINE_30},
    {0, 1},
    {-0.5f, COSINE_30},
    {-COSINE_30, 0.5f},
    {-1, 0},
    {-COSINE_30, -0.5f},
    {-0.5f, -COSINE_30},
    {0, -1},
    {0.5f, -COSINE_30},
    {COSINE_30, -0.5f},
    {COSINE_5, -SINE_5},
};

static void add_corner(drift_polygon *shape, drift_vec3 point, uint32_t edge_in, uint32_t edge_out)
{
    if (shape->count < DRIFT_POLYGON_ROOM) {
        shape->corners[shape->count++] =
            (drift_corner){point, (uint16_t)edge_in, (uint16_t)edge_out};
    }
}

static void box_face(const drift_convex *box, drift_vec3 direction, drift_polygon *face)
{
    uint32_t best = 0;
    // Not from 0: clang 19 takes fabsf(x) > 0 to mean that x is positive.
    float best_cosine = drift_vec3_dot(box->axes[0], direction);
    for (uint32_t axis = 1; axis < 3; axis++) {
        const float cosine = drift_vec3_dot(box->axes[axis], direction);
        if (fabsf(cosine) > fabsf(best_cosine)) {
            best = axis;
            best_cosine = cosine;
        }
    }
    const float side = best_cosine < 0 ? -1 : 1;
    const uint32_t next = (best + 1) % 3;
    const uint32_t last = (best + 2) % 3;
    const drift_vec3 u = drift_vec3_scale(box->axes[next], box->half[next]);
    const drift_vec3 v = drift_vec3_scale(box->axes[last], box->half[last] * side);
    face->face = 2 * best + (best_cosine < 0);
    face->normal = drift_vec3_scale(box->axes[best], side);
    const drift_vec3 middle = drift_vec3_add_scaled(box->center, face->normal, box->half[best]);
    add_corner(face, drift_vec3_add(drift_vec3_add(middle, u), v), 3, 0);
    add_corner(face, drift_vec3_add(drift_vec3_subtract(middle, u), v), 0, 1);
    add_corner(face, drift_vec3_subtract(drift_vec3_subtract(middle, u), v), 1, 2);
    add_corner(face, drift_vec3_subtract(drift_vec3_add(middle, u), v), 2, 3);
}

// Of the faces at the farthest vertex, since the one that is turned most that way may be far from
// it.
static void hull_face(const drift_convex *piece, drift_vec3 direction, drift_polygon *face)
{
    const drift_hull *hull = piece->hull;
    const drift_vec3 local = drift_convex_local(piece, direction);
    const uint32_t vertex = drift_hull_farthest(hull, local);
    float best_cosine = -FLT_MAX;
    for (uint32_t index = 0; index < hull->faces.count; index++) {
        const drift_hull_face *next = &hull->faces.items[index];
        if ((next->touches >> vertex & 1) && drift_vec3_dot(next->normal, local) > best_cosine) {
            best_cosine = drift_vec3_dot(next->normal, local);
            face->face = index;
        }
    }
    const drift_hull_face *best = &hull->faces.items[face->face];
    const drift_mat3 axes = drift_convex_axes(piece);
    const uint32_t count = best->brief.count;
    face->normal = drift_mat3_apply(axes, best->normal);
    for (uint32_t index = 0; index < count; index++) {
        const drift_vec3 corner = hull->vertices[hull->corners.items[best->brief.first + index]];
        add_corner(face, drift_vec3_add(piece->center, drift_mat3_apply(axes, corner)),
                   (index + count - 1) % count, index);
    }
}

// An end is seen as a polygon with its corners on the rim, one of them the farthest point.
static void cylinder_face(const drift_convex *piece, drift_vec3 direction, drift_polygon *face)
{
    const drift_vec3 local = drift_convex_local(piece, direction);
    const float across = sqrtf(local.x * local.x + local.z * local.z);
    const drift_vec3 way = across > END_IS_LEVEL
                               ? drift_vec3_make(local.x / across, 0, local.z / across)
                               : drift_vec3_make(1, 0, 0);
    const drift_vec3 out =
        drift_vec3_scale(drift_mat3_apply(drift_convex_axes(piece), way), piece->half[0]);
    if (across > fabsf(local.y)) {
        const drift_segment core = drift_convex_core(piece);
        face->normal = direction;
        add_corner(face, drift_vec3_add(core.start, out), 1, 0);
        add_corner(face, drift_vec3_add(core.end, out), 0, 1);
        return;
    }
    face->face = local.y < 0 ? 1 : 2;
    face->normal = drift_vec3_scale(piece->axes[1], local.y < 0 ? -1 : 1);
    const drift_vec3 middle = drift_vec3_add_scaled(piece->center, face->normal, piece->half[1]);
    const drift_vec3 aside = drift_vec3_cross(face->normal, out);
    const uint32_t count = DRIFT_COUNT(rim);
    for (uint32_t index = 0; index < count; index++) {
        const drift_vec3 point = drift_vec3_add_scaled(middle, out, rim[index].x);
        add_corner(face, drift_vec3_add_scaled(point, aside, rim[index].y),
                   (index + count - 1) % count, index);
    }
}

void drift_find_face(const drift_convex *piece, drift_vec3 direction, drift_polygon *face)
{
    face->count = 0;
    face->face = 0;
    if (piece->kind == DRIFT_CONVEX_BOX) {
        box_face(piece, direction, face);
    } else if (piece->kind == DRIFT_CONVEX_HULL) {
        hull_face(piece, direction, face);
    } else if (piece->kind == DRIFT_CONVEX_CYLINDER) {
        cylinder_face(piece, direction, face);
    } else if (piece->kind == DRIFT_CONVEX_TRIANGLE) {
        face->normal = piece->normal;
        for (uint32_t index = 0; index < 3; index++) {
            add_corner(face, piece->corners[index], (index + 2) % 3, index);
        }
    } else {
        const drift_segment core = drift_convex_core(piece);
        face->normal = direction;
        add_corner(face, core.start, 1, 0);
        add_corner(face, core.end, 0, 1);
    }
}

void drift_clip(const drift_polygon *from, drift_vec3 outward, float limit, uint32_t edge,
                drift_polygon *to)
{
    to->count = 0;
    for (uint32_t index = 0; index < from->count; index++) {
        const drift_corner *here = &from->corners[index];
        const uint32_t next = index + 1 < from->count ? index + 1 : 0;
        const float height = drift_vec3_dot(here->point, outward) - limit;
        const float next_height = drift_vec3_dot(from->corners[next].point, outward) - limit;
        const bool inside = height <= 0;
        if (inside) {
            add_corner(to, here->point, here->edge_in, here->edge_out);
        }
        if (inside != (next_height <= 0) && (next > 0 || from->count > 2)) {
            const float share = height / (height - next_height);
            add_corner(to, drift_vec3_lerp(here->point, from->corners[next].point, share),
                       inside ? here->edge_out : edge, inside ? edge : here->edge_out);
        }
    }
}
