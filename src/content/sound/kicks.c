// A kick is a sudden rise in the lowest bands, less what the bands above them explain, that soon
// falls again: a note that is held does not.
#include "content/sound/codec.h"
#include "drift/rhythm.h"

#include <math.h>

enum {
    HOPS_A_SECOND = 200,
    LEAST_HOPS_APART = 15, // the first whole number past 74 ms
    MOST_HOPS_TO_FALL = 26,
    HUM_FRAMES = 16, // in half a cycle
};

enum {
    UPPER_BASS = 3,
    MIDDLE_BAND = 5,
    HIGH_BAND,
    WHOLE_BASS, // it stays level when a bass line only changes its note
};

static const struct {
    float low, high; // Hz
    float weight;
} bands[DRIFT_KICK_BANDS] = {
    {40, 60, 0.35f},
    {60, 100, 0.45f},
    {75, 110, 0.2f},
    {95, 180, -0.55f * 0.68f},
    {180, 420, -0.55f * 0.22f},
    {500, 2500, -0.55f * 0.08f},
    {5000, 12000, 0},
    {35, 150, 0},
};

// Two like filters in a row have the stated band if each is this much wider.
#define WIDENING 1.554f
#define HIGHEST_CENTRE 0.4f // of the rate
// Far below hearing, and its square is far above the numbers that are slow to work with.
#define TINY 1e-10f

// Shares that an envelope moves in a hop.
#define FAST 0.4f
#define SLOW 0.05f
#define USUAL 0.005f
#define PEAK_FADE 0.001f
#define PULSE_FADE 0.04f
#define LEVEL_RISE 0.3f
#define LEVEL_FALL 0.04f

// What an onset must pass.
#define QUIETEST_ONSET 0.001f
#define SHARE_OF_PEAK 0.3f
#define TIMES_USUAL 2.0f
#define BASS_RISE 1.3f
#define BASS_FALL 0.8f
#define SHARE_OF_TREBLE 0.3f

// The amplitude at which the level reads a half.
#define HALF_LEVEL 0.12f

void drift_kick_detector_start(drift_kick_detector *detector, uint32_t rate)
{
    rate = drift_max_u32(rate, DRIFT_LOWEST_SAMPLE_RATE);
    *detector = (drift_kick_detector){
        .hop_frames = rate / HOPS_A_SECOND, .hops_since_kick = LEAST_HOPS_APART, .hum = TINY};
    for (uint32_t band = 0; band < DRIFT_KICK_BANDS; ++band) {
        const float centre = sqrtf(bands[band].low * bands[band].high);
        const float share = drift_min(centre / (float)rate, HIGHEST_CENTRE);
        const float step = (float)drift_tan(DRIFT_PI * share);
        const float width = WIDENING * (bands[band].high - bands[band].low) / centre;
        detector->step[band] = step;
        detector->width[band] = width;
        detector->scale[band] = 1 / (1 + step * (step + width));
    }
}

// State-variable filters. The band's output squared, less the product of the other two, is the
// square of a tone's amplitude at every instant, so that even 40 Hz needs little smoothing.
static void filter(drift_kick_detector *restrict detector, const float *restrict values,
                   uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        // In silence the filters hum with this, and so never decay into those numbers.
        detector->hum = (detector->frames_heard + i) % HUM_FRAMES ? detector->hum : -detector->hum;
        const float value = drift_sound_tame(values[i]) + detector->hum;
        for (uint32_t band = 0; band < DRIFT_KICK_BANDS; ++band) {
            const float step = detector->step[band];
            const float width = detector->width[band];
            const float scale = detector->scale[band];
            float input = value;
            float power = 0;
#pragma GCC unroll 2
            for (uint32_t stage = 0; stage < 2; ++stage) {
                const float first = detector->memory[stage][0][band];
                const float second = detector->memory[stage][1][band];
                const float above = (input * width - (width + step) * first - second) * scale;
                const float within = first + step * above;
                const float below = second + step * within;
                detector->memory[stage][0][band] = within + step * above;
                detector->memory[stage][1][band] = below + step * within;
                power = within * within - above * below;
                input = within;
            }
            detector->power[band] += power;
        }
    }
}

static void approach(float *envelope, float target, float share)
{
    *envelope += share * (target - *envelope);
    *envelope = *envelope < TINY ? 0 : *envelope;
}

// The count waits for the bass to fall. The pulse does not, or lights would be late.
static void follow_candidate(drift_kick_detector *detector, float onset)
{
    const float bass = detector->bass;
    detector->strength = drift_max(detector->strength, onset);
    const float pulse = detector->strength / drift_max(detector->peak, detector->strength);
    detector->kicks.pulse = drift_max(detector->kicks.pulse, pulse);
    detector->highest_bass = drift_max(detector->highest_bass, bass);
    ++detector->candidate_hops;
    if (bass < BASS_FALL * detector->highest_bass) {
        detector->peak = drift_max(detector->peak, detector->strength);
        ++detector->kicks.count;
        detector->hops_since_kick = detector->candidate_hops;
        detector->candidate_hops = 0;
    } else if (detector->candidate_hops > MOST_HOPS_TO_FALL) {
        detector->candidate_hops = 0;
    }
}

static void finish_hop(drift_kick_detector *detector)
{
    float low = 0;
    for (uint32_t band = 0; band < DRIFT_KICK_BANDS; ++band) {
        const float power = drift_max(detector->power[band], 0) / (float)detector->hop_frames;
        detector->power[band] = 0;
        approach(&detector->fast[band], sqrtf(power), FAST);
        low += bands[band].weight * detector->fast[band];
    }
    // Smoothed again, as a note's overtones beat with each other.
    approach(&detector->bass, detector->fast[WHOLE_BASS], FAST);
    const float bass = detector->bass;
    const float treble = detector->fast[MIDDLE_BAND] + detector->fast[HIGH_BAND];
    low = drift_max(low, 0);
    detector->thump = detector->fast[WHOLE_BASS] + detector->fast[UPPER_BASS];
    const float onset = drift_max(low - detector->slow_low, 0);
    const float least = drift_max(drift_max(QUIETEST_ONSET, SHARE_OF_PEAK * detector->peak),
                                  TIMES_USUAL * detector->usual_onset);
    const bool rising =
        onset > least && bass > BASS_RISE * detector->slow_bass && bass > SHARE_OF_TREBLE * treble;
    detector->hops_since_kick = drift_min_u32(detector->hops_since_kick + 1, HOPS_A_SECOND);
    approach(&detector->kicks.pulse, 0, PULSE_FADE);
    if (detector->candidate_hops) {
        follow_candidate(detector, onset);
    } else if (rising && !detector->rising && detector->hops_since_kick >= LEAST_HOPS_APART) {
        detector->candidate_hops = 1;
        detector->strength = onset;
        detector->highest_bass = bass;
    }
    detector->rising = rising;
    approach(&detector->slow_low, low, SLOW);
    approach(&detector->slow_bass, bass, SLOW);
    approach(&detector->usual_onset, onset, USUAL);
    approach(&detector->peak, 0, PEAK_FADE);
    const float level = treble / (treble + HALF_LEVEL);
    approach(&detector->kicks.level, level,
             level > detector->kicks.level ? LEVEL_RISE : LEVEL_FALL);
}

void drift_kick_detector_hear(drift_kick_detector *detector, const float *values, uint32_t count)
{
    while (count > 0) {
        const uint32_t now = drift_min_u32(count, detector->hop_frames - detector->frames_heard);
        filter(detector, values, now);
        values += now;
        count -= now;
        detector->frames_heard += now;
        if (detector->frames_heard == detector->hop_frames) {
            detector->frames_heard = 0;
            finish_hop(detector);
        }
    }
}
