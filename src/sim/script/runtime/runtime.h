// A running program: what it keeps in the state, and what it keeps beside it.
#ifndef DRIFT_SCRIPT_RUNTIME_H
#define DRIFT_SCRIPT_RUNTIME_H

#include "base/arena.h"
#include "base/array.h"
#include "base/state.h"
#include "base/text.h"
#include "drift/script.h"
#include "drift/systems.h"
#include "sim/entities/cells.h"
#include "sim/script/runtime/debugger.h"

enum {
    DRS_PAGE_WORDS = 1 << DRS_PAGE_SHIFT,
    DRS_CALLS_SHOWN = 8,
    DRS_DEEPEST_VALUE = 1000, // that is compared, printed or given its defaults
    DRS_DEAR = 100,           // of the budget, for what takes far longer than a turn of a loop
    DRS_SEARCHED_A_STEP = 16, // handlers or variants, passed over on the way to one
    DRS_LOCAL_CALL = 1000,
    DRS_LOCAL_WRITE = 50000,
    DRS_RUNAWAY_SHARE = 100, // the budget is divided by this, for what has lately run away
    DRS_RUNAWAY_SECONDS = 30,
};

// ---- In the state, with the heap and a copy of the program's types. Checkpoints hold them as they
// are.

typedef struct drs_header {
    uint64_t step, last_task;
    uint64_t swept;   // the number of tasks when the ended were last dropped
    uint64_t nearest; // the entity that drift/ecs last found
    double frame_seconds, wall_seconds, frame_delta, wall_delta;
    uint32_t top;  // of the heap, past which it is zero
    uint32_t kept; // by the last collection
} drs_header;

// Also a machine. They are in the order of their ids, and so each is after its owner.
typedef struct drs_task {
    uint64_t id, owner;
    uint64_t first_child; // none that is living is earlier
    uint64_t target;      // the task that it awaits, or the hash of a machine's state
    double due;           // a step, or seconds
    uint32_t wait;        // drs_wait
    uint32_t frame;
    uint32_t scope; // how many of its owner's were open when it was spawned
    uint32_t children;
} drs_task;

typedef struct drs_hold {
    uint32_t generation;
    uint32_t record; // 0 while it is free
} drs_hold;

typedef struct drs_runaway {
    uint64_t function; // a hash of its file and name
    uint64_t until;    // the step at which it has its whole budget again
} drs_runaway;

// ---- Beside it

// An object's key is a hash of its type's id, so it does not depend on what else the program has.
typedef struct drs_type_index {
    int64_t *keys;    // by type
    uint32_t *places; // by the low bits of a key, or soon after: a type, or DRS_NONE
    uint32_t mask;
} drs_type_index;

// A component's field, joined to its store; or what is within one that is a list.
typedef struct drs_cell {
    const drift_schema *schema;
    const drift_field *field, *given;
    const drift_field *outer; // the struct that those are within; or NULL
    uint32_t type;            // without its option
    const uint32_t *tags;     // by choice
    uint32_t choice_count;
    const struct drs_cell *within; // a list's item, or each member of a record
    bool optional, from_host;
    // For the commonest read: of a component's field that is only that many floats or doubles.
    uint8_t floats, doubles;
    uint32_t column, offset;
    const struct drift_table *table;
} drs_cell;

typedef struct drs_running_system {
    drift_scripts *scripts;
    uint32_t function;
    uint64_t *handles;
} drs_running_system;

// A host function, with what a call needs to know of its types at hand.
typedef struct drs_joined_import {
    const drift_script_function *function;
    drift_script_mark mark;
    drift_script_kind result_for_host;
    uint8_t count, result; // the result and each parameter is a drs_kind
    uint8_t parameters[DRIFT_SCRIPT_MAX_ARGUMENTS];
} drs_joined_import;

// All that follows from one program.
typedef struct drs_bound {
    const drift_program *program;
    drift_arena arena;
    drs_joined_import *imports;
    drs_type_index types;
    uint32_t *task_of_frame; // by type
    uint32_t *handlers, handler_count;
    uint64_t *state_hashes;
    drift_schema *shapes; // by component, as it declares itself
    const drift_schema **schemas;
    drs_cell *cells;
    drift_system *systems;
    drift_schedule *schedule;
    void *debugged; // NULL, or what a debugger keeps in `arena`
} drs_bound;

typedef struct drs_cursor {
    drift_query query;
    uint32_t first, next, end; // in `walked`, unless it goes by runs
} drs_cursor;

typedef struct drs_listener {
    const char *event;
    drift_script_listener *listener;
    void *user;
} drs_listener;

// A member that a migration has added, and that awaits its default.
typedef struct drs_gap {
    uint32_t address, member;
} drs_gap;

// A heap that is being made from the state's.
typedef struct drs_copy {
    DRIFT_ARRAY(drs_word) heap;
    DRIFT_ARRAY(uint32_t) moves; // by old address
    DRIFT_ARRAY(uint32_t) waiting;
    DRIFT_ARRAY(drs_gap) gaps;
    bool rearranged; // the program could not have used the heap as it was
} drs_copy;

struct drift_scripts {
    drs_machine machine; // first, so that a service's leads back here
    const drift_program *program;
    drs_bound bound;
    drift_program *reloaded; // the program, if it is its own
    drift_scripts_desc desc;
    bool owns_state, owns_entities;
    drift_entities *view; // the entities, or a system's view of them
    drift_state_array *header, *heap, *tasks, *holds, *runaways;
    drift_state_array *shape, *types, *members, *type_texts; // that the heap is laid out by
    drift_state_array *fields_mark; // empty; its name has a hash of the components' fields

    drift_arena arena;
    DRIFT_ARRAY(drift_schema *) components; // that it has registered
    DRIFT_ARRAY(drs_listener) listeners;
    DRIFT_ARRAY(drs_cursor) cursors;
    DRIFT_ARRAY(drift_entity) walked;
    DRIFT_ARRAY(uint32_t) lent;           // records, to a host function or a listener
    DRIFT_ARRAY(drift_buffer) lent_texts; // likewise, since the heap may move under the host
    uint32_t lent_text_count;             // that are in use
    uint32_t first_free_hold;             // none is earlier
    uint32_t depth;                       // of calls from the host
    bool busy;                            // with a tick
    bool migrating, out_of_memory;
    drs_copy copy;
    DRIFT_ARRAY(drift_script_value) items; // of a host function's result
    void *record;                          // scratch, for a component's
    drift_arena list_items;                // likewise, for those of its lists
    drift_buffer text, told;               // scratch, and the last text for the host

    drift_entity instance; // of the prefab that is being made
    drift_error host_error;
    bool rationed; // the call that has faulted had a runaway's share of the budget
    bool relayed;  // `message` is a whole fault, from a call that the host made in its turn
    char message[DRIFT_MESSAGE_SIZE];
    uint32_t trace[DRS_CALLS_SHOWN], trace_count;
};

static inline drift_scripts *drs_scripts(drs_machine *machine)
{
    return (drift_scripts *)machine;
}

static inline bool drs_faulted(const drift_scripts *s)
{
    return s->machine.fault != DRS_FAULT_NONE;
}

static inline const drs_header *drs_header_of(const drift_scripts *s)
{
    return s->header->records;
}

static inline const char *drs_text_at(const drift_scripts *s, uint32_t offset)
{
    return s->program->texts + offset;
}

static inline const drs_type *drs_type_at(const drift_scripts *s, int64_t index)
{
    return &s->program->types[index];
}

static inline const drs_member *drs_members_of(const drift_scripts *s, const drs_type *type)
{
    return s->program->members + type->first_member;
}

// Where that key is in `places`, or would go.
static inline uint32_t drs_place_of_key(const drs_type_index *index, int64_t key)
{
    uint32_t place = (uint32_t)key & index->mask;
    while (index->places[place] != DRS_NONE && index->keys[index->places[place]] != key) {
        place = (place + 1) & index->mask;
    }
    return place;
}

// DRS_NONE if none has it.
static inline uint32_t drs_type_with_key(const drs_type_index *index, int64_t key)
{
    return index->places[drs_place_of_key(index, key)];
}

static inline uint32_t drs_index_of_object(const drift_scripts *s, int64_t object)
{
    return drs_type_with_key(&s->bound.types, s->machine.heap[object].whole);
}

static inline const drs_type *drs_type_of_object(const drift_scripts *s, int64_t object)
{
    return drs_type_at(s, drs_index_of_object(s, object));
}

// False once a restore has brought in what another program left.
static inline bool drs_is_up_to_date(const drift_scripts *s)
{
    return *(const uint64_t *)s->shape->records == s->program->shape;
}

static inline const char *drs_text_bytes(const drs_word *heap, int64_t text)
{
    return (const char *)&heap[text + 2];
}

// As drift_entity_from_number(), for a word that is known to be in range.
static inline drift_entity drs_entity_of(drs_word word)
{
    return (drift_entity){(uint32_t)word.whole & ((1u << DRS_SLOT_BITS) - 1),
                          (uint32_t)(word.whole >> DRS_SLOT_BITS)};
}

static inline const drs_task *drs_task_at(const drift_scripts *s, uint32_t index)
{
    return (const drs_task *)s->tasks->records + index;
}

// Most have no use for one or another of its parameters.
#define DRS_SERVICE(function)                                                                      \
    void drs_serve_##function(drs_machine *machine __attribute__((unused)), drs_word *words,       \
                              uint32_t c __attribute__((unused)),                                  \
                              uint32_t d __attribute__((unused)))
#define X(name, function) drs_service drs_serve_##function;
DRS_SERVICES(X)
#undef X

// ---- calls.c
// What a call from the host has to put back.
typedef struct drs_visit {
    uint32_t cursors, walked, lent;
} drs_visit;
// If it returns true, drs_leave() must follow.
bool drs_enter(drift_scripts *s, drs_visit *visit, drift_error *error);
// False if there has been a fault, which it puts in `error` and clears.
bool drs_leave(drift_scripts *s, const drs_visit *visit, drift_error *error);
// Starts a fault, unless there is one. Returns false.
bool drs_fail(drift_scripts *s, const char *format, ...) DRIFT_PRINTF(2, 3);
// The fault, without its place.
void drs_describe_cause(const drift_scripts *s, drift_buffer *text);
static inline bool drs_spend(drift_scripts *s, uint64_t amount)
{
    s->machine.budget -= (long long)amount;
    if (s->machine.budget < 0 && !drs_faulted(s)) {
        s->machine.fault = DRS_FAULT_BUDGET;
    }
    return !drs_faulted(s);
}
void drs_unwind(drs_machine *machine, uint32_t instruction);
// Where the function's arguments go, and its results will be; or NULL, with a fault.
drs_word *drs_prepare(drift_scripts *s, uint32_t function);
bool drs_run(drift_scripts *s, uint32_t function);
// Whether "NAME" or "FILE::NAME" names that.
bool drs_names(const drift_scripts *s, const char *wanted, uint32_t file, uint32_t name);
// DRS_NONE if there is none; and from the second, a fault.
uint32_t drs_find_function(const drift_scripts *s, const char *name, drs_role role);
uint32_t drs_require_function(drift_scripts *s, const char *name, drs_role role);

// ---- runaways.c
// Whether the engine calls it again and again, with no host to stop that after a fault.
bool drs_is_repeated(const drift_scripts *s, uint32_t function);
bool drs_has_run_away(const drift_scripts *s, uint32_t function);
void drs_note_runaway(drift_scripts *s, uint32_t function);
// Those whose time is up at that step.
void drs_pardon_runaways(drift_scripts *s, uint64_t step);

// ---- vm.c
void drs_interpret(drs_machine *machine, const drs_instruction *code, uint32_t first,
                   drs_word *registers, int32_t room);

// ---- heap.c
// After anything that may have moved the heap, or changed the state's epoch.
static inline void drs_refresh(drift_scripts *s)
{
    s->machine.heap = s->heap->records;
    s->machine.stamps = (uint64_t *)s->heap->stamps;
    s->machine.chapter_stamps = (uint64_t *)s->heap->chapter_stamps;
    s->machine.epoch = *s->heap->epoch;
}
// Where an object of that size goes, so that its first page holds all that it can.
uint64_t drs_place_object(uint64_t top, uint64_t words);
// False, with a fault, if that many more bytes would pass the limit.
bool drs_has_memory(drift_scripts *s, uint64_t bytes);
// Zeroed, and stamped. 0, with a fault, if there is no room.
uint32_t drs_allocate(drift_scripts *s, uint64_t words);
uint32_t drs_allocate_record(drift_scripts *s, uint32_t type);
// `bytes` must not be in the heap.
uint32_t drs_make_text(drift_scripts *s, const char *bytes, size_t size);
drs_word *drs_edit(drift_scripts *s, int64_t address, uint64_t words);
// Puts the copy in the heap's place.
void drs_adopt_copy(drift_scripts *s);
void drs_collect_if_due(drift_scripts *s);

// ---- copy.c
// Makes s->copy of all that can be reached, for s->program, checking every word on the way.
bool drs_copy_heap(drift_scripts *s, drift_error *error);
// Where an object is in the copy; 0 for the frame of a task that the program lacks.
uint32_t drs_moved(const drift_scripts *s, uint32_t address);

// ---- stored_types.c
// The types that the state's heap is laid out by, matched to a program's.
typedef struct drs_layout {
    const drs_type *types;
    const drs_member *members;
    const char *texts;
    uint32_t type_count;
    drs_type_index index;
    uint32_t *new_types;   // by old type, or DRS_NONE; NULL if they are the same
    uint32_t *old_members; // by new member, likewise
} drs_layout;
bool drs_read_layout(const drift_scripts *s, drift_arena *arena, drs_layout *layout,
                     drift_error *error);
void drs_store_layout(drift_scripts *s);
drs_type_index drs_index_types(drift_arena *arena, const drs_type *types, uint32_t count,
                               const char *texts);
// Whether a record of one type may stand for the other.
bool drs_descends(const drs_type *types, uint32_t type, uint32_t base);

// ---- migrate.c
// Brings the state to s->program, all or not at all.
bool drs_migrate(drift_scripts *s, drift_error *error);
bool drs_guard(void *scripts, drift_error *error);
// Drops every record and task, so that any program could take over.
void drs_forget_all(drift_scripts *s);

// ---- lists.c
uint32_t drs_make_list(drift_scripts *s, uint32_t type, uint32_t capacity);
// The words of its items, and of a map's index.
uint64_t drs_block_words(const drs_type *type, uint64_t capacity);
// The address of a new last item; 0 on a fault.
uint32_t drs_append(drift_scripts *s, int64_t list);

// ---- maps.c
void drs_index_map(drs_word *heap, int64_t map, const drs_type *type, bool text_keys);
bool drs_has_text_keys(const drift_program *program, const drs_type *map);
// The address of its value, or 0.
uint32_t drs_map_find(drift_scripts *s, int64_t map, int64_t key);

// ---- values.c
bool drs_texts_equal(const drs_word *heap, int64_t a, int64_t b);
bool drs_equal(drift_scripts *s, uint32_t type, const drs_word *a, const drs_word *b,
               uint32_t depth);
const drs_member *drs_variant_of(const drift_scripts *s, const drs_type *type, int64_t tag);
// Puts a value in the heap.
void drs_store(drift_scripts *s, uint32_t address, uint32_t index, const drs_word *words);
// Gives a member, at that address, its default.
bool drs_fill_member(drift_scripts *s, uint32_t address, uint32_t member, uint32_t depth);
// With its defaults; 0 on a fault.
uint32_t drs_create_record(drift_scripts *s, uint32_t index, uint32_t depth);

// ---- printing.c
// Adds it to s->text. A text is quoted only within something else.
void drs_print_value(drift_scripts *s, uint32_t index, const drs_word *words, uint32_t digits,
                     uint32_t depth);

// ---- host_values.c
drift_script_kind drs_host_kind(uint32_t kind);
// It as text, in s->told.
const char *drs_tell(drift_scripts *s, uint32_t type, const drs_word *words);
// Lent, a record's handle lasts as long as s->lent keeps it, and a text likewise.
void drs_to_host(drift_scripts *s, uint32_t index, const drs_word *words, bool lent,
                 drift_script_value *value);
// False, with a fault that calls it `what`, if it is not of the type.
bool drs_from_host(drift_scripts *s, uint32_t type, const drift_script_value *value,
                   const char *what, drs_word *words);
bool drs_arguments_from_host(drift_scripts *s, uint32_t function,
                             const drift_script_value *arguments, uint32_t count, drs_word *words);

// ---- records.c
drift_script_record drs_hold_record(drift_scripts *s, uint32_t address, bool lent);
// A record or an event, by "NAME" or "FILE::NAME"; or DRS_NONE.
uint32_t drs_find_record_type(const drift_scripts *s, const char *name);
// NULL if there is none.
const drs_member *drs_member_named(const drift_scripts *s, const drs_type *type, const char *name);
// 0, with a fault, if the handle is stale.
uint32_t drs_held_record(drift_scripts *s, drift_script_record record);

// ---- tasks.c
// DRS_NONE unless it is living.
uint32_t drs_find_task(const drift_scripts *s, uint64_t id);
// The index; DRS_NONE on a fault.
uint32_t drs_add_task(drift_scripts *s, uint32_t frame, uint64_t owner, uint32_t scope);
// Returns its id.
uint64_t drs_spawn(drift_scripts *s, uint32_t frame, uint64_t owner, uint32_t scope);
void drs_cancel_children(drift_scripts *s, uint32_t index, uint32_t least_scope);
void drs_end_task(drift_scripts *s, uint32_t index);
// For a host that seldom ticks. Only while none is running.
void drs_sweep_tasks_if_due(drift_scripts *s);
// Whether they could have come from the scheduler.
bool drs_tasks_are_sound(const drift_scripts *s);
// Returns how many faulted.
uint32_t drs_resume_due_tasks(drift_scripts *s);

// ---- events.c
bool drs_is_event(const drift_scripts *s, const drs_type *type);
// DRS_NONE if the program has no such state.
uint32_t drs_state_of(const drs_bound *bound, const drs_task *machine);

// ---- components.c
// Refuses what could not be registered, or does not match what is. It changes nothing.
bool drs_plan_components(drift_scripts *s, drs_bound *bound, drift_error *error);
void drs_register_components(drift_scripts *s);
// The program's first declaration of it; or DRS_NONE.
uint32_t drs_find_component(const drift_program *program, const char *name);

// ---- cell_values.c
// Between a script's words and a field's own memory. `words` start as zeros.
void drs_read_cell_value(drift_scripts *s, const drs_cell *cell, const void *value,
                         drs_word *words);
// NULL `words` give the field's default.
bool drs_write_cell_value(drift_scripts *s, const drs_cell *cell, const drs_word *words,
                          void *value);
// Within the struct of the cell's schema, with all that giving the field implies.
bool drs_write_cell_in(drift_scripts *s, const drs_cell *cell, const drs_word *words, char *record);
// Without its option; NULL for `none`.
static inline const drs_word *drs_cell_payload(const drs_cell *cell, const drs_word *words)
{
    return !cell->optional ? words : words->whole ? words + 1 : NULL;
}

// ---- cells.c
// Turns a system's overstepping into a fault.
static inline bool drs_check_rights(drift_scripts *s)
{
    const char *failure = s->view == s->desc.entities ? NULL : drift_view_failure(s->view);
    return failure ? drs_fail(s, "%s", failure) : !drs_faulted(s);
}
// False, with a fault about `what`, in an observer.
bool drs_may_change(drift_scripts *s, const char *what);
// False, with a fault, while a reload has yet to join them.
bool drs_has_components(drift_scripts *s);
// False, with a fault, if that many entities would pass the budget or the memory.
bool drs_may_create(drift_scripts *s, uint32_t count);
// Pays for finding where it is in the world; or for moving it, with all its descendants.
bool drs_spend_on_ancestors(drift_scripts *s, drift_entity entity);
bool drs_spend_on_family(drift_scripts *s, drift_entity entity);
drift_entity drs_create_entity(drift_scripts *s);
// From a prefab, all or none.
drift_entity drs_instantiate(drift_scripts *s, const char *prefab);
void drs_attach(drift_scripts *s, drift_entity entity, const drift_schema *schema);

// ---- systems.c
bool drs_plan_systems(drift_scripts *s, drs_bound *bound, drift_error *error);
// Once the components are registered.
void drs_schedule_systems(drift_scripts *s);

// ---- scripts.c
bool drs_bind_program(drift_scripts *s, const drift_program *program, drs_bound *bound,
                      drift_error *error);
void drs_unbind(drs_bound *bound);

#endif
