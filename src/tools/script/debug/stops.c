// On the game's thread: when it stops, and how far a step goes.
#include "game/app/app.h"
#include "game/game.h"
#include "tools/script/debug/session.h"

static drift_dap_session *session_of(const drift_scripts *scripts)
{
    return (drift_dap_session *)scripts->desc.debugger;
}

// NULL for a script that needs none.
static drift_game *game_of(const drift_scripts *scripts)
{
    return scripts->desc.host;
}

drift_scripts *drift_dap_simulation(const drift_dap_session *session)
{
    drift_scripts *stopped = session->stopped;
    return stopped->desc.observer ? drift_game_scripts(game_of(stopped)) : stopped;
}

// Not in the middle of a reload, on the way to a replay's place, or in a tick that is only being
// played again.
static bool may_stop(const drift_scripts *scripts)
{
    const drift_dap_session *session = session_of(scripts);
    const drift_game *game = game_of(scripts);
    return !session->quitting && !scripts->migrating && !(session->replays && !session->app) &&
           !(game && game->silent);
}

// Under the monitor, which it lets go of until the editor has the game go on.
static void stop(drift_scripts *scripts, const char *reason, const char *cause)
{
    drift_dap_session *session = session_of(scripts);
    if (session->app && session->app->stage.window) {
        drift_window_capture_mouse(session->app->stage.window, false);
    }
    drift_dap_pass_output(session);
    drift_buffer body = {0};
    drift_buffer_print(&body, "\"threadId\": %d, \"allThreadsStopped\": true, ",
                       DRIFT_DAP_GAME_THREAD);
    drift_wire_write_text(&body, "reason", reason);
    if (cause) {
        drift_wire_write_text(&body, "text", cause);
    }
    drift_dap_tell(session, "stopped", &body);
    session->stopped = scripts;
    drs_refresh(drift_dap_simulation(session)); // since a rewind may have moved its heap
    session->pause = NULL;
    while (session->stopped) {
        drift_monitor_wait(session->monitor);
    }
}

void drift_dap_resume(drift_dap_session *session, drift_dap_step step)
{
    session->step = step;
    session->stopped = NULL;
    session->frames.count = session->values.count = 0;
    drift_arena_release(&session->scratch);
}

static uint32_t depth_in(const drift_dap_entry *entry)
{
    const drs_word *registers = entry->registers;
    uint32_t instruction;
    uint32_t depth = 0;
    while (drift_dap_find_caller(entry, &registers, &instruction)) {
        ++depth;
    }
    return depth;
}

drift_dap_step drift_dap_step_from(const drift_dap_session *session, drift_dap_pace pace,
                                   uint64_t task)
{
    const drift_dap_entry *entry = session->entry;
    if (task || !entry) {
        return (drift_dap_step){task ? DRIFT_DAP_AWAIT : DRIFT_DAP_STEP_IN,
                                .scripts = drift_dap_simulation(session), .task = task};
    }
    const uint32_t depth = depth_in(entry);
    const bool leaves = pace == DRIFT_DAP_STEP_OUT && depth == 0;
    return (drift_dap_step){pace, entry, depth, entry->scripts, leaves ? 0 : entry->task};
}

static bool ends_step(const drift_dap_step *step, const drift_dap_entry *entry)
{
    switch (step->pace) {
    case DRIFT_DAP_STEP_OVER:
        return entry == step->entry && depth_in(entry) <= step->depth;
    case DRIFT_DAP_STEP_OUT:
        return entry == step->entry && depth_in(entry) < step->depth;
    case DRIFT_DAP_AWAIT:
        return entry->scripts == step->scripts &&
               (entry->task == step->task || drs_find_task(entry->scripts, step->task) == DRS_NONE);
    default:
        return step->pace == DRIFT_DAP_STEP_IN;
    }
}

static void consider(drift_scripts *scripts, uint32_t instruction, bool stepped)
{
    drift_dap_session *session = session_of(scripts);
    const drift_dap_code *code = scripts->bound.debugged;
    drift_monitor_enter(session->monitor);
    if (code->generation != session->generation) {
        drift_dap_mark_breakpoints(session, scripts);
    }
    const char *reason = code->marks[instruction] & DRIFT_DAP_BREAKPOINT ? "breakpoint"
                         : stepped                                       ? "step"
                                                                         : session->pause;
    if (reason && may_stop(scripts)) {
        stop(scripts, reason, NULL);
    } else if (session->pause) {
        session->generation += 1; // so that the next statement looks again
    }
    drift_monitor_leave(session->monitor);
}

static uint32_t trap(drift_scripts *scripts, uint32_t instruction, drs_word *registers)
{
    drift_dap_session *session = session_of(scripts);
    drift_dap_entry *entry = session->entry;
    const uint8_t mark = entry->code->marks[instruction];
    entry->instruction = instruction;
    entry->registers = registers;
    if (mark & DRIFT_DAP_STATEMENT) {
        const bool stepped = ends_step(&session->step, entry);
        session->idle = false;
        if (stepped || mark & DRIFT_DAP_BREAKPOINT ||
            entry->code->generation !=
                atomic_load_explicit(&session->generation, memory_order_relaxed)) {
            consider(scripts, instruction, stepped);
        }
    }
    return scripts->program->bytecode->code[instruction].operation;
}

static void run(drift_scripts *scripts, const drs_function *function, drs_word *registers,
                int32_t room)
{
    drift_dap_session *session = session_of(scripts);
    if (!scripts->bound.debugged) {
        drift_monitor_enter(session->monitor);
        scripts->bound.debugged = drift_dap_copy_code(session, scripts);
        drift_monitor_leave(session->monitor);
    }
    drift_dap_entry entry = {session->entry,
                             scripts,
                             scripts->bound.debugged,
                             registers,
                             function->frame == DRS_NONE ? 0 : (uint64_t)registers[1].whole,
                             function->first,
                             registers};
    session->entry = &entry;
    drs_interpret(&scripts->machine, entry.code->instructions, function->first, registers, room);
    session->entry = entry.outer;
    drift_dap_step *step = &session->step;
    if (step->entry == &entry) {
        step->entry = NULL;
        step->pace = step->task ? DRIFT_DAP_AWAIT : DRIFT_DAP_STEP_IN;
    }
}

static void fault(drift_scripts *scripts, uint32_t instruction, drs_word *registers)
{
    drift_dap_session *session = session_of(scripts);
    session->entry->instruction = instruction;
    session->entry->registers = registers;
    drift_monitor_enter(session->monitor);
    // Only where it starts, and not in each call that it passes through.
    if (session->stops_at_faults && scripts->trace_count == 0 && !scripts->relayed &&
        may_stop(scripts)) {
        drift_buffer cause = {0};
        drs_describe_cause(scripts, &cause);
        stop(scripts, "exception", cause.bytes);
        drift_buffer_release(&cause);
    }
    drift_monitor_leave(session->monitor);
}

// A pause waits one tick for a statement, and then stops between two.
static void tick(drift_scripts *scripts)
{
    drift_dap_session *session = session_of(scripts);
    drift_monitor_enter(session->monitor);
    const bool wanted = session->pause && may_stop(scripts);
    if (wanted && session->idle) {
        stop(scripts, session->pause, NULL);
    }
    session->idle = wanted && session->pause;
    if (session->quitting && session->app) {
        session->app->finished = true;
    }
    drift_monitor_leave(session->monitor);
}

struct drift_script_debugger drift_dap_hooks(void)
{
    return (struct drift_script_debugger){run, trap, fault, tick};
}
