// Moving ground carries a character along.
#include "sim/physics/broadphase.h"
#include "sim/physics/character/carry.h"

// NULL unless it moved in this step. A character is no one's carrier, having no travel of its own.
static const drift_travel *travel_of(const drift_world *world, drift_body ground)
{
    const drift_body_record *body = drift_body_find(world, ground);
    if (!body || body->set != DRIFT_SET_AWAKE || body->row >= world->travel_count ||
        body->role == DRIFT_ROLE_CHARACTER) {
        return NULL;
    }
    const drift_travel *travel = &world->travels[body->row];
    return drift_vec3_length(travel->shift) + drift_vec3_length(travel->turn) > 0 ? travel : NULL;
}

void drift_walker_ride(drift_world *world, drift_walker *walker)
{
    const drift_travel *travel = travel_of(world, walker->ground);
    walker->turned = 0;
    if (!travel) {
        return;
    }
    drift_surroundings around = drift_surroundings_of(world, walker->slot);
    drift_stride stride = drift_stride_start(&around, walker);
    stride.sieve = (drift_sieve){DRIFT_SCENERY, &walker->ground, 1};
    const drift_carry way = drift_carry_of(travel, around.origin);
    for (uint32_t chord = 0; chord < way.chords; chord++) {
        drift_stride_slide(&stride, drift_chord_of(&way, &stride, chord));
    }
    drift_place_edit(world, drift_body_at(world, walker->slot))->position =
        drift_limit_position(drift_stride_position(&stride));
    drift_cover(world, walker->slot);
    walker->turned = drift_from_world(&around, travel->turn).y;
}

drift_vec3 drift_stride_ground_velocity(const drift_stride *stride)
{
    const drift_world *world = stride->around->world;
    const drift_travel *travel = travel_of(world, stride->footing.body);
    if (!travel) {
        return drift_vec3_splat(0);
    }
    const drift_dvec3 axle = drift_dvec3_offset(travel->position, travel->shift);
    const drift_vec3 arm = drift_dvec3_difference(drift_stride_position(stride), axle);
    const drift_vec3 shift = drift_vec3_add(travel->shift, drift_vec3_cross(travel->turn, arm));
    return drift_from_world(stride->around, drift_vec3_scale(shift, 1 / drift_tick_seconds(world)));
}
