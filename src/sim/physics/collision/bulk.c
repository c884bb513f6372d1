#include "sim/physics/collision/bulk.h"

#include "sim/physics/collision/hull.h"

#define NEGLIGIBLE 1.0e-6f // as a share of the moments beside it

enum {
    JACOBI_TURNS = 24
};

static drift_mat3 diagonal(drift_vec3 moments)
{
    return (drift_mat3){{moments.x, 0, 0}, {0, moments.y, 0}, {0, 0, moments.z}};
}

static drift_mat3 add(drift_mat3 a, drift_mat3 b)
{
    return (drift_mat3){drift_vec3_add(a.x, b.x), drift_vec3_add(a.y, b.y),
                        drift_vec3_add(a.z, b.z)};
}

// The inertia of a mass that is all at one point.
static drift_mat3 point_inertia(drift_vec3 arm, float mass)
{
    const drift_vec3 moment = drift_vec3_scale(arm, mass);
    const drift_vec3 square = drift_vec3_multiply(arm, moment);
    const drift_vec3 mixed = {-arm.y * moment.z, -arm.z * moment.x, -arm.x * moment.y};
    return (drift_mat3){{square.y + square.z, mixed.z, mixed.y},
                        {mixed.z, square.z + square.x, mixed.x},
                        {mixed.y, mixed.x, square.x + square.y}};
}

static drift_mat3 turned(drift_mat3 inertia, drift_mat3 axes)
{
    return drift_mat3_multiply(drift_mat3_multiply(axes, inertia), drift_mat3_transpose(axes));
}

static drift_bulk box_bulk(drift_vec3 half)
{
    const float volume = 8 * half.x * half.y * half.z;
    const drift_vec3 square = drift_vec3_multiply(half, half);
    const drift_vec3 sums = {square.y + square.z, square.z + square.x, square.x + square.y};
    return (drift_bulk){.volume = volume, .inertia = diagonal(drift_vec3_scale(sums, volume / 3))};
}

// A tube, and if it is capped two half balls, whose centres of mass are 3r/8 from their flat sides.
static drift_bulk tube_bulk(float radius, float half_length, bool capped)
{
    const float square = radius * radius;
    const float tube = DRIFT_PIF * square * 2 * half_length;
    const float ball = capped ? DRIFT_PIF * square * radius * 4 / 3 : 0;
    const float along = tube * square / 2 + ball * square * 2 / 5;
    const float across = tube * (square / 4 + half_length * half_length / 3) +
                         ball * (square * 2 / 5 + half_length * (half_length + radius * 3 / 4));
    return (drift_bulk){.volume = tube + ball,
                        .inertia = diagonal(drift_vec3_make(across, along, across))};
}

drift_bulk drift_part_bulk(const drift_part *part)
{
    drift_bulk bulk;
    if (part->kind == DRIFT_CONVEX_HULL) {
        bulk = part->hull->shared.bulk;
    } else if (part->kind == DRIFT_CONVEX_BOX) {
        bulk = box_bulk(part->half);
    } else if (part->kind == DRIFT_CONVEX_CYLINDER) {
        bulk = tube_bulk(part->half.x, part->half.y, false);
    } else {
        bulk = tube_bulk(part->radius, part->half.y, true);
    }
    bulk.center = part->center;
    bulk.inertia = turned(bulk.inertia, drift_mat3_from_quat(part->rotation));
    return bulk;
}

// About its centre, a tetrahedron has the inertia of a twentieth of its mass at each corner.
drift_bulk drift_tetrahedron_bulk(drift_vec3 tip, const drift_vec3 face[3])
{
    const drift_mat3 edges = {drift_vec3_subtract(face[0], tip), drift_vec3_subtract(face[1], tip),
                              drift_vec3_subtract(face[2], tip)};
    const drift_vec3 middle = drift_mat3_apply(edges, drift_vec3_splat(0.25f));
    const drift_vec3 corners[] = {{0}, edges.x, edges.y, edges.z};
    drift_bulk bulk = {.volume = drift_mat3_determinant(edges) / 6,
                       .center = drift_vec3_add(tip, middle)};
    for (uint32_t index = 0; index < DRIFT_COUNT(corners); index++) {
        const drift_vec3 arm = drift_vec3_subtract(corners[index], middle);
        bulk.inertia = add(bulk.inertia, point_inertia(arm, bulk.volume / 20));
    }
    return bulk;
}

drift_bulk drift_bulk_join(const drift_bulk *a, const drift_bulk *b)
{
    const float volume = a->volume + b->volume;
    const float share = volume != 0 ? b->volume / volume : 0;
    const drift_vec3 apart = drift_vec3_subtract(b->center, a->center);
    return (drift_bulk){volume, drift_vec3_add_scaled(a->center, apart, share),
                        add(add(a->inertia, b->inertia), point_inertia(apart, a->volume * share))};
}

// The turn about one axis that clears the product of inertia between the other two.
static drift_quat clearing_turn(drift_vec3 axis, float product, float difference)
{
    const float slope = difference / (2 * product);
    const float tangent = copysignf(1, slope) / (fabsf(slope) + sqrtf(slope * slope + 1));
    const drift_vec3 half = drift_vec3_scale(axis, tangent / (1 + sqrtf(1 + tangent * tangent)));
    return drift_quat_normalize(drift_quat_make(half.x, half.y, half.z, 1));
}

// Jacobi's method.
drift_vec3 drift_bulk_principal(const drift_bulk *bulk, drift_quat *axes)
{
    static const drift_vec3 about[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    drift_mat3 seen = bulk->inertia;
    const float least = NEGLIGIBLE * drift_max(seen.x.x, drift_max(seen.y.y, seen.z.z));
    *axes = drift_quat_identity();
    for (uint32_t turn = 0; turn < JACOBI_TURNS; turn++) {
        const float products[] = {seen.y.z, seen.z.x, seen.x.y};
        const float differences[] = {seen.y.y - seen.z.z, seen.z.z - seen.x.x, seen.x.x - seen.y.y};
        const uint32_t axis = turn % 3;
        if (fabsf(products[axis]) > least) {
            const drift_quat step = clearing_turn(about[axis], products[axis], differences[axis]);
            *axes = drift_quat_normalize(drift_quat_multiply(*axes, step));
            seen = turned(bulk->inertia, drift_mat3_from_quat(drift_quat_inverse(*axes)));
        }
    }
    // Rounding could leave a needle with no inertia about its length.
    return drift_vec3_max(drift_vec3_make(seen.x.x, seen.y.y, seen.z.z), drift_vec3_splat(least));
}

drift_bulk drift_wrapping_bulk(const drift_wrapping *wrapping)
{
    // From a tip well inside, no tetrahedron is so flat that rounding turns it inside out.
    const drift_vec3 *vertices = wrapping->vertices;
    drift_bulk whole = {.center = vertices[0]};
    for (uint32_t index = 1; index < wrapping->vertex_count; index++) {
        whole.center = drift_vec3_lerp(whole.center, vertices[index], 1 / (float)(index + 1));
    }
    const drift_vec3 tip = whole.center;
    for (uint32_t index = 0; index < wrapping->triangle_count; index++) {
        const uint8_t *corners = wrapping->triangles[index];
        const drift_vec3 base[] = {vertices[corners[0]], vertices[corners[1]],
                                   vertices[corners[2]]};
        const drift_bulk piece = drift_tetrahedron_bulk(tip, base);
        if (piece.volume > 0) {
            whole = drift_bulk_join(&whole, &piece);
        }
    }
    return whole;
}
