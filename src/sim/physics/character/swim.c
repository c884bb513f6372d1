// A character in a liquid: drag toward the velocity that it wants, and a speed at which it sinks.
#include "sim/physics/character/walker.h"
#include "sim/physics/liquids.h"

// Shares of its height. It floats at the first, and once afloat wades only above the second.
#define FLOATING_DEPTH 0.7f
#define WADING_DEPTH 0.6f
#define LEAPING_DEPTH 0.85f
#define STROKE 2.0f    // a second, added to the liquid's drag
#define SURFACING 4.0f // likewise, at which it closes on its floating depth
#define THROWN 3.0f    // m/s upward; faster, it breaks the surface
#define UPRIGHT 0.9f   // the Y part of an up with which it can float

float drift_walker_swim(drift_walker *walker, const drift_stride *stride, drift_gait *gait)
{
    const drift_surroundings *around = stride->around;
    const float half = walker->height / 2;
    const drift_dvec3 middle = drift_dvec3_offset(drift_stride_position(stride),
                                                  drift_to_world(around, drift_upward(half)));
    drift_soaking soaking;
    const bool wet = drift_find_liquid(around->world, walker->slot, middle, half, &soaking);
    const float depth = wet ? soaking.depth + half : 0;
    walker->immersion = drift_clamp(depth / stride->height, 0, 1);
    walker->swimming = wet && !walker->flying && !(walker->rising && walker->leapt) &&
                       depth >= walker->height * (walker->swimming ? WADING_DEPTH : FLOATING_DEPTH);
    if (!walker->swimming) {
        return depth;
    }
    drift_vec3 aim = gait->wanted;
    aim.y = fabsf(aim.y) > DRIFT_GRAZE ? aim.y : -walker->sink_speed;
    aim = drift_vec3_add(aim, drift_from_world(around, soaking.liquid->flow));
    const float most = around->axes.y.y > UPRIGHT
                           ? SURFACING * (depth - walker->height * FLOATING_DEPTH)
                           : FLT_MAX;
    const float drag = (soaking.liquid->drag + STROKE) * drift_tick_seconds(around->world);
    gait->velocity =
        drift_vec3_lerp(drift_vec3_add(gait->velocity, gait->momentum), aim, drag / (1 + drag));
    if (gait->velocity.y <= drift_max(aim.y, THROWN)) {
        gait->velocity.y = drift_min(gait->velocity.y, drift_max(most, 0));
    }
    gait->momentum = drift_vec3_splat(0);
    return depth;
}

// Its feet clear the surface by half of what they would the ground.
float drift_walker_leap_speed(const drift_walker *walker, float depth, float gravity)
{
    const bool can = depth <= LEAPING_DEPTH * walker->height && walker->jump_speed > 0;
    return can ? sqrtf(walker->jump_speed * walker->jump_speed / 2 + 2 * gravity * depth) : 0;
}
