// The GLES back end's state. GL does each thing when it is called, so writes go straight to it,
// while a frame's passes are noted down and replayed when it ends.
#ifndef DRIFT_DEVICE_GPU_GLES_CONTEXT_H
#define DRIFT_DEVICE_GPU_GLES_CONTEXT_H

#include "base/array.h"
#include "device/gpu/backend.h"
#include "device/gpu/gles/functions.h"

enum {
    DRIFT_GL_FRAMES = 2, // in flight
    DRIFT_GL_TIMED_FRAMES = 4,
    DRIFT_GL_MAX_UNITS = 32,  // GLES 3.0's least, over both stages
    DRIFT_GL_MAX_BLOCKS = 24, // likewise
    DRIFT_GL_NAME_SIZE = 256,
};

typedef struct drift_gl_buffer {
    GLuint name;
    GLenum target; // WebGL2 keeps indices apart from all other data
} drift_gl_buffer;

typedef struct drift_gl_texture {
    GLuint name;
    GLenum target; // GL_RENDERBUFFER if it has several samples
    drift_gpu_format format;
    uint32_t width, height;
} drift_gl_texture;

typedef struct drift_gl_sampler {
    GLuint name;
} drift_gl_sampler;

typedef struct drift_gl_member {
    GLuint name;
    GLenum target; // of a texture
    bool dynamic;
    uint32_t offset, size;
} drift_gl_member;

typedef struct drift_gl_place {
    uint8_t group, binding;
} drift_gl_place;

typedef struct drift_gl_pair {
    drift_gl_place texture, sampler;
} drift_gl_pair;

// Shared by the pipelines that differ only in fixed state.
typedef struct drift_gl_program {
    GLuint name;
    uint64_t key;
    uint32_t users, block_count, pair_count;
    drift_gl_place blocks[DRIFT_GL_MAX_BLOCKS]; // by binding point
    drift_gl_pair pairs[DRIFT_GL_MAX_UNITS];    // by texture unit
} drift_gl_program;

typedef struct drift_gl_fixed_state {
    GLenum cull, depth_compare; // 0 is off
    drift_gpu_blend blend;
    bool depth_write, color_write, alpha_to_coverage;
} drift_gl_fixed_state;

typedef struct drift_gl_pipeline {
    drift_gl_program *program;
    drift_gl_fixed_state fixed;
    GLenum primitive;
    uint32_t attribute_mask;
    drift_gpu_attribute attributes[DRIFT_GPU_MAX_ATTRIBUTES];
    drift_gpu_stream streams[DRIFT_GPU_MAX_STREAMS];
} drift_gl_pipeline;

typedef struct drift_gl_readback {
    GLuint buffer;
    GLsync fence;            // once its frame has ended
    uint64_t frame;          // that asked for it
    drift_gpu_format format; // NONE for a buffer's
    size_t size;             // as GL hands it over
    void *source;
} drift_gl_readback;

typedef struct drift_gl_image {
    const drift_gl_texture *texture;
    uint32_t level, layer;
} drift_gl_image;

typedef struct drift_gl_framebuffer {
    GLuint name;
    drift_gl_image images[DRIFT_GPU_MAX_COLORS + 1]; // the last is the depth
} drift_gl_framebuffer;

typedef enum drift_gl_verb {
    DRIFT_GL_BEGIN_PASS,
    DRIFT_GL_END_PASS,
    DRIFT_GL_SET_PIPELINE,
    DRIFT_GL_SET_GROUP,
    DRIFT_GL_SET_STREAM,
    DRIFT_GL_SET_INDICES,
    DRIFT_GL_SET_VIEWPORT,
    DRIFT_GL_DRAW,
    DRIFT_GL_READ,
} drift_gl_verb;

typedef struct drift_gl_command {
    drift_gl_verb verb;
    union {
        uint32_t pass;
        struct {
            uint32_t index, offset, size;
        } set;
        drift_gpu_rectangle viewport;
        struct {
            uint32_t first, count, instances;
            bool indexed;
        } draw;
    };
    void *object;
} drift_gl_command;

typedef struct drift_gl_pointer {
    GLuint buffer;
    uint32_t offset, stride;
    drift_gpu_vertex_format format;
} drift_gl_pointer;

// What a replay has told GL. Work between frames disturbs it, so each starts by forgetting it.
typedef struct drift_gl_bound {
    GLuint program, vertices, indices, active_unit;
    drift_gl_member blocks[DRIFT_GL_MAX_BLOCKS];
    GLuint textures[DRIFT_GL_MAX_UNITS], samplers[DRIFT_GL_MAX_UNITS];
    drift_gl_pointer pointers[DRIFT_GPU_MAX_ATTRIBUTES];
} drift_gl_bound;

// What the next draw is to use.
typedef struct drift_gl_wanted {
    const drift_gl_pipeline *pipeline;
    const drift_gl_member *groups[DRIFT_GPU_MAX_GROUPS];
    uint32_t dynamic_offsets[DRIFT_GPU_MAX_GROUPS];
    GLuint streams[DRIFT_GPU_MAX_STREAMS];
    uint32_t stream_offsets[DRIFT_GPU_MAX_STREAMS];
    uint32_t index_size;
    bool groups_changed, streams_changed;
} drift_gl_wanted;

typedef struct drift_gl_timer {
    GLuint query;
    const char *label;
} drift_gl_timer;

typedef struct drift_gl_timed_frame {
    DRIFT_ARRAY(drift_gl_timer) timers;
    uint32_t used;
} drift_gl_timed_frame;

typedef struct drift_gl_garbage {
    drift_gpu_kind kind;
    void *object;
} drift_gl_garbage;

// Filled by drift_gl_open(). page/webgl.js knows the order.
typedef struct drift_gl_features {
    uint32_t float_targets;   // else only half floats can be drawn to
    uint32_t depth_from_zero; // clip control is on; else clip depth runs from -1
    uint32_t anisotropy, timers;
    uint32_t s3tc, rgtc, bptc, etc2, astc;
    char device[DRIFT_GL_NAME_SIZE], driver[DRIFT_GL_NAME_SIZE];
    char fallback[DRIFT_GL_NAME_SIZE]; // why a page passed over WebGPU, if it did
} drift_gl_features;

typedef struct drift_gl {
    DRIFT_GL_FUNCTIONS(DRIFT_GL_DECLARE)
    drift_gpu_common *common;
    const drift_allocator *allocator;
    struct drift_gl_platform *platform;
    drift_gl_features features;
    drift_gpu_present present;
    bool in_browser; // where new memory is already zero, and nothing may wait for a fence
    bool validate;
    GLint max_anisotropy;
    GLuint vertex_array;

    DRIFT_ARRAY(drift_gl_program *) programs;
    DRIFT_ARRAY(drift_gl_framebuffer) framebuffers;
    DRIFT_ARRAY(drift_gl_readback *) spare_readbacks;
    drift_gl_texture *window;

    bool recording, presents;
    uint64_t frames_ended, frames_waited_for;
    GLsync fences[DRIFT_GL_FRAMES];
    DRIFT_ARRAY(drift_gl_command) commands;
    DRIFT_ARRAY(drift_native_pass) passes;
    DRIFT_ARRAY(drift_gl_garbage) garbage; // that the frame being recorded may use

    drift_gl_wanted wanted;
    drift_gl_bound bound;
    drift_gl_fixed_state fixed;
    uint32_t enabled_attributes, instanced_attributes;

    drift_gl_timed_frame timed[DRIFT_GL_TIMED_FRAMES];
    uint64_t frames_timed, timings_collected;
    DRIFT_ARRAY(drift_gpu_timing) timings;
} drift_gl;

// ---- What egl/ and webgl/ each provide

// Makes a current context, and fills the functions, the features and `in_browser`.
bool drift_gl_open(drift_gl *gl, const drift_gpu_desc *desc, drift_error *error);
// Also after a refusal.
void drift_gl_close(drift_gl *gl);
// Comes before any call of GL. False once the device is lost, which it reports.
bool drift_gl_enter(drift_gl *gl);
void drift_gl_present(drift_gl *gl);
// From the buffer at GL_COPY_READ_BUFFER.
void drift_gl_copy_out(drift_gl *gl, void *bytes, size_t size);

// ---- device.c

// Counts and logs something that GL would not do.
void drift_gl_fault(drift_gl *gl, const char *format, ...) DRIFT_PRINTF(2, 3);
// drift_gl_enter(), for a creator.
bool drift_gl_enter_or_refuse(drift_gl *gl, drift_error *error);
// Frees it now.
void drift_gl_dispose(drift_gl *gl, drift_gpu_kind kind, void *object);

// ---- resources.c

void *drift_gl_create_buffer(void *device, const drift_gpu_buffer_desc *desc, drift_error *error);
void *drift_gl_create_texture(void *device, const drift_gpu_texture_desc *desc, drift_error *error);
void *drift_gl_create_sampler(void *device, const drift_gpu_sampler_desc *desc, drift_error *error);
void *drift_gl_create_layout(void *device, const drift_gpu_binding *bindings, uint32_t count,
                             drift_error *error);
void *drift_gl_create_group(void *device, void *layout, const drift_native_resource *resources,
                            uint32_t count, drift_error *error);
void drift_gl_delete_texture(drift_gl *gl, const drift_gl_texture *texture);
void drift_gl_write_buffer(void *device, void *buffer, size_t offset, const void *data,
                           size_t size);
void drift_gl_write_texture(void *device, void *texture, drift_gpu_format format,
                            drift_gpu_region region, const void *texels);
// WebGL2 has no BGRA8, so such a texture is RGBA8 with its bytes changed on the way in and out.
void drift_gl_swap_red_and_blue(uint8_t *texels, size_t size);
GLenum drift_gl_comparison(drift_gpu_compare compare);

// ---- pipelines.c

void *drift_gl_create_pipeline(void *device, const drift_gpu_pipeline_desc *desc,
                               void *const *layouts, uint32_t layout_count, drift_error *error);
void drift_gl_leave_program(drift_gl *gl, drift_gl_program *program, bool alive);

// ---- targets.c

// `target` is GL_READ_FRAMEBUFFER or GL_DRAW_FRAMEBUFFER.
void drift_gl_bind_image(drift_gl *gl, GLenum target, drift_gl_image image);
void drift_gl_zero_image(drift_gl *gl, drift_gl_image image);
void drift_gl_forget_framebuffers(drift_gl *gl, const drift_gl_texture *texture);
void drift_gl_start_pass(drift_gl *gl, const drift_native_pass *pass);
void drift_gl_finish_pass(drift_gl *gl, const drift_native_pass *pass);
void drift_gl_show_window(drift_gl *gl);

// ---- draws.c

void drift_gl_forget_bindings(drift_gl *gl);
void drift_gl_set_fixed_state(drift_gl *gl, drift_gl_fixed_state state);
// Any command within a pass.
void drift_gl_obey(drift_gl *gl, const drift_gl_command *command);

// ---- frames.c

void drift_gl_note(drift_gl *gl, drift_gl_command command);
void drift_gl_begin_frame(void *device);
void *drift_gl_acquire_window(void *device, uint32_t *width, uint32_t *height);
void drift_gl_end_frame(void *device);
void drift_gl_empty_garbage(drift_gl *gl);

// ---- readback.c

void *drift_gl_read(void *device, drift_gpu_kind kind, void *object, size_t size,
                    drift_error *error);
void drift_gl_start_readback(drift_gl *gl, drift_gl_readback *readback);
bool drift_gl_fetch(void *device, void *object, void *bytes, size_t size);

// ---- timing.c

void drift_gl_open_timing(drift_gl *gl);
void drift_gl_close_timing(drift_gl *gl, bool alive);
// NULL if this frame goes untimed. The caller adds to `frames_timed` when it has ended.
drift_gl_timed_frame *drift_gl_time_frame(drift_gl *gl);
void drift_gl_time_pass(drift_gl *gl, drift_gl_timed_frame *frame, const char *label);
void drift_gl_collect_timings(drift_gl *gl);
void drift_gl_get_timings(void *device, drift_gpu_stats *stats);

#endif
