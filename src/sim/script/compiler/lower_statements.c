#include "sim/script/compiler/lowering.h"

static void lower_if(drs_lowering *l, const drs_node *node)
{
    const uint32_t top = l->top;
    drs_jumps done = 0;
    for (; node && node->kind == DRS_NODE_IF; node = node->other) {
        drs_jumps untrue = 0;
        l->blamed = node->start;
        drs_note_point(l, node, true);
        if (node->left) {
            const uint32_t option = drs_push_value(l, node->right);
            drs_jump_if_equal(l, option, 0, true, &untrue);
            node->left->local->at = option + 1;
        } else {
            drs_branch(l, node->right, false, &untrue);
        }
        drs_lower_block(l, node->body);
        if (node->other) {
            drs_jump(l, &done);
        }
        drs_land(l, untrue);
        l->top = top;
    }
    if (node) {
        drs_lower_block(l, node);
    }
    drs_land(l, done);
}

static void lower_statement(drs_lowering *l, const drs_node *node)
{
    const uint32_t top = l->top;
    l->blamed = node->start;
    drs_note_point(l, node, true);
    switch (node->kind) {
    case DRS_NODE_LET:
        node->local->at = drs_push_value(l, node->right);
        return;
    case DRS_NODE_ASSIGN:
        drs_lower_assignment(l, node);
        break;
    case DRS_NODE_IF:
        lower_if(l, node);
        break;
    case DRS_NODE_WHILE:
    case DRS_NODE_FOR:
        drs_lower_loop(l, node);
        break;
    case DRS_NODE_RETURN:
        drs_return(l, node->right ? drs_value(l, node->right) : 0);
        break;
    case DRS_NODE_BREAK:
    case DRS_NODE_CONTINUE:
        drs_leave_scopes(l, l->exits->scope_depth);
        drs_jump(l, node->kind == DRS_NODE_BREAK ? &l->exits->breaks : &l->exits->continues);
        break;
    default:
        if (node->kind >= DRS_NODE_AWAIT) {
            drs_lower_command(l, node);
        } else {
            drs_value(l, node);
        }
    }
    l->top = top;
}

void drs_lower_block(drs_lowering *l, const drs_node *block)
{
    const uint32_t top = l->top;
    const uint32_t blamed = l->blamed;
    const drs_node *outer = l->statement;
    for (const drs_node *each = block->items; each && !drs_is_too_large(l); each = each->next) {
        l->statement = each;
        lower_statement(l, each);
    }
    l->statement = outer;
    drs_note_point(l, outer, false);
    l->top = top;
    l->blamed = blamed;
}
