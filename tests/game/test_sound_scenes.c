// The sounds that come and go with scenes and checkpoints.
#include "drift/saving.h"
#include "game/audio/sounds.h"
#include "game/booth.h"

static bool is_held(const booth *self, const char *file)
{
    const drift_sound_clip *clip =
        drift_sounds_file_slot(self->game->sounds, file, false)->sources->clip;
    return clip && drift_sound_seconds(drift_game_audio(self->game), clip->sound) > 0;
}

static void wait_for_scene(booth *self, const char *name)
{
    assert_true(drift_game_ask_for_scene(self->game, DRIFT_SCENE_CHANGE, name, NULL));
    while (!drift_game_between_ticks(self->game, DRIFT_INTERVAL_IN_WINDOW)) {
        assert_true(drift_game_loading(self->game) < 1);
    }
}

TEST(a_scenes_sounds_are_read_ahead_of_it_and_go_once_they_are_silent)
{
    write_scene("game/levels/horn.json", "{'sound': {'file': '../blip.wav', 'playing': false}}");
    write_scene("game/levels/two.json", "{'music': '../high.wav'}, {'prefab': 'horn.json'}");
    write_scene("game/none.json", "{'music': {'fade': 0}}");
    booth *self =
        open_booth("{'sound': {'file': 'low.wav', 'loop': true, 'spatial': false, 'fade': 0.5}}, "
                   "{'sound': {'file': 'middle.wav', 'playing': false}}",
                   "", NULL);
    drift_game_preload_sound(self->game, "middle.wav", NULL);
    play_until(self, 10);
    assert_false(is_held(self, "high.wav") || is_held(self, "blip.wav"));
    wait_for_scene(self, "levels/two.json");
    hear_tick(self);
    assert_true(is_held(self, "high.wav") && is_held(self, "blip.wav"));
    play_until(self, 60);
    assert_near(share(self, LOW, 25, 27), 0.5, 0.03);
    assert_false(is_held(self, "low.wav"));
    assert_true(is_held(self, "middle.wav") && is_held(self, "blip.wav"));

    wait_for_scene(self, "none.json");
    play_until(self, 130);
    assert_false(is_held(self, "high.wav") || is_held(self, "blip.wav"));
    assert_true(drift_game_restart(self->game, NULL));
    play_until(self, 140);
    assert_near(share(self, LOW, 134, 140), 1, 0.01);
    close_booth(self);
}

TEST(music_goes_on_however_its_path_is_spelt)
{
    write_scene("game/levels/two.json", "{'music': '../low.wav'}");
    booth *self = open_booth("{'music': {'file': 'low.wav', 'fade': 0}}", "", NULL);
    play_until(self, 10);
    wait_for_scene(self, "levels/two.json");
    play_until(self, 20);
    drift_game_play_music(self->game, ".\\low.wav", 1, NULL);
    play_until(self, 30);
    assert_near(drift_game_music_position(self->game), 0.5, 0.005);
    close_booth(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenes_sounds_are_read_ahead_of_it_and_go_once_they_are_silent),
        cmocka_unit_test(music_goes_on_however_its_path_is_spelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
