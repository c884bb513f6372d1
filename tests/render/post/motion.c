// Motion vectors, against where each point is projected in the two frames.
#include "subjects.h"

#define OFFSET 16.0f // so that none is negative

static int show_motion(void **state)
{
    test_stage *stage = *state;
    painter *shower = stage->extra = drift_allocate(NULL, 1, sizeof(painter));
    stage_before_test(state);
    start_painter(stage, shower, DRIFT_PASS_OVER_SCENE, PAINT_MOTION);
    shower->values.gain = (drift_vec4){STAGE_WIDTH, STAGE_HEIGHT, 0, 0};
    shower->values.offset = (drift_vec4){OFFSET, OFFSET, 0, 1};
    return 0;
}

static int stop_showing(void **state)
{
    const test_stage *stage = *state;
    drift_pass_destroy(stage->renderer, ((painter *)stage->extra)->pass);
    drift_free(NULL, stage->extra);
    return stage_after_test(state);
}

// In pixels, right and down.
static drift_vec3 motion_of(drift_vec3 shown)
{
    return vec3(shown.x - OFFSET, shown.y - OFFSET, 0);
}

static drift_vec3 motion_at(const test_stage *stage, const drift_image *image, float x, float y)
{
    return motion_of(seen(stage, image, x, y));
}

static drift_vec3 between(const drift_view *past, drift_vec3 then, const drift_view *view,
                          drift_vec3 now)
{
    const drift_vec2 from = project(past, then);
    const drift_vec2 to = project(view, now);
    return vec3(to.x - from.x, to.y - from.y, 0);
}

static void a_camera_and_a_turning_thing_move_each_point_as_they_project(void **state)
{
    test_stage *stage = *state;
    const drift_material plain = stage_glow(stage, all(1));
    const drift_vec3 on_card = {0.3f, -0.2f, 0};
    const drift_vec3 on_wall = {-4, 2, -3};
    for (int kind = 0; kind < 4; ++kind) {
        stage->settings.antialias = kind == 3 ? DRIFT_ANTIALIAS_TAA : kind % 2;
        drift_view views[2];
        drift_vec3 points[2];
        const drift_image *image = NULL;
        for (int frame = 0; frame < 2; ++frame) {
            const float t = (float)frame;
            stage_look(stage, vec3(0.3f * t, 0.1f * t, 10 - 0.4f * t), vec3(-0.2f * t, 0, 0));
            stage->view.fov = kind == 2 ? 0 : 60 + 2 * t;
            views[frame] = stage->view;
            drift_draw card = draw_of(stage->card, plain, all(0), all(1));
            card.transform = drift_affine_make(drift_dvec3_make(2 - 0.5 * t, 0, t),
                                               drift_quat_axis_angle(vec3(0, 0.6f, 0.8f), 0.2f * t),
                                               all(4 + t / 2));
            points[frame] = drift_vec3_from(drift_affine_apply(&card.transform, on_card));
            drift_render_draw(stage->renderer, &card);
            stage_draw(stage, stage->card, plain, vec3(0, 0, -3), all(30));
            image = stage_radiance(stage);
        }
        const float tolerance = kind == 3 ? 0.2f : 0.06f; // it is found at the jittered place
        assert_vec3_near(motion_of(seen_at(stage, image, points[1])),
                         between(&views[0], points[0], &views[1], points[1]), tolerance);
        assert_vec3_near(motion_of(seen_at(stage, image, on_wall)),
                         between(&views[0], on_wall, &views[1], on_wall), tolerance);
    }
}

static void a_still_camera_far_from_the_origin_sees_exactly_none(void **state)
{
    test_stage *stage = *state;
    const drift_dvec3 far_off = {3.1e8, -2e7, 7.7e9};
    drift_draw ball = draw_of(stage->ball, stage_glow(stage, all(1)), all(0), all(6));
    ball.transform.origin = far_off;
    stage->settings.antialias = DRIFT_ANTIALIAS_TAA;
    stage_look(stage, vec3(3, 2, 9), all(0));
    stage->view.position = drift_dvec3_offset(far_off, vec3(3, 2, 9));
    ((painter *)stage->extra)->values.gain = (drift_vec4){1e7f, 1e7f, 0, 0};
    const drift_image *image = NULL;
    for (int frame = 0; frame < 4; ++frame) {
        stage->view.position.x += frame == 3 ? 1e-4 : 0;
        drift_render_draw(stage->renderer, &ball);
        image = stage_radiance(stage);
        assert_true(frame == 0 || frame == 3 || sum_of(image).x == OFFSET * STAGE_PIXELS);
    }
    assert_true(sum_of(image).x != OFFSET * STAGE_PIXELS);
}

static void objects_ids_lists_and_rewritten_meshes_are_each_followed(void **state)
{
    test_stage *stage = *state;
    const drift_material plain = stage_glow(stage, all(1));
    drift_geometry geometry = stage_card_geometry();
    drift_vec3 corners[4];
    const drift_mesh sail = stage_mesh(stage, &geometry);
    drift_draw draw = draw_of(stage->card, plain, all(0), all(2));
    const drift_draw members[] = {draw, draw_of(stage->card, plain, vec3(3, 0, 0), all(2))};
    const drift_draw_list list = drift_draw_list_create(stage->renderer, members, 2, NULL);
    const drift_object object = drift_object_create(stage->renderer, &draw);
    for (int frame = 0; frame < 4; ++frame) {
        const float step = (float)(frame < 2 ? frame : 2) / 4;
        draw = draw_of(stage->card, plain, vec3(-6 + step, 2, 0), all(2));
        drift_object_update(stage->renderer, object, &draw);
        for (int i = 0; i < 2; ++i) {
            const int which = (i + frame) % 2;
            draw = draw_of(stage->card, plain,
                           vec3((float)(3 * which - 2), 2 + (which ? step : -step), 0), all(2));
            draw.id = 1 + which;
            drift_render_draw(stage->renderer, &draw);
        }
        draw = draw_of(stage->card, plain, vec3(-5 - 2 * step, -2, 0), all(1));
        drift_render_list(stage->renderer, list, &draw);
        for (int i = 0; i < 4; ++i) {
            corners[i] = drift_vec3_scale(stage_card_geometry().positions[i], 2 + 4 * step);
        }
        geometry.positions = corners;
        assert_true(frame == 3 || drift_mesh_update(stage->renderer, sail, &geometry, NULL));
        stage_draw(stage, sail, plain, vec3(5, -2, 0), all(1));
        const drift_image *image = stage_radiance(stage);
        if (frame >= 2) {
            const float pixels = frame == 2 ? 4 : 0;
            assert_vec3_near(motion_at(stage, image, -5.5f, 2), vec3(pixels, 0, 0), 0.04);
            assert_vec3_near(motion_at(stage, image, -2, 1.5f), vec3(0, pixels, 0), 0.04);
            assert_vec3_near(motion_at(stage, image, 1, 2.5f), vec3(0, -pixels, 0), 0.04);
            assert_vec3_near(motion_at(stage, image, -3, -2), vec3(-2 * pixels, 0, 0), 0.04);
            assert_vec3_near(motion_at(stage, image, 6, -2), vec3(pixels, 0, 0), 0.04);
            assert_vec3_near(motion_at(stage, image, 6, 3), all(0), 0);
        }
    }
    drift_object_destroy(stage->renderer, object);
}

static void still_draws_that_change_their_order_have_none_and_a_shared_id_warns(void **state)
{
    test_stage *stage = *state;
    const drift_material plain = stage_glow(stage, all(1));
    for (int frame = 0; frame < 3; ++frame) {
        stage->view.cut = frame == 0;
        for (int tile = frame; tile < 6; ++tile) {
            stage_card(stage, plain, (float)tile, 0, 1);
        }
        assert_near(sum_of(stage_radiance(stage)).x, OFFSET * STAGE_PIXELS, 0);
    }
    drift_draw twin = draw_of(stage->card, plain, all(0), all(1));
    twin.id = 7;
    for (int frame = 0; frame < 2; ++frame) {
        drift_render_draw(stage->renderer, &twin);
        drift_render_draw(stage->renderer, &twin);
        stage_frame(stage);
    }
    stage_expect_warning(stage, "same id");
}

static void wind_moves_a_leaf_and_not_what_shows_through_its_holes(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(1));
    const uint32_t texels[] = {WHITE_TEXEL, 0};
    desc.surface.sway = 4;
    desc.surface.alpha_mode = DRIFT_ALPHA_MASK;
    desc.maps[DRIFT_MAP_COLOR].texture =
        stage_slices(stage, 2, 1, 1, texels, DRIFT_IMAGE_COLOR_ALPHA);
    const drift_material leaf = stage_material(stage, &desc);
    const drift_image *image = NULL;
    for (int frame = 0; frame < 2; ++frame) {
        drift_render_weather(stage->renderer, &(drift_weather){.wind = {(float)frame, 0, 0}});
        stage_card(stage, leaf, 0, 0, 8);
        image = stage_radiance(stage);
    }
    assert_vec3_near(motion_at(stage, image, -2, 2), vec3(0.4f * 0.75f * PIXELS_A_METRE, 0, 0),
                     0.05);
    assert_vec3_near(motion_at(stage, image, 2, 2), all(0), 0);
}

#define MOTION_TEST(name) cmocka_unit_test_setup_teardown(name, show_motion, stop_showing)
static const struct CMUnitTest tests[] = {
    MOTION_TEST(objects_ids_lists_and_rewritten_meshes_are_each_followed),
    MOTION_TEST(a_still_camera_far_from_the_origin_sees_exactly_none),
    MOTION_TEST(still_draws_that_change_their_order_have_none_and_a_shared_id_warns),
    MOTION_TEST(wind_moves_a_leaf_and_not_what_shows_through_its_holes),
    MOTION_TEST(a_camera_and_a_turning_thing_move_each_point_as_they_project),
};
const test_subject motion_tests = {tests, DRIFT_COUNT(tests)};
