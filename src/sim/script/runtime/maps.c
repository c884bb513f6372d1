// A map is a list of keys and values, and after it an index of twice as many places, each 0 or an
// item's number plus one. The index may have come from a file, so nothing in it is trusted.
#include "base/hash.h"
#include "sim/script/runtime/runtime.h"

typedef struct view {
    drs_word *heap, *items, *index;
    uint64_t count, mask;
    uint32_t item_size;
    bool text_keys;
} view;

bool drs_has_text_keys(const drift_program *program, const drs_type *map)
{
    return program->members[map->first_member].type == DRS_TEXT;
}

// Its capacity must not be 0.
static view view_of(drs_word *heap, int64_t map, const drs_type *type, bool text_keys)
{
    const uint64_t capacity = (uint64_t)heap[map + DRS_CAPACITY_AT].whole;
    drs_word *items = &heap[heap[map + DRS_ITEMS_AT].whole];
    return (view){heap,
                  items,
                  items + capacity * type->body,
                  (uint64_t)heap[map + DRS_COUNT_AT].whole,
                  2 * capacity - 1,
                  type->body,
                  text_keys};
}

static view live_view(const drift_scripts *s, int64_t map)
{
    const drs_type *type = drs_type_of_object(s, map);
    return view_of(s->machine.heap, map, type, drs_has_text_keys(s->program, type));
}

static uint64_t home_of(const view *v, int64_t key)
{
    return (v->text_keys
                ? drift_hash_bytes(drs_text_bytes(v->heap, key), (size_t)v->heap[key + 1].whole, 0)
                : drift_hash_mix((uint64_t)key)) &
           v->mask;
}

// NULL if that place is empty.
static drs_word *item_in(const view *v, uint64_t place)
{
    const uint64_t item = (uint64_t)v->index[place].whole - 1;
    return item < v->count ? v->items + item * v->item_size : NULL;
}

// The key's place, or the empty one that it would take.
static uint64_t probe(const view *v, int64_t key, uint64_t *steps)
{
    uint64_t place = home_of(v, key);
    for (const drs_word *item; (item = item_in(v, place)) && *steps <= v->mask;
         place = (place + 1) & v->mask, ++*steps) {
        if (item->whole == key || (v->text_keys && drs_texts_equal(v->heap, item->whole, key))) {
            break;
        }
    }
    return place;
}

static void pay_for_key(drift_scripts *s, const view *v, int64_t key)
{
    s->machine.budget -= v->text_keys ? v->heap[key + 1].whole / (int64_t)sizeof(drs_word) : 0;
}

static uint64_t seek(drift_scripts *s, const view *v, int64_t key)
{
    uint64_t steps = 0;
    const uint64_t place = probe(v, key, &steps);
    s->machine.budget -= (long long)steps;
    pay_for_key(s, v, key);
    return place;
}

// The index must be zero.
void drs_index_map(drs_word *heap, int64_t map, const drs_type *type, bool text_keys)
{
    const view v = view_of(heap, map, type, text_keys);
    for (uint64_t i = 0; i < v.count; ++i) {
        v.index[probe(&v, v.items[i * v.item_size].whole, &(uint64_t){0})].whole = (int64_t)i + 1;
    }
}

uint32_t drs_map_find(drift_scripts *s, int64_t map, int64_t key)
{
    if (s->machine.heap[map + DRS_COUNT_AT].whole == 0) {
        return 0;
    }
    const view v = live_view(s, map);
    const drs_word *item = item_in(&v, seek(s, &v, key));
    return item ? (uint32_t)(item + 1 - v.heap) : 0;
}

DRS_SERVICE(map_find)
{
    drift_scripts *s = drs_scripts(machine);
    const uint32_t value = drs_map_find(s, words[0].whole, words[1].whole);
    if (!value && c) {
        s->text.size = 0;
        drs_print_value(s, drs_members_of(s, drs_type_of_object(s, words[0].whole))->type,
                        words + 1, DRS_NONE, 1);
        drs_fail(s, "the map has no key %s; `get` gives an option instead", s->text.bytes);
    }
    words->whole = value;
}

static void set_place(drift_scripts *s, const view *v, uint64_t place, int64_t value)
{
    drs_edit(s, v->index + place - v->heap, 1)->whole = value;
}

DRS_SERVICE(map_place)
{
    drift_scripts *s = drs_scripts(machine);
    const int64_t map = words[0].whole;
    const int64_t key = words[1].whole;
    words->whole = drs_map_find(s, map, key);
    const uint32_t item = words->whole ? 0 : drs_append(s, map);
    if (item) {
        drs_edit(s, item, 1)->whole = key;
        const view v = live_view(s, map);
        set_place(s, &v, seek(s, &v, key), (int64_t)v.count);
        words->whole = item + 1;
    }
}

// Moves back each later entry that would otherwise be cut off from its home.
static void close_gap(drift_scripts *s, const view *v, uint64_t gap)
{
    uint64_t place = gap;
    for (uint64_t steps = 0; steps < v->mask; ++steps) {
        place = (place + 1) & v->mask;
        const drs_word *item = item_in(v, place);
        if (!item) {
            break;
        }
        pay_for_key(s, v, item->whole);
        if (((place - home_of(v, item->whole)) & v->mask) >= ((place - gap) & v->mask)) {
            set_place(s, v, gap, v->index[place].whole);
            gap = place;
        }
    }
    set_place(s, v, gap, 0);
}

// The last item takes its place.
DRS_SERVICE(map_remove)
{
    drift_scripts *s = drs_scripts(machine);
    const int64_t map = words[0].whole;
    const uint32_t value = drs_map_find(s, map, words[1].whole);
    words->whole = value != 0;
    if (!value) {
        return;
    }
    const view v = live_view(s, map);
    drs_word *item = drs_edit(s, value - 1, v.item_size);
    const drs_word *last = v.items + (v.count - 1) * v.item_size;
    close_gap(s, &v, seek(s, &v, words[1].whole));
    if (item != last) {
        set_place(s, &v, seek(s, &v, last->whole), (item - v.items) / v.item_size + 1);
        for (uint32_t i = 0; i < v.item_size; ++i) {
            item[i] = last[i];
        }
    }
    drs_edit(s, map + DRS_COUNT_AT, 1)->whole -= 1;
}
