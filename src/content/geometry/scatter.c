// Spreads places over ground. One winding line runs through all its area, and is cut into equal
// lengths that each get one place.
#include "content/geometry/vertices.h"

#include "base/arena.h"
#include "base/sort.h"
#include "drift/random.h"

enum {
    ORDER_BITS = 10, // for each axis
    KEY_SHIFT = 32,
    HALVINGS = 36, // of a triangle, which leave a few millionths of its width
};

// So that ground at just the limit is not decided by rounding.
#define COSINE_SLACK 1e-6

typedef struct patch {
    drift_vec3 corners[3]; // from the ground's origin, in the world's axes
    drift_vec3 normal;
    float area;
} patch;

typedef struct patch_list {
    patch *items;
    uint32_t count;
    double area;
    drift_bounds bounds;
} patch_list;

drift_scattering drift_scattering_defaults(void)
{
    return (drift_scattering){
        .count = 100, .scale = {0.8f, 1.2f}, .yaw = 2 * DRIFT_PIF, .max_slope = 0.8f};
}

static patch make_patch(const drift_geometry *ground, const uint32_t *indices, drift_mat3 basis)
{
    patch made;
    for (uint32_t i = 0; i < 3; ++i) {
        made.corners[i] = drift_mat3_apply(basis, ground->positions[indices[i]]);
    }
    const drift_vec3 twice =
        drift_vec3_cross(drift_vec3_subtract(made.corners[1], made.corners[0]),
                         drift_vec3_subtract(made.corners[2], made.corners[0]));
    const drift_vec3 unit = drift_direction_or(twice, drift_vec3_splat(0));
    made.area = drift_vec3_dot(twice, unit) / 2;
    made.normal = drift_mat3_determinant(basis) < 0 ? drift_vec3_negate(unit) : unit;
    return made;
}

static patch_list find_patches(drift_arena *scratch, const drift_geometry *ground, drift_mat3 basis,
                               float max_slope)
{
    patch_list list = {.items = DRIFT_ARENA_NEW(scratch, patch, ground->index_count / 3),
                       .bounds = drift_bounds_empty()};
    const double least_cosine = drift_cos(drift_clamp(max_slope, 0, DRIFT_PIF)) - COSINE_SLACK;
    for (uint32_t first = 0; first + 2 < ground->index_count; first += 3) {
        const patch next = make_patch(ground, ground->indices + first, basis);
        if (next.area > 0 && isfinite(next.area) && next.normal.y >= least_cosine) {
            list.items[list.count++] = next;
            list.area += next.area;
            for (uint32_t i = 0; i < 3; ++i) {
                list.bounds = drift_bounds_include(list.bounds, next.corners[i]);
            }
        }
    }
    return list;
}

// Morton's order, in which what is near in the list is mostly near in space.
static uint32_t order_of(const patch *ground, drift_bounds bounds)
{
    const drift_vec3 size = drift_bounds_size(bounds);
    const float side = drift_max(size.x, drift_max(size.y, size.z));
    const drift_vec3 middle = drift_vec3_lerp(
        drift_vec3_lerp(ground->corners[0], ground->corners[1], 0.5f), ground->corners[2], 1 / 3.f);
    const drift_vec3 offset = drift_vec3_subtract(middle, bounds.min);
    const float parts[] = {offset.x, offset.z, offset.y};
    const float cells = 1 << ORDER_BITS;
    uint32_t order = 0;
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const uint32_t cell = (uint32_t)drift_clamp(parts[axis] / side * cells, 0, cells - 1);
        for (uint32_t bit = 0; bit < ORDER_BITS; ++bit) {
            order |= (cell >> bit & 1) << (3 * bit + axis);
        }
    }
    return order;
}

// The low half of each is a patch's number.
static const uint64_t *sort_patches(drift_arena *scratch, const patch_list *list)
{
    uint64_t *keys = DRIFT_ARENA_NEW(scratch, uint64_t, list->count);
    for (uint32_t i = 0; i < list->count; ++i) {
        keys[i] = (uint64_t)order_of(&list->items[i], list->bounds) << KEY_SHIFT | i;
    }
    drift_sort(keys, DRIFT_ARENA_NEW(scratch, uint64_t, list->count), list->count, KEY_SHIFT);
    return keys;
}

static float square_distance(drift_vec3 a, drift_vec3 b)
{
    const drift_vec3 step = drift_vec3_subtract(a, b);
    return drift_vec3_dot(step, step);
}

// A triangle that the line enters and leaves at two of its corners.
typedef struct passage {
    drift_vec3 entry, exit, other;
} passage;

// Cut across the longest edge, so that the pieces of even a sliver become compact.
static passage halve(passage whole, bool second)
{
    const float through = square_distance(whole.entry, whole.exit);
    const float before = square_distance(whole.entry, whole.other);
    const float after = square_distance(whole.exit, whole.other);
    if (through >= before && through >= after) {
        const drift_vec3 cut = drift_vec3_lerp(whole.entry, whole.exit, 0.5f);
        return second ? (passage){whole.other, whole.exit, cut}
                      : (passage){whole.entry, whole.other, cut};
    }
    if (before >= after) {
        const drift_vec3 cut = drift_vec3_lerp(whole.entry, whole.other, 0.5f);
        return second ? (passage){cut, whole.exit, whole.other}
                      : (passage){whole.entry, cut, whole.exit};
    }
    const drift_vec3 cut = drift_vec3_lerp(whole.exit, whole.other, 0.5f);
    return second ? (passage){cut, whole.exit, whole.entry}
                  : (passage){whole.entry, cut, whole.other};
}

// Where the line is once it has covered `share` of the patch.
static drift_vec3 point_at(const patch *ground, double share)
{
    passage piece = {ground->corners[0], ground->corners[1], ground->corners[2]};
    for (uint32_t i = 0; i < HALVINGS; ++i) {
        const bool second = share >= 0.5;
        piece = halve(piece, second);
        share = 2 * share - (second ? 1 : 0);
    }
    return piece.other;
}

static drift_quat stance(drift_vec3 normal, const drift_scattering *scattering,
                         drift_random *random)
{
    const drift_vec3 up = {0, 1, 0};
    const float yaw = scattering->yaw * drift_random_range(random, -0.5f, 0.5f);
    const drift_vec3 hinge = drift_vec3_cross(up, normal);
    const float slope = (float)drift_atan2(drift_vec3_length(hinge), normal.y);
    const drift_quat tilt =
        drift_quat_axis_angle(drift_direction_or(hinge, drift_vec3_make(1, 0, 0)),
                              slope * drift_clamp(scattering->align, 0, 1));
    return drift_quat_multiply(tilt, drift_quat_axis_angle(up, yaw));
}

static void place_all(const patch_list *list, const uint64_t *order, drift_dvec3 origin,
                      const drift_scattering *scattering, drift_affine *placed)
{
    drift_random random = {scattering->seed};
    const patch *ground = &list->items[(uint32_t)order[0]];
    uint32_t next = 1;
    double passed = 0;
    for (uint32_t i = 0; i < scattering->count; ++i) {
        const double wanted = (i + drift_random_unit(&random)) / scattering->count * list->area;
        while (next < list->count && wanted >= passed + ground->area) {
            passed += ground->area;
            ground = &list->items[(uint32_t)order[next++]];
        }
        const drift_vec3 point = point_at(ground, (wanted - passed) / ground->area);
        const drift_quat turn = stance(ground->normal, scattering, &random);
        const float scale =
            drift_lerp(scattering->scale.x, scattering->scale.y, drift_random_range(&random, 0, 1));
        placed[i] =
            drift_affine_make(drift_dvec3_offset(origin, point), turn, drift_vec3_splat(scale));
    }
}

uint32_t drift_geometry_scatter(const drift_allocator *allocator, const drift_geometry *ground,
                                const drift_affine *ground_transform,
                                const drift_scattering *scattering, drift_affine *placed)
{
    if (ground->topology != DRIFT_TRIANGLES) {
        return 0;
    }
    const drift_affine place = ground_transform ? *ground_transform : drift_affine_identity();
    drift_arena scratch = {.allocator = allocator};
    const patch_list list = find_patches(&scratch, ground, place.basis, scattering->max_slope);
    if (list.count > 0) {
        place_all(&list, sort_patches(&scratch, &list), place.origin, scattering, placed);
    }
    drift_arena_release(&scratch);
    return list.count > 0 ? scattering->count : 0;
}
