// MP3 by libmpg123 itself. Where a file does not state its length, libsndfile guesses it from the
// first frame and stops there, which can lose most of a song.
#include "content/sound/codec.h"
#include "tools/bake/sounds/sounds.h"

#if DRIFT_WITH_MPG123
#include <mpg123.h>

enum {
    LENGTH_REACH = 44 // bytes of the first frame, within which it says that it holds the length
};

static bool states_length(drift_bytes bytes)
{
    while (bytes.size > 0 && bytes.data[0] == 0) { // padding, after a tag
        bytes = (drift_bytes){bytes.data + 1, bytes.size - 1};
    }
    bool stated = false;
    for (size_t at = 0; at < LENGTH_REACH; ++at) {
        stated |= drift_bytes_have(bytes, at, "Xing") || drift_bytes_have(bytes, at, "Info");
    }
    return stated;
}

static bool read_mp3(drift_sound_source *source, float *values, uint32_t *count, drift_error *error)
{
    const size_t frame_size = source->format.channels * sizeof(float);
    size_t size = 0;
    const int result = mpg123_read(source->decoder, values, *count * frame_size, &size);
    *count = (uint32_t)(size / frame_size);
    return result == MPG123_OK || result == MPG123_NEED_MORE || result == MPG123_DONE ||
           drift_fail(error, DRIFT_ERROR_FORMAT, "%s: the MP3 is damaged: %s", source->path,
                      result == MPG123_NEW_FORMAT ? "its rate or its channels change part way"
                                                  : mpg123_strerror(source->decoder));
}

static void close_mp3(void *decoder)
{
    mpg123_delete(decoder);
}

bool drift_mp3_open(drift_sound_source *source, drift_bytes bytes, drift_error *error)
{
    mpg123_init();
    mpg123_handle *decoder = mpg123_new(NULL, NULL);
    source->decoder = decoder;
    source->read = read_mp3;
    source->close = close_mp3;
    long rate = 0;
    int channels = 0;
    const long flags = MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT;
    if (mpg123_param(decoder, MPG123_ADD_FLAGS, flags, 0) != MPG123_OK ||
        mpg123_open_feed(decoder) != MPG123_OK ||
        mpg123_feed(decoder, bytes.data, bytes.size) != MPG123_OK ||
        mpg123_getformat(decoder, &rate, &channels, NULL) != MPG123_OK) {
        return drift_fail(error, DRIFT_ERROR_FORMAT,
                          "%s: it starts as MP3, but is damaged or cut short", source->path);
    }
    source->format.rate = (uint32_t)rate;
    source->format.channels = (uint32_t)channels;
    drift_sound_source_expect(source, states_length(bytes) ? mpg123_length(decoder) : -1);
    return true;
}

#else

bool drift_mp3_open(drift_sound_source *source, drift_bytes bytes, drift_error *error)
{
    (void)bytes;
    return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "%s: to read MP3, install libmpg123-dev and build again", source->path);
}

#endif
