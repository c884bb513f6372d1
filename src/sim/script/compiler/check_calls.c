// Calls of a script's functions and the host's, and conversions.
#include "sim/script/compiler/checker.h"

#include <string.h>

bool drs_check_count(drs_compiler *c, drs_node *call, const char *name, uint32_t count,
                     uint32_t code)
{
    if (call->count != count) {
        DRS_REPORT(c, code, call, "`%s` takes %u argument%s, but has %u", name, count,
                   count == 1 ? "" : "s", call->count);
        drs_check_loosely(c, call->items);
    }
    return call->count == count;
}

void drs_check_arguments(drs_compiler *c, drs_node *call, drs_routine *callee, uint32_t code)
{
    if (!drs_check_count(c, call, callee->name->text, callee->parameter_count, code ? code : 262)) {
        return;
    }
    const drs_local *parameter = callee->locals;
    DRS_EACH(argument, call)
    {
        const drs_type_info *type = drs_check(c, argument, parameter->type);
        if (!drs_type_fits(c, type, parameter->type) &&
            (type->component || parameter->type->component)) {
            DRS_REPORT(c, 249, argument, "the argument `%s` must be %s, but this is %s%s",
                       parameter->name->text, parameter->type->name, type->name,
                       type->component
                           ? ""
                           : drift_arena_print(&c->arena, "\npass an entity's, as in `e.%s`",
                                               parameter->type->name));
        } else {
            const bool fits = drs_type_fits(c, type, parameter->type);
            drs_require_type(
                c, argument, parameter->type, code ? code : 263,
                fits ? ""
                     : drift_arena_print(&c->arena, "the argument `%s`", parameter->name->text));
        }
        parameter = parameter->next;
    }
}

static drs_type_info *check_conversion(drs_compiler *c, drs_node *node, drs_type_info *type)
{
    const drs_node *method = node->left;
    const drs_keyword word = method->name->word;
    const bool known =
        drs_is_float(type->kind)
            ? word == DRS_WORD_NEAREST
            : drs_is_integer(type->kind) && word >= DRS_WORD_CHECKED && word <= DRS_WORD_WRAP;
    if (!known) {
        DRS_REPORT_NAME(c, 233, method, "%s has no conversion `%s`%s", type->name,
                        method->name->text,
                        drs_is_float(type->kind)     ? "\nit has `nearest`"
                        : drs_is_integer(type->kind) ? "\nit has `checked`, `clamp` and `wrap`"
                                                     : "");
        return drs_check_loosely(c, node->items);
    }
    if (word == DRS_WORD_WRAP && (type->kind == DRS_I64 || type->kind == DRS_U64)) {
        DRS_REPORT(c, 221, node,
                   "%s cannot wrap, since it has 53 bits and not 64\nuse `clamp` or `checked`",
                   type->name);
    }
    if (drs_check_count(c, node, method->name->text, 1, 262)) {
        const drs_type_info *from = drs_check_value(c, node->items, NULL);
        if (from != c->unknown && !drs_is_number(from->kind) && from->kind != DRS_ENTITY) {
            DRS_REPORT(c, 234, node->items, "only a number can be converted, and this is %s",
                       from->name);
        }
    }
    node->kind = DRS_NODE_CONVERSION;
    node->name = method->name;
    return word == DRS_WORD_CHECKED ? drs_type_of(c, DRS_OPTION, type, NULL, node) : type;
}

// What `float`, `vector` and `Event` stand for in one call.
typedef struct choices {
    drs_type_info *real, *vector, *event;
} choices;

static drs_type_info *chosen(drs_compiler *c, const choices *made, drs_type_info *type,
                             const drs_node *call)
{
    if (type->kind == DRS_OPTION) {
        return drs_type_of(c, DRS_OPTION, chosen(c, made, drs_payload(type), call), NULL, call);
    }
    return type == c->any_float                  ? made->real
           : type == c->any_vector               ? made->vector
           : type == c->any_event && made->event ? made->event
                                                 : type;
}

static bool is_literal(const drs_node *node)
{
    return node->kind == DRS_NODE_NUMBER ||
           ((node->kind == DRS_NODE_UNARY || node->kind == DRS_NODE_GROUP) &&
            is_literal(node->left));
}

// Whether its `float` may be a whole number too.
static bool takes_wholes(const drs_host_function *host)
{
    static const char *const names[] = {"abs(", "min(", "max(", "clamp("};
    bool listed = false;
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        listed = listed || strncmp(host->function->signature, names[i], strlen(names[i])) == 0;
    }
    return listed && strcmp(host->library->path, "std/math") == 0;
}

static bool suits(const drs_host_function *host, const drs_type_info *type)
{
    return type && (drs_is_float(type->kind) || (drs_is_integer(type->kind) && takes_wholes(host)));
}

// Checks the arguments that settle the choices.
static choices choose(drs_compiler *c, drs_node *call, const drs_host_function *host,
                      drs_type_info *expected)
{
    choices made = {0};
    drs_type_info *hint = host->result == c->any_float && suits(host, expected) ? expected : NULL;
    uint32_t i = 0;
    DRS_EACH(argument, call)
    {
        const drs_type_info *wanted = host->parameters[i++];
        if (wanted == c->any_float && !made.real && !is_literal(argument)) {
            made.real = suits(host, drs_check_value(c, argument, hint)) ? argument->type : NULL;
        } else if (wanted == c->any_vector && !made.vector) {
            const drs_kind kind = drs_check_value(c, argument, NULL)->kind;
            made.vector = drs_is_vector(kind) && kind != DRS_QUAT ? argument->type : NULL;
        } else if (wanted == c->any_event) {
            const char *id = drs_check_value(c, argument, NULL)->id;
            made.event = strncmp(id, DRS_EVENT_PREFIX, strlen(DRS_EVENT_PREFIX)) == 0 &&
                                 argument->type->kind == DRS_RECORD
                             ? argument->type
                             : NULL;
        }
    }
    made.real = made.real ? made.real : hint ? hint : drs_primitive(c, DRS_F32);
    made.vector = made.vector ? made.vector : drs_primitive(c, DRS_VEC3);
    return made;
}

static uint32_t add_import(drs_compiler *c, const drs_host_function *host, const choices *made,
                           const drs_node *call)
{
    const uint64_t key = (uint64_t)drs_intern_text(c, host->function->signature)->index << 32 ^
                         (uint64_t)drs_intern_text(c, host->library->path)->index << 10 ^
                         made->real->kind << 5 ^ made->vector->kind;
    uint32_t index = c->out.imports.count;
    if (drift_map_find(&c->imports_by_key, key, &index)) {
        return index;
    }
    index = c->out.imports.count;
    drift_map_set(&c->imports_by_key, key, index);
    const drs_import import = {.parameters = c->out.lists.count,
                               .result = chosen(c, made, host->result, call)->index};
    DRS_PUSH(c, out.imports, import);
    DRS_PUSH(c, imported, host);
    DRS_PUSH(c, out.lists, host->parameter_count);
    for (uint32_t i = 0; i < host->parameter_count; ++i) {
        const uint32_t type = chosen(c, made, host->parameters[i], call)->index;
        DRS_PUSH(c, out.lists, type);
    }
    return index;
}

static drs_operation operation_for(const drs_host_function *host)
{
    static const char *const starts[] = {"sqrt(", "abs(", "floor(", "ceil(", "min(", "max("};
    for (uint32_t i = 0; strcmp(host->library->path, "std/math") == 0 && i < DRIFT_COUNT(starts);
         ++i) {
        if (strncmp(host->function->signature, starts[i], strlen(starts[i])) == 0) {
            return DRS_SQRT + i;
        }
    }
    return DRS_SERVE;
}

// The first String of an ecs function names a component, but for that of `instantiate`.
static void note_component(drs_compiler *c, drs_node *call, const drs_host_function *host)
{
    const drs_node *argument = call->items;
    while (argument && argument->type->kind != DRS_TEXT) {
        argument = argument->next;
    }
    if (host->library == &drift_script_ecs && argument && argument->kind == DRS_NODE_CONSTANT &&
        strstr(host->function->signature, "component:")) {
        drs_deed *deed = drs_note(c, call);
        deed->component =
            drs_intern_text(c, (const char *)(c->out.literals.items + argument->words->whole + 2));
        deed->writes = !(host->effects & DRS_EFFECT_ECS_READ);
        drs_find(c, DRS_SPACE_TYPE, deed->component); // which counts as a use of its import
    }
}

static drs_type_info *check_invocation(drs_compiler *c, drs_node *node, drs_routine *routine)
{
    drs_check_arguments(c, node, routine, 0);
    drs_note(c, node)->callee = routine;
    node->kind = DRS_NODE_INVOKE;
    node->routine = routine;
    return routine->result;
}

static drs_type_info *check_host_call(drs_compiler *c, drs_node *node, drs_symbol *library,
                                      drs_type_info *expected)
{
    const drs_symbol *symbol = drs_find_library_function(c, library, node->left);
    const drs_host_function *host = symbol ? symbol->host : NULL;
    if (!host) {
        return symbol ? check_invocation(c, node, symbol->routine)
                      : drs_check_loosely(c, node->items);
    }
    if (!drs_check_count(c, node, host->name, host->parameter_count, 262)) {
        return c->unknown;
    }
    const choices made = choose(c, node, host, expected);
    uint32_t i = 0;
    bool sound = true;
    DRS_EACH(argument, node)
    {
        drs_type_info *type = chosen(c, &made, host->parameters[i++], node);
        const bool fits = drs_type_fits(
            c, argument->type ? argument->type : drs_check_value(c, argument, type), type);
        drs_require_type(c, argument, type, 263,
                         fits ? ""
                              : drift_arena_print(&c->arena, "argument %u of `%s`", i, host->name));
        sound = sound && argument->type != c->unknown;
    }
    drs_deed *deed = drs_note(c, node);
    deed->what = host->name;
    deed->effects = host->effects;
    note_component(c, node, host);
    node->kind = DRS_NODE_HOST_CALL;
    node->operation = drs_is_float(made.real->kind) ? operation_for(host) : DRS_SERVE;
    node->index = node->operation == DRS_SERVE ? add_import(c, host, &made, node) : 0;
    return sound ? chosen(c, &made, host->result, node) : c->unknown;
}

static void refuse_method(drs_compiler *c, const drs_node *member)
{
    const drs_node *value = member->left;
    const drs_name *name = member->name;
    if (value->kind == DRS_NODE_LOCAL && drs_find(c, DRS_SPACE_LIBRARY, value->name)) {
        DRS_REPORT(c, 260, member,
                   "`%s` is a local here, which hides the module\nrename it, or import the module "
                   "`as` something else",
                   value->name->text);
        return;
    }
    const bool own = name->word >= DRS_WORD_LEN || drs_find(c, DRS_SPACE_FUNCTION, name);
    const char *advice = own ? drift_arena_print(&c->arena, "\nwrite `%s(value, ...)`", name->text)
                             : drs_advise_library(c, name);
    DRS_REPORT(c, 260, member, "there are no methods%s",
               advice ? advice : "\ncall a function, with the value as an argument");
}

static drs_type_info *check_qualified_call(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    drs_node *qualifier = node->left->left;
    const drs_keyword word =
        qualifier->kind == DRS_NODE_NAME ? qualifier->name->word : DRS_WORD_PLAIN;
    if (word >= DRS_WORD_I8 && word <= DRS_WORD_STRING) {
        return check_conversion(c, node, drs_primitive(c, word - DRS_WORD_I8));
    }
    drs_symbol *symbol = drs_find_qualifier(c, qualifier, DRS_SPACE_TYPE);
    if (symbol && drs_has_variants(symbol->type->kind)) {
        return drs_check_variant(c, node, node->left, symbol->type);
    }
    symbol = drs_find_qualifier(c, qualifier, DRS_SPACE_LIBRARY);
    if (symbol) {
        return check_host_call(c, node, symbol, expected);
    }
    if (drs_check(c, qualifier, NULL) != c->unknown) {
        refuse_method(c, node->left);
    }
    return drs_check_loosely(c, node->items);
}

drs_type_info *drs_check_call(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    const drs_node *callee = node->left;
    if (callee->kind == DRS_NODE_MEMBER) {
        return check_qualified_call(c, node, expected);
    }
    const drs_name *name = callee->kind == DRS_NODE_NAME ? callee->name : NULL;
    const drs_symbol *symbol = name ? drs_find(c, DRS_SPACE_FUNCTION, name) : NULL;
    if (symbol) {
        return check_invocation(c, node, symbol->routine);
    }
    if (!name) {
        DRS_REPORT(c, 260, callee,
                   "only a function's name can be called\na line that starts with `(` goes on from "
                   "the one before");
    } else if (name->word >= DRS_WORD_SOME) {
        return drs_check_built_in(c, node, expected);
    } else if (drs_find(c, DRS_SPACE_TASK, name)) {
        DRS_REPORT(c, 261, callee,
                   "`%s` is a task, which cannot be called\nstart it with `spawn` or `await`",
                   name->text);
    } else if (name->local || drs_find(c, DRS_SPACE_CONSTANT, name) || drs_is_reserved(name)) {
        DRS_REPORT(c, 261, callee, "`%s` is not a function%s", name->text,
                   drs_is_reserved(name)
                       ? "\na conversion is written as in `f32.nearest(x)` or `i32.clamp(x)`"
                       : "");
    } else {
        drs_refuse_name(c, callee);
    }
    return drs_check_loosely(c, node->items);
}
