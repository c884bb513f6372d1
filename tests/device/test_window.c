// A real window, drawn to with validation on, and worked from outside by xdotool. It needs a
// display with a window manager. Pads and drops are made inside SDL.
#include "device/sdl/sdl.h"
#include "drift/gpu.h"
#include "support/backend.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    WIDTH = 320,
    HEIGHT = 200,
    PATIENCE_SECONDS = 20,
    TEXT_SIZE = 256,
};

static const double nap_seconds = 0.005;

typedef struct test_desk {
    drift_window *window;
    drift_gpu *gpu;
    test_logger log;
    test_allocator memory;
    drift_library *sdl;
    char title[TEXT_SIZE / 4];
} test_desk;

#define SDL(desk, name) ((__typeof__(SDL_##name) *)drift_library_find((desk)->sdl, "SDL_" #name))

// `commands` are literals of this file, in which %1 is the window.
static bool try_xdotool(const test_desk *desk, const char *commands)
{
    char line[TEXT_SIZE];
    snprintf(line, sizeof(line), "timeout %d xdotool search --sync --name '%s' %s",
             PATIENCE_SECONDS, desk->title, commands);
    return system(line) == 0;
}

static void xdotool(const test_desk *desk, const char *commands)
{
    assert_true(try_xdotool(desk, commands));
}

// Draws a frame, and gives the description of its picture.
static drift_gpu_texture_desc draw_frame(test_desk *desk, drift_gpu_readback *readback)
{
    drift_gpu_begin_frame(desk->gpu);
    const drift_gpu_texture picture = drift_gpu_window_texture(desk->gpu);
    const drift_gpu_texture_desc desc = drift_gpu_texture_describe(desk->gpu, picture);
    if (picture.generation) {
        const drift_gpu_pass_desc pass = {.colors = {{.texture = picture, .clear = {1, 0, 0, 1}}}};
        drift_gpu_begin_pass(desk->gpu, &pass);
        drift_gpu_end_pass(desk->gpu);
    }
    if (readback) {
        *readback = drift_gpu_read_texture(desk->gpu, picture, NULL);
    }
    drift_gpu_end_frame(desk->gpu);
    return desc;
}

static void idle(test_desk *desk, double since)
{
    assert_true(drift_clock_seconds() - since < (double)PATIENCE_SECONDS);
    draw_frame(desk, NULL);
    drift_clock_sleep(nap_seconds);
}

static drift_event next_event(test_desk *desk, drift_event_type type)
{
    const double start = drift_clock_seconds();
    for (;;) {
        drift_event event;
        if (!drift_window_poll(desk->window, &event)) {
            idle(desk, start);
        } else if (event.type == type) {
            return event;
        }
    }
}

static void expect_button(test_desk *desk, drift_button button, bool down, uint32_t pad)
{
    const drift_event event = next_event(desk, DRIFT_EVENT_BUTTON);
    assert_int_equal(event.button, button);
    assert_int_equal(event.down, down);
    assert_int_equal(event.pad, pad);
}

static drift_window_status drain(test_desk *desk)
{
    drift_event event;
    while (drift_window_poll(desk->window, &event)) {
    }
    return drift_window_get_status(desk->window);
}

#define AWAIT(desk, condition)                                                                     \
    for (const double start = drift_clock_seconds(); !(condition);) {                              \
        idle(desk, start);                                                                         \
    }

static void expect_picture(test_desk *desk, uint32_t width, uint32_t height)
{
    AWAIT(desk, drain(desk).width == width && draw_frame(desk, NULL).height == height)
    drift_gpu_readback readback;
    const drift_gpu_texture_desc desc = draw_frame(desk, &readback);
    const size_t size = (size_t)width * height * 4;
    uint8_t *pixels = drift_allocate(NULL, size, 1);
    drift_gpu_wait(desk->gpu);
    assert_int_equal(drift_gpu_readback_poll(desk->gpu, readback, pixels, size), DRIFT_GPU_READY);
    assert_memory_equal(pixels + size - 4,
                        desc.format == DRIFT_FORMAT_BGRA8 ? "\0\0\xFF\xFF" : "\xFF\0\0\xFF", 4);
    drift_free(NULL, pixels);
}

static bool has_display(void)
{
    const char *display = getenv("DISPLAY");
    return display && *display;
}

static int open_desk(void **state)
{
    if (!has_display()) {
        return 0;
    }
    test_desk *desk = drift_allocate(NULL, 1, sizeof(*desk));
    *state = desk;
    test_logger_start(&desk->log);
    test_allocator_start(&desk->memory);
    snprintf(desk->title, sizeof(desk->title), "Drift test %ld.", (long)getpid());
    const drift_window_desc window = {&desk->memory.allocator, desk->title, WIDTH, HEIGHT, false};
    desk->window = drift_window_create(&window, NULL);
    desk->sdl = drift_library_open("libSDL2-2.0.so.0", "libsdl2-2.0-0", NULL);
    drift_gpu_desc gpu = drift_gpu_defaults();
    gpu.allocator = &desk->memory.allocator;
    gpu.logger = &desk->log.logger;
    gpu.backend = test_backend();
    gpu.window = desk->window;
    gpu.validate = true;
    gpu.cache_pipelines = false;
    desk->gpu = desk->window ? drift_gpu_create(&gpu, NULL) : NULL;
    return desk->gpu == NULL;
}

static int close_desk(void **state)
{
    test_desk *desk = *state;
    if (!desk) {
        return 0;
    }
    const bool lost = drift_gpu_poll(desk->gpu, NULL) != DRIFT_GPU_READY;
    drift_gpu_destroy(desk->gpu);
    drift_window_destroy(desk->window);
    drift_library_close(desk->sdl);
    const bool failed = lost || desk->log.count != 0 || desk->memory.live != 0;
    if (failed) {
        print_error("%ld blocks left; last message: %s\n", (long)desk->memory.live, desk->log.last);
    }
    drift_free(NULL, desk);
    return failed;
}

static test_desk *focused_desk(void **state)
{
    test_desk *desk = *state;
    if (!desk) {
        print_message("Skipped: DISPLAY is not set.\n");
        skip();
        abort(); // skip() does not return
    }
    // A search fails if it meets the frame of a window that has just been replaced.
    AWAIT(desk, try_xdotool(desk, "windowactivate %1"))
    AWAIT(desk, drain(desk).focused)
    return desk;
}

static void the_picture_follows_the_window_s_size(void **state)
{
    test_desk *desk = focused_desk(state);
    expect_picture(desk, WIDTH, HEIGHT);
    xdotool(desk, "windowsize --sync %1 411 257");
    draw_frame(desk, NULL); // before the window has heard of it
    expect_picture(desk, 411, 257);
    drift_window_set_size(desk->window, 200, 120);
    expect_picture(desk, 200, 120);
    drift_window_set_fullscreen(desk->window, true);
    AWAIT(desk, drain(desk).width > 411 && draw_frame(desk, NULL).width > 411)
    drift_window_set_fullscreen(desk->window, false);
    expect_picture(desk, 200, 120);
}

static void steady_frames_allocate_nothing_drawn_to_or_not(void **state)
{
    test_desk *desk = focused_desk(state);
    expect_picture(desk, WIDTH, HEIGHT);
    const long allocations = desk->memory.allocations;
    for (uint32_t frame = 0; frame < 10; frame++) {
        drain(desk);
        draw_frame(desk, NULL);
        drift_gpu_begin_frame(desk->gpu);
        const drift_gpu_texture picture = drift_gpu_window_texture(desk->gpu);
        drift_gpu_end_frame(desk->gpu);
        assert_int_equal(drift_gpu_texture_describe(desk->gpu, picture).width, 0);
    }
    assert_int_equal(desk->memory.allocations, allocations);
}

static void one_window_serves_each_back_end_in_turn(void **state)
{
    test_desk *desk = focused_desk(state);
    const drift_gpu_backend backends[] = {DRIFT_GPU_GLES, DRIFT_GPU_GLES, DRIFT_GPU_VULKAN};
    for (uint32_t i = 0; i < DRIFT_COUNT(backends); i++) {
        drift_gpu_destroy(desk->gpu);
        drift_gpu_desc desc = drift_gpu_defaults();
        desc.backend = backends[i];
        desc.window = desk->window;
        desc.cache_pipelines = false;
        desk->gpu = drift_gpu_create(&desc, NULL);
        assert_non_null(desk->gpu);
        expect_picture(desk, WIDTH, HEIGHT);
    }
}

// Mesa's Vulkan offers all four on X11.
static void each_way_of_presenting_draws_and_says_what_it_got(void **state)
{
    test_desk *desk = focused_desk(state);
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.backend = test_backend();
    desc.window = desk->window;
    for (; desc.present <= DRIFT_PRESENT_IMMEDIATE; desc.present++) {
        drift_gpu_destroy(desk->gpu);
        desk->gpu = drift_gpu_create(&desc, NULL);
        const drift_gpu_info info = drift_gpu_get_info(desk->gpu);
        if (desc.backend == DRIFT_GPU_GLES && desc.present == DRIFT_PRESENT_MAILBOX) {
            assert_int_equal(info.present, DRIFT_PRESENT_VSYNC);
        } else if (info.software && desc.backend == DRIFT_GPU_VULKAN) {
            assert_int_equal(info.present, desc.present);
        }
        expect_picture(desk, WIDTH, HEIGHT);
    }
    drift_error error = {0};
    assert_null(drift_gpu_create(&desc, &error));
    assert_contains(error.message, "present");
}

static drift_gpu_info ask_for_high_range(test_desk *desk, drift_gpu_backend backend)
{
    drift_gpu_destroy(desk->gpu);
    const drift_gpu_desc desc = {.logger = &desk->log.logger,
                                 .backend = backend,
                                 .window = desk->window,
                                 .validate = true,
                                 .high_range = true};
    desk->gpu = drift_gpu_create(&desc, NULL);
    assert_non_null(desk->gpu);
    return drift_gpu_get_info(desk->gpu);
}

// X11 has no high range, but the null back end grants it anywhere.
static void a_high_range_is_had_or_declined_with_the_reason(void **state)
{
    test_desk *desk = focused_desk(state);
    assert_null(drift_gpu_get_info(desk->gpu).range_reason);
    drift_gpu_info info = ask_for_high_range(desk, test_backend());
    assert_int_equal(info.range, DRIFT_DISPLAY_STANDARD);
    assert_non_null(info.range_reason);
    assert_contains(info.range_reason,
                    test_backend() == DRIFT_GPU_GLES ? "needs Vulkan" : "no HDR");
    expect_picture(desk, WIDTH, HEIGHT);

    info = ask_for_high_range(desk, DRIFT_GPU_NULL);
    assert_int_equal(info.range, DRIFT_DISPLAY_LINEAR);
    assert_null(info.range_reason);
    assert_int_equal(info.window_format, DRIFT_FORMAT_RGBA16F);
    assert_int_equal(draw_frame(desk, NULL).format, DRIFT_FORMAT_RGBA16F);
}

static void minimising_lets_go_of_keys_and_frames_go_on(void **state)
{
    test_desk *desk = focused_desk(state);
    xdotool(desk, "keydown --window 0 w");
    expect_button(desk, DRIFT_KEY_W, true, 0);
    xdotool(desk, "windowminimize --sync %1 keyup --window 0 w");
    expect_button(desk, DRIFT_KEY_W, false, 0);
    AWAIT(desk, drain(desk).minimized && !drain(desk).focused)
    for (uint32_t frame = 0; frame < 10; frame++) {
        assert_int_equal(draw_frame(desk, NULL).width, 0);
    }
    xdotool(desk, "windowactivate %1");
    expect_picture(desk, WIDTH, HEIGHT);
}

static void keys_arrive_once_by_their_place(void **state)
{
    test_desk *desk = focused_desk(state);
    const drift_button keys[] = {DRIFT_KEY_Z,    DRIFT_KEY_0,     DRIFT_KEY_9,
                                 DRIFT_KEY_F12,  DRIFT_KEY_SPACE, DRIFT_KEY_ESCAPE,
                                 DRIFT_KEY_LEFT, DRIFT_KEY_SLASH};
    xdotool(desk, "key --window 0 z 0 9 F12 space Escape Left slash");
    for (uint32_t i = 0; i < DRIFT_COUNT(keys); i++) {
        expect_button(desk, keys[i], true, 0);
        expect_button(desk, keys[i], false, 0);
    }
    // Held for long enough that the system repeats it.
    xdotool(desk, "keydown --window 0 a sleep 0.9 keyup --window 0 a");
    expect_button(desk, DRIFT_KEY_A, true, 0);
    expect_button(desk, DRIFT_KEY_A, false, 0);
    xdotool(desk, "key --window 0 alt+F4");
    next_event(desk, DRIFT_EVENT_CLOSE);
}

static void the_mouse_moves_clicks_scrolls_and_is_captured(void **state)
{
    test_desk *desk = focused_desk(state);
    xdotool(desk, "mousemove --window %1 30 40");
    drift_event event;
    AWAIT(desk, (event = next_event(desk, DRIFT_EVENT_MOUSE)).position.x == 30)
    assert_near(event.position.y, 40, 0);
    xdotool(desk, "click --window 0 3 click --window 0 4");
    expect_button(desk, DRIFT_MOUSE_RIGHT, true, 0);
    expect_button(desk, DRIFT_MOUSE_RIGHT, false, 0);
    assert_near(next_event(desk, DRIFT_EVENT_WHEEL).motion.y, 1, 0);

    drift_window_capture_mouse(desk->window, true);
    assert_true(drain(desk).mouse_captured);
    float travel = 0;
    for (uint32_t i = 0; i < 4; i++) {
        xdotool(desk, "mousemove_relative 100 0");
        AWAIT(desk, (event = next_event(desk, DRIFT_EVENT_MOUSE)).motion.x > 0)
        travel += event.motion.x;
    }
    assert_true(travel > (float)WIDTH);
    drift_window_capture_mouse(desk->window, false);
    assert_false(drain(desk).mouse_captured);
}

static SDL_Joystick *plug_pad(test_desk *desk)
{
    const int device = SDL(desk, JoystickAttachVirtual)(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL(desk, JoystickOpen)(device);
    assert_non_null(pad);
    drain(desk);
    return pad;
}

static test_desk *desk_with_no_pads(void **state)
{
    test_desk *desk = focused_desk(state);
    if (SDL(desk, NumJoysticks)() > 0) {
        print_message("Skipped: a real pad is plugged in.\n");
        skip();
    }
    return desk;
}

static void pads_come_and_go_and_let_go(void **state)
{
    test_desk *desk = desk_with_no_pads(state);
    SDL_Joystick *pads[DRIFT_MAX_PADS + 1];
    for (uint32_t i = 0; i < DRIFT_COUNT(pads); i++) {
        pads[i] = plug_pad(desk);
    }
    SDL(desk, JoystickSetVirtualButton)(pads[1], SDL_CONTROLLER_BUTTON_Y, 1);
    expect_button(desk, DRIFT_PAD_NORTH, true, 1);
    SDL(desk, JoystickSetVirtualAxis)(pads[1], SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
    drift_event event = next_event(desk, DRIFT_EVENT_AXIS);
    assert_int_equal(event.axis, DRIFT_AXIS_RIGHT_Y);
    assert_int_equal(event.pad, 1);
    assert_near(event.value, -1, 0);

    SDL(desk, JoystickDetachVirtual)(1);
    uint32_t released = 0;
    while (drift_window_poll(desk->window, &event)) {
        released += event.type == DRIFT_EVENT_BUTTON && event.pad == 1 && !event.down;
        released += event.type == DRIFT_EVENT_AXIS && event.pad == 1 &&
                    event.axis == DRIFT_AXIS_RIGHT_Y && event.value == 0;
    }
    assert_int_equal(released, 2);
    SDL(desk, JoystickSetVirtualButton)(pads[DRIFT_MAX_PADS], SDL_CONTROLLER_BUTTON_A, 1);
    expect_button(desk, DRIFT_PAD_SOUTH, true, 1);
    // SDL does not let go of a pad when the focus goes.
    xdotool(desk, "windowminimize --sync %1");
    expect_button(desk, DRIFT_PAD_SOUTH, false, 1);
}

static int note_rumble(void *user, Uint16 strong, Uint16 weak)
{
    Uint16 *motors = user;
    motors[0] = strong;
    motors[1] = weak;
    return 0;
}

// Its index among SDL's devices is the last.
static SDL_Joystick *plug_device(test_desk *desk, SDL_VirtualJoystickDesc desc)
{
    desc.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    SDL_Joystick *device = SDL(desk, JoystickOpen)(SDL(desk, JoystickAttachVirtualEx)(&desc));
    assert_non_null(device);
    return device;
}

static SDL_VirtualJoystickDesc branded_pad(Uint16 vendor, Uint16 product)
{
    return (SDL_VirtualJoystickDesc){.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                     .naxes = SDL_CONTROLLER_AXIS_MAX,
                                     .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                     .vendor_id = vendor,
                                     .product_id = product};
}

static void pads_have_their_families_return_to_their_places_and_rumble(void **state)
{
    test_desk *desk = desk_with_no_pads(state);
    Uint16 motors[2] = {0};
    SDL_VirtualJoystickDesc pads[] = {branded_pad(0x045e, 0x028e), branded_pad(0x054c, 0x05c4),
                                      branded_pad(0x057e, 0x2009), branded_pad(0x28de, 0x1205)};
    pads[1].Rumble = note_rumble;
    pads[1].userdata = motors;
    for (uint32_t i = 0; i < DRIFT_COUNT(pads); i++) {
        plug_device(desk, pads[i]);
        const drift_event event = next_event(desk, DRIFT_EVENT_PAD);
        assert_true(event.down && event.pad == i && event.can_rumble == (i == 1));
        assert_int_equal(event.family, DRIFT_FAMILY_XBOX + i);
    }
    SDL(desk, JoystickDetachVirtual)(1);
    SDL(desk, JoystickDetachVirtual)(0);
    AWAIT(desk, (drain(desk), !drift_window_get_pad(desk->window, 0).connected))
    assert_int_equal(drift_window_get_pad(desk->window, 2).family, DRIFT_FAMILY_NINTENDO);
    plug_device(desk, pads[1]);
    assert_int_equal(next_event(desk, DRIFT_EVENT_PAD).pad, 1);

    assert_false(drift_window_rumble(desk->window, 2, (drift_rumble){1, 1, 1}));
    assert_true(drift_window_rumble(desk->window, 1, (drift_rumble){2, 0.5f, 0.05f}));
    assert_true(motors[0] == UINT16_MAX && motors[1] == UINT16_MAX / 2);
    AWAIT(desk, (drain(desk), motors[0] == 0))
    assert_true(drift_window_rumble(desk->window, 1, (drift_rumble){1, 1, 5}));
    assert_true(drift_window_rumble(desk->window, 1, (drift_rumble){1, 1, 0}));
    assert_int_equal(motors[0] + motors[1], 0);
    SDL(desk, JoystickDetachVirtual)(2); // while `motors` is there to be called back
}

static void an_unknown_pad_works_by_index_and_one_with_no_axes_or_hats_is_none(void **state)
{
    test_desk *desk = desk_with_no_pads(state);
    plug_device(desk, (SDL_VirtualJoystickDesc){.nbuttons = 8});
    drain(desk);
    assert_false(drift_window_get_pad(desk->window, 0).connected);
    SDL_Joystick *pad = plug_device(
        desk, (SDL_VirtualJoystickDesc){
                  .type = SDL_JOYSTICK_TYPE_FLIGHT_STICK, .naxes = 4, .nbuttons = 24, .nhats = 1});
    SDL(desk, JoystickSetVirtualAxis)(pad, 2, SDL_JOYSTICK_AXIS_MIN);
    drift_event event = next_event(desk, DRIFT_EVENT_PAD);
    assert_true(event.pad == 0 && event.family == DRIFT_FAMILY_RAW);
    SDL(desk, JoystickSetVirtualButton)(pad, 1, 1);
    expect_button(desk, DRIFT_PAD_EAST, true, 0);
    SDL(desk, JoystickSetVirtualButton)(pad, 20, 1);
    expect_button(desk, drift_pad_raw_button(20), true, 0);
    SDL(desk, JoystickSetVirtualHat)(pad, 0, SDL_HAT_LEFT);
    expect_button(desk, DRIFT_PAD_LEFT, true, 0);
    // The third axis rests at an end, so it is a trigger, and the fourth starts the right stick.
    const drift_axis axes[] = {DRIFT_AXIS_LEFT_X, DRIFT_AXIS_LEFT_Y, DRIFT_AXIS_LEFT_TRIGGER,
                               DRIFT_AXIS_RIGHT_X};
    for (int i = 0; i < (int)DRIFT_COUNT(axes); i++) {
        SDL(desk, JoystickSetVirtualAxis)(pad, i, SDL_JOYSTICK_AXIS_MAX);
        event = next_event(desk, DRIFT_EVENT_AXIS);
        assert_int_equal(event.axis, axes[i]);
        assert_near(event.value, 1, 0);
    }
}

static void a_finger_is_a_touch_in_pixels_and_its_click_is_marked(void **state)
{
    test_desk *desk = focused_desk(state);
    SDL_Event events[] = {
        {.tfinger =
             {.type = SDL_FINGERMOTION, .fingerId = 7, .x = 0.25f, .y = 0.5f, .dy = -0.125f}},
        {.button = {.type = SDL_MOUSEBUTTONDOWN,
                    .which = SDL_TOUCH_MOUSEID,
                    .button = SDL_BUTTON_LEFT}},
        {.tfinger = {.type = SDL_FINGERUP, .fingerId = 7}}};
    for (uint32_t i = 0; i < DRIFT_COUNT(events); i++) {
        SDL(desk, PushEvent)(&events[i]);
    }
    const drift_event event = next_event(desk, DRIFT_EVENT_TOUCH);
    assert_true(event.down && event.finger == 7);
    assert_true(event.position.x == 80 && event.position.y == 100 && event.motion.y == -25);
    assert_true(next_event(desk, DRIFT_EVENT_BUTTON).by_finger);
    assert_false(next_event(desk, DRIFT_EVENT_TOUCH).down);
}

static void a_dropped_file_gives_its_path_and_a_second_window_is_refused(void **state)
{
    test_desk *desk = focused_desk(state);
    drift_error error = {0};
    const drift_window_desc second = drift_window_defaults();
    assert_null(drift_window_create(&second, &error));
    assert_contains(error.message, "one real window");
    SDL_Event drop = {.drop = {.type = SDL_DROPFILE, .file = SDL(desk, strdup)("/a b/ü.glb")}};
    SDL(desk, PushEvent)(&drop);
    assert_string_equal(next_event(desk, DRIFT_EVENT_DROP).path, "/a b/ü.glb");
}

#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, open_desk, close_desk)

int main(void)
{
    // xdotool reaches only X11.
    setenv("SDL_VIDEODRIVER", "x11", 1);
    const struct CMUnitTest tests[] = {
        DESK_TEST(the_picture_follows_the_window_s_size),
        DESK_TEST(steady_frames_allocate_nothing_drawn_to_or_not),
        DESK_TEST(one_window_serves_each_back_end_in_turn),
        DESK_TEST(each_way_of_presenting_draws_and_says_what_it_got),
        DESK_TEST(a_high_range_is_had_or_declined_with_the_reason),
        DESK_TEST(minimising_lets_go_of_keys_and_frames_go_on),
        DESK_TEST(keys_arrive_once_by_their_place),
        DESK_TEST(the_mouse_moves_clicks_scrolls_and_is_captured),
        DESK_TEST(pads_come_and_go_and_let_go),
        DESK_TEST(pads_have_their_families_return_to_their_places_and_rumble),
        DESK_TEST(an_unknown_pad_works_by_index_and_one_with_no_axes_or_hats_is_none),
        DESK_TEST(a_finger_is_a_touch_in_pixels_and_its_click_is_marked),
        DESK_TEST(a_dropped_file_gives_its_path_and_a_second_window_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
