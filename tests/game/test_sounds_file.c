// The sounds file: its slots, buses and snapshots, its faults and its edits.
#include "base/file.h"
#include "game/booth.h"

static drift_game_voice play_loop(const booth *self, const char *name)
{
    drift_play_desc desc = drift_play_defaults();
    desc.loop = true;
    const drift_game_voice voice = drift_game_play(self->game, name, &desc, NULL);
    assert_int_not_equal(voice.id, 0);
    return voice;
}

TEST(a_slot_plays_the_first_file_that_is_there_or_else_its_synth)
{
    booth *self = open_booth(
        "",
        "'slots': {'found': {'file': ['gone.opus', 'low.wav', 'high.wav'], 'synth': {}, 'gain': "
        "0.5}, 'made': {'file': 'gone.ogg', 'synth': {'frequency': 1200, 'loop': true, 'gain': "
        "0.25}}}",
        NULL);
    play_loop(self, "found");
    play_loop(self, "made");
    play_until(self, 10);
    assert_near(share(self, LOW, 2, 10), 0.5, 0.01);
    assert_near(share(self, HIGH, 2, 10), 0, QUIET);
    assert_near(share(self, MIDDLE, 2, 10), 1, 0.01);
    close_booth(self);
}

TEST(variants_never_repeat_at_once_and_gains_stay_within_their_range)
{
    static const double tones[] = {LOW, MIDDLE, HIGH};
    booth *self =
        open_booth("",
                   "'slots': {'step': {'variants': ['low.wav', 'middle.wav', 'high.wav'], "
                   "'random_gain': 0.5, 'voices': 1}}",
                   NULL);
    uint32_t counts[DRIFT_COUNT(tones)] = {0};
    uint32_t last = DRIFT_NONE;
    double quietest = 1;
    double loudest = 0;
    for (uint32_t tick = 0; tick < 180; tick += 4) {
        drift_game_play(self->game, "step", NULL, NULL);
        play_until(self, tick + 4);
        uint32_t heard = 0;
        for (uint32_t i = 0; i < DRIFT_COUNT(tones); ++i) {
            const double level = share(self, tones[i], tick + 3, tick + 4);
            if (level > QUIET) {
                assert_int_not_equal(i, last);
                last = i;
                heard += 1;
                counts[i] += 1;
                quietest = fmin(quietest, level);
                loudest = fmax(loudest, level);
            }
        }
        assert_int_equal(heard, 1); // for `voices` has stopped the one before
    }
    assert_true(counts[0] > 8 && counts[1] > 8 && counts[2] > 8);
    assert_true(quietest > 0.49 && quietest < 0.6 && loudest > 0.9 && loudest < 1.01);
    close_booth(self);
}

TEST(a_voice_fades_bends_pans_and_stops_with_what_it_follows)
{
    booth *self = open_booth("{'name': 'bee', 'transform': {'position': [1, 0, 0]}}",
                             "'slots': {'buzz': {'file': 'high.wav', 'loop': true, 'placement': "
                             "{'panning': 'stereo'}}}",
                             NULL);
    drift_game *game = self->game;
    drift_play_desc desc = drift_play_defaults();
    desc.entity = named(game, "bee");
    drift_game_play(game, "buzz", &desc, NULL);
    desc = (drift_play_desc){.gain = 0, .pitch = 1, .loop = true};
    const drift_game_voice voice = drift_game_play(game, "low.wav", &desc, NULL);
    drift_game_set_voice_gain(game, voice, 1, 0.5f);
    play_until(self, 32);
    drift_game_set_voice_pitch(game, voice, 2, 0);
    drift_game_set_voice_pan(game, voice, -1);
    drift_entity_destroy(drift_game_entities(game), named(game, "bee"));
    play_until(self, 50);
    assert_true(drift_game_voice_playing(game, voice));
    drift_game_set_voice_loop(game, voice, false);
    play_until(self, 85);

    assert_near(share(self, LOW, 14, 16), 0.5, 0.02);
    assert_near(in_ear(self, 1, HIGH, 2, 30), TONE_LEVEL * SQUARE_ROOT_OF_2, 0.01);
    assert_near(share(self, HIGH, 44, 50), 0, QUIET);
    assert_near(in_ear(self, 0, MIDDLE, 44, 50), TONE_LEVEL * SQUARE_ROOT_OF_2, 0.01);
    assert_near(in_ear(self, 1, MIDDLE, 44, 50), 0, QUIET);
    assert_false(drift_game_voice_playing(game, voice));
    close_booth(self);
}

TEST(stems_have_gains_a_rate_a_hold_and_a_restart)
{
    booth *self = open_booth("",
                             "'slots': {'tune': {'stems': {'bass': 'low.wav', 'lead': {'file': "
                             "'high.wav', 'gain': 0}}}}",
                             NULL);
    drift_game *game = self->game;
    assert_true(drift_game_play_music(game, "tune", 0, NULL));
    play_until(self, 10);
    assert_true(drift_game_set_music_layer(game, "lead", 0.5f, 0));
    assert_false(drift_game_set_music_layer(game, "leed", 0.5f, 0));
    assert_contains(self->log.last, "no such stem: \"leed\"");
    self->log.count = 0;
    play_until(self, 20);
    drift_game_hold_music(game, true);
    play_until(self, 30);
    assert_near(drift_game_music_position(game), 20.0 / 60, 0.015);
    drift_game_hold_music(game, false);
    drift_game_restart_music(game, 5);
    drift_game_set_music_rate(game, 2, 0);
    play_until(self, 45);
    assert_near(drift_game_music_position(game), 5.5, 0.015);

    assert_near(share(self, LOW, 2, 10), 1, 0.01);
    assert_near(share(self, HIGH, 2, 10), 0, QUIET);
    assert_near(share(self, HIGH, 12, 20), 0.5, 0.01);
    assert_near(share(self, LOW, 23, 30), 0, QUIET);
    assert_near(share(self, MIDDLE, 35, 45), 1, 0.01);
    close_booth(self);
}

TEST(a_tune_has_its_tempo_and_its_kicks_pulse)
{
    booth *self = open_booth("",
                             "'slots': {'drums': {'synth': {'type': 'kick', 'tempo': 150, 'steps': "
                             "1, 'notes': 'x x x x x x x x', 'loop': true}}, 'known': {'file': "
                             "'low.wav', 'tempo': 90, 'first_beat': 0.5}}",
                             NULL);
    assert_near(drift_game_sound_beats(self->game, "drums").tempo, 150, 1.5);
    assert_near(drift_beat_at(drift_game_sound_beats(self->game, "known"), 2.5), 3, 1e-6);
    assert_near(drift_game_sound_beats(self->game, "low.wav").tempo, 0, 0);
    drift_game_play_music(self->game, "drums", 0, NULL);
    play_until(self, 100);
    assert_in_range(drift_game_kicks(self->game).count, 4, 5);
    assert_true(drift_game_kicks(self->game).pulse > 0);
    close_booth(self);
}

// Of the low tone, once a change has settled.
static double settled(booth *self)
{
    play_until(self, self->ticks + 6);
    return share(self, LOW, self->ticks - 2, self->ticks);
}

TEST(buses_and_snapshots_set_the_mix)
{
    booth *self = open_booth(
        "{'sound': {'file': 'low.wav', 'loop': true, 'spatial': false, 'bus': 'inner'}}",
        "'buses': {'inner': {'parent': 'outer', 'fader': 0.5, 'sends': {'aside': 0}}, 'outer': "
        "{'inserts': [{'type': 'peak', 'frequency': 600}]}, 'aside': {}}, 'snapshots': {'wide': "
        "{'outer': {'muted': true}, 'inner': {'sends': {'aside': 0.5}}}, 'kept': {}}",
        NULL);
    drift_game *game = self->game;
    assert_near(settled(self), 0.5, 0.01);
    assert_true(drift_game_fade_bus(game, "inner", 0.8f, 0) && drift_game_store_mix(game, "kept"));
    assert_true(drift_game_duck_bus(game, "inner", 0.5f, 0));
    assert_near(settled(self), 0.4, 0.01);
    assert_true(drift_game_recall_mix(game, "wide", 0));
    assert_near(settled(self), 0.2, 0.01);
    assert_true(drift_game_set_bus_send(game, "inner", "aside", 0.25f, 0));
    assert_near(settled(self), 0.1, 0.01);
    assert_true(drift_game_recall_mix(game, "kept", 0));
    assert_near(settled(self), 0.4, 0.01);
    assert_true(drift_game_solo_bus(game, "music", true));
    assert_near(settled(self), 0, QUIET);
    assert_true(drift_game_solo_bus(game, "music", false));
    assert_true(drift_game_set_insert(game, "outer", DRIFT_INSERT_PEAK, "decibels", -6.0206f));
    play_until(self, self->ticks + 30);
    assert_near(settled(self), 0.2, 0.01);
    assert_true(drift_game_mute_bus(game, "outer", true));
    assert_near(settled(self), 0, QUIET);

    assert_false(drift_game_fade_bus(game, "none", 1, 0) ||
                 drift_game_recall_mix(game, "none", 0) ||
                 drift_game_set_bus_send(game, "outer", "aside", 1, 0) ||
                 drift_game_set_insert(game, "outer", DRIFT_INSERT_DELAY, "wet", 1));
    assert_false(drift_game_duck_bus(game, "iner", 1, 0) ||
                 drift_game_mute_bus(game, "iner", true));
    assert_contains(self->log.last, "did you mean \"inner\"");
    assert_int_equal(self->log.count, 5);
    self->log.count = 0;
    close_booth(self);
}

TEST(an_impulse_file_amends_a_standard_reverb)
{
    float values[TICK_FRAMES * 10] = {[TICK_FRAMES * 9] = 0.5f};
    const drift_samples echo = {{DRIFT_AUDIO_RATE, 1, .frames = DRIFT_COUNT(values)},
                                .values = values};
    assert_true(drift_samples_save(&echo, test_scratch_file("game/echo.wav", "").text, NULL));
    booth *self = open_booth(
        "{'sound': {'file': 'blip.wav', 'spatial': false, 'send': 'reverb'}}",
        "'buses': {'reverb': {'inserts': [{'type': 'convolution', 'impulse': 'echo.wav'}]}}", NULL);
    play_until(self, 24);
    assert_int_equal(count_onsets(self, MIDDLE), 2);
    assert_near(share(self, MIDDLE, 5, 8) + share(self, MIDDLE, 15, 24), 0, QUIET);
    close_booth(self);
}

TEST(the_standard_buses_are_the_mixers_own)
{
    booth *self = open_booth("", "", NULL);
    const drift_audio *own = drift_game_audio(self->game);
    drift_audio_desc desc = drift_audio_defaults();
    desc.offline = true;
    drift_audio *plain = drift_audio_create(&desc, NULL);
    assert_true(drift_audio_add_standard_buses(plain, NULL));
    for (uint32_t i = 0; drift_bus_at(plain, i).generation; ++i) {
        const drift_bus bus = drift_bus_at(plain, i);
        const drift_bus_status wanted = drift_bus_get_status(plain, bus);
        const drift_bus twin = drift_bus_find(own, wanted.name);
        assert_string_equal(drift_bus_get_status(own, drift_bus_get_status(own, twin).parent).name,
                            drift_bus_get_status(plain, wanted.parent).name);
        for (uint32_t place = 0; place < DRIFT_MAX_INSERTS; ++place) {
            const drift_insert_desc got =
                drift_insert_get(own, drift_bus_insert_at(own, twin, place));
            const drift_insert_desc want =
                drift_insert_get(plain, drift_bus_insert_at(plain, bus, place));
            assert_true(got.type == want.type && got.frequency == want.frequency &&
                        got.seconds == want.seconds && got.wet == want.wet);
        }
    }
    drift_audio_destroy(plain);
    close_booth(self);
}

static void assert_sounds_refused(const char *sounds, const char *place, const char *words)
{
    drift_game_desc desc = drift_game_defaults();
    const test_path folder = test_scratch_path("game");
    drift_error error;
    desc.flow = &drift_flow_module;
    desc.scene = folder.text;
    write_sounds(sounds);
    assert_null(drift_game_create(&desc, &error));
    assert_contains(error.message, place);
    assert_contains(error.message, words);
}

TEST(a_fault_is_refused_with_its_place_and_what_was_meant)
{
    static const char *const cases[][3] = {
        {"'slot': {}", "sounds.json:2:1:", "did you mean \"slots\""},
        {"'slots': {'a': 'gone.wav'}", "sounds.json:2:16:", "gone.wav"},
        {"'slots': {'a': {'file': 'first.json', 'synth': {}}}", ":2:25:", "first.json"},
        {"'slots': {'a': {'varients': []}}", ":2:17:", "did you mean \"variants\""},
        {"'slots': {'a': {'gain': 2}}", ":2:16:", "needs a \"file\" or a \"synth\""},
        {"'slots': {'a': {'synth': {'notes': 'C4 H9'}}}", ":2:26:", "H9"},
        {"'slots': {'a': {'synth': {}, 'bus': 'musik'}}", ":2:37:", "did you mean \"music\""},
        {"'slots': {'a': {'synth': {}, 'stems': {}}}", ":2:16:", "only one of those"},
        {"'slots': {'a': 'low.wav', 'a': 'low.wav'}", ":2:27:", "\"a\""},
        {"'buses': {'main': {'parent': 'music'}}", ":2:30:", "would come back"},
        {"'buses': {'hall': {'sends': {'music': 1}}}", ":2:30:", "would come back"},
        {"'buses': {'a': {'inserts': [{'type': 'revreb'}]}}", ":2:38:", "reverb"},
        {"'buses': {'a': {'inserts': [{'type': 'convolution', 'impulse': 'x.wav'}]}}",
         ":2:64:", "x.wav"},
        {"'snapshots': {'s': {'effects': {'sends': {'hall': 1}}}}", ":2:43:", "has no send"},
    };
    write_game("", "");
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        assert_sounds_refused(cases[i][0], cases[i][1], cases[i][2]);
    }
    write_game("{'music': 'theme'}", "");
    assert_sounds_refused("'slots': {'theme': 'low.wav'}",
                          "first.json:", "write {\"slot\": \"theme\"}");
}

TEST(edits_of_the_file_and_of_its_sounds_are_heard_and_a_bad_one_changes_nothing)
{
    drift_game_desc desc = drift_game_defaults();
    drift_error error;
    desc.scripting = drift_scripting_defaults();
    write_game("{'sound': {'slot': 'hum', 'spatial': false}}",
               "'slots': {'hum': {'file': ['new.wav', 'low.wav'], 'loop': true}}");
    booth *self = open_booth_with(desc);
    assert_near(settled(self), 1, 0.01);

    write_sounds("'buses': {'effects': {'fader': 0.5}}, 'slots': {'hum': {'file': ['new.wav', "
                 "'low.wav'], 'loop': true, 'gain': 0.5}}");
    assert_true(drift_game_reload(self->game, NULL));
    assert_near(settled(self), 0.25, 0.01);
    assert_true(roughness(self, LOW) < 1.05);

    write_sounds("'slots': {'hum': 'gone.wav'}");
    assert_false(drift_game_reload(self->game, &error));
    assert_contains(error.message, "sounds.json:2:18:");
    assert_near(settled(self), 0.25, 0.01);

    write_sounds("'slots': {'hum': {'file': ['new.wav', 'low.wav'], 'loop': true}}");
    write_tone("new.wav", HIGH, 0.5);
    assert_true(drift_game_reload(self->game, NULL));
    assert_near(settled(self), 0, QUIET);
    assert_near(share(self, HIGH, self->ticks - 2, self->ticks), 1, 0.01);

    write_tone("new.wav", LOW, 0.25);
    assert_true(drift_game_reload(self->game, NULL));
    assert_near(settled(self), 1, 0.01);
    assert_true(drift_file_remove(test_scratch_path("game/new.wav").text, NULL));
    close_booth(self);
}

TEST(music_may_play_once_and_again_when_it_is_asked_for)
{
    booth *self = open_booth("{'music': {'file': 'blip.wav', 'fade': 0, 'loop': false}}", "", NULL);
    play_until(self, 10);
    assert_near(share(self, MIDDLE, 1, 3), 1, 0.01);
    assert_near(share(self, MIDDLE, 4, 10), 0, QUIET);
    assert_near(drift_game_music_position(self->game), 0.05, 1.0 / 60);
    drift_game_play_music(self->game, "blip.wav", 0, NULL);
    play_until(self, 20);
    assert_int_equal(count_onsets(self, MIDDLE), 2);
    drift_game_play_music(self->game, "low.wav", 0, NULL);
    play_until(self, 90);
    drift_game_set_music_loop(self->game, false);
    play_until(self, 150);
    assert_near(share(self, LOW, 22, 140), 1, 0.01);
    assert_near(share(self, LOW, 142, 150), 0, QUIET);
    close_booth(self);
}

TEST(music_has_an_introduction_before_its_slots_loop)
{
    booth *self =
        open_booth("{'music': {'slot': 'both', 'fade': 0}}",
                   "'slots': {'both': {'synth': [{'frequency': 600, 'seconds': 0.5}, {'frequency': "
                   "4800, 'seconds': 0.1}], 'loop_start': 0.15, 'loop_end': 0.25}}",
                   NULL);
    play_until(self, 70);
    assert_int_equal(count_onsets(self, HIGH), 1);
    assert_true(share(self, LOW, 32, 38) > 0.1);
    assert_near(share(self, LOW, 62, 68), share(self, LOW, 32, 38), 0.01);
    close_booth(self);
}

static bool add_own_samples(drift_game *game, drift_error *error)
{
    float values[TICK_FRAMES];
    drift_samples samples = {{DRIFT_AUDIO_RATE, 1, .frames = TICK_FRAMES}, .values = values};
    bool added = true;
    for (uint32_t turn = 0; turn < 2; ++turn) {
        const double hertz = turn ? (double)HIGH : (double)MIDDLE;
        for (uint32_t i = 0; i < TICK_FRAMES; ++i) {
            values[i] = (float)(TONE_LEVEL * sin(2 * DRIFT_PI * hertz * i / 48000));
        }
        added &= drift_game_add_samples(game, turn ? "own" : "hum", &samples, error);
    }
    drift_error cause;
    assert_false(drift_game_add_samples(game, "own", &samples, &cause));
    assert_contains(cause.message, "own: it has been given samples already");
    samples.format.rate = 5;
    assert_false(drift_game_add_samples(game, "slow", &samples, &cause));
    assert_contains(cause.message, "slow: its rate is 5 Hz");
    return added;
}

TEST(a_games_own_samples_make_a_slot_or_fill_one)
{
    drift_game_desc desc = drift_game_defaults();
    desc.start = add_own_samples;
    write_game("{'sound': {'slot': 'hum', 'spatial': false}}",
               "'slots': {'hum': {'file': 'low.wav', 'loop': true, 'gain': 0.5}}");
    booth *self = open_booth_with(desc);
    play_loop(self, "own");
    assert_near(settled(self), 0, QUIET);
    assert_near(share(self, MIDDLE, 2, 6), 0.5, 0.01);
    assert_near(share(self, HIGH, 2, 6), 1, 0.01);
    close_booth(self);
}

TEST(music_goes_on_through_an_edit_that_changes_its_stems_and_swaps_its_buses)
{
    drift_game_desc desc = drift_game_defaults();
    desc.scripting = drift_scripting_defaults();
    write_game("{'music': {'slot': 'tune', 'fade': 0}}",
               "'buses': {'a': {}, 'b': {'parent': 'a'}}, 'slots': {'tune': {'bus': 'a', 'stems': "
               "{'one': 'high.wav', 'two': 'middle.wav'}}}");
    booth *self = open_booth_with(desc);
    play_until(self, 24);
    write_sounds("'buses': {'a': {'parent': 'b'}, 'b': {'fader': 0.5}}, 'slots': {'tune': {'bus': "
                 "'a', 'file': 'low.wav'}}");
    assert_true(drift_game_reload(self->game, NULL));
    assert_near(settled(self), 0.5, 0.01);
    assert_near(share(self, HIGH, 28, 30) + share(self, MIDDLE, 28, 30), 0, QUIET);
    assert_near(drift_game_music_position(self->game), 0.5, 0.01);
    close_booth(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slot_plays_the_first_file_that_is_there_or_else_its_synth),
        cmocka_unit_test(variants_never_repeat_at_once_and_gains_stay_within_their_range),
        cmocka_unit_test(a_voice_fades_bends_pans_and_stops_with_what_it_follows),
        cmocka_unit_test(stems_have_gains_a_rate_a_hold_and_a_restart),
        cmocka_unit_test(a_tune_has_its_tempo_and_its_kicks_pulse),
        cmocka_unit_test(buses_and_snapshots_set_the_mix),
        cmocka_unit_test(an_impulse_file_amends_a_standard_reverb),
        cmocka_unit_test(the_standard_buses_are_the_mixers_own),
        cmocka_unit_test(a_fault_is_refused_with_its_place_and_what_was_meant),
        cmocka_unit_test(
            edits_of_the_file_and_of_its_sounds_are_heard_and_a_bad_one_changes_nothing),
        cmocka_unit_test(music_may_play_once_and_again_when_it_is_asked_for),
        cmocka_unit_test(music_has_an_introduction_before_its_slots_loop),
        cmocka_unit_test(a_games_own_samples_make_a_slot_or_fill_one),
        cmocka_unit_test(music_goes_on_through_an_edit_that_changes_its_stems_and_swaps_its_buses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
