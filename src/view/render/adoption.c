// A view's camera, from the matrices that another program has for it.
#include "view/render/camera.h"

#define SLACK 1e-4f

static float entry(const drift_mat4 *matrix, uint32_t row, uint32_t column)
{
    return matrix->m[4 * column + row];
}

static bool adopt_pose(drift_view *view, const drift_mat4 *eye_from_world, drift_error *error)
{
    const drift_affine given = drift_affine_from_mat4(eye_from_world);
    const drift_mat3 axes = drift_mat3_transpose(given.basis);
    const float off_square =
        fabsf(drift_vec3_length(axes.x) - 1) + fabsf(drift_vec3_length(axes.y) - 1) +
        fabsf(drift_vec3_dot(axes.x, axes.y)) +
        drift_vec3_length(drift_vec3_subtract(drift_vec3_cross(axes.x, axes.y), axes.z));
    const float off_plain =
        fabsf(entry(eye_from_world, 3, 0)) + fabsf(entry(eye_from_world, 3, 1)) +
        fabsf(entry(eye_from_world, 3, 2)) + fabsf(entry(eye_from_world, 3, 3) - 1);
    if (!(off_plain < SLACK)) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "a view matrix's last row must be 0, 0, 0, 1; matrices are given column by column");
    }
    if (!(off_square < 10 * SLACK)) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "a view matrix may only turn and move, but this one scales, skews or mirrors");
    }
    view->rotation = drift_quat_from_mat3(axes);
    view->position =
        drift_dvec3_from(drift_vec3_negate(drift_mat3_apply(axes, drift_vec3_from(given.origin))));
    return true;
}

static bool is_plain(const drift_mat4 *matrix, bool orthographic)
{
    const uint32_t aside = orthographic ? 2 : 3;
    const float stray = fabsf(entry(matrix, 0, 1)) + fabsf(entry(matrix, 1, 0)) +
                        fabsf(entry(matrix, 0, aside)) + fabsf(entry(matrix, 1, aside)) +
                        fabsf(entry(matrix, 2, 0)) + fabsf(entry(matrix, 2, 1)) +
                        fabsf(entry(matrix, 3, 0)) + fabsf(entry(matrix, 3, 1)) +
                        fabsf(entry(matrix, 3, 2) + (float)!orthographic) +
                        fabsf(entry(matrix, 3, 3) - (float)orthographic);
    return stray < SLACK && entry(matrix, 0, 0) > 0 && entry(matrix, 1, 1) > 0;
}

// How far ahead it gives that depth; 0 if that is endlessly far.
static float distance_at(const drift_mat4 *matrix, bool orthographic, float depth)
{
    const float scale = entry(matrix, 2, 2);
    const float offset = entry(matrix, 2, 3);
    if (orthographic) {
        return (offset - depth) / scale;
    }
    return depth + scale == 0 ? 0 : offset / (depth + scale);
}

static void adopt_depth(drift_view *view, const drift_mat4 *matrix, float least_depth)
{
    const bool orthographic = view->fov == 0;
    const float first = distance_at(matrix, orthographic, least_depth);
    const float second = distance_at(matrix, orthographic, 1);
    const bool endless = !orthographic && drift_min(first, second) <= 0;
    view->near_distance = endless ? drift_max(first, second) : drift_min(first, second);
    view->far_distance = endless ? 0 : drift_max(first, second);
    if (orthographic && view->near_distance <= 0) {
        // It may see behind its eye, which then steps back.
        const float back = 1 - view->near_distance;
        view->position = drift_dvec3_offset(
            view->position, drift_quat_rotate(view->rotation, drift_vec3_make(0, 0, back)));
        view->near_distance += back;
        view->far_distance += back;
    }
}

bool drift_view_adopt(drift_view *view, const drift_mat4 *eye_from_world,
                      const drift_mat4 *clip_from_eye, bool depth_from_minus_one,
                      drift_error *error)
{
    const drift_mat4 *matrix = clip_from_eye;
    const bool orthographic = entry(matrix, 3, 2) == 0;
    if (!is_plain(matrix, orthographic)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the projection is skewed or flipped, or does not look down -Z; matrices "
                          "are given column by column");
    }
    drift_view made = *view;
    const float half_height = 1 / entry(matrix, 1, 1);
    made.fov = orthographic ? 0 : 2 * (float)drift_atan2(half_height, 1) / drift_radians(1);
    made.height = orthographic ? 2 * half_height : made.height;
    made.aspect = entry(matrix, 1, 1) / entry(matrix, 0, 0);
    made.shift = orthographic ? (drift_vec2){-entry(matrix, 0, 3), -entry(matrix, 1, 3)}
                              : (drift_vec2){entry(matrix, 0, 2), entry(matrix, 1, 2)};
    if (!adopt_pose(&made, eye_from_world, error)) {
        return false;
    }
    adopt_depth(&made, matrix, depth_from_minus_one ? -1 : 0);
    if (!drift_view_check(&made, error)) {
        return false;
    }
    *view = made;
    return true;
}
