// Bad descriptions are refused by name, and leave the renderer usable.
#include "device/gpu/front.h"
#include "stage.h"

static void assert_frame_refused(test_stage *stage, const char *part)
{
    drift_error error = {0};
    stage_card(stage, (drift_material){0}, 0, 0, 1);
    assert_false(drift_render_frame(stage->renderer, &stage->frame, &error));
    assert_contains(error.message, part);
    void *state = stage;
    stage_before_test(&state);
    assert_int_equal(stage_frame(stage).objects, 0);
}

static void a_bad_frame_is_refused_and_forgotten(void **state)
{
    test_stage *stage = *state;
    stage->frame.width = 0;
    assert_frame_refused(stage, "needs a width and a height");
    stage->frame.height = 100000;
    assert_frame_refused(stage, "256x100000 picture is too large");
    stage->frame.seconds = NAN;
    assert_frame_refused(stage, "frame.seconds");
    stage->frame.views = NULL;
    assert_frame_refused(stage, "frame.views");
    stage->frame.capture = 9;
    assert_frame_refused(stage, "frame.capture");
    stage->frame.environment.type = 9;
    assert_frame_refused(stage, "frame.environment");
    stage_surround(stage, vec3(1, -1, 1));
    assert_frame_refused(stage, "frame.environment");
    stage->frame.environment.type = DRIFT_ENVIRONMENT_PANORAMA;
    assert_frame_refused(stage, "frame.environment.panorama");
    stage->frame.environment.type = DRIFT_ENVIRONMENT_PANORAMA;
    stage->frame.environment.panorama = stage_texture(stage, 1, 1, "rgba", DRIFT_IMAGE_COLOR);
    assert_frame_refused(stage, "RGBA32F");
}

static void a_bad_view_is_refused(void **state)
{
    test_stage *stage = *state;
    stage->view.fov = 180;
    assert_frame_refused(stage, "view.fov");
    stage->view.near_distance = 0;
    assert_frame_refused(stage, "view.near_distance");
    stage->view.far_distance = 0.05f;
    assert_frame_refused(stage, "view.far_distance");
    stage->view.position.y = NAN;
    assert_frame_refused(stage, "view.position");
    stage->view.size.x = -1;
    assert_frame_refused(stage, "view.size");
}

static void bad_settings_are_refused_and_change_nothing(void **state)
{
    test_stage *stage = *state;
    drift_error error = {0};
    drift_renderer_desc desc = drift_renderer_defaults();
    assert_null(drift_renderer_create(&desc, &error));
    assert_contains(error.message, "renderer.gpu");
    desc.gpu = stage->gpu;
    desc.allocator = &stage->memory.allocator;
    desc.settings.shadow_size = 3;
    assert_null(drift_renderer_create(&desc, &error));
    assert_contains(error.message, "render.shadow_size");

    drift_render_settings settings = drift_render_settings_defaults();
    settings.exposure = -1;
    assert_false(drift_renderer_set_settings(stage->renderer, &settings, &error));
    assert_contains(error.message, "render.exposure");
    assert_int_equal(drift_renderer_get_settings(stage->renderer).tone, DRIFT_TONE_NONE);
}

static void a_bad_mesh_or_texture_is_refused(void **state)
{
    test_stage *stage = *state;
    drift_error error = {0};
    drift_geometry geometry = stage_card_geometry();
    geometry.vertex_count = 3;
    assert_int_equal(drift_mesh_create(stage->renderer, &geometry, &error).generation, 0);
    assert_contains(error.message, "indices[5]");
    geometry = stage_card_geometry();
    geometry.topology = 7;
    assert_int_equal(drift_mesh_create(stage->renderer, &geometry, &error).generation, 0);
    assert_contains(error.message, "topology");

    const drift_image empty = {0};
    assert_int_equal(
        drift_texture_create(stage->renderer, &empty, DRIFT_IMAGE_COLOR, &error).generation, 0);
    assert_contains(error.message, "empty image");
}

static void an_oversized_mesh_is_refused_with_both_sizes_and_the_frame_survives(void **state)
{
    test_stage *stage = *state;
    drift_error error = {0};
    drift_gpu_info *info = &stage->gpu->common.info;
    const uint64_t limit = info->max_buffer_size;
    const drift_geometry geometry = stage_card_geometry();
    stage_card(stage, (drift_material){0}, 0, 0, 1);
    // Its four positions fit, and the rest of its vertices do not.
    info->max_buffer_size = 100;
    const drift_mesh refused = drift_mesh_create(stage->renderer, &geometry, &error);
    info->max_buffer_size = limit;
    assert_int_equal(refused.generation, 0);
    assert_contains(error.message, "size is 192 bytes, and this device's limit is 100");
    stage_draw(stage, refused, (drift_material){0}, all(0), all(1));
    assert_int_equal(stage_frame(stage).visible, 1);
}

static void assert_material_refused(test_stage *stage, drift_material_desc *desc, const char *part)
{
    drift_error error = {0};
    assert_int_equal(drift_material_create(stage->renderer, desc, &error).generation, 0);
    assert_contains(error.message, part);
    const drift_material good = stage_surface(stage, all(1), 0, 1);
    assert_false(drift_material_update(stage->renderer, good, desc, &error));
    stage_card(stage, good, 0, 0, 1);
    assert_int_equal(stage_frame(stage).visible, 1);
    *desc = drift_material_defaults();
}

static void a_bad_material_is_refused(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(1), 0, 2);
    assert_material_refused(stage, &desc, "roughness");
    desc.surface.alpha_mode = 5;
    assert_material_refused(stage, &desc, "alpha_mode");
    const drift_texture texture = stage_texture(stage, 1, 1, "rgba", DRIFT_IMAGE_COLOR);
    desc.maps[DRIFT_MAP_COLOR].texture = texture;
    desc.maps[DRIFT_MAP_COLOR].mapping.wrap_v = 5;
    assert_material_refused(stage, &desc, "wrap_v");
    drift_layer layer = drift_layer_defaults();
    layer.upward = 2;
    desc.layers = &layer;
    desc.layer_count = 1;
    assert_material_refused(stage, &desc, "layer.upward is 2");
    desc.layer_count = 6;
    assert_material_refused(stage, &desc, "6 of `layer`, and the limit is 5");
    desc.effect_count = 1;
    assert_material_refused(stage, &desc, "a count of `surface_effect`, but no array");
    const drift_image panorama = {
        .width = 1, .height = 1, .format = DRIFT_IMAGE_RGBA32F, .pixels = (float[]){1, 1, 1, 1}};
    desc.maps[DRIFT_MAP_COLOR].texture =
        drift_texture_create(stage->renderer, &panorama, DRIFT_IMAGE_DATA, NULL);
    assert_material_refused(stage, &desc, "RGBA8");

    drift_error error = {0};
    assert_false(drift_material_update(stage->renderer, (drift_material){0}, &desc, &error));
    assert_contains(error.message, "null or has been destroyed");
}

static void bad_draws_and_lights_are_left_out_with_one_warning(void **state)
{
    test_stage *stage = *state;
    stage->settings.shadows = true;
    stage_draw(stage, stage->box, (drift_material){0}, vec3(NAN, 0, 0), all(1));
    stage_draw(stage, stage->box, (drift_material){0}, vec3(0, 1e30f, 0), all(1));
    stage_draw(stage, stage->box, (drift_material){0}, all(0), vec3(1, INFINITY, 1));
    stage_expect_warning(stage, "a draw was left out");
    stage_sun(stage, vec3(0, 1, 0), -1);
    stage_sun(stage, all(0), 1);
    stage_expect_warning(stage, "intensity");

    stage_sun(stage, vec3(0, 1, 0), 1);
    stage_draw(stage, stage_mesh(stage, &(drift_geometry){0}), (drift_material){0}, all(0), all(1));
    stage_draw(stage, stage->box, (drift_material){0}, all(0), vec3(1, 0, 1));
    assert_int_equal(stage_frame(stage).objects, 1);
}

static void an_image_too_large_for_the_gpu_is_halved_with_a_warning(void **state)
{
    test_stage *stage = *state;
    const uint32_t width = drift_gpu_get_info(stage->gpu).max_texture_side + 2;
    void *pixels = drift_allocate(NULL, width, 4);
    stage_texture(stage, width, 1, pixels, DRIFT_IMAGE_COLOR);
    drift_free(NULL, pixels);
    stage_expect_warning(stage, "drawn at 8193x1");
}

static void a_capture_is_given_once(void **state)
{
    test_stage *stage = *state;
    drift_image image;
    assert_int_equal(drift_render_poll_capture(stage->renderer, &image), DRIFT_GPU_FAILED);
    assert_int_equal(stage_picture(stage)->format, DRIFT_IMAGE_RGBA8);
    assert_int_equal(stage_radiance(stage)->format, DRIFT_IMAGE_RGBA32F);
    assert_int_equal(drift_render_poll_capture(stage->renderer, &image), DRIFT_GPU_FAILED);
    assert_null(image.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NULL_TEST(a_bad_frame_is_refused_and_forgotten),
        NULL_TEST(a_bad_view_is_refused),
        NULL_TEST(bad_settings_are_refused_and_change_nothing),
        NULL_TEST(a_bad_mesh_or_texture_is_refused),
        NULL_TEST(an_oversized_mesh_is_refused_with_both_sizes_and_the_frame_survives),
        NULL_TEST(a_bad_material_is_refused),
        NULL_TEST(bad_draws_and_lights_are_left_out_with_one_warning),
        NULL_TEST(an_image_too_large_for_the_gpu_is_halved_with_a_warning),
        NULL_TEST(a_capture_is_given_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
