// Distance fields, hulls and the outline.
#include "bake/baking.h"
#include "content/geometry/vertices.h"
#include "tools/bake/passes/nearest.h"

typedef float distance_function(drift_vec3 point);

static float to_box(drift_vec3 point, drift_vec3 half)
{
    const drift_vec3 past = drift_vec3_subtract(drift_vec3_abs(point), half);
    return drift_vec3_length(drift_vec3_max(past, drift_vec3_splat(0))) +
           drift_min(drift_max(past.x, drift_max(past.y, past.z)), 0);
}

static float to_cube(drift_vec3 point)
{
    return to_box(point, drift_vec3_splat(1));
}

static float to_sheet(drift_vec3 point)
{
    return to_box(point, (drift_vec3){1, 0, 1});
}

static float to_walls(drift_vec3 point)
{
    return fabsf(to_cube(point));
}

static float to_ball(drift_vec3 point)
{
    return drift_vec3_length(point) - 1;
}

// Takes the geometry. It is tried square to the grid, where samples lie on its faces, and askew.
static void expect_field(drift_baker *baker, drift_geometry geometry, distance_function *truth,
                         float slack)
{
    for (uint32_t askew = 0; askew < 2; ++askew) {
        const drift_quat turn = drift_quat_axis_angle((drift_vec3){1, 2, 3}, (float)askew);
        drift_model *model =
            model_of(moved(drift_geometry_copy(&geometry, NULL),
                           drift_affine_make((drift_dvec3){0}, turn, drift_vec3_splat(1))));
        const float cell = 0.125f;
        drift_drft_field field;
        assert_true(drift_bake_field(baker, model, cell, &field));
        const uint32_t *size = field.size;
        for (uint32_t i = 0; i < size[0] * size[1] * size[2]; ++i) {
            const uint32_t row = i / size[0];
            const uint32_t slice = row / size[1];
            const drift_vec3 cells = {(float)(i % size[0]), (float)(row % size[1]), (float)slice};
            const drift_vec3 place = drift_vec3_add_scaled(field.bounds.min, cells, cell);
            assert_near(field.samples[i], truth(drift_quat_rotate(drift_quat_inverse(turn), place)),
                        slack);
        }
        assert_near(field.bounds.max.x - field.bounds.min.x, cell * (float)(size[0] - 1), 1e-5);
        drift_free(NULL, (void *)field.samples);
        drift_model_destroy(model);
    }
    drift_geometry_release(&geometry);
}

// A sample that all but touches a surface counts as outside it.
#define TOUCHING_SLACK 0.005f

BAKING_TEST(a_field_is_negative_within_a_solid)
{
    expect_field(*state, drift_geometry_box(NULL, drift_vec3_splat(2)), to_cube, TOUCHING_SLACK);
    expect_field(*state, drift_geometry_sphere(NULL, 1, 48), to_ball, 2 * TOUCHING_SLACK);
}

BAKING_TEST(open_air_is_outside_behind_a_sheet_and_within_a_room)
{
    expect_field(*state, drift_geometry_plane(NULL, (drift_vec2){2, 2}), to_sheet, 1e-5f);
    drift_geometry room = drift_geometry_box(NULL, drift_vec3_splat(2));
    drift_reverse_winding(room.indices, room.index_count);
    expect_field(*state, room, to_walls, 1e-5f);
}

BAKING_TEST(too_fine_a_field_is_refused)
{
    drift_baker *baker = *state;
    drift_model *model = model_of(drift_geometry_box(NULL, drift_vec3_splat(2)));
    assert_false(drift_bake_field(baker, model, 0.001f, &(drift_drft_field){0}));
    assert_contains(baker->error.message, "512^3");
    drift_model_destroy(model);
}

BAKING_TEST(a_beam_gets_two_hulls_where_it_stands)
{
    drift_model *model = drift_model_create(NULL);
    const drift_affine foot = drift_affine_at((drift_dvec3){11.5, 0.5, 0});
    const drift_affine post = drift_affine_at((drift_dvec3){10.5, 2, 0});
    add_shape(model, drift_geometry_box(NULL, (drift_vec3){3, 1, 1}), DRIFT_NONE, &foot);
    add_shape(model, drift_geometry_box(NULL, (drift_vec3){1, 2, 1}), DRIFT_NONE, &post);
    model->hulls_wanted = 16;
    assert_true(drift_bake_hulls(*state, model));
    drift_model *loaded = through_a_file(model, true);
    assert_int_equal(loaded->hull_count, 2);
    drift_bounds all = drift_bounds_empty();
    for (uint32_t i = 0; i < loaded->hull_count; ++i) {
        for (uint32_t k = 0; k < loaded->hulls[i].point_count; ++k) {
            const drift_vec3 point = loaded->hulls[i].points[k];
            all = drift_bounds_include(all, point);
            assert_true(point.x < 11.1f || point.y < 1.1f);
        }
    }
    assert_vec3_near(all.min, drift_vec3_make(10, 0, -0.5f), 1e-3);
    assert_vec3_near(all.max, drift_vec3_make(13, 3, 0.5f), 1e-3);
    drift_model_destroy(model);
    drift_model_destroy(loaded);
}

BAKING_TEST(the_stray_between_two_cubes_is_that_of_their_corners)
{
    (void)state;
    drift_geometry small = drift_geometry_box(NULL, drift_vec3_splat(2));
    drift_geometry large = drift_geometry_box(NULL, drift_vec3_splat(3));
    assert_near(drift_measure_stray(&small, &large), sqrt(0.75), 1e-6);
    drift_geometry_release(&small);
    drift_geometry_release(&large);
}

BAKING_TEST(an_outline_is_coarse_near_and_of_the_same_colour)
{
    (void)state;
    drift_model *model = drift_model_create(NULL);
    drift_model_material red = drift_model_material_defaults();
    red.surface.color = (drift_vec3){0.5f, 0, 0};
    const drift_affine mirror =
        drift_affine_make((drift_dvec3){0}, drift_quat_identity(), (drift_vec3){-1, 1, 1});
    add_shape(model, drift_geometry_sphere(NULL, 1, 128), drift_model_add_material(model, &red),
              &mirror);
    drift_geometry outline = drift_bake_outline(model, NULL, 10);
    assert_in_range(outline.index_count / 3, 200, model->triangle_count / 10);
    double volume = 0;
    for (const uint32_t *at = outline.indices; at < outline.indices + outline.index_count;
         at += 3) {
        const drift_vec3 *points = outline.positions;
        volume += drift_vec3_dot(points[at[0]], drift_vec3_cross(points[at[1]], points[at[2]])) / 6;
        assert_near(drift_vec3_length(points[at[0]]), 1, 0.01);
        assert_vec3_near(drift_vec4_xyz(outline.colors[at[0]]), red.surface.color, 1e-6);
    }
    assert_near(volume, 4 * DRIFT_PI / 3, 0.2);
    drift_geometry_release(&outline);
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        baking_test(a_field_is_negative_within_a_solid),
        baking_test(open_air_is_outside_behind_a_sheet_and_within_a_room),
        baking_test(too_fine_a_field_is_refused),
        baking_test(a_beam_gets_two_hulls_where_it_stands),
        baking_test(the_stray_between_two_cubes_is_that_of_their_corners),
        baking_test(an_outline_is_coarse_near_and_of_the_same_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
