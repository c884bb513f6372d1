// What the gpu layer's conformance tests share: one device, and short ways to draw with it.
#ifndef DRIFT_TESTS_DEVICE_RIG_H
#define DRIFT_TESTS_DEVICE_RIG_H

#include "device-gpu_shaders.h"
#include "support/test.h"

enum {
    SIDE = 8, // of every picture
    LAST = SIDE - 1,
};

// Colours, as 0xRRGGBBAA.
#define NOTHING 0x00000000u
#define RED 0xFF0000FFu
#define GREEN 0x00FF00FFu
#define BLUE 0x0000FFFFu
#define WHITE 0xFFFFFFFFu

typedef struct test_rig {
    drift_gpu *gpu;
    test_allocator memory;
    test_logger log;
    bool draws;      // false on the null back end, where every picture is of zeros
    uint64_t faults; // those that tests have expected
    drift_gpu_texture target;
    uint8_t pixels[SIDE][SIDE][4];
} test_rig;

typedef struct test_list {
    const struct CMUnitTest *tests;
    uint32_t count;
} test_list;
extern const test_list picture_tests, write_tests, frame_tests, misuse_tests, block_tests;

// With validation on. The caller destroys the device and frees the rig.
test_rig *rig_open(drift_gpu_backend backend);
// Fails a test that leaves any fault or validation message unexpected.
int rig_check_faults(void **state);
#define RIG_TEST(name) cmocka_unit_test_teardown(name, rig_check_faults)
// There has been one more fault, and the last message holds `part`.
void rig_expect_fault(test_rig *rig, const char *part);

drift_vec4 rig_color(uint32_t color);
drift_gpu_buffer rig_buffer(test_rig *rig, uint32_t usage, const void *data, size_t size);
// SIDE a side, RGBA8, sampled and a target, unless `desc` says otherwise.
drift_gpu_texture rig_texture(test_rig *rig, drift_gpu_texture_desc desc);
void rig_fill(test_rig *rig, drift_gpu_texture texture, drift_gpu_region region, uint32_t color);

typedef struct test_binding {
    drift_gpu_layout layout;
    drift_gpu_group group;
} test_binding;
test_binding rig_bind_buffer(test_rig *rig, drift_gpu_binding_type type, drift_gpu_buffer buffer,
                             size_t size);
test_binding rig_bind_texture(test_rig *rig, drift_gpu_binding_type type, drift_gpu_texture texture,
                              drift_gpu_sampler_desc sampler);

// Descriptions for an RGBA8 target: of a triangle over the whole of it, and of rig_draw_triangle().
drift_gpu_pipeline_desc rig_screen(const drift_gpu_shader *fragment, drift_gpu_layout layout);
drift_gpu_pipeline_desc rig_shapes(void);
drift_gpu_pipeline rig_pipeline(test_rig *rig, drift_gpu_pipeline_desc desc);

// Counter-clockwise, at depth 0: the half of the target above its rising diagonal.
extern const drift_vec3 upper_left[3];
void rig_draw_triangle(test_rig *rig, const drift_vec3 corners[3], uint32_t color);
void rig_draw_at_depth(test_rig *rig, float depth, uint32_t color);
void rig_draw_screen(test_rig *rig, drift_gpu_pipeline pipeline, drift_gpu_group group,
                     uint32_t offset);

// A pass that clears the rig's target to nothing.
void rig_begin_pass(test_rig *rig);
// A frame, and that pass.
void rig_begin(test_rig *rig);
// Ends the pass and the frame, and reads the target into `pixels`.
void rig_finish(test_rig *rig);
// Ends the frame and waits.
void rig_collect(test_rig *rig, drift_gpu_readback readback, void *bytes, size_t size);
// A whole frame that shows a texture through sample.frag.
void rig_show(test_rig *rig, drift_gpu_texture texture, drift_gpu_sampler_desc sampler);

// Each channel to within 1, since a device may round either way.
#define assert_pixel(rig, x, y, color) rig_assert_pixel(rig, x, y, color, __FILE__, __LINE__)
void rig_assert_pixel(const test_rig *rig, uint32_t x, uint32_t y, uint32_t color, const char *file,
                      int line);

#endif
