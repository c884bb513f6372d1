// A voice's life in the mixer.
#include "view/audio/mixer/mixer.h"

void drift_mixer_end_voice(drift_mixer *mixer, drift_mixed_voice *voice)
{
    for (uint32_t i = 0; i < DRIFT_STREAM_PLACES; ++i) {
        drift_mixer_release(mixer, (drift_kept *)voice->clips[i]);
        voice->clips[i] = NULL;
    }
    drift_mixer_free_heads(mixer, voice);
    voice->phase = DRIFT_VOICE_ENDED;
    voice->wanted = false;
}

// From the newest, so that all the layers of some stems take theirs from the same restart.
static void take_over_layer(const drift_mixer *mixer, drift_mixed_voice *voice)
{
    uint32_t least_age = UINT32_MAX;
    for (const drift_mixed_voice *other = mixer->voices; other < mixer->voices + mixer->used_slots;
         ++other) {
        const uint32_t age = voice->serial - other->serial;
        if (age > 0 && age < least_age && other->phase != DRIFT_VOICE_ENDED &&
            other->start.layer == voice->start.layer) {
            least_age = age;
            voice->gains[DRIFT_VOICE_OWN] = other->gains[DRIFT_VOICE_OWN];
            voice->pitch = other->pitch;
        }
    }
}

void drift_mixer_play(drift_mixer *mixer, const drift_order *order)
{
    drift_mixed_voice *voice = &mixer->voices[order->target];
    const drift_voice_start *start = &order->start;
    drift_mixer_end_voice(mixer, voice);
    *voice = (drift_mixed_voice){
        .phase = DRIFT_VOICE_WAITING,
        .serial = order->id,
        .position = (int64_t)start->offset << DRIFT_POSITION_BITS,
        .start = *start,
        .start_frame = order->at,
        .fade_in = order->frames,
        .gains = {drift_ramp_still(start->gain), drift_ramp_still(1), drift_ramp_still(1)},
        .pitch = drift_ramp_still(start->pitch),
        .muffler.gain = 1};
    if (start->layer) {
        take_over_layer(mixer, voice);
    }
    if (start->clip) {
        voice->clips[0] = (drift_clip *)drift_mixer_find(mixer, start->clip);
        voice->clips[0]->kept.users += 1;
    }
}

// The frames of this block that lie before its start.
static uint32_t wait_of(const drift_mixer *mixer, const drift_mixed_voice *voice)
{
    const uint64_t clock = mixer->report.clock;
    return voice->start_frame > clock ? (uint32_t)(voice->start_frame - clock) : 0;
}

// It starts early, with the silence that lies before its first frame.
static void begin(const drift_mixer *mixer, drift_mixed_voice *voice)
{
    const uint32_t wait = wait_of(mixer, voice);
    const int64_t early = wait * (int64_t)voice->step;
    voice->position -= early;
    voice->played = -(double)early / (double)((int64_t)1 << DRIFT_POSITION_BITS);
    drift_ramp *life = &voice->gains[DRIFT_VOICE_LIFE];
    const bool fades = voice->fade_in > 0;
    if (fades && life->to == 0) {
        *life = drift_ramp_still(0); // It is stopped before it could be heard.
    } else if (fades) {
        *life = drift_ramp_still(0);
        drift_ramp_set(
            life, 1, (drift_ramp_timing){wait, drift_max_u32(voice->fade_in, DRIFT_SHORTEST_FADE)});
    }
}

static void prepare(const drift_mixer *mixer, drift_mixed_voice *voice)
{
    if (voice->phase == DRIFT_VOICE_WAITING &&
        voice->start_frame < mixer->report.clock + DRIFT_BLOCK_FRAMES) {
        voice->phase = DRIFT_VOICE_STARTING;
    }
    if (voice->phase < DRIFT_VOICE_STARTING) {
        return;
    }
    drift_voice_follow_aim(voice, voice->phase == DRIFT_VOICE_STARTING);
    drift_source_set_step(mixer, voice);
    if (voice->phase == DRIFT_VOICE_STARTING) {
        begin(mixer, voice);
    }
}

// False if it is not heard in this block.
static bool heed_choice(drift_mixer *mixer, drift_mixed_voice *voice)
{
    drift_ramp *heard = &voice->gains[DRIFT_VOICE_HEARD];
    if (voice->wanted && drift_ramp_is_silent(heard)) {
        drift_mixer_take_heads(mixer, voice);
    }
    if (voice->wanted != (heard->to > 0)) {
        // From anywhere but its sound's own start, it would click.
        const bool at_once = voice->phase == DRIFT_VOICE_STARTING &&
                             (voice->start.offset == 0 || voice->fade_in > 0);
        drift_ramp_set(
            heard, voice->wanted,
            (drift_ramp_timing){wait_of(mixer, voice), at_once ? 0 : DRIFT_SHORTEST_FADE});
    }
    if (drift_ramp_is_silent(heard)) {
        drift_mixer_free_heads(mixer, voice);
        return false;
    }
    return true;
}

static void mix(drift_mixer *mixer, drift_mixed_voice *voice)
{
    drift_stereo_block block;
    drift_signal signal = drift_voice_pan(mixer, voice, &block);
    const uint32_t sides = signal.sides[0] == signal.sides[1] ? 1 : 2;
    const float gain = drift_ramps_apply(voice->gains, DRIFT_VOICE_GAIN_COUNT, &block, sides);
    for (uint32_t side = 0; side < 2; ++side) {
        signal.first[side] *= gain;
        signal.last[side] *= gain;
    }
    drift_routes_mix(mixer, &voice->routes, &signal);
}

// False if it has reached its end.
static bool play_block(drift_mixer *mixer, drift_mixed_voice *voice)
{
    const bool paused = drift_ramp_is_silent(&voice->gains[DRIFT_VOICE_PRESENCE]);
    if (heed_choice(mixer, voice) && !paused) {
        mix(mixer, voice);
    }
    voice->phase = DRIFT_VOICE_PLAYING;
    return paused || drift_source_advance(voice);
}

static void step(drift_mixer *mixer, drift_mixed_voice *voice)
{
    const bool goes_on = voice->phase == DRIFT_VOICE_WAITING || play_block(mixer, voice);
    for (uint32_t i = 0; i < DRIFT_VOICE_GAIN_COUNT; ++i) {
        drift_ramp_advance(&voice->gains[i]);
    }
    drift_ramp_advance(&voice->pitch);
    drift_routes_advance(&voice->routes);
    if (!goes_on || drift_ramp_is_silent(&voice->gains[DRIFT_VOICE_LIFE])) {
        drift_mixer_end_voice(mixer, voice);
    }
}

void drift_mixer_mix_voices(drift_mixer *mixer)
{
    drift_mixed_voice *const end = mixer->voices + mixer->used_slots;
    for (drift_mixed_voice *voice = mixer->voices; voice < end; ++voice) {
        prepare(mixer, voice);
    }
    drift_mixer_choose_heard(mixer);
    // Those of the commonest filter go together, since two do not fit in the nearest cache.
    for (int quick = 0; quick < 2; ++quick) {
        for (drift_mixed_voice *voice = mixer->voices; voice < end; ++voice) {
            if (voice->phase != DRIFT_VOICE_ENDED &&
                (voice->filter == &mixer->resampler.quick) == quick) {
                step(mixer, voice);
            }
        }
    }
}
