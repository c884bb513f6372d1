// What the game sounds like. Every sound is synthesised, and the rules play them by name.
#include "art/art.h"
#include "courtyard.h"

#define SOFT_LANDING 2.0f // m/s
#define HARD_LANDING 9.0f
#define SOFT_KNOCK 10.0f // newton seconds
#define HARD_KNOCK 100.0f

// A game with a folder would keep this in a file, which `desc.sounds` names.
#define JSON(...) #__VA_ARGS__
// clang-format off
static const char effects[] = JSON({"drift": 1, "slots": {
    "step": {"random_pitch": 0.12, "random_gain": 0.3, "synth": [
        {"type": "metal", "frequency": 420, "seconds": 0.06, "gain": 0.07},
        {"type": "noise", "frequency": 1500, "to": 400, "seconds": 0.07, "gain": 0.12}]},
    "jump": {"random_pitch": 0.04, "synth":
        {"type": "sweep", "wave": "triangle", "frequency": 300, "to": 680, "gain": 0.3}},
    "land": {"random_pitch": 0.08, "synth": [
        {"type": "kick", "frequency": 180, "seconds": 0.16, "gain": 0.3},
        {"type": "metal", "frequency": 300, "seconds": 0.14, "gain": 0.12}]},
    "crate": {"random_pitch": 0.2, "voices": 4, "placement": {"near_distance": 5}, "synth": [
        {"type": "snare", "frequency": 150, "cutoff": 900, "seconds": 0.18, "gain": 0.2},
        {"type": "kick", "frequency": 200, "seconds": 0.12, "gain": 0.1}]},
    "fountain": {"placement": {"near_distance": 2.5},
        "synth": {"type": "water", "gain": 0.2}},
    "orb": {"synth": {"type": "bell", "notes": "D5 A5 D6", "steps": 8, "gain": 0.2}},
    "won": {"synth": {"type": "bell", "notes": ". . D4 F#4 A4 D5 . A4 D5+F#5+A5", "steps": 4,
        "seconds": 2, "gain": 0.15}},
    "lost": {"synth": {"type": "tone", "wave": "triangle", "notes": "A4 F4 E4 D4+D3 - - -",
        "hold": 0.4, "gain": 0.2}}}});

// The chords go at a quarter of the tempo, so as to have one step to a bar.
static const char music[] = JSON({"drift": 1,
    "buses": {"music": {"fader": 0.3, "sends": {"reverb": 0.15}}},
    "slots": {"theme": {"synth": [
        {"type": "pluck", "tempo": 132, "seconds": 0.6, "gain": 0.36, "loop": true, "notes":
         "F#4 - A4 F#4 E4 - D4 . | B4 - D5 B4 A4 - G4 . | C#5 - E5 C#5 A4 - E4 G4 | F#4 - - - A4 - . . | F#5 - D5 C#5 B4 - F#4 . | G4 - B4 D5 E5 - D5 B4 | C#5 E5 A5 G5 F#5 - E5 - | D5 - - - . . A4 ."},
        {"type": "tone", "wave": "triangle", "steps": 1, "seconds": 0.5, "hold": 0.3, "gain": 0.22, "notes":
         "D2 . A2 D3 | G2 . D3 G2 | A2 . E2 A2 | D2 . A2 C#3 | B2 . F#2 B2 | G2 . D3 G2 | A2 . E2 A2 | D3 . A2 ."},
        {"type": "kick", "notes": "x . . o x . . .", "gain": 0.2},
        {"type": "hat", "notes": ". o x o", "gain": 0.05},
        {"type": "tone", "wave": "triangle", "tempo": 33, "steps": 1, "attack": 0.2, "hold": 0.8,
         "seconds": 2, "gain": 0.05, "notes":
         "A3+F#4 | B3+G4 | C#4+E4 | A3+F#4 | B3+F#4 | B3+G4 | C#4+E4 | A3+F#4"}]}}});
// clang-format on

bool add_sounds(drift_game *game, drift_error *error)
{
    if (!drift_game_add_sounds(game, "effects", effects, error) ||
        !drift_game_add_sounds(game, "music", music, error)) {
        return false;
    }
    drift_entities *entities = drift_game_entities(game);
    const drift_entity spout = named(entities, "spout");
    drift_sound_component water = drift_sound_component_defaults();
    water.slot = drift_text_make(entities, "fountain");
    place(entities, spout, drift_dvec3_make(0, SPOUT_HEIGHT, 0), drift_quat_identity());
    return drift_entity_set(entities, spout, &drift_sound_component_schema, &water, error);
}

void sound_hero(drift_game *game)
{
    const drift_entity player = drift_entity_find(drift_game_entities(game), "player");
    const drift_character_status status =
        drift_character_get_status(drift_game_world(game), drift_game_body(game, player));
    if (status.jumped) {
        drift_game_play(game, "jump", NULL, NULL);
    }
    if (status.landing_speed > SOFT_LANDING) {
        drift_play_desc landing = drift_play_defaults();
        landing.gain = drift_min(status.landing_speed / HARD_LANDING, 1);
        drift_game_play(game, "land", &landing, NULL);
    }
}

// Only the crates have `report_contacts`.
void sound_crates(drift_game *game)
{
    uint32_t count;
    const drift_contact_event *knocks = drift_world_contact_enters(drift_game_world(game), &count);
    for (uint32_t i = 0; i < count; ++i) {
        if (knocks[i].impulse > SOFT_KNOCK) {
            drift_play_desc knock = drift_play_defaults();
            knock.gain = drift_min(knocks[i].impulse / HARD_KNOCK, 1);
            knock.placed = true;
            knock.position = knocks[i].point;
            drift_game_play(game, "crate", &knock, NULL);
        }
    }
}
