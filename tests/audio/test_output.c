// Real time: through SDL's driver that writes a file, and with no device at all.
#include "base/arena.h"
#include "base/file.h"
#include "drift/window.h"
#include "mix_rig.h"

#include <sys/stat.h>
#include <time.h>

#define PATIENCE 20.0

static rig *rig_on(const char *driver, const char *file)
{
    setenv("SDL_AUDIODRIVER", driver, 1);
    setenv("SDL_DISKAUDIOFILE", file, 1);
    setenv("SDL_DISKAUDIODELAY", "3", 1);
    rig *self = rig_make();
    drift_audio_destroy(self->audio);
    drift_audio_desc desc = drift_audio_defaults();
    desc.allocator = &self->memory.allocator;
    desc.logger = &self->log.logger;
    self->audio = drift_audio_create(&desc, NULL);
    return self;
}

static void wait_a_frame(rig *self, double since)
{
    assert_true(drift_clock_seconds() - since < PATIENCE);
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    drift_audio_update(self->audio, 0.002f);
}

// With no update.
static void wait_until_written(const char *file, double seconds, double since)
{
    for (size_t size = 0; size < (size_t)8 * frame_at(seconds);) {
        assert_true(drift_clock_seconds() - since < PATIENCE);
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
        struct stat status;
        size = stat(file, &status) == 0 ? (size_t)status.st_size : 0;
    }
}

// Returns the seconds that it took.
static double play_through(rig *self, drift_sound sound)
{
    const double start = drift_clock_seconds();
    const drift_voice voice = drift_audio_play(self->audio, sound, NULL);
    while (drift_voice_get_status(self->audio, voice).playing) {
        wait_a_frame(self, start);
    }
    return drift_clock_seconds() - start;
}

// Closes it, and takes what the driver wrote from its first sound on.
static void read_back(rig *self, const char *file)
{
    drift_audio_destroy(self->audio);
    self->audio = NULL;
    drift_arena arena = {0};
    drift_bytes bytes;
    assert_true(drift_file_read(&arena, file, &bytes, NULL));
    for (size_t at = 0; at + 8 <= bytes.size && self->frames < MOST_FRAMES; at += 8) {
        memcpy(&self->sides[LEFT][self->frames], bytes.data + at, 4);
        memcpy(&self->sides[RIGHT][self->frames], bytes.data + at + 4, 4);
        self->frames += self->frames > 0 || self->sides[LEFT][0] != 0;
    }
    drift_arena_release(&arena);
}

static drift_sound streamed_tone(rig *self, uint32_t frames)
{
    drift_samples samples = tone_samples(440, 44100, frames);
    const test_path path = test_scratch_path("tone.wav");
    assert_true(drift_samples_save(&samples, path.text, NULL));
    drift_samples_release(&samples);
    const drift_sound_desc desc = {.keeping = DRIFT_SOUND_STREAMED};
    return drift_sound_load(self->audio, path.text, &desc, NULL);
}

TEST(a_device_plays_the_tone)
{
    const test_path file = test_scratch_path("heard.raw");
    rig *self = rig_on("disk", file.text);
    assert_null(drift_audio_get_status(self->audio).silence);
    play_through(self, streamed_tone(self, 22050));
    read_back(self, file.text);
    assert_near(pitch_between(self, 0.05, 0.45), 440, 0.01);
    assert_near(gain_at(self, RIGHT, 440, 0.3), 1, 1e-3);
    rig_free(self);
}

TEST(a_stream_that_starves_fades_out_and_comes_back)
{
    const test_path file = test_scratch_path("starved.raw");
    rig *self = rig_on("disk", file.text);
    const drift_voice voice = drift_audio_play(self->audio, streamed_tone(self, 5 * 44100), NULL);
    const double start = drift_clock_seconds();
    drift_audio_update(self->audio, 0);
    // It has two pieces, which last 0.74 s.
    wait_until_written(file.text, 1.3, start);
    while (drift_voice_get_status(self->audio, voice).position < 2.5) {
        wait_a_frame(self, start);
    }
    assert_true(drift_audio_get_status(self->audio).starved > 0);
    read_back(self, file.text);
    assert_near(peak_between(self, LEFT, 0.75, 0.85), 0, 0);
    assert_true(peak_between(self, LEFT, 1, self->frames / RATE) > 0.2);
    assert_true(click_of(self, 440) < NO_CLICK);
    rig_free(self);
}

TEST(with_no_device_sounds_still_take_their_time)
{
    rig *self = rig_on("absent", "");
    assert_contains(drift_audio_get_status(self->audio).silence, "no sound device");
    assert_true(play_through(self, tone(self, 440)) > 0.08);
    assert_int_equal(self->log.count, 0);
    rig_free(self);
}

TEST(when_the_device_is_unplugged_play_goes_on_until_another_comes)
{
    // SDL takes a write that fails for a device that has gone.
    rig *self = rig_on("disk", "/dev/full");
    const test_path file = test_scratch_path("second.raw");
    const double start = drift_clock_seconds();
    const drift_voice voice = hum(self, 440, (drift_bus){0});
    while (!drift_audio_get_status(self->audio).silence) {
        wait_a_frame(self, start);
    }
    setenv("SDL_DISKAUDIOFILE", file.text, 1);
    assert_contains(drift_audio_get_status(self->audio).silence, "unplugged");
    while (drift_audio_get_status(self->audio).silence) {
        wait_a_frame(self, start);
    }
    const double played = drift_voice_get_status(self->audio, voice).played;
    assert_true(played > 0);
    while (drift_voice_get_status(self->audio, voice).played < played + 0.6) {
        wait_a_frame(self, start);
    }
    read_back(self, file.text);
    assert_near(gain_at(self, LEFT, 440, 0.05), 1, 1e-3);
    rig_free(self);
}

TEST(with_no_device_the_time_does_not_run_ahead_in_a_stall_nor_go_back)
{
    rig *self = rig_on("absent", "");
    const double start = drift_clock_seconds();
    nanosleep(&(struct timespec){.tv_nsec = 600000000}, NULL);
    double time = drift_audio_time(self->audio);
    assert_true(time < 0.4);
    for (int i = 0; i < 40; ++i) {
        wait_a_frame(self, start);
        assert_true(drift_audio_time(self->audio) >= time);
        time = drift_audio_time(self->audio);
    }
    rig_free(self);
}

TEST(changes_that_fall_due_in_a_stall_keep_the_order_of_their_times)
{
    const test_path file = test_scratch_path("stalled.raw");
    rig *self = rig_on("disk", file.text);
    const double start = drift_clock_seconds();
    const drift_bus master = drift_bus_at(self->audio, 0);
    hum(self, 0, master);
    drift_bus_set_fader(self->audio, master, 0.5f, (drift_fade){.at = 2.3});
    drift_bus_set_fader(self->audio, master, 0.1f, (drift_fade){.at = 2.2});
    drift_bus_set_duck(self->audio, master, 0.1f, (drift_fade){.at = 2.2});
    drift_audio_update(self->audio, 0);
    wait_until_written(file.text, 2.4, start);
    drift_bus_set_duck(self->audio, master, 0.5f, NOW);
    float zeros[500] = {0};
    const drift_samples rest = {{1000, 1, .frames = DRIFT_COUNT(zeros)}, zeros, NULL};
    play_through(self, drift_sound_create(self->audio, &rest, NULL, NULL));
    assert_near(drift_bus_get_status(self->audio, master).peak, 0.25 * LEVEL, 1e-6);
    rig_free(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_plays_the_tone),
        cmocka_unit_test(a_stream_that_starves_fades_out_and_comes_back),
        cmocka_unit_test(with_no_device_sounds_still_take_their_time),
        cmocka_unit_test(when_the_device_is_unplugged_play_goes_on_until_another_comes),
        cmocka_unit_test(with_no_device_the_time_does_not_run_ahead_in_a_stall_nor_go_back),
        cmocka_unit_test(changes_that_fall_due_in_a_stall_keep_the_order_of_their_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
