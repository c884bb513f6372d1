// Where things appear: projection, clipping, depth, and several views in a frame.
#include "subjects.h"

static const drift_vec3 red = {1, 0, 0};
static const drift_vec3 green = {0, 1, 0};

static void emission_reads_back_in_nits(void **state)
{
    test_stage *stage = *state;
    const float levels[] = {0.01f, 1, 20000};
    for (uint32_t i = 0; i < DRIFT_COUNT(levels); ++i) {
        const drift_vec3 nits = drift_vec3_scale(vec3(1, 0.5f, 0.125f), levels[i]);
        stage_card(stage, stage_glow(stage, nits), -2, 0, 2);
        stage_card(stage, stage_glow(stage, all(0)), 2, 0, 2);
        const drift_image *image = stage_radiance(stage);
        assert_vec3_near(seen(stage, image, -2, 0), nits, levels[i] * HALF_PRECISION);
        assert_vec3_near(seen(stage, image, 2, 0), all(0), 0);
    }
}

// Counts the pixels that differ from a ray's view of a box, leaving out those that it grazes.
static int misplaced_pixels(const drift_view *view, const drift_image *image, drift_vec3 center,
                            drift_vec3 size)
{
    const drift_vec3 margin = all(0.005f);
    int wrong = 0;
    int covered = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const test_ray ray = ray_through(view, pixel);
        const bool drawn = pixel_of(image, pixel).x > 0;
        covered += drawn;
        wrong += drawn ? isinf(ray_to_box(ray, center, drift_vec3_add(size, margin))) != 0
                       : !isinf(ray_to_box(ray, center, drift_vec3_subtract(size, margin)));
    }
    assert_true(covered > 500);
    return wrong;
}

static void a_box_covers_the_pixels_whose_rays_meet_it(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 center = {2, 1, -1};
    const drift_vec3 size = {3, 2, 1.5f};
    const drift_material glow = stage_glow(stage, red);
    const float fovs[] = {0, 35, 60, 90};
    for (uint32_t i = 0; i < DRIFT_COUNT(fovs); ++i) {
        stage_look(stage, vec3(-2, 3, 6), vec3(0.5f, 0.5f, 0));
        stage->view.rotation =
            drift_quat_multiply(stage->view.rotation, drift_quat_axis_angle(vec3(0, 0, 1), 0.3f));
        stage->view.fov = fovs[i];
        stage_draw(stage, stage->box, glow, center, size);
        const drift_image *image = stage_radiance(stage);
        assert_int_equal(misplaced_pixels(&stage->view, image, center, size), 0);

        drift_view other = stage->view;
        other.fov *= 1.05f;
        other.height *= 1.05f;
        assert_true(misplaced_pixels(&other, image, center, size) > 30);
    }
}

static bool shows_at_distance(test_stage *stage, drift_material material, float distance)
{
    stage_draw(stage, stage->card, material, vec3(0, 0, 10 - distance), all(distance));
    return pixel_at(stage_radiance(stage), STAGE_WIDTH / 2, STAGE_HEIGHT / 2).x > 0;
}

static void only_what_lies_between_near_and_far_is_drawn(void **state)
{
    test_stage *stage = *state;
    const drift_material glow = stage_glow(stage, red);
    stage->view.near_distance = 2;
    stage->view.far_distance = 30;
    for (int perspective = 0; perspective < 2; ++perspective) {
        stage->view.fov = perspective ? 60 : 0;
        assert_false(shows_at_distance(stage, glow, 1.99f));
        assert_true(shows_at_distance(stage, glow, 2.01f));
        assert_true(shows_at_distance(stage, glow, 29.9f));
        assert_false(shows_at_distance(stage, glow, 30.1f));
    }
    stage->view.far_distance = 0;
    assert_true(shows_at_distance(stage, glow, 1e7f));
}

static void depth_parts_ten_centimetres_at_ten_kilometres(void **state)
{
    test_stage *stage = *state;
    const drift_material first = stage_glow(stage, red);
    const drift_material second = stage_glow(stage, green);
    stage_look(stage, all(0), vec3(0, 0, -1));
    // Without clip control the manual promises only a centimetre at 100 m.
    const bool coarse = drift_gpu_get_info(stage->gpu).coarse_depth;
    const float away = coarse ? 100 : 10000;
    const float gap = coarse ? 0.01f : 0.1f;
    for (int nearer = 0; nearer < 2; ++nearer) {
        stage_draw(stage, stage->card, first, vec3(0, 0, -away), all(3 * away));
        stage_draw(stage, stage->card, second, vec3(0, 0, (nearer ? gap : -gap) - away),
                   all(3 * away));
        assert_vec3_near(sum_of(stage_radiance(stage)),
                         drift_vec3_scale(nearer ? green : red, STAGE_PIXELS), 0);
    }
}

static const drift_image *draw_still_life(test_stage *stage, drift_material material)
{
    const drift_affine place = drift_affine_at(drift_dvec3_make(1, 1, 2));
    drift_light lamp = drift_light_defaults();
    lamp.type = DRIFT_LIGHT_POINT;
    lamp.intensity = 2;
    drift_render_light(stage->renderer, &lamp, &place);
    stage_draw(stage, stage->box, material, vec3(0, -1.5f, 0), vec3(20, 1, 20));
    stage_draw(stage, stage->ball, material, all(0), all(2));
    stage_sun(stage, vec3(1, 2, 0.5f), 2);
    return stage_radiance(stage);
}

// Between the right or left half of one image and the middle half of another.
static float difference_from_middle(const drift_image *split, int half, const drift_image *whole)
{
    float total = 0;
    for (int row = 0; row < STAGE_HEIGHT; ++row) {
        for (int column = 0; column < STAGE_WIDTH / 2; ++column) {
            total += fabsf(pixel_at(split, column + half * STAGE_WIDTH / 2, row).x -
                           pixel_at(whole, column + STAGE_WIDTH / 4, row).x);
        }
    }
    return total / (STAGE_PIXELS / 2.0f);
}

static void two_views_each_show_what_they_would_alone(void **state)
{
    test_stage *stage = *state;
    const drift_material material = stage_surface(stage, all(0.8f), 0, 0.6f);
    const drift_vec3 eyes[2] = {{0, 2, 5}, {-4, 3, -1}};
    drift_view views[2];
    const drift_image *alone[2];
    stage->settings.shadows = true;
    stage->settings.shadow_distance = 20;
    stage->settings.shadow_size = 1024;
    for (int i = 0; i < 2; ++i) {
        stage_look(stage, eyes[i], all(0));
        alone[i] = draw_still_life(stage, material);
        views[i] = stage->view;
        views[i].corner.x = 0.5f * (float)i;
        views[i].size.x = 0.5f;
    }
    stage->frame.views = views;
    stage->frame.view_count = 2;
    const drift_image *split = draw_still_life(stage, material);
    for (int i = 0; i < 2; ++i) {
        assert_near(difference_from_middle(split, i, alone[i]), 0, 0.001);
        assert_true(difference_from_middle(split, i, alone[1 - i]) > 0.05f);
    }
}

static void a_later_view_covers_an_earlier_and_the_rest_is_black(void **state)
{
    test_stage *stage = *state;
    drift_view views[2] = {stage->view, stage->view};
    views[0].size = (drift_vec2){0.75f, 1};
    views[1].corner = (drift_vec2){0.5f, 0.25f};
    views[1].size = (drift_vec2){0.125f, 0.5f};
    views[1].position.x = 100;
    stage->frame.views = views;
    stage->frame.view_count = 2;
    stage_card(stage, stage_glow(stage, red), 0, 0, 50);
    stage_card(stage, stage_glow(stage, green), 100, 0, 50);
    const drift_image *image = stage_radiance(stage);
    const float inset = STAGE_PIXELS / 16.0f;
    assert_vec3_near(sum_of(image), vec3(0.75f * STAGE_PIXELS - inset, inset, 0), 0);
    assert_vec3_near(pixel_at(image, STAGE_WIDTH / 2, STAGE_HEIGHT / 4), green, 0);
    assert_vec3_near(pixel_at(image, STAGE_WIDTH / 2 - 1, STAGE_HEIGHT / 4 - 1), red, 0);

    stage->frame.view_count = 0;
    assert_vec3_near(sum_of(stage_radiance(stage)), all(0), 0);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(emission_reads_back_in_nits),
    STAGE_TEST(a_box_covers_the_pixels_whose_rays_meet_it),
    STAGE_TEST(only_what_lies_between_near_and_far_is_drawn),
    STAGE_TEST(depth_parts_ten_centimetres_at_ten_kilometres),
    STAGE_TEST(two_views_each_show_what_they_would_alone),
    STAGE_TEST(a_later_view_covers_an_earlier_and_the_rest_is_black),
};
const test_subject view_tests = {tests, DRIFT_COUNT(tests)};
