// Rays against convex pieces.
#include "sim/physics/collision/hull.h"

// Triangles are widened by this share of their size, so that no ray slips between two of them.
#define SEAM 1.0e-5f
#define MISS FLT_MAX

// Where a ray from the origin enters a ball, given that it starts outside.
static float enter_ball(drift_vec3 center, float radius, drift_vec3 translation)
{
    const float square = drift_vec3_dot(translation, translation);
    if (square <= FLT_MIN) {
        return MISS;
    }
    // Measuring from the nearest approach keeps a far ball from vanishing in rounding.
    const float nearest = drift_vec3_dot(center, translation) / square;
    const drift_vec3 aside = drift_vec3_add_scaled(center, translation, -nearest);
    const float inside = radius * radius - drift_vec3_dot(aside, aside);
    return inside < 0 || nearest < 0 ? MISS : nearest - sqrtf(inside / square);
}

static drift_vec3 without(drift_vec3 v, drift_vec3 axis)
{
    return drift_vec3_add_scaled(v, axis, -drift_vec3_dot(v, axis));
}

static drift_vec3 from_core(const drift_convex *round, drift_vec3 point)
{
    const drift_vec3 offset = drift_vec3_subtract(point, round->center);
    const float along =
        drift_clamp(drift_vec3_dot(offset, round->axes[1]), -round->half[1], round->half[1]);
    return drift_vec3_add_scaled(offset, round->axes[1], -along);
}

static float enter_round(const drift_convex *round, drift_vec3 translation, drift_vec3 *normal)
{
    if (drift_vec3_length(from_core(round, drift_vec3_splat(0))) < round->radius) {
        return 0;
    }
    const drift_segment core = drift_convex_core(round);
    float first = drift_min(enter_ball(core.start, round->radius, translation),
                            enter_ball(core.end, round->radius, translation));
    const drift_vec3 axis = round->axes[1];
    const float side =
        enter_ball(without(round->center, axis), round->radius, without(translation, axis));
    if (side >= 0 && side <= 1) {
        const float along =
            side * drift_vec3_dot(translation, axis) - drift_vec3_dot(round->center, axis);
        first = fabsf(along) <= round->half[1] ? drift_min(first, side) : first;
    }
    if (first <= 1) {
        *normal = drift_vec3_normalize(from_core(round, drift_vec3_scale(translation, first)));
    }
    return drift_max(first, 0);
}

// The stretch of a ray that is inside every surface so far.
typedef struct passage {
    float enter, leave;
    drift_vec3 *normal;
} passage;

// Keeps what is no more than `level` along `outward`.
static void pass_plane(passage *inside, drift_vec3 outward, float level, drift_vec3 translation)
{
    const float speed = drift_vec3_dot(translation, outward);
    if (fabsf(speed) <= FLT_MIN) {
        inside->leave = level < 0 ? -1 : inside->leave;
    } else if (speed > 0) {
        inside->leave = drift_min(inside->leave, level / speed);
    } else if (level / speed >= inside->enter) {
        inside->enter = level / speed;
        *inside->normal = outward;
    }
}

static void pass_slab(passage *inside, const drift_convex *piece, uint32_t index,
                      drift_vec3 translation)
{
    const drift_vec3 axis = piece->axes[index];
    const float middle = drift_vec3_dot(piece->center, axis);
    pass_plane(inside, axis, piece->half[index] + middle, translation);
    pass_plane(inside, drift_vec3_negate(axis), piece->half[index] - middle, translation);
}

static void pass_tube(passage *inside, const drift_convex *cylinder, drift_vec3 translation)
{
    const drift_vec3 center = without(cylinder->center, cylinder->axes[1]);
    const drift_vec3 across = without(translation, cylinder->axes[1]);
    const float square = drift_vec3_dot(across, across);
    const bool crosses = square > SEAM * SEAM * SEAM * SEAM;
    const float nearest = crosses ? drift_vec3_dot(center, across) / square : 0;
    const drift_vec3 aside = drift_vec3_add_scaled(center, across, -nearest);
    const float room = cylinder->half[0] * cylinder->half[0] - drift_vec3_dot(aside, aside);
    if (room < 0) {
        inside->leave = -1;
    } else if (crosses) {
        const float half = sqrtf(room / square);
        inside->leave = drift_min(inside->leave, nearest + half);
        if (nearest - half >= inside->enter) {
            inside->enter = nearest - half;
            *inside->normal =
                drift_vec3_negate(drift_vec3_normalize(drift_vec3_add_scaled(aside, across, half)));
        }
    }
}

static void pass_hull(passage *inside, const drift_convex *piece, drift_vec3 translation)
{
    const drift_mat3 axes = drift_convex_axes(piece);
    for (uint32_t index = 0; index < piece->hull->faces.count; index++) {
        const drift_hull_face *face = &piece->hull->faces.items[index];
        const drift_vec3 outward = drift_mat3_apply(axes, face->normal);
        pass_plane(inside, outward, face->level + drift_vec3_dot(piece->center, outward),
                   translation);
    }
}

static float enter_solid(const drift_convex *piece, drift_vec3 translation, drift_vec3 *normal)
{
    passage inside = {0, FLT_MAX, normal};
    if (piece->kind == DRIFT_CONVEX_HULL) {
        pass_hull(&inside, piece, translation);
    } else if (piece->kind == DRIFT_CONVEX_CYLINDER) {
        pass_slab(&inside, piece, 1, translation);
        pass_tube(&inside, piece, translation);
    } else {
        for (uint32_t index = 0; index < 3; index++) {
            pass_slab(&inside, piece, index, translation);
        }
    }
    return inside.enter <= inside.leave && inside.leave > 0 ? inside.enter : MISS;
}

static float enter_triangle(const drift_convex *triangle, drift_vec3 translation,
                            drift_vec3 *normal)
{
    const drift_vec3 *corners = triangle->corners;
    const float speed = drift_vec3_dot(translation, triangle->normal);
    const float fraction =
        fabsf(speed) > FLT_MIN ? drift_vec3_dot(corners[0], triangle->normal) / speed : MISS;
    if (fraction < 0 || fraction > 1) {
        return MISS;
    }
    const drift_vec3 point = drift_vec3_scale(translation, fraction);
    float areas[3];
    for (uint32_t corner = 0; corner < 3; corner++) {
        const drift_vec3 edge = drift_vec3_subtract(corners[(corner + 1) % 3], corners[corner]);
        const drift_vec3 turn = drift_vec3_cross(edge, drift_vec3_subtract(point, corners[corner]));
        areas[corner] = drift_vec3_dot(turn, triangle->normal);
    }
    const float least = drift_min(areas[0], drift_min(areas[1], areas[2]));
    if (least < -SEAM * (areas[0] + areas[1] + areas[2])) {
        return MISS;
    }
    *normal = speed > 0 ? drift_vec3_negate(triangle->normal) : triangle->normal;
    return fraction;
}

bool drift_convex_ray(const drift_convex *piece, drift_vec3 translation, float *fraction,
                      drift_vec3 *normal)
{
    // A ray that starts inside meets no surface, so its normal faces back along it.
    *normal = drift_vec3_negate(drift_vec3_normalize(translation));
    if (piece->kind == DRIFT_CONVEX_ROUND) {
        *fraction = enter_round(piece, translation, normal);
    } else if (piece->kind != DRIFT_CONVEX_TRIANGLE) {
        *fraction = enter_solid(piece, translation, normal);
    } else {
        *fraction = enter_triangle(piece, translation, normal);
    }
    return *fraction <= 1;
}
