// Asking for changes to the mix.
#include "game/audio/sounds.h"
#include "game/fields.h"

const drift_bank_bus *drift_game_bus_named(const drift_game *game, const char *name)
{
    drift_sounds *self = drift_sounds_require(game, NULL);
    drift_error cause;
    const drift_bank_bus *bus = self ? drift_bank_require_bus(&self->bank, name, &cause) : NULL;
    if (self && !bus) {
        drift_sounds_warn(self, &cause);
    }
    return bus;
}

static void turn(drift_sounds *self, drift_dial_subject subject, double value, float seconds)
{
    if (drift_sounds_wake(self)) {
        drift_dial_turn(self, &drift_sounds_dial(self, subject)->dial, NULL, value, seconds);
    }
}

static bool turn_bus(drift_game *game, const char *name, drift_dial_kind kind, float value,
                     float seconds)
{
    const drift_bank_bus *bus = drift_game_bus_named(game, name);
    if (bus) {
        turn(game->sounds, (drift_dial_subject){kind, .owner = bus->id}, value, seconds);
    }
    return bus;
}

bool drift_game_fade_bus(drift_game *game, const char *bus, float gain, float seconds)
{
    return turn_bus(game, bus, DRIFT_DIAL_FADER, gain, seconds);
}

bool drift_game_duck_bus(drift_game *game, const char *bus, float gain, float seconds)
{
    return turn_bus(game, bus, DRIFT_DIAL_DUCK, gain, seconds);
}

bool drift_game_mute_bus(drift_game *game, const char *bus, bool muted)
{
    return turn_bus(game, bus, DRIFT_DIAL_MUTED, muted, DRIFT_EDITING_SECONDS);
}

bool drift_game_solo_bus(drift_game *game, const char *bus, bool solo)
{
    return turn_bus(game, bus, DRIFT_DIAL_SOLO, solo, 0);
}

bool drift_game_set_bus_send(drift_game *game, const char *bus, const char *to, float level,
                             float seconds)
{
    const drift_bank_bus *from = drift_game_bus_named(game, bus);
    const uint64_t id = drift_sound_id(to);
    if (!from || drift_bank_find_send(from, id) == DRIFT_NONE) {
        return from && drift_sounds_lack(game->sounds, "send on that bus", to);
    }
    turn(game->sounds, (drift_dial_subject){DRIFT_DIAL_SEND, from->id, .part = id}, level, seconds);
    return true;
}

bool drift_game_set_insert(drift_game *game, const char *bus, drift_insert_type type,
                           const char *field, float value)
{
    const drift_bank_bus *owner = drift_game_bus_named(game, bus);
    const drift_field *number = drift_schema_find(&drift_insert_desc_schema, field);
    if (!owner || drift_bank_find_insert(owner, type) == DRIFT_NONE || !number ||
        number->type != DRIFT_FIELD_F32) {
        return owner && drift_sounds_lack(game->sounds, "number in an insert of that bus", field);
    }
    const drift_dial_subject subject = {DRIFT_DIAL_INSERT, owner->id,
                                        .part = drift_insert_part(type, number)};
    if (!isnan(value)) {
        turn(game->sounds, subject, drift_within(value, number->low, number->high), 0);
    }
    return true;
}

void drift_game_slam(drift_game *game, float strength)
{
    const drift_bank_bus *bus = drift_game_bus_named(game, "music");
    drift_sounds *self = game->sounds;
    if (bus && drift_sounds_wake(self)) {
        const drift_dial_subject subject = {DRIFT_DIAL_SLAMS, .owner = bus->id};
        turn(self, subject, drift_sounds_dial(self, subject)->dial.value + 1, strength);
    }
}

// From one snapshot to another, of which 0 is the mix itself.
static void copy_dial(drift_sounds *self, drift_dial_subject subject, uint64_t from, uint64_t to,
                      float seconds)
{
    subject.snapshot = from;
    const double value = drift_sounds_read_dial(self, subject).value;
    subject.snapshot = to;
    if (value != DRIFT_UNSET || drift_sounds_read_dial(self, subject).value != DRIFT_UNSET) {
        turn(self, subject, value, seconds);
    }
}

static void copy_mix(drift_sounds *self, uint64_t from, uint64_t to, float seconds)
{
    for (uint32_t i = 0; i < self->bank.bus_count; ++i) {
        const drift_bank_bus *bus = self->bank.buses[i];
        copy_dial(self, (drift_dial_subject){DRIFT_DIAL_FADER, .owner = bus->id}, from, to,
                  seconds);
        copy_dial(self, (drift_dial_subject){DRIFT_DIAL_MUTED, .owner = bus->id}, from, to,
                  seconds);
        for (uint32_t send = 0; send < bus->send_count; ++send) {
            copy_dial(self,
                      (drift_dial_subject){DRIFT_DIAL_SEND, bus->id, .part = bus->sends[send]->id},
                      from, to, seconds);
        }
    }
}

// NULL if there is none.
static const drift_bank_snapshot *snapshot_named(const drift_game *game, const char *name)
{
    drift_sounds *self = drift_sounds_require(game, NULL);
    const drift_bank_snapshot *found =
        self ? drift_bank_find_snapshot(&self->bank, drift_sound_id(name)) : NULL;
    if (self && !found) {
        drift_sounds_lack(self, "snapshot", name);
    }
    return found;
}

bool drift_game_store_mix(drift_game *game, const char *snapshot)
{
    const drift_bank_snapshot *found = snapshot_named(game, snapshot);
    if (found) {
        turn(game->sounds, (drift_dial_subject){DRIFT_DIAL_STORED, .snapshot = found->id}, 1, 0);
        copy_mix(game->sounds, 0, found->id, 0);
    }
    return found;
}

bool drift_game_recall_mix(drift_game *game, const char *snapshot, float seconds)
{
    const drift_bank_snapshot *found = snapshot_named(game, snapshot);
    if (!found) {
        return false;
    }
    const drift_dial_subject stored = {DRIFT_DIAL_STORED, .snapshot = found->id};
    if (drift_sounds_read_dial(game->sounds, stored).value != DRIFT_UNSET) {
        copy_mix(game->sounds, found->id, 0, seconds);
        return true;
    }
    for (uint32_t i = 0; i < found->count; ++i) {
        turn(game->sounds, found->values[i].subject, found->values[i].value, seconds);
    }
    return true;
}
