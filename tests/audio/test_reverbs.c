// The algorithmic reverb and the convolution.
#include "audio/insert_rig.h"

#include "view/audio/inserts/kernels.h"

static const drift_insert_type both[] = {DRIFT_INSERT_REVERB, DRIFT_INSERT_CONVOLUTION};

static track ring(drift_insert_type type, float seconds, float damping)
{
    drift_insert_desc desc = insert_of(type);
    desc.seconds = seconds;
    desc.damping = damping;
    return through(&desc, NULL, click((uint32_t)(seconds * RATE)));
}

static track filtered(track sound, drift_insert_type type, float hertz)
{
    drift_insert_desc desc = insert_of(type);
    desc.frequency = hertz;
    return through(&desc, NULL, through(&desc, NULL, sound));
}

// Schroeder's: twice the time in which the energy that is to come falls from -5 dB to -35. It
// discards the sound.
static double decay_seconds(track sound)
{
    const double whole = energy_of(sound.sides[0], 2 * sound.frames);
    double left = whole;
    uint32_t frames = 0;
    for (uint32_t i = 0; i < sound.frames && left > whole * pow(10, -3.5); ++i) {
        left -= energy_of(sound.sides[0] + i, 1) + energy_of(sound.sides[1] + i, 1);
        frames += left < whole * pow(10, -0.5);
    }
    discard(sound);
    return 2 * frames / RATE;
}

TEST(a_reverb_falls_by_60_db_in_its_seconds)
{
    static const float times[] = {0.1f, 0.2f, 0.4f, 1, 2.4f, 6};
    for (int kind = 0; kind < 2; ++kind) {
        for (uint32_t i = 0; i < DRIFT_COUNT(times); ++i) {
            assert_near(decay_seconds(ring(both[kind], times[i], 0)) / times[i], 1, 0.1);
        }
    }
}

TEST(damping_shortens_the_treble_alone)
{
    for (int kind = 0; kind < 2; ++kind) {
        const track middle = filtered(ring(both[kind], 2, 0.5f), DRIFT_INSERT_BAND_PASS, 700);
        assert_near(decay_seconds(middle), 2, 0.2);
        const track treble = filtered(ring(both[kind], 2, 0.5f), DRIFT_INSERT_HIGH_PASS, 6000);
        assert_near(decay_seconds(treble), 0.95, 0.3);
    }
}

TEST(a_reverb_is_as_loud_as_what_it_is_given)
{
    static const float times[] = {0.2f, 1, 4};
    for (int kind = 0; kind < 2; ++kind) {
        for (uint32_t i = 0; i < DRIFT_COUNT(times); ++i) {
            const track dry = filtered(click(SECOND / 10), DRIFT_INSERT_LOW_PASS, 2000);
            const track wet =
                filtered(ring(both[kind], times[i], 0.5f), DRIFT_INSERT_LOW_PASS, 2000);
            for (int side = 0; side < 2; ++side) {
                const double gain = sqrt(energy_of(wet.sides[side], wet.frames) /
                                         energy_of(dry.sides[side], dry.frames));
                assert_near(decibels_of(gain), 0, 1.5);
            }
            discard(dry);
            discard(wet);
        }
    }
}

static double likeness(const float *a, const float *b, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; ++i) {
        sum += a[i] * b[i];
    }
    return sum / sqrt(energy_of(a, count) * energy_of(b, count));
}

TEST(the_network_rings_as_noise_does)
{
    const track heard = ring(DRIFT_INSERT_REVERB, 2, 0);
    // Dense: 32% of normal noise lies beyond its deviation, and few of sparse echoes do.
    const uint32_t window = SECOND / 50;
    for (uint32_t first = window; first < SECOND; first += window) {
        const double deviation = sqrt(energy_of(heard.sides[0] + first, window) / window);
        uint32_t beyond = 0;
        for (uint32_t i = first; i < first + window; ++i) {
            beyond += fabsf(heard.sides[0][i]) > deviation;
        }
        assert_near((double)beyond / window, 0.317, 0.06);
    }
    // Not metallic, since it repeats at no lag; and wide, since the sides are unalike.
    const float *late = heard.sides[0] + SECOND / 2;
    for (uint32_t lag = 1; lag < 6200; ++lag) {
        assert_near(likeness(late, late + lag, 4096), 0, 0.12);
    }
    assert_near(likeness(heard.sides[0], heard.sides[1], heard.frames), 0, 0.05);
    discard(heard);
}

TEST(noise_repeats_for_a_seed_and_is_not_carried_in_what_is_built)
{
    drift_insert_desc desc = insert_of(DRIFT_INSERT_CONVOLUTION);
    assert_same_sound(through(&desc, NULL, click(SECOND)), through(&desc, NULL, click(SECOND)));
    const track first = through(&desc, NULL, click(SECOND));
    desc.seed = 2;
    const track second = through(&desc, NULL, click(SECOND));
    assert_near(likeness(first.sides[0], second.sides[0], SECOND), 0, 0.1);
    assert_near(likeness(first.sides[0], first.sides[1], SECOND), 0, 0.1);
    discard(first);
    discard(second);

    drift_processor_size size;
    desc.seconds = 6;
    assert_true(drift_processor_measure(&desc, NULL, &size, NULL));
    assert_true(size.built < 80000);
}

static void assert_direct_sum(uint32_t frames, uint32_t channels)
{
    const track values = noise(frames, 6);
    const drift_samples impulse = {{SECOND, channels, .frames = frames}, values.sides[0], NULL};
    const drift_insert_desc desc = insert_of(DRIFT_INSERT_CONVOLUTION);
    const track first = through(&desc, &impulse, click(1));
    const double scale = first.sides[0][0] / impulse.values[0];
    const track dry = noise(frames + SECOND, 7);
    const track wet = through(&desc, &impulse, noise(frames + SECOND, 7));
    for (uint32_t frame = 0; frame < wet.frames; frame += 127) {
        for (uint32_t side = 0; side < 2; ++side) {
            double sum = 0;
            for (uint32_t i = 0; i < frames && i <= frame; ++i) {
                sum += impulse.values[i * channels + side % channels] * dry.sides[side][frame - i];
            }
            assert_near(wet.sides[side][frame], scale * sum, 2e-5);
        }
    }
    assert_true(peak_between(wet.sides[1], 0, wet.frames) > 0.5);
    discard(values);
    discard(first);
    discard(dry);
    discard(wet);
}

TEST(a_convolution_is_the_direct_sum_with_no_latency)
{
    // On either side of where the pieces change size.
    static const uint32_t lengths[] = {1, 129, 2048, 2049, 16384, 16385, 43000};
    for (uint32_t i = 0; i < DRIFT_COUNT(lengths); ++i) {
        assert_direct_sum(lengths[i], 1 + (i + 1) % 2);
    }
}

TEST(an_impulse_of_any_rate_or_level_keeps_its_times_and_its_treble)
{
    static const uint32_t rates[] = {8000, 44100, 48000, 96000};
    for (uint32_t i = 0; i < DRIFT_COUNT(rates); ++i) {
        const track values = silence(rates[i] / 10);
        values.sides[0][rates[i] / 20] = i % 2 ? 300 : 0.001f;
        const drift_samples impulse = {
            {rates[i], 1, .frames = rates[i] / 10}, values.sides[0], NULL};
        const drift_insert_desc desc = insert_of(DRIFT_INSERT_CONVOLUTION);
        const track heard = through(&desc, &impulse, click(SECOND / 10));
        const double level = cabs(response_at(heard.sides[1], heard.frames, 0));
        assert_near(level, 1, rates[i] < 44100 ? 0.2 : 0.01);
        for (int tenth = 1; tenth <= 4; ++tenth) {
            const double hertz = fmin(rates[i], RATE) * tenth / 10 + 3;
            const double complex wanted = level * cexp(-2 * DRIFT_PI * I * hertz / 20);
            assert_near(cabs(response_at(heard.sides[1], heard.frames, hertz / RATE) - wanted), 0,
                        1e-3);
        }
        if (rates[i] == 8000) { // and has no image
            assert_near(cabs(response_at(heard.sides[1], heard.frames, 6000 / RATE)), 0, 1e-3);
        }
        discard(values);
        discard(heard);
    }
}

static void assert_refused(drift_insert_type type, drift_samples_format format, float value,
                           const char *reason)
{
    float values[] = {value, 0, 0};
    const drift_samples impulse = {format, values, NULL};
    const drift_insert_desc desc = insert_of(type);
    drift_processor_size size;
    drift_error error;
    assert_false(drift_processor_measure(&desc, &impulse, &size, &error));
    assert_contains(error.message, reason);
}

TEST(a_bad_impulse_is_refused)
{
    const drift_insert_type type = DRIFT_INSERT_CONVOLUTION;
    const drift_samples_format good = {SECOND, 1, .frames = 3};
    assert_refused(DRIFT_INSERT_REVERB, good, 1, "only a convolution");
    assert_refused(type, good, 0, "silent");
    assert_refused(type, good, NAN, "not finite");
    assert_refused(type, (drift_samples_format){SECOND, 1, .frames = 0}, 1, "empty");
    assert_refused(type, (drift_samples_format){SECOND, 3, .frames = 1}, 1, "3 channels");
    assert_refused(type, (drift_samples_format){0, 1, .frames = 1}, 1, "rate is 0");
    assert_refused(type, (drift_samples_format){1000, 1, .frames = 10001}, 1, "limit is 10");
}

static track run_kernels(const drift_insert_kernels *kernels)
{
    enum {
        SIZE = 1024
    };
    const track sound = noise(2 * SIZE, 8);
    float *first = sound.sides[0];
    float *second = sound.sides[1];
    float roots[2 * SIZE] = {0};
    drift_spectrum_find_roots(roots, SIZE);
    drift_reverb_rows rows;
    memcpy(&rows, first, sizeof(rows));
    kernels->dull(&rows, second, second + 100, second + 200);
    kernels->scatter(&rows, second + 300, second + 400);
    kernels->gather(&rows, 0x1234, second);
    kernels->add(first, (const float *)&rows, 2 * SIZE);
    kernels->forward(first, roots, SIZE);
    kernels->add_product(second, first, first, SIZE, SIZE);
    kernels->inverse(second, roots, SIZE);
    return sound;
}

TEST(every_processor_gives_the_same_bits)
{
    assert_same_sound(run_kernels(&drift_insert_kernels_portable),
                      run_kernels(drift_insert_kernels_here()));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reverb_falls_by_60_db_in_its_seconds),
        cmocka_unit_test(damping_shortens_the_treble_alone),
        cmocka_unit_test(a_reverb_is_as_loud_as_what_it_is_given),
        cmocka_unit_test(the_network_rings_as_noise_does),
        cmocka_unit_test(noise_repeats_for_a_seed_and_is_not_carried_in_what_is_built),
        cmocka_unit_test(a_convolution_is_the_direct_sum_with_no_latency),
        cmocka_unit_test(an_impulse_of_any_rate_or_level_keeps_its_times_and_its_treble),
        cmocka_unit_test(a_bad_impulse_is_refused),
        cmocka_unit_test(every_processor_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
