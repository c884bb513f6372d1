// Casts and sensors.
#include "physics/scene.h"

#include "drift/random.h"

static drift_body add_static(drift_world *world, drift_shape shape, drift_dvec3 position)
{
    drift_body_desc desc = scene_body(shape, position);
    desc.type = DRIFT_BODY_STATIC;
    return scene_add(world, desc);
}

static void require_ray(const drift_world *world, drift_dvec3 origin, drift_vec3 translation,
                        drift_body body, double distance, drift_vec3 normal)
{
    const drift_cast cast = {.origin = origin, .translation = translation};
    drift_hit hit;
    assert_true(drift_world_cast_ray(world, &cast, &hit));
    assert_int_equal(hit.body.slot, body.slot);
    assert_near(hit.fraction * drift_vec3_length(translation), distance, 1e-4);
    assert_near(scene_distance(hit.point, origin), distance, 1e-4);
    assert_vec3_near(hit.normal, normal, 1e-4);
}

TEST(rays_meet_each_shape_where_geometry_says)
{
    drift_world *world = scene_world(true);
    const drift_body ball = add_static(world, drift_shape_sphere(1), AT(5, 0, 0));
    const drift_body pill = add_static(world, drift_shape_capsule(0.5f, 3), AT(5, 0, 10));
    const drift_body box = add_static(world, BOX(2, 2, 2), AT(0, 0, 0));
    drift_body_set_pose(world, box, AT(5, 0, 20), scene_turn(VEC(0, 1, 0), 45));
    scene_quads quads = {0};
    scene_wall(&quads, 5, -1, 1, 29, 31);
    const drift_body wall = scene_add_mesh(world, &quads, AT(0, 0, 0));

    const drift_vec3 east = VEC(10, 0, 0);
    const double root = sqrt(0.5);
    require_ray(world, AT(0, 0.6, 0), east, ball, 4.2, VEC(-0.8, 0.6, 0));
    require_ray(world, AT(0, 0.9, 10.3), east, pill, 4.6, VEC(-0.8, 0, 0.6));
    require_ray(world, AT(0, 1.3, 10), east, pill, 4.6, VEC(-0.8, 0.6, 0));
    require_ray(world, AT(5, 4, 10), VEC(0, -9, 0), pill, 2.5, VEC(0, 1, 0));
    require_ray(world, AT(0, 0, 20.5), east, box, 5.5 - 2 * root, VEC(-root, 0, root));
    require_ray(world, AT(0, 0, 30), east, wall, 5, VEC(-1, 0, 0));
    require_ray(world, AT(7, 0.2, 30), VEC(-10, 0, 0), wall, 2, VEC(1, 0, 0));
    require_ray(world, AT(5, 0.5, 0), east, ball, 0, VEC(-1, 0, 0));
    require_ray(world, AT(5, 0.5, 20), east, box, 0, VEC(-1, 0, 0));

    const drift_cast misses[] = {{.origin = AT(0, 0, 0), .translation = VEC(3.9, 0, 0)},
                                 {.origin = AT(0, 0.8, 0.8), .translation = east},
                                 {.origin = AT(6.1, 0, 0), .translation = east},
                                 {.origin = AT(0, 0, 0), .translation = east, .ignore = ball},
                                 {.origin = AT(NAN, 0, 0), .translation = east}};
    for (uint32_t index = 0; index < DRIFT_COUNT(misses); index++) {
        assert_false(drift_world_cast_ray(world, &misses[index], NULL));
    }
    drift_world_destroy(world);
}

TEST(a_cast_takes_the_nearest_and_then_the_lowest_slot)
{
    drift_world *world = scene_world(true);
    drift_body twins[20];
    for (uint32_t n = 0; n < DRIFT_COUNT(twins); n++) {
        twins[n] = add_static(world, BOX(1, 1 + n, 1), AT(5, 0, 0));
    }
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(3, 0, 0));
    desc.user = 42;
    scene_add(world, desc);
    drift_cast cast = {.translation = VEC(10, 0, 0)};
    drift_hit hit;
    assert_true(drift_world_cast_ray(world, &cast, &hit));
    assert_int_equal(hit.user, 42);
    cast.only_static = true;
    for (uint32_t n = 0; n < DRIFT_COUNT(twins); n++) {
        assert_true(drift_world_cast_ray(world, &cast, &hit));
        assert_int_equal(hit.body.slot, twins[n].slot);
        drift_body_destroy(world, twins[n]);
    }
    drift_world_destroy(world);
}

TEST(a_capsule_cast_meets_a_beam_a_shallow_floor_and_what_it_starts_in)
{
    drift_world *world = scene_world(true);
    const drift_quat upright = drift_quat_identity();
    scene_add(world, scene_ground());
    scene_add(world, scene_block(AT(3, 1.4, -1), AT(3.2, 1.7, 1)));
    drift_hit hit;
    drift_cast cast = {.origin = AT(0, 0.9, 0), .translation = VEC(10, 0, 0)};
    assert_true(drift_world_cast_capsule(world, &cast, 0.35f, 1.8f, upright, &hit));
    assert_near(hit.fraction * 10, 3 - 0.35, 0.001);
    assert_near(hit.point.x, 3, 0.001);
    assert_vec3_near(hit.normal, VEC(-1, 0, 0), 0.001);
    assert_false(
        drift_world_cast_capsule(world, &cast, 0.35f, 1.8f, scene_turn(VEC(1, 0, 0), 90), NULL));

    cast = (drift_cast){.origin = AT(-20, 0.92, 5), .translation = VEC(40, -0.04, 0)};
    assert_true(drift_world_cast_capsule(world, &cast, 0.35f, 1.8f, upright, &hit));
    assert_near(hit.fraction, 0.5, 0.005);

    cast = (drift_cast){.origin = AT(0, 0.5, 0), .translation = VEC(0, 5, 0)};
    assert_true(drift_world_cast_capsule(world, &cast, 0.35f, 1.8f, upright, &hit));
    assert_near(hit.fraction, 0, 0);
    drift_world_destroy(world);
}

// From the nearest of many points on a capsule's core to a box of half size 1 at the origin.
static double sampled_distance(drift_dvec3 center, drift_vec3 half_core)
{
    double nearest = DBL_MAX;
    for (int sample = -500; sample <= 500; sample++) {
        const drift_dvec3 point =
            drift_dvec3_offset(center, drift_vec3_scale(half_core, (float)sample / 500));
        const drift_dvec3 outside =
            AT(fmax(fabs(point.x) - 1, 0), fmax(fabs(point.y) - 1, 0), fmax(fabs(point.z) - 1, 0));
        nearest = fmin(nearest, scene_distance(outside, AT(0, 0, 0)));
    }
    return nearest;
}

static void add_mesh_cube(drift_world *world)
{
    scene_quads quads = {0};
    for (uint32_t face = 0; face < 6; face++) {
        const drift_quat turn = face < 4 ? scene_turn(VEC(1, 0, 0), 90 * face)
                                         : scene_turn(VEC(0, 0, 1), face == 4 ? 90 : -90);
        scene_quad(&quads, drift_quat_rotate(turn, VEC(-1, 1, -1)),
                   drift_quat_rotate(turn, VEC(-1, 1, 1)), drift_quat_rotate(turn, VEC(1, 1, 1)),
                   drift_quat_rotate(turn, VEC(1, 1, -1)));
    }
    scene_add_mesh(world, &quads, AT(0, 0, 0));
}

TEST(capsules_from_any_side_stop_one_radius_from_a_box_or_its_mesh)
{
    drift_world *worlds[] = {scene_world(true), scene_world(true)};
    add_static(worlds[0], BOX(2, 2, 2), AT(0, 0, 0));
    add_mesh_cube(worlds[1]);
    drift_random random = {3};
    for (uint32_t trial = 0; trial < 400; trial++) {
        float numbers[7];
        for (uint32_t index = 0; index < DRIFT_COUNT(numbers); index++) {
            numbers[index] = drift_random_range(&random, -1, 1);
        }
        const drift_vec3 from =
            drift_vec3_scale(drift_vec3_normalize(VEC(numbers[0], numbers[1], numbers[2])), 6);
        const drift_quat turn =
            drift_quat_normalize(drift_quat_make(numbers[3], numbers[4], numbers[5], numbers[6]));
        const drift_cast cast = {.origin = drift_dvec3_from(from),
                                 .translation = drift_vec3_negate(from)};
        drift_hit hit;
        assert_true(drift_world_cast_capsule(worlds[trial % 2], &cast, 0.3f, 3, turn, &hit));
        const drift_dvec3 stop = drift_dvec3_from(drift_vec3_scale(from, 1 - hit.fraction));
        assert_near(sampled_distance(stop, drift_quat_rotate(turn, VEC(0, 1.2, 0))), 0.3, 0.001);
    }
    drift_world_destroy(worlds[0]);
    drift_world_destroy(worlds[1]);
}

static drift_body add_sensor(drift_world *world, drift_shape shape, drift_dvec3 position)
{
    drift_body_desc desc = scene_body(shape, position);
    desc.type = DRIFT_BODY_STATIC;
    desc.sensor = true;
    desc.user = 100;
    return scene_add(world, desc);
}

// Steps once. A visitor of 0 means no event.
static void require_events(drift_world *world, uint64_t entering, uint64_t leaving)
{
    drift_world_step(world);
    uint32_t count;
    const drift_sensor_event *event = drift_world_sensor_enters(world, &count);
    assert_int_equal(count, entering != 0);
    assert_true(count == 0 || (event->sensor_user == 100 && event->visitor_user == entering));
    event = drift_world_sensor_exits(world, &count);
    assert_int_equal(count, leaving != 0);
    assert_true(count == 0 || (event->sensor_user == 100 && event->visitor_user == leaving));
}

TEST(a_sensor_reports_a_character_on_the_ticks_that_it_enters_and_leaves)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_ground());
    add_sensor(world, drift_shape_sphere(0.5f), AT(2.02, 0.4, 0));
    drift_character_desc desc = scene_walker(AT(0, 0, 0));
    desc.user = 7;
    scene_add_walker(world, desc, VEC(3, 0, 0));
    // They overlap from x = 1.17 to 2.87, and it covers 0.05 a tick.
    for (uint32_t tick = 1; tick <= 70; tick++) {
        require_events(world, tick == 24 ? 7 : 0, tick == 58 ? 7 : 0);
    }
    const drift_cast cast = {.origin = AT(0, 0.4, 0), .translation = VEC(2, 0, 0)};
    assert_false(drift_world_cast_ray(world, &cast, NULL));
    drift_world_destroy(world);
}

TEST(a_moved_sensor_notices_a_sleeper_and_destruction_is_an_exit)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_ground());
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(5, 0.5, 0));
    desc.user = 1;
    const drift_body crate = scene_add(world, desc);
    const drift_body sensor = add_sensor(world, BOX(1, 1, 1), AT(0, 0, 0));
    scene_run(world, 60);
    drift_body_set_pose(world, sensor, AT(4.5, 0, 0), drift_quat_identity());
    require_events(world, 1, 0);
    require_events(world, 0, 0);
    assert_false(drift_body_awake(world, crate));

    drift_body_destroy(world, crate);
    desc.user = 2;
    assert_int_equal(scene_add(world, desc).slot, crate.slot);
    require_events(world, 2, 1);
    drift_body_destroy(world, sensor);
    require_events(world, 0, 2);
    drift_world_destroy(world);
}

TEST(sensor_events_are_sorted_by_sensor_and_then_visitor)
{
    drift_world *world = scene_weightless_world();
    add_sensor(world, BOX(100, 1, 1), AT(0, 0, 0));
    add_sensor(world, drift_shape_sphere(50), AT(0, 0, 0));
    for (uint32_t n = 0; n < 40; n++) {
        scene_add(world, scene_body(drift_shape_sphere(0.4f), AT(n * 17 % 40, 0, 0)));
    }
    drift_world_step(world);
    uint32_t count;
    const drift_sensor_event *events = drift_world_sensor_enters(world, &count);
    assert_int_equal(count, 80);
    for (uint32_t index = 0; index < count; index++) {
        assert_int_equal(events[index].sensor.slot, index / 40);
        assert_int_equal(events[index].visitor.slot, 2 + index % 40);
    }
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_meet_each_shape_where_geometry_says),
        cmocka_unit_test(a_cast_takes_the_nearest_and_then_the_lowest_slot),
        cmocka_unit_test(a_capsule_cast_meets_a_beam_a_shallow_floor_and_what_it_starts_in),
        cmocka_unit_test(capsules_from_any_side_stop_one_radius_from_a_box_or_its_mesh),
        cmocka_unit_test(a_sensor_reports_a_character_on_the_ticks_that_it_enters_and_leaves),
        cmocka_unit_test(a_moved_sensor_notices_a_sleeper_and_destruction_is_an_exit),
        cmocka_unit_test(sensor_events_are_sorted_by_sensor_and_then_visitor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
