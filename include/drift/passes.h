// drift/passes.h: a game's own render passes and compute jobs, in the renderer's frame graph.
//
// A pass adds steps to each frame's plan. A step says what it draws to and what it reads; from that
// the graph drops the steps whose work nothing uses, and shares out the textures that last one
// frame. Shaders are built by drift_add_shaders() in CMake. See docs/passes.md.
#ifndef DRIFT_PASSES_H
#define DRIFT_PASSES_H

#include "drift/surfaces.h"

DRIFT_BEGIN_DECLARATIONS

DRIFT_HANDLE(drift_pass);

// When a pass draws.
typedef enum drift_pass_moment {
    // In each view, after what is solid and the background, and before what is blended. It is
    // anti-aliased with them.
    DRIFT_PASS_IN_SCENE,
    // In each view, after what is blended, any upscale and the meter, and before the lens.
    DRIFT_PASS_OVER_SCENE,
    // Once, over the finished views and under the text, in the display's colours and with no depth.
    DRIFT_PASS_OVER_PICTURE,
} drift_pass_moment;

// What a pipeline must be made for, to draw at some moment. Nearer is DRIFT_COMPARE_GREATER_EQUAL.
typedef struct drift_pass_target {
    drift_gpu_format color, depth;
    uint32_t samples;
} drift_pass_target;

// Good for one frame. Zero is none.
typedef struct drift_plan_texture {
    uint32_t id;
} drift_plan_texture;

// Good until the call that it is given to returns. When preparing, it has no textures, and of the
// rest only the frame's time and size. Over the picture it has no camera.
typedef struct drift_plan {
    drift_renderer *renderer;
    drift_gpu *gpu;
    double time;                     // the frame's
    uint32_t width, height;          // of `color` and `depth`
    drift_plan_texture color, depth; // to draw to; they cannot be read

    uint32_t view; // its place in the frame's list
    drift_dvec3 eye;
    drift_mat4 clip_from_eye; // for the world's axes, with the eye as origin; jitter and all
    drift_vec2 jitter;        // by which that moves the picture, in pixels right and down
    drift_vec4 ahead;         // from depth to distance ahead: (x depth + y) / (z depth + w)
    float nit;                // what `color` holds for a nit
    float white;              // and for white, before the meter's correction

    struct drift_plan_context *context; // the renderer's own
} drift_plan;

typedef struct drift_pass_desc {
    drift_pass_moment moment; // in the scene
    void *user;
    // Each may be NULL. If the target changes, as with `antialias`, the pass is released and set up
    // again. A set-up that refuses is not released, so it must leave nothing behind.
    bool (*set_up)(void *user, drift_renderer *renderer, drift_pass_target target,
                   drift_error *error);
    void (*prepare)(void *user, const drift_plan *plan); // at the start of each frame
    void (*draw)(void *user, const drift_plan *plan);    // at its moment
    void (*release)(void *user, drift_renderer *renderer);
} drift_pass_desc;

// It runs in every frame, after the passes created before it. Neither this nor the next may be
// called from one of a pass's functions.
drift_pass drift_pass_create(drift_renderer *renderer, const drift_pass_desc *desc,
                             drift_error *error);
// Releases it. A renderer that is destroyed first releases its passes, the newest first.
void drift_pass_destroy(drift_renderer *renderer, drift_pass pass);
void drift_pass_enable(drift_renderer *renderer, drift_pass pass, bool enabled);
// As if it had been created last. Not from a pass's function.
void drift_pass_move_last(drift_renderer *renderer, drift_pass pass);

// ---- Passes that are one GLSL file, and need no more C than this

enum {
    DRIFT_CELL_STATES = 2,
    DRIFT_MAX_CELLS_A_SIDE = 2048,
    DRIFT_MAX_PLACED_VERTICES = 1 << 26, // of all its instances
};

typedef struct drift_shader_pass_inputs {
    drift_shader_inputs given;
    uint32_t columns, rows;                    // of its cells; 64. A change starts them afresh
    drift_texture textures[DRIFT_CELL_STATES]; // none; targets that are given each state
    uint32_t count;                            // of the instances that it draws; 0, for one a cell
    uint32_t vertices;                         // of each, in threes; 6
    drift_affine transform;                    // none
} drift_shader_pass_inputs;
drift_shader_pass_inputs drift_shader_pass_defaults(void);
bool drift_shader_pass_check(const drift_shader_pass_inputs *inputs, drift_error *error);

// It keeps the shader until drift_pass_destroy(). What is solid is drawn in the scene, unless it
// reads the scene's colour; the rest goes over it.
drift_pass drift_shader_pass_create(drift_renderer *renderer, drift_shader shader,
                                    drift_alpha_mode alpha_mode, drift_error *error);
// They hold until they are set again. A refusal changes nothing.
bool drift_shader_pass_set(drift_renderer *renderer, drift_pass pass,
                           const drift_shader_pass_inputs *inputs, drift_error *error);

// ---- Textures

// One that lasts from its first use in this frame to its last. `usage` is ignored.
drift_plan_texture drift_plan_create(const drift_plan *plan, drift_gpu_texture_desc desc);
// One of your own, or a target that materials show. A step that draws to it always runs, and finds
// what it held.
drift_plan_texture drift_plan_import(const drift_plan *plan, drift_gpu_texture texture);
// Null unless it is of drift_texture_create_target(). It has one layer of RGBA16F.
drift_gpu_texture drift_texture_get_target(const drift_renderer *renderer, drift_texture texture);

// These three are to be read, and are none outside a view.
// A copy of the scene's light as it now is, in RGBA16F. Alpha is the share that is metered.
drift_plan_texture drift_plan_copy_color(const drift_plan *plan);
// Of what is solid, with no jitter: 1 at the near plane, and 0 where there is nothing.
drift_plan_texture drift_plan_depth(const drift_plan *plan);
// RGBA16F, perhaps of a smaller size. Red and green are how far each point has moved since the last
// frame, as shares of the picture's width and height, right and down.
drift_plan_texture drift_plan_motion(const drift_plan *plan);

// ---- Steps

enum {
    DRIFT_STEP_MAX_READS = 8,
    DRIFT_SCREEN_INPUTS = 4,
    DRIFT_SCREEN_VALUES_SIZE = 256, // in bytes
};

// The first step to draw to a texture of drift_plan_create() finds it black and opaque, or at the
// farthest depth.
typedef struct drift_step {
    const char *label; // names its time in the statistics; must outlive the GPU, as a literal does
    drift_plan_texture colors[DRIFT_GPU_MAX_COLORS], depth; // up to the first that is none
    drift_plan_texture reads[DRIFT_STEP_MAX_READS];
    bool compute; // it dispatches and has no targets; it always runs, and needs a GPU that computes
    // Called later in drift_render_frame(), within a pass of the GPU in which nothing is set yet.
    // `reads` are the textures that those stand for. In steady play they are the same few each
    // time.
    void (*record)(void *user, drift_gpu *gpu, const drift_gpu_texture *reads);
    void *user;
} drift_step;

// Steps run in the order added. One that cannot run is left out, with one warning that says why.
void drift_plan_add(const drift_plan *plan, const drift_step *step);

// A step that runs a fragment shader over the whole of its target. drift/screen.glsl declares what
// the shader is given.
typedef struct drift_screen_step {
    const char *label;
    drift_gpu_pipeline pipeline; // of drift_screen_pipeline_create()
    drift_plan_texture colors[DRIFT_GPU_MAX_COLORS];
    drift_plan_texture inputs[DRIFT_SCREEN_INPUTS]; // of formats that are filtered, with no layers
    drift_plan_texture depth;                       // to be read
    const void *values;                             // for its uniform block; they are copied
    size_t size;
} drift_screen_step;
void drift_plan_add_screen(const drift_plan *plan, const drift_screen_step *step);

// Of `desc`, only the label, fragment, constants, blend, colors and samples count. The caller
// destroys it.
drift_gpu_pipeline drift_screen_pipeline_create(drift_renderer *renderer,
                                                const drift_gpu_pipeline_desc *desc,
                                                drift_error *error);

DRIFT_END_DECLARATIONS
#endif
