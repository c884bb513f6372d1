// The annotations that are for the host: checked, and then listed in the program.
#include "sim/script/compiler/compiler.h"

#include <string.h>

enum {
    SLIPS = 2 // of the letters of a name
};

static bool is(const drs_node *named, const char *name)
{
    return strcmp(named->name->text, name) == 0;
}

static void check_description(drs_compiler *c, const drs_node *annotation)
{
    DRS_EACH(pair, annotation)
    {
        if (is(pair, "description") &&
            pair->right->name->text[strspn(pair->right->name->text, " \t")]) {
            return;
        }
    }
    DRS_REPORT(c, 286, annotation,
               "an agent needs to be told what this does\nwrite `@%s(description: \"...\")`",
               annotation->name->text);
}

static void check_tool(drs_compiler *c, const drs_node *node)
{
    const drs_local *local = node->symbol->routine->locals;
    DRS_EACH(parameter, node)
    {
        if (!drs_is_number(local->type->kind) && local->type->kind != DRS_BOOL &&
            local->type->kind != DRS_TEXT) {
            DRS_REPORT(c, 287, parameter,
                       "an agent can give only numbers, bools and strings, and this is %s",
                       local->type->name);
        }
        local = local->next;
    }
}

static void require_fields(drs_compiler *c, const drs_node *node, const drs_node *annotation,
                           const char *names, bool texts)
{
    for (size_t length; *(names += strspn(names, " ")); names += length) {
        length = strcspn(names, " ");
        const drs_name *name = drs_intern(c, names, length);
        const drs_member_info *field = drs_find_member(node->symbol->type, name);
        if (!field || (texts ? field->type->kind != DRS_TEXT : !drs_is_float(field->type->kind))) {
            DRS_REPORT_NAME(c, 299, node, "a @%s needs the field `%s: %s`", annotation->name->text,
                            name->text, texts ? "String" : "f32");
        }
    }
}

static void check_test(drs_compiler *c, const drs_node *node, const drs_node *annotation)
{
    const drs_routine *routine =
        node->kind == DRS_NODE_FN || node->kind == DRS_NODE_TASK ? node->symbol->routine : NULL;
    bool fits = routine && !node->written && routine->parameter_count <= DRIFT_SCRIPT_MAX_ARGUMENTS;
    const drs_local *parameter = fits ? routine->locals : NULL;
    for (uint32_t i = 0; fits && i < routine->parameter_count; ++i, parameter = parameter->next) {
        fits = parameter->type->kind == DRS_HANDLE;
    }
    if (!fits) {
        DRS_REPORT(
            c, 613, annotation,
            "a test is a function or a task that takes only a World and the host's other objects, "
            "and returns nothing\nit fails by `assert`, `assertEqual` or any other fault");
    }
}

// One that is not known may be for the host, but a slip would silently turn off a check or a test.
static void check_spelling(drs_compiler *c, const drs_node *annotation)
{
    static const char *const known[] = {"pure",      "deterministic", "hot",      "aiTool",
                                        "aiContext", "substance",     "reaction", "test"};
    drift_suggestion *suggestion = drs_suggest(c, annotation->name);
    for (uint32_t i = 0; i < DRIFT_COUNT(known); ++i) {
        drift_suggestion_offer(suggestion, known[i]);
    }
    if (!is(annotation, suggestion->nearest) && suggestion->distance <= SLIPS &&
        strlen(suggestion->nearest) > suggestion->distance + 1) {
        DRS_REPORT(c, 616, annotation, "`@%s` means nothing to the compiler\ndid you mean `@%s`?",
                   annotation->name->text, suggestion->nearest);
    }
}

static void check_on_declaration(drs_compiler *c, const drs_node *node, const drs_node *annotation)
{
    if (node->kind == DRS_NODE_FN && (is(annotation, "aiTool") || is(annotation, "aiContext"))) {
        check_description(c, annotation);
    }
    if (node->kind == DRS_NODE_FN && is(annotation, "aiTool")) {
        check_tool(c, node);
    } else if (node->kind == DRS_NODE_DATA && is(annotation, "substance")) {
        require_fields(
            c, node, annotation,
            "density heatCapacity conductivity emissivity porosity ignitionK criticalMassFlux",
            false);
    } else if (node->kind == DRS_NODE_DATA && is(annotation, "reaction")) {
        require_fields(c, node, annotation, "reactants products kind", true);
        require_fields(c, node, annotation, "activationEnergy preExponential", false);
    } else if (is(annotation, "test")) {
        check_test(c, node, annotation);
    }
}

static const drs_name *unit_of(const drs_node *value)
{
    // The checker has left a number's unit where it was, and its sign.
    return value->left && value->left->kind == DRS_NODE_NUMBER ? value->left->name : value->name;
}

static void check_range(drs_compiler *c, const drs_node *range, const drs_node *field,
                        const drs_type_info *type)
{
    const drs_node *initial = field->right;
    const char first = initial ? c->unit->source.text[initial->start] : 0;
    const bool numeral = first == '-' || (first >= '0' && first <= '9');
    if (!drs_is_number(type->kind)) {
        DRS_REPORT(c, 292, range, "only a number has a range, and `%s` is %s", field->name->text,
                   type->name);
    } else if (range->left->number > range->right->number) {
        DRS_REPORT(c, 292, range, "this range ends before it starts");
    } else if (numeral &&
               (range->left->name != unit_of(initial) || range->right->name != unit_of(initial))) {
        DRS_REPORT(c, 293, range, "a range is in the unit of the field's default\n%s",
                   unit_of(initial) ? drift_arena_print(&c->arena, "write both ends in %s",
                                                        unit_of(initial)->text)
                                    : "that has none");
    }
}

static void check_on_field(drs_compiler *c, const drs_node *field, const drs_node *annotation,
                           const drs_type_info *owner)
{
    const drs_type_info *type = owner->component
                                    ? drs_require_field(c, owner->component, field)->type
                                    : drs_find_member(owner, field->name)->type;
    if (is(annotation, "replicated") && (!owner->component || type->kind > DRS_ENTITY)) {
        DRS_REPORT(c, 298, annotation,
                   "only a component's number, bool or Entity can be replicated, and not an option "
                   "of one");
    }
    DRS_EACH(pair, annotation)
    {
        if (is(pair, "range")) {
            check_range(c, pair, field, type);
        } else if (is(pair, "assetType") && type->kind != DRS_TEXT) {
            DRS_REPORT(c, 294, pair, "only a String can name an asset, and `%s` is %s",
                       field->name->text, type->name);
        }
    }
}

static void check_declaration(drs_compiler *c, drs_node *node)
{
    for (const drs_node *annotation = node->annotations; annotation;
         annotation = annotation->next) {
        check_spelling(c, annotation);
        check_on_declaration(c, node, annotation);
    }
    DRS_EACH(field, node)
    {
        for (const drs_node *annotation = field->annotations; annotation;
             annotation = annotation->next) {
            check_on_field(c, field, annotation, node->symbol->type);
        }
    }
}

void drs_check_annotations(drs_compiler *c)
{
    drs_visit_declarations(c, check_declaration);
}

static void list_one(drs_compiler *c, drs_annotation annotation, const char *key,
                     const drs_node *value)
{
    char number[DRIFT_NUMBER_TEXT_SIZE] = "";
    if (value && value->kind == DRS_NODE_NUMBER) {
        drift_format_number(number, value->number, false);
    }
    annotation.key = drs_add_text(c, key);
    annotation.value =
        drs_add_text(c, value && value->kind == DRS_NODE_STRING ? value->name->text : number);
    DRS_PUSH(c, out.annotations, annotation);
}

static void list_on(drs_compiler *c, const drs_node *node, const drs_node *field)
{
    for (const drs_node *each = (field ? field : node)->annotations; each && node->name;
         each = each->next) {
        drs_annotation annotation = {.file = c->unit->index};
        annotation.name = drs_add_text(c, each->name->text);
        annotation.declaration = drs_add_text(c, node->name->text);
        annotation.field = drs_add_text(c, field ? field->name->text : "");
        if (each->count == 0) {
            list_one(c, annotation, "", each->right);
        }
        DRS_EACH(pair, each)
        {
            if (pair->left) {
                list_one(c, annotation, "low", pair->left);
            }
            list_one(c, annotation, pair->left ? "high" : pair->name->text, pair->right);
        }
    }
}

void drs_list_annotations(drs_compiler *c, drs_node *declaration)
{
    list_on(c, declaration, NULL);
    DRS_EACH(field, declaration)
    {
        list_on(c, declaration, field);
    }
}
