// What a character does to dynamic bodies. It only ever gives them forces and impulses of a
// limited size, so it cannot crush one into a wall or shift one that is too heavy.
#include "sim/physics/body.h"
#include "sim/physics/character/walker.h"
#include "sim/physics/contacts.h"
#include "sim/physics/islands.h"
#include "sim/physics/shape.h"

#define TOUCHING 0.02f
#define ARM_LENGTH 2.0f  // of its radius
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

static void weigh_on_ground(const drift_stride *stride, drift_vec3 arrival, drift_vec3 gravity)
{
    drift_world *world = stride->around->world;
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
    const drift_place *place = drift_place_of(world, drift_body_at(world, walker->slot));
    const drift_convex capsule = drift_shape_convex(&drift_body_at(world, walker->slot)->shape,
                                                    drift_vec3_splat(0), place->rotation);
    const drift_vec3 center = drift_dvec3_difference(motion->place.position, place->position);
    const drift_vec3 foot = drift_body_gap(world, ground, center, &capsule).point;
    const float mass = drift_min(walker->mass, MAX_LOAD / ground->inverse_mass);
    add_force(motion, drift_vec3_scale(gravity, mass), drift_vec3_subtract(foot, center));
}

static float chest_height(const drift_stride *stride)
{
    return CHEST_SHARE * stride->height;
}

// It pushes level with the body's centre, as far as it can reach, so that a crate slides and a
// tall thing goes over.
static shove aim(const drift_stride *stride, uint32_t slot, drift_vec3 direction)
{
    const drift_body_record *body = drift_body_at(stride->around->world, slot);
    const drift_place *place = drift_place_of(stride->around->world, body);
    const drift_dvec3 feet = drift_stride_position(stride);
    const drift_vec3 offset = drift_dvec3_difference(place->position, feet);
    const float reach =
        drift_clamp(drift_from_world(stride->around, offset).y, 0, chest_height(stride));
    const drift_convex hands =
        drift_convex_sphere(drift_to_world(stride->around, drift_upward(reach)), 0);
    const drift_gap gap = drift_body_gap(stride->around->world, body, offset, &hands);
    return (shove){slot, drift_to_world(stride->around, direction),
                   drift_dvec3_offset(feet, gap.point)};
}

// Pushed at the foot, a stack would slide away whole. So over a low body it reaches for the one
// that is stacked there, if any.
static uint32_t reach_over(const drift_stride *stride, const drift_touch *touch,
                           drift_vec3 direction)
{
    const float radius = stride->radius;
    const drift_surroundings *around = stride->around;
    const drift_convex hands =
        drift_convex_sphere(drift_to_world(around, drift_upward(chest_height(stride))), radius / 2);
    const drift_vec3 reach =
        drift_to_world(around, drift_vec3_scale(direction, ARM_LENGTH * radius));
    drift_hit hit;
    const bool stacked =
        drift_find_sweep(around->world, &around->filter, drift_stride_position(stride), &hands,
                         reach, true, &hit) &&
        drift_body_at(around->world, hit.body.slot)->role == DRIFT_ROLE_DYNAMIC &&
        drift_pair_exists(around->world, touch->slot, hit.body.slot);
    return stacked ? hit.body.slot : touch->slot;
}

// Brings the point toward the wanted speed. Its strength is split `ways` ways.
static void push_body(drift_world *world, const drift_walker *walker, const shove *push,
                      drift_vec3 arrival, float ways)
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
    // Running into a body is a collision, which can pass on only the momentum that it has just
    // lost.
    const float before = drift_vec3_dot(arrival, push->direction);
    const float lost = before - drift_vec3_dot(walker->velocity, push->direction);
    const float closing = drift_min(before, wanted) - speed;
    const float slowing = drift_min(closing / (1 + walker->mass * response), lost / ways);
    const float bump = drift_max(slowing, 0) * walker->mass;
    const float lacking = drift_max((wanted - speed) / response - bump, 0);
    const float force = drift_min(lacking / drift_tick_seconds(world), walker->push_force / ways);
    add_force(motion, drift_vec3_scale(push->direction, force), arm);
    drift_body_apply_impulse_at(world, drift_body_handle(world, push->slot),
                                drift_vec3_scale(push->direction, bump), push->point);
}

static uint32_t list_shoves(const drift_stride *stride, shove *shoves)
{
    drift_stride near = *stride;
    near.sieve = (drift_sieve){1u << DRIFT_ROLE_DYNAMIC, &stride->footing.body,
                               stride->footing.body.generation != 0};
    drift_touches touches;
    drift_stride_touches(&near, TOUCHING, &touches);
    uint32_t count = 0;
    for (const drift_touch *touch = touches.items; touch < touches.items + touches.count; touch++) {
        const drift_vec3 direction =
            drift_vec3_normalize(drift_level(drift_vec3_negate(touch->normal)));
        if (drift_vec3_dot(stride->walker->wanted, drift_to_world(stride->around, direction)) <=
            0) {
            continue;
        }
        const uint32_t slot = reach_over(stride, touch, direction);
        uint32_t index = 0;
        while (index < count && shoves[index].slot != slot) {
            index++;
        }
        if (index == count) {
            shoves[count++] = aim(stride, slot, direction);
        }
    }
    return count;
}

void drift_stride_push(const drift_stride *stride, drift_vec3 arrival, drift_vec3 gravity)
{
    const drift_walker *walker = stride->walker;
    weigh_on_ground(stride, arrival, gravity);
    shove shoves[DRIFT_MAX_TOUCHES];
    const uint32_t count = walker->push_force > 0 ? list_shoves(stride, shoves) : 0;
    for (uint32_t index = 0; index < count; index++) {
        push_body(stride->around->world, walker, &shoves[index], arrival, (float)count);
    }
}
