// The context of the page's canvas, through the imports that web/page/webgl.js gives.
#include "device/gpu/gles/context.h"
#include "device/web/imports.h"

#define IMPORT(name) DRIFT_IMPORT("webgl", #name) __typeof__(gl##name) drift_webgl_##name;
DRIFT_GL_FUNCTIONS(IMPORT)

// Counts the contexts that the canvas has had, from 1. It is 0 while there is none.
DRIFT_IMPORT("webgl", "life") uint32_t drift_webgl_life(void);
DRIFT_IMPORT("webgl", "describe") void drift_webgl_describe(drift_gl_features *features);
DRIFT_IMPORT("webgl", "copyOut") void drift_webgl_copy_out(void *bytes, size_t size);

struct drift_gl_platform {
    uint32_t life;
};

#define LOAD(name) gl->name = drift_webgl_##name;

bool drift_gl_open(drift_gl *gl, const drift_gpu_desc *desc, drift_error *error)
{
    (void)desc;
    DRIFT_GL_FUNCTIONS(LOAD)
    gl->in_browser = true;
    gl->platform = drift_allocate(gl->allocator, 1, sizeof(*gl->platform));
    gl->platform->life = drift_webgl_life();
    if (gl->platform->life == 0) {
        return drift_fail(error, DRIFT_ERROR_DEVICE, "the browser has taken away its GPU");
    }
    drift_webgl_describe(&gl->features);
    return true;
}

void drift_gl_close(drift_gl *gl)
{
    drift_free(gl->allocator, gl->platform);
}

bool drift_gl_enter(drift_gl *gl)
{
    if (drift_webgl_life() != gl->platform->life) {
        drift_gpu_lose(gl->common, "the browser took away its context");
    }
    return !drift_gpu_is_lost(gl->common);
}

// The browser shows the canvas when the frame's callback returns.
void drift_gl_present(drift_gl *gl)
{
    (void)gl;
}

void drift_gl_copy_out(drift_gl *gl, void *bytes, size_t size)
{
    (void)gl;
    drift_webgl_copy_out(bytes, size);
}
