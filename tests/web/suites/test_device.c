// What only a browser's device does: it draws to a canvas, and it is lost and comes back.
#include "drift/gpu.h"
#include "imports.h"
#include "support/test.h"

enum {
    WIDTH = 48, // of the page's canvas
    HEIGHT = 32,
};

typedef struct test_screen {
    drift_window *window;
    drift_gpu *gpu;
    test_logger log;
    bool high_range;
} test_screen;

static void open_gpu(test_screen *screen)
{
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.window = screen->window;
    desc.logger = &screen->log.logger;
    desc.high_range = screen->high_range;
    screen->gpu = drift_gpu_create(&desc, NULL);
    assert_non_null(screen->gpu);
}

static int open_screen(void **state)
{
    test_screen *screen = drift_allocate(NULL, 1, sizeof(*screen));
    const drift_window_desc desc = drift_window_defaults();
    *state = screen;
    test_logger_start(&screen->log);
    screen->window = drift_window_create(&desc, NULL);
    open_gpu(screen);
    return 0;
}

static int close_screen(void **state)
{
    test_screen *screen = *state;
    drift_gpu_destroy(screen->gpu);
    drift_window_destroy(screen->window);
    drift_free(NULL, screen);
    return 0;
}

static drift_gpu_readback clear_to_green(drift_gpu *gpu, float level)
{
    drift_gpu_begin_frame(gpu);
    const drift_gpu_texture picture = drift_gpu_window_texture(gpu);
    const drift_gpu_pass_desc pass = {.colors = {{.texture = picture, .clear = {0, level, 0, 1}}}};
    drift_gpu_begin_pass(gpu, &pass);
    drift_gpu_end_pass(gpu);
    const drift_gpu_readback readback = drift_gpu_read_texture(gpu, picture, NULL);
    drift_gpu_end_frame(gpu);
    return readback;
}

static void assert_draws(drift_gpu *gpu)
{
    uint8_t pixels[HEIGHT][WIDTH][4];
    const drift_gpu_readback readback = clear_to_green(gpu, 1);
    drift_gpu_wait(gpu);
    assert_int_equal(drift_gpu_readback_poll(gpu, readback, pixels, sizeof(pixels)),
                     DRIFT_GPU_READY);
    assert_memory_equal(pixels[HEIGHT - 1][WIDTH - 1], "\0\xFF\0\xFF", 4);
    assert_int_equal(drift_gpu_get_stats(gpu).faults, 0);
}

static void the_canvas_is_drawn_to_by_a_named_software_device(void **state)
{
    const test_screen *screen = *state;
    const drift_gpu_info info = drift_gpu_get_info(screen->gpu);
    assert_true(strstr(info.device, "wiftshader") || strstr(info.device, "wiftShader"));
    assert_true(info.software);
    assert_draws(screen->gpu);
}

static void a_lost_device_is_reported_and_another_draws(void **state)
{
    test_screen *screen = *state;
    uint8_t pixels[HEIGHT][WIDTH][4];
    drift_error error;
    const drift_gpu_readback readback = clear_to_green(screen->gpu, 1);
    test_page_lose_device();
    assert_int_equal(drift_gpu_poll(screen->gpu, &error), DRIFT_GPU_FAILED);
    assert_contains(error.message, "the GPU was lost");
    assert_int_equal(drift_gpu_readback_poll(screen->gpu, readback, pixels, sizeof(pixels)),
                     DRIFT_GPU_FAILED);
    drift_gpu_destroy(screen->gpu);
    screen->gpu = NULL;

    test_page_await_device();
    open_gpu(screen);
    assert_draws(screen->gpu);
}

// As in a hidden tab, where no frame runs between the loss and the new device.
static void a_loss_that_was_slept_through_does_not_reach_the_new_device(void **state)
{
    test_screen *screen = *state;
    const drift_gpu_buffer_desc desc = {.size = sizeof(float), .usage = DRIFT_BUFFER_UNIFORM};
    const drift_gpu_buffer buffer = drift_gpu_buffer_create(screen->gpu, &desc, NULL);
    test_page_lose_device();
    test_page_await_device();
    drift_gpu *old = screen->gpu;
    open_gpu(screen);

    drift_error error;
    drift_gpu_buffer_write(old, buffer, 0, &(float){1}, sizeof(float));
    assert_int_equal(drift_gpu_buffer_create(old, &desc, &error).generation, 0);
    assert_contains(error.message, "the GPU was lost");
    drift_gpu_destroy(old);
    assert_draws(screen->gpu);
}

static void webgpu_errors_are_all_counted_and_logged_once(void **state)
{
    test_screen *screen = *state;
    const drift_gpu_shader broken = {.wgsl = "@compute @workgroup_size(1) fn main() { absent(); }"};
    const drift_gpu_pipeline_desc desc = {.compute = &broken};
    // The first is the shader's error, and the others the pipeline's.
    uint64_t faults[3];
    int messages[3];
    for (uint32_t i = 0; i < DRIFT_COUNT(faults); i++) {
        drift_gpu_pipeline_create(screen->gpu, &desc, NULL);
        drift_gpu_wait(screen->gpu);
        faults[i] = drift_gpu_get_stats(screen->gpu).faults;
        messages[i] = screen->log.count;
    }
    assert_true(faults[0] > 0 && faults[2] > faults[1]);
    assert_true(messages[0] > 0 && messages[2] == messages[1]);
    assert_contains(screen->log.last, "webgpu: ");
}

static void webgpu_says_when_its_pipelines_are_ready_or_why_one_failed(void **state)
{
    test_screen *screen = *state;
    drift_gpu_shader shader = {.wgsl = "@compute @workgroup_size(1) fn main() {}"};
    const drift_gpu_pipeline_desc desc = {.label = "trial", .compute = &shader};
    const drift_gpu_progress wanted[] = {DRIFT_GPU_READY, DRIFT_GPU_FAILED};
    drift_error error;
    for (uint32_t i = 0; i < DRIFT_COUNT(wanted); i++) {
        drift_gpu_pipeline_create(screen->gpu, &desc, NULL);
        assert_int_equal(drift_gpu_poll_pipelines(screen->gpu, &error), DRIFT_GPU_PENDING);
        while (drift_gpu_poll_pipelines(screen->gpu, &error) == DRIFT_GPU_PENDING) {
            drift_gpu_wait(screen->gpu);
        }
        assert_int_equal(drift_gpu_poll_pipelines(screen->gpu, &error), wanted[i]);
        shader.wgsl = "@compute @workgroup_size(1) fn main() { unheard_of(); }";
    }
    assert_contains(error.message, "pipeline \"trial\" did not compile");
    assert_contains(error.message, "unheard_of");
}

static void reopen(test_screen *screen, bool high_range)
{
    drift_gpu_destroy(screen->gpu);
    screen->high_range = high_range;
    open_gpu(screen);
}

static void assert_declines(test_screen *screen, const char *reason)
{
    reopen(screen, true);
    const drift_gpu_info info = drift_gpu_get_info(screen->gpu);
    assert_int_equal(info.range, DRIFT_DISPLAY_STANDARD);
    assert_contains(info.range_reason, reason);
    assert_draws(screen->gpu);
}

static void a_high_range_is_declined_with_the_reason(void **state)
{
    test_screen *screen = *state;
    const bool webgpu = drift_page_backend() == DRIFT_GPU_WEBGPU;
    assert_null(drift_gpu_get_info(screen->gpu).range_reason);
    test_page_pretend(false, true);
    assert_declines(screen, webgpu ? "no HDR display" : "needs WebGPU");
    test_page_pretend(true, false);
    assert_declines(screen, webgpu ? "no extended tone mapping" : "needs WebGPU");
}

static void assert_draws_past_white(drift_gpu *gpu)
{
    const drift_gpu_info info = drift_gpu_get_info(gpu);
    assert_int_equal(info.range, DRIFT_DISPLAY_EXTENDED);
    assert_int_equal(info.window_format, DRIFT_FORMAT_RGBA16F);
    assert_null(info.range_reason);
    uint16_t pixels[HEIGHT][WIDTH][4];
    const drift_gpu_readback readback = clear_to_green(gpu, 4);
    drift_gpu_wait(gpu);
    assert_int_equal(drift_gpu_readback_poll(gpu, readback, pixels, sizeof(pixels)),
                     DRIFT_GPU_READY);
    const uint16_t halves[] = {0, 0x4400, 0, 0x3C00}; // 0, 4, 0 and 1
    assert_memory_equal(pixels[HEIGHT - 1][WIDTH - 1], halves, sizeof(halves));
    assert_int_equal(drift_gpu_get_stats(gpu).faults, 0);
}

static void webgpu_has_the_extended_range_while_it_is_asked_for(void **state)
{
    test_screen *screen = *state;
    test_page_pretend(true, true);
    reopen(screen, true);
    assert_draws_past_white(screen->gpu);

    test_page_lose_device();
    test_page_await_device();
    reopen(screen, true);
    drift_gpu_desc off_screen = drift_gpu_defaults();
    drift_gpu_destroy(drift_gpu_create(&off_screen, NULL)); // which must leave the canvas alone
    assert_draws_past_white(screen->gpu);

    reopen(screen, false);
    assert_int_equal(drift_gpu_get_info(screen->gpu).range, DRIFT_DISPLAY_STANDARD);
    assert_draws(screen->gpu);
}

#define SCREEN_TEST(name) cmocka_unit_test_setup_teardown(name, open_screen, close_screen)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_canvas_is_drawn_to_by_a_named_software_device),
        SCREEN_TEST(a_lost_device_is_reported_and_another_draws),
        SCREEN_TEST(a_loss_that_was_slept_through_does_not_reach_the_new_device),
        SCREEN_TEST(a_high_range_is_declined_with_the_reason),
        SCREEN_TEST(webgpu_has_the_extended_range_while_it_is_asked_for),
        SCREEN_TEST(webgpu_says_when_its_pipelines_are_ready_or_why_one_failed),
        SCREEN_TEST(webgpu_errors_are_all_counted_and_logged_once),
    };
    if (drift_page_backend() != DRIFT_GPU_WEBGPU) {
        cmocka_set_skip_filter("webgpu_*");
    }
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
