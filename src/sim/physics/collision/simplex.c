// Closes in on the nearest points of two pieces, by the method of Gilbert, Johnson and Keerthi.
#include "sim/physics/collision/simplex.h"

#include "sim/physics/collision/hull.h"

#define CLOSE_ENOUGH 1.0e-8 // metres between the bounds on the distance
#define CORES_MEET 1.0e-7
#define FLAT 1.0e-24 // the square of a sine

enum {
    MAX_STEPS = 48
};

static drift_dvec3 farthest_corner(const drift_convex *triangle, drift_dvec3 direction)
{
    drift_dvec3 best = drift_dvec3_from(triangle->corners[0]);
    for (uint32_t index = 1; index < 3; index++) {
        const drift_dvec3 corner = drift_dvec3_from(triangle->corners[index]);
        best = drift_dvec3_dot(drift_dvec3_subtract(corner, best), direction) > 0 ? corner : best;
    }
    return best;
}

static drift_dvec3 farthest(const drift_convex *piece, drift_dvec3 direction)
{
    if (piece->kind == DRIFT_CONVEX_TRIANGLE) {
        return farthest_corner(piece, direction);
    }
    const drift_dvec3 x = drift_dvec3_from(piece->axes[0]);
    const drift_dvec3 y = drift_dvec3_from(piece->axes[1]);
    const drift_dvec3 z = drift_dvec3_from(piece->axes[2]);
    const drift_dvec3 way = {drift_dvec3_dot(x, direction), drift_dvec3_dot(y, direction),
                             drift_dvec3_dot(z, direction)};
    drift_dvec3 local = {copysign(piece->half[0], way.x), copysign(piece->half[1], way.y),
                         copysign(piece->half[2], way.z)};
    if (piece->kind == DRIFT_CONVEX_HULL) {
        local = drift_dvec3_from(
            piece->hull->vertices[drift_hull_farthest(piece->hull, drift_vec3_from(way))]);
    } else if (piece->kind == DRIFT_CONVEX_CYLINDER) {
        const double across = sqrt(way.x * way.x + way.z * way.z);
        const double scale = across > FLT_MIN ? piece->half[0] / across : 0;
        local.x = way.x * scale;
        local.z = way.z * scale;
    }
    const drift_dvec3 point = drift_dvec3_add_scaled(drift_dvec3_from(piece->center), x, local.x);
    return drift_dvec3_add_scaled(drift_dvec3_add_scaled(point, y, local.y), z, local.z);
}

drift_support drift_support_toward(const drift_convex *a, const drift_convex *b,
                                   drift_dvec3 direction)
{
    const drift_dvec3 on_a = farthest(a, drift_dvec3_scale(direction, -1));
    return (drift_support){drift_dvec3_subtract(farthest(b, direction), on_a), on_a};
}

drift_foot drift_foot_on_triangle(const drift_support *a, const drift_support *b,
                                  const drift_support *c)
{
    const drift_dvec3 u = drift_dvec3_subtract(b->offset, a->offset);
    const drift_dvec3 v = drift_dvec3_subtract(c->offset, a->offset);
    const drift_dvec3 normal = drift_dvec3_cross(u, v);
    const double square = drift_dvec3_dot(normal, normal);
    if (square <= FLAT * drift_dvec3_dot(u, u) * drift_dvec3_dot(v, v)) {
        return (drift_foot){*a, false};
    }
    const double of_b = drift_dvec3_dot(drift_dvec3_cross(v, a->offset), normal) / square;
    const double of_c = drift_dvec3_dot(drift_dvec3_cross(a->offset, u), normal) / square;
    drift_dvec3 on_a = drift_dvec3_lerp(a->on_a, b->on_a, of_b);
    on_a = drift_dvec3_add_scaled(on_a, drift_dvec3_subtract(c->on_a, a->on_a), of_c);
    const drift_dvec3 offset =
        drift_dvec3_scale(normal, drift_dvec3_dot(normal, a->offset) / square);
    return (drift_foot){{offset, on_a}, of_b >= 0 && of_c >= 0 && of_b + of_c <= 1};
}

static drift_foot foot_on_segment(const drift_support *a, const drift_support *b)
{
    const drift_dvec3 along = drift_dvec3_subtract(b->offset, a->offset);
    const double square = drift_dvec3_dot(along, along);
    const double share = square > 0 ? -drift_dvec3_dot(a->offset, along) / square : 0;
    return (drift_foot){{drift_dvec3_add_scaled(a->offset, along, share),
                         drift_dvec3_lerp(a->on_a, b->on_a, share)},
                        share > 0 && share < 1};
}

static bool holds_origin(const drift_support corners[4])
{
    uint32_t positive = 0;
    uint32_t negative = 0;
    for (uint32_t skipped = 0; skipped < 4; skipped++) {
        const drift_dvec3 across =
            drift_dvec3_cross(corners[(skipped + 1) % 4].offset, corners[(skipped + 2) % 4].offset);
        const double volume = drift_dvec3_dot(across, corners[(skipped + 3) % 4].offset);
        positive += (skipped % 2 ? -volume : volume) > 0;
        negative += (skipped % 2 ? -volume : volume) < 0;
    }
    return positive == 4 || negative == 4;
}

static double square_of(const drift_support *point)
{
    return drift_dvec3_dot(point->offset, point->offset);
}

// The point that is nearest the origin once a corner is added, and the old corners round it.
typedef struct advance {
    drift_support point;
    uint32_t count;
    uint32_t kept[2];
} advance;

static advance advance_to(const drift_simplex *simplex, const drift_support *added)
{
    advance best = {*added, 0, {0, 0}};
    for (uint32_t first = 0; first < simplex->count; first++) {
        const drift_support *corner = &simplex->corners[first];
        drift_foot foot = foot_on_segment(added, corner);
        if (foot.inside && square_of(&foot.point) < square_of(&best.point)) {
            best = (advance){foot.point, 1, {first, first}};
        }
        for (uint32_t second = 0; second < first; second++) {
            foot = drift_foot_on_triangle(added, corner, &simplex->corners[second]);
            if (foot.inside && square_of(&foot.point) < square_of(&best.point)) {
                best = (advance){foot.point, 2, {first, second}};
            }
        }
    }
    return best;
}

static void add_corner(drift_simplex *simplex, const drift_support *added, const advance *step)
{
    const drift_support second = simplex->corners[step->kept[1]];
    simplex->corners[1] = simplex->corners[step->kept[0]];
    simplex->corners[2] = second;
    simplex->corners[0] = *added;
    simplex->count = 1 + step->count;
}

static drift_vec3 middle_of(const drift_convex *piece)
{
    return piece->kind == DRIFT_CONVEX_TRIANGLE ? piece->corners[0] : piece->center;
}

static drift_gap gap_between_cores(const drift_convex *a, const drift_convex *b, double margin)
{
    const drift_dvec3 back = drift_dvec3_from(drift_vec3_subtract(middle_of(a), middle_of(b)));
    drift_support nearest = drift_support_toward(a, b, back);
    drift_simplex simplex = {1, {nearest}};
    drift_dvec3 normal = {0, 1, 0};
    double sure = -DBL_MAX; // they are at least this far apart, along `normal`
    for (uint32_t step = 0; step < MAX_STEPS; step++) {
        const double distance = sqrt(square_of(&nearest));
        if (distance < CORES_MEET) {
            return drift_gap_of_overlap(a, b, &simplex);
        }
        const drift_dvec3 way = drift_dvec3_scale(nearest.offset, 1 / distance);
        const drift_support next = drift_support_toward(a, b, drift_dvec3_scale(way, -1));
        const double apart = drift_dvec3_dot(next.offset, way);
        normal = apart > sure ? way : normal;
        sure = apart > sure ? apart : sure;
        if (sure > margin || distance - sure < CLOSE_ENOUGH) {
            break;
        }
        simplex.corners[3] = next;
        if (simplex.count == 3 && sure <= 0 && holds_origin(simplex.corners)) {
            simplex.count = 4;
            return drift_gap_of_overlap(a, b, &simplex);
        }
        const advance nearer = advance_to(&simplex, &next);
        if (square_of(&nearer.point) >= square_of(&nearest)) {
            break;
        }
        add_corner(&simplex, &next, &nearer);
        nearest = nearer.point;
    }
    if (sure < -CORES_MEET) {
        return drift_gap_of_overlap(a, b, &simplex);
    }
    return (drift_gap){(float)sure, drift_vec3_from(normal), drift_vec3_from(nearest.on_a),
                       DRIFT_EDGES};
}

drift_gap drift_gap_within(const drift_convex *a, const drift_convex *b, float margin)
{
    drift_gap gap = gap_between_cores(a, b, (double)margin + a->radius + b->radius);
    gap.distance -= a->radius + b->radius;
    gap.point = drift_vec3_add_scaled(gap.point, gap.normal, a->radius);
    return gap;
}
