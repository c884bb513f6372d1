#include "sim/script/compiler/lowering.h"

static uint32_t here(const drs_lowering *l)
{
    return l->c->code.count;
}

static void lower_turn(drs_lowering *l, const drs_node *node)
{
    drs_lower_block(l, node->body);
    drs_land(l, l->exits->continues);
}

static void leave_unless_less(drs_lowering *l, uint32_t counter, uint32_t end)
{
    drs_emit(l, DRS_UNLESS_LESS, counter, 0, end, 0);
    drs_hold(l, &l->exits->breaks);
}

static void lower_while(drs_lowering *l, const drs_node *node)
{
    const uint32_t start = here(l);
    drs_branch(l, node->right, false, &l->exits->breaks);
    lower_turn(l, node);
    drs_jump_back(l, DRS_LOOP, 0, 0, start);
}

static void lower_range(drs_lowering *l, const drs_node *node)
{
    const uint32_t counter = node->loop->counter->at = drs_push_value(l, node->right->left);
    const uint32_t end = node->loop->subject->at = drs_push_value(l, node->right->right);
    leave_unless_less(l, counter, end);
    const uint32_t start = here(l);
    lower_turn(l, node);
    drs_jump_back(l, DRS_NEXT, counter, end, start);
}

// The length is read in each turn, so what is pushed meanwhile is visited.
static void lower_items(drs_lowering *l, const drs_node *node)
{
    const drs_type_info *type = node->right->type;
    const uint32_t subject = node->loop->subject->at = drs_push_value(l, node->right);
    const uint32_t counter = node->loop->counter->at = drs_take_registers(l, 1);
    const uint32_t item = drs_take_registers(l, drs_body_size(type));
    const drs_node *second = node->items->next;
    drs_set(l, counter, 0);
    const uint32_t start = here(l);
    drs_get_words(l, item, subject, DRS_COUNT_AT, "i");
    leave_unless_less(l, counter, item);
    drs_get_item(l, item, subject, counter, type);
    node->items->local->at = second && type->kind == DRS_LIST ? counter : item;
    if (second) {
        second->local->at = item + (type->kind == DRS_MAP);
    }
    if (second && type->kind == DRS_MAP) {
        drs_get_words(l, item + 1, drs_push_item(l, subject, counter, type), 1,
                      second->local->type->classes);
    }
    lower_turn(l, node);
    drs_emit(l, DRS_ADD_K, counter, counter, 1, DRS_U32);
    drs_jump_back(l, DRS_LOOP, 0, 0, start);
}

static void add_column(drs_compiler *c, drs_loop *loop, const drs_deed *deed)
{
    drs_column_info **place = &loop->columns;
    while (*place && (*place)->field != deed->node->field) {
        place = &(*place)->next;
    }
    *place = *place ? *place : DRS_NEW(c, drs_column_info);
    (*place)->field = deed->node->field;
    (*place)->written |= deed->writes;
}

// In `lists`: their number, and then each one's field and whether it is written.
static uint32_t list_columns(drs_compiler *c, drs_loop *loop)
{
    for (uint32_t i = loop->first_deed; i < loop->end_deed; ++i) {
        const drs_deed *deed = &c->deeds.items[i];
        drs_operation read;
        if (deed->node->kind == DRS_NODE_CELL && drs_query_of(deed->node) == loop &&
            drs_has_column(deed->node->field, &read)) {
            add_column(c, loop, deed);
        }
    }
    const uint32_t list = c->out.lists.count;
    DRS_PUSH(c, out.lists, 0);
    for (const drs_column_info *column = loop->columns; column; column = column->next) {
        c->out.lists.items[list] += 1;
        DRS_PUSH(c, out.lists, column->field->index);
        DRS_PUSH(c, out.lists, column->written);
    }
    return list;
}

static void lower_runs(drs_lowering *l, const drs_node *node, uint32_t cursor)
{
    drs_loop *loop = node->loop;
    const uint32_t list = list_columns(l->c, loop);
    const char *given = "ii";
    uint32_t at = l->top + 2;
    for (drs_column_info *column = loop->columns; column; column = column->next) {
        column->at = at++;
        given = drs_join(l, given, "i");
    }
    const uint32_t next_run = here(l);
    drs_push(l, cursor, "i");
    const uint32_t count = drs_serve(l, DRS_SERVE_NEXT_RUN, list, 0, "i", given);
    drs_jump_if_equal(l, count, 0, true, &l->exits->breaks);
    loop->entities = count + 1;
    loop->row = drs_take_registers(l, 1);
    drs_set(l, loop->row, 0);
    const uint32_t next_row = here(l);
    const uint32_t unpaid = l->unpaid; // once a run, and not in every row
    l->unpaid = 0;
    lower_turn(l, node);
    drs_jump_back(l, DRS_NEXT_ROW, loop->row, count, next_row);
    l->unpaid += unpaid;
    drs_jump_back(l, DRS_LOOP, 0, 0, next_run);
}

static void lower_entities(drs_lowering *l, const drs_node *node, uint32_t cursor)
{
    const uint32_t start = here(l);
    drs_push(l, cursor, "i");
    node->items->local->at = drs_serve(l, DRS_SERVE_NEXT_ENTITY, 0, 0, "i", "i");
    drs_jump_if_equal(l, node->items->local->at, 0, true, &l->exits->breaks);
    lower_turn(l, node);
    drs_jump_back(l, DRS_LOOP, 0, 0, start);
}

static void list_terms(drs_compiler *c, drs_component_info *const *terms, uint32_t count)
{
    DRS_PUSH(c, out.lists, count);
    for (uint32_t i = 0; i < count; ++i) {
        DRS_PUSH(c, out.lists, terms[i]->index);
    }
}

// A body that cannot move any row works in the columns themselves. Returns the cursor.
static uint32_t lower_query(drs_lowering *l, const drs_node *node)
{
    drs_loop *loop = node->loop;
    const uint32_t terms = l->c->out.lists.count;
    const uint32_t outer = l->cursor;
    list_terms(l->c, loop->with, loop->with_count);
    list_terms(l->c, loop->without, loop->without_count);
    loop->by_runs = !drs_may_restructure(l->c, loop->first_deed, loop->end_deed);
    const uint32_t cursor = drs_serve(l, DRS_SERVE_OPEN_QUERY, terms, loop->by_runs, "", "i");
    l->cursor = outer == DRS_NONE ? cursor : outer;
    (loop->by_runs ? lower_runs : lower_entities)(l, node, cursor);
    l->cursor = outer;
    return cursor;
}

void drs_lower_loop(drs_lowering *l, const drs_node *node)
{
    drs_exits exits = {.scope_depth = l->scope_depth};
    drs_exits *outer = l->exits;
    uint32_t cursor = DRS_NONE;
    // What came before is paid for afterwards, and not in every turn.
    const uint32_t unpaid = l->unpaid;
    l->unpaid = 0;
    l->exits = &exits;
    if (node->kind == DRS_NODE_WHILE) {
        lower_while(l, node);
    } else if (node->right->kind == DRS_NODE_QUERY) {
        cursor = lower_query(l, node);
    } else {
        (node->right->kind == DRS_NODE_RANGE ? lower_range : lower_items)(l, node);
    }
    drs_land(l, exits.breaks);
    l->exits = outer;
    l->unpaid += unpaid;
    if (cursor != DRS_NONE) {
        drs_push(l, cursor, "i");
        drs_serve(l, DRS_SERVE_CLOSE_QUERY, 0, 0, "i", "");
    }
}
