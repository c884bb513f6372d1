// Values and their parts. The scripts' own printing would spend their budget, which is a change.
#include "game/names.h"
#include "tools/script/debug/session.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_SHOWN = 100, // bytes, after which the rest of a record or a list is left out
    LONGEST_TEXT = 4096,
    DEEPEST_SHOWN = 3,
};

static const drs_type *type_of(const drift_dap_value *value)
{
    const drs_type *type = drs_type_at(value->scripts, value->type);
    return type->kind == DRS_RECORD ? drs_type_of_object(value->scripts, value->words->whole)
                                    : type;
}

static const drs_word *object_of(const drift_dap_value *value)
{
    return &value->scripts->machine.heap[value->words->whole];
}

static drift_dap_value member_at(const drift_scripts *scripts, const drs_member *member,
                                 const drs_word *words)
{
    return (drift_dap_value){drs_text_at(scripts, member->name), scripts, member->type,
                             .words = words + member->offset};
}

// As a scene would have them; or if its type is a component's, that one.
static const drift_json *components_of(drift_dap_session *session, const drift_dap_value *value)
{
    const drift_entity entity = drift_entity_from_number((uint64_t)value->words->whole);
    drift_buffer text = {0};
    drift_write_components(&text, value->scripts->desc.entities, entity);
    const drift_json *all =
        drift_json_parse(&session->scratch, "", text.bytes, text.size, &(drift_error){0});
    drift_buffer_release(&text);
    return value->type == DRS_ENTITY
               ? all
               : drift_json_find(all, drs_text_at(value->scripts, type_of(value)->name));
}

drift_dap_value drift_dap_open(drift_dap_session *session, drift_dap_value value)
{
    while (value.words && drs_has_variants(type_of(&value)->kind)) {
        const drs_member *variant =
            drs_variant_of(value.scripts, type_of(&value), value.words->whole);
        if (variant->type == DRS_NONE) {
            return value;
        }
        value = member_at(value.scripts, variant, value.words);
    }
    const drift_json *components =
        value.words && type_of(&value)->kind == DRS_ENTITY ? components_of(session, &value) : NULL;
    return components ? (drift_dap_value){value.name, .json = components} : value;
}

// A running frame's are listed from the innermost, and shown from the outermost. Counts them, or
// with `found` gives one.
static uint32_t running_local(const drift_dap_frame *frame, uint32_t place,
                              const drs_variable **found)
{
    const drs_variable *variables = frame->scripts->program->bytecode->variables;
    uint32_t count = 0;
    for (uint32_t at = frame->point->variable; at != DRS_NONE; at = variables[at].outer) {
        if (count++ == place) {
            *found = &variables[at];
        }
    }
    return count;
}

// The same for a waiting task, whose first member is the number of its await.
static uint32_t kept_local(const drift_dap_frame *frame, uint32_t place, const drs_member **found)
{
    const drs_type *type = drs_type_at(frame->scripts, frame->function->frame);
    const int64_t await = frame->kept[DRS_AWAIT_AT].whole;
    uint32_t count = 0;
    for (uint32_t i = 1; i < type->member_count; ++i) {
        const drs_member *member = drs_members_of(frame->scripts, type) + i;
        if (member->tag <= await && await <= member->last_tag &&
            !strchr(drs_text_at(frame->scripts, member->name), ' ') && count++ == place) {
            *found = member;
        }
    }
    return count;
}

static uint32_t count_locals(const drift_dap_frame *frame)
{
    const drs_member *member;
    const drs_variable *variable;
    return frame->kept ? kept_local(frame, DRS_NONE, &member)
                       : running_local(frame, DRS_NONE, &variable);
}

static drift_dap_value local_at(drift_dap_session *session, const drift_dap_frame *frame,
                                uint32_t index)
{
    const drs_member *member = NULL;
    const drs_variable *variable = NULL;
    if (frame->kept) {
        kept_local(frame, index, &member);
    } else {
        running_local(frame, count_locals(frame) - 1 - index, &variable);
    }
    if (!variable) {
        return member ? member_at(frame->scripts, member, frame->kept) : (drift_dap_value){0};
    }
    const drs_word *words = frame->registers + variable->at;
    if (variable->row != DRS_NONE) {
        drs_word *entity = DRIFT_ARENA_NEW(&session->scratch, drs_word, 1);
        entity->whole = drs_entity_at(words->whole, frame->registers[variable->row].whole);
        words = entity;
    }
    return (drift_dap_value){variable->name, frame->scripts, variable->type, .words = words};
}

bool drift_dap_has_items(const drift_dap_value *value)
{
    return value->json ? value->json->type == DRIFT_JSON_ARRAY
                       : value->words && type_of(value)->kind >= DRS_LIST;
}

uint32_t drift_dap_count_parts(const drift_dap_value *value)
{
    if (value->frame) {
        return count_locals(value->frame);
    }
    if (value->json) {
        return value->json->type >= DRIFT_JSON_ARRAY ? value->json->count : 0;
    }
    const drs_type *type = type_of(value);
    return type->kind >= DRS_LIST      ? (uint32_t)object_of(value)[DRS_COUNT_AT].whole
           : type->kind == DRS_RECORD  ? type->member_count
           : drs_is_vector(type->kind) ? type->size
                                       : 0;
}

static const char *keep(drift_dap_session *session, drift_buffer *text)
{
    const char *kept = drift_arena_copy_text(&session->scratch, text->bytes, text->size);
    drift_buffer_release(text);
    return kept;
}

static const char *number_name(drift_dap_session *session, uint32_t index)
{
    drift_buffer text = {0};
    drift_buffer_print(&text, "%u", index);
    return keep(session, &text);
}

drift_dap_value drift_dap_part(drift_dap_session *session, const drift_dap_value *value,
                               uint32_t index)
{
    static const char *const lanes[] = {"x", "y", "z", "w"};
    if (value->frame) {
        return local_at(session, value->frame, index);
    }
    if (value->json) {
        const drift_json *item = &value->json->items[index];
        return (drift_dap_value){item->key ? item->key : number_name(session, index), .json = item};
    }
    const drift_scripts *scripts = value->scripts;
    const drs_type *type = type_of(value);
    if (drs_is_vector(type->kind)) {
        return (drift_dap_value){lanes[index], scripts, DRS_F32, .words = value->words + index};
    }
    const drs_member *members = drs_members_of(scripts, type);
    if (type->kind == DRS_RECORD) {
        return member_at(scripts, &members[index], object_of(value));
    }
    const drs_word *item =
        &scripts->machine.heap[object_of(value)[DRS_ITEMS_AT].whole + (int64_t)index * type->body];
    const drift_dap_value key = member_at(scripts, &members[0], item);
    drift_dap_value part = member_at(scripts, &members[type->kind == DRS_MAP], item);
    part.name = type->kind == DRS_MAP ? drift_dap_show(session, &key) : number_name(session, index);
    return part;
}

static void show(drift_dap_session *session, drift_buffer *out, const drift_dap_value *value,
                 uint32_t depth);

static void show_parts(drift_dap_session *session, drift_buffer *out, const drift_dap_value *value,
                       uint32_t depth)
{
    const drs_type *type = type_of(value);
    const bool record = type->kind == DRS_RECORD;
    const bool vector = drs_is_vector(type->kind);
    const uint32_t count = drift_dap_count_parts(value);
    drift_buffer_print(out, "%s%s", record ? drs_text_at(value->scripts, type->name) : "",
                       record                                ? " { "
                       : vector                              ? "("
                       : type->kind == DRS_MAP && count == 0 ? "[:"
                                                             : "[");
    for (uint32_t i = 0; i < count; ++i) {
        drift_buffer_print(out, "%s", i ? ", " : "");
        if (!vector && (out->size > LONGEST_SHOWN || depth >= DEEPEST_SHOWN)) {
            drift_buffer_print(out, "...");
            break;
        }
        const drift_dap_value part = drift_dap_part(session, value, i);
        if (record || type->kind == DRS_MAP) {
            drift_buffer_print(out, "%s: ", part.name);
        }
        show(session, out, &part, depth + 1);
    }
    drift_buffer_print(out, "%s", record ? " }" : vector ? ")" : "]");
}

static void show_entity(drift_buffer *out, const drift_dap_value *value, const char *type)
{
    const drift_entities *entities = value->scripts->desc.entities;
    const drift_entity entity = drift_entity_from_number((uint64_t)value->words->whole);
    if (*drift_entity_name(entities, entity)) {
        drift_buffer_print(out, "%s(%s)", type, drift_entity_name(entities, entity));
    } else {
        drift_buffer_print(out, "%s(%u.%u)%s", type, entity.slot, entity.generation,
                           drift_entity_alive(entities, entity) ? "" : ", which is gone");
    }
}

static void show_real(drift_buffer *out, double real, bool single)
{
    char digits[DRIFT_NUMBER_TEXT_SIZE];
    real = single ? (float)real : real;
    if (isfinite(real)) {
        drift_format_number(digits, real, single);
    }
    drift_buffer_print(out, "%s",
                       isfinite(real) ? digits
                       : isnan(real)  ? "NaN"
                       : real < 0     ? "-Infinity"
                                      : "Infinity");
}

static void show(drift_dap_session *session, drift_buffer *out, const drift_dap_value *value,
                 uint32_t depth)
{
    const drs_type *type = type_of(value);
    const char *name = drs_text_at(value->scripts, type->name);
    const int64_t whole = value->words->whole;
    if (drs_is_float(type->kind)) {
        show_real(out, value->words->real, type->kind == DRS_F32);
    } else if (drs_is_integer(type->kind)) {
        drift_buffer_print(out, "%" PRId64, whole);
    } else if (type->kind == DRS_TEXT) {
        drift_buffer_print(out, "\"%.*s\"", LONGEST_TEXT,
                           drs_text_bytes(value->scripts->machine.heap, whole));
    } else if (type->kind == DRS_ENTITY) {
        show_entity(out, value, name);
    } else if (drs_has_variants(type->kind)) {
        const drs_member *variant = drs_variant_of(value->scripts, type, whole);
        const drift_dap_value payload = member_at(value->scripts, variant, value->words);
        drift_buffer_print(out, variant->type == DRS_NONE ? "%s" : "%s(", payload.name);
        if (variant->type != DRS_NONE) {
            show(session, out, &payload, depth);
            drift_buffer_print(out, ")");
        }
    } else if (type->kind == DRS_BOOL || type->kind == DRS_HANDLE) {
        drift_buffer_print(out, "%s", type->kind == DRS_HANDLE ? name : whole ? "true" : "false");
    } else {
        show_parts(session, out, value, depth);
    }
}

const char *drift_dap_show(drift_dap_session *session, const drift_dap_value *value)
{
    drift_buffer text = {0};
    if (value->json) {
        drift_json_write(&text, value->json);
    } else {
        show(session, &text, value, 0);
    }
    return keep(session, &text);
}
