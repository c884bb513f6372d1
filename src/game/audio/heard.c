// Keeps a voice of the mixer as it is wished to be.
#include "game/audio/sounds.h"

#define LARGEST_SURPRISE 1.0f // m; more than that from where it was heading is a jump
#define FASTEST_MOVE 170.0f   // m/s; half the speed of sound
#define CLEARLY_LOUDER 1.5f   // so that two voices do not keep taking each other's place

typedef enum chance {
    CHANCE_OF_VARIANT = 1,
    CHANCE_OF_GAIN,
    CHANCE_OF_PITCH,
} chance;

bool drift_track_follow(drift_track *track, drift_dvec3 position, float seconds)
{
    const drift_vec3 moved = drift_dvec3_difference(position, track->position);
    const float surprise =
        drift_vec3_length(drift_vec3_add_scaled(moved, track->velocity, -seconds));
    const bool too_fast = !(drift_vec3_length(moved) <= FASTEST_MOVE * seconds);
    track->position = position;
    if (seconds > 0 && !too_fast) {
        track->velocity = drift_vec3_scale(moved, 1 / seconds);
    }
    return too_fast || surprise > LARGEST_SURPRISE;
}

void drift_wish_place(const drift_sounds *self, drift_wish *wish)
{
    const drift_transform shown = drift_game_shown_transform(self->game, wish->entity, self->blend);
    wish->position = shown.position;
    wish->facing =
        drift_quat_rotate(drift_quat_normalize(shown.rotation), drift_vec3_make(0, 0, -1));
}

// From 0 up to 1.
static float roll(uint64_t seed, chance which)
{
    const uint64_t bits = drift_hash_mix(drift_hash_mix(seed) + which) >> (64 - FLT_MANT_DIG);
    return (float)bits / (float)(1 << FLT_MANT_DIG);
}

// Another than the last, counted from 1.
static uint32_t choose_variant(drift_sound_slot *slot, uint64_t seed)
{
    const uint32_t count = slot->has_stems ? 1 : slot->source_count;
    const bool avoids = slot->last_variant > 0 && count > 1;
    const uint32_t choice =
        1 + (uint32_t)((double)roll(seed, CHANCE_OF_VARIANT) * (count - avoids));
    slot->last_variant = choice + (avoids && choice >= slot->last_variant);
    return slot->last_variant;
}

const drift_bank_bus *drift_sounds_bus(const drift_sounds *self, uint64_t id,
                                       const drift_sound_slot *slot, const char *usual)
{
    const drift_bank_bus *bus = drift_bank_find_bus(&self->bank, id);
    const char *name = slot && slot->settings.bus ? slot->settings.bus : usual;
    return bus ? bus : drift_bank_find_bus(&self->bank, drift_sound_id(name));
}

static const drift_bank_bus *bus_of(const drift_sounds *self, const drift_wish *wish)
{
    return drift_sounds_bus(self, wish->bus, drift_sounds_slot(self, wish->sound),
                            wish->of_music ? "music" : "effects");
}

bool drift_wish_waits(const drift_sounds *self, const drift_wish *wish)
{
    if (!self->paused || !wish->of_world) {
        return false;
    }
    const drift_bank_bus *bus = bus_of(self, wish);
    while (bus && bus->id != drift_sound_id("music") && bus->id != drift_sound_id("interface")) {
        bus = bus->parent;
    }
    return !bus;
}

// NULL if an edit has taken it away.
static const drift_slot_source *source_of(const drift_sound_slot *slot, const drift_heard *heard)
{
    return slot && heard->variant - 1 < slot->source_count ? &slot->sources[heard->variant - 1]
                                                           : NULL;
}

static drift_voice_desc describe(const drift_sounds *self, const drift_sound_slot *slot,
                                 const drift_slot_source *source, const drift_wish *wish)
{
    const drift_slot_settings *own = &slot->settings;
    const bool has_marks = wish->loop_start > 0 || wish->loop_end > 0;
    const float quieter = own->random_gain * roll(wish->seed, CHANCE_OF_GAIN);
    const float higher = own->random_pitch * (2 * roll(wish->seed, CHANCE_OF_PITCH) - 1);
    const float speed = own->pitch * (1 + higher);
    const float level = own->gain * (wish->of_music ? 1 : source->gain) * (1 - quieter);
    return (drift_voice_desc){.bus = bus_of(self, wish)->handle,
                              .gain = wish->gain * level,
                              .pitch = wish->pitch * speed,
                              .pan = wish->pan,
                              .priority =
                                  wish->of_music ? INT32_MAX : wish->priority + own->priority,
                              .loop = wish->loop,
                              .loop_start = has_marks ? wish->loop_start : own->loop_start,
                              .loop_end = has_marks ? wish->loop_end : own->loop_end,
                              .offset = wish->offset * (wish->of_music ? 1 : speed),
                              .fade = {wish->fade, self->at},
                              .placed = wish->placed,
                              .placement = wish->placement ? *wish->placement : own->placement,
                              .position = wish->position,
                              .facing = wish->facing,
                              .user = drift_entity_to_number(wish->entity)};
}

void drift_heard_begin(drift_sounds *self, drift_heard *heard, const drift_wish *wish)
{
    drift_sound_slot *slot = drift_sounds_slot(self, wish->sound);
    *heard = (drift_heard){.variant = heard->variant, .loop = wish->loop, .begun = self->hearings};
    if (!slot) {
        return;
    }
    if (heard->variant - 1 >= slot->source_count) {
        heard->variant = choose_variant(slot, wish->seed);
    }
    const drift_slot_source *source = &slot->sources[heard->variant - 1];
    if (!source->clip->decoded) {
        drift_sounds_load_slot(self, slot, NULL);
    }
    const drift_voice_desc desc = describe(self, slot, source, wish);
    heard->sound = source->clip->sound;
    heard->voice = drift_audio_play(self->mixer, heard->sound, &desc);
    heard->gain = desc.gain;
    heard->pitch = desc.pitch;
    heard->bus = desc.bus;
    heard->track.position = wish->position;
}

drift_fade drift_heard_fade(const drift_sounds *self, const drift_heard *heard, float seconds)
{
    return (drift_fade){seconds, seconds == 0 && heard->begun == self->hearings ? 0 : self->at};
}

void drift_heard_stop(drift_sounds *self, const drift_heard *heard, float seconds)
{
    drift_voice_stop(self->mixer, heard->voice, drift_heard_fade(self, heard, seconds));
}

bool drift_heard_is_stale(const drift_sounds *self, const drift_heard *heard, uint64_t sound)
{
    const drift_sound_slot *slot = drift_sounds_slot(self, sound);
    const drift_slot_source *source = source_of(slot, heard);
    return slot && (!source || source->clip->sound.slot != heard->sound.slot ||
                    source->clip->sound.generation != heard->sound.generation);
}

static drift_rank rank_of(const drift_sounds *self, const drift_voice_desc *desc)
{
    const float distance =
        drift_vec3_length(drift_dvec3_difference(desc->position, self->ears.position));
    const float share =
        desc->placed ? drift_placement_distance_gain(&desc->placement, distance) : 1;
    return (drift_rank){desc->priority, desc->gain * share};
}

static bool outranks(drift_rank one, drift_rank other, float margin)
{
    return one.priority != other.priority ? one.priority > other.priority
                                          : one.loudness > margin * other.loudness;
}

bool drift_heard_is_lost(const drift_heard *heard)
{
    return heard->loop && heard->sound.generation && !heard->voice.generation;
}

bool drift_heard_may_return(const drift_sounds *self, const drift_heard *heard,
                            const drift_wish *wish)
{
    const drift_sound_slot *slot = drift_sounds_slot(self, wish->sound);
    const drift_slot_source *source = source_of(slot, heard);
    if (!source) {
        return false;
    }
    const drift_voice_desc desc = describe(self, slot, source, wish);
    const drift_rank rank = rank_of(self, &desc);
    const bool has_room =
        drift_audio_get_status(self->mixer).voices < drift_audio_defaults().voices;
    return rank.loudness > 0 && (has_room || outranks(rank, self->faintest, CLEARLY_LOUDER));
}

static void send(drift_sounds *self, drift_voice voice, drift_wished_send wished)
{
    const drift_bank_bus *bus = drift_bank_find_bus(&self->bank, wished.bus);
    if (bus) {
        drift_voice_set_send(self->mixer, voice, bus->handle, wished.level,
                             (drift_fade){.seconds = wished.seconds});
    }
}

static void follow_sends(drift_sounds *self, drift_heard *heard, const drift_wish *wish)
{
    for (uint32_t i = 0; i < DRIFT_MAX_SENDS; ++i) {
        const drift_wished_send old = heard->sends[i];
        if (old.bus != wish->sends[i].bus) {
            send(self, heard->voice, (drift_wished_send){old.bus, 0, DRIFT_EDITING_SECONDS});
        }
        if (old.bus != wish->sends[i].bus || old.level != wish->sends[i].level) {
            send(self, heard->voice, wish->sends[i]);
        }
        heard->sends[i] = wish->sends[i];
    }
}

static void follow_place(drift_sounds *self, drift_heard *heard, const drift_voice_desc *desc)
{
    const bool jumped = drift_track_follow(&heard->track, desc->position, self->seconds);
    drift_voice_move(self->mixer, heard->voice, desc->position, jumped || self->cut);
    drift_voice_face(self->mixer, heard->voice, desc->facing);
    drift_voice_set_placement(self->mixer, heard->voice, &desc->placement);
    for (uint32_t i = 0; i < self->zones.count; ++i) {
        const drift_heard_zone *each = &self->zones.items[i];
        if (each->desc.attached) {
            drift_voice_attach_zone(self->mixer, heard->voice, each->zone,
                                    drift_zone_share(&each->desc, desc->position) > 0);
        }
    }
}

static void follow_levels(drift_sounds *self, drift_heard *heard, const drift_voice_desc *desc,
                          const drift_wish *wish)
{
    drift_audio *mixer = self->mixer;
    if (desc->gain != heard->gain) {
        drift_voice_set_gain(mixer, heard->voice, desc->gain,
                             drift_heard_fade(self, heard, wish->gain_seconds));
    }
    if (desc->pitch != heard->pitch) {
        drift_voice_set_pitch(mixer, heard->voice, desc->pitch,
                              drift_heard_fade(self, heard, wish->pitch_seconds));
    }
    if (desc->loop != heard->loop) {
        drift_voice_set_loop(mixer, heard->voice, desc->loop);
    }
    if (desc->bus.slot != heard->bus.slot) {
        drift_voice_set_bus(mixer, heard->voice, desc->bus,
                            (drift_fade){.seconds = DRIFT_EDITING_SECONDS});
    }
    drift_voice_set_pan(mixer, heard->voice, desc->pan);
    heard->gain = desc->gain;
    heard->pitch = desc->pitch;
    heard->loop = desc->loop;
    heard->bus = desc->bus;
}

void drift_heard_follow(drift_sounds *self, drift_heard *heard, const drift_wish *wish)
{
    const drift_sound_slot *slot =
        heard->voice.generation ? drift_sounds_slot(self, wish->sound) : NULL;
    const drift_slot_source *source = source_of(slot, heard);
    if (!source || !drift_voice_get_status(self->mixer, heard->voice).playing) {
        drift_heard_stop(self, heard, DRIFT_EDITING_SECONDS);
        heard->voice = (drift_voice){0};
        heard->loop &= wish->loop;
        return;
    }
    const drift_voice_desc desc = describe(self, slot, source, wish);
    const bool paused = wish->held || drift_wish_waits(self, wish);
    const drift_rank rank = rank_of(self, &desc);
    if (outranks(self->faintest_so_far, rank, 1)) {
        self->faintest_so_far = rank;
    }
    follow_levels(self, heard, &desc, wish);
    follow_sends(self, heard, wish);
    if (wish->placed) {
        follow_place(self, heard, &desc);
    }
    // The mixer never asks about it again, so one that is undone is only cleared.
    heard->has_occlusion |= wish->has_occlusion;
    if (heard->has_occlusion) {
        drift_voice_set_occlusion(self->mixer, heard->voice, wish->occlusion);
    }
    if (paused != heard->paused) {
        drift_voice_set_paused(self->mixer, heard->voice, paused,
                               (drift_fade){.seconds = wish->of_music ? 0 : DRIFT_EDITING_SECONDS});
    }
    heard->paused = paused;
}
