// A script's systems, and the tick. They share one heap, so each runs alone.
#include "sim/entities/cells.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

static bool run_system(const drift_system_call *call, drift_error *error)
{
    const drs_running_system *system = call->user;
    drift_scripts *s = system->scripts;
    drs_visit visit;
    if (!drs_enter(s, &visit, error)) {
        return false;
    }
    s->view = call->entities;
    drs_word *words = drs_prepare(s, system->function);
    if (words) {
        memcpy(words, system->handles,
               s->program->lists[s->program->functions[system->function].parameters] *
                   sizeof(*words));
        drs_run(s, system->function);
    }
    s->view = s->desc.entities;
    // The fault says all that the view's failure does, and where.
    drift_view_forgive(call->entities);
    return drs_leave(s, &visit, error);
}

static bool refuse(const drift_program *program, const drs_function *function, const char *what,
                   const char *name, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s: the system `%s` %s `%s`",
                      program->texts + program->files[function->file].path,
                      program->texts + function->name, what, name);
}

static bool find_services(const drift_scripts *s, const drift_program *program,
                          drs_running_system *system, drift_error *error)
{
    const drs_function *function = &program->functions[system->function];
    const uint32_t *parameters = &program->lists[function->parameters];
    for (uint32_t i = 1; i < parameters[0]; ++i) {
        const char *type = program->texts + program->types[parameters[1 + i]].name;
        uint32_t found = 0;
        while (found < s->desc.service_count && strcmp(s->desc.services[found].type, type) != 0) {
            ++found;
        }
        if (found == s->desc.service_count) {
            return refuse(program, function, "uses what the host does not give: a", type, error);
        }
        system->handles[i] = s->desc.services[found].handle;
    }
    return true;
}

static bool check_components(const drift_scripts *s, const drift_program *program,
                             const drs_system *system, uint32_t list, drift_error *error)
{
    for (uint32_t i = 0; i < program->lists[list]; ++i) {
        const char *name = program->texts + program->lists[list + 1 + i];
        if (drs_find_component(program, name) == DRS_NONE &&
            !drift_component_find(s->desc.entities, name)) {
            return refuse(program, &program->functions[system->function],
                          "names a component that there is not:", name, error);
        }
    }
    return true;
}

static bool plan_system(drift_scripts *s, drs_bound *bound, uint32_t index, drift_error *error)
{
    const drift_program *program = bound->program;
    const drs_system *system = &program->systems[index];
    const drs_function *function = &program->functions[system->function];
    drs_running_system *running = DRIFT_ARENA_NEW(&bound->arena, drs_running_system, 1);
    *running = (drs_running_system){
        s, system->function,
        DRIFT_ARENA_NEW(&bound->arena, uint64_t, program->lists[function->parameters])};
    bound->systems[index] = (drift_system){program->texts + function->name, run_system, running,
                                           .every = system->every, .alone = true};
    const uint32_t *after = &program->lists[system->after];
    for (uint32_t i = 0; i < after[0]; ++i) {
        if (i == DRIFT_SYSTEM_MAX_EDGES) {
            return refuse(program, function, "comes after too many others, from",
                          program->texts + after[1 + i], error);
        }
        bound->systems[index].after[i] = program->texts + after[1 + i];
    }
    return find_services(s, program, running, error) &&
           check_components(s, program, system, system->reads, error) &&
           check_components(s, program, system, system->writes, error);
}

static drift_schedule *create_schedule(const drift_scripts *s, const drs_bound *bound,
                                       drift_error *error)
{
    const drift_schedule_desc desc = {bound->systems, bound->program->systems_count,
                                      bound->program->tick_rate, .logger = s->desc.logger};
    return drift_schedule_create(s->desc.entities, &desc, error);
}

bool drs_plan_systems(drift_scripts *s, drs_bound *bound, drift_error *error)
{
    const drift_program *program = bound->program;
    bound->systems = DRIFT_ARENA_NEW(&bound->arena, drift_system, program->systems_count);
    for (uint32_t i = 0; i < program->systems_count; ++i) {
        if (!plan_system(s, bound, i, error)) {
            return false;
        }
    }
    // To try their order, while their components may not yet be there.
    drift_error cause;
    drift_schedule *trial = create_schedule(s, bound, &cause);
    drift_schedule_destroy(trial);
    return trial || drift_fail(error, cause.code, "%s: %s", program->texts + program->files->path,
                               cause.message);
}

static void list_components(const drift_scripts *s, const uint32_t *names,
                            const drift_schema **schemas)
{
    for (uint32_t i = 0; i < names[0]; ++i) {
        schemas[i] = drift_component_find(s->desc.entities, drs_text_at(s, names[1 + i]));
    }
}

void drs_schedule_systems(drift_scripts *s)
{
    if (s->desc.observer) {
        return;
    }
    for (uint32_t i = 0; i < s->program->systems_count; ++i) {
        const uint32_t *reads = &s->program->lists[s->program->systems[i].reads];
        const uint32_t *writes = &s->program->lists[s->program->systems[i].writes];
        // One that declares more than a schedule can list is held to it by the compiler alone.
        if (reads[0] <= DRIFT_SYSTEM_MAX_COMPONENTS && writes[0] <= DRIFT_SYSTEM_MAX_COMPONENTS) {
            list_components(s, reads, s->bound.systems[i].reads);
            list_components(s, writes, s->bound.systems[i].writes);
        }
    }
    s->bound.schedule = create_schedule(s, &s->bound, NULL);
}

static double sound_seconds(double seconds)
{
    return seconds > 0 && seconds < FLT_MAX ? seconds : 0;
}

static uint64_t advance_clocks(drift_scripts *s, const drift_script_frame *frame)
{
    drs_header *header = drift_state_edit(s->header, 0);
    const double step = 1.0 / s->program->tick_rate;
    header->frame_delta = frame ? sound_seconds(frame->frame_seconds) : step;
    header->wall_delta = frame ? sound_seconds(frame->wall_seconds) : step;
    header->frame_seconds += header->frame_delta;
    header->wall_seconds += header->wall_delta;
    return header->step++;
}

uint32_t drift_scripts_tick(drift_scripts *scripts, const drift_script_frame *frame)
{
    drift_error error;
    const bool idle = scripts->depth == 0 && !scripts->busy;
    if (!idle || (!drs_is_up_to_date(scripts) && !drs_migrate(scripts, &error))) {
        drift_report(scripts->desc.logger, DRIFT_LOG_ERROR, "scripts cannot tick: %s",
                     idle ? error.message : "one is running");
        return 1;
    }
    if (scripts->desc.debugger) {
        scripts->desc.debugger->tick(scripts);
    }
    scripts->busy = true;
    const uint64_t step = advance_clocks(scripts, frame);
    drs_pardon_runaways(scripts, step);
    uint32_t faults =
        scripts->desc.observer ? 0 : drift_schedule_run(scripts->bound.schedule, step);
    faults += drs_resume_due_tasks(scripts);
    if (scripts->owns_entities) {
        drift_entities_end_tick(scripts->desc.entities);
    }
    scripts->busy = false;
    drs_collect_if_due(scripts);
    return faults;
}
