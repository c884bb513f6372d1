// Baked decals: a receiver's triangles clipped to a box.
#include "content/geometry/vertices.h"

#include "base/array.h"

enum {
    AXES = 3,
    // A side adds at most one corner to a convex polygon. Rounding can dent a thin one, and then
    // a side adds up to half as many again.
    MAX_CORNERS = 28,
};

#define HALF_SIDE 0.5

typedef struct corner {
    double place[AXES]; // in the box's axes; a receiver may be a million times the decal's size
    drift_vec3 normal;  // in the world's, where a renderer blends them
} corner;

typedef struct polygon {
    corner corners[MAX_CORNERS];
    uint32_t count;
} polygon;

typedef struct casting {
    const drift_allocator *allocator;
    const drift_geometry *receiver;
    double rows[AXES][AXES + 1]; // from the receiver's axes to the box's
    drift_mat3 normal_to_world;
    drift_vec3 up;
    float facing;
    DRIFT_ARRAY(corner) corners;
    DRIFT_ARRAY(uint32_t) indices;
} casting;

static drift_dvec3 cross(drift_vec3 a, drift_vec3 b)
{
    return drift_dvec3_make((double)a.y * b.z - (double)a.z * b.y,
                            (double)a.z * b.x - (double)a.x * b.z,
                            (double)a.x * b.y - (double)a.y * b.x);
}

static double dot(drift_dvec3 a, drift_dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// False if the box is flat, or anything is not finite.
static bool find_rows(casting *work, const drift_affine *from, const drift_affine *box)
{
    const drift_mat3 axes = box->basis;
    const drift_dvec3 duals[] = {cross(axes.y, axes.z), cross(axes.z, axes.x),
                                 cross(axes.x, axes.y)};
    const double volume = dot(duals[0], drift_dvec3_from(axes.x));
    const drift_dvec3 columns[] = {drift_dvec3_from(from->basis.x),
                                   drift_dvec3_from(from->basis.y),
                                   drift_dvec3_from(from->basis.z),
                                   {from->origin.x - box->origin.x, from->origin.y - box->origin.y,
                                    from->origin.z - box->origin.z}};
    bool finite = volume != 0;
    for (uint32_t row = 0; finite && row < AXES; ++row) {
        for (uint32_t column = 0; column <= AXES; ++column) {
            work->rows[row][column] = dot(duals[row], columns[column]) / volume;
            finite = finite && isfinite(work->rows[row][column]);
        }
    }
    return finite;
}

// False if the triangle lies wholly beyond one side, as most of a large receiver's do.
static bool place_triangle(const casting *work, const uint32_t *indices, polygon *shape)
{
    shape->count = 3;
    for (uint32_t axis = 0; axis < AXES; ++axis) {
        const double *row = work->rows[axis];
        uint32_t below = 0;
        uint32_t above = 0;
        for (uint32_t i = 0; i < 3; ++i) {
            const drift_vec3 point = work->receiver->positions[indices[i]];
            const double place = row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
            shape->corners[i].place[axis] = place;
            below += place < -HALF_SIDE;
            above += place > HALF_SIDE;
        }
        if (below == 3 || above == 3) {
            return false;
        }
    }
    return true;
}

// False if the triangle does not face the box enough.
static bool turn_normals(const casting *work, const uint32_t *indices, polygon *shape)
{
    const drift_geometry *receiver = work->receiver;
    const drift_vec3 own = drift_triangle_normal(receiver->positions, indices);
    const drift_vec3 flat =
        drift_direction_or(drift_mat3_apply(work->normal_to_world, own), work->up);
    for (uint32_t i = 0; i < 3; ++i) {
        const drift_vec3 normal = receiver->normals ? receiver->normals[indices[i]] : own;
        shape->corners[i].normal =
            drift_direction_or(drift_mat3_apply(work->normal_to_world, normal), flat);
    }
    return drift_vec3_dot(flat, work->up) > work->facing;
}

// Always measured from the inside, so that two triangles cut their common edge at one point.
static corner cut_edge(const corner *inside, const corner *outside, uint32_t axis, double side)
{
    const double share =
        (side - inside->place[axis]) / (outside->place[axis] - inside->place[axis]);
    corner cut = {.normal = drift_vec3_lerp(inside->normal, outside->normal, (float)share)};
    for (uint32_t i = 0; i < AXES; ++i) {
        cut.place[i] = inside->place[i] + (outside->place[i] - inside->place[i]) * share;
    }
    cut.place[axis] = side;
    return cut;
}

static void clip(const polygon *whole, uint32_t axis, double side, polygon *kept)
{
    kept->count = 0;
    for (uint32_t i = 0; i < whole->count; ++i) {
        const corner *here = &whole->corners[i];
        const corner *next = &whole->corners[(i + 1) % whole->count];
        const double here_within = (side - here->place[axis]) * side;
        const double next_within = (side - next->place[axis]) * side;
        if (here_within >= 0) {
            kept->corners[kept->count++] = *here;
        }
        if (here_within > 0 && next_within < 0) {
            kept->corners[kept->count++] = cut_edge(here, next, axis, side);
        } else if (here_within < 0 && next_within > 0) {
            kept->corners[kept->count++] = cut_edge(next, here, axis, side);
        }
    }
}

static drift_vec3 position_of(const corner *point)
{
    return drift_vec3_make((float)point->place[0], (float)point->place[1], (float)point->place[2]);
}

static bool has_area(const corner *a, const corner *b, const corner *c)
{
    const drift_vec3 first = position_of(a);
    return !drift_vec3_is_zero(drift_vec3_cross(drift_vec3_subtract(position_of(b), first),
                                                drift_vec3_subtract(position_of(c), first)));
}

static void add_fan(casting *work, const polygon *shape)
{
    const uint32_t first = work->corners.count;
    const uint32_t index_count = work->indices.count;
    for (uint32_t i = 1; i + 1 < shape->count; ++i) {
        if (has_area(&shape->corners[0], &shape->corners[i], &shape->corners[i + 1])) {
            DRIFT_ARRAY_PUSH(work->allocator, &work->indices, first);
            DRIFT_ARRAY_PUSH(work->allocator, &work->indices, first + i);
            DRIFT_ARRAY_PUSH(work->allocator, &work->indices, first + i + 1);
        }
    }
    for (uint32_t i = 0; work->indices.count > index_count && i < shape->count; ++i) {
        DRIFT_ARRAY_PUSH(work->allocator, &work->corners, shape->corners[i]);
    }
}

static void cast_on_triangle(casting *work, const uint32_t *indices)
{
    polygon shape;
    if (!place_triangle(work, indices, &shape) || !turn_normals(work, indices, &shape)) {
        return;
    }
    for (uint32_t axis = 0; axis < AXES; ++axis) {
        polygon half;
        clip(&shape, axis, -HALF_SIDE, &half);
        clip(&half, axis, HALF_SIDE, &shape);
    }
    add_fan(work, &shape);
}

// The way along the surface in which U grows and V does not.
static drift_vec4 tangent_of(drift_vec3 normal)
{
    const float side = normal.y < 0 ? -1.0f : 1.0f;
    const drift_vec3 along = {normal.y * side, -normal.x * side, 0};
    return drift_vec4_from(drift_direction_or(along, drift_vec3_make(1, 0, 0)), side);
}

static void store_vertices(const casting *work, drift_mat3 box, drift_geometry *decal)
{
    const uint32_t count = work->corners.count;
    decal->vertex_count = count;
    decal->positions = drift_allocate(work->allocator, count, sizeof(drift_vec3));
    decal->normals = drift_allocate(work->allocator, count, sizeof(drift_vec3));
    decal->tangents = drift_allocate(work->allocator, count, sizeof(drift_vec4));
    decal->uvs[0] = drift_allocate(work->allocator, count, sizeof(drift_vec2));
    const drift_mat3 normal_to_box = drift_mat3_transpose(box);
    for (uint32_t i = 0; i < count; ++i) {
        const corner *point = &work->corners.items[i];
        decal->positions[i] = position_of(point);
        decal->normals[i] = drift_direction_or(drift_mat3_apply(normal_to_box, point->normal),
                                               drift_vec3_make(0, 1, 0));
        decal->tangents[i] = tangent_of(decal->normals[i]);
        decal->uvs[0][i] = (drift_vec2){(float)(point->place[0] + HALF_SIDE),
                                        (float)(point->place[2] + HALF_SIDE)};
    }
}

drift_geometry drift_geometry_decal(const drift_allocator *allocator,
                                    const drift_geometry *receiver,
                                    const drift_affine *receiver_transform, const drift_affine *box,
                                    float facing)
{
    const drift_affine from = receiver_transform ? *receiver_transform : drift_affine_identity();
    drift_geometry decal = {.allocator = allocator};
    casting work = {.allocator = allocator, .receiver = receiver, .facing = facing};
    if (receiver->topology != DRIFT_TRIANGLES || !find_rows(&work, &from, box)) {
        return decal;
    }
    work.normal_to_world = drift_normal_basis(from.basis);
    work.up = drift_direction_or(box->basis.y, drift_vec3_make(0, 1, 0));
    for (uint32_t first = 0; first + 2 < receiver->index_count; first += 3) {
        cast_on_triangle(&work, receiver->indices + first);
    }
    if (work.indices.count == 0) {
        return decal;
    }
    store_vertices(&work, box->basis, &decal);
    DRIFT_ARRAY_FREE(allocator, &work.corners);
    decal.indices = work.indices.items;
    decal.index_count = work.indices.count;
    if ((drift_mat3_determinant(from.basis) < 0) != (drift_mat3_determinant(box->basis) < 0)) {
        drift_reverse_winding(decal.indices, decal.index_count);
    }
    return decal;
}
