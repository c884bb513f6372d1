// Fills the program's tables, and moves them to memory of their own.
#include "sim/script/compiler/compiler.h"

#include <string.h>

uint32_t drs_add_text(drs_compiler *c, const char *text)
{
    const drs_name *name = drs_intern_text(c, text);
    uint32_t offset;
    if (!drift_map_find(&c->texts_by_name, name->index, &offset)) {
        offset = c->out.texts.count;
        drift_map_set(&c->texts_by_name, name->index, offset);
        DRIFT_ARRAY_RESIZE(c->allocator, &c->out.texts, offset + name->length + 1);
        memcpy(c->out.texts.items + offset, text, name->length + 1);
    }
    return offset;
}

static void link_type(drs_compiler *c, const drs_type_info *info)
{
    drs_type type = {info->kind,
                     .size = info->size,
                     .body = drs_body_size(info),
                     .first_member = c->out.members.count,
                     .member_count = info->member_count,
                     .base = info->base ? info->base->index : DRS_NONE,
                     .awaits = info->awaits};
    type.name = drs_add_text(c, info->name);
    type.id = drs_add_text(c, info->id);
    DRS_PUSH(c, out.types, type);
    for (uint32_t i = 0; i < info->member_count; ++i) {
        const drs_member_info *each = &info->members[i];
        drs_member member = {.type = each->type ? each->type->index : DRS_NONE,
                             .offset = each->offset,
                             .tag = each->tag,
                             .last_tag = each->last_tag};
        member.name = drs_add_text(c, each->name->text);
        member.id = drs_add_text(c, each->id);
        DRS_PUSH(c, out.members, member);
        DRS_PUSH(c, out.defaults, each->initial ? each->initial->index : DRS_NONE);
    }
}

static void link_function(drs_compiler *c, const drs_routine *routine)
{
    drs_function function = {
        drs_add_text(c, routine->name->text),
        routine->unit->index,
        routine->unit->kept && routine->role != DRS_ROLE_DEFAULT ? DRS_ROLE_HIDDEN : routine->role,
        routine->first,
        routine->count,
        routine->cost,
        c->out.lists.count,
        routine->result->index,
        routine->frame ? routine->frame->index : DRS_NONE,
        routine->state};
    DRS_PUSH(c, out.functions, function);
    DRS_PUSH(c, out.lists, routine->parameter_count);
    const drs_local *parameter = routine->locals;
    for (uint32_t i = 0; i < routine->parameter_count; ++i, parameter = parameter->next) {
        DRS_PUSH(c, out.lists, parameter->type->index);
    }
}

static uint32_t list_clauses(drs_compiler *c, const drs_node *system, drs_keyword word)
{
    const uint32_t list = c->out.lists.count;
    DRS_PUSH(c, out.lists, 0);
    DRS_EACH(clause, system)
    {
        for (uint32_t i = 0;
             clause->word == word &&
             (word == DRS_WORD_AFTER ? i == 0 : drs_clause_component(c, clause, i) != NULL);
             ++i) {
            const uint32_t text = drs_add_text(
                c,
                (word == DRS_WORD_AFTER ? clause->name : drs_clause_component(c, clause, i))->text);
            c->out.lists.items[list] += 1;
            DRS_PUSH(c, out.lists, text);
        }
    }
    return list;
}

static void link_system(drs_compiler *c, const drs_routine *routine)
{
    drs_system system = {.function = routine->index, .every = routine->declaration->index};
    c->unit = routine->unit;
    system.after = list_clauses(c, routine->declaration, DRS_WORD_AFTER);
    system.reads = list_clauses(c, routine->declaration, DRS_WORD_READS);
    system.writes = list_clauses(c, routine->declaration, DRS_WORD_WRITES);
    DRS_PUSH(c, out.systems, system);
}

static void link_component(drs_compiler *c, const drs_component_info *info)
{
    const drs_component component = {drs_add_text(c, info->name->text),
                                     info->unit->index,
                                     drs_site_of(info->unit, info->declaration->start).line,
                                     info->declaration->from_host,
                                     c->out.fields.count,
                                     info->field_count};
    DRS_PUSH(c, out.components, component);
    for (uint32_t i = 0; i < info->field_count; ++i) {
        const drs_field_info *each = &info->fields[i];
        drs_field field = {.type = each->type->index,
                           .component = info->index,
                           .initial = each->initial ? c->out.constants.count : DRS_NONE};
        field.name = drs_add_text(c, each->name->text);
        field.id = drs_add_text(c, each->id->text);
        DRS_PUSH(c, out.fields, field);
        for (uint32_t word = 0; each->initial && word < each->type->size; ++word) {
            DRS_PUSH(c, out.constants, each->initial[word].whole);
        }
    }
}

static void link_names(drs_compiler *c)
{
    for (uint32_t i = 0; i < c->units.count; ++i) {
        drs_file file = {drs_add_text(c, c->units.items[i]->source.id), 0};
        file.path = drs_add_text(c, c->units.items[i]->source.path);
        DRS_PUSH(c, out.files, file);
    }
    for (uint32_t i = 0; i < c->imported.count; ++i) {
        c->out.imports.items[i].library = drs_add_text(c, c->imported.items[i]->library->path);
        c->out.imports.items[i].signature =
            drs_add_text(c, c->imported.items[i]->function->signature);
    }
    for (uint32_t i = 0; i < c->states.count; ++i) {
        const drs_symbol *symbol = c->states.items[i];
        const drs_state state = {drs_add_text(c, symbol->name->text), symbol->unit->index,
                                 symbol->routine ? symbol->routine->index : DRS_NONE};
        DRS_PUSH(c, out.states, state);
    }
    drs_visit_declarations(c, drs_list_annotations);
}

static void link_code(drs_compiler *c)
{
    for (uint32_t i = 0; i < c->routines.count; ++i) {
        link_function(c, c->routines.items[i]);
        if (c->routines.items[i]->role == DRS_ROLE_SYSTEM) {
            link_system(c, c->routines.items[i]);
        }
    }
    for (uint32_t i = 0; i < c->code.count; ++i) {
        drs_instruction *call = &c->code.items[i];
        if (call->operation == DRS_CALL) {
            call->c = c->routines.items[call->b]->first - i;
            call->d = c->routines.items[call->b]->cost;
        }
    }
}

static void *copy(drift_arena *arena, const void *items, size_t count, size_t item_size)
{
    void *room = drift_arena_take_raw(arena, count + 1, item_size);
    return count ? memcpy(room, items, count * item_size) : room;
}

static const char *copy_text(drift_arena *arena, const char *text)
{
    return *text ? drift_arena_copy_text(arena, text, strlen(text)) : "";
}

static const drs_bytecode *copy_bytecode(const drs_compiler *c, drift_arena *arena)
{
    drs_classes *classes = DRIFT_ARENA_NEW(arena, drs_classes, c->code.count);
    for (uint32_t i = 0; i < c->code.count; ++i) {
        classes[i].taken = copy_text(arena, c->classes.items[i].taken);
        classes[i].given = copy_text(arena, c->classes.items[i].given);
    }
    drs_classes *signatures = DRIFT_ARENA_NEW(arena, drs_classes, c->routines.count);
    for (uint32_t i = 0; i < c->routines.count; ++i) {
        signatures[i].taken = copy_text(arena, c->routines.items[i]->taken);
        signatures[i].given = copy_text(arena, c->routines.items[i]->result->classes);
    }
    drs_source *sources = DRIFT_ARENA_NEW(arena, drs_source, c->units.count);
    for (uint32_t i = 0; i < c->units.count; ++i) {
        const drs_source *source = &c->units.items[i]->source;
        sources[i] = (drs_source){copy_text(arena, source->id), .size = source->size};
        sources[i].path = copy_text(arena, source->path);
        sources[i].text = drift_arena_copy_text(arena, source->text, source->size);
    }
    drs_variable *variables =
        copy(arena, c->variables.items, c->variables.count, sizeof(drs_variable));
    for (uint32_t i = 0; i < c->variables.count; ++i) {
        variables[i].name = copy_text(arena, variables[i].name);
    }
    drs_bytecode *bytecode = DRIFT_ARENA_NEW(arena, drs_bytecode, 1);
    *bytecode = (drs_bytecode){copy(arena, c->code.items, c->code.count, sizeof(drs_instruction)),
                               classes,
                               signatures,
                               sources,
                               c->units.count,
                               arena,
                               copy(arena, c->points.items, c->points.count, sizeof(drs_point)),
                               c->points.count,
                               variables};
    return bytecode;
}

drift_program *drs_link(drs_compiler *c)
{
    // First, so that their texts are near the start.
    for (uint32_t i = 0; i < c->types.count; ++i) {
        link_type(c, c->types.items[i]);
    }
    const uint32_t type_text_size = c->out.texts.count;
    for (uint32_t i = 0; i < c->components.count; ++i) {
        link_component(c, c->components.items[i]);
    }
    link_names(c);
    link_code(c);

    drift_arena *arena = drift_allocate(c->allocator, 1, sizeof(*arena));
    arena->allocator = c->allocator;
    drift_program *program = DRIFT_ARENA_NEW(arena, drift_program, 1);
    *program = (drift_program){DRS_VERSION, c->desc->tick_rate, type_text_size,
                               .bytecode = copy_bytecode(c, arena)};
#define X(type, name)                                                                              \
    program->name = copy(arena, c->out.name.items, c->out.name.count, sizeof(type));               \
    program->name##_count = c->out.name.count;
    DRS_TABLES(X)
#undef X
    program->shape = drift_hash_bytes(program->texts, type_text_size, 0);
    program->shape =
        drift_hash_bytes(program->types, program->types_count * sizeof(drs_type), program->shape);
    program->shape = drift_hash_bytes(program->members, program->members_count * sizeof(drs_member),
                                      program->shape);
    program->shape = drift_hash_bytes(program->literals, program->literals_count * sizeof(int64_t),
                                      program->shape);
    return program;
}
