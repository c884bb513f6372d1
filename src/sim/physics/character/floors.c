// Characters on analytic ground, which they meet only at the point between their feet.
#include "sim/physics/character/walker.h"

#define UPRIGHT 0.99f // the Y part of its up

bool drift_floors_apply(const drift_stride *stride)
{
    return stride->around->world->grounds.count > 0 && stride->around->axes.y.y > UPRIGHT;
}

// The highest under its feet that is no higher than `limit`.
static bool find_floor(const drift_stride *stride, float limit, drift_foothold *found)
{
    const drift_surroundings *around = stride->around;
    drift_dvec3 point = drift_stride_position(stride);
    point.y = around->origin.y + limit;
    drift_floor floor;
    if (!drift_world_floor_below(around->world, point, &floor)) {
        return false;
    }
    *found = (drift_foothold){.solid = floor.normal.y >= stride->walker->min_ground_y,
                              .normal = drift_from_world(around, floor.normal),
                              .height = (float)(floor.height - around->origin.y)};
    return true;
}

// Whether it got there, since a body may be in the way.
static bool reach(drift_stride *stride, const drift_foothold *floor)
{
    drift_stride moved = *stride;
    drift_first_hit hit;
    if (drift_stride_advance(&moved, drift_upward(floor->height - stride->feet.y), &hit)) {
        return false;
    }
    stride->feet = moved.feet;
    stride->footing = floor->solid ? *floor : (drift_foothold){0};
    return true;
}

// False if a bank, a cliff or a low roof is in the way. `wall` is then the floor's normal, or zero.
static bool try_walking(drift_stride *stride, drift_vec3 shift, drift_vec3 *wall)
{
    const drift_stride start = *stride;
    const float cosine = stride->walker->min_ground_y;
    const float slope = drift_vec3_length(shift) * sqrtf(1 - cosine * cosine) / cosine;
    const float step = drift_max(stride->walker->step_height, slope) + DRIFT_TREAD_SLACK;
    drift_stride_walk(stride, shift);
    const float limit = drift_max(start.feet.y + step, stride->feet.y);
    drift_foothold floor = {0};
    if (!find_floor(stride, limit, &floor)) {
        // With one above it and none below, it has walked into the side of the ground.
        *wall = floor.normal;
        return !find_floor(&start, limit, &floor) ||
               !drift_world_nearest_floor(stride->around->world, drift_stride_position(stride),
                                          NULL);
    }
    *wall = floor.normal;
    const bool follows = start.footing.solid && floor.solid;
    if (floor.height > stride->feet.y + (floor.solid ? 0 : DRIFT_GRAZE)) {
        const bool arrived = floor.solid && reach(stride, &floor);
        stride->footing = follows ? stride->footing : (drift_foothold){0};
        return arrived;
    }
    if (follows && !stride->footing.body.generation && floor.height >= start.feet.y - step) {
        reach(stride, &floor);
    }
    return true;
}

void drift_floors_walk(drift_stride *stride, drift_vec3 shift)
{
    if (!drift_floors_apply(stride)) {
        drift_stride_walk(stride, shift);
        return;
    }
    if (stride->footing.solid && !stride->footing.body.generation &&
        drift_vec3_length(shift) == 0) {
        return;
    }
    const drift_stride start = *stride;
    drift_vec3 wall;
    if (try_walking(stride, shift, &wall)) {
        return;
    }
    // A cliff has no normal to slide along, so each axis is tried by itself.
    const drift_vec3 others[] = {drift_along_plane(shift, drift_vec3_normalize(drift_level(wall))),
                                 {shift.x, 0, 0},
                                 {0, 0, shift.z}};
    for (uint32_t index = 0; index < DRIFT_COUNT(others); index++) {
        *stride = start;
        if (try_walking(stride, others[index], &wall)) {
            return;
        }
    }
    *stride = start;
}

drift_vec3 drift_floors_fall(drift_stride *stride, float drop)
{
    drift_foothold floor;
    if (!drift_floors_apply(stride) ||
        !find_floor(stride, stride->feet.y + 2 * DRIFT_GRAZE, &floor) ||
        floor.height < stride->feet.y - drop) {
        return drift_stride_fall(stride, drop);
    }
    if (!reach(stride, &floor)) {
        return drift_stride_fall(stride, drift_max(stride->feet.y - floor.height, 0));
    }
    return floor.solid ? drift_vec3_splat(0) : floor.normal;
}

float drift_floors_limit(const drift_stride *stride, float from)
{
    drift_foothold floor;
    return drift_floors_apply(stride) && find_floor(stride, from + stride->radius, &floor)
               ? drift_min(floor.height, from)
               : -FLT_MAX;
}

void drift_floors_recover(drift_stride *stride, bool standing)
{
    drift_foothold floor;
    const float step = stride->walker->step_height + DRIFT_TREAD_SLACK;
    if (!drift_floors_apply(stride) ||
        (!find_floor(stride, stride->feet.y + step, &floor) &&
         !find_floor(stride, stride->feet.y + stride->height, &floor))) {
        return;
    }
    const bool rests = standing && !stride->footing.solid;
    // On a bank, it can only have been grounded by being wedged there.
    if (rests && !floor.solid && stride->walker->grounded && !stride->walker->ground.generation) {
        floor = (drift_foothold){.solid = true, .normal = {0, 1, 0}, .height = floor.height};
    }
    if (floor.height > stride->feet.y + (rests ? -DRIFT_GRAZE : DRIFT_GRAZE) &&
        (standing || floor.height < stride->feet.y + 2 * DRIFT_GRAZE ||
         !find_floor(stride, stride->feet.y, &(drift_foothold){0}))) {
        reach(stride, &floor);
        stride->footing = standing ? stride->footing : (drift_foothold){0};
    }
}
