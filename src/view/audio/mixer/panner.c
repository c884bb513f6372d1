// Takes a voice from its channels to two ears.
#include "view/audio/mixer/mixer.h"

#include <string.h>

// The share of the way that each goes in a block, for time constants of 12, 30 and 80 ms.
#define GAIN_PACE 0.2f
#define DOPPLER_PACE 0.085f
#define OCCLUSION_PACE 0.0328f
#define ARRIVED 1e-4f

// The weight of a field's directions against its whole, that gathers the most energy toward each.
#define DIRECTNESS 1.7320508f

static float follow(float value, float target, float pace)
{
    return fabsf(target - value) < ARRIVED ? target : drift_lerp(value, target, pace);
}

void drift_voice_follow_aim(drift_mixed_voice *voice, bool at_once)
{
    drift_aim *aimed = &voice->aimed;
    const drift_aim *aim = &voice->aim;
    if (at_once) {
        *aimed = *aim;
    } else {
        aimed->doppler = follow(aimed->doppler, aim->doppler, DOPPLER_PACE);
        aimed->occlusion = follow(aimed->occlusion, aim->occlusion, OCCLUSION_PACE);
    }
    drift_muffler_set(&voice->muffler, aimed->occlusion, at_once);
}

// The power is the same everywhere, and the middle has a gain of 1.
static float side_gain(float pan, uint32_t side)
{
    return sqrtf(drift_clamp(side ? 1 + pan : 1 - pan, 0, 2));
}

static void read_muffled(drift_mixer *mixer, drift_mixed_voice *voice, uint32_t channel,
                         float *block)
{
    drift_source_read(mixer, voice, channel, block);
    drift_muffle(&voice->muffler, channel == DRIFT_NONE ? 0 : channel, block);
}

static void add_speaker(drift_mixer *mixer, const drift_mixed_voice *voice, uint32_t speaker,
                        const float *feed, drift_vec3 place, drift_stereo_block *block)
{
    const drift_vec3 direction = drift_quat_rotate(voice->aim.turn, place);
    if (voice->head_count) {
        drift_stereo_block ears;
        drift_binaural_process(&mixer->heads[voice->heads[speaker]], feed, direction, &ears);
        drift_block_add(block->sides[0], ears.sides[0], 1, 1);
        drift_block_add(block->sides[1], ears.sides[1], 1, 1);
        return;
    }
    const float pan = drift_quat_rotate(voice->aimed.turn, place).x;
    for (uint32_t side = 0; side < 2; ++side) {
        drift_block_add(block->sides[side], feed, side_gain(pan, side),
                        side_gain(direction.x, side));
    }
}

// Through a speaker at each end of each of the world's axes. A source's gains in them sum to 1.
static void decode_field(drift_mixer *mixer, drift_mixed_voice *voice, drift_stereo_block *block)
{
    static const drift_vec3 axes[] = {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}; // in ACN's order
    const float share = 1 / (float)DRIFT_FIELD_SPEAKERS;
    float whole[DRIFT_BLOCK_FRAMES];
    float along[DRIFT_BLOCK_FRAMES];
    memset(block, 0, sizeof(*block));
    read_muffled(mixer, voice, 0, whole);
    for (uint32_t speaker = 0; speaker < DRIFT_FIELD_SPEAKERS; ++speaker) {
        const uint32_t axis = speaker / 2;
        const float sign = speaker % 2 ? -1 : 1;
        if (sign > 0) {
            read_muffled(mixer, voice, 1 + axis, along);
        }
        float feed[DRIFT_BLOCK_FRAMES] = {0};
        const float weight = sign * share * DIRECTNESS;
        drift_block_add(feed, whole, share, share);
        drift_block_add(feed, along, weight, weight);
        add_speaker(mixer, voice, speaker, feed, drift_vec3_scale(axes[axis], sign), block);
    }
    voice->aimed.turn = voice->aim.turn;
}

// Returns how many of the block's sides it has filled.
static uint32_t read_sides(drift_mixer *mixer, drift_mixed_voice *voice, drift_stereo_block *block)
{
    if (voice->start.form == DRIFT_FORM_FIELD) {
        decode_field(mixer, voice, block);
        return 2;
    }
    if (voice->head_count) {
        float source[DRIFT_BLOCK_FRAMES];
        read_muffled(mixer, voice, DRIFT_NONE, source);
        drift_binaural_process(&mixer->heads[voice->heads[0]], source, voice->aim.direction, block);
        return 2;
    }
    if (voice->start.form == DRIFT_FORM_POINT || voice->start.channels == 1) {
        read_muffled(mixer, voice, DRIFT_NONE, block->sides[0]);
        return 1;
    }
    read_muffled(mixer, voice, 0, block->sides[0]);
    read_muffled(mixer, voice, 1, block->sides[1]);
    return 2;
}

drift_signal drift_voice_pan(drift_mixer *mixer, drift_mixed_voice *voice,
                             drift_stereo_block *block)
{
    const uint32_t sides = read_sides(mixer, voice, block);
    const bool is_panned = voice->head_count == 0 && voice->start.form != DRIFT_FORM_FIELD;
    const bool afresh =
        voice->phase == DRIFT_VOICE_STARTING || voice->gains[DRIFT_VOICE_HEARD].value == 0;
    drift_signal signal = {.sides = {block->sides[0], block->sides[sides - 1]}};
    for (uint32_t side = 0; side < 2; ++side) {
        const float panned = is_panned ? side_gain(voice->aim.direction.x, side) : 1;
        // Two channels are only balanced.
        const float target =
            voice->aim.gain * voice->muffler.gain * (sides == 2 ? drift_min(panned, 1) : panned);
        signal.first[side] = afresh ? target : voice->sides[side];
        signal.last[side] = follow(signal.first[side], target, GAIN_PACE);
        voice->sides[side] = signal.last[side];
    }
    return signal;
}
