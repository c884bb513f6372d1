// Frames over time: their memory, their timings and the lives of handles.
#include "rig.h"

static void steady_frames_allocate_and_create_nothing(void **state)
{
    enum {
        WARM_FRAMES = 2,
        STEADY_FRAMES = 300
    };
    test_rig *rig = *state;
    const drift_vec4 color = rig_color(GREEN);
    const drift_gpu_buffer buffer = rig_buffer(rig, DRIFT_BUFFER_UNIFORM, NULL, sizeof(color));
    const drift_gpu_texture texture = rig_texture(rig, (drift_gpu_texture_desc){0});
    const test_binding binding = rig_bind_buffer(rig, DRIFT_BINDING_UNIFORM, buffer, 0);
    const drift_gpu_pipeline pipeline =
        rig_pipeline(rig, rig_screen(&drift_shader_uniform_frag, binding.layout));
    long allocations = 0;
    drift_gpu_stats before = {0};
    for (uint32_t frame = 0; frame < WARM_FRAMES + STEADY_FRAMES; frame++) {
        if (frame == WARM_FRAMES) {
            allocations = rig->memory.allocations;
            before = drift_gpu_get_stats(rig->gpu);
        }
        rig_begin(rig);
        drift_gpu_buffer_write(rig->gpu, buffer, 0, &color, sizeof(color));
        rig_fill(rig, texture, (drift_gpu_region){0}, frame);
        rig_draw_screen(rig, pipeline, binding.group, 0);
        // The GPU has caught up at every early frame, and lags in most of the later ones.
        if (frame < WARM_FRAMES || frame % 3 == 0) {
            rig_finish(rig);
        } else {
            drift_gpu_end_pass(rig->gpu);
            drift_gpu_end_frame(rig->gpu);
        }
    }
    const drift_gpu_stats after = drift_gpu_get_stats(rig->gpu);
    assert_pixel(rig, 0, 0, GREEN);
    assert_int_equal(rig->memory.allocations, allocations);
    assert_int_equal(after.resources_created, before.resources_created);
    assert_int_equal(after.pipelines_created, before.pipelines_created);

    rig_buffer(rig, DRIFT_BUFFER_UNIFORM, NULL, sizeof(color));
    drift_gpu_pipeline_desc labelled = rig_shapes();
    labelled.label = "copied, even where the pipeline itself is the browser's";
    rig_pipeline(rig, labelled);
    assert_true(rig->memory.allocations > allocations);
    assert_int_equal(drift_gpu_get_stats(rig->gpu).resources_created, after.resources_created + 1);
    assert_int_equal(drift_gpu_get_stats(rig->gpu).pipelines_created, after.pipelines_created + 1);
}

static void things_made_and_destroyed_again_and_again_leave_nothing(void **state)
{
    enum {
        GROUP_COUNT = 600
    }; // more than any one pool of a back end holds
    test_rig *rig = *state;
    drift_gpu *gpu = rig->gpu;
    long live = 0;
    for (uint32_t round = 0; round < 3; round++) {
        live = rig->memory.live;
        const drift_gpu_texture texture =
            rig_texture(rig, (drift_gpu_texture_desc){.label = "brief", .levels = 2});
        const drift_gpu_resource resource = {.buffer =
                                                 rig_buffer(rig, DRIFT_BUFFER_UNIFORM, NULL, 16)};
        const test_binding binding =
            rig_bind_buffer(rig, DRIFT_BINDING_UNIFORM, resource.buffer, 0);
        drift_gpu_group groups[GROUP_COUNT];
        for (uint32_t i = 0; i < GROUP_COUNT; i++) {
            groups[i] = drift_gpu_group_create(gpu, binding.layout, &resource, 1, NULL);
            assert_int_not_equal(groups[i].generation, 0);
        }
        for (uint32_t i = 0; i < GROUP_COUNT; i++) {
            drift_gpu_group_destroy(gpu, groups[i]);
        }
        drift_gpu_group_destroy(gpu, binding.group);
        drift_gpu_layout_destroy(gpu, binding.layout);
        drift_gpu_buffer_destroy(gpu, resource.buffer);
        drift_gpu_texture_destroy(gpu, texture);
        drift_gpu_wait(gpu);
    }
    assert_int_equal(rig->memory.live, live);
}

static void everything_a_draw_used_may_be_destroyed_at_once(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_texture texture = rig_texture(rig, (drift_gpu_texture_desc){0});
    rig_fill(rig, texture, (drift_gpu_region){0}, BLUE);
    const test_binding binding =
        rig_bind_texture(rig, DRIFT_BINDING_TEXTURE, texture, (drift_gpu_sampler_desc){0});
    const drift_gpu_pipeline pipeline =
        rig_pipeline(rig, rig_screen(&drift_shader_sample_frag, binding.layout));
    drift_gpu_layout_destroy(rig->gpu, binding.layout);
    drift_gpu_wait(rig->gpu);
    rig_begin(rig);
    rig_draw_screen(rig, pipeline, binding.group, 0);
    drift_gpu_pipeline_destroy(rig->gpu, pipeline);
    drift_gpu_group_destroy(rig->gpu, binding.group);
    drift_gpu_texture_destroy(rig->gpu, texture);
    drift_gpu_wait(rig->gpu);
    rig_finish(rig);
    assert_pixel(rig, 0, 0, BLUE);
}

static void a_stale_handle_cannot_touch_the_next_texture(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_texture first = rig_texture(rig, (drift_gpu_texture_desc){0});
    drift_gpu_texture_destroy(rig->gpu, first);
    char label[] = "second";
    const drift_gpu_texture second = rig_texture(rig, (drift_gpu_texture_desc){.label = label});
    assert_int_equal(second.slot, first.slot); // or the rest proves nothing
    label[0] = '?';

    drift_gpu_texture_destroy(rig->gpu, first);
    rig_fill(rig, first, (drift_gpu_region){0}, RED);
    rig_expect_fault(rig, "destroyed texture");
    assert_int_equal(drift_gpu_texture_describe(rig->gpu, first).width, 0);
    assert_string_equal(drift_gpu_texture_describe(rig->gpu, second).label, "second");
    rig_show(rig, second, (drift_gpu_sampler_desc){0});
    assert_pixel(rig, 0, 0, NOTHING);
}

static void every_pass_is_timed_by_name(void **state)
{
    enum {
        PASS_COUNT = 150
    }; // more than a back end has room for at first
    test_rig *rig = *state;
    const drift_gpu_pipeline pipeline = rig_pipeline(rig, rig_shapes());
    drift_gpu_begin_frame(rig->gpu);
    for (uint32_t i = 1; i < PASS_COUNT; i++) {
        drift_gpu_begin_compute_pass(rig->gpu, "idle");
        drift_gpu_end_pass(rig->gpu);
    }
    rig_begin_pass(rig);
    drift_gpu_set_pipeline(rig->gpu, pipeline);
    rig_draw_at_depth(rig, 0, RED);
    rig_finish(rig);
    const drift_gpu_stats stats = drift_gpu_get_stats(rig->gpu);
    assert_int_equal(stats.passes, PASS_COUNT);
    assert_int_equal(drift_gpu_get_info(rig->gpu).timestamps, rig->draws);
    assert_int_equal(stats.timing_count, rig->draws ? PASS_COUNT : 0);
    double total = 0;
    for (uint32_t i = 0; i < stats.timing_count; i++) {
        assert_string_equal(stats.timings[i].label, i + 1 < PASS_COUNT ? "idle" : "picture");
        total += stats.timings[i].milliseconds;
    }
    assert_int_equal(total > 0, rig->draws);
    assert_true(total <= stats.milliseconds);
}

static void every_pass_of_a_long_frame_runs(void **state)
{
    enum {
        LONG_SIDE = 33,
        PASS_COUNT = LONG_SIDE * LONG_SIDE, // each fills a pixel of its own
        LEAST_TIMED = 1024,
    };
    test_rig *rig = *state;
    drift_gpu *gpu = rig->gpu;
    const drift_vec4 color = rig_color(WHITE);
    const drift_gpu_buffer buffer = rig_buffer(rig, DRIFT_BUFFER_UNIFORM, &color, sizeof(color));
    const test_binding binding = rig_bind_buffer(rig, DRIFT_BINDING_UNIFORM, buffer, 0);
    const drift_gpu_pipeline pipeline =
        rig_pipeline(rig, rig_screen(&drift_shader_uniform_frag, binding.layout));
    const drift_gpu_texture target =
        rig_texture(rig, (drift_gpu_texture_desc){.width = LONG_SIDE, .height = LONG_SIDE});
    const drift_gpu_pass_desc pass = {.colors = {{.texture = target, .load = DRIFT_LOAD_KEEP}}};
    drift_gpu_begin_frame(gpu);
    for (uint32_t i = 0; i < PASS_COUNT; i++) {
        drift_gpu_begin_pass(gpu, &pass);
        drift_gpu_set_viewport(gpu, (drift_gpu_rectangle){i % LONG_SIDE, i / LONG_SIDE, 1, 1});
        rig_draw_screen(rig, pipeline, binding.group, 0);
        drift_gpu_end_pass(gpu);
    }
    uint32_t pixels[PASS_COUNT];
    rig_collect(rig, drift_gpu_read_texture(gpu, target, NULL), pixels, sizeof(pixels));
    for (uint32_t i = 0; i < PASS_COUNT; i++) {
        assert_int_equal(pixels[i], rig->draws ? WHITE : NOTHING);
    }
    const drift_gpu_stats stats = drift_gpu_get_stats(gpu);
    assert_int_equal(stats.passes, PASS_COUNT);
    assert_in_range(stats.timing_count, rig->draws ? LEAST_TIMED : 0, PASS_COUNT);
}

static void with_no_window_there_is_no_picture_of_one(void **state)
{
    test_rig *rig = *state;
    assert_int_equal(drift_gpu_poll(rig->gpu, NULL), DRIFT_GPU_READY);
    assert_int_equal(drift_gpu_get_info(rig->gpu).window_format, DRIFT_FORMAT_NONE);
    drift_gpu_begin_frame(rig->gpu);
    assert_int_equal(drift_gpu_window_texture(rig->gpu).generation, 0);
    drift_gpu_end_frame(rig->gpu);
}

static const struct CMUnitTest tests[] = {
    RIG_TEST(steady_frames_allocate_and_create_nothing),
    RIG_TEST(things_made_and_destroyed_again_and_again_leave_nothing),
    RIG_TEST(everything_a_draw_used_may_be_destroyed_at_once),
    RIG_TEST(a_stale_handle_cannot_touch_the_next_texture),
    RIG_TEST(every_pass_is_timed_by_name),
    RIG_TEST(every_pass_of_a_long_frame_runs),
    RIG_TEST(with_no_window_there_is_no_picture_of_one),
};
const test_list frame_tests = {tests, DRIFT_COUNT(tests)};
