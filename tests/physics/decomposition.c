// Cutting meshes into hulls.
#include "drift/geometry.h"
#include "physics/solids.h"

static void add_box(drift_geometry *whole, drift_dvec3 low, drift_dvec3 high)
{
    drift_geometry box = drift_geometry_box(NULL, drift_dvec3_difference(high, low));
    const drift_affine at = drift_affine_at(drift_dvec3_lerp(low, high, 0.5));
    drift_geometry_append(whole, &box, &at, (drift_vec4){1, 1, 1, 1});
    drift_geometry_release(&box);
}

static drift_decomposition_desc desc_for(const drift_geometry *mesh)
{
    drift_decomposition_desc desc = drift_decomposition_defaults();
    desc.positions = mesh->positions;
    desc.indices = mesh->indices;
    desc.vertex_count = mesh->vertex_count;
    desc.index_count = mesh->index_count;
    return desc;
}

typedef struct result {
    drift_world *world;
    uint32_t hulls;
    double volume;
} result;

// Makes a body of the hulls, and checks that they leave out no vertex by more than `slack`.
static result decompose(const drift_decomposition_desc *desc, float slack)
{
    drift_compound *compound = drift_compound_decompose(desc, NULL);
    assert_non_null(compound);
    result made = {scene_world(true), drift_compound_parts(compound), 0};
    const drift_body body =
        solid_add(made.world, scene_body(drift_shape_compound(compound), AT(0, 0, 0)));
    made.volume = drift_body_mass(made.world, body) / 1000;
    for (uint32_t index = 0; index < desc->vertex_count; index++) {
        const drift_search at = {.position = drift_dvec3_from(desc->positions[index])};
        assert_true(drift_world_closest_point(made.world, &at, slack, NULL));
    }
    return made;
}

TEST(a_closed_prism_is_one_filled_hull_at_every_resolution)
{
    drift_geometry prism = drift_geometry_cylinder(NULL, 1, 2, 6);
    drift_decomposition_desc desc = desc_for(&prism);
    for (desc.resolution = 32; desc.resolution <= 96; desc.resolution++) {
        const result made = decompose(&desc, 1e-4f);
        assert_int_equal(made.hulls, 1);
        assert_near(made.volume, 3 * sqrt(3), 1e-3);
        drift_world_destroy(made.world);
    }
    drift_geometry_release(&prism);
}

TEST(a_beam_and_stairs_are_cut_at_their_corners)
{
    for (uint32_t steps = 2; steps <= 4; steps += 2) {
        drift_geometry stairs = {0};
        for (uint32_t step = 0; step < steps; step++) {
            add_box(&stairs, AT(step, 0, 0), AT(step + 1, 0.7 * (step + 1), 1.5));
        }
        const drift_decomposition_desc desc = desc_for(&stairs);
        const result made = decompose(&desc, 1e-3f);
        assert_in_range(made.hulls, steps, steps == 2 ? 2 : 6);
        assert_near(made.volume / (1.5 * 0.7 * steps * (steps + 1) / 2), 1.02, 0.021);
        drift_world_destroy(made.world);
        drift_geometry_release(&stairs);
    }
}

TEST(a_cup_holds_a_ball_and_is_the_same_each_time)
{
    const drift_vec2 outline[] = {{0, 0}, {1, 0}, {1, 2}, {0.8f, 2}, {0.8f, 0.2f}, {0, 0.2f}};
    drift_geometry cup = drift_geometry_lathe(NULL, outline, DRIFT_COUNT(outline), 32);
    const drift_decomposition_desc desc = desc_for(&cup);
    const result made = decompose(&desc, 0.005f);
    const result again = decompose(&desc, 0.005f);
    assert_true(drift_state_fingerprint(drift_world_state(made.world)) ==
                drift_state_fingerprint(drift_world_state(again.world)));
    assert_in_range(made.hulls, 5, 32);
    assert_near(made.volume / (DRIFT_PI * (2 - 0.64 * 1.8)), 1.1, 0.11);
    scene_add(made.world, scene_ground());
    const drift_body ball =
        scene_add(made.world, scene_body(drift_shape_sphere(0.6f), AT(0, 3, 0)));
    scene_run(made.world, 180);
    assert_near(drift_body_position(made.world, ball).y, 0.8, 0.05);
    drift_world_destroy(made.world);
    drift_world_destroy(again.world);
    drift_geometry_release(&cup);
}

TEST(a_torus_keeps_its_hole_within_the_hulls_allowed)
{
    drift_vec2 outline[17];
    for (uint32_t index = 0; index < DRIFT_COUNT(outline); index++) {
        const double angle = index % 16 * DRIFT_PI / 8;
        outline[index] = (drift_vec2){(float)(1 + 0.3 * cos(angle)), (float)(0.3 * sin(angle))};
    }
    drift_geometry torus = drift_geometry_lathe(NULL, outline, DRIFT_COUNT(outline), 32);
    drift_decomposition_desc desc = desc_for(&torus);
    desc.max_hulls = 8;
    const result made = decompose(&desc, 0.02f);
    assert_int_equal(made.hulls, 8);
    assert_near(made.volume / (2 * DRIFT_PI * DRIFT_PI * 0.09), 1.1, 0.13);
    assert_false(drift_world_closest_point(made.world, &(drift_search){0}, 0.5f, NULL));
    drift_world_destroy(made.world);
    drift_geometry_release(&torus);
}

TEST(a_flat_sheet_is_thickened_and_bad_meshes_are_refused)
{
    drift_geometry sheet = drift_geometry_plane(NULL, (drift_vec2){2, 2});
    drift_decomposition_desc desc = desc_for(&sheet);
    const result made = decompose(&desc, 1e-4f);
    assert_int_equal(made.hulls, 1);
    assert_at_most(made.volume, 4 * 0.01);
    drift_world_destroy(made.world);

    drift_error error;
    desc.resolution = 1000;
    assert_null(drift_compound_decompose(&desc, &error));
    assert_contains(error.message, "decomposition.resolution");
    desc = desc_for(&sheet);
    sheet.positions[1].x = NAN;
    assert_null(drift_compound_decompose(&desc, &error));
    assert_contains(error.message, "mesh.positions[1]");
    const uint32_t one_point[] = {0, 0, 0};
    desc.indices = one_point;
    desc.index_count = 3;
    assert_null(drift_compound_decompose(&desc, &error));
    assert_contains(error.message, "less than 0.001 m across");
    drift_geometry_release(&sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_prism_is_one_filled_hull_at_every_resolution),
        cmocka_unit_test(a_beam_and_stairs_are_cut_at_their_corners),
        cmocka_unit_test(a_cup_holds_a_ball_and_is_the_same_each_time),
        cmocka_unit_test(a_torus_keeps_its_hole_within_the_hulls_allowed),
        cmocka_unit_test(a_flat_sheet_is_thickened_and_bad_meshes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
