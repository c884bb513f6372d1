// Bodies, their statements and their locals.
#include "sim/script/compiler/checker.h"

static drs_local *open(drs_compiler *c, drs_local *local)
{
    local->shadowed = local->name->local;
    local->outer = c->innermost;
    local->name->local = c->innermost = local;
    return local;
}

drs_local *drs_open_local(drs_compiler *c, drs_name *name, drs_type_info *type)
{
    return open(c, drs_add_local(c, c->routine, name, type));
}

void drs_close_locals(drs_compiler *c, drs_local *innermost)
{
    for (; c->innermost != innermost; c->innermost = c->innermost->outer) {
        c->innermost->name->local = c->innermost->shadowed;
        c->innermost->last_await = c->routine->await_count;
    }
}

drs_type_info *drs_check_initial(drs_compiler *c, drs_node *node)
{
    if (!node->written) {
        drs_check_value(c, node->right, NULL);
        return drs_require_something(c, node->right);
    }
    drs_type_info *type = drs_resolve_type(c, node->written, false);
    drs_check_as(c, node->right, type, 208, "the value");
    return type;
}

// A lane is changed where its vector is kept.
static const drs_node *whole_of(const drs_node *place)
{
    return place->kind == DRS_NODE_LANE ? place->left : place;
}

static void check_place(drs_compiler *c, drs_node *place)
{
    const uint32_t errors = c->error_count;
    if (drs_check_value(c, place, NULL) == c->unknown) {
        return;
    }
    drs_require_mutable(c, place, false);
    const drs_node *whole = whole_of(place);
    if (whole->kind == DRS_NODE_CELL) {
        c->deeds.items[whole->index].writes = true;
    } else if (whole->kind != DRS_NODE_LOCAL && whole->kind != DRS_NODE_FIELD &&
               whole->kind != DRS_NODE_INDEX && c->error_count == errors) {
        DRS_REPORT(c, 201, place, "only a variable, a field or an item can be assigned");
    }
}

static void check_assignment(drs_compiler *c, drs_node *node)
{
    if (drs_check_row_assignment(c, node)) {
        return;
    }
    drs_check_celsius(c, node);
    check_place(c, node->left);
    drs_node *place = node->left;
    const bool lane = place->kind == DRS_NODE_LANE && place->type != c->unknown;
    drs_check_value(c, node->right, place->type);
    if (lane && drs_is_float(node->right->type->kind)) {
        // It takes either width, and keeps every bit.
        place->type = node->type = drs_primitive(c, DRS_F64);
    } else if (node->sign == DRS_TOKEN_ASSIGN) {
        drs_require_type(c, node->right, place->type, 208, "the value");
    } else {
        node->type = drs_check_arithmetic(c, node);
        if (!drs_type_fits(c, node->type, place->type)) {
            DRS_REPORT(c, 208, node, "this gives %s, which %s cannot hold", node->type->name,
                       place->type->name);
        }
    }
}

static void check_branch(drs_compiler *c, drs_node *node)
{
    drs_local *innermost = c->innermost;
    if (node->left) {
        const drs_type_info *type = drs_check_value(c, node->right, NULL);
        if (type->kind != DRS_OPTION && type != c->unknown) {
            DRS_REPORT(c, 223, node->right, "`if let` takes an option, but this is %s%s",
                       type->name,
                       type->kind == DRS_RESULT ? "\ntake a result apart with `match`" : "");
        }
        node->left->local = drs_open_local(
            c, node->left->name, type->kind == DRS_OPTION ? drs_payload(type) : c->unknown);
    } else {
        drs_check_as(c, node->right, drs_primitive(c, DRS_BOOL), 255, "a condition");
    }
    drs_check_block(c, node->body);
    drs_close_locals(c, innermost);
}

static void check_if(drs_compiler *c, drs_node *node)
{
    for (; node && node->kind == DRS_NODE_IF; node = node->other) {
        node->scope = c->innermost;
        check_branch(c, node);
    }
    if (node) {
        drs_check_block(c, node);
    }
}

// It may still return a call that gives nothing.
static void check_empty_return(drs_compiler *c, drs_node *value)
{
    const uint32_t errors = c->error_count;
    const drs_type_info *type = drs_check_value(c, value, c->unknown);
    if (type->kind == DRS_NOTHING || c->error_count > errors) {
        return;
    }
    const bool known = type != c->unknown;
    DRS_REPORT(c, 254, value, "`%s` returns nothing, but this is %s%s", c->routine->name->text,
               known ? type->name : "a value",
               c->routine->role != DRS_ROLE_FUNCTION ? ""
               : known
                   ? drift_arena_print(&c->arena, "\nadd `-> %s` after its parameters", type->name)
                   : "\nadd `->` and a type after its parameters");
}

static void check_return(drs_compiler *c, drs_node *node)
{
    drs_type_info *result = c->routine->result;
    if (node->right && result->kind == DRS_NOTHING) {
        check_empty_return(c, node->right);
    } else if (node->right) {
        drs_check_as(c, node->right, result, 254, "what it returns");
    } else if (result->kind != DRS_NOTHING && result != c->unknown) {
        DRS_REPORT(c, 253, node,
                   "this must return %s\nthe value starts on the same line as `return`",
                   result->name);
    }
}

static void check_expression_statement(drs_compiler *c, drs_node *node)
{
    const bool binary = node->kind == DRS_NODE_BINARY;
    const bool idle = node->kind != DRS_NODE_CALL && node->kind != DRS_NODE_MATCH &&
                      node->kind != DRS_NODE_TRY && node->kind != DRS_NODE_GROUP &&
                      !(binary && (node->sign == DRS_TOKEN_AND || node->sign == DRS_TOKEN_OR));
    const drs_type_info *type = drs_check_value(c, node, NULL);
    if (idle && type != c->unknown) {
        DRS_REPORT(c, 615, node, "this value is never used%s",
                   !node->next && type == c->routine->result
                       ? "\nto return it, write `return` first"
                   : binary && node->sign == DRS_TOKEN_EQUAL ? "\nto assign, write `=`"
                                                             : "");
    }
}

static void check_statement(drs_compiler *c, drs_node *node)
{
    switch (node->kind) {
    case DRS_NODE_LET:
        node->local = drs_open_local(c, node->name, drs_check_initial(c, node));
        node->local->mutable = node->mutable;
        node->local->bound_by_let = true;
        node->local->guessed = !node->written && drs_is_guessed(node->right);
        break;
    case DRS_NODE_ASSIGN:
        check_assignment(c, node);
        break;
    case DRS_NODE_IF:
        check_if(c, node);
        break;
    case DRS_NODE_WHILE:
        c->loop_depth += 1;
        check_branch(c, node);
        c->loop_depth -= 1;
        break;
    case DRS_NODE_FOR:
        drs_check_for(c, node);
        break;
    case DRS_NODE_RETURN:
        check_return(c, node);
        break;
    case DRS_NODE_BREAK:
    case DRS_NODE_CONTINUE:
        if (c->loop_depth == 0) {
            DRS_REPORT(c, 238, node, "this is not in a loop");
        }
        break;
    default:
        if (node->kind >= DRS_NODE_AWAIT) {
            drs_check_command(c, node);
        } else {
            check_expression_statement(c, node);
        }
    }
}

void drs_check_block(drs_compiler *c, drs_node *block)
{
    drs_local *innermost = c->innermost;
    c->nesting += 1;
    DRS_EACH(statement, block)
    {
        drs_local *scope = c->innermost;
        check_statement(c, statement);
        statement->scope = scope;
    }
    c->nesting -= 1;
    drs_close_locals(c, innermost);
}

static bool always_returns(const drs_node *block)
{
    const drs_node *last = block->items;
    while (last && last->next) {
        last = last->next;
    }
    if (!last || last->kind != DRS_NODE_IF) {
        return last && last->kind == DRS_NODE_RETURN;
    }
    while (last && last->kind == DRS_NODE_IF && always_returns(last->body)) {
        last = last->other;
    }
    return last && last->kind == DRS_NODE_BLOCK && always_returns(last);
}

static void check_body(drs_compiler *c, drs_routine *routine)
{
    for (drs_local *parameter = routine->locals; parameter; parameter = parameter->next) {
        open(c, parameter);
    }
    drs_check_block(c, routine->body);
    drs_close_locals(c, NULL);
    const drs_node *node = routine->declaration;
    if (routine->result->kind != DRS_NOTHING && routine->result != c->unknown &&
        !always_returns(routine->body)) {
        drs_report(c, 251, node->start, node->name_start + node->name->length,
                   "`%s` returns %s, but may reach its end without doing so\nend it with `return`, "
                   "or with an `if` and `else` that each do",
                   node->name->text, routine->result->name);
    }
    if (routine->frame) {
        drs_lay_out_frame(c, routine);
    }
}

void drs_check_routine(drs_compiler *c, drs_routine *routine)
{
    c->unit = routine->unit;
    c->routine = routine;
    routine->first_deed = c->deeds.count;
    if (routine->role == DRS_ROLE_DEFAULT) {
        drs_check_as(c, routine->body, routine->result, 202, "the default");
    } else if (routine->role == DRS_ROLE_PREFAB) {
        drs_check_prefab(c, routine->declaration);
    } else {
        check_body(c, routine);
    }
    routine->end_deed = c->deeds.count;
}
