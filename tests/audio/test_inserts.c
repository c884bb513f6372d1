// The filters, the delay, the compressor, lift and slam; and what holds for every insert.
#include "audio/insert_rig.h"

// The analogue filter that each stands for, under the bilinear transform.
static double complex prototype(drift_insert_type type, double corner, double q, double decibels,
                                double hertz)
{
    const double complex s = I * tan(DRIFT_PI * hertz / RATE) / tan(DRIFT_PI * corner / RATE);
    const double a = pow(10, decibels / 40);
    const double complex poles = s * s + s / q + 1;
    const double complex shelf = (s * s + s * sqrt(a) / q + a) / (a * s * s + s * sqrt(a) / q + 1);
    switch (type) {
    case DRIFT_INSERT_LOW_PASS:
        return 1 / poles;
    case DRIFT_INSERT_HIGH_PASS:
        return s * s / poles;
    case DRIFT_INSERT_BAND_PASS:
        return s / q / poles;
    case DRIFT_INSERT_NOTCH:
        return (s * s + 1) / poles;
    case DRIFT_INSERT_PEAK:
        return (s * s + s * a / q + 1) / (s * s + s / (a * q) + 1);
    case DRIFT_INSERT_LOW_SHELF:
        return a * shelf;
    default:
        return a / shelf;
    }
}

static const double pitches[] = {20, 60, 200, 340, 1000, 4000, 12000, 20000};

static void assert_response(const drift_insert_desc *desc, const drift_insert_desc *filter,
                            double level)
{
    const track heard = through(desc, NULL, click(SECOND / 2));
    for (uint32_t i = 0; i < DRIFT_COUNT(pitches); ++i) {
        const double complex wanted =
            prototype(filter->type, filter->frequency, filter->q, filter->decibels, pitches[i]);
        const double complex got = response_at(heard.sides[i % 2], heard.frames, pitches[i] / RATE);
        assert_near(cabs(got - level * wanted), 0, 1e-4);
    }
    discard(heard);
}

TEST(filters_match_their_analogue_prototypes)
{
    static const float settings[][3] = {{1000, 0.7071f, 6}, {60, 2, -12}, {12000, 0.4f, 15}};
    for (drift_insert_type type = 0; type <= DRIFT_INSERT_HIGH_SHELF; ++type) {
        for (uint32_t i = 0; i < DRIFT_COUNT(settings); ++i) {
            drift_insert_desc desc = insert_of(type);
            desc.frequency = settings[i][0];
            desc.q = settings[i][1];
            desc.decibels = settings[i][2];
            assert_response(&desc, &desc, 1);
        }
    }
}

TEST(the_speed_curve_goes_by_equal_ratios)
{
    assert_near(drift_cutoff_for_speed(0), 320, 1e-3);
    assert_near(drift_cutoff_for_speed(0.5f), 2400, 1e-2);
    assert_near(drift_cutoff_for_speed(7), 18000, 1e-2);
    assert_near(drift_cutoff_for_speed(NAN), 320, 1e-3);
}

TEST(an_open_low_pass_no_lift_and_an_unstruck_slam_change_no_bit)
{
    static const drift_insert_type types[] = {DRIFT_INSERT_LOW_PASS, DRIFT_INSERT_LIFT,
                                              DRIFT_INSERT_SLAM};
    for (uint32_t i = 0; i < DRIFT_COUNT(types); ++i) {
        drift_insert_desc idle = insert_of(types[i]);
        idle.frequency = 20000;
        assert_same_sound(through(&idle, NULL, noise(BLOCK, 1)), noise(BLOCK, 1));

        // Nor once they have been in use.
        drift_insert_desc busy = insert_of(types[i]);
        busy.amount = 1;
        drift_processor *processor = make(&busy, NULL);
        if (processor->strike) {
            processor->strike(processor, 1);
        }
        processor->set(processor, &idle);
        const track earlier = noise(2 * SECOND, 2);
        play(processor, earlier, 0, earlier.frames);
        const track later = noise(BLOCK, 1);
        play(processor, later, 0, BLOCK);
        assert_same_sound(later, noise(BLOCK, 1));
        discard(earlier);
        drift_free(NULL, processor);
    }
}

TEST(a_filter_stays_bounded_under_wild_sweeps)
{
    drift_insert_desc desc = insert_of(DRIFT_INSERT_LOW_PASS);
    drift_processor *processor = make(&desc, NULL);
    const track sound = noise(2 * SECOND, 3);
    for (uint32_t turn = 0; turn < 30; ++turn) {
        desc.frequency = turn % 2 ? 10 : 20000;
        desc.q = turn % 3 ? 40 : 0.1f;
        processor->set(processor, &desc);
        play(processor, sound, turn * 25 * BLOCK, (turn + 1) * 25 * BLOCK);
    }
    assert_true(peak_between(sound.sides[0], 0, sound.frames) < 10);
    discard(sound);
    drift_free(NULL, processor);
}

TEST(a_change_has_a_time_constant_of_80_ms)
{
    drift_insert_desc desc = insert_of(DRIFT_INSERT_DELAY);
    desc.wet = 0;
    drift_processor *processor = make(&desc, NULL);
    desc.dry = 1;
    processor->set(processor, &desc);
    const track sound = silence(SECOND / 2);
    for (uint32_t i = 0; i < sound.frames; ++i) {
        sound.sides[0][i] = 1;
    }
    play(processor, sound, 0, sound.frames);
    for (uint32_t i = 0; i < sound.frames; i += 37) {
        assert_near(sound.sides[0][i], 1 - exp(-(i + 1.0) / RATE / 0.08), 2e-4);
    }
    discard(sound);
    drift_free(NULL, processor);
}

TEST(echoes_come_on_time_and_fall_by_the_feedback)
{
    static const float times[] = {0.001f, 0.25f, 2.5f};
    for (uint32_t i = 0; i < DRIFT_COUNT(times); ++i) {
        drift_insert_desc desc = insert_of(DRIFT_INSERT_DELAY);
        desc.seconds = times[i];
        desc.damping = 0;
        desc.wet = 0.5f;
        desc.dry = 0.25f;
        const uint32_t gap = (uint32_t)lround(times[i] * RATE);
        const track heard = through(&desc, NULL, click(3 * gap + 1));
        assert_near(heard.sides[1][0], 0.25, 0);
        for (uint32_t echo = 0; echo < 3; ++echo) {
            assert_near(peak_between(heard.sides[1], echo * gap + 1, (echo + 1) * gap), 0, 0);
            assert_near(heard.sides[1][(echo + 1) * gap], 0.5 * pow(0.34, echo), 1e-7);
        }
        discard(heard);
    }
}

TEST(damping_takes_treble_from_each_echo_and_leaves_the_bass)
{
    drift_insert_desc desc = insert_of(DRIFT_INSERT_DELAY);
    desc.seconds = 0.01f;
    const uint32_t gap = SECOND / 100;
    const track heard = through(&desc, NULL, click(4 * gap));
    const float *third = heard.sides[0] + 3 * gap;
    assert_near(cabs(response_at(third, gap, 0)), 0.34 * 0.34, 1e-6);
    assert_near(cabs(response_at(third, gap, 0.5)), pow(0.34 * 0.575 / 1.425, 2), 1e-6);
    discard(heard);
}

TEST(a_delay_ends_at_the_last_time_that_it_was_given)
{
    drift_insert_desc desc = insert_of(DRIFT_INSERT_DELAY);
    desc.feedback = 0;
    drift_processor *processor = make(&desc, NULL);
    const track sound = silence(SECOND);
    sound.sides[0][SECOND / 4] = 1;
    for (uint32_t i = 0; i < 4; ++i) {
        desc.seconds = 2 - 0.5f * (float)i;
        processor->set(processor, &desc);
        play(processor, sound, i * BLOCK, (i + 1) * BLOCK);
    }
    play(processor, sound, 4 * BLOCK, sound.frames);
    assert_near(sound.sides[0][3 * SECOND / 4], 1, 0);
    assert_near(energy_of(sound.sides[0], sound.frames), 1, 0);
    discard(sound);
    drift_free(NULL, processor);
}

TEST(the_compressor_follows_its_curve)
{
    // Below the knee, at its ends and middle, and above it.
    static const double curve[][2] = {{-40, -40},    {-21, -21}, {-18, -18.5625},
                                      {-15, -17.25}, {-6, -15},  {10, -11}};
    drift_insert_desc desc = insert_of(DRIFT_INSERT_COMPRESSOR);
    desc.decibels = 5;
    for (uint32_t i = 0; i < DRIFT_COUNT(curve); ++i) {
        const track heard = through(&desc, NULL, tone(SECOND / 4, 1000, pow(10, curve[i][0] / 20)));
        const double peak = peak_between(heard.sides[0], SECOND / 5, heard.frames);
        assert_near(decibels_of(peak), curve[i][1] + 5, 0.03);
        discard(heard);
    }
}

TEST(the_compressor_keeps_its_times_and_turns_both_sides_alike)
{
    const drift_insert_desc desc = insert_of(DRIFT_INSERT_COMPRESSOR);
    const track sound = silence(SECOND);
    for (uint32_t i = 0; i < sound.frames; ++i) {
        sound.sides[0][i] = 0.01f;
        sound.sides[1][i] = i < SECOND / 2 ? -1 : 0;
    }
    through(&desc, NULL, sound);
    const double full = -18 * 0.75;
    assert_near(decibels_of(sound.sides[0][SECOND / 200 - 1] / 0.01), full * (1 - exp(-1)), 0.01);
    assert_near(decibels_of(sound.sides[0][SECOND / 2 - 1] / 0.01), full, 0.01);
    // The attack's smoothing follows the release.
    assert_near(decibels_of(sound.sides[0][SECOND * 65 / 100] / 0.01),
                full * exp(-1) * 0.15 / (0.15 - 0.005), 0.02);
    discard(sound);
}

TEST(lift_is_a_high_pass_up_to_340_hz_and_a_level_down_to_62_percent)
{
    drift_insert_desc lift = insert_of(DRIFT_INSERT_LIFT);
    drift_insert_desc filter = insert_of(DRIFT_INSERT_HIGH_PASS);
    lift.amount = 1;
    filter.frequency = 340;
    assert_response(&lift, &filter, 0.62);
    lift.amount = 0.5f;
    filter.frequency = sqrtf(20 * 340);
    assert_response(&lift, &filter, 0.81);
}

// What a slam adds to a tone, from a strike at its start.
static track slammed(double hertz, double level, float strength)
{
    const drift_insert_desc desc = insert_of(DRIFT_INSERT_SLAM);
    drift_processor *processor = make(&desc, NULL);
    const track sound = tone(SECOND / 2, hertz, level);
    const track dry = tone(SECOND / 2, hertz, level);
    processor->strike(processor, strength);
    processor->strike(processor, strength / 2); // which must not cut it short
    play(processor, sound, 0, sound.frames);
    for (uint32_t i = 0; i < sound.frames; ++i) {
        sound.sides[0][i] -= dry.sides[0][i];
    }
    discard(dry);
    drift_free(NULL, processor);
    return sound;
}

TEST(a_slam_adds_shelved_bass_that_rises_for_12_ms_and_decays_by_110)
{
    // The same filters alone, on a tone too quiet to clip.
    drift_insert_desc shelf = insert_of(DRIFT_INSERT_LOW_SHELF);
    shelf.frequency = 120;
    shelf.decibels = 15;
    drift_insert_desc low_pass = insert_of(DRIFT_INSERT_LOW_PASS);
    low_pass.frequency = 240;
    const track bass = through(&low_pass, NULL, through(&shelf, NULL, tone(SECOND / 2, 90, 0.01)));
    const track added = slammed(90, 0.01, 0.8f);
    for (uint32_t i = 0; i < added.frames; ++i) {
        const double time = (i + 1) / RATE;
        const double level = 0.8 * (time < 0.012 ? time / 0.012 : exp((0.012 - time) / 0.11));
        assert_near(added.sides[0][i], level * bass.sides[0][i], 3e-5);
    }
    discard(bass);
    discard(added);

    const track loud = slammed(50, 1, 1);
    assert_near(peak_between(loud.sides[0], 0, loud.frames), 1, 0.1); // and over 5 unclipped
    discard(loud);
}

// Unlike the defaults in every field that may change.
static drift_insert_desc changed(drift_insert_type type)
{
    drift_insert_desc desc = insert_of(type);
    desc.frequency = type == DRIFT_INSERT_LOW_PASS ? 20000 : 100;
    desc.q = 2;
    desc.decibels = -9;
    desc.feedback = 0.6f;
    desc.wet = 0.3f;
    desc.dry = 0.8f;
    desc.threshold = -30;
    desc.ratio = 8;
    desc.amount = 1;
    if (type != DRIFT_INSERT_CONVOLUTION) {
        desc.seconds = 0.2013f;
        desc.damping = 1;
    }
    return desc;
}

TEST(no_change_clicks)
{
    const double hertz = 173;
    for (drift_insert_type type = 0; type < DRIFT_INSERT_TYPE_COUNT; ++type) {
        const drift_insert_desc descs[] = {insert_of(type), changed(type)};
        assert_true(drift_processor_check_change(&descs[0], &descs[1], NULL));
        drift_processor *processor = make(&descs[0], NULL);
        const track sound = tone(6 * SECOND, hertz, 0.5);
        for (uint32_t i = 0; i < SECOND / 2; ++i) {
            sound.sides[0][i] *= (float)(1 - cos(2 * DRIFT_PI * i / RATE)) / 2;
            sound.sides[1][i] = sound.sides[0][i];
        }
        for (uint32_t turn = 0; turn < 3; ++turn) {
            processor->set(processor, &descs[turn % 2]);
            if (processor->strike) {
                processor->strike(processor, 1);
            }
            play(processor, sound, 2 * turn * SECOND, 2 * (turn + 1) * SECOND);
        }
        // A gain that stepped once a block would give some 0.01. A slam's attack gives 0.001.
        assert_near(worst_click(sound.sides[0] + SECOND, 5 * SECOND, hertz), 0, 2e-3);
        discard(sound);
        drift_free(NULL, processor);
    }
}

TEST(a_tail_ends_in_time_and_comes_to_zero_with_no_denormal)
{
    for (drift_insert_type type = 0; type < DRIFT_INSERT_TYPE_COUNT; ++type) {
        drift_insert_desc desc = changed(type);
        desc.frequency = type % 2 ? 12000 : 40;
        desc.q = 15;
        desc.decibels = 0.5f;
        desc.seconds = type == DRIFT_INSERT_DELAY ? 0.1f : 0.9f;
        drift_processor *processor = make(&desc, NULL);
        const uint32_t tail = processor->tail_frames;
        const track loud = noise(SECOND / 3, 4);
        if (processor->strike) {
            processor->strike(processor, 1);
        }
        play(processor, loud, 0, loud.frames);
        const track after = silence(3 * tail);
        play(processor, after, 0, after.frames);
        assert_near(peak_between(after.sides[0], tail, after.frames), 0, 1e-6);
        assert_near(peak_between(after.sides[0], after.frames - SECOND / 2, after.frames), 0, 0);
        for (uint32_t i = 0; i < after.frames; ++i) {
            assert_int_not_equal(fpclassify(after.sides[1][i]), FP_SUBNORMAL);
        }
        discard(loud);
        discard(after);
        drift_free(NULL, processor);
    }
}

TEST(a_processor_can_be_moved_while_it_plays)
{
    for (drift_insert_type type = 0; type < DRIFT_INSERT_TYPE_COUNT; ++type) {
        const drift_insert_desc desc = changed(type);
        drift_processor_size size;
        assert_true(drift_processor_measure(&desc, NULL, &size, NULL));
        drift_processor *first = drift_allocate(NULL, 1, size.whole);
        drift_processor_build(first, &desc, NULL, NULL);
        const track sound = noise(SECOND, 5);
        play(first, sound, 0, 201 * BLOCK);
        drift_processor *second = drift_allocate(NULL, 1, size.whole);
        memcpy(second, first, size.whole);
        memset(first, 0xFF, size.whole);
        play(second, sound, 201 * BLOCK, sound.frames);
        assert_same_sound(sound, through(&desc, NULL, noise(SECOND, 5)));
        drift_free(NULL, first);
        drift_free(NULL, second);
    }
}

static void assert_refused(const drift_insert_desc *built, drift_insert_desc wanted,
                           const char *reason)
{
    drift_error error;
    drift_processor_size size;
    assert_false(built ? drift_processor_check_change(built, &wanted, &error)
                       : drift_processor_measure(&wanted, NULL, &size, &error));
    assert_contains(error.message, reason);
}

TEST(what_is_out_of_range_is_refused_by_name)
{
    assert_int_equal(drift_insert_desc_schema.size, drift_insert_desc_schema.field_count * 4);
    assert_refused(NULL, insert_of(DRIFT_INSERT_TYPE_COUNT), "insert.type");
    drift_insert_desc desc = insert_of(DRIFT_INSERT_DELAY);
    desc.feedback = NAN;
    assert_refused(NULL, desc, "insert.feedback");
    desc.feedback = 0;
    desc.seconds = 11;
    assert_refused(NULL, desc, "a delay's must be at most 10");
    desc.type = DRIFT_INSERT_REVERB;
    desc.seconds = 0.01f;
    assert_refused(NULL, desc, "a reverb's must be at least 0.1");

    const drift_insert_desc delay = insert_of(DRIFT_INSERT_DELAY);
    assert_refused(&delay, insert_of(DRIFT_INSERT_SLAM), "from delay to slam");
    desc = delay;
    desc.seconds = 2;
    assert_true(drift_processor_check_change(&delay, &desc, NULL));
    desc.seconds = 2.1f;
    assert_refused(&delay, desc, "room for 2");
    const drift_insert_desc convolution = insert_of(DRIFT_INSERT_CONVOLUTION);
    desc = convolution;
    desc.seed = 2;
    assert_refused(&convolution, desc, "seed cannot change");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_match_their_analogue_prototypes),
        cmocka_unit_test(the_speed_curve_goes_by_equal_ratios),
        cmocka_unit_test(an_open_low_pass_no_lift_and_an_unstruck_slam_change_no_bit),
        cmocka_unit_test(a_filter_stays_bounded_under_wild_sweeps),
        cmocka_unit_test(a_change_has_a_time_constant_of_80_ms),
        cmocka_unit_test(echoes_come_on_time_and_fall_by_the_feedback),
        cmocka_unit_test(damping_takes_treble_from_each_echo_and_leaves_the_bass),
        cmocka_unit_test(a_delay_ends_at_the_last_time_that_it_was_given),
        cmocka_unit_test(the_compressor_follows_its_curve),
        cmocka_unit_test(the_compressor_keeps_its_times_and_turns_both_sides_alike),
        cmocka_unit_test(lift_is_a_high_pass_up_to_340_hz_and_a_level_down_to_62_percent),
        cmocka_unit_test(a_slam_adds_shelved_bass_that_rises_for_12_ms_and_decays_by_110),
        cmocka_unit_test(no_change_clicks),
        cmocka_unit_test(a_tail_ends_in_time_and_comes_to_zero_with_no_denormal),
        cmocka_unit_test(a_processor_can_be_moved_while_it_plays),
        cmocka_unit_test(what_is_out_of_range_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
