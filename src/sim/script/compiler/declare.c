// Gives each declaration its type or signature, before any body is looked at.
#include "sim/script/compiler/compiler.h"

#include <string.h>

drs_routine *drs_routine_create(drs_compiler *c, drs_role role, drs_node *declaration)
{
    drs_routine *routine = DRS_NEW(c, drs_routine);
    *routine = (drs_routine){.name = declaration->name,
                             .unit = c->unit,
                             .declaration = declaration,
                             .body = declaration->body,
                             .role = role,
                             .index = c->routines.count,
                             .state = DRS_NONE,
                             .result = drs_primitive(c, DRS_NOTHING)};
    DRS_PUSH(c, routines, routine);
    return routine;
}

drs_local *drs_add_local(drs_compiler *c, drs_routine *routine, drs_name *name, drs_type_info *type)
{
    drs_local *local = DRS_NEW(c, drs_local);
    *local = (drs_local){.name = name, .type = type, .first_await = routine->await_count + 1};
    *(routine->last_local ? &routine->last_local->next : &routine->locals) = local;
    routine->last_local = local;
    return local;
}

drs_local *drs_add_parameter(drs_compiler *c, drs_routine *routine, drs_name *name,
                             drs_type_info *type)
{
    drs_local *local = drs_add_local(c, routine, name, type);
    local->first_await = 0;
    routine->parameter_count += 1;
    routine->world_count += type == c->world;
    routine->world_refused |= type == c->unknown; // it may have been meant as one
    return local;
}

const drs_node *drs_find_annotation(const drs_node *node, const char *name)
{
    const drs_node *annotation = node->annotations;
    while (annotation && strcmp(annotation->name->text, name) != 0) {
        annotation = annotation->next;
    }
    return annotation;
}

static drs_name *identity_of(const drs_node *field)
{
    const drs_node *annotation = drs_find_annotation(field, "id");
    return annotation ? annotation->right->name : field->name;
}

drs_name *drs_field_identity(drs_compiler *c, const drs_node *owner, const drs_node *field)
{
    drs_name *identity = identity_of(field);
    if (identity->length > DRS_MAX_NAME_LENGTH) {
        DRS_REPORT_NAME(c, 600, field, "an `@id` has at most %d bytes", DRS_MAX_NAME_LENGTH);
    }
    for (const drs_node *earlier = owner->items; earlier != field; earlier = earlier->next) {
        if (earlier->name == field->name) {
            DRS_REPORT_NAME(c, 207, field, "`%s` has two fields called `%s`", owner->name->text,
                            field->name->text);
        } else if (identity_of(earlier) == identity) {
            DRS_REPORT_NAME(c, 284, field,
                            "`%s` and `%s` would both be saved as \"%s\"\nchange the `@id` of one",
                            earlier->name->text, field->name->text, identity->text);
        }
    }
    return identity;
}

static const char *id_of(drs_compiler *c, const char *kind, const drs_node *declaration)
{
    return drift_arena_print(&c->arena, "%s%s::%s", kind, c->unit->source.id,
                             declaration->name->text);
}

static drs_type_info *create_type(drs_compiler *c, drs_kind kind, const char *prefix,
                                  drs_node *node)
{
    drs_type_info *type = drs_type_create(c, kind, node->name->text, id_of(c, prefix, node));
    type->unit = c->unit;
    type->declaration = node;
    return type;
}

static void create_named_type(drs_compiler *c, drs_node *node)
{
    drs_symbol *symbol = node->symbol;
    if (node->kind == DRS_NODE_DATA || node->kind == DRS_NODE_EVENT) {
        symbol->type =
            create_type(c, DRS_RECORD, node->kind == DRS_NODE_EVENT ? DRS_EVENT_PREFIX : "", node);
    } else if (node->kind == DRS_NODE_ENUM) {
        symbol->type = create_type(c, DRS_ENUM, "", node);
    } else if (node->kind == DRS_NODE_COMPONENT || node->kind == DRS_NODE_ENTITY) {
        symbol->type = create_type(c, DRS_ENTITY, "", node);
        symbol->type->component = DRS_NEW(c, drs_component_info);
        *symbol->type->component =
            (drs_component_info){node->name, c->unit, node, symbol->type, .index = DRS_NONE};
    }
}

static bool has_room_for(drs_compiler *c, const drs_node *node, uint32_t count)
{
    if (count > DRS_MAX_MEMBERS) {
        DRS_REPORT_NAME(c, 600, node, "`%s` has %u members, and the limit is %d", node->name->text,
                        count, DRS_MAX_MEMBERS);
        return false;
    }
    if (c->member_count <= DRS_MAX_ALL_MEMBERS) {
        c->member_count += count;
        if (c->member_count > DRS_MAX_ALL_MEMBERS) {
            DRS_REPORT_NAME(c, 600, node,
                            "a program has at most %d fields, variants and parameters",
                            DRS_MAX_ALL_MEMBERS);
        }
    }
    return c->member_count <= DRS_MAX_ALL_MEMBERS;
}

static void resolve_enum(drs_compiler *c, drs_type_info *type)
{
    const drs_node *node = type->declaration;
    if (node->count == 0) {
        DRS_REPORT_NAME(c, 252, node, "the enum `%s` has no variants", type->name);
    }
    type->members = DRIFT_ARENA_NEW(&c->arena, drs_member_info, node->count);
    for (drs_node *variant = has_room_for(c, node, node->count) ? node->items : NULL; variant;
         variant = variant->next) {
        const uint32_t tag = (uint32_t)(drift_hash_text(variant->name->text) >> 33);
        for (uint32_t i = 0; i < type->member_count; ++i) {
            if (type->members[i].tag == tag) {
                DRS_REPORT_NAME(c, 252, variant, "`%s` already has the variant `%s`%s", type->name,
                                type->members[i].name->text,
                                type->members[i].name == variant->name
                                    ? ""
                                    : ", whose name has the same hash\nrename one");
            }
        }
        type->members[type->member_count++] = (drs_member_info){
            variant->name, variant->name->text,
            variant->written ? drs_resolve_type(c, variant->written, false) : NULL, .tag = tag};
    }
}

static void resolve_record(drs_compiler *c, drs_type_info *type, uint32_t depth);

// NULL if it has none that it may have.
static drs_type_info *resolve_base(drs_compiler *c, const drs_type_info *type, uint32_t depth)
{
    const drs_node *written = type->declaration->written;
    const drs_symbol *symbol = written ? drs_find(c, DRS_SPACE_TYPE, written->name) : NULL;
    if (written && !symbol) {
        drift_suggestion *suggestion = drs_suggest(c, written->name);
        drs_offer_names(c, suggestion, DRS_SPACE_TYPE);
        DRS_REPORT(c, 505, written, "there is no record `%s` to be a base%s", written->name->text,
                   drs_near_advice(c, suggestion));
    } else if (symbol && symbol->type->kind != DRS_RECORD) {
        DRS_REPORT(c, 505, written, "`%s` is not a record, so it cannot be a base",
                   written->name->text);
    } else if (symbol && symbol->type->resolved == DRS_UNDER_WAY) {
        DRS_REPORT(c, 503, written, "`%s` is, by way of `%s`, its own base", type->name,
                   written->name->text);
    } else if (symbol && depth + symbol->type->bases >= DRIFT_SCRIPT_MAX_NESTING) {
        DRS_REPORT(c, 600, written, "a record has at most %d bases above it",
                   DRIFT_SCRIPT_MAX_NESTING);
    } else if (symbol) {
        resolve_record(c, symbol->type, depth + 1);
        c->unit = type->unit;
        return symbol->type;
    }
    return NULL;
}

static void add_field(drs_compiler *c, drs_type_info *type, drs_node *field)
{
    if (type->base && drs_find_member(type->base, field->name)) {
        DRS_REPORT_NAME(c, 504, field, "`%s` already has `%s`, from its base `%s`", type->name,
                        field->name->text, type->base->name);
    }
    drs_member_info *member = &type->members[type->member_count++];
    *member =
        (drs_member_info){field->name,
                          drift_arena_print(&c->arena, "%s::%s", type->id,
                                            drs_field_identity(c, type->declaration, field)->text),
                          drs_resolve_type(c, field->written, false), .offset = 0};
    if (field->right) {
        member->initial = drs_routine_create(c, DRS_ROLE_DEFAULT, field);
        member->initial->body = field->right;
        member->initial->result = member->type;
    }
}

static void resolve_record(drs_compiler *c, drs_type_info *type, uint32_t depth)
{
    if (type->resolved != DRS_UNTOUCHED) {
        return;
    }
    const drs_node *node = type->declaration;
    c->unit = type->unit;
    type->resolved = DRS_UNDER_WAY;
    type->base = resolve_base(c, type, depth);
    type->bases = type->base ? type->base->bases + 1 : 0;
    const uint32_t inherited = type->base ? type->base->member_count : 0;
    if (has_room_for(c, node, inherited + node->count)) {
        type->members = DRIFT_ARENA_NEW(&c->arena, drs_member_info, inherited + node->count);
        for (; type->member_count < inherited; ++type->member_count) {
            type->members[type->member_count] = type->base->members[type->member_count];
        }
        DRS_EACH(field, node)
        {
            add_field(c, type, field);
        }
    }
    type->resolved = DRS_DONE;
}

static void declare_function(drs_compiler *c, drs_node *node)
{
    const bool task = node->kind == DRS_NODE_TASK;
    drs_routine *routine = node->symbol->routine =
        drs_routine_create(c, task ? DRS_ROLE_TASK : DRS_ROLE_FUNCTION, node);
    routine->frame = task ? create_type(c, DRS_FRAME, "task ", node) : NULL;
    routine->result = node->written ? drs_resolve_type(c, node->written, false) : routine->result;
    for (drs_node *parameter = has_room_for(c, node, node->count) ? node->items : NULL; parameter;
         parameter = parameter->next) {
        for (const drs_local *earlier = routine->locals; earlier; earlier = earlier->next) {
            if (earlier->name == parameter->name) {
                DRS_REPORT_NAME(c, 207, parameter, "`%s` has two parameters called `%s`",
                                node->name->text, parameter->name->text);
            }
        }
        drs_add_parameter(c, routine, parameter->name,
                          drs_resolve_type(c, parameter->written, true))
            ->mutable = parameter->mutable;
    }
}

drs_type_info *drs_require_event(drs_compiler *c, const drs_node *named)
{
    const drs_symbol *event = drs_find(c, DRS_SPACE_EVENT, named->name);
    if (!event) {
        drift_suggestion *suggestion = drs_suggest(c, named->name);
        drs_offer_names(c, suggestion, DRS_SPACE_EVENT);
        const char *import = drs_advise_import(c, DRS_SPACE_EVENT, named->name);
        DRS_REPORT_NAME(c, 270, named, "this file declares no event `%s`%s", named->name->text,
                        import ? import : drs_advice(c, suggestion));
    }
    return event ? event->type : c->unknown;
}

static drs_routine *declare_handler(drs_compiler *c, drs_node *node)
{
    drs_routine *routine = drs_routine_create(c, DRS_ROLE_HANDLER, node);
    drs_add_parameter(c, routine, node->left ? node->left->name : drs_intern_text(c, "the event"),
                      drs_require_event(c, node));
    return routine;
}

static void join_state(drs_compiler *c, drs_routine *routine, const drs_symbol *state)
{
    routine->state = state->state;
    routine->machine =
        drs_add_parameter(c, routine, drs_intern_text(c, "the machine"), drs_primitive(c, DRS_U64));
}

static void declare_state(drs_compiler *c, drs_node *node)
{
    drs_symbol *state = node->symbol;
    state->state = c->states.count;
    DRS_PUSH(c, states, state);
    if (node->body) {
        state->routine = drs_routine_create(c, DRS_ROLE_HIDDEN, node);
        state->routine->frame = create_type(c, DRS_FRAME, "state ", node);
        join_state(c, state->routine, state);
    }
    DRS_EACH(handler, node)
    {
        join_state(c, declare_handler(c, handler), state);
    }
}

static void declare(drs_compiler *c, drs_node *node)
{
    drs_type_info *type = node->symbol->type;
    if (type && type->kind == DRS_RECORD) {
        resolve_record(c, type, 0);
    } else if (type && type->component) {
        drs_declare_component(c, type->component);
    } else if (type) {
        resolve_enum(c, type);
    } else if (node->kind == DRS_NODE_FN || node->kind == DRS_NODE_TASK) {
        declare_function(c, node);
    } else if (node->kind == DRS_NODE_HANDLER) {
        declare_handler(c, node);
    } else if (node->kind == DRS_NODE_STATE) {
        declare_state(c, node);
    } else if (node->kind == DRS_NODE_SYSTEM) {
        drs_declare_system(c, node);
    } else if (node->kind == DRS_NODE_PREFAB) {
        drs_routine_create(c, DRS_ROLE_PREFAB, node)->result = drs_primitive(c, DRS_ENTITY);
    }
}

static void settle(drs_compiler *c, drs_node *node)
{
    if (node->kind == DRS_NODE_LET) {
        drs_settle_constant(c, node->symbol);
    } else if (node->symbol->type && node->symbol->type->component) {
        drs_check_component(c, node->symbol->type->component);
    }
}

void drs_visit_declarations(drs_compiler *c, void (*visit)(drs_compiler *c, drs_node *node))
{
    for (uint32_t i = 0; i < c->units.count; ++i) {
        DRS_EACH(node, c->units.items[i]->root)
        {
            c->unit = c->units.items[i];
            visit(c, node);
        }
    }
}

void drs_declare(drs_compiler *c)
{
    drs_visit_declarations(c, create_named_type);
    drs_visit_declarations(c, declare);
    drs_measure_types(c);
    drs_visit_declarations(c, settle);
}
