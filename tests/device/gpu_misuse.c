// Mistakes: refused by name at creation, skipped and counted in a frame, and never passed on.
#include "rig.h"

static void refuse_texture(test_rig *rig, drift_gpu_texture_desc desc, const char *part)
{
    drift_error error = {0};
    desc.label = "wall";
    desc.format = DRIFT_FORMAT_RGBA8;
    assert_int_equal(drift_gpu_texture_create(rig->gpu, &desc, &error).generation, 0);
    assert_contains(error.message, "texture \"wall\"");
    assert_contains(error.message, part);
}

static void bad_buffers_and_textures_are_refused_by_name(void **state)
{
    test_rig *rig = *state;
    drift_error error = {0};
    const drift_gpu_buffer_desc vast = {"mesh", SIZE_MAX / 2, DRIFT_BUFFER_VERTEX, NULL};
    assert_int_equal(drift_gpu_buffer_create(rig->gpu, &vast, &error).generation, 0);
    assert_int_equal(error.code, DRIFT_ERROR_LIMIT);
    assert_contains(error.message, "buffer \"mesh\"");
    drift_gpu_buffer_create(rig->gpu, &(drift_gpu_buffer_desc){.size = 4}, &error);
    assert_contains(error.message, "usage");
    const drift_gpu_buffer_desc mixed = {"mesh", 4, DRIFT_BUFFER_VERTEX | DRIFT_BUFFER_INDEX, NULL};
    drift_gpu_buffer_create(rig->gpu, &mixed, &error);
    assert_contains(error.message, "indices cannot share");

    const drift_gpu_texture_desc good = {.width = 4, .height = 4, .usage = DRIFT_TEXTURE_TARGET};
    drift_gpu_texture_desc desc = good;
    desc.width = 1 << 20;
    refuse_texture(rig, desc, "1048576 by 4");
    desc = good;
    desc.levels = 4;
    refuse_texture(rig, desc, "has only 3");
    desc = good;
    desc.layers = 1 << 20;
    refuse_texture(rig, desc, "layers");
    desc = good;
    desc.samples = 3;
    refuse_texture(rig, desc, "3 samples");
    desc.samples = 4;
    desc.usage |= DRIFT_TEXTURE_SAMPLED;
    refuse_texture(rig, desc, "only be a target");
}

static void refuse_group(test_rig *rig, drift_gpu_binding_type type, drift_gpu_resource resource,
                         const char *part)
{
    drift_error error = {0};
    const drift_gpu_binding binding = {type, DRIFT_STAGE_FRAGMENT};
    const drift_gpu_layout layout = drift_gpu_layout_create(rig->gpu, &binding, 1, NULL);
    assert_int_equal(drift_gpu_group_create(rig->gpu, layout, &resource, 1, &error).generation, 0);
    assert_contains(error.message, "binding 0");
    assert_contains(error.message, part);
}

static void bad_groups_are_refused_by_name(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_buffer buffer =
        rig_buffer(rig, DRIFT_BUFFER_UNIFORM, NULL, 2 * DRIFT_GPU_MAX_UNIFORM_SIZE);
    const drift_gpu_resource whole = {.buffer = buffer, .texture = rig->target};
    refuse_group(rig, DRIFT_BINDING_UNIFORM, whole, "limit is 16384");
    refuse_group(rig, DRIFT_BINDING_UNIFORM, (drift_gpu_resource){.buffer = buffer, .offset = 16},
                 "multiple of 256");
    refuse_group(rig, DRIFT_BINDING_UNIFORM,
                 (drift_gpu_resource){.buffer = buffer, .offset = 256, .size = SIZE_MAX},
                 "overrun");
    refuse_group(rig, DRIFT_BINDING_STORAGE, whole, "storage usage");
    refuse_group(rig, DRIFT_BINDING_TEXTURE_ARRAY, whole, "layers");
    refuse_group(rig, DRIFT_BINDING_TEXTURE_UINT, whole, "integer");
    refuse_group(rig, DRIFT_BINDING_TEXTURE_DEPTH, whole, "depth");
    refuse_group(rig, DRIFT_BINDING_SAMPLER, whole, "live sampler");
    const drift_gpu_texture_desc unfiltered = {.format = DRIFT_FORMAT_RGBA32F};
    refuse_group(rig, DRIFT_BINDING_TEXTURE,
                 (drift_gpu_resource){.texture = rig_texture(rig, unfiltered)}, "is filtered");
}

static void refuse_pipeline(test_rig *rig, drift_gpu_pipeline_desc desc, const char *part)
{
    drift_error error = {0};
    desc.label = "sky";
    assert_int_equal(drift_gpu_pipeline_create(rig->gpu, &desc, &error).generation, 0);
    assert_contains(error.message, "pipeline \"sky\"");
    assert_contains(error.message, part);
}

static void bad_pipelines_are_refused_by_name(void **state)
{
    test_rig *rig = *state;
    const uint32_t zeros[8] = {0};
    drift_gpu_pipeline_desc desc = rig_shapes();
    desc.fragment = &(drift_gpu_shader){.spirv = zeros, .spirv_size = sizeof(zeros)};
    refuse_pipeline(rig, desc, "not SPIR-V");
    desc = rig_shapes();
    desc.attributes[0].offset = 4;
    refuse_pipeline(rig, desc, "attribute 0");
    desc = rig_shapes();
    desc.depth_write = true;
    refuse_pipeline(rig, desc, "no depth format");
    desc = rig_shapes();
    desc.colors[0] = DRIFT_FORMAT_RGBA32F;
    desc.blend = DRIFT_BLEND_PREMULTIPLIED;
    refuse_pipeline(rig, desc, "RGBA32F cannot be blended");
}

static void writes_out_of_range_are_skipped(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_buffer buffer = rig_buffer(rig, DRIFT_BUFFER_VERTEX, NULL, 4);
    drift_gpu_buffer_write(rig->gpu, buffer, 1, "four", 4);
    rig_expect_fault(rig, "4 bytes at 1 to a buffer of 4");
    const int messages = rig->log.count;
    drift_gpu_buffer_write(rig->gpu, buffer, SIZE_MAX, "four", 4);
    rig_expect_fault(rig, "");
    assert_int_equal(rig->log.count, messages); // counted again, but said only once

    const drift_gpu_region regions[] = {{.level = 1},
                                        {.layer = 1},
                                        {.rectangle = {LAST, 0, 2, 1}},
                                        {.rectangle = {0, UINT32_MAX, 1, 2}}};
    for (uint32_t i = 0; i < DRIFT_COUNT(regions); i++) {
        rig_fill(rig, rig->target, regions[i], RED);
        rig_expect_fault(rig, "outside the texture");
    }
}

static void draws_with_the_wrong_pipeline_or_groups_are_skipped(void **state)
{
    test_rig *rig = *state;
    const drift_vec4 red = rig_color(RED);
    const drift_gpu_buffer buffer = rig_buffer(rig, DRIFT_BUFFER_UNIFORM, &red, sizeof(red));
    const test_binding binding = rig_bind_buffer(rig, DRIFT_BINDING_UNIFORM_DYNAMIC, buffer, 0);
    drift_gpu_pipeline_desc desc = rig_screen(&drift_shader_uniform_frag, binding.layout);
    const drift_gpu_pipeline pipeline = rig_pipeline(rig, desc);
    desc.colors[0] = DRIFT_FORMAT_RGBA16F;
    rig_begin(rig);
    drift_gpu_draw(rig->gpu, 0, 3, 1);
    rig_expect_fault(rig, "no live pipeline");
    rig_draw_screen(rig, rig_pipeline(rig, desc), binding.group, 0);
    rig_expect_fault(rig, "RGBA16F where \"picture\" has RGBA8");
    rig_draw_screen(rig, pipeline, (drift_gpu_group){0}, 0);
    rig_expect_fault(rig, "no live group 0");
    rig_draw_screen(rig, pipeline, rig_bind_buffer(rig, DRIFT_BINDING_UNIFORM, buffer, 0).group, 0);
    rig_expect_fault(rig, "does not have the pipeline's layout");
    rig_draw_screen(rig, pipeline, binding.group, DRIFT_GPU_UNIFORM_ALIGNMENT);
    rig_expect_fault(rig, "dynamic offset is 256");

    drift_gpu_set_viewport(rig->gpu, (drift_gpu_rectangle){0, 0, 1, 1});
    rig_draw_screen(rig, pipeline, binding.group, 0);
    drift_gpu_set_viewport(rig->gpu, (drift_gpu_rectangle){0, 0, SIDE + 1, SIDE});
    rig_expect_fault(rig, "viewport");
    drift_gpu_draw(rig->gpu, 0, 3, 1);
    drift_gpu_set_viewport(rig->gpu, (drift_gpu_rectangle){0, 0, SIDE, SIDE});
    drift_gpu_buffer_destroy(rig->gpu, buffer);
    drift_gpu_draw(rig->gpu, 0, 3, 1);
    rig_expect_fault(rig, "binding 0 of group 0 has been destroyed");
    rig_finish(rig);
    assert_int_equal(drift_gpu_get_stats(rig->gpu).draws, 1);
    assert_pixel(rig, 0, 0, RED);
    assert_pixel(rig, 1, 1, NOTHING);
}

static void draws_past_their_streams_or_indices_are_skipped(void **state)
{
    test_rig *rig = *state;
    drift_gpu *gpu = rig->gpu;
    const uint16_t indices[] = {0, 1, 2};
    rig_begin(rig);
    drift_gpu_set_pipeline(gpu, rig_pipeline(rig, rig_shapes()));
    drift_gpu_set_stream(gpu, 0,
                         rig_buffer(rig, DRIFT_BUFFER_VERTEX, upper_left, sizeof(upper_left)), 0);
    drift_gpu_draw(gpu, 0, 3, 1);
    rig_expect_fault(rig, "no live vertex buffer in stream 1");
    drift_gpu_set_stream(gpu, 1, rig_buffer(rig, DRIFT_BUFFER_VERTEX, "\xFF\xFF\xFF\xFF", 4), 0);
    drift_gpu_draw(gpu, 1, 3, 1);
    rig_expect_fault(rig, "past the end of stream");
    drift_gpu_draw(gpu, UINT32_MAX, 3, 1);
    rig_expect_fault(rig, "past the end of stream");
    drift_gpu_draw(gpu, 0, 3, 2);
    rig_expect_fault(rig, "past the end of stream");
    drift_gpu_draw_indexed(gpu, 0, 3, 1);
    rig_expect_fault(rig, "no live index buffer");
    drift_gpu_set_indices(gpu, rig_buffer(rig, DRIFT_BUFFER_INDEX, indices, sizeof(indices)), 2);
    drift_gpu_draw_indexed(gpu, 1, 3, 1);
    rig_expect_fault(rig, "3 indices from 1, in a buffer of 3");
    drift_gpu_dispatch(gpu, 1, 1, 1);
    rig_expect_fault(rig, "outside a compute pass");
    rig_finish(rig);
    assert_pixel(rig, 0, 0, NOTHING);
}

static void a_pass_cannot_read_its_own_target(void **state)
{
    test_rig *rig = *state;
    rig_show(rig, rig->target, (drift_gpu_sampler_desc){0});
    rig_expect_fault(rig, "a texture that \"picture\" draws to");
}

static void skip_pass(test_rig *rig, drift_gpu_pass_desc pass, const char *part)
{
    drift_gpu_begin_pass(rig->gpu, &pass);
    drift_gpu_draw(rig->gpu, 0, 3, 1);
    drift_gpu_end_pass(rig->gpu);
    rig_expect_fault(rig, part);
}

static void a_bad_pass_is_skipped_with_all_that_it_holds(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_attachment target = {.texture = rig->target};
    const drift_gpu_attachment small = {.texture =
                                            rig_texture(rig, (drift_gpu_texture_desc){.width = 2})};
    const drift_gpu_texture other = rig_texture(rig, (drift_gpu_texture_desc){0});
    skip_pass(rig, (drift_gpu_pass_desc){.colors = {target}}, "outside a frame");
    drift_gpu_begin_frame(rig->gpu);
    skip_pass(rig, (drift_gpu_pass_desc){0}, "nothing to draw to");
    skip_pass(rig, (drift_gpu_pass_desc){.colors = {target, small}}, "another 2 by 8");
    skip_pass(rig, (drift_gpu_pass_desc){.colors = {target, target}}, "attached twice");
    skip_pass(rig, (drift_gpu_pass_desc){.depth = target}, "RGBA8 is attached as depth");
    skip_pass(rig, (drift_gpu_pass_desc){.colors = {{.texture = other, .level = 1}}}, "no level 1");
    skip_pass(rig, (drift_gpu_pass_desc){.colors = {{.texture = other, .resolve = rig->target}}},
              "a resolve goes from several samples");
    drift_gpu_end_frame(rig->gpu);
    assert_int_equal(drift_gpu_get_stats(rig->gpu).passes, 0);
}

static void calls_out_of_order_leave_the_device_usable(void **state)
{
    test_rig *rig = *state;
    drift_error error = {0};
    drift_gpu_end_pass(rig->gpu);
    rig_expect_fault(rig, "a pass was ended");
    drift_gpu_end_frame(rig->gpu);
    rig_expect_fault(rig, "a frame was ended");
    rig_begin(rig);
    assert_int_equal(drift_gpu_read_texture(rig->gpu, rig->target, &error).generation, 0);
    assert_contains(error.message, "between passes");
    drift_gpu_begin_frame(rig->gpu);
    rig_expect_fault(rig, "inside another");
    rig_begin_pass(rig);
    rig_expect_fault(rig, "another pass began");
    drift_gpu_end_frame(rig->gpu);
    rig_expect_fault(rig, "the frame ended before this pass");

    rig_begin(rig);
    drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, rig_shapes()));
    rig_draw_triangle(rig, upper_left, GREEN);
    rig_finish(rig);
    assert_pixel(rig, 0, 0, GREEN);
}

static const struct CMUnitTest tests[] = {
    RIG_TEST(bad_buffers_and_textures_are_refused_by_name),
    RIG_TEST(bad_groups_are_refused_by_name),
    RIG_TEST(bad_pipelines_are_refused_by_name),
    RIG_TEST(writes_out_of_range_are_skipped),
    RIG_TEST(draws_with_the_wrong_pipeline_or_groups_are_skipped),
    RIG_TEST(draws_past_their_streams_or_indices_are_skipped),
    RIG_TEST(a_pass_cannot_read_its_own_target),
    RIG_TEST(a_bad_pass_is_skipped_with_all_that_it_holds),
    RIG_TEST(calls_out_of_order_leave_the_device_usable),
};
const test_list misuse_tests = {tests, DRIFT_COUNT(tests)};
