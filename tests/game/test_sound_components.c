// The components of sound, by what they are heard to do.
#include "drift/saving.h"
#include "game/booth.h"

#define HUM "{'name': 'hum', 'sound': {'file': 'low.wav', 'loop': true, 'spatial': false}}"
#define FAR_HISS                                                                                   \
    "{'name': 'hiss', 'transform': {'position': [0, 0, -6]}, 'sound': {'file': 'high.wav', "       \
    "'loop': true, 'placement': {'falloff': 'none', 'panning': 'stereo'}}}"
#define TURNED_ROUND "{'position': [3, 0, -6], 'rotation': [0, 1, 0, 0]}"
#define BETWEEN "'transform': {'position': [0, 0, -3]}, "

static drift_sound_component sound_of(const booth *self, const char *name)
{
    drift_sound_component sound;
    assert_true(drift_entity_get(drift_game_entities(self->game), named(self->game, name),
                                 &drift_sound_component_schema, &sound));
    return sound;
}

static void set_sound(const booth *self, const char *name, drift_sound_component sound)
{
    assert_true(drift_entity_set(drift_game_entities(self->game), named(self->game, name),
                                 &drift_sound_component_schema, &sound, NULL));
}

static void move(const booth *self, const char *name, drift_dvec3 position)
{
    drift_transform place = drift_transform_defaults();
    place.position = position;
    drift_entity_set(drift_game_entities(self->game), named(self->game, name),
                     &drift_transform_schema, &place, NULL);
}

TEST(fields_take_effect_as_it_plays_and_nothing_clicks)
{
    booth *self = open_booth(HUM, "'buses': {'quiet': {'fader': 0.5}}", NULL);
    drift_entities *entities = drift_game_entities(self->game);
    play_until(self, 10);
    drift_sound_component sound = sound_of(self, "hum");
    sound.gain = 0.5f;
    set_sound(self, "hum", sound);
    play_until(self, 20);
    sound = sound_of(self, "hum");
    sound.pitch = 2;
    sound.bus = drift_text_make(entities, "quiet");
    set_sound(self, "hum", sound);
    play_until(self, 30);
    drift_entity_set_parked(entities, named(self->game, "hum"), true);
    play_until(self, 45);
    drift_entity_set_parked(entities, named(self->game, "hum"), false);
    play_until(self, 55);
    drift_entity_destroy(entities, named(self->game, "hum"));
    play_until(self, 70);

    assert_near(share(self, LOW, 2, 10), 1, 0.01);
    assert_near(share(self, LOW, 14, 20), 0.5, 0.01);
    assert_near(share(self, MIDDLE, 24, 30), 0.25, 0.01);
    assert_near(share(self, MIDDLE, 39, 45), 0, QUIET);
    assert_near(share(self, MIDDLE, 49, 55), 0.25, 0.01);
    assert_near(share(self, MIDDLE, 57, 59), 0.125, 0.03); // half way through its fade
    assert_near(share(self, MIDDLE, 63, 70), 0, QUIET);
    assert_true(roughness(self, LOW) < 1.05);
    close_booth(self);
}

TEST(one_that_has_ended_plays_again_when_it_is_wound_back_or_restarted)
{
    booth *self = open_booth("{'name': 'bell', 'sound': 'blip.wav'}", "", NULL);
    play_until(self, 8);
    drift_sound_component sound = sound_of(self, "bell");
    assert_near(sound.time, 8.0 / 60, 1e-9);
    sound.time = 0;
    set_sound(self, "bell", sound);
    play_until(self, 30);
    assert_int_equal(count_onsets(self, MIDDLE), 2);
    sound.playing = false;
    set_sound(self, "bell", sound);
    play_until(self, 40);
    assert_int_equal(count_onsets(self, MIDDLE), 2);
    sound.playing = true;
    set_sound(self, "bell", sound);
    play_until(self, 50);
    assert_int_equal(count_onsets(self, MIDDLE), 3);
    close_booth(self);
}

TEST(after_a_checkpoint_each_goes_on_from_its_time)
{
    const char *entities = HUM ", {'sound': 'blip.wav'}, {'sound': {'file': 'high.wav', 'spatial': "
                               "false}}";
    booth *first = open_booth(entities, "", NULL);
    play_until(first, 24);
    drift_data saved = drift_checkpoint_write(first->game, NULL);
    booth *second = open_booth(entities, "", NULL);
    assert_true(drift_checkpoint_read(second->game, "saved", saved.bytes, saved.size, NULL));
    play_until(second, 56);

    assert_int_equal(count_onsets(first, MIDDLE), 1);
    assert_int_equal(count_onsets(second, MIDDLE), 0);
    assert_near(share(second, LOW, 4, 56), 1, 0.01);
    assert_near(share(second, HIGH, 28, 34), 1, 0.01);
    assert_near(share(second, HIGH, 37, 56), 0, QUIET); // a second after it first began
    drift_data_release(&saved);
    close_booth(first);
    close_booth(second);
}

TEST(a_player_save_brings_back_the_loops_and_a_restart_all)
{
    booth *self = open_booth(HUM ", {'sound': 'blip.wav'}", "", NULL);
    drift_store *store = drift_store_in_memory(NULL);
    play_until(self, 20);
    assert_true(drift_save_store(self->game, store, "slot", NULL));
    play_until(self, 30);
    assert_true(drift_save_load(self->game, store, "slot", DRIFT_SAVE_ACCEPT_PATCHES, NULL));
    play_until(self, 50);
    assert_int_equal(count_onsets(self, MIDDLE), 1);
    assert_near(share(self, LOW, 36, 50), 1, 0.01);
    assert_true(drift_game_restart(self->game, NULL));
    play_until(self, 60);
    assert_int_equal(count_onsets(self, MIDDLE), 2);
    drift_store_destroy(store);
    close_booth(self);
}

static double heard_past(const char *between)
{
    drift_buffer entities = {0};
    drift_buffer_print(&entities, FAR_HISS ", {%s}", between);
    booth *self = open_booth(entities.bytes, "", NULL);
    play_until(self, 12);
    const uint64_t before = fingerprint_of(self->game);
    hear_tick(self);
    assert_int_equal(fingerprint_of(self->game), before);
    const double heard = share(self, HIGH, 8, 12);
    drift_buffer_release(&entities);
    close_booth(self);
    return heard;
}

TEST(a_wall_muffles_it_and_a_crate_less_but_no_sensor_character_or_body_round_it)
{
    assert_near(heard_past(""), 1, 0.01);
    assert_true(heard_past(BETWEEN "'collider': {'box': [4, 4, 0.2]}") < 0.02);
    const double crate = heard_past(BETWEEN "'collider': {'box': [1, 2, 1]}, 'body': {}");
    assert_true(crate > 0.1 && crate < 0.7);
    assert_near(heard_past(BETWEEN "'collider': {'box': [4, 4, 0.2], 'sensor': true}"), 1, 0.01);
    assert_near(heard_past("'transform': {'position': [0, -0.5, -3]}, 'character': {}"), 1, 0.01);
    assert_near(heard_past("'transform': {'position': [0, 0, -6]}, 'collider': {'sphere': 1}"), 1,
                0.01);
    assert_near(heard_past("'listener': {}, 'collider': {'sphere': 1}"), 1, 0.01);
}

TEST(a_listener_moves_the_ears_and_may_turn_them)
{
    static const char *const listeners[] = {
        "{}", "{'listener': {'offset': [0, 0, -6]}, 'transform': {'position': [3, 0, 0]}}",
        "{'listener': {'turns': true}, 'transform': " TURNED_ROUND "}"};
    static const double wanted[][2] = {{1, 1}, {SQUARE_ROOT_OF_2, 0}, {0, SQUARE_ROOT_OF_2}};
    for (uint32_t i = 0; i < DRIFT_COUNT(listeners); ++i) {
        drift_buffer entities = {0};
        drift_buffer_print(&entities, FAR_HISS ", %s", listeners[i]);
        booth *self = open_booth(entities.bytes, "", NULL);
        play_until(self, 6);
        assert_near(in_ear(self, 0, HIGH, 2, 6) / TONE_LEVEL, wanted[i][0], 0.02);
        assert_near(in_ear(self, 1, HIGH, 2, 6) / TONE_LEVEL, wanted[i][1], 0.02);
        drift_buffer_release(&entities);
        close_booth(self);
    }
}

// Its own bus is muted, so only what the zone sends is heard.
static double sent_by(const char *zone)
{
    drift_buffer entities = {0};
    drift_buffer_print(&entities, FAR_HISS ", {%s}", zone);
    booth *self =
        open_booth(entities.bytes, "'buses': {'effects': {'muted': true}, 'room': {}}", NULL);
    play_until(self, 6);
    const double heard = share(self, HIGH, 2, 6);
    drift_buffer_release(&entities);
    close_booth(self);
    return heard;
}

TEST(a_zone_goes_by_the_listener_or_by_the_source)
{
#define ZONE(more) "'reverb_zone': {'bus': 'room', 'radius': 1, 'blend': 1" more "}"
#define AT_SOURCE "'transform': {'position': [0, 0, -6]}, "
    assert_near(sent_by(ZONE("")), 0.5, 0.01);
    assert_near(sent_by("'transform': {'position': [1.5, 0, 0]}, " ZONE("")), 0.25, 0.01);
    assert_near(sent_by(AT_SOURCE ZONE("")), 0, QUIET);
    assert_near(sent_by(AT_SOURCE ZONE(", 'by_source': true")), 0.5, 0.01);
    assert_near(sent_by(ZONE(", 'by_source': true")), 0, QUIET);
}

TEST(movement_shifts_its_pitch_and_a_teleport_does_not)
{
    booth *self =
        open_booth("{'name': 'car', 'transform': {'position': [0, 0, -90]}, 'sound': "
                   "{'file': 'middle.wav', 'loop': true, 'placement': {'falloff': 'none', "
                   "'panning': 'stereo', 'doppler': 1}}}",
                   "", NULL);
    play_until(self, 5);
    move(self, "car", (drift_dvec3){0, 0, -60});
    play_until(self, 12);
    for (uint32_t tick = 13; tick <= 50; ++tick) {
        move(self, "car", (drift_dvec3){0, 0, -60 + (tick - 12) * 0.5});
        play_until(self, tick);
    }
    assert_near(share(self, MIDDLE, 2, 12), 1, 0.01);
    assert_near(share(self, (double)MIDDLE * 343 / (343 - 30), 44, 50), 1, 0.03);
    close_booth(self);
}

TEST(a_pause_holds_the_world_but_not_the_music_or_a_menu)
{
    booth *self = open_booth(HUM ", {'music': {'file': 'high.wav', 'fade': 0}}", "", NULL);
    play_until(self, 10);
    drift_game_set_paused(self->game, true);
    drift_game_play(self->game, "blip.wav", NULL, NULL);
    while (self->ticks < 20) {
        hear_tick(self);
    }
    drift_game_set_paused(self->game, false);
    play_until(self, 30);
    assert_near(share(self, LOW, 14, 20), 0, QUIET);
    assert_near(share(self, HIGH, 14, 20), 1, 0.01);
    assert_int_equal(count_onsets(self, MIDDLE), 1);
    assert_near(share(self, LOW, 24, 30), 1, 0.01);
    close_booth(self);
}

TEST(music_carries_on_across_scenes_until_one_has_its_own)
{
    write_scene("game/plain.json", "");
    write_scene("game/same.json", "{'music': 'low.wav'}");
    write_scene("game/other.json", "{'music': {'file': 'high.wav', 'fade': 0.5}}");
    booth *self = open_booth("{'music': {'file': 'low.wav', 'fade': 0}}, {'sound': {'file': "
                             "'middle.wav', 'loop': true}}",
                             "", NULL);
    play_until(self, 10);
    drift_game_ask_for_scene(self->game, DRIFT_SCENE_CHANGE, "plain.json", NULL);
    play_until(self, 20);
    drift_game_ask_for_scene(self->game, DRIFT_SCENE_CHANGE, "same.json", NULL);
    play_until(self, 30);
    assert_near(drift_game_music_position(self->game), 0.5, 0.005);
    drift_game_ask_for_scene(self->game, DRIFT_SCENE_CHANGE, "other.json", NULL);
    play_until(self, 70);

    assert_near(share(self, LOW, 2, 30), 1, 0.01);
    assert_true(share(self, MIDDLE, 2, 10) > 0.3);
    assert_near(share(self, MIDDLE, 20, 30), 0, QUIET);
    assert_near(share(self, LOW, 44, 46), 0.5, 0.03);
    assert_near(share(self, HIGH, 44, 46), 0.5, 0.03);
    assert_near(share(self, LOW, 62, 70), 0, QUIET);
    close_booth(self);
}

TEST(what_a_scene_names_wrongly_is_refused_though_nothing_is_heard)
{
    test_scratch_file("bad.wav", "RIFF and then nothing of use");
    assert_scene_refused("{'sound': 'gone.wav'}", "gone.wav");
    assert_scene_refused("{'music': 'bad.wav'}", "bad.wav");
    assert_scene_refused("{'sound': {'slot': 'coin'}}", "there is no sound slot \"coin\"");
    assert_scene_refused("{'sound': {'bus': 'efects'}}", "did you mean \"effects\"");
    assert_scene_refused("{'reverb_zone': 'hal'}", "did you mean \"hall\"");
    assert_scene_refused("{'sound': {'file': 'a.wav', 'slot': 'a'}}", "not both");
    write_tone("low.wav", LOW, 0.1);
    assert_scene_refused("{'sound': {'file': 'game/low.wav', 'ambisonic': true}}", "4 channels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_take_effect_as_it_plays_and_nothing_clicks),
        cmocka_unit_test(one_that_has_ended_plays_again_when_it_is_wound_back_or_restarted),
        cmocka_unit_test(after_a_checkpoint_each_goes_on_from_its_time),
        cmocka_unit_test(a_player_save_brings_back_the_loops_and_a_restart_all),
        cmocka_unit_test(
            a_wall_muffles_it_and_a_crate_less_but_no_sensor_character_or_body_round_it),
        cmocka_unit_test(a_listener_moves_the_ears_and_may_turn_them),
        cmocka_unit_test(a_zone_goes_by_the_listener_or_by_the_source),
        cmocka_unit_test(movement_shifts_its_pitch_and_a_teleport_does_not),
        cmocka_unit_test(a_pause_holds_the_world_but_not_the_music_or_a_menu),
        cmocka_unit_test(music_carries_on_across_scenes_until_one_has_its_own),
        cmocka_unit_test(what_a_scene_names_wrongly_is_refused_though_nothing_is_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
