// The tree of buses, its snapshots and limiter, and stems.
#include "mix_rig.h"

static drift_bus bus_under(rig *self, const char *name, const char *parent)
{
    return drift_bus_create(self->audio, name, drift_bus_find(self->audio, parent), NULL);
}

TEST(faders_and_ducks_multiply_down_the_tree_and_sends_follow_them)
{
    rig *self = rig_make();
    drift_audio *audio = self->audio;
    const drift_bus echo = bus_under(self, "echo", "master");
    const drift_bus upper = bus_under(self, "upper", "master");
    const drift_bus lower = bus_under(self, "lower", "upper");
    hum(self, 500, lower);
    drift_bus_set_fader(audio, lower, 0.5f, NOW);
    drift_bus_set_duck(audio, lower, 0.8f, NOW);
    drift_bus_set_fader(audio, upper, 0.25f, NOW);
    run_for(self, 0.1);
    assert_near(gain_now(self, LEFT, 500), 0.1, 1e-5);
    assert_near(drift_bus_get_status(audio, lower).peak, 0.4 * LEVEL, 1e-3);

    assert_true(drift_bus_set_send(audio, lower, echo, 0.5f, NOW, NULL));
    run_for(self, 0.2);
    assert_near(gain_now(self, LEFT, 500), 0.1 + 0.2, 1e-5);
    drift_bus_set_duck(audio, lower, 1, NOW);
    assert_true(drift_bus_set_parent(audio, lower, echo, NULL));
    run_for(self, 0.2);
    assert_near(gain_now(self, LEFT, 500), 0.5 + 0.25, 1e-5);
    drift_bus_set_muted(audio, lower, true, NOW);
    run_for(self, 0.2);
    assert_near(gain_now(self, LEFT, 500), 0, 0);
    assert_true(click_of(self, 500) < NO_CLICK);
    rig_free(self);
}

TEST(a_voice_sends_beside_its_dry_path_after_its_gain)
{
    rig *self = rig_make();
    const drift_voice voice = hum(self, 500, (drift_bus){0});
    const char *names[] = {"a", "b", "c", "d", "e"};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        const drift_bus bus = bus_under(self, names[i], "master");
        assert_int_equal(drift_voice_set_send(self->audio, voice, bus, 0.25f, NOW), i < 4);
    }
    drift_voice_set_gain(self->audio, voice, 0.3f, NOW);
    run_for(self, 0.1);
    assert_near(gain_now(self, RIGHT, 500), 0.6, 1e-5);
    rig_free(self);
}

TEST(a_circle_is_refused_and_changes_nothing)
{
    rig *self = rig_make();
    const drift_bus upper = bus_under(self, "upper", "master");
    const drift_bus lower = bus_under(self, "lower", "upper");
    drift_error error;
    assert_false(drift_bus_set_send(self->audio, upper, lower, 1, NOW, &error));
    assert_contains(error.message, "\"upper\" cannot feed \"lower\"");
    assert_false(drift_bus_set_parent(self->audio, upper, lower, &error));
    assert_false(drift_bus_set_parent(self->audio, drift_bus_at(self->audio, 0), lower, &error));
    assert_false(drift_bus_set_send(self->audio, lower, lower, 1, NOW, &error));
    assert_int_equal(drift_bus_create(self->audio, "lower", upper, &error).generation, 0);
    assert_contains(error.message, "taken");
    hum(self, 500, lower);
    run_for(self, 0.1);
    assert_near(gain_now(self, LEFT, 500), 1, 1e-5);
    rig_free(self);
}

TEST(solo_spares_kin_respects_mutes_and_gates_later_buses)
{
    rig *self = rig_make();
    const drift_bus parent = bus_under(self, "parent", "master");
    const drift_bus chosen = bus_under(self, "chosen", "parent");
    const drift_bus muted = bus_under(self, "muted", "chosen");
    drift_bus_set_fader(self->audio, drift_bus_at(self->audio, 0), 0.5f, NOW);
    drift_bus_set_muted(self->audio, muted, true, NOW);
    drift_bus_set_solo(self->audio, chosen, true);
    const drift_bus buses[] = {parent, chosen, bus_under(self, "child", "chosen"), muted,
                               bus_under(self, "later", "parent")};
    for (uint32_t i = 0; i < DRIFT_COUNT(buses); ++i) {
        hum(self, 300 + 100 * i, buses[i]);
    }
    run_for(self, 0.1);
    drift_bus_set_solo(self->audio, chosen, false);
    run_for(self, 0.2);
    for (uint32_t i = 0; i < DRIFT_COUNT(buses); ++i) {
        assert_near(gain_at(self, LEFT, 300 + 100 * i, 0), i < 3 ? 0.5 : 0, 1e-5);
        assert_near(gain_now(self, LEFT, 300 + 100 * i), i != 3 ? 0.5 : 0, 1e-5);
    }
    rig_free(self);
}

TEST(a_snapshot_crossfades_faders_mutes_and_sends_and_nothing_else)
{
    rig *self = rig_make();
    drift_audio *audio = self->audio;
    const drift_bus first = bus_under(self, "first", "master");
    const drift_bus second = bus_under(self, "second", "master");
    drift_audio_store_snapshot(audio, "plain");
    const drift_bus later = bus_under(self, "later", "master");
    drift_bus_set_fader(audio, first, 0.2f, NOW);
    drift_bus_set_muted(audio, second, true, NOW);
    drift_bus_set_duck(audio, second, 0.5f, NOW);
    drift_bus_set_send(audio, second, first, 1, NOW, NULL);
    drift_bus_set_fader(audio, later, 0.3f, NOW);
    hum(self, 300, first);
    hum(self, 700, second);
    hum(self, 1100, later);
    assert_false(drift_audio_recall_snapshot(audio, "absent", NOW));
    assert_true(drift_audio_recall_snapshot(audio, "plain", (drift_fade){1, 0.2}));
    run_for(self, 1.4);
    assert_near(gain_at(self, LEFT, 300, 0.1), 0.2, 1e-4);
    assert_near(gain_at(self, LEFT, 300, 0.65), 0.6, 0.01);
    assert_near(gain_now(self, LEFT, 300), 1, 1e-4);
    assert_near(gain_now(self, LEFT, 700), 0.5, 1e-4);
    assert_near(gain_now(self, LEFT, 1100), 0.3, 1e-4);
    rig_free(self);
}

TEST(an_insert_comes_changes_and_goes_with_no_click)
{
    rig *self = rig_make();
    const drift_bus master = drift_bus_at(self->audio, 0);
    hum(self, 500, master);
    run_for(self, 0.1);
    drift_insert_desc desc = drift_insert_desc_defaults();
    desc.frequency = 500;
    const drift_insert insert = drift_bus_add_insert(self->audio, master, &desc, NULL, NULL);
    run_for(self, 0.2);
    assert_near(gain_now(self, LEFT, 500), sqrt(0.5), 1e-3);
    desc.frequency = 125;
    assert_true(drift_insert_set(self->audio, insert, &desc, 0.5, NULL));
    run_for(self, 1.2);
    assert_near(gain_at(self, LEFT, 500, 0.4), sqrt(0.5), 1e-3);
    assert_near(gain_now(self, LEFT, 500), 1 / sqrt(257), 1e-3);
    desc.type = DRIFT_INSERT_DELAY;
    assert_false(drift_insert_set(self->audio, insert, &desc, 0, &(drift_error){0}));
    drift_insert_remove(self->audio, insert);
    for (int i = 0; i < 40; ++i) {
        drift_insert_remove(self->audio,
                            drift_bus_add_insert(self->audio, master, &desc, NULL, NULL));
    }
    run_for(self, 0.2);
    assert_near(gain_now(self, LEFT, 500), 1, 1e-5);
    assert_true(click_of(self, 500) < NO_CLICK);
    rig_free(self);
}

TEST(the_limiter_holds_a_loud_mix_at_full_scale_without_distorting_it)
{
    rig *self = rig_make();
    const drift_voice voice = hum(self, 60, (drift_bus){0});
    drift_voice_set_gain(self->audio, voice, 40, (drift_fade){.at = 0.2});
    drift_voice_set_gain(self->audio, voice, 1, (drift_fade){.at = 1});
    run_for(self, 3);
    assert_near(peak_between(self, LEFT, 0, 3), 1, 1e-6);
    assert_near(gain_at(self, LEFT, 60, 0.8), 1 / LEVEL, 0.01);
    assert_near(gain_at(self, LEFT, 180, 0.8), 0, 0.004);
    assert_near(gain_now(self, LEFT, 60), 1, 1e-6);
    rig_free(self);
}

static rig *play_into_standard_buses(const char *name, float cutoff)
{
    rig *self = rig_make();
    drift_audio *audio = self->audio;
    assert_true(drift_audio_add_standard_buses(audio, NULL));
    const drift_insert filter =
        drift_bus_find_insert(audio, drift_bus_find(audio, "main"), DRIFT_INSERT_LOW_PASS);
    drift_insert_desc desc = drift_insert_get(audio, filter);
    desc.frequency = cutoff;
    assert_true(drift_insert_set(audio, filter, &desc, 0, NULL));
    drift_bus_set_send(audio, drift_bus_find(audio, "music"), drift_bus_find(audio, "reverb"), 1,
                       (drift_fade){.at = 1}, NULL);
    drift_voice_stop(audio, hum(self, 3000, drift_bus_find(audio, name)), (drift_fade){.at = 1.5});
    run_for(self, 2);
    return self;
}

TEST(only_music_feeds_the_returns_and_they_pass_the_filter_by)
{
    rig *open = play_into_standard_buses("music", 20000);
    rig *again = play_into_standard_buses("music", 20000);
    rig *shut = play_into_standard_buses("music", 320);
    rig *effects = play_into_standard_buses("effects", 20000);
    assert_near(gain_at(open, LEFT, 3000, 0.8), 1, 1e-3);
    assert_true(gain_at(shut, LEFT, 3000, 0.8) < 0.02);
    assert_true(peak_between(open, LEFT, 1.6, 1.9) > 0.01);
    assert_near(peak_between(shut, LEFT, 1.6, 1.9), peak_between(open, LEFT, 1.6, 1.9), 1e-5);
    assert_near(peak_between(effects, LEFT, 1.6, 1.9), 0, 1e-6);
    assert_memory_equal(open->sides, again->sides, sizeof(open->sides));
    rig_free(open);
    rig_free(again);
    rig_free(shut);
    rig_free(effects);
}

static drift_kicks hear_kicks(const char *name, float fader, uint32_t updates_a_second)
{
    rig *self = rig_make();
    assert_true(drift_audio_add_standard_buses(self->audio, NULL));
    drift_samples beat = tone_samples(0, DRIFT_AUDIO_RATE, DRIFT_AUDIO_RATE / 2);
    for (uint32_t i = 0; i < beat.format.frames; ++i) {
        const double time = i / RATE;
        const double cycles = 50 * time + 1.5 * (1 - exp(-time / 0.02));
        beat.values[i] = (float)(0.7 * exp(-time / 0.07) * sin(2 * DRIFT_PI * cycles) +
                                 0.1 * sin(2 * DRIFT_PI * 880 * time));
    }
    drift_voice_desc desc = looping(drift_bus_find(self->audio, name));
    desc.fade.at = 0.25;
    drift_audio_play(self->audio, sound_of(self, beat), &desc);
    drift_bus_set_fader(self->audio, drift_bus_at(self->audio, 0), fader, NOW);
    for (uint32_t i = 0; i < updates_a_second * 44 / 10; ++i) {
        drift_audio_update(self->audio, 1 / (float)updates_a_second);
        render_frames(self, DRIFT_AUDIO_RATE / updates_a_second);
    }
    const drift_kicks kicks = drift_audio_kicks(self->audio);
    rig_free(self);
    return kicks;
}

TEST(kicks_are_heard_in_music_alone_whatever_the_master_or_the_frame_rate)
{
    const drift_kicks usual = hear_kicks("music", 1, 60);
    const drift_kicks loud = hear_kicks("music", 20, 240);
    assert_in_range(usual.count, 8, 9);
    assert_true(usual.pulse > 0.1f && usual.level > 0 && usual.level < 1);
    assert_memory_equal(&usual, &loud, sizeof(usual));
    assert_int_equal(hear_kicks("effects", 1, 60).count, 0);
}

// They cancel for as long as they are locked.
static drift_stems opposed_stems(rig *self, drift_bus bus)
{
    drift_samples other = tone_samples(500, 44100, 3 * 4410);
    for (uint32_t i = 0; i < other.format.frames; ++i) {
        other.values[i] = -other.values[i];
    }
    const drift_sound sounds[] = {tone(self, 500), sound_of(self, other)};
    return drift_stems_create(self->audio, sounds, 2, bus, NULL);
}

TEST(stems_stay_locked_through_silence_holds_rates_and_restarts)
{
    rig *self = rig_make();
    drift_audio *audio = self->audio;
    const drift_stems stems = opposed_stems(self, (drift_bus){0});
    assert_near(drift_stems_restart(audio, stems, 0, 0), 0, 0);
    run_for(self, 0.1);
    assert_near(peak_between(self, LEFT, 0, 0.1), 0, 0);
    drift_stems_set_gain(audio, stems, 0, 1, NOW);
    run_for(self, 0.2);
    assert_near(gain_now(self, LEFT, 500), 1, 1e-4);
    drift_stems_set_rate(audio, stems, 1.37f, (drift_fade){.seconds = 0.15f});
    run_for(self, 0.2);
    drift_stems_set_gain(audio, stems, 1, 1, NOW);
    run_for(self, 0.2);
    drift_stems_set_held(audio, stems, true, 0.7123);
    drift_stems_set_held(audio, stems, false, 0.8017);
    run_for(self, 0.3);
    assert_near(drift_stems_restart(audio, stems, 7.13, 1.1051), 1.1051, 0);
    run_for(self, 0.5);
    assert_near(peak_between(self, LEFT, 0.52, 1.5), 0, 1e-4);
    assert_near(drift_stems_position(audio, stems),
                7.13 + 1.37 * (drift_audio_time(audio) - 1.1051), 1e-4);
    drift_stems_set_gain(audio, stems, 0, 0, NOW);
    run_for(self, 0.2);
    assert_near(pitch_between(self, 1.55, 1.7), 685, 0.01);
    rig_free(self);
}

TEST(held_stems_keep_their_place_while_the_reverb_rings_on)
{
    rig *self = rig_make();
    drift_audio *audio = self->audio;
    assert_true(drift_audio_add_standard_buses(audio, NULL));
    const drift_bus music = drift_bus_find(audio, "music");
    drift_bus_set_send(audio, music, drift_bus_find(audio, "hall"), 1, NOW, NULL);
    const drift_stems stems = opposed_stems(self, music);
    drift_stems_set_gain(audio, stems, 1, 1, NOW);
    drift_stems_restart(audio, stems, 0, 0);
    drift_stems_set_held(audio, stems, true, 0.5);
    run_for(self, 1);
    assert_near(drift_stems_position(audio, stems), 0.51, 0.003);
    assert_true(peak_between(self, LEFT, 0.9, 1) > 0.01);
    assert_true(drift_bus_get_status(audio, music).peak < 0.002f);
    drift_stems_set_held(audio, stems, false, 0);
    run_for(self, 0.5);
    assert_near(drift_stems_position(audio, stems), 1.01, 0.006);
    drift_stems_destroy(audio, stems, NOW);
    run_for(self, 0.05);
    assert_int_equal(drift_audio_get_status(audio).voices, 0);
    rig_free(self);
}

TEST(a_bus_leaves_a_parent_that_is_newer_than_itself_with_no_click)
{
    rig *self = rig_make();
    const drift_bus older = bus_under(self, "older", "master");
    const drift_bus newer = bus_under(self, "newer", "master");
    assert_true(drift_bus_set_parent(self->audio, older, newer, NULL));
    hum(self, 230, older);
    run_for(self, 0.1);
    assert_true(drift_bus_set_parent(self->audio, older, (drift_bus){0}, NULL));
    run_for(self, 0.2);
    assert_true(click_of(self, 230) < NO_CLICK);

    // The two then change places at once, so that the way which fades out closes a circle.
    assert_true(drift_bus_set_parent(self->audio, older, newer, NULL));
    run_for(self, 0.1);
    drift_bus_set_fader(self->audio, older, 0.5f, NOW);
    drift_bus_set_fader(self->audio, newer, 0.5f, NOW);
    assert_true(drift_bus_set_parent(self->audio, older, (drift_bus){0}, NULL));
    assert_true(drift_bus_set_parent(self->audio, newer, older, NULL));
    run_for(self, 0.2);
    assert_true(click_of(self, 230) < NO_CLICK);
    assert_near(gain_now(self, LEFT, 230), 0.5, 1e-4);
    rig_free(self);
}

TEST(a_delay_that_comes_in_the_middle_of_a_sound_echoes_no_click)
{
    rig *self = rig_make();
    hum(self, 230, (drift_bus){0});
    run_for(self, 0.1);
    drift_insert_desc desc = drift_insert_desc_defaults();
    desc.type = DRIFT_INSERT_DELAY;
    desc.seconds = 0.1f;
    desc.feedback = 0;
    desc.dry = 1;
    drift_bus_add_insert(self->audio, drift_bus_at(self->audio, 0), &desc, NULL, NULL);
    run_for(self, 0.3);
    assert_near(gain_now(self, LEFT, 230), 2, 1e-3);
    assert_true(click_of(self, 230) < NO_CLICK);
    rig_free(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faders_and_ducks_multiply_down_the_tree_and_sends_follow_them),
        cmocka_unit_test(a_voice_sends_beside_its_dry_path_after_its_gain),
        cmocka_unit_test(a_circle_is_refused_and_changes_nothing),
        cmocka_unit_test(solo_spares_kin_respects_mutes_and_gates_later_buses),
        cmocka_unit_test(a_snapshot_crossfades_faders_mutes_and_sends_and_nothing_else),
        cmocka_unit_test(an_insert_comes_changes_and_goes_with_no_click),
        cmocka_unit_test(the_limiter_holds_a_loud_mix_at_full_scale_without_distorting_it),
        cmocka_unit_test(only_music_feeds_the_returns_and_they_pass_the_filter_by),
        cmocka_unit_test(kicks_are_heard_in_music_alone_whatever_the_master_or_the_frame_rate),
        cmocka_unit_test(stems_stay_locked_through_silence_holds_rates_and_restarts),
        cmocka_unit_test(held_stems_keep_their_place_while_the_reverb_rings_on),
        cmocka_unit_test(a_bus_leaves_a_parent_that_is_newer_than_itself_with_no_click),
        cmocka_unit_test(a_delay_that_comes_in_the_middle_of_a_sound_echoes_no_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
