// The state keeps the types that its heap is laid out by, so any later program can read it.
#include "base/hash.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

static void store(drift_state_array *array, const void *records, uint32_t count)
{
    drift_state_resize(array, 0);
    drift_state_resize(array, count);
    if (count > 0) {
        memcpy(array->records, records, (size_t)count * array->record_size);
    }
}

void drs_store_layout(drift_scripts *s)
{
    const drift_program *program = s->program;
    store(s->types, program->types, program->types_count);
    store(s->members, program->members, program->members_count);
    store(s->type_texts, program->texts, program->type_text_size);
    store(s->shape, &program->shape, 1);
}

static uint64_t key_of(const char *id, uint64_t owner)
{
    return drift_hash_bytes(id, strlen(id), owner);
}

drs_type_index drs_index_types(drift_arena *arena, const drs_type *types, uint32_t count,
                               const char *texts)
{
    uint32_t size = 1;
    while (size / 4 < count) {
        size *= 2;
    }
    const drs_type_index index = {DRIFT_ARENA_NEW(arena, int64_t, count),
                                  DRIFT_ARENA_NEW(arena, uint32_t, size), size - 1};
    for (uint32_t place = 0; place < size; ++place) {
        index.places[place] = DRS_NONE;
    }
    for (uint32_t i = 0; i < count; ++i) {
        // With no sign, which the fingerprint might take for a NaN's.
        index.keys[i] = types[i].kind == DRS_TEXT
                            ? DRS_TEXT
                            : (int64_t)(key_of(texts + types[i].id, types[i].kind) >> 1);
        uint32_t *place = &index.places[drs_place_of_key(&index, index.keys[i])];
        *place = *place == DRS_NONE ? i : *place;
    }
    return index;
}

bool drs_descends(const drs_type *types, uint32_t type, uint32_t base)
{
    for (uint32_t steps = 0; type != base && type != DRS_NONE && steps <= DRIFT_SCRIPT_MAX_NESTING;
         ++steps) {
        type = types[type].base;
    }
    return type == base;
}

static bool holds(const drift_state_array *array, const void *records, uint32_t count)
{
    return array->count == count &&
           (count == 0 || memcmp(array->records, records, (size_t)count * array->record_size) == 0);
}

static bool member_is_sound(const drift_scripts *s, const drs_type *type, const drs_member *member)
{
    if (member->name >= s->type_texts->count || member->id >= s->type_texts->count) {
        return false;
    }
    if (member->type >= s->types->count) {
        return member->type == DRS_NONE && drs_has_variants(type->kind);
    }
    const uint64_t end =
        (uint64_t)member->offset + ((const drs_type *)s->types->records)[member->type].size;
    return type->kind == DRS_LIST || type->kind == DRS_MAP
               ? end <= type->body
               : member->offset > 0 &&
                     end <= (drs_has_variants(type->kind) ? type->size : 1 + (uint64_t)type->body);
}

static bool type_is_sound(const drift_scripts *s, const drs_type *type, uint32_t first_member)
{
    const uint32_t lanes = type->kind == DRS_QUAT ? 4 : 2 + type->kind - DRS_VEC2;
    const uint32_t size = drs_is_vector(type->kind) ? lanes : type->kind != DRS_NOTHING;
    bool sound = type->kind < DRS_KINDS && type->name < s->type_texts->count &&
                 type->id < s->type_texts->count &&
                 (drs_has_variants(type->kind) ? type->size - 1 < DRS_MAX_VALUE_WORDS
                                               : type->size == size) &&
                 (type->base < s->types->count || type->base == DRS_NONE) &&
                 type->first_member == first_member &&
                 type->member_count <= s->members->count - first_member &&
                 type->body < INT32_MAX / 2 && (type->kind < DRS_FRAME || type->body > 0);
    for (uint32_t i = 0; sound && i < type->member_count; ++i) {
        sound =
            member_is_sound(s, type, (const drs_member *)s->members->records + first_member + i);
    }
    return sound;
}

static bool is_sound(const drift_scripts *s, const drs_layout *layout)
{
    bool sound = s->type_texts->count > 0 && layout->texts[s->type_texts->count - 1] == 0;
    for (uint32_t i = 0, members = 0; sound && i < layout->type_count;
         members += layout->types[i++].member_count) {
        sound = type_is_sound(s, &layout->types[i], members);
    }
    return sound;
}

static void match(const drift_program *program, const int64_t *keys, drs_layout *layout,
                  drift_map *found)
{
    for (uint32_t i = 0; i < layout->type_count; ++i) {
        const drs_type *type = &layout->types[i];
        layout->new_types[i] = DRS_NONE;
        for (uint32_t member = type->first_member; member < type->first_member + type->member_count;
             ++member) {
            drift_map_set(found, key_of(layout->texts + layout->members[member].id, i), member);
        }
    }
    for (uint32_t i = 0; i < program->types_count; ++i) {
        const drs_type *type = &program->types[i];
        const uint32_t old = drs_type_with_key(&layout->index, keys[i]);
        const bool known = old != DRS_NONE && layout->types[old].kind == type->kind;
        for (uint32_t member = type->first_member; member < type->first_member + type->member_count;
             ++member) {
            uint32_t *same = &layout->old_members[member];
            if (!known ||
                !drift_map_find(found, key_of(program->texts + program->members[member].id, old),
                                same) ||
                *same - layout->types[old].first_member >= layout->types[old].member_count) {
                *same = DRS_NONE;
            }
        }
        if (known) {
            layout->new_types[old] = i;
        }
    }
}

bool drs_read_layout(const drift_scripts *s, drift_arena *arena, drs_layout *layout,
                     drift_error *error)
{
    const drift_program *program = s->program;
    *layout = (drs_layout){s->types->records, s->members->records, s->type_texts->records,
                           s->types->count, .index = s->bound.types};
    const bool same = drs_is_up_to_date(s);
    if (same ? !holds(s->types, program->types, program->types_count) ||
                   !holds(s->members, program->members, program->members_count) ||
                   !holds(s->type_texts, program->texts, program->type_text_size)
             : !is_sound(s, layout)) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "script.types is impossible");
    }
    if (!same) {
        drift_map found = {.allocator = arena->allocator};
        layout->new_types = DRIFT_ARENA_NEW(arena, uint32_t, layout->type_count);
        layout->old_members = DRIFT_ARENA_NEW(arena, uint32_t, program->members_count);
        layout->index = drs_index_types(arena, layout->types, layout->type_count, layout->texts);
        match(program, s->bound.types.keys, layout, &found);
        drift_map_release(&found);
    }
    return true;
}
