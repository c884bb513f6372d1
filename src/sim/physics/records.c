#include "sim/physics/records.h"

#define WORLD_ARRAY "physics.world"

static const drift_state_field world_fields[] = {
    DRIFT_STATE_FIELD(drift_world_record, tick_rate),
    DRIFT_STATE_FIELD(drift_world_record, substeps),
    DRIFT_STATE_FIELD(drift_world_record, sleep),
    DRIFT_STATE_FIELD(drift_world_record, gravity),
    DRIFT_STATE_FIELD(drift_world_record, first_free_body),
    DRIFT_STATE_FIELD(drift_world_record, first_free_annex),
    DRIFT_STATE_FIELD(drift_world_record, sleeping),
    DRIFT_STATE_FIELD(drift_world_record, disorder),
    DRIFT_STATE_FIELD(drift_world_record, untidiness),
};

static const drift_state_field body_fields[] = {
    DRIFT_STATE_FIELD(drift_body_record, user),
    DRIFT_STATE_FIELD(drift_body_record, shape),
    DRIFT_STATE_FIELD(drift_body_record, generation),
    DRIFT_STATE_FIELD(drift_body_record, role),
    DRIFT_STATE_FIELD(drift_body_record, set),
    DRIFT_STATE_FIELD(drift_body_record, row),
    DRIFT_STATE_FIELD(drift_body_record, sensor),
    DRIFT_STATE_FIELD(drift_body_record, walker),
    DRIFT_STATE_FIELD(drift_body_record, first_end),
    DRIFT_STATE_FIELD(drift_body_record, end_count),
    DRIFT_STATE_FIELD(drift_body_record, first_joint),
    DRIFT_STATE_FIELD(drift_body_record, joint_count),
    DRIFT_STATE_FIELD(drift_body_record, friction),
    DRIFT_STATE_FIELD(drift_body_record, restitution),
    DRIFT_STATE_FIELD(drift_body_record, linear_damping),
    DRIFT_STATE_FIELD(drift_body_record, angular_damping),
    DRIFT_STATE_FIELD(drift_body_record, inverse_mass),
    DRIFT_STATE_FIELD(drift_body_record, inverse_inertia),
    DRIFT_STATE_FIELD(drift_body_record, principal_axes),
    DRIFT_STATE_FIELD(drift_body_record, layers),
    DRIFT_STATE_FIELD(drift_body_record, mask),
    DRIFT_STATE_FIELD(drift_body_record, gravity_scale),
    DRIFT_STATE_FIELD(drift_body_record, rolling_resistance),
    DRIFT_STATE_FIELD(drift_body_record, force),
    DRIFT_STATE_FIELD(drift_body_record, torque),
    DRIFT_STATE_FIELD(drift_body_record, lock_position),
    DRIFT_STATE_FIELD(drift_body_record, lock_rotation),
    DRIFT_STATE_FIELD(drift_body_record, gyroscopic),
    DRIFT_STATE_FIELD(drift_body_record, bullet),
};

static const drift_state_field place_fields[] = {
    DRIFT_STATE_FIELD(drift_place, position),   DRIFT_STATE_FIELD(drift_place, rotation),
    DRIFT_STATE_FIELD(drift_place, fat),        DRIFT_STATE_FIELD(drift_place, slot),
    DRIFT_STATE_FIELD(drift_place, still_time),
};

static const drift_state_field motion_fields[] = {
    DRIFT_STATE_FIELD(drift_motion, place.position),
    DRIFT_STATE_FIELD(drift_motion, place.rotation),
    DRIFT_STATE_FIELD(drift_motion, place.fat),
    DRIFT_STATE_FIELD(drift_motion, place.slot),
    DRIFT_STATE_FIELD(drift_motion, place.still_time),
    DRIFT_STATE_FIELD(drift_motion, velocity),
    DRIFT_STATE_FIELD(drift_motion, angular_velocity),
    DRIFT_STATE_FIELD(drift_motion, force),
    DRIFT_STATE_FIELD(drift_motion, torque),
    DRIFT_STATE_FIELD(drift_motion, colors),
    DRIFT_STATE_FIELD(drift_motion, stir),
    DRIFT_STATE_FIELD(drift_motion, unused),
};

static const drift_state_field pair_fields[] = {
    DRIFT_STATE_FIELD(drift_pair, bodies),   DRIFT_STATE_FIELD(drift_pair, next),
    DRIFT_STATE_FIELD(drift_pair, previous), DRIFT_STATE_FIELD(drift_pair, contact),
    DRIFT_STATE_FIELD(drift_pair, axis),     DRIFT_STATE_FIELD(drift_pair, unused),
};

static const drift_state_field contact_fields[] = {
    DRIFT_STATE_FIELD(drift_contact, normal),
    DRIFT_STATE_FIELD(drift_contact, friction),
    DRIFT_STATE_FIELD(drift_contact, friction_impulse),
    DRIFT_STATE_FIELD(drift_contact, twist_impulse),
    DRIFT_STATE_FIELD(drift_contact, point),
    DRIFT_STATE_FIELD(drift_contact, rolling_impulse),
    DRIFT_STATE_FIELD(drift_contact, total_impulse),
    DRIFT_STATE_FIELD(drift_contact, age),
    DRIFT_STATE_FIELD(drift_contact, bodies),
    DRIFT_STATE_FIELD(drift_contact, pair),
    DRIFT_STATE_FIELD(drift_contact, next_part),
    DRIFT_STATE_FIELD(drift_contact, annex),
    DRIFT_STATE_FIELD(drift_contact, point_count),
    DRIFT_STATE_FIELD(drift_contact, color),
    DRIFT_STATE_FIELD(drift_contact, bounces),
    DRIFT_STATE_FIELD(drift_contact, rolls),
};

static const drift_state_field annex_fields[] = {
    DRIFT_STATE_FIELD(drift_annex, points),
    DRIFT_STATE_FIELD(drift_annex, next_free),
    DRIFT_STATE_FIELD(drift_annex, unused),
};

static const drift_state_field overlap_fields[] = {
    DRIFT_STATE_FIELD(drift_sensor_event, sensor),
    DRIFT_STATE_FIELD(drift_sensor_event, visitor),
    DRIFT_STATE_FIELD(drift_sensor_event, sensor_user),
    DRIFT_STATE_FIELD(drift_sensor_event, visitor_user),
};

static const drift_state_field touching_fields[] = {
    DRIFT_STATE_FIELD(drift_touching, body),
    DRIFT_STATE_FIELD(drift_touching, other),
    DRIFT_STATE_FIELD(drift_touching, body_user),
    DRIFT_STATE_FIELD(drift_touching, other_user),
};

static const drift_state_field member_fields[] = {
    DRIFT_STATE_FIELD(drift_group_member, group),
    DRIFT_STATE_FIELD(drift_group_member, body),
};

// clang-format off
#define WALKER(member) DRIFT_STATE_FIELD(drift_walker, member),
static const drift_state_field walker_fields[] = {
    WALKER(slot) DRIFT_WALKER_SETTINGS(WALKER)
    WALKER(min_ground_y) WALKER(wanted) WALKER(velocity) WALKER(momentum)
    WALKER(yielding) WALKER(slope) WALKER(ground) WALKER(ground_normal) WALKER(ground_height)
    WALKER(jump_wait) WALKER(grace) WALKER(air_jumps_used) WALKER(buried_time)
    WALKER(immersion) WALKER(landing_speed) WALKER(turned) WALKER(grounded)
    WALKER(sliding) WALKER(swimming) WALKER(crouched) WALKER(jumped)
    WALKER(sealed) WALKER(wants_crouch) WALKER(holds_jump) WALKER(rising)
    WALKER(leapt) WALKER(placed) WALKER(shoved) WALKER(escaped)
    WALKER(unused)
};
// clang-format on

static const drift_state_field pool_fields[] = {
    DRIFT_STATE_FIELD(drift_pool, position),
    DRIFT_STATE_FIELD(drift_pool, sensor),
    DRIFT_STATE_FIELD(drift_pool, liquid),
    DRIFT_STATE_FIELD(drift_pool, stirring),
};

bool drift_world_arrays_taken(const drift_state *state)
{
    return drift_state_has(state, WORLD_ARRAY);
}

void drift_world_arrays_register(drift_world_arrays *arrays, drift_state *state)
{
    arrays->world = DRIFT_STATE_REGISTER(state, WORLD_ARRAY, drift_world_record, world_fields);
    arrays->bodies = DRIFT_STATE_REGISTER(state, "physics.bodies", drift_body_record, body_fields);
    arrays->places[DRIFT_SET_AWAKE] =
        DRIFT_STATE_REGISTER(state, "physics.awake", drift_motion, motion_fields);
    arrays->places[DRIFT_SET_SLEEPING] =
        DRIFT_STATE_REGISTER(state, "physics.sleeping", drift_place, place_fields);
    arrays->places[DRIFT_SET_STATIC] =
        DRIFT_STATE_REGISTER(state, "physics.static", drift_place, place_fields);
    arrays->moved = drift_state_register(state, "physics.moved", sizeof(uint32_t), NULL, 0);
    arrays->shelves[DRIFT_PAIRS] =
        DRIFT_STATE_REGISTER(state, "physics.pairs", drift_pair, pair_fields);
    arrays->shelves[DRIFT_CONTACTS] =
        DRIFT_STATE_REGISTER(state, "physics.contacts", drift_contact, contact_fields);
    arrays->annexes = DRIFT_STATE_REGISTER(state, "physics.annexes", drift_annex, annex_fields);
    arrays->sensors = drift_state_register(state, "physics.sensors", sizeof(uint32_t), NULL, 0);
    arrays->overlaps =
        DRIFT_STATE_REGISTER(state, "physics.overlaps", drift_sensor_event, overlap_fields);
    arrays->walkers =
        DRIFT_STATE_REGISTER(state, "physics.characters", drift_walker, walker_fields);
    arrays->reporters =
        drift_state_register(state, "physics.reporters", sizeof(drift_body), NULL, 0);
    arrays->touching =
        DRIFT_STATE_REGISTER(state, "physics.touching", drift_touching, touching_fields);
    arrays->members =
        DRIFT_STATE_REGISTER(state, "physics.groups", drift_group_member, member_fields);
    arrays->pools = DRIFT_STATE_REGISTER(state, "physics.liquids", drift_pool, pool_fields);
    drift_joint_arrays_register(&arrays->joints, state);
}

void drift_world_arrays_unregister(drift_world_arrays *arrays, drift_state *state)
{
    drift_state_unregister(state, arrays->world);
    drift_state_unregister(state, arrays->bodies);
    drift_state_unregister(state, arrays->places[DRIFT_SET_AWAKE]);
    drift_state_unregister(state, arrays->places[DRIFT_SET_SLEEPING]);
    drift_state_unregister(state, arrays->places[DRIFT_SET_STATIC]);
    drift_state_unregister(state, arrays->moved);
    drift_state_unregister(state, arrays->shelves[DRIFT_PAIRS]);
    drift_state_unregister(state, arrays->shelves[DRIFT_CONTACTS]);
    drift_state_unregister(state, arrays->annexes);
    drift_state_unregister(state, arrays->sensors);
    drift_state_unregister(state, arrays->overlaps);
    drift_state_unregister(state, arrays->walkers);
    drift_state_unregister(state, arrays->reporters);
    drift_state_unregister(state, arrays->touching);
    drift_state_unregister(state, arrays->members);
    drift_state_unregister(state, arrays->pools);
    drift_joint_arrays_unregister(&arrays->joints, state);
}
