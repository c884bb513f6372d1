// Sounds made from noise. Whatever swells in them does so a whole number of times in a loop.
#include "content/sound/synthesis/kit.h"

#include <math.h>

#define LOWEST_HEARD 30.0f
// Three poles in a row are 3 dB down at this share of their corner.
#define THREE_POLE_CORNER 0.51f

#define CRACKLES_A_SECOND 16
#define BUBBLES_A_SECOND 130

// With no delay in its loop, so that it is stable at any corner.
typedef struct pole {
    float gain, memory;
} pole;

typedef struct resonator {
    float step, width, scale, first, second;
} resonator;

static float warp(float frequency)
{
    return (float)drift_tan(DRIFT_PI / DRIFT_AUDIO_RATE *
                            drift_min(frequency, DRIFT_HIGHEST_SYNTH_HZ));
}

static pole pole_at(float frequency)
{
    const float step = warp(frequency);
    return (pole){step / (1 + step), 0};
}

static float low_pass(pole *filter, float value)
{
    const float change = (value - filter->memory) * filter->gain;
    const float result = filter->memory + change;
    filter->memory = result + change;
    return result;
}

static float high_pass(pole *filter, float value)
{
    return value - low_pass(filter, value);
}

// `width` is the bandwidth over the frequency.
static void tune(resonator *filter, float frequency, float width)
{
    filter->step = warp(frequency);
    filter->width = width;
    filter->scale = 1 / (1 + filter->step * (filter->step + width));
}

static float resonate(resonator *filter, float value)
{
    const float rest = value * filter->width - filter->second;
    const float within = (filter->first + filter->step * rest) * filter->scale;
    filter->first = 2 * within - filter->first;
    filter->second += 2 * filter->step * within;
    return within;
}

static float white(drift_synth_note *note)
{
    return (float)(int32_t)drift_random_bits(&note->random) * 0x1p-31f;
}

static float chance(drift_synth_note *note)
{
    return drift_random_range(&note->random, 0, 1);
}

// From -1 to 1: three sines, which the seed shifts. `cycles` are those of the slowest.
static float swell(const drift_synth_note *note, uint32_t at, uint32_t cycles)
{
    static const float levels[] = {0.55f, 0.3f, 0.15f};
    const uint32_t rates[] = {cycles, 2 * cycles + 1, 5 * cycles + 2};
    const uint64_t fine = ((uint64_t)at << 24) / note->frames;
    float sum = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(levels); ++i) {
        const uint64_t entry = (fine * rates[i] * DRIFT_SYNTH_TABLE >> 24) +
                               (uint64_t)(note->layer->seed + cycles) * (i + 1) * 613;
        sum += levels[i] * note->sines[entry % DRIFT_SYNTH_TABLE];
    }
    return sum;
}

// In a loop, so many times that each takes about that long.
static uint32_t cycles_of(const drift_synth_note *note, float seconds)
{
    return 1 + (uint32_t)((float)note->frames / DRIFT_AUDIO_RATE / seconds);
}

// What the frequency is multiplied by at each block.
static float glide_of(const drift_synth_note *note)
{
    return (float)drift_pow(note->to / note->frequency, (double)DRIFT_SYNTH_BLOCK / note->frames);
}

void drift_make_noise(drift_synth_note *note)
{
    const float glide = glide_of(note);
    float frequency = note->frequency;
    pole poles[3] = {{0}};
    pole rumble = pole_at(LOWEST_HEARD);
    for (uint32_t at = 0; at < note->count; at += DRIFT_SYNTH_BLOCK) {
        if (at == 0 || glide != 1) {
            poles[0].gain = pole_at(frequency / THREE_POLE_CORNER).gain;
            poles[1].gain = poles[0].gain;
            poles[2].gain = poles[0].gain;
        }
        // A narrower band has less in it, which would make a sweep down a fade too.
        const float level = 1 / sqrtf(frequency);
        for (uint32_t i = at; i < at + DRIFT_SYNTH_BLOCK; ++i) {
            const float once = low_pass(&poles[0], level * white(note));
            note->values[i] = high_pass(&rumble, low_pass(&poles[2], low_pass(&poles[1], once)));
        }
        frequency *= glide;
    }
}

static void hiss(drift_synth_note *note, float low, float high)
{
    pole poles[] = {pole_at(low), pole_at(low), pole_at(high)};
    for (uint32_t i = 0; i < note->count; ++i) {
        note->values[i] =
            low_pass(&poles[2], high_pass(&poles[1], high_pass(&poles[0], white(note))));
    }
}

void drift_make_hat(drift_synth_note *note)
{
    hiss(note, note->frequency, 2 * note->layer->cutoff);
}

void drift_make_snare(drift_synth_note *note)
{
    hiss(note, 2 * note->frequency, note->layer->cutoff);
    drift_synth_ring(note->values, note->count, note->frequency, 0.7f, 20);
    drift_synth_ring(note->values, note->count, note->frequency * 1.72f, 0.35f, 35);
}

// Noise that catches and slips, through three modes of what is dragged.
void drift_make_scrape(drift_synth_note *note)
{
    static const float ratios[] = {1, 1.83f, 3.1f};
    const float glide = glide_of(note);
    float frequency = note->frequency;
    resonator modes[DRIFT_COUNT(ratios)] = {{0}};
    pole soft = pole_at(note->layer->cutoff);
    float grip = 1;
    for (uint32_t at = 0; at < note->count; at += DRIFT_SYNTH_BLOCK) {
        if (at % (4 * DRIFT_SYNTH_BLOCK) == 0) {
            const float wander = 1 + 0.06f * swell(note, at, cycles_of(note, 0.3f));
            for (uint32_t mode = 0; mode < DRIFT_COUNT(ratios); ++mode) {
                tune(&modes[mode], frequency * wander * ratios[mode], 0.14f);
            }
        }
        grip = chance(note) < 0.07f ? 0.4f + chance(note) : 0.88f * grip;
        for (uint32_t i = at; i < at + DRIFT_SYNTH_BLOCK; ++i) {
            const float push = white(note) * (0.3f + grip);
            const float ringing = resonate(&modes[0], push) + 0.7f * resonate(&modes[1], push) +
                                  0.45f * resonate(&modes[2], push);
            note->values[i] = low_pass(&soft, ringing + 0.08f * push);
        }
        frequency *= glide;
    }
}

// A burst of a few milliseconds, of which most are faint.
static void add_crackle(drift_synth_note *note, uint32_t at)
{
    const float size = chance(note);
    const float fade = 1 - 1 / (30 + 130 * chance(note));
    resonator body = {0};
    tune(&body, note->layer->cutoff * (0.2f + 0.6f * chance(note)), 1);
    float level = 0.15f + size * size * size;
    for (; at < note->count && level > 1e-3f; ++at) {
        note->values[at] += resonate(&body, level * white(note));
        level *= fade;
    }
}

// Its pitch rises as it nears the surface. The small ones are higher, fainter and shorter.
static void add_bubble(drift_synth_note *note, uint32_t at)
{
    const float small = chance(note);
    const float pitch = 0.45f + 2.6f * small * small;
    const float fade = 1 - pitch / 520;
    const float size = chance(note);
    float level = 0.3f * size * size / sqrtf(pitch);
    float step = drift_min(note->frequency * pitch, note->layer->cutoff) / DRIFT_AUDIO_RATE;
    const float rise = step * pitch / 4500;
    float phase = 0;
    for (float onset = 1; at < note->count && level > 1e-3f && step < 0.45f; ++at) {
        const uint32_t entry = (uint32_t)(phase * DRIFT_SYNTH_TABLE) % DRIFT_SYNTH_TABLE;
        note->values[at] += level * (1 - onset) * note->sines[entry];
        onset = onset > 1e-3f ? 0.97f * onset : 0;
        level *= fade;
        phase += step;
        step += rise;
    }
}

static void scatter(drift_synth_note *note, float a_second,
                    void (*add)(drift_synth_note *note, uint32_t at))
{
    for (uint32_t left = (uint32_t)(a_second * (float)note->count / DRIFT_AUDIO_RATE); left > 0;
         --left) {
        add(note, drift_random_below(&note->random, note->count));
    }
}

typedef struct bed {
    float swell_seconds;
    float level_swing, pitch_swing;
    float width;          // of its main band
    float rumble, breath; // the levels of a band below that, and of one above
    float level;
} bed;

static void lay_bed(drift_synth_note *note, const bed *kind)
{
    const uint32_t cycles = cycles_of(note, kind->swell_seconds);
    resonator body = {0};
    resonator below = {0};
    resonator above = {0};
    pole soft = pole_at(note->layer->cutoff);
    tune(&below, 0.25f * note->frequency, 1);
    tune(&above, 5 * note->frequency, 1.2f);
    for (uint32_t at = 0; at < note->count; at += DRIFT_SYNTH_BLOCK) {
        const float gust = swell(note, at, cycles);
        const float level = kind->level * (1 + kind->level_swing * gust);
        if (at % (4 * DRIFT_SYNTH_BLOCK) == 0) {
            tune(&body, note->frequency * (1 + kind->pitch_swing * gust), kind->width);
        }
        for (uint32_t i = at; i < at + DRIFT_SYNTH_BLOCK; ++i) {
            const float noise = white(note);
            const float bands = resonate(&body, noise) + kind->rumble * resonate(&below, noise) +
                                kind->breath * resonate(&above, noise);
            note->values[i] = level * low_pass(&soft, bands);
        }
    }
}

void drift_make_fire(drift_synth_note *note)
{
    lay_bed(note, &(bed){1.1f, 0.45f, 0.25f, 1.2f, 3, 0.08f, 0.35f});
    scatter(note, CRACKLES_A_SECOND, add_crackle);
}

void drift_make_wind(drift_synth_note *note)
{
    lay_bed(note, &(bed){6, 0.55f, 0.45f, 0.35f, 0.9f, 0.07f, 1});
}

void drift_make_water(drift_synth_note *note)
{
    lay_bed(note, &(bed){2.2f, 0.3f, 0.2f, 1.3f, 0.6f, 0.3f, 0.3f});
    scatter(note, BUBBLES_A_SECOND, add_bubble);
}
