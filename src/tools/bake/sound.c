// Baking a sound, to WAV or to Ogg Vorbis.
#include "content/sound/wav.h"
#include "tools/bake/baker.h"
#include "tools/bake/sounds/sounds.h"

#include <stdio.h>

static bool save_wav(drift_sound_source *source, const char *path, uint32_t width,
                     drift_error *error)
{
    float values[DRIFT_SOUND_PIECE * DRIFT_MAX_SOUND_CHANNELS];
    drift_wav_writer *writer = drift_wav_begin_as(NULL, path, &source->format, width, error);
    bool written = writer != NULL;
    for (uint32_t count = 1; written && count > 0;) {
        written = drift_sound_source_read(source, values, &count, error) &&
                  drift_wav_write(writer, values, count, error);
    }
    return drift_wav_end(writer, written, error) && written;
}

static bool save(drift_baker *baker, drift_sound_source *source)
{
    const bool as_is = baker->options.as_is;
    const bool to_vorbis = drift_path_has_extension(baker->output, ".ogg");
    // What has already lost so much gains nothing that can be heard from more than 16 bits.
    const uint32_t width = source->lossy && !as_is ? sizeof(int16_t) : source->width;
    const bool saved = to_vorbis ? drift_vorbis_save(source, baker->output, &baker->error)
                                 : save_wav(source, baker->output, width, &baker->error);
    if (saved && !as_is) {
        const drift_samples_format format = source->format;
        printf("%s: %s to %s, %.2f s of %u channel%s at %u Hz%s\n", baker->output,
               drift_sound_kind_name(source->kind),
               drift_sound_kind_name(to_vorbis ? DRIFT_SOUND_VORBIS : DRIFT_SOUND_WAV),
               (double)source->frames_read / format.rate, format.channels,
               drift_plural(format.channels), format.rate,
               format.loop_end ? ", with its loop marks" : "");
    }
    return saved;
}

bool drift_bake_sound(drift_baker *baker)
{
    drift_sound_source source = {0};
    const bool baked = drift_baker_choose_output(baker) &&
                       drift_sound_source_open(&source, baker->input, &baker->error) &&
                       drift_baker_prepare_to_save(baker) && save(baker, &source);
    drift_sound_source_close(&source);
    return baked;
}
