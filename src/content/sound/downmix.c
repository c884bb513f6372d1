// Any layout of speakers as two, after ITU-R BS.775.
#include "content/sound/codec.h"

#define HALF_POWER 0.70710678f

// By the bits of a WAV's mask.
static const drift_vec2 speaker_shares[] = {
    {1, 0},                   // front
    {0, 1},                   //
    {HALF_POWER, HALF_POWER}, // centre
    {0, 0},                   // subwoofer
    {HALF_POWER, 0},          // back
    {0, HALF_POWER},          //
    {0.9239f, 0.3827f},       // beside the centre
    {0.3827f, 0.9239f},       //
    {0.5f, 0.5f},             // back centre
    {HALF_POWER, 0},          // side
    {0, HALF_POWER},          //
    {0.5f, 0.5f},             // overhead
    {HALF_POWER, 0},          // top front
    {0.5f, 0.5f},             //
    {0, HALF_POWER},          //
    {0.5f, 0},                // top back
    {0.3536f, 0.3536f},       //
    {0, 0.5f},                //
};

void drift_samples_stereo_shares(const drift_samples_format *format,
                                 drift_vec2 shares[DRIFT_MAX_SOUND_CHANNELS])
{
    memset(shares, 0, DRIFT_MAX_SOUND_CHANNELS * sizeof(*shares));
    const uint32_t channels = drift_min_u32(format->channels, DRIFT_MAX_SOUND_CHANNELS);
    if (channels == 1) {
        shares[0] = (drift_vec2){1, 1};
        return;
    }
    const uint32_t speakers = format->speakers ? format->speakers : drift_usual_speakers(channels);
    uint32_t channel = 0;
    for (uint32_t bit = 0; bit < DRIFT_COUNT(speaker_shares) && channel < channels; ++bit) {
        if (speakers >> bit & 1) {
            shares[channel++] = speaker_shares[bit];
        }
    }
    // Those with no speaker go to each side in turn.
    for (; channel < channels; ++channel) {
        shares[channel] = speaker_shares[channel % 2];
    }
    drift_vec2 sum = {0, 0};
    for (channel = 0; channel < channels; ++channel) {
        sum.x += shares[channel].x;
        sum.y += shares[channel].y;
    }
    const float most = drift_max(1, drift_max(sum.x, sum.y));
    for (channel = 0; channel < channels; ++channel) {
        shares[channel].x /= most;
        shares[channel].y /= most;
    }
}
