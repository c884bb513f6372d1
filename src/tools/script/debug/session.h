// `drift script debug`: the Debug Adapter Protocol. The game has the main thread, and another hears
// the editor. That one looks at scripts only while they are stopped, and never changes them.
#ifndef DRIFT_TOOLS_SCRIPT_DEBUG_SESSION_H
#define DRIFT_TOOLS_SCRIPT_DEBUG_SESSION_H

#include "base/system.h"
#include "sim/script/runtime/runtime.h"
#include "tools/script/script.h"
#include "tools/script/wire.h"

#include <stdatomic.h>

enum {
    DRIFT_DAP_GAME_THREAD = 1, // whatever is running; a waiting task's is this plus its id
};

typedef struct drift_dap_breakpoint {
    const char *path;
    uint32_t id, wanted;
    uint32_t line; // the first from there that has a statement; 0 if there is none
} drift_dap_breakpoint;

// One that has a statement.
typedef struct drift_dap_line {
    const char *path;
    uint32_t line;
} drift_dap_line;

// A call into the VM, on the game's stack.
typedef struct drift_dap_entry {
    struct drift_dap_entry *outer;
    drift_scripts *scripts;
    const struct drift_dap_code *code;
    const drs_word *base;
    uint64_t task; // or 0
    // As of the last trap, which for an outer one is the service that it is waiting on.
    uint32_t instruction;
    const drs_word *registers;
} drift_dap_entry;

// A program's code, with its traps. It lasts until a reload.
typedef struct drift_dap_code {
    drs_instruction *instructions;
    uint8_t *marks;               // by instruction
    const char **paths;           // by file, as they were found at first
    uint32_t generation, edition; // the session's, when it last looked
    const char *marked_path;      // with the line, of the last statement that was marked
    uint32_t marked_line;
} drift_dap_code;

enum {
    DRIFT_DAP_STATEMENT = 1,
    DRIFT_DAP_BREAKPOINT = 2,
};

typedef enum drift_dap_pace {
    DRIFT_DAP_RUN,
    DRIFT_DAP_STEP_IN,
    DRIFT_DAP_STEP_OVER,
    DRIFT_DAP_STEP_OUT,
    DRIFT_DAP_AWAIT, // a step that goes on when its task does
} drift_dap_pace;

typedef struct drift_dap_step {
    drift_dap_pace pace;
    const drift_dap_entry *entry; // that it began in, until that returns
    uint32_t depth;               // of calls within that
    const drift_scripts *scripts;
    uint64_t task;
} drift_dap_step;

// A call that is under way, or a task that is waiting.
typedef struct drift_dap_frame {
    const drift_scripts *scripts;
    const drs_function *function;
    const drs_point *point;
    drs_site site;
    const drs_word *registers; // NULL for a task, whose locals are in `kept`
    const drs_word *kept;
} drift_dap_frame;

// One of a script's values, a part of a component, or the locals of a frame.
typedef struct drift_dap_value {
    const char *name;
    const drift_scripts *scripts;
    uint32_t type;
    const drs_word *words;
    const drift_json *json;
    const drift_dap_frame *frame;
} drift_dap_value;

// The game's standard output or error.
typedef struct drift_dap_stream {
    int pipe;
    const char *category;
    drift_buffer line; // that has not ended yet
} drift_dap_stream;

typedef struct drift_dap_session {
    struct drift_script_debugger debugger; // first, so that the scripts' leads back here
    // Goes up when running scripts must look at the rest, which is under the monitor.
    atomic_uint generation;
    drift_monitor *monitor;
    drift_wire wire;
    drift_dap_stream streams[2];
    uint32_t sent;
    uint32_t first_line, first_column; // as the editor counts

    drift_arena arena;
    DRIFT_ARRAY(char *) arguments; // of the command that is debugged
    bool initialized, configured, is_script, debugs, stops_at_faults;
    bool quitting, hung_up, finished;
    const char *pause; // the reason for one that is wanted, or NULL
    DRIFT_ARRAY(drift_dap_breakpoint) breakpoints;
    uint32_t last_breakpoint, edition; // of the breakpoints
    DRIFT_ARRAY(drift_dap_line) lines; // of the latest program
    drift_arena line_paths;

    // The game's own, but for while it is stopped.
    struct drift_app *app;
    bool replays, idle;
    drift_dap_entry *entry;
    drift_dap_step step;

    // These last for one stop.
    drift_scripts *stopped;
    drift_arena scratch;
    DRIFT_ARRAY(const drift_dap_frame *) frames;
    DRIFT_ARRAY(drift_dap_value) values;
} drift_dap_session;

typedef struct drift_dap_request {
    drift_dap_session *session;
    const drift_json *arguments;
    drift_buffer body; // its members, each with a comma after it
    drift_error error;
} drift_dap_request;

// ---- requests.c
// Each of these is called under the monitor.
// `body` is as a request's, and is released.
void drift_dap_tell(drift_dap_session *session, const char *event, drift_buffer *body);
void drift_dap_answer_all(drift_dap_session *session);
// Lets the game go on, to its end.
void drift_dap_quit(drift_dap_session *session);

// ---- launch.c
// Passes on what the game has written.
void drift_dap_pass_output(drift_dap_session *session);
bool drift_dap_launch(drift_dap_request *request);

// ---- stops.c
struct drift_script_debugger drift_dap_hooks(void);
void drift_dap_resume(drift_dap_session *session, drift_dap_step step);
// A step from where the game has stopped, or from where that task waits.
drift_dap_step drift_dap_step_from(const drift_dap_session *session, drift_dap_pace pace,
                                   uint64_t task);
// The simulation's, whose tasks are shown. Only while it is stopped.
drift_scripts *drift_dap_simulation(const drift_dap_session *session);

// ---- breakpoints.c
// Absolute, and with no links. NULL if there is no such file.
const char *drift_dap_real_path(drift_arena *arena, const char *path);
// Moves the breakpoints to the new program's lines.
drift_dap_code *drift_dap_copy_code(drift_dap_session *session, drift_scripts *scripts);
void drift_dap_mark_breakpoints(drift_dap_session *session, const drift_scripts *scripts);
bool drift_dap_set_breakpoints(drift_dap_request *request);

// ---- stack.c
// Moves to the call that made this one. False if the host made it.
bool drift_dap_find_caller(const drift_dap_entry *entry, const drs_word **registers,
                           uint32_t *instruction);
bool drift_dap_list_threads(drift_dap_request *request);
bool drift_dap_list_frames(drift_dap_request *request);
// The one that `frameId` names, or with none the innermost. NULL if there is none.
const drift_dap_frame *drift_dap_chosen_frame(drift_dap_request *request);
// 0 for the game's thread. False if it is no thread.
bool drift_dap_chosen_task(drift_dap_request *request, uint64_t *task);

// ---- values.c
// It, but for an entity its components, and for a variant what that carries.
drift_dap_value drift_dap_open(drift_dap_session *session, drift_dap_value value);
// These two take one that is open.
uint32_t drift_dap_count_parts(const drift_dap_value *value);
drift_dap_value drift_dap_part(drift_dap_session *session, const drift_dap_value *value,
                               uint32_t index);
bool drift_dap_has_items(const drift_dap_value *value);
// On one line, cut short.
const char *drift_dap_show(drift_dap_session *session, const drift_dap_value *value);

// ---- variables.c
bool drift_dap_list_scopes(drift_dap_request *request);
bool drift_dap_list_variables(drift_dap_request *request);
bool drift_dap_evaluate(drift_dap_request *request);

#endif
