// The shortest way out of an overlap. A polytope grows inside the solid of offsets, always at the
// face that is nearest the origin, until that face is on the solid's surface.
#include "sim/physics/collision/simplex.h"

#define CLOSE_ENOUGH 1.0e-6 // metres between the bounds on the depth
#define IN_PLANE 1.0e-10

enum {
    MAX_CORNERS = 64,
    MAX_FACES = 2 * MAX_CORNERS,
};

typedef struct face {
    drift_dvec3 normal;
    double level;
    uint8_t corners[3];
} face;

typedef struct polytope {
    uint32_t corner_count, face_count;
    drift_support corners[MAX_CORNERS];
    face faces[MAX_FACES];
} polytope;

static drift_dvec3 span(const drift_support *corners, uint32_t from, uint32_t to)
{
    return drift_dvec3_subtract(corners[to].offset, corners[from].offset);
}

// Any direction that leaves a point, a line or a plane.
static drift_dvec3 way_off(const drift_simplex *simplex)
{
    if (simplex->count == 1) {
        return drift_dvec3_make(0, 1, 0);
    }
    const drift_dvec3 along = span(simplex->corners, 0, 1);
    if (simplex->count == 3) {
        return drift_dvec3_cross(along, span(simplex->corners, 0, 2));
    }
    const bool upright = fabs(along.y) > fabs(along.x);
    return drift_dvec3_cross(along, drift_dvec3_make(upright, !upright, 0));
}

static void fill_out(const drift_convex *a, const drift_convex *b, drift_simplex *simplex)
{
    while (simplex->count < 4) {
        const drift_dvec3 way = way_off(simplex);
        const drift_support ahead = drift_support_toward(a, b, way);
        const drift_support behind = drift_support_toward(a, b, drift_dvec3_scale(way, -1));
        const drift_dvec3 middle = drift_dvec3_lerp(ahead.offset, behind.offset, 0.5);
        const bool onward =
            drift_dvec3_dot(drift_dvec3_subtract(middle, simplex->corners[0].offset), way) >= 0;
        simplex->corners[simplex->count++] = onward ? ahead : behind;
    }
}

// False if it has no area, or there is no room.
static bool add_face(polytope *shape, uint32_t a, uint32_t b, uint32_t c)
{
    const drift_dvec3 area =
        drift_dvec3_cross(span(shape->corners, a, b), span(shape->corners, a, c));
    const double length = sqrt(drift_dvec3_dot(area, area));
    if (length <= FLT_MIN || shape->face_count == MAX_FACES) {
        return false;
    }
    const drift_dvec3 normal = drift_dvec3_scale(area, 1 / length);
    shape->faces[shape->face_count++] = (face){normal,
                                               drift_dvec3_dot(normal, shape->corners[a].offset),
                                               {(uint8_t)a, (uint8_t)b, (uint8_t)c}};
    return true;
}

static bool start(polytope *shape, const drift_simplex *simplex)
{
    const drift_support *corners = simplex->corners;
    const drift_dvec3 base = drift_dvec3_cross(span(corners, 0, 1), span(corners, 0, 2));
    const bool inverted = drift_dvec3_dot(base, span(corners, 0, 3)) > 0;
    shape->corners[0] = corners[0];
    shape->corners[1] = corners[inverted ? 2 : 1];
    shape->corners[2] = corners[inverted ? 1 : 2];
    shape->corners[3] = corners[3];
    shape->corner_count = 4;
    shape->face_count = 0;
    return add_face(shape, 0, 1, 2) && add_face(shape, 1, 0, 3) && add_face(shape, 2, 1, 3) &&
           add_face(shape, 0, 2, 3);
}

// Replaces the faces that a new corner is above with a fan from it.
static bool grow(polytope *shape, const drift_support *added)
{
    if (shape->corner_count == MAX_CORNERS) {
        return false;
    }
    uint64_t edges[MAX_CORNERS] = {0}; // of the faces that go: a bit for each end
    for (uint32_t index = shape->face_count; index-- > 0;) {
        face *old = &shape->faces[index];
        if (drift_dvec3_dot(old->normal, added->offset) - old->level > IN_PLANE) {
            for (uint32_t corner = 0; corner < 3; corner++) {
                edges[old->corners[corner]] |= (uint64_t)1 << old->corners[(corner + 1) % 3];
            }
            *old = shape->faces[--shape->face_count];
        }
    }
    const uint32_t tip = shape->corner_count++;
    shape->corners[tip] = *added;
    for (uint32_t from = 0; from < tip; from++) {
        for (uint64_t ends = edges[from]; ends; ends &= ends - 1) {
            const uint32_t to = (uint32_t)__builtin_ctzll(ends);
            if (!(edges[to] >> from & 1) && !add_face(shape, from, to, tip)) {
                return false;
            }
        }
    }
    return shape->face_count > 0;
}

static drift_foot foot_on(const polytope *shape, const face *side)
{
    const drift_support *corners = shape->corners;
    return drift_foot_on_triangle(&corners[side->corners[0]], &corners[side->corners[1]],
                                  &corners[side->corners[2]]);
}

static const face *nearest_face(const polytope *shape)
{
    const face *best = shape->faces;
    for (const face *next = best + 1; next < shape->faces + shape->face_count; next++) {
        best = next->level < best->level ? next : best;
    }
    return best;
}

// A flat side is several triangles, and only the one that the origin falls on gives true points.
static drift_vec3 point_on_a(const polytope *shape, const face *nearest)
{
    drift_foot foot = foot_on(shape, nearest);
    for (uint32_t index = 0; index < shape->face_count && !foot.inside; index++) {
        if (shape->faces[index].level < nearest->level + CLOSE_ENOUGH) {
            const drift_foot other = foot_on(shape, &shape->faces[index]);
            foot = other.inside ? other : foot;
        }
    }
    return drift_vec3_from(foot.point.on_a);
}

drift_gap drift_gap_of_overlap(const drift_convex *a, const drift_convex *b, drift_simplex *simplex)
{
    drift_gap gap = {0, {0, 1, 0}, drift_vec3_from(simplex->corners[0].on_a), DRIFT_EDGES};
    fill_out(a, b, simplex);
    polytope shape;
    double least = DBL_MAX;
    for (bool sound = start(&shape, simplex); sound;) {
        const face *nearest = nearest_face(&shape);
        const drift_support next = drift_support_toward(a, b, nearest->normal);
        const double depth = drift_dvec3_dot(next.offset, nearest->normal);
        const bool done = depth - nearest->level < CLOSE_ENOUGH;
        if (depth < least || done) {
            least = depth;
            gap.distance = (float)-depth;
            gap.normal = drift_vec3_negate(drift_vec3_from(nearest->normal));
            gap.point = point_on_a(&shape, nearest);
        }
        sound = !done && grow(&shape, &next);
    }
    return gap;
}
