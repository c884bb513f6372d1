// A device and a renderer with a few shapes, on which a test sets up frames.
#ifndef DRIFT_TESTS_STAGE_H
#define DRIFT_TESTS_STAGE_H

#include "drift/lighting.h"
#include "support/test.h"

#define STAGE_WIDTH 256
#define STAGE_HEIGHT 144
#define PIXELS_A_METRE 16 // in the view that a test starts with
#define STAGE_SHOTS 8

typedef struct test_stage {
    test_allocator memory;
    test_logger log;
    drift_gpu *gpu;
    drift_renderer *renderer;
    drift_mesh card;      // a metre square facing +Z, with UV (0, 0) at its top left
    drift_mesh box, ball; // a metre across
    bool coarse_corners;  // the driver rounds them to 1/16 of a pixel, where most keep 1/256

    // Each test starts with an orthographic view of the origin from 10 m along +Z, in the dark, at
    // an exposure of 1, and with no shadows, occlusion, anti-aliasing, tone curve or dither.
    drift_render_settings settings;
    drift_view view;
    drift_frame frame;

    drift_image shots[STAGE_SHOTS];
    uint32_t shot_count;
    uint64_t faults; // before this test
    void *extra;     // for a fixture of a file's own
} test_stage;

// NULL, having said why, if the back end is not there.
test_stage *stage_open(drift_gpu_backend backend);
// Returns the number of blocks that were never freed, and of messages logged on the way.
long stage_close(test_stage *stage);

// Starts again with a new renderer. One that has met many kinds of material is slow to remake its
// pipelines, and on a software driver one that has met many kinds of light is slow to draw.
void stage_renew(test_stage *stage);

// cmocka's fixtures. A test fails if it causes a fault, a validation message or a warning that it
// has not taken with stage_expect_warning().
int stage_before_test(void **state);
int stage_after_test(void **state);
#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, stage_before_test, stage_after_test)
// The same with a null device and a renderer for this test alone, which must leak nothing.
int stage_before_null_test(void **state);
int stage_after_null_test(void **state);
#define NULL_TEST(name)                                                                            \
    cmocka_unit_test_setup_teardown(name, stage_before_null_test, stage_after_null_test)

void stage_expect_warning(test_stage *stage, const char *part);

// The card's, to vary. It owns nothing.
drift_geometry stage_card_geometry(void);
drift_mesh stage_mesh(test_stage *stage, const drift_geometry *geometry);
drift_texture stage_texture(test_stage *stage, uint32_t width, uint32_t height, const void *rgba,
                            drift_image_meaning meaning);
drift_material stage_material(test_stage *stage, const drift_material_desc *desc);
drift_material_desc surface_of(drift_vec3 color, float metallic, float roughness);
// It reflects nothing.
drift_material_desc glow_of(drift_vec3 nits);
drift_material stage_surface(test_stage *stage, drift_vec3 color, float metallic, float roughness);
drift_material stage_glow(test_stage *stage, drift_vec3 nits);

drift_draw draw_of(drift_mesh mesh, drift_material material, drift_vec3 position, drift_vec3 size);
void stage_draw(test_stage *stage, drift_mesh mesh, drift_material material, drift_vec3 position,
                drift_vec3 size);
// A square card in the plane z = 0.
void stage_card(test_stage *stage, drift_material material, float x, float y, float side);
void stage_sun(test_stage *stage, drift_vec3 toward_sun, float lux);
// A point, a spot or a rectangle that faces -Z.
drift_light lamp_of(drift_light_type type, float intensity);
drift_affine place_at(drift_vec3 position);
void stage_lamp(test_stage *stage, const drift_light *lamp, drift_vec3 position);
void stage_surround(test_stage *stage, drift_vec3 nits);
// Makes the view a perspective one of 60 degrees.
void stage_look(test_stage *stage, drift_vec3 from, drift_vec3 at);

drift_render_stats stage_frame(test_stage *stage);
// Each draws a frame. An image lasts until STAGE_SHOTS more have been taken.
const drift_image *stage_radiance(test_stage *stage);
const drift_image *stage_shadows(test_stage *stage);
const drift_image *stage_picture(test_stage *stage);

static inline drift_vec3 vec3(float x, float y, float z)
{
    return drift_vec3_make(x, y, z);
}

static inline drift_vec3 all(float value)
{
    return drift_vec3_splat(value);
}

// ---- steady.c
// Plays a busy scene for 300 frames, and fails if they allocate or create anything.
void steady_frames_allocate_and_create_nothing(void **state);

#endif
