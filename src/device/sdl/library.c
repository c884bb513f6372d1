// Loads SDL, for a window or for sound.
#include "device/sdl/sdl.h"

#define LOAD(name)                                                                                 \
    sdl->name = (__typeof__(sdl->name))drift_library_find(sdl->library, "SDL_" #name);             \
    missing = sdl->name ? missing : #name;

bool drift_sdl_load(drift_sdl *sdl, drift_error *error)
{
    sdl->library = drift_library_open("libSDL2-2.0.so.0", "libsdl2-2.0-0", error);
    if (!sdl->library) {
        return false;
    }
    const char *missing = NULL;
    DRIFT_SDL_FUNCTIONS(LOAD)
    if (missing) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "this SDL2 has no SDL_%s: update the package libsdl2-2.0-0", missing);
    }
    // SDL would turn SIGINT and SIGTERM into events, which a program that is loading never sees.
    sdl->SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return true;
}

void drift_sdl_unload(drift_sdl *sdl)
{
    if (sdl->started) {
        sdl->QuitSubSystem(sdl->started);
    }
    if (sdl->started && !sdl->WasInit(SDL_INIT_VIDEO | SDL_INIT_AUDIO)) {
        sdl->Quit();
    }
    drift_library_close(sdl->library);
}

bool drift_sdl_start(drift_sdl *sdl, uint32_t part)
{
    if (!(sdl->started & part) && sdl->Init(part) == 0) {
        sdl->started |= part;
    }
    return sdl->started & part;
}
