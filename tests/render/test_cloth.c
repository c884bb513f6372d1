// The garments' solver on the processor, against closed forms.
#include "caped.h"
#include "stage.h"
#include "view/render/garments/garments.h"

#define STEP (1.0f / 60)
#define G 9.81f
#define NONE DRIFT_NO_PARTICLE

enum {
    PARTICLES = 4,
    JOINTS = 8
};

// Four particles at the origin that weigh a kilogram each. The first is free and the rest are held,
// in a vacuum, with no links and no limits.
typedef struct rig {
    drift_garment_particle particles[PARTICLES];
    drift_garment_link links[3];
    drift_garment_collider collider;
    drift_tailoring tailoring;
    drift_garment_stepping stepping;
    drift_joint_matrix palette[JOINTS];
    drift_garment_pose pose;
    drift_garment_set *set;
    drift_garment garment;
} rig;

static void make_rig(rig *own)
{
    *own = (rig){.stepping = drift_garment_stepping_defaults()};
    own->stepping.compute = false;
    for (uint32_t i = 0; i < PARTICLES; ++i) {
        own->particles[i] = (drift_garment_particle){.normal = {0, 1, 0},
                                                     .influences.weights = {1},
                                                     .mass = 1,
                                                     .reach = i ? 0 : 1000,
                                                     .backstop = -1,
                                                     .frontstop = -1,
                                                     .tether = NONE};
    }
    own->tailoring = (drift_tailoring){
        PARTICLES, .particles = own->particles, .links = own->links, .colliders = &own->collider,
        .fabric = {.inertia = 1, .stop_radius = 0.5f, .teleport_distance = 2, .teleport_angle = 2}};
    for (uint32_t i = 0; i < JOINTS; ++i) {
        own->palette[i] = drift_joint_matrix_identity();
    }
    own->pose = (drift_garment_pose){own->palette, JOINTS, .transform = drift_affine_identity()};
}

static drift_vec3 particle(const rig *own)
{
    drift_vec3 place;
    assert_int_equal(drift_garment_get_particles(own->set, own->garment, &place, 1), PARTICLES);
    return place;
}

static drift_vec3 run(rig *own, int frames, float seconds)
{
    for (int frame = 0; frame < frames; ++frame) {
        assert_true(drift_garment_set_pose(own->set, own->garment, &own->pose, NULL));
        drift_garment_set_advance(own->set, seconds);
    }
    return particle(own);
}

// Its mesh is one triangle with no area, on the last particle.
static void wear(rig *own, void **state)
{
    const drift_vec3 place = own->particles[PARTICLES - 1].position;
    const drift_garment_binding binding = {{PARTICLES - 1}, .weights = {1}};
    const drift_geometry mesh = {.vertex_count = 1,
                                 .index_count = 3,
                                 .positions = (drift_vec3[]){place},
                                 .influences = &(drift_influences){.weights = {1}},
                                 .indices = (uint32_t[]){0, 0, 0}};
    drift_tailoring tailoring = own->tailoring;
    tailoring.vertex_count = 1;
    tailoring.bindings = (drift_garment_binding[]){binding};
    drift_garment_set_destroy(own->set);
    own->set = drift_garment_set_create(((test_stage *)*state)->renderer, &own->stepping, NULL);
    own->garment = drift_garment_create(own->set, &tailoring, &mesh, NULL);
    run(own, 1, 0);
}

static drift_vec3 at_rest(rig *own, void **state)
{
    own->tailoring.fabric.damping = 6;
    wear(own, state);
    return run(own, 300, STEP);
}

static void add_link(rig *own, uint32_t a, uint32_t b, float length, float compliance)
{
    own->links[own->tailoring.link_count++] =
        (drift_garment_link){{a, b}, {NONE, NONE}, length, .compliance = compliance};
}

// After so many whole steps, by semi-implicit Euler.
static float fallen(const rig *own, int steps)
{
    const float substeps = (float)(steps * own->stepping.substeps);
    const float seconds = STEP / (float)own->stepping.substeps;
    return G * seconds * seconds * substeps * (substeps + 1) / 2;
}

static void it_falls_in_whole_steps_and_shows_between_the_last_two(void **state)
{
    rig own;
    make_rig(&own);
    wear(&own, state);
    assert_vec3_near(run(&own, 31, STEP), vec3(0, -fallen(&own, 30), 0), 1e-3);
    assert_near(run(&own, 1, STEP / 4).y, -drift_lerp(fallen(&own, 30), fallen(&own, 31), 0.25f),
                1e-3);
    wear(&own, state);
    assert_near(run(&own, 72, 31 * STEP / 72).y, -fallen(&own, 30), 1e-3);
    drift_garment_set_destroy(own.set);
}

static void a_slow_frame_leaves_no_backlog(void **state)
{
    rig own;
    make_rig(&own);
    own.stepping.most_steps = 3;
    wear(&own, state);
    assert_near(run(&own, 1, 30 * STEP).y, -fallen(&own, 2), 1e-5);
    assert_near(run(&own, 1, STEP).y, -fallen(&own, 3), 1e-5);
    own.stepping.most_steps = 0;
    wear(&own, state);
    assert_near(run(&own, 1, 30 * STEP).y, -fallen(&own, 29), 1e-3);
    const float odd[] = {NAN, -1, 0};
    for (uint32_t i = 0; i < DRIFT_COUNT(odd); ++i) {
        assert_near(run(&own, 1, odd[i]).y, -fallen(&own, 29), 1e-3);
    }
    assert_near(run(&own, 1, INFINITY).y, -fallen(&own, 89), 0.02);

    // The wearer's motion in the time that is dropped is not felt.
    own.stepping = (drift_garment_stepping){60, 6, .most_steps = 3};
    wear(&own, state);
    own.pose.transform.origin.x = 1;
    run(&own, 1, 30 * STEP);
    assert_near(run(&own, 1, STEP).x, -0.1, 1e-4);
    drift_garment_set_destroy(own.set);
}

static void a_link_stretches_by_its_compliance_and_swings_as_a_pendulum(void **state)
{
    rig own;
    make_rig(&own);
    own.particles[0].position.y = -1;
    own.particles[0].mass = 2;
    add_link(&own, 1, 0, 1, 0.01f);
    assert_vec3_near(at_rest(&own, state), vec3(0, -1 - 2 * G * 0.01f, 0), 1e-3);

    // With a period of two seconds.
    const float length = G / (DRIFT_PIF * DRIFT_PIF);
    own.links[0] = (drift_garment_link){{0, 1}, {NONE, NONE}, .length = length};
    own.particles[0].position = vec3(length * sinf(0.1f), -length * cosf(0.1f), 0);
    own.tailoring.fabric.damping = 0;
    wear(&own, state);
    assert_vec3_near(run(&own, 31, STEP), vec3(0, -length, 0), 1e-3);
    // Pulling it back up the rod by g dt^2 in each substep takes that share of its speed.
    const float kept = expf(-G * STEP / (float)own.stepping.substeps / length / 2);
    assert_near(run(&own, 30, STEP).x, -length * sinf(0.1f) * kept, 2e-4);
    drift_garment_set_destroy(own.set);
}

// A flap a metre long, hinged along X on a held triangle.
static void a_hinge_takes_its_angle_and_droops_by_its_compliance(void **state)
{
    rig own;
    make_rig(&own);
    own.particles[0].position.z = -1;
    own.particles[1].position.x = -0.5f;
    own.particles[2].position.x = 0.5f;
    own.particles[3].position.z = 1;
    add_link(&own, 0, 1, sqrtf(1.25f), 0);
    add_link(&own, 0, 2, sqrtf(1.25f), 0);
    add_link(&own, 1, 2, 1, 0);
    own.links[2] = (drift_garment_link){{1, 2}, {0, 3}, 1, .bend_compliance = 0.02f};
    const drift_vec3 tip = at_rest(&own, state);
    const float droop = atan2f(-tip.y, -tip.z);
    assert_near(droop, 0.02f * G * cosf(droop), 0.002);

    own.stepping.gravity = all(0);
    const float angles[] = {0.7f, -1.5f};
    for (uint32_t i = 0; i < DRIFT_COUNT(angles); ++i) {
        own.links[2].angle = angles[i];
        assert_vec3_near(at_rest(&own, state), vec3(0, sinf(angles[i]), -cosf(angles[i])), 0.002);
    }
    drift_garment_set_destroy(own.set);
}

static void tether_reach_and_stops_each_hold_it(void **state)
{
    rig own;
    make_rig(&own);
    own.particles[1].position.x = 0.3f;
    own.particles[0].tether = 1;
    own.particles[0].tether_length = 0.7f;
    assert_vec3_near(at_rest(&own, state), vec3(0.3f, -0.7f, 0), 1e-3);
    own.particles[0].tether = NONE;
    own.particles[0].reach = 0.25f;
    own.palette[0].rows[2].w = 3;
    assert_vec3_near(at_rest(&own, state), vec3(0, -0.25f, 3), 1e-5);
    own.particles[0].backstop = 0.1f;
    own.particles[0].frontstop = 0.05f;
    assert_vec3_near(at_rest(&own, state), vec3(0, -0.1f, 3), 1e-5);
    // Upside down, its front is below it.
    own.palette[0].rows[0].x = own.palette[0].rows[1].y = -1;
    assert_vec3_near(at_rest(&own, state), vec3(0, -0.05f, 3), 1e-5);
    drift_garment_set_destroy(own.set);
}

// By trying many of the spheres that make it up.
static float gap_to(const drift_garment_collider *collider, const drift_joint_matrix *palette,
                    drift_vec3 point)
{
    const drift_vec3 start = drift_joint_matrix_apply(&palette[collider->joint], collider->center);
    const drift_vec3 end =
        drift_joint_matrix_apply(&palette[collider->end_joint], collider->end_center);
    float gap = FLT_MAX;
    for (int i = 0; i <= 64; ++i) {
        const float along = (float)i / 64;
        gap = drift_min(
            gap, drift_vec3_length(drift_vec3_subtract(point, drift_vec3_lerp(start, end, along))) -
                     drift_lerp(collider->radius, collider->end_radius, along));
    }
    return gap;
}

static void spheres_and_tapered_capsules_keep_it_out(void **state)
{
    rig own;
    make_rig(&own);
    own.tailoring.collider_count = 1;
    own.tailoring.fabric.thickness = 0.02f;
    own.collider = (drift_garment_collider){1, 1, {0, -1, 0}, {0, -1, 0}, 0.3f, 0.3f};
    assert_vec3_near(at_rest(&own, state), vec3(0, -0.68f, 0), 1e-5);
    for (int frame = 0; frame < 30; ++frame) {
        own.palette[1].rows[1].w += 0.02f;
        assert_true(run(&own, 1, STEP * 0.7f).y > own.palette[1].rows[1].w - 0.68f - 1e-5f);
    }

    // What starts inside comes out by the shortest way, and with no speed.
    own.stepping.gravity = all(0);
    own.collider = (drift_garment_collider){2, 3, {-0.2f, 0, 0}, {0, 0, 0}, 0.5f, 0.2f};
    own.palette[3].rows[0].w = 0.4f;
    for (int i = -4; i <= 4; ++i) {
        const drift_vec3 start = own.particles[0].position = vec3(0.12f * (float)i, 0.1f, 0.05f);
        const drift_vec3 out = at_rest(&own, state);
        assert_near(gap_to(&own.collider, own.palette, out), 0.02, 2e-4);
        assert_near(drift_vec3_length(drift_vec3_subtract(out, start)),
                    0.02f - gap_to(&own.collider, own.palette, start), 2e-3);
    }
    drift_garment_set_destroy(own.set);
}

static void it_feels_its_share_of_the_wearers_motion_however_far_out(void **state)
{
    rig own;
    make_rig(&own);
    own.stepping.gravity = all(0);
    own.particles[0].position.z = 1;
    const float shares[] = {0, 0.25f, 1};
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(shares); ++i) {
        const float share = own.tailoring.fabric.inertia = shares[i / 2];
        const float turns = (float)(i % 2);
        for (int frame = 0; frame <= 20; ++frame) {
            const float way = (float)frame / 20;
            own.pose.transform =
                drift_affine_make(drift_dvec3_make(1e7 + way * (1 - turns), 0, 0),
                                  drift_quat_axis_angle(vec3(0, 1, 0), way * turns), all(2));
            if (frame == 0) {
                wear(&own, state);
            } else {
                run(&own, 1, STEP);
            }
        }
        assert_vec3_near(run(&own, 1, STEP),
                         turns > 0 ? vec3(-sinf(share), 0, cosf(share)) : vec3(-share / 2, 0, 1),
                         2e-3);
    }
    drift_garment_set_destroy(own.set);
}

static void air_gives_it_a_terminal_speed_and_wind_carries_it(void **state)
{
    rig own;
    make_rig(&own);
    own.particles[1].position.x = own.particles[2].position.z = 1;
    own.particles[1].reach = own.particles[2].reach = 1000;
    add_link(&own, 0, 1, 1, 0);
    add_link(&own, 0, 2, 1, 0);
    add_link(&own, 1, 2, sqrtf(2), 0);
    own.tailoring.fabric.drag = 2;
    wear(&own, state);
    const float before = run(&own, 90, STEP).y;
    assert_near(before - run(&own, 60, STEP).y, sqrtf(G / 2), 0.02);

    // A wearer who lies on one side has the world's wind along its own Y. Quadratic drag takes a
    // thing from rest through w t - ln(1 + k w t) / k.
    own.stepping.gravity = all(0);
    own.pose.transform.basis =
        drift_mat3_from_quat(drift_quat_axis_angle(vec3(0, 0, 1), -DRIFT_PIF / 2));
    own.pose.wind.x = 3;
    wear(&own, state);
    assert_vec3_near(run(&own, 61, STEP), vec3(0, 3 - logf(7) / 2, 0), 0.01);
    own.tailoring.fabric.flutter = 1;
    wear(&own, state);
    assert_true(fabsf(run(&own, 61, STEP).y - (3 - logf(7) / 2)) > 0.02f);
    drift_garment_set_destroy(own.set);
}

static void a_teleport_shows_the_skin_then_fades_to_settled_cloth(void **state)
{
    rig own;
    make_rig(&own);
    own.particles[0].reach = 0.05f;
    own.tailoring.fabric.settle = own.tailoring.fabric.fade = 0.5f;
    wear(&own, state);
    assert_vec3_near(particle(&own), vec3(0, -0.05f, 0), 1e-5);
    for (int way = 0; way < 3; ++way) {
        own.pose.transform.origin.x += way == 0 ? 2.1 : 0;
        own.pose.transform.basis =
            drift_mat3_from_quat(drift_quat_yaw_pitch(way > 0 ? 2.1f : 0, 0));
        own.pose.teleported = way == 2;
        assert_vec3_near(run(&own, 1, STEP), all(0), 0);
        own.pose.teleported = false;
        assert_vec3_near(run(&own, 29, STEP), all(0), 0);
        assert_vec3_near(run(&own, 16, STEP), vec3(0, -0.025f, 0), 1e-5);
        assert_vec3_near(run(&own, 16, STEP), vec3(0, -0.05f, 0), 1e-5);
    }
    own.pose.transform.origin.x += 1.9;
    assert_near(drift_vec3_length(run(&own, 1, STEP)), 0.05, 1e-5);
    drift_garment_set_destroy(own.set);
}

static void eight_joints_carry_a_particle_and_a_scaled_palette_scales_the_cloth(void **state)
{
    rig own;
    make_rig(&own);
    own.particles[0].reach = 0;
    for (uint32_t i = 0; i < JOINTS; ++i) {
        own.particles[0].influences.joints[i] = (uint16_t)i;
        own.particles[0].influences.weights[i] = (float)(i + 1);
        own.palette[i].rows[0].w = (float)i;
    }
    wear(&own, state);
    assert_near(particle(&own).x, 168.0 / 36, 1e-5);
    // Between steps too, what is held is on the newest pose.
    own.palette[7].rows[1].w = 36;
    assert_near(run(&own, 1, STEP / 3).y, 8, 1e-5);
    drift_garment_set_destroy(own.set);

    make_rig(&own);
    own.palette[0] = (drift_joint_matrix){{{0.01f, 0, 0, 1}, {0, 0.01f, 0, 0}, {0, 0, 0.01f, 0}}};
    add_link(&own, 0, 1, 100, 0);
    own.particles[0].position.y = -100;
    assert_vec3_near(at_rest(&own, state), vec3(1, -1, 0), 1e-4);
    drift_garment_set_destroy(own.set);
}

static void a_bad_pose_is_refused_and_an_unposed_garment_rests(void **state)
{
    rig own;
    make_rig(&own);
    own.particles[1].influences.joints[0] = 5;
    wear(&own, state);
    const drift_vec3 before = run(&own, 5, STEP);
    drift_joint_matrix broken[JOINTS] = {[3].rows[1].y = NAN};
    drift_garment_pose poses[] = {own.pose, own.pose, own.pose, own.pose};
    poses[0].joint_count = 5;
    poses[1].palette = broken;
    poses[2].transform.origin.z = INFINITY;
    poses[3].wind.x = NAN;
    const char *causes[] = {"6 joints, but its palette has 5", "palette is not", "transform",
                            "wind"};
    drift_error error;
    for (uint32_t i = 0; i < DRIFT_COUNT(poses); ++i) {
        assert_false(drift_garment_set_pose(own.set, own.garment, &poses[i], &error));
        assert_contains(error.message, causes[i]);
        drift_garment_set_advance(own.set, STEP);
        assert_vec3_near(particle(&own), before, 0);
    }
    drift_garment_fabric fabric = own.tailoring.fabric;
    fabric.inertia = 2;
    assert_false(drift_garment_set_fabric(own.set, own.garment, &fabric, &error));
    assert_contains(error.message, "fabric.inertia");
    fabric.inertia = 1;
    fabric.damping = 1000;
    assert_true(drift_garment_set_fabric(own.set, own.garment, &fabric, NULL));
    const float slowed = run(&own, 5, STEP).y;
    assert_near(slowed - run(&own, 60, STEP).y, G * (0.001f + STEP / (float)own.stepping.substeps),
                1e-4);

    // A wearer who is shrunk to nothing does it no harm.
    own.pose.transform.basis = (drift_mat3){0};
    assert_true(drift_vec3_finite(run(&own, 2, STEP)));
    drift_mesh_destroy(((test_stage *)*state)->renderer,
                       drift_garment_get_mesh(own.set, own.garment));
    run(&own, 1, STEP);
    drift_garment_destroy(own.set, own.garment);
    assert_int_equal(drift_garment_get_mesh(own.set, own.garment).generation, 0);
    assert_true(drift_garment_set_pose(own.set, own.garment, &own.pose, NULL));
    drift_garment_set_destroy(own.set);
    own.stepping.substeps = 0;
    assert_null(drift_garment_set_create(((test_stage *)*state)->renderer, &own.stepping, &error));
    assert_contains(error.message, "substeps");
}

// ---- A whole cape

enum {
    SIDE = 16
};

typedef struct outfit {
    drift_geometry cape;
    drift_tailoring tailoring;
    drift_garment_set *set;
    drift_garment garment;
    drift_joint_matrix palette[CAPED_JOINTS];
} outfit;

static outfit dress(test_stage *stage, bool compute, uint32_t colliders)
{
    drift_garment_stepping stepping = drift_garment_stepping_defaults();
    stepping.compute = compute;
    outfit own = {caped_cape(SIDE, SIDE),
                  .set = drift_garment_set_create(stage->renderer, &stepping, NULL)};
    own.tailoring = caped_tailoring(&own.cape, NULL);
    own.tailoring.collider_count = colliders;
    own.garment = drift_garment_create(own.set, &own.tailoring, &own.cape, NULL);
    return own;
}

static void play(outfit *own, float time, float seconds)
{
    const drift_garment_pose pose = caped_pose(time, own->palette);
    assert_true(drift_garment_set_pose(own->set, own->garment, &pose, NULL));
    drift_garment_set_advance(own->set, seconds);
}

static void undress(outfit *own)
{
    drift_garment_set_destroy(own->set);
    drift_tailoring_release(&own->tailoring);
    drift_geometry_release(&own->cape);
}

// Returns the least gap between a free particle and the body.
static float least_gap_in_a_run(test_stage *stage, uint32_t colliders)
{
    outfit own = dress(stage, false, colliders);
    drift_vec3 places[2][SIDE * SIDE];
    float least = FLT_MAX;
    for (int frame = 0; frame < 400; ++frame) {
        play(&own, (float)frame * 0.023f, 0.023f);
        drift_garment_get_particles(own.set, own.garment, places[frame % 2], SIDE * SIDE);
        for (uint32_t i = 0; frame % 8 == 0 && frame < 200 && i < SIDE * SIDE * CAPED_LIMBS; ++i) {
            const float gap =
                gap_to(&caped_limbs[i % CAPED_LIMBS], own.palette, places[0][i / CAPED_LIMBS]);
            least =
                own.tailoring.particles[i / CAPED_LIMBS].reach > 0 ? drift_min(least, gap) : least;
        }
    }
    for (uint32_t i = 0; i < SIDE * SIDE; ++i) {
        assert_vec3_near(places[0][i], places[1][i], 0.002);
    }
    undress(&own);
    return least;
}

static void a_cape_keeps_out_of_a_runner_and_comes_to_rest(void **state)
{
    assert_true(least_gap_in_a_run(*state, CAPED_LIMBS) > 0);
    assert_true(least_gap_in_a_run(*state, 0) < -0.05f);
}

static void steady_play_allocates_and_creates_nothing(void **state)
{
    test_stage *stage = *state;
    stage->settings.antialias = DRIFT_ANTIALIAS_TAA;
    for (int compute = 0; compute < 2; ++compute) {
        outfit own = dress(stage, compute, CAPED_LIMBS);
        long allocations = 0;
        uint64_t created = 0;
        for (int frame = 0; frame < 40; ++frame) {
            const drift_gpu_stats stats = drift_gpu_get_stats(stage->gpu);
            if (frame <= 4) {
                allocations = stage->memory.allocations;
                created = stats.resources_created + stats.pipelines_created;
            }
            assert_int_equal(stage->memory.allocations, allocations);
            assert_int_equal(stats.resources_created + stats.pipelines_created, created);
            play(&own, frame < 20 ? 0 : 2, frame % 7 == 6 ? 0.5f : STEP);
            stage_draw(stage, drift_garment_get_mesh(own.set, own.garment), (drift_material){0},
                       all(0), all(1));
            assert_int_equal(stage_frame(stage).visible, 1);
        }
        undress(&own);
    }
}

static void a_garment_refuses_another_mesh(void **state)
{
    outfit own = dress(*state, true, 0);
    drift_geometry other = caped_cape(SIDE, SIDE + 1);
    drift_error error;
    assert_int_equal(drift_garment_create(own.set, &own.tailoring, &other, &error).generation, 0);
    assert_contains(error.message, "mesh of 256 vertices, but this one has 272");
    drift_geometry_release(&other);
    undress(&own);
}

static void the_portable_kernels_give_the_bits_of_those_in_use(void **state)
{
    outfit own = dress(*state, false, CAPED_LIMBS);
    play(&own, 1, STEP);
    const drift_garment_entry *entry = drift_pool_at(&own.set->garments, own.garment.slot);
    const size_t size = entry->cloth_texels * sizeof(drift_vec4);
    drift_vec4 *cloth = memcpy(drift_allocate(NULL, size, 1), entry->cloth, size);
    play(&own, 1 + 2.5f * STEP, 2.5f * STEP);
    drift_vec3 positions[SIDE * SIDE + 1];
    drift_vertex vertices[SIDE * SIDE];
    memcpy(vertices, entry->vertices, sizeof(vertices));
    drift_garment_solve_portable(&(drift_garment_work){
        entry->job, own.set->tape.items, entry->binding, cloth, positions, (uint32_t *)vertices});
    assert_memory_equal(cloth, entry->cloth, size);
    assert_memory_equal(positions, entry->positions, SIDE * SIDE * sizeof(*positions));
    assert_memory_equal(vertices, entry->vertices, sizeof(vertices));
    drift_free(NULL, cloth);
    undress(&own);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NULL_TEST(it_falls_in_whole_steps_and_shows_between_the_last_two),
        NULL_TEST(a_slow_frame_leaves_no_backlog),
        NULL_TEST(a_link_stretches_by_its_compliance_and_swings_as_a_pendulum),
        NULL_TEST(a_hinge_takes_its_angle_and_droops_by_its_compliance),
        NULL_TEST(tether_reach_and_stops_each_hold_it),
        NULL_TEST(spheres_and_tapered_capsules_keep_it_out),
        NULL_TEST(it_feels_its_share_of_the_wearers_motion_however_far_out),
        NULL_TEST(air_gives_it_a_terminal_speed_and_wind_carries_it),
        NULL_TEST(a_teleport_shows_the_skin_then_fades_to_settled_cloth),
        NULL_TEST(eight_joints_carry_a_particle_and_a_scaled_palette_scales_the_cloth),
        NULL_TEST(a_bad_pose_is_refused_and_an_unposed_garment_rests),
        NULL_TEST(a_cape_keeps_out_of_a_runner_and_comes_to_rest),
        NULL_TEST(steady_play_allocates_and_creates_nothing),
        NULL_TEST(a_garment_refuses_another_mesh),
        NULL_TEST(the_portable_kernels_give_the_bits_of_those_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
