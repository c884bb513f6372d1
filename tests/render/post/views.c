// Insets, view models, adopted cameras, and views that draw to textures.
#include "subjects.h"

static void draw_yard(test_stage *stage)
{
    const drift_material paint = stage_surface(stage, vec3(0.8f, 0.5f, 0.3f), 0, 0.6f);
    drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 3);
    lamp.range = 3;
    lamp.shadows = false;
    stage_surround(stage, vec3(0.1f, 0.15f, 0.2f));
    stage_lamp(stage, &lamp, vec3(4, 1.5f, 0));
    stage_draw(stage, stage->box, paint, vec3(0, -0.5f, 0), vec3(30, 1, 30));
    stage_draw(stage, stage->box, paint, vec3(2, 1, -1), all(2));
    stage_draw(stage, stage->box, paint, vec3(-3, 0.5f, 1), all(1));
}

// Of pixels that differ by over two levels, in a part of the first that is moved to the second's
// corner.
static int differences(const drift_image *whole, drift_gpu_rectangle part, const drift_image *other)
{
    int count = 0;
    for (uint32_t i = 0; i < part.width * part.height; ++i) {
        const int x = (int)(i % part.width);
        const int y = (int)(i / part.width);
        count += fabsf(red_at(whole, x + (int)part.x, y + (int)part.y) - red_at(other, x, y)) > 2;
    }
    return count;
}

static const drift_gpu_rectangle everything = {0, 0, STAGE_WIDTH, STAGE_HEIGHT};

static void a_view_partly_off_the_frame_is_cut_and_not_squeezed(void **state)
{
    test_stage *stage = *state;
    for (int orthographic = 0; orthographic < 2; ++orthographic) {
        stage_look(stage, vec3(0, 4, 7), all(0));
        stage->view.fov *= (float)!orthographic;
        stage->frame.views = &stage->view;
        stage->frame.view_count = 1;
        draw_yard(stage);
        const drift_image *whole = stage_picture(stage);
        drift_view views[] = {stage->view, stage->view};
        views[0].corner = (drift_vec2){2, 0};
        views[1].corner = (drift_vec2){-0.5f, -0.25f};
        stage->frame.views = views;
        stage->frame.view_count = 2;
        draw_yard(stage);
        const drift_image *cut = stage_picture(stage);
        const drift_gpu_rectangle part = {STAGE_WIDTH / 2, STAGE_HEIGHT / 4, STAGE_WIDTH / 2,
                                          STAGE_HEIGHT * 3 / 4};
        assert_in_range(differences(whole, part, cut), 0, 12);
        assert_true(differences(whole, everything, cut) > 10000);
        assert_near(red_at(cut, STAGE_WIDTH / 2, 9), 0, 0);
    }
}

static void an_inset_has_its_own_draws_and_lens_and_may_be_seen_through(void **state)
{
    test_stage *stage = *state;
    drift_material_desc smoke = unlit_of(vec3(0, 1, 0));
    smoke.surface.alpha_mode = DRIFT_ALPHA_BLEND;
    smoke.surface.alpha = 0.5f;
    drift_view views[] = {stage->view, stage->view};
    views[0].lens.veil = (drift_vec4){0, 0, 1, 1};
    views[1].size = (drift_vec2){0.5f, 0.5f};
    views[1].visibility = 2;
    assert_near(drift_view_aspect(&views[1], 300, 100), 3, 0);
    stage->frame.views = views;
    stage->frame.view_count = 2;
    stage->settings.antialias = DRIFT_ANTIALIAS_MSAA;
    stage_surround(stage, all(1));
    for (int through = 0; through < 2; ++through) {
        views[1].see_through = through;
        stage_draw(stage, stage->card, stage_glow(stage, all(0)), vec3(0, 0, 5), all(40));
        drift_draw item = draw_of(stage->card, stage_glow(stage, vec3(1, 0, 0)), all(0), all(2));
        item.visibility = 2;
        drift_render_draw(stage->renderer, &item);
        item.material = stage_material(stage, &smoke);
        item.transform.origin.x = 4;
        drift_render_draw(stage->renderer, &item);
        const drift_image *image = stage_picture(stage);
        assert_vec3_near(pixel_at(image, 64, 36), vec3(255, 0, 0), 1);
        assert_vec3_near(pixel_at(image, 9, 9), through ? vec3(0, 0, 255) : all(255), 1);
        assert_vec3_near(pixel_at(image, 96, 36),
                         through ? vec3(0, 127.5f, 127.5f) : vec3(187.5f, 255, 187.5f), 1.5);
        assert_vec3_near(pixel_at(image, 200, 100), vec3(0, 0, 255), 0);
    }
}

static void a_view_model_covers_a_wall_that_it_is_in_and_leaves_the_world_alone(void **state)
{
    test_stage *stage = *state;
    const drift_material white = stage_surface(stage, all(1), 0, 1);
    drift_draw gun =
        draw_of(stage->box, stage_glow(stage, vec3(0, 1, 0)), vec3(0, 0, 7), vec3(0.48f, 0.48f, 1));
    stage_look(stage, vec3(0, 0, 10), all(0));
    stage_surround(stage, all(0.5f));
    stage->settings.ao = stage->settings.shadows = true;
    stage->settings.shadow_size = 256;
    stage->view.lens.focus_blur = 0.05f;
    const drift_image *images[4];
    for (int i = 0; i < 4; ++i) {
        // Absent; hidden behind the wall; held in the wall; and held before it, with a wider angle.
        gun.visibility = i > 0;
        gun.flags = i >= 2 ? DRIFT_DRAW_VIEW_MODEL : 0;
        stage->view.model_fov = i == 3 ? 90 : 0;
        stage_draw(stage, stage->card, white, vec3(0, 0, i == 3 ? 6.4f : 9), all(40));
        stage_sun(stage, vec3(1, 0, 1), 1);
        drift_render_draw(stage->renderer, &gun);
        images[i] = stage_picture(stage);
    }
    assert_near(largest_difference(images[0], images[1]), 0, 0);
    for (int i = 2; i < 4; ++i) {
        const float half = 0.24f / 2.5f / tanf(drift_radians(i == 3 ? 45 : 30)) * STAGE_HEIGHT / 2;
        for (int column = 0; column < STAGE_WIDTH; ++column) {
            const bool on_gun = fabsf((float)column + 0.5f - STAGE_WIDTH / 2.0f) < half;
            const float wall = red_at(images[0], column, STAGE_HEIGHT / 2);
            assert_near(red_at(images[i], column, STAGE_HEIGHT / 2), on_gun ? 0 : wall,
                        on_gun ? 10 : 3);
        }
    }
}

static void a_capture_that_fills_the_screen_is_the_view_itself(void **state)
{
    test_stage *stage = *state;
    drift_view views[] = {stage->view, stage->view};
    stage->settings.tone = DRIFT_TONE_NEUTRAL;
    stage->settings.exposure = 0;
    stage->settings.exposure_bias = 0.5f;
    stage_look(stage, vec3(0, 4, 7), all(0));
    draw_yard(stage);
    const drift_image *direct = picture_of_cut(stage);

    views[1] = stage->view;
    views[1].cut = true;
    views[1].lens.veil = (drift_vec4){1, 0, 0, 1};
    views[1].target = drift_texture_create_target(stage->renderer, STAGE_WIDTH, STAGE_HEIGHT, NULL);
    views[0].visibility = 2;
    drift_material_desc desc = unlit_of(all(1));
    desc.maps[DRIFT_MAP_COLOR].texture = views[1].target;
    drift_draw screen = draw_of(stage->card, stage_material(stage, &desc), all(0), vec3(16, 9, 1));
    screen.visibility = 2;
    stage->frame.views = views;
    for (stage->frame.view_count = 1; stage->frame.view_count <= 2; ++stage->frame.view_count) {
        draw_yard(stage);
        drift_render_draw(stage->renderer, &screen);
        const drift_image *shown = stage_picture(stage);
        assert_true(stage->frame.view_count == 1 ? sum_of(shown).x == 0
                                                 : differences(direct, everything, shown) == 0);
    }
    // It may see what shows it, and changes nothing else in the frame.
    stage->frame.view_count = 2;
    views[0] = stage->view;
    views[0].cut = true;
    views[1].visibility = 3;
    draw_yard(stage);
    drift_render_draw(stage->renderer, &screen);
    assert_near(largest_difference(stage_picture(stage), direct), 0, 0);
}

// As glFrustum and glOrtho.
static drift_mat4 opengl_projection(bool orthographic)
{
    const float l = -1, r = 3, b = -2, t = 1, n = orthographic ? -4 : 2, f = 30;
    const drift_mat4 frustum = drift_mat4_from_rows(
        (drift_vec4){2 * n / (r - l), 0, (r + l) / (r - l), 0},
        (drift_vec4){0, 2 * n / (t - b), (t + b) / (t - b), 0},
        (drift_vec4){0, 0, (f + n) / (n - f), 2 * f * n / (n - f)}, (drift_vec4){0, 0, -1, 0});
    const drift_mat4 box = drift_mat4_from_rows((drift_vec4){2 / (r - l), 0, 0, (r + l) / (l - r)},
                                                (drift_vec4){0, 2 / (t - b), 0, (t + b) / (b - t)},
                                                (drift_vec4){0, 0, 2 / (n - f), (f + n) / (n - f)},
                                                (drift_vec4){0, 0, 0, 1});
    return orthographic ? box : frustum;
}

static void an_adopted_camera_shows_a_point_where_its_matrices_put_it(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 point = {1, 0.5f, -0.3f};
    const drift_affine eye = drift_affine_make(
        drift_dvec3_make(0.2, -0.1, -5), drift_quat_axis_angle(vec3(0.6f, 0.8f, 0), 0.3f), all(1));
    const drift_mat4 eye_from_world = drift_mat4_from_affine(&eye);
    for (int orthographic = 0; orthographic < 2; ++orthographic) {
        drift_mat4 projection = opengl_projection(orthographic);
        assert_true(drift_view_adopt(&stage->view, &eye_from_world, &projection, true, NULL));
        assert_near(stage->view.far_distance - stage->view.near_distance, orthographic ? 34 : 28,
                    1e-3);
        stage_draw(stage, stage->ball, stage_glow(stage, all(1)), point, all(0.4f));
        const drift_image *image = stage_radiance(stage);
        drift_vec3 sum = {0};
        for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
            const int row = pixel / STAGE_WIDTH;
            sum = drift_vec3_add_scaled(
                sum, vec3((float)(pixel % STAGE_WIDTH) + 0.5f, (float)row + 0.5f, 1),
                pixel_of(image, pixel).x);
        }
        const drift_vec4 clip = drift_mat4_apply(
            &projection, drift_mat4_apply(&eye_from_world, drift_vec4_from(point, 1)));
        assert_near(sum.x / sum.z, (1 + clip.x / clip.w) * STAGE_WIDTH / 2, 0.3);
        assert_near(sum.y / sum.z, (1 - clip.y / clip.w) * STAGE_HEIGHT / 2, 0.3);

        drift_error error;
        projection.m[4] = 0.1f;
        assert_false(drift_view_adopt(&stage->view, &eye_from_world, &projection, true, &error));
        assert_contains(error.message, "skewed");
    }
}

static void a_view_straight_up_or_down_is_sound_at_any_resolution(void **state)
{
    test_stage *stage = *state;
    for (int down = 0; down < 2; ++down) {
        stage->settings.resolution = down ? 0.5f : 2;
        stage_look(stage, vec3(5, down ? 9 : -9, 5), vec3(5, 0, 5));
        stage_draw(stage, stage->ball, stage_glow(stage, all(1)), vec3(5, 0, 5), all(9));
        // It takes up the whole 60 degrees.
        assert_near(sum_of(stage_radiance(stage)).x / (DRIFT_PI * 72 * 72), 1, 0.01);
        assert_int_equal(drift_render_get_stats(stage->renderer).drawn_height, down ? 72 : 288);
    }
}

// Any texel of a history that is stale or was never written would show on the even field.
static void every_effect_keeps_an_even_field_at_any_size_as_views_come_and_go(void **state)
{
    test_stage *stage = *state;
    const uint32_t sizes[][2] = {{1, 1}, {1, 37}, {801, 1}, {3, 2}, {2, 1700}, {33, 17}};
    drift_lens *lens = &stage->view.lens;
    lens->focus_blur = lens->fringe = 0.05f;
    lens->focus_distance = lens->motion_blur = lens->speed_blur = 1;
    stage->settings.bloom = true;
    stage->settings.antialias = DRIFT_ANTIALIAS_TAA;
    stage->settings.upscale = 2;
    static drift_view views[2];
    views[0] = views[1] = stage->view;
    views[1].size = (drift_vec2){0.5f, 0.5f};
    stage->frame.views = views;
    for (uint32_t i = 0; i < 3 * DRIFT_COUNT(sizes); ++i) {
        const float light = 0.1f * (float)(1 + i / 3 % 4);
        stage->frame.width = sizes[i / 3][0];
        stage->frame.height = sizes[i / 3][1];
        stage->frame.view_count = 1 + i % 2;
        views[0].position.x += 0.1;
        stage_surround(stage, all(light));
        const drift_image *image = stage_picture(stage);
        for (uint32_t pixel = 0; pixel < image->width * image->height; ++pixel) {
            assert_vec3_near(pixel_of(image, (int)pixel), all(level_of(light)), 1);
        }
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_capture_that_fills_the_screen_is_the_view_itself),
    STAGE_TEST(a_view_partly_off_the_frame_is_cut_and_not_squeezed),
    STAGE_TEST(a_view_model_covers_a_wall_that_it_is_in_and_leaves_the_world_alone),
    STAGE_TEST(an_adopted_camera_shows_a_point_where_its_matrices_put_it),
    STAGE_TEST(an_inset_has_its_own_draws_and_lens_and_may_be_seen_through),
    STAGE_TEST(a_view_straight_up_or_down_is_sound_at_any_resolution),
    STAGE_TEST(every_effect_keeps_an_even_field_at_any_size_as_views_come_and_go),
};
const test_subject view_tests = {tests, DRIFT_COUNT(tests)};
