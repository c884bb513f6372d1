// Notes where each statement starts, and which locals it sees, for a debugger.
#include "sim/script/compiler/lowering.h"

#include <string.h>

static uint32_t variable_of(const drs_local *local)
{
    while (local && !local->variable) {
        local = local->outer;
    }
    return local ? local->variable - 1 : DRS_NONE;
}

// Lists those that are new, which are the innermost, and so each before its outer one.
static uint32_t list_variables(drs_compiler *c, drs_local *innermost)
{
    uint32_t count = c->variables.count;
    for (drs_local *local = innermost; local && !local->variable; local = local->outer) {
        // Those that the compiler adds have a space in their names.
        local->variable = strchr(local->name->text, ' ') ? 0 : ++count;
    }
    for (const drs_local *local = innermost; local && c->variables.count < count;
         local = local->outer) {
        const drs_loop *runs = local->query && local->query->by_runs ? local->query : NULL;
        if (local->variable) {
            const drs_variable variable = {local->name->text, local->type->index,
                                           runs ? runs->entities : local->at,
                                           runs ? runs->row : DRS_NONE, variable_of(local->outer)};
            DRS_PUSH(c, variables, variable);
        }
    }
    return variable_of(innermost);
}

void drs_note_point(drs_lowering *l, const drs_node *statement, bool starts)
{
    drs_compiler *c = l->c;
    const drs_point point = {c->code.count, drs_site_of(l->routine->unit, statement->start),
                             list_variables(c, statement->scope),
                             starts && statement->kind == DRS_NODE_AWAIT ? statement->index : 0,
                             starts};
    // The last had no code of its own.
    c->points.count -=
        c->points.count > 0 && c->points.items[c->points.count - 1].instruction == c->code.count;
    DRS_PUSH(c, points, point);
}
