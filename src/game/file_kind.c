#include "game/file_kind.h"

#include "base/file.h"
#include "base/text.h"
#include "content/sound/kind.h"

#include <string.h>

enum {
    LONGEST_EXTENSION = 8
};

static const char *const scenes[] = {".json", ".jsonc", NULL};
static const char *const models[] = {".gltf", ".glb",  ".drft", ".fbx",   ".obj", ".stl",
                                     ".ply",  ".3mf",  ".dae",  ".blend", ".usd", ".usda",
                                     ".usdc", ".usdz", ".kn5",  NULL};
static const char *const images[] = {".png",  ".jpg",  ".jpeg", ".hdr", ".dds", ".ktx2",
                                     ".webp", ".avif", ".exr",  ".tga", ".bmp", NULL};

static bool is_among(const char *path, const char *const *extensions)
{
    while (*extensions && !drift_path_has_extension(path, *extensions)) {
        ++extensions;
    }
    return *extensions;
}

bool drift_names_model(const char *path, size_t length)
{
    char end[LONGEST_EXTENSION + 1] = "";
    const size_t kept = length < LONGEST_EXTENSION ? length : LONGEST_EXTENSION;
    memcpy(end, path + length - kept, kept);
    return is_among(end, models);
}

bool drift_names_image(const char *path)
{
    return is_among(path, images);
}

bool drift_names_sound(const char *path)
{
    return drift_has_sound_extension(path);
}

drift_file_kind drift_file_kind_of(const char *path, drift_error *error)
{
    if (drift_folder_exists(path) || is_among(path, scenes)) {
        return DRIFT_FILE_SCENE;
    }
    if (is_among(path, models) || is_among(path, images)) {
        return is_among(path, models) ? DRIFT_FILE_MODEL : DRIFT_FILE_IMAGE;
    }
    if (drift_file_exists(path) && drift_path_has_extension(path, ".drs")) {
        drift_fail(
            error, DRIFT_ERROR_UNSUPPORTED,
            "%s: this is a script; list it in a scene's \"scripts\", or use `drift script run`",
            path);
    } else if (drift_file_exists(path) && drift_names_sound(path)) {
        drift_fail(
            error, DRIFT_ERROR_UNSUPPORTED,
            "%s: this is a sound; name it in a scene's \"sound\" component, or use `drift info`",
            path);
    } else if (drift_file_exists(path)) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                   "%s: Drift does not read this kind of file; it reads scenes (.json) and models "
                   "(.gltf, .glb, .drft, .fbx, .obj, .stl, .ply, .3mf, .dae, .blend, .usd, .kn5)",
                   path);
    } else {
        drift_fail(error, DRIFT_ERROR_FILE, "%s: there is no such file or folder", path);
    }
    return DRIFT_FILE_UNKNOWN;
}
