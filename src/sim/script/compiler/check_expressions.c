// Names, and what every kind of expression shares.
#include "sim/script/compiler/checker.h"

#include <string.h>

drs_deed *drs_note(drs_compiler *c, drs_node *node)
{
    DRS_PUSH(c, deeds, (drs_deed){.node = node, .owner = c->routine});
    return &c->deeds.items[c->deeds.count - 1];
}

void drs_note_allocation(drs_compiler *c, drs_node *node, const char *what)
{
    drs_deed *deed = drs_note(c, node);
    deed->what = what;
    deed->effects = DRS_EFFECT_ALLOCATES;
}

// NULL if it names no type, module or variant.
static const char *advise_misuse(drs_compiler *c, const drs_name *name)
{
    const drs_symbol *symbol = drs_find(c, DRS_SPACE_TYPE, name);
    if (symbol && symbol->type->kind == DRS_RECORD) {
        return drift_arena_print(&c->arena,
                                 "\nthat is a record's type; make one with `%s { field: value }`",
                                 name->text);
    }
    if (symbol && symbol->type->component) {
        return drift_arena_print(&c->arena, "\nthat is a component; reach an entity's as in `e.%s`",
                                 name->text);
    }
    if (symbol || drs_find(c, DRS_SPACE_LIBRARY, name)) {
        return "\nthat names a type or a module, so a dot and one of its names must follow";
    }
    for (uint32_t i = 0; i < c->types.count; ++i) {
        const drs_type_info *type = c->types.items[i];
        if ((type->kind == DRS_ENUM || type->kind == DRS_HOST_ENUM) &&
            drs_find_member(type, name)) {
            return drift_arena_print(&c->arena, "\nwrite `%s.%s`", type->name, name->text);
        }
    }
    return name->word == DRS_WORD_WORLD ? "\nonly a system, a handler and a state have one "
                                          "unasked; add a parameter `world: World`"
                                        : NULL;
}

static const char *advise_name(drs_compiler *c, const drs_name *name)
{
    if (drs_has_said_enough(c)) {
        return "";
    }
    const char *advice = advise_misuse(c, name);
    advice = advice ? advice : drs_advise_word(name);
    advice = advice ? advice : drs_advise_import(c, DRS_SPACE_CONSTANT, name);
    advice = advice ? advice : drs_advise_import(c, DRS_SPACE_TYPE, name);
    advice = advice ? advice : drs_advise_library(c, name);
    if (advice) {
        return advice;
    }
    drift_suggestion *suggestion = drs_suggest(c, name);
    for (const drs_local *local = c->innermost; local; local = local->outer) {
        if (!strchr(local->name->text, ' ')) {
            drift_suggestion_offer(suggestion, local->name->text);
        }
    }
    drs_offer_names(c, suggestion, DRS_SPACE_CONSTANT);
    drs_offer_names(c, suggestion, DRS_SPACE_FUNCTION);
    drs_offer_names(c, suggestion, DRS_SPACE_TYPE);
    drs_offer_names(c, suggestion, DRS_SPACE_LIBRARY);
    drift_suggestion_offer(suggestion, "true");
    drift_suggestion_offer(suggestion, "false");
    drift_suggestion_offer(suggestion, "none");
    for (drs_keyword word = DRS_WORD_SOME; word < DRS_WORD_COUNT; ++word) {
        drift_suggestion_offer(suggestion, drs_word_name(c, word)->text);
    }
    return drs_near_advice(c, suggestion);
}

drs_type_info *drs_refuse_name(drs_compiler *c, const drs_node *node)
{
    DRS_REPORT(c, 205, node, "there is nothing called `%s` here%s", node->name->text,
               advise_name(c, node->name));
    return c->unknown;
}

static drs_type_info *check_none(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    if (expected && expected->kind == DRS_OPTION) {
        return drs_make_variant(c, node, expected, &expected->members[0]);
    }
    if (expected != c->unknown) {
        DRS_REPORT(c, 224, node, "%s",
                   expected
                       ? drift_arena_print(&c->arena, "`none` is an option, but this must be %s",
                                           expected->name)
                       : "nothing says which option this `none` is\ngive it a type, as in `let x: "
                         "f32? = none`");
    }
    return c->unknown;
}

static drs_type_info *check_name(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    const drs_name *name = node->name;
    if (name->local) {
        node->kind = DRS_NODE_LOCAL;
        node->local = name->local;
        return node->local->type;
    }
    if (name->word == DRS_WORD_TRUE || name->word == DRS_WORD_FALSE) {
        drs_make_constant(c, node, drs_primitive(c, DRS_BOOL))->whole = name->word == DRS_WORD_TRUE;
        return node->type;
    }
    drs_symbol *constant = drs_find(c, DRS_SPACE_CONSTANT, name);
    if (constant) {
        drs_settle_constant(c, constant);
        node->kind = constant->type == c->unknown ? DRS_NODE_BROKEN : DRS_NODE_CONSTANT;
        node->words = constant->declaration->right->words;
        node->named_constant = true;
        node->written = constant->declaration->written;
        return constant->type;
    }
    if (name->word == DRS_WORD_WORLD && drs_has_unsaid_world(c->routine)) {
        drs_make_constant(c, node, c->world);
        return c->world;
    }
    if (name->word == DRS_WORD_NONE) {
        return check_none(c, node, expected);
    }
    if (drs_find(c, DRS_SPACE_TASK, name)) {
        DRS_REPORT(c, 264, node,
                   "`%s` is a task, which is not a value\nstart it with `spawn %s(...)`",
                   name->text, name->text);
        return c->unknown;
    }
    if (drs_find(c, DRS_SPACE_FUNCTION, name)) {
        DRS_REPORT(c, 264, node,
                   "`%s` is a function, which is not a value\nto call it, write `%s(...)`",
                   name->text, name->text);
        return c->unknown;
    }
    return drs_refuse_name(c, node);
}

// The brackets have done their work, once it is known that they were there.
static drs_type_info *check_group(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    drs_node *next = node->next;
    *node = *node->left;
    node->next = next;
    return drs_check(c, node, expected);
}

static drs_type_info *check(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    switch (node->kind) {
    case DRS_NODE_NUMBER:
        return drs_check_number(c, node, node->number, expected);
    case DRS_NODE_STRING:
        drs_make_constant(c, node, drs_primitive(c, DRS_TEXT))->whole = drs_literal(c, node->name);
        return node->type;
    case DRS_NODE_NAME:
        return check_name(c, node, expected);
    case DRS_NODE_GROUP:
        return check_group(c, node, expected);
    case DRS_NODE_LIST:
    case DRS_NODE_MAP:
        return drs_check_collection(c, node, expected);
    case DRS_NODE_RECORD:
        return drs_check_record(c, node, NULL);
    case DRS_NODE_MATCH:
        return drs_check_match(c, node, expected);
    case DRS_NODE_UNARY:
        return drs_check_unary(c, node, expected);
    case DRS_NODE_BINARY:
        return drs_check_binary(c, node);
    case DRS_NODE_MEMBER:
        return drs_check_member(c, node);
    case DRS_NODE_MAYBE:
        return drs_check_maybe(c, node);
    case DRS_NODE_INDEX:
        return drs_check_index(c, node);
    case DRS_NODE_CALL:
        return drs_check_call(c, node, expected);
    case DRS_NODE_TRY:
        return drs_check_try(c, node);
    default:
        return c->unknown;
    }
}

drs_type_info *drs_check(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    drs_type_info *type = check(c, node, expected);
    node->type = type;
    return type;
}

drs_type_info *drs_check_value(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    if (drs_check(c, node, expected)->component) {
        DRS_REPORT(c, 248, node,
                   "the component `%s` is not a value\nread one of its fields, pass it to a "
                   "parameter of that type, or ask `has(e.%s)`",
                   node->type->name, node->type->name);
        node->type = c->unknown;
    }
    return node->type;
}

drs_type_info *drs_check_loosely(drs_compiler *c, drs_node *items)
{
    for (drs_node *item = items; item; item = item->next) {
        drs_check(c, item->kind == DRS_NODE_PAIR ? item->right : item, c->unknown);
    }
    return c->unknown;
}

const char *drs_advise_conversion(drs_compiler *c, const drs_type_info *from,
                                  const drs_type_info *to)
{
    if (drs_is_number(from->kind) && drs_is_number(to->kind)) {
        return drift_arena_print(&c->arena, "\nconvert it with `%s.%s(...)`", to->name,
                                 drs_is_float(to->kind) ? "nearest" : "clamp");
    }
    if (to->kind == DRS_OPTION && drs_type_fits(c, from, drs_payload(to))) {
        return "\nwrap it in `some(...)`";
    }
    if (to->kind == DRS_RESULT && drs_type_fits(c, from, to->members[0].type)) {
        return "\nwrap it in `Ok(...)`";
    }
    if ((from->kind == DRS_OPTION && drs_type_fits(c, drs_payload(from), to)) ||
        (from->kind == DRS_RESULT && drs_type_fits(c, from->members[0].type, to))) {
        return "\nit may have no value, so take it apart with `if let`, `match` or `?`";
    }
    if (to->kind == DRS_BOOL && (drs_is_number(from->kind) || from->kind == DRS_OPTION)) {
        return from->kind == DRS_OPTION ? "\nwrite `x != none`, or take it apart with `if let`"
                                        : "\ncompare it, as in `x != 0`";
    }
    if (to->kind == DRS_TEXT && from->kind != DRS_NOTHING) {
        return "\nmake it text with `format(\"{}\", ...)`";
    }
    return strcmp(from->name, to->name) == 0
               ? drift_arena_print(&c->arena, "\nthey are %s and %s", from->id, to->id)
               : "";
}

bool drs_is_guessed(const drs_node *node)
{
    return node->type->kind == DRS_F32 &&
           (node->kind == DRS_NODE_LOCAL ? node->local->guessed
                                         : node->kind == DRS_NODE_CONSTANT && !node->written &&
                                               node->words->real == floor(node->words->real));
}

const char *drs_advise_value(drs_compiler *c, const drs_node *node, const drs_type_info *to)
{
    if (!drs_is_guessed(node) || !drs_is_number(to->kind)) {
        return drs_advise_conversion(c, node->type, to);
    }
    if (node->kind == DRS_NODE_LOCAL || node->named_constant) {
        return drift_arena_print(
            &c->arena, "\na plain number is f32, so declare it as `%s %s: %s = ...`",
            node->kind == DRS_NODE_LOCAL && node->local->mutable ? "var" : "let", node->name->text,
            to->name);
    }
    return drift_arena_print(
        &c->arena,
        "\nan operator on literals gives f32; write its result, on the right of any "
        "other operator, or name it with `let n: %s = ...`",
        to->name);
}

void drs_require_type(drs_compiler *c, drs_node *node, drs_type_info *type, uint32_t code,
                      const char *what)
{
    if (!drs_type_fits(c, node->type, type)) {
        DRS_REPORT(c, code, node, "%s must be %s, but this is %s%s", what, type->name,
                   node->type->name, drs_advise_value(c, node, type));
        node->type = c->unknown;
    } else if (node->type != c->unknown && type != c->unknown &&
               strcmp(node->type->classes, type->classes) != 0) {
        drs_node *narrow = DRS_NEW(c, drs_node);
        *narrow = *node;
        *node = (drs_node){.kind = DRS_NODE_WIDEN,
                           .start = node->start,
                           .end = node->end,
                           .left = narrow,
                           .next = node->next,
                           .type = type};
    }
}

void drs_check_as(drs_compiler *c, drs_node *node, drs_type_info *type, uint32_t code,
                  const char *what)
{
    drs_check_value(c, node, type);
    drs_require_type(c, node, type, code, what);
}

drs_type_info *drs_require_something(drs_compiler *c, drs_node *node)
{
    if (node->type->kind == DRS_NOTHING) {
        DRS_REPORT(c, 208, node,
                   "this gives no value\na function that returns one has `->` and its type");
        node->type = c->unknown;
    }
    return node->type;
}
