#include "sim/physics/character/surroundings.h"

// So that rounding never hides a piece that is only just met.
#define PADDING 0.005f
#define ROOM_TO_SPARE 0.02f

drift_surroundings drift_surroundings_of(drift_world *world, uint32_t slot)
{
    const drift_place *place = drift_place_of(world, drift_body_at(world, slot));
    const drift_body self = drift_body_handle(world, slot);
    return (drift_surroundings){
        .world = world,
        .filter = {.roles = DRIFT_ALL_ROLES, .ignore = {self}, .mover = self},
        .origin = place->position,
        .axes = drift_mat3_from_quat(place->rotation),
        .tilted = place->rotation.x != 0 || place->rotation.y != 0 || place->rotation.z != 0,
        .covered = drift_bounds_empty(),
        .expected = drift_bounds_empty()};
}

static drift_bounds widened(drift_bounds bounds, drift_vec3 by)
{
    return (drift_bounds){drift_vec3_subtract(bounds.min, by), drift_vec3_add(bounds.max, by)};
}

static inline drift_bounds bounds_of(const drift_convex *piece)
{
    if (piece->kind != DRIFT_CONVEX_TRIANGLE) {
        return widened((drift_bounds){piece->center, piece->center}, drift_convex_extent(piece));
    }
    const drift_bounds first = {piece->corners[0], piece->corners[0]};
    return drift_bounds_include(drift_bounds_include(first, piece->corners[1]), piece->corners[2]);
}

static inline void move_piece(drift_convex *piece, drift_vec3 by)
{
    if (piece->kind != DRIFT_CONVEX_TRIANGLE) {
        piece->center = drift_vec3_add(piece->center, by);
        return;
    }
    for (uint32_t corner = 0; corner < 3; corner++) {
        piece->corners[corner] = drift_vec3_add(piece->corners[corner], by);
    }
}

static void turn_piece(const drift_surroundings *around, drift_convex *piece)
{
    const bool triangle = piece->kind == DRIFT_CONVEX_TRIANGLE;
    drift_vec3 *single = triangle ? &piece->normal : &piece->center;
    drift_vec3 *three = triangle ? piece->corners : piece->axes;
    *single = drift_from_world(around, *single);
    for (uint32_t index = 0; index < 3; index++) {
        three[index] = drift_from_world(around, three[index]);
    }
}

static void find_edges(drift_near_piece *near)
{
    const drift_vec3 *corners = near->piece.corners;
    for (uint32_t edge = 0; edge < 3; edge++) {
        const drift_vec3 along =
            drift_vec3_subtract(corners[edge == 2 ? 0 : edge + 1], corners[edge]);
        const drift_vec3 out = drift_vec3_normalize(drift_vec3_cross(along, near->piece.normal));
        near->edges[edge] = drift_vec4_from(out, drift_vec3_dot(out, corners[edge]));
    }
}

typedef struct gathering {
    drift_surroundings *around;
    drift_vec3 center, half; // of what is covered
} gathering;

static void keep_piece(void *user, uint32_t slot, const drift_convex *piece)
{
    const gathering *gather = user;
    drift_world *world = gather->around->world;
    DRIFT_ARRAY_RESERVE(world->allocator, &world->nearby, world->nearby.count + 1);
    drift_near_piece *near = &world->nearby.items[world->nearby.count];
    near->piece = *piece;
    if (gather->around->tilted) {
        turn_piece(gather->around, &near->piece);
    }
    // A large, slanting triangle has a box that says little about it.
    if (piece->kind == DRIFT_CONVEX_TRIANGLE &&
        fabsf(drift_vec3_dot(near->piece.corners[0], near->piece.normal)) >
            drift_vec3_dot(gather->half, drift_vec3_abs(near->piece.normal))) {
        return;
    }
    move_piece(&near->piece, gather->center);
    near->bounds = bounds_of(&near->piece);
    if (piece->kind == DRIFT_CONVEX_TRIANGLE) {
        find_edges(near);
    }
    near->slot = slot;
    near->role = drift_body_at(world, slot)->role;
    // The trees may give more than is asked for, and what they give depends on their history.
    world->nearby.count += drift_bounds_overlap(&near->bounds, &gather->around->covered);
}

// The box of something on its way, with the pieces in it gathered.
static drift_bounds cover(drift_surroundings *around, drift_bounds start, drift_vec3 shift,
                          float margin)
{
    const drift_bounds end = {drift_vec3_add(start.min, shift), drift_vec3_add(start.max, shift)};
    const drift_bounds needed =
        widened(drift_bounds_union(start, end), drift_vec3_splat(margin + PADDING));
    if (drift_bounds_contain(&around->covered, &needed)) {
        return needed;
    }
    around->covered =
        widened(drift_bounds_union(needed, around->expected), drift_vec3_splat(ROOM_TO_SPARE));
    gathering gather = {around, drift_bounds_center(around->covered),
                        drift_vec3_scale(drift_bounds_size(around->covered), 0.5f)};
    const drift_vec3 half =
        around->tilted ? drift_mat3_apply_extent(around->axes, gather.half) : gather.half;
    const drift_probe probe =
        drift_probe_make(drift_dvec3_offset(around->origin, drift_to_world(around, gather.center)),
                         half, drift_vec3_splat(0), NULL);
    around->world->nearby.count = 0;
    drift_visit_pieces(around->world, &around->filter, &probe, keep_piece, &gather);
    return needed;
}

static inline bool concerns(const drift_near_piece *near, const drift_sieve *sieve,
                            const drift_bounds *bounds)
{
    if (!drift_bounds_overlap(&near->bounds, bounds) || !(sieve->roles >> near->role & 1)) {
        return false;
    }
    for (uint32_t index = 0; index < sieve->ignore_count; index++) {
        if (sieve->ignore[index].slot == near->slot) {
            return false;
        }
    }
    return true;
}

// How far an upright capsule's core stays beyond a plane, all along its way.
static inline float least_beyond(const drift_convex *round, drift_vec3 shift, drift_vec4 plane)
{
    const drift_vec3 normal = drift_vec4_xyz(plane);
    return drift_vec3_dot(round->center, normal) - plane.w - round->half[1] * fabsf(normal.y) +
           drift_min(drift_vec3_dot(shift, normal), 0);
}

// A quick way to know that it never comes within `margin` of a triangle: by its height over the
// plane, together with how far it is outside one edge. Most of a fine floor is passed over so.
static inline bool stays_clear(const drift_near_piece *near, const drift_convex *round,
                               drift_vec3 shift, float margin)
{
    if (near->piece.kind != DRIFT_CONVEX_TRIANGLE) {
        return false;
    }
    const drift_vec3 normal = near->piece.normal;
    const float rise = drift_vec3_dot(shift, normal) / 2;
    const float middle =
        drift_vec3_dot(drift_vec3_subtract(round->center, near->piece.corners[0]), normal) + rise;
    const float height =
        drift_max(fabsf(middle) - fabsf(rise) - round->half[1] * fabsf(normal.y), 0);
    float outside = 0;
    for (uint32_t edge = 0; edge < 3; edge++) {
        outside = drift_max(outside, least_beyond(round, shift, near->edges[edge]));
    }
    return height * height + outside * outside >
           (round->radius + margin) * (round->radius + margin);
}

bool drift_surroundings_sweep(drift_surroundings *around, const drift_sieve *sieve,
                              const drift_convex *round, drift_vec3 shift, drift_first_hit *hit)
{
    const drift_bounds bounds = cover(around, bounds_of(round), shift, 0);
    const drift_world *world = around->world;
    drift_seeker seeker = {round, shift, false, DRIFT_NO_HIT};
    for (uint32_t index = 0; index < world->nearby.count; index++) {
        const drift_near_piece *near = &world->nearby.items[index];
        if (concerns(near, sieve, &bounds) &&
            !stays_clear(near, round, drift_vec3_scale(shift, seeker.first.fraction),
                         DRIFT_GRAZE / 4)) {
            drift_sweep_piece(&seeker, near->slot, &near->piece);
        }
    }
    *hit = seeker.first;
    return hit->slot != DRIFT_NO_INDEX;
}

static bool cast_ray(drift_surroundings *around, const drift_sieve *sieve, drift_segment way,
                     bool only_fronts, drift_first_hit *hit)
{
    const drift_vec3 shift = drift_vec3_subtract(way.end, way.start);
    const drift_bounds bounds = cover(around, (drift_bounds){way.start, way.start}, shift, 0);
    const drift_world *world = around->world;
    drift_seeker seeker = {NULL, shift, false, DRIFT_NO_HIT};
    for (uint32_t index = 0; index < world->nearby.count; index++) {
        const drift_near_piece *near = &world->nearby.items[index];
        if (concerns(near, sieve, &bounds) &&
            (!only_fronts || (near->piece.kind == DRIFT_CONVEX_TRIANGLE &&
                              drift_vec3_dot(near->piece.normal, shift) < 0))) {
            drift_convex piece = near->piece;
            move_piece(&piece, drift_vec3_negate(way.start));
            drift_ray_piece(&seeker, near->slot, &piece);
        }
    }
    *hit = seeker.first;
    hit->point = drift_vec3_add(hit->point, way.start);
    return hit->slot != DRIFT_NO_INDEX;
}

bool drift_surroundings_ray(drift_surroundings *around, const drift_sieve *sieve, drift_vec3 from,
                            drift_vec3 shift, drift_first_hit *hit)
{
    return cast_ray(around, sieve, (drift_segment){from, drift_vec3_add(from, shift)}, false, hit);
}

bool drift_surroundings_pierce(drift_surroundings *around, drift_vec3 from, drift_vec3 shift)
{
    const drift_sieve all = {.roles = DRIFT_ALL_ROLES};
    drift_first_hit hit;
    return cast_ray(around, &all, (drift_segment){from, drift_vec3_add(from, shift)}, true, &hit);
}

static bool precedes(const drift_touch *a, const drift_touch *b)
{
    return a->distance < b->distance || (a->distance == b->distance && a->slot < b->slot);
}

static void insert(drift_touches *touches, const drift_touch *touch)
{
    uint32_t index = touches->count;
    for (; index > 0 && precedes(touch, &touches->items[index - 1]); index--) {
        if (index < DRIFT_MAX_TOUCHES) {
            touches->items[index] = touches->items[index - 1];
        }
    }
    if (index < DRIFT_MAX_TOUCHES) {
        touches->items[index] = *touch;
        touches->count = drift_min_u32(touches->count + 1, DRIFT_MAX_TOUCHES);
    }
}

static void feel(const drift_near_piece *near, const drift_convex *round, float margin,
                 drift_touches *touches)
{
    const drift_convex *piece = &near->piece;
    const bool triangle = piece->kind == DRIFT_CONVEX_TRIANGLE;
    if (stays_clear(near, round, drift_vec3_splat(0), margin)) {
        return;
    }
    const drift_gap gap = drift_gap_between(piece, round);
    if (gap.distance > margin || drift_convex_is_behind(piece, round, &gap)) {
        return;
    }
    // Having come through a one-sided sheet from behind, it walks on; only a floor lifts it out.
    if (!(triangle && gap.distance < -round->radius && gap.normal.y <= 0)) {
        insert(touches, &(drift_touch){near->slot, gap.distance, gap.normal, gap.point});
    }
}

void drift_surroundings_touch(drift_surroundings *around, const drift_sieve *sieve,
                              const drift_convex *round, float margin, drift_touches *touches)
{
    const drift_bounds bounds =
        cover(around, bounds_of(round), drift_vec3_splat(0), drift_max(margin, 0));
    const drift_world *world = around->world;
    touches->count = 0;
    for (uint32_t index = 0; index < world->nearby.count; index++) {
        if (concerns(&world->nearby.items[index], sieve, &bounds)) {
            feel(&world->nearby.items[index], round, margin, touches);
        }
    }
}
