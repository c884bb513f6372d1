#include "content/conversion.h"

#include "base/file.h"

#include <string.h>

const char *drift_conversion_extension(drift_conversion kind)
{
    return kind == DRIFT_CONVERT_MODEL ? ".drft" : kind == DRIFT_CONVERT_IMAGE ? ".ktx2" : ".wav";
}

bool drift_convert_refused(const char *path, drift_conversion kind,
                           const drift_model_options *options, char converted[DRIFT_PATH_SIZE],
                           drift_error *cause)
{
    if (cause->code != DRIFT_ERROR_UNCONVERTED) {
        return false;
    }
    if (options->convert) {
        return options->convert(path, kind, options, converted, cause);
    }
    const char *dot = strrchr(drift_path_name(path), '.');
    const int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    const char *extension = drift_conversion_extension(kind);
    return drift_fail(cause, cause->code, "%s; convert it with: drift bake \"%s\" -o \"%.*s%s%s\"",
                      cause->message, path, stem, path,
                      drift_path_has_extension(path, extension) ? ".baked" : "", extension);
}
