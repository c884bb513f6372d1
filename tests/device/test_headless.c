// The headless window, the rules of events that every window shares, and the clock.
#include "drift/gpu.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

static drift_window *open_headless(const drift_allocator *allocator)
{
    drift_window_desc desc = drift_window_defaults();
    desc.allocator = allocator;
    desc.headless = true;
    drift_window *window = drift_window_create(&desc, NULL);
    assert_non_null(window);
    return window;
}

TEST(injected_events_arrive_in_order_with_their_own_paths)
{
    test_allocator memory;
    test_allocator_start(&memory);
    drift_window *window = open_headless(&memory.allocator);
    char path[] = "levels/é.glb";
    const drift_event drop = {.type = DRIFT_EVENT_DROP, .path = path};
    drift_window_inject(window, &drop);
    path[0] = '?';
    for (int i = 0; i < 1000; i++) {
        drift_window_inject(window,
                            &(drift_event){.type = DRIFT_EVENT_WHEEL, .motion.y = (float)i});
    }
    drift_event event;
    assert_true(drift_window_poll(window, &event));
    assert_string_equal(event.path, "levels/é.glb");
    for (int i = 0; i < 1000; i++) {
        assert_true(drift_window_poll(window, &event));
        assert_near(event.motion.y, i, 0);
    }
    assert_false(drift_window_poll(window, &event));
    drift_window_inject(window, &drop);
    drift_window_destroy(window);
    assert_int_equal(memory.live, 0);
}

TEST(only_changes_to_real_buttons_are_events)
{
    drift_window *window = open_headless(NULL);
    const struct {
        drift_event event;
        bool arrives;
    } cases[] = {
        {{.button = DRIFT_KEY_W, .down = true}, true},
        {{.button = DRIFT_KEY_W, .down = true}, false},
        {{.button = DRIFT_KEY_W}, true},
        {{.button = DRIFT_KEY_S}, false},
        {{.button = DRIFT_PAD_SOUTH, .down = true}, true},
        {{.button = DRIFT_PAD_SOUTH, .down = true, .pad = 1}, true},
        {{.button = DRIFT_PAD_SOUTH, .down = true, .pad = DRIFT_MAX_PADS}, false},
        {{.button = DRIFT_BUTTON_COUNT, .down = true}, false},
        {{.type = DRIFT_EVENT_AXIS, .axis = DRIFT_AXIS_COUNT, .value = 1}, false},
        {{.type = DRIFT_EVENT_DROP}, false},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); i++) {
        drift_event event;
        drift_window_inject(window, &cases[i].event);
        assert_int_equal(drift_window_poll(window, &event), cases[i].arrives);
    }
    drift_window_destroy(window);
}

TEST(a_headless_window_keeps_its_status_and_shows_nothing)
{
    drift_window *window = open_headless(NULL);
    assert_int_equal(drift_window_get_status(window).width, 1280);
    drift_window_set_size(window, 320, 200);
    drift_window_set_size(window, 0, 0);
    drift_window_capture_mouse(window, true);
    const drift_window_status status = drift_window_get_status(window);
    assert_int_equal(status.height, 200);
    assert_true(status.focused && status.mouse_captured && !status.minimized);

    drift_gpu_desc desc = drift_gpu_defaults();
    desc.backend = DRIFT_GPU_NULL;
    desc.window = window;
    desc.high_range = true;
    drift_gpu *gpu = drift_gpu_create(&desc, NULL);
    assert_int_equal(drift_gpu_get_info(gpu).range, DRIFT_DISPLAY_STANDARD);
    assert_string_equal(drift_gpu_get_info(gpu).range_reason, "there is no window");
    assert_int_equal(drift_gpu_get_info(gpu).window_format, DRIFT_FORMAT_NONE);
    drift_gpu_destroy(gpu);
    drift_window_destroy(window);
}

TEST(a_window_with_no_size_or_no_display_is_refused)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    drift_error error = {0};
    drift_window_desc desc = drift_window_defaults();
    assert_null(drift_window_create(&desc, &error));
    assert_contains(error.message, "no display");
    desc.width = 0;
    assert_null(drift_window_create(&desc, &error));
    assert_contains(error.message, "0 by 720");
}

TEST(none_of_this_has_loaded_vulkan_or_sdl)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps) {
        skip();
    }
    bool saw_a_library = false;
    char line[1024];
    while (fgets(line, sizeof(line), maps)) {
        assert_null(strstr(line, "libvulkan"));
        assert_null(strstr(line, "libSDL"));
        saw_a_library = saw_a_library || strstr(line, "libcmocka");
    }
    fclose(maps);
    assert_true(saw_a_library);
}

TEST(a_sleep_lasts_at_least_as_long_as_asked)
{
    const double start = drift_clock_seconds();
    drift_clock_sleep(-1);
    drift_clock_sleep(NAN);
    drift_clock_sleep(0.02);
    assert_true(drift_clock_seconds() - start >= 0.0199);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(injected_events_arrive_in_order_with_their_own_paths),
        cmocka_unit_test(only_changes_to_real_buttons_are_events),
        cmocka_unit_test(a_headless_window_keeps_its_status_and_shows_nothing),
        cmocka_unit_test(a_window_with_no_size_or_no_display_is_refused),
        cmocka_unit_test(none_of_this_has_loaded_vulkan_or_sdl),
        cmocka_unit_test(a_sleep_lasts_at_least_as_long_as_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
