// `for`, over a range, a list, a map or a query.
#include "sim/script/compiler/checker.h"

// Its name has a space, so no script can use it, and is the same after an edit.
static drs_local *open_unseen(drs_compiler *c, const drs_node *loop, const char *part,
                              drs_type_info *type)
{
    return drs_open_local(c,
                          drs_intern_text(c, drift_arena_print(&c->arena, "the %s of %s", part,
                                                               loop->items->name->text)),
                          type);
}

static bool is_literal(const drs_node *node)
{
    return node->kind == DRS_NODE_NUMBER ||
           (node->kind == DRS_NODE_UNARY && node->left->kind == DRS_NODE_NUMBER);
}

static void check_range(drs_compiler *c, drs_node *node)
{
    drs_node *range = node->right;
    const bool backwards = is_literal(range->left);
    drs_type_info *guess = drs_primitive(
        c, range->left->kind == DRS_NODE_UNARY || range->right->kind == DRS_NODE_UNARY ? DRS_I32
                                                                                       : DRS_U32);
    drs_node *first = backwards ? range->right : range->left;
    drs_type_info *type = drs_check_value(c, first, guess);
    if (!drs_is_integer(type->kind) && type != c->unknown) {
        DRS_REPORT(c, 612, first, "a range is of whole numbers, but this is %s%s", type->name,
                   drs_advise_value(c, first, guess));
        type = c->unknown;
    }
    drs_check_as(c, backwards ? range->left : range->right, type, 612, "like the other, this end");
    node->loop->subject = open_unseen(c, node, "end", type);
    node->loop->counter = node->items->local = drs_open_local(c, node->items->name, type);
}

static void check_items(drs_compiler *c, drs_node *node)
{
    drs_type_info *type = drs_check_value(c, node->right, NULL);
    if (type->kind != DRS_LIST && type->kind != DRS_MAP && type != c->unknown) {
        DRS_REPORT(c, 246, node->right,
                   "`for` walks a list, a map, a range or a query, but this is %s%s", type->name,
                   drs_is_number(type->kind) ? "\nto count, write `for i in 0..count`" : "");
        type = c->unknown;
    }
    drs_type_info *index = drs_primitive(c, DRS_U32);
    node->loop->subject = open_unseen(c, node, "items", type);
    node->loop->counter = open_unseen(c, node, "place", index);
    DRS_EACH(name, node)
    {
        const bool second = name != node->items;
        name->local = drs_open_local(c, name->name,
                                     type == c->unknown      ? type
                                     : type->kind == DRS_MAP ? type->members[second].type
                                     : name->next            ? index
                                                             : type->members[0].type);
    }
}

static void add_term(drs_compiler *c, drs_loop *loop, drs_node *term, drs_component_info *component)
{
    const bool with = term->sign == DRS_TOKEN_PLUS;
    drs_component_info **terms = with ? loop->with : loop->without;
    uint32_t *count = with ? &loop->with_count : &loop->without_count;
    for (uint32_t i = 0; i < *count; ++i) {
        if (terms[i] == component) {
            return;
        }
    }
    if (*count == DRIFT_QUERY_MAX_COMPONENTS) {
        DRS_REPORT(c, 600, term, "a query requires at most %d components, and shuns as many",
                   DRIFT_QUERY_MAX_COMPONENTS);
        return;
    }
    terms[(*count)++] = component;
    if (with) {
        drs_note(c, term)->component = component->name;
    }
}

static void check_query(drs_compiler *c, drs_node *node)
{
    const uint32_t errors = c->error_count;
    drs_loop *loop = node->loop;
    drs_require_world(c, node->right);
    DRS_EACH(term, node->right)
    {
        drs_component_info *named = drs_require_component(c, term, 286);
        for (uint32_t i = 0; named && term->sign == DRS_TOKEN_PLUS && i < named->required_count;
             ++i) {
            add_term(c, loop, term, named->required[i]);
        }
        for (uint32_t i = 0; named && drs_store_of(named, i); ++i) {
            add_term(c, loop, term, drs_store_of(named, i));
        }
    }
    if (loop->with_count == 0 && c->error_count == errors) {
        DRS_REPORT(c, 286, node->right, "a query must require at least one component");
    }
    node->items->local = drs_open_local(c, node->items->name, drs_primitive(c, DRS_ENTITY));
    node->items->local->query = c->error_count == errors ? loop : NULL;
}

void drs_check_for(drs_compiler *c, drs_node *node)
{
    drs_local *innermost = c->innermost;
    const bool query = node->right->kind == DRS_NODE_QUERY;
    node->loop = DRS_NEW(c, drs_loop);
    if (query) {
        check_query(c, node);
    } else if (node->right->kind == DRS_NODE_RANGE) {
        check_range(c, node);
    } else {
        check_items(c, node);
    }
    drs_node *second = node->items->next;
    if (second && !second->local) {
        DRS_REPORT(c, 246, second, "only a list or a map gives two values at a time");
        drs_open_local(c, second->name, c->unknown);
    }
    node->loop->first_deed = c->deeds.count;
    c->loop_depth += 1;
    c->query_depth += query;
    drs_check_block(c, node->body);
    c->query_depth -= query;
    c->loop_depth -= 1;
    node->loop->end_deed = c->deeds.count;
    drs_close_locals(c, innermost);
}
