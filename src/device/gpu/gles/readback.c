// Copies into a buffer of its own, which is read once a fence says that it is there.
#include "device/gpu/gles/context.h"

#include <string.h>

enum {
    CHANNELS = 4
};

// GL promises to hand texels over only as four bytes, four floats or four words.
static GLenum read_type(drift_gpu_format format)
{
    switch (format) {
    case DRIFT_FORMAT_RG16F:
    case DRIFT_FORMAT_RGBA16F:
    case DRIFT_FORMAT_RGBA32F:
        return GL_FLOAT;
    case DRIFT_FORMAT_RGBA32UI:
        return GL_UNSIGNED_INT;
    default:
        return GL_UNSIGNED_BYTE;
    }
}

static size_t read_texel_size(drift_gpu_format format)
{
    return read_type(format) == GL_UNSIGNED_BYTE ? CHANNELS : CHANNELS * sizeof(uint32_t);
}

void *drift_gl_read(void *device, drift_gpu_kind kind, void *object, size_t size,
                    drift_error *error)
{
    drift_gl *gl = device;
    drift_gl_readback made = {.frame = gl->frames_ended, .size = size, .source = object};
    if (kind == DRIFT_KIND_TEXTURE) {
        const drift_gl_texture *texture = object;
        made.format = texture->format;
        made.size = (size_t)texture->width * texture->height * read_texel_size(made.format);
    }
    if (made.format == DRIFT_FORMAT_RGBA32F && !gl->features.float_targets) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                   "this device cannot read back RGBA32F: it lacks EXT_color_buffer_float");
        return NULL;
    }
    drift_gl_readback *readback = gl->spare_readbacks.count
                                      ? gl->spare_readbacks.items[--gl->spare_readbacks.count]
                                      : drift_allocate(gl->allocator, 1, sizeof(*readback));
    *readback = made;
    drift_gl_note(gl, (drift_gl_command){.verb = DRIFT_GL_READ, .object = readback});
    return readback;
}

static void make_buffer(drift_gl *gl, drift_gl_readback *readback, GLenum target)
{
    gl->GenBuffers(1, &readback->buffer);
    gl->BindBuffer(target, readback->buffer);
    // Chromium raises an error of its own when it prepares indices for reading.
    const GLenum usage = target == GL_ELEMENT_ARRAY_BUFFER ? GL_STREAM_COPY : GL_STREAM_READ;
    gl->BufferData(target, (GLsizeiptr)readback->size, NULL, usage);
}

void drift_gl_start_readback(drift_gl *gl, drift_gl_readback *readback)
{
    if (readback->format) {
        const drift_gl_texture *texture = readback->source;
        const GLenum type = read_type(texture->format);
        make_buffer(gl, readback, GL_PIXEL_PACK_BUFFER);
        drift_gl_bind_image(gl, GL_READ_FRAMEBUFFER, (drift_gl_image){.texture = texture});
        gl->ReadPixels(0, 0, (GLsizei)texture->width, (GLsizei)texture->height,
                       type == GL_UNSIGNED_INT ? GL_RGBA_INTEGER : GL_RGBA, type, NULL);
        gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    } else {
        const drift_gl_buffer *source = readback->source;
        make_buffer(gl, readback, source->target);
        gl->BindBuffer(GL_COPY_READ_BUFFER, source->name);
        gl->CopyBufferSubData(GL_COPY_READ_BUFFER, source->target, 0, 0,
                              (GLsizeiptr)readback->size);
        drift_gl_forget_bindings(gl);
    }
    readback->fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

// Exact, for a float that was a half float.
static uint16_t back_to_half(float value)
{
    enum {
        SIGN = 0x8000,
        INFINITE = 0x7C00,
        QUIET = 0x200,
        DROPPED_BITS = 13,
        BIAS_GAP = (127 - 15) << 10,
    };
    const float size = fabsf(value);
    uint32_t bits;
    memcpy(&bits, &size, sizeof(bits));
    uint32_t half = (bits >> DROPPED_BITS) - BIAS_GAP;
    if (!isfinite(size)) {
        half = isnan(size) ? INFINITE | QUIET : INFINITE;
    } else if (size < 0x1p-14f) {
        half = (uint32_t)(size * 0x1p24f);
    }
    return (uint16_t)(half | (signbit(value) ? SIGN : 0));
}

static void narrow(drift_gpu_format format, const void *wide, uint8_t *bytes, size_t size)
{
    if (format == DRIFT_FORMAT_R8) {
        for (size_t i = 0; i < size; i++) {
            bytes[i] = ((const uint8_t *)wide)[i * CHANNELS];
        }
        return;
    }
    const size_t kept = drift_gpu_format_size(format) / sizeof(uint16_t);
    for (size_t i = 0; i < size / sizeof(uint16_t); i++) {
        const uint16_t half = back_to_half(((const float *)wide)[i / kept * CHANNELS + i % kept]);
        memcpy(bytes + i * sizeof(half), &half, sizeof(half));
    }
}

static bool has_arrived(drift_gl *gl, const drift_gl_readback *readback)
{
    if (readback->frame < gl->frames_waited_for) {
        return true;
    }
    const GLenum status = gl->ClientWaitSync(readback->fence, 0, 0);
    if (status == GL_WAIT_FAILED && drift_gl_enter(gl)) {
        drift_gpu_lose(gl->common, "waiting for a readback failed");
    }
    return status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED;
}

bool drift_gl_fetch(void *device, void *object, void *bytes, size_t size)
{
    drift_gl *gl = device;
    const drift_gl_readback *readback = object;
    if (!readback->fence || !drift_gl_enter(gl) || !has_arrived(gl, readback)) {
        return false;
    }
    gl->BindBuffer(GL_COPY_READ_BUFFER, readback->buffer);
    if (readback->size == size) {
        drift_gl_copy_out(gl, bytes, size);
    } else {
        void *wide = drift_allocate(gl->allocator, readback->size, 1);
        drift_gl_copy_out(gl, wide, readback->size);
        narrow(readback->format, wide, bytes, size);
        drift_free(gl->allocator, wide);
    }
    if (readback->format == DRIFT_FORMAT_BGRA8) {
        drift_gl_swap_red_and_blue(bytes, size);
    }
    return drift_gl_enter(gl);
}
