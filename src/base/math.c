#include "drift/math.h"

drift_vec3 drift_vec3_perpendicular(drift_vec3 v)
{
    const drift_vec3 other =
        fabsf(v.x) > fabsf(v.z) ? drift_vec3_make(-v.y, v.x, 0) : drift_vec3_make(0, -v.z, v.y);
    return drift_vec3_normalize(other);
}

drift_quat drift_quat_axis_angle(drift_vec3 axis, float angle)
{
    const drift_vec3 part =
        drift_vec3_scale(drift_vec3_normalize(axis), (float)drift_sin(angle / 2));
    return drift_quat_normalize(
        drift_quat_make(part.x, part.y, part.z, (float)drift_cos(angle / 2)));
}

drift_quat drift_quat_yaw_pitch(float yaw, float pitch)
{
    return drift_quat_multiply(drift_quat_axis_angle(drift_vec3_make(0, 1, 0), -yaw),
                               drift_quat_axis_angle(drift_vec3_make(1, 0, 0), pitch));
}

drift_quat drift_quat_look(drift_vec3 forward, drift_vec3 up)
{
    const float parallel = 1e-6f;
    const drift_vec3 back = drift_vec3_normalize(drift_vec3_negate(forward));
    if (drift_vec3_dot(back, back) == 0) {
        return drift_quat_identity();
    }
    drift_vec3 right = drift_vec3_cross(drift_vec3_normalize(up), back);
    if (drift_vec3_length(right) < parallel) {
        // Straight up or down, +X stays on the right, as on a map.
        right = drift_vec3_cross(drift_vec3_cross(back, drift_vec3_make(1, 0, 0)), back);
    }
    right = drift_vec3_length(right) < parallel ? drift_vec3_perpendicular(back)
                                                : drift_vec3_normalize(right);
    return drift_quat_from_mat3(drift_mat3_make(right, drift_vec3_cross(back, right), back));
}

drift_quat drift_quat_from_mat3(drift_mat3 basis)
{
    // Each case is the answer times four times one of its parts; the largest is the safest.
    const drift_vec3 x = basis.x;
    const drift_vec3 y = basis.y;
    const drift_vec3 z = basis.z;
    drift_quat scaled;
    if (x.x + y.y + z.z > 0) {
        scaled = drift_quat_make(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z);
    } else if (x.x >= y.y && x.x >= z.z) {
        scaled = drift_quat_make(1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y);
    } else if (y.y >= z.z) {
        scaled = drift_quat_make(x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z);
    } else {
        scaled = drift_quat_make(z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x);
    }
    return drift_quat_normalize(scaled);
}

drift_quat drift_quat_between(drift_vec3 from, drift_vec3 to)
{
    const float opposed = 1e-4f;
    from = drift_vec3_normalize(from);
    const drift_vec3 sum = drift_vec3_add(from, drift_vec3_normalize(to));
    // Twice the turn to the direction halfway, which keeps its precision near half a circle.
    const drift_vec3 halfway =
        drift_vec3_length(sum) < opposed ? drift_vec3_perpendicular(from) : sum;
    const drift_vec3 axis = drift_vec3_cross(from, halfway);
    return drift_quat_normalize(
        drift_quat_make(axis.x, axis.y, axis.z, drift_vec3_dot(from, halfway)));
}

drift_quat drift_quat_blend(drift_quat a, drift_quat b, float t)
{
    const float keep = 1 - t;
    const float take = drift_quat_dot(a, b) < 0 ? -t : t;
    return drift_quat_normalize(drift_quat_make(a.x * keep + b.x * take, a.y * keep + b.y * take,
                                                a.z * keep + b.z * take, a.w * keep + b.w * take));
}

drift_mat3 drift_mat3_inverse(drift_mat3 m)
{
    const float determinant = drift_mat3_determinant(m);
    const float scale = fabsf(determinant) > FLT_MIN ? 1 / determinant : 0;
    return drift_mat3_transpose(
        drift_mat3_make(drift_vec3_scale(drift_vec3_cross(m.y, m.z), scale),
                        drift_vec3_scale(drift_vec3_cross(m.z, m.x), scale),
                        drift_vec3_scale(drift_vec3_cross(m.x, m.y), scale)));
}

drift_mat4 drift_mat4_identity(void)
{
    return (drift_mat4){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

drift_mat4 drift_mat4_from_rows(drift_vec4 x, drift_vec4 y, drift_vec4 z, drift_vec4 w)
{
    return (drift_mat4){
        {x.x, y.x, z.x, w.x, x.y, y.y, z.y, w.y, x.z, y.z, z.z, w.z, x.w, y.w, z.w, w.w}};
}

drift_mat4 drift_mat4_multiply(const drift_mat4 *a, const drift_mat4 *b)
{
    drift_mat4 result = {{0}};
    for (int column = 0; column < 4; ++column) {
        for (int term = 0; term < 4; ++term) {
            for (int row = 0; row < 4; ++row) {
                result.m[4 * column + row] += a->m[4 * term + row] * b->m[4 * column + term];
            }
        }
    }
    return result;
}

drift_vec4 drift_mat4_apply(const drift_mat4 *matrix, drift_vec4 v)
{
    const float *m = matrix->m;
    return (drift_vec4){
        m[0] * v.x + m[4] * v.y + m[8] * v.z + m[12] * v.w,
        m[1] * v.x + m[5] * v.y + m[9] * v.z + m[13] * v.w,
        m[2] * v.x + m[6] * v.y + m[10] * v.z + m[14] * v.w,
        m[3] * v.x + m[7] * v.y + m[11] * v.z + m[15] * v.w,
    };
}

drift_mat4 drift_mat4_from_affine(const drift_affine *affine)
{
    const drift_mat3 b = affine->basis;
    const drift_vec3 origin = drift_vec3_from(affine->origin);
    return (drift_mat4){{b.x.x, b.x.y, b.x.z, 0, b.y.x, b.y.y, b.y.z, 0, b.z.x, b.z.y, b.z.z, 0,
                         origin.x, origin.y, origin.z, 1}};
}

drift_affine drift_affine_from_mat4(const drift_mat4 *matrix)
{
    const float *m = matrix->m;
    return (drift_affine){{m[12], m[13], m[14]},
                          {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}};
}

drift_affine drift_affine_multiply(const drift_affine *parent, const drift_affine *child)
{
    const drift_mat3 b = parent->basis;
    const drift_dvec3 p = child->origin;
    const drift_dvec3 origin = {
        parent->origin.x + (b.x.x * p.x + b.y.x * p.y + b.z.x * p.z),
        parent->origin.y + (b.x.y * p.x + b.y.y * p.y + b.z.y * p.z),
        parent->origin.z + (b.x.z * p.x + b.y.z * p.y + b.z.z * p.z),
    };
    return (drift_affine){origin, drift_mat3_multiply(b, child->basis)};
}

drift_affine drift_affine_inverse(const drift_affine *affine)
{
    const drift_affine turn = {.basis = drift_mat3_inverse(affine->basis)};
    const drift_affine back =
        drift_affine_at(drift_dvec3_make(-affine->origin.x, -affine->origin.y, -affine->origin.z));
    return drift_affine_multiply(&turn, &back);
}

drift_bounds drift_bounds_transform(drift_bounds bounds, const drift_affine *affine)
{
    if (drift_bounds_is_empty(bounds)) {
        return bounds;
    }
    const drift_vec3 center =
        drift_vec3_from(drift_affine_apply(affine, drift_bounds_center(bounds)));
    const drift_vec3 half =
        drift_mat3_apply_extent(affine->basis, drift_vec3_scale(drift_bounds_size(bounds), 0.5f));
    return drift_bounds_make(drift_vec3_subtract(center, half), drift_vec3_add(center, half));
}
