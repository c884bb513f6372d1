// Opening and closing the device, and the table.
#include "device/gpu/gles/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_BUFFER_SIZE = 1 << 30,
    SAMPLES = 4, // the one count that GLES 3.0 promises
    MOST_ANISOTROPY = 16,
    FIRST_COMMANDS = 256,
};

void drift_gl_fault(drift_gl *gl, const char *format, ...)
{
    char message[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    gl->common->faults++;
    drift_report(gl->common->logger, DRIFT_LOG_WARNING, "gles: %s", message);
}

bool drift_gl_enter_or_refuse(drift_gl *gl, drift_error *error)
{
    return drift_gl_enter(gl) ||
           drift_fail(error, gl->common->loss.code, "%s", gl->common->loss.message);
}

static uint32_t limit(const drift_gl *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return (uint32_t)value;
}

static bool is_software(const char *device)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Basic Render"};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); i++) {
        if (strstr(device, names[i])) {
            return true;
        }
    }
    return false;
}

static void describe(drift_gl *gl, const drift_gpu_desc *desc)
{
    // Some devices have several samples for bytes but not for half floats.
    GLint samples = 0;
    gl->GetInternalformativ(GL_RENDERBUFFER, GL_RGBA16F, GL_SAMPLES, 1, &samples);
    const uint32_t side = limit(gl, GL_MAX_TEXTURE_SIZE);
    const uint32_t target_side = limit(gl, GL_MAX_RENDERBUFFER_SIZE);
    drift_gpu_common *common = gl->common;
    common->info = (drift_gpu_info){
        .backend = gl->in_browser ? "webgl2" : "gles",
        .device = gl->features.device,
        .driver = gl->features.driver,
        .software = is_software(gl->features.device),
        .timestamps = gl->features.timers,
        .coarse_depth = !gl->features.depth_from_zero,
        .max_texture_side = side < target_side ? side : target_side,
        .max_samples = samples >= SAMPLES ? SAMPLES : 1,
        .max_buffer_size = MAX_BUFFER_SIZE,
        .window_format = desc->window ? DRIFT_FORMAT_RGBA8 : DRIFT_FORMAT_NONE,
        .fallback = *gl->features.fallback ? gl->features.fallback : NULL,
        .present = gl->present,
        .range_reason = gl->in_browser ? "HDR needs WebGPU, and WebGL2 is drawing"
                                       : "HDR needs Vulkan, and GLES is drawing",
    };
    common->sample_counts = 1 | common->info.max_samples;
    const drift_gl_features *has = &gl->features;
    common->blocks = (has->s3tc ? DRIFT_BLOCKS_S3TC : 0) | (has->rgtc ? DRIFT_BLOCKS_RGTC : 0) |
                     (has->bptc ? DRIFT_BLOCKS_BPTC : 0) | (has->etc2 ? DRIFT_BLOCKS_ETC2 : 0) |
                     (has->astc ? DRIFT_BLOCKS_ASTC : 0);
    common->whole_blocks = gl->in_browser ? DRIFT_BLOCKS_BC : 0;
    common->max_layers = limit(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
    const uint32_t anisotropy =
        gl->features.anisotropy ? limit(gl, GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT) : 1;
    gl->max_anisotropy = anisotropy < MOST_ANISOTROPY ? (GLint)anisotropy : MOST_ANISOTROPY;
}

// Assumes nothing of the context, which in a browser an earlier device may have used.
static void set_lasting_state(drift_gl *gl)
{
    static const GLenum switches[] = {GL_DITHER, GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST,
                                      GL_SCISSOR_TEST};
    for (uint32_t i = 0; i < DRIFT_COUNT(switches); i++) {
        gl->Disable(switches[i]);
    }
    gl->GenVertexArrays(1, &gl->vertex_array);
    gl->BindVertexArray(gl->vertex_array);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->FrontFace(GL_CW); // since vertex shaders turn the picture over
    gl->ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    gl->DepthMask(GL_FALSE);
}

static void *create(drift_gpu_common *common, const drift_gpu_desc *desc, drift_error *error)
{
    drift_gl *gl = drift_allocate(common->allocator, 1, sizeof(*gl));
    gl->common = common;
    gl->allocator = common->allocator;
    gl->validate = desc->validate;
    if (!drift_gl_open(gl, desc, error)) {
        drift_gl_close(gl);
        drift_free(gl->allocator, gl);
        return NULL;
    }
    describe(gl, desc);
    set_lasting_state(gl);
    drift_gl_open_timing(gl);
    DRIFT_ARRAY_RESERVE(gl->allocator, &gl->commands, FIRST_COMMANDS);
    return gl;
}

static void delete_names(drift_gl *gl, drift_gpu_kind kind, void *object)
{
    if (kind == DRIFT_KIND_BUFFER) {
        gl->DeleteBuffers(1, &((drift_gl_buffer *)object)->name);
    } else if (kind == DRIFT_KIND_TEXTURE) {
        drift_gl_delete_texture(gl, object);
    } else if (kind == DRIFT_KIND_SAMPLER) {
        gl->DeleteSamplers(1, &((drift_gl_sampler *)object)->name);
    } else if (kind == DRIFT_KIND_READBACK) {
        const drift_gl_readback *readback = object;
        gl->DeleteBuffers(1, &readback->buffer);
        gl->DeleteSync(readback->fence);
    }
}

void drift_gl_dispose(drift_gl *gl, drift_gpu_kind kind, void *object)
{
    const bool alive = drift_gl_enter(gl);
    if (alive) {
        delete_names(gl, kind, object);
    }
    if (kind == DRIFT_KIND_PIPELINE) {
        drift_gl_leave_program(gl, ((drift_gl_pipeline *)object)->program, alive);
    }
    if (kind == DRIFT_KIND_READBACK) {
        DRIFT_ARRAY_PUSH(gl->allocator, &gl->spare_readbacks, object);
    } else {
        drift_free(gl->allocator, object);
    }
}

// GL itself keeps what the GPU still uses.
static void release(void *device, drift_gpu_kind kind, void *object)
{
    drift_gl *gl = device;
    if (gl->recording && !drift_gpu_is_lost(gl->common)) {
        DRIFT_ARRAY_PUSH(gl->allocator, &gl->garbage, (drift_gl_garbage){kind, object});
    } else {
        drift_gl_dispose(gl, kind, object);
    }
}

static void destroy(void *device)
{
    drift_gl *gl = device;
    drift_gl_empty_garbage(gl);
    if (gl->window) {
        drift_gl_dispose(gl, DRIFT_KIND_TEXTURE, gl->window);
    }
    const bool alive = drift_gl_enter(gl);
    drift_gl_close_timing(gl, alive);
    if (alive) {
        gl->DeleteVertexArrays(1, &gl->vertex_array);
    }
    drift_gl_close(gl);
    for (uint32_t i = 0; i < gl->spare_readbacks.count; i++) {
        drift_free(gl->allocator, gl->spare_readbacks.items[i]);
    }
    DRIFT_ARRAY_FREE(gl->allocator, &gl->spare_readbacks);
    DRIFT_ARRAY_FREE(gl->allocator, &gl->programs);
    DRIFT_ARRAY_FREE(gl->allocator, &gl->framebuffers);
    DRIFT_ARRAY_FREE(gl->allocator, &gl->commands);
    DRIFT_ARRAY_FREE(gl->allocator, &gl->passes);
    DRIFT_ARRAY_FREE(gl->allocator, &gl->garbage);
    drift_free(gl->allocator, gl);
}

static void notice_progress(void *device)
{
    if (drift_gl_enter(device)) {
        drift_gl_collect_timings(device);
    }
}

static void wait_for_frames(void *device)
{
    drift_gl *gl = device;
    if (drift_gl_enter(gl)) {
        gl->Finish();
        gl->frames_waited_for = gl->frames_ended;
    }
}

static void begin_pass(void *device, const drift_native_pass *pass)
{
    drift_gl *gl = device;
    drift_gl_note(gl, (drift_gl_command){.verb = DRIFT_GL_BEGIN_PASS, .pass = gl->passes.count});
    DRIFT_ARRAY_PUSH(gl->allocator, &gl->passes, *pass);
}

static void end_pass(void *device)
{
    drift_gl *gl = device;
    drift_gl_note(gl, (drift_gl_command){.verb = DRIFT_GL_END_PASS, .pass = gl->passes.count - 1});
}

static void set_pipeline(void *device, void *pipeline)
{
    drift_gl_note(device, (drift_gl_command){.verb = DRIFT_GL_SET_PIPELINE, .object = pipeline});
}

static void set_group(void *device, uint32_t index, void *group, const uint32_t *dynamic_offset)
{
    drift_gl_note(device,
                  (drift_gl_command){
                      .verb = DRIFT_GL_SET_GROUP,
                      .set = {.index = index, .offset = dynamic_offset ? *dynamic_offset : 0},
                      .object = group,
                  });
}

static void set_stream(void *device, uint32_t stream, void *buffer, size_t offset)
{
    drift_gl_note(device, (drift_gl_command){
                              .verb = DRIFT_GL_SET_STREAM,
                              .set = {.index = stream, .offset = (uint32_t)offset},
                              .object = buffer,
                          });
}

static void set_indices(void *device, void *buffer, uint32_t index_size)
{
    drift_gl_note(device, (drift_gl_command){
                              .verb = DRIFT_GL_SET_INDICES,
                              .set = {.size = index_size},
                              .object = buffer,
                          });
}

static void set_viewport(void *device, drift_gpu_rectangle rectangle)
{
    drift_gl_note(device, (drift_gl_command){.verb = DRIFT_GL_SET_VIEWPORT, .viewport = rectangle});
}

static void draw(void *device, bool indexed, uint32_t first, uint32_t count, uint32_t instances)
{
    drift_gl_note(device, (drift_gl_command){.verb = DRIFT_GL_DRAW,
                                             .draw = {first, count, instances, indexed}});
}

// With no compute pipelines, the front never dispatches.
const drift_gpu_table drift_gpu_gles_table = {
    .create = create,
    .destroy = destroy,
    .poll = notice_progress,
    .wait = wait_for_frames,
    .get_timings = drift_gl_get_timings,
    .create_buffer = drift_gl_create_buffer,
    .create_texture = drift_gl_create_texture,
    .create_sampler = drift_gl_create_sampler,
    .create_layout = drift_gl_create_layout,
    .create_group = drift_gl_create_group,
    .create_pipeline = drift_gl_create_pipeline,
    .release = release,
    .write_buffer = drift_gl_write_buffer,
    .write_texture = drift_gl_write_texture,
    .begin_frame = drift_gl_begin_frame,
    .acquire_window = drift_gl_acquire_window,
    .end_frame = drift_gl_end_frame,
    .begin_pass = begin_pass,
    .end_pass = end_pass,
    .set_pipeline = set_pipeline,
    .set_group = set_group,
    .set_stream = set_stream,
    .set_indices = set_indices,
    .set_viewport = set_viewport,
    .draw = draw,
    .read = drift_gl_read,
    .fetch = drift_gl_fetch,
};
