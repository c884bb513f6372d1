#include "physics/scene.h"
#include "sim/physics/cloth/sheet.h"

typedef struct stage {
    drift_world *world;
    drift_cloths *cloths;
} stage;

static stage open_in(drift_world *world)
{
    return (stage){world, drift_cloths_create(world, NULL, NULL, NULL)};
}

static void close_stage(stage s)
{
    drift_cloths_destroy(s.cloths);
    drift_world_destroy(s.world);
}

static void play(stage s, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        drift_world_step(s.world);
        drift_cloths_step(s.cloths);
    }
    drift_error error;
    if (!drift_cloths_guard(s.cloths, &error)) {
        fail_msg("%s", error.message);
    }
}

// Upright, and in a vacuum.
static drift_cloth_desc sheet(double width, double height, uint32_t columns, uint32_t rows)
{
    drift_cloth_desc desc = drift_cloth_defaults();
    desc.grid = (drift_cloth_grid){{(float)width, (float)height}, columns, rows};
    desc.fabric.drag = 0;
    desc.fabric.lift = 0;
    desc.fabric.damping = 0;
    return desc;
}

// Facing up, with its first row toward -Z.
static drift_cloth_desc level(drift_cloth_desc desc, double height)
{
    desc.rotation = scene_turn(VEC(1, 0, 0), -90);
    desc.position.y = height;
    return desc;
}

static drift_cloth add(stage s, drift_cloth_desc desc)
{
    drift_error error;
    const drift_cloth cloth = drift_cloth_create(s.cloths, &desc, &error);
    if (!cloth.generation) {
        fail_msg("%s", error.message);
    }
    return cloth;
}

static drift_dvec3 at(stage s, drift_cloth cloth, uint32_t vertex)
{
    return drift_cloth_position(s.cloths, cloth, vertex);
}

// Pins a run of vertices, so far from where they are.
static void pin(stage s, drift_cloth cloth, uint32_t first, uint32_t count, drift_vec3 offset)
{
    for (uint32_t vertex = first; vertex < first + count; vertex++) {
        const drift_pin held = {vertex,
                                .position = drift_dvec3_offset(at(s, cloth, vertex), offset)};
        assert_true(drift_cloth_pin(s.cloths, cloth, &held, NULL));
    }
}

static drift_vec3 momentum(stage s, drift_cloth cloth)
{
    const drift_sheet *record = drift_sheet_find(s.cloths, cloth);
    const drift_sheet_point *points = drift_run_read(s.cloths, record, DRIFT_RUN_POINTS);
    const drift_sheet_anchor *anchors = drift_run_read(s.cloths, record, DRIFT_RUN_ANCHORS);
    drift_vec3 sum = {0};
    for (uint32_t i = 0; i < record->count[DRIFT_RUN_POINTS]; i++) {
        sum = drift_vec3_add_scaled(sum, points[i].velocity,
                                    anchors[i].area * record->fabric.density);
    }
    return sum;
}

static void launch(stage s, drift_cloth cloth, drift_vec3 velocity)
{
    const drift_vec3 impulse = drift_vec3_scale(velocity, drift_cloth_mass(s.cloths, cloth));
    assert_true(drift_cloth_push(s.cloths, cloth, impulse, at(s, cloth, 0), 100, NULL));
}

static drift_body add_static(stage s, drift_shape shape, drift_dvec3 position)
{
    drift_body_desc desc = scene_body(shape, position);
    desc.type = DRIFT_BODY_STATIC;
    const drift_body body = scene_add(s.world, desc);
    drift_shape_release(&shape);
    return body;
}

TEST(it_weighs_its_area_and_falls_freely_however_far_from_the_origin)
{
    const stage s = open_in(scene_world(true));
    drift_cloth_desc desc = sheet(2, 1.5, 5, 4);
    desc.position = AT(1e8, 0, -1e8);
    const drift_cloth cloth = add(s, desc);
    assert_near(drift_cloth_mass(s.cloths, cloth), 2 * 1.5 * 0.2, 1e-6);
    play(s, 180);
    // Each substep moves it at the speed that it ends with.
    const double fall = GRAVITY * 3 * (3 + 1.0 / 480) / 2;
    assert_near(scene_distance(at(s, cloth, 0), AT(1e8 - 1, 0.75 - fall, -1e8)), 0, 0.005);
    assert_vec3_near(drift_cloth_velocity(s.cloths, cloth, 7), VEC(0, -3 * GRAVITY, 0), 0.005);
    close_stage(s);
}

TEST(in_air_it_falls_at_its_terminal_speed_and_damping_takes_its_share)
{
    const stage s = open_in(scene_world(true));
    drift_cloth_desc desc = level(sheet(1, 1, 4, 4), 0);
    desc.fabric.drag = 1.3f;
    const drift_cloth airy = add(s, desc);
    desc.fabric.drag = 0;
    desc.fabric.damping = 8;
    const drift_cloth damped = add(s, desc);
    play(s, 60);
    assert_near(drift_cloth_velocity(s.cloths, airy, 5).y, -sqrt(2 * 0.2 * GRAVITY / (1.2 * 1.3)),
                0.01);
    assert_near(drift_cloth_velocity(s.cloths, damped, 5).y, -GRAVITY / 8, 0.01);
    close_stage(s);
}

TEST(wind_gives_a_slanted_sheet_the_lift_and_drag_of_a_plate)
{
    const stage s = open_in(scene_weightless_world());
    drift_cloth_desc desc = sheet(1, 2, 3, 3);
    desc.rotation = scene_turn(VEC(1, 0, 0), -30);
    desc.fabric.density = 40;
    desc.fabric.drag = 0.5f;
    desc.fabric.lift = 2;
    const drift_cloth cloth = add(s, desc);
    assert_true(drift_cloth_set_wind(s.cloths, cloth, VEC(0, 0, -10), 0, NULL));
    play(s, 1);
    const double pressure = 1.2 * 10 * 10 / 2;
    const double facing = 2 * cos(DRIFT_PI / 6);
    const drift_vec3 force = drift_vec3_scale(momentum(s, cloth), 60);
    // Skin friction is about a hundredth of either.
    assert_near(force.z, -pressure * 0.5 * facing * cos(DRIFT_PI / 6), 1);
    assert_near(force.y, -pressure * 2 * facing * sin(DRIFT_PI / 6), 1.5);
    close_stage(s);
}

TEST(a_hanging_strip_stretches_by_its_compliance_and_without_any_keeps_its_length)
{
    const stage s = open_in(scene_world(true));
    drift_cloth_desc desc = sheet(0.1, 1, 2, 11);
    desc.fabric.damping = 10;
    desc.fabric.stiffness = 0;
    desc.fabric.substeps = 32;
    desc.fabric.stretch = 0.01f;
    const drift_cloth elastic = add(s, desc);
    desc = sheet(0.02, 2, 2, 101);
    desc.fabric.damping = 10;
    const drift_cloth firm = add(s, desc);
    pin(s, elastic, 0, 2, VEC(0, 0, 0));
    pin(s, firm, 0, 2, VEC(0, 0, 0));
    play(s, 180);
    const double growth = -0.5 - (at(s, elastic, 20).y + at(s, elastic, 21).y) / 2;
    assert_near(growth, 0.01 * 0.2 * GRAVITY / 2, 0.0003);
    assert_near(at(s, firm, 200).y, -1, 0.001);
    close_stage(s);
}

TEST(a_slack_strip_hangs_as_a_catenary)
{
    const stage s = open_in(scene_world(true));
    // The curve is y = cosh(x) / 2 at half scale, from x = -1 to 1.
    const double length = sinh(1);
    drift_cloth_desc desc = level(sheet(0.05, length, 2, 21), 0);
    desc.fabric.damping = 5;
    desc.fabric.stiffness = 0;
    desc.fabric.substeps = 32;
    const drift_cloth cloth = add(s, desc);
    pin(s, cloth, 0, 2, VEC(0, 0, (length - 1) / 2));
    pin(s, cloth, 40, 2, VEC(0, 0, (1 - length) / 2));
    play(s, 300);
    for (uint32_t vertex = 0; vertex < 42; vertex++) {
        const drift_dvec3 point = at(s, cloth, vertex);
        assert_near(point.y, (cosh(2 * point.z) - cosh(1)) / 2, 0.002);
    }
    close_stage(s);
}

TEST(a_stiff_strip_droops_as_a_cantilever)
{
    const stage s = open_in(scene_world(true));
    const double cell = 0.05;
    drift_cloth_desc desc = level(sheet(8 * cell, 9 * cell, 9, 10), 0);
    desc.fabric.damping = 10;
    desc.fabric.stiffness = 0.2f;
    desc.fabric.substeps = 64;
    const drift_cloth cloth = add(s, desc);
    pin(s, cloth, 0, 18, VEC(0, 0, 0));
    play(s, 120);
    // The hinge at the clamp bends for a whole cell, of which a beam has only half.
    const double free = 8 * cell;
    const double load = 0.2 * GRAVITY;
    const double droop = load * pow(free, 3) * (free / 8 + cell / 4) / 0.2;
    assert_near(-at(s, cloth, 85).y, droop, 0.05 * droop);
    close_stage(s);
}

TEST(triangles_are_welded_and_keep_the_fold_that_they_were_made_with)
{
    const stage s = open_in(scene_weightless_world());
    const drift_vec3 positions[] = {{0, 0, 0},      {0, 1, 0}, {-1, 0, 0},
                                    {0, 1, -1e-6f}, {0, 0, 0}, {0, 0, -1}};
    const uint32_t indices[] = {0, 1, 2, 3, 4, 5, 0, 4, 2};
    drift_cloth_desc desc = sheet(1, 1, 2, 2);
    desc.positions = positions;
    desc.vertex_count = DRIFT_COUNT(positions);
    desc.indices = indices;
    desc.index_count = DRIFT_COUNT(indices);
    desc.fabric.stiffness = 1;
    desc.fabric.damping = 3;
    const drift_cloth cloth = add(s, desc);
    assert_near(drift_cloth_mass(s.cloths, cloth), 0.2, 1e-6);
    drift_vec3 shown[6];
    drift_vec3 normals[6];
    drift_cloth_read(s.cloths, cloth, 1, shown, normals);
    assert_vec3_near(normals[3], VEC(sqrt(0.5), 0, sqrt(0.5)), 1e-5);
    assert_vec3_near(normals[5], VEC(1, 0, 0), 1e-5);

    pin(s, cloth, 0, 3, VEC(0, 0, 0));
    drift_cloth_push(s.cloths, cloth, VEC(0.1, 0, 0), AT(0, 0, -1), 0.1f, NULL);
    play(s, 6);
    assert_at_least(at(s, cloth, 5).x, 0.1);
    play(s, 300);
    assert_near(scene_distance(at(s, cloth, 5), AT(0, 0, -1)), 0, 0.005);
    assert_int_equal(drift_cloth_nearest(s.cloths, cloth, AT(0.1, 0.9, 0)), 1);
    close_stage(s);
}

// Each has its top at a height of 1.
static drift_body add_support(stage s, uint32_t kind)
{
    const drift_vec3 points[] = {{-1, 1, -1}, {1, 1, -1}, {1, 1, 1}, {-1, 1, 1}, {0, 0, 0}};
    const drift_compound_part parts[] = {{BOX(1, 1, 2), .position = {-0.5f, 0.5f, 0}},
                                         {BOX(1, 1, 2), .position = {0.5f, 0.5f, 0}}};
    const float heights[] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    const drift_heightfield_desc field = {heights, 3, 3, {2, 2}};
    scene_quads quads = {0};
    switch (kind) {
    case 0:
        return add_static(s, drift_shape_sphere(1), AT(0, 0, 0));
    case 1:
        return add_static(s, BOX(2, 0.01, 2), AT(0, 0.995, 0));
    case 2:
        return add_static(s, drift_shape_capsule(0.5f, 2), AT(0, 0, 0));
    case 3:
        return add_static(s, drift_shape_cylinder(1, 2), AT(0, 0, 0));
    case 4:
        return add_static(s, drift_shape_hull(drift_hull_create(NULL, points, 5, NULL)),
                          AT(0, 0, 0));
    case 5:
        return add_static(s, drift_shape_compound(drift_compound_create(NULL, parts, 2, NULL)),
                          AT(0, 0, 0));
    case 6:
        return add_static(
            s, drift_shape_mesh(drift_collision_mesh_create_heightfield(NULL, &field, NULL)),
            AT(0, 0, 0));
    case 7:
        scene_grid(&quads, -1, -1, 40, 40, 0.05, 1);
        return scene_add_mesh(s.world, &quads, AT(0, 0, 0));
    default:
        scene_add(s.world, scene_block(AT(-2, -2, -2), AT(2, -0.8, 2)));
        return scene_add_walker(s.world, scene_walker(AT(0, -0.8, 0)), VEC(0, 0, 0));
    }
}

TEST(thrown_down_on_each_shape_it_rests_at_its_thickness_unless_its_mask_says_not)
{
    for (uint32_t kind = 0; kind < 9; kind++) {
        const stage s = open_in(scene_world(true));
        add_support(s, kind);
        drift_cloth_desc desc = level(sheet(0.2, 0.2, 5, 5), 1.5);
        desc.fabric.thickness = 0.03f;
        desc.fabric.friction = 1;
        desc.fabric.damping = 2;
        const drift_cloth cloth = add(s, desc);
        launch(s, cloth, VEC(0, -20, 0));
        desc.fabric.mask = 2;
        const drift_cloth ghost = add(s, desc);
        play(s, 50);
        assert_near(at(s, cloth, 12).y, 1.03, 0.002);
        assert_at_most(at(s, ghost, 12).y, 0);
        close_stage(s);
    }
}

TEST(it_slides_down_a_slope_as_its_friction_allows_and_over_the_seams_of_a_mesh)
{
    const float frictions[] = {0, 0.15f, 1};
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(frictions); i++) {
        const stage s = open_in(scene_world(true));
        const double slope = DRIFT_PI / 6;
        drift_world_set_gravity(s.world, VEC(GRAVITY * sin(slope), -GRAVITY * cos(slope), 0), NULL);
        if (i % 2) {
            scene_quads quads = {0};
            scene_grid(&quads, -1, -1, 20, 10, 0.25, 0);
            scene_add_mesh(s.world, &quads, AT(0, 0, 0));
        } else {
            scene_add(s.world, scene_ground());
        }
        drift_cloth_desc desc = level(sheet(0.3, 0.3, 4, 4), 0.02);
        desc.fabric.friction = frictions[i / 2];
        const drift_cloth cloth = add(s, desc);
        play(s, 60);
        const double pull = sin(slope) - sqrt(0.6 * desc.fabric.friction) * cos(slope);
        assert_near(momentum(s, cloth).x / drift_cloth_mass(s.cloths, cloth),
                    pull > 0 ? GRAVITY * pull : 0, 0.03);
        close_stage(s);
    }
}

TEST(a_ball_gives_it_the_momentum_that_it_loses_by_the_share_that_is_asked_for)
{
    const float shares[] = {0, 0.5f, 1};
    for (uint32_t i = 0; i < DRIFT_COUNT(shares); i++) {
        const stage s = open_in(scene_weightless_world());
        drift_cloth_desc desc = sheet(1, 1, 15, 15);
        desc.fabric.push = shares[i];
        const drift_cloth cloth = add(s, desc);
        drift_body_desc thrown = scene_body(drift_shape_sphere(0.2f), AT(0, 0, -1));
        thrown.density = 30;
        thrown.velocity = VEC(0, 0, 15);
        const drift_body ball = scene_add(s.world, thrown);
        play(s, 20);
        const double lost =
            drift_body_mass(s.world, ball) * (15 - drift_body_velocity(s.world, ball).z);
        assert_at_least(momentum(s, cloth).z, 0.2 * 12);
        assert_near(lost, shares[i] * momentum(s, cloth).z, 0.01);
        close_stage(s);
    }
}

TEST(falling_on_one_end_of_a_plank_it_tips_it_and_a_hammock_holds_a_ball)
{
    stage s = open_in(scene_weightless_world());
    drift_body_desc board = scene_body(BOX(2, 0.1, 1), AT(0, 0, 0));
    board.density = 20;
    const drift_body plank = scene_add(s.world, board);
    drift_cloth_desc desc = level(sheet(0.4, 0.4, 5, 5), 0.2);
    desc.position.x = 0.75;
    desc.fabric.push = 1;
    drift_cloth cloth = add(s, desc);
    launch(s, cloth, VEC(0, -2, 0));
    play(s, 8);
    const double given = -2 * drift_cloth_mass(s.cloths, cloth) - momentum(s, cloth).y;
    assert_at_most(given, -0.05);
    assert_near(drift_body_angular_velocity(s.world, plank).z *
                    drift_body_inertia(s.world, plank).z.z,
                0.75 * given, 0.002);
    close_stage(s);

    s = open_in(scene_world(true));
    desc = drift_cloth_defaults();
    desc.grid.columns = desc.grid.rows = 15;
    desc.fabric.density = 1;
    desc.fabric.friction = 0.5f;
    desc.fabric.push = 1;
    cloth = add(s, level(desc, 0));
    pin(s, cloth, 0, 15, VEC(0, 0, 0.1));
    pin(s, cloth, 210, 15, VEC(0, 0, -0.1));
    drift_body_desc load = scene_body(drift_shape_sphere(0.2f), AT(0, 0.3, 0));
    load.density = 30;
    const drift_body ball = scene_add(s.world, load);
    play(s, 480);
    const drift_dvec3 center = drift_body_position(s.world, ball);
    const drift_dvec3 under = at(s, cloth, drift_cloth_nearest(s.cloths, cloth, center));
    assert_near(scene_distance(center, under), 0.2 + 0.01, 0.01);
    for (uint32_t tick = 0; tick < 30; tick++) {
        play(s, 1);
        assert_near(drift_body_position(s.world, ball).y, center.y, 0.005);
    }
    close_stage(s);
}

// Folds a strip over on the ground, and returns how far its end lies above the rest.
static double height_of_fold(float self_distance)
{
    const stage s = open_in(scene_world(true));
    scene_add(s.world, scene_ground());
    drift_cloth_desc desc = level(sheet(0.3, 1.5, 7, 31), 0.02);
    desc.fabric.damping = 3;
    desc.fabric.friction = 1;
    desc.fabric.self_distance = self_distance;
    const drift_cloth cloth = add(s, desc);
    for (uint32_t tick = 0; tick < 60; tick++) {
        pin(s, cloth, 0, 7, VEC(0, tick < 20 ? 0.01 : 0, 0.02));
        play(s, 1);
    }
    for (uint32_t vertex = 0; vertex < 7; vertex++) {
        drift_cloth_release(s.cloths, cloth, vertex, NULL);
    }
    play(s, 120);
    assert_at_least(at(s, cloth, 3).z, 0.3);
    const double height = at(s, cloth, 10).y - 0.02;
    close_stage(s);
    return height;
}

TEST(self_collision_keeps_a_fold_apart_and_leaves_linked_points_alone)
{
    assert_near(height_of_fold(0), 0, 0.002);
    // Between lying in the hollows of the lower layer, and on its points.
    const double height = height_of_fold(0.06f);
    assert_at_least(height, sqrt(0.06 * 0.06 - 0.05 * 0.05 / 2) - 0.002);
    assert_at_most(height, 0.06 + 0.002);

    const stage s = open_in(scene_weightless_world());
    drift_cloth_desc desc = sheet(1, 1, 11, 11);
    desc.fabric.self_distance = 0.25f;
    const drift_cloth cloth = add(s, desc);
    play(s, 30);
    assert_near(scene_distance(at(s, cloth, 0), AT(-0.5, 0.5, 0)), 0, 1e-4);
    close_stage(s);
}

TEST(a_pin_rides_a_body_until_that_has_gone_and_a_jump_takes_the_sheet_along)
{
    const stage s = open_in(scene_world(true));
    drift_body_desc arm = scene_body(drift_shape_sphere(0.05f), AT(0, 0.5, 0));
    arm.type = DRIFT_BODY_KINEMATIC;
    arm.velocity = VEC(0, 1, 0);
    arm.angular_velocity = VEC(0, DRIFT_PI / 2, 0);
    const drift_body body = scene_add(s.world, arm);
    drift_cloth_desc desc = sheet(1, 1, 5, 5);
    desc.fabric.damping = 4;
    const drift_cloth cloth = add(s, desc);
    assert_true(
        drift_cloth_pin(s.cloths, cloth, &(drift_pin){4, at(s, cloth, 4), .body = body}, NULL));
    play(s, 60);
    assert_near(scene_distance(at(s, cloth, 4), AT(0, 1.5, -0.5)), 0, 0.001);

    const drift_dvec3 corner = at(s, cloth, 20);
    drift_body_set_pose(s.world, body, AT(5000, 1.5, 0), drift_body_rotation(s.world, body));
    play(s, 1);
    assert_near(scene_distance(at(s, cloth, 20), drift_dvec3_offset(corner, VEC(5000, 0, 0))), 0,
                0.1);
    drift_body_destroy(s.world, body);
    play(s, 120);
    assert_near(drift_cloth_velocity(s.cloths, cloth, 4).y, -GRAVITY / 4, 0.05);
    close_stage(s);
}

// Three sheets that use everything, over a heap.
static stage open_busy(drift_jobs *jobs, const drift_allocator *allocator)
{
    drift_world_desc world = drift_world_defaults();
    world.jobs = jobs;
    world.allocator = allocator;
    world.expected_bodies = 64;
    const stage s = open_in(drift_world_create(&world, NULL));
    scene_add(s.world, scene_ground());
    scene_pile(s.world, 2, 2);
    for (uint32_t i = 0; i < 3; i++) {
        drift_cloth_desc desc = level(drift_cloth_defaults(), 3.5 + 0.2 * i);
        desc.grid = (drift_cloth_grid){{3, 3}, 9 + i, 9};
        desc.fabric.push = 1;
        desc.fabric.friction = 0.5f;
        desc.fabric.self_distance = 0.3f;
        const drift_cloth cloth = add(s, desc);
        drift_cloth_set_wind(s.cloths, cloth, VEC(1, 0, 0.5), 0.7f, NULL);
        pin(s, cloth, 0, i, VEC(0, -1, 0));
    }
    return s;
}

static uint64_t fingerprint(stage s)
{
    assert_true(drift_state_audit(drift_world_state(s.world), NULL));
    return drift_state_fingerprint(drift_world_state(s.world));
}

static uint64_t play_on(stage s)
{
    drift_cloth_destroy(s.cloths, (drift_cloth){0, 1});
    play(s, 20);
    assert_int_equal(add(s, level(sheet(1, 1, 3, 7), 3)).slot, 0);
    play(s, 40);
    return fingerprint(s);
}

TEST(it_rolls_back_and_goes_on_alike_in_a_fresh_world_with_other_threads)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_jobs *jobs = drift_jobs_create(NULL, 3);
    const stage s = open_busy(NULL, &counter.allocator);
    const stage other = open_busy(jobs, NULL);
    drift_snapshot *saved = drift_snapshot_create(NULL);
    play(s, 90);
    const long allocations = counter.allocations;
    play(s, 30);
    assert_int_equal(counter.allocations, allocations);
    const uint64_t then = fingerprint(s);
    drift_state_save(drift_world_state(s.world), saved);
    const uint64_t later = play_on(s);
    assert_true(later != then);
    assert_true(drift_state_restore(drift_world_state(s.world), saved, NULL));
    assert_true(fingerprint(s) == then);
    assert_true(play_on(s) == later);
    assert_true(drift_state_restore(drift_world_state(other.world), saved, NULL));
    assert_true(play_on(other) == later);
    drift_snapshot_destroy(saved);
    close_stage(other);
    close_stage(s);
    drift_jobs_destroy(jobs);
    assert_int_equal(counter.live, 0);
}

TEST(destroying_a_sheet_leaves_the_others_as_they_were_and_its_handle_dead)
{
    const stage s = open_in(scene_world(true));
    const drift_cloth first = add(s, sheet(1, 1, 4, 4));
    const drift_cloth second = add(s, sheet(2, 2, 3, 3));
    drift_cloth_destroy(s.cloths, first);
    const drift_cloth third = add(s, sheet(4, 4, 6, 6));
    assert_int_equal(third.slot, first.slot);
    drift_cloth_destroy(s.cloths, first);
    assert_int_equal(drift_cloth_vertices(s.cloths, first), 0);
    assert_int_equal(drift_cloth_vertices(s.cloths, third), 36);
    assert_near(scene_distance(at(s, second, 8), AT(1, -1, 0)), 0, 0);
    play(s, 1);
    close_stage(s);
}

TEST(damaged_records_are_refused_or_else_safe_to_step)
{
    const stage s = open_busy(NULL, NULL);
    test_logger log;
    test_logger_start(&log);
    s.world->logger = &log.logger;
    drift_state *state = drift_world_state(s.world);
    drift_snapshot *saved = drift_snapshot_create(NULL);
    play(s, 60);
    drift_state_save(state, saved);
    const uint16_t values[] = {0, 1, 80, 200, 0x4700, 0x7F00, 0x7FC0, 0xBF80, 0xFFFF};
    uint32_t refused = 0;
    const uint32_t tries = 700;
    for (uint32_t i = 0; i < tries; i++) {
        const uint64_t chance = drift_hash_mix(i + 1);
        const uint32_t kind = i % (DRIFT_RUN_KINDS + 1);
        drift_state_array *array = kind < DRIFT_RUN_KINDS ? s.cloths->runs[kind] : s.cloths->sheets;
        uint16_t *record = drift_state_edit(array, (uint32_t)chance % array->count);
        record[(chance >> 32) % (array->record_size / 2)] =
            values[(chance >> 48) % DRIFT_COUNT(values)];
        drift_error error;
        if (drift_cloths_guard(s.cloths, &error)) {
            play(s, 1);
        } else {
            assert_contains(error.message, "cloth.");
            refused++;
        }
        drift_state_restore(state, saved, NULL);
    }
    assert_in_range(refused, tries / 4, 3 * tries / 4);
    drift_snapshot_destroy(saved);
    close_stage(s);
}

static void assert_refused(stage s, drift_cloth_desc desc, const char *why)
{
    drift_error error;
    assert_int_equal(drift_cloth_create(s.cloths, &desc, &error).generation, 0);
    assert_contains(error.message, why);
}

TEST(bad_input_is_refused_by_name_and_changes_nothing)
{
    const stage s = open_in(scene_world(true));
    const drift_cloth cloth = add(s, sheet(1, 1, 2, 2));
    const uint64_t before = fingerprint(s);
    assert_refused(s, sheet(1, 1, 1, 2), "grid.columns is 1");
    assert_refused(s, sheet(1, 1, 300, 300), "at most 65536 vertices");
    drift_cloth_desc desc = sheet(1, 1, 2, 2);
    desc.fabric.push = 2;
    assert_refused(s, desc, "fabric.push is 2");
    drift_error error;
    assert_false(drift_cloth_set_fabric(s.cloths, cloth, &desc.fabric, &error));
    drift_vec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    uint32_t indices[] = {0, 1, 2};
    desc = sheet(1, 1, 2, 2);
    desc.positions = positions;
    desc.indices = indices;
    desc.vertex_count = desc.index_count = 3;
    assert_refused(s, desc, "no triangle with any area");
    positions[1].y = NAN;
    assert_refused(s, desc, "cloth.positions[1]");
    indices[2] = 3;
    assert_refused(s, desc, "cloth.indices[2] is 3");
    desc.index_count = 2;
    assert_refused(s, desc, "three for each triangle");

    assert_false(drift_cloth_pin(s.cloths, cloth, &(drift_pin){.vertex = 4}, &error));
    assert_contains(error.message, "no vertex 4");
    assert_false(drift_cloth_pin(s.cloths, cloth, &(drift_pin){.position = {NAN, 0, 0}}, &error));
    assert_contains(error.message, "pin.position");
    assert_false(drift_cloth_pin(s.cloths, cloth, &(drift_pin){.body = {3, 1}}, &error));
    assert_contains(error.message, "body is gone");
    assert_false(drift_cloth_release(s.cloths, cloth, 4, &error));
    assert_false(drift_cloth_set_wind(s.cloths, cloth, VEC(500, 0, 0), 0, &error));
    assert_contains(error.message, "wind");
    assert_false(drift_cloth_push(s.cloths, cloth, VEC(INFINITY, 0, 0), AT(0, 0, 0), 1, &error));
    assert_null(drift_cloths_create(s.world, NULL, NULL, &error));
    assert_true(fingerprint(s) == before);
    close_stage(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_weighs_its_area_and_falls_freely_however_far_from_the_origin),
        cmocka_unit_test(in_air_it_falls_at_its_terminal_speed_and_damping_takes_its_share),
        cmocka_unit_test(wind_gives_a_slanted_sheet_the_lift_and_drag_of_a_plate),
        cmocka_unit_test(
            a_hanging_strip_stretches_by_its_compliance_and_without_any_keeps_its_length),
        cmocka_unit_test(a_slack_strip_hangs_as_a_catenary),
        cmocka_unit_test(a_stiff_strip_droops_as_a_cantilever),
        cmocka_unit_test(triangles_are_welded_and_keep_the_fold_that_they_were_made_with),
        cmocka_unit_test(
            thrown_down_on_each_shape_it_rests_at_its_thickness_unless_its_mask_says_not),
        cmocka_unit_test(
            it_slides_down_a_slope_as_its_friction_allows_and_over_the_seams_of_a_mesh),
        cmocka_unit_test(a_ball_gives_it_the_momentum_that_it_loses_by_the_share_that_is_asked_for),
        cmocka_unit_test(falling_on_one_end_of_a_plank_it_tips_it_and_a_hammock_holds_a_ball),
        cmocka_unit_test(self_collision_keeps_a_fold_apart_and_leaves_linked_points_alone),
        cmocka_unit_test(a_pin_rides_a_body_until_that_has_gone_and_a_jump_takes_the_sheet_along),
        cmocka_unit_test(it_rolls_back_and_goes_on_alike_in_a_fresh_world_with_other_threads),
        cmocka_unit_test(destroying_a_sheet_leaves_the_others_as_they_were_and_its_handle_dead),
        cmocka_unit_test(damaged_records_are_refused_or_else_safe_to_step),
        cmocka_unit_test(bad_input_is_refused_by_name_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
