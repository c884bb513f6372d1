// Noting a frame down, and replaying it at its end.
#include "device/gpu/gles/context.h"

static const GLuint64 longest_wait = 60000000000; // nanoseconds

void drift_gl_note(drift_gl *gl, drift_gl_command command)
{
    DRIFT_ARRAY_PUSH(gl->allocator, &gl->commands, command);
}

void drift_gl_begin_frame(void *device)
{
    drift_gl *gl = device;
    gl->recording = true;
    gl->presents = false;
    gl->commands.count = 0;
    gl->passes.count = 0;
    // A browser holds frames back by itself.
    GLsync *fence = &gl->fences[gl->frames_ended % DRIFT_GL_FRAMES];
    if (*fence && drift_gl_enter(gl)) {
        if (gl->ClientWaitSync(*fence, GL_SYNC_FLUSH_COMMANDS_BIT, longest_wait) ==
            GL_WAIT_FAILED) {
            drift_gpu_lose(gl->common, "waiting for a frame failed");
        }
        gl->DeleteSync(*fence);
        *fence = NULL;
    }
}

// Passes draw to a texture, which can be turned over and read back as the window's own cannot.
void *drift_gl_acquire_window(void *device, uint32_t *width, uint32_t *height)
{
    drift_gl *gl = device;
    const uint32_t most = gl->common->info.max_texture_side;
    *width = *width < most ? *width : most;
    *height = *height < most ? *height : most;
    if (gl->window && (gl->window->width != *width || gl->window->height != *height)) {
        drift_gl_dispose(gl, DRIFT_KIND_TEXTURE, gl->window);
        gl->window = NULL;
    }
    if (!gl->window) {
        const drift_gpu_texture_desc desc = {
            .format = DRIFT_FORMAT_RGBA8,
            .width = *width,
            .height = *height,
            .levels = 1,
            .samples = 1,
        };
        drift_error error;
        gl->window = drift_gl_create_texture(gl, &desc, &error);
        if (!gl->window) {
            drift_gpu_lose(gl->common, "there is no memory for the window's picture");
        }
    }
    gl->presents = gl->window != NULL;
    return gl->window;
}

static void open_pass(drift_gl *gl, const drift_native_pass *pass, drift_gl_timed_frame *timed)
{
    if (timed) {
        drift_gl_time_pass(gl, timed, pass->label);
    }
    if (!pass->compute) {
        drift_gl_start_pass(gl, pass);
    }
}

static void close_pass(drift_gl *gl, const drift_native_pass *pass, bool timed)
{
    if (!pass->compute) {
        drift_gl_finish_pass(gl, pass);
    }
    if (timed) {
        gl->EndQuery(GL_TIME_ELAPSED_EXT);
    }
    const GLenum code = gl->validate ? gl->GetError() : GL_NO_ERROR;
    if (code != GL_NO_ERROR && drift_gl_enter(gl)) {
        drift_gl_fault(gl, "error 0x%X, in or before the pass \"%s\"", code, pass->label);
    }
}

static void replay(drift_gl *gl)
{
    drift_gl_timed_frame *timed = drift_gl_time_frame(gl);
    drift_gl_forget_bindings(gl);
    for (uint32_t i = 0; i < gl->commands.count; i++) {
        const drift_gl_command *command = &gl->commands.items[i];
        if (command->verb == DRIFT_GL_BEGIN_PASS) {
            open_pass(gl, &gl->passes.items[command->pass], timed);
        } else if (command->verb == DRIFT_GL_END_PASS) {
            close_pass(gl, &gl->passes.items[command->pass], timed);
        } else if (command->verb == DRIFT_GL_READ) {
            drift_gl_start_readback(gl, command->object);
        } else {
            drift_gl_obey(gl, command);
        }
    }
    gl->frames_timed += timed != NULL;
}

void drift_gl_empty_garbage(drift_gl *gl)
{
    for (uint32_t i = 0; i < gl->garbage.count; i++) {
        drift_gl_dispose(gl, gl->garbage.items[i].kind, gl->garbage.items[i].object);
    }
    gl->garbage.count = 0;
}

void drift_gl_end_frame(void *device)
{
    drift_gl *gl = device;
    if (drift_gl_enter(gl)) {
        replay(gl);
        if (gl->presents) {
            drift_gl_show_window(gl);
        }
        if (!gl->in_browser) {
            gl->fences[gl->frames_ended % DRIFT_GL_FRAMES] =
                gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        }
        gl->Flush();
    }
    gl->frames_ended++;
    gl->recording = false;
    drift_gl_empty_garbage(gl);
}
