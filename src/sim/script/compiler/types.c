// Types: making, naming, measuring and comparing them.
#include "sim/script/compiler/compiler.h"

#include <string.h>

enum {
    DEEPEST_TYPE = 32
};

static void measure(drs_compiler *c, drs_type_info *type, uint32_t depth);

drs_type_info *drs_type_create(drs_compiler *c, drs_kind kind, const char *name, const char *id)
{
    drs_type_info *type = DRS_NEW(c, drs_type_info);
    *type = (drs_type_info){
        .kind = kind, .index = c->types.count, .size = 1, .name = name, .id = id, .classes = "i"};
    DRS_PUSH(c, types, type);
    return type;
}

void drs_make_primitives(drs_compiler *c)
{
    static const char *const classes[] = {
        [DRS_F32] = "f",     [DRS_F64] = "f",     [DRS_VEC2] = "ff", [DRS_VEC3] = "fff",
        [DRS_VEC4] = "ffff", [DRS_QUAT] = "ffff", [DRS_NOTHING] = ""};
    for (drs_kind kind = 0; kind <= DRS_NOTHING; ++kind) {
        const char *name =
            kind == DRS_NOTHING ? "nothing" : drs_word_name(c, DRS_WORD_I8 + (uint32_t)kind)->text;
        drs_type_info *type = drs_type_create(c, kind, name, name);
        type->classes = classes[kind] ? classes[kind] : type->classes;
        type->size = (uint32_t)strlen(type->classes);
    }
    c->unknown = drs_type_create(c, DRS_HANDLE, "?", "?");
    c->any_float = drs_type_create(c, DRS_HANDLE, "float", "?float");
    c->any_vector = drs_type_create(c, DRS_HANDLE, "vector", "?vector");
    c->any_event = drs_type_create(c, DRS_HANDLE, "an event", "?event");
}

static const char *spell(drs_compiler *c, drs_kind kind, const char *first, const char *second)
{
    return kind == DRS_OPTION ? drift_arena_print(&c->arena, "%s?", first)
           : kind == DRS_LIST
               ? drift_arena_print(&c->arena, "List<%s>", first)
               : drift_arena_print(&c->arena, "%s<%s, %s>", kind == DRS_MAP ? "Map" : "Result",
                                   first, second);
}

static drs_member_info make_member(drs_compiler *c, drs_keyword word, drs_type_info *type,
                                   uint32_t tag)
{
    drs_name *name = drs_word_name(c, word);
    return (drs_member_info){.name = name, .id = name->text, .type = type, .tag = tag};
}

static void give_members(drs_compiler *c, drs_type_info *type, drs_type_info *first,
                         drs_type_info *second)
{
    drs_member_info *members = type->members = DRIFT_ARENA_NEW(&c->arena, drs_member_info, 2);
    type->member_count = type->kind == DRS_LIST ? 1 : 2;
    if (type->kind == DRS_OPTION) {
        members[0] = make_member(c, DRS_WORD_NONE, NULL, 0);
        members[1] = make_member(c, DRS_WORD_SOME, first, DRS_TAG_SOME);
    } else if (type->kind == DRS_RESULT) {
        members[0] = make_member(c, DRS_WORD_OK, first, DRS_TAG_OK);
        members[1] = make_member(c, DRS_WORD_ERR, second, DRS_TAG_ERR);
    } else {
        members[0] = make_member(c, DRS_WORD_AT, first, 0);
        members[1] = make_member(c, DRS_WORD_GET, second, 0);
        members[1].offset = 1;
    }
}

static bool can_be_key(const drs_type_info *type)
{
    return drs_is_integer(type->kind) || type->kind == DRS_BOOL || type->kind == DRS_ENTITY ||
           type->kind == DRS_TEXT || type->kind == DRS_HANDLE || drs_is_plain_enum(type);
}

static bool can_hold(drs_compiler *c, drs_kind kind, const drs_type_info *first,
                     const drs_type_info *second, const drs_node *where)
{
    if (first->kind == DRS_NOTHING || second->kind == DRS_NOTHING) {
        DRS_REPORT(c, 208, where, "this has no value to keep");
    } else if (kind == DRS_MAP && !can_be_key(first)) {
        DRS_REPORT(c, 610, where,
                   "%s cannot be a map's key\na key is a whole number, bool, String, Entity or "
                   "enum without payloads",
                   first->name);
    } else if (first->depth + second->depth >=
               DEEPEST_TYPE * (first == second && kind != DRS_RESULT ? 2u : 1u)) {
        DRS_REPORT(c, 600, where, "this type has more than %d parts, which is the limit",
                   DEEPEST_TYPE);
    } else {
        return true;
    }
    return false;
}

drs_type_info *drs_type_of(drs_compiler *c, drs_kind kind, drs_type_info *first,
                           drs_type_info *second, const drs_node *where)
{
    const bool paired = second;
    second = paired ? second : first;
    const uint64_t key = (uint64_t)kind << 56 | (uint64_t)first->index << 28 | second->index;
    uint32_t index;
    if (drift_map_find(&c->types_by_parts, key, &index)) {
        return c->types.items[index];
    }
    if (first == c->unknown || second == c->unknown || !can_hold(c, kind, first, second, where)) {
        return c->unknown;
    }
    drs_type_info *type = drs_type_create(c, kind, spell(c, kind, first->name, second->name),
                                          spell(c, kind, first->id, second->id));
    type->depth = first->depth + (paired ? second->depth : 0) + 1;
    type->unit = c->unit;
    type->declaration = where;
    give_members(c, type, first, second);
    drift_map_set(&c->types_by_parts, key, type->index);
    if (c->measuring) {
        measure(c, type, 0);
    }
    return type;
}

static drs_type_info *resolve_generic(drs_compiler *c, drs_node *written)
{
    const drs_keyword word = written->name->word;
    const uint32_t wanted = word == DRS_WORD_LIST ? 1 : 2;
    if (written->count != wanted) {
        DRS_REPORT(c, word == DRS_WORD_RESULT ? 218 : 243, written,
                   "`%s` takes %s, but has %u\nwrite it as `%s`", written->name->text,
                   wanted == 1 ? "one type" : "two types", written->count,
                   word == DRS_WORD_LIST  ? "List<T>"
                   : word == DRS_WORD_MAP ? "Map<Key, Value>"
                                          : "Result<T, Error>");
        return c->unknown;
    }
    drs_type_info *first = drs_resolve_type(c, written->items, false);
    drs_type_info *second = wanted == 2 ? drs_resolve_type(c, written->items->next, false) : NULL;
    return drs_type_of(c,
                       word == DRS_WORD_LIST  ? DRS_LIST
                       : word == DRS_WORD_MAP ? DRS_MAP
                                              : DRS_RESULT,
                       first, second, written);
}

static const char *advise_type(drs_compiler *c, const drs_name *wrong)
{
    const char *advice = drs_advise_type_word(wrong);
    advice = advice ? advice : drs_advise_import(c, DRS_SPACE_TYPE, wrong);
    advice = advice ? advice : drs_advise_import(c, DRS_SPACE_EVENT, wrong);
    if (advice) {
        return advice;
    }
    drift_suggestion *suggestion = drs_suggest(c, wrong);
    drs_offer_names(c, suggestion, DRS_SPACE_TYPE);
    for (drs_kind kind = 0; kind < DRS_NOTHING; ++kind) {
        drift_suggestion_offer(suggestion, drs_primitive(c, kind)->name);
    }
    for (drs_keyword word = DRS_WORD_LIST; word <= DRS_WORD_RESULT; ++word) {
        drift_suggestion_offer(suggestion, drs_word_name(c, word)->text);
    }
    return drs_near_advice(c, suggestion);
}

// NULL if it is none of the plain ones.
static drs_type_info *find_type(drs_compiler *c, const drs_name *name)
{
    const drs_symbol *symbol = drs_find(c, DRS_SPACE_TYPE, name);
    symbol = symbol ? symbol : drs_find(c, DRS_SPACE_EVENT, name);
    const bool in_signature = c->unit->index == DRS_NONE;
    return symbol ? symbol->type
           : name->word >= DRS_WORD_I8 && name->word <= DRS_WORD_QUAT_TYPE
               ? drs_primitive(c, name->word - DRS_WORD_I8)
           : in_signature && name->word == DRS_WORD_FLOAT     ? c->any_float
           : in_signature && name->word == DRS_WORD_VECTOR    ? c->any_vector
           : in_signature && strcmp(name->text, "Event") == 0 ? c->any_event
                                                              : NULL;
}

drs_type_info *drs_resolve_type(drs_compiler *c, drs_node *written, bool parameter)
{
    if (written->kind == DRS_NODE_OPTION_TYPE) {
        return drs_type_of(c, DRS_OPTION, drs_resolve_type(c, written->left, false), NULL, written);
    }
    const drs_name *name = written->name;
    drs_type_info *type = find_type(c, name);
    if (!type && name->word >= DRS_WORD_LIST && name->word <= DRS_WORD_RESULT) {
        return resolve_generic(c, written);
    }
    if (!type) {
        DRS_REPORT_NAME(c, 204, written, "there is no type `%s`%s", name->text,
                        advise_type(c, name));
    } else if (written->count > 0) {
        DRS_REPORT(c, 204, written, "`%s` takes no types between `<` and `>`", name->text);
    } else if (type->component && !parameter) {
        DRS_REPORT(c, 248, written,
                   "the component `%s` is not a value, so only a parameter can be one\nkeep its "
                   "`Entity` instead",
                   name->text);
    } else {
        return type;
    }
    return c->unknown;
}

static void refuse_size(drs_compiler *c, drs_type_info *type, bool endless)
{
    drs_unit *unit = c->unit;
    c->unit = type->unit;
    DRS_REPORT(
        c, 600, type->declaration, "%s %s\nput its payload in a record or a list", type->name,
        endless ? "holds itself, so it would have no end"
                : drift_arena_print(&c->arena, "takes more than %d numbers, which is the limit",
                                    DRS_MAX_VALUE_WORDS));
    c->unit = unit;
}

static void measure(drs_compiler *c, drs_type_info *type, uint32_t depth)
{
    if (type->measured == DRS_DONE || !drs_has_variants(type->kind)) {
        return;
    }
    if (type->measured == DRS_UNDER_WAY || depth > DRS_MAX_VALUE_WORDS) {
        refuse_size(c, type, type->measured == DRS_UNDER_WAY);
        type->measured = DRS_DONE;
        return;
    }
    type->measured = DRS_UNDER_WAY;
    uint32_t size = 1;
    for (uint32_t i = 0; i < type->member_count; ++i) {
        drs_member_info *variant = &type->members[i];
        if (variant->type) {
            measure(c, variant->type, depth + 1);
            variant->offset = size;
            size += variant->type->size;
        }
    }
    type->measured = DRS_DONE;
    if (size > DRS_MAX_VALUE_WORDS) {
        refuse_size(c, type, false);
        return;
    }
    char *classes = memset(drift_arena_take(&c->arena, size + 1, 1), 'i', size);
    for (uint32_t i = 0; i < type->member_count; ++i) {
        const drs_member_info *variant = &type->members[i];
        if (variant->type) {
            memcpy(classes + variant->offset, variant->type->classes, variant->type->size);
        }
    }
    type->size = size;
    type->classes = classes;
}

void drs_measure_types(drs_compiler *c)
{
    c->measuring = true;
    for (uint32_t i = 0; i < c->types.count; ++i) {
        measure(c, c->types.items[i], 0);
    }
    for (uint32_t i = 0; i < c->types.count; ++i) {
        const drs_type_info *type = c->types.items[i];
        for (uint32_t field = 0, offset = 1; type->kind == DRS_RECORD && field < type->member_count;
             ++field) {
            type->members[field].offset = offset;
            offset += type->members[field].type->size;
        }
    }
}

uint32_t drs_body_size(const drs_type_info *type)
{
    uint32_t size = 0;
    for (uint32_t i = 0; drs_is_reference(type->kind) && i < type->member_count; ++i) {
        size += type->members[i].type->size;
    }
    return size;
}

bool drs_type_fits(const drs_compiler *c, const drs_type_info *from, const drs_type_info *to)
{
    if (from == to || from == c->unknown || to == c->unknown) {
        return true;
    }
    if (from->kind == to->kind && (to->kind == DRS_OPTION || to->kind == DRS_RESULT)) {
        return drs_type_fits(c, from->members[1].type, to->members[1].type) &&
               (to->kind == DRS_OPTION ||
                drs_type_fits(c, from->members[0].type, to->members[0].type));
    }
    return from->base ? drs_type_fits(c, from->base, to)
                      : from == drs_primitive(c, DRS_ENTITY) && to->kind == DRS_F64;
}

bool drs_is_plain_enum(const drs_type_info *type)
{
    if (type->kind != DRS_ENUM) {
        return type->kind == DRS_HOST_ENUM;
    }
    // By its source, since it may be asked before the payloads are known.
    DRS_EACH(variant, type->declaration)
    {
        if (variant->written) {
            return false;
        }
    }
    return true;
}

drs_member_info *drs_find_member(const drs_type_info *type, const drs_name *name)
{
    for (uint32_t i = 0; i < type->member_count; ++i) {
        if (type->members[i].name == name) {
            return &type->members[i];
        }
    }
    return NULL;
}

const char *drs_advise_member(drs_compiler *c, const drs_type_info *type, const drs_name *wrong)
{
    drift_suggestion *suggestion = drs_suggest(c, wrong);
    for (uint32_t i = 0; i < type->member_count && !drs_has_said_enough(c); ++i) {
        drift_suggestion_offer(suggestion, type->members[i].name->text);
    }
    return drs_advice(c, suggestion);
}
