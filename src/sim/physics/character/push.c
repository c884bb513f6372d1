// What a character does to dynamic bodies. It only ever gives them forces and impulses of a
// limited size, so it cannot crush one into a wall or shift one that is too heavy.
#include "sim/physics/body.h"
#include "sim/physics/character/walker.h"
#include "sim/physics/islands.h"
#include "sim/physics/shape.h"

#define ARMS_REACH 0.02f
#define CHEST_SHARE 0.7f // of its height
// A body bears at most this many times its own weight, which the solver can hold steady.
#define MAX_LOAD 4.0f

typedef struct shove {
    uint32_t slot;
    drift_vec3 direction;
    drift_dvec3 point;
} shove;

static void add_force(drift_motion *motion, drift_vec3 force, drift_vec3 arm)
{
    motion->force = drift_vec3_add(motion->force, force);
    motion->torque = drift_vec3_add(motion->torque, drift_vec3_cross(arm, force));
}

static void weigh_on_ground(drift_world *world, const drift_stride *stride, drift_vec3 arrival)
{
    const drift_body_record *ground = drift_body_find(world, stride->footing.body);
    if (!ground || ground->role != DRIFT_ROLE_DYNAMIC) {
        return;
    }
    const drift_walker *walker = stride->walker;
    if (drift_vec3_length(arrival) > DRIFT_SLEEP_SPEED) {
        drift_wake(world, stride->footing.body.slot);
    }
    if (ground->set != DRIFT_SET_AWAKE) {
        return;
    }
    drift_motion *motion = drift_motion_edit(world, ground->row);
    const drift_convex shape = drift_shape_convex(
        &ground->shape, drift_dvec3_difference(motion->place.position, stride->feet),
        motion->place.rotation);
    const drift_vec3 foot = drift_gap_between(&shape, &stride->capsule).point;
    const float mass = drift_min(walker->mass, MAX_LOAD / ground->inverse_mass);
    add_force(motion, drift_vec3_make(0, mass * drift_settings(world)->gravity.y, 0),
              drift_vec3_subtract(foot, shape.center));
}

// It pushes level with the body's centre, as far as it can reach: a crate slides, and a tall thing
// or the top of a stack goes over.
static shove aim(const drift_world *world, const drift_stride *stride, const drift_touch *touch)
{
    const drift_body_record *body = drift_body_at(world, touch->slot);
    const drift_place *place = drift_place_of(world, body);
    const drift_vec3 offset = drift_dvec3_difference(place->position, stride->feet);
    const drift_convex shape = drift_shape_convex(&body->shape, offset, place->rotation);
    const float chest = CHEST_SHARE * 2 * stride->capsule.center.y;
    const drift_convex hands =
        drift_convex_sphere(drift_vec3_make(0, drift_clamp(offset.y, 0, chest), 0), 0);
    const drift_vec3 point = drift_gap_between(&shape, &hands).point;
    return (shove){touch->slot, drift_vec3_normalize(drift_level(drift_vec3_negate(touch->normal))),
                   drift_dvec3_offset(stride->feet, point)};
}

// Brings the point toward the wanted speed. Returns the force that it used, of `strength`.
static float push_body(drift_world *world, const drift_walker *walker, const shove *push,
                       drift_vec3 arrival, float strength)
{
    const drift_body_record *body = drift_body_at(world, push->slot);
    drift_wake(world, push->slot);
    drift_motion *motion = drift_motion_edit(world, body->row);
    const drift_vec3 arm = drift_dvec3_difference(push->point, motion->place.position);
    const drift_vec3 lever = drift_vec3_cross(arm, push->direction);
    const float response =
        body->inverse_mass +
        drift_vec3_dot(lever, drift_body_spin_from(body, motion->place.rotation, lever));
    const float speed = drift_vec3_dot(motion->velocity, push->direction) +
                        drift_vec3_dot(motion->angular_velocity, lever);
    const float wanted = drift_vec3_dot(walker->wanted, push->direction);
    // Running into a body is a collision with the character's own mass, before any pushing.
    const float closing = drift_min(drift_vec3_dot(arrival, push->direction), wanted) - speed;
    const float bump = drift_max(closing, 0) * walker->mass / (1 + walker->mass * response);
    const float lacking = drift_max((wanted - speed) / response - bump, 0);
    const float force = drift_min(lacking / drift_tick_seconds(world), strength);
    add_force(motion, drift_vec3_scale(push->direction, force), arm);
    drift_body_apply_impulse_at(world, drift_body_handle(world, push->slot),
                                drift_vec3_scale(push->direction, bump), push->point);
    return force;
}

static uint32_t list_shoves(const drift_world *world, const drift_stride *stride, shove *shoves)
{
    drift_stride reach = *stride;
    reach.filter.roles = 1u << DRIFT_ROLE_DYNAMIC;
    reach.filter.ignore[1] = stride->footing.body;
    drift_touches touches;
    drift_stride_touches(&reach, ARMS_REACH, &touches);
    uint32_t count = 0;
    for (const drift_touch *touch = touches.items; touch < touches.items + touches.count; touch++) {
        const shove next = aim(world, stride, touch);
        if (drift_vec3_dot(stride->walker->wanted, next.direction) <= 0) {
            continue;
        }
        // The highest has first call on its strength.
        uint32_t index = count++;
        for (; index > 0 && shoves[index - 1].point.y < next.point.y; index--) {
            shoves[index] = shoves[index - 1];
        }
        shoves[index] = next;
    }
    return count;
}

void drift_stride_push(drift_world *world, const drift_stride *stride, drift_vec3 arrival)
{
    weigh_on_ground(world, stride, arrival);
    float strength = stride->walker->push_force;
    if (strength == 0) {
        return;
    }
    shove shoves[DRIFT_MAX_TOUCHES];
    const uint32_t count = list_shoves(world, stride, shoves);
    for (uint32_t index = 0; index < count; index++) {
        strength -= push_body(world, stride->walker, &shoves[index], arrival, strength);
    }
}
