// Rotations as files give them.
#ifndef DRIFT_TOOLS_IMPORT_TURNS_H
#define DRIFT_TOOLS_IMPORT_TURNS_H

#include "drift/math.h"

#define DRIFT_WIDEST_ANGLE 2e5f

// An angle that is not finite, or too wide to mean anything, counts as none.
static inline drift_quat drift_quat_of_turn(drift_vec3 axis, float angle)
{
    return drift_quat_axis_angle(axis, fabsf(angle) < DRIFT_WIDEST_ANGLE ? angle : 0);
}

// From radians about the fixed X, Y and Z, of which `order`, such as "ZXY", says which come first.
static inline drift_quat drift_quat_of_angles(drift_vec3 angles, const char *order)
{
    static const drift_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const float each[] = {angles.x, angles.y, angles.z};
    drift_quat turn = drift_quat_identity();
    for (const char *axis = order; *axis; ++axis) {
        turn = drift_quat_multiply(drift_quat_of_turn(axes[*axis - 'X'], each[*axis - 'X']), turn);
    }
    return turn;
}

#endif
