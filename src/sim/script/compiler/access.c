// What a system touches against what it declares, and which states lead to which.
#include "sim/script/compiler/compiler.h"

typedef enum access {
    RIGHT_NONE,
    RIGHT_READ,
    RIGHT_WRITE,
} access;

static uint32_t right_in(const drift_map *rights, const drs_name *component)
{
    uint32_t right = RIGHT_NONE;
    return drift_map_find(rights, component->index, &right) ? right : RIGHT_NONE;
}

static void grant(drift_map *rights, const drs_name *component, access right)
{
    if (right_in(rights, component) < right) {
        drift_map_set(rights, component->index, right);
    }
}

static access right_of(const drs_node *clause)
{
    return clause->word == DRS_WORD_WRITES  ? RIGHT_WRITE
           : clause->word == DRS_WORD_READS ? RIGHT_READ
                                            : RIGHT_NONE;
}

// A name that is no component of this file may be one of the host's, for the functions of
// drift/ecs.
const drs_name *drs_clause_component(drs_compiler *c, const drs_node *clause, uint32_t index)
{
    const drs_symbol *symbol = drs_find(c, DRS_SPACE_TYPE, clause->name);
    if (!symbol || !symbol->type->component) {
        return index == 0 ? clause->name : NULL;
    }
    const drs_component_info *store = drs_store_of(symbol->type->component, index);
    return store ? store->name : NULL;
}

static void require_right(drs_compiler *c, const drs_routine *system, drift_map *declared,
                          const drs_deed *deed)
{
    const access needed = deed->writes ? RIGHT_WRITE : RIGHT_READ;
    const drs_node *node = system->declaration;
    const char *verb = deed->writes ? "writes" : "reads";
    if (right_in(declared, deed->component) < needed) {
        drs_report(c, 288, node->start, node->name_start + node->name->length,
                   "`%s` %s `%s` at %s:%u, but does not say so\nadd `%s %s`", node->name->text,
                   verb, deed->component->text, deed->owner->unit->source.path,
                   drs_site_of(deed->owner->unit, deed->node->start).line, verb,
                   deed->component->text);
        grant(declared, deed->component, needed);
    }
}

// The writes first, so that a missing one is not also reported as a missing read.
static void compare_deeds(drs_compiler *c, drs_routine *system, drift_map *declared,
                          drift_map *used)
{
    c->visit += 1;
    drs_reach(c, system, false);
    for (access right = RIGHT_WRITE; right > RIGHT_NONE; --right) {
        for (uint32_t next = 0; next < c->reached.count; ++next) {
            for (uint32_t i = c->reached.items[next]->first_deed;
                 i < c->reached.items[next]->end_deed; ++i) {
                const drs_deed *deed = &c->deeds.items[i];
                if (deed->component && deed->writes == (right == RIGHT_WRITE)) {
                    require_right(c, system, declared, deed);
                    grant(used, deed->component, right);
                }
            }
        }
    }
}

static void check_clause(drs_compiler *c, const drs_node *clause, const drift_map *used)
{
    uint32_t most = RIGHT_NONE;
    if (!clause->name) {
        return;
    }
    for (uint32_t i = 0; drs_clause_component(c, clause, i); ++i) {
        const uint32_t right = right_in(used, drs_clause_component(c, clause, i));
        most = right > most ? right : most;
    }
    if (most < right_of(clause) && (most > RIGHT_NONE || drs_require_component(c, clause, 286))) {
        DRS_REPORT(c, 291, clause, "this system never %s `%s`%s",
                   clause->word == DRS_WORD_WRITES ? "writes" : "reads", clause->name->text,
                   most == RIGHT_READ ? "\n`reads` is enough, unless a prefab or a task writes it"
                                      : "");
    }
}

void drs_check_access(drs_compiler *c, drs_routine *system)
{
    drift_map declared = {.allocator = c->allocator};
    drift_map used = {.allocator = c->allocator};
    DRS_EACH(clause, system->declaration)
    {
        for (uint32_t i = 0; right_of(clause) && drs_clause_component(c, clause, i); ++i) {
            grant(&declared, drs_clause_component(c, clause, i), right_of(clause));
        }
    }
    if (declared.count > 0) {
        compare_deeds(c, system, &declared, &used);
    }
    DRS_EACH(clause, system->declaration)
    {
        check_clause(c, clause, &used);
    }
    drift_map_release(&declared);
    drift_map_release(&used);
}

// A state's routines are side by side, and so are their deeds.
static void find_deeds(const drs_compiler *c, uint32_t (*deeds)[2])
{
    for (uint32_t i = c->routines.count; i-- > 0;) {
        const drs_routine *routine = c->routines.items[i];
        if (routine->state != DRS_NONE) {
            uint32_t *range = deeds[routine->state];
            range[0] = routine->first_deed;
            range[1] = range[1] ? range[1] : routine->end_deed;
        }
    }
}

void drs_check_states(drs_compiler *c)
{
    uint32_t(*deeds)[2] = drift_arena_take(&c->arena, c->states.count, sizeof(*deeds));
    drs_symbol **queue = DRIFT_ARENA_NEW(&c->arena, drs_symbol *, c->states.count);
    uint32_t count = 0;
    find_deeds(c, deeds);
    for (uint32_t i = 0; i < c->states.count; ++i) {
        if (i == 0 || c->states.items[i]->unit != c->states.items[i - 1]->unit) {
            queue[count] = c->states.items[i];
            queue[count++]->progress = DRS_UNDER_WAY;
        }
    }
    for (uint32_t next = 0; next < count; ++next) {
        for (uint32_t i = deeds[queue[next]->state][0]; i < deeds[queue[next]->state][1]; ++i) {
            drs_symbol *target = c->deeds.items[i].state;
            queue[next]->progress =
                target && target != queue[next] ? DRS_DONE : queue[next]->progress;
            if (target && target->progress == DRS_UNTOUCHED) {
                target->progress = DRS_UNDER_WAY;
                queue[count++] = target;
            }
        }
    }
    for (uint32_t i = 0; i < c->states.count; ++i) {
        const drs_symbol *state = c->states.items[i];
        c->unit = state->unit;
        if (state->progress != DRS_DONE) {
            DRS_REPORT_NAME(c, state->progress == DRS_UNTOUCHED ? 280 : 282, state->declaration,
                            state->progress == DRS_UNTOUCHED ? "no state leads to `%s`"
                                                             : "the state `%s` has no way out",
                            state->name->text);
        }
    }
}
