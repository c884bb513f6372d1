// A task that is running when an edit removes it finishes on its old code. That code is compiled
// again beside the new, so that both agree on every record.
#include "sim/script/compiler/compiler.h"

#include <string.h>

// Moves a declaration from `gone` to the unit's own, unless its file has that name.
static void keep(drs_compiler *c, drs_unit *unit, drs_node **gone, const drs_name *name)
{
    for (drs_node **place = gone; *place; place = &(*place)->next) {
        drs_node *node = *place;
        drs_symbol *symbol =
            node->name == name && node->kind != DRS_NODE_IMPORT ? DRS_NEW(c, drs_symbol) : NULL;
        if (symbol && drs_space_of(node, &symbol->space) && symbol->space < DRS_SPACE_STATE &&
            node->kind != DRS_NODE_COMPONENT && node->kind != DRS_NODE_ENTITY) {
            *symbol = (drs_symbol){symbol->space, node->name, unit, .declaration = node};
            if (drs_bind(c, unit, symbol, NULL)) {
                *place = node->next;
                node->symbol = symbol;
                node->next = unit->root->items;
                unit->root->items = node;
                return;
            }
        }
    }
}

// Whatever a kept declaration mentions, until there is nothing more.
static void keep_needs(drs_compiler *c, drs_unit *unit, drs_node **gone)
{
    for (const drs_node *searched = NULL, *first; (first = unit->root->items) != searched;
         searched = first) {
        for (const drs_node *node = first; node != searched; node = node->next) {
            for (const drs_token *token = unit->tokens; token->kind != DRS_TOKEN_END; ++token) {
                if (token->kind == DRS_TOKEN_NAME && token->start >= node->start &&
                    token->end <= node->end) {
                    keep(c, unit, gone, token->name);
                }
            }
        }
    }
}

static void keep_imports(drs_compiler *c, drs_unit *unit, drs_node *gone)
{
    for (drs_node *node = gone; node; node = node->next) {
        if (node->kind == DRS_NODE_IMPORT && drs_has_library(c, node->right->name->text)) {
            drs_import_library(c, node);
        }
    }
    DRS_EACH(node, unit->root)
    {
        node->annotations = NULL;
    }
}

static drs_unit *home_of(const drs_compiler *c, drs_unit *unit)
{
    for (uint32_t i = 0; i < c->units.count; ++i) {
        if (strcmp(c->units.items[i]->source.id, unit->source.id) == 0) {
            return c->units.items[i];
        }
    }
    return unit;
}

static void keep_from(drs_compiler *c, const drs_source *source, const char *const *ids,
                      uint32_t count)
{
    const char *prefix = drift_arena_print(&c->arena, "task %s::", source->id);
    drs_unit *unit = NULL;
    drs_node *gone = NULL;
    for (uint32_t i = 0; i < count; ++i) {
        const bool its_own = strncmp(ids[i], prefix, strlen(prefix)) == 0;
        if (its_own && !unit) {
            unit = drs_unit_create(c, *source);
            drs_parse(c, unit);
            unit->index = c->units.count;
            unit->home = home_of(c, unit);
            unit->kept = true;
            gone = unit->root->items;
            unit->root->items = NULL;
        }
        if (its_own) {
            keep(c, unit, &gone, drs_intern_text(c, ids[i] + strlen(prefix)));
        }
    }
    if (unit && unit->root->items) {
        DRS_PUSH(c, units, unit);
        keep_needs(c, unit, &gone);
        keep_imports(c, unit, gone);
    }
}

void drs_keep_tasks(drs_compiler *c, const drift_program *old, const char *const *ids,
                    uint32_t count)
{
    for (uint32_t i = 0; old->bytecode && i < old->bytecode->source_count; ++i) {
        keep_from(c, &old->bytecode->sources[i], ids, count);
    }
}
