// New code for running scripts. It is apart, so that a game of compiled scripts links no compiler.
#include "sim/entities/cells.h"
#include "sim/script/compile.h"
#include "sim/script/runtime/runtime.h"

static drs_survivors find_survivors(const drift_scripts *s, const drift_program *next,
                                    drift_arena *arena)
{
    bool *seen = DRIFT_ARENA_NEW(arena, bool, s->program->types_count);
    const char **ids = DRIFT_ARENA_NEW(arena, const char *, s->program->types_count);
    const drs_type_index kept = drs_index_types(arena, next->types, next->types_count, next->texts);
    drs_survivors survivors = {s->program, ids, 0};
    for (uint32_t i = 0; drs_is_up_to_date(s) && i < s->tasks->count; ++i) {
        const uint32_t frame = drs_task_at(s, i)->frame;
        const int64_t key = ((const drs_word *)s->heap->records)[frame].whole;
        const uint32_t type = drs_type_with_key(&s->bound.types, key);
        if (frame && !seen[type] && drs_type_with_key(&kept, key) == DRS_NONE) {
            ids[survivors.count++] = drs_text_at(s, drs_type_at(s, type)->id);
        }
        seen[type] = true;
    }
    return survivors;
}

static void ignore(void *user, const drift_diagnostic *diagnostic)
{
    (void)user;
    (void)diagnostic;
}

// By itself first, so that the new code cannot lean on what is kept of the old.
static drift_program *compile(const drift_scripts *s, const drift_program_desc *desc,
                              drift_error *error)
{
    drift_program *program = drs_compile(desc, NULL, error);
    drift_arena arena = {.allocator = s->desc.allocator};
    const drs_survivors survivors =
        program ? find_survivors(s, program, &arena) : (drs_survivors){0};
    if (survivors.count > 0) {
        drift_program_desc quiet = *desc;
        drift_error cause;
        quiet.diagnose = ignore;
        drift_program_destroy(program);
        program = drs_compile(&quiet, &survivors, &cause);
        if (!program) {
            drift_fail(error, cause.code,
                       "the %s is still running, and its old code does not fit the new: %s",
                       survivors.ids[0], cause.message);
        }
    }
    drift_arena_release(&arena);
    return program;
}

static bool swap_in(drift_scripts *s, const drift_program *program, drift_error *error)
{
    const drs_bound old = s->bound;
    drs_bound bound;
    if (!drs_bind_program(s, program, &bound, error)) {
        return false;
    }
    s->bound = bound;
    s->program = program;
    const bool migrated = drs_migrate(s, error);
    bound = migrated ? old : s->bound;
    if (migrated) {
        drs_register_components(s);
        drs_schedule_systems(s);
        drs_pardon_runaways(s, UINT64_MAX);
    } else {
        s->bound = old;
        s->program = old.program;
    }
    drs_unbind(&bound);
    return migrated;
}

bool drift_scripts_reload(drift_scripts *scripts, const drift_program_desc *desc,
                          drift_error *error)
{
    if (scripts->depth > 0 || scripts->busy || drift_entities_in_system(scripts->desc.entities)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "scripts cannot be reloaded while a script or a system is running");
    }
    // If a restore has left what this code cannot take over, the new code still may.
    drift_scripts_migrate(scripts, &(drift_error){0});
    drift_program *program = compile(scripts, desc, error);
    const drift_scripts_desc *host = &scripts->desc;
    if (!program || (host->before_reload && !host->before_reload(host->host, error)) ||
        !swap_in(scripts, program, error)) {
        drift_program_destroy(program);
        return false;
    }
    drift_program_destroy(scripts->reloaded);
    scripts->reloaded = program;
    return true;
}

bool drift_scripts_follow(drift_scripts *observer, const drift_program *program, drift_error *error)
{
    return (observer->desc.observer && observer->depth == 0 && !observer->busy)
               ? swap_in(observer, program, error)
               : drift_fail(error, DRIFT_ERROR_ARGUMENT,
                            "only an observer that is not running can follow a reload");
}
