// The names that each file declares and imports.
#include "sim/script/compiler/compiler.h"

#include <string.h>

static uint64_t key_of(const drs_unit *unit, drs_space space, const drs_name *name)
{
    return (uint64_t)(uint16_t)unit->home->index << 40 | (uint64_t)space << 32 | name->index;
}

static drs_binding *binding_in(drs_compiler *c, const drs_unit *unit, drs_space space,
                               const drs_name *name)
{
    uint32_t index;
    return drift_map_find(&c->bindings_by_key, key_of(unit, space, name), &index)
               ? &c->bindings.items[index]
               : NULL;
}

drs_symbol *drs_find(drs_compiler *c, drs_space space, const drs_name *name)
{
    drs_binding *binding = binding_in(c, c->unit, space, name);
    binding = binding ? binding : binding_in(c, c->prelude, space, name);
    if (binding && binding->import) {
        binding->import->count += 1;
    }
    return binding ? binding->symbol : NULL;
}

bool drs_bind(drs_compiler *c, drs_unit *unit, drs_symbol *symbol, drs_node *import)
{
    if (binding_in(c, unit, symbol->space, symbol->name)) {
        return false;
    }
    drift_map_set(&c->bindings_by_key, key_of(unit, symbol->space, symbol->name),
                  c->bindings.count);
    DRS_PUSH(c, bindings, (drs_binding){unit->home, symbol, import});
    return true;
}

void drs_offer_names(drs_compiler *c, drift_suggestion *suggestion, drs_space space)
{
    for (uint32_t i = 0; i < c->bindings.count && !drs_has_said_enough(c); ++i) {
        const drs_binding *binding = &c->bindings.items[i];
        if (binding->symbol->space == space &&
            (binding->unit == c->unit->home || binding->unit == c->prelude)) {
            drift_suggestion_offer(suggestion, binding->symbol->name->text);
        }
    }
}

bool drs_space_of(const drs_node *declaration, drs_space *space)
{
    static const struct {
        drs_syntax kind;
        drs_space space;
    } spaces[] = {
        {DRS_NODE_FN, DRS_SPACE_FUNCTION},   {DRS_NODE_DATA, DRS_SPACE_TYPE},
        {DRS_NODE_ENUM, DRS_SPACE_TYPE},     {DRS_NODE_COMPONENT, DRS_SPACE_TYPE},
        {DRS_NODE_ENTITY, DRS_SPACE_TYPE},   {DRS_NODE_TASK, DRS_SPACE_TASK},
        {DRS_NODE_EVENT, DRS_SPACE_EVENT},   {DRS_NODE_LET, DRS_SPACE_CONSTANT},
        {DRS_NODE_STATE, DRS_SPACE_STATE},   {DRS_NODE_SYSTEM, DRS_SPACE_SYSTEM},
        {DRS_NODE_PREFAB, DRS_SPACE_PREFAB},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(spaces); ++i) {
        if (spaces[i].kind == declaration->kind) {
            *space = spaces[i].space;
            return true;
        }
    }
    return false;
}

static bool is_component(const drs_node *declaration)
{
    return declaration->kind == DRS_NODE_COMPONENT || declaration->kind == DRS_NODE_ENTITY;
}

static void refuse_second(drs_compiler *c, const drs_node *node, const drs_symbol *first)
{
    const uint32_t code = first->space == DRS_SPACE_CONSTANT                       ? 242
                          : first->space != DRS_SPACE_TYPE                         ? 209
                          : is_component(node) || is_component(first->declaration) ? 287
                                                                                   : 206;
    DRS_REPORT_NAME(c, code, node, "`%s` is declared twice\nthe first is on line %u",
                    node->name->text, drs_site_of(first->unit, first->declaration->start).line);
}

void drs_declare_names(drs_compiler *c, drs_unit *unit)
{
    c->unit = unit;
    DRS_EACH(node, unit->root)
    {
        drs_symbol *symbol = DRS_NEW(c, drs_symbol);
        *symbol = (drs_symbol){.name = node->name, .unit = unit, .declaration = node};
        node->symbol = symbol;
        if (drs_space_of(node, &symbol->space) && !drs_bind(c, unit, symbol, NULL)) {
            refuse_second(c, node, drs_find(c, symbol->space, node->name));
        } else if (unit == c->host_components) {
            drs_bind(c, c->prelude, symbol, NULL);
        }
    }
}

static void refuse_import(drs_compiler *c, const drs_node *name, drs_unit *from)
{
    drs_unit *importer = c->unit;
    drift_suggestion *suggestion = drs_suggest(c, name->name);
    c->unit = from;
    for (drs_space space = 0; space < DRS_SPACE_STATE; ++space) {
        drs_offer_names(c, suggestion, space);
    }
    const bool private = drs_find(c, DRS_SPACE_STATE, name->name) ||
                         drs_find(c, DRS_SPACE_SYSTEM, name->name) ||
                         drs_find(c, DRS_SPACE_PREFAB, name->name);
    c->unit = importer;
    DRS_REPORT(c, 502, name, "%s declares no `%s` to import%s", from->source.path, name->name->text,
               private ? "\nstates, systems and prefabs cannot be imported"
                       : drs_advice(c, suggestion));
}

// A file's own declaration comes before any import.
static void bind_import(drs_compiler *c, drs_node *name, drs_symbol *symbol)
{
    const drs_binding *earlier = binding_in(c, c->unit, symbol->space, symbol->name);
    if (!earlier) {
        drs_bind(c, c->unit, symbol, name);
    } else if (earlier->import && earlier->symbol->declaration != symbol->declaration) {
        DRS_REPORT(c, 614, name, "another `%s` is already imported, from %s\nrename one of them",
                   name->name->text, earlier->symbol->unit->source.path);
    }
}

static drs_symbol *qualify(drs_compiler *c, const drs_symbol *function, drs_name *name)
{
    drs_symbol *symbol = DRS_NEW(c, drs_symbol);
    *symbol = (drs_symbol){DRS_SPACE_HOST_FUNCTION, name, function->unit,
                           .declaration = function->declaration};
    return symbol;
}

bool drs_import_name(drs_compiler *c, drs_node *name, drs_unit *from, drs_name *function_name)
{
    bool found = false;
    for (drs_space space = 0; space < DRS_SPACE_STATE; ++space) {
        const drs_binding *binding = binding_in(c, from, space, name->name);
        if (binding && !binding->import) {
            found = true;
            bind_import(c, name,
                        space == DRS_SPACE_FUNCTION && function_name
                            ? qualify(c, binding->symbol, function_name)
                            : binding->symbol);
        }
    }
    return found;
}

void drs_import_names(drs_compiler *c, drs_unit *unit)
{
    DRS_EACH(node, unit->root)
    {
        c->unit = unit;
        drs_unit *from = node->kind == DRS_NODE_IMPORT ? drs_imported_unit(c, unit, node) : NULL;
        for (drs_node *name = node->items; from && name; name = name->next) {
            if (!drs_import_name(c, name, from, NULL)) {
                refuse_import(c, name, from);
            }
        }
        if (node->kind == DRS_NODE_IMPORT && !from) {
            drs_import_library(c, node);
        }
    }
}

void drs_warn_of_unused_imports(drs_compiler *c)
{
    for (uint32_t i = 0; i < c->bindings.count; ++i) {
        drs_node *name = c->bindings.items[i].import;
        if (name && name->count++ == 0) {
            c->unit = c->bindings.items[i].unit;
            DRS_REPORT(c, 290, name, "`%s` is imported and never used", name->name->text);
        }
    }
}
