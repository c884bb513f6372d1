// Tasks, events and states.
#include "sim/script/compiler/checker.h"

static drs_deed *note_others(drs_compiler *c, drs_node *node)
{
    drs_deed *deed = drs_note(c, node);
    deed->effects = DRS_EFFECT_RUNS_OTHERS;
    return deed;
}

static void check_spawn(drs_compiler *c, drs_node *node)
{
    const drs_symbol *task = drs_find(c, DRS_SPACE_TASK, node->name);
    if (task) {
        node->routine = task->routine;
        drs_check_arguments(c, node, task->routine, 269);
        note_others(c, node);
        drs_note_allocation(c, node, "`spawn`");
        return;
    }
    drift_suggestion *suggestion = drs_suggest(c, node->name);
    drs_offer_names(c, suggestion, DRS_SPACE_TASK);
    for (drs_keyword word = DRS_WORD_FIXED_TIME;
         node->kind == DRS_NODE_AWAIT && word <= DRS_WORD_WALL_TIME; ++word) {
        drift_suggestion_offer(suggestion, drs_word_name(c, word)->text);
    }
    const char *import = drs_advise_import(c, DRS_SPACE_TASK, node->name);
    DRS_REPORT_NAME(c, 268, node, "`%s` is not a task%s", node->name->text,
                    drs_find(c, DRS_SPACE_FUNCTION, node->name)
                        ? "\nit is a function, so just call it"
                    : import ? import
                             : drs_advice(c, suggestion));
    drs_check_loosely(c, node->items);
}

static void check_await(drs_compiler *c, drs_node *node)
{
    drs_routine *routine = c->routine;
    if (!routine->frame) {
        DRS_REPORT(
            c, 266, node,
            "only a task or a state's `enter` can await\nmove this into a task, and `spawn` that");
    } else if (c->query_depth > 0) {
        DRS_REPORT(c, 289, node,
                   "a query cannot be left waiting\npush its entities onto a list, and await while "
                   "walking that");
    }
    const drs_keyword word = node->name->word;
    if (word < DRS_WORD_FIXED_TIME || word > DRS_WORD_WALL_TIME) {
        check_spawn(c, node);
    } else if (drs_check_count(c, node, node->name->text, 1, 265)) {
        drs_check_as(c, node->items, drs_primitive(c, DRS_F32), 265, "the time in seconds");
    }
    node->index = ++routine->await_count;
    if (routine->frame) {
        routine->frame->awaits =
            (uint32_t)drift_hash_mix((uint64_t)routine->frame->awaits << 32 | c->nesting);
    }
}

static void check_become(drs_compiler *c, drs_node *node)
{
    node->symbol = drs_find(c, DRS_SPACE_STATE, node->name);
    if (!c->routine->machine) {
        DRS_REPORT(c, 283, node, "only a state can become another");
    } else if (!node->symbol) {
        drift_suggestion *suggestion = drs_suggest(c, node->name);
        drs_offer_names(c, suggestion, DRS_SPACE_STATE);
        DRS_REPORT_NAME(c, 281, node, "there is no state `%s`%s", node->name->text,
                        drs_advice(c, suggestion));
    } else {
        note_others(c, node)->state = node->symbol;
    }
}

void drs_check_command(drs_compiler *c, drs_node *node)
{
    if (node->kind == DRS_NODE_AWAIT) {
        check_await(c, node);
    } else if (node->kind == DRS_NODE_SPAWN) {
        check_spawn(c, node);
    } else if (node->kind == DRS_NODE_BECOME) {
        check_become(c, node);
    } else if (node->kind == DRS_NODE_EMIT) {
        node->right->start = node->start;
        drs_check_record(c, node->right, drs_require_event(c, node->right));
        note_others(c, node);
    } else {
        if (!c->routine->frame) {
            drs_report(c, 267, node->start, node->end,
                       "only a task or a state's `enter` can have a scope");
        }
        drs_check_block(c, node->body);
    }
}

static void add_member(drs_compiler *c, drs_type_info *frame, drs_local *local)
{
    uint32_t namesakes = 0;
    for (uint32_t i = 0; i < frame->member_count; ++i) {
        namesakes += frame->members[i].name == local->name;
    }
    local->offset = 1 + drs_body_size(frame);
    frame->members[frame->member_count++] =
        (drs_member_info){local->name,
                          drift_arena_print(&c->arena, "%s %u", local->name->text, namesakes),
                          local->type,
                          local->offset,
                          local->first_await,
                          local->last_await,
                          NULL};
}

// It keeps only the locals that are in scope at some await.
void drs_lay_out_frame(drs_compiler *c, drs_routine *task)
{
    uint32_t count = 1;
    for (const drs_local *local = task->locals; local; local = local->next) {
        count += local->first_await <= local->last_await;
    }
    if (count > DRS_MAX_MEMBERS) {
        DRS_REPORT_NAME(c, 600, task->declaration, "a task keeps at most %d locals while it waits",
                        DRS_MAX_MEMBERS);
        return;
    }
    task->frame->members = DRIFT_ARENA_NEW(&c->arena, drs_member_info, count);
    add_member(c, task->frame,
               &(drs_local){.name = drs_word_name(c, DRS_WORD_AWAIT),
                            .type = drs_primitive(c, DRS_U32),
                            .last_await = task->await_count});
    for (drs_local *local = task->locals; local; local = local->next) {
        if (local->first_await <= local->last_await) {
            add_member(c, task->frame, local);
        }
    }
}
