#include "game/file_kind.h"

#include "base/file.h"

drift_file_kind drift_file_kind_of(const char *path, drift_error *error)
{
    static const struct {
        const char *extension;
        drift_file_kind kind;
    } known[] = {
        {".json", DRIFT_FILE_SCENE}, {".jsonc", DRIFT_FILE_SCENE}, {".gltf", DRIFT_FILE_MODEL},
        {".glb", DRIFT_FILE_MODEL},  {".png", DRIFT_FILE_IMAGE},   {".jpg", DRIFT_FILE_IMAGE},
        {".jpeg", DRIFT_FILE_IMAGE}, {".hdr", DRIFT_FILE_IMAGE},   {".dds", DRIFT_FILE_IMAGE},
        {".ktx2", DRIFT_FILE_IMAGE},
    };
    if (drift_folder_exists(path)) {
        return DRIFT_FILE_SCENE;
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(known); ++i) {
        if (drift_path_has_extension(path, known[i].extension)) {
            return known[i].kind;
        }
    }
    if (drift_file_exists(path) && drift_path_has_extension(path, ".drs")) {
        drift_fail(
            error, DRIFT_ERROR_UNSUPPORTED,
            "%s: this is a script; list it in a scene's \"scripts\", or use `drift script run`",
            path);
    } else if (drift_file_exists(path)) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                   "%s: Drift does not read this kind of file; it reads scenes (.json) and models "
                   "(.gltf, .glb)",
                   path);
    } else {
        drift_fail(error, DRIFT_ERROR_FILE, "%s: there is no such file or folder", path);
    }
    return DRIFT_FILE_UNKNOWN;
}
