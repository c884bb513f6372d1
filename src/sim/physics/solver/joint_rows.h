// Where each row of a joint points and stands, part of the way through a tick.
#ifndef DRIFT_PHYSICS_SOLVER_JOINT_ROWS_H
#define DRIFT_PHYSICS_SOLVER_JOINT_ROWS_H

#include "sim/physics/solver/joints.h"
#include "sim/physics/solver/lanes.h"

#define TINY_LENGTH 1.0e-6f
#define MAX_LEVER 1.0e5f
// A turn has no axis once the swing is half a circle, so near there its row stops growing.
#define MIN_SWING_COSINE 0.05f // of half the swing

DRIFT_WIDE_INLINE drift_wide3 unit_axis(uint32_t axis)
{
    return drift_wide3_make(drift_wide_splat(axis == 0), drift_wide_splat(axis == 1),
                            drift_wide_splat(axis == 2));
}

DRIFT_WIDE_LONG void aim_slide(drift_batch_row *row, drift_wide3 direction,
                               const drift_wide3 arms[2], drift_wide3 gap)
{
    row->direction = direction;
    row->levers[0] = drift_wide3_cross(arms[0], direction);
    row->levers[1] = drift_wide3_cross(arms[1], direction);
    row->position = drift_wide3_dot(gap, direction);
}

DRIFT_WIDE_INLINE void aim_line(drift_joint_batch *batch, const drift_wide3 arms[2],
                                drift_wide3 gap)
{
    const drift_wide length = drift_wide3_length(gap);
    const drift_wide3 direction =
        drift_wide3_select(drift_wide_greater(length, drift_wide_splat(TINY_LENGTH)),
                           drift_wide3_scale(gap, drift_wide_inverse(length)), unit_axis(1));
    aim_slide(&batch->rows[DRIFT_SLIDE], direction, arms, gap);
}

// Slides that move with the first body push on it where the second anchor is.
DRIFT_WIDE_INLINE void aim_slides(drift_joint_batch *batch, drift_wide_quat frame,
                                  const drift_wide3 arms[2], drift_wide3 gap)
{
    const drift_wide3 reach = drift_wide3_add(arms[0], drift_wide3_limit(gap, MAX_LEVER));
    const drift_wide3 levers[] = {drift_wide3_select(batch->pinned, arms[0], reach), arms[1]};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const drift_wide3 direction = drift_wide3_select(
            batch->pinned, unit_axis(axis), drift_wide_quat_rotate(frame, unit_axis(axis)));
        aim_slide(&batch->rows[axis], direction, levers, gap);
    }
}

DRIFT_WIDE_LONG void aim_turn(drift_batch_row *row, drift_wide_quat frame, drift_wide3 local_axis,
                              drift_wide angle)
{
    row->levers[0] = drift_wide_quat_rotate(frame, local_axis);
    row->levers[1] = row->levers[0];
    row->position = angle;
}

// The same angle, within half a circle of the middle of its limits, or else of its rest.
DRIFT_WIDE_LONG drift_wide unwrap(const drift_batch_row *row, drift_wide angle)
{
    const drift_wide half = drift_wide_splat(DRIFT_PIF);
    const drift_wide whole = drift_wide_add(half, half);
    const drift_wide middle = drift_wide_select(
        drift_wide_greater(row->upper, whole), row->rest,
        drift_wide_multiply(drift_wide_add(row->lower, row->upper), drift_wide_splat(0.5f)));
    const drift_wide_mask over = drift_wide_greater(angle, drift_wide_add(middle, half));
    const drift_wide_mask under = drift_wide_greater(drift_wide_subtract(middle, half), angle);
    return drift_wide_select(over, drift_wide_subtract(angle, whole),
                             drift_wide_select(under, drift_wide_add(angle, whole), angle));
}

// The second frame is the first twisted about X, and then swung about a pivot square to X. The
// second and third turns are the pivot's parts, as long as the swing. Each row's axis is the exact
// rate of its angle.
DRIFT_WIDE_INLINE void aim_turns(drift_joint_batch *batch, const drift_wide_quat frames[2])
{
    const drift_wide one = drift_wide_splat(1);
    const drift_wide tiny = drift_wide_splat(TINY_LENGTH);
    const drift_wide_quat turn =
        drift_wide_quat_multiply(drift_wide_quat_inverse(frames[0]), frames[1]);
    const drift_wide sign =
        drift_wide_select(drift_wide_greater(zero(), turn.w), drift_wide_negate(one), one);
    const drift_wide3 v = drift_wide3_scale(turn.v, sign);
    const drift_wide w = drift_wide_multiply(turn.w, sign);
    const drift_wide cosine = drift_wide_hypot(w, v.x);
    const drift_wide sine = drift_wide_hypot(v.y, v.z);
    const drift_wide swing = drift_wide_double_angle(sine, cosine);
    const drift_wide safe_cosine = drift_wide_max(cosine, drift_wide_splat(MIN_SWING_COSINE));
    const drift_wide tangent = drift_wide_divide(sine, safe_cosine);

    const drift_wide3 leaning = {
        zero(), drift_wide_subtract(drift_wide_multiply(w, v.y), drift_wide_multiply(v.x, v.z)),
        drift_wide_add_scaled(drift_wide_multiply(w, v.z), v.x, v.y)};
    const drift_wide lean = drift_wide_hypot(leaning.y, leaning.z);
    const drift_wide_mask swung = drift_wide_greater(lean, tiny);
    const drift_wide3 pivot = drift_wide3_select(
        swung, drift_wide3_scale(leaning, drift_wide_inverse(lean)), unit_axis(1));
    const drift_wide3 across = {zero(), drift_wide_negate(pivot.z), pivot.y};

    drift_batch_row *twist = &batch->rows[DRIFT_TURN];
    aim_turn(twist, frames[0],
             drift_wide3_subtract(unit_axis(0), drift_wide3_scale(across, tangent)),
             unwrap(twist, drift_wide_double_angle(v.x, w)));

    // swing / tan(swing), from the tangent of its half.
    const drift_wide spread = drift_wide_select(
        swung,
        drift_wide_divide(
            drift_wide_multiply(swing,
                                drift_wide_subtract(one, drift_wide_multiply(tangent, tangent))),
            drift_wide_max(drift_wide_add(tangent, tangent), tiny)),
        one);
    const drift_wide3 circling =
        drift_wide3_add_scaled(drift_wide3_scale(across, spread), unit_axis(0), swing);
    const drift_wide y = drift_wide_select(batch->coned, one, pivot.y);
    const drift_wide z = drift_wide_select(batch->coned, zero(), pivot.z);
    aim_turn(&batch->rows[DRIFT_TURN_Y], frames[0],
             drift_wide3_subtract(drift_wide3_scale(pivot, y), drift_wide3_scale(circling, z)),
             drift_wide_multiply(swing, y));
    aim_turn(&batch->rows[DRIFT_TURN_Z], frames[0],
             drift_wide3_add_scaled(drift_wide3_scale(pivot, z), circling, y),
             drift_wide_multiply(swing, z));
}

DRIFT_WIDE_INLINE void aim_rows(const drift_solver *solver, drift_joint_batch *batch, bool point)
{
    drift_wide3 arms[2];
    drift_wide3 shifts[2];
    drift_wide_quat frames[2];
    for (uint32_t side = 0; side < 2; side++) {
        const wide_twist travel = gather_twist(&solver->bodies->travel, batch->lanes.bodies[side]);
        const drift_wide_quat turn = drift_wide_quat_from_turn(travel.angular);
        arms[side] = drift_wide_quat_rotate(turn, batch->arms[side]);
        shifts[side] =
            drift_wide3_add(travel.linear, drift_wide3_subtract(arms[side], batch->arms[side]));
        if (!point) {
            frames[side] = drift_wide_quat_multiply(turn, batch->frames[side]);
        }
    }
    const drift_wide3 gap = drift_wide3_add(batch->gap, drift_wide3_subtract(shifts[1], shifts[0]));
    if (!point && batch->form == DRIFT_JOINT_LINE) {
        aim_line(batch, arms, gap);
    } else if (point) {
#pragma GCC unroll 3
        for (uint32_t axis = 0; axis < 3; axis++) {
            aim_slide(&batch->rows[axis], unit_axis(axis), arms, gap);
        }
    } else {
        aim_slides(batch, frames[0], arms, gap);
        aim_turns(batch, frames);
    }
}

#endif
