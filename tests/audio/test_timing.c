// Changes whose times cross. A tone of 0 Hz is a level, from which a gain can be read.
#include "mix_rig.h"

static double level_at(const rig *self, double seconds)
{
    return self->sides[LEFT][frame_at(seconds)] / LEVEL;
}

TEST(a_stop_fades_the_same_whenever_the_voice_starts)
{
    const double starts[] = {0, 0.1, 0.1001, 0.3};
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(starts); ++i) {
        rig *self = rig_make();
        drift_voice_desc desc = looping((drift_bus){0});
        desc.fade.at = starts[i / 2];
        desc.offset = i % 2 ? 0.05 : 0;
        const drift_voice voice = drift_audio_play(self->audio, tone(self, 0), &desc);
        const double at = fmin(desc.fade.at, 0.1);
        drift_voice_stop(self->audio, voice, (drift_fade){1, at});
        render_frames(self, frame_at(1.2));
        assert_near(level_at(self, at + 0.5), 0.5, 1e-4);
        assert_false(drift_voice_get_status(self->audio, voice).playing);
        rig_free(self);
    }
}

TEST(a_voice_that_is_stopped_by_its_start_is_never_heard)
{
    rig *self = rig_make();
    drift_voice_desc desc = looping((drift_bus){0});
    desc.fade.at = 0.1001;
    const double stops[] = {0, 0.1, 0.1001};
    for (uint32_t i = 0; i < DRIFT_COUNT(stops); ++i) {
        drift_voice_stop(self->audio, drift_audio_play(self->audio, tone(self, 0), &desc),
                         (drift_fade){.at = stops[i]});
    }
    run_for(self, 0.2);
    assert_near(peak_between(self, LEFT, 0, 0.2), 0, 0);
    assert_int_equal(drift_audio_get_status(self->audio).voices, 0);
    rig_free(self);
}

TEST(a_fade_that_starts_with_its_voice_takes_8_ms_too)
{
    rig *self = rig_make();
    drift_voice_set_gain(self->audio, hum(self, 0, (drift_bus){0}), 0, (drift_fade){0.001f, 0});
    run_for(self, 0.1);
    assert_near(level_at(self, 0.004), 0.5, 1e-4);
    rig_free(self);
}

TEST(a_change_for_now_outdoes_one_that_was_stamped_for_the_same_frame)
{
    rig *self = rig_make();
    const drift_voice voice = hum(self, 0, (drift_bus){0});
    drift_voice_set_gain(self->audio, voice, 0.1f, (drift_fade){.at = 0.016});
    render_frames(self, 640);
    assert_near(drift_audio_time(self->audio), 0.016, 1e-9);
    drift_voice_set_gain(self->audio, voice, 0.5f, NOW);
    run_for(self, 0.1);
    assert_near(level_at(self, 0.1), 0.5, 1e-6);
    rig_free(self);
}

TEST(a_voice_that_has_run_out_cannot_be_made_to_loop)
{
    rig *self = rig_make();
    const drift_voice voice =
        drift_audio_play(self->audio, sound_of(self, tone_samples(0, DRIFT_AUDIO_RATE, 700)), NULL);
    render_frames(self, 640);
    assert_true(drift_voice_get_status(self->audio, voice).playing);
    drift_voice_set_loop(self->audio, voice, true);
    run_for(self, 0.1);
    assert_near(peak_between(self, LEFT, 700 / RATE, 0.1), 0, 0);
    rig_free(self);
}

TEST(offline_every_frame_of_many_voices_can_be_stamped)
{
    rig *self = rig_make();
    const drift_sound sound = tone(self, 0);
    const drift_voice_desc desc = looping((drift_bus){0});
    for (int i = 0; i < 50; ++i) {
        const drift_voice voice = drift_audio_play(self->audio, sound, &desc);
        for (int tick = 0; tick < 120; ++tick) {
            drift_voice_set_gain(self->audio, voice, (float)tick / 120 / 50,
                                 (drift_fade){.at = tick / 60.0});
        }
    }
    render_frames(self, frame_at(2));
    assert_near(level_at(self, 1.01), 0.5, 1e-4);
    assert_int_equal(drift_audio_get_status(self->audio).mistimed, 0);
    rig_free(self);
}

TEST(changes_that_their_voices_do_not_live_to_see_do_not_pile_up)
{
    rig *self = rig_make();
    const drift_sound blip = sound_of(self, tone_samples(0, DRIFT_AUDIO_RATE, 10));
    long warm = 0;
    for (int i = 0; i < 200; ++i) {
        warm = i == 10 ? self->memory.allocations : warm;
        drift_voice_stop(self->audio, drift_audio_play(self->audio, blip, NULL),
                         (drift_fade){.at = 3600});
        run_for(self, 1.0 / 60);
    }
    assert_int_equal(self->memory.allocations, warm);
    rig_free(self);
}

// One layer, whose level is a tenth of its position in seconds, plus a tenth.
static drift_stems rising_stem(rig *self)
{
    drift_samples samples = tone_samples(0, 8000, 9 * 8000);
    for (uint32_t i = 0; i < samples.format.frames; ++i) {
        samples.values[i] *= 0.1f + (float)i / 80000;
    }
    const drift_sound sound = sound_of(self, samples);
    return drift_stems_create(self->audio, &sound, 1, (drift_bus){0}, NULL);
}

TEST(restarts_of_stems_each_land_at_their_time_in_any_order)
{
    rig *self = rig_make();
    drift_audio *audio = self->audio;
    const drift_stems stems = rising_stem(self);
    drift_stems_restart(audio, stems, 0, 0);
    drift_stems_restart(audio, stems, 6, 1);
    drift_stems_restart(audio, stems, 2, 3);
    drift_stems_restart(audio, stems, 4, 2);
    drift_stems_set_gain(audio, stems, 0, 1, NOW);
    const double positions[] = {0.5, 6.5, 4.5, 2.5};
    for (uint32_t i = 0; i < DRIFT_COUNT(positions); ++i) {
        run_for(self, 0.5);
        assert_near(drift_stems_position(audio, stems), positions[i], 0.006);
        run_for(self, 0.5);
        assert_near(level_at(self, i + 0.5), 0.1 + positions[i] / 10, 1e-3);
    }
    drift_stems_restart(audio, stems, 0, 9);
    drift_stems_restart(audio, stems, 0, 10);
    drift_stems_destroy(audio, stems, NOW);
    run_for(self, 0.05);
    assert_int_equal(drift_audio_get_status(audio).voices, 0);
    rig_free(self);
}

TEST(fades_rates_and_holds_of_stems_go_on_through_a_restart)
{
    rig *self = rig_make();
    drift_audio *audio = self->audio;
    const drift_stems stems = rising_stem(self);
    drift_stems_set_gain(audio, stems, 0, 1, (drift_fade){.seconds = 2});
    drift_stems_set_rate(audio, stems, 2, (drift_fade){.at = 2});
    drift_stems_set_held(audio, stems, true, 3);
    drift_stems_restart(audio, stems, 0, 0);
    run_for(self, 0.5);
    drift_stems_restart(audio, stems, 3, 1);
    drift_stems_restart(audio, stems, 1, 4);
    run_for(self, 4.1);
    drift_stems_set_held(audio, stems, true, 0);
    run_for(self, 0.1);
    assert_near(level_at(self, 4.65), 0, 0);
    assert_near(level_at(self, 0.5), 0.25 * 0.15, 1e-3);
    assert_near(level_at(self, 1.5), 0.75 * 0.45, 1e-3);
    assert_near(level_at(self, 2.5), 0.6, 2e-3);
    assert_near(level_at(self, 3.5), 0, 0);
    assert_near(level_at(self, 4.5), 0.3, 1e-3);
    rig_free(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stop_fades_the_same_whenever_the_voice_starts),
        cmocka_unit_test(a_voice_that_is_stopped_by_its_start_is_never_heard),
        cmocka_unit_test(a_fade_that_starts_with_its_voice_takes_8_ms_too),
        cmocka_unit_test(a_change_for_now_outdoes_one_that_was_stamped_for_the_same_frame),
        cmocka_unit_test(a_voice_that_has_run_out_cannot_be_made_to_loop),
        cmocka_unit_test(offline_every_frame_of_many_voices_can_be_stamped),
        cmocka_unit_test(changes_that_their_voices_do_not_live_to_see_do_not_pile_up),
        cmocka_unit_test(restarts_of_stems_each_land_at_their_time_in_any_order),
        cmocka_unit_test(fades_rates_and_holds_of_stems_go_on_through_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
