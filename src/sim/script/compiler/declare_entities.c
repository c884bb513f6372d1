// Components, entities, prefabs and systems.
#include "base/schema.h"
#include "sim/script/compiler/checker.h"

#include <string.h>

enum {
    MOST_FIELDS = 100,    // which, with their options' flags, fit a schema and its size
    MOST_COLUMNS = 16384, // the fields of all components
    MOST_REQUIRED = 64,
};

static drs_field_info *find_field(drs_component_info *component, const drs_name *name)
{
    for (uint32_t i = 0; i < component->field_count; ++i) {
        if (component->fields[i].name == name) {
            return &component->fields[i];
        }
    }
    return NULL;
}

static const char *advise_field(drs_compiler *c, const char *component, const drs_node *named)
{
    return drift_arena_print(&c->arena, "\na field comes after its component, as in `e.%s.%s`",
                             component, named->name->text);
}

static const char *advise_component(drs_compiler *c, const drs_node *named)
{
    const char *import = drs_advise_import(c, DRS_SPACE_TYPE, named->name);
    if (import) {
        return drift_arena_print(&c->arena, " of this file%s", import);
    }
    drift_suggestion *suggestion = drs_suggest(c, named->name);
    for (uint32_t i = 0; i < c->components.count && !drs_has_said_enough(c); ++i) {
        drs_component_info *component = c->components.items[i];
        if (named->kind == DRS_NODE_MEMBER && find_field(component, named->name)) {
            return advise_field(c, component->name->text, named);
        }
        drift_suggestion_offer(suggestion, component->name->text);
    }
    for (const drift_schema *const *schema = c->desc->components; schema && *schema; ++schema) {
        if (named->kind == DRS_NODE_MEMBER && drift_schema_find(*schema, named->name->text)) {
            return advise_field(c, (*schema)->name, named);
        }
        drift_suggestion_offer(suggestion, (*schema)->name);
    }
    return drs_advice(c, suggestion);
}

drs_component_info *drs_require_component(drs_compiler *c, const drs_node *named, uint32_t code)
{
    const drs_symbol *symbol = named->name ? drs_find(c, DRS_SPACE_TYPE, named->name) : NULL;
    if (symbol && symbol->type->component) {
        symbol->type->component->used = true;
        return symbol->type->component;
    }
    if (named->name) {
        DRS_REPORT_NAME(c, code, named, "`%s` is not a component%s", named->name->text,
                        advise_component(c, named));
    } else {
        DRS_REPORT(c, code, named, "this is not a component");
    }
    return NULL;
}

drs_field_info *drs_require_field(drs_compiler *c, drs_component_info *component,
                                  const drs_node *named)
{
    drs_field_info *field = find_field(component, named->name);
    if (field) {
        component->used = true;
        return field;
    }
    drift_suggestion *suggestion = drs_suggest(c, named->name);
    for (uint32_t i = 0; i < component->field_count; ++i) {
        drift_suggestion_offer(suggestion, component->fields[i].name->text);
    }
    DRS_REPORT_NAME(c, 203, named, "`%s` has no field `%s`%s", component->name->text,
                    named->name->text, drs_advice(c, suggestion));
    return NULL;
}

drs_component_info *drs_store_of(drs_component_info *component, uint32_t index)
{
    return component->index != DRS_NONE        ? (index == 0 ? component : NULL)
           : index < component->required_count ? component->required[index]
                                               : NULL;
}

static bool can_be_in_component(const drs_type_info *type)
{
    type = type->kind == DRS_OPTION ? drs_payload(type) : type;
    return type->kind < DRS_NOTHING || drs_is_plain_enum(type);
}

static void declare_field(drs_compiler *c, drs_component_info *component, drs_node *node)
{
    drs_type_info *type = drs_resolve_type(c, node->written, false);
    if (type != c->unknown && c->unit != c->host_components && !can_be_in_component(type)) {
        DRS_REPORT(c, 276, node->written,
                   "a component cannot hold %s\nits fields are numbers, vectors, bool, String, "
                   "Entity, enums without payloads, and options of those",
                   type->name);
    }
    component->fields[component->field_count++] =
        (drs_field_info){node->name,
                         drs_field_identity(c, component->declaration, node),
                         type,
                         component,
                         c->field_count++,
                         NULL};
}

void drs_declare_component(drs_compiler *c, drs_component_info *component)
{
    const drs_node *node = component->declaration;
    if (node->count > MOST_FIELDS) {
        DRS_REPORT_NAME(c, 600, node, "a component has at most %d fields", MOST_FIELDS);
        return;
    }
    if (node->kind == DRS_NODE_COMPONENT || node->count > 0) {
        if (c->components.count == DRS_MAX_MEMBERS) {
            DRS_REPORT_NAME(c, 600, node, "a program has at most %d components", DRS_MAX_MEMBERS);
        }
        component->index = c->components.count;
        DRS_PUSH(c, components, component);
    }
    if (c->field_count <= MOST_COLUMNS && c->field_count + node->count > MOST_COLUMNS) {
        DRS_REPORT_NAME(c, 600, node, "a program's components have at most %d fields between them",
                        MOST_COLUMNS);
    }
    component->fields = DRIFT_ARENA_NEW(&c->arena, drs_field_info, node->count);
    DRS_EACH(field, node)
    {
        declare_field(c, component, field);
    }
}

// A list is made afresh each time, and so is never a constant itself.
static bool is_literal(const drs_node *value, bool in_list)
{
    const bool compound =
        value->kind == DRS_NODE_LIST ||
        (in_list && (value->kind == DRS_NODE_RECORD || value->kind == DRS_NODE_VARIANT));
    bool known = compound || value->kind == DRS_NODE_CONSTANT;
    for (const drs_node *item = compound ? value->items : NULL; item; item = item->next) {
        known &= is_literal(value->kind == DRS_NODE_RECORD ? item->right : item, true);
    }
    return known;
}

// False, having reported `code`, unless it is known without running anything.
static bool check_literal(drs_compiler *c, drs_node *value, drs_type_info *type, uint32_t code,
                          uint32_t wrong_type)
{
    const uint32_t errors = c->error_count;
    drs_routine outside = {.result = drs_primitive(c, DRS_NOTHING),
                           .state = DRS_NONE,
                           .name = drs_word_name(c, DRS_WORD_PLAIN)};
    const uint32_t deeds = c->deeds.count;
    c->routine = &outside;
    drs_check_as(c, value, type, wrong_type, "this field");
    c->routine = NULL;
    c->deeds.count = deeds;
    if (c->error_count == errors && !is_literal(value, false) && value->type != c->unknown) {
        DRS_REPORT(
            c, code, value,
            "this must be a literal or a constant, since it is worked out before the game runs");
    }
    for (uint32_t i = 0;
         c->error_count == errors && value->kind == DRS_NODE_CONSTANT && i < type->size; ++i) {
        const drs_kind kind = type->kind == DRS_OPTION ? drs_payload(type)->kind : type->kind;
        if (type->classes[i] == 'f' &&
            !(fabs(value->words[i].real) <=
              (kind == DRS_F64 || kind == DRS_VEC3 ? DBL_MAX : FLT_MAX))) {
            DRS_REPORT(c, code, value, "a component holds only finite numbers");
        }
    }
    return c->error_count == errors;
}

static void resolve_required(drs_compiler *c, drs_component_info *entity)
{
    const drs_node *names = entity->declaration->other;
    entity->required = DRIFT_ARENA_NEW(&c->arena, drs_component_info *, names->count);
    if (names->count > MOST_REQUIRED) {
        DRS_REPORT_NAME(c, 600, entity->declaration, "an entity requires at most %d components",
                        MOST_REQUIRED);
        return;
    }
    DRS_EACH(named, names)
    {
        drs_component_info *required = drs_require_component(c, named, 286);
        if (required && required->index == DRS_NONE) {
            DRS_REPORT(c, 286, named,
                       "`%s` is an entity with no fields; require its components instead",
                       named->name->text);
        } else if (required) {
            entity->required[entity->required_count++] = required;
        }
    }
}

void drs_check_component(drs_compiler *c, drs_component_info *component)
{
    if (component->declaration->kind == DRS_NODE_ENTITY) {
        resolve_required(c, component);
    }
    drs_node *node = component->declaration->items;
    for (uint32_t i = 0; i < component->field_count; ++i, node = node->next) {
        if (node->right && check_literal(c, node->right, component->fields[i].type, 275, 202)) {
            component->fields[i].initial = node->right->words;
        }
    }
}

static void check_values(drs_compiler *c, drs_node *entry, drs_component_info *component)
{
    bool given[MOST_FIELDS] = {0};
    DRS_EACH(pair, entry)
    {
        pair->field = drs_require_field(c, component, pair);
        if (!pair->field) {
            continue;
        }
        if (given[pair->field - component->fields]) {
            DRS_REPORT_NAME(c, 207, pair, "`%s` is given twice", pair->name->text);
        }
        given[pair->field - component->fields] = true;
        check_literal(c, pair->right, pair->field->type, 297, 208);
    }
}

void drs_check_prefab(drs_compiler *c, drs_node *prefab)
{
    DRS_EACH(entry, prefab)
    {
        drs_component_info *component = drs_require_component(c, entry, 286);
        entry->type = component ? component->type : c->unknown;
        if (component) {
            check_values(c, entry, component);
        }
    }
}

static void declare_use(drs_compiler *c, drs_routine *system, drs_node *clause)
{
    drs_type_info *type = drs_resolve_type(c, clause->written, false);
    if (clause->name->word == DRS_WORD_WORLD) {
        DRS_REPORT_NAME(c, 272, clause, "a system already has a `world`\ncall this something else");
        return;
    }
    if (type->kind != DRS_HANDLE) {
        DRS_REPORT(c, 204, clause->written,
                   "%s is not one of the host's types, so the host has none to give", type->name);
    }
    for (const drs_local *earlier = system->locals; earlier; earlier = earlier->next) {
        if (earlier->name == clause->name) {
            DRS_REPORT_NAME(c, 274, clause, "this system already uses something called `%s`",
                            clause->name->text);
        } else if (earlier->type == type && type != c->unknown) {
            DRS_REPORT(c, 273, clause->written,
                       "the host has one %s, and this system already has it as `%s`", type->name,
                       earlier->name->text);
        }
    }
    drs_add_parameter(c, system, clause->name, type);
}

void drs_declare_system(drs_compiler *c, drs_node *node)
{
    if (node->count > DRS_MAX_MEMBERS) {
        DRS_REPORT_NAME(c, 600, node, "a system has at most %d clauses", DRS_MAX_MEMBERS);
        return;
    }
    if (c->system_count++ == DRS_MAX_MEMBERS) {
        DRS_REPORT_NAME(c, 600, node, "a program has at most %d systems", DRS_MAX_MEMBERS);
    }
    drs_routine *system = drs_routine_create(c, DRS_ROLE_SYSTEM, node);
    drs_add_parameter(c, system, drs_word_name(c, DRS_WORD_WORLD), c->world);
    DRS_EACH(clause, node)
    {
        if (clause->word == DRS_WORD_USES) {
            declare_use(c, system, clause);
        }
    }
    const uint32_t rate = c->desc->tick_rate;
    const double every = node->right ? rate / node->right->number : 1;
    const bool whole =
        every >= 1 && every <= INT32_MAX && fabs(every - round(every)) <= DRS_STEP_TOLERANCE;
    if (node->right && !whole) {
        DRS_REPORT(c, 133, node->right,
                   "a system runs once in a whole number of steps, and there are %u of those a "
                   "second\n%u divided by the rate must be whole",
                   rate, rate);
    } else {
        node->index = (uint32_t)round(every);
    }
}
