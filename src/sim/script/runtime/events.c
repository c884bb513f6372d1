// Events and state machines. A machine is a task that never runs, and owns what its state starts.
#include "sim/script/runtime/runtime.h"

#include <string.h>

enum {
    MACHINE_AT = DRS_AWAIT_AT + 1 // in the frame of an `enter`
};

bool drs_is_event(const drift_scripts *s, const drs_type *type)
{
    return strncmp(drs_text_at(s, type->id), DRS_EVENT_PREFIX, strlen(DRS_EVENT_PREFIX)) == 0;
}

// Each file may declare an event of one name in its own way. The fields that agree are carried.
static uint32_t as_declared(drift_scripts *s, uint32_t event, uint32_t wanted)
{
    const drs_type *given = drs_type_of_object(s, event);
    const drs_type *type = drs_type_at(s, wanted);
    const uint32_t copy = given == type ? event : drs_create_record(s, wanted, 0);
    for (uint32_t i = 0; copy && copy != event && i < type->member_count; ++i) {
        const drs_member *field = drs_members_of(s, type) + i;
        const drs_member *same = drs_member_named(s, given, drs_text_at(s, field->name));
        if (same && same->type == field->type) {
            drs_store(s, copy + field->offset, field->type, &s->machine.heap[event + same->offset]);
        }
    }
    return copy;
}

// To the handlers of a state, or with DRS_NONE to those of none.
static void deliver(drift_scripts *s, uint32_t event, uint32_t state, uint64_t machine)
{
    const uint32_t name = drs_type_of_object(s, event)->name;
    drs_spend(s, s->bound.handler_count / DRS_SEARCHED_A_STEP);
    for (uint32_t i = 0; i < s->bound.handler_count && !drs_faulted(s); ++i) {
        const drs_function *handler = &s->program->functions[s->bound.handlers[i]];
        const bool hears = handler->name == name && handler->state == state;
        const uint32_t payload =
            hears ? as_declared(s, event, s->program->lists[handler->parameters + 1]) : 0;
        drs_word *words = payload ? drs_prepare(s, s->bound.handlers[i]) : NULL;
        if (words) {
            words[0].whole = payload;
            words[1].whole = (int64_t)machine;
            drs_run(s, s->bound.handlers[i]);
        }
    }
}

static void emit(drift_scripts *s, uint32_t event)
{
    const char *name = drs_text_at(s, drs_type_of_object(s, event)->name);
    deliver(s, event, DRS_NONE, 0);
    for (uint32_t i = 0; i < s->listeners.count && !drs_faulted(s); ++i) {
        const drs_listener listener = s->listeners.items[i];
        if (strcmp(listener.event, name) == 0) {
            listener.listener(listener.user, s, drs_hold_record(s, event, true));
            s->lent.count -= 1;
            drs_refresh(s);
        }
    }
}

DRS_SERVICE(emit)
{
    emit(drs_scripts(machine), (uint32_t)words->whole);
}

static uint32_t held_event(drift_scripts *s, drift_script_record record)
{
    const uint32_t event = drs_held_record(s, record);
    const drs_type *type = drs_type_of_object(s, event);
    return drs_is_event(s, type)
               ? event
               : drs_fail(s, "%s is a record, and not an event", drs_text_at(s, type->name));
}

bool drift_scripts_emit(drift_scripts *scripts, drift_script_record event, drift_error *error)
{
    drs_visit visit;
    if (!drs_enter(scripts, &visit, error)) {
        return false;
    }
    if (held_event(scripts, event)) {
        emit(scripts, held_event(scripts, event));
    }
    return drs_leave(scripts, &visit, error);
}

bool drift_scripts_emit_fields(drift_scripts *scripts, const char *event,
                               const drift_script_value *fields, uint32_t count, drift_error *error)
{
    const uint32_t type = drs_find_record_type(scripts, event);
    drs_visit visit;
    if (type == DRS_NONE || !drs_enter(scripts, &visit, error)) {
        return type == DRS_NONE;
    }
    const drift_script_value value = {DRIFT_SCRIPT_ITEMS, .items = fields, .count = count};
    drs_word record;
    if (drs_from_host(scripts, type, &value, event, &record)) {
        emit(scripts, (uint32_t)record.whole);
    }
    return drs_leave(scripts, &visit, error);
}

void drift_scripts_listen(drift_scripts *scripts, const char *event,
                          drift_script_listener *listener, void *user)
{
    const drs_listener added = {drift_arena_copy_text(&scripts->arena, event, strlen(event)),
                                listener, user};
    DRIFT_ARRAY_PUSH(scripts->desc.allocator, &scripts->listeners, added);
}

uint32_t drs_state_of(const drs_bound *bound, const drs_task *machine)
{
    for (uint32_t i = 0; machine->wait == DRS_WAIT_MACHINE && i < bound->program->states_count;
         ++i) {
        if (bound->state_hashes[i] == machine->target) {
            return i;
        }
    }
    return DRS_NONE;
}

// DRS_NONE if it has stopped.
static uint32_t current_state(const drift_scripts *s, uint64_t machine)
{
    const uint32_t index = drs_find_task(s, machine);
    return index == DRS_NONE ? DRS_NONE : drs_state_of(&s->bound, drs_task_at(s, index));
}

static void become(drift_scripts *s, uint64_t machine, uint32_t state)
{
    const uint32_t index = drs_find_task(s, machine);
    if (index == DRS_NONE) {
        return;
    }
    drs_cancel_children(s, index, 0);
    ((drs_task *)drift_state_edit(s->tasks, index))->target = s->bound.state_hashes[state];
    const uint32_t enter = s->program->states[state].enter;
    const uint32_t frame =
        enter == DRS_NONE ? 0 : drs_allocate_record(s, s->program->functions[enter].frame);
    if (frame) {
        s->machine.heap[frame + MACHINE_AT].whole = (int64_t)machine;
        drs_spawn(s, frame, machine, 0);
    }
}

DRS_SERVICE(become)
{
    become(drs_scripts(machine), (uint64_t)words->whole, c);
}

drift_script_task drift_script_machine_create(drift_scripts *scripts, const char *file,
                                              drift_error *error)
{
    const drift_program *program = scripts->program;
    uint32_t state = 0;
    while (file && state < program->states_count &&
           strcmp(file, program->texts + program->files[program->states[state].file].id) != 0) {
        ++state;
    }
    drs_visit visit;
    if (state == program->states_count) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s declares no states",
                   file ? file : program->texts + program->files->path);
    } else if (drs_enter(scripts, &visit, error)) {
        const uint32_t index = drs_add_task(scripts, 0, 0, 0);
        const drift_script_task machine = {index == DRS_NONE ? 0 : drs_task_at(scripts, index)->id};
        become(scripts, machine.id, state);
        if (drs_leave(scripts, &visit, error)) {
            return machine;
        }
        drift_script_task_cancel(scripts, machine);
    }
    return (drift_script_task){0};
}

const char *drift_script_machine_state(const drift_scripts *scripts, drift_script_task machine)
{
    const uint32_t state = current_state(scripts, machine.id);
    return state == DRS_NONE ? "" : drs_text_at(scripts, scripts->program->states[state].name);
}

bool drift_script_machine_send(drift_scripts *scripts, drift_script_task machine,
                               drift_script_record event, drift_error *error)
{
    drs_visit visit;
    if (!drs_enter(scripts, &visit, error)) {
        return false;
    }
    if (held_event(scripts, event) && current_state(scripts, machine.id) != DRS_NONE) {
        deliver(scripts, held_event(scripts, event), current_state(scripts, machine.id),
                machine.id);
    }
    return drs_leave(scripts, &visit, error);
}

bool drift_script_machine_become(drift_scripts *scripts, drift_script_task machine,
                                 const char *state, drift_error *error)
{
    const drs_state *states = scripts->program->states;
    const uint32_t current = current_state(scripts, machine.id);
    drift_suggestion suggestion = {.wrong = state};
    for (uint32_t i = 0; current != DRS_NONE && i < scripts->program->states_count; ++i) {
        drs_visit visit;
        if (states[i].file != states[current].file) {
            continue;
        }
        if (strcmp(state, drs_text_at(scripts, states[i].name)) != 0) {
            drift_suggestion_offer(&suggestion, drs_text_at(scripts, states[i].name));
        } else if (drs_enter(scripts, &visit, error)) {
            become(scripts, machine.id, i);
            return drs_leave(scripts, &visit, error);
        } else {
            return false;
        }
    }
    return current == DRS_NONE ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "the machine has no state \"%s\"; %s", state,
                      drift_suggestion_advice(&suggestion));
}
