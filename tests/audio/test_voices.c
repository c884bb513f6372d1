// Playing sounds: their timing, pitch, loops, streams and priorities.
#include "drift/random.h"
#include "mix_rig.h"
#include "view/audio/mixer/kernels.h"

static drift_samples noise_samples(uint32_t rate, uint32_t channels, uint32_t frames)
{
    drift_random random = {frames};
    drift_samples samples = {{rate, channels, .frames = frames},
                             drift_allocate(NULL, (size_t)frames * channels, sizeof(float)),
                             NULL};
    for (size_t i = 0; i < (size_t)frames * channels; ++i) {
        samples.values[i] = drift_random_range(&random, -0.4f, 0.4f);
    }
    return samples;
}

TEST(a_sound_starts_on_its_frame_and_comes_out_unchanged)
{
    rig *self = rig_make();
    drift_samples samples = noise_samples(DRIFT_AUDIO_RATE, 2, 1000);
    const drift_sound sound = drift_sound_create(self->audio, &samples, NULL, NULL);
    const uint32_t starts[] = {0, 1777, 2777, 150001};
    for (uint32_t i = 0; i < DRIFT_COUNT(starts); ++i) {
        drift_voice_desc desc = drift_voice_defaults();
        desc.fade.at = starts[i] / RATE;
        drift_audio_play(self->audio, sound, &desc);
    }
    render_frames(self, 152000);
    for (uint32_t frame = 0, next = 0; frame < self->frames; ++frame) {
        next += next < 3 && frame == starts[next + 1];
        const size_t within = frame - starts[next];
        assert_true(self->sides[LEFT][frame] == (within < 1000 ? samples.values[2 * within] : 0));
        assert_true(self->sides[RIGHT][frame] ==
                    (within < 1000 ? samples.values[2 * within + 1] : 0));
    }
    assert_int_equal(drift_audio_get_status(self->audio).voices, 0);
    drift_samples_release(&samples);
    rig_free(self);
}

// Of all that is not the tone that it should be, in decibels.
static double resampling_noise(double hertz, uint32_t rate, float pitch, double kept)
{
    rig *self = rig_make();
    drift_voice_desc desc = drift_voice_defaults();
    desc.pitch = pitch;
    drift_audio_play(self->audio, sound_of(self, tone_samples(hertz, rate, rate / 2)), &desc);
    render_frames(self, 4800);
    double error = 0;
    for (uint32_t i = 800; i < 4800; ++i) {
        const double wanted = kept * LEVEL * cos(2 * DRIFT_PI * hertz * pitch * i / RATE);
        error += pow(self->sides[LEFT][i] - wanted, 2) / 4000;
    }
    rig_free(self);
    return decibels_of(sqrt(2 * error) / LEVEL);
}

TEST(resampling_noise_is_under_80_decibels)
{
    const uint32_t rates[] = {8000, 22050, 44100, 48000, 96000, 192000};
    const float pitches[] = {1, 0.37f, 1.06f, 1.5f, 1.93f};
    for (uint32_t i = 0; i < DRIFT_COUNT(rates) * DRIFT_COUNT(pitches); ++i) {
        const uint32_t rate = rates[i % DRIFT_COUNT(rates)];
        const float pitch = pitches[i / DRIFT_COUNT(rates)];
        const double highest = fmin(0.32 * rate, 14000 / pitch);
        for (int part = 1; part <= 16; part *= 4) {
            const double noise = resampling_noise(highest / part, rate, pitch, 1);
            if (!(noise < -80)) {
                fail_msg("%g Hz at %u, pitch %g: %g dB", highest / part, rate, (double)pitch,
                         noise);
            }
        }
    }
}

TEST(what_is_pitched_past_hearing_does_not_fold_back)
{
    assert_true(resampling_noise(40000, 96000, 1, 0) < -80);
    assert_true(resampling_noise(15000, 44100, 3, 0) < -80);
    assert_true(resampling_noise(5000, 44100, 3, 0) > -1);
}

TEST(both_kernels_give_the_same_bits)
{
    drift_resampler *resampler = malloc(sizeof(*resampler));
    drift_resampler_build(resampler);
    drift_samples source = noise_samples(DRIFT_AUDIO_RATE, 1, 3000);
    for (uint64_t step = 0x9000001; step < 0xf00000000; step *= 3) {
        const drift_sinc *filter = drift_resampler_choose(resampler, step);
        float blocks[2][DRIFT_BLOCK_FRAMES];
        drift_resample(filter, source.values, 0x12345678, step, blocks[0]);
        drift_resample_portable(filter, source.values, 0x12345678, step, blocks[1]);
        assert_memory_equal(blocks[0], blocks[1], sizeof(blocks[0]));
    }
    drift_samples_release(&source);
    free(resampler);
}

TEST(a_loop_keeps_to_its_points_and_then_plays_on_to_the_end)
{
    rig *self = rig_make();
    drift_samples samples = noise_samples(DRIFT_AUDIO_RATE, 1, 5000);
    samples.format.loop_start = 1001;
    samples.format.loop_end = 1058;
    const drift_voice_desc desc = looping((drift_bus){0});
    const drift_voice voice =
        drift_audio_play(self->audio, drift_sound_create(self->audio, &samples, NULL, NULL), &desc);
    render_frames(self, 9000);
    for (uint32_t i = 0; i < 9000; ++i) {
        assert_true(self->sides[LEFT][i] == samples.values[i < 1001 ? i : 1001 + (i - 1001) % 57]);
    }
    assert_near(drift_voice_get_status(self->audio, voice).played, 9000 / RATE, 0.006);
    drift_voice_set_loop(self->audio, voice, false);
    render_frames(self, 6000);
    uint32_t end = self->frames;
    while (self->sides[LEFT][end - 1] == 0) {
        --end;
    }
    assert_memory_equal(self->sides[LEFT] + end - 3999, samples.values + 1001,
                        3999 * sizeof(float));
    assert_false(drift_voice_get_status(self->audio, voice).playing);
    drift_samples_release(&samples);
    rig_free(self);
}

TEST(a_resampled_loop_has_no_seam)
{
    rig *self = rig_make();
    drift_voice_desc desc = looping((drift_bus){0});
    desc.loop_start = 0.01;
    desc.loop_end = 0.03;
    desc.pitch = 1.25f;
    drift_audio_play(self->audio, sound_of(self, tone_samples(400, 44100, 4000)), &desc);
    run_for(self, 0.5);
    assert_true(click_of(self, 500) < 1e-4);
    assert_near(gain_now(self, LEFT, 500), 1, 1e-3);
    rig_free(self);
}

TEST(a_fade_stamped_late_lands_at_that_time)
{
    rig *self = rig_make();
    const drift_voice voice = hum(self, 0, (drift_bus){0});
    drift_voice_set_gain(self->audio, voice, 0.5f, (drift_fade){.at = 4.001, .seconds = 1});
    drift_voice_stop(self->audio, voice, (drift_fade){.at = 5.5});
    render_frames(self, MOST_FRAMES);
    const float *values = self->sides[LEFT];
    assert_near(values[frame_at(4.001)], LEVEL, 1e-7);
    assert_true(values[frame_at(4.001) + 1] < LEVEL);
    assert_near(values[frame_at(4.501)], 0.75 * LEVEL, 1e-6);
    assert_near(values[frame_at(5.5)], 0.5 * LEVEL, 1e-7);
    assert_near(values[frame_at(5.504)], 0.25 * LEVEL, 1e-6);
    assert_near(peak_between(self, LEFT, 5.508, 6), 0, 0);
    rig_free(self);
}

TEST(more_changes_than_the_mixer_holds_all_land_on_time)
{
    rig *self = rig_make();
    const drift_voice voice = hum(self, 0, (drift_bus){0});
    for (int i = 1500; i > 0; --i) {
        drift_voice_set_gain(self->audio, voice, (float)i / 1500, (drift_fade){.at = i * 0.0035});
    }
    render_frames(self, MOST_FRAMES);
    assert_near(self->sides[LEFT][frame_at(3.5)], LEVEL * 998 / 1500, 0.001);
    assert_int_equal(drift_audio_get_status(self->audio).mistimed, 0);
    rig_free(self);
}

TEST(a_glide_of_pitch_plays_its_integral)
{
    rig *self = rig_make();
    const drift_voice voice = hum(self, 500, (drift_bus){0});
    drift_voice_set_pitch(self->audio, voice, 2, (drift_fade){.seconds = 1});
    run_for(self, 2);
    assert_near(pitch_between(self, 0.45, 0.55), 750, 3);
    assert_near(pitch_between(self, 1.1, 2), 1000, 0.01);
    assert_near(drift_voice_get_status(self->audio, voice).played,
                1.5 + 2 * (drift_audio_time(self->audio) - 1), 1e-4);
    rig_free(self);
}

TEST(nothing_that_is_done_to_a_voice_clicks)
{
    drift_audio_desc few = drift_audio_defaults();
    few.voices = 2;
    few.heard_voices = 1;
    rig *self = rig_with(few);
    drift_audio *audio = self->audio;
    const drift_bus quiet = drift_bus_create(audio, "quiet", (drift_bus){0}, NULL);
    drift_bus_set_fader(audio, quiet, 0.1f, NOW);
    const drift_sound sound = tone(self, 230);
    drift_voice_desc desc = looping((drift_bus){0});
    desc.offset = 0.013;
    drift_voice voice = drift_audio_play(audio, sound, &desc);
    for (int deed = 0; deed < 13; ++deed) {
        run_for(self, 0.1);
        const drift_fade soon = {.at = drift_audio_time(audio) + 0.0013};
        switch (deed) {
        case 0:
            drift_voice_set_gain(audio, voice, 0.1f, NOW);
            drift_voice_set_gain(audio, voice, 1, soon);
            break;
        case 1:
        case 2:
            drift_voice_set_bus(audio, voice, deed == 1 ? quiet : (drift_bus){0}, NOW);
            break;
        case 3:
        case 4:
            drift_voice_set_paused(audio, voice, deed == 3, soon);
            break;
        case 5:
            drift_voice_set_pan(audio, voice, -1);
            break;
        case 6:
            drift_voice_set_send(audio, voice, quiet, 3, NOW);
            break;
        case 7:
            drift_voice_set_occlusion(audio, voice, 1);
            break;
        case 8: // It is no longer heard, and then it is stolen.
        case 9:
        case 10:
            desc.priority += 1;
            voice = drift_audio_play(audio, sound, &desc);
            break;
        case 11:
            drift_voice_stop(audio, voice, NOW);
            break;
        default:
            drift_sound_destroy(audio, sound);
        }
    }
    run_for(self, 0.2);
    assert_true(click_of(self, 230) < NO_CLICK);
    assert_true(gain_at(self, LEFT, 230, 1.2) > 0.3);
    assert_near(peak_between(self, LEFT, 1.35, 1.5), 0, 0);
    assert_int_equal(drift_audio_get_status(audio).stolen, 2);

    // A sound that starts on a peak does click, so the measure can see one.
    hum(self, 230, (drift_bus){0});
    run_for(self, 0.1);
    assert_true(click_of(self, 230) > 0.2);
    rig_free(self);
}

TEST(a_voice_that_is_not_heard_keeps_its_time)
{
    drift_audio_desc few = drift_audio_defaults();
    few.heard_voices = 1;
    rig *self = rig_with(few);
    const drift_voice low = hum(self, 230, (drift_bus){0});
    drift_voice_desc desc = drift_voice_defaults();
    desc.priority = 1;
    desc.gain = 0.01f;
    desc.fade.at = 0.1;
    drift_audio_play(self->audio, sound_of(self, tone_samples(900, 8000, 2000)), &desc);
    run_for(self, 0.3);
    assert_near(gain_now(self, LEFT, 230), 0, 1e-4);
    assert_near(gain_now(self, LEFT, 900), 0.01, 1e-4);
    assert_false(drift_voice_get_status(self->audio, low).heard);
    run_for(self, 0.2);
    const uint32_t frame = frame_at(0.45);
    assert_near(self->sides[LEFT][frame], LEVEL * cos(2 * DRIFT_PI * 230 * frame / RATE), 1e-6);
    rig_free(self);
}

TEST(a_flood_of_voices_cannot_keep_out_an_important_one)
{
    drift_audio_desc few = drift_audio_defaults();
    few.voices = 40;
    rig *self = rig_with(few);
    const drift_sound sound = tone(self, 230);
    drift_voice_desc desc = looping((drift_bus){0});
    desc.gain = 0.01f;
    for (int i = 0; i < 1000; ++i) {
        drift_audio_play(self->audio, sound, &desc);
        run_for(self, i == 500 ? 0.05 : 0);
    }
    desc.priority = -1;
    assert_int_equal(drift_audio_play(self->audio, sound, &desc).generation, 0);
    desc.priority = 1;
    desc.gain = 0.5f;
    drift_audio_play(self->audio, tone(self, 900), &desc);
    run_for(self, 0.2);
    assert_near(gain_now(self, LEFT, 900), 0.5, 1e-3);
    const drift_audio_status status = drift_audio_get_status(self->audio);
    assert_int_equal(status.voices, 40);
    assert_int_equal(status.stolen + status.refused, 962);
    rig_free(self);
}

static rig *play_file(const char *path, drift_sound_keeping keeping, float pitch)
{
    rig *self = rig_make();
    drift_voice_desc desc = looping((drift_bus){0});
    desc.loop_start = 0.4001;
    desc.loop_end = 3.7003;
    desc.offset = 1.2;
    desc.pitch = pitch;
    const drift_sound sound =
        drift_sound_load(self->audio, path, &(drift_sound_desc){.keeping = keeping}, NULL);
    const drift_voice voice = drift_audio_play(self->audio, sound, &desc);
    run_for(self, 1);
    render_frames(self, 2 * DRIFT_AUDIO_RATE);
    drift_voice_set_loop(self->audio, voice, false);
    run_for(self, 2);
    assert_int_equal(drift_audio_get_status(self->audio).starved, 0);
    return self;
}

TEST(a_stream_sounds_exactly_as_the_whole_does)
{
    drift_samples samples = noise_samples(44100, 2, 4 * 44100);
    const test_path path = test_scratch_path("long.wav");
    assert_true(drift_samples_save(&samples, path.text, NULL));
    drift_samples_release(&samples);
    const float pitches[] = {1, 7.3f};
    for (uint32_t i = 0; i < DRIFT_COUNT(pitches); ++i) {
        rig *whole = play_file(path.text, DRIFT_SOUND_WHOLE, pitches[i]);
        rig *streamed = play_file(path.text, DRIFT_SOUND_STREAMED, pitches[i]);
        assert_true(peak_between(whole, RIGHT, 2.9, 3) > 0.1);
        const uint32_t first = frame_at(0.001); // It has nothing from before its start.
        for (uint32_t frame = first; frame < whole->frames; ++frame) {
            assert_near(streamed->sides[RIGHT][frame], whole->sides[RIGHT][frame], 0);
        }
        rig_free(whole);
        rig_free(streamed);
    }
}

TEST(six_channels_are_mixed_down_to_their_sides)
{
    const double wanted[][2] = {{1, 0}, {0, 1}, {0.7071, 0.7071}, {0, 0}, {0.7071, 0}, {0, 0.7071}};
    double scale = 0;
    for (uint32_t channel = 0; channel < 6; ++channel) {
        rig *self = rig_make();
        float values[6] = {0};
        values[channel] = 0.5f;
        const drift_samples samples = {{DRIFT_AUDIO_RATE, 6, .frames = 1}, values, NULL};
        drift_audio_play(self->audio, drift_sound_create(self->audio, &samples, NULL, NULL), NULL);
        render_frames(self, 1);
        scale = channel == 0 ? self->sides[LEFT][0] : scale;
        assert_near(self->sides[LEFT][0] / scale, wanted[channel][LEFT], 1e-3);
        assert_near(self->sides[RIGHT][0] / scale, wanted[channel][RIGHT], 1e-3);
        rig_free(self);
    }
}

TEST(what_is_not_a_number_never_reaches_the_speakers)
{
    rig *self = rig_make();
    drift_audio *audio = self->audio;
    assert_true(drift_audio_add_standard_buses(audio, NULL));
    const drift_bus music = drift_bus_find(audio, "music");
    drift_samples samples = tone_samples(440, 44100, 4410);
    samples.values[100] = NAN;
    samples.values[200] = INFINITY;
    samples.values[300] = -FLT_MAX;
    drift_voice_desc desc = looping(music);
    desc.placed = true;
    desc.placement.doppler = 1;
    desc.gain = FLT_MAX;
    const drift_voice voice = drift_audio_play(audio, sound_of(self, samples), &desc);
    drift_bus_set_send(audio, music, drift_bus_find(audio, "delay"), FLT_MAX, NOW, NULL);
    drift_voice_set_gain(audio, voice, NAN, (drift_fade){NAN, NAN});
    drift_voice_set_pitch(audio, voice, 1, (drift_fade){INFINITY, -INFINITY});
    drift_voice_move(audio, voice, (drift_dvec3){NAN, 0, 0}, false);
    drift_audio_set_listener(audio, (drift_dvec3){DBL_MAX, 0, 0}, (drift_quat){0}, false);
    run_for(self, 0.1);
    drift_audio_update(audio, NAN);
    drift_audio_set_listener(audio, (drift_dvec3){0}, (drift_quat){NAN, 0, 0, 1}, false);
    run_for(self, 0.5);
    assert_near(peak_between(self, LEFT, 0, 0.6), 1, 0.05);
    assert_true(peak_between(self, RIGHT, 0, 0.6) <= 1);

    desc.pitch = NAN;
    assert_int_equal(drift_audio_play(audio, tone(self, 440), &desc).generation, 0);
    assert_contains(self->log.last, "not finite");
    rig_free(self);
}

TEST(steady_play_allocates_nothing)
{
    rig *self = rig_make();
    drift_samples samples = noise_samples(44100, 2, 3 * 44100);
    const test_path path = test_scratch_path("steady.wav");
    assert_true(drift_samples_save(&samples, path.text, NULL));
    drift_samples_release(&samples);
    assert_true(drift_audio_add_standard_buses(self->audio, NULL));
    drift_voice_desc desc = looping(drift_bus_find(self->audio, "music"));
    const drift_sound_desc streamed = {.keeping = DRIFT_SOUND_STREAMED};
    drift_audio_play(self->audio, drift_sound_load(self->audio, path.text, &streamed, NULL), &desc);
    const drift_sound blip = tone(self, 440);
    desc.loop = false;
    desc.placed = true;
    long warm = 0;
    for (int tick = 0; tick < 300; ++tick) {
        warm = tick == 90 ? self->memory.allocations : warm;
        desc.position.x = tick % 7;
        drift_audio_play(self->audio, blip, &desc);
        run_for(self, 1.0 / 60);
    }
    assert_int_equal(self->memory.allocations, warm);
    rig_free(self);
}

TEST(a_sound_that_cannot_be_played_is_refused_by_name)
{
    rig *self = rig_make();
    drift_error error;
    const test_path broken = test_scratch_file("broken.wav", "RIFF....WAVEfmt");
    assert_int_equal(drift_sound_load(self->audio, broken.text, NULL, &error).generation, 0);
    assert_contains(error.message, "broken.wav");
    drift_samples samples = tone_samples(440, 8000, 100);
    const test_path mono = test_scratch_path("mono.wav");
    assert_true(drift_samples_save(&samples, mono.text, NULL));
    drift_sound_load(self->audio, mono.text, &(drift_sound_desc){.ambisonic = true}, &error);
    assert_contains(error.message,
                    "mono.wav: first-order ambisonics has 4 channels, but this has 1");
    samples.format.rate = 0;
    drift_sound_create(self->audio, &samples, NULL, &error);
    assert_contains(error.message, "its rate is 0");
    drift_samples_release(&samples);
    rig_free(self);
}

TEST(priorities_of_any_size_are_told_apart)
{
    drift_audio_desc few = drift_audio_defaults();
    few.heard_voices = 1;
    rig *self = rig_with(few);
    drift_voice_desc desc = looping((drift_bus){0});
    desc.priority = 100000;
    drift_audio_play(self->audio, tone(self, 230), &desc);
    desc.priority += 1;
    desc.gain = 0.1f;
    drift_audio_play(self->audio, tone(self, 900), &desc);
    run_for(self, 0.1);
    assert_near(gain_now(self, LEFT, 900), 0.1, 1e-4);
    rig_free(self);
}

TEST(a_stream_starts_on_time_from_the_edge_of_a_piece)
{
    drift_samples samples = noise_samples(44100, 1, 44100);
    const test_path path = test_scratch_path("edge.wav");
    assert_true(drift_samples_save(&samples, path.text, NULL));
    drift_samples_release(&samples);
    rig *rigs[] = {rig_make(), rig_make()};
    for (uint32_t i = 0; i < DRIFT_COUNT(rigs); ++i) {
        const drift_sound_desc keeping = {.keeping = i ? DRIFT_SOUND_STREAMED : DRIFT_SOUND_WHOLE};
        drift_voice_desc desc = drift_voice_defaults();
        desc.offset = 16384.0 / 44100;
        desc.fade.at = 0.01;
        drift_audio_play(rigs[i]->audio,
                         drift_sound_load(rigs[i]->audio, path.text, &keeping, NULL), &desc);
        run_for(rigs[i], 0.1);
    }
    assert_memory_equal(rigs[0]->sides, rigs[1]->sides, sizeof(rigs[0]->sides));
    rig_free(rigs[0]);
    rig_free(rigs[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_starts_on_its_frame_and_comes_out_unchanged),
        cmocka_unit_test(resampling_noise_is_under_80_decibels),
        cmocka_unit_test(what_is_pitched_past_hearing_does_not_fold_back),
        cmocka_unit_test(both_kernels_give_the_same_bits),
        cmocka_unit_test(a_loop_keeps_to_its_points_and_then_plays_on_to_the_end),
        cmocka_unit_test(a_resampled_loop_has_no_seam),
        cmocka_unit_test(a_fade_stamped_late_lands_at_that_time),
        cmocka_unit_test(more_changes_than_the_mixer_holds_all_land_on_time),
        cmocka_unit_test(a_glide_of_pitch_plays_its_integral),
        cmocka_unit_test(nothing_that_is_done_to_a_voice_clicks),
        cmocka_unit_test(a_voice_that_is_not_heard_keeps_its_time),
        cmocka_unit_test(a_flood_of_voices_cannot_keep_out_an_important_one),
        cmocka_unit_test(a_stream_sounds_exactly_as_the_whole_does),
        cmocka_unit_test(six_channels_are_mixed_down_to_their_sides),
        cmocka_unit_test(what_is_not_a_number_never_reaches_the_speakers),
        cmocka_unit_test(steady_play_allocates_nothing),
        cmocka_unit_test(a_sound_that_cannot_be_played_is_refused_by_name),
        cmocka_unit_test(priorities_of_any_size_are_told_apart),
        cmocka_unit_test(a_stream_starts_on_time_from_the_edge_of_a_piece),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
