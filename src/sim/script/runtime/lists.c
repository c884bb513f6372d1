// Lists, and what maps share with them. The items are a block apart, which moves as it grows.
#include "sim/script/runtime/runtime.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 4,
    WORDS_A_STEP = 8, // of the budget, when they are moved in bulk
};

uint64_t drs_block_words(const drs_type *type, uint64_t capacity)
{
    return capacity * (type->body + (type->kind == DRS_MAP ? 2u : 0u));
}

static bool reserve(drift_scripts *s, int64_t list, uint64_t capacity)
{
    const drs_type *type = drs_type_of_object(s, list);
    const uint32_t block = drs_allocate(s, drs_block_words(type, capacity));
    if (!block) {
        return false;
    }
    drs_word *heap = s->machine.heap;
    drs_word *object = drs_edit(s, list, DRS_LIST_WORDS);
    memcpy(&heap[block], &heap[object[DRS_ITEMS_AT].whole],
           (size_t)object[DRS_COUNT_AT].whole * type->body * sizeof(drs_word));
    object[DRS_ITEMS_AT].whole = block;
    object[DRS_CAPACITY_AT].whole = (int64_t)capacity;
    if (type->kind == DRS_MAP) {
        drs_index_map(heap, list, type, drs_has_text_keys(s->program, type));
    }
    return true;
}

uint32_t drs_make_list(drift_scripts *s, uint32_t type, uint32_t capacity)
{
    const uint32_t list = drs_allocate(s, DRS_LIST_WORDS);
    if (list) {
        s->machine.heap[list].whole = s->bound.types.keys[type];
    }
    const bool reserving = list && capacity > 0 && drs_type_at(s, type)->kind == DRS_LIST;
    return !reserving || reserve(s, list, capacity) ? list : 0;
}

uint32_t drs_append(drift_scripts *s, int64_t list)
{
    const int64_t count = s->machine.heap[list + DRS_COUNT_AT].whole;
    if (count == s->machine.heap[list + DRS_CAPACITY_AT].whole &&
        !reserve(s, list, count ? 2 * (uint64_t)count : FIRST_CAPACITY)) {
        return 0;
    }
    drs_stamp(&s->machine, list + DRS_COUNT_AT);
    s->machine.heap[list + DRS_COUNT_AT].whole = count + 1;
    return (uint32_t)(s->machine.heap[list + DRS_ITEMS_AT].whole +
                      count * drs_type_of_object(s, list)->body);
}

DRS_SERVICE(new_list)
{
    words->whole = drs_make_list(drs_scripts(machine), c, d);
}

DRS_SERVICE(append)
{
    words->whole = drs_append(drs_scripts(machine), words->whole);
}

DRS_SERVICE(insert)
{
    drift_scripts *s = drs_scripts(machine);
    const int64_t list = words[0].whole;
    const int64_t later = machine->heap[list + DRS_COUNT_AT].whole - words[1].whole;
    const uint32_t size = drs_type_of_object(s, list)->body;
    if (later < 0) {
        machine->fault = DRS_FAULT_INDEX;
        machine->details[0] = words[1].whole;
        machine->details[1] = machine->heap[list + DRS_COUNT_AT].whole;
        return;
    }
    const uint64_t moved = (uint64_t)later * size;
    const uint32_t end = drs_spend(s, moved / WORDS_A_STEP) ? drs_append(s, list) : 0;
    if (end) {
        words->whole = end - (int64_t)moved;
        drs_word *item = drs_edit(s, words->whole, moved + size);
        memmove(item + size, item, (size_t)moved * sizeof(drs_word));
    }
}

DRS_SERVICE(remove_at)
{
    drift_scripts *s = drs_scripts(machine);
    const uint32_t size = drs_type_of_object(s, words[0].whole)->body;
    drs_word *list = drs_edit(s, words[0].whole, DRS_LIST_WORDS);
    const uint64_t moved = (uint64_t)(list[DRS_COUNT_AT].whole - 1 - words[1].whole) * size;
    if (drs_spend(s, moved / WORDS_A_STEP)) {
        drs_word *item = drs_edit(s, list[DRS_ITEMS_AT].whole + words[1].whole * size, moved);
        memmove(item, item + size, (size_t)moved * sizeof(drs_word));
        list[DRS_COUNT_AT].whole -= 1;
    }
}

DRS_SERVICE(clear)
{
    drift_scripts *s = drs_scripts(machine);
    const drs_type *type = drs_type_of_object(s, words->whole);
    drs_word *list = drs_edit(s, words->whole, DRS_LIST_WORDS);
    const uint64_t capacity = (uint64_t)list[DRS_CAPACITY_AT].whole;
    if (type->kind == DRS_MAP && capacity > 0) {
        memset(
            drs_edit(s, list[DRS_ITEMS_AT].whole + (int64_t)(capacity * type->body), 2 * capacity),
            0, 2 * (size_t)capacity * sizeof(drs_word));
        drs_spend(s, capacity / WORDS_A_STEP);
    }
    list[DRS_COUNT_AT].whole = 0;
}

DRS_SERVICE(index_of)
{
    drift_scripts *s = drs_scripts(machine);
    const drs_word *list = &machine->heap[words->whole];
    const drs_type *type = drs_type_of_object(s, words->whole);
    const drs_word *item = &machine->heap[list[DRS_ITEMS_AT].whole];
    words->whole = -1;
    for (int64_t i = 0; i < list[DRS_COUNT_AT].whole && words->whole < 0 && !drs_faulted(s);
         ++i, item += type->body) {
        words->whole = drs_equal(s, drs_members_of(s, type)->type, item, words + 1, 0) ? i : -1;
    }
}
