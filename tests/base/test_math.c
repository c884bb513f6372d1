#include "drift/random.h"
#include "support/test.h"

enum {
    SAMPLES = 100000
};

// Against the C library's long double functions, which carry eleven more bits.
static double units_wrong(double got, long double want)
{
    const double nearest = fabs((double)want);
    return (double)(fabsl(got - want) / (nextafter(nearest, INFINITY) - nearest));
}

static double worst_error(double (*ours)(double), long double (*theirs)(long double), double low,
                          double high)
{
    drift_random random = {1};
    double worst = 0;
    for (int i = 0; i < SAMPLES; ++i) {
        const double x = low + (high - low) * drift_random_unit(&random);
        worst = fmax(worst, units_wrong(ours(x), theirs(x)));
    }
    return worst;
}

TEST(transcendentals_are_as_exact_as_promised)
{
    assert_near(worst_error(drift_sin, sinl, -7, 7), 0, 2);
    assert_near(worst_error(drift_sin, sinl, -1e6, 1e6), 0, 2);
    assert_near(worst_error(drift_cos, cosl, -1e3, 1e3), 0, 2);
    assert_near(worst_error(drift_exp, expl, -700, 700), 0, 2);
    assert_near(worst_error(drift_log, logl, 1e-9, 3), 0, 2);
    assert_near(worst_error(drift_log, logl, 1, 1e300), 0, 2);
    assert_near(worst_error(drift_tan, tanl, -7, 7), 0, 4);
    assert_near(worst_error(drift_asin, asinl, -1, 1), 0, 4);
    assert_near(worst_error(drift_acos, acosl, -1, 1), 0, 4);
}

TEST(atan2_and_pow_hold_in_every_quadrant)
{
    drift_random random = {2};
    for (int i = 0; i < SAMPLES; ++i) {
        const double x = drift_random_range(&random, -9, 9);
        const double y = drift_random_range(&random, -9, 9);
        assert_near(units_wrong(drift_atan2(y, x), atan2l(y, x)), 0, 2);
        assert_near(drift_pow(fabs(x), y) / pow(fabs(x), y), 1, 1e-13);
    }
    assert_true(drift_pow(-2, 3) == -8 && drift_pow(10, -2) == 0.01 && drift_pow(0, 0.5) == 0);
}

TEST(no_finite_argument_gives_nan)
{
    const double awkward[] = {0, -0.0, 1, -1, 2, -2.5, DBL_MIN, DBL_MAX, -DBL_MAX, 5e-324};
    double (*const functions[])(double) = {drift_sin,  drift_cos, drift_tan, drift_asin,
                                           drift_acos, drift_exp, drift_log};
    for (uint32_t i = 0; i < DRIFT_COUNT(awkward); ++i) {
        for (uint32_t k = 0; k < DRIFT_COUNT(functions); ++k) {
            assert_true(isfinite(functions[k](awkward[i])));
        }
        for (uint32_t k = 0; k < DRIFT_COUNT(awkward); ++k) {
            assert_true(isfinite(drift_atan2(awkward[i], awkward[k])));
            assert_true(isfinite(drift_pow(awkward[i], awkward[k])));
        }
    }
}

TEST(the_random_sequence_is_mulberry32)
{
    // From the generator's JavaScript form, run in node with seed 1.
    drift_random random = {1};
    assert_true(drift_random_unit(&random) == 0.6270739405881613);
    assert_true(drift_random_unit(&random) == 0.002735721180215478);
    assert_true(drift_random_unit(&random) == 0.5274470399599522);
    assert_true(drift_random_hash(1) == 0.6270739405881613);
}

TEST(yaw_turns_toward_x_and_pitch_looks_up)
{
    const drift_vec3 ahead = {0, 0, -1};
    assert_vec3_near(drift_quat_rotate(drift_quat_yaw_pitch(DRIFT_PIF / 2, 0), ahead),
                     drift_vec3_make(1, 0, 0), 1e-6);
    assert_vec3_near(drift_quat_rotate(drift_quat_yaw_pitch(1, DRIFT_PIF / 2), ahead),
                     drift_vec3_make(0, 1, 0), 1e-6);
}

TEST(looking_any_way_gives_a_rotation_that_faces_it)
{
    const drift_vec3 ways[] = {{0, 1, 0}, {0, -3, 0}, {0, 0, 1}, {1, 0, 0}, {-2, 1, 5}, {0, 0, -1}};
    for (uint32_t i = 0; i < DRIFT_COUNT(ways); ++i) {
        const drift_quat look = drift_quat_look(ways[i], drift_vec3_make(0, 1, 0));
        assert_vec3_near(drift_quat_rotate(look, drift_vec3_make(0, 0, -1)),
                         drift_vec3_normalize(ways[i]), 1e-6);
        assert_near(drift_quat_rotate(look, drift_vec3_make(1, 0, 0)).y, 0, 1e-6);
    }
}

TEST(matrices_and_quaternions_agree)
{
    drift_random random = {3};
    for (int i = 0; i < 200; ++i) {
        const drift_vec3 axis = {drift_random_range(&random, -1, 1),
                                 drift_random_range(&random, -1, 1), 0.3f};
        const drift_quat turn = drift_quat_axis_angle(axis, drift_random_range(&random, -4, 4));
        const drift_vec3 point = {1, -2, 3};
        const drift_affine place =
            drift_affine_make(drift_dvec3_make(4, 5, 6), turn, drift_vec3_make(2, 1, -3));
        const drift_vec3 turned = drift_quat_rotate(turn, drift_vec3_make(2, -2, -9));
        assert_vec3_near(drift_dvec3_difference(drift_affine_apply(&place, point), place.origin),
                         turned, 1e-4);
        assert_vec3_near(drift_mat3_apply(drift_mat3_inverse(place.basis), turned), point, 1e-4);
        assert_near(fabsf(drift_quat_dot(drift_quat_from_mat3(drift_mat3_from_quat(turn)), turn)),
                    1, 1e-6);
    }
}

__attribute__((noinline)) static void move_by_gap(drift_dvec3 *point, const drift_dvec3 *from,
                                                  const drift_dvec3 *to)
{
    *point = drift_dvec3_offset(*point, drift_dvec3_difference(*to, *from));
}

// A compiler that pairs the first two parts has been seen to leave them unrounded.
TEST(a_difference_is_narrowed_in_every_part_even_if_it_is_widened_at_once)
{
    volatile double tenth = 0.1;
    drift_dvec3 point = {0};
    move_by_gap(&point, &(drift_dvec3){0}, &(drift_dvec3){tenth, tenth, tenth});
    assert_true(point.x == 0.1f && point.y == 0.1f && point.z == 0.1f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transcendentals_are_as_exact_as_promised),
        cmocka_unit_test(atan2_and_pow_hold_in_every_quadrant),
        cmocka_unit_test(no_finite_argument_gives_nan),
        cmocka_unit_test(the_random_sequence_is_mulberry32),
        cmocka_unit_test(yaw_turns_toward_x_and_pitch_looks_up),
        cmocka_unit_test(looking_any_way_gives_a_rotation_that_faces_it),
        cmocka_unit_test(matrices_and_quaternions_agree),
        cmocka_unit_test(a_difference_is_narrowed_in_every_part_even_if_it_is_widened_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
