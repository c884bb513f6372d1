// The whole of the mixer's interface, called at random. DRIFT_CHANCES is how many seeds to try.
#include "drift/random.h"
#include "mix_rig.h"

#define HERTZ 25.0
#define QUIET 0.2f // of LEVEL, so that all the voices together stay under the limiter

enum {
    HANDLES = 4, // of each kind
    STEPS = 400,
    USUAL_SEEDS = 6,
};
#define TONE_RATE 44100
#define CYCLE_FRAMES 1764 // a 25th of a second

typedef struct player {
    rig *rig;
    drift_audio *audio;
    drift_random random;
    bool hostile; // or else it does only what must not click
    const char *path;
    drift_sound sounds[HANDLES];
    drift_voice voices[HANDLES];
    drift_bus buses[HANDLES];
    drift_insert inserts[HANDLES];
    drift_zone zones[HANDLES];
    drift_stems stems[HANDLES];
} player;

static uint32_t below(player *self, uint32_t count)
{
    return drift_random_below(&self->random, count);
}

#define ANY(self, kind) ((self)->kind[below(self, HANDLES)])

static bool toss(player *self)
{
    return below(self, 2);
}

static float number(player *self, float low, float high)
{
    static const float hostile[] = {0,     -1,      16,       1e-30f,    1e-42f, 1e4f,
                                    1e19f, FLT_MAX, INFINITY, -INFINITY, NAN,    -FLT_MAX};
    return self->hostile && below(self, 6) == 0 ? hostile[below(self, DRIFT_COUNT(hostile))]
                                                : drift_random_range(&self->random, low, high);
}

static float gain(player *self)
{
    return below(self, 4) ? number(self, 0, 1) : 0;
}

// Often within a block or two, so that orders cross.
static float span(player *self)
{
    static const float longest[] = {0, 0, 0.002f, 0.01f, 0.1f, 3};
    return number(self, 0, longest[below(self, DRIFT_COUNT(longest))]);
}

static double when(player *self)
{
    return toss(self) ? 0 : drift_audio_time(self->audio) + span(self);
}

static drift_fade fade(player *self)
{
    const float seconds = span(self);
    return (drift_fade){seconds, when(self)};
}

static drift_vec3 vector(player *self)
{
    const float x = number(self, -2, 2);
    const float y = number(self, -2, 2);
    return (drift_vec3){x, y, number(self, -2, 2)};
}

static drift_dvec3 place(player *self)
{
    const drift_vec3 near = vector(self);
    const double scale = self->hostile && below(self, 20) == 0 ? 1e300 : 1;
    return (drift_dvec3){near.x * scale, near.y, near.z};
}

static drift_quat turn(player *self)
{
    const drift_vec3 axis = vector(self);
    return (drift_quat){axis.x, axis.y, axis.z, 1};
}

// It rises and falls over a cycle, and loops between those.
static drift_samples soft_tone(uint32_t channels, uint32_t cycles)
{
    const uint32_t frames = cycles * CYCLE_FRAMES;
    drift_samples samples = {{TONE_RATE, channels, 0, frames, CYCLE_FRAMES, frames - CYCLE_FRAMES},
                             drift_allocate(NULL, (size_t)frames * channels, sizeof(float)),
                             NULL};
    for (uint32_t i = 0; i < frames * channels; ++i) {
        const uint32_t frame = i / channels;
        const double level = fmin(1, fmin(frame, frames - frame) / CYCLE_FRAMES) * QUIET * LEVEL;
        samples.values[i] = (float)(level * sin(2 * DRIFT_PI * HERTZ * frame / TONE_RATE));
    }
    return samples;
}

static void make_sound(player *self, drift_sound *sound)
{
    drift_sound_destroy(self->audio, *sound);
    if (below(self, 3) == 0) {
        *sound = drift_sound_load(self->audio, self->path,
                                  &(drift_sound_desc){.keeping = DRIFT_SOUND_STREAMED}, NULL);
        return;
    }
    const uint32_t channels = 1 + below(self, 4);
    drift_samples samples = soft_tone(channels, 4);
    if (self->hostile) {
        samples.values[below(self, CYCLE_FRAMES)] = number(self, -1, 1);
        samples.format.rate = toss(self) ? DRIFT_HIGHEST_SAMPLE_RATE : DRIFT_LOWEST_SAMPLE_RATE;
        samples.format.frames = 1 + below(self, toss(self) ? 3 : samples.format.frames);
    }
    const drift_sound_desc desc = {.ambisonic = channels == 4};
    *sound = drift_sound_create(self->audio, &samples, &desc, NULL);
    drift_samples_release(&samples);
}

static drift_placement placement(player *self)
{
    drift_placement made = drift_placement_defaults();
    made.panning = (drift_panning)below(self, 2);
    made.falloff = (drift_falloff)below(self, DRIFT_FALLOFF_NONE + 1);
    made.near_distance = number(self, 0.5f, 4);
    made.far_distance = number(self, 2, 8);
    made.rolloff = number(self, 0, 2);
    made.cone_inner = number(self, 0, 6);
    made.doppler = number(self, 0, 1);
    return made;
}

static void play(player *self)
{
    drift_voice_desc desc = drift_voice_defaults();
    desc.bus = ANY(self, buses);
    desc.gain = number(self, 0.5f, 1);
    desc.pitch = toss(self) ? 1 : number(self, 0.5f, 2);
    desc.priority = (int32_t)below(self, 3) - 1;
    desc.loop = below(self, 4);
    desc.offset = toss(self) ? 0 : number(self, 0, 5);
    desc.fade = fade(self);
    desc.placed = toss(self);
    desc.placement = placement(self);
    desc.position = place(self);
    if (self->hostile) {
        desc.loop_start = span(self);
        desc.loop_end = span(self);
    }
    const drift_voice voice = drift_audio_play(self->audio, ANY(self, sounds), &desc);
    ANY(self, voices) = voice;
}

static void change_voice(player *self)
{
    drift_audio *audio = self->audio;
    const drift_voice voice = ANY(self, voices);
    const drift_bus bus = ANY(self, buses);
    const drift_fade timing = fade(self);
    const bool on = toss(self);
    switch (below(self, 8)) {
    case 0:
        drift_voice_stop(audio, voice, timing);
        break;
    case 1:
        drift_voice_set_paused(audio, voice, on, timing);
        break;
    case 2:
        drift_voice_set_gain(audio, voice, gain(self), timing);
        break;
    case 3:
        drift_voice_set_pitch(audio, voice, number(self, 0.5f, 2), timing);
        break;
    case 4:
        drift_voice_set_pan(audio, voice, number(self, -1, 1));
        break;
    case 5:
        drift_voice_set_loop(audio, voice, on);
        break;
    case 6:
        drift_voice_set_bus(audio, voice, bus, timing);
        break;
    default:
        drift_voice_set_send(audio, voice, bus, gain(self) / 2, timing);
    }
}

static void change_place(player *self)
{
    drift_audio *audio = self->audio;
    const drift_voice voice = ANY(self, voices);
    const drift_dvec3 position = place(self);
    const drift_placement wanted = placement(self);
    const bool on = toss(self);
    switch (below(self, 7)) {
    case 0:
        drift_audio_set_listener(audio, position, turn(self), on);
        break;
    case 1:
        drift_voice_move(audio, voice, position, on);
        break;
    case 2:
        drift_voice_move_level(audio, voice, position.x, position.z, on);
        break;
    case 3:
        drift_voice_face(audio, voice, vector(self));
        break;
    case 4:
        drift_voice_set_placement(audio, voice, &wanted);
        break;
    case 5:
        drift_voice_set_occlusion(audio, voice, gain(self));
        break;
    default:
        drift_voice_attach_zone(audio, voice, ANY(self, zones), on);
    }
}

static void change_zone(player *self)
{
    drift_zone *zone = &ANY(self, zones);
    drift_zone_desc desc = drift_zone_defaults();
    desc.bus = ANY(self, buses);
    desc.position = place(self);
    desc.rotation = turn(self);
    desc.size.x = number(self, 0, 2);
    desc.radius = number(self, 0, 2);
    desc.blend = gain(self);
    desc.attached = toss(self);
    if (toss(self)) {
        drift_zone_set(self->audio, *zone, &desc, &(drift_error){0});
    } else {
        drift_zone_destroy(self->audio, *zone);
        *zone = drift_zone_create(self->audio, &desc, &(drift_error){0});
    }
}

static void change_bus(player *self)
{
    drift_audio *audio = self->audio;
    const drift_bus bus = ANY(self, buses);
    const drift_bus other = ANY(self, buses);
    const drift_fade timing = fade(self);
    const bool on = below(self, 4) == 0;
    switch (below(self, 8)) {
    case 0:
        drift_bus_set_parent(audio, bus, other, &(drift_error){0});
        break;
    case 1:
        drift_bus_set_send(audio, bus, other, gain(self) / 2, timing, &(drift_error){0});
        break;
    case 2:
        drift_bus_set_fader(audio, bus, number(self, 0.5f, 1), timing);
        break;
    case 3:
        drift_bus_set_duck(audio, bus, number(self, 0.5f, 1), timing);
        break;
    case 4:
        drift_bus_set_muted(audio, bus, on, timing);
        break;
    case 5:
        drift_bus_set_solo(audio, bus, on);
        drift_audio_detect_kicks(audio, other);
        break;
    case 6:
        drift_audio_store_snapshot(audio, on ? "one" : "two");
        break;
    default:
        drift_audio_recall_snapshot(audio, on ? "one" : "two", timing);
    }
}

static void change_insert(player *self)
{
    drift_insert *insert = &ANY(self, inserts);
    drift_insert_desc desc = drift_insert_get(self->audio, *insert);
    desc.frequency = self->hostile && toss(self) ? 10 : number(self, 20, 2000);
    desc.q = self->hostile ? number(self, 0.1f, 40) : 0.7f;
    desc.decibels = number(self, -6, self->hostile ? 36 : 0);
    desc.seconds = toss(self) ? desc.seconds : number(self, 0.1f, 0.3f);
    desc.feedback = number(self, 0, self->hostile ? 0.98f : 0.3f);
    desc.wet = number(self, 0, 0.5f);
    desc.dry = number(self, 0.5f, 1);
    desc.amount = gain(self);
    const double at = when(self);
    if (toss(self)) {
        drift_insert_set(self->audio, *insert, &desc, at, &(drift_error){0});
        drift_insert_strike(self->audio, *insert, gain(self), at);
    } else {
        desc.type = (drift_insert_type)below(self, DRIFT_INSERT_TYPE_COUNT);
        drift_insert_remove(self->audio, *insert);
        *insert =
            drift_bus_add_insert(self->audio, ANY(self, buses), &desc, NULL, &(drift_error){0});
    }
}

static void change_stems(player *self)
{
    drift_audio *audio = self->audio;
    drift_stems *stems = &self->stems[below(self, 2)];
    const drift_fade timing = fade(self);
    const uint32_t layer = below(self, 2);
    switch (below(self, 6)) {
    case 0:
        drift_stems_destroy(audio, *stems, (drift_fade){.seconds = drift_min(timing.seconds, 1)});
        *stems = drift_stems_create(audio, self->sounds + layer, 2, ANY(self, buses), NULL);
        break;
    case 1:
        drift_stems_restart(audio, *stems, toss(self) ? 0 : number(self, 0, 9), timing.at);
        break;
    case 2:
        drift_stems_set_rate(audio, *stems, number(self, 0.5f, 2), timing);
        break;
    case 3:
        drift_stems_set_held(audio, *stems, layer, timing.at);
        break;
    default:
        drift_stems_set_gain(audio, *stems, layer, gain(self), timing);
    }
    assert_true(isfinite(drift_stems_position(audio, *stems)));
}

static void change_sound(player *self)
{
    if (below(self, 4) == 0) {
        make_sound(self, &ANY(self, sounds));
    }
}

static void pass_time(player *self)
{
    if (toss(self)) {
        drift_audio_update(self->audio, number(self, 0, 0.03f));
    }
    if (toss(self)) {
        render_frames(self->rig, 1 + below(self, toss(self) ? 200 : 3000));
    }
}

static float answer_occlusion(void *context, drift_dvec3 listener, drift_dvec3 source,
                              uint64_t user)
{
    (void)listener;
    (void)source;
    (void)user;
    return gain(context);
}

static void start(player *self)
{
    drift_audio_desc desc = drift_audio_defaults();
    desc.voices = 1 + below(self, 10);
    desc.heard_voices = 1 + below(self, 6);
    desc.occlusion = toss(self) ? answer_occlusion : NULL;
    desc.occlusion_context = self;
    self->rig = rig_with(desc);
    self->audio = self->rig->audio;
    const char *names[HANDLES] = {"master", "a", "b", "c"};
    for (uint32_t i = 0; i < HANDLES; ++i) {
        drift_bus_create(self->audio, names[i], ANY(self, buses), &(drift_error){0});
        self->buses[i] = drift_bus_at(self->audio, i);
        make_sound(self, &self->sounds[i]);
    }
}

// Once its sounds and inserts have gone it is silent, and every voice can be had again.
static void assert_comes_to_rest(player *self)
{
    for (uint32_t i = 0; i < HANDLES; ++i) {
        drift_sound_destroy(self->audio, self->sounds[i]);
        drift_insert_remove(self->audio, self->inserts[i]);
    }
    run_for(self->rig, 0.1);
    const double end = self->rig->frames / RATE;
    assert_near(peak_between(self->rig, LEFT, end - 0.05, end), 0, 0);
    const drift_audio_status status = drift_audio_get_status(self->audio);
    assert_int_equal(status.voices, 0);
    assert_int_equal(status.heard_voices, 0);
    assert_int_equal(status.starved, 0);
    assert_true(isfinite(drift_audio_kicks(self->audio).level));
    assert_true(isfinite(drift_bus_get_status(self->audio, self->buses[0]).peak));
}

// Returns its peak.
static double play_by_chance(uint32_t seed, bool hostile, const char *path)
{
    static void (*const deeds[])(player *) = {
        play,         play,         change_voice, change_voice,  change_voice,
        change_place, change_zone,  change_bus,   change_insert, change_stems,
        change_stems, change_place, change_sound};
    player self = {.random = {seed}, .hostile = hostile, .path = path};
    start(&self);
    for (int step = 0; step < STEPS && self.rig->frames < MOST_FRAMES - frame_at(0.2); ++step) {
        deeds[below(&self, DRIFT_COUNT(deeds))](&self);
        pass_time(&self);
    }
    assert_comes_to_rest(&self);
    const double end = self.rig->frames / RATE;
    const double peak =
        fmax(peak_between(self.rig, LEFT, 0, end), peak_between(self.rig, RIGHT, 0, end));
    const double click = hostile ? 0 : click_of(self.rig, HERTZ);
    if (peak > 1 || click > NO_CLICK) {
        fail_msg("seed %u: a peak of %g, and a click of %g", seed, peak, click);
    }
    rig_free(self.rig);
    return peak;
}

static void try_seeds(bool hostile)
{
    drift_samples samples = soft_tone(2, 100);
    const test_path path = test_scratch_path("tone.wav");
    assert_true(drift_samples_save(&samples, path.text, NULL));
    drift_samples_release(&samples);
    const char *chances = getenv("DRIFT_CHANCES");
    const uint32_t seeds = chances ? (uint32_t)strtoul(chances, NULL, 10) : USUAL_SEEDS;
    double peak = 0;
    for (uint32_t seed = 1; seed <= seeds; ++seed) {
        peak = fmax(peak, play_by_chance(seed, hostile, path.text));
    }
    assert_true(peak > 10 * NO_CLICK);
}

TEST(no_calls_make_it_overflow_leak_or_stick)
{
    try_seeds(true);
}

TEST(no_calls_make_a_soft_tone_click)
{
    try_seeds(false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_calls_make_it_overflow_leak_or_stick),
        cmocka_unit_test(no_calls_make_a_soft_tone_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
