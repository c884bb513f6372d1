// Going into scripts and coming out, and faults.
#include "sim/script/runtime/runtime.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    ENTRY_COST = 192, // in room, for the runtime's own frames between two scripts
    RUNAWAY_PART = 4, // any fault counts as running away, once 1 / this of the budget has gone
};

bool drs_fail(drift_scripts *s, const char *format, ...)
{
    if (!drs_faulted(s)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(s->message, sizeof(s->message), format, arguments);
        va_end(arguments);
        s->machine.fault = DRS_FAULT_TOLD;
    }
    return false;
}

void drs_unwind(drs_machine *machine, uint32_t instruction)
{
    drift_scripts *s = drs_scripts(machine);
    // The last place always has the outermost call.
    s->trace[s->trace_count < DRS_CALLS_SHOWN ? s->trace_count : DRS_CALLS_SHOWN - 1] = instruction;
    s->trace_count += 1;
}

void drs_describe_cause(const drift_scripts *s, drift_buffer *text)
{
    const int64_t first = s->machine.details[0];
    const int64_t second = s->machine.details[1];
    const drs_fault fault = s->machine.fault;
    if (fault == DRS_FAULT_OVERFLOW) {
        drift_buffer_print(text,
                           first == DRS_FAR || first == -DRS_FAR ? "overflow: the result"
                                                                 : "overflow: %" PRId64,
                           first);
        drift_buffer_print(text, " is outside the range of %s",
                           drs_text_at(s, drs_type_at(s, second)->name));
    } else if (fault == DRS_FAULT_CONVERSION) {
        drift_buffer_print(text, "this is not a finite number, so it cannot become %s",
                           drs_text_at(s, drs_type_at(s, second)->name));
    } else if (fault == DRS_FAULT_INDEX) {
        drift_buffer_print(text, "the index is %" PRId64 ", but the list's length is %" PRId64,
                           first, second);
    } else if (fault == DRS_FAULT_BUDGET && s->rationed) {
        drift_buffer_print(text,
                           "this call has used up its budget, which is 1/%d of the usual for %d "
                           "seconds after it runs away; is there an endless loop?",
                           DRS_RUNAWAY_SHARE, DRS_RUNAWAY_SECONDS);
    } else if (fault == DRS_FAULT_BUDGET) {
        drift_buffer_print(text,
                           "this call has used up its budget of %" PRIu64
                           " steps; is there an endless loop?",
                           s->desc.budget);
    } else {
        drift_buffer_print(text, "%s",
                           fault == DRS_FAULT_DIVISION ? "division by zero"
                           : fault == DRS_FAULT_DEPTH
                               ? "calls are nested too deeply; is there an endless recursion?"
                           : fault == DRS_FAULT_NOT_FINITE ? "a component holds only finite numbers"
                                                           : s->message);
    }
}

static const drs_function *function_holding(const drift_program *program, uint32_t instruction)
{
    const drs_function *function = program->functions;
    while (instruction - function->first >= function->count) {
        ++function;
    }
    return function;
}

static void describe_place(const drift_scripts *s, drift_buffer *text, uint32_t instruction)
{
    const drs_site site = s->program->sites[instruction];
    const drs_file *file = &s->program->files[function_holding(s->program, instruction)->file];
    drift_buffer_print(text, "%s:%u:%u", drs_text_at(s, file->path), site.line, site.column);
}

static void describe_fault(const drift_scripts *s, drift_buffer *text)
{
    static const char *const roles[] = {
        "", "the task ", "the default of ", "on ", "the system ", "the prefab ", ""};
    if (s->trace_count > 0 && !s->relayed) {
        describe_place(s, text, s->trace[0]);
        drift_buffer_print(text, ": ");
    }
    drs_describe_cause(s, text);
    for (uint32_t i = 0; i < s->trace_count && i < DRS_CALLS_SHOWN; ++i) {
        const drs_function *function = function_holding(s->program, s->trace[i]);
        if (i == DRS_CALLS_SHOWN - 1 && s->trace_count > DRS_CALLS_SHOWN) {
            drift_buffer_print(text, "\n    ... and %u more", s->trace_count - DRS_CALLS_SHOWN);
        }
        drift_buffer_print(text, "\n    in %s%s, at ", roles[function->role],
                           drs_text_at(s, function->name));
        describe_place(s, text, s->trace[i]);
    }
}

bool drs_enter(drift_scripts *s, drs_visit *visit, drift_error *error)
{
    if (s->migrating && s->depth > 0) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "scripts cannot be called while their records are being migrated");
        return false;
    }
    if (s->depth == 0 && !s->migrating && !drs_is_up_to_date(s) && !drs_migrate(s, error)) {
        return false;
    }
    if (s->depth++ == 0) {
        s->machine.budget = (long long)s->desc.budget;
        s->machine.room = DRS_ROOM;
    }
    drs_refresh(s);
    *visit = (drs_visit){s->cursors.count, s->walked.count, s->lent.count};
    return true;
}

bool drs_leave(drift_scripts *s, const drs_visit *visit, drift_error *error)
{
    const bool faulted = drs_faulted(s);
    if (faulted) {
        s->text.size = 0;
        describe_fault(s, &s->text);
        drift_fail(error, DRIFT_ERROR_SCRIPT, "%s", s->text.bytes);
    }
    s->machine.fault = DRS_FAULT_NONE;
    s->trace_count = 0;
    s->relayed = s->rationed = false;
    s->cursors.count = visit->cursors;
    s->walked.count = visit->walked;
    s->lent.count = visit->lent;
    if (--s->depth == 0 && !s->migrating) {
        if (!s->busy) {
            drs_sweep_tasks_if_due(s);
        }
        drs_collect_if_due(s);
    }
    return !faulted;
}

drs_word *drs_prepare(drift_scripts *s, uint32_t function)
{
    drs_machine *machine = &s->machine;
    if (!drs_faulted(s) &&
        machine->room < ENTRY_COST + (int32_t)s->program->functions[function].cost) {
        machine->fault = DRS_FAULT_DEPTH;
    }
    return drs_spend(s, 1) ? machine->stack_end - (machine->room - ENTRY_COST) : NULL;
}

static bool run(drift_scripts *s, uint32_t function)
{
    const drift_program *program = s->program;
    drs_machine *machine = &s->machine;
    const int32_t outer_room = machine->room;
    const int32_t room = outer_room - ENTRY_COST;
    const drs_function *called = &program->functions[function];
    if (program->natives) {
        program->natives[function](machine, room);
    } else if (s->desc.debugger) {
        s->desc.debugger->run(s, called, machine->stack_end - room, room - (int32_t)called->cost);
    } else {
        drs_interpret(machine, program->bytecode->code, called->first, machine->stack_end - room,
                      room - (int32_t)called->cost);
    }
    machine->room = outer_room;
    return !drs_faulted(s);
}

bool drs_run(drift_scripts *s, uint32_t function)
{
    drs_machine *machine = &s->machine;
    if (machine->room != DRS_ROOM || !drs_is_repeated(s, function)) {
        return run(s, function);
    }
    const bool rationed = drs_has_run_away(s, function);
    const long long before = machine->budget;
    const long long withheld = rationed ? before - before / DRS_RUNAWAY_SHARE : 0;
    machine->budget -= withheld;
    const bool ran = run(s, function);
    machine->budget += withheld;
    s->rationed = rationed && !ran;
    if (!ran && !rationed && (uint64_t)(before - machine->budget) > s->desc.budget / RUNAWAY_PART) {
        drs_note_runaway(s, function);
    }
    return ran;
}

bool drs_names(const drift_scripts *s, const char *wanted, uint32_t file, uint32_t name)
{
    const char *id = drs_text_at(s, s->program->files[file].id);
    const size_t length = strlen(id);
    const bool qualified =
        strncmp(wanted, id, length) == 0 && strncmp(wanted + length, "::", 2) == 0;
    return strcmp(qualified ? wanted + length + 2 : wanted, drs_text_at(s, name)) == 0;
}

uint32_t drs_find_function(const drift_scripts *s, const char *name, drs_role role)
{
    for (uint32_t i = 0; i < s->program->functions_count; ++i) {
        const drs_function *function = &s->program->functions[i];
        if (function->role == role && drs_names(s, name, function->file, function->name)) {
            return i;
        }
    }
    return DRS_NONE;
}

uint32_t drs_require_function(drift_scripts *s, const char *name, drs_role role)
{
    const uint32_t found = drs_find_function(s, name, role);
    const bool task = role == DRS_ROLE_TASK;
    if (found == DRS_NONE && role <= DRS_ROLE_TASK && drift_scripts_find(s, name, NULL)) {
        drs_fail(s, "%s is a %s", name, task ? "function, so call it" : "task, so spawn it");
    } else if (found == DRS_NONE) {
        drift_suggestion suggestion = {.wrong = name};
        for (uint32_t i = 0; i < s->program->functions_count; ++i) {
            if (s->program->functions[i].role == role) {
                drift_suggestion_offer(&suggestion, drs_text_at(s, s->program->functions[i].name));
            }
        }
        drs_fail(s, "%s has no %s \"%s\"; %s", drs_text_at(s, s->program->files->path),
                 task                      ? "task"
                 : role == DRS_ROLE_PREFAB ? "prefab"
                                           : "function",
                 name, drift_suggestion_advice(&suggestion));
    }
    return found;
}

bool drift_scripts_find(const drift_scripts *scripts, const char *name,
                        drift_script_signature *signature)
{
    uint32_t index = drs_find_function(scripts, name, DRS_ROLE_FUNCTION);
    index = index == DRS_NONE ? drs_find_function(scripts, name, DRS_ROLE_TASK) : index;
    if (index != DRS_NONE && signature) {
        const drs_function *function = &scripts->program->functions[index];
        *signature = (drift_script_signature){function->role == DRS_ROLE_TASK,
                                              scripts->program->lists[function->parameters]};
    }
    return index != DRS_NONE;
}

static bool call(drift_scripts *s, const char *name, const drift_script_value *arguments,
                 uint32_t count, drift_script_value *result, bool as_text, drift_error *error)
{
    drs_visit visit;
    if (!drs_enter(s, &visit, error)) {
        return false;
    }
    const uint32_t function = drs_require_function(s, name, DRS_ROLE_FUNCTION);
    drs_word *words = function == DRS_NONE ? NULL : drs_prepare(s, function);
    if (words && drs_arguments_from_host(s, function, arguments, count, words) &&
        drs_run(s, function) && result) {
        const uint32_t type = s->program->functions[function].result;
        if (as_text) {
            result->text = drs_tell(s, type, words);
        } else {
            drs_to_host(s, type, words, false, result);
        }
    }
    return drs_leave(s, &visit, error);
}

bool drift_scripts_call(drift_scripts *scripts, const char *function,
                        const drift_script_value *arguments, uint32_t count,
                        drift_script_value *result, drift_error *error)
{
    return call(scripts, function, arguments, count, result, false, error);
}

const char *drift_scripts_call_for_text(drift_scripts *scripts, const char *function,
                                        const drift_script_value *arguments, uint32_t count,
                                        drift_error *error)
{
    drift_script_value result = {0};
    return call(scripts, function, arguments, count, &result, true, error) ? result.text : NULL;
}
