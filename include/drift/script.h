// drift/script.h: DriftScript, compiled and run.
//
//     drift_program_desc source = drift_program_defaults();
//     source.file = "rules.drs";
//     drift_program *program = drift_program_compile(&source, NULL);
//     drift_scripts_desc desc = drift_scripts_defaults();
//     drift_scripts *scripts = program ? drift_scripts_create(program, &desc, NULL) : NULL;
//
// All that a script keeps, suspended tasks included, is in a drift_state. So a call changes the
// simulation, and belongs in a tick. docs/language.md is the language's manual.
#ifndef DRIFT_SCRIPT_H
#define DRIFT_SCRIPT_H

#include "drift/entities.h"

DRIFT_BEGIN_DECLARATIONS

// Compiled code. It never changes, so any number of drift_scripts may share one.
typedef struct drift_program drift_program;
// A program that is running.
typedef struct drift_scripts drift_scripts;

// ---- Values

// The host's hold on a record, which keeps it until it is released. Holds are in the state, so a
// rewind undoes them.
DRIFT_HANDLE(drift_script_record);

typedef enum drift_script_kind {
    DRIFT_SCRIPT_NONE, // no result, or an option that is `none`; `some(x)` is x
    DRIFT_SCRIPT_BOOL,
    DRIFT_SCRIPT_NUMBER, // of any width, or the place of a host enum's variant
    DRIFT_SCRIPT_TEXT,   // a String, or the name of a variant that carries nothing
    DRIFT_SCRIPT_ENTITY,
    DRIFT_SCRIPT_HANDLE, // of a host type; a World takes any
    DRIFT_SCRIPT_VECTOR, // Vec2, Vec3, Vec4 or Quat
    DRIFT_SCRIPT_RECORD,
    DRIFT_SCRIPT_PRINTED, // a list, map or variant with a payload, as `text`; never to a script
    DRIFT_SCRIPT_ITEMS,   // a list's, or a record's fields in their order; only to a script
} drift_script_kind;

// A text that a script gives lasts until the next call on its drift_scripts, or as an argument
// until the host's function returns.
typedef struct drift_script_value {
    drift_script_kind kind;
    union {
        bool truth;
        double number;
        const char *text;
        drift_entity entity;
        uint64_t handle; // it may be saved, so make it a number and not an address
        double vector[4];
        drift_script_record record;
        struct {
            const struct drift_script_value *items;
            uint32_t count;
        };
    };
} drift_script_value;

static inline drift_script_value drift_script_bool(bool truth)
{
    drift_script_value value = {DRIFT_SCRIPT_BOOL, {false}};
    value.truth = truth;
    return value;
}

static inline drift_script_value drift_script_number(double number)
{
    drift_script_value value = {DRIFT_SCRIPT_NUMBER, {false}};
    value.number = number;
    return value;
}

static inline drift_script_value drift_script_text(const char *text)
{
    drift_script_value value = {DRIFT_SCRIPT_TEXT, {false}};
    value.text = text;
    return value;
}

static inline drift_script_value drift_script_entity(drift_entity entity)
{
    drift_script_value value = {DRIFT_SCRIPT_ENTITY, {false}};
    value.entity = entity;
    return value;
}

static inline drift_script_value drift_script_handle(uint64_t handle)
{
    drift_script_value value = {DRIFT_SCRIPT_HANDLE, {false}};
    value.handle = handle;
    return value;
}

drift_script_value drift_script_vector(double x, double y, double z, double w);

// ---- The host's functions

typedef struct drift_script_call {
    drift_scripts *scripts;
    drift_entities *entities;            // in a system, its own view
    void *host;                          // drift_scripts_desc's
    const drift_script_value *arguments; // of the signature's types; a record is only lent
    drift_script_value result;           // starts as the right kind, and zero; an option as NONE
    drift_error *error;
} drift_script_call;

// Makes the result that many ITEMS, and returns them to be filled before any script is called.
drift_script_value *drift_script_give_items(drift_script_call *call, uint32_t count);

typedef struct drift_script_function {
    // "range(seed: u32, low: f32, high: f32) -> f32", with at most 16 parameters. The type `float`
    // is f32 or f64, and `vector` is Vec2, Vec3 or Vec4: one of each in a call. `Event` is any
    // event.
    const char *signature;
    // With spaces between, such as "ecs.read ecs.write"; and "allocates", which @hot refuses.
    // One of them may be a mark: "output", "local", "frame" or "cue".
    // One that changes entities or calls scripts must have more than "pure", "allocates",
    // "ecs.read", "clock.read" and "input.read", since a query holds on to its columns across
    // those.
    const char *effects;
    // Returning false, with `error` filled, is a fault in the script.
    bool (*call)(drift_script_call *call);
    const char *help;
} drift_script_function;

// Where a function may be called. A game gives the last four their meaning.
typedef enum drift_script_mark {
    DRIFT_SCRIPT_READS,   // anywhere
    DRIFT_SCRIPT_CHANGES, // not by an observer; it has a ".write" effect, and no mark
    DRIFT_SCRIPT_OUTPUT,  // it has no result, and is skipped in a tick that is played again
    DRIFT_SCRIPT_LOCAL,   // its result is this machine's, so a tick's input notes it down
    DRIFT_SCRIPT_FRAME,   // not in a tick
    DRIFT_SCRIPT_CUE,     // anywhere, and in a tick that is played again, since it knows of those
} drift_script_mark;
drift_script_mark drift_script_mark_of(const drift_script_function *function);

typedef struct drift_script_library {
    const char *path; // "drift/random"
    // Each is an opaque type, "Node", or an enum, "Status: Failure Success Running". Ended by NULL,
    // or NULL itself.
    const char *const *types;
    const drift_script_function *functions;
    uint32_t function_count;
    // May be NULL. DriftScript, whose declarations are the library's too: the records that its
    // functions give, its events, its tasks, and more functions.
    const char *source;
} drift_script_library;

extern const drift_script_library drift_script_ecs, drift_script_random, drift_script_time;

// ---- Compiling

typedef struct drift_diagnostic {
    uint32_t code; // 210 is DS0210
    drift_log_level level;
    const char *file;
    uint32_t line, column; // from 1; a column is a character
    uint32_t length;       // in characters, within that line
    const char *message;
    const char *help; // may be empty
    const char *text; // all of it as it should be shown, with the source line
} drift_diagnostic;

enum {
    DRIFT_SCRIPT_MAX_FILE_SIZE = 4 << 20,
    DRIFT_SCRIPT_MAX_FILES = 1024,
    DRIFT_SCRIPT_MAX_NESTING = 200,  // of expressions, blocks and types
    DRIFT_SCRIPT_MAX_ARGUMENTS = 16, // of a host function
};

typedef struct drift_program_desc {
    // Files are named from here, and their names identify records' fields in what is saved.
    const char *folder;            // the working one
    const char *file;              // with all that it imports
    const char *const *more_files; // likewise; ended by NULL
    // What scripts may import, beside std/. Ended by NULL; the three above.
    const drift_script_library *const *libraries;
    // The host's components that scripts may use with no `from host`. Ended by NULL; none.
    const drift_schema *const *components;
    uint32_t tick_rate; // 60 a second
    // Gives a file's bytes, which need last only until the next call. NULL reads the disk.
    bool (*read)(void *user, const char *path, const char **bytes, size_t *size,
                 drift_error *error);
    // Hears of each error and warning. NULL writes them to `logger`.
    void (*diagnose)(void *user, const drift_diagnostic *diagnostic);
    void *user;
    const drift_allocator *allocator;
    const drift_logger *logger;
} drift_program_desc;
drift_program_desc drift_program_defaults(void);

// A refusal's message is the first error.
drift_program *drift_program_compile(const drift_program_desc *desc, drift_error *error);
void drift_program_destroy(drift_program *program);
// The program as one file of C, which includes only standard headers and defines
// `const drift_program NAME`. That runs with the same bits, needs no source, and is never
// destroyed.
drift_data drift_program_to_c(const drift_program *program, const char *name, drift_error *error);

// Each file that it was compiled from, imported ones too, named from `folder`. NULL past the last.
const char *drift_program_file(const drift_program *program, uint32_t index);

// What the source says of a declaration or field for the host's sake.
typedef struct drift_annotation {
    const char *name; // "aiTool", "editor", "replicated", "substance", "test" and so on
    const char *file;
    const char *declaration; // its name
    const char *field;       // empty if it is of the whole declaration
    const char *key, *value; // empty if it has none; a range is the two keys "low" and "high"
} drift_annotation;
// False past the last.
bool drift_program_annotation(const drift_program *program, uint32_t index,
                              drift_annotation *annotation);

// The source laid out in the standard way, with its comments and line breaks kept. Refuses one that
// does not parse; `desc` gives the allocator, the name and who hears why.
drift_data drift_script_format(const drift_program_desc *desc, drift_error *error);

// ---- Running

// The one object of a host type, which a system takes with `uses`.
typedef struct drift_script_service {
    const char *type;
    uint64_t handle;
} drift_script_service;

// What its lists point to must outlive the scripts.
typedef struct drift_scripts_desc {
    drift_state *state;                           // NULL makes one of its own
    drift_entities *entities;                     // likewise; they must be in `state`
    const drift_script_library *const *libraries; // as in drift_program_desc
    const drift_script_service *services;
    uint32_t service_count;
    void *host;
    // A call from the host faults after this many steps, each a call or a few operations.
    uint64_t budget;    // 25,000,000
    uint32_t memory;    // 256 MiB, for their values and tasks, and the entities; at most 2 GiB
    uint32_t tick_rate; // 60 a second; a program that was compiled for another is refused
    // False. True makes scripts that read `entities` and cannot change them, run no system, and
    // keep
    // their records and tasks in a state of their own. Others must have registered the components.
    bool observer;
    // May be NULL. It is called in place of a function that has a mark, and may call that.
    bool (*mediate)(drift_script_call *call, const drift_script_function *function,
                    drift_script_mark mark);
    // May be NULL. It may refuse a path that a script writes to one of the host's components.
    bool (*check_path)(void *host, const char *path, drift_error *error);
    // May be NULL. It runs once a reload has compiled, before anything changes, and may refuse it.
    bool (*before_reload)(void *host, drift_error *error);
    const drift_allocator *allocator;
    const drift_logger *logger;             // hears `print`, and the faults of systems and tasks
    struct drift_script_debugger *debugger; // NULL, but in `drift script debug`
} drift_scripts_desc;
drift_scripts_desc drift_scripts_defaults(void);

// Registers the program's components. The program must outlive the scripts, or their next reload.
drift_scripts *drift_scripts_create(const drift_program *program, const drift_scripts_desc *desc,
                                    drift_error *error);
// Before its entities and its state.
void drift_scripts_destroy(drift_scripts *scripts);
drift_state *drift_scripts_state(const drift_scripts *scripts);
drift_entities *drift_scripts_entities(const drift_scripts *scripts);
const drift_program *drift_scripts_program(const drift_scripts *scripts);

// How the two clocks that are not the simulation's have moved.
typedef struct drift_script_frame {
    double frame_seconds, wall_seconds;
} drift_script_frame;
// One step: the systems, and then each task that is due. Returns how many of them faulted. With a
// NULL `frame`, every clock moves by one step, which is what keeps a game deterministic.
uint32_t drift_scripts_tick(drift_scripts *scripts, const drift_script_frame *frame);

// Compiles new code and swaps it in, migrating records, tasks and components. If it refuses, the
// old code runs on. Not within a call or a system. A snapshot from before a change of the
// components' fields can no longer be restored.
bool drift_scripts_reload(drift_scripts *scripts, const drift_program_desc *desc,
                          drift_error *error);

// Gives an observer the program that the others have reloaded. If it refuses, destroy it.
bool drift_scripts_follow(drift_scripts *observer, const drift_program *program,
                          drift_error *error);

// Migrates a restored state that other code left. Any call or tick does so first, and is refused
// if this would be.
bool drift_scripts_migrate(drift_scripts *scripts, drift_error *error);

// In all that follow, a name is sought in each file in turn, unless it is given as "FILE::NAME". A
// fault's message has its file, line and call stack. A host function may call them in its turn.

// `result` may be NULL. The caller owns a record in it.
bool drift_scripts_call(drift_scripts *scripts, const char *function,
                        const drift_script_value *arguments, uint32_t count,
                        drift_script_value *result, drift_error *error);

// The same, but gives whatever it returns as text, much as a script would write it. NULL if
// refused.
const char *drift_scripts_call_for_text(drift_scripts *scripts, const char *function,
                                        const drift_script_value *arguments, uint32_t count,
                                        drift_error *error);

typedef struct drift_script_signature {
    bool task;
    uint32_t parameter_count;
} drift_script_signature;
// False if there is no function or task of that name. `signature` may be NULL.
bool drift_scripts_find(const drift_scripts *scripts, const char *name,
                        drift_script_signature *signature);

// A record or an event, with its defaults. Null if refused.
drift_script_record drift_script_record_create(drift_scripts *scripts, const char *type,
                                               drift_error *error);
void drift_script_record_release(drift_scripts *scripts, drift_script_record record);
drift_script_value drift_script_record_value(drift_script_record record);
// The caller owns a record in `value`.
bool drift_script_record_get(drift_scripts *scripts, drift_script_record record, const char *field,
                             drift_script_value *value, drift_error *error);
bool drift_script_record_set(drift_scripts *scripts, drift_script_record record, const char *field,
                             drift_script_value value, drift_error *error);

// A task or a state machine. Zero is null.
typedef struct drift_script_task {
    uint64_t id;
} drift_script_task;

// Runs it up to its first await. Null if that faults.
drift_script_task drift_scripts_spawn(drift_scripts *scripts, const char *task,
                                      const drift_script_value *arguments, uint32_t count,
                                      drift_error *error);
bool drift_script_task_running(const drift_scripts *scripts, drift_script_task task);
// With all that it owns. It also stops a machine.
void drift_script_task_cancel(drift_scripts *scripts, drift_script_task task);

// Delivers an event, made by drift_script_record_create(), to every handler and then listener.
bool drift_scripts_emit(drift_scripts *scripts, drift_script_record event, drift_error *error);
// The same for one made of these fields, in their order. If the program has no such event, it does
// nothing.
bool drift_scripts_emit_fields(drift_scripts *scripts, const char *event,
                               const drift_script_value *fields, uint32_t count,
                               drift_error *error);
// `event` is only lent.
typedef void drift_script_listener(void *user, drift_scripts *scripts, drift_script_record event);
void drift_scripts_listen(drift_scripts *scripts, const char *event,
                          drift_script_listener *listener, void *user);

// An instance of the states of a file, which enters the first at once. NULL is the first file that
// has any. Null if refused.
drift_script_task drift_script_machine_create(drift_scripts *scripts, const char *file,
                                              drift_error *error);
// Empty once it has stopped.
const char *drift_script_machine_state(const drift_scripts *scripts, drift_script_task machine);
bool drift_script_machine_send(drift_scripts *scripts, drift_script_task machine,
                               drift_script_record event, drift_error *error);
bool drift_script_machine_become(drift_scripts *scripts, drift_script_task machine,
                                 const char *state, drift_error *error);

DRIFT_END_DECLARATIONS
#endif
