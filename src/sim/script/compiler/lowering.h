// From the checked tree to the intermediate form.
//
// Registers are a stack: locals, and then whatever an expression is still waiting to use. No
// expression can change a local, so a local's registers serve as its value without a copy.
#ifndef DRIFT_SCRIPT_LOWERING_H
#define DRIFT_SCRIPT_LOWERING_H

#include "sim/script/compiler/compiler.h"

// Jumps that wait for one target: the last one's place plus one, whose `b` is the one before.
typedef uint32_t drs_jumps;

typedef struct drs_exits {
    drs_jumps breaks, continues;
    uint32_t scope_depth;
} drs_exits;

typedef struct drs_lowering {
    drs_compiler *c;
    drs_routine *routine;
    uint32_t top, most;        // registers
    uint32_t blamed;           // where in the source a fault would be
    const drs_node *statement; // the innermost; outside any, the routine's declaration
    uint32_t site_start;
    drs_site site;
    uint32_t unpaid; // the most work on any way here since a step of the budget was spent
    DRIFT_ARRAY(uint32_t) unpaid_after; // by instruction, from the routine's first
    drs_exits *exits;
    uint32_t scope_depth;
    uint32_t cursor;  // of the outermost query; DRS_NONE outside any
    uint32_t owner;   // of what it spawns; DRS_NONE for the program
    drs_local **kept; // in its frame
    uint32_t kept_count;
    drs_jumps *resumes; // by await
} drs_lowering;

// Somewhere that a value is kept, with all that was needed to find it worked out.
typedef struct drs_place {
    const drs_node *whole; // the node of the local, field, item or cell
    uint32_t base, key;    // registers
    uint32_t lane;
    const char *classes;
    bool partial;
} drs_place;

// ---- lower.c
uint32_t drs_take_registers(drs_lowering *l, uint32_t count);
// Whether it has passed a limit, so that it will be refused and no more of it is worth doing.
bool drs_is_too_large(const drs_lowering *l);
void drs_emit(drs_lowering *l, drs_operation operation, uint32_t a, uint32_t b, uint32_t c,
              uint32_t d);
// With a constant in place of c and d.
void drs_emit_with(drs_lowering *l, drs_operation operation, uint32_t a, uint32_t b,
                   drs_word constant);
void drs_set(drs_lowering *l, uint32_t to, int64_t whole);
// NULL `words` are zeros.
void drs_set_words(drs_lowering *l, uint32_t to, const drs_word *words, const char *classes);
void drs_move(drs_lowering *l, uint32_t to, uint32_t from, const char *classes);
// Copies to the top, and returns where that was.
uint32_t drs_push(drs_lowering *l, uint32_t from, const char *classes);
void drs_get_words(drs_lowering *l, uint32_t to, uint32_t base, uint32_t offset,
                   const char *classes);
// With `in_record`, `base` is the start of one.
void drs_put_words(drs_lowering *l, uint32_t from, uint32_t base, uint32_t offset,
                   const char *classes, bool in_record);
// Makes the last instruction, which is a jump, wait.
void drs_hold(drs_lowering *l, drs_jumps *jumps);
void drs_jump(drs_lowering *l, drs_jumps *jumps);
void drs_jump_if_equal(drs_lowering *l, uint32_t at, int64_t whole, bool equal, drs_jumps *jumps);
void drs_land(drs_lowering *l, drs_jumps jumps);
void drs_jump_back(drs_lowering *l, drs_operation operation, uint32_t a, uint32_t c,
                   uint32_t target);
const char *drs_join(drs_lowering *l, const char *first, const char *second);
// Each takes the words at the top, which it replaces with those that it gives; and returns where.
uint32_t drs_serve(drs_lowering *l, drs_service_name service, uint32_t c, uint32_t d,
                   const char *taken, const char *given);
// The register below its arguments must be free.
uint32_t drs_invoke(drs_lowering *l, const drs_routine *callee, const char *taken);
void drs_return(drs_lowering *l, uint32_t from);

// ---- points.c
// The code from here on is that statement's, and either `starts` it or is the rest of it.
void drs_note_point(drs_lowering *l, const drs_node *statement, bool starts);

// ---- lower_expressions.c
// Returns its registers, which may be a local's.
uint32_t drs_value(drs_lowering *l, const drs_node *node);
// Unless it is one word, `to` must be nothing that it reads.
void drs_into(drs_lowering *l, const drs_node *node, uint32_t to);
uint32_t drs_push_value(drs_lowering *l, const drs_node *node);
// Returns their classes.
const char *drs_push_values(drs_lowering *l, const drs_node *items);

// ---- lower_operators.c
// Jumps if its truth is `when`.
void drs_branch(drs_lowering *l, const drs_node *node, bool when, drs_jumps *jumps);
void drs_branch_on_equality(drs_lowering *l, uint32_t left, uint32_t right,
                            const drs_type_info *type, bool when, drs_jumps *jumps);
// The node's sign, on the registers `left` and its own right side.
void drs_operate(drs_lowering *l, const drs_node *node, uint32_t left, uint32_t to);
void drs_operator_into(drs_lowering *l, const drs_node *node, uint32_t to);
void drs_conversion_into(drs_lowering *l, const drs_node *node, uint32_t to);

// ---- lower_places.c
drs_place drs_find_place(drs_lowering *l, const drs_node *node);
void drs_load(drs_lowering *l, const drs_place *place, uint32_t to);
void drs_lower_assignment(drs_lowering *l, const drs_node *node);
// With its defaults, but for those fields.
void drs_give_component(drs_lowering *l, uint32_t entity, const drs_component_info *component,
                        const drs_node *pairs);
// The address of an item, at the top.
uint32_t drs_push_item(drs_lowering *l, uint32_t list, uint32_t index, const drs_type_info *type);
void drs_get_item(drs_lowering *l, uint32_t to, uint32_t list, uint32_t index,
                  const drs_type_info *type);
// Whether a query can reach the field in its column. If so, sets the operation that reads it.
bool drs_has_column(const drs_field_info *field, drs_operation *read);
// The query whose own entity this cell is of; or NULL.
drs_loop *drs_query_of(const drs_node *cell);

// ---- lower_built_ins.c
uint32_t drs_built_in_value(drs_lowering *l, const drs_node *node);
uint32_t drs_collection_value(drs_lowering *l, const drs_node *node);
uint32_t drs_record_value(drs_lowering *l, const drs_node *node);

// ---- lower_statements.c
void drs_lower_block(drs_lowering *l, const drs_node *block);

// ---- lower_loops.c
void drs_lower_loop(drs_lowering *l, const drs_node *node);

// ---- lower_tasks.c
void drs_lower_command(drs_lowering *l, const drs_node *node);
void drs_begin_task(drs_lowering *l);
void drs_leave_scopes(drs_lowering *l, uint32_t down_to);

#endif
