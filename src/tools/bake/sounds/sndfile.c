// Opus, MP3, FLAC and the rarer kinds, by libsndfile.
#include "content/sound/codec.h"
#include "tools/bake/sounds/sounds.h"

#if DRIFT_WITH_SNDFILE
#include <sndfile.h>
#include <stdio.h>

enum {
    OPUS_RATE = 48000,
    MP3_HEADER_REACH = 44, // within which the first frame says that it holds the length
};

typedef struct drift_sndfile {
    SNDFILE *file;
    drift_bytes bytes;
    sf_count_t at;
    bool length_known;
} drift_sndfile;

static sf_count_t length_of(void *user)
{
    return (sf_count_t)((drift_sndfile *)user)->bytes.size;
}

static sf_count_t tell(void *user)
{
    return ((drift_sndfile *)user)->at;
}

static sf_count_t seek(sf_count_t offset, int whence, void *user)
{
    drift_sndfile *library = user;
    const sf_count_t from = whence == SEEK_SET   ? 0
                            : whence == SEEK_CUR ? tell(user)
                                                 : length_of(user);
    if (offset < -from || offset > INT64_MAX - from) {
        return -1;
    }
    library->at = from + offset;
    return library->at;
}

static sf_count_t read_bytes(void *bytes, sf_count_t count, void *user)
{
    drift_sndfile *library = user;
    const sf_count_t left = length_of(user) - library->at;
    count = count < left ? count : left;
    if (count <= 0) {
        return 0;
    }
    memcpy(bytes, library->bytes.data + library->at, (size_t)count);
    library->at += count;
    return count;
}

static bool mp3_states_length(drift_bytes bytes)
{
    bool stated = false;
    for (size_t at = 0; at < MP3_HEADER_REACH; ++at) {
        stated |= drift_bytes_have(bytes, at, "Xing") || drift_bytes_have(bytes, at, "Info");
    }
    return stated;
}

static uint32_t width_for(int coding)
{
    switch (coding) {
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8:
    case SF_FORMAT_PCM_16:
    case SF_FORMAT_ULAW:
    case SF_FORMAT_ALAW:
    case SF_FORMAT_IMA_ADPCM:
    case SF_FORMAT_MS_ADPCM:
    case SF_FORMAT_GSM610:
        return sizeof(int16_t);
    case SF_FORMAT_PCM_24:
        return 3;
    default:
        return sizeof(float);
    }
}

bool drift_sndfile_open(drift_sound_source *source, drift_bytes bytes, drift_error *error)
{
    while (bytes.size > 0 && bytes.data[0] == 0) { // padding, after an MP3's tag
        bytes = (drift_bytes){bytes.data + 1, bytes.size - 1};
    }
    drift_sndfile *library = drift_allocate(NULL, 1, sizeof(*library));
    source->library = library;
    library->bytes = bytes;
    SF_VIRTUAL_IO functions = {length_of, seek, read_bytes, NULL, tell};
    SF_INFO info = {0};
    library->file = sf_open_virtual(&functions, SFM_READ, &info, library);
    if (!library->file) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: it starts as %s, but cannot be read: %s",
                          source->path, drift_sound_kind_name(source->kind), sf_strerror(NULL));
    }
    if (source->kind == DRIFT_SOUND_OPUS) {
        sf_command(library->file, SFC_SET_ORIGINAL_SAMPLERATE, &(int){OPUS_RATE}, sizeof(int));
        sf_command(library->file, SFC_GET_CURRENT_SF_INFO, &info, sizeof(info));
    }
    library->length_known =
        info.frames <= UINT32_MAX && (source->kind != DRIFT_SOUND_MP3 || mp3_states_length(bytes));
    source->width = width_for(info.format & SF_FORMAT_SUBMASK);
    source->format = (drift_samples_format){
        .rate = (uint32_t)info.samplerate,
        .channels = (uint32_t)info.channels,
        .frames = library->length_known ? (uint32_t)info.frames : DRIFT_MAX_SOUND_FRAMES};
    SF_INSTRUMENT instrument = {0};
    if (sf_command(library->file, SFC_GET_INSTRUMENT, &instrument, sizeof(instrument)) &&
        instrument.loop_count > 0 && instrument.loops[0].mode != SF_LOOP_NONE) {
        source->format.loop_start = instrument.loops[0].start;
        source->format.loop_end = instrument.loops[0].end;
    }
    return true;
}

bool drift_sndfile_read(drift_sound_source *source, float *values, uint32_t *count,
                        drift_error *error)
{
    const drift_sndfile *library = source->library;
    const uint32_t wanted = *count;
    *count = (uint32_t)sf_readf_float(library->file, values, wanted);
    if (sf_error(library->file) || (*count < wanted && library->length_known)) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: the %s is damaged or cut short at %.2f s",
                          source->path, drift_sound_kind_name(source->kind),
                          (double)(source->frames_read + *count) / source->format.rate);
    }
    const uint32_t channels = source->format.channels;
    for (size_t i = 0; source->kind == DRIFT_SOUND_OPUS && i < *count; ++i) {
        float frame[DRIFT_MAX_SOUND_CHANNELS];
        memcpy(frame, values + i * channels, channels * sizeof(float));
        for (uint32_t channel = 0; channel < channels; ++channel) {
            values[i * channels + channel] = frame[drift_ogg_channel(channels, channel)];
        }
    }
    return true;
}

void drift_sndfile_close(drift_sndfile *library)
{
    if (library && library->file) {
        sf_close(library->file);
    }
    drift_free(NULL, library);
}

#else

bool drift_sndfile_open(drift_sound_source *source, drift_bytes bytes, drift_error *error)
{
    (void)bytes;
    return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "%s: to read this %s, install libsndfile1-dev and build again", source->path,
                      drift_sound_kind_name(source->kind));
}

bool drift_sndfile_read(drift_sound_source *source, float *values, uint32_t *count,
                        drift_error *error)
{
    (void)values;
    *count = 0;
    return drift_sndfile_open(source, (drift_bytes){0}, error);
}

void drift_sndfile_close(struct drift_sndfile *library)
{
    (void)library;
}

#endif
