// What dynamic bodies do to a character. To the solver it is a wall, so before each solve it takes
// its share of their momentum, and is a wall that gives way at the speed that they then share.
#include "sim/physics/body.h"
#include "sim/physics/character/walker.h"
#include "sim/physics/contacts.h"
#include "sim/physics/traits.h"

#define LEAST_CLOSING 0.2f // m/s
#define EARLY 0.01f        // metres, so that the solver never meets a blow first
#define LEAST_LEVEL 0.3f   // of a normal; what lands on its head does not push it

// The share of a velocity that the scenery leaves it room for.
static float room_for(drift_world *world, const drift_walker *walker, drift_vec3 velocity)
{
    drift_surroundings around = drift_surroundings_of(world, walker->slot);
    drift_stride stride = drift_stride_start(&around, walker);
    const drift_vec3 shift =
        drift_from_world(&around, drift_vec3_scale(velocity, drift_tick_seconds(world)));
    stride.sieve.roles = DRIFT_SCENERY;
    drift_stride_slide(&stride, shift);
    return drift_clamp(drift_vec3_dot(stride.feet, shift) / drift_vec3_dot(shift, shift), 0, 1);
}

// A capsule touches along a line at most. A body pushes with the part of that nearest its centre.
static drift_vec3 arm_of(const drift_world *world, const drift_contact *contact)
{
    const drift_segment line = {contact->point.anchor,
                                drift_point_of(world, contact, contact->point_count > 1)->anchor};
    return drift_segment_bridge(line, (drift_segment){0}).start;
}

static void recoil(drift_world *world, const drift_body_record *body, drift_vec3 away,
                   drift_vec3 lever, float impulse)
{
    drift_motion *motion = drift_motion_edit(world, body->row);
    motion->velocity = drift_vec3_add_scaled(motion->velocity, away, -impulse * body->inverse_mass);
    motion->angular_velocity =
        drift_vec3_add_scaled(motion->angular_velocity,
                              drift_body_spin_from(body, motion->place.rotation, lever), -impulse);
    drift_obey_locks(body, motion);
}

static void take_blow(drift_world *world, drift_walker *walker, uint32_t row)
{
    const drift_contact *contact = drift_contact_at(world, row);
    const drift_body_record *body = drift_body_at(world, contact->bodies[1]);
    const drift_quat stance = drift_place_of(world, drift_body_at(world, walker->slot))->rotation;
    const drift_vec3 level =
        drift_along_plane(contact->normal, drift_quat_rotate(stance, drift_upward(1)));
    if (body->set != DRIFT_SET_AWAKE || drift_vec3_length(level) < LEAST_LEVEL) {
        return;
    }
    const drift_motion *motion = drift_motion_at(world, body->row);
    const drift_vec3 away = drift_vec3_normalize(drift_vec3_negate(level));
    const drift_vec3 lever = drift_vec3_cross(arm_of(world, contact), away);
    // Once it is giving way, the ground's drag on it is shared too, and so is taken here.
    const bool giving_way = drift_vec3_dot(walker->momentum, away) > 0;
    if (giving_way && !walker->shoved && walker->grounded) {
        walker->momentum =
            drift_walker_dragged(walker, walker->momentum, drift_tick_seconds(world));
    }
    const drift_vec3 carried = drift_body_velocity(world, walker->ground);
    const float retreat = drift_vec3_dot(drift_vec3_add(walker->momentum, carried), away) +
                          drift_max(drift_vec3_dot(walker->velocity, away), 0);
    const float closing = drift_vec3_dot(motion->velocity, away) +
                          drift_vec3_dot(motion->angular_velocity, lever) - retreat;
    const float gap = drift_max(contact->point.separation - EARLY, 0) / drift_tick_seconds(world);
    const float response =
        body->inverse_mass +
        drift_vec3_dot(lever, drift_body_spin_from(body, motion->place.rotation, lever));
    const float gain = closing > drift_max(giving_way ? 0 : LEAST_CLOSING, gap)
                           ? closing / (1 + walker->mass * response)
                           : 0;
    if (gain == 0 && !giving_way) {
        return;
    }
    const drift_vec3 yielding = drift_vec3_scale(away, retreat + gain);
    const float room = retreat + gain > DRIFT_SLEEP_SPEED ? room_for(world, walker, yielding) : 1;
    walker->momentum = drift_limit_length(
        drift_vec3_add_scaled(walker->momentum, away, gain * room), (float)DRIFT_PHYSICS_MAX_SPEED);
    walker->yielding = drift_vec3_scale(yielding, room);
    walker->shoved = true;
    recoil(world, body, away, lever, walker->mass * gain * room);
    DRIFT_ARRAY_PUSH(world->allocator, &world->blows,
                     (drift_shared_blow){row, walker->mass * gain * room});
}

void drift_brace_characters(drift_world *world)
{
    for (uint32_t row = 0; row < world->arrays.walkers->count; row++) {
        drift_walker *walker = drift_state_edit(world->arrays.walkers, row);
        drift_walker_alight(world, walker);
        for (uint32_t end = drift_body_at(world, walker->slot)->first_end;
             walker->pushable && end != DRIFT_NO_INDEX; end = drift_end_next(world, end)) {
            for (uint32_t part = drift_pair_at(world, end / 2)->contact; part != DRIFT_NO_INDEX;
                 part = drift_next_part(world, part)) {
                take_blow(world, walker, part);
            }
        }
    }
}

void drift_count_blows(drift_world *world)
{
    for (uint32_t index = 0; index < world->blows.count; index++) {
        const drift_shared_blow *blow = &world->blows.items[index];
        drift_contact_edit(world, blow->contact)->total_impulse += blow->impulse;
    }
    world->blows.count = 0;
}
