// Values as the host sees them, and calls of its functions.
#include "sim/script/runtime/runtime.h"

#include <stdio.h>
#include <string.h>

drift_script_value drift_script_vector(double x, double y, double z, double w)
{
    return (drift_script_value){DRIFT_SCRIPT_VECTOR, .vector = {x, y, z, w}};
}

drift_script_value drift_script_record_value(drift_script_record record)
{
    return (drift_script_value){DRIFT_SCRIPT_RECORD, .record = record};
}

drift_script_kind drs_host_kind(uint32_t kind)
{
    static const drift_script_kind kinds[DRS_KINDS] = {
        [DRS_BOOL] = DRIFT_SCRIPT_BOOL,      [DRS_ENTITY] = DRIFT_SCRIPT_ENTITY,
        [DRS_TEXT] = DRIFT_SCRIPT_TEXT,      [DRS_HANDLE] = DRIFT_SCRIPT_HANDLE,
        [DRS_ENUM] = DRIFT_SCRIPT_TEXT,      [DRS_HOST_ENUM] = DRIFT_SCRIPT_NUMBER,
        [DRS_RESULT] = DRIFT_SCRIPT_PRINTED, [DRS_RECORD] = DRIFT_SCRIPT_RECORD,
        [DRS_LIST] = DRIFT_SCRIPT_PRINTED,   [DRS_MAP] = DRIFT_SCRIPT_PRINTED};
    return drs_is_number(kind)   ? DRIFT_SCRIPT_NUMBER
           : drs_is_vector(kind) ? DRIFT_SCRIPT_VECTOR
                                 : kinds[kind];
}

static const char *print_into(drift_scripts *s, drift_buffer *buffer, uint32_t type,
                              const drs_word *words)
{
    s->text.size = buffer->size = 0;
    drift_buffer_append(&s->text, "", 0);
    if (type != DRS_NOTHING) {
        drs_print_value(s, type, words, DRS_NONE, 0);
    }
    drift_buffer_append(buffer, s->text.bytes, s->text.size);
    return buffer->bytes;
}

const char *drs_tell(drift_scripts *s, uint32_t type, const drs_word *words)
{
    return print_into(s, &s->told, type, words);
}

static const char *lend_copy(drift_scripts *s, uint32_t type, const drs_word *words)
{
    if (s->lent_text_count == s->lent_texts.count) {
        DRIFT_ARRAY_PUSH(s->desc.allocator, &s->lent_texts,
                         (drift_buffer){.allocator = s->desc.allocator});
    }
    drift_buffer *buffer = &s->lent_texts.items[s->lent_text_count++];
    if (type != DRS_TEXT) {
        return print_into(s, buffer, type, words);
    }
    const size_t size = (size_t)s->machine.heap[words->whole + 1].whole;
    drs_spend(s, size / sizeof(drs_word));
    buffer->size = 0;
    drift_buffer_append(buffer, drs_text_bytes(s->machine.heap, words->whole), size);
    return buffer->bytes;
}

static inline const char *lend_text(drift_scripts *s, uint32_t type, const drs_word *words)
{
    return type == DRS_TEXT && words->whole < s->program->literals_count
               ? drs_text_bytes((const drs_word *)s->program->literals, words->whole)
               : lend_copy(s, type, words);
}

static void compound_to_host(drift_scripts *s, uint32_t index, const drs_word *words, bool lent,
                             drift_script_value *value)
{
    const drs_type *type = drs_type_at(s, index);
    if (type->kind == DRS_OPTION && words->whole) {
        drs_to_host(s, drs_members_of(s, type)[DRS_TAG_SOME].type, words + 1, lent, value);
    } else if (type->kind == DRS_RECORD) {
        value->record = drs_hold_record(s, (uint32_t)words->whole, lent);
    } else if (type->kind == DRS_ENUM && drs_variant_of(s, type, words->whole)->type == DRS_NONE) {
        value->text = drs_text_at(s, drs_variant_of(s, type, words->whole)->name);
    } else if (value->kind != DRIFT_SCRIPT_NONE) {
        value->kind = type->kind == DRS_TEXT ? DRIFT_SCRIPT_TEXT : DRIFT_SCRIPT_PRINTED;
        value->text = lent ? lend_text(s, index, words) : drs_tell(s, index, words);
    }
}

void drs_to_host(drift_scripts *s, uint32_t index, const drs_word *words, bool lent,
                 drift_script_value *value)
{
    const drs_type *type = drs_type_at(s, index);
    value->kind = drs_host_kind(type->kind);
    if (value->kind == DRIFT_SCRIPT_NUMBER) {
        value->number = drs_is_float(type->kind) ? words->real : (double)words->whole;
    } else if (value->kind == DRIFT_SCRIPT_VECTOR) {
        for (uint32_t i = 0; i < DRIFT_COUNT(value->vector); ++i) {
            value->vector[i] = i < type->size ? words[i].real : 0;
        }
    } else if (value->kind == DRIFT_SCRIPT_HANDLE) {
        value->handle = (uint64_t)words->whole;
    } else if (value->kind == DRIFT_SCRIPT_ENTITY) {
        value->entity = drift_entity_from_number((uint64_t)words->whole);
    } else if (value->kind == DRIFT_SCRIPT_BOOL) {
        value->truth = words->whole;
    } else {
        compound_to_host(s, index, words, lent, value);
    }
}

static bool number_from_host(const drs_type *type, double number, drs_word *word)
{
    if (drs_is_float(type->kind)) {
        word->real = drs_storable(number);
        return true;
    }
    word->whole = drs_truncate(number);
    return (double)word->whole == number &&
           (type->kind == DRS_HOST_ENUM ? (uint64_t)word->whole < type->member_count
                                        : drs_fits(word->whole, type->kind));
}

static bool text_from_host(drift_scripts *s, const drs_type *type, const char *text,
                           drs_word *words)
{
    if (type->kind == DRS_TEXT) {
        words->whole = drs_make_text(s, text, strlen(text));
        return true;
    }
    for (uint32_t i = 0; i < type->member_count; ++i) {
        const drs_member *variant = drs_members_of(s, type) + i;
        if (variant->type == DRS_NONE && strcmp(drs_text_at(s, variant->name), text) == 0) {
            memset(words, 0, type->size * sizeof(*words));
            words->whole = variant->tag;
            return true;
        }
    }
    return false;
}

static bool convert(drift_scripts *s, uint32_t index, const drift_script_value *value,
                    drs_word *words);

// A list of them, or a record whose fields they are.
static bool items_from_host(drift_scripts *s, uint32_t index, const drift_script_value *value,
                            drs_word *words)
{
    const drs_type *type = drs_type_at(s, index);
    const bool list = type->kind == DRS_LIST;
    if (!list && (type->kind != DRS_RECORD || type->member_count != value->count)) {
        return false;
    }
    words->whole = list ? drs_make_list(s, index, value->count) : drs_allocate_record(s, index);
    bool converted = words->whole && drs_spend(s, value->count);
    for (uint32_t i = 0; converted && i < value->count; ++i) {
        const drs_member *member = drs_members_of(s, type) + (list ? 0 : i);
        drs_word item[DRS_MAX_VALUE_WORDS];
        converted = convert(s, member->type, &value->items[i], item) && !drs_faulted(s);
        const uint32_t address = !converted ? 0
                                 : list     ? drs_append(s, words->whole)
                                            : (uint32_t)words->whole + member->offset;
        if (address) {
            drs_store(s, address, member->type, item);
        }
    }
    return converted;
}

drift_script_value *drift_script_give_items(drift_script_call *call, uint32_t count)
{
    drift_scripts *s = call->scripts;
    DRIFT_ARRAY_RESIZE(s->desc.allocator, &s->items, count);
    call->result =
        (drift_script_value){DRIFT_SCRIPT_ITEMS, .items = s->items.items, .count = count};
    return s->items.items;
}

static bool convert(drift_scripts *s, uint32_t index, const drift_script_value *value,
                    drs_word *words)
{
    const drs_type *type = drs_type_at(s, index);
    if (type->kind == DRS_OPTION) {
        memset(words, 0, type->size * sizeof(*words));
        words->whole = value->kind != DRIFT_SCRIPT_NONE;
        return !words->whole ||
               convert(s, drs_members_of(s, type)[DRS_TAG_SOME].type, value, words + 1);
    }
    if (value->kind == DRIFT_SCRIPT_ITEMS) {
        return items_from_host(s, index, value, words);
    }
    const bool named = value->kind == DRIFT_SCRIPT_TEXT && type->kind == DRS_HOST_ENUM;
    switch (value->kind == drs_host_kind(type->kind) || named ? value->kind
                                                              : DRIFT_SCRIPT_PRINTED) {
    case DRIFT_SCRIPT_NUMBER:
        return number_from_host(type, value->number, words);
    case DRIFT_SCRIPT_BOOL:
        words->whole = value->truth;
        return true;
    case DRIFT_SCRIPT_TEXT:
        return text_from_host(s, type, value->text ? value->text : "", words);
    case DRIFT_SCRIPT_ENTITY:
        words->whole = (int64_t)drift_entity_to_number(value->entity);
        return drs_fits(words->whole, DRS_U64);
    case DRIFT_SCRIPT_HANDLE:
        memcpy(words, &value->handle, sizeof(*words));
        return true;
    case DRIFT_SCRIPT_VECTOR:
        for (uint32_t i = 0; i < type->size; ++i) {
            words[i].real = drs_storable(value->vector[i]);
        }
        return true;
    case DRIFT_SCRIPT_RECORD:
        words->whole = drs_held_record(s, value->record);
        return words->whole &&
               drs_descends(s->program->types, drs_index_of_object(s, words->whole), index);
    default:
        return type->kind == DRS_NOTHING;
    }
}

bool drs_from_host(drift_scripts *s, uint32_t type, const drift_script_value *value,
                   const char *what, drs_word *words)
{
    return convert(s, type, value, words)
               ? !drs_faulted(s)
               : drs_fail(s, "%s must be %s, and what the host gave is not", what,
                          drs_text_at(s, drs_type_at(s, type)->name));
}

bool drs_arguments_from_host(drift_scripts *s, uint32_t function,
                             const drift_script_value *arguments, uint32_t count, drs_word *words)
{
    const uint32_t *parameters = &s->program->lists[s->program->functions[function].parameters];
    const char *name = drs_text_at(s, s->program->functions[function].name);
    if (count != parameters[0]) {
        return drs_fail(s, "%s takes %u argument%s, and the host gave %u", name, parameters[0],
                        parameters[0] == 1 ? "" : "s", count);
    }
    for (uint32_t i = 0; i < count; ++i) {
        if (!convert(s, parameters[1 + i], &arguments[i], words)) {
            return drs_fail(s, "argument %u of %s must be %s, and what the host gave is not", i + 1,
                            name, drs_text_at(s, drs_type_at(s, parameters[1 + i])->name));
        }
        words += drs_type_at(s, parameters[1 + i])->size;
    }
    return !drs_faulted(s);
}

__attribute__((noinline)) static void take_any_result(drift_scripts *s,
                                                      const drs_joined_import *joined,
                                                      const drift_script_value *result,
                                                      drs_word *words)
{
    const drs_import *import = &s->program->imports[joined - s->bound.imports];
    if (!convert(s, import->result, result, words)) {
        drs_fail(s, "the host's %s gave something else, or a number that %s cannot hold",
                 drs_text_at(s, import->signature),
                 drs_text_at(s, drs_type_at(s, import->result)->name));
    }
}

static void take_result(drift_scripts *s, const drs_joined_import *import,
                        const drift_script_value *result, drs_word *words)
{
    const uint32_t kind = import->result;
    if (result->kind == DRIFT_SCRIPT_NUMBER && drs_is_float(kind)) {
        words->real = drs_storable(kind == DRS_F32 ? (float)result->number : result->number);
    } else if (result->kind == DRIFT_SCRIPT_BOOL && kind == DRS_BOOL) {
        words->whole = result->truth;
    } else if (kind != DRS_NOTHING) {
        take_any_result(s, import, result, words);
    }
}

// Returns its size, in words.
__attribute__((noinline)) static uint32_t give_any_argument(drift_scripts *s,
                                                            const drs_joined_import *joined,
                                                            uint32_t index, const drs_word *words,
                                                            drift_script_value *value)
{
    const drs_import *import = &s->program->imports[joined - s->bound.imports];
    const uint32_t type = s->program->lists[import->parameters + 1 + index];
    drs_to_host(s, type, words, true, value);
    return drs_type_at(s, type)->size;
}

// With one store: the host loads it whole, and would have to wait for two.
static void put_entity(drift_entity *to, drift_entity entity)
{
    typedef uint32_t halves
        __attribute__((vector_size(sizeof(drift_entity)), aligned(sizeof(uint32_t)), may_alias));
    *(halves *)to = (halves){entity.slot, entity.generation};
}

// The commonest kinds are done here, since a game makes thousands of calls in a tick.
// The rest is kept out of line, so that these save few registers.
static void give_arguments(drift_scripts *s, const drs_joined_import *import, const drs_word *word,
                           drift_script_value *value)
{
    for (uint32_t i = 0; i < import->count; ++i, ++value, ++word) {
        const uint32_t kind = import->parameters[i];
        if (drs_is_number(kind)) {
            value->kind = DRIFT_SCRIPT_NUMBER;
            value->number = drs_is_float(kind) ? word->real : (double)word->whole;
            // A huge angle is slow to reduce.
            if (!(fabs(value->number) < (double)UINT32_MAX)) {
                s->machine.budget -= drs_remainder_cost(value->number, UINT32_MAX);
            }
        } else if (kind == DRS_ENTITY) {
            value->kind = DRIFT_SCRIPT_ENTITY;
            put_entity(&value->entity, drs_entity_of(*word));
        } else if (kind == DRS_HANDLE) {
            value->kind = DRIFT_SCRIPT_HANDLE;
            value->handle = (uint64_t)word->whole;
        } else if (kind == DRS_TEXT) {
            value->kind = DRIFT_SCRIPT_TEXT;
            value->text = lend_text(s, DRS_TEXT, word);
        } else {
            word += give_any_argument(s, import, i, word, value) - 1;
        }
    }
}

__attribute__((noinline)) static bool dispatch(drift_scripts *s, const drs_joined_import *import,
                                               drift_script_call *call)
{
    // It may go to the disk. Paid here, since a rollback does not call it again.
    if (import->mark == DRIFT_SCRIPT_LOCAL &&
        !drs_spend(s, strstr(import->function->effects, ".write") ? DRS_LOCAL_WRITE
                                                                  : DRS_LOCAL_CALL)) {
        return false;
    }
    if (import->mark > DRIFT_SCRIPT_CHANGES && s->desc.mediate) {
        return s->desc.mediate(call, import->function, import->mark);
    }
    return (import->mark != DRIFT_SCRIPT_CHANGES ||
            drs_may_change(s, import->function->signature)) &&
           import->function->call(call);
}

__attribute__((noinline)) static void relay_failure(drift_scripts *s, const char *signature)
{
    if (*s->host_error.message && s->host_error.code == DRIFT_ERROR_SCRIPT) {
        s->relayed = !drs_faulted(s);
        drs_fail(s, "%s", s->host_error.message);
    } else {
        drs_fail(s, "%.*s: %s", (int)strcspn(signature, "("), signature,
                 *s->host_error.message ? s->host_error.message : "it failed");
    }
}

DRS_SERVICE(call_host)
{
    drift_scripts *s = drs_scripts(machine);
    const drs_joined_import *import = &s->bound.imports[c];
    const uint32_t lent = s->lent.count;
    const uint32_t lent_texts = s->lent_text_count;
    drift_script_value arguments[DRIFT_SCRIPT_MAX_ARGUMENTS];
    give_arguments(s, import, words, arguments);
    drift_script_call call = {s,
                              s->view,
                              s->desc.host,
                              arguments,
                              {.kind = import->result_for_host, .vector = {0}},
                              &s->host_error};
    s->host_error.message[0] = 0;
    const bool succeeded =
        drs_spend(s, 1) && (import->mark == DRIFT_SCRIPT_READS ? import->function->call(&call)
                                                               : dispatch(s, import, &call));
    drs_refresh(s);
    if (drs_check_rights(s) && succeeded) {
        take_result(s, import, &call.result, words);
    } else {
        relay_failure(s, import->function->signature);
    }
    s->lent.count = lent;
    s->lent_text_count = lent_texts;
}
