#include "content/sound/ogg.h"
#include "content/sound/wav.h"
#include "tools/bake/sounds/sounds.h"

// libsndfile would play what there is of these, and say nothing.
static bool check_whole(const drift_sound_source *source, drift_bytes bytes, drift_error *error)
{
    drift_ogg ogg;
    if (drift_ogg_find(&ogg, bytes, "OpusHead")) {
        return drift_ogg_check(&ogg, source->path, error);
    }
    const bool sized = source->kind == DRIFT_SOUND_AIFF;
    return !sized || __builtin_bswap32(drift_little_endian(bytes.data + 4, 4)) <= bytes.size ||
           drift_fail(error, DRIFT_ERROR_FORMAT, "%s: the AIFF is cut short", source->path);
}

bool drift_sound_source_open(drift_sound_source *source, const char *path, drift_error *error)
{
    *source = (drift_sound_source){.path = path, .width = sizeof(float)};
    if (!drift_file_view_open(&source->view, NULL, path, "", error)) {
        return false;
    }
    const drift_bytes bytes =
        drift_sound_skip_tags((drift_bytes){source->view.data, source->view.size});
    source->kind = drift_sound_kind_of(bytes);
    source->lossy = source->kind == DRIFT_SOUND_VORBIS || source->kind == DRIFT_SOUND_OPUS ||
                    source->kind == DRIFT_SOUND_MP3;
    drift_error cause = {0};
    source->own = drift_sound_file_open(path, NULL, &cause);
    if (source->own) {
        drift_wav wav;
        if (source->kind == DRIFT_SOUND_WAV &&
            drift_wav_open(&wav, path, bytes, &source->format, error)) {
            source->width = drift_min_u32(drift_max_u32(wav.width, sizeof(int16_t)), sizeof(float));
        }
        source->format = drift_sound_file_format(source->own);
        return true;
    }
    if (cause.code != DRIFT_ERROR_UNCONVERTED) {
        return drift_fail(error, cause.code, "%s", cause.message);
    }
    if (!check_whole(source, bytes, error) || !drift_sndfile_open(source, bytes, error)) {
        return false;
    }
    drift_sound_read_loop(source->kind, bytes, &source->format);
    return drift_sound_check_format(path, &source->format, error);
}

bool drift_sound_source_read(drift_sound_source *source, float *values, uint32_t *count,
                             drift_error *error)
{
    *count = drift_min_u32(DRIFT_SOUND_PIECE, source->format.frames - source->frames_read);
    const bool read =
        source->own ? drift_sound_file_read(source->own, source->frames_read, *count, values, error)
                    : drift_sndfile_read(source, values, count, error);
    source->frames_read += *count;
    return read && (source->frames_read > 0 ||
                    drift_fail(error, DRIFT_ERROR_FORMAT, "%s: it holds no sound", source->path));
}

void drift_sound_source_close(drift_sound_source *source)
{
    drift_sound_file_close(source->own);
    drift_sndfile_close(source->library);
    drift_file_view_close(&source->view);
}
