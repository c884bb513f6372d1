// Garments' meshes, from each solver, against the other and against closed forms.
#include "render/caped.h"
#include "render/figures/subjects.h"
#include "support/sheet.h"
#include "view/render/renderer.h"

#define STEP (1.0f / 60)

enum {
    MOST_VERTICES = 1024
};

typedef struct mesh_copy {
    drift_vec3 positions[MOST_VERTICES];
    drift_vertex vertices[MOST_VERTICES];
    uint32_t count;
} mesh_copy;

static drift_garment_set *open_set(test_stage *stage, bool compute)
{
    drift_garment_stepping stepping = drift_garment_stepping_defaults();
    stepping.compute = compute;
    drift_garment_set *set = drift_garment_set_create(stage->renderer, &stepping, NULL);
    assert_int_equal(drift_garment_set_computes(set),
                     compute && drift_gpu_get_info(stage->gpu).compute);
    return set;
}

static void need_compute(test_stage *stage)
{
    if (!drift_gpu_get_info(stage->gpu).compute) {
        print_message("this back end has no compute shaders\n");
        skip();
    }
}

static void run_frame(test_stage *stage)
{
    drift_frame frame = stage->frame;
    frame.view_count = 0;
    frame.width = frame.height = 1;
    assert_true(drift_render_frame(stage->renderer, &frame, NULL));
}

static void read_buffer(drift_gpu *gpu, drift_gpu_buffer buffer, void *bytes, size_t size)
{
    drift_gpu_begin_frame(gpu);
    const drift_gpu_readback readback = drift_gpu_read_buffer(gpu, buffer, NULL);
    drift_gpu_end_frame(gpu);
    drift_gpu_wait(gpu);
    assert_int_equal(drift_gpu_readback_poll(gpu, readback, bytes, size), DRIFT_GPU_READY);
}

// It also holds the mesh to its bounds.
static void read_mesh(test_stage *stage, drift_mesh mesh, mesh_copy *copy)
{
    const drift_mesh_entry *entry = drift_pool_at(&stage->renderer->meshes, mesh.slot);
    copy->count = entry->vertex_count;
    assert_in_range(copy->count, 1, MOST_VERTICES);
    read_buffer(stage->gpu, entry->positions, copy->positions, copy->count * sizeof(drift_vec3));
    read_buffer(stage->gpu, entry->vertices, copy->vertices, copy->count * sizeof(drift_vertex));
    for (uint32_t i = 0; i < copy->count; ++i) {
        const drift_vec3 out = drift_vec3_subtract(
            drift_vec3_abs(drift_vec3_subtract(copy->positions[i], entry->center)),
            entry->half_size);
        assert_true(out.x <= 1e-5f && out.y <= 1e-5f && out.z <= 1e-5f);
    }
}

static drift_vec3 direction_in(const int16_t packed[4])
{
    return drift_vec3_scale(vec3(packed[0], packed[1], packed[2]), 1.0f / INT16_MAX);
}

// Returns the farthest that a vertex is from its place in `rest`.
static float expect_alike(test_stage *stage, drift_mesh first, drift_mesh second,
                          const drift_geometry *rest)
{
    mesh_copy *both = drift_allocate(NULL, 2, sizeof(*both));
    read_mesh(stage, first, &both[0]);
    read_mesh(stage, second, &both[1]);
    float farthest = 0;
    for (uint32_t i = 0; i < both->count; ++i) {
        const drift_vertex *a = &both[0].vertices[i];
        const drift_vertex *b = &both[1].vertices[i];
        assert_vec3_near(both[1].positions[i], both[0].positions[i], 5e-4);
        assert_vec3_near(direction_in(b->normal), direction_in(a->normal), 0.01);
        assert_vec3_near(direction_in(b->tangent), direction_in(a->tangent), 0.01);
        assert_true(a->normal[3] == b->normal[3] && a->tangent[3] == INT16_MAX &&
                    b->tangent[3] == INT16_MAX);
        assert_memory_equal(a->uvs, b->uvs, sizeof(*a) - offsetof(drift_vertex, uvs));
        farthest = drift_max(farthest, drift_vec3_length(drift_vec3_subtract(both->positions[i],
                                                                             rest->positions[i])));
    }
    drift_free(NULL, both);
    return farthest;
}

// The same garments go through the same frames in a set of each kind.
typedef struct twins {
    drift_geometry sheet, mesh;
    drift_tailoring tailoring;
    drift_garment_set *sets[2];
} twins;

static twins open_twins(test_stage *stage, uint32_t particles_a_side, uint32_t vertices_a_side)
{
    need_compute(stage);
    twins pair = {caped_cape(particles_a_side, particles_a_side),
                  caped_cape(vertices_a_side, vertices_a_side),
                  .sets = {open_set(stage, false), open_set(stage, true)}};
    pair.tailoring = caped_tailoring(&pair.mesh, &pair.sheet);
    pair.tailoring.fabric.settle = pair.tailoring.fabric.fade = 0.05f;
    return pair;
}

// Both sets give it the same handle.
static drift_garment add_twin(twins *pair)
{
    drift_garment_create(pair->sets[0], &pair->tailoring, &pair->mesh, NULL);
    return drift_garment_create(pair->sets[1], &pair->tailoring, &pair->mesh, NULL);
}

static void move_twins(test_stage *stage, twins *pair, const drift_garment *garments,
                       uint32_t count, float time, float seconds)
{
    for (uint32_t kind = 0; kind < 2; ++kind) {
        for (uint32_t i = 0; i < count; ++i) {
            drift_joint_matrix palette[CAPED_JOINTS];
            drift_garment_pose pose = caped_pose(time + 0.01f * (float)i, palette);
            pose.wind = vec3(2, 0, 1);
            assert_true(drift_garment_set_pose(pair->sets[kind], garments[i], &pose, NULL));
        }
        drift_garment_set_advance(pair->sets[kind], seconds);
    }
    run_frame(stage);
}

static float compare_twins(test_stage *stage, const twins *pair, drift_garment garment)
{
    return expect_alike(stage, drift_garment_get_mesh(pair->sets[0], garment),
                        drift_garment_get_mesh(pair->sets[1], garment), &pair->mesh);
}

static void close_twins(twins *pair)
{
    drift_garment_set_destroy(pair->sets[0]);
    drift_garment_set_destroy(pair->sets[1]);
    drift_tailoring_release(&pair->tailoring);
    drift_geometry_release(&pair->sheet);
    drift_geometry_release(&pair->mesh);
}

static void compute_agrees_with_the_processor_through_a_run_and_a_teleport(void **state)
{
    twins pair = open_twins(*state, 18, 29);
    for (uint32_t i = 0; i < pair.tailoring.particle_count; i += 3) {
        pair.tailoring.particles[i].backstop = 0.02f;
        pair.tailoring.particles[i].frontstop = 0.1f;
    }
    const drift_garment cape = add_twin(&pair);
    const float lengths[] = {STEP, 0.004f, 0.03f, 0, 0.1f, 0.011f, 0.02f};
    float time = 0.6f;
    for (uint32_t turn = 0; turn < 2; ++turn, time += 1.4f) {
        float farthest = 0;
        for (uint32_t frame = 0; frame < DRIFT_COUNT(lengths); ++frame) {
            time += lengths[frame];
            move_twins(*state, &pair, &cape, 1, time, lengths[frame]);
            farthest = compare_twins(*state, &pair, cape);
        }
        assert_true(farthest > 0.05f);
    }
    close_twins(&pair);
}

// A coarse sheet is rolled round a cylinder by a joint for each column, and a fine mesh that stands
// off it is bound to it.
static void a_bound_mesh_curves_between_its_particles(void **state)
{
    enum {
        COLUMNS = 9
    };
    const float radius = 0.5f;
    const float lift = 0.02f;
    drift_geometry sheet = test_sheet(COLUMNS, 3, 1, 0.25f);
    drift_geometry mesh = test_sheet(31, 5, 0.74f, 0.25f);
    drift_joint_matrix palette[COLUMNS];
    for (uint32_t i = 0; i < sheet.vertex_count; ++i) {
        const float x = sheet.positions[i].x;
        sheet.influences[i].joints[0] = (uint16_t)(i % COLUMNS);
        palette[i % COLUMNS] = drift_joint_matrix_identity();
        palette[i % COLUMNS].rows[0].w = radius * sinf(x / radius) - x;
        palette[i % COLUMNS].rows[2].w = radius * cosf(x / radius);
    }
    for (uint32_t i = 0; i < mesh.vertex_count; ++i) {
        mesh.positions[i].z = lift;
    }
    drift_tailoring_desc desc = drift_tailoring_defaults();
    desc.mesh = &mesh;
    desc.sheet = &sheet;
    desc.settings.reach = 0;
    drift_tailoring tailoring;
    assert_true(drift_tailor(&tailoring, &desc, NULL));
    for (uint32_t i = 0; i < mesh.vertex_count; ++i) {
        tailoring.bindings[i].share = 1;
    }
    mesh_copy *copy = drift_allocate(NULL, 1, sizeof(*copy));
    for (int compute = 0; compute < 2; ++compute) {
        drift_garment_set *set = open_set(*state, compute);
        const drift_garment roll = drift_garment_create(set, &tailoring, &mesh, NULL);
        const drift_garment_pose pose = {palette, COLUMNS, .transform = drift_affine_identity()};
        assert_true(drift_garment_set_pose(set, roll, &pose, NULL));
        drift_garment_set_advance(set, 0);
        run_frame(*state);
        read_mesh(*state, drift_garment_get_mesh(set, roll), copy);
        for (uint32_t i = 0; i < mesh.vertex_count; ++i) {
            const float angle = mesh.positions[i].x / radius;
            const drift_vec3 out = vec3(sinf(angle), 0, cosf(angle));
            // A flat triangle would sag by 0.0039.
            assert_vec3_near(
                copy->positions[i],
                drift_vec3_add_scaled(vec3(0, mesh.positions[i].y, 0), out, radius + lift), 4e-4);
            assert_vec3_near(direction_in(copy->vertices[i].normal), out, 0.002);
            assert_vec3_near(direction_in(copy->vertices[i].tangent), vec3(out.z, 0, -out.x),
                             0.002);
        }
        drift_garment_set_destroy(set);
    }
    drift_free(NULL, copy);
    drift_tailoring_release(&tailoring);
    drift_geometry_release(&sheet);
    drift_geometry_release(&mesh);
}

// There come to be more than one dispatch takes, and the set's buffer is outgrown twice.
static void garments_keep_their_motion_as_others_come_and_go(void **state)
{
    twins pair = open_twins(*state, 5, 6);
    pair.tailoring.fabric.settle = 0;
    drift_garment capes[66];
    const uint32_t counts[] = {2, 2, 3, 8, 8, DRIFT_COUNT(capes)};
    uint32_t count = 0;
    for (uint32_t frame = 0; frame < DRIFT_COUNT(counts); ++frame) {
        while (count < counts[frame]) {
            capes[count++] = add_twin(&pair);
        }
        for (uint32_t kind = 0; frame == 3 && kind < 2; ++kind) {
            drift_garment_destroy(pair.sets[kind], capes[0]);
        }
        // The second rests through one growth.
        const uint32_t first = frame == 3 ? 2 : 0;
        move_twins(*state, &pair, capes + first, count - first, 1 + STEP * (float)frame, STEP);
    }
    const uint32_t looked_at[] = {1, 2, 7, 64, 65};
    for (uint32_t i = 0; i < DRIFT_COUNT(looked_at); ++i) {
        assert_true(compare_twins(*state, &pair, capes[looked_at[i]]) > 0.01f);
    }
    close_twins(&pair);
}

static void a_refused_frame_leaves_the_advance_owed(void **state)
{
    test_stage *stage = *state;
    twins pair = open_twins(stage, 6, 6);
    const drift_garment cape = add_twin(&pair);
    drift_joint_matrix palette[CAPED_JOINTS];
    const drift_garment_pose pose = caped_pose(1, palette);
    for (uint32_t kind = 0; kind < 2; ++kind) {
        assert_true(drift_garment_set_pose(pair.sets[kind], cape, &pose, NULL));
    }
    drift_garment_set_advance(pair.sets[0], 3 * STEP);
    drift_garment_set_advance(pair.sets[1], 2 * STEP);
    drift_error error;
    assert_false(drift_render_frame(stage->renderer, &(drift_frame){0}, &error));
    drift_garment_set_advance(pair.sets[1], STEP);
    run_frame(stage);
    assert_true(compare_twins(stage, &pair, cape) > 0.01f);
    close_twins(&pair);
}

// A sheet is skinned to point from its pole at the eye, and stays so if it has no reach. As cloth
// it hangs down, and the sun throws its shadow two metres to the left, on a wall.
static void expect_flag(test_stage *stage, bool compute, float reach)
{
    drift_geometry sheet = test_sheet(3, 3, 1, 2);
    for (uint32_t i = 0; i < sheet.vertex_count; ++i) {
        sheet.positions[i] = vec3(sheet.positions[i].x, 0, -sheet.positions[i].y);
    }
    drift_tailoring_desc desc = drift_tailoring_defaults();
    desc.mesh = &sheet;
    desc.settings.held_side = vec3(0, 0, -1);
    desc.settings.reach = reach;
    desc.fabric.settle = 2;
    drift_tailoring tailoring;
    assert_true(drift_tailor(&tailoring, &desc, NULL));
    drift_garment_set *set = open_set(stage, compute);
    const drift_garment flag = drift_garment_create(set, &tailoring, &sheet, NULL);
    const drift_joint_matrix joint = drift_joint_matrix_identity();
    const drift_garment_pose pose = {&joint, 1, .transform = drift_affine_identity()};
    assert_true(drift_garment_set_pose(set, flag, &pose, NULL));
    drift_garment_set_advance(set, 0);

    drift_material_desc red = glow_of(vec3(1, 0, 0));
    red.surface.double_sided = true;
    stage_draw(stage, drift_garment_get_mesh(set, flag), stage_material(stage, &red), all(0),
               all(1));
    stage_draw(stage, stage->card, stage_surface(stage, vec3(0, 1, 0), 0, 1), vec3(0, 0, -2),
               all(20));
    stage_sun(stage, vec3(1, 0, 1), 3);
    const drift_image *image = stage_radiance(stage);
    const float lit = seen(stage, image, 3, -1.5f).y;
    assert_true(lit > 0.5f);
    assert_near(seen(stage, image, 0, -1.5f).x, reach > 0, 0.05);
    assert_near(seen(stage, image, -2, -1.5f).y, reach > 0 ? 0 : lit, 0.05);
    drift_garment_set_destroy(set);
    drift_tailoring_release(&tailoring);
    drift_geometry_release(&sheet);
}

static void cloth_shows_and_casts_its_shadow_where_it_hangs(void **state)
{
    test_stage *stage = *state;
    stage->settings.shadows = true;
    stage->settings.shadow_size = 256;
    stage->settings.shadow_distance = 20;
    expect_flag(stage, true, 0);
    expect_flag(stage, true, 4);
    expect_flag(stage, false, 4);
}

// A sample takes the first and the last.
static const struct CMUnitTest tests[] = {
    STAGE_TEST(compute_agrees_with_the_processor_through_a_run_and_a_teleport),
    STAGE_TEST(garments_keep_their_motion_as_others_come_and_go),
    STAGE_TEST(a_refused_frame_leaves_the_advance_owed),
    STAGE_TEST(cloth_shows_and_casts_its_shadow_where_it_hangs),
    STAGE_TEST(a_bound_mesh_curves_between_its_particles),
};
const test_subject garment_tests = {tests, DRIFT_COUNT(tests)};
