// The protocol's messages, and the requests that steer the game.
#include "tools/script/debug/session.h"

#include <string.h>

typedef struct command {
    const char *name;
    bool (*answer)(drift_dap_request *request);
    bool needs_stop;
} command;

static void send(drift_dap_session *session, drift_buffer *members, drift_buffer *body)
{
    drift_buffer out = {0};
    drift_buffer_print(&out, "{\"seq\": %u, %s\"body\": {%s", ++session->sent, members->bytes,
                       body->size ? body->bytes : "");
    drift_wire_close(&out, "}}");
    drift_wire_send(&session->wire, &out);
    drift_buffer_release(members);
    drift_buffer_release(body);
    *body = (drift_buffer){0};
}

void drift_dap_tell(drift_dap_session *session, const char *event, drift_buffer *body)
{
    drift_buffer members = {0};
    drift_buffer_print(&members, "\"type\": \"event\", \"event\": \"%s\", ", event);
    send(session, &members, body);
}

// 0 only if the editor says so.
static uint32_t first_of(const drift_json *arguments, const char *key)
{
    const drift_json *flag = drift_json_find(arguments, key);
    return !flag || flag->type != DRIFT_JSON_BOOL || flag->boolean;
}

static bool initialize(drift_dap_request *request)
{
    drift_dap_session *session = request->session;
    session->initialized = true;
    session->first_line = first_of(request->arguments, "linesStartAt1");
    session->first_column = first_of(request->arguments, "columnsStartAt1");
    drift_buffer_print(&request->body,
                       "\"supportsConfigurationDoneRequest\": true, "
                       "\"supportsEvaluateForHovers\": true, \"supportsTerminateRequest\": true, "
                       "\"supportsDelayedStackTraceLoading\": true, "
                       "\"exceptionBreakpointFilters\": "
                       "[{\"filter\": \"faults\", \"label\": \"Faults\", \"default\": true}], ");
    return true;
}

static bool finish_configuring(drift_dap_request *request)
{
    request->session->configured = true;
    return true;
}

static bool choose_faults(drift_dap_request *request)
{
    const drift_json *filters = drift_json_find(request->arguments, "filters");
    request->session->stops_at_faults =
        filters && filters->type == DRIFT_JSON_ARRAY && filters->count > 0;
    return true;
}

static bool pause_game(drift_dap_request *request)
{
    request->session->pause = request->session->stopped ? NULL : "pause";
    return true;
}

static bool go_on(drift_dap_request *request)
{
    drift_buffer_print(&request->body, "\"allThreadsContinued\": true, ");
    drift_dap_resume(request->session, (drift_dap_step){.pace = DRIFT_DAP_RUN});
    return true;
}

static bool step(drift_dap_request *request, drift_dap_pace pace)
{
    uint64_t task;
    const bool known = drift_dap_chosen_task(request, &task);
    if (known) {
        drift_dap_resume(request->session, drift_dap_step_from(request->session, pace, task));
    }
    return known;
}

static bool step_in(drift_dap_request *request)
{
    return step(request, DRIFT_DAP_STEP_IN);
}

static bool step_over(drift_dap_request *request)
{
    return step(request, DRIFT_DAP_STEP_OVER);
}

static bool step_out(drift_dap_request *request)
{
    return step(request, DRIFT_DAP_STEP_OUT);
}

void drift_dap_quit(drift_dap_session *session)
{
    session->quitting = true;
    if (session->stopped) {
        drift_dap_resume(session, (drift_dap_step){.pace = DRIFT_DAP_RUN});
    }
    session->generation += 1;
    drift_monitor_wake_all(session->monitor);
}

static bool terminate(drift_dap_request *request)
{
    drift_dap_quit(request->session);
    return true;
}

static bool disconnect(drift_dap_request *request)
{
    request->session->hung_up = true;
    return true;
}

static const command commands[] = {
    {"initialize", initialize, false},
    {"launch", drift_dap_launch, false},
    {"setBreakpoints", drift_dap_set_breakpoints, false},
    {"setExceptionBreakpoints", choose_faults, false},
    {"configurationDone", finish_configuring, false},
    {"threads", drift_dap_list_threads, false},
    {"pause", pause_game, false},
    {"terminate", terminate, false},
    {"disconnect", disconnect, false},
    {"continue", go_on, true},
    {"stepIn", step_in, true},
    {"next", step_over, true},
    {"stepOut", step_out, true},
    {"stackTrace", drift_dap_list_frames, true},
    {"scopes", drift_dap_list_scopes, true},
    {"variables", drift_dap_list_variables, true},
    {"evaluate", drift_dap_evaluate, true},
};

static bool obey(drift_dap_request *request, const char *name)
{
    const drift_dap_session *session = request->session;
    const command *found = NULL;
    for (uint32_t i = 0; i < DRIFT_COUNT(commands); ++i) {
        found = strcmp(commands[i].name, name) == 0 ? &commands[i] : found;
    }
    if (!found) {
        return drift_fail(&request->error, DRIFT_ERROR_UNSUPPORTED,
                          "this debugger has no command \"%.100s\"", name);
    }
    const char *fault = found->answer == initialize
                            ? (session->initialized ? "the debugger is already initialized" : NULL)
                        : !session->initialized ? "the first request must be `initialize`"
                        : found->needs_stop && !session->stopped
                            ? "the game is not stopped; pause it, or set a breakpoint"
                            : NULL;
    return fault ? drift_fail(&request->error, DRIFT_ERROR_ARGUMENT, "%s", fault)
                 : found->answer(request);
}

static void answer(drift_dap_session *session, const drift_json *message)
{
    drift_dap_request request = {session, .arguments = drift_json_find(message, "arguments")};
    const char *name = drift_json_find_text(message, "command");
    const bool obeyed = obey(&request, name);
    uint32_t number;
    drift_wire_read_count(message, "seq", &number);
    drift_buffer members = {0};
    drift_buffer_print(&members, "\"type\": \"response\", \"request_seq\": %u, \"success\": %s, ",
                       number, obeyed ? "true" : "false");
    drift_wire_write_text(&members, "command", name);
    if (!obeyed) {
        drift_wire_write_text(&members, "message", request.error.message);
        request.body.size = 0;
    }
    send(session, &members, &request.body);
    if (obeyed && strcmp(name, "initialize") == 0) {
        drift_dap_tell(session, "initialized", &request.body);
    }
    session->generation += 1;
    drift_monitor_wake_all(session->monitor);
}

void drift_dap_answer_all(drift_dap_session *session)
{
    for (drift_wire_status status = DRIFT_WIRE_MESSAGE; status != DRIFT_WIRE_WAITING;) {
        drift_arena arena = {0};
        const drift_json *message;
        drift_error error;
        status = drift_wire_take(&session->wire, &arena, &message, &error);
        if (status == DRIFT_WIRE_MESSAGE) {
            answer(session, message);
        } else if (status == DRIFT_WIRE_REFUSED) {
            // It has no number to be answered by.
            drift_buffer body = {0};
            drift_buffer line = {0};
            drift_buffer_print(&line, "%s\n", error.message);
            drift_wire_write_text(&body, "category", "important");
            drift_wire_write_text(&body, "output", line.bytes);
            drift_dap_tell(session, "output", &body);
            drift_buffer_release(&line);
        }
        drift_arena_release(&arena);
    }
}
