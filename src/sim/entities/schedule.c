// Puts systems in order, and then into stages whose members cannot affect each other.
#include "base/text.h"
#include "drift/systems.h"
#include "sim/entities/core.h"

#include <string.h>

enum {
    DEFAULT_TICK_RATE = 60
};

typedef struct planned {
    const drift_system *system;
    drift_entities view;
    drift_access access;
    uint32_t watches; // that its writes add to
    uint32_t stage;
    uint64_t reported; // the hash of its last failure
} planned;

struct drift_schedule {
    drift_schedule_desc desc;
    drift_entity_core *core;
    drift_arena arena;
    planned *systems; // in the order in which they would run one by one
    uint32_t count, stage_count;
    uint32_t watch_count; // that the stages allow for
    planned **due;
    uint64_t tick;
};

drift_schedule_desc drift_schedule_defaults(void)
{
    return (drift_schedule_desc){.tick_rate = DEFAULT_TICK_RATE};
}

// The first with that name; or NULL.
static const drift_system *find_system(const drift_schedule_desc *desc, const char *name)
{
    for (uint32_t i = 0; i < desc->system_count; ++i) {
        if (strcmp(desc->systems[i].name, name) == 0) {
            return &desc->systems[i];
        }
    }
    return NULL;
}

static bool refuse_unknown(const drift_schedule_desc *desc, const drift_system *system,
                           const char *after, drift_error *error)
{
    drift_suggestion suggestion = {.wrong = after};
    for (uint32_t i = 0; i < desc->system_count; ++i) {
        drift_suggestion_offer(&suggestion, desc->systems[i].name);
    }
    return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "the system \"%s\" runs after \"%s\", but there is no such system; %s",
                      system->name, after, drift_suggestion_advice(&suggestion));
}

static bool check_names(const drift_schedule_desc *desc, const drift_system *system,
                        drift_error *error)
{
    if (find_system(desc, system->name) != system) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "two systems are called \"%s\"",
                          system->name);
    }
    for (uint32_t i = 0; i < DRIFT_SYSTEM_MAX_EDGES && system->after[i]; ++i) {
        if (!find_system(desc, system->after[i])) {
            return refuse_unknown(desc, system, system->after[i], error);
        }
    }
    return true;
}

static bool check(const drift_schedule_desc *desc, drift_error *error)
{
    if (desc->tick_rate == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "schedule.tick_rate is 0");
    }
    for (uint32_t i = 0; i < desc->system_count; ++i) {
        if (!desc->systems[i].name || !desc->systems[i].run) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "systems[%u] needs a `name` and a `run`",
                              i);
        }
    }
    bool named = true;
    for (uint32_t i = 0; named && i < desc->system_count; ++i) {
        named = check_names(desc, &desc->systems[i], error);
    }
    return named;
}

static bool is_planned(const drift_schedule *schedule, const char *name)
{
    for (uint32_t i = 0; i < schedule->count; ++i) {
        if (strcmp(schedule->systems[i].system->name, name) == 0) {
            return true;
        }
    }
    return false;
}

// The first that it must follow and that has no place yet; or NULL.
static const char *awaited_by(const drift_schedule *schedule, const drift_system *system)
{
    for (uint32_t i = 0; i < DRIFT_SYSTEM_MAX_EDGES && system->after[i]; ++i) {
        if (!is_planned(schedule, system->after[i])) {
            return system->after[i];
        }
    }
    return NULL;
}

static const drift_system *next_ready(const drift_schedule *schedule, drift_error *error)
{
    const drift_schedule_desc *desc = &schedule->desc;
    const drift_system *stuck = desc->systems;
    for (const drift_system *each = desc->systems; each < desc->systems + desc->system_count;
         ++each) {
        if (!is_planned(schedule, each->name)) {
            stuck = each;
            if (!awaited_by(schedule, each)) {
                return each;
            }
        }
    }
    // Following what each waits for, for long enough, leads into the cycle.
    for (uint32_t steps = 0; steps < desc->system_count; ++steps) {
        stuck = find_system(desc, awaited_by(schedule, stuck));
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT,
               "the system \"%s\" runs after \"%s\", and by a cycle of `after` also before it",
               stuck->name, awaited_by(schedule, stuck));
    return NULL;
}

static bool grant(const drift_entity_core *core, planned *plan,
                  const drift_schema *const *components, drift_right right, drift_error *error)
{
    for (uint32_t i = 0; i < DRIFT_SYSTEM_MAX_COMPONENTS && components[i]; ++i) {
        const drift_table *table = drift_table_find(core, components[i]);
        if (!table) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "the system \"%s\" uses %s, which has not been registered",
                              plan->system->name, components[i]->name);
        }
        plan->access.rights[table->index] = (uint8_t)right;
    }
    return true;
}

static bool must_follow(const planned *later, const planned *earlier)
{
    bool must = later->access.alone || earlier->access.alone || (later->watches & earlier->watches);
    for (uint32_t i = 0; i < DRIFT_SYSTEM_MAX_EDGES && later->system->after[i]; ++i) {
        must = must || strcmp(later->system->after[i], earlier->system->name) == 0;
    }
    for (uint32_t i = 0; !must && i < later->access.table_count; ++i) {
        const uint8_t a = later->access.rights[i];
        const uint8_t b = earlier->access.rights[i];
        must = a && b && (a == DRIFT_RIGHT_WRITE || b == DRIFT_RIGHT_WRITE);
    }
    return must;
}

static uint32_t watches_told_by(const drift_entity_core *core, const drift_access *access)
{
    uint32_t watches = 0;
    for (uint32_t i = 0; access->rights && i < access->table_count; ++i) {
        const drift_table *table = core->tables.items[i];
        if (access->rights[i] == DRIFT_RIGHT_WRITE) {
            watches |= table->watches | (table == core->transforms ? core->move_watches : 0);
        }
    }
    return watches;
}

static void assign_stages(drift_schedule *schedule)
{
    schedule->watch_count = schedule->core->watch_count;
    for (planned *plan = schedule->systems; plan < schedule->systems + schedule->count; ++plan) {
        plan->watches = watches_told_by(schedule->core, &plan->access);
        for (const planned *earlier = schedule->systems; earlier < plan; ++earlier) {
            if (earlier->stage >= plan->stage && must_follow(plan, earlier)) {
                plan->stage = earlier->stage + 1;
            }
        }
        schedule->stage_count = drift_max_u32(schedule->stage_count, plan->stage + 1);
    }
}

static bool plan_next(drift_schedule *schedule, drift_error *error)
{
    drift_entity_core *core = schedule->core;
    const drift_system *system = next_ready(schedule, error);
    if (!system) {
        return false;
    }
    planned *plan = &schedule->systems[schedule->count++];
    plan->system = system;
    plan->view = (drift_entities){.core = core, .access = &plan->access};
    plan->access = (drift_access){.table_count = core->tables.count,
                                  .alone = system->alone,
                                  .decoys.allocator = core->allocator};
    if (system->alone && !system->reads[0] && !system->writes[0]) {
        return true;
    }
    plan->access.rights = DRIFT_ARENA_NEW(&schedule->arena, uint8_t, core->tables.count);
    return grant(core, plan, system->reads, DRIFT_RIGHT_READ, error) &&
           grant(core, plan, system->writes, DRIFT_RIGHT_WRITE, error);
}

drift_schedule *drift_schedule_create(drift_entities *entities, const drift_schedule_desc *desc,
                                      drift_error *error)
{
    if (!check(desc, error)) {
        return NULL;
    }
    drift_entity_core *core = entities->core;
    drift_schedule *schedule = drift_allocate(core->allocator, 1, sizeof(*schedule));
    *schedule = (drift_schedule){.desc = *desc, .core = core, .arena.allocator = core->allocator};
    schedule->systems = DRIFT_ARENA_NEW(&schedule->arena, planned, desc->system_count);
    schedule->due = DRIFT_ARENA_NEW(&schedule->arena, planned *, desc->system_count);
    while (schedule->count < desc->system_count) {
        if (!plan_next(schedule, error)) {
            drift_schedule_destroy(schedule);
            return NULL;
        }
    }
    assign_stages(schedule);
    return schedule;
}

void drift_schedule_destroy(drift_schedule *schedule)
{
    if (!schedule) {
        return;
    }
    for (uint32_t i = 0; i < schedule->count; ++i) {
        drift_view_release(&schedule->systems[i].view);
        drift_arena_release(&schedule->systems[i].access.decoys);
    }
    drift_arena_release(&schedule->arena);
    drift_free(schedule->core->allocator, schedule);
}

static uint32_t period_of(const drift_system *system)
{
    return drift_max_u32(system->every, 1);
}

static void run_due(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const drift_schedule *schedule = user;
    for (uint32_t i = begin; i < end; ++i) {
        planned *plan = schedule->due[i];
        const drift_system_call call = {
            &plan->view, schedule->desc.host, plan->system->user, schedule->tick,
            (float)period_of(plan->system) / (float)schedule->desc.tick_rate};
        drift_error cause;
        cause.message[0] = 0;
        plan->access.failed = false;
        drift_arena_reset(&plan->access.decoys);
        if (!plan->system->run(&call, &cause) && !plan->access.failed) {
            plan->access.failed = true;
            drift_fail(&plan->access.failure, DRIFT_ERROR_ARGUMENT, "%s",
                       *cause.message ? cause.message : "it gave no reason");
        }
    }
}

static bool report_failure(const drift_schedule *schedule, planned *plan)
{
    const char *cause = plan->access.failure.message;
    const uint64_t failure = plan->access.failed ? drift_hash_text(cause) : 0;
    if (plan->access.failed && failure != plan->reported) {
        drift_report(schedule->desc.logger, DRIFT_LOG_ERROR, "the system \"%s\" failed: %s",
                     plan->system->name, cause);
        plan->reported = failure;
    }
    return plan->access.failed;
}

uint32_t drift_schedule_run(drift_schedule *schedule, uint64_t tick)
{
    uint32_t failures = 0;
    schedule->tick = tick;
    if (schedule->watch_count != schedule->core->watch_count) {
        assign_stages(schedule);
    }
    drift_settle(schedule->core);
    for (uint32_t stage = 0; stage < schedule->stage_count; ++stage) {
        uint32_t count = 0;
        for (planned *plan = schedule->systems; plan < schedule->systems + schedule->count;
             ++plan) {
            if (plan->stage == stage && tick % period_of(plan->system) == 0) {
                schedule->due[count++] = plan;
            }
        }
        schedule->core->deferring = true;
        schedule->core->shared = count > 0 && !schedule->due[0]->access.alone;
        // One by itself runs outside the pool, and so may use it.
        drift_jobs_for(count > 1 ? schedule->desc.jobs : NULL, count, 1, run_due, schedule);
        schedule->core->deferring = false;
        schedule->core->shared = false;
        drift_settle(schedule->core);
        for (uint32_t i = 0; i < count; ++i) {
            failures += report_failure(schedule, schedule->due[i]);
        }
    }
    return failures;
}
