// Lists, maps, records and variants, and taking variants apart.
#include "sim/script/compiler/checker.h"

#include <string.h>

// The first sets `type`, unless that is expected.
static void check_item(drs_compiler *c, drs_node *item, drs_type_info **type)
{
    if (*type) {
        drs_check_as(c, item, *type, 245, "each item");
    } else {
        *type = drs_check_value(c, item, NULL);
    }
}

drs_type_info *drs_check_collection(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    const drs_kind kind = node->kind == DRS_NODE_MAP ? DRS_MAP : DRS_LIST;
    const bool guided = expected && expected->kind == kind;
    drs_type_info *first = guided                   ? expected->members[0].type
                           : expected == c->unknown ? expected
                                                    : NULL;
    drs_type_info *second = guided && kind == DRS_MAP ? expected->members[1].type : NULL;
    drs_note_allocation(c, node, kind == DRS_MAP ? "a map" : "a list");
    DRS_EACH(item, node)
    {
        check_item(c, kind == DRS_MAP ? item->left : item, &first);
        if (kind == DRS_MAP) {
            check_item(c, item->right, &second);
        }
    }
    if (!first) {
        DRS_REPORT(c, 244, node, "nothing says what this empty %s holds\n%s",
                   kind == DRS_MAP ? "map" : "list",
                   expected && expected->kind == DRS_MAP ? "an empty map is `[:]`"
                   : kind == DRS_MAP ? "give it a type, as in `var m: Map<String, f32> = [:]`"
                                     : "give it a type, as in `var xs: List<f32> = []`");
    }
    return first ? drs_type_of(c, kind, first, second, node) : c->unknown;
}

static drs_type_info *find_record(drs_compiler *c, const drs_node *node)
{
    const drs_symbol *symbol = drs_find(c, DRS_SPACE_TYPE, node->name);
    symbol = symbol ? symbol : drs_find(c, DRS_SPACE_EVENT, node->name);
    if (!symbol) {
        drift_suggestion *suggestion = drs_suggest(c, node->name);
        drs_offer_names(c, suggestion, DRS_SPACE_TYPE);
        const drs_keyword word = node->name->word;
        const char *advice = drs_advise_word(node->name);
        advice = advice ? advice : drs_advise_import(c, DRS_SPACE_TYPE, node->name);
        advice = advice ? advice : drs_advise_import(c, DRS_SPACE_EVENT, node->name);
        DRS_REPORT_NAME(c, 204, node, "there is no record `%s`%s", node->name->text,
                        word >= DRS_WORD_VEC2_TYPE && word <= DRS_WORD_QUAT_TYPE
                            ? "\na vector is made as in `vec3(1, 2, 3)`"
                        : advice ? advice
                                 : drs_near_advice(c, suggestion));
    } else if (symbol->type->kind != DRS_RECORD) {
        DRS_REPORT_NAME(
            c, symbol->type->component ? 248 : 204, node, "`%s` is not a record%s",
            node->name->text,
            symbol->type->component
                ? drift_arena_print(&c->arena, "\ngive an entity a component as in `e.%s = %s { }`",
                                    node->name->text, node->name->text)
                : "");
    } else {
        return symbol->type;
    }
    return c->unknown;
}

static void require_fields(drs_compiler *c, const drs_node *node, const drs_type_info *type,
                           const bool *given, bool event)
{
    const bool brief = event || type->unit == c->host_components;
    drift_buffer missing = {.allocator = c->allocator};
    bool defaulted = false;
    for (uint32_t i = 0; i < type->member_count; ++i) {
        if (!given[i] && !(brief && type->members[i].initial)) {
            drift_buffer_print(&missing, "%s`%s`", missing.size ? ", " : "",
                               type->members[i].name->text);
            defaulted |= type->members[i].initial != NULL;
        }
    }
    if (missing.size) {
        DRS_REPORT(
            c, event ? 271 : 228, node, "this %s lacks %s%s", type->name, missing.bytes,
            defaulted
                ? "\na literal gives every field; defaults are only for records that the host makes"
                : "");
    }
    drift_buffer_release(&missing);
}

drs_type_info *drs_check_record(drs_compiler *c, drs_node *node, drs_type_info *event)
{
    drs_type_info *type = node->type = event ? event : find_record(c, node);
    if (type == c->unknown) {
        return drs_check_loosely(c, node->items);
    }
    drs_note_allocation(c, node, event ? "`emit`" : "a record");
    bool *given = DRIFT_ARENA_NEW(&c->arena, bool, type->member_count);
    bool misnamed = false;
    DRS_EACH(pair, node)
    {
        pair->member = drs_find_member(type, pair->name);
        misnamed |= !pair->member;
        if (!pair->member) {
            DRS_REPORT_NAME(c, 203, pair, "`%s` has no field `%s`%s", type->name, pair->name->text,
                            drs_advise_member(c, type, pair->name));
        } else if (given[pair->member - type->members]) {
            DRS_REPORT_NAME(c, 207, pair, "`%s` is given twice", pair->name->text);
        } else {
            given[pair->member - type->members] = true;
        }
        drs_type_info *wanted = pair->member ? pair->member->type : c->unknown;
        if (type->unit == c->host_components) {
            drs_check_scene_value(c, pair->right, wanted);
        } else {
            drs_check_as(c, pair->right, wanted, 208, "this field");
        }
    }
    if (!misnamed) {
        require_fields(c, node, type, given, event);
    }
    return type;
}

drs_type_info *drs_make_variant(drs_compiler *c, drs_node *node, drs_type_info *type,
                                drs_member_info *variant)
{
    const drs_node *payload = node->items;
    // After an error, it may not fit.
    if (payload && (payload->kind != DRS_NODE_CONSTANT ||
                    variant->offset + payload->type->size > type->size)) {
        node->kind = DRS_NODE_VARIANT;
        node->member = variant;
        return type;
    }
    drs_word *words = drs_make_constant(c, node, type);
    words[0].whole = variant->tag;
    if (payload) {
        memcpy(words + variant->offset, payload->words, payload->type->size * sizeof(*words));
    }
    return type;
}

static void check_pattern(drs_compiler *c, drs_node *arm, const drs_type_info *subject)
{
    const bool any = arm->name->word == DRS_WORD_ANY;
    arm->member = any || subject == c->unknown ? NULL : drs_find_member(subject, arm->name);
    if (!arm->member && !any && subject != c->unknown) {
        DRS_REPORT_NAME(c, 216, arm, "%s has no variant `%s`%s", subject->name, arm->name->text,
                        drs_advise_member(c, subject, arm->name));
    } else if (arm->left && (any || (arm->member && !arm->member->type))) {
        DRS_REPORT(c, 220, arm->left, "`%s` carries nothing to name", arm->name->text);
    }
    if (arm->left) {
        arm->left->local = drs_open_local(
            c, arm->left->name, arm->member && arm->member->type ? arm->member->type : c->unknown);
    }
}

static void require_every_case(drs_compiler *c, const drs_node *node, const drs_type_info *subject)
{
    bool *covered = DRIFT_ARENA_NEW(&c->arena, bool, subject->member_count);
    DRS_EACH(arm, node)
    {
        if (!arm->member) {
            return;
        }
        covered[arm->member - subject->members] = true;
    }
    drift_buffer missing = {.allocator = c->allocator};
    for (uint32_t i = 0; i < subject->member_count; ++i) {
        if (!covered[i]) {
            drift_buffer_print(&missing, "%s`%s`", missing.size ? ", " : "",
                               subject->members[i].name->text);
        }
    }
    if (missing.size) {
        drs_report(c, 210, node->start, node->left->end,
                   "this match does not cover %s\nadd an arm for each, or `_ => ...`",
                   missing.bytes);
    }
    drift_buffer_release(&missing);
}

drs_type_info *drs_check_match(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    const drs_type_info *subject = drs_check_value(c, node->left, NULL);
    if (subject != c->unknown && !drs_has_variants(subject->kind)) {
        DRS_REPORT(
            c, 217, node->left,
            "`match` takes an enum, an option or a result, but this is %s\nuse `if` and `else if`",
            subject->name);
        subject = c->unknown;
    }
    if (node->count == 0) {
        DRS_REPORT(c, 214, node, "this match has no arms");
        return c->unknown;
    }
    drs_note_allocation(c, node, "`match`");
    drs_type_info *type = NULL;
    DRS_EACH(arm, node)
    {
        drs_local *innermost = c->innermost;
        check_pattern(c, arm, subject);
        drs_type_info *own = drs_check_value(c, arm->right, type ? type : expected);
        type = type ? type : expected && drs_type_fits(c, own, expected) ? expected : own;
        drs_require_type(c, arm->right, type, 215, "like the first, each arm");
        drs_close_locals(c, innermost);
    }
    require_every_case(c, node, subject);
    return type;
}

drs_type_info *drs_check_try(drs_compiler *c, drs_node *node)
{
    const drs_type_info *type = drs_check_value(c, node->left, NULL);
    const drs_type_info *result = c->routine->result;
    if (type->kind != DRS_OPTION && type->kind != DRS_RESULT) {
        if (type != c->unknown) {
            DRS_REPORT(c, 213, node, "`?` takes an option or a result, but this is %s%s",
                       type->name,
                       node->left->kind == DRS_NODE_TRY
                           ? "\nfor a fallback, write `match x { some(v) => v, none => 0 }`"
                           : "");
        }
        return c->unknown;
    }
    drs_note_allocation(c, node, "`?`");
    if (result != c->unknown && result->kind != type->kind) {
        DRS_REPORT(c, 211, node,
                   "`?` may return %s, but this function returns %s\ntake it apart with %s instead",
                   type->kind == DRS_OPTION ? "`none`" : "an `Err`", result->name,
                   type->kind == DRS_OPTION ? "`if let`" : "`match`");
    } else if (result->kind == DRS_RESULT &&
               !drs_type_fits(c, type->members[1].type, result->members[1].type)) {
        DRS_REPORT(c, 212, node, "`?` would return an error of type %s, but this function's are %s",
                   type->members[1].type->name, result->members[1].type->name);
    }
    return type->kind == DRS_OPTION ? drs_payload(type) : type->members[0].type;
}
