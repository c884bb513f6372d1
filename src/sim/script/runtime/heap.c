// The heap is one array of words in the state. Objects are added at its top, and between calls the
// living ones are now and then copied to its start.
#include "sim/script/runtime/runtime.h"

#include <string.h>

enum {
    LEAST_GARBAGE = 1 << 15,  // words
    COLLECTIONS_A_LIMIT = 16, // at most, while a tick makes as much garbage as there is memory
    MEBIBYTE = 1 << 20,
};

_Static_assert((int)DRS_CHAPTER_SHIFT == (int)DRIFT_CHAPTER_SHIFT,
               "scripts stamp as the state does");

static uint64_t whole_pages(uint64_t words)
{
    return (words + DRS_PAGE_WORDS - 1) / DRS_PAGE_WORDS * DRS_PAGE_WORDS;
}

uint64_t drs_place_object(uint64_t top, uint64_t words)
{
    return top + words <= whole_pages(top) ? top : whole_pages(top);
}

bool drs_has_memory(drift_scripts *s, uint64_t bytes)
{
    const uint64_t used = (uint64_t)drs_header_of(s)->top * sizeof(drs_word) +
                          (uint64_t)s->tasks->count * sizeof(drs_task) +
                          (uint64_t)s->walked.count * sizeof(drift_entity);
    s->out_of_memory |= used + bytes > s->desc.memory;
    return used + bytes <= s->desc.memory ||
           drs_fail(s, "scripts have used up their %.3g MiB of memory",
                    s->desc.memory / (double)MEBIBYTE);
}

drs_word *drs_edit(drift_scripts *s, int64_t address, uint64_t words)
{
    return drift_state_edit_range(s->heap, (uint32_t)address, (uint32_t)words);
}

uint32_t drs_allocate(drift_scripts *s, uint64_t words)
{
    const uint32_t top = drs_header_of(s)->top;
    const uint64_t start = drs_place_object(top, words);
    if (!drs_has_memory(s, (start + words - top) * sizeof(drs_word))) {
        return 0;
    }
    ((drs_header *)drift_state_edit(s->header, 0))->top = (uint32_t)(start + words);
    if (start + words > s->heap->count) {
        drift_state_resize(s->heap, (uint32_t)whole_pages(start + words));
        drs_refresh(s);
    }
    drs_edit(s, (int64_t)start, words);
    return (uint32_t)start;
}

uint32_t drs_allocate_record(drift_scripts *s, uint32_t type)
{
    const uint32_t record = drs_allocate(s, 1 + drs_type_at(s, type)->body);
    if (record) {
        s->machine.heap[record].whole = s->bound.types.keys[type];
    }
    return record;
}

DRS_SERVICE(new_record)
{
    words->whole = drs_allocate_record(drs_scripts(machine), c);
}

uint32_t drs_make_text(drift_scripts *s, const char *bytes, size_t size)
{
    const uint32_t text = size == 0 ? 0 : drs_allocate(s, drs_text_words(size));
    if (text) {
        drs_word *object = &s->machine.heap[text];
        object[0].whole = DRS_TEXT;
        object[1].whole = (int64_t)size;
        memcpy(object + 2, bytes, size);
    }
    return text;
}

void drs_adopt_copy(drift_scripts *s)
{
    const uint32_t size = s->copy.heap.count;
    for (uint32_t i = 0; i < s->holds->count; ++i) {
        drs_hold *hold = drift_state_edit(s->holds, i);
        hold->record = drs_moved(s, hold->record);
    }
    for (uint32_t i = 0; i < s->tasks->count; ++i) {
        drs_task *task = drift_state_edit(s->tasks, i);
        task->frame = drs_moved(s, task->frame);
    }
    drift_state_resize(s->heap, 0);
    drift_state_resize(s->heap, (uint32_t)whole_pages(size));
    memcpy(s->heap->records, s->copy.heap.items, size * sizeof(drs_word));
    drs_header *header = drift_state_edit(s->header, 0);
    header->top = header->kept = size;
    drs_refresh(s);
}

// Seldom enough that its cost, which grows with what is living, stays small beside making garbage.
// Within a tick it waits for the end, unless the calls to come would be short of memory.
static bool is_collection_due(const drift_scripts *s)
{
    const drs_header *header = drs_header_of(s);
    const uint64_t limit = s->desc.memory / sizeof(drs_word);
    const uint64_t spare = limit > header->kept ? (limit - header->kept) / 2 : 0;
    const uint64_t garbage = header->top - header->kept;
    if (s->busy) {
        return garbage > spare && garbage > limit / COLLECTIONS_A_LIMIT;
    }
    return s->out_of_memory || garbage > spare || garbage > (uint64_t)header->kept + LEAST_GARBAGE;
}

void drs_collect_if_due(drift_scripts *s)
{
    drift_error error;
    if (is_collection_due(s)) {
        s->out_of_memory = false;
        if (drs_copy_heap(s, &error)) {
            drs_adopt_copy(s);
        }
    }
}
