// Seeded random calls on joints, traits and groups: all stays finite, and every bit repeats.
#include "physics/joints.h"

#include "base/hash.h"
#include "drift/random.h"
#include "sim/physics/solver/kernels.h"
#include "sim/physics/world.h"

typedef struct game {
    drift_world *world;
    drift_random random;
    drift_body bodies[40];
    drift_joint joints[60];
    uint32_t breaks, enters;
} game;

static drift_vec3 random_vector(drift_random *random, float size)
{
    drift_vec3 v;
    v.x = drift_random_range(random, -size, size);
    v.y = drift_random_range(random, -size, size);
    v.z = drift_random_range(random, -size, size);
    return v;
}

static bool one_in(drift_random *random, uint32_t count)
{
    return drift_random_below(random, count) == 0;
}

static float random_power(drift_random *random, float least, float most)
{
    return (float)drift_exp(drift_random_range(random, least, most));
}

static drift_body *pick_body(game *played)
{
    return &played->bodies[drift_random_below(&played->random, DRIFT_COUNT(played->bodies))];
}

static drift_body random_body(game *played, drift_dvec3 position)
{
    drift_random *random = &played->random;
    const float size = random_power(random, -6, 1);
    const drift_shape shapes[] = {drift_shape_sphere(size), BOX(size, 1, 3 * size)};
    drift_body_desc desc = scene_body(shapes[drift_random_below(random, 2)], position);
    const uint32_t kind = drift_random_below(random, 12);
    if (kind == 3) {
        return scene_add_walker(played->world, scene_walker(position), random_vector(random, 8));
    }
    desc.type = kind < 3 ? (drift_body_type)kind : DRIFT_BODY_DYNAMIC;
    desc.density = random_power(random, -6, 13);
    desc.sensor = one_in(random, 12);
    desc.layers = 1 + drift_random_below(random, 3);
    desc.mask = 1 + drift_random_below(random, 3);
    desc.lock_position = one_in(random, 4) ? drift_random_below(random, 8) : 0;
    desc.lock_rotation = one_in(random, 4) ? drift_random_below(random, 8) : 0;
    desc.rotation = scene_turn(random_vector(random, 1), 100);
    desc.rolling_resistance = one_in(random, 2) ? random_power(random, -5, 2) : 0;
    desc.gravity_scale = drift_random_range(random, -1, 3);
    desc.gyroscopic = one_in(random, 2);
    desc.bullet = one_in(random, 4);
    desc.report_contacts = one_in(random, 2);
    drift_body body;
    assert_true(drift_world_add_group(played->world, drift_random_below(random, 16), &desc, 1,
                                      &body, NULL));
    return body;
}

static drift_freedom random_freedom(drift_random *random)
{
    drift_freedom freedom = drift_freedom_defaults();
    if (one_in(random, 2)) {
        freedom.upper = drift_random_range(random, 0, 3);
        freedom.lower = one_in(random, 2) ? freedom.upper : -freedom.upper;
    }
    freedom.motor_speed = one_in(random, 4) ? drift_random_range(random, -50, 50) : 0;
    freedom.motor_force = one_in(random, 2) ? random_power(random, -5, 30) : 0;
    freedom.stiffness = random_power(random, -5, 30);
    return freedom;
}

static drift_joint random_joint(game *played, drift_dvec3 anchor)
{
    drift_random *random = &played->random;
    drift_joint_desc desc = drift_joint_defaults();
    desc.type = drift_random_below(random, DRIFT_JOINT_EXCLUDE + 1);
    desc.a = *pick_body(played);
    desc.b = *pick_body(played);
    desc.anchor = anchor;
    desc.axis = random_vector(random, 1);
    desc.collide = one_in(random, 2);
    desc.break_force = one_in(random, 3) ? random_power(random, 0, 15) : 0;
    const bool all = desc.type == DRIFT_JOINT_SIX_AXIS;
    const bool turns = desc.type == DRIFT_JOINT_HINGE || desc.type == DRIFT_JOINT_CONE_TWIST;
    const bool rigid = desc.type == DRIFT_JOINT_BALL || desc.type == DRIFT_JOINT_FIXED ||
                       desc.type == DRIFT_JOINT_EXCLUDE;
    desc.turn = all || turns ? random_freedom(random) : desc.turn;
    desc.slide = !turns && !rigid ? random_freedom(random) : desc.slide;
    desc.turn_z = all ? random_freedom(random) : desc.turn_z;
    desc.slide_y = all ? random_freedom(random) : desc.slide_y;
    drift_error error;
    return drift_joint_create(played->world, &desc, &error);
}

static void random_call(game *played)
{
    drift_world *world = played->world;
    drift_random *random = &played->random;
    drift_body *body = pick_body(played);
    drift_joint *joint = &played->joints[drift_random_below(random, DRIFT_COUNT(played->joints))];
    // Whole numbers, so that some land exactly on others.
    const drift_vec3 near = random_vector(random, 3);
    const drift_dvec3 place = AT(floorf(near.x), floorf(near.y), floorf(near.z));
    const uint32_t choice = drift_random_below(random, 10);
    if (choice < 2) {
        drift_body_destroy(world, *body);
        *body = random_body(played, place);
    } else if (choice < 7) {
        drift_joint_destroy(world, *joint);
        *joint = random_joint(played, place);
    } else if (choice == 7) {
        drift_body_set_pose(world, *body, one_in(random, 20) ? AT(1e9, 0, 0) : place,
                            drift_quat_identity());
    } else if (choice == 8) {
        const float speed = one_in(random, 8) ? 900 : 3;
        drift_body_set_velocity(world, *body, random_vector(random, speed));
        drift_body_set_angular_velocity(world, *body, random_vector(random, speed));
    } else if (one_in(random, 8)) {
        drift_world_remove_group(world, drift_random_below(random, 16));
    } else if (one_in(random, 4)) {
        drift_body_set_layers(world, *body, 1, drift_random_below(random, 4));
    } else {
        const float size = random_power(random, 0, 30);
        drift_body_apply_force(world, *body, random_vector(random, size));
        drift_body_apply_torque(world, *body, random_vector(random, size));
    }
}

static uint64_t play_tick(game *played)
{
    drift_world *world = played->world;
    for (uint32_t call = 0; call < 2; call++) {
        random_call(played);
        scene_require_sound(world);
    }
    drift_world_step(world);
    scene_require_sound(world);
    for (uint32_t index = 0; index < DRIFT_COUNT(played->bodies); index++) {
        assert_true(drift_dvec3_finite(drift_body_position(world, played->bodies[index])));
        assert_true(drift_vec3_finite(drift_body_velocity(world, played->bodies[index])));
        assert_true(drift_vec3_finite(drift_body_angular_velocity(world, played->bodies[index])));
    }
    for (uint32_t index = 0; index < DRIFT_COUNT(played->joints); index++) {
        const drift_joint_status status = drift_joint_get_status(world, played->joints[index]);
        assert_true(drift_vec3_finite(status.force) && drift_vec3_finite(status.torque));
    }
    uint32_t breaks;
    drift_world_breaks(world, &breaks);
    played->breaks += breaks;
    assert_true(drift_state_audit(drift_world_state(world), NULL));
    uint32_t count;
    const drift_contact_event *enters = drift_world_contact_enters(world, &count);
    uint64_t hash = drift_state_fingerprint(drift_world_state(world));
    for (uint32_t index = 0; index < count; index++) {
        assert_true(drift_dvec3_finite(enters[index].point) && isfinite(enters[index].impulse));
        hash = drift_hash_bytes(&enters[index], sizeof(*enters), hash);
    }
    played->enters += count;
    return hash;
}

// With enough chains that a colour is shared between threads.
static game start_game(drift_jobs *jobs, uint32_t chains)
{
    drift_world_desc desc = drift_world_defaults();
    desc.jobs = jobs;
    game made = {.world = drift_world_create(&desc, NULL), .random = {11}};
    scene_add(made.world, scene_block(AT(-50, -5, -50), AT(50, -4, 50)));
    for (uint32_t chain = 0; chain < chains; chain++) {
        drift_joint joints[CHAIN_LINKS];
        scene_chain(made.world, AT(10, 0, 0.5 * chain), joints);
    }
    return made;
}

TEST(thousands_of_random_calls_keep_every_value_finite)
{
    game played = start_game(NULL, 0);
    for (uint32_t tick = 0; tick < 4000; tick++) {
        play_tick(&played);
    }
    assert_at_least(played.breaks, 100);
    assert_at_least(played.enters, 100);
    drift_world_destroy(played.world);
}

TEST(threads_vector_width_and_restoring_change_no_bit)
{
    enum {
        TICKS = 160,
        SAVED_TICK = 90
    };
    uint64_t want[TICKS];
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    game played = start_game(NULL, 16);
    game saved = played;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        if (tick == SAVED_TICK) {
            drift_state_save(drift_world_state(played.world), snapshot);
            saved = played;
        }
        want[tick] = play_tick(&played);
    }
    drift_world_destroy(played.world);
    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        drift_jobs *jobs = drift_jobs_create(NULL, threads);
        played = start_game(jobs, 16);
        played.world->kernels = threads == 2 ? drift_kernels_best() : &drift_kernels_portable;
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            assert_true(play_tick(&played) == want[tick]);
        }
        drift_world_destroy(played.world);
        drift_jobs_destroy(jobs);
    }
    saved.world = scene_weightless_world();
    assert_true(drift_state_restore(drift_world_state(saved.world), snapshot, NULL));
    for (uint32_t tick = SAVED_TICK; tick < TICKS; tick++) {
        assert_true(play_tick(&saved) == want[tick]);
    }
    drift_world_destroy(saved.world);
    drift_snapshot_destroy(snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thousands_of_random_calls_keep_every_value_finite),
        cmocka_unit_test(threads_vector_width_and_restoring_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
