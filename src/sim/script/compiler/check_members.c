// What follows a dot or stands in square brackets, and whether it may be changed.
#include "sim/script/compiler/checker.h"

#include <string.h>

drs_symbol *drs_find_qualifier(drs_compiler *c, const drs_node *node, drs_space space)
{
    return node->kind == DRS_NODE_NAME && !node->name->local ? drs_find(c, space, node->name)
                                                             : NULL;
}

drs_type_info *drs_check_variant(drs_compiler *c, drs_node *node, const drs_node *member,
                                 drs_type_info *type)
{
    drs_member_info *variant = drs_find_member(type, member->name);
    if (!variant) {
        DRS_REPORT_NAME(c, 216, member, "%s has no variant `%s`%s", type->name, member->name->text,
                        drs_advise_member(c, type, member->name));
    } else if (variant->type && node->count == 0) {
        DRS_REPORT(c, 219, node, "`%s.%s` carries %s\ngive it that in brackets", type->name,
                   member->name->text, variant->type->name);
    } else if (node != member && node->count != (variant->type ? 1 : DRS_NONE)) {
        DRS_REPORT(c, 220, node, "`%s.%s` carries %s", type->name, member->name->text,
                   variant->type ? "one value" : "nothing\nleave off the brackets");
    } else {
        if (variant->type) {
            drs_check_as(c, node->items, variant->type, 227, "what it carries");
        }
        return drs_make_variant(c, node, type, variant);
    }
    return drs_check_loosely(c, node->items);
}

bool drs_has_unsaid_world(const drs_routine *routine)
{
    return routine->role == DRS_ROLE_HANDLER || routine->state != DRS_NONE;
}

void drs_require_world(drs_compiler *c, const drs_node *node)
{
    drs_routine *routine = c->routine;
    const bool provided = drs_has_library(c, "drift/ecs");
    if (routine->world_refused ||
        ((routine->world_count == 1 || drs_has_unsaid_world(routine)) && provided)) {
        return;
    }
    routine->world_refused = true;
    if (routine->world_count == 0 && !drs_has_unsaid_world(routine)) {
        DRS_REPORT(c, 295, node, "there is no world here to look in%s",
                   routine->role <= DRS_ROLE_TASK ? "\nadd a parameter `world: World`" : "");
    } else if (routine->world_count > 1) {
        DRS_REPORT(c, 296, node,
                   "`%s` has %u parameters of type World, so it is not clear which this means",
                   routine->name->text, routine->world_count);
    } else {
        DRS_REPORT(c, 301, node, "this needs \"drift/ecs\", which the game does not provide");
    }
}

static drs_loop *query_of(const drs_node *entity)
{
    return entity->kind == DRS_NODE_LOCAL ? entity->local->query : NULL;
}

static drs_type_info *check_row(drs_compiler *c, drs_node *node)
{
    drs_component_info *component = drs_require_component(c, node, 286);
    if (!component) {
        return c->unknown;
    }
    drs_require_world(c, node);
    const drs_loop *query = query_of(node->left);
    bool required = !query;
    for (uint32_t i = 0; query && i < query->with_count; ++i) {
        required |= query->with[i] == component;
    }
    if (!required) {
        DRS_REPORT_NAME(c, 285, node,
                        "this query does not require `%s`, so its entities may not have it\nadd it "
                        "to the query",
                        component->name->text);
    }
    node->kind = DRS_NODE_ROW;
    return component->type;
}

static drs_type_info *check_cell(drs_compiler *c, drs_node *node, drs_component_info *component)
{
    node->field = drs_require_field(c, component, node);
    if (!node->field) {
        return c->unknown;
    }
    if (node->field->type->kind == DRS_LIST) {
        drs_note_allocation(c, node, "a copy of a component's list");
    }
    node->kind = DRS_NODE_CELL;
    node->index = c->deeds.count;
    drs_note(c, node)->component = component->name;
    return node->field->type;
}

// Sets `member`, or `index` for a vector's lane.
static drs_type_info *check_part(drs_compiler *c, drs_node *node, const drs_type_info *type)
{
    static const char lanes[] = "xyzw";
    const char *lane = node->name->length == 1 ? strchr(lanes, *node->name->text) : NULL;
    if (drs_is_vector(type->kind) && lane && (uint32_t)(lane - lanes) < type->size) {
        node->index = (uint32_t)(lane - lanes);
        return drs_primitive(c, DRS_F32);
    }
    node->member = type->kind == DRS_RECORD ? drs_find_member(type, node->name) : NULL;
    if (!node->member && type != c->unknown) {
        DRS_REPORT_NAME(
            c, 203, node, "%s has no field `%s`%s", type->name, node->name->text,
            type->kind == DRS_RECORD   ? drs_advise_member(c, type, node->name)
            : type->kind == DRS_OPTION ? "\nit may have no value, so use `?.` or `if let`"
            : type->kind == DRS_LIST || type->kind == DRS_MAP
                ? "\nthere are no methods: write `len(xs)` or `push(xs, item)`"
            : drs_is_vector(type->kind) ? drift_arena_print(&c->arena, "\nit has %.*s",
                                                            (int)(3 * type->size - 2), "x, y, z, w")
                                        : "");
    }
    return node->member ? node->member->type : c->unknown;
}

drs_type_info *drs_check_member(drs_compiler *c, drs_node *node)
{
    const drs_symbol *named = drs_find_qualifier(c, node->left, DRS_SPACE_TYPE);
    if (named && drs_has_variants(named->type->kind)) {
        return drs_check_variant(c, node, node, named->type);
    }
    drs_symbol *library = drs_find_qualifier(c, node->left, DRS_SPACE_LIBRARY);
    if (library) {
        if (drs_find_library_function(c, library, node)) {
            DRS_REPORT(c, 264, node,
                       "`%s` is a function, which is not a value\nto call it, add `(...)`",
                       node->name->text);
        }
        return c->unknown;
    }
    const drs_type_info *type =
        node->owner_checked ? node->left->type : drs_check(c, node->left, NULL);
    if (type->kind == DRS_ENTITY) {
        return type->component ? check_cell(c, node, type->component) : check_row(c, node);
    }
    drs_type_info *part = check_part(c, node, type);
    node->kind = type->kind == DRS_RECORD ? DRS_NODE_FIELD : DRS_NODE_LANE;
    if (drs_is_vector(type->kind) && part != c->unknown && node->left->kind == DRS_NODE_CONSTANT) {
        *drs_make_constant(c, node, part) = node->left->words[node->index];
    }
    return part;
}

drs_type_info *drs_check_maybe(drs_compiler *c, drs_node *node)
{
    const drs_type_info *type = drs_check_value(c, node->left, NULL);
    if (type->kind != DRS_OPTION) {
        if (type != c->unknown) {
            DRS_REPORT(c, 225, node, "`?.` takes an option, but this is %s\n%s", type->name,
                       type->kind == DRS_RESULT
                           ? "to pass on its error and then take a field, write `(x?).field`"
                           : "use `.`");
        }
        return c->unknown;
    }
    drs_note_allocation(c, node, "`?.`");
    return drs_type_of(c, DRS_OPTION, check_part(c, node, drs_payload(type)), NULL, node);
}

drs_type_info *drs_check_index(drs_compiler *c, drs_node *node)
{
    const drs_type_info *type = drs_check_value(c, node->left, NULL);
    if (type->kind == DRS_LIST || type->kind == DRS_MAP) {
        const bool map = type->kind == DRS_MAP;
        drs_check_as(c, node->right, map ? type->members[0].type : drs_primitive(c, DRS_U32), 247,
                     map ? "a key" : "an index");
        return type->members[map].type;
    }
    if (type != c->unknown) {
        DRS_REPORT(c, 246, node->left, "only a list or a map has items, and this is %s",
                   type->name);
    }
    return drs_check_loosely(c, node->right);
}

static const char *advise_mutable(drs_compiler *c, const drs_local *local, bool within)
{
    const char *name = local->name->text;
    if (local->first_await == 0 && c->routine->role <= DRS_ROLE_TASK) {
        return drift_arena_print(&c->arena, "declare the parameter as `%s: mut %s`", name,
                                 local->type->name);
    }
    return local->bound_by_let ? "declare it with `var`, in place of `let`"
           : within && drs_is_reference(local->type->kind)
               ? drift_arena_print(&c->arena, "first write `var %s = %s`, which is the same object",
                                   name, name)
               : drift_arena_print(&c->arena, "first make a copy, with `var %s = %s`", name, name);
}

static void refuse_copy(drs_compiler *c, const drs_node *place, const drs_node *cell)
{
    const int length = (int)(cell->end - cell->start);
    const char *text = c->unit->source.text + cell->start;
    DRS_REPORT(c, 201, place,
               "`%.*s` gives a copy, so this would change nothing\nwrite `var items = %.*s`, "
               "change that, and assign it back",
               length, text, length, text);
}

void drs_require_mutable(drs_compiler *c, const drs_node *place, bool within)
{
    const drs_node *root = place;
    while (root->kind == DRS_NODE_FIELD || root->kind == DRS_NODE_LANE ||
           root->kind == DRS_NODE_INDEX || root->kind == DRS_NODE_CELL ||
           (root->kind == DRS_NODE_CONSTANT && root->left && root->left->named_constant)) {
        if (root->kind == DRS_NODE_CELL && root->type->kind == DRS_LIST &&
            (within || root != place)) {
            refuse_copy(c, place, root);
            return;
        }
        root = root->left;
    }
    const drs_local *local = root->kind == DRS_NODE_LOCAL ? root->local : NULL;
    if (local && local->query) {
        DRS_REPORT(c, 285, place, "`%s` is the query's entity, and cannot be assigned",
                   local->name->text);
    } else if (local && !local->mutable && local->type != c->unknown) {
        DRS_REPORT(c, 201, place, "`%s` is immutable, so %s\n%s", local->name->text,
                   root == place ? "it cannot be changed" : "nothing can be changed through it",
                   advise_mutable(c, local, root != place || local->type->kind >= DRS_LIST));
    } else if (root->named_constant) {
        DRS_REPORT(c, 241, place,
                   "`%s` is a constant\nkeep what changes in a component or a record",
                   root->name->text);
    }
}
