// Sound files, whole or a piece at a time.
#include "base/file_view.h"
#include "base/memory.h"
#include "content/conversion.h"
#include "content/sound/kind.h"
#include "content/sound/vorbis.h"
#include "content/sound/wav.h"

struct drift_sound_file {
    const drift_allocator *allocator;
    drift_file_view view;
    drift_samples_format format;
    drift_wav wav;
    drift_vorbis *vorbis; // or it is a WAV
    char name[];
};

static bool read_headers(drift_sound_file *file, drift_error *error)
{
    const drift_bytes bytes =
        drift_sound_skip_tags((drift_bytes){file->view.data, file->view.size});
    const drift_sound_kind kind = drift_sound_kind_of(bytes);
    drift_ogg ogg;
    if (kind == DRIFT_SOUND_WAV) {
        return drift_wav_open(&file->wav, file->name, bytes, &file->format, error);
    }
    if (drift_ogg_find(&ogg, bytes, DRIFT_VORBIS_MARK)) {
        file->vorbis = drift_vorbis_open(file->allocator, file->name, ogg, &file->format, error);
        return file->vorbis != NULL;
    }
    if (kind >= DRIFT_SOUND_OPUS && kind <= DRIFT_SOUND_AU) {
        return drift_fail(error, DRIFT_ERROR_UNCONVERTED, "%s: it is %s, which only the tools read",
                          file->name, drift_sound_kind_name(kind));
    }
    return drift_fail(error, kind == DRIFT_SOUND_AAC ? DRIFT_ERROR_UNSUPPORTED : DRIFT_ERROR_FORMAT,
                      "%s: it is %s; Drift plays WAV, Ogg Vorbis, Opus, MP3 and FLAC", file->name,
                      file->view.size ? drift_sound_kind_name(kind) : "empty");
}

// It takes the view, even if it refuses.
static drift_sound_file *open_view(const char *name, drift_file_view view, drift_error *error)
{
    const size_t name_size = strlen(name) + 1;
    drift_sound_file *file = drift_allocate(view.allocator, 1, sizeof(*file) + name_size);
    file->allocator = view.allocator;
    file->view = view;
    memcpy(file->name, name, name_size);
    if (read_headers(file, error) && drift_sound_check_format(name, &file->format, error) &&
        (file->format.frames > 0 ||
         drift_fail(error, DRIFT_ERROR_FORMAT, "%s: it holds no sound", name))) {
        return file;
    }
    drift_sound_file_close(file);
    return NULL;
}

static drift_sound_file *open_path(const char *name, const char *path,
                                   const drift_samples_options *options, drift_error *error)
{
    drift_file_view view;
    if (!drift_file_view_open(&view, options->allocator, path, options->unmapped ? NULL : "",
                              error)) {
        return NULL;
    }
    return open_view(name, view, error);
}

drift_sound_file *drift_sound_file_open(const char *path, const drift_samples_options *options,
                                        drift_error *error)
{
    const drift_samples_options given = options ? *options : (drift_samples_options){0};
    const drift_model_options converting = {
        .allocator = given.allocator, .logger = given.logger, .convert = given.convert};
    drift_error cause = {0};
    char converted[DRIFT_PATH_SIZE];
    drift_sound_file *file = open_path(path, path, &given, &cause);
    if (!file && drift_convert_refused(path, DRIFT_CONVERT_SOUND, &converting, converted, &cause)) {
        file = open_path(path, converted, &given, &cause);
    }
    if (!file) {
        drift_fail(error, cause.code, "%s", cause.message);
    }
    return file;
}

drift_sound_file *drift_sound_file_from_bytes(const char *name, const void *bytes, size_t size,
                                              const drift_samples_options *options,
                                              drift_error *error)
{
    if (size > DRIFT_MAX_FILE_SIZE) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "%s: it is larger than the limit of %zu bytes", name,
                   DRIFT_MAX_FILE_SIZE);
        return NULL;
    }
    drift_file_view view;
    if (!drift_file_view_allocate(&view, options ? options->allocator : NULL, name, size, error)) {
        return NULL;
    }
    if (size > 0) {
        memcpy(view.data, bytes, size);
    }
    return open_view(name, view, error);
}

void drift_sound_file_close(drift_sound_file *file)
{
    if (file) {
        drift_vorbis_close(file->vorbis);
        drift_file_view_close(&file->view);
        drift_free(file->allocator, file);
    }
}

drift_samples_format drift_sound_file_format(const drift_sound_file *file)
{
    return file->format;
}

bool drift_sound_file_read(drift_sound_file *file, uint32_t first, uint32_t count, float *values,
                           drift_error *error)
{
    const size_t channels = file->format.channels;
    if (count == 0) {
        return true;
    }
    if (first > file->format.frames || count > file->format.frames - first) {
        memset(values, 0, sizeof(float) * count * channels);
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s: %u frames from %u are asked for, but it has %u", file->name, count,
                          first, file->format.frames);
    }
    if (!file->vorbis) {
        drift_wav_read(&file->wav, first * channels, count * channels, values);
        return true;
    }
    return drift_vorbis_read(file->vorbis, first, count, values) ||
           drift_fail(error, DRIFT_ERROR_FORMAT, "%s: its sound is damaged after frame %u",
                      file->name, first);
}

bool drift_sound_file_decode(drift_sound_file *file, drift_samples *samples, drift_error *error)
{
    *samples = (drift_samples){0};
    const drift_samples_format format = file->format;
    const uint64_t count = (uint64_t)format.frames * format.channels;
    float *values = count <= DRIFT_MAX_DECODED_VALUES
                        ? drift_try_reallocate(file->allocator, NULL, (size_t)count, sizeof(float))
                        : NULL;
    if (!values) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "%s: its %u frames are too many to hold at once; stream it", file->name,
                          format.frames);
    }
    *samples = (drift_samples){format, values, file->allocator};
    if (!drift_sound_file_read(file, 0, format.frames, values, error)) {
        drift_samples_release(samples);
        return false;
    }
    return true;
}

bool drift_samples_load(drift_samples *samples, const char *path,
                        const drift_samples_options *options, drift_error *error)
{
    *samples = (drift_samples){0};
    drift_sound_file *file = drift_sound_file_open(path, options, error);
    const bool loaded = file && drift_sound_file_decode(file, samples, error);
    drift_sound_file_close(file);
    return loaded;
}

void drift_samples_release(drift_samples *samples)
{
    drift_free(samples->allocator, samples->values);
    *samples = (drift_samples){0};
}
