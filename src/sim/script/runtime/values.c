// Comparing values, and making default ones.
#include "sim/script/runtime/runtime.h"

#include <string.h>

bool drs_texts_equal(const drs_word *heap, int64_t a, int64_t b)
{
    return heap[a + 1].whole == heap[b + 1].whole &&
           memcmp(drs_text_bytes(heap, a), drs_text_bytes(heap, b), (size_t)heap[a + 1].whole) == 0;
}

const drs_member *drs_variant_of(const drift_scripts *s, const drs_type *type, int64_t tag)
{
    const drs_member *variant = drs_members_of(s, type);
    for (uint32_t i = 1; i < type->member_count && variant->tag != tag; ++i) {
        ++variant;
    }
    return variant;
}

static bool lists_equal(drift_scripts *s, const drs_type *type, int64_t a, int64_t b,
                        uint32_t depth)
{
    const drs_word *heap = s->machine.heap;
    const drs_member *item = drs_members_of(s, type) + type->member_count - 1;
    bool equal = heap[a + DRS_COUNT_AT].whole == heap[b + DRS_COUNT_AT].whole;
    for (int64_t i = 0; equal && i < heap[a + DRS_COUNT_AT].whole; ++i) {
        const drs_word *mine = &heap[heap[a + DRS_ITEMS_AT].whole + i * type->body];
        const int64_t other = type->kind == DRS_MAP ? drs_map_find(s, b, mine->whole)
                                                    : heap[b + DRS_ITEMS_AT].whole + i * type->body;
        equal = other && drs_equal(s, item->type, mine + item->offset, &heap[other], depth);
    }
    return equal;
}

static bool objects_equal(drift_scripts *s, int64_t a, int64_t b, uint32_t depth)
{
    const drs_word *heap = s->machine.heap;
    const drs_type *type = drs_type_of_object(s, a);
    if (a == b || heap[a].whole != heap[b].whole) {
        return a == b;
    }
    if (type->kind == DRS_TEXT) {
        return drs_spend(s, (uint64_t)heap[a + 1].whole / sizeof(drs_word)) &&
               drs_texts_equal(heap, a, b);
    }
    if (depth > DRS_DEEPEST_VALUE) {
        return drs_fail(
            s, "these are nested more than %d deep, or hold themselves, so they cannot be compared",
            DRS_DEEPEST_VALUE);
    }
    if (type->kind != DRS_RECORD) {
        return lists_equal(s, type, a, b, depth + 1);
    }
    bool equal = true;
    for (uint32_t i = 0; equal && i < type->member_count; ++i) {
        const drs_member *field = drs_members_of(s, type) + i;
        equal = drs_equal(s, field->type, &heap[a + field->offset], &heap[b + field->offset],
                          depth + 1);
    }
    return equal;
}

bool drs_equal(drift_scripts *s, uint32_t index, const drs_word *a, const drs_word *b,
               uint32_t depth)
{
    const drs_type *type = drs_type_at(s, index);
    if (!drs_spend(s, 1 + type->member_count / DRS_SEARCHED_A_STEP) ||
        drs_is_reference(type->kind)) {
        return !drs_faulted(s) && objects_equal(s, a->whole, b->whole, depth);
    }
    if (drs_is_float(type->kind) || drs_is_vector(type->kind)) {
        uint32_t lane = 0;
        while (lane < type->size && a[lane].real == b[lane].real) {
            ++lane;
        }
        return lane == type->size;
    }
    const drs_member *variant = type->size > 1 ? drs_variant_of(s, type, a->whole) : NULL;
    return a->whole == b->whole &&
           (!variant || variant->type == DRS_NONE ||
            drs_equal(s, variant->type, a + variant->offset, b + variant->offset, depth + 1));
}

DRS_SERVICE(equal)
{
    drift_scripts *s = drs_scripts(machine);
    words->whole = drs_equal(s, c, words, words + drs_type_at(s, c)->size, 0);
}

// The words there are zero, which is already the default of most types.
static bool fill(drift_scripts *s, uint32_t address, uint32_t index, uint32_t depth)
{
    const drs_type *type = drs_type_at(s, index);
    const drs_member *first = drs_members_of(s, type);
    if (drs_has_variants(type->kind)) {
        drs_edit(s, address, 1)->whole = first->tag;
        return first->type == DRS_NONE || fill(s, address + first->offset, first->type, depth + 1);
    }
    if (type->kind == DRS_QUAT) {
        drs_edit(s, address + 3, 1)->real = 1;
    } else if (type->kind >= DRS_RECORD) {
        const uint32_t object = type->kind == DRS_RECORD ? drs_create_record(s, index, depth + 1)
                                                         : drs_make_list(s, index, 0);
        drs_edit(s, address, 1)->whole = object;
    }
    return !drs_faulted(s);
}

void drs_store(drift_scripts *s, uint32_t address, uint32_t index, const drs_word *words)
{
    const drs_type *type = drs_type_at(s, index);
    drs_word *to = drs_edit(s, address, type->size);
    if (drs_has_variants(type->kind)) {
        const drs_member *variant = drs_variant_of(s, type, words->whole);
        memset(to, 0, type->size * sizeof(*to));
        *to = *words;
        if (variant->type != DRS_NONE) {
            drs_store(s, address + variant->offset, variant->type, words + variant->offset);
        }
        return;
    }
    for (uint32_t i = 0; i < type->size; ++i) {
        to[i] = drs_is_float(type->kind) || drs_is_vector(type->kind)
                    ? (drs_word){.real = drs_storable(words[i].real)}
                    : words[i];
    }
}

bool drs_fill_member(drift_scripts *s, uint32_t address, uint32_t member, uint32_t depth)
{
    const uint32_t function = s->program->defaults[member];
    if (function == DRS_NONE) {
        return fill(s, address, s->program->members[member].type, depth);
    }
    const drs_word *result = drs_prepare(s, function);
    if (result && drs_run(s, function)) {
        drs_store(s, address, s->program->members[member].type, result);
    }
    return !drs_faulted(s);
}

uint32_t drs_create_record(drift_scripts *s, uint32_t index, uint32_t depth)
{
    const drs_type *type = drs_type_at(s, index);
    if (depth > DRS_DEEPEST_VALUE) {
        return drs_fail(s, "a %s with its defaults would hold itself without end",
                        drs_text_at(s, type->name));
    }
    uint32_t record = drs_allocate_record(s, index);
    for (uint32_t member = type->first_member;
         record && member < type->first_member + type->member_count; ++member) {
        record = drs_fill_member(s, record + s->program->members[member].offset, member, depth)
                     ? record
                     : 0;
    }
    return record;
}
