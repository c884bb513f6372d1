// Paths, time curves and cinematics, with no game.
#include "drift/cinematic.h"
#include "support/test.h"

static drift_camera_key key_at(float time, double x)
{
    return (drift_camera_key){{x, 0, 0}, {x, 2 * x, -1}, time, 60};
}

static double x_at(const drift_camera_path *path, double time)
{
    return drift_camera_path_sample(path, time).eye.x;
}

TEST(evenly_timed_keys_give_the_textbooks_catmull_rom)
{
    const double a = 1;
    const double b = 4;
    const double c = -2;
    const double d = 7;
    drift_camera_key keys[] = {key_at(0, a), key_at(2, b), key_at(4, c), key_at(6, d)};
    keys[2].fov = 76;
    const drift_camera_path path = {keys, 4, 0};
    assert_true(drift_camera_path_check(&path, NULL));
    for (int i = 0; i <= 10; ++i) {
        const double t = i / 10.0;
        const double x = b + (c - a) * t / 2 + (2 * a - 5 * b + 4 * c - d) * t * t / 2 +
                         (3 * b - a - 3 * c + d) * t * t * t / 2;
        assert_near(x_at(&path, 2 + 2 * t), x, 1e-12);
        assert_near(drift_camera_path_sample(&path, 2 + 2 * t).target.y, 2 * x, 1e-12);
    }
    assert_near(drift_camera_path_sample(&path, 3).fov, 60 + 16 * 9 / 16.0, 1e-5);
    assert_near(x_at(&path, -5), a, 0);
    assert_near(x_at(&path, 99), d, 0);
}

TEST(unevenly_timed_keys_of_a_steady_move_give_that_move_even_far_away)
{
    const drift_camera_key keys[] = {key_at(0, 1e9), key_at(0.5f, 1e9 + 1.5), key_at(7, 1e9 + 21),
                                     key_at(8, 1e9 + 24)};
    for (int i = 0; i <= 80; ++i) {
        assert_near(x_at(&(drift_camera_path){keys, 4, 0}, i / 10.0), 1e9 + 0.3 * i, 1e-6);
    }
}

TEST(a_loop_repeats_and_keeps_its_speed_across_the_join)
{
    const drift_camera_key keys[] = {key_at(0, 0), key_at(1, 6), key_at(4, -3)};
    const drift_camera_path path = {keys, 3, 6};
    const double step = 1e-6;
    const double speed = (6.0 - -3) / (1 + 2);
    assert_near(x_at(&path, 6 + step) / step, speed, 1e-4);
    assert_near(x_at(&path, 6 - step) / -step, speed, 1e-4);
    assert_near(x_at(&path, 600 + 4), -3, 1e-9);
    assert_near(x_at(&path, -0.7), x_at(&path, 5.3), 1e-9);
    assert_near(x_at(&(drift_camera_path){keys + 1, 1, 6}, 2.5), 6, 0);
}

TEST(a_key_that_looks_straight_up_far_from_the_origin_gives_a_whole_rotation)
{
    const drift_camera_key key = {{1e8, 5, 1e8}, {1e8, 6, 1e8}, 0, 60};
    const drift_quat turn = drift_camera_key_pose(&key, drift_vec3_make(0, 1, 0)).rotation;
    assert_vec3_near(drift_quat_rotate(turn, drift_vec3_make(0, 0, -1)), drift_vec3_make(0, 1, 0),
                     1e-6);
    assert_near(drift_mat3_determinant(drift_mat3_from_quat(turn)), 1, 1e-5);
}

// From 10 to 22 seconds.
static double retimed(drift_time_curve_kind kind, float amount, double time)
{
    return drift_time_curves_apply(&(drift_time_curve){kind, 10, 12, amount, 3}, 1, time);
}

TEST(each_time_curve_has_its_shape)
{
    assert_near(retimed(DRIFT_TIME_HOLD, 0.5f, 16), 10, 1e-12);
    assert_near(retimed(DRIFT_TIME_HOLD, 0.5f, 19), 16, 1e-12);
    assert_near(retimed(DRIFT_TIME_RAMP, 0.75f, 10.001), 10.00025, 1e-9);
    assert_near(retimed(DRIFT_TIME_RAMP, 0.75f, 21.999), 22 - 0.0025, 1e-6);
    assert_near(retimed(DRIFT_TIME_STUTTER, 0.5f, 15.5), 14, 1e-12);
    assert_near(retimed(DRIFT_TIME_STUTTER, 0.5f, 17), 16, 1e-12);
    assert_near(retimed(DRIFT_TIME_STUTTER, 0.5f, 19.5), 18, 1e-12);
    assert_near(retimed(DRIFT_TIME_REVERSE, 0.5f, 14), 14, 1e-12);
    assert_near(retimed(DRIFT_TIME_REVERSE, 0.5f, 18), 12, 1e-12);
    assert_near(retimed(DRIFT_TIME_REVERSE, 0.5f, 20), 17, 1e-12);
}

TEST(a_time_curve_repays_what_it_takes_with_no_jump)
{
    for (uint32_t kind = DRIFT_TIME_HOLD; kind <= DRIFT_TIME_REVERSE; ++kind) {
        double last = 9;
        for (int i = 900; i <= 2300; ++i) {
            const double time = i / 100.0;
            const double shown = retimed((drift_time_curve_kind)kind, 0.75f, time);
            assert_true(shown == time || (time > 10 && time < 22));
            assert_near(shown, last, 0.0401);
            assert_true(shown <= time + 1e-12 && (shown >= last || kind == DRIFT_TIME_REVERSE));
            last = shown;
        }
    }
}

typedef struct film {
    drift_camera_key keys[2];
    drift_cinematic_shot shots[3];
    drift_cinematic_line lines[2];
    drift_time_curve curves[2];
    drift_cinematic whole;
} film;

static void make_film(film *f)
{
    *f = (film){
        {key_at(0, 0), key_at(4, 8)},
        {{0, {1, 0, 0}, .fov = 30},
         {2, .keys = f->keys, .key_count = 2},
         {6, {3, 0, 0}, .fov = 50}},
        {{1, 3, "One"}, {3, 8, "Two"}},
        {{DRIFT_TIME_HOLD, 0.1f, 0.2f, 0.5f, 1}, {DRIFT_TIME_HOLD, 0.3f, 1, 0.5f, 1}},
        {9, f->shots, 3, f->lines, 2, f->curves, 2},
    };
}

TEST(a_cinematic_gives_its_shot_its_move_and_its_line_at_each_time)
{
    film f;
    make_film(&f);
    assert_true(drift_cinematic_check(&f.whole, NULL));
    drift_cinematic_moment now = drift_cinematic_sample(&f.whole, -1);
    assert_true(now.shot == 0 && now.line == DRIFT_NONE && now.camera.fov == 30 && !now.finished);
    now = drift_cinematic_sample(&f.whole, 1.125);
    assert_true(now.line == 0 && now.line_opacity == 0.5f);
    now = drift_cinematic_sample(&f.whole, 3);
    assert_true(now.shot == 1 && now.shot_age == 1 && now.line == 1);
    assert_near(now.camera.eye.x, 2, 1e-12);
    f.shots[1].ease = 1;
    assert_near(drift_cinematic_sample(&f.whole, 3).camera.eye.x, 8 * (3 / 16.0 - 2 / 64.0), 1e-12);
    now = drift_cinematic_sample(&f.whole, 9);
    assert_true(now.shot == 2 && now.camera.eye.x == 3 && now.line == DRIFT_NONE && now.finished);

    f.curves[1] = (drift_time_curve){DRIFT_TIME_HOLD, 1, 6, 0.5f, 1};
    now = drift_cinematic_sample(&f.whole, 3.5);
    assert_true(now.shot == 0 && now.shot_age == 1 && now.line == 1);
}

static void expect_fault(const film *f, const char *message)
{
    drift_error error;
    assert_false(drift_cinematic_check(&f->whole, &error));
    assert_contains(error.message, message);
    for (int i = -1; i < 20; ++i) {
        assert_true(drift_dvec3_finite(drift_cinematic_sample(&f->whole, i / 2.0).camera.eye));
    }
}
#define FAULT(change, message) (make_film(&f), (change), expect_fault(&f, message))

TEST(each_fault_of_a_cinematic_is_refused_by_name_and_is_still_safe_to_sample)
{
    film f;
    FAULT(f.whole.duration = 0, "duration is 0 s");
    FAULT(f.shots[0].start = 1, "shots[0] starts at 1 s, but must at 0");
    FAULT(f.shots[2].start = 2, "shots[2] starts at 2 s, but must come after shots[1]");
    FAULT(f.shots[2].start = 9, "shots[2] starts at 9 s, but the duration is 9 s");
    FAULT(f.shots[2].eye.x = 0, "shots[2] needs keys, or an eye and a target");
    FAULT(f.shots[2].fov = 180, "shots[2]: camera_key.fov is 180");
    FAULT(f.shots[1].eye.x = 1, "shots[1] has keys, so it cannot have an eye");
    FAULT(f.shots[1].ease = 2, "shots[1].ease is 2");
    FAULT(f.keys[1].time = 4.01f,
          "shots[1].keys[1] is at 4.01 s, beyond its shot, which lasts 4 s");
    FAULT(f.keys[1].time = 0, "shots[1].keys[1] is at 0 s, but must come after keys[0]");
    FAULT(f.keys[1].time = NAN, "shots[1].keys[1]: camera_key.time");
    FAULT(f.keys[0].target = f.keys[0].eye, "shots[1].keys[0] has its eye at its target");
    FAULT(f.lines[1].start = 2.5f, "lines[1] starts at 2.5 s, before lines[0] ends, at 3 s");
    FAULT(f.lines[0].end = 1, "lines[0] is from 1 to 1 s");
    FAULT(f.lines[1].end = 10, "lines[1] is from 3 to 10 s");
    FAULT(f.lines[1].text = "", "lines[1] has no text");
    FAULT(f.curves[1].start = 0.25f, "curves[1] starts at 0.25 s, before curves[0] ends");
    FAULT(f.curves[1].length = 9, "curves[1] ends at 9.3 s, but the duration is 9 s");
    FAULT(f.curves[1].amount = 1, "curves[1]: time_curve.amount is 1");

    drift_error error;
    make_film(&f);
    assert_false(drift_camera_path_check(&(drift_camera_path){f.keys, 2, 4}, &error));
    assert_contains(error.message, "period is 4 s");
    assert_false(drift_camera_path_check(&(drift_camera_path){0}, &error));
    assert_contains(error.message, "keys is empty");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(evenly_timed_keys_give_the_textbooks_catmull_rom),
        cmocka_unit_test(unevenly_timed_keys_of_a_steady_move_give_that_move_even_far_away),
        cmocka_unit_test(a_loop_repeats_and_keeps_its_speed_across_the_join),
        cmocka_unit_test(a_key_that_looks_straight_up_far_from_the_origin_gives_a_whole_rotation),
        cmocka_unit_test(each_time_curve_has_its_shape),
        cmocka_unit_test(a_time_curve_repays_what_it_takes_with_no_jump),
        cmocka_unit_test(a_cinematic_gives_its_shot_its_move_and_its_line_at_each_time),
        cmocka_unit_test(each_fault_of_a_cinematic_is_refused_by_name_and_is_still_safe_to_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
