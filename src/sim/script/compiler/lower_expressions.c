#include "sim/script/compiler/lowering.h"

#include <string.h>

static void widen(drs_lowering *l, uint32_t to, uint32_t from, const drs_type_info *narrow,
                  const drs_type_info *wide)
{
    for (uint32_t i = 0; i < wide->size; ++i) {
        const bool real = wide->classes[i] == 'f';
        drs_emit(l, narrow->classes[i] != wide->classes[i] ? DRS_TO_REAL : DRS_MOVE_WHOLE + real,
                 to + i, from + i, 0, 0);
    }
}

// All but the payload. The other variants' words are zero, so that the heap never holds leftovers.
static void start_variant(drs_lowering *l, uint32_t to, const drs_type_info *type,
                          const drs_member_info *variant)
{
    drs_set(l, to, variant->tag);
    for (uint32_t i = 0; i < type->member_count; ++i) {
        const drs_member_info *other = &type->members[i];
        if (other != variant && other->type) {
            drs_set_words(l, to + other->offset, NULL, other->type->classes);
        }
    }
}

static uint32_t try_value(drs_lowering *l, const drs_node *node)
{
    const drs_type_info *type = node->left->type;
    const drs_type_info *result = l->routine->result;
    const uint32_t subject = drs_value(l, node->left);
    const uint32_t top = l->top;
    drs_jumps good = 0;
    drs_jump_if_equal(l, subject, DRS_TAG_OK, true, &good);
    const uint32_t failure = drs_take_registers(l, result->size);
    start_variant(l, failure, result, &result->members[type->kind == DRS_RESULT]);
    if (type->kind == DRS_RESULT) {
        widen(l, failure + result->members[1].offset, subject + type->members[1].offset,
              type->members[1].type, result->members[1].type);
    }
    drs_return(l, failure);
    drs_land(l, good);
    l->top = top;
    return subject + 1;
}

static void match_into(drs_lowering *l, const drs_node *node, uint32_t to)
{
    const uint32_t subject = drs_value(l, node->left);
    drs_jumps done = 0;
    DRS_EACH(arm, node)
    {
        const bool final = !arm->member || !arm->next;
        drs_jumps next = 0;
        if (!final) {
            drs_jump_if_equal(l, subject, arm->member->tag, false, &next);
        }
        if (arm->left && arm->member) {
            arm->left->local->at = subject + arm->member->offset;
        }
        drs_into(l, arm->right, to);
        if (final) {
            break;
        }
        drs_jump(l, &done);
        drs_land(l, next);
    }
    drs_land(l, done);
}

static void maybe_into(drs_lowering *l, const drs_node *node, uint32_t to)
{
    const uint32_t subject = drs_value(l, node->left);
    drs_jumps absent = 0;
    drs_set_words(l, to, NULL, node->type->classes);
    drs_jump_if_equal(l, subject, 0, true, &absent);
    drs_set(l, to, DRS_TAG_SOME);
    if (node->member) {
        drs_get_words(l, to + 1, subject + 1, node->member->offset, node->member->type->classes);
    } else {
        drs_move(l, to + 1, subject + 1 + node->index, "f");
    }
    drs_land(l, absent);
}

static void intrinsic_into(drs_lowering *l, const drs_node *node, uint32_t to)
{
    const uint32_t first = drs_value(l, node->items);
    const uint32_t second = node->items->next ? drs_value(l, node->items->next) : 0;
    drs_emit(l, node->operation, to, first, second, 0);
    if (node->type->kind == DRS_F32) {
        drs_emit(l, DRS_ROUND_TO_F32, to, to, 0, 0);
    }
}

// Whether it is worked out wherever it is wanted. The rest have a place of their own.
static bool goes_anywhere(const drs_node *node)
{
    switch (node->kind) {
    case DRS_NODE_LOCAL:
        return node->local->query && node->local->query->by_runs;
    case DRS_NODE_HOST_CALL:
        return node->operation != DRS_SERVE;
    case DRS_NODE_LANE:
        return node->left->kind == DRS_NODE_FIELD || node->left->kind == DRS_NODE_INDEX ||
               node->left->kind == DRS_NODE_CELL;
    case DRS_NODE_BUILT_IN:
        return node->name->word == DRS_WORD_LEN || node->name->word >= DRS_WORD_VEC2;
    default:
        return node->kind != DRS_NODE_ROW && node->kind != DRS_NODE_INVOKE &&
               node->kind != DRS_NODE_TRY && node->kind != DRS_NODE_LIST &&
               node->kind != DRS_NODE_MAP && node->kind != DRS_NODE_RECORD;
    }
}

static void built_in_into(drs_lowering *l, const drs_node *node, uint32_t to)
{
    if (node->name->word == DRS_WORD_LEN) {
        drs_get_words(l, to, drs_value(l, node->items), DRS_COUNT_AT, "i");
        return;
    }
    DRS_EACH(lane, node)
    {
        drs_into(l, lane, to++);
    }
}

static void work_out(drs_lowering *l, const drs_node *node, uint32_t to)
{
    switch (node->kind) {
    case DRS_NODE_CONSTANT:
        drs_set_words(l, to, node->words, node->type->classes);
        break;
    case DRS_NODE_LOCAL:
        drs_emit(l, DRS_ROW_ENTITY, to, node->local->query->entities, node->local->query->row, 0);
        break;
    case DRS_NODE_UNARY:
    case DRS_NODE_BINARY:
        drs_operator_into(l, node, to);
        break;
    case DRS_NODE_VARIANT:
        drs_into(l, node->items, to + node->member->offset);
        start_variant(l, to, node->type, node->member);
        break;
    case DRS_NODE_MATCH:
        match_into(l, node, to);
        break;
    case DRS_NODE_MAYBE:
        maybe_into(l, node, to);
        break;
    case DRS_NODE_CONVERSION:
        drs_conversion_into(l, node, to);
        break;
    case DRS_NODE_WIDEN:
        widen(l, to, drs_value(l, node->left), node->left->type, node->type);
        break;
    case DRS_NODE_HOST_CALL:
        intrinsic_into(l, node, to);
        break;
    case DRS_NODE_BUILT_IN:
        built_in_into(l, node, to);
        break;
    default: {
        const drs_place place = drs_find_place(l, node);
        drs_load(l, &place, to);
    }
    }
}

static uint32_t find(drs_lowering *l, const drs_node *node)
{
    switch (node->kind) {
    case DRS_NODE_LOCAL:
        return node->local->at;
    case DRS_NODE_ROW:
        return drs_value(l, node->left);
    case DRS_NODE_LANE:
        return drs_value(l, node->left) + node->index;
    case DRS_NODE_INVOKE:
        drs_take_registers(l, 1);
        return drs_invoke(l, node->routine, drs_push_values(l, node->items));
    case DRS_NODE_HOST_CALL:
        return drs_serve(l, DRS_SERVE_CALL_HOST, node->index, 0, drs_push_values(l, node->items),
                         node->type->classes);
    case DRS_NODE_TRY:
        return try_value(l, node);
    case DRS_NODE_BUILT_IN:
        return drs_built_in_value(l, node);
    default:
        return node->kind == DRS_NODE_RECORD ? drs_record_value(l, node)
                                             : drs_collection_value(l, node);
    }
}

uint32_t drs_value(drs_lowering *l, const drs_node *node)
{
    if (goes_anywhere(node) || drs_is_too_large(l)) {
        const uint32_t to = drs_take_registers(l, node->type->size);
        drs_into(l, node, to);
        return to;
    }
    const uint32_t blamed = l->blamed;
    l->blamed = node->start;
    const uint32_t at = find(l, node);
    l->blamed = blamed;
    return at;
}

void drs_into(drs_lowering *l, const drs_node *node, uint32_t to)
{
    if (drs_is_too_large(l)) {
        return;
    }
    const uint32_t top = l->top;
    const uint32_t blamed = l->blamed;
    l->blamed = node->start;
    if (goes_anywhere(node)) {
        work_out(l, node, to);
    } else {
        drs_move(l, to, find(l, node), node->type->classes);
    }
    l->blamed = blamed;
    l->top = top;
}

uint32_t drs_push_value(drs_lowering *l, const drs_node *node)
{
    const uint32_t top = l->top;
    const uint32_t at = drs_value(l, node);
    l->top = top;
    return drs_push(l, at, node->type->classes);
}

const char *drs_push_values(drs_lowering *l, const drs_node *items)
{
    const uint32_t first = l->top;
    const drs_node *end = items;
    for (; end && !drs_is_too_large(l); end = end->next) {
        drs_push_value(l, end);
    }
    char *classes = DRIFT_ARENA_NEW(&l->c->arena, char, l->top - first + 1);
    for (char *next = classes; items != end; next += items->type->size, items = items->next) {
        memcpy(next, items->type->classes, items->type->size);
    }
    return classes;
}
