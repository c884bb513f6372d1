// Values as text, much as a script would write them.
#include "sim/script/runtime/runtime.h"

#include <inttypes.h>

enum {
    DEEPEST_PRINTED = 16,
    LONGEST_TEXT = 1 << 24,
};

static void print_real(drift_buffer *text, double real, bool single, uint32_t digits)
{
    char shortest[DRIFT_NUMBER_TEXT_SIZE];
    single = single && digits != DRS_EVERY_DIGIT;
    digits = digits == DRS_EVERY_DIGIT ? DRS_NONE : digits;
    real = single && digits == DRS_NONE ? (float)real : real;
    if (!isfinite(real)) {
        drift_buffer_print(text, "%s", isnan(real) ? "NaN" : real < 0 ? "-Infinity" : "Infinity");
    } else if (digits != DRS_NONE) {
        drift_buffer_print(text, "%.*f", (int)digits, real + 0.0);
    } else {
        drift_format_number(shortest, real + 0.0, single);
        drift_buffer_print(text, "%s", shortest);
    }
}

static void print_vector(drift_scripts *s, const drs_type *type, const drs_word *words,
                         uint32_t digits)
{
    for (uint32_t i = 0; i < type->size; ++i) {
        drift_buffer_print(&s->text, "%s", i ? ", " : "(");
        print_real(&s->text, words[i].real, true, digits);
    }
    drift_buffer_print(&s->text, ")");
}

static void print_entity(drift_scripts *s, int64_t number)
{
    const drift_entity entity = drift_entity_from_number((uint64_t)number);
    const char *name = drift_entity_name(s->desc.entities, entity);
    if (*name) {
        drift_buffer_print(&s->text, "Entity(%s)", name);
    } else {
        drift_buffer_print(&s->text, "Entity(%u.%u)", entity.slot, entity.generation);
    }
}

static void print_list(drift_scripts *s, const drs_type *type, const drs_word *list,
                       uint32_t digits, uint32_t depth)
{
    const drs_member *members = drs_members_of(s, type);
    drift_buffer_print(&s->text, "[%s",
                       type->kind == DRS_MAP && list[DRS_COUNT_AT].whole == 0 ? ":" : "");
    for (int64_t i = 0; i < list[DRS_COUNT_AT].whole && !drs_faulted(s); ++i) {
        const drs_word *item = &s->machine.heap[list[DRS_ITEMS_AT].whole + i * type->body];
        for (uint32_t part = 0; part < type->member_count; ++part) {
            drift_buffer_print(&s->text, "%s", part ? ": " : i ? ", " : "");
            drs_print_value(s, members[part].type, item + members[part].offset, digits, depth);
        }
    }
    drift_buffer_print(&s->text, "]");
}

static void print_object(drift_scripts *s, int64_t address, uint32_t digits, uint32_t depth)
{
    const drs_word *object = &s->machine.heap[address];
    const drs_type *type = drs_type_of_object(s, address);
    if (type->kind == DRS_TEXT) {
        drift_buffer_print(&s->text, depth ? "\"%s\"" : "%s",
                           drs_text_bytes(s->machine.heap, address));
    } else if (depth >= DEEPEST_PRINTED) {
        drift_buffer_print(&s->text, "...");
    } else if (type->kind != DRS_RECORD) {
        print_list(s, type, object, digits, depth + 1);
    } else {
        drift_buffer_print(&s->text, "%s {", drs_text_at(s, type->name));
        for (uint32_t i = 0; i < type->member_count && !drs_faulted(s); ++i) {
            const drs_member *field = drs_members_of(s, type) + i;
            drift_buffer_print(&s->text, "%s %s: ", i ? "," : "", drs_text_at(s, field->name));
            drs_print_value(s, field->type, object + field->offset, digits, depth + 1);
        }
        drift_buffer_print(&s->text, " }");
    }
}

static void print_variant(drift_scripts *s, const drs_type *type, const drs_word *words,
                          uint32_t digits, uint32_t depth)
{
    const drs_member *variant = drs_variant_of(s, type, words->whole);
    drift_buffer_print(&s->text, variant->type == DRS_NONE ? "%s" : "%s(",
                       drs_text_at(s, variant->name));
    if (variant->type != DRS_NONE) {
        drs_print_value(s, variant->type, words + variant->offset, digits, depth + 1);
        drift_buffer_print(&s->text, ")");
    }
}

void drs_print_value(drift_scripts *s, uint32_t index, const drs_word *words, uint32_t digits,
                     uint32_t depth)
{
    const drs_type *type = drs_type_at(s, index);
    const bool real = drs_is_float(type->kind) || drs_is_vector(type->kind);
    drs_spend(s, real ? type->size * DRS_DEAR : DRS_DEAR / 4);
    if (s->text.size > LONGEST_TEXT) {
        drs_fail(s, "a text has at most %d bytes", LONGEST_TEXT);
    } else if (drs_is_float(type->kind)) {
        print_real(&s->text, words->real, type->kind == DRS_F32, digits);
    } else if (drs_is_vector(type->kind)) {
        print_vector(s, type, words, digits);
    } else if (drs_is_reference(type->kind)) {
        print_object(s, words->whole, digits, depth);
    } else if (drs_has_variants(type->kind)) {
        print_variant(s, type, words, digits, depth);
    } else if (type->kind == DRS_ENTITY) {
        print_entity(s, words->whole);
    } else if (type->kind == DRS_BOOL || type->kind == DRS_HANDLE) {
        drift_buffer_print(&s->text, "%s",
                           type->kind == DRS_HANDLE ? drs_text_at(s, type->name)
                           : words->whole           ? "true"
                                                    : "false");
    } else {
        drift_buffer_print(&s->text, "%" PRId64, words->whole);
    }
}

DRS_SERVICE(format)
{
    drift_scripts *s = drs_scripts(machine);
    const uint32_t *piece = &s->program->lists[c + 1];
    const drs_word *value = words;
    s->text.size = 0;
    for (uint32_t i = 0; i < s->program->lists[c]; ++i, piece += 3) {
        drift_buffer_print(&s->text, "%s", drs_text_at(s, piece[0]));
        if (piece[1] != DRS_NONE) {
            drs_print_value(s, piece[1], value, piece[2], 0);
            value += drs_type_at(s, piece[1])->size;
        }
    }
    if (!drs_spend(s, d == DRS_FORMAT_PRINT ? s->text.size + (uint64_t)DRS_DEAR * DRS_DEAR
                                            : s->text.size / sizeof(drs_word))) {
        return;
    }
    if (d == DRS_FORMAT_TEXT) {
        words->whole = drs_make_text(s, s->text.bytes, s->text.size);
    } else if (d == DRS_FORMAT_FAIL) {
        drs_fail(s, "%s", s->text.bytes);
    } else if (s->desc.logger) {
        s->desc.logger->write(s->desc.logger->user, DRIFT_LOG_INFO, s->text.bytes);
    } else {
        drift_report(NULL, DRIFT_LOG_INFO, "%s", s->text.bytes);
    }
}
