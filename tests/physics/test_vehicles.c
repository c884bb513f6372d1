// Vehicles against closed forms, from physics alone.
#include "physics/scene.h"
#include "sim/physics/vehicle/chassis.h"

#define MASS (1.8 * 0.6 * 4 * 250)
#define REST_HEIGHT (0.3 + 0.35)
#define WHEELBASE (4 * 0.68)
#define DRIVE(...) ((drift_vehicle_controls){__VA_ARGS__})

static const uint32_t rates[] = {30, 60, 120};

typedef struct track {
    drift_world *world;
    drift_vehicles *vehicles;
    drift_vehicle_desc desc;
    drift_vehicle car;
    drift_body ground;
    uint32_t rate;
} track;

static drift_body_desc plain(void)
{
    return scene_block(AT(-4000, -1, -4000), AT(4000, 0, 4000));
}

static drift_body_desc chassis_at(double speed)
{
    drift_body_desc body = scene_body(BOX(1.8, 0.6, 4), AT(0, REST_HEIGHT, 0));
    body.density = 250;
    body.velocity.z = (float)-speed;
    return body;
}

// In a vacuum, so that the sums are simple.
static track open_with(uint32_t rate, drift_body_desc ground, drift_body_desc body)
{
    drift_world_desc settings = drift_world_defaults();
    settings.tick_rate = rate;
    track t = {drift_world_create(&settings, NULL), .desc = drift_vehicle_defaults(), .rate = rate};
    t.vehicles = drift_vehicles_create(t.world, NULL);
    t.ground = scene_add(t.world, ground);
    t.desc.body = scene_add(t.world, body);
    t.desc.tuning.drag = 0;
    t.desc.tuning.coasting = 0;
    t.car = drift_vehicle_create(t.vehicles, &t.desc, NULL);
    return t;
}

static track open_track(uint32_t rate, double speed)
{
    return open_with(rate, plain(), chassis_at(speed));
}

static void retune(const track *t)
{
    assert_true(drift_vehicle_tune(t->vehicles, t->car, &t->desc.tuning, NULL));
}

static void close_track(const track *t)
{
    drift_error error;
    if (!drift_vehicles_guard(t->vehicles, &error)) {
        fail_msg("%s", error.message);
    }
    scene_require_sound(t->world);
    drift_vehicles_destroy(t->vehicles);
    drift_world_destroy(t->world);
}

static void play(const track *t, double seconds, drift_vehicle_controls controls)
{
    drift_vehicle_control(t->vehicles, t->car, controls);
    for (long tick = lround(fmax(seconds * t->rate, 1)); tick > 0; tick--) {
        drift_vehicles_step(t->vehicles);
        drift_world_step(t->world);
    }
}

static drift_vehicle_status status(const track *t)
{
    return drift_vehicle_get_status(t->vehicles, t->car);
}

static drift_wheel_status wheel(const track *t, uint32_t index)
{
    return drift_vehicle_get_wheel(t->vehicles, t->car, index);
}

static drift_dvec3 place(const track *t)
{
    return drift_body_position(t->world, t->desc.body);
}

static drift_vec3 axis(const track *t, drift_vec3 own)
{
    return drift_quat_rotate(drift_body_rotation(t->world, t->desc.body), own);
}

static double yaw_rate(const track *t)
{
    return -drift_body_angular_velocity(t->world, t->desc.body).y;
}

TEST(it_rests_at_its_height_on_a_quarter_of_its_weight_each_and_sleeps)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(rates); i++) {
        drift_body_desc body = chassis_at(0);
        body.position.y += 1;
        const track t = open_with(rates[i], plain(), body);
        play(&t, 3, DRIVE(0));
        assert_false(drift_body_awake(t.world, t.desc.body));
        assert_vec3_near(drift_vec3_from(place(&t)), VEC(0, REST_HEIGHT, 0), 0.003);
        for (uint32_t corner = 0; corner < 4; corner++) {
            assert_near(wheel(&t, corner).load, MASS * GRAVITY / 4, 30);
            assert_near(place(&t).y + wheel(&t, corner).position.y, 0.35, 1e-3);
        }
        drift_body_destroy(t.world, t.ground);
        play(&t, 1, DRIVE(0));
        assert_near(place(&t).y, REST_HEIGHT - GRAVITY / 2, 0.06);
        assert_int_equal(status(&t).grounded, 0);
        close_track(&t);
    }
}

TEST(it_bounces_as_a_damped_spring_does)
{
    drift_body_desc body = chassis_at(0);
    body.position.y -= 0.05;
    track t = open_with(120, plain(), body);
    t.desc.tuning.damping = 0.2f;
    t.desc.tuning.anti_roll = 0;
    retune(&t);
    const double natural = 2 * DRIFT_PI * 1.8;
    const double damped = natural * sqrt(1 - 0.2 * 0.2);
    for (int step = 1; step <= 12; step++) {
        play(&t, 0.05, DRIVE(0));
        const double time = 0.05 * step;
        const double swing = cos(damped * time) + 0.2 * natural / damped * sin(damped * time);
        assert_near(place(&t).y - REST_HEIGHT, -0.05 * exp(-0.2 * natural * time) * swing, 0.002);
    }
    close_track(&t);
}

TEST(it_gains_speed_by_its_gears_and_ends_where_the_air_or_the_last_gear_stops_it)
{
    // Each gear's drive is 7 m/s^2 over its speed in first gears, and it shifts at 96% of that.
    const double first = 55 * 1.6 / 5.6;
    const double second = 55 * 2.6 / 5.6;
    const double third = 55 * 3.6 / 5.6;
    const double expected = 0.96 * first / 7 + 0.96 * (second - first) / (7 * first / second) +
                            (100 / 3.6 - 0.96 * second) / (7 * first / third) + 2 * 0.2;
    for (uint32_t i = 0; i < DRIFT_COUNT(rates); i++) {
        track t = open_track(rates[i], 0);
        play(&t, expected, DRIVE(.throttle = 1));
        assert_near(status(&t).speed, 100 / 3.6, 0.4);
        assert_int_equal(status(&t).gear, 3);
        assert_near(status(&t).rpm, 7000 * status(&t).speed / third, 100);
        assert_near(place(&t).x, 0, 0.05);
        play(&t, 15, DRIVE(.throttle = 1));
        assert_near(status(&t).speed, 55, 0.1);
        t.desc.tuning.drag = 0.002f;
        t.desc.tuning.manual = true;
        retune(&t);
        play(&t, 60, DRIVE(.throttle = 1));
        assert_near(status(&t).speed, sqrt(1.05 * 7 * first / 55 / 0.002), 0.3);
        close_track(&t);
    }
}

static double stopping_distance(track t)
{
    retune(&t);
    play(&t, 8, DRIVE(.brake = 1));
    const double distance = -place(&t).z;
    assert_false(drift_body_awake(t.world, t.desc.body));
    close_track(&t);
    return distance;
}

TEST(it_stops_by_its_brakes_or_by_what_its_tyres_have_left)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(rates); i++) {
        assert_near(stopping_distance(open_track(rates[i], 25)), 25.0 * 25 / (2 * 10), 0.9);
        track locked = open_track(rates[i], 25);
        locked.desc.tuning.anti_lock = false;
        locked.desc.tuning.braking = 200;
        assert_near(stopping_distance(locked), 25.0 * 25 / (2 * 0.7 * 1.2 * GRAVITY), 0.9);
        drift_body_desc ice = plain();
        ice.friction = 0.6f / 16;
        assert_near(stopping_distance(open_with(rates[i], ice, chassis_at(10))),
                    10.0 * 10 / (2 * 0.9 * 1.2 / 4 * GRAVITY / 1.05), 0.7);
    }
}

TEST(a_tyre_follows_its_slip_curve)
{
    const double slips[] = {0.05, 0.1, 0.2, 0.6, 1, 3};
    const double shares[] = {0.25, 0.5, 1, 0.85, 0.7, 0.7};
    for (uint32_t i = 0; i < DRIFT_COUNT(slips); i++) {
        drift_body_desc body = chassis_at(30);
        body.lock_rotation = DRIFT_AXES_XYZ;
        track t = open_with(1000, plain(), body);
        t.desc.tuning.stability = 0;
        retune(&t);
        const float sliding = (float)(30 * slips[i]);
        for (int tick = 0; tick < 5; tick++) {
            drift_body_set_velocity(t.world, t.desc.body, VEC(sliding, 0, -30));
            play(&t, 0, DRIVE(0));
        }
        assert_near(wheel(&t, 0).side_slip, slips[i], 0.002);
        assert_near(1000 * (sliding - drift_body_velocity(t.world, t.desc.body).x),
                    shares[i] * 1.4 * GRAVITY, 0.1);
        close_track(&t);
    }
}

TEST(only_traction_control_keeps_a_strong_engine_from_spinning_its_wheels)
{
    for (int assisted = 0; assisted < 2; assisted++) {
        track t = open_track(60, 0);
        t.desc.tuning.acceleration = 40;
        t.desc.tuning.gears = 1;
        t.desc.tuning.traction_control = assisted;
        retune(&t);
        play(&t, 1, DRIVE(.throttle = 1));
        assert_true(assisted ? wheel(&t, 3).slip < 0.2f : wheel(&t, 3).slip > 1);
        assert_near(status(&t).speed, (assisted ? 0.9 / 1.05 : 0.7) * 1.2 * GRAVITY, 0.3);
        close_track(&t);
    }
}

TEST(an_automatic_brakes_and_then_reverses_and_a_manual_keeps_its_gear)
{
    const double first = 55 * 1.6 / 5.6;
    track t = open_track(60, 10);
    play(&t, 0.5, DRIVE(.throttle = -1));
    assert_near(status(&t).speed, 5, 0.3);
    play(&t, 5, DRIVE(.throttle = -1));
    assert_int_equal(status(&t).gear, DRIFT_GEAR_REVERSE);
    assert_near(status(&t).speed, -first, 0.1);
    t.desc.tuning.manual = true;
    retune(&t);
    play(&t, 3, DRIVE(.throttle = -1));
    assert_near(status(&t).speed, 0, 1e-3);
    drift_vehicle_shift(t.vehicles, t.car, DRIFT_GEAR_NEUTRAL);
    play(&t, 1, DRIVE(.throttle = 1));
    assert_near(status(&t).speed, 0, 1e-3);
    assert_near(status(&t).rpm, 7000, 1);
    drift_vehicle_shift(t.vehicles, t.car, 1);
    play(&t, 5, DRIVE(.throttle = 1));
    assert_near(status(&t).speed, first, 0.1);
    drift_vehicle_shift(t.vehicles, t.car, INT32_MAX);
    assert_int_equal(status(&t).gear, 5);
    close_track(&t);
}

TEST(slowly_it_turns_on_the_circle_of_its_wheelbase)
{
    const track t = open_track(60, 2);
    play(&t, 2, DRIVE(.steer = 1));
    assert_near(status(&t).speed / yaw_rate(&t), WHEELBASE / tan(0.55), 0.1);
    assert_near(1 / tan(wheel(&t, 0).steer) - 1 / tan(wheel(&t, 1).steer), 1.8 / WHEELBASE, 1e-3);
    close_track(&t);
}

static double skid_angle(const track *t)
{
    const drift_vec3 velocity = drift_body_velocity(t->world, t->desc.body);
    return fabs(atan2(drift_vec3_dot(velocity, axis(t, VEC(1, 0, 0))), status(t).speed));
}

TEST(full_lock_at_any_speed_neither_rolls_nor_spins_it_and_the_handbrake_swings_it_round)
{
    for (uint32_t i = 0; i < 3 * DRIFT_COUNT(rates); i++) {
        const uint32_t pace = i / 3;
        const track t = open_track(rates[i % 3], 15 + 17 * pace);
        for (int step = 0; step < 60; step++) {
            play(&t, 0.1, DRIVE(.throttle = 0.5f, .steer = step < 20 || step >= 30 ? 1 : -1));
            assert_int_equal(status(&t).grounded, 4);
            assert_at_most(skid_angle(&t), 0.3);
        }
        assert_in_range(100 * yaw_rate(&t) * status(&t).speed / GRAVITY, 90, 150);
        close_track(&t);
    }
    const track t = open_track(60, 18);
    play(&t, 0.8, DRIVE(.steer = 1, .handbrake = 1));
    assert_near(wheel(&t, 2).speed, 0, 0);
    assert_at_least(skid_angle(&t), 0.5);
    assert_at_least(axis(&t, VEC(0, 1, 0)).y, 0.99);
    close_track(&t);
}

TEST(it_leans_by_the_moment_over_the_stiffness_of_its_springs_and_bars)
{
    for (int bars = 0; bars < 2; bars++) {
        drift_body_desc body = chassis_at(0);
        body.torque.z = 2000;
        track t = open_with(60, plain(), body);
        t.desc.tuning.anti_roll = (float)bars;
        t.desc.tuning.lean = 0;
        retune(&t);
        play(&t, 3, DRIVE(0));
        // Leaning moves the tyres from under its weight, too.
        const double stiffness = MASS * pow(2 * DRIFT_PI * 1.8 * 0.9, 2) * (1 + bars);
        assert_near(axis(&t, VEC(1, 0, 0)).y, 2000 / (stiffness - MASS * GRAVITY * REST_HEIGHT),
                    4e-4);
        close_track(&t);
    }
}

static track open_hill(uint32_t rate, double heading)
{
    drift_body_desc body = chassis_at(0);
    body.position = scene_on_slope(25, 10, REST_HEIGHT);
    body.rotation =
        drift_quat_multiply(scene_turn(VEC(0, 0, 1), 25), scene_turn(VEC(0, 1, 0), heading));
    return open_with(rate, scene_slope(25, -20), body);
}

TEST(on_a_slope_it_does_not_creep_while_braked_and_rolls_when_it_is_not)
{
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(rates); i++) {
        const track t = open_hill(rates[i % 3], i < 3 ? 90 : 20);
        play(&t, 2, DRIVE(.brake = 1));
        assert_false(drift_body_awake(t.world, t.desc.body));
        const drift_dvec3 start = place(&t);
        assert_at_most(scene_distance(start, scene_on_slope(25, 10, REST_HEIGHT)), 0.05);
        for (int step = 0; step < 100; step++) {
            drift_body_wake(t.world, t.desc.body);
            play(&t, 0.1, DRIVE(.brake = 1));
        }
        assert_at_most(scene_distance(place(&t), start), 0.002);
        close_track(&t);
    }
    track t = open_hill(60, 90);
    t.desc.tuning.holds = false;
    retune(&t);
    play(&t, 2, DRIVE(0));
    assert_near(status(&t).speed, 2 * GRAVITY * sin(25 * DRIFT_PI / 180) / 1.05, 0.1);
    close_track(&t);
}

TEST(it_rides_a_lift_that_slides_and_a_turntable)
{
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(rates); i++) {
        drift_body_desc deck = scene_body(BOX(30, 1, 30), AT(6, -0.5, 0));
        deck.type = DRIFT_BODY_KINEMATIC;
        const track t = open_with(rates[i % 3], deck, chassis_at(0));
        play(&t, 2, DRIVE(0));
        assert_false(drift_body_awake(t.world, t.desc.body));
        drift_body_set_velocity(t.world, t.ground, i < 3 ? VEC(2, 1, 0.3) : VEC(0, 0, 0));
        drift_body_set_angular_velocity(t.world, t.ground, VEC(0, i < 3 ? 0 : 0.5, 0));
        drift_vec3 seen[2];
        for (int look = 0; look < 2; look++) {
            play(&t, look ? 12 : 3, DRIVE(.brake = 1));
            seen[look] = drift_quat_rotate(
                drift_quat_inverse(drift_body_rotation(t.world, t.ground)),
                drift_dvec3_difference(place(&t), drift_body_position(t.world, t.ground)));
        }
        assert_vec3_near(seen[1], seen[0], 0.02);
        assert_near(seen[1].y, 0.5 + REST_HEIGHT, 0.005);
        assert_near(status(&t).speed, 0, 0.02);
        close_track(&t);
    }
}

TEST(it_pushes_a_raft_back_by_its_own_momentum_and_then_sleeps_on_it)
{
    const double masses[] = {MASS / 10, 3 * MASS};
    for (uint32_t i = 0; i < DRIFT_COUNT(masses); i++) {
        drift_body_desc raft = scene_body(BOX(10, 1, 100), AT(0, -0.5, 0));
        raft.density = (float)(masses[i] / 1000);
        raft.lock_position = DRIFT_AXES_Y;
        raft.lock_rotation = DRIFT_AXES_XYZ;
        const track t = open_with(60, raft, chassis_at(0));
        play(&t, 1, DRIVE(.throttle = 0.2f));
        const double own = drift_body_velocity(t.world, t.desc.body).z;
        assert_at_most(own, -0.8);
        assert_near(masses[i] * drift_body_velocity(t.world, t.ground).z, -MASS * own, 1);
        play(&t, 8, DRIVE(.brake = 1));
        assert_int_equal(drift_world_count(t.world).awake, 0);
        close_track(&t);
    }
}

TEST(six_wheels_share_the_load_and_pass_over_litter)
{
    track t = open_track(60, 0);
    drift_vehicle_destroy(t.vehicles, t.car);
    assert_false(drift_vehicle_alive(t.vehicles, t.car));
    drift_wheel_desc wheels[6];
    for (int i = 0; i < 6; i++) {
        wheels[i] = drift_wheel_defaults();
        wheels[i].position = VEC(i % 2 ? 1 : -1, -0.3, 1.5 * (i % 3 - 1));
    }
    t.desc.wheels = wheels;
    t.desc.wheel_count = 6;
    t.car = drift_vehicle_create(t.vehicles, &t.desc, NULL);
    const drift_body can = scene_add(t.world, scene_body(BOX(0.1, 0.1, 0.1), AT(1, 0.05, 0)));
    play(&t, 2, DRIVE(0));
    for (uint32_t i = 0; i < 6; i++) {
        assert_near(wheel(&t, i).load, MASS * GRAVITY / 6, 10);
    }
    assert_at_most(scene_distance(drift_body_position(t.world, can), AT(1, 0.05, 0)), SINK);
    close_track(&t);
}

TEST(it_rewinds_and_a_damaged_record_is_refused_or_harmless)
{
    const track t = open_track(60, 10);
    drift_state *state = drift_world_state(t.world);
    drift_snapshot *saved = drift_snapshot_create(NULL);
    play(&t, 1, DRIVE(.throttle = 1, .steer = 1));
    drift_state_save(state, saved);
    uint64_t prints[2];
    for (int pass = 0; pass < 2; pass++) {
        play(&t, 1, DRIVE(.steer = -1, .handbrake = 1));
        assert_true(drift_state_audit(state, NULL));
        prints[pass] = drift_state_fingerprint(state);
        drift_state_restore(state, saved, NULL);
    }
    assert_true(prints[0] == prints[1]);
    static const uint32_t values[] = {0, 1, 2, 0x7F7FFFFF, 0x7FC00000, 0xFF7FFFFF, UINT32_MAX};
    drift_state_array *arrays[] = {t.vehicles->runs.owners, t.vehicles->runs.parts};
    uint32_t refused = 0;
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(values); i++) {
        for (uint32_t word = 0; word < arrays[i % 2]->record_size / 4; word++) {
            memcpy((char *)drift_state_edit(arrays[i % 2], 0) + 4 * word, &values[i / 2], 4);
            drift_error error;
            if (drift_vehicles_guard(t.vehicles, &error)) {
                play(&t, 0.05, DRIVE(.throttle = 1));
                scene_require_sound(t.world);
                assert_true(drift_vehicles_guard(t.vehicles, &error));
            } else {
                assert_contains(error.message, "vehicle.");
                refused++;
            }
            drift_state_restore(state, saved, NULL);
        }
    }
    assert_in_range(refused, 150, 350);
    drift_snapshot_destroy(saved);
    close_track(&t);
}

TEST(no_tuning_at_the_ends_of_its_ranges_leaves_a_number_that_is_impossible)
{
    uint64_t chance = 1;
    for (uint32_t attempt = 0; attempt < 300; attempt++) {
        drift_body_desc body = chassis_at(attempt % 5 ? 10 : 900);
        body.density = attempt % 2 ? 0.001f : 1e6f;
        drift_body_desc ground = plain();
        ground.friction = attempt % 3 ? 1000 : 0;
        track t = open_with(attempt % 7 ? 60 : 1, ground, body);
        for (uint32_t i = 0; i < drift_tuning_schema.field_count; i++) {
            const drift_field *field = &drift_tuning_schema.fields[i];
            chance = drift_hash_bytes(&i, sizeof(i), chance);
            const float value = (float)(chance & 1 ? field->high : field->low);
            if (field->type == DRIFT_FIELD_F32 && (chance & 2)) {
                memcpy((char *)&t.desc.tuning + field->offset, &value, sizeof(value));
            }
        }
        t.desc.tuning.anti_lock = t.desc.tuning.traction_control = chance & 4;
        retune(&t);
        play(&t, 0.5, DRIVE(.throttle = 1, .steer = 1));
        play(&t, 0.5, DRIVE(.throttle = -1, .steer = -1, .handbrake = 1));
        assert_true(isfinite(status(&t).rpm) && drift_vec3_finite(wheel(&t, 0).position));
        close_track(&t);
    }
}

static void assert_refused(const track *t, drift_vehicle_desc desc, const char *why)
{
    const uint64_t before = drift_state_fingerprint(drift_world_state(t->world));
    drift_error error;
    assert_int_equal(drift_vehicle_create(t->vehicles, &desc, &error).generation, 0);
    assert_contains(error.message, why);
    assert_true(drift_state_fingerprint(drift_world_state(t->world)) == before);
}

TEST(bad_input_is_refused_by_name_and_changes_nothing)
{
    const track t = open_track(60, 0);
    drift_vehicle_desc desc = t.desc;
    desc.body = t.ground;
    assert_refused(&t, desc, "dynamic");
    desc = t.desc;
    desc.tuning.gears = 0;
    assert_refused(&t, desc, "vehicle.gears");
    desc = t.desc;
    desc.wheel_count = 1;
    assert_refused(&t, desc, "NULL");
    desc.wheels = &(drift_wheel_desc){.radius = -1};
    assert_refused(&t, desc, "wheels[0]: wheel.radius");
    desc.wheel_count = DRIFT_VEHICLE_MAX_WHEELS + 1;
    assert_refused(&t, desc, "at most 64");
    play(&t, 1, DRIVE(NAN, INFINITY, -INFINITY, NAN));
    assert_near(status(&t).speed, 0, 1e-3);
    drift_body_destroy(t.world, t.desc.body);
    play(&t, 0.1, DRIVE(.throttle = 1));
    assert_near(wheel(&t, 4).radius, 0, 0);
    close_track(&t);
}

static double bank(void *user, uint32_t layer, double x, double z)
{
    (void)user;
    (void)layer;
    (void)x;
    return z < 0 ? -z / 10 : 0;
}

TEST(it_drives_on_analytic_ground_and_falls_when_that_goes)
{
    const track t = open_with(60, scene_block(AT(-1, -900, -1), AT(1, -899, 1)), chassis_at(0));
    drift_world_set_ground(t.world, (drift_ground){bank, NULL, 1});
    play(&t, 3, DRIVE(.throttle = 1));
    play(&t, 5, DRIVE(.brake = 1));
    const drift_dvec3 at = drift_body_position(t.world, t.desc.body);
    assert_at_most(at.z, -15);
    assert_near(at.y + at.z / 10, REST_HEIGHT, 0.01);
    assert_false(drift_body_awake(t.world, t.desc.body));
    drift_world_set_ground(t.world, (drift_ground){bank, NULL, 0});
    play(&t, 1, DRIVE(.brake = 1));
    assert_near(drift_body_position(t.world, t.desc.body).y, at.y - GRAVITY / 2, 0.2);
    close_track(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_rests_at_its_height_on_a_quarter_of_its_weight_each_and_sleeps),
        cmocka_unit_test(it_bounces_as_a_damped_spring_does),
        cmocka_unit_test(
            it_gains_speed_by_its_gears_and_ends_where_the_air_or_the_last_gear_stops_it),
        cmocka_unit_test(it_stops_by_its_brakes_or_by_what_its_tyres_have_left),
        cmocka_unit_test(a_tyre_follows_its_slip_curve),
        cmocka_unit_test(only_traction_control_keeps_a_strong_engine_from_spinning_its_wheels),
        cmocka_unit_test(an_automatic_brakes_and_then_reverses_and_a_manual_keeps_its_gear),
        cmocka_unit_test(slowly_it_turns_on_the_circle_of_its_wheelbase),
        cmocka_unit_test(
            full_lock_at_any_speed_neither_rolls_nor_spins_it_and_the_handbrake_swings_it_round),
        cmocka_unit_test(it_leans_by_the_moment_over_the_stiffness_of_its_springs_and_bars),
        cmocka_unit_test(on_a_slope_it_does_not_creep_while_braked_and_rolls_when_it_is_not),
        cmocka_unit_test(it_rides_a_lift_that_slides_and_a_turntable),
        cmocka_unit_test(it_pushes_a_raft_back_by_its_own_momentum_and_then_sleeps_on_it),
        cmocka_unit_test(six_wheels_share_the_load_and_pass_over_litter),
        cmocka_unit_test(it_rewinds_and_a_damaged_record_is_refused_or_harmless),
        cmocka_unit_test(no_tuning_at_the_ends_of_its_ranges_leaves_a_number_that_is_impossible),
        cmocka_unit_test(bad_input_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(it_drives_on_analytic_ground_and_falls_when_that_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
