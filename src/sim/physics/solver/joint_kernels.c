// Joints as soft constraints. Compiled once for each instruction set.
//
// A joint's locked rows are solved together, exactly. Its limits, motors and springs are then
// solved with the impulses that keep those rows locked, so a motor feels the inertia about its
// hinge.
#include "sim/physics/solver/joint_rows.h"

#define MAX_PUSH_SPEED 30.0f // m/s or rad/s, at which a joint that has been pulled apart closes
// Added to each row's response, as a share of its fellows', so that rounding never makes one
// negative.
#define GIVE 2.0e-6f
// Whatever the masses and loads, nothing that leaves a joint is past these, or is not a number.
#define MAX_SPEED (4 * (float)DRIFT_PHYSICS_MAX_SPEED)
#define MAX_IMPULSE 1.0e15f

// Calls `function` with a last argument that is true for a point. Ball joints, the commonest, thus
// get a copy with no branch or loop in it, except in a build for size.
#ifdef __OPTIMIZE_SIZE__
#define BY_FORM(batch, function, ...) function(__VA_ARGS__, (batch)->form == DRIFT_JOINT_POINT)
#else
#define BY_FORM(batch, function, ...)                                                              \
    ((batch)->form == DRIFT_JOINT_POINT ? function(__VA_ARGS__, true)                              \
                                        : function(__VA_ARGS__, false))
#endif

DRIFT_WIDE_INLINE uint32_t row_count(const drift_joint_batch *batch, bool point)
{
    return point ? DRIFT_TURN : batch->form == DRIFT_JOINT_LINE ? 1 : DRIFT_FREEDOM_COUNT;
}

// `a` in the lanes where a row is locked, and `b` in the rest.
DRIFT_WIDE_INLINE drift_wide if_locked(const drift_batch_row *row, bool point, drift_wide a,
                                       drift_wide b)
{
    return point ? a : drift_wide_select(drift_wide_greater(row->upper, row->lower), b, a);
}

// A point's slides are along the world's axes.
DRIFT_WIDE_INLINE drift_wide along(const drift_joint_batch *batch, bool point, uint32_t index,
                                   drift_wide3 v)
{
    if (point) {
        return index == 0 ? v.x : index == 1 ? v.y : v.z;
    }
    return drift_wide3_dot(batch->rows[index].direction, v);
}

DRIFT_WIDE_LONG drift_wide speed_of(const drift_joint_batch *batch, bool point, uint32_t index,
                                    const wide_twist velocities[2])
{
    const drift_batch_row *row = &batch->rows[index];
    const drift_wide spin =
        drift_wide_subtract(drift_wide3_dot(row->levers[1], velocities[1].angular),
                            drift_wide3_dot(row->levers[0], velocities[0].angular));
    if (index >= DRIFT_TURN) {
        return spin;
    }
    return drift_wide_add(spin,
                          along(batch, point, index,
                                drift_wide3_subtract(velocities[1].linear, velocities[0].linear)));
}

DRIFT_WIDE_LONG drift_wide3 linear_sum(const drift_joint_batch *batch, bool point,
                                       const drift_wide *impulses)
{
    if (point) {
        return drift_wide3_make(impulses[0], impulses[1], impulses[2]);
    }
    drift_wide3 sum = {zero(), zero(), zero()};
    for (uint32_t index = 0; index < drift_min_u32(row_count(batch, point), DRIFT_TURN); index++) {
        sum = drift_wide3_add_scaled(sum, batch->rows[index].direction, impulses[index]);
    }
    return sum;
}

DRIFT_WIDE_LONG void apply(const drift_joint_batch *batch, bool point, wide_twist velocities[2],
                           const drift_wide *impulses)
{
    drift_wide3 first = drift_wide3_scale(batch->rows[0].levers[0], impulses[0]);
    drift_wide3 second = drift_wide3_scale(batch->rows[0].levers[1], impulses[0]);
    for (uint32_t index = 0; index < row_count(batch, point) - 1; index++) {
        first =
            drift_wide3_add_scaled(first, batch->rows[index + 1].levers[0], impulses[index + 1]);
        second =
            drift_wide3_add_scaled(second, batch->rows[index + 1].levers[1], impulses[index + 1]);
    }
    exchange(batch->masses, velocities, linear_sum(batch, point, impulses), first, second);
}

DRIFT_WIDE_LONG void scatter_limited(const drift_solver *solver, const drift_joint_batch *batch,
                                     wide_twist velocities[2])
{
#pragma GCC unroll 2
    for (uint32_t side = 0; side < 2; side++) {
        velocities[side].linear = drift_wide3_limit(velocities[side].linear, MAX_SPEED);
        velocities[side].angular = drift_wide3_limit(velocities[side].angular, MAX_SPEED);
    }
    scatter_velocities(solver, &batch->lanes, velocities);
}

// How each row's speed changes for an impulse in each.
DRIFT_WIDE_INLINE void measure_response(drift_joint_batch *batch, bool point)
{
    const drift_wide3 linear = drift_wide3_add(batch->masses[0].linear, batch->masses[1].linear);
    for (uint32_t input = 0; input < row_count(batch, point); input++) {
        const drift_batch_row *pushed = &batch->rows[input];
        const drift_wide3 first = spin_from(&batch->masses[0], pushed->levers[0]);
        const drift_wide3 second = spin_from(&batch->masses[1], pushed->levers[1]);
        for (uint32_t output = 0; output < input + 1; output++) {
            const drift_batch_row *measured = &batch->rows[output];
            drift_wide response = drift_wide_add(drift_wide3_dot(first, measured->levers[0]),
                                                 drift_wide3_dot(second, measured->levers[1]));
            if (input < DRIFT_TURN && (!point || input == output)) {
                response = drift_wide_add(
                    response,
                    along(batch, point, output, drift_wide3_multiply(pushed->direction, linear)));
            }
            batch->response[output][input] = response;
            batch->response[input][output] = response;
        }
    }
}

// Swaps a row's input with its output, in the lanes where it is locked: a step of Gauss-Jordan.
DRIFT_WIDE_INLINE void lock_row(drift_joint_batch *batch, bool point, uint32_t pivot,
                                drift_wide least)
{
    drift_wide(*response)[DRIFT_FREEDOM_COUNT] = batch->response;
    const drift_batch_row *row = &batch->rows[pivot];
    const drift_wide diagonal = drift_wide_max(response[pivot][pivot], least);
    const drift_wide inverse = if_locked(row, point, drift_wide_inverse(diagonal), zero());
    for (uint32_t output = 0; output < row_count(batch, point); output++) {
        if (output == pivot) {
            continue;
        }
        const drift_wide share = drift_wide_multiply(response[output][pivot], inverse);
        for (uint32_t input = 0; input < row_count(batch, point); input++) {
            if (input != pivot) {
                response[output][input] = drift_wide_subtract(
                    response[output][input], drift_wide_multiply(share, response[pivot][input]));
            }
        }
        response[output][pivot] = if_locked(row, point, share, response[output][pivot]);
    }
    for (uint32_t input = 0; input < row_count(batch, point); input++) {
        const drift_wide swapped =
            input == pivot
                ? inverse
                : drift_wide_negate(drift_wide_multiply(response[pivot][input], inverse));
        response[pivot][input] = if_locked(row, point, swapped, response[pivot][input]);
    }
}

DRIFT_WIDE_INLINE void aim_form(const drift_solver *solver, drift_joint_batch *batch, bool point)
{
    aim_rows(solver, batch, point);
    measure_response(batch, point);
    // Of the slides, and of the turns. Locked axes may leave a slide no response of its own.
    const drift_wide unlocked =
        drift_wide_add(batch->masses[0].unlocked, batch->masses[1].unlocked);
    drift_wide gives[2] = {drift_wide_multiply(unlocked, drift_wide_splat(GIVE)), zero()};
    for (uint32_t index = 0; index < row_count(batch, point); index++) {
        gives[index / DRIFT_TURN] = drift_wide_add_scaled(
            gives[index / DRIFT_TURN], batch->response[index][index], drift_wide_splat(GIVE));
    }
    for (uint32_t index = 0; index < row_count(batch, point); index++) {
        batch->response[index][index] =
            drift_wide_add(batch->response[index][index], gives[index / DRIFT_TURN]);
    }
    for (uint32_t index = 0; index < row_count(batch, point); index++) {
        if (point || (batch->locked >> index & 1)) {
            lock_row(batch, point, index, gives[index / DRIFT_TURN]);
        }
    }
    for (uint32_t index = 0; index < row_count(batch, point); index++) {
        drift_wide *diagonal = &batch->response[index][index];
        *diagonal = if_locked(&batch->rows[index], point, *diagonal,
                              drift_wide_max(*diagonal, gives[index / DRIFT_TURN]));
    }
}

static void aim_batch(const drift_solver *solver, drift_joint_batch *batch)
{
    BY_FORM(batch, aim_form, solver, batch);
}

static void prepare_rows(const drift_solver *solver, drift_joint_batch *batch, bool point,
                         const uint32_t *slots)
{
    const drift_joint_record *joints = solver->joints->records->records;
    const drift_joint_load *loads = solver->joints->loads->records;
    drift_wide holds[DRIFT_LANES];
    gather(loads->holds, sizeof(*loads), slots, holds);
    for (uint32_t index = 0; index < row_count(batch, point); index++) {
        batch->rows[index].hold = holds[index];
    }
    if (point) {
        return;
    }
    drift_wide motors[DRIFT_LANES];
    drift_wide springs[DRIFT_LANES];
    gather(loads->motors, sizeof(*loads), slots, motors);
    gather(loads->springs, sizeof(*loads), slots, springs);
    for (uint32_t index = 0; index < row_count(batch, point); index++) {
        drift_wide fields[DRIFT_LANES];
        gather(&joints->rows[index], sizeof(*joints), slots, fields);
        drift_batch_row *row = &batch->rows[index];
        row->lower = fields[0];
        row->upper = fields[1];
        row->motor_speed = fields[2];
        row->motor_limit = if_locked(
            row, point, zero(), drift_wide_multiply(fields[3], drift_wide_splat(solver->substep)));
        row->stiffness = if_locked(row, point, zero(), fields[4]);
        row->damping = if_locked(row, point, zero(), fields[5]);
        row->rest = drift_wide_add(fields[6], fields[7]);
        // What has been switched off since the last tick must not go on pushing.
        row->hold = (batch->locked | batch->limited) >> index & 1 ? row->hold : zero();
        row->motor = batch->motored >> index & 1 ? motors[index] : zero();
        row->spring = batch->sprung >> index & 1 ? springs[index] : zero();
    }
}

static void prepare_batch(const drift_solver *solver, drift_joint_batch *batch)
{
    const bool point = batch->form == DRIFT_JOINT_POINT;
    uint32_t slots[DRIFT_LANES];
    readable_rows(&batch->lanes, slots);
    drift_wide fields[DRIFT_LANES];
    for (uint32_t side = 0; side < 2; side++) {
        gather_mass(solver, batch->lanes.bodies[side], &batch->masses[side]);
        gather_in_order(batch->mounts[side], fields);
        batch->arms[side] = drift_wide3_make(fields[0], fields[1], fields[2]);
        batch->frames[side] = (drift_wide_quat){{fields[4], fields[5], fields[6]}, fields[7]};
    }
    gather_in_order(batch->spans, fields);
    batch->gap = drift_wide3_make(fields[0], fields[1], fields[2]);
    batch->pinned = drift_wide_greater(fields[3], zero());
    batch->coned = drift_wide_greater(fields[4], zero());
    batch->impulse = drift_wide3_make(zero(), zero(), zero());
    batch->angular_impulse = batch->impulse;
    prepare_rows(solver, batch, point, slots);
    aim_batch(solver, batch);
}

DRIFT_WIDE_LONG void total_impulses(const drift_joint_batch *batch, bool point, drift_wide *totals)
{
    for (uint32_t index = 0; index < row_count(batch, point); index++) {
        const drift_batch_row *row = &batch->rows[index];
        totals[index] =
            point ? row->hold : drift_wide_add(row->hold, drift_wide_add(row->motor, row->spring));
    }
}

DRIFT_WIDE_INLINE void warm_start_form(const drift_solver *solver, drift_joint_batch *batch,
                                       bool point)
{
    drift_wide totals[DRIFT_FREEDOM_COUNT];
    total_impulses(batch, point, totals);
    wide_twist velocities[2];
    gather_velocities(solver, &batch->lanes, velocities);
    apply(batch, point, velocities, totals);
    scatter_limited(solver, batch, velocities);
}

static void warm_start_batch(const drift_solver *solver, drift_joint_batch *batch)
{
    BY_FORM(batch, warm_start_form, solver, batch);
}

// The speed at which a row closes an error.
DRIFT_WIDE_INLINE drift_wide bias_for(const drift_solver *solver, drift_wide error)
{
    return drift_wide_limit(
        drift_wide_multiply(error, drift_wide_splat(solver->joint_spring.bias_rate)),
        MAX_PUSH_SPEED);
}

DRIFT_WIDE_INLINE void solve_locks(const drift_solver *solver, drift_joint_batch *batch, bool point,
                                   wide_twist velocities[2], bool pushing)
{
    const drift_softness *spring = &solver->joint_spring;
    drift_wide excesses[DRIFT_FREEDOM_COUNT];
    for (uint32_t index = 0; index < row_count(batch, point); index++) {
        const drift_batch_row *row = &batch->rows[index];
        drift_wide excess = speed_of(batch, point, index, velocities);
        if (pushing) {
            const drift_wide error =
                point ? row->position : drift_wide_subtract(row->position, row->lower);
            excess = drift_wide_multiply(drift_wide_add(excess, bias_for(solver, error)),
                                         drift_wide_splat(spring->mass_scale));
        }
        excesses[index] = if_locked(row, point, excess, zero());
    }
    drift_wide changes[DRIFT_FREEDOM_COUNT];
    for (uint32_t output = 0; output < row_count(batch, point); output++) {
        drift_batch_row *row = &batch->rows[output];
        drift_wide loss =
            pushing ? drift_wide_multiply(row->hold, drift_wide_splat(spring->impulse_scale))
                    : zero();
        for (uint32_t input = 0; input < row_count(batch, point); input++) {
            loss = drift_wide_add_scaled(loss, batch->response[output][input], excesses[input]);
        }
        changes[output] = if_locked(row, point, drift_wide_negate(loss), zero());
        row->hold = drift_wide_limit(drift_wide_add(row->hold, changes[output]), MAX_IMPULSE);
    }
    apply(batch, point, velocities, changes);
}

// Hooke's law, at the place and the speed that the row will have after the substep.
DRIFT_WIDE_INLINE drift_wide spring_impulse(const drift_solver *solver, const drift_batch_row *row,
                                            drift_wide speed, drift_wide response)
{
    const drift_wide substep = drift_wide_splat(solver->substep);
    const drift_wide drag =
        drift_wide_multiply(substep, drift_wide_add_scaled(row->damping, row->stiffness, substep));
    const drift_wide pull = drift_wide_multiply(drift_wide_multiply(substep, row->stiffness),
                                                drift_wide_subtract(row->rest, row->position));
    const drift_wide free_speed =
        drift_wide_subtract(speed, drift_wide_multiply(row->spring, response));
    return drift_wide_limit(
        drift_wide_divide(drift_wide_subtract(pull, drift_wide_multiply(drag, free_speed)),
                          drift_wide_add_scaled(drift_wide_splat(1), drag, response)),
        MAX_IMPULSE);
}

// What one limit wants, as for a contact: all are measured away from it.
DRIFT_WIDE_LONG drift_wide stop_impulse(const drift_solver *solver, drift_wide gap,
                                        drift_wide speed, drift_wide held, drift_wide mass,
                                        bool pushing)
{
    const drift_softness *spring = &solver->joint_spring;
    drift_wide excess = drift_wide_add_scaled(speed, drift_wide_max(gap, zero()),
                                              drift_wide_splat(1 / solver->substep));
    if (pushing) {
        const drift_wide_mask apart = drift_wide_greater(gap, zero());
        const drift_wide soft = drift_wide_multiply(drift_wide_add(speed, bias_for(solver, gap)),
                                                    drift_wide_splat(spring->mass_scale));
        excess = drift_wide_select(apart, excess, soft);
        held = drift_wide_select(
            apart, held, drift_wide_multiply(held, drift_wide_splat(1 - spring->impulse_scale)));
    }
    return drift_wide_min(
        drift_wide_max(drift_wide_subtract(held, drift_wide_multiply(mass, excess)), zero()),
        drift_wide_splat(MAX_IMPULSE));
}

// Returns the change of the row's impulse.
DRIFT_WIDE_INLINE drift_wide drive_row(const drift_solver *solver, drift_joint_batch *batch,
                                       uint32_t index, drift_wide speed, bool pushing)
{
    drift_batch_row *row = &batch->rows[index];
    const drift_wide response = if_locked(row, false, zero(), batch->response[index][index]);
    const drift_wide mass = drift_wide_inverse(response);
    drift_wide change = zero();
    // A spring's push is real, so relaxing leaves it.
    if (pushing && (batch->sprung >> index & 1)) {
        const drift_wide total = spring_impulse(solver, row, speed, response);
        change = drift_wide_subtract(total, row->spring);
        row->spring = total;
    }
    if (batch->motored >> index & 1) {
        const drift_wide lacking =
            drift_wide_subtract(row->motor_speed, drift_wide_add_scaled(speed, change, response));
        const drift_wide total =
            drift_wide_min(drift_wide_max(drift_wide_add_scaled(row->motor, lacking, mass),
                                          drift_wide_negate(row->motor_limit)),
                           row->motor_limit);
        change = drift_wide_add(change, drift_wide_subtract(total, row->motor));
        row->motor = total;
    }
    if (batch->limited >> index & 1) {
        speed = drift_wide_add_scaled(speed, change, response);
        const drift_wide up = stop_impulse(solver, drift_wide_subtract(row->position, row->lower),
                                           speed, row->hold, mass, pushing);
        const drift_wide down =
            stop_impulse(solver, drift_wide_subtract(row->upper, row->position),
                         drift_wide_negate(speed), drift_wide_negate(row->hold), mass, pushing);
        const drift_wide total = if_locked(row, false, row->hold, drift_wide_subtract(up, down));
        change = drift_wide_add(change, drift_wide_subtract(total, row->hold));
        row->hold = total;
    }
    return change;
}

DRIFT_WIDE_INLINE void solve_drives(const drift_solver *solver, drift_joint_batch *batch,
                                    bool point, wide_twist velocities[2], bool pushing)
{
    for (uint32_t rows = batch->limited | batch->motored | batch->sprung; rows; rows &= rows - 1) {
        const uint32_t input = __builtin_ctz(rows);
        const drift_wide change =
            drive_row(solver, batch, input, speed_of(batch, point, input, velocities), pushing);
        drift_wide changes[DRIFT_FREEDOM_COUNT];
        for (uint32_t output = 0; output < row_count(batch, point); output++) {
            drift_batch_row *row = &batch->rows[output];
            const drift_wide keeping = if_locked(
                row, point, drift_wide_multiply(batch->response[output][input], change), zero());
            row->hold = drift_wide_limit(drift_wide_add(row->hold, keeping), MAX_IMPULSE);
            changes[output] = output == input ? change : keeping;
        }
        apply(batch, point, velocities, changes);
    }
}

DRIFT_WIDE_INLINE void solve_form(const drift_solver *solver, drift_joint_batch *batch,
                                  bool pushing, bool point)
{
    wide_twist velocities[2];
    gather_velocities(solver, &batch->lanes, velocities);
    solve_locks(solver, batch, point, velocities, pushing);
    if (!point) {
        solve_drives(solver, batch, point, velocities, pushing);
    }
    scatter_limited(solver, batch, velocities);
}

static void solve_batch(const drift_solver *solver, drift_joint_batch *batch, bool pushing)
{
    BY_FORM(batch, solve_form, solver, batch, pushing);
}

// The bodies have just moved, and stay put until the next substep has pushed.
static void relax_batch(const drift_solver *solver, drift_joint_batch *batch)
{
    const bool point = batch->form == DRIFT_JOINT_POINT;
    aim_batch(solver, batch);
    solve_batch(solver, batch, false);
    drift_wide totals[DRIFT_FREEDOM_COUNT];
    total_impulses(batch, point, totals);
    batch->impulse = drift_wide3_add(batch->impulse, linear_sum(batch, point, totals));
    for (uint32_t index = DRIFT_TURN; index < row_count(batch, point); index++) {
        batch->angular_impulse = drift_wide3_add_scaled(
            batch->angular_impulse, batch->rows[index].levers[1], totals[index]);
    }
}

static void store_batch(const drift_solver *solver, drift_joint_batch *batch)
{
    const bool point = batch->form == DRIFT_JOINT_POINT;
    const uint32_t *slots = batch->lanes.rows;
    for (uint32_t lane = 0; lane < DRIFT_LANES && slots[lane] != DRIFT_NO_INDEX; lane++) {
        drift_joint_load *load = drift_state_edit(solver->joints->loads, slots[lane]);
        for (uint32_t index = 0; index < row_count(batch, point); index++) {
            const drift_batch_row *row = &batch->rows[index];
            load->holds[index] = drift_wide_lane(&row->hold, lane);
            if (!point) {
                load->motors[index] = drift_wide_lane(&row->motor, lane);
                load->springs[index] = drift_wide_lane(&row->spring, lane);
            }
        }
        load->force = drift_vec3_scale(drift_wide3_lane(&batch->impulse, lane), solver->tick_rate);
        load->torque =
            drift_vec3_scale(drift_wide3_lane(&batch->angular_impulse, lane), solver->tick_rate);
    }
}

KERNEL(prepare, prepare_batch(solver, &solver->joint_batches[index]))
KERNEL(warm_start, warm_start_batch(solver, &solver->joint_batches[index]))
KERNEL(push, solve_batch(solver, &solver->joint_batches[index], true))
KERNEL(relax, relax_batch(solver, &solver->joint_batches[index]))
KERNEL(store, store_batch(solver, &solver->joint_batches[index]))

const drift_constraint_kernels KERNELS_NAME(drift_joint_kernels) = {
    prepare, {warm_start, push, relax}, store};
