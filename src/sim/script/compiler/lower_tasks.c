// A task is a function that returns at each await, having put its locals in its frame.
#include "sim/script/compiler/lowering.h"

enum {
    FRAME, // its first two registers
    TASK,
};

static bool is_in_scope(const drs_local *local, uint32_t await)
{
    return local->first_await <= await && await <= local->last_await;
}

static void load_locals(drs_lowering *l, uint32_t await)
{
    for (uint32_t i = 0; i < l->kept_count; ++i) {
        if (is_in_scope(l->kept[i], await)) {
            drs_get_words(l, l->kept[i]->at, FRAME, l->kept[i]->offset, l->kept[i]->type->classes);
        }
    }
}

static void save_locals(drs_lowering *l, uint32_t await)
{
    const uint32_t number = drs_take_registers(l, 1);
    drs_set(l, number, await);
    drs_put_words(l, number, FRAME, DRS_AWAIT_AT, "i", true);
    l->top = number;
    for (uint32_t i = 0; i < l->kept_count; ++i) {
        if (is_in_scope(l->kept[i], await)) {
            drs_put_words(l, l->kept[i]->at, FRAME, l->kept[i]->offset, l->kept[i]->type->classes,
                          true);
        }
    }
}

// Jumps to where it left off, by halves. The await 0 is its start.
static void find_await(drs_lowering *l, uint32_t number, uint32_t first, uint32_t last)
{
    if (first == last) {
        drs_jump(l, &l->resumes[first]);
        return;
    }
    const uint32_t middle = (first + last + 1) / 2;
    drs_jumps earlier = 0;
    drs_emit_with(l, DRS_IF_LESS_K, number, 0, (drs_word){middle});
    drs_hold(l, &earlier);
    find_await(l, number, middle, last);
    drs_land(l, earlier);
    find_await(l, number, first, middle - 1);
}

void drs_begin_task(drs_lowering *l)
{
    const drs_routine *task = l->routine;
    drs_take_registers(l, TASK + 1);
    l->owner = TASK;
    l->kept = DRIFT_ARENA_NEW(&l->c->arena, drs_local *, task->frame->member_count);
    l->resumes = DRIFT_ARENA_NEW(&l->c->arena, drs_jumps, task->await_count + 1);
    const uint32_t number = drs_take_registers(l, 1);
    drs_get_words(l, number, FRAME, DRS_AWAIT_AT, "i");
    find_await(l, number, 0, task->await_count);
    drs_land(l, l->resumes[0]);
    l->top = number;
    for (drs_local *local = task->locals; local; local = local->next) {
        if (local->offset) {
            l->kept[l->kept_count++] = local;
        }
        local->at = local->first_await == 0 ? drs_take_registers(l, local->type->size) : 0;
    }
    load_locals(l, 0);
}

void drs_leave_scopes(drs_lowering *l, uint32_t down_to)
{
    if (l->scope_depth > down_to) {
        drs_push(l, TASK, "i");
        drs_serve(l, DRS_SERVE_LEAVE_SCOPE, down_to + 1, 0, "i", "");
    }
}

// Leaves the new task's id at the top.
static void lower_spawn(drs_lowering *l, const drs_node *node)
{
    const uint32_t top = l->top;
    uint32_t argument = top;
    drs_push_values(l, node->items);
    const uint32_t frame =
        drs_serve(l, DRS_SERVE_NEW_RECORD, node->routine->frame->index, 0, "", "i");
    const drs_local *parameter = node->routine->locals;
    for (uint32_t i = 0; i < node->count; ++i, parameter = parameter->next) {
        drs_put_words(l, argument, frame, parameter->offset, parameter->type->classes, true);
        argument += parameter->type->size;
    }
    l->top = top;
    drs_push(l, frame, "i");
    if (l->owner == DRS_NONE) {
        drs_set(l, drs_take_registers(l, 1), 0);
    } else {
        drs_push(l, l->owner, "i");
    }
    drs_serve(l, DRS_SERVE_SPAWN, l->scope_depth, 0, "ii", "i");
}

static void lower_await(drs_lowering *l, const drs_node *node)
{
    const drs_wait wait =
        node->routine ? DRS_WAIT_TASK : (drs_wait)(node->name->word - DRS_WORD_FIXED_TIME);
    drs_push(l, TASK, "i");
    if (node->routine) {
        lower_spawn(l, node);
    } else {
        drs_push_value(l, node->items);
    }
    drs_serve(l, DRS_SERVE_WAIT, wait, 0, node->routine ? "ii" : "if", "");
    save_locals(l, node->index);
    drs_return(l, 0);
    drs_land(l, l->resumes[node->index]);
    load_locals(l, node->index);
}

void drs_lower_command(drs_lowering *l, const drs_node *node)
{
    if (node->kind == DRS_NODE_AWAIT) {
        lower_await(l, node);
    } else if (node->kind == DRS_NODE_SPAWN) {
        lower_spawn(l, node);
    } else if (node->kind == DRS_NODE_EMIT) {
        drs_push_value(l, node->right);
        drs_serve(l, DRS_SERVE_EMIT, 0, 0, "i", "");
    } else if (node->kind == DRS_NODE_BECOME) {
        drs_push(l, l->routine->machine->at, "i");
        drs_serve(l, DRS_SERVE_BECOME, node->symbol->state, 0, "i", "");
    } else {
        l->scope_depth += 1;
        drs_lower_block(l, node->body);
        drs_leave_scopes(l, l->scope_depth - 1);
        l->scope_depth -= 1;
    }
}
