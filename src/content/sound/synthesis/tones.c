// Sounds with a pitch. All are sums of sines below the limit of hearing, so that none aliases.
#include "base/wide.h"
#include "content/sound/synthesis/kit.h"

#include <math.h>

enum {
    FRACTION_BITS = 21, // of a phase, below those that choose an entry of a table
    MOST_HARMONICS = 96,
    STRING_HARMONICS = 14,
};
_Static_assert(DRIFT_SYNTH_TABLE == 1 << (32 - FRACTION_BITS), "a phase wraps with its table");

#define TURN 0x1p64
#define NEPERS_TO_SILENCE 12.0f
#define PLUCKED_AT 0.23f // of the string's length
#define KICK_GLIDE_SECONDS 0.03f

typedef struct partial {
    float ratio, level;
    float decay; // nepers in the whole note, beyond those of its envelope
} partial;

// As a two-pole low-pass would leave an overtone.
static float softening(const drift_synth_note *note, float frequency)
{
    const float ratio = frequency / note->layer->cutoff;
    return 1 / sqrtf(1 + ratio * ratio * ratio * ratio);
}

static float harmonic_level(drift_synth_wave wave, uint32_t harmonic)
{
    const float share = 1 / (float)harmonic;
    if (wave == DRIFT_WAVE_SAW || harmonic == 1) {
        return share;
    }
    if (wave == DRIFT_WAVE_SINE || harmonic % 2 == 0) {
        return 0;
    }
    return wave == DRIFT_WAVE_SQUARE ? share : harmonic % 4 == 1 ? share * share : -share * share;
}

static void build_wave(const drift_synth_note *note, float table[DRIFT_SYNTH_TABLE])
{
    const float highest = drift_max(note->frequency, note->to);
    memset(table, 0, DRIFT_SYNTH_TABLE * sizeof(*table));
    for (uint32_t harmonic = 1; harmonic <= MOST_HARMONICS; ++harmonic) {
        const float frequency = highest * (float)harmonic;
        const float level =
            harmonic_level(note->layer->wave, harmonic) * softening(note, frequency);
        if (level == 0 || frequency > DRIFT_HIGHEST_SYNTH_HZ) {
            continue;
        }
        for (uint32_t i = 0; i < DRIFT_SYNTH_TABLE; ++i) {
            table[i] += level * note->sines[i * harmonic % DRIFT_SYNTH_TABLE];
        }
    }
}

// One block. Returns the phase after it.
static uint64_t play_table(float *values, const float *table, uint64_t phase, double frequency)
{
    const uint64_t step = (uint64_t)(frequency * (TURN / DRIFT_AUDIO_RATE));
    for (uint32_t i = 0; i < DRIFT_SYNTH_BLOCK; ++i) {
        const uint32_t top = (uint32_t)(phase >> 32);
        const uint32_t entry = top >> FRACTION_BITS;
        const float fraction = (float)(top % (1u << FRACTION_BITS)) / (1u << FRACTION_BITS);
        values[i] = drift_lerp(table[entry], table[(entry + 1) % DRIFT_SYNTH_TABLE], fraction);
        phase += step;
    }
    return phase;
}

void drift_make_tone(drift_synth_note *note)
{
    float table[DRIFT_SYNTH_TABLE];
    build_wave(note, table);
    const double glide =
        drift_pow(note->to / note->frequency, (double)DRIFT_SYNTH_BLOCK / note->frames);
    double frequency = note->frequency;
    if (note->count > note->frames) {
        const double a_cycle = (double)DRIFT_AUDIO_RATE / note->frames;
        frequency = a_cycle * floor(frequency / a_cycle + (frequency < a_cycle ? 1 : 0.5));
    }
    uint64_t phase = 0;
    for (uint32_t at = 0; at < note->count; at += DRIFT_SYNTH_BLOCK) {
        phase = play_table(note->values + at, table, phase, frequency);
        frequency *= glide;
    }
}

void drift_make_kick(drift_synth_note *note)
{
    const float glide =
        (float)drift_exp(-DRIFT_SYNTH_BLOCK / (KICK_GLIDE_SECONDS * DRIFT_AUDIO_RATE));
    float frequency = note->frequency;
    uint64_t phase = 0;
    for (uint32_t at = 0; at < note->count; at += DRIFT_SYNTH_BLOCK) {
        phase = play_table(note->values + at, note->sines, phase, frequency);
        frequency = drift_lerp(note->to, frequency, glide);
    }
    // The beater, which is all that a small speaker gives of it.
    static const partial beater[] = {{2.3f, 0.3f, 70}, {5.1f, 0.2f, 150}, {13, 0.15f, 300}};
    for (uint32_t i = 0; i < DRIFT_COUNT(beater); ++i) {
        const float pitch = note->frequency * beater[i].ratio;
        drift_synth_ring(note->values, note->count, pitch, beater[i].level * softening(note, pitch),
                         beater[i].decay);
    }
}

// Each lane holds one frame of a complex number, which turns and shrinks by as many frames a step.
void drift_synth_ring(float *values, uint32_t count, float frequency, float level, float decay)
{
    if (frequency > DRIFT_HIGHEST_SYNTH_HZ) {
        return;
    }
    if (decay * (float)count > NEPERS_TO_SILENCE * DRIFT_AUDIO_RATE) {
        count = (uint32_t)(NEPERS_TO_SILENCE * DRIFT_AUDIO_RATE / decay);
    }
    const double angle = 2 * DRIFT_PI * frequency / DRIFT_AUDIO_RATE;
    const double shrink = drift_exp(-decay / DRIFT_AUDIO_RATE);
    const double turn[2] = {shrink * drift_cos(angle), shrink * drift_sin(angle)};
    double power[2] = {1, 0};
    float starts[2][DRIFT_LANES];
    for (uint32_t lane = 0; lane < DRIFT_LANES; ++lane) {
        starts[0][lane] = level * (float)power[0];
        starts[1][lane] = level * (float)power[1];
        const double real = power[0] * turn[0] - power[1] * turn[1];
        power[1] = power[0] * turn[1] + power[1] * turn[0];
        power[0] = real;
    }
    const drift_wide cosine = drift_wide_splat((float)power[0]);
    const drift_wide sine = drift_wide_splat((float)power[1]);
    drift_wide real = drift_wide_load(starts[0]);
    drift_wide imaginary = drift_wide_load(starts[1]);
    for (uint32_t at = 0; at < count; at += DRIFT_LANES) {
        drift_wide_store(values + at, drift_wide_add(drift_wide_load(values + at), imaginary));
        const drift_wide next = drift_wide_subtract(drift_wide_multiply(real, cosine),
                                                    drift_wide_multiply(imaginary, sine));
        imaginary = drift_wide_add_scaled(drift_wide_multiply(real, sine), imaginary, cosine);
        real = next;
    }
}

static void strike(drift_synth_note *note, const partial *partials, uint32_t count)
{
    const float seconds = (float)note->frames / DRIFT_AUDIO_RATE;
    for (uint32_t i = 0; i < count; ++i) {
        const float frequency = note->frequency * partials[i].ratio;
        drift_synth_ring(note->values, note->count, frequency,
                         partials[i].level * softening(note, frequency),
                         partials[i].decay / seconds);
    }
}

void drift_make_pluck(drift_synth_note *note)
{
    partial partials[STRING_HARMONICS];
    for (uint32_t i = 0; i < STRING_HARMONICS; ++i) {
        const float harmonic = (float)(i + 1);
        const float level = (float)drift_sin(DRIFT_PIF * PLUCKED_AT * harmonic) / harmonic;
        partials[i] = (partial){harmonic, level, (float)i * (1.5f + 0.15f * (float)i)};
    }
    strike(note, partials, STRING_HARMONICS);
}

void drift_make_bell(drift_synth_note *note)
{
    // Near enough to harmonics to carry a tune; the second makes it shimmer.
    static const partial partials[] = {{1, 1, 0},         {1.004f, 0.25f, 0}, {2, 0.4f, 3},
                                       {3.01f, 0.22f, 6}, {4.17f, 0.14f, 10}, {5.43f, 0.08f, 16}};
    strike(note, partials, DRIFT_COUNT(partials));
}

void drift_make_metal(drift_synth_note *note)
{
    // The modes of a free bar.
    static const partial partials[] = {{1, 1, 0},        {2.76f, 0.8f, 2},   {5.4f, 0.65f, 5},
                                       {8.93f, 0.5f, 9}, {13.34f, 0.4f, 15}, {18.64f, 0.3f, 24}};
    strike(note, partials, DRIFT_COUNT(partials));
}
