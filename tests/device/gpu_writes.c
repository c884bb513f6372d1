// When writes land, and what compute passes and readbacks see.
#include "rig.h"

static void write_color(test_rig *rig, drift_gpu_buffer buffer, size_t offset, uint32_t color)
{
    const drift_vec4 value = rig_color(color);
    drift_gpu_buffer_write(rig->gpu, buffer, offset, &value, sizeof(value));
}

static void writes_land_in_order_between_frames(void **state)
{
    test_rig *rig = *state;
    const uint32_t colors[] = {RED, GREEN, BLUE, WHITE, RED};
    const drift_gpu_buffer buffer = rig_buffer(rig, DRIFT_BUFFER_UNIFORM, NULL, sizeof(drift_vec4));
    const test_binding binding = rig_bind_buffer(rig, DRIFT_BINDING_UNIFORM, buffer, 0);
    const drift_gpu_pipeline pipeline =
        rig_pipeline(rig, rig_screen(&drift_shader_uniform_frag, binding.layout));
    drift_gpu_readback readbacks[DRIFT_COUNT(colors)];
    for (uint32_t i = 0; i < DRIFT_COUNT(colors); i++) {
        write_color(rig, buffer, 0, 0x10101010);
        rig_begin(rig);
        rig_draw_screen(rig, pipeline, binding.group, 0);
        write_color(rig, buffer, 0, 0x20202020);
        write_color(rig, buffer, 0, colors[i]);
        drift_gpu_end_pass(rig->gpu);
        readbacks[i] = drift_gpu_read_texture(rig->gpu, rig->target, NULL);
        drift_gpu_end_frame(rig->gpu);
    }
    write_color(rig, buffer, 0, 0x30303030);
    drift_gpu_wait(rig->gpu);
    for (uint32_t i = 0; i < DRIFT_COUNT(colors); i++) {
        assert_int_equal(
            drift_gpu_readback_poll(rig->gpu, readbacks[i], rig->pixels, sizeof(rig->pixels)),
            DRIFT_GPU_READY);
        assert_pixel(rig, 0, 0, colors[i]);
    }
}

static void a_write_to_a_target_lands_before_the_pass_that_draws_to_it(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_pass_desc pass = {
        .colors = {{.texture = rig->target, .load = DRIFT_LOAD_KEEP}}};
    drift_gpu_begin_frame(rig->gpu);
    drift_gpu_begin_pass(rig->gpu, &pass);
    drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, rig_shapes()));
    rig_draw_triangle(rig, upper_left, RED);
    rig_fill(rig, rig->target, (drift_gpu_region){0}, BLUE);
    rig_fill(rig, rig->target, (drift_gpu_region){0}, GREEN);
    rig_finish(rig);
    assert_pixel(rig, 0, 0, RED);
    assert_pixel(rig, LAST, LAST, GREEN);
}

static void a_data_texture_written_within_a_pass_reaches_the_vertex_stage(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_texture data =
        rig_texture(rig, (drift_gpu_texture_desc){.format = DRIFT_FORMAT_RGBA32UI,
                                                  .usage = DRIFT_TEXTURE_SAMPLED});
    const drift_gpu_sampler_desc nearest = {
        .nearest_magnify = true, .nearest_minify = true, .top_level_only = true};
    const test_binding binding = rig_bind_texture(rig, DRIFT_BINDING_TEXTURE_UINT, data, nearest);
    drift_gpu_pipeline_desc desc = rig_screen(&drift_shader_color_frag, binding.layout);
    desc.vertex = &drift_shader_data_vert;
    const drift_gpu_pipeline pipeline = rig_pipeline(rig, desc);
    for (uint32_t red = 10; red <= 30; red += 10) {
        const uint32_t texel[] = {red, 0x40, 0x50, 0x60};
        rig_begin(rig);
        rig_draw_screen(rig, pipeline, binding.group, 0);
        drift_gpu_texture_write(rig->gpu, data, (drift_gpu_region){.rectangle = {1, 0, 1, 1}},
                                texel);
        rig_finish(rig);
        assert_pixel(rig, 5, 5, red << 24 | 0x405060);
    }
}

static void dynamic_offsets_choose_a_block(void **state)
{
    test_rig *rig = *state;
    const uint32_t colors[] = {RED, NOTHING, BLUE};
    const uint32_t step = DRIFT_GPU_UNIFORM_ALIGNMENT;
    const drift_gpu_buffer buffer =
        rig_buffer(rig, DRIFT_BUFFER_UNIFORM, NULL, 2 * step + sizeof(drift_vec4));
    write_color(rig, buffer, 0, RED);
    write_color(rig, buffer, 2 * step, BLUE);
    const test_binding binding =
        rig_bind_buffer(rig, DRIFT_BINDING_UNIFORM_DYNAMIC, buffer, sizeof(drift_vec4));
    const drift_gpu_pipeline pipeline =
        rig_pipeline(rig, rig_screen(&drift_shader_uniform_frag, binding.layout));
    rig_begin(rig);
    for (uint32_t x = 0; x < 3; x++) {
        drift_gpu_set_viewport(rig->gpu, (drift_gpu_rectangle){x, 0, 1, 1});
        rig_draw_screen(rig, pipeline, binding.group, x * step);
    }
    rig_finish(rig);
    for (uint32_t x = 0; x < 3; x++) {
        assert_pixel(rig, x, 0, colors[x]);
    }
}

static void expect_compute_to_be_refused(test_rig *rig)
{
    drift_error error = {0};
    const drift_gpu_buffer_desc storage = {.size = 4, .usage = DRIFT_BUFFER_STORAGE};
    assert_int_equal(drift_gpu_buffer_create(rig->gpu, &storage, &error).generation, 0);
    assert_contains(error.message, "no storage buffers");
    const drift_gpu_pipeline_desc step = {.compute = &drift_shader_step_comp};
    assert_int_equal(drift_gpu_pipeline_create(rig->gpu, &step, &error).generation, 0);
    assert_contains(error.message, "no compute shaders");
}

static void each_dispatch_sees_the_one_before(void **state)
{
    test_rig *rig = *state;
    uint32_t values[] = {0, 1, 2, 3, 4, 5, 6, 7};
    if (!drift_gpu_get_info(rig->gpu).compute) {
        expect_compute_to_be_refused(rig);
        return;
    }
    const drift_gpu_buffer buffer = rig_buffer(rig, DRIFT_BUFFER_STORAGE, values, sizeof(values));
    const test_binding binding = rig_bind_buffer(rig, DRIFT_BINDING_STORAGE, buffer, 0);
    const drift_gpu_pipeline pipeline =
        rig_pipeline(rig, (drift_gpu_pipeline_desc){.compute = &drift_shader_step_comp,
                                                    .layouts = {binding.layout}});
    drift_gpu_begin_frame(rig->gpu);
    for (uint32_t pass = 0; pass < 2; pass++) {
        drift_gpu_begin_compute_pass(rig->gpu, "step");
        drift_gpu_set_pipeline(rig->gpu, pipeline);
        drift_gpu_set_group(rig->gpu, 0, binding.group, 0);
        drift_gpu_dispatch(rig->gpu, 2, 1, 1);
        drift_gpu_dispatch(rig->gpu, 2, 1, 1);
        drift_gpu_end_pass(rig->gpu);
    }
    rig_collect(rig, drift_gpu_read_buffer(rig->gpu, buffer, NULL), values, sizeof(values));
    for (uint32_t i = 0; i < DRIFT_COUNT(values); i++) {
        assert_int_equal(values[i], rig->draws ? 81 * i + 40 : 0); // 3x + 1, four times
    }
}

static void odd_sizes_and_overlaps_keep_every_byte(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_buffer buffer = rig_buffer(rig, DRIFT_BUFFER_INDEX, NULL, 7);
    drift_gpu_buffer_write(rig->gpu, buffer, 1, "abc", 3);
    drift_gpu_buffer_write(rig->gpu, buffer, 6, "z", 1);
    drift_gpu_buffer_write(rig->gpu, buffer, 3, "XY", 2);
    char bytes[7];
    drift_gpu_begin_frame(rig->gpu);
    rig_collect(rig, drift_gpu_read_buffer(rig->gpu, buffer, NULL), bytes, sizeof(bytes));
    assert_memory_equal(bytes, rig->draws ? "\0abXY\0z" : "\0\0\0\0\0\0\0", sizeof(bytes));
}

static void every_colour_format_reads_back_as_it_was_written(void **state)
{
    enum {
        WIDTH = 3, // so that rows of single bytes are not aligned
        HEIGHT = 2
    };
    test_rig *rig = *state;
    // As half floats: the least, the largest, a negative and others. In pairs, finite floats.
    const uint16_t pattern[] = {0x0001, 0x7BFF, 0xC200, 0x03FF, 0x0400, 0x3555, 0x0000};
    uint16_t written[WIDTH * HEIGHT * sizeof(drift_vec4) / sizeof(uint16_t)];
    for (uint32_t i = 0; i < DRIFT_COUNT(written); i++) {
        written[i] = pattern[i % DRIFT_COUNT(pattern)];
    }
    written[13] = written[27] = written[41] = 0x4000; // or those floats would be subnormal
    written[7] = written[21] = written[35] = 0x4100;
    for (drift_gpu_format format = DRIFT_FORMAT_R8; format <= DRIFT_FORMAT_RGBA32UI; format++) {
        const drift_gpu_texture texture = rig_texture(
            rig, (drift_gpu_texture_desc){.format = format, .width = WIDTH, .height = HEIGHT});
        drift_gpu_texture_write(rig->gpu, texture, (drift_gpu_region){0}, written);
        const size_t size = WIDTH * HEIGHT * drift_gpu_format_size(format);
        const uint8_t zeros[sizeof(written)] = {0};
        uint8_t found[sizeof(written)];
        drift_gpu_begin_frame(rig->gpu);
        rig_collect(rig, drift_gpu_read_texture(rig->gpu, texture, NULL), found, size);
        assert_memory_equal(found, rig->draws ? (const void *)written : zeros, size);
    }
}

static void writes_larger_than_all_staging_arrive_whole(void **state)
{
    test_rig *rig = *state;
    const uint32_t side = 3001; // two of 36 MB, in rows that divide no piece of staging
    const uint32_t count = side * side;
    const size_t size = count * sizeof(uint32_t);
    uint32_t *words = drift_allocate(NULL, count, sizeof(*words));
    for (uint32_t i = 0; i < count; i++) {
        words[i] = i;
    }
    rig_begin(rig);
    const drift_gpu_buffer buffer = rig_buffer(rig, DRIFT_BUFFER_VERTEX, words, size);
    const drift_gpu_texture texture =
        rig_texture(rig, (drift_gpu_texture_desc){.width = side, .height = side});
    drift_gpu_texture_write(rig->gpu, texture, (drift_gpu_region){0}, words);
    rig_finish(rig);
    for (uint32_t kind = 0; kind < 2; kind++) {
        drift_gpu_begin_frame(rig->gpu);
        rig_collect(rig,
                    kind ? drift_gpu_read_texture(rig->gpu, texture, NULL)
                         : drift_gpu_read_buffer(rig->gpu, buffer, NULL),
                    words, size);
        uint32_t wrong = 0;
        for (uint32_t i = 0; i < count; i++) {
            wrong += words[i] != (rig->draws ? i : 0);
        }
        assert_int_equal(wrong, 0);
    }
    drift_gpu_buffer_destroy(rig->gpu, buffer);
    drift_gpu_texture_destroy(rig->gpu, texture);
    drift_free(NULL, words);
}

static void a_readback_is_spent_once_and_only_at_its_size(void **state)
{
    test_rig *rig = *state;
    drift_gpu *gpu = rig->gpu;
    const size_t size = sizeof(rig->pixels);
    drift_gpu_begin_frame(gpu);
    const drift_gpu_readback readback = drift_gpu_read_texture(gpu, rig->target, NULL);
    if (rig->draws) {
        drift_gpu_wait(gpu);
        assert_int_equal(drift_gpu_readback_poll(gpu, readback, rig->pixels, size),
                         DRIFT_GPU_PENDING);
    }
    drift_gpu_end_frame(gpu);
    assert_int_equal(drift_gpu_readback_poll(gpu, readback, rig->pixels, size - 1),
                     DRIFT_GPU_FAILED);
    // With no wait, as a browser must.
    drift_gpu_progress progress = DRIFT_GPU_PENDING;
    while (progress == DRIFT_GPU_PENDING) {
        progress = drift_gpu_readback_poll(gpu, readback, rig->pixels, size);
    }
    assert_int_equal(progress, DRIFT_GPU_READY);
    assert_int_equal(drift_gpu_readback_poll(gpu, readback, rig->pixels, size), DRIFT_GPU_FAILED);
}

static const struct CMUnitTest tests[] = {
    RIG_TEST(writes_land_in_order_between_frames),
    RIG_TEST(a_write_to_a_target_lands_before_the_pass_that_draws_to_it),
    RIG_TEST(a_data_texture_written_within_a_pass_reaches_the_vertex_stage),
    RIG_TEST(dynamic_offsets_choose_a_block),
    RIG_TEST(each_dispatch_sees_the_one_before),
    RIG_TEST(odd_sizes_and_overlaps_keep_every_byte),
    RIG_TEST(every_colour_format_reads_back_as_it_was_written),
    RIG_TEST(writes_larger_than_all_staging_arrive_whole),
    RIG_TEST(a_readback_is_spent_once_and_only_at_its_size),
};
const test_list write_tests = {tests, DRIFT_COUNT(tests)};
