// The components of sound, and what they name.
#include "game/audio/sounds.h"
#include "game/file_kind.h"

#define SECONDS DRIFT_RANGE(0, 1e9), .unit = "s"
#define FADE DRIFT_RANGE(0, 3600), .unit = "s"
#define LENGTH DRIFT_RANGE(0, 1e6), .unit = "m"

#define SOUND(member, kind) DRIFT_FIELD(drift_sound_component, member, kind)
static const drift_field sound_fields[] = {
    {SOUND(file, PATH), .help = "A sound file"},
    {SOUND(slot, TEXT), .help = "Or a slot of the game's sounds file"},
    {SOUND(loop, BOOL), .help = "Whether it loops, as it also does if its slot does"},
    {SOUND(gain, F32), .initial = {1}, DRIFT_RANGE(0, 100), .help = "How loud it is"},
    {SOUND(pitch, F32), .initial = {1}, DRIFT_RANGE(0.0625, 16), .help = "A ratio of speeds"},
    {SOUND(spatial, BOOL), .initial = {1}, .help = "Whether it is heard from where it is"},
    {SOUND(playing, BOOL), .initial = {1},
     .help = "False stops it, and true then plays it from its start"},
    {SOUND(bus, TEXT), .help = "Where it goes; its slot's, or `effects`"},
    {SOUND(send, TEXT), .help = "A bus that it also goes to, such as `reverb`"},
    {SOUND(send_level, F32), .initial = {0.5}, DRIFT_RANGE(0, 100), .help = "How much goes there"},
    {SOUND(priority, I32), DRIFT_RANGE(-1000000, 1000000),
     .help = "Added to its slot's. When too many sounds play, the higher are kept"},
    DRIFT_OPTIONAL(drift_sound_component, placement, STRUCT, .schema = &drift_placement_schema,
                   .help = "In place of its slot's"),
    {SOUND(ambisonic, BOOL), .help = "Its file's four channels are a field round the listener"},
    {SOUND(fade, F32), .initial = {0.1}, FADE, .help = "How long it takes to stop"},
    {SOUND(offset, F64), SECONDS, .help = "Where in the sound it starts"},
    {SOUND(loop_start, F64), SECONDS, .help = "Where it loops back to"},
    {SOUND(loop_end, F64), SECONDS, .help = "And from; with both 0, the file's marks or its end"},
    {SOUND(time, F64), SECONDS,
     .help = "How much of it the ticks have played. Setting it to 0 plays it again"},
};
DRIFT_DEFINE_SCHEMA("sound", drift_sound_component, sound_fields,
                    "Plays from the start, where the entity is and toward its -Z.")

#define MUSIC(member, kind) DRIFT_FIELD(drift_music_component, member, kind)
static const drift_field music_fields[] = {
    {MUSIC(file, PATH), .help = "A sound file"},
    {MUSIC(slot, TEXT), .help = "Or a slot of the game's sounds file; with neither, silence"},
    {MUSIC(fade, F32), .initial = {1}, FADE, .help = "How long the crossfade to it takes"},
    {MUSIC(loop, BOOL), .initial = {1}, .help = "False plays it once"},
};
DRIFT_DEFINE_SCHEMA("music", drift_music_component, music_fields,
                    "Asks for this music as it appears or changes. It plays on when its scene has "
                    "gone, until another is asked for.")

#define ZONE(member, kind) DRIFT_FIELD(drift_reverb_zone_component, member, kind)
static const drift_field zone_fields[] = {
    {ZONE(bus, TEXT), .help = "Where placed sounds also go; `reverb`"},
    {ZONE(level, F32), .initial = {0.5}, DRIFT_RANGE(0, 100), .help = "How much goes there"},
    {ZONE(size, VEC3), LENGTH, .help = "Of a box"},
    {ZONE(radius, F32), .initial = {5}, LENGTH,
     .help = "Added round that, so that alone it makes a sphere"},
    {ZONE(blend, F32), .initial = {2}, LENGTH, .help = "Outside it, over which the level falls"},
    {ZONE(by_source, BOOL),
     .help = "Acts on the sounds that are in it, and not on all while the listener is"},
};
DRIFT_DEFINE_SCHEMA("reverb_zone", drift_reverb_zone_component, zone_fields, "A place that echoes.")

static const drift_field listener_fields[] = {
    {DRIFT_FIELD(drift_listener_component, offset, VEC3), DRIFT_RANGE(-1e6, 1e6), .unit = "m",
     .help = "Where the ears are, in the entity's axes"},
    {DRIFT_FIELD(drift_listener_component, turns, BOOL),
     .help = "They face as the entity does, and not as the camera"},
};
DRIFT_DEFINE_SCHEMA("listener", drift_listener_component, listener_fields,
                    "The game is heard from here, and not from the camera.")

static uint64_t refuse(drift_sounds *self, const drift_error *cause, drift_error *error)
{
    if (error) {
        *error = *cause;
    } else {
        drift_sounds_warn(self, cause);
    }
    return 0;
}

// A prefab's is kept, since it may be spawned again at any time.
static bool load_file(drift_sounds *self, drift_sound_slot *own, drift_error *error)
{
    const char *name = drift_path_name(own->name);
    if (!drift_names_sound(name) && drift_bank_find_slot(&self->bank, drift_sound_id(name))) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "\"%s\" is a slot, and not a file; write {\"slot\": \"%s\"}", name, name);
    }
    const bool loaded = drift_sounds_load_slot(self, own, error);
    own->sources->clip->kept |= self->game->started && !self->game->placing_scene;
    return loaded;
}

uint64_t drift_sounds_named_by(drift_sounds *self, drift_text file, drift_text slot, bool ambisonic,
                               drift_error *error)
{
    const drift_entities *entities = self->game->entities;
    drift_error cause;
    if (slot.id) {
        const drift_sound_slot *found =
            drift_sounds_require_slot(self, drift_text_read(entities, slot), &cause);
        return found ? found->id : refuse(self, &cause, error);
    }
    if (!file.id) {
        return 0;
    }
    drift_sound_slot *own =
        drift_sounds_file_slot(self, drift_text_read(entities, file), ambisonic);
    if (error) {
        return load_file(self, own, error) ? own->id : 0;
    }
    if (!own->sources->clip) {
        drift_sounds_load_slot(self, own, NULL);
    }
    return own->id;
}

uint64_t drift_sounds_bus_named_by(drift_sounds *self, drift_text bus, drift_error *error)
{
    drift_error cause;
    const drift_bank_bus *found =
        bus.id ? drift_bank_require_bus(&self->bank, drift_text_read(self->game->entities, bus),
                                        &cause)
               : NULL;
    return found ? found->id : bus.id ? refuse(self, &cause, error) : 0;
}

static bool load_named(drift_sounds *self, drift_text file, drift_text slot, bool ambisonic,
                       drift_error *error)
{
    if (file.id && slot.id) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "give a `file` or a `slot`, but not both");
    }
    return (!file.id && !slot.id) || drift_sounds_named_by(self, file, slot, ambisonic, error);
}

static bool check_bus(drift_sounds *self, drift_text bus, drift_error *error)
{
    return !bus.id || drift_sounds_bus_named_by(self, bus, error);
}

static bool load_sound(drift_sounds *self, drift_entity entity, drift_error *error)
{
    drift_sound_component sound;
    drift_entity_get(self->game->entities, entity, &drift_sound_component_schema, &sound);
    return load_named(self, sound.file, sound.slot, sound.ambisonic, error) &&
           check_bus(self, sound.bus, error) && check_bus(self, sound.send, error);
}

static bool load_music(drift_sounds *self, drift_entity entity, drift_error *error)
{
    drift_music_component music;
    drift_entity_get(self->game->entities, entity, &drift_music_component_schema, &music);
    return load_named(self, music.file, music.slot, false, error);
}

static bool load_zone(drift_sounds *self, drift_entity entity, drift_error *error)
{
    drift_reverb_zone_component zone;
    drift_entity_get(self->game->entities, entity, &drift_reverb_zone_component_schema, &zone);
    return check_bus(self, zone.bus, error);
}

bool drift_sounds_load_entity(drift_sounds *self, drift_entity entity, drift_error *error)
{
    const drift_entities *entities = self->game->entities;
    return (!drift_entity_has(entities, entity, &drift_sound_component_schema) ||
            load_sound(self, entity, error)) &&
           (!drift_entity_has(entities, entity, &drift_music_component_schema) ||
            load_music(self, entity, error)) &&
           (!drift_entity_has(entities, entity, &drift_reverb_zone_component_schema) ||
            load_zone(self, entity, error));
}

drift_entity drift_sounds_last_with(const drift_sounds *self, const drift_schema *component)
{
    const drift_entities *entities = self->game->entities;
    return drift_component_owner(entities, component,
                                 drift_component_count(entities, component) - 1);
}
