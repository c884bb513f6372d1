// Ambient occlusion, in an even light where anything white and open shows as 1.
#include "subjects.h"

static drift_material white_in_even_light(test_stage *stage)
{
    stage->settings.ao = true;
    stage_surround(stage, all(1));
    return stage_surface(stage, all(1), 0, 1);
}

static float darkest_of(const drift_image *image)
{
    float darkest = INFINITY;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        darkest = fminf(darkest, pixel_of(image, pixel).x);
    }
    return darkest;
}

static const drift_image *draw_corner(test_stage *stage, drift_material material)
{
    stage_draw(stage, stage->box, material, vec3(0, -0.5f, 0), vec3(100, 1, 100));
    stage_draw(stage, stage->box, material, vec3(0, 0, -0.5f), vec3(100, 100, 1));
    return stage_radiance(stage);
}

static void a_wall_hides_up_to_half_the_sky_from_its_foot_and_none_of_the_sun(void **state)
{
    test_stage *stage = *state;
    const drift_material white = white_in_even_light(stage);
    const drift_vec3 foot = {0, 0, 0.15f};
    for (int perspective = 0; perspective < 2; ++perspective) {
        stage_look(stage, vec3(0, 6, 6), all(0));
        stage->view.fov *= (float)perspective;
        const drift_image *image = draw_corner(stage, white);
        // An endless wall hides exactly half. The radius and the blur can only lessen that.
        assert_in_range(100 * seen_at(stage, image, foot).x, 50, 75);
        assert_near(seen_at(stage, image, vec3(0, 0, 3.5f)).x, 1, 0.01);
    }
    stage->settings.ao = false;
    assert_near(darkest_of(draw_corner(stage, white)), 1, 0.01);

    stage->frame.environment.type = DRIFT_ENVIRONMENT_NONE;
    stage_sun(stage, vec3(0, 1, 1), 1);
    const drift_image *without = draw_corner(stage, white);
    stage->settings.ao = true;
    stage_sun(stage, vec3(0, 1, 1), 1);
    assert_near(largest_difference(draw_corner(stage, white), without), 0, 0);
}

static void open_ground_and_a_lone_ball_are_not_occluded(void **state)
{
    test_stage *stage = *state;
    const drift_material white = white_in_even_light(stage);
    for (int perspective = 0; perspective < 2; ++perspective) {
        stage_look(stage, vec3(0, 2, 9), all(0));
        stage->view.fov *= (float)perspective;
        stage_draw(stage, stage->box, white, vec3(0, -3, 0), vec3(100, 1, 100));
        assert_near(darkest_of(stage_radiance(stage)), 1, 0.02);
        stage_draw(stage, stage->ball, white, all(0), all(8));
        assert_near(darkest_of(stage_radiance(stage)), 1, 0.02);
    }
}

static void a_thing_far_in_front_of_a_wall_has_no_halo(void **state)
{
    test_stage *stage = *state;
    const drift_material white = white_in_even_light(stage);
    stage_look(stage, vec3(0, 0, 10), all(0));
    for (int near_wall = 0; near_wall < 2; ++near_wall) {
        stage_card(stage, white, 0, 0, 40);
        stage_draw(stage, stage->card, white, vec3(0, 0, near_wall ? 0.5f : 4), all(2));
        const float darkest = darkest_of(stage_radiance(stage));
        assert_true(near_wall ? darkest < 0.8f : darkest > 0.98f);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_wall_hides_up_to_half_the_sky_from_its_foot_and_none_of_the_sun),
    STAGE_TEST(open_ground_and_a_lone_ball_are_not_occluded),
    STAGE_TEST(a_thing_far_in_front_of_a_wall_has_no_halo),
};
const test_subject occlusion_tests = {tests, DRIFT_COUNT(tests)};
