// A component's fields as a script's values, and back. A list is copied either way.
#include "base/schema.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

enum {
    MOST_WORDS = 1 + DRIFT_FIELD_MAX_PARTS, // of a field, with its option
    STEPS_A_VALUE = 4,                      // of a list, or of a record in one
};

static uint32_t read_list(drift_scripts *s, const drs_cell *cell, drift_list stored)
{
    const size_t size = drift_field_size(cell->field->item);
    uint32_t count;
    const char *items = drift_list_read(s->view, stored, size, &count);
    const uint32_t list =
        drs_spend(s, (uint64_t)count * STEPS_A_VALUE) ? drs_make_list(s, cell->type, count) : 0;
    for (uint32_t i = 0; i < count && !drs_faulted(s); ++i) {
        drs_word item[MOST_WORDS] = {{0}};
        drs_read_cell_value(s, cell->within, items + i * size, item);
        const uint32_t address = drs_faulted(s) ? 0 : drs_append(s, list);
        if (address) {
            drs_store(s, address, cell->within->type, item);
        }
    }
    return list;
}

static const char *struct_around(const drs_cell *cell, const char *record)
{
    return record + (cell->outer ? cell->outer->offset : 0);
}

static bool applies(const drs_cell *cell, const char *record)
{
    return (!cell->outer || drift_schema_applies(cell->schema, cell->outer, record)) &&
           drift_schema_applies(cell->outer ? cell->outer->schema : cell->schema, cell->field,
                                struct_around(cell, record));
}

static uint32_t read_record(drift_scripts *s, const drs_cell *cell, const char *stored)
{
    const drs_type *type = drs_type_at(s, cell->type);
    const uint32_t record = drs_allocate_record(s, cell->type);
    for (uint32_t i = 0; i < type->member_count && drs_spend(s, STEPS_A_VALUE); ++i) {
        const drs_cell *each = &cell->within[i];
        const drs_member *member = drs_members_of(s, type) + i;
        drs_word words[MOST_WORDS] = {{0}};
        if (!each->optional || applies(each, stored)) {
            words->whole = DRS_TAG_SOME;
            drs_read_cell_value(s, each, struct_around(each, stored) + each->field->offset,
                                words + each->optional);
        }
        if (!drs_faulted(s)) {
            drs_store(s, record + member->offset, member->type, words);
        }
    }
    return record;
}

void drs_read_cell_value(drift_scripts *s, const drs_cell *cell, const void *value, drs_word *words)
{
    const drs_type *type = drs_type_at(s, cell->type);
    double parts[DRIFT_FIELD_MAX_PARTS];
    if (type->kind == DRS_LIST) {
        words->whole = read_list(s, cell, *(const drift_list *)value);
    } else if (type->kind == DRS_RECORD) {
        words->whole = read_record(s, cell, value);
    } else if (type->kind == DRS_TEXT) {
        const char *text = drift_text_read(s->view, *(const drift_text *)value);
        words->whole = drs_make_text(s, text, strlen(text));
    } else if (type->kind == DRS_ENTITY) {
        words->whole = (int64_t)drift_entity_to_number(*(const drift_entity *)value) & DRS_LARGEST;
    } else if (cell->choice_count > 0) {
        words->whole = cell->tags[*(const uint32_t *)value % cell->choice_count];
    } else if (drs_is_float(type->kind) || drs_is_vector(type->kind)) {
        drift_field_load(cell->field, value, parts);
        memcpy(words, parts, type->size * sizeof(*words));
    } else {
        drift_field_load(cell->field, value, parts);
        words->whole =
            type->kind == DRS_BOOL ? parts[0] != 0 : drs_clamp(drs_truncate(parts[0]), type->kind);
    }
}

static bool write_list(drift_scripts *s, const drs_cell *cell, int64_t list, drift_list *stored)
{
    const drs_word *heap = s->machine.heap;
    const uint32_t count = (uint32_t)heap[list + DRS_COUNT_AT].whole;
    const size_t size = drift_field_size(cell->field->item);
    if (!drs_spend(s, (uint64_t)count * STEPS_A_VALUE) ||
        !drs_has_memory(s, drift_entities_text_size(s->view) + (uint64_t)count * size)) {
        return false;
    }
    char *items = drift_arena_take(&s->list_items, count, size);
    const drs_word *item = &heap[heap[list + DRS_ITEMS_AT].whole];
    for (uint32_t i = 0; i < count; ++i, item += drs_type_at(s, cell->type)->body) {
        if (!drs_write_cell_value(s, cell->within, item, items + i * size)) {
            return false;
        }
    }
    *stored = drift_list_make(s->view, items, count, size);
    return true;
}

// As a scene does, it refuses two cases of one variant.
static bool write_record(drift_scripts *s, const drs_cell *cell, int64_t record, char *stored)
{
    const drs_type *type = drs_type_at(s, cell->type);
    const drs_member *members = drs_members_of(s, type);
    const drs_word *words = &s->machine.heap[record];
    drift_schema_defaults(cell->field->schema, stored);
    for (uint32_t i = 0; i < type->member_count && drs_spend(s, STEPS_A_VALUE); ++i) {
        const drs_cell *each = &cell->within[i];
        if (!each->optional || each->given || words[members[i].offset].whole) {
            drs_write_cell_in(s, each, drs_cell_payload(each, words + members[i].offset), stored);
        }
    }
    for (uint32_t i = 0; i < type->member_count; ++i) {
        if (cell->within[i].optional && words[members[i].offset].whole &&
            !applies(&cell->within[i], stored)) {
            return drs_fail(s, "this %s has `%s`, and another that takes its place; give only one",
                            cell->field->schema->name, drs_text_at(s, members[i].name));
        }
    }
    return !drs_faulted(s);
}

bool drs_write_cell_value(drift_scripts *s, const drs_cell *cell, const drs_word *words,
                          void *value)
{
    const drs_type *type = drs_type_at(s, cell->type);
    double parts[DRIFT_FIELD_MAX_PARTS] = {0};
    if (!words) {
        memset(value, 0, drift_field_size(cell->field));
        drift_field_default(cell->field, value);
    } else if (type->kind == DRS_LIST) {
        return write_list(s, cell, words->whole, value);
    } else if (type->kind == DRS_RECORD) {
        return write_record(s, cell, words->whole, value);
    } else if (cell->field->type == DRIFT_FIELD_PATH && s->desc.check_path &&
               !s->desc.check_path(s->desc.host, drs_text_bytes(s->machine.heap, words->whole),
                                   &s->host_error)) {
        return drs_fail(s, "%s", s->host_error.message);
    } else if (type->kind == DRS_TEXT) {
        const uint64_t size = (uint64_t)s->machine.heap[words->whole + 1].whole;
        if (!drs_spend(s, size / sizeof(drs_word)) ||
            !drs_has_memory(s, drift_entities_text_size(s->view) + size)) {
            return false;
        }
        *(drift_text *)value =
            drift_text_make(s->view, drs_text_bytes(s->machine.heap, words->whole));
    } else if (type->kind == DRS_ENTITY) {
        *(drift_entity *)value = drift_entity_from_number((uint64_t)words->whole);
    } else {
        const double largest =
            cell->field->type == DRIFT_FIELD_F64 || cell->field->type == DRIFT_FIELD_DVEC3
                ? DBL_MAX
                : FLT_MAX;
        for (uint32_t i = 0; i < type->size; ++i) {
            parts[i] = drs_is_float(type->kind) || drs_is_vector(type->kind)
                           ? words[i].real
                           : (double)words[i].whole;
            if (!(fabs(parts[i]) <= largest)) {
                s->machine.fault = DRS_FAULT_NOT_FINITE;
                return false;
            }
        }
        for (uint32_t choice = 0; choice < cell->choice_count; ++choice) {
            parts[0] = cell->tags[choice] == words->whole ? choice : parts[0];
        }
        drift_field_store(cell->field, value, parts);
    }
    return true;
}

bool drs_write_cell_in(drift_scripts *s, const drs_cell *cell, const drs_word *words, char *record)
{
    char *within = record + (cell->outer ? cell->outer->offset : 0);
    if (!drs_write_cell_value(s, cell, words, within + cell->field->offset)) {
        return false;
    }
    (words ? drift_schema_note_given : drift_schema_note_absent)(
        cell->outer ? cell->outer->schema : cell->schema, cell->field, within);
    if (cell->outer) {
        drift_schema_note_given(cell->schema, cell->outer, record);
    }
    return true;
}
