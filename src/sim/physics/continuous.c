// Sweeps each body that outran its contacts, and stops it at the first static body or character.
// A bullet is then swept again, against the moving bodies where the step has left them.
//
// What is swept is a little smaller than the body, so that the floor that it slides on, and each
// seam in it, is clear of the path. Where even that overlaps from the start, a small ball at the
// centre is swept instead; each part of a compound is swept by itself. The body keeps its velocity,
// for the next tick's contacts to deal with.
#include "sim/physics/body.h"
#include "sim/physics/broadphase.h"
#include "sim/physics/query.h"
#include "sim/physics/shape.h"

#define MAX_SHRINK 0.02f
#define SHRINK_SHARE 0.25f // of the inner radius
#define CORE_SHARE 0.25f
#define UNDECIDED (-1.0f)

enum {
    SWEEP_GRAIN = 128,
    MAX_ADVANCES = 24,
};

// Of one part, relative to where its centre starts.
typedef struct sweep {
    const drift_world *world;
    const drift_travel *travel;
    drift_vec3 start; // of that centre, from the body's place
    drift_part shrunk, core;
    float tolerance;
    float fraction;
} sweep;

static drift_convex shape_at(const sweep *path, const drift_part *shape, float fraction)
{
    const drift_travel *travel = path->travel;
    return drift_part_convex(
        shape, drift_vec3_subtract(drift_vec3_scale(travel->shift, fraction), path->start),
        drift_turn_by(travel->rotation, drift_vec3_scale(travel->turn, fraction)));
}

static float swing_of(const drift_part *shape)
{
    return drift_vec3_length(shape->center) + drift_vec3_length(shape->half);
}

// When `shape` comes within the tolerance of a piece: 1 if never, and UNDECIDED if it does so from
// the start or the search runs out.
static float time_of_impact(const sweep *path, const drift_part *shape, const drift_convex *piece)
{
    float fraction = 0;
    for (uint32_t advance = 0; advance < MAX_ADVANCES; advance++) {
        const drift_convex mover = shape_at(path, shape, fraction);
        const drift_gap gap = drift_gap_between(piece, &mover);
        const drift_vec3 tipping = drift_vec3_cross(path->travel->turn, gap.normal);
        const float closing = drift_vec3_length(tipping) * swing_of(shape) -
                              drift_vec3_dot(path->travel->shift, gap.normal);
        if (closing <= 0 || gap.distance >= closing * (1 - fraction)) {
            return 1;
        }
        if (gap.distance < path->tolerance) {
            return advance == 0 ? UNDECIDED : fraction;
        }
        fraction += gap.distance / closing;
    }
    return UNDECIDED;
}

// The last resort, for a core that already touches: its centre must not cross the surface.
static float time_of_crossing(const sweep *path, const drift_convex *piece)
{
    float fraction;
    drift_vec3 normal;
    const drift_vec3 shift = shape_at(path, &path->core, 1).center;
    const bool crosses = drift_convex_ray(piece, shift, &fraction, &normal);
    return crosses && fraction > 0 ? fraction / 2 : 1;
}

// A moving body may end the step on a path that it never crossed in time, as one that follows does.
static bool keeps_clear(const sweep *path, uint32_t slot, const drift_convex *piece)
{
    const drift_body_record *body = drift_body_at(path->world, slot);
    if (body->set != DRIFT_SET_AWAKE || body->role == DRIFT_ROLE_CHARACTER ||
        body->row >= path->world->travel_count) {
        return false;
    }
    const drift_vec3 shift = path->world->travels[body->row].shift;
    drift_travel travel = *path->travel;
    travel.shift = drift_vec3_subtract(travel.shift, shift);
    sweep relative = *path;
    relative.travel = &travel;
    relative.start = drift_vec3_subtract(path->start, shift);
    return time_of_impact(&relative, &relative.shrunk, piece) == 1;
}

static void meet_piece(void *user, uint32_t slot, const drift_convex *piece)
{
    sweep *path = user;
    if (keeps_clear(path, slot, piece)) {
        return;
    }
    if (piece->kind == DRIFT_CONVEX_TRIANGLE &&
        drift_vec3_dot(piece->corners[0], piece->normal) > 0) {
        return;
    }
    float fraction = time_of_impact(path, &path->shrunk, piece);
    if (fraction == UNDECIDED) {
        fraction = time_of_impact(path, &path->core, piece);
    }
    if (fraction == UNDECIDED) {
        fraction = time_of_crossing(path, piece);
    }
    path->fraction = drift_min(path->fraction, fraction);
}

static sweep start_sweep(const drift_part *part, const drift_travel *travel)
{
    const float shrink = drift_min(SHRINK_SHARE * part->inner, MAX_SHRINK);
    sweep path = {.travel = travel,
                  .start = drift_quat_rotate(travel->rotation, part->center),
                  .shrunk = *part,
                  .core = {.kind = DRIFT_CONVEX_ROUND,
                           .radius = CORE_SHARE * part->inner,
                           .center = part->center,
                           .rotation = part->rotation},
                  .tolerance = shrink / 4,
                  .fraction = 1};
    if (part->kind == DRIFT_CONVEX_BOX) {
        path.shrunk.half = drift_vec3_subtract(part->half, drift_vec3_splat(shrink));
    } else {
        // For a hull or a cylinder this is less than zero, which lets it sink in that far.
        path.shrunk.radius -= shrink;
    }
    return path;
}

// The share of its body's travel for which a part is clear.
static float sweep_part(const drift_world *world, const drift_filter *filter,
                        const drift_part *part, const drift_travel *travel)
{
    sweep path = start_sweep(part, travel);
    path.world = world;
    const drift_convex start = shape_at(&path, part, 0);
    const float angle = drift_vec3_length(travel->turn);
    const drift_vec3 widest =
        drift_vec3_splat(swing_of(part) + drift_vec3_length(part->center) + part->radius);
    const drift_vec3 half = drift_vec3_min(
        drift_vec3_add(drift_convex_extent(&start), drift_vec3_splat(swing_of(part) * angle)),
        widest);
    const drift_probe probe = drift_probe_make(drift_dvec3_offset(travel->position, path.start),
                                               half, travel->shift, NULL);
    drift_visit_pieces(world, filter, &probe, meet_piece, &path);
    return path.fraction;
}

static void sweep_body(drift_world *world, uint32_t row, drift_filter filter)
{
    const drift_body_record *body = drift_body_at(world, drift_motion_at(world, row)->place.slot);
    drift_travel *travel = &world->travels[row];
    const float swing = drift_shape_swing(&body->shape) * drift_vec3_length(travel->turn);
    if (body->role != DRIFT_ROLE_DYNAMIC || body->sensor != DRIFT_NO_INDEX ||
        drift_vec3_length(travel->shift) + swing <= drift_shape_lookahead(&body->shape)) {
        return;
    }
    if (body->bullet) {
        atomic_store_explicit(&world->has_fast_bullets, true, memory_order_relaxed);
    }
    filter.mover = drift_body_handle(world, drift_motion_at(world, row)->place.slot);
    const drift_parts parts = drift_body_parts(world, body);
    float fraction = 1;
    for (uint32_t index = 0; index < parts.count; index++) {
        const drift_part part = drift_part_at(&parts, index);
        fraction = drift_min(fraction, sweep_part(world, &filter, &part, travel));
    }
    if (fraction < 1) {
        drift_place *place = &drift_motion_edit(world, row)->place;
        travel->shift = drift_vec3_scale(travel->shift, fraction);
        travel->turn = drift_vec3_scale(travel->turn, fraction);
        place->position = drift_dvec3_offset(travel->position, travel->shift);
        place->rotation = drift_turn_by(travel->rotation, travel->turn);
    }
}

static void sweep_bodies(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    drift_world *world = user;
    const uint32_t characters = world->arrays.walkers->count > 0 ? 1u << DRIFT_ROLE_CHARACTER : 0;
    for (uint32_t row = begin; row < end; row++) {
        sweep_body(world, row, (drift_filter){.roles = 1u << DRIFT_ROLE_STATIC | characters});
    }
}

void drift_stop_fast_bodies(drift_world *world)
{
    atomic_store(&world->has_fast_bullets, false);
    drift_jobs_for(world->jobs, world->travel_count, SWEEP_GRAIN, sweep_bodies, world);
}

static bool is_bullet(const drift_world *world, uint32_t row)
{
    return drift_body_at(world, drift_motion_at(world, row)->place.slot)->bullet;
}

static void sweep_bullets(void *world, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    // Other threads are moving the other bullets.
    const drift_filter filter = {.roles = 1u << DRIFT_ROLE_DYNAMIC | 1u << DRIFT_ROLE_KINEMATIC,
                                 .ignore_bullets = true};
    for (uint32_t row = begin; row < end; row++) {
        if (is_bullet(world, row)) {
            sweep_body(world, row, filter);
        }
    }
}

void drift_stop_bullets(drift_world *world)
{
    if (!atomic_load(&world->has_fast_bullets)) {
        return;
    }
    drift_jobs_for(world->jobs, world->travel_count, SWEEP_GRAIN, sweep_bullets, world);
    for (uint32_t row = 0; row < world->travel_count; row++) {
        if (is_bullet(world, row)) {
            drift_cover(world, drift_motion_at(world, row)->place.slot);
        }
    }
}
