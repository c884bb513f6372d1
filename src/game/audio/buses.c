// Makes the mixer's buses as the bank has them, and as the dials have turned them since.
#include "game/audio/sounds.h"

#include <string.h>

// Before anything has been heard, it is at once.
static drift_fade fade_for(const drift_sounds *self)
{
    return (drift_fade){.seconds = self->hearings > 0 ? DRIFT_EDITING_SECONDS : 0};
}

static uint64_t hash_inserts(drift_sounds *self, const drift_bank_bus *bus)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < bus->insert_count; ++i) {
        const drift_bank_insert *insert = &bus->inserts[i];
        if (insert->impulse) {
            hash += drift_hash_text(insert->impulse) +
                    drift_watch_file(self->game, insert->impulse)->stamp;
        }
        hash = drift_hash_bytes(&insert->desc, sizeof(insert->desc), hash);
    }
    return hash;
}

static bool add_insert(drift_sounds *self, drift_bus bus, const drift_bank_insert *insert,
                       drift_error *error)
{
    drift_samples impulse = {0};
    drift_error cause;
    const bool added =
        (!insert->impulse || drift_sounds_load_impulse(self, insert, &impulse, error)) &&
        (drift_bus_add_insert(self->mixer, bus, &insert->desc, insert->impulse ? &impulse : NULL,
                              &cause)
             .generation ||
         drift_json_fail(error, insert->origin.file, insert->origin.place, "%s", cause.message));
    drift_samples_release(&impulse);
    return added;
}

// Those that are as they were ring on.
static bool build_inserts(drift_sounds *self, const drift_bank_bus *bus, drift_error *error)
{
    const uint64_t hash = hash_inserts(self, bus);
    if (hash == self->insert_hashes[bus->handle.slot]) {
        return true;
    }
    for (uint32_t i = DRIFT_MAX_INSERTS; i-- > 0;) {
        drift_insert_remove(self->mixer, drift_bus_insert_at(self->mixer, bus->handle, i));
    }
    self->insert_hashes[bus->handle.slot] = hash;
    bool built = true;
    for (uint32_t i = 0; built && i < bus->insert_count; ++i) {
        built = add_insert(self, bus->handle, &bus->inserts[i], error);
    }
    return built;
}

// From the master down, so that an edit which turns a branch over makes no circle on the way.
static bool attach(drift_audio *mixer, const drift_bank_bus *bus, drift_error *error)
{
    return !bus->parent ||
           (attach(mixer, bus->parent, error) &&
            (drift_bus_get_status(mixer, bus->handle).parent.slot == bus->parent->handle.slot ||
             drift_bus_set_parent(mixer, bus->handle, bus->parent->handle, error)));
}

static bool build_routes(drift_sounds *self, const drift_bank_bus *bus, drift_error *error)
{
    drift_audio *mixer = self->mixer;
    bool built = attach(mixer, bus, error);
    for (uint32_t i = 0; built && i < bus->send_count; ++i) {
        built = drift_bus_set_send(mixer, bus->handle, bus->sends[i]->handle, bus->levels[i],
                                   fade_for(self), error);
    }
    drift_bus_set_fader(mixer, bus->handle, bus->settings.fader, fade_for(self));
    drift_bus_set_muted(mixer, bus->handle, bus->settings.muted, fade_for(self));
    return built;
}

// The mixer cannot forget a send, so those of the bank before are turned down.
void drift_buses_retire(drift_sounds *self, const drift_bank *bank)
{
    for (uint32_t i = 0; self->mixer && i < bank->bus_count; ++i) {
        const drift_bank_bus *bus = bank->buses[i];
        for (uint32_t send = 0; send < bus->send_count; ++send) {
            drift_bus_set_send(self->mixer, bus->handle, bus->sends[send]->handle, 0,
                               fade_for(self), &(drift_error){0});
        }
    }
}

bool drift_buses_build(drift_sounds *self, drift_error *error)
{
    const drift_bank *bank = &self->bank;
    drift_error cause;
    bool built = true;
    if (!self->mixer) {
        return true;
    }
    for (uint32_t i = 0; built && i < bank->bus_count; ++i) {
        drift_bank_bus *bus = bank->buses[i];
        bus->handle = drift_bus_find(self->mixer, bus->name);
        if (!bus->handle.generation) {
            bus->handle = drift_bus_create(self->mixer, bus->name, (drift_bus){0}, &cause);
        }
        built = bus->handle.generation;
    }
    for (uint32_t i = 0; built && i < bank->bus_count; ++i) {
        built = build_routes(self, bank->buses[i], &cause) &&
                build_inserts(self, bank->buses[i], &cause);
    }
    for (drift_mix_dial *each = self->dials; each; each = each->next) {
        each->told = each->subject.kind == DRIFT_DIAL_SLAMS ? each->told : DRIFT_UNSET;
    }
    if (!built && !error) {
        drift_report(self->game->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
    } else if (!built) {
        *error = cause;
    }
    return built;
}

static float value_or(const drift_mix_dial *dial, float unset)
{
    return dial->dial.value == DRIFT_UNSET ? unset : (float)dial->dial.value;
}

static void tell_insert(drift_sounds *self, const drift_bank_bus *bus, const drift_mix_dial *dial)
{
    const drift_insert_type type =
        (drift_insert_type)(dial->subject.part / DRIFT_SCHEMA_MAX_FIELDS);
    const uint32_t offset =
        drift_insert_desc_schema.fields[dial->subject.part % DRIFT_SCHEMA_MAX_FIELDS].offset;
    const uint32_t index = drift_bank_find_insert(bus, type);
    if (index == DRIFT_NONE) {
        return;
    }
    const drift_insert insert = drift_bus_find_insert(self->mixer, bus->handle, type);
    drift_insert_desc desc = drift_insert_get(self->mixer, insert);
    drift_error cause;
    float value;
    memcpy(&value, (const char *)&bus->inserts[index].desc + offset, sizeof(value));
    value = value_or(dial, value);
    memcpy((char *)&desc + offset, &value, sizeof(value));
    if (!drift_insert_set(self->mixer, insert, &desc, 0, &cause)) {
        drift_error named;
        drift_fail(&named, cause.code, "the bus \"%s\": %s", bus->name, cause.message);
        drift_sounds_warn(self, &named);
    }
}

static void tell(drift_sounds *self, const drift_bank_bus *bus, const drift_mix_dial *dial)
{
    drift_audio *mixer = self->mixer;
    const drift_fade fade = {.seconds = dial->dial.seconds};
    const drift_dial_kind kind = dial->subject.kind;
    const uint32_t send = drift_bank_find_send(bus, dial->subject.part);
    if (kind == DRIFT_DIAL_FADER) {
        drift_bus_set_fader(mixer, bus->handle, value_or(dial, bus->settings.fader), fade);
    } else if (kind == DRIFT_DIAL_DUCK) {
        drift_bus_set_duck(mixer, bus->handle, value_or(dial, 1), fade);
    } else if (kind == DRIFT_DIAL_MUTED) {
        drift_bus_set_muted(mixer, bus->handle, value_or(dial, bus->settings.muted) != 0, fade);
    } else if (kind == DRIFT_DIAL_SOLO) {
        drift_bus_set_solo(mixer, bus->handle, value_or(dial, 0) != 0);
    } else if (kind == DRIFT_DIAL_SEND && send != DRIFT_NONE) {
        drift_bus_set_send(mixer, bus->handle, bus->sends[send]->handle,
                           value_or(dial, bus->levels[send]), fade, &(drift_error){0});
    } else if (kind == DRIFT_DIAL_INSERT) {
        tell_insert(self, bus, dial);
    } else if (kind == DRIFT_DIAL_SLAMS && dial->dial.value > dial->told && !self->jumped) {
        drift_insert_strike(mixer, drift_bus_find_insert(mixer, bus->handle, DRIFT_INSERT_SLAM),
                            dial->dial.seconds, 0);
    }
}

void drift_buses_hear(drift_sounds *self)
{
    for (drift_mix_dial *each = self->dials; each; each = each->next) {
        const bool is_live = each->subject.snapshot == 0 && each->subject.kind != DRIFT_DIAL_LAYER;
        const drift_bank_bus *bus = is_live && each->dial.value != each->told
                                        ? drift_bank_find_bus(&self->bank, each->subject.owner)
                                        : NULL;
        if (bus) {
            tell(self, bus, each);
        }
        each->told = each->dial.value;
    }
}
