// Framebuffers, and what happens at each end of a pass. Between passes the scissor test is off.
#include "device/gpu/gles/context.h"

#include <string.h>

enum {
    DEPTH_SLOT = DRIFT_GPU_MAX_COLORS,
    SLOTS,
};

static const drift_gl_fixed_state clearing = {.depth_write = true, .color_write = true};

static GLenum attachment_point(uint32_t slot)
{
    return slot == DEPTH_SLOT ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + slot;
}

static void attach(drift_gl *gl, uint32_t slot, drift_gl_image image)
{
    const GLenum point = attachment_point(slot);
    const drift_gl_texture *texture = image.texture;
    if (texture->target == GL_RENDERBUFFER) {
        gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, point, GL_RENDERBUFFER, texture->name);
    } else if (texture->target == GL_TEXTURE_2D) {
        gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, point, GL_TEXTURE_2D, texture->name,
                                 (GLint)image.level);
    } else {
        gl->FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, point, texture->name, (GLint)image.level,
                                    (GLint)image.layer);
    }
}

// Leaves it bound for drawing.
static GLuint make_framebuffer(drift_gl *gl, const drift_gl_image images[SLOTS])
{
    GLuint name = 0;
    gl->GenFramebuffers(1, &name);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, name);
    GLenum outputs[DRIFT_GPU_MAX_COLORS];
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        if (images[slot].texture) {
            attach(gl, slot, images[slot]);
        }
        if (slot != DEPTH_SLOT) {
            outputs[slot] = images[slot].texture ? attachment_point(slot) : GL_NONE;
        }
    }
    gl->DrawBuffers(DRIFT_GPU_MAX_COLORS, outputs);
    // Asking makes a browser wait for its GPU process, and its console tells of a failure anyway.
    const GLenum status = gl->in_browser && !gl->validate
                              ? GL_FRAMEBUFFER_COMPLETE
                              : gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE && drift_gl_enter(gl)) {
        drift_gl_fault(gl, "this device cannot draw to a pass's attachments (status 0x%X)", status);
    }
    return name;
}

static GLuint find_framebuffer(drift_gl *gl, const drift_gl_image images[SLOTS])
{
    drift_gl_framebuffer made = {0};
    for (uint32_t i = 0; i < gl->framebuffers.count; i++) {
        if (memcmp(gl->framebuffers.items[i].images, images, sizeof(made.images)) == 0) {
            return gl->framebuffers.items[i].name;
        }
    }
    made.name = make_framebuffer(gl, images);
    memcpy(made.images, images, sizeof(made.images));
    DRIFT_ARRAY_PUSH(gl->allocator, &gl->framebuffers, made);
    return made.name;
}

void drift_gl_forget_framebuffers(drift_gl *gl, const drift_gl_texture *texture)
{
    for (uint32_t i = gl->framebuffers.count; i-- > 0;) {
        drift_gl_framebuffer *framebuffer = &gl->framebuffers.items[i];
        bool uses = false;
        for (uint32_t slot = 0; slot < SLOTS; slot++) {
            uses = uses || framebuffer->images[slot].texture == texture;
        }
        if (uses) {
            gl->DeleteFramebuffers(1, &framebuffer->name);
            *framebuffer = gl->framebuffers.items[--gl->framebuffers.count];
        }
    }
}

void drift_gl_bind_image(drift_gl *gl, GLenum target, drift_gl_image image)
{
    gl->BindFramebuffer(target, find_framebuffer(gl, (drift_gl_image[SLOTS]){image}));
}

static void clear(drift_gl *gl, uint32_t slot, drift_gpu_format format, drift_vec4 value)
{
    const GLfloat floats[] = {value.x, value.y, value.z, value.w};
    if (slot == DEPTH_SLOT) {
        gl->ClearBufferfv(GL_DEPTH, 0, floats);
    } else if (format == DRIFT_FORMAT_RGBA32UI) {
        GLuint words[DRIFT_COUNT(floats)];
        for (uint32_t i = 0; i < DRIFT_COUNT(floats); i++) {
            words[i] = floats[i] > 0 && floats[i] < (float)UINT32_MAX ? (GLuint)floats[i] : 0;
        }
        gl->ClearBufferuiv(GL_COLOR, (GLint)slot, words);
    } else {
        gl->ClearBufferfv(GL_COLOR, (GLint)slot, floats);
    }
}

void drift_gl_zero_image(drift_gl *gl, drift_gl_image image)
{
    const uint32_t slot = drift_gpu_format_is_depth(image.texture->format) ? DEPTH_SLOT : 0;
    drift_gl_image images[SLOTS] = {0};
    images[slot] = image;
    const GLuint framebuffer = make_framebuffer(gl, images);
    drift_gl_set_fixed_state(gl, clearing);
    clear(gl, slot, image.texture->format, (drift_vec4){0});
    gl->DeleteFramebuffers(1, &framebuffer);
}

static const drift_native_attachment *attachment_at(const drift_native_pass *pass, uint32_t slot)
{
    return slot == DEPTH_SLOT ? &pass->depth : &pass->colors[slot];
}

static GLuint framebuffer_of(drift_gl *gl, const drift_native_pass *pass)
{
    drift_gl_image images[SLOTS];
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        const drift_native_attachment *attachment = attachment_at(pass, slot);
        images[slot] = attachment->resolve ? (drift_gl_image){.texture = attachment->texture}
                                           : (drift_gl_image){attachment->texture,
                                                              attachment->level, attachment->layer};
    }
    return find_framebuffer(gl, images);
}

// Spares a tiled GPU the loading, or the storing, of what nothing reads.
static void invalidate(drift_gl *gl, GLenum target, const drift_native_pass *pass, bool at_end)
{
    GLenum points[SLOTS];
    GLsizei count = 0;
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        const drift_native_attachment *attachment = attachment_at(pass, slot);
        if (at_end ? attachment->discard : attachment->load == DRIFT_LOAD_ANY) {
            points[count++] = attachment_point(slot);
        }
    }
    if (count > 0) {
        gl->InvalidateFramebuffer(target, count, points);
    }
}

void drift_gl_start_pass(drift_gl *gl, const drift_native_pass *pass)
{
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_of(gl, pass));
    invalidate(gl, GL_DRAW_FRAMEBUFFER, pass, false);
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        const drift_native_attachment *attachment = attachment_at(pass, slot);
        const drift_gl_texture *texture = attachment->texture;
        if (texture && attachment->load == DRIFT_LOAD_CLEAR) {
            drift_gl_set_fixed_state(gl, clearing);
            clear(gl, slot, texture->format, attachment->clear);
        }
    }
    gl->Enable(GL_SCISSOR_TEST);
}

void drift_gl_finish_pass(drift_gl *gl, const drift_native_pass *pass)
{
    const GLint width = (GLint)pass->width;
    const GLint height = (GLint)pass->height;
    GLenum target = GL_DRAW_FRAMEBUFFER;
    gl->Disable(GL_SCISSOR_TEST);
    for (uint32_t slot = 0; slot < pass->color_count; slot++) {
        const drift_native_attachment *color = &pass->colors[slot];
        if (!color->resolve) {
            continue;
        }
        target = GL_READ_FRAMEBUFFER;
        gl->BindFramebuffer(target, framebuffer_of(gl, pass));
        gl->ReadBuffer(attachment_point(slot));
        drift_gl_bind_image(gl, GL_DRAW_FRAMEBUFFER,
                            (drift_gl_image){color->resolve, color->level, color->layer});
        gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                            GL_NEAREST);
    }
    invalidate(gl, target, pass, true);
}

// The picture has its top row first, and the window its bottom one.
void drift_gl_show_window(drift_gl *gl)
{
    const GLint width = (GLint)gl->window->width;
    const GLint height = (GLint)gl->window->height;
    drift_gl_bind_image(gl, GL_READ_FRAMEBUFFER, (drift_gl_image){.texture = gl->window});
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    drift_gl_set_fixed_state(gl, clearing);
    gl->BlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    drift_gl_present(gl);
}
