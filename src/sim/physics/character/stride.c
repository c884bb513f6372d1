// Moves a character's capsule through the world by sweeping it.
#include "sim/physics/character/walker.h"

#define TOO_SHORT 1.0e-6f
#define ALONG_THE_PLANE 1.0e-6f
#define WORTH_A_TRY 0.02f // between two heights of step
#define STEP_SLACK 0.01f

enum {
    MAX_SLIDES = 5,
    MAX_RECOVERIES = 4,
    MAX_PACES = 32,
};

bool drift_stride_advance(drift_stride *stride, drift_vec3 shift, drift_first_hit *hit)
{
    const drift_convex capsule = drift_stride_capsule(stride);
    const bool stopped =
        drift_surroundings_sweep(stride->around, &stride->sieve, &capsule, shift, hit);
    stride->feet = drift_vec3_add_scaled(stride->feet, shift, hit->fraction);
    return stopped;
}

static bool enters_any(drift_vec3 shift, const drift_vec3 *normals, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        if (drift_vec3_dot(shift, normals[index]) < -ALONG_THE_PLANE) {
            return true;
        }
    }
    return false;
}

// What is left of `shift` along the last of the planes, or along its crease with another.
static drift_vec3 along_planes(drift_vec3 shift, const drift_vec3 *normals, uint32_t count)
{
    const drift_vec3 last = normals[count - 1];
    drift_vec3 left = drift_along_plane(shift, last);
    for (uint32_t index = 0; index + 1 < count && enters_any(left, normals, count); index++) {
        const drift_vec3 crease = drift_vec3_normalize(drift_vec3_cross(last, normals[index]));
        left = drift_vec3_scale(crease, drift_vec3_dot(shift, crease));
    }
    return enters_any(left, normals, count) ? drift_vec3_splat(0) : left;
}

float drift_stride_slide(drift_stride *stride, drift_vec3 shift)
{
    drift_vec3 normals[MAX_SLIDES];
    drift_vec3 left = shift;
    float lowest = 1;
    drift_first_hit hit;
    for (uint32_t count = 1; count <= MAX_SLIDES; count++) {
        if (drift_vec3_length(left) < TOO_SHORT || !drift_stride_advance(stride, left, &hit)) {
            break;
        }
        normals[count - 1] = hit.normal;
        lowest = drift_min(lowest, hit.normal.y);
        shift = drift_vec3_scale(shift, 1 - hit.fraction);
        left = along_planes(shift, normals, count);
    }
    return lowest;
}

// The solver moves a dynamic body out of the character, unless it is underfoot.
static const drift_touch *deepest_to_leave(const drift_stride *stride, const drift_touches *touches)
{
    for (const drift_touch *touch = touches->items; touch < touches->items + touches->count;
         touch++) {
        if (drift_body_at(stride->around->world, touch->slot)->role != DRIFT_ROLE_DYNAMIC ||
            touch->normal.y >= stride->walker->min_ground_y) {
            return touch;
        }
    }
    return NULL;
}

float drift_stride_recover(drift_stride *stride)
{
    for (uint32_t round = 0;; round++) {
        drift_touches touches;
        drift_stride_touches(stride, -2 * DRIFT_GRAZE, &touches);
        const drift_touch *deepest = deepest_to_leave(stride, &touches);
        if (!deepest || round == MAX_RECOVERIES) {
            return deepest ? -deepest->distance : 0;
        }
        // Straight up out of the ground, or it would creep downhill. The way out is swept, so
        // that what presses on it cannot force it through a wall.
        const drift_vec3 out = deepest->normal.y >= stride->walker->min_ground_y
                                   ? drift_upward(1 / deepest->normal.y)
                                   : deepest->normal;
        const float from = stride->feet.y;
        drift_stride_slide(stride, drift_vec3_scale(out, -deepest->distance));
        stride->feet.y = drift_max(stride->feet.y, drift_floors_limit(stride, from));
    }
}

// Keeps its level speed up slopes that it can walk, and takes all else for upright walls. Returns
// whether it met a wall, and the first in `wall`.
static bool walk_level(drift_stride *stride, drift_vec3 shift, drift_first_hit *wall)
{
    drift_vec3 walls[MAX_SLIDES];
    uint32_t wall_count = 0;
    drift_vec3 slope = {0, 1, 0};
    drift_vec3 left = shift;
    for (uint32_t slide = 0; slide < MAX_SLIDES && drift_vec3_length(left) >= TOO_SHORT; slide++) {
        left.y = drift_max(-drift_vec3_dot(drift_level(left), slope) / slope.y, 0);
        drift_first_hit hit;
        if (!drift_stride_advance(stride, left, &hit)) {
            break;
        }
        shift = drift_vec3_scale(shift, 1 - hit.fraction);
        left = drift_vec3_scale(left, 1 - hit.fraction);
        if (hit.normal.y >= stride->walker->min_ground_y) {
            slope = hit.normal;
            continue;
        }
        if (wall_count == 0) {
            *wall = hit;
        }
        walls[wall_count++] = drift_vec3_normalize(drift_level(hit.normal));
        left = along_planes(shift, walls, wall_count);
    }
    return wall_count > 0;
}

// Drops by up to `depth` onto something that it can stand on, or else stays where it is.
static bool settle(drift_stride *stride, float depth, float from_height)
{
    if (drift_stride_rest(stride)) {
        return true;
    }
    drift_stride lower = *stride;
    drift_first_hit hit;
    if (!drift_stride_advance(&lower, drift_upward(-depth - 2 * DRIFT_GRAZE), &hit) ||
        !drift_stride_stand(&lower, from_height)) {
        return false;
    }
    *stride = lower;
    return true;
}

static float progress(const drift_stride *from, const drift_stride *to, drift_vec3 shift)
{
    return drift_vec3_dot(drift_vec3_subtract(to->feet, from->feet), drift_vec3_normalize(shift));
}

// It kicks aside what is lighter than itself, and steps onto the rest.
static bool bears_a_step(const drift_stride *stride, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(stride->around->world, slot);
    return body->role != DRIFT_ROLE_CHARACTER && body->inverse_mass * stride->walker->mass <= 1;
}

// Up, along and down. Replaces `best` if that gets farther and ends on a step that is not too high.
static bool try_step(const drift_stride *start, drift_vec3 shift, float lift, drift_stride *best)
{
    const float step_height = start->walker->step_height;
    drift_stride raised = *start;
    drift_first_hit hit;
    drift_stride_advance(&raised, drift_upward(lift), &hit);
    walk_level(&raised, shift, &hit);
    const float gain = progress(start, &raised, shift) - progress(start, best, shift);
    const float drop = raised.feet.y - start->feet.y + step_height;
    if (gain <= 0.01f * drift_vec3_length(shift) || !settle(&raised, drop, start->footing.height) ||
        raised.footing.height - start->footing.height > step_height + STEP_SLACK) {
        return false;
    }
    *best = raised;
    return true;
}

static void take_pace(drift_stride *stride, drift_vec3 shift)
{
    const drift_walker *walker = stride->walker;
    drift_stride start = *stride;
    start.footing.height = start.footing.solid ? start.footing.height : start.feet.y;
    drift_first_hit wall;
    const bool blocked = walk_level(stride, shift, &wall);
    if (!start.footing.solid && !walker->swimming) {
        return;
    }
    if (blocked && walker->step_height > 0 && bears_a_step(stride, wall.slot)) {
        const float perched = drift_max(start.footing.height - start.feet.y, 0);
        const float full = perched + walker->step_height + STEP_SLACK;
        // Under a lintel there may be room to rise only as far as the edge that it met.
        const float least = wall.point.y - start.feet.y + STEP_SLACK;
        if (try_step(&start, shift, full, stride) ||
            (least < full - WORTH_A_TRY && try_step(&start, shift, least, stride))) {
            return;
        }
    }
    if (!start.footing.solid) {
        return;
    }
    const float cosine = walker->min_ground_y;
    const float slope_drop = drift_vec3_length(shift) * sqrtf(1 - cosine * cosine) / cosine;
    const float risen = drift_max(stride->feet.y - start.feet.y, 0);
    if (!settle(stride, risen + drift_max(walker->step_height, slope_drop), start.footing.height)) {
        stride->footing = (drift_foothold){0};
    }
}

void drift_stride_walk(drift_stride *stride, drift_vec3 shift)
{
    // Short paces meet one step at a time, whatever the speed and the tick rate.
    const float lengths = drift_vec3_length(shift) / (stride->radius / 2);
    const uint32_t paces = 1 + (uint32_t)drift_min(lengths, MAX_PACES - 1);
    for (uint32_t pace = 0; pace < paces; pace++) {
        take_pace(stride, drift_vec3_scale(shift, 1 / (float)paces));
    }
}

drift_vec3 drift_stride_fall(drift_stride *stride, float drop)
{
    const float start = stride->feet.y;
    drift_vec3 normals[MAX_SLIDES];
    drift_vec3 shift = {0, -drop, 0};
    drift_vec3 left = shift;
    drift_first_hit last = DRIFT_NO_HIT;
    for (uint32_t count = 1; count <= MAX_SLIDES && drift_vec3_length(left) >= TOO_SHORT; count++) {
        drift_first_hit hit;
        if (!drift_stride_advance(stride, left, &hit)) {
            return last.normal;
        }
        if (drift_stride_stand(stride, stride->feet.y)) {
            return drift_vec3_splat(0);
        }
        last = hit;
        normals[count - 1] = hit.normal;
        shift = drift_vec3_scale(shift, 1 - hit.fraction);
        left = along_planes(shift, normals, count);
    }
    // Caught between steep faces, or in a crack, it must be able to jump or step out.
    if (last.slot != DRIFT_NO_INDEX && start - stride->feet.y < DRIFT_WEDGED_SHARE * drop) {
        stride->footing =
            (drift_foothold){true, drift_stride_body(stride, last.slot), {0, 1, 0}, last.point.y};
        return drift_vec3_splat(0);
    }
    return last.normal;
}
