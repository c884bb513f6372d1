// Contacts as soft constraints. Compiled once for each instruction set.
//
// Within a tick the normal and the levers stay fixed, and a point's separation follows the bodies'
// travel to first order. That needs no rotation in the loop, and is exact for a rolling ball.
// Friction acts once for each contact, at its centre: a sliding part held within a circle, and a
// twisting part.
#include "sim/physics/contacts.h"
#include "sim/physics/solver/lanes.h"

#define MAX_PUSH_SPEED 3.0f   // m/s, at which overlapping bodies part
#define MIN_BOUNCE_SPEED 1.0f // m/s
#define GRIP_DISTANCE 0.005f  // points farther apart than this count less in the centre of friction
// A point that locks leave with less than this share of its response cannot move, and is left out.
#define MIN_RESPONSE 0.001f

enum {
    BOUNCE_ROUNDS = 4
};

// A batch keeps no copy of these, since reading it would take as long as gathering them.
DRIFT_WIDE_INLINE void gather_masses(const drift_solver *solver, const drift_batch *batch,
                                     drift_wide_mass masses[2])
{
#pragma GCC unroll 2
    for (uint32_t side = 0; side < 2; side++) {
        gather_mass_if(solver, batch->lanes.bodies[side], batch->locks, &masses[side]);
    }
}

DRIFT_WIDE_INLINE void apply_at(const drift_batch *batch, const drift_wide_mass masses[2],
                                const drift_batch_point *point, wide_twist velocities[2],
                                drift_wide impulse)
{
    exchange(masses, velocities, drift_wide3_scale(batch->normal, impulse),
             drift_wide3_scale(point->levers[0], impulse),
             drift_wide3_scale(point->levers[1], impulse));
}

// How fast a point opens, given velocities; or how far, given travel.
DRIFT_WIDE_INLINE drift_wide opening(const drift_batch *batch, const drift_batch_point *point,
                                     const wide_twist twists[2])
{
    const drift_wide linear =
        drift_wide3_dot(batch->normal, drift_wide3_subtract(twists[1].linear, twists[0].linear));
    return drift_wide_add(
        linear, drift_wide_subtract(drift_wide3_dot(point->levers[1], twists[1].angular),
                                    drift_wide3_dot(point->levers[0], twists[0].angular)));
}

DRIFT_WIDE_INLINE drift_wide3 flatten(drift_wide3 v, drift_wide3 normal)
{
    return drift_wide3_subtract(v, drift_wide3_scale(normal, drift_wide3_dot(v, normal)));
}

// The change of speed for each unit of impulse, between two directions and their levers.
DRIFT_WIDE_LONG drift_wide angular_response(const drift_wide_mass masses[2],
                                            const drift_wide3 pushed[2],
                                            const drift_wide3 measured[2])
{
    return drift_wide_add(drift_wide3_dot(spin_from(&masses[0], pushed[0]), measured[0]),
                          drift_wide3_dot(spin_from(&masses[1], pushed[1]), measured[1]));
}

DRIFT_WIDE_INLINE drift_wide linear_response(const drift_wide_mass masses[2])
{
    return drift_wide_add(masses[0].unlocked, masses[1].unlocked);
}

// The part of that which locks take away, along the normal.
DRIFT_WIDE_INLINE drift_wide locked_response(const drift_batch *batch,
                                             const drift_wide_mass masses[2])
{
    const drift_wide whole = linear_response(masses);
    const drift_wide3 lost = drift_wide3_subtract(
        drift_wide3_make(whole, whole, whole), drift_wide3_add(masses[0].linear, masses[1].linear));
    return drift_wide3_dot(drift_wide3_multiply(lost, batch->normal), batch->normal);
}

// One mass serves every direction of sliding: the least, so that no step overshoots. A mass for
// each direction would bend the force away from the slip when the circle cuts it short.
static void prepare_friction(drift_batch *batch, const drift_wide_mass masses[2])
{
    const drift_wide3 normal = batch->normal;
    const drift_wide_mask sideways =
        drift_wide_greater(drift_wide_multiply(normal.x, normal.x), drift_wide_splat(0.5f));
    const drift_wide3 askew = {drift_wide_select(sideways, zero(), drift_wide_splat(1)),
                               drift_wide_select(sideways, drift_wide_splat(1), zero()), zero()};
    const drift_wide3 across = drift_wide3_cross(normal, askew);
    const drift_wide3 u = drift_wide3_scale(across, drift_wide_inverse(drift_wide3_length(across)));
    const drift_wide3 v = drift_wide3_cross(normal, u);
    drift_wide3 u_levers[2];
    drift_wide3 v_levers[2];
    for (uint32_t side = 0; side < 2; side++) {
        u_levers[side] = drift_wide3_cross(batch->friction_arms[side], u);
        v_levers[side] = drift_wide3_cross(batch->friction_arms[side], v);
    }
    const drift_wide larger = drift_wide_max(angular_response(masses, u_levers, u_levers),
                                             angular_response(masses, v_levers, v_levers));
    const drift_wide mixed = angular_response(masses, u_levers, v_levers);
    const drift_wide most = drift_wide_add(larger, drift_wide_max(mixed, drift_wide_negate(mixed)));
    const drift_wide3 normals[] = {normal, normal};
    batch->friction_mass = drift_wide_inverse(drift_wide_add(linear_response(masses), most));
    batch->twist_mass = drift_wide_inverse(angular_response(masses, normals, normals));
}

// A lane that has no such point reads another, and ignores it.
DRIFT_WIDE_INLINE void gather_point(const drift_solver *solver, const uint32_t *rows,
                                    uint32_t index, drift_wide fields[DRIFT_LANES])
{
    const drift_contact *contacts = solver->contacts->records;
    if (index == 0) {
        gather(&contacts->point, sizeof(*contacts), rows, fields);
        return;
    }
    uint32_t annex_rows[DRIFT_LANES];
    for (uint32_t lane = 0; lane < DRIFT_LANES; lane++) {
        annex_rows[lane] =
            contacts[rows[contacts[rows[lane]].point_count > index ? lane : 0]].annex;
    }
    const drift_annex *annexes = solver->annexes->records;
    gather(&annexes->points[index - 1], sizeof(*annexes), annex_rows, fields);
}

static void prepare_points(const drift_solver *solver, drift_batch *batch,
                           const drift_wide_mass masses[2], const uint32_t *rows,
                           drift_wide3 offset, drift_wide point_counts)
{
    drift_wide3 anchors[DRIFT_CONTACT_POINTS];
    drift_wide3 center = {zero(), zero(), zero()};
    drift_wide total_weight = zero();
    const drift_wide linear =
        drift_wide_subtract(linear_response(masses), locked_response(batch, masses));
    const drift_wide least =
        drift_wide_multiply(linear_response(masses), drift_wide_splat(MIN_RESPONSE));
    for (uint32_t index = 0; index < batch->point_count; index++) {
        drift_wide fields[DRIFT_LANES];
        gather_point(solver, rows, index, fields);
        const drift_wide_mask used =
            drift_wide_greater(point_counts, drift_wide_splat((float)index));
        drift_batch_point *point = &batch->points[index];
        anchors[index] = drift_wide3_make(fields[0], fields[1], fields[2]);
        point->levers[0] =
            drift_wide3_cross(drift_wide3_add(anchors[index], offset), batch->normal);
        point->levers[1] = drift_wide3_cross(anchors[index], batch->normal);
        const drift_wide response =
            drift_wide_add(linear, angular_response(masses, point->levers, point->levers));
        const drift_wide_mask moves = drift_wide_both(used, drift_wide_greater(response, least));
        point->mass = drift_wide_select(moves, drift_wide_inverse(response), zero());
        point->separation = fields[3];
        point->impulse = drift_wide_select(moves, fields[4], zero());

        const drift_wide grip = drift_wide_splat(GRIP_DISTANCE);
        const drift_wide nearness =
            drift_wide_divide(grip, drift_wide_max(point->separation, grip));
        const drift_wide weight =
            drift_wide_select(used, drift_wide_multiply(nearness, nearness), zero());
        center = drift_wide3_add_scaled(center, anchors[index], weight);
        total_weight = drift_wide_add(total_weight, weight);
    }
    center = drift_wide3_scale(center, drift_wide_inverse(total_weight));
    batch->friction_arms[0] = drift_wide3_add(center, offset);
    batch->friction_arms[1] = center;
    for (uint32_t index = 0; index < batch->point_count; index++) {
        batch->points[index].spread =
            drift_wide3_length(drift_wide3_subtract(anchors[index], center));
    }
}

static void prepare_bounce(const drift_solver *solver, drift_batch *batch)
{
    wide_twist velocities[2];
    gather_velocities(solver, &batch->lanes, velocities);
    for (uint32_t index = 0; index < batch->point_count; index++) {
        batch->extras->peaks[index] = zero();
        batch->extras->approaches[index] = opening(batch, &batch->points[index], velocities);
    }
}

static void prepare_rolling(const drift_solver *solver, drift_batch *batch,
                            const drift_wide_mass masses[2], const uint32_t *rows)
{
    const drift_contact *contacts = solver->contacts->records;
    drift_wide fields[DRIFT_LANES];
    gather(&contacts->rolling_impulse, sizeof(*contacts), rows, fields);
    batch->extras->rolling_impulse = drift_wide3_make(fields[0], fields[1], fields[2]);
    // As with friction, one mass serves every axis. No response is greater than the trace.
    drift_wide trace = zero();
    for (const drift_wide_mass *mass = masses; mass < masses + 2; mass++) {
        trace = drift_wide_add(trace, drift_wide_add(mass->xx, drift_wide_add(mass->yy, mass->zz)));
    }
    batch->extras->rolling_mass = drift_wide_inverse(trace);
}

static void prepare_batch(const drift_solver *solver, drift_batch *batch,
                          const drift_pairing pairings[DRIFT_LANES])
{
    uint32_t rows[DRIFT_LANES];
    readable_rows(&batch->lanes, rows);
    drift_wide_mass masses[2];
    gather_masses(solver, batch, masses);
    drift_wide fields[DRIFT_LANES];
    gather(solver->contacts->records, sizeof(drift_contact), rows, fields);
    batch->normal = drift_wide3_make(fields[0], fields[1], fields[2]);
    batch->friction = fields[3];
    batch->friction_impulse =
        flatten(drift_wide3_make(fields[4], fields[5], fields[6]), batch->normal);
    batch->twist_impulse = batch->point_count > 1 ? fields[7] : zero();
    gather_in_order(pairings, fields);
    batch->yields = drift_wide_greater(fields[4], zero());
    prepare_points(solver, batch, masses, rows, drift_wide3_make(fields[0], fields[1], fields[2]),
                   fields[3]);
    prepare_friction(batch, masses);
    batch->total_impulse = zero();
    if (batch->bounces) {
        batch->extras->restitution = fields[5];
        prepare_bounce(solver, batch);
    }
    if (batch->rolls) {
        batch->extras->rolling_lever = fields[6];
        prepare_rolling(solver, batch, masses, rows);
    }
}

// Applies the impulses again, to the bodies that `lanes` lets move.
static void warm_start_batch(const drift_solver *solver, const drift_batch *batch,
                             const drift_lanes *lanes)
{
    drift_wide3 angular[2];
    for (uint32_t side = 0; side < 2; side++) {
        angular[side] = drift_wide3_add_scaled(
            drift_wide3_cross(batch->friction_arms[side], batch->friction_impulse), batch->normal,
            batch->twist_impulse);
        if (batch->rolls) {
            angular[side] = drift_wide3_add(angular[side], batch->extras->rolling_impulse);
        }
    }
    drift_wide total = zero();
    for (uint32_t index = 0; index < batch->point_count; index++) {
        const drift_batch_point *point = &batch->points[index];
        total = drift_wide_add(total, point->impulse);
        angular[0] = drift_wide3_add_scaled(angular[0], point->levers[0], point->impulse);
        angular[1] = drift_wide3_add_scaled(angular[1], point->levers[1], point->impulse);
    }
    wide_twist velocities[2];
    drift_wide_mass masses[2];
    gather_velocities(solver, lanes, velocities);
    gather_masses(solver, batch, masses);
    exchange(masses, velocities,
             drift_wide3_add_scaled(batch->friction_impulse, batch->normal, total), angular[0],
             angular[1]);
    scatter_velocities(solver, lanes, velocities);
}

// After the first substep, the other bodies have done this for themselves; see accelerate_body().
static void warm_start_jointed_bodies(const drift_solver *solver, const drift_batch *batch)
{
    if (batch->jointed[0] || batch->jointed[1]) {
        drift_lanes lanes = batch->lanes;
        lanes.movable[0] = batch->jointed[0];
        lanes.movable[1] = batch->jointed[1];
        warm_start_batch(solver, batch, &lanes);
    }
}

DRIFT_WIDE_INLINE drift_wide by_yielding(const drift_batch *batch, float firm, float yielding)
{
    return drift_wide_select(batch->yields, drift_wide_splat(yielding), drift_wide_splat(firm));
}

DRIFT_WIDE_LONG void solve_points(const drift_solver *solver, drift_batch *batch,
                                  const drift_wide_mass masses[2], wide_twist velocities[2],
                                  bool pushing)
{
    const wide_twist travels[] = {gather_twist(&solver->bodies->travel, batch->lanes.bodies[0]),
                                  gather_twist(&solver->bodies->travel, batch->lanes.bodies[1])};
    const drift_wide rate = drift_wide_splat(1 / solver->substep);
    const drift_softness *springs = solver->contact_springs;
    const drift_wide bias_rate = by_yielding(batch, springs[0].bias_rate, springs[1].bias_rate);
    const drift_wide mass_scale = by_yielding(batch, springs[0].mass_scale, springs[1].mass_scale);
    const drift_wide impulse_scale =
        by_yielding(batch, springs[0].impulse_scale, springs[1].impulse_scale);
    for (uint32_t turn = 0; turn < batch->point_count; turn++) {
        // Relaxing goes backward. One order in both passes favours a corner, and tall stacks sway.
        const uint32_t index = pushing ? turn : batch->point_count - 1 - turn;
        drift_batch_point *point = &batch->points[index];
        const drift_wide gap = drift_wide_add(point->separation, opening(batch, point, travels));
        const drift_wide_mask apart = drift_wide_greater(gap, zero());
        const drift_wide speed = opening(batch, point, velocities);
        // A point that is still apart may close its gap in this substep, and no more.
        drift_wide excess = drift_wide_add_scaled(speed, drift_wide_max(gap, zero()), rate);
        drift_wide kept = point->impulse;
        if (pushing) {
            const drift_wide bias = drift_wide_max(drift_wide_multiply(bias_rate, gap),
                                                   drift_wide_splat(-MAX_PUSH_SPEED));
            const drift_wide soft = drift_wide_multiply(drift_wide_add(speed, bias), mass_scale);
            excess = drift_wide_select(apart, excess, soft);
            kept = drift_wide_select(
                apart, kept, drift_wide_subtract(kept, drift_wide_multiply(kept, impulse_scale)));
        }
        const drift_wide total = drift_wide_max(
            drift_wide_subtract(kept, drift_wide_multiply(point->mass, excess)), zero());
        apply_at(batch, masses, point, velocities, drift_wide_subtract(total, point->impulse));
        point->impulse = total;
        if (batch->bounces) {
            batch->extras->peaks[index] = drift_wide_max(batch->extras->peaks[index], total);
        }
    }
}

DRIFT_WIDE_INLINE drift_wide3 hold_within(drift_wide3 v, drift_wide limit)
{
    const drift_wide length = drift_wide_max(drift_wide3_length(v), drift_wide_splat(FLT_MIN));
    return drift_wide3_scale(v,
                             drift_wide_min(drift_wide_divide(limit, length), drift_wide_splat(1)));
}

// Gives the second body an angular impulse, and the first its opposite.
DRIFT_WIDE_INLINE void exchange_spin(const drift_wide_mass masses[2], wide_twist velocities[2],
                                     drift_wide3 impulse)
{
    velocities[0].angular =
        drift_wide3_subtract(velocities[0].angular, spin_from(&masses[0], impulse));
    velocities[1].angular = drift_wide3_add(velocities[1].angular, spin_from(&masses[1], impulse));
}

DRIFT_WIDE_INLINE void solve_rolling(drift_batch *batch, const drift_wide_mass masses[2],
                                     wide_twist velocities[2], drift_wide load)
{
    const drift_wide3 spin = drift_wide3_subtract(velocities[0].angular, velocities[1].angular);
    const drift_wide3 total = hold_within(
        drift_wide3_add_scaled(batch->extras->rolling_impulse, spin, batch->extras->rolling_mass),
        drift_wide_multiply(load, batch->extras->rolling_lever));
    exchange_spin(masses, velocities, drift_wide3_subtract(total, batch->extras->rolling_impulse));
    batch->extras->rolling_impulse = total;
}

DRIFT_WIDE_INLINE void solve_twist(drift_batch *batch, const drift_wide_mass masses[2],
                                   wide_twist velocities[2], drift_wide moment)
{
    const drift_wide twist_limit = drift_wide_multiply(moment, batch->friction);
    const drift_wide spin = drift_wide3_dot(
        batch->normal, drift_wide3_subtract(velocities[0].angular, velocities[1].angular));
    drift_wide twist = drift_wide_add_scaled(batch->twist_impulse, spin, batch->twist_mass);
    twist = drift_wide_max(drift_wide_min(twist, twist_limit), drift_wide_negate(twist_limit));
    const drift_wide3 torque =
        drift_wide3_scale(batch->normal, drift_wide_subtract(twist, batch->twist_impulse));
    batch->twist_impulse = twist;
    exchange_spin(masses, velocities, torque);
}

// Returns the sum of the points' impulses.
DRIFT_WIDE_INLINE drift_wide solve_friction(drift_batch *batch, const drift_wide_mass masses[2],
                                            wide_twist velocities[2])
{
    drift_wide load = zero();
    drift_wide moment = zero();
    for (uint32_t index = 0; index < batch->point_count; index++) {
        const drift_batch_point *point = &batch->points[index];
        load = drift_wide_add(load, point->impulse);
        moment = drift_wide_add_scaled(moment, point->impulse, point->spread);
    }
    if (batch->rolls) {
        solve_rolling(batch, masses, velocities, load);
    }
    if (batch->point_count > 1) {
        solve_twist(batch, masses, velocities, moment);
    }
    const drift_wide3 arms[] = {batch->friction_arms[0], batch->friction_arms[1]};
    const drift_wide3 slip = drift_wide3_subtract(
        drift_wide3_add(velocities[0].linear, drift_wide3_cross(velocities[0].angular, arms[0])),
        drift_wide3_add(velocities[1].linear, drift_wide3_cross(velocities[1].angular, arms[1])));
    drift_wide3 total = drift_wide3_add_scaled(batch->friction_impulse,
                                               flatten(slip, batch->normal), batch->friction_mass);
    total = hold_within(total, drift_wide_multiply(load, batch->friction));
    const drift_wide3 change = drift_wide3_subtract(total, batch->friction_impulse);
    batch->friction_impulse = total;
    exchange(masses, velocities, change, drift_wide3_cross(arms[0], change),
             drift_wide3_cross(arms[1], change));
    return load;
}

static void push_batch(const drift_solver *solver, drift_batch *batch)
{
    wide_twist velocities[2];
    drift_wide_mass masses[2];
    gather_velocities(solver, &batch->lanes, velocities);
    gather_masses(solver, batch, masses);
    solve_points(solver, batch, masses, velocities, true);
    solve_friction(batch, masses, velocities);
    scatter_velocities(solver, &batch->lanes, velocities);
}

// Takes back the speed that pushing gave, now that it has moved the bodies.
static void relax_batch(const drift_solver *solver, drift_batch *batch)
{
    wide_twist velocities[2];
    drift_wide_mass masses[2];
    gather_velocities(solver, &batch->lanes, velocities);
    gather_masses(solver, batch, masses);
    solve_points(solver, batch, masses, velocities, false);
    batch->total_impulse =
        drift_wide_add(batch->total_impulse, solve_friction(batch, masses, velocities));
    scatter_velocities(solver, &batch->lanes, velocities);
}

// A bounce happens once, so its impulses are not kept to start the next tick.
static void bounce_batch(const drift_solver *solver, drift_batch *batch)
{
    if (!batch->bounces) {
        return;
    }
    wide_twist velocities[2];
    drift_wide_mass masses[2];
    gather_velocities(solver, &batch->lanes, velocities);
    gather_masses(solver, batch, masses);
    drift_wide totals[DRIFT_CONTACT_POINTS] = {0};
    for (uint32_t round = 0; round < BOUNCE_ROUNDS; round++) {
        for (uint32_t index = 0; index < batch->point_count; index++) {
            const drift_batch_point *point = &batch->points[index];
            const drift_wide_mask struck = drift_wide_both(
                drift_wide_greater(drift_wide_splat(-MIN_BOUNCE_SPEED),
                                   batch->extras->approaches[index]),
                drift_wide_both(drift_wide_greater(batch->extras->peaks[index], zero()),
                                drift_wide_greater(batch->extras->restitution, zero())));
            const drift_wide excess =
                drift_wide_add_scaled(opening(batch, point, velocities),
                                      batch->extras->approaches[index], batch->extras->restitution);
            drift_wide total =
                drift_wide_subtract(totals[index], drift_wide_multiply(point->mass, excess));
            total = drift_wide_select(struck, drift_wide_max(total, zero()), zero());
            apply_at(batch, masses, point, velocities, drift_wide_subtract(total, totals[index]));
            totals[index] = total;
        }
    }
    for (uint32_t index = 0; index < batch->point_count; index++) {
        batch->total_impulse = drift_wide_add(batch->total_impulse, totals[index]);
    }
    scatter_velocities(solver, &batch->lanes, velocities);
}

// The separations are brought up to date, for a next tick that keeps these points.
static void store_batch(const drift_solver *solver, drift_batch *batch)
{
    const wide_twist travels[] = {gather_twist(&solver->bodies->travel, batch->lanes.bodies[0]),
                                  gather_twist(&solver->bodies->travel, batch->lanes.bodies[1])};
    for (drift_batch_point *point = batch->points; point < batch->points + batch->point_count;
         point++) {
        point->separation = drift_wide_add(point->separation, opening(batch, point, travels));
    }
    for (uint32_t lane = 0; lane < DRIFT_LANES && batch->lanes.rows[lane] != DRIFT_NO_INDEX;
         lane++) {
        drift_contact *contact = drift_state_edit(solver->contacts, batch->lanes.rows[lane]);
        contact->friction_impulse = drift_wide3_lane(&batch->friction_impulse, lane);
        contact->twist_impulse = drift_wide_lane(&batch->twist_impulse, lane);
        contact->total_impulse = drift_wide_lane(&batch->total_impulse, lane);
        if (batch->rolls) {
            contact->rolling_impulse = drift_wide3_lane(&batch->extras->rolling_impulse, lane);
        }
        for (uint32_t index = 0; index < contact->point_count; index++) {
            drift_contact_point *point = drift_point_edit(solver->annexes, contact, index);
            point->separation = drift_wide_lane(&batch->points[index].separation, lane);
            point->impulse = drift_wide_lane(&batch->points[index].impulse, lane);
        }
    }
}

// Three lanes of one value, three of another, and then zeros.
DRIFT_WIDE_INLINE drift_wide splat_twist(float linear, float angular)
{
    static const drift_twist linear_lanes = {.linear = {1, 1, 1}};
    static const drift_twist angular_lanes = {.angular = {1, 1, 1}};
    return drift_wide_add_scaled(
        drift_wide_multiply(drift_wide_load(&linear_lanes), drift_wide_splat(linear)),
        drift_wide_load(&angular_lanes), drift_wide_splat(angular));
}

// Contacts keep their levers through a tick, so to apply their impulses again is to repeat the
// change that they made in the last substep. That saves a pass over every colour.
static void accelerate_body(const drift_solver *solver, uint32_t row)
{
    drift_solver_drive *drive = &solver->drives[row];
    drift_twist *velocity = &solver->bodies[row].velocity;
    const drift_wide before = drift_wide_load(velocity);
    const drift_wide given = drift_wide_subtract(before, drift_wide_load(&drive->coasting));
    const drift_wide coasting =
        drift_wide_multiply(drift_wide_add(before, drift_wide_load(drive)),
                            splat_twist(drive->linear_keeping, drive->angular_keeping));
    drift_wide_store(&drive->coasting, coasting);
    drift_wide_store(velocity, solver->jointed[row] ? coasting : drift_wide_add(coasting, given));
}

static void advance_body(const drift_solver *solver, uint32_t row)
{
    drift_solver_body *body = &solver->bodies[row];
    drift_wide_store(&body->travel, drift_wide_add_scaled(drift_wide_load(&body->travel),
                                                          drift_wide_load(&body->velocity),
                                                          drift_wide_splat(solver->substep)));
}

static drift_batch *batch_at(const drift_solver *solver, uint32_t index)
{
    return (void *)(solver->batches + index * solver->batch_size);
}

// For a pass that moves bodies.
static drift_batch *batch_in_turn(const drift_solver *solver, uint32_t index, uint32_t end)
{
    if (solver->shared && index + 1 < end) {
        drift_send_for_bodies(solver, &batch_at(solver, index + 1)->lanes);
    }
    return batch_at(solver, index);
}

KERNEL(accelerate, accelerate_body(solver, index))
KERNEL(advance, advance_body(solver, index))
KERNEL(warm_start,
       warm_start_batch(solver, batch_in_turn(solver, index, end), &batch_at(solver, index)->lanes))
KERNEL(warm_start_jointed, warm_start_jointed_bodies(solver, batch_at(solver, index)))
KERNEL(push, push_batch(solver, batch_in_turn(solver, index, end)))
KERNEL(relax, relax_batch(solver, batch_in_turn(solver, index, end)))
KERNEL(bounce, bounce_batch(solver, batch_at(solver, index)))
KERNEL(store, store_batch(solver, batch_at(solver, index)))

const drift_kernels KERNELS_NAME(drift_kernels) = {.accelerate = accelerate,
                                                   .advance = advance,
                                                   .prepare = prepare_batch,
                                                   .passes = {warm_start, push, relax},
                                                   .warm_start_jointed = warm_start_jointed,
                                                   .bounce = bounce,
                                                   .store = store,
                                                   .joints = &KERNELS_NAME(drift_joint_kernels)};
