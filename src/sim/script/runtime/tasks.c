// The scheduler. An ended task keeps its place until the end of the next pass.
#include "sim/script/runtime/runtime.h"

#include <string.h>

enum {
    FAULTS_TOLD = 8,           // in one pass
    FAULTS_OF_A_SWARM = 10000, // likewise
};

static drs_task *edit(drift_scripts *s, uint32_t index)
{
    return drift_state_edit(s->tasks, index);
}

// The first whose id is not less.
static uint32_t place_of(const drift_scripts *s, uint64_t id)
{
    uint32_t low = 0;
    for (uint32_t high = s->tasks->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (drs_task_at(s, middle)->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

uint32_t drs_find_task(const drift_scripts *s, uint64_t id)
{
    const uint32_t index = id ? place_of(s, id) : DRS_NONE;
    return index < s->tasks->count && drs_task_at(s, index)->id == id &&
                   drs_task_at(s, index)->wait != DRS_WAIT_ENDED
               ? index
               : DRS_NONE;
}

static void mark_ended(drift_scripts *s, uint32_t index)
{
    drs_task *task = edit(s, index);
    const uint32_t owner = drs_find_task(s, task->owner);
    task->wait = DRS_WAIT_ENDED;
    task->frame = 0;
    if (owner != DRS_NONE) {
        edit(s, owner)->children -= 1;
    }
}

// Whatever a task owns comes after it, so one sweep finds all its descendants.
void drs_cancel_children(drift_scripts *s, uint32_t index, uint32_t least_scope)
{
    const drs_task owner = *drs_task_at(s, index);
    uint64_t unseen = owner.children;
    for (uint32_t i = place_of(s, owner.first_child); unseen > 0 && i < s->tasks->count; ++i) {
        const drs_task *task = drs_task_at(s, i);
        const bool child = task->owner == owner.id;
        s->machine.budget -= 1;
        if (task->wait != DRS_WAIT_ENDED &&
            (child || (task->owner > owner.id && drs_find_task(s, task->owner) == DRS_NONE))) {
            unseen -= 1;
            if (!child || task->scope >= least_scope) {
                unseen += task->children;
                mark_ended(s, i);
            }
        }
    }
}

void drs_end_task(drift_scripts *s, uint32_t index)
{
    if (drs_task_at(s, index)->wait != DRS_WAIT_ENDED) {
        drs_cancel_children(s, index, 0);
        mark_ended(s, index);
    }
}

uint32_t drs_add_task(drift_scripts *s, uint32_t frame, uint64_t owner, uint32_t scope)
{
    if (!drs_has_memory(s, sizeof(drs_task))) {
        return DRS_NONE;
    }
    const uint64_t id = ++((drs_header *)drift_state_edit(s->header, 0))->last_task;
    const uint32_t index = drs_find_task(s, owner);
    if (index != DRS_NONE && edit(s, index)->children++ == 0) {
        edit(s, index)->first_child = id;
    }
    // What a cancelled task spawns runs to its first await, and no further.
    const bool orphan = owner && index == DRS_NONE;
    *(drs_task *)drift_state_push(s->tasks) =
        (drs_task){id, owner,
                   .wait = orphan  ? DRS_WAIT_ENDED
                           : frame ? DRS_WAIT_RUNNING
                                   : DRS_WAIT_MACHINE,
                   .frame = orphan ? 0 : frame, .scope = scope};
    return s->tasks->count - 1;
}

static void run_task(drift_scripts *s, uint32_t index, uint32_t frame)
{
    const uint32_t function = s->bound.task_of_frame[drs_index_of_object(s, frame)];
    drs_word *words = drs_prepare(s, function);
    if (words) {
        words[0].whole = frame;
        words[1].whole = (int64_t)drs_task_at(s, index)->id;
        drs_run(s, function);
    }
    if (drs_faulted(s) || drs_task_at(s, index)->wait == DRS_WAIT_RUNNING) {
        drs_end_task(s, index);
    }
}

uint64_t drs_spawn(drift_scripts *s, uint32_t frame, uint64_t owner, uint32_t scope)
{
    const uint32_t index = drs_add_task(s, frame, owner, scope);
    if (index == DRS_NONE) {
        return 0;
    }
    run_task(s, index, frame);
    const uint64_t id = drs_task_at(s, index)->id;
    if (index == s->tasks->count - 1 && drs_task_at(s, index)->wait == DRS_WAIT_ENDED) {
        drift_state_resize(s->tasks, index);
    }
    return id;
}

DRS_SERVICE(spawn)
{
    words->whole = (int64_t)drs_spawn(drs_scripts(machine), (uint32_t)words[0].whole,
                                      (uint64_t)words[1].whole, c);
}

static double deadline(const drift_scripts *s, drs_wait wait, double seconds)
{
    const drs_header *header = drs_header_of(s);
    seconds = seconds > 0 ? seconds : 0;
    if (wait != DRS_WAIT_FIXED) {
        return (wait == DRS_WAIT_FRAME ? header->frame_seconds : header->wall_seconds) + seconds;
    }
    const double steps = seconds / (1.0 / s->program->tick_rate);
    return (double)header->step +
           (fabs(steps - round(steps)) <= DRS_STEP_TOLERANCE ? round(steps) : ceil(steps));
}

DRS_SERVICE(wait)
{
    drift_scripts *s = drs_scripts(machine);
    const uint32_t index = drs_find_task(s, (uint64_t)words[0].whole);
    if (index != DRS_NONE && drs_task_at(s, index)->wait == DRS_WAIT_RUNNING) {
        drs_task *task = edit(s, index);
        task->wait = c;
        task->target = c == DRS_WAIT_TASK ? (uint64_t)words[1].whole : 0;
        task->due = c == DRS_WAIT_TASK ? 0 : deadline(s, c, words[1].real);
    }
}

DRS_SERVICE(leave_scope)
{
    const uint32_t index = drs_find_task(drs_scripts(machine), (uint64_t)words->whole);
    if (index != DRS_NONE) {
        drs_cancel_children(drs_scripts(machine), index, c);
    }
}

static bool is_due(const drift_scripts *s, const drs_task *task)
{
    const drs_header *header = drs_header_of(s);
    const double now = task->wait == DRS_WAIT_FIXED   ? (double)header->step
                       : task->wait == DRS_WAIT_FRAME ? header->frame_seconds
                                                      : header->wall_seconds;
    return task->wait == DRS_WAIT_TASK
               ? drs_find_task(s, task->target) == DRS_NONE
               : task->wait < DRS_WAIT_TASK && now + DRS_STEP_TOLERANCE >= task->due;
}

static void drop_ended(drift_scripts *s)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < s->tasks->count; ++i) {
        if (drs_task_at(s, i)->wait != DRS_WAIT_ENDED && kept++ != i) {
            *edit(s, kept - 1) = *drs_task_at(s, i);
        }
    }
    drift_state_resize(s->tasks, kept);
    ((drs_header *)drift_state_edit(s->header, 0))->swept = kept;
}

void drs_sweep_tasks_if_due(drift_scripts *s)
{
    if (s->tasks->count / 2 > drs_header_of(s)->swept) {
        drop_ended(s);
    }
}

bool drs_tasks_are_sound(const drift_scripts *s)
{
    const uint64_t last = drs_header_of(s)->last_task;
    bool sound = last <= DRS_LARGEST;
    for (uint32_t i = 0; sound && i < s->tasks->count; ++i) {
        const drs_task *task = drs_task_at(s, i);
        sound = task->id > (i ? task[-1].id : 0) && task->id <= last && task->owner < task->id &&
                task->wait != DRS_WAIT_RUNNING && task->due >= 0;
    }
    return sound;
}

// Tasks that multiply would otherwise fill the memory again in every step.
static void end_swarm(drift_scripts *s, uint32_t type)
{
    for (uint32_t i = 0; i < s->tasks->count; ++i) {
        const drs_task *task = drs_task_at(s, i);
        if (task->wait != DRS_WAIT_ENDED &&
            ((task->frame && drs_index_of_object(s, task->frame) == type) ||
             (task->owner && drs_find_task(s, task->owner) == DRS_NONE))) {
            mark_ended(s, i);
        }
    }
    drift_report(s->desc.logger, DRIFT_LOG_ERROR,
                 "%d tasks have faulted in one step, so every `%s` is cancelled", FAULTS_OF_A_SWARM,
                 drs_text_at(s, s->program->functions[s->bound.task_of_frame[type]].name));
}

// Each has a budget of its own. Once they have spent two between them, the rest wait for the next
// step, so that no number of tasks can hang one.
uint32_t drs_resume_due_tasks(drift_scripts *s)
{
    uint32_t faults = 0;
    uint64_t spent = 0;
    for (uint32_t i = 0, count = s->tasks->count; i < count && spent / 2 < s->desc.budget; ++i) {
        drs_visit visit;
        drift_error error;
        if (is_due(s, drs_task_at(s, i)) && drs_enter(s, &visit, &error)) {
            const uint32_t type = drs_index_of_object(s, drs_task_at(s, i)->frame);
            edit(s, i)->wait = DRS_WAIT_RUNNING;
            run_task(s, i, drs_task_at(s, i)->frame);
            spent += s->desc.budget - (uint64_t)s->machine.budget;
            if (drs_leave(s, &visit, &error)) {
                continue;
            }
            if (++faults <= FAULTS_TOLD) {
                drift_report(s->desc.logger, DRIFT_LOG_ERROR, "%s", error.message);
            } else if (faults % FAULTS_OF_A_SWARM == 0) {
                end_swarm(s, type);
            }
        }
    }
    if (faults > FAULTS_TOLD) {
        drift_report(s->desc.logger, DRIFT_LOG_ERROR, "%u tasks in all have faulted in this step",
                     faults);
    }
    drop_ended(s);
    return faults;
}

drift_script_task drift_scripts_spawn(drift_scripts *scripts, const char *task,
                                      const drift_script_value *arguments, uint32_t count,
                                      drift_error *error)
{
    drs_visit visit;
    if (!drs_enter(scripts, &visit, error)) {
        return (drift_script_task){0};
    }
    uint64_t id = 0;
    const uint32_t function = drs_require_function(scripts, task, DRS_ROLE_TASK);
    drs_word *words = function == DRS_NONE ? NULL : drs_prepare(scripts, function);
    const uint32_t frame =
        words && drs_arguments_from_host(scripts, function, arguments, count, words)
            ? drs_allocate_record(scripts, scripts->program->functions[function].frame)
            : 0;
    for (uint32_t i = 0; frame && i < count; ++i) {
        const drs_member *parameter =
            drs_members_of(scripts, drs_type_of_object(scripts, frame)) + 1 + i;
        drs_store(scripts, frame + parameter->offset, parameter->type, words);
        words += drs_type_at(scripts, parameter->type)->size;
    }
    if (frame) {
        id = drs_spawn(scripts, frame, 0, 0);
    }
    return (drift_script_task){drs_leave(scripts, &visit, error) ? id : 0};
}

bool drift_script_task_running(const drift_scripts *scripts, drift_script_task task)
{
    return drs_find_task(scripts, task.id) != DRS_NONE;
}

void drift_script_task_cancel(drift_scripts *scripts, drift_script_task task)
{
    if (drift_script_task_running(scripts, task)) {
        drs_end_task(scripts, drs_find_task(scripts, task.id));
    }
}
