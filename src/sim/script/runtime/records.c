// The host's holds on records. A record moves, so the state has a table of them.
#include "sim/script/runtime/runtime.h"

#include <string.h>

// A lent record is not in that table, so a host that only listens changes no fingerprint.
#define LENT 0x80000000u

drift_script_record drs_hold_record(drift_scripts *s, uint32_t address, bool lent)
{
    if (lent) {
        DRIFT_ARRAY_PUSH(s->desc.allocator, &s->lent, address);
        return (drift_script_record){LENT | (s->lent.count - 1), address};
    }
    const drs_hold *holds = s->holds->records;
    uint32_t slot = s->first_free_hold;
    while (slot < s->holds->count && (holds[slot].record || holds[slot].generation == UINT32_MAX)) {
        ++slot;
    }
    drs_hold *hold =
        slot < s->holds->count ? drift_state_edit(s->holds, slot) : drift_state_push(s->holds);
    *hold = (drs_hold){hold->generation + 1, address};
    s->first_free_hold = slot + 1;
    return (drift_script_record){slot, hold->generation};
}

static uint32_t find(const drift_scripts *s, drift_script_record record)
{
    if (record.slot & LENT) {
        const uint32_t index = record.slot - LENT;
        return index < s->lent.count && s->lent.items[index] == record.generation
                   ? record.generation
                   : 0;
    }
    const drs_hold *hold =
        record.slot < s->holds->count ? drift_state_read(s->holds, record.slot) : NULL;
    return hold && hold->generation == record.generation ? hold->record : 0;
}

uint32_t drs_held_record(drift_scripts *s, drift_script_record record)
{
    return find(s, record) ? find(s, record)
                           : drs_fail(s, "the host's record is null or has been released");
}

void drift_script_record_release(drift_scripts *scripts, drift_script_record record)
{
    if (!(record.slot & LENT) && find(scripts, record)) {
        ((drs_hold *)drift_state_edit(scripts->holds, record.slot))->record = 0;
        scripts->first_free_hold =
            record.slot < scripts->first_free_hold ? record.slot : scripts->first_free_hold;
    }
}

uint32_t drs_find_record_type(const drift_scripts *s, const char *name)
{
    for (uint32_t i = 0; i < s->program->types_count; ++i) {
        const drs_type *type = drs_type_at(s, i);
        const char *id = drs_text_at(s, type->id);
        if (type->kind == DRS_RECORD &&
            (strcmp(name, drs_text_at(s, type->name)) == 0 ||
             strcmp(name, id + (drs_is_event(s, type) ? strlen(DRS_EVENT_PREFIX) : 0)) == 0)) {
            return i;
        }
    }
    return DRS_NONE;
}

static uint32_t require_type(drift_scripts *s, const char *name)
{
    const uint32_t found = drs_find_record_type(s, name);
    if (found != DRS_NONE) {
        return found;
    }
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < s->program->types_count; ++i) {
        if (drs_type_at(s, i)->kind == DRS_RECORD) {
            drift_suggestion_offer(&suggestion, drs_text_at(s, drs_type_at(s, i)->name));
        }
    }
    drs_fail(s, "%s has no record or event \"%s\"; %s", drs_text_at(s, s->program->files->path),
             name, drift_suggestion_advice(&suggestion));
    return DRS_NONE;
}

drift_script_record drift_script_record_create(drift_scripts *scripts, const char *type,
                                               drift_error *error)
{
    drs_visit visit;
    if (!drs_enter(scripts, &visit, error)) {
        return (drift_script_record){0};
    }
    const uint32_t index = require_type(scripts, type);
    const uint32_t address = index == DRS_NONE ? 0 : drs_create_record(scripts, index, 0);
    const drift_script_record record =
        address ? drs_hold_record(scripts, address, false) : (drift_script_record){0};
    drs_leave(scripts, &visit, error);
    return record;
}

const drs_member *drs_member_named(const drift_scripts *s, const drs_type *type, const char *name)
{
    for (uint32_t i = 0; i < type->member_count; ++i) {
        if (strcmp(drs_text_at(s, drs_members_of(s, type)[i].name), name) == 0) {
            return drs_members_of(s, type) + i;
        }
    }
    return NULL;
}

// Sets `address` to the field's.
static const drs_member *require_field(drift_scripts *s, drift_script_record record,
                                       const char *name, uint32_t *address)
{
    *address = drs_held_record(s, record);
    const drs_type *type = drs_type_of_object(s, *address);
    const drs_member *field = drs_member_named(s, type, name);
    if (!field) {
        drift_suggestion suggestion = {.wrong = name};
        for (uint32_t i = 0; i < type->member_count; ++i) {
            drift_suggestion_offer(&suggestion, drs_text_at(s, drs_members_of(s, type)[i].name));
        }
        drs_fail(s, "%s has no field \"%s\"; %s", drs_text_at(s, type->name), name,
                 drift_suggestion_advice(&suggestion));
    }
    *address += field ? field->offset : 0;
    return field;
}

bool drift_script_record_get(drift_scripts *scripts, drift_script_record record, const char *field,
                             drift_script_value *value, drift_error *error)
{
    drs_visit visit;
    uint32_t address;
    if (!drs_enter(scripts, &visit, error)) {
        return false;
    }
    const drs_member *member = require_field(scripts, record, field, &address);
    if (member) {
        drs_to_host(scripts, member->type, &scripts->machine.heap[address], false, value);
    }
    return drs_leave(scripts, &visit, error);
}

bool drift_script_record_set(drift_scripts *scripts, drift_script_record record, const char *field,
                             drift_script_value value, drift_error *error)
{
    drs_visit visit;
    uint32_t address;
    drs_word words[DRS_MAX_VALUE_WORDS];
    if (!drs_enter(scripts, &visit, error)) {
        return false;
    }
    const drs_member *member = require_field(scripts, record, field, &address);
    if (member && drs_from_host(scripts, member->type, &value, field, words)) {
        drs_store(scripts, address, member->type, words);
    }
    return drs_leave(scripts, &visit, error);
}
