// A context from EGL, which is loaded at run time: on a window's surface, or on none.
#include "device/gpu/gles/context.h"
#include "device/host.h"
#include "device/library.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EGL_FUNCTIONS(X)                                                                           \
    X(BindAPI)                                                                                     \
    X(ChooseConfig)                                                                                \
    X(CreateContext)                                                                               \
    X(DestroyContext)                                                                              \
    X(GetCurrentContext)                                                                           \
    X(GetCurrentDisplay)                                                                           \
    X(GetCurrentSurface)                                                                           \
    X(GetError)                                                                                    \
    X(GetPlatformDisplay)                                                                          \
    X(GetProcAddress)                                                                              \
    X(Initialize)                                                                                  \
    X(MakeCurrent)                                                                                 \
    X(QuerySurface)

#define DECLARE(name) __typeof__(egl##name) *(name);

#define ADVICE "install your GPU's driver, or the packages libegl-mesa0 and libgl1-mesa-dri"

typedef struct drift_gl_platform {
    drift_library *library;
    EGL_FUNCTIONS(DECLARE)
    PFNGLMAPBUFFERRANGEPROC MapBufferRange;
    PFNGLUNMAPBUFFERPROC UnmapBuffer;
    PFNGLGETSTRINGPROC GetString;
    PFNGLGETGRAPHICSRESETSTATUSEXTPROC GetResetStatus; // NULL if resets go untold
    drift_window *window;
    EGLDisplay display; // never terminated, since every device of the process shares it
    EGLSurface surface;
    EGLContext context;
} platform;

#define LOAD_EGL(name)                                                                             \
    egl->name = (__typeof__(egl->name))drift_library_find(egl->library, "egl" #name);              \
    missing = egl->name ? missing : #name;

static bool load_egl(platform *egl, drift_error *error)
{
    egl->library = drift_library_open("libEGL.so.1", "libegl1", error);
    if (!egl->library) {
        return false;
    }
    const char *missing = NULL;
    EGL_FUNCTIONS(LOAD_EGL)
    return !missing || drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                                  "this EGL is older than 1.5, and has no egl%s", missing);
}

static bool try_display(platform *egl, EGLenum kind, void *native)
{
    egl->display = egl->GetPlatformDisplay(kind, native, NULL);
    return egl->display && egl->Initialize(egl->display, NULL, NULL);
}

static bool open_off_screen(platform *egl, drift_error *error)
{
    if (try_display(egl, EGL_PLATFORM_SURFACELESS_MESA, NULL)) {
        return true;
    }
    const PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)egl->GetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT device = NULL;
    EGLint count = 0;
    return (list_devices && list_devices(1, &device, &count) && count > 0 &&
            try_display(egl, EGL_PLATFORM_DEVICE_EXT, device)) ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "EGL has no driver: " ADVICE);
}

static bool open_on_window(drift_gl *gl, const drift_gpu_desc *desc, drift_error *error)
{
    platform *egl = gl->platform;
    int interval =
        desc->present == DRIFT_PRESENT_RELAXED ? -1 : desc->present != DRIFT_PRESENT_IMMEDIATE;
    if (!drift_window_open_egl(desc->window, &interval, error)) {
        return false;
    }
    gl->present = interval == 1 ? DRIFT_PRESENT_VSYNC : desc->present;
    egl->window = desc->window;
    egl->display = egl->GetCurrentDisplay();
    egl->surface = egl->GetCurrentSurface(EGL_DRAW);
    return egl->surface || drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                                      "the window has no EGL surface: use SDL 2.0.22 or later");
}

static bool choose_config(const platform *egl, EGLConfig *config)
{
    EGLint same_as_surface[] = {EGL_CONFIG_ID, 0, EGL_NONE};
    const EGLint any[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, 0, EGL_NONE};
    if (egl->surface) {
        egl->QuerySurface(egl->display, egl->surface, EGL_CONFIG_ID, &same_as_surface[1]);
    }
    EGLint count = 0;
    return egl->ChooseConfig(egl->display, egl->surface ? same_as_surface : any, config, 1,
                             &count) &&
           count > 0;
}

static bool make_current(const platform *egl)
{
    return egl->MakeCurrent(egl->display, egl->surface, egl->surface, egl->context);
}

// A robust context keeps wild indices within their buffers, and tells of a reset.
static bool create_context(platform *egl, drift_error *error)
{
    const EGLint robust[] = {EGL_CONTEXT_MAJOR_VERSION,
                             3,
                             EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT,
                             EGL_TRUE,
                             EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT,
                             EGL_LOSE_CONTEXT_ON_RESET_EXT,
                             EGL_NONE};
    const EGLint plain[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config = NULL;
    if (egl->BindAPI(EGL_OPENGL_ES_API) && choose_config(egl, &config)) {
        egl->context = egl->CreateContext(egl->display, config, NULL, robust);
        if (egl->context) {
            egl->GetResetStatus = (PFNGLGETGRAPHICSRESETSTATUSEXTPROC)egl->GetProcAddress(
                "glGetGraphicsResetStatusEXT");
        } else {
            egl->context = egl->CreateContext(egl->display, config, NULL, plain);
        }
    }
    return (egl->context && make_current(egl)) ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "no driver has GLES 3.0 (EGL error 0x%X): " ADVICE, egl->GetError());
}

#define LOAD_INTO(table, name)                                                                     \
    (table)->name = (__typeof__((table)->name))egl->GetProcAddress("gl" #name);                    \
    complete = complete & ((table)->name != NULL);
#define LOAD_GL(name) LOAD_INTO(gl, name)

static bool load_gl(drift_gl *gl, platform *egl, drift_error *error)
{
    bool complete = true;
    DRIFT_GL_FUNCTIONS(LOAD_GL)
    LOAD_INTO(egl, MapBufferRange)
    LOAD_INTO(egl, UnmapBuffer)
    LOAD_INTO(egl, GetString)
    return complete ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "the driver lacks part of GLES 3.0: " ADVICE);
}

static const char *text_of(const platform *egl, GLenum name)
{
    const char *text = (const char *)egl->GetString(name);
    return text ? text : "";
}

static bool has_extension(const platform *egl, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = strstr(text_of(egl, GL_EXTENSIONS), name); at;
         at = strstr(at + length, name)) {
        if (at[length] == ' ' || at[length] == '\0') {
            return true;
        }
    }
    return false;
}

static bool find_features(drift_gl_features *features, const platform *egl, drift_error *error)
{
    snprintf(features->device, sizeof(features->device), "%s", text_of(egl, GL_RENDERER));
    snprintf(features->driver, sizeof(features->driver), "%s", text_of(egl, GL_VERSION));
    features->float_targets = has_extension(egl, "GL_EXT_color_buffer_float");
    features->anisotropy = has_extension(egl, "GL_EXT_texture_filter_anisotropic");
    features->timers = has_extension(egl, "GL_EXT_disjoint_timer_query");
    features->s3tc = has_extension(egl, "GL_EXT_texture_compression_s3tc") &&
                     has_extension(egl, "GL_EXT_texture_compression_s3tc_srgb");
    features->rgtc = has_extension(egl, "GL_EXT_texture_compression_rgtc");
    features->bptc = has_extension(egl, "GL_EXT_texture_compression_bptc");
    features->etc2 = true; // as GLES 3.0 demands
    features->astc = has_extension(egl, "GL_KHR_texture_compression_astc_ldr");
    features->depth_from_zero = has_extension(egl, "GL_EXT_clip_control");
    if (features->depth_from_zero) {
        ((PFNGLCLIPCONTROLEXTPROC)egl->GetProcAddress("glClipControlEXT"))(GL_LOWER_LEFT_EXT,
                                                                           GL_ZERO_TO_ONE_EXT);
    }
    if (!drift_gpu_is_chosen(features->device)) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "DRIFT_GPU is \"%s\", and EGL offers only %s", getenv("DRIFT_GPU"),
                          features->device);
    }
    return features->float_targets ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "%s cannot draw to floats: it lacks EXT_color_buffer_float",
                      features->device);
}

bool drift_gl_open(drift_gl *gl, const drift_gpu_desc *desc, drift_error *error)
{
    platform *egl = drift_allocate(gl->allocator, 1, sizeof(*egl));
    gl->platform = egl;
    return load_egl(egl, error) &&
           (desc->window ? open_on_window(gl, desc, error) : open_off_screen(egl, error)) &&
           create_context(egl, error) && load_gl(gl, egl, error) &&
           find_features(&gl->features, egl, error);
}

void drift_gl_close(drift_gl *gl)
{
    platform *egl = gl->platform;
    if (egl->context) {
        egl->MakeCurrent(egl->display, NULL, NULL, NULL);
        egl->DestroyContext(egl->display, egl->context);
    }
    if (egl->window) {
        drift_window_close_egl(egl->window);
    }
    drift_library_close(egl->library);
    drift_free(gl->allocator, egl);
}

bool drift_gl_enter(drift_gl *gl)
{
    const platform *egl = gl->platform;
    if (drift_gpu_is_lost(gl->common)) {
        return false;
    }
    if (egl->GetCurrentContext() != egl->context && !make_current(egl)) {
        drift_gpu_lose(gl->common, "its context is gone, or belongs to another thread");
    } else if (egl->GetResetStatus && egl->GetResetStatus() != GL_NO_ERROR) {
        drift_gpu_lose(gl->common, "the driver reset it");
    }
    return !drift_gpu_is_lost(gl->common);
}

void drift_gl_present(drift_gl *gl)
{
    drift_window_swap_egl(gl->platform->window);
}

void drift_gl_copy_out(drift_gl *gl, void *bytes, size_t size)
{
    const platform *egl = gl->platform;
    const void *mapped =
        egl->MapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (mapped) {
        memcpy(bytes, mapped, size);
        egl->UnmapBuffer(GL_COPY_READ_BUFFER);
    } else {
        drift_gpu_lose(gl->common, "a readback could not be mapped");
    }
}
