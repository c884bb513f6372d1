// Sweeps each body that outran its contacts, and stops it at the first static body or character.
// A bullet is swept last, and against the moving bodies too, along the paths that they took.
//
// What is swept is a little smaller than the body, so that the floor that it slides on, and each
// seam in it, is clear of the path. Where even that overlaps from the start, a small ball at the
// centre is swept instead; each part of a compound is swept by itself. The body keeps its velocity,
// for the next tick's contacts to deal with.
#include "sim/physics/body.h"
#include "sim/physics/broadphase.h"
#include "sim/physics/query.h"
#include "sim/physics/shape.h"
#include "sim/physics/traits.h"

#define MAX_SHRINK 0.02f
#define SHRINK_SHARE 0.25f // of the inner radius
#define CORE_SHARE 0.25f
#define MAX_SLACK 0.5f // a body that goes farther is not sought in the tree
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
    uint32_t slot; // of what it meets then
} sweep;

// A piece where the step has left it, and how it came there.
typedef struct target {
    const drift_convex *piece;
    drift_vec3 shift, turn;
    drift_vec3 pivot; // at the end
    float swing;      // its reach from the pivot
} target;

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

static drift_convex target_at(const target *met, float fraction)
{
    drift_convex piece = *met->piece;
    if (met->swing == 0) {
        return piece;
    }
    const drift_quat back =
        drift_turn_by(drift_quat_identity(), drift_vec3_scale(met->turn, fraction - 1));
    const drift_vec3 arm = drift_quat_rotate(back, drift_vec3_subtract(piece.center, met->pivot));
    piece.center = drift_vec3_add_scaled(drift_vec3_add(met->pivot, arm), met->shift, fraction - 1);
    for (uint32_t axis = 0; axis < 3; axis++) {
        piece.axes[axis] = drift_quat_rotate(back, piece.axes[axis]);
    }
    return piece;
}

// When `shape` comes within the tolerance of a piece: 1 if never, and UNDECIDED if it does so from
// the start or the search runs out.
static float time_of_impact(const sweep *path, const drift_part *shape, const target *met)
{
    const drift_vec3 shift = drift_vec3_subtract(path->travel->shift, met->shift);
    float fraction = 0;
    for (uint32_t advance = 0; advance < MAX_ADVANCES; advance++) {
        const drift_convex mover = shape_at(path, shape, fraction);
        const drift_convex piece = target_at(met, fraction);
        const drift_gap gap = drift_gap_between(&piece, &mover);
        const float closing =
            drift_vec3_length(drift_vec3_cross(path->travel->turn, gap.normal)) * swing_of(shape) +
            drift_vec3_length(drift_vec3_cross(met->turn, gap.normal)) * met->swing -
            drift_vec3_dot(shift, gap.normal);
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
static float time_of_crossing(const sweep *path, const target *met)
{
    float fraction;
    drift_vec3 normal;
    const drift_convex piece = target_at(met, 0);
    const drift_vec3 shift = drift_vec3_subtract(shape_at(path, &path->core, 1).center, met->shift);
    const bool crosses = drift_convex_ray(&piece, shift, &fraction, &normal);
    return crosses && fraction > 0 ? fraction / 2 : 1;
}

// NULL unless the solver has moved it.
static const drift_travel *travel_of(const drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    const bool moved = body->set == DRIFT_SET_AWAKE && body->role != DRIFT_ROLE_CHARACTER &&
                       body->row < world->travel_count;
    return moved ? &world->travels[body->row] : NULL;
}

static target target_of(const sweep *path, uint32_t slot, const drift_convex *piece)
{
    const drift_travel *travel = travel_of(path->world, slot);
    if (!travel) {
        return (target){.piece = piece};
    }
    const drift_dvec3 origin = drift_dvec3_offset(path->travel->position, path->start);
    const drift_vec3 pivot =
        drift_dvec3_difference(drift_dvec3_offset(travel->position, travel->shift), origin);
    const drift_vec3 half = {piece->half[0], piece->half[1], piece->half[2]};
    return (target){piece, travel->shift, travel->turn, pivot,
                    drift_vec3_length(drift_vec3_subtract(piece->center, pivot)) +
                        drift_vec3_length(half) + piece->radius};
}

// By the balls that hold the two.
static bool keeps_clear(const sweep *path, const target *met)
{
    const drift_vec3 shift = drift_vec3_subtract(path->travel->shift, met->shift);
    const drift_vec3 offset =
        drift_vec3_add(drift_vec3_subtract(met->pivot, met->shift), path->start);
    const float square = drift_vec3_dot(shift, shift);
    const float nearest = drift_clamp(drift_vec3_dot(offset, shift), 0, square);
    const drift_vec3 miss =
        drift_vec3_add_scaled(offset, shift, square > 0 ? -(nearest / square) : 0);
    return drift_vec3_length(miss) >
           met->swing + swing_of(&path->shrunk) + path->shrunk.radius + MAX_SHRINK;
}

static void meet_piece(void *user, uint32_t slot, const drift_convex *piece)
{
    sweep *path = user;
    if (piece->kind == DRIFT_CONVEX_TRIANGLE &&
        drift_vec3_dot(piece->corners[0], piece->normal) > 0) {
        return;
    }
    const target met = target_of(path, slot, piece);
    if (met.swing > 0 && keeps_clear(path, &met)) {
        return;
    }
    float fraction = time_of_impact(path, &path->shrunk, &met);
    if (fraction == UNDECIDED) {
        fraction = time_of_impact(path, &path->core, &met);
    }
    if (fraction == UNDECIDED) {
        fraction = time_of_crossing(path, &met);
    }
    if (fraction < path->fraction || (fraction == path->fraction && slot < path->slot)) {
        path->fraction = fraction;
        path->slot = slot;
    }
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

// A body that has gone too far for the tree to find, as a ball about its pivot.
typedef struct racer {
    uint32_t slot;
    drift_dvec3 pivot; // at the end
    drift_vec3 shift;
    float swing;
} racer;

// What a body is swept against.
typedef struct obstacles {
    drift_world *world;
    drift_filter fixed, moving;
    drift_vec3 slack; // along each axis, the farthest that any point of a moving one has gone
    racer *racers;    // the moving ones that `slack` leaves out
    uint32_t racer_count;
} obstacles;

typedef struct impact {
    float fraction; // of the travel; 1 for none
    uint32_t slot;
} impact;

typedef struct racer_visit {
    sweep *path;
    uint32_t slot;
} racer_visit;

static void meet_racers_piece(void *user, const drift_convex *piece)
{
    const racer_visit *visit = user;
    meet_piece(visit->path, visit->slot, piece);
}

static void meet_racers(const obstacles *against, drift_dvec3 origin, sweep *path)
{
    for (uint32_t index = 0; index < against->racer_count; index++) {
        const racer *each = &against->racers[index];
        const target ball = {.shift = each->shift,
                             .pivot = drift_dvec3_difference(each->pivot, origin),
                             .swing = each->swing};
        if (!keeps_clear(path, &ball) &&
            drift_bodies_meet(path->world, against->moving.mover.slot, each->slot)) {
            const drift_vec3 all = drift_vec3_splat(drift_vec3_length(ball.pivot) + ball.swing);
            const drift_probe probe = drift_probe_make(origin, all, drift_vec3_splat(0), NULL);
            drift_body_probe(path->world, drift_body_at(path->world, each->slot), &probe,
                             meet_racers_piece, &(racer_visit){path, each->slot});
        }
    }
}

static void sweep_part(const obstacles *against, const drift_part *part, const drift_travel *travel,
                       impact *first)
{
    sweep path = start_sweep(part, travel);
    path.world = against->world;
    path.fraction = first->fraction;
    path.slot = first->slot;
    const drift_convex start = shape_at(&path, part, 0);
    const float angle = drift_vec3_length(travel->turn);
    const drift_vec3 widest =
        drift_vec3_splat(swing_of(part) + drift_vec3_length(part->center) + part->radius);
    const drift_vec3 half = drift_vec3_min(
        drift_vec3_add(drift_convex_extent(&start), drift_vec3_splat(swing_of(part) * angle)),
        widest);
    drift_probe probe = drift_probe_make(drift_dvec3_offset(travel->position, path.start), half,
                                         travel->shift, NULL);
    drift_visit_pieces(path.world, &against->fixed, &probe, meet_piece, &path);
    if (against->moving.roles) {
        // They are found where they have ended, which may be well off the path that they crossed.
        probe.half = drift_vec3_add(half, against->slack);
        drift_visit_pieces(path.world, &against->moving, &probe, meet_piece, &path);
        meet_racers(against, probe.origin, &path);
    }
    *first = (impact){path.fraction, path.slot};
}

static impact first_impact(obstacles against, uint32_t slot, const drift_travel *travel)
{
    against.fixed.mover = drift_body_handle(against.world, slot);
    against.moving.mover = against.fixed.mover;
    const drift_parts parts = drift_body_parts(against.world, drift_body_at(against.world, slot));
    impact first = {1, DRIFT_NO_INDEX};
    for (uint32_t index = 0; index < parts.count; index++) {
        const drift_part part = drift_part_at(&parts, index);
        sweep_part(&against, &part, travel, &first);
    }
    return first;
}

// Takes a bullet along with what it has hit for the rest of the step, as far as the scenery lets
// it, so that the two still touch at the next.
static drift_vec3 carried_shift(const obstacles *against, uint32_t slot, const drift_place *place,
                                impact hit)
{
    const drift_travel *carrier = travel_of(against->world, hit.slot);
    if (!carrier) {
        return drift_vec3_splat(0);
    }
    const float rest = 1 - hit.fraction;
    const drift_vec3 arm = drift_vec3_add_scaled(
        drift_dvec3_difference(place->position, carrier->position), carrier->shift, -hit.fraction);
    const drift_quat turn =
        drift_turn_by(drift_quat_identity(), drift_vec3_scale(carrier->turn, rest));
    const drift_travel ride = {
        .position = place->position,
        .rotation = place->rotation,
        .shift = drift_vec3_add_scaled(drift_vec3_subtract(drift_quat_rotate(turn, arm), arm),
                                       carrier->shift, rest)};
    const obstacles scenery = {.world = against->world, .fixed = against->fixed};
    return drift_vec3_scale(ride.shift, first_impact(scenery, slot, &ride).fraction);
}

static float sweep_of_turn(const drift_body_record *body, const drift_travel *travel)
{
    return drift_shape_swing(&body->shape) * drift_vec3_length(travel->turn);
}

static void sweep_body(const obstacles *against, uint32_t row)
{
    drift_world *world = against->world;
    const uint32_t slot = drift_motion_at(world, row)->place.slot;
    const drift_body_record *body = drift_body_at(world, slot);
    drift_travel *travel = &world->travels[row];
    const float reach = drift_vec3_length(travel->shift) + sweep_of_turn(body, travel) +
                        drift_vec3_length(against->slack);
    if (body->role != DRIFT_ROLE_DYNAMIC || body->sensor != DRIFT_NO_INDEX ||
        (reach <= drift_shape_lookahead(&body->shape) && against->racer_count == 0)) {
        return;
    }
    const impact hit = first_impact(*against, slot, travel);
    if (hit.fraction < 1) {
        drift_motion *motion = drift_motion_edit(world, row);
        drift_place *place = &motion->place;
        travel->shift = drift_vec3_scale(travel->shift, hit.fraction);
        travel->turn = drift_vec3_scale(travel->turn, hit.fraction);
        place->position = drift_dvec3_offset(travel->position, travel->shift);
        place->rotation = drift_turn_by(travel->rotation, travel->turn);
        const drift_vec3 carried = carried_shift(against, slot, place, hit);
        place->position = drift_limit_position(drift_dvec3_offset(place->position, carried));
        // The solver knows nothing of this, and would have it keep its points or fall asleep.
        motion->stir += drift_vec3_length(carried);
        place->still_time = 0;
    }
}

static const drift_body_record *body_in_row(const drift_world *world, uint32_t row)
{
    return drift_body_at(world, drift_motion_at(world, row)->place.slot);
}

static obstacles scenery_of(drift_world *world)
{
    const uint32_t characters = world->arrays.walkers->count > 0 ? 1u << DRIFT_ROLE_CHARACTER : 0;
    return (obstacles){.world = world, .fixed.roles = 1u << DRIFT_ROLE_STATIC | characters};
}

static void sweep_bodies(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const obstacles *against = user;
    for (uint32_t row = begin; row < end; row++) {
        if (drift_body_in_turn(against->world, row)->bullet) {
            atomic_store_explicit(&against->world->has_bullets, true, memory_order_relaxed);
        } else {
            sweep_body(against, row);
        }
    }
}

void drift_stop_fast_bodies(drift_world *world)
{
    obstacles against = scenery_of(world);
    atomic_store(&world->has_bullets, false);
    drift_jobs_for(world->jobs, world->travel_count, SWEEP_GRAIN, sweep_bodies, &against);
}

static void sweep_bullets(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const obstacles *against = user;
    for (uint32_t row = begin; row < end; row++) {
        if (body_in_row(against->world, row)->bullet) {
            sweep_body(against, row);
        }
    }
}

static void survey_movers(obstacles *against)
{
    drift_world *world = against->world;
    against->racers = drift_arena_take_raw(&world->scratch, world->travel_count, sizeof(racer));
    for (uint32_t row = 0; row < world->travel_count; row++) {
        const drift_body_record *body = body_in_row(world, row);
        if (body->bullet || body->sensor != DRIFT_NO_INDEX) {
            continue;
        }
        const drift_travel *travel = &world->travels[row];
        const drift_vec3 gone = drift_vec3_add(drift_vec3_abs(travel->shift),
                                               drift_vec3_splat(sweep_of_turn(body, travel)));
        if (drift_vec3_length(gone) <= MAX_SLACK) {
            against->slack = drift_vec3_max(against->slack, gone);
        } else {
            const drift_place *place = &drift_motion_at(world, row)->place;
            against->racers[against->racer_count++] =
                (racer){place->slot, place->position, travel->shift,
                        drift_shape_swing(&body->shape) + body->shape.radius};
        }
    }
}

void drift_stop_bullets(drift_world *world)
{
    if (!atomic_load(&world->has_bullets)) {
        return;
    }
    obstacles against = scenery_of(world);
    // Other threads are moving the other bullets.
    against.moving = (drift_filter){.roles = 1u << DRIFT_ROLE_DYNAMIC | 1u << DRIFT_ROLE_KINEMATIC,
                                    .ignore_bullets = true};
    survey_movers(&against);
    drift_jobs_for(world->jobs, world->travel_count, SWEEP_GRAIN, sweep_bullets, &against);
    for (uint32_t row = 0; row < world->travel_count; row++) {
        if (body_in_row(world, row)->bullet) {
            drift_cover(world, drift_motion_at(world, row)->place.slot);
        }
    }
}
