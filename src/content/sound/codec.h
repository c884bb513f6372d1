// What the readers of each kind of sound file share.
#ifndef DRIFT_CONTENT_SOUND_CODEC_H
#define DRIFT_CONTENT_SOUND_CODEC_H

#include "base/bytes.h"
#include "base/file.h"
#include "drift/samples.h"

#include <string.h>

// The bits of drift_samples_format.speakers.
enum {
    DRIFT_FRONT_PAIR = 0x3,
    DRIFT_FRONT_CENTRE = 0x4,
    DRIFT_SUBWOOFER = 0x8,
    DRIFT_BACK_PAIR = 0x30,
    DRIFT_BACK_CENTRE = 0x100,
    DRIFT_SIDE_PAIR = 0x600,
};
// 0 for more than eight, which have none.
uint32_t drift_usual_speakers(uint32_t channels);
// Where in a frame of Vorbis or Opus the channel is that WAV has at `channel`.
uint32_t drift_ogg_channel(uint32_t channels, uint32_t channel);

// What follows any ID3 tags.
drift_bytes drift_sound_skip_tags(drift_bytes bytes);
// Reads LOOPSTART, and LOOPLENGTH or LOOPEND, from comments in Vorbis's form, which Opus and FLAC
// share. False if they are malformed.
bool drift_sound_read_comments(drift_bytes comments, drift_samples_format *format);
// Refuses what is past the limits, and drops loop marks that make no sense.
bool drift_sound_check_format(const char *name, drift_samples_format *format, drift_error *error);

// Silence for what is not a number, and a bound that keeps sums of the rest finite.
static inline float drift_sound_tame(double value)
{
    const double loudest = DRIFT_LOUDEST_SAMPLE;
    if (value >= -loudest && value <= loudest) {
        return (float)value;
    }
    return value - value != 0 ? 0 : (float)(value < 0 ? -loudest : loudest);
}

#endif
