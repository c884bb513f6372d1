// A whole component: giving an entity one, taking it away, and asking whether it has it.
#include "sim/script/compiler/checker.h"

// The entity may be a query's that does not require it.
static drs_component_info *check_whole(drs_compiler *c, drs_node *node, bool writes)
{
    drs_component_info *component = drs_require_component(c, node, 286);
    node->kind = DRS_NODE_ROW;
    node->type = component ? component->type : c->unknown;
    if (component && component->index == DRS_NONE) {
        DRS_REPORT_NAME(c, 248, node, "`%s` is an entity with no fields\nuse one of its components",
                        node->name->text);
        return NULL;
    }
    if (component) {
        drs_require_world(c, node);
        drs_deed *deed = drs_note(c, node);
        deed->component = component->name;
        deed->writes = writes;
        deed->what = drift_arena_print(&c->arena, "the assignment of %s", component->name->text);
        deed->effects = writes ? drs_parse_effects("ecs.write") : 0;
    }
    return component;
}

// Whether it has the form `e.Component`, which it tells from names alone.
static bool names_a_component(drs_compiler *c, const drs_node *node)
{
    const drs_symbol *symbol =
        node->kind == DRS_NODE_MEMBER ? drs_find(c, DRS_SPACE_TYPE, node->name) : NULL;
    return symbol && symbol->type->component;
}

void drs_check_scene_value(drs_compiler *c, drs_node *value, drs_type_info *type)
{
    const drs_node *word = value->kind == DRS_NODE_CALL ? value->left : value;
    const bool spelt = word->kind == DRS_NODE_NAME &&
                       (word->name->word == DRS_WORD_NONE || word->name->word == DRS_WORD_SOME);
    drs_type_info *bare = type->kind == DRS_OPTION && !spelt ? drs_payload(type) : type;
    if (drs_check_value(c, value, bare) == bare && bare != type) {
        drs_node *payload = DRS_NEW(c, drs_node);
        *payload = *value;
        value->items = payload;
        value->type = drs_make_variant(c, value, type, &type->members[DRS_TAG_SOME]);
    }
    drs_require_type(c, value, type, 208, "this field");
}

static void check_literal(drs_compiler *c, drs_node *literal, drs_component_info *component)
{
    DRS_EACH(pair, literal)
    {
        pair->field = drs_require_field(c, component, pair);
        for (const drs_node *earlier = literal->items; earlier != pair; earlier = earlier->next) {
            if (earlier->name == pair->name && pair->field) {
                DRS_REPORT_NAME(c, 207, pair, "`%s` is given twice", pair->name->text);
            }
        }
        drs_check_scene_value(c, pair->right, pair->field ? pair->field->type : c->unknown);
    }
}

bool drs_check_row_assignment(drs_compiler *c, drs_node *node)
{
    drs_node *place = node->left;
    drs_node *value = node->right;
    const bool removes =
        value->kind == DRS_NODE_NAME && value->name->word == DRS_WORD_NONE && !value->name->local;
    if (node->sign != DRS_TOKEN_ASSIGN || !names_a_component(c, place) ||
        !(removes || (value->kind == DRS_NODE_RECORD && value->name == place->name))) {
        return false;
    }
    // A record's field may have a component's name.
    const drs_type_info *owner = drs_check(c, place->left, NULL);
    if (owner->kind != DRS_ENTITY || owner->component) {
        place->owner_checked = true;
        return false;
    }
    drs_component_info *component = check_whole(c, place, true);
    if (component && !removes) {
        check_literal(c, value, component);
    }
    return true;
}

drs_type_info *drs_check_presence(drs_compiler *c, drs_node *call)
{
    drs_node *row = call->items;
    if (row->kind != DRS_NODE_MEMBER) {
        drs_check_count(c, call, call->name->text, 2, 262);
        return c->unknown;
    }
    const drs_type_info *owner = drs_check(c, row->left, NULL);
    if (owner->kind == DRS_ENTITY && !owner->component) {
        check_whole(c, row, false);
    } else if (owner != c->unknown) {
        DRS_REPORT(c, 262, call,
                   "`has` takes 2 arguments, but has 1\nor it takes an entity's component, as in "
                   "`has(e.Health)`");
    }
    return drs_primitive(c, DRS_BOOL);
}
