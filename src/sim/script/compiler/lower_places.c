// Reading and assigning locals, fields, items and components' cells.
#include "sim/script/compiler/lowering.h"

bool drs_has_column(const drs_field_info *field, drs_operation *read)
{
    static const drs_operation reads[DRS_KINDS] = {
        [DRS_F32] = DRS_READ_F32,  [DRS_F64] = DRS_READ_F64, [DRS_I32] = DRS_READ_I32,
        [DRS_U32] = DRS_READ_U32,  [DRS_U8] = DRS_READ_U8,   [DRS_BOOL] = DRS_READ_U8,
        [DRS_VEC3] = DRS_READ_VEC3};
    *read = reads[field->type->kind];
    // The host's may have ranges to check, and others to tell of a change.
    return *read != 0 && !field->component->declaration->from_host;
}

drs_loop *drs_query_of(const drs_node *cell)
{
    const drs_node *row = cell->left;
    return row->kind == DRS_NODE_ROW && row->left->kind == DRS_NODE_LOCAL ? row->left->local->query
                                                                          : NULL;
}

// NULL if it must go through its entity.
static const drs_column_info *column_of(const drs_node *cell)
{
    const drs_loop *query = cell->kind == DRS_NODE_CELL ? drs_query_of(cell) : NULL;
    const drs_column_info *column = query ? query->columns : NULL;
    while (column && column->field != cell->field) {
        column = column->next;
    }
    return column;
}

drs_place drs_find_place(drs_lowering *l, const drs_node *node)
{
    const bool partial = node->kind == DRS_NODE_LANE;
    drs_place place = {partial ? node->left : node, .lane = partial ? node->index : 0,
                       .classes = node->type->classes, .partial = partial};
    const drs_column_info *column = column_of(place.whole);
    if (column) {
        place.base = column->at;
        place.key = drs_query_of(place.whole)->row;
    } else {
        place.base = place.whole->kind == DRS_NODE_LOCAL ? place.whole->local->at
                                                         : drs_value(l, place.whole->left);
        place.key = place.whole->kind == DRS_NODE_INDEX ? drs_value(l, place.whole->right) : 0;
    }
    return place;
}

uint32_t drs_push_item(drs_lowering *l, uint32_t list, uint32_t index, const drs_type_info *type)
{
    const uint32_t address = drs_take_registers(l, 1);
    drs_emit(l, DRS_ITEM, address, list, index, drs_body_size(type));
    return address;
}

void drs_get_item(drs_lowering *l, uint32_t to, uint32_t list, uint32_t index,
                  const drs_type_info *type)
{
    const drs_type_info *item = type->members[0].type;
    if (drs_body_size(type) == 1) {
        drs_emit(l, DRS_GET_ITEM_WHOLE + (*item->classes == 'f'), to, list, index, 0);
    } else {
        drs_get_words(l, to, drs_push_item(l, list, index, type), 0, item->classes);
    }
}

// It is good only until the next allocation.
static uint32_t push_address(drs_lowering *l, const drs_place *place, bool making)
{
    const drs_type_info *type = place->whole->left->type;
    if (type->kind == DRS_LIST) {
        return drs_push_item(l, place->base, place->key, type);
    }
    drs_push(l, place->base, "i");
    drs_push(l, place->key, "i");
    return drs_serve(l, making ? DRS_SERVE_MAP_PLACE : DRS_SERVE_MAP_FIND, true, 0, "ii", "i");
}

static uint32_t push_cell(drs_lowering *l, const drs_place *place)
{
    const drs_field_info *field = place->whole->field;
    drs_push(l, place->base, "i");
    return drs_serve(l, DRS_SERVE_GET_FIELD, field->index, 0, "i", field->type->classes);
}

static void use_column(drs_lowering *l, const drs_place *place, uint32_t value, bool writing)
{
    drs_operation read;
    drs_has_column(place->whole->field, &read);
    for (uint32_t i = 0; writing && read == DRS_READ_VEC3 && place->classes[i]; ++i) {
        drs_emit(l, DRS_REQUIRE_FINITE, value + i, 0, 0, 0);
    }
    for (uint32_t i = 0; place->classes[i]; ++i) {
        drs_emit(l, read + writing, value + i, place->base, place->key, place->lane + i);
    }
}

void drs_load(drs_lowering *l, const drs_place *place, uint32_t to)
{
    const drs_node *whole = place->whole;
    if (whole->kind == DRS_NODE_FIELD) {
        drs_get_words(l, to, place->base, whole->member->offset + place->lane, place->classes);
    } else if (whole->kind == DRS_NODE_INDEX && whole->left->type->kind == DRS_LIST &&
               !place->partial) {
        drs_get_item(l, to, place->base, place->key, whole->left->type);
    } else if (whole->kind == DRS_NODE_INDEX) {
        drs_get_words(l, to, push_address(l, place, false), place->lane, place->classes);
    } else if (column_of(whole)) {
        use_column(l, place, to, false);
    } else {
        drs_move(l, to, push_cell(l, place) + place->lane, place->classes);
    }
}

static void store_cell(drs_lowering *l, const drs_place *place, uint32_t from)
{
    const drs_field_info *field = place->whole->field;
    drs_push(l, place->base, "i");
    if (place->partial) {
        drs_move(l, push_cell(l, place) + place->lane, from, place->classes);
    } else {
        drs_push(l, from, place->classes);
    }
    drs_serve(l, DRS_SERVE_SET_FIELD, field->index, 0, drs_join(l, "i", field->type->classes), "");
}

static void store(drs_lowering *l, const drs_place *place, uint32_t from)
{
    const drs_node *whole = place->whole;
    if (whole->kind == DRS_NODE_LOCAL) {
        drs_move(l, place->base + place->lane, from, place->classes);
    } else if (whole->kind == DRS_NODE_FIELD) {
        drs_put_words(l, from, place->base, whole->member->offset + place->lane, place->classes,
                      true);
    } else if (whole->kind == DRS_NODE_INDEX) {
        drs_put_words(l, from, push_address(l, place, !place->partial), place->lane, place->classes,
                      false);
    } else if (column_of(whole)) {
        use_column(l, place, from, true);
    } else {
        store_cell(l, place, from);
    }
}

// The values come first, since they may read the component that they replace. The host's is put
// together apart, since its fields may be valid only with each other.
void drs_give_component(drs_lowering *l, uint32_t entity, const drs_component_info *component,
                        const drs_node *pairs)
{
    const uint32_t top = l->top;
    const bool drafted = component->declaration->from_host && pairs;
    for (const drs_node *pair = pairs; pair; pair = pair->next) {
        drs_push_value(l, pair->right);
    }
    drs_push(l, entity, "i");
    drs_serve(l, drafted ? DRS_SERVE_BEGIN_DRAFT : DRS_SERVE_ATTACH, component->index, 0, "i", "");
    uint32_t value = top;
    for (const drs_node *pair = pairs; pair; pair = pair->next) {
        const drs_type_info *type = pair->field->type;
        drs_push(l, entity, "i");
        drs_push(l, value, type->classes);
        drs_serve(l, drafted ? DRS_SERVE_DRAFT_FIELD : DRS_SERVE_SET_FIELD, pair->field->index, 0,
                  drs_join(l, "i", type->classes), "");
        value += type->size;
    }
    if (drafted) {
        drs_push(l, entity, "i");
        drs_serve(l, DRS_SERVE_ATTACH_DRAFT, component->index, 0, "i", "");
    }
    l->top = top;
}

static void lower_row_assignment(drs_lowering *l, const drs_node *node)
{
    const drs_component_info *component = node->left->type->component;
    const uint32_t entity = drs_push_value(l, node->left->left);
    if (node->right->kind == DRS_NODE_RECORD) {
        drs_give_component(l, entity, component, node->right->items);
    } else {
        drs_serve(l, DRS_SERVE_DETACH, component->index, 0, "i", "");
    }
}

void drs_lower_assignment(drs_lowering *l, const drs_node *node)
{
    if (node->left->kind == DRS_NODE_ROW) {
        lower_row_assignment(l, node);
        return;
    }
    const drs_place place = drs_find_place(l, node->left);
    const uint32_t size = node->left->type->size;
    const bool local = place.whole->kind == DRS_NODE_LOCAL;
    const uint32_t own = place.base + place.lane;
    if (node->sign == DRS_TOKEN_ASSIGN && local && size == 1) {
        drs_into(l, node->right, own);
    } else if (node->sign == DRS_TOKEN_ASSIGN) {
        store(l, &place, drs_value(l, node->right));
    } else {
        const uint32_t result = local && size == 1 ? own : drs_take_registers(l, size);
        if (!local) {
            drs_load(l, &place, result);
        }
        drs_operate(l, node, local ? own : result, result);
        store(l, &place, result);
    }
}
