// What a character touches, and whether it can stand there.
//
// Its round bottom meets the edge of a step at a steep angle, as it would a cliff. What tells them
// apart is a floor close beneath it, and a surface beyond the edge that is low and level enough.
#include "sim/physics/character/walker.h"

#define UNDERFOOT 0.004f
#define STEP_SLACK 0.005f
#define PAST_THE_EDGE 0.02f

typedef struct feeler {
    drift_convex capsule;
    float margin;
    drift_touches *touches;
} feeler;

static bool precedes(const drift_touch *a, const drift_touch *b)
{
    return a->distance < b->distance || (a->distance == b->distance && a->slot < b->slot);
}

static void feel_piece(void *user, uint32_t slot, const drift_convex *piece)
{
    const feeler *feel = user;
    const drift_gap gap = drift_gap_between(piece, &feel->capsule);
    if (gap.distance > feel->margin || drift_convex_is_behind(piece, &feel->capsule, &gap)) {
        return;
    }
    // Having come through a one-sided sheet from behind, it walks on; only a floor lifts it out.
    if (piece->kind == DRIFT_CONVEX_TRIANGLE && gap.distance < -feel->capsule.radius &&
        gap.normal.y <= 0) {
        return;
    }
    const drift_touch touch = {slot, gap.distance, gap.normal, gap.point};
    drift_touches *touches = feel->touches;
    uint32_t index = touches->count;
    for (; index > 0 && precedes(&touch, &touches->items[index - 1]); index--) {
        if (index < DRIFT_MAX_TOUCHES) {
            touches->items[index] = touches->items[index - 1];
        }
    }
    if (index < DRIFT_MAX_TOUCHES) {
        touches->items[index] = touch;
        touches->count = drift_min_u32(touches->count + 1, DRIFT_MAX_TOUCHES);
    }
}

void drift_stride_touches(const drift_stride *stride, float margin, drift_touches *touches)
{
    const drift_vec3 center = stride->capsule.center;
    feeler feel = {stride->capsule, margin, touches};
    feel.capsule.center = drift_vec3_splat(0);
    const drift_vec3 half =
        drift_vec3_add(drift_convex_extent(&feel.capsule), drift_vec3_splat(margin + UNDERFOOT));
    const drift_probe probe =
        drift_probe_make(drift_dvec3_offset(stride->feet, center), half, drift_vec3_splat(0), NULL);
    touches->count = 0;
    drift_visit_pieces(stride->world, &stride->filter, &probe, feel_piece, &feel);
    for (uint32_t index = 0; index < touches->count; index++) {
        touches->items[index].point = drift_vec3_add(touches->items[index].point, center);
    }
}

static bool look_down(const drift_stride *stride, drift_vec3 from, float depth, drift_hit *hit)
{
    return depth > 0 &&
           drift_find_ray(stride->world, &stride->filter, drift_dvec3_offset(stride->feet, from),
                          drift_vec3_make(0, -depth, 0), hit);
}

// Seeks the top of the step at `touch`, no higher than `ceiling` above the feet.
static bool find_tread(const drift_stride *stride, const drift_touch *touch, float ceiling,
                       drift_footing *footing)
{
    const drift_vec3 onward = drift_vec3_normalize(drift_level(drift_vec3_negate(touch->normal)));
    const float radius = stride->capsule.radius;
    // The farther ones find the top of a bevelled kerb.
    const float reaches[] = {PAST_THE_EDGE, radius / 2, radius};
    for (uint32_t index = 0; index < DRIFT_COUNT(reaches); index++) {
        drift_vec3 from = drift_vec3_add_scaled(touch->point, onward, reaches[index]);
        from.y = ceiling;
        drift_hit hit;
        if (look_down(stride, from, ceiling - touch->point.y + PAST_THE_EDGE, &hit) &&
            hit.fraction > 0 && hit.normal.y >= stride->walker->min_ground_y) {
            *footing = (drift_footing){drift_body_handle(stride->world, touch->slot), hit.normal,
                                       hit.point.y};
            return true;
        }
    }
    return false;
}

static bool has_floor_beneath(const drift_stride *stride, const drift_touch *touch)
{
    // Half way to the edge, since on steep stairs its centre is still over the step before last.
    const drift_vec3 from = {touch->point.x / 2, stride->capsule.radius, touch->point.z / 2};
    return look_down(stride, from, from.y + stride->walker->step_height, NULL);
}

static bool perch(drift_stride *stride, const drift_touch *touch, float ceiling)
{
    drift_footing footing;
    if (touch->normal.y <= 0 || touch->point.y > ceiling ||
        !find_tread(stride, touch, ceiling, &footing)) {
        return false;
    }
    // From an edge that it already hangs on, it can always go back up.
    const bool rising =
        drift_stride_grounded(stride) &&
        footing.height - stride->feet.y < stride->walker->ground_height - DRIFT_GRAZE;
    if (!rising && !has_floor_beneath(stride, touch)) {
        return false;
    }
    stride->footing = footing;
    return true;
}

bool drift_stride_stand(drift_stride *stride, double from_height)
{
    const drift_walker *walker = stride->walker;
    const float ceiling = (float)(from_height - stride->feet.y) + walker->step_height + STEP_SLACK;
    drift_touches touches;
    drift_stride_touches(stride, UNDERFOOT, &touches);
    const drift_touch *best = NULL;
    for (const drift_touch *touch = touches.items; touch < touches.items + touches.count; touch++) {
        if (touch->normal.y >= walker->min_ground_y &&
            (!best || touch->normal.y > best->normal.y)) {
            best = touch;
        }
    }
    if (best) {
        stride->footing = (drift_footing){drift_body_handle(stride->world, best->slot),
                                          best->normal, stride->feet.y + best->point.y};
        return true;
    }
    for (uint32_t index = 0; index < touches.count; index++) {
        if (perch(stride, &touches.items[index], ceiling)) {
            return true;
        }
    }
    return false;
}
