#include "base/hash.h"
#include "base/schema.h"
#include "drift/synthesis.h"
#include "support/test.h"

#include <math.h>

#define RATE ((uint32_t)DRIFT_AUDIO_RATE)

static drift_synth_desc layer_of(drift_synth_type type, const char *notes)
{
    drift_synth_desc layer = drift_synth_desc_defaults();
    layer.type = type;
    layer.notes = notes;
    return layer;
}

static drift_samples make(const drift_synth_desc *layers, uint32_t count)
{
    drift_samples samples;
    assert_true(drift_synthesize(&samples, layers, count, NULL, NULL));
    return samples;
}

// The amplitude at one frequency, under a Hann window.
static double level_at(const drift_samples *sound, double from, double to, double frequency)
{
    const uint32_t first = (uint32_t)(from * RATE);
    const uint32_t count = (uint32_t)((to - from) * RATE);
    double real = 0;
    double imaginary = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const double value = sound->values[first + i] * (1 - cos(2 * DRIFT_PI * i / count));
        real += value * cos(2 * DRIFT_PI * frequency * i / RATE);
        imaginary += value * sin(2 * DRIFT_PI * frequency * i / RATE);
    }
    return 2 * hypot(real, imaginary) / count;
}

static double peak_of(const drift_samples *sound, uint32_t first, uint32_t end)
{
    double peak = 0;
    for (uint32_t i = first; i < end; ++i) {
        assert_true(isfinite(sound->values[i]));
        peak = fmax(peak, fabsf(sound->values[i]));
    }
    return peak;
}

TEST(every_type_peaks_at_its_gain_and_starts_and_ends_without_a_click)
{
    for (uint32_t type = 0; type < DRIFT_SYNTH_FIRE; ++type) {
        drift_synth_desc layer = layer_of((drift_synth_type)type, NULL);
        layer.hold = (float)(type % 2);
        drift_samples sound = make(&layer, 1);
        const uint32_t frames = sound.format.frames;
        assert_near(peak_of(&sound, 0, frames), 0.5, 1e-6);
        assert_near(peak_of(&sound, 0, 2), 0, 0.002);
        assert_near(peak_of(&sound, frames - 2, frames), 0, 0.002);
        assert_int_equal(sound.format.loop_end, 0);
        drift_samples_release(&sound);
    }
}

TEST(the_ends_of_every_range_give_finite_sound)
{
    for (uint32_t i = 0; i < 16 * (DRIFT_SYNTH_WATER + 1); ++i) {
        drift_synth_desc layer = layer_of((drift_synth_type)(i / 16), NULL);
        layer.frequency = i & 1 ? 20000 : 1e-9f;
        layer.to = i & 2 ? 20000 : 1e-9f;
        layer.cutoff = i & 4 ? 20000 : 20;
        layer.seconds = i & 8 ? 0.05f : 1e-9f;
        layer.loop = i % 3 == 0;
        layer.attack = 60;
        layer.gain = 16;
        drift_samples sound = make(&layer, 1);
        const double peak = peak_of(&sound, 0, sound.format.frames);
        assert_true(peak > 0.9 && peak <= 1);
        drift_samples_release(&sound);
    }
}

TEST(waves_have_their_fourier_series_and_nothing_aliases)
{
    static const double harmonics[][2] = {{0, 0}, {0, 1 / 9.0}, {0, 1 / 3.0}, {1 / 2.0, 1 / 3.0}};
    for (uint32_t wave = 0; wave < DRIFT_COUNT(harmonics); ++wave) {
        drift_synth_desc layer = layer_of(DRIFT_SYNTH_TONE, NULL);
        layer.wave = (drift_synth_wave)wave;
        layer.frequency = 1700;
        layer.cutoff = 20000;
        layer.loop = true;
        drift_samples sound = make(&layer, 1);
        const double first = level_at(&sound, 0, 0.1, 1700);
        assert_near(level_at(&sound, 0, 0.1, 3400) / first, harmonics[wave][0], 0.002);
        assert_near(level_at(&sound, 0, 0.1, 5100) / first, harmonics[wave][1], 0.002);
        assert_near(level_at(&sound, 0, 0.1, RATE - 27 * 1700) / first, 0, 1e-4);
        drift_samples_release(&sound);
    }
}

TEST(a_sweep_passes_the_geometric_mean_half_way)
{
    drift_synth_desc layer = layer_of(DRIFT_SYNTH_SWEEP, NULL);
    layer.frequency = 400;
    layer.to = 900;
    layer.seconds = 2;
    drift_samples sound = make(&layer, 1);
    assert_true(level_at(&sound, 0.95, 1.05, 600) > 20 * level_at(&sound, 0.95, 1.05, 650));
    drift_samples_release(&sound);
}

TEST(metal_rings_at_the_modes_of_a_bar_and_the_higher_die_sooner)
{
    static const double ratios[] = {1, 2.76, 5.4, 8.93, 13.34, 18.64};
    const drift_synth_desc layer = layer_of(DRIFT_SYNTH_METAL, NULL);
    drift_samples sound = make(&layer, 1);
    double kept_before = 1;
    for (uint32_t i = 0; i < DRIFT_COUNT(ratios); ++i) {
        const double early = level_at(&sound, 0, 0.1, 320 * ratios[i]);
        assert_true(early > 20 * level_at(&sound, 0, 0.1, 320 * ratios[i] + 100));
        const double kept = level_at(&sound, 0.1, 0.2, 320 * ratios[i]) / early;
        assert_true(kept < kept_before);
        kept_before = kept;
    }
    drift_samples_release(&sound);
}

TEST(noise_falls_by_three_poles)
{
    drift_synth_desc layer = layer_of(DRIFT_SYNTH_NOISE, NULL);
    layer.frequency = 100;
    layer.loop = true;
    drift_samples sound = make(&layer, 1);
    double powers[2] = {0};
    for (uint32_t i = 0; i < 120; ++i) {
        const double frequency = (i % 2 ? 3000 : 1500) * (1 + i / 400.0);
        powers[i % 2] += pow(level_at(&sound, 0.1, 0.3, frequency), 2);
    }
    assert_near(10 * log10(powers[0] / powers[1]), 18, 3);
    drift_samples_release(&sound);
}

// The sharpest bend in the wave, from one frame to the next.
static double bend_at(const drift_samples *sound, uint32_t at)
{
    const uint32_t frames = sound->format.frames;
    return fabsf(sound->values[(at + frames - 1) % frames] - 2 * sound->values[at % frames] +
                 sound->values[(at + 1) % frames]);
}

TEST(steady_sounds_are_as_smooth_at_their_seam_as_elsewhere)
{
    static const drift_synth_type types[] = {DRIFT_SYNTH_FIRE, DRIFT_SYNTH_WIND, DRIFT_SYNTH_WATER,
                                             DRIFT_SYNTH_NOISE, DRIFT_SYNTH_TONE};
    static const uint32_t frames[] = {4 * RATE, 5 * RATE, 6 * RATE, 14400, 14400};
    for (uint32_t i = 0; i < DRIFT_COUNT(types); ++i) {
        drift_synth_desc layer = layer_of(types[i], NULL);
        layer.loop = types[i] < DRIFT_SYNTH_FIRE;
        layer.frequency = 101.3f;
        layer.cutoff = 200;
        drift_samples sound = make(&layer, 1);
        assert_int_equal(sound.format.frames, frames[i]);
        assert_int_equal(sound.format.loop_end, frames[i]);
        double sharpest = 0;
        for (uint32_t at = frames[i] - 1000; at < frames[i] - 1; ++at) {
            sharpest = fmax(sharpest, bend_at(&sound, at));
        }
        assert_true(bend_at(&sound, 0) < 1.5 * sharpest);
        assert_true(peak_of(&sound, 0, 1000) > 0.2 * peak_of(&sound, frames[i] - 1000, frames[i]));
        drift_samples_release(&sound);
    }
}

TEST(notes_have_their_pitch_time_and_length)
{
    drift_synth_desc layer = layer_of(DRIFT_SYNTH_TONE, " A4 . | C4+f#5 - Bb3\n");
    layer.seconds = 0.2f;
    layer.hold = 1;
    layer.gain = 0.25f;
    drift_samples tune = make(&layer, 1);
    assert_int_equal(tune.format.frames, 5 * RATE / 4);
    assert_near(level_at(&tune, 0.02, 0.18, 440), 0.25, 0.002);
    assert_true(peak_of(&tune, RATE / 5, RATE / 2) == 0);
    assert_near(level_at(&tune, 0.52, 0.93, 261.626), 0.25, 0.002);
    assert_near(level_at(&tune, 0.52, 0.93, 739.989), 0.25, 0.002);
    assert_near(level_at(&tune, 1.02, 1.18, 233.082), 0.25, 0.002);
    drift_samples_release(&tune);
}

TEST(a_loop_is_what_playing_it_over_and_over_would_give)
{
    drift_synth_desc layers[] = {layer_of(DRIFT_SYNTH_BELL, "C5 . E5 G5 C5 . E5 G5 C5 . E5 G5"),
                                 layer_of(DRIFT_SYNTH_KICK, "x o x o x o x o x o x o")};
    layers[0].tempo = 100;
    layers[0].gain = 0.2f;
    drift_samples thrice = make(layers, 2);
    layers[0].notes = "C5 . E5 G5";
    layers[1].notes = "x o";
    layers[1].loop = true;
    drift_samples loop = make(layers, 2);
    const uint32_t frames = 4 * RATE * 60 / 200;
    assert_int_equal(loop.format.loop_end, frames);
    assert_true(fabsf(loop.values[0]) > 1e-4f);
    for (uint32_t i = 0; i < frames; ++i) {
        assert_near(loop.values[i], thrice.values[2 * frames + i], 1e-6);
    }
    drift_samples_release(&loop);
    drift_samples_release(&thrice);
}

TEST(the_seed_alone_chooses_the_noise)
{
    uint64_t hashes[3];
    for (uint32_t i = 0; i < 3; ++i) {
        drift_synth_desc layer = layer_of(DRIFT_SYNTH_SCRAPE, NULL);
        layer.seed = (uint16_t)(i / 2);
        drift_samples sound = make(&layer, 1);
        hashes[i] = drift_hash_bytes(sound.values, sound.format.frames * sizeof(float), 0);
        drift_samples_release(&sound);
    }
    assert_true(hashes[0] == hashes[1] && hashes[1] != hashes[2]);
}

static void expect_refusal(drift_synth_desc layer, uint32_t count, const char *words)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_samples sound;
    drift_error error;
    assert_false(drift_synthesize(&sound, &layer, count, &counter.allocator, &error));
    assert_contains(error.message, words);
    assert_int_equal(counter.live, 0);
}

TEST(mistakes_are_refused_by_name)
{
    assert_true(drift_schema_validate(&drift_synth_desc_schema, true, NULL));
    drift_synth_desc layer = layer_of(DRIFT_SYNTH_TONE, "C4 . H4");
    expect_refusal(layer, 1, "\"H4\" at step 3");
    expect_refusal(layer_of(DRIFT_SYNTH_TONE, "C4+"), 1, "\"C4+\"");
    expect_refusal(layer_of(DRIFT_SYNTH_TONE, "C44"), 1, "\"C44\"");
    expect_refusal(layer, 0, "0 layers");
    layer.notes = "C4 . . .";
    layer.tempo = 1e-30f;
    expect_refusal(layer, 1, "the limit is 120");
    layer.gain = NAN;
    expect_refusal(layer, 1, "synth.gain");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_peaks_at_its_gain_and_starts_and_ends_without_a_click),
        cmocka_unit_test(the_ends_of_every_range_give_finite_sound),
        cmocka_unit_test(waves_have_their_fourier_series_and_nothing_aliases),
        cmocka_unit_test(a_sweep_passes_the_geometric_mean_half_way),
        cmocka_unit_test(metal_rings_at_the_modes_of_a_bar_and_the_higher_die_sooner),
        cmocka_unit_test(noise_falls_by_three_poles),
        cmocka_unit_test(steady_sounds_are_as_smooth_at_their_seam_as_elsewhere),
        cmocka_unit_test(notes_have_their_pitch_time_and_length),
        cmocka_unit_test(a_loop_is_what_playing_it_over_and_over_would_give),
        cmocka_unit_test(the_seed_alone_chooses_the_noise),
        cmocka_unit_test(mistakes_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
