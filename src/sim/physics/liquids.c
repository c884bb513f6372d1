// Buoyancy and drag.
#include "sim/physics/liquids.h"

#include "sim/physics/body.h"
#include "sim/physics/collision/bulk.h"
#include "sim/physics/collision/immersion.h"
#include "sim/physics/islands.h"
#include "sim/physics/shape.h"
#include "sim/physics/traits.h"

// In its own weights. A balloon would leave the water in one tick, and far too fast.
#define MAX_LIFT 30.0f
#define SEAM 0.01f // between two boxes

enum {
    // A sensor learns what a move has put in it only at the end of the next step.
    STIRRING_TICKS = 2
};

static const drift_field liquid_fields[] = {DRIFT_LIQUID_FIELDS(drift_liquid)};
const drift_schema drift_liquid_limits =
    DRIFT_SCHEMA("liquid", drift_liquid, liquid_fields, "What a sensor is filled with");

drift_liquid drift_liquid_defaults(void)
{
    drift_liquid liquid;
    drift_schema_defaults(&drift_liquid_limits, &liquid);
    return liquid;
}

static const drift_pool *pool_at(const drift_world *world, uint32_t row)
{
    return drift_state_read(world->arrays.pools, row);
}

static void wake_visitors(drift_world *world, drift_body sensor)
{
    for (uint32_t row = 0; row < world->arrays.overlaps->count; row++) {
        const drift_sensor_event *overlap = drift_state_read(world->arrays.overlaps, row);
        if (overlap->sensor.slot == sensor.slot) {
            drift_body_wake(world, overlap->visitor);
        }
    }
}

static void remove_pool(drift_world *world, uint32_t row)
{
    wake_visitors(world, pool_at(world, row)->sensor);
    drift_state_swap_remove(world->arrays.pools, row);
}

bool drift_body_set_liquid(drift_world *world, drift_body sensor, const drift_liquid *liquid,
                           drift_error *error)
{
    const drift_body_record *body = drift_body_find(world, sensor);
    if (body && (body->sensor == DRIFT_NO_INDEX || body->shape.kind != DRIFT_SHAPE_BOX)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a liquid needs a sensor that is a box");
    }
    if (liquid && !drift_schema_check(&drift_liquid_limits, liquid, error)) {
        return false;
    }
    for (uint32_t row = world->arrays.pools->count; body && row-- > 0;) {
        if (pool_at(world, row)->sensor.slot == sensor.slot) {
            remove_pool(world, row);
        }
    }
    if (body && liquid) {
        *(drift_pool *)drift_state_push(world->arrays.pools) =
            (drift_pool){drift_place_of(world, body)->position, sensor, *liquid, STIRRING_TICKS};
    }
    return true;
}

// The one with the highest surface, of those that `point` is in or no more than `reach` over.
static bool find_pool(const drift_world *world, uint32_t slot, drift_dvec3 point, float reach,
                      drift_soaking *soaking)
{
    bool found = false;
    for (uint32_t row = 0; row < world->arrays.pools->count; row++) {
        const drift_pool *pool = pool_at(world, row);
        const drift_body_record *sensor = drift_body_find(world, pool->sensor);
        if (!sensor) {
            continue;
        }
        const drift_place *place = drift_place_of(world, sensor);
        const drift_vec3 half = sensor->shape.half;
        const drift_vec3 offset = drift_dvec3_difference(point, place->position);
        const drift_vec3 within = drift_quat_rotate(drift_quat_inverse(place->rotation), offset);
        const float depth = half.y - offset.y;
        if (fabsf(within.x) <= half.x && fabsf(within.z) <= half.z && offset.y >= -half.y &&
            depth > -reach && (!found || depth > soaking->depth) &&
            drift_bodies_meet(world, pool->sensor.slot, slot)) {
            *soaking = (drift_soaking){&pool->liquid, depth};
            found = true;
        }
    }
    return found;
}

// Boxes that stand one on another are as deep as they are together.
bool drift_find_liquid(const drift_world *world, uint32_t slot, drift_dvec3 point, float reach,
                       drift_soaking *soaking)
{
    if (!find_pool(world, slot, point, reach, soaking)) {
        return false;
    }
    drift_soaking above;
    for (uint32_t more = world->arrays.pools->count - 1; more > 0; more--) {
        const drift_dvec3 over = {point.x, point.y + soaking->depth + SEAM, point.z};
        if (!find_pool(world, slot, over, 0, &above)) {
            break;
        }
        soaking->depth += SEAM + above.depth;
    }
    return true;
}

typedef struct floater {
    const drift_liquid *liquid;
    drift_immersion wet; // about its centre of mass
    float share;
} floater;

// As it will be some `seconds` ahead, if it is awake.
static bool measure(const drift_world *world, uint32_t slot, float seconds, floater *found)
{
    const drift_body_record *body = drift_body_at(world, slot);
    const drift_place *place = drift_place_of(world, body);
    const float reach = drift_shape_swing(&body->shape) + body->shape.radius;
    drift_soaking soaking;
    if (body->role != DRIFT_ROLE_DYNAMIC ||
        !drift_find_liquid(world, slot, place->position, reach, &soaking)) {
        return false;
    }
    *found = (floater){.liquid = soaking.liquid};
    const drift_parts parts = drift_body_parts(world, body);
    const drift_vec3 spin = drift_body_angular_velocity(world, drift_body_handle(world, slot));
    const drift_quat rotation = drift_turn_by(place->rotation, drift_vec3_scale(spin, seconds));
    const float level = soaking.depth - drift_velocity_of(world, body).y * seconds;
    float whole = 0;
    for (uint32_t index = 0; index < parts.count; index++) {
        const drift_part part = drift_part_at(&parts, index);
        drift_immerse(&found->wet, &part, rotation, level);
        whole += drift_part_bulk(&part).volume;
    }
    found->share = whole > 0 ? drift_min(found->wet.volume / whole, 1) : 0;
    return found->share > 0;
}

float drift_body_immersion(const drift_world *world, drift_body body)
{
    floater found;
    return drift_body_find(world, body) && measure(world, body.slot, 0, &found) ? found.share : 0;
}

static drift_vec3 angular_momentum(const drift_body_record *body, const drift_motion *motion)
{
    const drift_quat axes = drift_inertia_axes(body, motion->place.rotation);
    const drift_vec3 spin = drift_quat_rotate(drift_quat_inverse(axes), motion->angular_velocity);
    const drift_vec3 inverse = body->inverse_inertia;
    return drift_quat_rotate(
        axes, drift_vec3_make(spin.x / inverse.x, spin.y / inverse.y, spin.z / inverse.z));
}

static void buoy(drift_world *world, uint32_t row, const floater *found)
{
    drift_motion *motion = drift_motion_edit(world, row);
    const drift_body_record *body = drift_body_at(world, motion->place.slot);
    const float mass = 1 / body->inverse_mass;
    const float weights = drift_min(found->liquid->density * found->wet.volume / mass, MAX_LIFT);
    const drift_vec3 lift = drift_vec3_scale(drift_world_settings(world)->gravity,
                                             -weights * mass * body->gravity_scale);
    const drift_vec3 arm = drift_vec3_scale(found->wet.moment, 1 / found->wet.volume);
    // No more than would stop it within the tick.
    const float rate = drift_min(found->liquid->drag * weights, 1 / drift_tick_seconds(world));
    const drift_vec3 lag = drift_vec3_subtract(found->liquid->flow, motion->velocity);
    motion->force = drift_vec3_add(motion->force, drift_vec3_add_scaled(lift, lag, rate * mass));
    motion->torque = drift_vec3_add(
        motion->torque,
        drift_vec3_add_scaled(drift_vec3_cross(arm, lift), angular_momentum(body, motion), -rate));
}

// Wakes what is in a liquid that is new, has moved or has gone.
static void stir(drift_world *world, uint32_t row)
{
    const drift_body_record *sensor = drift_body_find(world, pool_at(world, row)->sensor);
    if (!sensor) {
        remove_pool(world, row);
        return;
    }
    const drift_dvec3 position = drift_place_of(world, sensor)->position;
    const bool moved =
        drift_vec3_length(drift_dvec3_difference(position, pool_at(world, row)->position)) > 0;
    if (moved || pool_at(world, row)->stirring > 0) {
        drift_pool *pool = drift_state_edit(world->arrays.pools, row);
        pool->position = position;
        pool->stirring = (moved ? STIRRING_TICKS : pool->stirring) - 1;
        wake_visitors(world, pool->sensor);
    }
}

void drift_float_bodies(drift_world *world)
{
    for (uint32_t row = world->arrays.pools->count; row-- > 0;) {
        stir(world, row);
    }
    for (uint32_t row = 0; world->arrays.pools->count > 0 && row < drift_awake_count(world);
         row++) {
        floater found;
        // Lift that lagged behind it would make a light body bob higher and higher.
        if (measure(world, drift_motion_at(world, row)->place.slot, drift_tick_seconds(world),
                    &found)) {
            buoy(world, row, &found);
        }
    }
}
