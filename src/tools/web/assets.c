// A browser has no tools, so a file that needs them goes into a site converted, under its own name.
#include "content/image/formats.h"
#include "drift/samples.h"
#include "game/file_kind.h"
#include "tools/cache.h"
#include "tools/web/site.h"

#include <string.h>

enum {
    // A sound that is no larger than this as WAV is not worth a second lossy coding.
    LARGEST_SHIPPED_WAV = 128 << 10
};

static void ignore(void *user, drift_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static bool needs_tools(const drift_site_file *file, bool is_image)
{
    drift_error cause = {0};
    if (is_image) {
        drift_image_survey(&(drift_image_file){.name = file->source, .bytes = file->bytes}, &cause);
    } else {
        const drift_model_options options = {
            .logger = &(drift_logger){ignore, NULL}, .defer_images = true, .ignore_settings = true};
        drift_model_destroy(drift_model_load(file->source, &options, &cause));
    }
    return cause.code == DRIFT_ERROR_UNCONVERTED;
}

static bool convert_sound(drift_site *site, drift_site_file file, drift_error *error)
{
    drift_error cause = {0};
    drift_sound_file_close(drift_sound_file_open(file.source, NULL, &cause));
    if (cause.code != DRIFT_ERROR_UNCONVERTED) {
        return true;
    }
    const drift_model_options options = {0};
    char converted[DRIFT_PATH_SIZE];
    if (!drift_convert_in_cache(file.source, DRIFT_CONVERT_SOUND, &options, converted, error)) {
        return false;
    }
    if (!drift_file_read_up_to(&site->arena, converted, LARGEST_SHIPPED_WAV, &file.bytes, &cause) &&
        !(drift_convert_in_cache_to(file.source, ".ogg", &options, converted, error) &&
          drift_file_read(&site->arena, converted, &file.bytes, error))) {
        return false;
    }
    drift_site_put(site, file);
    return true;
}

bool drift_site_convert(drift_site *site, drift_site_file file, drift_error *error)
{
    if (drift_names_sound(file.path)) {
        return convert_sound(site, file, error);
    }
    const bool is_image = drift_names_image(file.path);
    if ((!is_image && !drift_names_model(file.path, strlen(file.path))) ||
        !needs_tools(&file, is_image)) {
        return true;
    }
    char converted[DRIFT_PATH_SIZE];
    const drift_conversion kind = is_image ? DRIFT_CONVERT_IMAGE : DRIFT_CONVERT_MODEL;
    if (!drift_convert_in_cache(file.source, kind, &(drift_model_options){0}, converted, error) ||
        !drift_file_read(&site->arena, converted, &file.bytes, error)) {
        return false;
    }
    drift_site_put(site, file);
    return true;
}
