// Sources heard through the measured head.
#include "audio/frequencies.h"

#include "drift/random.h"
#include "view/audio/binaural/kernels.h"

#undef I // which mysofa.h has as a name
#include <mysofa.h>

enum {
    BLOCK = DRIFT_BLOCK_FRAMES,
    LEFT = 0,
    RIGHT = 1,
    BANDS = 10, // half octaves from 500 Hz to 16 kHz
};

// In degrees, with the azimuth from ahead and round by the left.
static drift_vec3 toward(double azimuth, double elevation)
{
    const double turn = azimuth * DRIFT_PI / 180;
    const double rise = elevation * DRIFT_PI / 180;
    return drift_vec3_make((float)(-sin(turn) * cos(rise)), (float)sin(rise),
                           (float)(-cos(turn) * cos(rise)));
}

static drift_stereo_block click_from(drift_vec3 direction)
{
    drift_binaural head = {0};
    const float source[BLOCK] = {1};
    drift_stereo_block ears;
    drift_binaural_process(&head, source, direction, &ears);
    return ears;
}

// The shift, in ms, that makes the two most alike.
static double right_lead(const float *left, const float *right)
{
    int best = 0;
    double best_likeness = 0;
    for (int shift = -60; shift <= 60; ++shift) {
        double likeness = 0;
        for (int i = shift < 0 ? -shift : 0; i < BLOCK && i + shift < BLOCK; ++i) {
            likeness += right[i] * left[i + shift];
        }
        if (likeness > best_likeness) {
            best_likeness = likeness;
            best = shift;
        }
    }
    return best * 1000 / RATE;
}

// In ms, at a pitch whose phases ears compare.
static double left_phase_lead(const float *left, const float *right, uint32_t count, double rate)
{
    const double hertz = 500;
    const double complex ratio =
        response_at(left, count, hertz / rate) / response_at(right, count, hertz / rate);
    return 1000 * carg(ratio) / (2 * DRIFT_PI * hertz);
}

TEST(a_source_on_the_right_is_louder_and_earlier_there)
{
    const drift_stereo_block ears = click_from(drift_vec3_make(1, 0, 0));
    const double ratio =
        sqrt(energy_of(ears.sides[RIGHT], BLOCK) / energy_of(ears.sides[LEFT], BLOCK));
    assert_true(ratio > 3);
    assert_near(right_lead(ears.sides[LEFT], ears.sides[RIGHT]), 0.7, 0.1);
}

TEST(a_source_ahead_is_as_loud_as_one_that_is_not_placed)
{
    const drift_stereo_block ears = click_from(drift_vec3_make(0, 0, -1));
    assert_near(10 * log10(energy_of(ears.sides[LEFT], BLOCK)), 0, 1.5);
    // The raw set lacks 20 dB at 50 Hz, and has 17 dB too much at 2.5 kHz.
    for (int octave = 0; octave < 7; ++octave) {
        const double low = (40 << octave) / RATE;
        assert_near(10 * log10(power_between(ears.sides[LEFT], BLOCK, low, 2 * low, 16)), 0, 2);
    }
}

TEST(no_direction_loses_its_bass)
{
    for (int elevation = -90; elevation <= 90; elevation += 15) {
        for (int azimuth = 0; azimuth < 360; azimuth += 13) {
            const drift_stereo_block ears = click_from(toward(azimuth, elevation));
            assert_near(decibels_of(cabs(response_at(ears.sides[LEFT], BLOCK, 60 / RATE))), 0, 2.5);
        }
    }
}

TEST(the_middle_of_the_head_hears_the_sound_as_it_is)
{
    const drift_stereo_block wanted = {{{0, 1}, {0, 1}}};
    const drift_stereo_block middle = click_from(drift_vec3_splat(0));
    const drift_stereo_block beside = click_from(drift_vec3_make(1e-4f, 0, 0));
    const drift_stereo_block lost = click_from(drift_vec3_splat(NAN));
    for (int side = 0; side < 2; ++side) {
        for (int i = 0; i < BLOCK; ++i) {
            assert_near(middle.sides[side][i], wanted.sides[side][i], 0);
            assert_near(lost.sides[side][i], wanted.sides[side][i], 0);
            assert_near(beside.sides[side][i], wanted.sides[side][i], 0.01);
        }
    }
}

TEST(left_mirrors_right)
{
    for (int i = 0; i < 200; ++i) {
        drift_vec3 direction = toward(i * 37.3, i * 0.9 - 90);
        const drift_stereo_block ears = click_from(direction);
        direction.x = -direction.x;
        const drift_stereo_block mirrored = click_from(direction);
        for (int frame = 0; frame < BLOCK; ++frame) {
            assert_near(ears.sides[LEFT][frame], mirrored.sides[RIGHT][frame], 1e-6);
        }
    }
}

static const float *measured(const struct MYSOFA_HRTF *set, float azimuth, float elevation)
{
    uint32_t i = 0;
    while (set->SourcePosition.values[3 * i] != azimuth ||
           set->SourcePosition.values[3 * i + 1] != elevation) {
        assert_true(++i < set->M);
    }
    return set->DataIR.values + i * set->R * set->N;
}

static double band_decibels(const float *values, uint32_t count, double rate, int band)
{
    const int points = 24;
    double sum = 0;
    for (int i = 0; i < points; ++i) {
        const double hertz = 500 * pow(2, (band + (i + 0.5) / points) / 2);
        sum += decibels_of(cabs(response_at(values, count, hertz / rate)));
    }
    return sum / points;
}

// Against the sound from behind, so that the equalisation cancels.
TEST(directions_differ_as_the_measurements_do)
{
    static const float places[][2] = {{0, 0},  {0, 90},  {0, 40},    {0, -40},  {180, 40},
                                      {90, 0}, {45, 20}, {240, -20}, {180, -40}};
    int fault = 0;
    struct MYSOFA_HRTF *set = mysofa_load(DRIFT_HEAD_FILE, &fault);
    assert_non_null(set);
    const double rate = set->DataSamplingRate.values[0];
    const float *raw_behind = measured(set, 180, 0);
    const drift_stereo_block behind = click_from(toward(180, 0));
    for (uint32_t i = 0; i < DRIFT_COUNT(places); ++i) {
        const float *raw = measured(set, places[i][0], places[i][1]);
        const drift_stereo_block ears = click_from(toward(places[i][0], places[i][1]));
        for (int side = 0; side < 2; ++side) {
            double difference = 0;
            double error = 0;
            for (int band = 0; band < BANDS; ++band) {
                const double wanted = band_decibels(raw + side * set->N, set->N, rate, band) -
                                      band_decibels(raw_behind + side * set->N, set->N, rate, band);
                const double got = band_decibels(ears.sides[side], BLOCK, RATE, band) -
                                   band_decibels(behind.sides[side], BLOCK, RATE, band);
                difference += wanted * wanted / (double)BANDS;
                error += (got - wanted) * (got - wanted) / (double)BANDS;
            }
            assert_near(sqrt(error), 0, fmin(1.25, sqrt(difference) / 3));
        }
        assert_near(left_phase_lead(ears.sides[LEFT], ears.sides[RIGHT], BLOCK, RATE),
                    left_phase_lead(raw, raw + set->N, set->N, rate), 0.04);
    }
    mysofa_free(set);
}

TEST(the_delay_between_the_ears_is_finer_than_a_frame)
{
    double last = 0;
    for (int step = 1; step <= 100; ++step) {
        const drift_stereo_block ears = click_from(toward(step * 0.5, 0));
        const double frames =
            left_phase_lead(ears.sides[LEFT], ears.sides[RIGHT], BLOCK, RATE) * RATE / 1000;
        assert_near(frames - last, 0.25, 0.15);
        last = frames;
    }
}

typedef drift_vec3 path(int block);

static drift_vec3 jumps(int block)
{
    const int jump = block / 50;
    return toward(jump * 170 + 90, jump % 3 * 80 - 80);
}

// Twice a second, by the steps of a game's frames, and over the top.
static drift_vec3 orbit(int block)
{
    const int frame = block / 6;
    return toward(frame * 12, frame * 3);
}

static void assert_smooth(path *direction_at)
{
    enum {
        BLOCKS = 400
    };
    const double hertz = 440;
    float heard[BLOCKS * BLOCK];
    drift_binaural head = {0};
    for (int block = 0; block < BLOCKS; ++block) {
        float source[BLOCK];
        for (int i = 0; i < BLOCK; ++i) {
            source[i] = (float)sin(2 * DRIFT_PI * hertz * (block * BLOCK + i) / RATE);
        }
        drift_stereo_block ears;
        drift_binaural_process(&head, source, direction_at(block), &ears);
        memcpy(heard + block * BLOCK, ears.sides[LEFT], sizeof(source));
    }
    // A delay that stepped by one frame would give 0.058.
    assert_near(worst_click(heard + BLOCK, (BLOCKS - 1) * BLOCK, hertz), 0, 0.002);
}

TEST(neither_a_jump_nor_an_orbit_clicks)
{
    assert_smooth(jumps);
    assert_smooth(orbit);
}

TEST(a_jump_is_over_in_an_eighth_of_a_second_and_one_block_rings_out)
{
    const drift_vec3 end = toward(-100, 10);
    float source[BLOCK] = {0};
    drift_binaural head = {0};
    drift_stereo_block ears;
    drift_binaural_process(&head, source, toward(80, -10), &ears);
    for (int block = 0; block < DRIFT_AUDIO_RATE / 8 / BLOCK; ++block) {
        drift_binaural_process(&head, source, end, &ears);
    }
    source[BLOCK - 1] = 1;
    drift_binaural_process(&head, source, end, &ears);
    source[BLOCK - 1] = 0;
    drift_binaural_process(&head, source, end, &ears);
    const drift_stereo_block wanted = click_from(end);
    for (int i = 1; i < BLOCK; ++i) {
        assert_near(ears.sides[LEFT][i - 1], wanted.sides[LEFT][i], 0.005);
    }
    drift_binaural_process(&head, source, end, &ears);
    assert_near(energy_of(ears.sides[LEFT], BLOCK) + energy_of(ears.sides[RIGHT], BLOCK), 0, 0);
}

TEST(every_processor_gives_the_same_bits)
{
    const drift_binaural_kernels *sets[] = {&drift_binaural_kernels_portable,
                                            drift_binaural_kernels_here()};
    const drift_head_filter *filters = drift_head_filters;
    const drift_head_blend blend = {{filters + 40, filters + 41, filters + 99, filters + 100},
                                    {0.1f, 0.2f, 0.3f, 0.35f}};
    float source[2 * BLOCK];
    drift_random random = {1};
    for (int i = 0; i < 2 * BLOCK; ++i) {
        source[i] = drift_random_range(&random, -1, 1);
    }
    float heard[2][BLOCK] = {0};
    for (int i = 0; i < 2; ++i) {
        drift_ear ear;
        sets[i]->shape(&ear, &blend);
        sets[i]->fade_to(&ear, source + BLOCK, heard[i]);
    }
    assert_true(energy_of(heard[0], BLOCK) > 0.1);
    assert_memory_equal(heard[0], heard[1], sizeof(heard[0]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_on_the_right_is_louder_and_earlier_there),
        cmocka_unit_test(a_source_ahead_is_as_loud_as_one_that_is_not_placed),
        cmocka_unit_test(no_direction_loses_its_bass),
        cmocka_unit_test(the_middle_of_the_head_hears_the_sound_as_it_is),
        cmocka_unit_test(left_mirrors_right),
        cmocka_unit_test(directions_differ_as_the_measurements_do),
        cmocka_unit_test(the_delay_between_the_ears_is_finer_than_a_frame),
        cmocka_unit_test(neither_a_jump_nor_an_orbit_clicks),
        cmocka_unit_test(a_jump_is_over_in_an_eighth_of_a_second_and_one_block_rings_out),
        cmocka_unit_test(every_processor_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
