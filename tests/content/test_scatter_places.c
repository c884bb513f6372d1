#include "drift/geometry.h"
#include "support/test.h"

enum {
    COUNT = 2500,
    CELLS = 5,
};

// Chance alone would stray from the mean of 100 by 10 in a typical cell.
static void expect_even(const drift_geometry *ground, drift_vec2 size)
{
    static drift_affine placed[COUNT];
    drift_scattering scattering = drift_scattering_defaults();
    scattering.count = COUNT;
    assert_int_equal(drift_geometry_scatter(NULL, ground, NULL, &scattering, placed), COUNT);
    int counts[CELLS * CELLS] = {0};
    for (uint32_t i = 0; i < COUNT; ++i) {
        const double across = placed[i].origin.x / size.x + 0.5;
        const double down = placed[i].origin.z / size.y + 0.5;
        assert_true(across >= 0 && across < 1 && down >= 0 && down < 1);
        ++counts[(int)(across * (double)CELLS) * CELLS + (int)(down * (double)CELLS)];
    }
    double variance = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(counts); ++i) {
        variance += (counts[i] - 100.0) * (counts[i] - 100.0) / DRIFT_COUNT(counts);
    }
    assert_near(sqrt(variance), 0, 4.5);
}

TEST(places_are_more_even_than_chance_on_large_triangles_and_small)
{
    const drift_vec2 size = {30, 20};
    drift_geometry ground = drift_geometry_plane(NULL, size);
    expect_even(&ground, size);
    drift_geometry_release(&ground);
    static const float heights[120 * 90];
    ground = drift_geometry_heightfield(NULL, heights, 120, 90, size, NULL);
    expect_even(&ground, size);
    drift_geometry_release(&ground);
}

TEST(a_far_mirrored_ball_is_covered_by_area_down_to_the_slope)
{
    static drift_affine placed[COUNT];
    drift_geometry ball = drift_geometry_sphere(NULL, 1, 96);
    const drift_affine place = drift_affine_make(drift_dvec3_make(1e9, 0, 0), drift_quat_identity(),
                                                 drift_vec3_make(-3, 3, 3));
    const drift_scattering scattering = {
        .count = COUNT, .scale = {2, 2}, .align = 0.5f, .max_slope = DRIFT_PIF / 3};
    assert_int_equal(drift_geometry_scatter(NULL, &ball, &place, &scattering, placed), COUNT);
    double height = 0;
    for (uint32_t i = 0; i < COUNT; ++i) {
        const drift_vec3 radial =
            drift_vec3_scale(drift_dvec3_difference(placed[i].origin, place.origin), 1 / 3.0f);
        const drift_vec3 halfway =
            drift_vec3_normalize(drift_vec3_add(radial, drift_vec3_make(0, 1, 0)));
        assert_near(drift_vec3_length(radial), 1, 0.002);
        assert_true(radial.y > 0.499f);
        assert_vec3_near(placed[i].basis.y, drift_vec3_scale(halfway, 2), 0.05);
        assert_near(drift_mat3_determinant(placed[i].basis), 8, 1e-4);
        height += radial.y / (double)COUNT;
    }
    assert_near(height, 0.75, 0.004); // Archimedes: a sphere's area is even in height
    drift_geometry_release(&ball);
}

TEST(a_seed_fixes_the_places_and_turns_and_scales_fill_their_ranges)
{
    static drift_affine placed[COUNT];
    drift_geometry ground = drift_geometry_plane(NULL, (drift_vec2){4, 4});
    drift_scattering scattering = drift_scattering_defaults();
    scattering.count = COUNT / 2;
    scattering.yaw = 1;
    scattering.max_slope = 0;
    drift_affine *again = placed + scattering.count;
    drift_geometry_scatter(NULL, &ground, NULL, &scattering, placed);
    drift_geometry_scatter(NULL, &ground, NULL, &scattering, again);
    drift_bounds range = drift_bounds_empty();
    for (uint32_t i = 0; i < scattering.count; ++i) {
        const drift_mat3 basis = placed[i].basis;
        assert_memory_equal(&placed[i].origin, &again[i].origin, sizeof(drift_dvec3));
        assert_memory_equal(&basis, &again[i].basis, sizeof(basis));
        range = drift_bounds_include(range,
                                     drift_vec3_make(atan2f(basis.z.x, basis.z.z), basis.y.y, 0));
    }
    assert_vec3_near(range.min, drift_vec3_make(-0.5f, 0.8f, 0), 0.01);
    assert_vec3_near(range.max, drift_vec3_make(0.5f, 1.2f, 0), 0.01);
    scattering.seed = 1;
    drift_geometry_scatter(NULL, &ground, NULL, &scattering, again);
    assert_memory_not_equal(&placed[0].origin, &again[0].origin, sizeof(drift_dvec3));

    const drift_affine wall = drift_affine_make(
        (drift_dvec3){0}, drift_quat_axis_angle(drift_vec3_make(1, 0, 0), 1), drift_vec3_splat(1));
    assert_int_equal(drift_geometry_scatter(NULL, &ground, &wall, &scattering, placed), 0);
    drift_geometry_release(&ground);
    assert_int_equal(drift_geometry_scatter(NULL, &ground, NULL, &scattering, placed), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_are_more_even_than_chance_on_large_triangles_and_small),
        cmocka_unit_test(a_far_mirrored_ball_is_covered_by_area_down_to_the_slope),
        cmocka_unit_test(a_seed_fixes_the_places_and_turns_and_scales_fill_their_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
