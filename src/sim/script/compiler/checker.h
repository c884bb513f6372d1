// The checker gives each expression its type, and rewrites it into what the lowering needs. After
// an error a type is c->unknown, of which nothing more is said.
#ifndef DRIFT_SCRIPT_CHECKER_H
#define DRIFT_SCRIPT_CHECKER_H

#include "sim/script/compiler/compiler.h"

// ---- check_expressions.c
// `expected` may be NULL. It only guides literals, so the result may not fit it.
drs_type_info *drs_check(drs_compiler *c, drs_node *node, drs_type_info *expected);
// The same, but refuses a component's row.
drs_type_info *drs_check_value(drs_compiler *c, drs_node *node, drs_type_info *expected);
// Reports `code` unless it fits: "WHAT must be TYPE".
void drs_check_as(drs_compiler *c, drs_node *node, drs_type_info *type, uint32_t code,
                  const char *what);
// The same, for one that has been checked.
void drs_require_type(drs_compiler *c, drs_node *node, drs_type_info *type, uint32_t code,
                      const char *what);
// Reports one that has been checked, and has no value. Returns its type.
drs_type_info *drs_require_something(drs_compiler *c, drs_node *node);
// For their own errors' sake. Returns c->unknown.
drs_type_info *drs_check_loosely(drs_compiler *c, drs_node *items);
// How to make the one type into the other: a line of help, or nothing.
const char *drs_advise_conversion(drs_compiler *c, const drs_type_info *from,
                                  const drs_type_info *to);
// The same, but for an f32 that is one only for want of a type, it says to give it one.
const char *drs_advise_value(drs_compiler *c, const drs_node *node, const drs_type_info *to);
// Whether it is such an f32.
bool drs_is_guessed(const drs_node *node);
drs_type_info *drs_refuse_name(drs_compiler *c, const drs_node *node);
drs_deed *drs_note(drs_compiler *c, drs_node *node);
// For @hot.
void drs_note_allocation(drs_compiler *c, drs_node *node, const char *what);

// ---- check_compounds.c
drs_type_info *drs_check_collection(drs_compiler *c, drs_node *node, drs_type_info *expected);
// An event, or an item of a host component's list, may leave out the fields that have defaults.
drs_type_info *drs_check_record(drs_compiler *c, drs_node *node, drs_type_info *event);
drs_type_info *drs_check_match(drs_compiler *c, drs_node *node, drs_type_info *expected);
drs_type_info *drs_check_try(drs_compiler *c, drs_node *node);
// Makes `node` that variant, of its one item or none, which has been checked.
drs_type_info *drs_make_variant(drs_compiler *c, drs_node *node, drs_type_info *type,
                                drs_member_info *variant);

// ---- check_members.c
drs_type_info *drs_check_member(drs_compiler *c, drs_node *node);
drs_type_info *drs_check_maybe(drs_compiler *c, drs_node *node);
drs_type_info *drs_check_index(drs_compiler *c, drs_node *node);
// What a name before a dot stands for, unless a local hides it; or NULL.
drs_symbol *drs_find_qualifier(drs_compiler *c, const drs_node *node, drs_space space);
// `node` is the member, or the call of it.
drs_type_info *drs_check_variant(drs_compiler *c, drs_node *node, const drs_node *member,
                                 drs_type_info *type);
void drs_require_world(drs_compiler *c, const drs_node *node);
// Reports unless a place that has been checked may be assigned, or `within` it changed.
void drs_require_mutable(drs_compiler *c, const drs_node *place, bool within);

// A handler and a state have `world`, though nothing is passed for it.
bool drs_has_unsaid_world(const drs_routine *routine);

// ---- check_rows.c
// False, unless it is `e.Component = Component { }` or `e.Component = none`.
bool drs_check_row_assignment(drs_compiler *c, drs_node *node);
// As in a scene, an optional field is given by its value alone.
void drs_check_scene_value(drs_compiler *c, drs_node *value, drs_type_info *type);
// Of `has(e.Component)`.
drs_type_info *drs_check_presence(drs_compiler *c, drs_node *call);

// ---- check_operators.c
drs_type_info *drs_check_unary(drs_compiler *c, drs_node *node, drs_type_info *expected);
drs_type_info *drs_check_number(drs_compiler *c, drs_node *node, double number,
                                drs_type_info *expected);
// Whether one that is not yet checked needs to be told its type by whatever it is compared with.
bool drs_takes_type_from_other(const drs_node *node);
// Reports a sum or a difference with a temperature, whose sides are not yet checked.
void drs_check_celsius(drs_compiler *c, const drs_node *node);
drs_type_info *drs_check_binary(drs_compiler *c, drs_node *node);
// The type of `left sign right`, both checked.
drs_type_info *drs_check_arithmetic(drs_compiler *c, const drs_node *node);

// ---- check_calls.c
drs_type_info *drs_check_call(drs_compiler *c, drs_node *node, drs_type_info *expected);
bool drs_check_count(drs_compiler *c, drs_node *call, const char *name, uint32_t count,
                     uint32_t code);
// With `code` for every fault, if it is not 0.
void drs_check_arguments(drs_compiler *c, drs_node *call, drs_routine *callee, uint32_t code);

// ---- check_built_ins.c
drs_type_info *drs_check_built_in(drs_compiler *c, drs_node *node, drs_type_info *expected);

// ---- check_format.c
// A call whose items are a pattern and its values. Leaves the values, and the pieces in `index`.
void drs_check_format(drs_compiler *c, drs_node *node, drs_node *pattern);
// Pieces that put each of the types after its text.
uint32_t drs_add_pieces(drs_compiler *c, const char *const *texts, drs_type_info *const *types,
                        uint32_t count, uint32_t digits);

// ---- check_statements.c
drs_local *drs_open_local(drs_compiler *c, drs_name *name, drs_type_info *type);
// Ends the scope of those opened since `innermost` was c->innermost.
void drs_close_locals(drs_compiler *c, drs_local *innermost);
// The type of a LET.
drs_type_info *drs_check_initial(drs_compiler *c, drs_node *node);
void drs_check_block(drs_compiler *c, drs_node *block);

// ---- check_loops.c
void drs_check_for(drs_compiler *c, drs_node *node);

// ---- check_tasks.c
// An await, spawn, scope, emit or become.
void drs_check_command(drs_compiler *c, drs_node *node);
void drs_lay_out_frame(drs_compiler *c, drs_routine *task);

// ---- constants.c
// Makes an operator on constants into one, unless it would fault.
void drs_fold(drs_compiler *c, drs_node *node);

#endif
