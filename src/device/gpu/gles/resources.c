// Buffers, textures, samplers and groups, and writes to them.
#include "device/gpu/gles/context.h"

#include <string.h>

// Asking for errors makes a browser wait for its GPU process, so small things are not asked about.
enum {
    SMALLEST_CHECKED_SIZE = 1 << 22
};

typedef struct texel_format {
    GLenum stored, channels, type;
} texel_format;

static const texel_format texel_formats[] = {
    [DRIFT_FORMAT_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [DRIFT_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [DRIFT_FORMAT_RGBA8_SRGB] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [DRIFT_FORMAT_BGRA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [DRIFT_FORMAT_RG16F] = {GL_RG16F, GL_RG, GL_HALF_FLOAT},
    [DRIFT_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [DRIFT_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [DRIFT_FORMAT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    [DRIFT_FORMAT_DEPTH16] = {.stored = GL_DEPTH_COMPONENT16},
    [DRIFT_FORMAT_DEPTH32F] = {.stored = GL_DEPTH_COMPONENT32F},
    [DRIFT_FORMAT_RGB9E5] = {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV},
    [DRIFT_FORMAT_BC7] = {.stored = GL_COMPRESSED_RGBA_BPTC_UNORM_EXT},
    [DRIFT_FORMAT_BC7_SRGB] = {.stored = GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM_EXT},
    [DRIFT_FORMAT_BC6H] = {.stored = GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT_EXT},
    [DRIFT_FORMAT_BC5] = {.stored = GL_COMPRESSED_RED_GREEN_RGTC2_EXT},
    [DRIFT_FORMAT_BC4] = {.stored = GL_COMPRESSED_RED_RGTC1_EXT},
    [DRIFT_FORMAT_BC3] = {.stored = GL_COMPRESSED_RGBA_S3TC_DXT5_EXT},
    [DRIFT_FORMAT_BC3_SRGB] = {.stored = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
    [DRIFT_FORMAT_BC2] = {.stored = GL_COMPRESSED_RGBA_S3TC_DXT3_EXT},
    [DRIFT_FORMAT_BC2_SRGB] = {.stored = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT},
    [DRIFT_FORMAT_BC1] = {.stored = GL_COMPRESSED_RGBA_S3TC_DXT1_EXT},
    [DRIFT_FORMAT_BC1_SRGB] = {.stored = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT},
    [DRIFT_FORMAT_EAC_RG] = {.stored = GL_COMPRESSED_RG11_EAC},
    [DRIFT_FORMAT_EAC_R] = {.stored = GL_COMPRESSED_R11_EAC},
    [DRIFT_FORMAT_ETC2_RGBA] = {.stored = GL_COMPRESSED_RGBA8_ETC2_EAC},
    [DRIFT_FORMAT_ETC2_RGBA_SRGB] = {.stored = GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC},
    [DRIFT_FORMAT_ETC2_RGB_A1] = {.stored = GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2},
    [DRIFT_FORMAT_ETC2_RGB_A1_SRGB] = {.stored = GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2},
    [DRIFT_FORMAT_ETC2_RGB] = {.stored = GL_COMPRESSED_RGB8_ETC2},
    [DRIFT_FORMAT_ETC2_RGB_SRGB] = {.stored = GL_COMPRESSED_SRGB8_ETC2},
};

static GLenum stored_format(drift_gpu_format format)
{
    if (drift_gpu_format_family(format) != DRIFT_BLOCKS_ASTC) {
        return texel_formats[format].stored;
    }
    // GL has the footprints in the same order, with their sRGB twins in a list of their own.
    const GLenum place = (GLenum)(format - DRIFT_FORMAT_ASTC_4X4);
    return place / 2 +
           (place % 2 ? GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR : GL_COMPRESSED_RGBA_ASTC_4x4_KHR);
}

static bool had_room(drift_gl *gl, uint64_t size, drift_error *error)
{
    const GLenum code = size >= SMALLEST_CHECKED_SIZE || !gl->in_browser ? gl->GetError() : 0;
    if (code == GL_OUT_OF_MEMORY) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "the GPU has no memory left for it");
    }
    if (code != GL_NO_ERROR && drift_gl_enter(gl)) {
        drift_gl_fault(gl, "error 0x%X, at or before the making of a buffer or texture", code);
    }
    return drift_gl_enter_or_refuse(gl, error);
}

void *drift_gl_create_buffer(void *device, const drift_gpu_buffer_desc *desc, drift_error *error)
{
    drift_gl *gl = device;
    if (!drift_gl_enter_or_refuse(gl, error)) {
        return NULL;
    }
    const bool needs_zeros = !desc->data && !gl->in_browser;
    void *zeros = needs_zeros ? drift_try_allocate(gl->allocator, desc->size, 1) : NULL;
    if (needs_zeros && !zeros) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "there is no memory left for it");
        return NULL;
    }
    drift_gl_buffer *buffer = drift_allocate(gl->allocator, 1, sizeof(*buffer));
    buffer->target = desc->usage & DRIFT_BUFFER_INDEX ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    gl->GenBuffers(1, &buffer->name);
    gl->BindBuffer(buffer->target, buffer->name);
    gl->BufferData(buffer->target, (GLsizeiptr)desc->size, desc->data ? desc->data : zeros,
                   desc->data ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW);
    drift_free(gl->allocator, zeros);
    if (!had_room(gl, desc->size, error)) {
        drift_gl_dispose(gl, DRIFT_KIND_BUFFER, buffer);
        return NULL;
    }
    return buffer;
}

void drift_gl_write_buffer(void *device, void *buffer, size_t offset, const void *data, size_t size)
{
    drift_gl *gl = device;
    const drift_gl_buffer *to = buffer;
    if (drift_gl_enter(gl)) {
        gl->BindBuffer(to->target, to->name);
        gl->BufferSubData(to->target, (GLintptr)offset, (GLsizeiptr)size, data);
    }
}

static void make_storage(drift_gl *gl, const drift_gpu_texture_desc *desc,
                         drift_gl_texture *texture)
{
    const GLenum stored = stored_format(desc->format);
    const GLsizei width = (GLsizei)desc->width;
    const GLsizei height = (GLsizei)desc->height;
    if (desc->samples > 1) {
        texture->target = GL_RENDERBUFFER;
        gl->GenRenderbuffers(1, &texture->name);
        gl->BindRenderbuffer(GL_RENDERBUFFER, texture->name);
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, (GLsizei)desc->samples, stored, width,
                                           height);
        return;
    }
    texture->target = desc->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    gl->GenTextures(1, &texture->name);
    gl->BindTexture(texture->target, texture->name);
    if (desc->layers) {
        gl->TexStorage3D(texture->target, (GLsizei)desc->levels, stored, width, height,
                         (GLsizei)desc->layers);
    } else {
        gl->TexStorage2D(texture->target, (GLsizei)desc->levels, stored, width, height);
    }
}

static bool check_target(const drift_gl *gl, const drift_gpu_texture_desc *desc, drift_error *error)
{
    if (desc->format == DRIFT_FORMAT_RGBA32F && (desc->usage & DRIFT_TEXTURE_TARGET) &&
        !gl->features.float_targets) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "this device cannot draw to RGBA32F: it lacks EXT_color_buffer_float");
    }
    if (desc->samples > 1 && drift_gpu_format_is_color(desc->format) &&
        !drift_gpu_format_blends(desc->format)) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "on this device %s has only one sample",
                          drift_gpu_format_name(desc->format));
    }
    return true;
}

static void send_texels(drift_gl *gl, const drift_gl_texture *texture, drift_gpu_region region,
                        const void *texels)
{
    const texel_format format = texel_formats[texture->format];
    const drift_gpu_rectangle area = region.rectangle;
    gl->BindTexture(texture->target, texture->name);
    if (texture->target == GL_TEXTURE_2D) {
        gl->TexSubImage2D(texture->target, (GLint)region.level, (GLint)area.x, (GLint)area.y,
                          (GLsizei)area.width, (GLsizei)area.height, format.channels, format.type,
                          texels);
    } else {
        gl->TexSubImage3D(texture->target, (GLint)region.level, (GLint)area.x, (GLint)area.y,
                          (GLint)region.layer, (GLsizei)area.width, (GLsizei)area.height, 1,
                          format.channels, format.type, texels);
    }
}

static void send_blocks(drift_gl *gl, const drift_gl_texture *texture, drift_gpu_region region,
                        const void *blocks)
{
    const GLenum format = stored_format(texture->format);
    const drift_gpu_rectangle area = region.rectangle;
    const GLsizei size = (GLsizei)drift_gpu_area_size(texture->format, area.width, area.height);
    gl->BindTexture(texture->target, texture->name);
    if (texture->target == GL_TEXTURE_2D) {
        gl->CompressedTexSubImage2D(texture->target, (GLint)region.level, (GLint)area.x,
                                    (GLint)area.y, (GLsizei)area.width, (GLsizei)area.height,
                                    format, size, blocks);
    } else {
        gl->CompressedTexSubImage3D(texture->target, (GLint)region.level, (GLint)area.x,
                                    (GLint)area.y, (GLint)region.layer, (GLsizei)area.width,
                                    (GLsizei)area.height, 1, format, size, blocks);
    }
}

// For a format that cannot be a target, and so cannot be cleared.
static void send_zeros(drift_gl *gl, const drift_gl_texture *texture, uint32_t level,
                       uint32_t layer)
{
    const drift_gpu_rectangle whole = {0, 0, drift_gpu_at_least_one(texture->width >> level),
                                       drift_gpu_at_least_one(texture->height >> level)};
    void *zeros = drift_allocate(gl->allocator, (size_t)whole.width * whole.height,
                                 drift_gpu_format_size(texture->format));
    send_texels(gl, texture, (drift_gpu_region){level, layer, whole}, zeros);
    drift_free(gl->allocator, zeros);
}

void *drift_gl_create_texture(void *device, const drift_gpu_texture_desc *desc, drift_error *error)
{
    drift_gl *gl = device;
    if (!check_target(gl, desc, error) || !drift_gl_enter_or_refuse(gl, error)) {
        return NULL;
    }
    drift_gl_texture *texture = drift_allocate(gl->allocator, 1, sizeof(*texture));
    *texture =
        (drift_gl_texture){.format = desc->format, .width = desc->width, .height = desc->height};
    make_storage(gl, desc, texture);
    const uint32_t layers = drift_gpu_at_least_one(desc->layers);
    const uint64_t size = drift_gpu_area_size(desc->format, desc->width, desc->height);
    if (!had_room(gl, size * layers * desc->samples, error)) {
        drift_gl_dispose(gl, DRIFT_KIND_TEXTURE, texture);
        return NULL;
    }
    // A browser clears new textures itself, but depth to 1.
    const bool needs_zeros = drift_gpu_format_is_depth(desc->format) ||
                             (!gl->in_browser && drift_gpu_format_is_color(desc->format));
    for (uint32_t i = 0; needs_zeros && i < desc->levels * layers; i++) {
        if (desc->format == DRIFT_FORMAT_RGB9E5) {
            send_zeros(gl, texture, i / layers, i % layers);
        } else {
            drift_gl_zero_image(gl, (drift_gl_image){texture, i / layers, i % layers});
        }
    }
    return texture;
}

void drift_gl_delete_texture(drift_gl *gl, const drift_gl_texture *texture)
{
    drift_gl_forget_framebuffers(gl, texture);
    if (texture->target == GL_RENDERBUFFER) {
        gl->DeleteRenderbuffers(1, &texture->name);
    } else {
        gl->DeleteTextures(1, &texture->name);
    }
}

void drift_gl_swap_red_and_blue(uint8_t *texels, size_t size)
{
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        const uint8_t first = texels[i];
        texels[i] = texels[i + 2];
        texels[i + 2] = first;
    }
}

void drift_gl_write_texture(void *device, void *texture, drift_gpu_format format,
                            drift_gpu_region region, const void *texels)
{
    drift_gl *gl = device;
    const drift_gl_texture *to = texture;
    if (!drift_gl_enter(gl)) {
        return;
    }
    if (drift_gpu_format_family(format)) {
        send_blocks(gl, to, region, texels);
        return;
    }
    if (format != DRIFT_FORMAT_BGRA8) {
        send_texels(gl, to, region, texels);
        return;
    }
    const size_t size = (size_t)region.rectangle.width * region.rectangle.height * sizeof(uint32_t);
    uint8_t *swapped = memcpy(drift_allocate(gl->allocator, size, 1), texels, size);
    drift_gl_swap_red_and_blue(swapped, size);
    send_texels(gl, to, region, swapped);
    drift_free(gl->allocator, swapped);
}

GLenum drift_gl_comparison(drift_gpu_compare compare)
{
    static const GLenum comparisons[] = {
        [DRIFT_COMPARE_LESS] = GL_LESS,       [DRIFT_COMPARE_LESS_EQUAL] = GL_LEQUAL,
        [DRIFT_COMPARE_EQUAL] = GL_EQUAL,     [DRIFT_COMPARE_GREATER_EQUAL] = GL_GEQUAL,
        [DRIFT_COMPARE_GREATER] = GL_GREATER, [DRIFT_COMPARE_ALWAYS] = GL_ALWAYS,
    };
    return comparisons[compare];
}

static GLint minifying_filter(const drift_gpu_sampler_desc *desc)
{
    if (desc->top_level_only) {
        return desc->nearest_minify ? GL_NEAREST : GL_LINEAR;
    }
    return desc->nearest_minify ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
}

void *drift_gl_create_sampler(void *device, const drift_gpu_sampler_desc *desc, drift_error *error)
{
    static const GLint addresses[] = {
        [DRIFT_ADDRESS_CLAMP] = GL_CLAMP_TO_EDGE,
        [DRIFT_ADDRESS_REPEAT] = GL_REPEAT,
        [DRIFT_ADDRESS_MIRROR] = GL_MIRRORED_REPEAT,
    };
    drift_gl *gl = device;
    if (!drift_gl_enter_or_refuse(gl, error)) {
        return NULL;
    }
    drift_gl_sampler *sampler = drift_allocate(gl->allocator, 1, sizeof(*sampler));
    gl->GenSamplers(1, &sampler->name);
    const GLuint name = sampler->name;
    gl->SamplerParameteri(name, GL_TEXTURE_MAG_FILTER,
                          desc->nearest_magnify ? GL_NEAREST : GL_LINEAR);
    gl->SamplerParameteri(name, GL_TEXTURE_MIN_FILTER, minifying_filter(desc));
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_S, addresses[desc->address_u]);
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_T, addresses[desc->address_v]);
    if (desc->compare) {
        gl->SamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        gl->SamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC,
                              (GLint)drift_gl_comparison(desc->compare));
    }
    const bool linear = !desc->nearest_magnify && !desc->nearest_minify;
    const GLint anisotropy = desc->anisotropy < (uint32_t)gl->max_anisotropy
                                 ? (GLint)desc->anisotropy
                                 : gl->max_anisotropy;
    if (linear && anisotropy > 1) {
        gl->SamplerParameteri(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    }
    return sampler;
}

// All that is kept of a layout is how many bindings it has.
void *drift_gl_create_layout(void *device, const drift_gpu_binding *bindings, uint32_t count,
                             drift_error *error)
{
    (void)bindings;
    (void)error;
    const drift_gl *gl = device;
    uint32_t *layout = drift_allocate(gl->allocator, 1, sizeof(*layout));
    *layout = count;
    return layout;
}

static drift_gl_member member_of(const drift_native_resource *resource)
{
    switch (resource->type) {
    case DRIFT_BINDING_UNIFORM:
    case DRIFT_BINDING_UNIFORM_DYNAMIC:
    case DRIFT_BINDING_STORAGE:
        return (drift_gl_member){
            .name = ((const drift_gl_buffer *)resource->object)->name,
            .dynamic = resource->type == DRIFT_BINDING_UNIFORM_DYNAMIC,
            .offset = (uint32_t)resource->offset,
            .size = (uint32_t)resource->size,
        };
    case DRIFT_BINDING_SAMPLER:
    case DRIFT_BINDING_SAMPLER_COMPARE:
        return (drift_gl_member){.name = ((const drift_gl_sampler *)resource->object)->name};
    default: {
        const drift_gl_texture *texture = resource->object;
        return (drift_gl_member){.name = texture->name, .target = texture->target};
    }
    }
}

void *drift_gl_create_group(void *device, void *layout, const drift_native_resource *resources,
                            uint32_t count, drift_error *error)
{
    (void)layout;
    (void)error;
    const drift_gl *gl = device;
    drift_gl_member *members =
        drift_allocate(gl->allocator, drift_gpu_at_least_one(count), sizeof(*members));
    for (uint32_t i = 0; i < count; i++) {
        members[i] = member_of(&resources[i]);
    }
    return members;
}
