// The functions that need no import. A script's own function of the same name comes first.
#include "sim/script/compiler/checker.h"

static drs_type_info *check_some(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    drs_type_info *type = expected && expected->kind == DRS_OPTION ? expected : NULL;
    if (type) {
        drs_check_as(c, node->items, drs_payload(type), 227, "what it carries");
    } else {
        type = drs_type_of(
            c, DRS_OPTION,
            drs_check_value(c, node->items, expected == c->unknown ? expected : NULL), NULL, node);
    }
    return type == c->unknown ? type
                              : drs_make_variant(c, node, type, &type->members[DRS_TAG_SOME]);
}

static drs_type_info *check_result(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    if (!expected || expected->kind != DRS_RESULT) {
        if (expected != c->unknown) {
            DRS_REPORT(c, 226, node, "%s",
                       expected
                           ? drift_arena_print(&c->arena, "`%s` is a result, but this must be %s",
                                               node->name->text, expected->name)
                       : c->routine->result->kind == DRS_RESULT
                           ? "nothing says which result this is\nto return it, write `return` first"
                           : "nothing says which result this is\ngive it a type, as in `let "
                             "r: Result<f32, String> = Ok(1)`");
        }
        return drs_check_loosely(c, node->items);
    }
    drs_member_info *variant = drs_find_member(expected, node->name);
    drs_check_as(c, node->items, variant->type, 227, "what it carries");
    return drs_make_variant(c, node, expected, variant);
}

static drs_type_info *check_vector(drs_compiler *c, drs_node *node, drs_type_info *type)
{
    bool known = true;
    DRS_EACH(lane, node)
    {
        if (!drs_is_float(drs_check_value(c, lane, NULL)->kind)) {
            drs_require_type(c, lane, drs_primitive(c, DRS_F32), 263, "each part");
        }
        known &= lane->kind == DRS_NODE_CONSTANT;
    }
    drs_word *word = known ? drs_make_constant(c, node, type) : NULL;
    for (const drs_node *lane = node->items; known && lane; lane = lane->next) {
        *word++ = *lane->words;
    }
    return type;
}

typedef enum operand {
    OPERAND_NONE,
    OPERAND_INDEX,
    OPERAND_ITEM, // or a map's key
} operand;

typedef enum outcome {
    GIVES_NOTHING,
    GIVES_COUNT,
    GIVES_TRUTH,
    GIVES_ITEM,
    GIVES_MAYBE_ITEM, // or a map's value
    GIVES_MAYBE_INDEX,
} outcome;

typedef struct collection_function {
    bool takes_map, changes;
    operand operands[2];
    outcome gives;
} collection_function;

static const collection_function collection_functions[] = {
    [0] = {true, false, {OPERAND_NONE}, GIVES_COUNT},
    [DRS_WORD_PUSH - DRS_WORD_LEN] = {false, true, {OPERAND_ITEM}, GIVES_NOTHING},
    [DRS_WORD_POP - DRS_WORD_LEN] = {false, true, {OPERAND_NONE}, GIVES_MAYBE_ITEM},
    [DRS_WORD_INSERT - DRS_WORD_LEN] = {false, true, {OPERAND_INDEX, OPERAND_ITEM}, GIVES_NOTHING},
    [DRS_WORD_REMOVE_AT - DRS_WORD_LEN] = {false, true, {OPERAND_INDEX}, GIVES_ITEM},
    [DRS_WORD_REMOVE - DRS_WORD_LEN] = {true, true, {OPERAND_ITEM}, GIVES_TRUTH},
    [DRS_WORD_CLEAR - DRS_WORD_LEN] = {true, true, {OPERAND_NONE}, GIVES_NOTHING},
    [DRS_WORD_INDEX_OF - DRS_WORD_LEN] = {false, false, {OPERAND_ITEM}, GIVES_MAYBE_INDEX},
    [DRS_WORD_HAS - DRS_WORD_LEN] = {true, false, {OPERAND_ITEM}, GIVES_TRUTH},
    [DRS_WORD_GET - DRS_WORD_LEN] = {true, false, {OPERAND_ITEM}, GIVES_MAYBE_ITEM},
};

static drs_type_info *result_of(drs_compiler *c, const drs_node *node, outcome gives,
                                drs_type_info *item)
{
    drs_type_info *count = drs_primitive(c, DRS_U32);
    return gives == GIVES_COUNT   ? count
           : gives == GIVES_TRUTH ? drs_primitive(c, DRS_BOOL)
           : gives == GIVES_ITEM  ? item
           : gives == GIVES_NOTHING
               ? drs_primitive(c, DRS_NOTHING)
               : drs_type_of(c, DRS_OPTION, gives == GIVES_MAYBE_ITEM ? item : count, NULL, node);
}

static drs_type_info *check_collection_call(drs_compiler *c, drs_node *node)
{
    const drs_name *name = node->name;
    const collection_function *function = &collection_functions[name->word - DRS_WORD_LEN];
    if (!drs_check_count(c, node, name->text, 1 + !!function->operands[0] + !!function->operands[1],
                         262)) {
        return c->unknown;
    }
    const drs_type_info *type = drs_check_value(c, node->items, NULL);
    if (type->kind != DRS_LIST && (type->kind != DRS_MAP || !function->takes_map)) {
        if (type != c->unknown) {
            DRS_REPORT(c, 246, node->items, "`%s` takes a list%s, but this is %s%s", name->text,
                       function->takes_map ? " or a map" : "", type->name,
                       type->kind == DRS_TEXT  ? "\n\"std/text\" has what a String needs"
                       : type->kind == DRS_MAP ? "\nset a map's value with `map[key] = value`"
                                               : "");
        }
        return drs_check_loosely(c, node->items->next);
    }
    if (function->changes) {
        drs_require_mutable(c, node->items, true);
    }
    const operand *kind = function->operands;
    for (drs_node *argument = node->items->next; argument; argument = argument->next) {
        const bool index =
            *kind++ == OPERAND_INDEX || (name->word == DRS_WORD_GET && type->kind == DRS_LIST);
        drs_check_as(c, argument, index ? drs_primitive(c, DRS_U32) : type->members[0].type,
                     index ? 247 : 245,
                     index                   ? "an index"
                     : type->kind == DRS_MAP ? "a key"
                                             : "the item");
    }
    return result_of(c, node, function->gives, type->members[type->member_count - 1].type);
}

static void check_assertion(drs_compiler *c, drs_node *node)
{
    drs_node *condition = node->items;
    const char *text = drift_arena_print(&c->arena, "the assertion `%.*s` is false",
                                         (int)(condition->end - condition->start),
                                         c->unit->source.text + condition->start);
    drs_check_as(c, condition, drs_primitive(c, DRS_BOOL), 255, "what is asserted");
    if (condition->next) {
        drs_check_format(c, node, condition->next);
    } else {
        node->index = drs_add_pieces(c, &text, NULL, 0, DRS_NONE);
    }
    node->right = condition;
    node->items = condition->next ? condition->next->next : NULL;
}

static void check_comparison(drs_compiler *c, drs_node *node)
{
    static const char *const texts[] = {"this is ", ", but should be ", ""};
    const bool backwards = drs_takes_type_from_other(node->items);
    drs_node *first = backwards ? node->items->next : node->items;
    drs_check_value(c, first, NULL);
    drs_type_info *type = drs_require_something(c, first);
    drs_check_as(c, backwards ? node->items : node->items->next, type, 258,
                 "like the other, this value");
    node->index = drs_add_pieces(c, texts, (drs_type_info *[]){type, type}, 2, DRS_EVERY_DIGIT);
}

static drs_type_info *check_telling(drs_compiler *c, drs_node *node)
{
    const drs_keyword word = node->name->word;
    if (word == DRS_WORD_ASSERT_EQUAL) {
        if (drs_check_count(c, node, node->name->text, 2, 262)) {
            check_comparison(c, node);
        }
    } else if (node->count == 0) {
        drs_check_count(c, node, node->name->text, 1, 262);
    } else if (word == DRS_WORD_ASSERT) {
        check_assertion(c, node);
    } else if (node->count == 1 && node->items->kind != DRS_NODE_STRING) {
        static const char *const nothing[] = {"", ""};
        drs_type_info *type = drs_check_value(c, node->items, NULL);
        drs_require_something(c, node->items);
        node->index = drs_add_pieces(c, nothing, &type, 1, DRS_NONE);
    } else {
        drs_check_format(c, node, node->items);
        node->items = node->items->next;
    }
    if (word == DRS_WORD_FORMAT) {
        drs_note_allocation(c, node, "`format`");
    }
    return drs_primitive(c, word == DRS_WORD_FORMAT ? DRS_TEXT : DRS_NOTHING);
}

drs_type_info *drs_check_built_in(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    node->kind = DRS_NODE_BUILT_IN;
    node->name = node->left->name;
    const drs_keyword word = node->name->word;
    if (word >= DRS_WORD_VEC2) {
        drs_type_info *type = drs_primitive(c, DRS_VEC2 + (word - DRS_WORD_VEC2));
        return drs_check_count(c, node, node->name->text, type->size, 262)
                   ? check_vector(c, node, type)
                   : type;
    }
    if (word == DRS_WORD_HAS && node->count == 1) {
        return drs_check_presence(c, node);
    }
    if (word >= DRS_WORD_LEN) {
        return word >= DRS_WORD_FORMAT ? check_telling(c, node) : check_collection_call(c, node);
    }
    drs_note_allocation(c, node, drift_arena_print(&c->arena, "`%s`", node->name->text));
    return !drs_check_count(c, node, node->name->text, 1, 262) ? c->unknown
           : word == DRS_WORD_SOME                             ? check_some(c, node, expected)
                                                               : check_result(c, node, expected);
}
