// Small pictures whose every pixel is known.
#include "rig.h"

static void plus_y_is_up_and_rows_are_read_from_the_top(void **state)
{
    test_rig *rig = *state;
    const drift_vec3 top_left_corner[] = {{-1, 0, 0}, {0, 1, 0}, {-1, 1, 0}};
    rig_begin(rig);
    drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, rig_shapes()));
    rig_draw_triangle(rig, top_left_corner, RED);
    rig_finish(rig);
    assert_pixel(rig, 0, 0, RED);
    assert_pixel(rig, LAST, 0, NOTHING);
    assert_pixel(rig, 0, LAST, NOTHING);
}

static void front_faces_wind_counter_clockwise(void **state)
{
    test_rig *rig = *state;
    const drift_vec3 clockwise[] = {{-1, -1, 0}, {1, 1, 0}, {1, -1, 0}};
    for (drift_gpu_cull cull = DRIFT_CULL_NONE; cull <= DRIFT_CULL_FRONT; cull++) {
        drift_gpu_pipeline_desc desc = rig_shapes();
        desc.cull = cull;
        rig_begin(rig);
        drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, desc));
        rig_draw_triangle(rig, upper_left, RED);
        rig_draw_triangle(rig, clockwise, GREEN);
        rig_finish(rig);
        assert_pixel(rig, 0, 0, cull == DRIFT_CULL_FRONT ? NOTHING : RED);
        assert_pixel(rig, LAST, LAST, cull == DRIFT_CULL_BACK ? NOTHING : GREEN);
    }
}

static void depth_keeps_what_the_comparison_prefers(void **state)
{
    test_rig *rig = *state;
    const struct {
        drift_gpu_compare compare;
        bool write;
        uint32_t winner;
    } cases[] = {
        {DRIFT_COMPARE_GREATER, true, RED},   {DRIFT_COMPARE_LESS, true, GREEN},
        {DRIFT_COMPARE_NONE, false, WHITE},   {DRIFT_COMPARE_GREATER, false, BLUE},
        {DRIFT_COMPARE_EQUAL, true, NOTHING},
    };
    const drift_gpu_texture depth =
        rig_texture(rig, (drift_gpu_texture_desc){.format = DRIFT_FORMAT_DEPTH32F});
    const drift_gpu_pass_desc pass = {.colors = {{.texture = rig->target}},
                                      .depth = {.texture = depth, .clear = {.x = 0.5f}}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); i++) {
        drift_gpu_pipeline_desc desc = rig_shapes();
        desc.depth = DRIFT_FORMAT_DEPTH32F;
        desc.depth_compare = cases[i].compare;
        desc.depth_write = cases[i].write;
        drift_gpu_begin_frame(rig->gpu);
        drift_gpu_begin_pass(rig->gpu, &pass);
        drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, desc));
        rig_draw_at_depth(rig, 0.9f, RED);
        rig_draw_at_depth(rig, 0.1f, GREEN);
        rig_draw_at_depth(rig, 0.7f, BLUE);
        rig_draw_at_depth(rig, 0.3f, WHITE);
        rig_draw_at_depth(rig, -0.1f, 0x808080FF); // outside clip space
        rig_finish(rig);
        assert_pixel(rig, 3, 3, cases[i].winner);
    }
}

static void reversed_depth_tells_far_things_apart(void **state)
{
    test_rig *rig = *state;
    // With a near plane of 0.1 m these are 1 km or 100,000 km away, and a hundredth apart.
    const float far = drift_gpu_get_info(rig->gpu).coarse_depth ? 1e-4f : 1e-9f;
    const drift_gpu_texture depth =
        rig_texture(rig, (drift_gpu_texture_desc){.format = DRIFT_FORMAT_DEPTH32F});
    drift_gpu_pipeline_desc desc = rig_shapes();
    desc.depth = DRIFT_FORMAT_DEPTH32F;
    desc.depth_compare = DRIFT_COMPARE_GREATER_EQUAL;
    desc.depth_write = true;
    drift_gpu_begin_frame(rig->gpu);
    drift_gpu_begin_pass(rig->gpu, &(drift_gpu_pass_desc){.colors = {{.texture = rig->target}},
                                                          .depth = {.texture = depth}});
    drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, desc));
    rig_draw_at_depth(rig, 0, BLUE); // the sky
    drift_gpu_set_viewport(rig->gpu, (drift_gpu_rectangle){0, 0, 1, SIDE});
    rig_draw_at_depth(rig, far * 1.01f, GREEN);
    rig_draw_at_depth(rig, far, RED);
    rig_finish(rig);
    assert_pixel(rig, 0, 3, GREEN);
    assert_pixel(rig, 1, 3, BLUE);
}

static void blending_is_premultiplied_over_what_was_kept(void **state)
{
    test_rig *rig = *state;
    drift_gpu_pipeline_desc desc = rig_shapes();
    desc.blend = DRIFT_BLEND_PREMULTIPLIED;
    drift_gpu_pass_desc pass = {.colors = {{.texture = rig->target, .clear = rig_color(BLUE)}}};
    drift_gpu_begin_frame(rig->gpu);
    drift_gpu_begin_pass(rig->gpu, &pass);
    drift_gpu_end_pass(rig->gpu);
    pass.colors[0] = (drift_gpu_attachment){.texture = rig->target, .load = DRIFT_LOAD_KEEP};
    drift_gpu_begin_pass(rig->gpu, &pass);
    drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, desc));
    rig_draw_triangle(rig, upper_left, 0x40000040);
    rig_finish(rig);
    assert_pixel(rig, 0, 0, 0x4000BFFF);
    assert_pixel(rig, LAST, LAST, BLUE);
}

static void blending_can_multiply_and_then_go_back(void **state)
{
    test_rig *rig = *state;
    drift_gpu_pipeline_desc desc = rig_shapes();
    rig_begin(rig);
    const drift_gpu_blend blends[] = {DRIFT_BLEND_PREMULTIPLIED, DRIFT_BLEND_MULTIPLY,
                                      DRIFT_BLEND_PREMULTIPLIED};
    const uint32_t colors[] = {0xFF80FFFF, 0x80800080, 0x00001000};
    for (uint32_t i = 0; i < DRIFT_COUNT(blends); i++) {
        desc.blend = blends[i];
        drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, desc));
        rig_draw_triangle(rig, upper_left, colors[i]);
    }
    rig_finish(rig);
    assert_pixel(rig, 0, 0, 0x80401080);
}

static void alpha_can_be_the_share_of_samples_that_is_drawn(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_texture samples =
        rig_texture(rig, (drift_gpu_texture_desc){.samples = 4, .usage = DRIFT_TEXTURE_TARGET});
    drift_gpu_pipeline_desc desc = rig_shapes();
    desc.alpha_to_coverage = true;
    drift_error error;
    assert_int_equal(drift_gpu_pipeline_create(rig->gpu, &desc, &error).generation, 0);
    assert_contains(error.message, "several samples");
    desc.samples = 4;
    drift_gpu_begin_frame(rig->gpu);
    drift_gpu_begin_pass(
        rig->gpu, &(drift_gpu_pass_desc){.colors = {{.texture = samples, .resolve = rig->target}}});
    drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, desc));
    rig_draw_triangle(rig, upper_left, 0xFF000080);
    rig_finish(rig);
    // A device may dither which samples those are.
    const int sum =
        rig->pixels[0][0][0] + rig->pixels[0][1][0] + rig->pixels[1][0][0] + rig->pixels[1][1][0];
    assert_near(sum / 4.0, rig->draws ? 128 : 0, 64);
}

static void a_shared_exponent_is_sampled_but_is_no_target(void **state)
{
    test_rig *rig = *state;
    drift_gpu_texture_desc desc = {
        .format = DRIFT_FORMAT_RGB9E5, .width = 1, .height = 1, .usage = DRIFT_TEXTURE_TARGET};
    drift_error error;
    assert_int_equal(drift_gpu_texture_create(rig->gpu, &desc, &error).generation, 0);
    assert_contains(error.message, "cannot be a target");
    desc.usage = DRIFT_TEXTURE_SAMPLED;
    const drift_gpu_texture texture = rig_texture(rig, desc);
    const uint32_t one_half_quarter = 16u << 27 | 64u << 18 | 128u << 9 | 256u;
    drift_gpu_texture_write(rig->gpu, texture, (drift_gpu_region){0}, &one_half_quarter);
    rig_show(rig, texture, (drift_gpu_sampler_desc){0});
    assert_pixel(rig, 0, 0, 0xFF8040FF);
}

static void a_resolve_gives_the_mean_of_the_samples(void **state)
{
    test_rig *rig = *state;
    // The edge halves column 3, and the standard four samples lie two to each side of it.
    const float edge = 3.5f / (float)SIDE * 2 - 1;
    const drift_vec3 left_side[] = {{edge, -9, 0}, {edge, 9, 0}, {-9, 0, 0}};
    const drift_gpu_texture samples =
        rig_texture(rig, (drift_gpu_texture_desc){.samples = 4, .usage = DRIFT_TEXTURE_TARGET});
    const drift_gpu_texture depth = rig_texture(
        rig, (drift_gpu_texture_desc){
                 .format = DRIFT_FORMAT_DEPTH32F, .samples = 4, .usage = DRIFT_TEXTURE_TARGET});
    const drift_gpu_pass_desc pass = {
        .colors = {{.texture = samples, .resolve = rig->target, .discard = true}},
        .depth = {.texture = depth, .discard = true},
    };
    drift_gpu_pipeline_desc desc = rig_shapes();
    desc.samples = 4;
    desc.depth = DRIFT_FORMAT_DEPTH32F;
    drift_gpu_begin_frame(rig->gpu);
    drift_gpu_begin_pass(rig->gpu, &pass);
    drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, desc));
    rig_draw_triangle(rig, left_side, WHITE);
    rig_finish(rig);
    assert_pixel(rig, 2, 4, WHITE);
    assert_pixel(rig, 3, 4, 0x80808080);
    assert_pixel(rig, 4, 4, NOTHING);
}

static void a_viewport_places_and_clips(void **state)
{
    test_rig *rig = *state;
    const drift_vec3 far_beyond_the_top[] = {{-9, 0, 0}, {9, 0, 0}, {0, 9, 0}};
    rig_begin(rig);
    drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, rig_shapes()));
    drift_gpu_set_viewport(rig->gpu, (drift_gpu_rectangle){4, 1, 2, 4});
    rig_draw_triangle(rig, far_beyond_the_top, RED);
    rig_finish(rig);
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            assert_pixel(rig, x, y, x >= 4 && x < 6 && y >= 1 && y < 3 ? RED : NOTHING);
        }
    }
}

static void indices_instances_and_offsets_choose_what_is_drawn(void **state)
{
    test_rig *rig = *state;
    const drift_vec3 corners[] = {{9, 9, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    const uint8_t colors[][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}};
    const uint16_t narrow[] = {0, 1, 2, 0, 2, 3};
    const uint32_t wide[] = {0, 1, 2};
    drift_gpu *gpu = rig->gpu;
    const drift_gpu_buffer palette = rig_buffer(rig, DRIFT_BUFFER_VERTEX, colors, sizeof(colors));
    rig_begin(rig);
    drift_gpu_set_pipeline(gpu, rig_pipeline(rig, rig_shapes()));
    drift_gpu_set_stream(gpu, 0, rig_buffer(rig, DRIFT_BUFFER_VERTEX, corners, sizeof(corners)),
                         sizeof(corners[0]));
    drift_gpu_set_stream(gpu, 1, palette, 0);
    drift_gpu_set_indices(gpu, rig_buffer(rig, DRIFT_BUFFER_INDEX, narrow, sizeof(narrow)), 2);
    drift_gpu_draw_indexed(gpu, 3, 3, 2);
    drift_gpu_set_stream(gpu, 1, palette, 2 * sizeof(colors[0]));
    drift_gpu_set_indices(gpu, rig_buffer(rig, DRIFT_BUFFER_INDEX, wide, sizeof(wide)), 4);
    drift_gpu_draw_indexed(gpu, 0, 3, 1);
    rig_finish(rig);
    assert_pixel(rig, 0, 0, GREEN);
    assert_pixel(rig, LAST, LAST, BLUE);
    const drift_gpu_stats stats = drift_gpu_get_stats(gpu);
    assert_int_equal(stats.passes, 1);
    assert_int_equal(stats.draws, 2);
    assert_int_equal(stats.triangles, 3);
}

static void texel_zero_is_the_top_left_and_the_rest_starts_empty(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_texture texture =
        rig_texture(rig, (drift_gpu_texture_desc){.usage = DRIFT_TEXTURE_SAMPLED});
    rig_show(rig, texture, (drift_gpu_sampler_desc){0});
    assert_pixel(rig, 1, 0, NOTHING);
    rig_fill(rig, texture, (drift_gpu_region){.rectangle = {1, 0, 2, 1}}, GREEN);
    rig_show(rig, texture, (drift_gpu_sampler_desc){0});
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        assert_pixel(rig, i % SIDE, i / SIDE, i == 1 || i == 2 ? GREEN : NOTHING);
    }
}

static void samplers_filter_and_wrap(void **state)
{
    test_rig *rig = *state;
    const uint8_t texels[] = {0, 240};
    const drift_gpu_texture texture = rig_texture(
        rig, (drift_gpu_texture_desc){.format = DRIFT_FORMAT_R8, .width = 2, .height = 1});
    drift_gpu_texture_write(rig->gpu, texture, (drift_gpu_region){0}, texels);
    // Columns 0 and 3 lie three eighths of a texel to either side of the first texel's middle.
    const uint32_t blend = (240u * 3 / 8) << 24 | 0xFF;
    rig_show(rig, texture, (drift_gpu_sampler_desc){0});
    assert_pixel(rig, 0, 0, 0xFF);
    assert_pixel(rig, 3, 0, blend);
    rig_show(rig, texture, (drift_gpu_sampler_desc){.address_u = DRIFT_ADDRESS_REPEAT});
    assert_pixel(rig, 0, 0, blend);
    rig_show(rig, texture, (drift_gpu_sampler_desc){.nearest_magnify = true, .anisotropy = 99});
    assert_pixel(rig, 3, 0, 0xFF);
}

static void a_bgra_texture_is_written_blue_first(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_texture texture =
        rig_texture(rig, (drift_gpu_texture_desc){.format = DRIFT_FORMAT_BGRA8});
    rig_fill(rig, texture, (drift_gpu_region){0}, RED);
    rig_show(rig, texture, (drift_gpu_sampler_desc){0});
    assert_pixel(rig, 0, 0, BLUE);
}

static void a_fragment_sees_its_place_and_constants_of_each_type(void **state)
{
    test_rig *rig = *state;
    const float scale = 32.0f / 255;
    drift_gpu_pipeline_desc desc = rig_shapes();
    desc.fragment = &drift_shader_place_frag;
    memcpy(&desc.constants[0], &scale, sizeof(scale));
    desc.constants[1] = (uint32_t)-1;
    desc.constants[7] = true;
    rig_begin(rig);
    drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, desc));
    rig_draw_at_depth(rig, 0.25f, WHITE);
    rig_finish(rig);
    assert_pixel(rig, 0, 0, 0x101040FF);
    assert_pixel(rig, 1, LAST, 0x30F040FF);
}

static void an_srgb_texture_is_read_as_linear(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_texture texture =
        rig_texture(rig, (drift_gpu_texture_desc){.format = DRIFT_FORMAT_RGBA8_SRGB});
    rig_fill(rig, texture, (drift_gpu_region){0}, 0xBCBCBCBC);
    rig_show(rig, texture, (drift_gpu_sampler_desc){0});
    assert_pixel(rig, 0, 0, 0x808080BC);
}

static void show_part(test_rig *rig, test_binding binding, uint32_t level, uint32_t layer)
{
    drift_gpu_pipeline_desc desc = rig_screen(&drift_shader_part_frag, binding.layout);
    desc.constants[0] = level;
    desc.constants[1] = layer;
    rig_begin_pass(rig);
    rig_draw_screen(rig, rig_pipeline(rig, desc), binding.group, 0);
    rig_finish(rig);
}

static void each_level_and_layer_is_written_and_drawn_apart(void **state)
{
    test_rig *rig = *state;
    const uint32_t expected[2][2] = {{RED, NOTHING}, {BLUE, GREEN}}; // by level, then layer
    const drift_gpu_texture texture =
        rig_texture(rig, (drift_gpu_texture_desc){.levels = 3, .layers = 2});
    const test_binding binding =
        rig_bind_texture(rig, DRIFT_BINDING_TEXTURE_ARRAY, texture, (drift_gpu_sampler_desc){0});
    rig_fill(rig, texture, (drift_gpu_region){0}, RED);
    rig_fill(rig, texture, (drift_gpu_region){.level = 1, .layer = 1}, GREEN);
    const drift_gpu_pass_desc pass = {.colors = {{.texture = texture, .level = 1}}};
    const drift_gpu_pipeline shapes = rig_pipeline(rig, rig_shapes());
    for (uint32_t i = 0; i < 4; i++) {
        drift_gpu_begin_frame(rig->gpu);
        drift_gpu_begin_pass(rig->gpu, &pass);
        drift_gpu_set_pipeline(rig->gpu, shapes);
        rig_draw_at_depth(rig, 0, BLUE);
        drift_gpu_end_pass(rig->gpu);
        show_part(rig, binding, i / 2, i % 2);
        assert_pixel(rig, LAST, LAST, expected[i / 2][i % 2]);
    }
    const drift_gpu_sampler_desc top = {.top_level_only = true};
    drift_gpu_begin_frame(rig->gpu);
    show_part(rig, rig_bind_texture(rig, DRIFT_BINDING_TEXTURE_ARRAY, texture, top), 1, 0);
    assert_pixel(rig, 0, 0, RED);
}

static void a_depth_pass_is_read_compared_and_raw(void **state)
{
    test_rig *rig = *state;
    for (drift_gpu_format format = DRIFT_FORMAT_DEPTH16; format <= DRIFT_FORMAT_DEPTH32F;
         format++) {
        const drift_gpu_texture depth =
            rig_texture(rig, (drift_gpu_texture_desc){.format = format});
        drift_gpu_pipeline_desc caster = rig_shapes();
        caster.fragment = NULL;
        caster.colors[0] = DRIFT_FORMAT_NONE;
        caster.depth = format;
        caster.depth_write = true;
        const test_binding binding =
            rig_bind_texture(rig, DRIFT_BINDING_TEXTURE_DEPTH, depth,
                             (drift_gpu_sampler_desc){.compare = DRIFT_COMPARE_LESS});
        drift_gpu_begin_frame(rig->gpu);
        drift_gpu_begin_pass(rig->gpu, &(drift_gpu_pass_desc){.depth = {.texture = depth}});
        drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, caster));
        rig_draw_at_depth(rig, 0.25f, WHITE);
        drift_gpu_end_pass(rig->gpu);
        rig_begin_pass(rig);
        rig_draw_screen(rig,
                        rig_pipeline(rig, rig_screen(&drift_shader_shadow_frag, binding.layout)),
                        binding.group, 0);
        rig_finish(rig);
        assert_pixel(rig, 1, 4, WHITE);
        assert_pixel(rig, 2, 4, NOTHING);
        const test_binding raw = rig_bind_texture(rig, DRIFT_BINDING_TEXTURE_FETCH, depth,
                                                  (drift_gpu_sampler_desc){.nearest_magnify = true,
                                                                           .nearest_minify = true,
                                                                           .top_level_only = true});
        rig_begin(rig);
        rig_draw_screen(rig, rig_pipeline(rig, rig_screen(&drift_shader_fetch_frag, raw.layout)),
                        raw.group, 0);
        rig_finish(rig);
        assert_near(rig->pixels[0][0][0], rig->draws ? 64 : 0, 1);
    }
}

static void a_pass_clears_several_targets_of_any_format(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_format formats[] = {DRIFT_FORMAT_BGRA8, DRIFT_FORMAT_RG16F,
                                        DRIFT_FORMAT_RGBA32F, DRIFT_FORMAT_RGBA32UI};
    // The first four bytes of each, when red is 1 and green is 0.5.
    const uint32_t expected[] = {0x00FF0000, 0x38003C00, 0x3F800000, 1};
    drift_gpu_pass_desc pass = {0};
    for (uint32_t i = 0; i < DRIFT_COUNT(formats); i++) {
        pass.colors[i].texture = rig_texture(
            rig, (drift_gpu_texture_desc){.format = formats[i], .width = 1, .height = 1});
        pass.colors[i].clear = (drift_vec4){.x = 1, .y = i == 0 ? 0 : 0.5f};
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(formats); i++) {
        uint32_t texel[4];
        drift_gpu_begin_frame(rig->gpu);
        drift_gpu_begin_pass(rig->gpu, &pass);
        drift_gpu_end_pass(rig->gpu);
        rig_collect(rig, drift_gpu_read_texture(rig->gpu, pass.colors[i].texture, NULL), texel,
                    drift_gpu_format_size(formats[i]));
        assert_int_equal(texel[0], rig->draws ? expected[i] : 0);
    }
}

static void a_group_outlasts_changes_of_pipeline(void **state)
{
    test_rig *rig = *state;
    const drift_vec4 red = rig_color(RED);
    const drift_gpu_buffer buffer = rig_buffer(rig, DRIFT_BUFFER_UNIFORM, &red, sizeof(red));
    const test_binding color = rig_bind_buffer(rig, DRIFT_BINDING_UNIFORM, buffer, 0);
    // Two layouts for group 0, so that a change of pipeline disturbs group 1 too.
    const test_binding firsts[] = {
        color,
        rig_bind_buffer(rig, DRIFT_BINDING_UNIFORM_DYNAMIC, buffer, 0),
    };
    drift_gpu_pipeline pipelines[2];
    for (uint32_t i = 0; i < 2; i++) {
        drift_gpu_pipeline_desc desc =
            rig_screen(&drift_shader_second_group_frag, firsts[i].layout);
        desc.layouts[1] = color.layout;
        pipelines[i] = rig_pipeline(rig, desc);
    }
    rig_begin(rig);
    drift_gpu_set_group(rig->gpu, 1, color.group, 0);
    for (uint32_t x = 0; x < 3; x++) {
        drift_gpu_set_viewport(rig->gpu, (drift_gpu_rectangle){x, 0, 1, 1});
        rig_draw_screen(rig, pipelines[x % 2], firsts[x % 2].group, 0);
    }
    rig_finish(rig);
    for (uint32_t x = 0; x < 4; x++) {
        assert_pixel(rig, x, 0, x < 3 ? RED : NOTHING);
    }
}

static const struct CMUnitTest tests[] = {
    RIG_TEST(plus_y_is_up_and_rows_are_read_from_the_top),
    RIG_TEST(front_faces_wind_counter_clockwise),
    RIG_TEST(depth_keeps_what_the_comparison_prefers),
    RIG_TEST(reversed_depth_tells_far_things_apart),
    RIG_TEST(blending_is_premultiplied_over_what_was_kept),
    RIG_TEST(blending_can_multiply_and_then_go_back),
    RIG_TEST(alpha_can_be_the_share_of_samples_that_is_drawn),
    RIG_TEST(a_shared_exponent_is_sampled_but_is_no_target),
    RIG_TEST(a_resolve_gives_the_mean_of_the_samples),
    RIG_TEST(a_viewport_places_and_clips),
    RIG_TEST(indices_instances_and_offsets_choose_what_is_drawn),
    RIG_TEST(texel_zero_is_the_top_left_and_the_rest_starts_empty),
    RIG_TEST(samplers_filter_and_wrap),
    RIG_TEST(a_bgra_texture_is_written_blue_first),
    RIG_TEST(a_fragment_sees_its_place_and_constants_of_each_type),
    RIG_TEST(an_srgb_texture_is_read_as_linear),
    RIG_TEST(each_level_and_layer_is_written_and_drawn_apart),
    RIG_TEST(a_depth_pass_is_read_compared_and_raw),
    RIG_TEST(a_pass_clears_several_targets_of_any_format),
    RIG_TEST(a_group_outlasts_changes_of_pipeline),
};
const test_list picture_tests = {tests, DRIFT_COUNT(tests)};
