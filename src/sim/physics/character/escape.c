// Frees a character that pushing cannot: one that is buried between solids, or crushed by them.
#include "sim/physics/character/walker.h"

#define TOO_DEEP 0.5f // of its radius
#define PATIENCE 0.1f // seconds
#define SECONDS_BETWEEN_SEARCHES 0.5f
#define SEARCH_REACH 2.0f // of its height
#define DIAGONAL 0.70710678f

enum {
    SHELLS = 16
};

// Of those that are equally near, the earlier is taken.
static const drift_vec3 ways[] = {{0, 1, 0},
                                  {1, 0, 0},
                                  {-1, 0, 0},
                                  {0, 0, 1},
                                  {0, 0, -1},
                                  {DIAGONAL, 0, DIAGONAL},
                                  {-DIAGONAL, 0, DIAGONAL},
                                  {DIAGONAL, 0, -DIAGONAL},
                                  {-DIAGONAL, 0, -DIAGONAL},
                                  {DIAGONAL, DIAGONAL, 0},
                                  {-DIAGONAL, DIAGONAL, 0},
                                  {0, DIAGONAL, DIAGONAL},
                                  {0, DIAGONAL, -DIAGONAL}};

// What it is not in already must not be crossed, or it would get out by way of the next room.
static bool is_open(const drift_stride *stride, const drift_touches *buried_in, drift_vec3 shift)
{
    const drift_vec3 center = drift_stride_capsule(stride).center;
    drift_body known[DRIFT_MAX_TOUCHES];
    for (uint32_t index = 0; index < buried_in->count; index++) {
        known[index] = drift_stride_body(stride, buried_in->items[index].slot);
    }
    const drift_sieve others = {DRIFT_SCENERY, known, buried_in->count};
    drift_first_hit hit;
    return !drift_surroundings_pierce(stride->around, center, shift) &&
           !drift_surroundings_ray(stride->around, &others, center, shift, &hit);
}

static bool search(drift_stride *stride, const drift_touches *buried_in)
{
    for (uint32_t shell = 1; shell <= SHELLS; shell++) {
        const float distance = SEARCH_REACH * stride->walker->height * (float)shell / (float)SHELLS;
        for (uint32_t way = 0; way < DRIFT_COUNT(ways); way++) {
            const drift_vec3 shift = drift_vec3_scale(ways[way], distance);
            drift_stride moved = *stride;
            moved.feet = drift_vec3_add(stride->feet, shift);
            moved.sieve.roles = DRIFT_SCENERY;
            drift_touches touches;
            drift_stride_touches(&moved, -TOO_DEEP * stride->radius, &touches);
            if (touches.count == 0 && is_open(stride, buried_in, shift) &&
                drift_stride_recover(&moved) == 0) {
                stride->feet = moved.feet;
                return true;
            }
        }
    }
    return false;
}

void drift_walker_escape(drift_walker *walker, drift_stride *stride, float depth)
{
    drift_touches buried_in = {0};
    if (depth > TOO_DEEP * stride->radius) {
        drift_stride within = *stride;
        within.sieve.roles = DRIFT_SCENERY;
        drift_stride_touches(&within, -2 * DRIFT_GRAZE, &buried_in);
    }
    if (buried_in.count == 0 || buried_in.items[0].distance > -TOO_DEEP * stride->radius) {
        walker->buried_time = 0;
        walker->sealed = false;
        return;
    }
    walker->buried_time += drift_tick_seconds(stride->around->world);
    if (walker->buried_time >= (walker->sealed ? SECONDS_BETWEEN_SEARCHES : PATIENCE)) {
        walker->buried_time = 0;
        walker->sealed = !search(stride, &buried_in);
        walker->escaped = !walker->sealed;
    }
}
