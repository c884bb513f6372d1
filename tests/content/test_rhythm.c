// The drums here are made by formula, and owe nothing to the synthesis kit.
#include "drift/random.h"
#include "drift/rhythm.h"
#include "support/test.h"

#include <math.h>

#define FIRST_KICK 0.2

#define RATE ((uint32_t)22050)

static drift_samples silence(uint32_t rate, double seconds)
{
    const uint32_t frames = (uint32_t)(seconds * rate);
    return (drift_samples){
        {rate, 1, .frames = frames}, drift_allocate(NULL, frames, sizeof(float)), NULL};
}

static void add_kick(drift_samples *sound, double start, double level)
{
    const uint32_t rate = sound->format.rate;
    const uint32_t first = (uint32_t)(start * rate);
    for (uint32_t i = 0; i < rate / 2 && first + i < sound->format.frames; ++i) {
        const double time = (double)i / rate;
        const double turns = 52 * time + 1.8 * (1 - exp(-time / 0.025));
        sound->values[first + i] += (float)(level * exp(-time / 0.07) * sin(2 * DRIFT_PI * turns));
    }
}

// One unbroken line, which changes its note twice a second.
static void add_bass(drift_samples *sound, double level, uint32_t harmonics)
{
    static const double notes[] = {55, 41.2, 82.4, 49, 73.4, 110, 43.7, 65.4};
    double angle = 0;
    for (uint32_t i = 0; i < sound->format.frames; ++i) {
        angle += 2 * DRIFT_PI * notes[2 * i / sound->format.rate % 8] / sound->format.rate;
        for (uint32_t harmonic = 1; harmonic <= harmonics; ++harmonic) {
            sound->values[i] += (float)(level * sin(angle * harmonic) / harmonic);
        }
    }
}

static void add_noise(drift_samples *sound, float level, uint32_t seed)
{
    drift_random random = {seed};
    for (uint32_t i = 0; i < sound->format.frames; ++i) {
        sound->values[i] += drift_random_range(&random, -level, level);
    }
}

// Twelve kicks at 128 beats a minute, over a bass line and hiss.
static drift_samples song(uint32_t rate)
{
    drift_samples sound = silence(rate, 6);
    for (uint32_t beat = 0; beat < 12; ++beat) {
        add_kick(&sound, FIRST_KICK + beat * 60.0 / 128, 0.6);
    }
    add_bass(&sound, 0.12, 2);
    add_noise(&sound, 0.08f, 1);
    return sound;
}

// It frees the sound.
static drift_rhythm analyze(drift_samples *sound)
{
    drift_rhythm rhythm;
    assert_true(drift_rhythm_analyze(&rhythm, sound, NULL, NULL));
    drift_samples_release(sound);
    return rhythm;
}

static drift_kick_detector hear(const drift_samples *sound, uint32_t piece)
{
    drift_kick_detector detector;
    drift_kick_detector_start(&detector, sound->format.rate);
    for (uint32_t at = 0; at < sound->format.frames; at += piece) {
        drift_kick_detector_hear(&detector, sound->values + at,
                                 drift_min_u32(piece, sound->format.frames - at));
    }
    return detector;
}

TEST(the_true_tempo_is_found_with_one_kick_in_three_missing)
{
    static const double tempos[] = {61, 87, 120, 143.5, 174, 199};
    for (uint32_t i = 0; i < DRIFT_COUNT(tempos); ++i) {
        const double period = 60 / tempos[i];
        drift_samples sound = silence(RATE, 18 * period);
        drift_random random = {i};
        for (uint32_t beat = 0; beat < 18; beat += beat % 3 ? 2 : 1) {
            const double late = drift_random_range(&random, -0.008f, 0.008f);
            add_kick(&sound, FIRST_KICK + beat * period + late,
                     drift_random_range(&random, 0.5f, 0.8f));
        }
        add_noise(&sound, 0.05f, i);
        drift_rhythm rhythm = analyze(&sound);
        assert_int_equal(rhythm.beat_count, 12);
        assert_near(rhythm.grid.tempo / tempos[i], 1, 0.003);
        assert_near(rhythm.grid.origin, FIRST_KICK, 0.01);
        assert_true(rhythm.confidence > 0.7f);
        drift_rhythm_release(&rhythm);
    }
}

TEST(a_held_bass_line_gives_no_kicks)
{
    for (uint32_t harmonics = 1; harmonics < 10; harmonics *= 3) {
        drift_samples sound = silence(RATE, 4.5);
        add_bass(&sound, 0.5, harmonics);
        assert_int_equal(hear(&sound, 128).kicks.count, 0);
        drift_samples_release(&sound);
    }
}

TEST(live_kicks_come_soon_after_the_drum_at_any_rate)
{
    static const uint32_t rates[] = {8000, 48000, 96000};
    for (uint32_t i = 0; i < DRIFT_COUNT(rates); ++i) {
        drift_samples sound = song(rates[i]);
        drift_kick_detector detector;
        drift_kick_detector_start(&detector, rates[i]);
        uint32_t timely = 0;
        for (uint32_t at = 0; at + 32 <= sound.format.frames; at += 32) {
            const uint32_t before = detector.kicks.count;
            drift_kick_detector_hear(&detector, sound.values + at, 32);
            const double since = fmod((at + 32.0) / rates[i] - FIRST_KICK, 60.0 / 128);
            timely += detector.kicks.count > before && since > 0 && since < 0.12 &&
                      detector.kicks.pulse > 0.3f;
        }
        assert_in_range(timely, 10, 12);
        assert_in_range(detector.kicks.count, timely, 13);
        assert_true(detector.kicks.pulse < 0.05f);
        drift_samples_release(&sound);
    }
}

TEST(a_loud_master_gives_the_same_at_any_update_rate_and_does_not_pin_the_level)
{
    drift_samples sound = song(48000);
    const drift_kicks quiet = hear(&sound, 800).kicks;
    for (uint32_t i = 0; i < sound.format.frames; ++i) {
        sound.values[i] = tanhf(3 * sound.values[i]);
    }
    const drift_kick_detector slow = hear(&sound, 48000 / 60);
    const drift_kick_detector quick = hear(&sound, 48000 / 240);
    const drift_kick_detector odd = hear(&sound, 7);
    assert_memory_equal(&slow, &quick, sizeof(slow));
    assert_memory_equal(&slow, &odd, sizeof(slow));
    assert_in_range(slow.kicks.count, 10, 13);
    assert_true(slow.kicks.level > quiet.level + 0.1f && slow.kicks.level < 0.9f);
    drift_samples_release(&sound);
}

TEST(the_level_is_deaf_to_bass_and_survives_what_is_not_a_number)
{
    drift_samples sound = silence(RATE, 2);
    add_bass(&sound, 0.8, 1);
    sound.values[100] = NAN;
    assert_near(hear(&sound, 128).kicks.level, 0, 0.2);
    add_noise(&sound, 0.5f, 1);
    assert_near(hear(&sound, 128).kicks.level, 0.7, 0.2);
    drift_samples_release(&sound);
}

TEST(silence_and_noise_have_no_tempo)
{
    for (uint32_t seed = 0; seed < 8; ++seed) {
        drift_samples sound = silence(4000, 4 + 3 * seed);
        add_noise(&sound, seed ? 0.5f : 0, seed);
        drift_rhythm rhythm = analyze(&sound);
        assert_true(rhythm.confidence == 0 && rhythm.grid.tempo == 0);
        assert_int_equal(rhythm.loudness_count, 10 * (4 + 3 * seed));
        assert_near(rhythm.loudness[rhythm.loudness_count - 1], seed ? 0.5 / sqrt(3) : 0, 0.03);
        drift_rhythm_release(&rhythm);
    }
}

TEST(a_file_is_analysed_as_its_samples_are)
{
    drift_samples sound = song(RATE);
    const test_path path = test_scratch_path("song.wav");
    assert_true(drift_samples_save(&sound, path.text, NULL));
    drift_rhythm whole = analyze(&sound);
    drift_sound_file *file = drift_sound_file_open(path.text, NULL, NULL);
    drift_rhythm streamed;
    assert_true(drift_rhythm_analyze_file(&streamed, file, NULL, NULL));
    assert_int_equal(streamed.beat_count, whole.beat_count);
    assert_near(streamed.grid.tempo, 128, 0.3);
    drift_sound_file_close(file);
    drift_rhythm_release(&whole);
    drift_rhythm_release(&streamed);
}

TEST(a_grid_holds_to_the_end_of_a_long_song)
{
    drift_beat kicks[600];
    drift_random random = {3};
    for (uint32_t i = 0; i < DRIFT_COUNT(kicks); ++i) {
        kicks[i] =
            (drift_beat){0.3 + i * 60 / 127.3 + drift_random_range(&random, -0.02f, 0.02f), 1};
    }
    float confidence;
    const drift_beat_grid found = drift_beat_grid_find(kicks, DRIFT_COUNT(kicks), &confidence);
    assert_near(drift_beat_time(found, 599), 0.3 + 599 * 60 / 127.3, 0.005);
    const drift_beat_grid known = drift_beat_grid_fit(kicks, DRIFT_COUNT(kicks), 254.6);
    assert_true(known.tempo == 254.6);
    assert_near(drift_beat_at(known, 0.3), 1, 0.02);
}

TEST(taps_give_a_tempo_and_a_pause_starts_afresh)
{
    drift_taps taps = {0};
    drift_beat_grid grid = drift_tap(&taps, 10);
    assert_true(grid.tempo == 0);
    for (uint32_t i = 1; i <= 12; ++i) {
        drift_tap(&taps, 10 + i * 0.6 + (i % 2 ? 0.01 : -0.01));
        grid = drift_tap(&taps, 10 + i * 0.6 + 0.05); // a bounce
    }
    assert_near(grid.tempo, 100, 0.3);
    assert_near(grid.origin, 17.2, 0.005);
    assert_true(drift_tap(&taps, 30).tempo == 0);
    assert_near(drift_tap(&taps, 30.4).tempo, 150, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_true_tempo_is_found_with_one_kick_in_three_missing),
        cmocka_unit_test(a_held_bass_line_gives_no_kicks),
        cmocka_unit_test(live_kicks_come_soon_after_the_drum_at_any_rate),
        cmocka_unit_test(
            a_loud_master_gives_the_same_at_any_update_rate_and_does_not_pin_the_level),
        cmocka_unit_test(the_level_is_deaf_to_bass_and_survives_what_is_not_a_number),
        cmocka_unit_test(silence_and_noise_have_no_tempo),
        cmocka_unit_test(a_file_is_analysed_as_its_samples_are),
        cmocka_unit_test(a_grid_holds_to_the_end_of_a_long_song),
        cmocka_unit_test(taps_give_a_tempo_and_a_pause_starts_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
