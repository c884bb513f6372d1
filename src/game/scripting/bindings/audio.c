// drift/audio. A Sound is its id. A voice is its key, as a plain number, which a component can
// hold.
#include "game/audio/sounds.h"
#include "game/file_kind.h"
#include "game/scripting/bindings/bindings.h"

static float number_at(const drift_script_call *call, uint32_t index)
{
    return drift_narrow(call->arguments[index].number);
}

static drift_game_voice voice_of(const drift_script_call *call)
{
    return (drift_game_voice){(uint64_t)call->arguments[0].number};
}

// Of the first argument. 0, with the call's error, if it is refused.
static uint64_t find_sound(drift_script_call *call)
{
    drift_game *game = call->host;
    const char *name = call->arguments[0].text;
    drift_sounds *self = drift_sounds_require(game, call->error);
    return self && (!drift_names_sound(name) || drift_game_check_path(game, name, call->error))
               ? drift_sounds_find(self, name, call->error)
               : 0;
}

static bool call_sound(drift_script_call *call)
{
    const uint64_t sound = find_sound(call);
    if (sound) {
        call->result = drift_script_handle(sound);
    }
    return true;
}

static bool play_found(drift_script_call *call, float pan)
{
    drift_sounds *self = drift_sounds_require(call->host, call->error);
    const drift_play_desc desc = {.gain = number_at(call, 1), .pitch = 1, .pan = pan};
    if (self) {
        drift_sounds_play(self, call->arguments[0].handle, &desc);
    }
    return self;
}

static bool call_play(drift_script_call *call)
{
    return play_found(call, 0);
}

static bool call_play_panned(drift_script_call *call)
{
    return play_found(call, number_at(call, 2));
}

static bool play_named(drift_script_call *call, drift_play_desc desc)
{
    const uint64_t sound = find_sound(call);
    desc.pitch = 1;
    if (sound) {
        call->result.number =
            (double)drift_sounds_play(drift_sounds_of(call->host), sound, &desc).id;
    }
    return sound;
}

static bool call_start(drift_script_call *call)
{
    return play_named(call, (drift_play_desc){.gain = number_at(call, 1)});
}

static bool call_play_at(drift_script_call *call)
{
    return play_named(call, (drift_play_desc){.gain = number_at(call, 2),
                                              .placed = true,
                                              .position = drift_point_of(call->arguments[1])});
}

static bool call_play_on(drift_script_call *call)
{
    return play_named(
        call, (drift_play_desc){.gain = number_at(call, 2), .entity = call->arguments[1].entity});
}

static bool call_music(drift_script_call *call)
{
    return find_sound(call) && drift_game_play_music(call->host, call->arguments[0].text,
                                                     number_at(call, 1), call->error);
}

static bool call_stop_music(drift_script_call *call)
{
    return drift_game_play_music(call->host, "", number_at(call, 0), call->error);
}

static bool call_set_insert(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    double type;
    call->result.truth = drift_field_choose(drift_schema_find(&drift_insert_desc_schema, "type"),
                                            "insert", a[1].text, &type, &(drift_error){0}) &&
                         drift_game_set_insert(call->host, a[0].text, (drift_insert_type)type,
                                               a[2].text, number_at(call, 3));
    return true;
}

static bool find_beats(drift_script_call *call, drift_beat_grid *beats)
{
    const uint64_t sound = find_sound(call);
    *beats = sound ? drift_sounds_beats(drift_sounds_of(call->host), sound) : (drift_beat_grid){0};
    return sound;
}

static bool call_tempo(drift_script_call *call)
{
    drift_beat_grid beats;
    const bool found = find_beats(call, &beats);
    call->result.number = (float)beats.tempo;
    return found;
}

static bool call_beat(drift_script_call *call)
{
    drift_beat_grid beats;
    const bool found = find_beats(call, &beats);
    call->result.number =
        beats.tempo > 0 ? drift_narrow(drift_beat_at(beats, call->arguments[1].number)) : 0;
    return found;
}

static float distance_gain(double distance, double radius)
{
    const float left = radius > 0 ? (float)drift_within(1 - distance / radius, 0, 1) : 0;
    return left * left;
}

static float stereo_pan(const drift_script_call *call)
{
    const float pan = drift_stereo_pan(number_at(call, 0), number_at(call, 1), number_at(call, 2));
    return isfinite(pan) ? pan : 0;
}

// For one that has no result.
#define DEED(name, deed)                                                                           \
    static bool name(drift_script_call *call)                                                      \
    {                                                                                              \
        const drift_script_value *a __attribute__((unused)) = call->arguments;                     \
        drift_game *game = call->host;                                                             \
        (void)(deed);                                                                              \
        return true;                                                                               \
    }
#define AT(index) number_at(call, index)

DEED(call_stop, drift_game_stop_voice(game, voice_of(call), AT(1)))
DEED(call_set_gain, drift_game_set_voice_gain(game, voice_of(call), AT(1), AT(2)))
DEED(call_set_pitch, drift_game_set_voice_pitch(game, voice_of(call), AT(1), AT(2)))
DEED(call_set_pan, drift_game_set_voice_pan(game, voice_of(call), AT(1)))
DEED(call_set_loop, drift_game_set_voice_loop(game, voice_of(call), a[1].truth))
DEED(call_move_to, drift_game_move_voice(game, voice_of(call), drift_point_of(a[1])))
DEED(call_follow, drift_game_attach_voice(game, voice_of(call), a[1].entity))
DEED(call_set_rate, drift_game_set_music_rate(game, AT(0), AT(1)))
DEED(call_hold, drift_game_hold_music(game, a[0].truth))
DEED(call_restart, drift_game_restart_music(game, AT(0)))
DEED(call_slam, drift_game_slam(game, AT(0)))
DEED(call_lift, drift_game_set_insert(game, "music", DRIFT_INSERT_LIFT, "amount", AT(0)))
DEED(call_cutoff, drift_game_set_insert(game, "main", DRIFT_INSERT_LOW_PASS, "frequency", AT(0)))

#define TRUTH(name, value) DRIFT_BINDING(name, drift_script_bool(value))
#define NUMBER(name, value) DRIFT_BINDING(name, drift_script_number((float)(value)))
TRUTH(call_set_send, drift_game_set_voice_send(game, voice_of(call), a[1].text, AT(2), AT(3)))
TRUTH(call_playing, drift_game_voice_playing(game, voice_of(call)))
TRUTH(call_set_layer, drift_game_set_music_layer(game, a[0].text, AT(1), AT(2)))
TRUTH(call_duck, drift_game_duck_bus(game, a[0].text, AT(1), AT(2)))
TRUTH(call_fade, drift_game_fade_bus(game, a[0].text, AT(1), AT(2)))
TRUTH(call_mute, drift_game_mute_bus(game, a[0].text, a[1].truth))
TRUTH(call_solo, drift_game_solo_bus(game, a[0].text, a[1].truth))
TRUTH(call_route, drift_game_set_bus_send(game, a[0].text, a[1].text, AT(2), AT(3)))
TRUTH(call_store, drift_game_store_mix(game, a[0].text))
TRUTH(call_recall, drift_game_recall_mix(game, a[0].text, AT(1)))
NUMBER(call_distance_gain, distance_gain(a[0].number, a[1].number))
NUMBER(call_stereo_pan, stereo_pan(call))
NUMBER(call_cutoff_for_speed, drift_cutoff_for_speed((float)drift_within(a[0].number, 0, 1)))
NUMBER(call_position, drift_game_music_position(game))
NUMBER(call_pulse, drift_game_kicks(game).pulse)
NUMBER(call_level, drift_game_kicks(game).level)

#define CUE "audio.write cue"
#define LOCAL "nondeterministic local"
static const drift_script_function functions[] = {
    {"sound(slot: String) -> Sound?", "pure", call_sound,
     "A slot, or a sound file, which is then loaded"},
    {"play(s: Sound, gain: f32)", CUE, call_play, "With no place"},
    {"playPanned(s: Sound, gain: f32, pan: f32)", CUE, call_play_panned, "-1 is left"},
    {"start(name: String, gain: f32) -> u64", CUE, call_start,
     "Plays a slot or a file, with no place, and gives its voice. The voice 0 ignores every "
     "change"},
    {"playAt(name: String, position: Vec3, gain: f32) -> u64", CUE, call_play_at,
     "From that point"},
    {"playOn(name: String, e: Entity, gain: f32) -> u64", CUE, call_play_on,
     "It follows the entity, and if it loops stops when that goes"},
    {"stop(voice: u64, seconds: f32)", CUE, call_stop, "It fades out"},
    {"setGain(voice: u64, gain: f32, seconds: f32)", CUE, call_set_gain, "Fades it there"},
    {"setPitch(voice: u64, pitch: f32, seconds: f32)", CUE, call_set_pitch, "2 is an octave up"},
    {"setPan(voice: u64, pan: f32)", CUE, call_set_pan, "Of one that has no place"},
    {"setLoop(voice: u64, loops: bool)", CUE, call_set_loop, "False lets it play on to its end"},
    {"setSend(voice: u64, bus: String, level: f32, seconds: f32) -> bool", CUE, call_set_send,
     "It also goes to that bus, such as \"reverb\""},
    {"moveTo(voice: u64, position: Vec3)", CUE, call_move_to, "Of one that has a place"},
    {"follow(voice: u64, e: Entity)", CUE, call_follow, "Likewise"},
    {"playing(voice: u64) -> bool", LOCAL, call_playing, "Never, in a run that is not heard"},
    {"music(name: String, seconds: f32)", CUE, call_music,
     "Crossfades to a slot or a file, unless that is playing. It carries on across scenes"},
    {"stopMusic(seconds: f32)", CUE, call_stop_music, "It fades out"},
    {"setLayer(stem: String, gain: f32, seconds: f32) -> bool", CUE, call_set_layer,
     "Of the music's stem of that name; false if no slot has one"},
    {"setRate(rate: f32, seconds: f32)", CUE, call_set_rate, "The music's speed"},
    {"hold(held: bool)", CUE, call_hold, "The music stops, and later goes on from there"},
    {"restart(position: f32)", CUE, call_restart, "Plays the music from that many seconds in"},
    {"position() -> f32", LOCAL, call_position, "Seconds of the music that have been played"},
    {"pulse() -> f32", LOCAL, call_pulse, "The music's last kick, dying away; from 0 to 1"},
    {"level() -> f32", LOCAL, call_level, "How loud all but its bass is; from 0 to 1"},
    {"tempo(name: String) -> f32", LOCAL, call_tempo,
     "Beats a minute, or 0. The first call analyses the sound, so make that in `start`"},
    {"beat(name: String, seconds: f32) -> f32", LOCAL, call_beat,
     "Which beat falls that far into it, with the part that has passed"},
    {"fade(bus: String, level: f32, seconds: f32) -> bool", CUE, call_fade,
     "Moves its fader. This and the next seven are false for an unknown name"},
    {"duck(bus: String, factor: f32, seconds: f32) -> bool", CUE, call_duck,
     "On top of the fader; 1 restores it"},
    {"mute(bus: String, muted: bool) -> bool", CUE, call_mute, "Silences it"},
    {"solo(bus: String, alone: bool) -> bool", CUE, call_solo,
     "Silences all that are neither above nor below such a bus"},
    {"route(bus: String, to: String, level: f32, seconds: f32) -> bool", CUE, call_route,
     "Sets one of its `sends`"},
    {"setInsert(bus: String, kind: String, field: String, value: f32) -> bool", CUE,
     call_set_insert, "Of its first insert of that type"},
    {"store(snapshot: String) -> bool", CUE, call_store,
     "Keeps every fader, mute and send in a snapshot of the sounds file"},
    {"recall(snapshot: String, seconds: f32) -> bool", CUE, call_recall, "Crossfades to it"},
    {"lift(amount: f32)", CUE, call_lift, "Thins the music, for being airborne; from 0 to 1"},
    {"slam(strength: f32)", CUE, call_slam, "Thumps its bass, for an impact; from 0 to 1"},
    {"cutoff(hertz: f32)", CUE, call_cutoff, "Muffles music and effects; 20000 is open"},
    {"cutoffForSpeed(speed: f32) -> f32", "pure", call_cutoff_for_speed,
     "From 320 Hz at 0 to 18000 at 1"},
    {"distanceGain(distance: f32, radius: f32) -> f32", "pure", call_distance_gain,
     "(1 - distance / radius) squared, and 0 past the radius"},
    {"stereoPan(dx: f32, dz: f32, yaw: f32) -> f32", "pure", call_stereo_pan,
     "Of what lies that far off, for a listener turned by that yaw from -Z"},
};
static const char *const types[] = {"Sound", NULL};
const drift_script_library drift_script_audio = {"drift/audio", types, functions,
                                                 .function_count = DRIFT_COUNT(functions)};
