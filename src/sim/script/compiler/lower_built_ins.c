// Making records, lists and maps, and the built-in functions on them.
#include "sim/script/compiler/lowering.h"

// Every value comes first, so that no half-made record is ever in the heap.
uint32_t drs_record_value(drs_lowering *l, const drs_node *node)
{
    const drs_type_info *type = node->type;
    uint32_t *values = DRIFT_ARENA_NEW(&l->c->arena, uint32_t, type->member_count); // plus one
    DRS_EACH(pair, node)
    {
        values[pair->member - type->members] = drs_value(l, pair->right) + 1;
    }
    for (uint32_t i = 0; i < type->member_count; ++i) {
        if (!values[i]) {
            drs_take_registers(l, 1);
            values[i] = drs_invoke(l, type->members[i].initial, "") + 1;
        }
    }
    const uint32_t record = drs_serve(l, DRS_SERVE_NEW_RECORD, type->index, 0, "", "i");
    for (uint32_t i = 0; i < type->member_count; ++i) {
        drs_put_words(l, values[i] - 1, record, type->members[i].offset,
                      type->members[i].type->classes, true);
    }
    return record;
}

// `where` is the index or key, if the service takes one.
static void add(drs_lowering *l, drs_service_name service, uint32_t collection,
                const drs_node *where, const drs_node *item)
{
    const uint32_t top = l->top;
    const uint32_t key = where ? drs_value(l, where) : 0;
    const uint32_t value = drs_value(l, item);
    drs_push(l, collection, "i");
    if (where) {
        drs_push(l, key, "i");
    }
    drs_put_words(l, value, drs_serve(l, service, 0, 0, where ? "ii" : "i", "i"), 0,
                  item->type->classes, false);
    l->top = top;
}

uint32_t drs_collection_value(drs_lowering *l, const drs_node *node)
{
    const uint32_t collection =
        drs_serve(l, DRS_SERVE_NEW_LIST, node->type->index, node->count, "", "i");
    DRS_EACH(item, node)
    {
        if (node->kind == DRS_NODE_MAP) {
            add(l, DRS_SERVE_MAP_PLACE, collection, item->left, item->right);
        } else {
            add(l, DRS_SERVE_APPEND, collection, NULL, item);
        }
    }
    return collection;
}

static void remove_at(drs_lowering *l, uint32_t list, uint32_t index)
{
    drs_push(l, list, "i");
    drs_push(l, index, "i");
    drs_serve(l, DRS_SERVE_REMOVE_AT, 0, 0, "ii", "");
}

// A register that holds the index or address that the call is about. Jumps if there is none.
static uint32_t locate(drs_lowering *l, const drs_node *node, uint32_t collection,
                       drs_jumps *absent)
{
    const drs_node *argument = node->items->next;
    const bool map = node->items->type->kind == DRS_MAP;
    if (!argument || (node->name->word == DRS_WORD_GET && !map)) {
        const uint32_t index = argument ? drs_value(l, argument) : drs_take_registers(l, 1);
        const uint32_t count = drs_take_registers(l, 1);
        drs_get_words(l, count, collection, DRS_COUNT_AT, "i");
        if (!argument) {
            drs_jump_if_equal(l, count, 0, true, absent);
            drs_emit(l, DRS_ADD_K, index, count, (uint32_t)-1, DRS_U32);
        } else {
            drs_emit(l, DRS_UNLESS_LESS, index, 0, count, 0);
            drs_hold(l, absent);
        }
        return index;
    }
    drs_push(l, collection, "i");
    const char *taken = drs_join(l, "i", drs_push_values(l, argument));
    const drs_service_name service = !map                                  ? DRS_SERVE_INDEX_OF
                                     : node->name->word == DRS_WORD_REMOVE ? DRS_SERVE_MAP_REMOVE
                                                                           : DRS_SERVE_MAP_FIND;
    const uint32_t found = drs_serve(l, service, 0, 0, taken, "i");
    drs_jump_if_equal(l, found, map ? 0 : -1, true, absent);
    return found;
}

// Those that give a bool or an option, whose first word is 1 if the item is there.
static uint32_t search(drs_lowering *l, const drs_node *node, uint32_t collection)
{
    const drs_keyword word = node->name->word;
    const drs_type_info *type = node->items->type;
    const uint32_t result = drs_take_registers(l, node->type->size);
    drs_jumps absent = 0;
    drs_set_words(l, result, NULL, node->type->classes);
    const uint32_t found = locate(l, node, collection, &absent);
    drs_set(l, result, true);
    if (word == DRS_WORD_INDEX_OF) {
        drs_move(l, result + 1, found, "i");
    } else if (word == DRS_WORD_GET && type->kind == DRS_MAP) {
        drs_get_words(l, result + 1, found, 0, node->type->classes + 1);
    } else if (word == DRS_WORD_GET || word == DRS_WORD_POP) {
        drs_get_item(l, result + 1, collection, found, type);
    }
    if (type->kind == DRS_LIST && (word == DRS_WORD_POP || word == DRS_WORD_REMOVE)) {
        remove_at(l, collection, found);
    }
    drs_land(l, absent);
    return result;
}

static uint32_t tell(drs_lowering *l, const drs_node *node)
{
    const drs_keyword word = node->name->word;
    drs_jumps holds = 0;
    if (word == DRS_WORD_ASSERT) {
        drs_branch(l, node->right, true, &holds);
    }
    const uint32_t first = l->top;
    const char *taken = drs_push_values(l, node->items);
    if (word == DRS_WORD_ASSERT_EQUAL) {
        const uint32_t top = l->top;
        drs_branch_on_equality(l, first, first + node->items->type->size, node->items->type, true,
                               &holds);
        l->top = top;
    }
    const drs_format_use use = word == DRS_WORD_FORMAT  ? DRS_FORMAT_TEXT
                               : word == DRS_WORD_PRINT ? DRS_FORMAT_PRINT
                                                        : DRS_FORMAT_FAIL;
    const uint32_t text =
        drs_serve(l, DRS_SERVE_FORMAT, node->index, use, taken, node->type->classes);
    drs_land(l, holds);
    return text;
}

uint32_t drs_built_in_value(drs_lowering *l, const drs_node *node)
{
    const drs_keyword word = node->name->word;
    if (word >= DRS_WORD_FORMAT) {
        return tell(l, node);
    }
    if (node->items->kind == DRS_NODE_ROW) {
        drs_push_value(l, node->items->left);
        return drs_serve(l, DRS_SERVE_HAS_COMPONENT, node->items->type->component->index, 0, "i",
                         "i");
    }
    const uint32_t collection = drs_value(l, node->items);
    const drs_node *second = node->items->next;
    if (word == DRS_WORD_PUSH) {
        add(l, DRS_SERVE_APPEND, collection, NULL, second);
    } else if (word == DRS_WORD_INSERT) {
        add(l, DRS_SERVE_INSERT, collection, second, second->next);
    } else if (word == DRS_WORD_CLEAR) {
        drs_push(l, collection, "i");
        drs_serve(l, DRS_SERVE_CLEAR, 0, 0, "i", "");
    } else if (word == DRS_WORD_REMOVE_AT) {
        const uint32_t index = drs_value(l, second);
        const uint32_t item = drs_take_registers(l, node->type->size);
        drs_get_item(l, item, collection, index, node->items->type);
        remove_at(l, collection, index);
        return item;
    } else {
        return search(l, node, collection);
    }
    return l->top;
}
