// What a character touches, and whether it can stand there.
//
// Its round bottom meets the edge of a step at a steep angle, as it would a cliff. What tells them
// apart is a floor close beneath it, and a surface beyond the edge that is low and level enough.
#include "sim/physics/character/walker.h"

#define UNDERFOOT 0.004f
#define RESTING 0.0001f
#define PAST_THE_EDGE 0.02f

drift_stride drift_stride_start(drift_surroundings *around, const drift_walker *walker)
{
    const drift_shape_record *shape = &drift_body_at(around->world, walker->slot)->shape;
    return (drift_stride){.around = around,
                          .walker = walker,
                          .sieve = {.roles = DRIFT_ALL_ROLES},
                          .radius = shape->radius,
                          .height = 2 * shape->lift};
}

void drift_stride_touches(const drift_stride *stride, float margin, drift_touches *touches)
{
    const drift_convex capsule = drift_stride_capsule(stride);
    drift_surroundings_touch(stride->around, &stride->sieve, &capsule, margin, touches);
    for (uint32_t index = 0; index < touches->count; index++) {
        touches->items[index].point =
            drift_vec3_subtract(touches->items[index].point, stride->feet);
    }
}

static bool look_down(const drift_stride *stride, drift_vec3 from, float depth,
                      drift_first_hit *hit)
{
    return depth > 0 &&
           drift_surroundings_ray(stride->around, &stride->sieve,
                                  drift_vec3_add(stride->feet, from), drift_upward(-depth), hit);
}

// Seeks the top of the step at `touch`, no higher than `ceiling` above the feet.
static bool find_tread(const drift_stride *stride, const drift_touch *touch, float ceiling,
                       drift_foothold *footing)
{
    const drift_vec3 onward = drift_vec3_normalize(drift_level(drift_vec3_negate(touch->normal)));
    const float radius = stride->radius;
    // The farther ones find the top of a bevelled kerb.
    const float reaches[] = {PAST_THE_EDGE, radius / 2, radius};
    for (uint32_t index = 0; index < DRIFT_COUNT(reaches); index++) {
        drift_vec3 from = drift_vec3_add_scaled(touch->point, onward, reaches[index]);
        from.y = ceiling;
        drift_first_hit hit;
        if (look_down(stride, from, ceiling - touch->point.y + PAST_THE_EDGE, &hit) &&
            hit.fraction > 0 && hit.normal.y >= stride->walker->min_ground_y) {
            *footing = (drift_foothold){true, drift_stride_body(stride, touch->slot), hit.normal,
                                        hit.point.y};
            return true;
        }
    }
    return false;
}

// A steep face will do only close under the tread, or it would stand far down a slope.
static bool sees_floor(const drift_stride *stride, drift_vec3 from, float tread)
{
    drift_first_hit hit;
    return look_down(stride, from, from.y + stride->walker->step_height, &hit) &&
           (hit.normal.y >= stride->walker->min_ground_y ||
            tread - hit.point.y <= stride->walker->step_height);
}

static bool has_floor_beneath(const drift_stride *stride, const drift_touch *touch, float tread)
{
    // Half way to the edge, since on steep stairs its centre is still over the step before last.
    const drift_vec3 from = {touch->point.x / 2, stride->radius, touch->point.z / 2};
    const drift_dvec3 feet = drift_stride_position(stride);
    drift_floor floor;
    return sees_floor(stride, from, tread) || sees_floor(stride, drift_upward(from.y), tread) ||
           (drift_floors_apply(stride) &&
            drift_world_floor_below(stride->around->world, drift_dvec3_offset(feet, from),
                                    &floor) &&
            floor.height >= feet.y - stride->walker->step_height);
}

static bool perch(drift_stride *stride, const drift_touch *touch, float ceiling)
{
    drift_foothold footing;
    if (touch->normal.y <= 0 || touch->point.y > ceiling ||
        !find_tread(stride, touch, ceiling, &footing)) {
        return false;
    }
    // From an edge that it already hangs on, it can always go back up.
    const bool rising = stride->footing.solid && footing.height - stride->feet.y <
                                                     stride->walker->ground_height - DRIFT_GRAZE;
    if (!rising && !stride->walker->swimming && !has_floor_beneath(stride, touch, footing.height)) {
        return false;
    }
    stride->footing = footing;
    return true;
}

// On the most level of them that is not too steep.
static bool stand_on_best(drift_stride *stride, const drift_touches *touches)
{
    const drift_touch *best = NULL;
    for (const drift_touch *touch = touches->items; touch < touches->items + touches->count;
         touch++) {
        if (touch->normal.y >= stride->walker->min_ground_y &&
            (!best || touch->normal.y > best->normal.y)) {
            best = touch;
        }
    }
    if (best) {
        stride->footing = (drift_foothold){true, drift_stride_body(stride, best->slot),
                                           best->normal, stride->feet.y + best->point.y};
    }
    return best;
}

bool drift_stride_rest(drift_stride *stride)
{
    drift_touches touches;
    drift_stride_touches(stride, RESTING, &touches);
    return stand_on_best(stride, &touches);
}

bool drift_stride_stand(drift_stride *stride, float from_height)
{
    const float ceiling =
        from_height - stride->feet.y + stride->walker->step_height + DRIFT_TREAD_SLACK;
    drift_touches touches;
    drift_stride_touches(stride, UNDERFOOT, &touches);
    if (stand_on_best(stride, &touches)) {
        return true;
    }
    for (uint32_t index = 0; index < touches.count; index++) {
        if (perch(stride, &touches.items[index], ceiling)) {
            return true;
        }
    }
    return false;
}

void drift_walker_keep_footing(drift_walker *walker, const drift_stride *stride)
{
    const drift_foothold *footing = &stride->footing;
    walker->grounded = footing->solid;
    walker->ground = footing->body;
    walker->ground_normal = drift_to_world(stride->around, footing->normal);
    walker->ground_height = footing->solid ? footing->height - stride->feet.y : 0;
}

void drift_walker_alight(drift_world *world, drift_walker *walker)
{
    if (!walker->placed && (!walker->ground.generation || drift_body_find(world, walker->ground))) {
        return;
    }
    drift_surroundings around = drift_surroundings_of(world, walker->slot);
    drift_stride stride = drift_stride_start(&around, walker);
    if (drift_from_world(&around, walker->velocity).y <= DRIFT_GRAZE) {
        drift_stride_stand(&stride, 0);
    }
    drift_walker_keep_footing(walker, &stride);
}
