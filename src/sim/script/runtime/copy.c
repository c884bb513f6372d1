// Copies all that can be reached into a new heap. That is the collector; for another program's
// types it is the migration; and since it trusts no word, it is the check of a checkpoint.
#include "sim/script/runtime/runtime.h"

#include <string.h>

#define INSIDE UINT32_MAX // in `moves`: a word of an object, other than its first

typedef struct copier {
    drift_scripts *s;
    drs_copy *copy;
    const drift_program *program;
    drs_layout old;
    const drs_word *heap;
    uint32_t top;
    drift_error *error;
} copier;

static bool refuse_damage(const copier *c)
{
    return drift_fail(c->error, DRIFT_ERROR_FORMAT, "script.heap is impossible");
}

static uint32_t new_type(const copier *c, uint32_t old)
{
    return c->old.new_types && old != DRS_NONE ? c->old.new_types[old] : old;
}

// NULL if it is new.
static const drs_member *old_member(const copier *c, uint32_t member)
{
    const uint32_t old = c->old.old_members ? c->old.old_members[member] : member;
    return old == DRS_NONE ? NULL : &c->old.members[old];
}

static const char *old_name(const copier *c, uint32_t type)
{
    return type == DRS_NONE ? "nothing" : c->old.texts + c->old.types[type].name;
}

// No two objects may share a word.
static bool claim(const copier *c, int64_t address, uint64_t words)
{
    bool free = address > 0 && (uint64_t)address <= c->top && words <= c->top - (uint64_t)address;
    for (uint64_t i = 0; free && i < words; ++i) {
        free = c->copy->moves.items[address + i] == 0;
        c->copy->moves.items[address + i] = INSIDE;
    }
    return free || refuse_damage(c);
}

// 0 if it would pass the limit of memory by more than the gaps between pages could.
static uint32_t allocate(const copier *c, uint64_t words)
{
    const uint32_t top = c->copy->heap.count;
    const uint64_t start = drs_place_object(top, words);
    if (start + words > 2 * (c->s->desc.memory / sizeof(drs_word))) {
        return drift_fail(c->error, DRIFT_ERROR_LIMIT,
                          "the scripts' records would not fit in their memory");
    }
    DRIFT_ARRAY_RESIZE(c->s->desc.allocator, &c->copy->heap, (size_t)(start + words));
    memset(c->copy->heap.items + top, 0, (size_t)(start + words - top) * sizeof(drs_word));
    return (uint32_t)start;
}

// UINT64_MAX for a text that is not one.
static uint64_t words_of(const copier *c, const drs_type *type, int64_t address)
{
    if (type->kind != DRS_TEXT) {
        return type->kind >= DRS_LIST ? DRS_LIST_WORDS : 1 + (uint64_t)type->body;
    }
    const uint64_t length =
        address + 1 < c->top ? (uint64_t)c->heap[address + 1].whole : UINT64_MAX;
    const bool within = drs_text_words(length) <= c->top - (uint64_t)address;
    return within && drs_text_bytes(c->heap, address)[length] == 0 ? drs_text_words(length)
                                                                   : UINT64_MAX;
}

static bool start_object(const copier *c, int64_t address, uint32_t old, uint32_t type)
{
    const bool text = c->old.types[old].kind == DRS_TEXT;
    const uint64_t old_words = words_of(c, &c->old.types[old], address);
    // A write to a record stamps only its first page.
    if (!text && drs_place_object((uint64_t)address, old_words) != (uint64_t)address) {
        return refuse_damage(c);
    }
    const uint32_t moved =
        claim(c, address, old_words)
            ? allocate(c, text ? old_words : words_of(c, &c->program->types[type], 0))
            : 0;
    if (moved && text) {
        memcpy(&c->copy->heap.items[moved], &c->heap[address],
               (size_t)old_words * sizeof(drs_word));
    } else if (moved) {
        DRIFT_ARRAY_PUSH(c->s->desc.allocator, &c->copy->waiting, (uint32_t)address);
    }
    if (moved) {
        c->copy->heap.items[moved].whole = c->heap[address].whole;
        c->copy->moves.items[address] = moved;
    }
    return moved;
}

// The old type of an object; DRS_NONE if there is none there.
static uint32_t type_at(const copier *c, int64_t address)
{
    const bool within = address > 0 && address < c->top && c->copy->moves.items[address] != INSIDE;
    return within ? drs_type_with_key(&c->old.index, c->heap[address].whole) : DRS_NONE;
}

// `expected` is a new type, or DRS_NONE for any of that kind.
static bool reach(const copier *c, int64_t address, drs_kind kind, uint32_t expected)
{
    const uint32_t old = type_at(c, address);
    if (old == DRS_NONE || c->old.types[old].kind != kind) {
        return (address == 0 && kind == DRS_TEXT) || refuse_damage(c);
    }
    const uint32_t type = new_type(c, old);
    if (type == DRS_NONE ||
        (expected != DRS_NONE && !drs_descends(c->program->types, type, expected))) {
        return drift_fail(c->error, DRIFT_ERROR_ARGUMENT, "a `%s` is in use, but %s",
                          old_name(c, old),
                          type == DRS_NONE ? "that type has gone"
                                           : "it no longer has the base that it is kept as");
    }
    return c->copy->moves.items[address] || start_object(c, address, old, type);
}

static bool copy_member(const copier *c, const drs_type *owner, uint32_t member,
                        const drs_word *from, uint32_t to);

static bool refuse_variant(const copier *c, const drs_type *type, int64_t tag)
{
    const uint32_t index =
        drs_type_with_key(&c->old.index, c->s->bound.types.keys[type - c->program->types]);
    for (uint32_t i = 0; index != DRS_NONE && i < c->old.types[index].member_count; ++i) {
        const drs_member *variant = &c->old.members[c->old.types[index].first_member + i];
        if (variant->tag == tag) {
            return drift_fail(c->error, DRIFT_ERROR_ARGUMENT, "`%s.%s` is in use, but has gone",
                              old_name(c, index), c->old.texts + variant->name);
        }
    }
    return refuse_damage(c);
}

static bool copy_variant(const copier *c, const drs_type *type, const drs_word *from, uint32_t to)
{
    for (uint32_t member = type->first_member; member < type->first_member + type->member_count;
         ++member) {
        if (old_member(c, member) && old_member(c, member)->tag == from->whole) {
            c->copy->heap.items[to].whole = c->program->members[member].tag;
            c->copy->rearranged |= c->program->members[member].tag != from->whole;
            return copy_member(c, type, member, from, to);
        }
    }
    return refuse_variant(c, type, from->whole);
}

static bool is_sound(drs_kind kind, drs_word word)
{
    return drs_is_integer(kind) ? drs_fits(word.whole, kind)
           : kind == DRS_ENTITY ? drs_fits(word.whole, DRS_U64)
                                : kind != DRS_BOOL || (uint64_t)word.whole <= 1;
}

static bool copy_value(const copier *c, uint32_t index, const drs_word *from, uint32_t to)
{
    const drs_type *type = &c->program->types[index];
    if (drs_has_variants(type->kind)) {
        return copy_variant(c, type, from, to);
    }
    if (!drs_is_reference(type->kind)) {
        memcpy(&c->copy->heap.items[to], from, type->size * sizeof(drs_word));
        return is_sound(type->kind, *from) || refuse_damage(c);
    }
    if (!reach(c, from->whole, type->kind, index)) {
        return false;
    }
    c->copy->heap.items[to].whole = c->copy->moves.items[from->whole];
    return true;
}

// Of one that both have. `from` and `to` are the starts of what holds it.
static bool copy_member(const copier *c, const drs_type *owner, uint32_t member,
                        const drs_word *from, uint32_t to)
{
    const drs_member *now = &c->program->members[member];
    const drs_member *was = old_member(c, member);
    if (!was) {
        return refuse_damage(c);
    }
    if (new_type(c, was->type) != now->type || (was->type == DRS_NONE) != (now->type == DRS_NONE)) {
        const char *texts = c->program->texts;
        return drift_fail(c->error, DRIFT_ERROR_ARGUMENT,
                          "`%s` of `%s` is in use, and has changed its type from %s to %s",
                          texts + now->name, texts + owner->name, old_name(c, was->type),
                          now->type == DRS_NONE ? "nothing"
                                                : texts + c->program->types[now->type].name);
    }
    c->copy->rearranged |= was->offset != now->offset;
    return now->type == DRS_NONE || copy_value(c, now->type, from + was->offset, to + now->offset);
}

static bool is_in_scope(const drs_type *type, const drs_member *member, int64_t await)
{
    return member &&
           (type->kind != DRS_FRAME || (member->tag <= await && await <= member->last_tag));
}

static bool copy_record(const copier *c, const drs_type *old, const drs_type *type, uint32_t from,
                        uint32_t to)
{
    const bool frame = type->kind == DRS_FRAME;
    const int64_t await = frame ? c->heap[from + DRS_AWAIT_AT].whole : 0;
    if (old->awaits != type->awaits) {
        return drift_fail(c->error, DRIFT_ERROR_ARGUMENT,
                          "`%s` is waiting, and the number or nesting of its awaits has changed",
                          c->program->texts + type->name);
    }
    const drs_member *first = frame ? old_member(c, type->first_member) : NULL;
    bool copied = !frame ||
                  (is_in_scope(type, &c->program->members[type->first_member], await) &&
                   is_in_scope(type, first, await) && first->offset == DRS_AWAIT_AT) ||
                  refuse_damage(c);
    for (uint32_t member = type->first_member;
         copied && member < type->first_member + type->member_count; ++member) {
        const drs_member *now = &c->program->members[member];
        if (is_in_scope(type, now, await) && is_in_scope(type, old_member(c, member), await)) {
            copied = copy_member(c, type, member, &c->heap[from], to);
        } else if (is_in_scope(type, now, await)) {
            DRIFT_ARRAY_PUSH(c->s->desc.allocator, &c->copy->gaps,
                             (drs_gap){to + now->offset, member});
            c->copy->rearranged = true;
        }
    }
    return copied;
}

static bool copy_list(const copier *c, const drs_type *old, const drs_type *type, uint32_t from,
                      uint32_t to)
{
    const uint64_t count = (uint64_t)c->heap[from + DRS_COUNT_AT].whole;
    const uint64_t capacity = (uint64_t)c->heap[from + DRS_CAPACITY_AT].whole;
    const int64_t items = c->heap[from + DRS_ITEMS_AT].whole;
    if (count > capacity || capacity > c->top ||
        (type->kind == DRS_MAP && (capacity & (capacity - 1)) != 0)) {
        return refuse_damage(c);
    }
    if (capacity == 0) {
        return items == 0 || refuse_damage(c);
    }
    const uint32_t block = claim(c, items, drs_block_words(old, capacity))
                               ? allocate(c, drs_block_words(type, capacity))
                               : 0;
    bool copied = block;
    for (uint64_t i = 0; copied && i < count; ++i) {
        for (uint32_t member = 0; copied && member < type->member_count; ++member) {
            copied = copy_member(c, type, type->first_member + member,
                                 &c->heap[items + i * old->body], block + (uint32_t)i * type->body);
        }
    }
    drs_word *list = &c->copy->heap.items[to];
    list[DRS_COUNT_AT].whole = (int64_t)count;
    list[DRS_ITEMS_AT].whole = block;
    list[DRS_CAPACITY_AT].whole = (int64_t)capacity;
    if (copied && type->kind == DRS_MAP) {
        drs_index_map(c->copy->heap.items, to, type, drs_has_text_keys(c->program, type));
    }
    return copied;
}

// The program's texts come first, where its code expects them.
static bool start(const copier *c)
{
    const drift_allocator *allocator = c->s->desc.allocator;
    const drift_program *program = c->program;
    const size_t size = program->literals_count * sizeof(drs_word);
    if (c->top == 0 || c->top > c->s->heap->count) {
        return refuse_damage(c);
    }
    const bool same =
        c->top >= program->literals_count && memcmp(c->heap, program->literals, size) == 0;
    if (!same && !c->old.new_types) {
        return refuse_damage(c);
    }
    c->copy->rearranged = !same;
    c->copy->waiting.count = c->copy->gaps.count = 0;
    DRIFT_ARRAY_RESIZE(allocator, &c->copy->heap, program->literals_count);
    DRIFT_ARRAY_RESIZE(allocator, &c->copy->moves, c->top);
    memcpy(c->copy->heap.items, program->literals, size);
    memset(c->copy->moves.items, 0, c->top * sizeof(uint32_t));
    for (uint32_t at = 0, next = 0; same && at < program->literals_count; ++at) {
        c->copy->moves.items[at] = at == next ? at : INSIDE;
        next += at == next ? (uint32_t)drs_text_words((uint64_t)program->literals[at + 1]) : 0;
    }
    return true;
}

static bool reach_roots(const copier *c)
{
    const drift_scripts *s = c->s;
    bool reached = true;
    for (uint32_t i = 0; reached && i < s->holds->count; ++i) {
        const drs_hold *hold = drift_state_read(s->holds, i);
        reached = hold->record == 0 || reach(c, hold->record, DRS_RECORD, DRS_NONE);
    }
    for (uint32_t i = 0; reached && i < s->tasks->count; ++i) {
        const drs_task *task = drs_task_at(s, i);
        const uint32_t old = type_at(c, task->frame);
        if (task->wait >= DRS_WAIT_MACHINE) {
            reached = (task->frame == 0 && task->wait <= DRS_WAIT_ENDED) || refuse_damage(c);
        } else if (old == DRS_NONE || c->old.types[old].kind != DRS_FRAME ||
                   new_type(c, old) != DRS_NONE) {
            reached = reach(c, task->frame, DRS_FRAME, DRS_NONE);
        } else {
            c->copy->moves.items[task->frame] = INSIDE;
            c->copy->rearranged = true;
        }
    }
    return reached;
}

bool drs_copy_heap(drift_scripts *s, drift_error *error)
{
    drift_arena arena = {.allocator = s->desc.allocator};
    copier c = {s,
                &s->copy,
                s->program,
                .heap = s->heap->records,
                .top = drs_header_of(s)->top,
                .error = error};
    bool copied = drs_read_layout(s, &arena, &c.old, error) && start(&c) && reach_roots(&c);
    for (uint32_t next = 0; copied && next < s->copy.waiting.count; ++next) {
        const uint32_t from = s->copy.waiting.items[next];
        const uint32_t to = s->copy.moves.items[from];
        const uint32_t index = type_at(&c, from);
        const drs_type *old = &c.old.types[index];
        const drs_type *type = &c.program->types[new_type(&c, index)];
        s->copy.rearranged |= old->body != type->body;
        copied = (type->kind >= DRS_LIST ? copy_list : copy_record)(&c, old, type, from, to);
    }
    drift_arena_release(&arena);
    return copied;
}

uint32_t drs_moved(const drift_scripts *s, uint32_t address)
{
    return s->copy.moves.items[address] == INSIDE ? 0 : s->copy.moves.items[address];
}
