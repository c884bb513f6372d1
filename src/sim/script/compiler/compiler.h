// What the stages of the compiler share. They run in the order of this file.
#ifndef DRIFT_SCRIPT_COMPILER_H
#define DRIFT_SCRIPT_COMPILER_H

#include "base/arena.h"
#include "base/array.h"
#include "base/hash.h"
#include "base/text.h"
#include "drift/script.h"
#include "sim/script/compiler/syntax.h"

#define DRS_NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

// One file.
typedef struct drs_unit {
    drs_source source;
    uint32_t index;
    struct drs_unit *home; // whose names it sees: itself, unless it is kept from before a reload
    uint32_t *line_starts, line_count;
    drs_token *tokens;
    uint32_t token_count;
    drs_node *root; // a BLOCK of declarations
    bool broken, kept;
} drs_unit;

typedef struct drs_member_info {
    drs_name *name;
    const char *id;
    struct drs_type_info *type;
    uint32_t offset, tag, last_tag;
    struct drs_routine *initial;
} drs_member_info;

typedef enum drs_progress {
    DRS_UNTOUCHED,
    DRS_UNDER_WAY,
    DRS_DONE,
} drs_progress;

// As drs_type. Equal types have one of these.
typedef struct drs_type_info {
    drs_kind kind;
    uint32_t index, size, awaits;
    uint32_t depth, bases; // of types within it, and of records above it
    const char *name, *id;
    const char *classes; // for each word, 'i' if it is whole or 'f' if it is real
    drs_member_info *members;
    uint32_t member_count;
    struct drs_type_info *base;
    struct drs_component_info *component; // which makes it a parameter that names a row
    drs_unit *unit;
    const drs_node *declaration;
    drs_progress resolved, measured;
} drs_type_info;

typedef struct drs_field_info {
    drs_name *name, *id;
    drs_type_info *type;
    struct drs_component_info *component;
    uint32_t index;
    const drs_word *initial; // NULL if it has no default
} drs_field_info;

// An `entity` is one too, though with no fields it has no store.
typedef struct drs_component_info {
    drs_name *name;
    drs_unit *unit;
    drs_node *declaration;
    drs_type_info *type;
    drs_field_info *fields;
    uint32_t field_count;
    uint32_t index; // in the program; DRS_NONE if it has no store
    bool used;
    struct drs_component_info **required;
    uint32_t required_count;
} drs_component_info;

typedef struct drs_local {
    drs_name *name;
    drs_type_info *type;
    bool mutable, bound_by_let;
    bool guessed; // an f32, only because nothing gave its literal a type
    struct drs_local *shadowed, *outer;
    struct drs_loop *query; // if it is one's variable

    uint32_t first_await, last_await;
    uint32_t offset;        // in its task's frame
    uint32_t at;            // its register
    uint32_t variable;      // its place in c->variables plus one, or 0
    struct drs_local *next; // in its routine
} drs_local;

typedef struct drs_column_info {
    drs_field_info *field;
    bool written;
    uint32_t at;
    struct drs_column_info *next;
} drs_column_info;

typedef struct drs_loop {
    drs_local *subject, *counter; // unseen: a list or the end of a range, and the place in it
    drs_component_info *with[DRIFT_QUERY_MAX_COMPONENTS], *without[DRIFT_QUERY_MAX_COMPONENTS];
    uint32_t with_count, without_count;
    drs_column_info *columns; // that its body reaches through its variable

    uint32_t first_deed, end_deed;
    bool by_runs;
    uint32_t row, entities; // registers
} drs_loop;

// Something that a body does, which its effects and annotations are judged by.
typedef struct drs_deed {
    drs_node *node;
    struct drs_routine *owner, *callee;
    const char *what; // the host function, or what allocates
    uint32_t effects;
    drs_name *component; // that it reads or writes
    bool writes;
    struct drs_symbol *state; // that it becomes
} drs_deed;

// Anything with code.
typedef struct drs_routine {
    drs_name *name;
    drs_unit *unit;
    drs_node *declaration, *body;
    drs_role role;
    uint32_t index, state;
    drs_local *locals, *last_local; // the parameters come first
    uint32_t parameter_count;
    drs_local *machine;
    uint32_t world_count;
    bool world_refused; // so that it is said once
    drs_type_info *result, *frame;
    uint32_t await_count;
    uint32_t first_deed, end_deed;
    uint32_t effects;
    uint32_t first, count, cost; // as in drs_function
    const char *taken;           // the classes of its arguments
    uint32_t visit;              // the last walk to reach it
} drs_routine;

typedef struct drs_host_function {
    const drift_script_library *library;
    const drift_script_function *function;
    const char *name; // "math.sqrt"
    drs_type_info *parameters[DRIFT_SCRIPT_MAX_ARGUMENTS], *result;
    uint32_t parameter_count, effects;
} drs_host_function;

typedef enum drs_space {
    DRS_SPACE_TYPE,
    DRS_SPACE_FUNCTION,
    DRS_SPACE_TASK,
    DRS_SPACE_EVENT,
    DRS_SPACE_CONSTANT,
    DRS_SPACE_STATE, // from here on, they cannot be imported
    DRS_SPACE_SYSTEM,
    DRS_SPACE_PREFAB,
    DRS_SPACE_LIBRARY,
    DRS_SPACE_HOST_FUNCTION, // by "math.sqrt"
} drs_space;

typedef struct drs_symbol {
    drs_space space;
    drs_name *name;
    drs_unit *unit;
    drs_node *declaration;
    drs_type_info *type;
    drs_routine *routine;
    const drift_script_library *library;
    drs_host_function *host;
    drs_progress progress; // of a constant, or of the search for a state's way out
    uint32_t state;
} drs_symbol;

// A name in a file.
typedef struct drs_binding {
    drs_unit *unit;
    drs_symbol *symbol;
    drs_node *import; // the NAME that brought it in, whose `count` is of its uses
} drs_binding;

enum {
    DRS_EFFECT_ALLOCATES = 1 << 0,
    DRS_EFFECT_RUNS_OTHERS = 1 << 1, // by emit, spawn or become
    DRS_EFFECT_ECS_READ = 1 << 2,
    DRS_MAX_MEMBERS = 1024,        // also a program's components, and its systems
    DRS_MAX_ALL_MEMBERS = 1 << 19, // in a program, with the inherited ones counted again
    DRS_MAX_NAME_LENGTH = 255,
};

typedef struct drs_compiler {
    const drift_program_desc *desc;
    const drift_allocator *allocator;
    drift_arena arena;
    drift_error first_error;
    uint32_t error_count, warning_count;
    uint32_t tolerated; // errors that need not stop the next stage

    drift_map names_by_hash, bindings_by_key, types_by_parts, imports_by_key;
    DRIFT_ARRAY(drs_name *) names;
    DRIFT_ARRAY(drs_unit *) units;
    DRIFT_ARRAY(drs_binding) bindings;
    DRIFT_ARRAY(drs_type_info *) types;
    DRIFT_ARRAY(drs_routine *) routines;
    DRIFT_ARRAY(drs_component_info *) components;
    DRIFT_ARRAY(drs_deed) deeds;
    DRIFT_ARRAY(drs_symbol *) states;
    DRIFT_ARRAY(const drs_host_function *) imported; // by import
    DRIFT_ARRAY(drs_routine *) reached;
    uint32_t field_count; // of all components
    uint32_t member_count, system_count;
    drs_unit *prelude; // holds the host's types
    drs_unit *host_components;
    drs_type_info *unknown, *any_float, *any_vector, *any_event, *world;
    bool measuring; // types as they are made
    uint32_t visit, depth;

    // Where it has got to.
    drs_unit *unit;
    drs_routine *routine;
    drs_local *innermost;
    uint32_t loop_depth, query_depth, nesting;

    // What it makes.
#define X(type, name) DRIFT_ARRAY(type)(name);
    struct {
        DRS_TABLES(X)
    } out;
#undef X
    DRIFT_ARRAY(drs_instruction) code;
    DRIFT_ARRAY(drs_classes) classes;
    DRIFT_ARRAY(drs_point) points;
    DRIFT_ARRAY(drs_variable) variables;
    drift_map texts_by_name;
} drs_compiler;

#define DRS_NEW(c, type) DRIFT_ARENA_NEW(&(c)->arena, type, 1)
#define DRS_PUSH(c, array, ...) DRIFT_ARRAY_PUSH((c)->allocator, &(c)->array, __VA_ARGS__)

// ---- compile.c
void drs_compiler_start(drs_compiler *c, const drift_program_desc *desc);
void drs_compiler_release(drs_compiler *c);
// Two of the stages, which an inspection runs too.
void drs_name_things(drs_compiler *c);
void drs_check_types(drs_compiler *c);

// ---- diagnostics.c
// In c->unit. A line break in the message starts its help.
void drs_report(drs_compiler *c, uint32_t code, uint32_t start, uint32_t end, const char *format,
                ...) DRIFT_PRINTF(5, 6);
#define DRS_REPORT(c, code, node, ...) drs_report(c, code, (node)->start, (node)->end, __VA_ARGS__)
#define DRS_REPORT_NAME(c, code, node, ...)                                                        \
    drs_report(c, code, (node)->name_start, (node)->name_start + (node)->name->length, __VA_ARGS__)
drs_site drs_site_of(const drs_unit *unit, uint32_t offset);
drift_suggestion *drs_suggest(drs_compiler *c, const drs_name *wrong);
// A line of help, with its break, that names the nearest; or nothing if none is near.
const char *drs_near_advice(drs_compiler *c, const drift_suggestion *suggestion);
// The same, but if none is near and they are few, it lists them.
const char *drs_advice(drs_compiler *c, const drift_suggestion *suggestion);
// Whether more errors would not be shown, so that none is worth explaining.
bool drs_has_said_enough(const drs_compiler *c);

// ---- habits.c
// Each is a line of help, with its break; or NULL.
const char *drs_advise_word(const drs_name *word);
const char *drs_advise_type_word(const drs_name *word);
// For a token that the parser did not expect, by it and its neighbours.
const char *drs_advise_tokens(const drs_unit *unit, const drs_token *found);

// ---- lexer.c
drs_name *drs_intern(drs_compiler *c, const char *text, size_t length);
drs_name *drs_intern_text(drs_compiler *c, const char *text);
void drs_intern_words(drs_compiler *c);
drs_name *drs_word_name(const drs_compiler *c, drs_keyword word);
void drs_lex(drs_compiler *c, drs_unit *unit);

// ---- parse_declarations.c
void drs_parse(drs_compiler *c, drs_unit *unit);
// A host function's, as a FN with no body.
drs_node *drs_parse_signature(drs_compiler *c, drs_unit *unit);

// ---- files.c
// Lexed, but not yet one of c->units.
drs_unit *drs_unit_create(drs_compiler *c, drs_source source);
// With all that they import.
void drs_load_files(drs_compiler *c);
// One file alone. NULL, with c->first_error, if it cannot be read.
drs_unit *drs_load_file(drs_compiler *c, const char *id);
// One that the host gives, with its id in angle brackets for a path.
drs_unit *drs_load_text(drs_compiler *c, const char *id, const char *text);
// NULL if it has no `source`.
drs_unit *drs_library_unit(drs_compiler *c, const drift_script_library *library);
// NULL for a library.
drs_unit *drs_imported_unit(drs_compiler *c, const drs_unit *importer, const drs_node *import);

// ---- host_components.c
void drs_load_host_components(drs_compiler *c);
// Once every body is checked, so that the host need have only those that are used.
void drs_drop_unused_host_components(drs_compiler *c);

// ---- symbols.c
// As c->unit sees it. NULL if there is none.
drs_symbol *drs_find(drs_compiler *c, drs_space space, const drs_name *name);
// False if the unit already has that name.
bool drs_bind(drs_compiler *c, drs_unit *unit, drs_symbol *symbol, drs_node *import);
void drs_offer_names(drs_compiler *c, drift_suggestion *suggestion, drs_space space);
// False for one that has no name of its own.
bool drs_space_of(const drs_node *declaration, drs_space *space);
void drs_declare_names(drs_compiler *c, drs_unit *unit);
// Binds what `from` declares under that name. A function goes by `function_name`. False if there is
// nothing.
bool drs_import_name(drs_compiler *c, drs_node *name, drs_unit *from, drs_name *function_name);
void drs_import_names(drs_compiler *c, drs_unit *unit);
void drs_warn_of_unused_imports(drs_compiler *c);

// ---- libraries.c
void drs_declare_host_types(drs_compiler *c);
void drs_import_library(drs_compiler *c, drs_node *import);
bool drs_has_library(const drs_compiler *c, const char *path);
// With `host`, or else a `routine` of the library's source. NULL, having said why, if it was not
// imported.
drs_symbol *drs_find_library_function(drs_compiler *c, drs_symbol *library, drs_node *member);
// NULL if its table has none of that name.
const drift_script_function *drs_function_in(const drift_script_library *library,
                                             const drs_name *name);

// ---- missing_imports.c
// A line of help if another file, or a library's source, declares that; or NULL.
const char *drs_advise_import(drs_compiler *c, drs_space space, const drs_name *name);
// Likewise if it is the name of a library, or of a function that is elsewhere.
const char *drs_advise_library(drs_compiler *c, const drs_name *name);

// ---- types.c
void drs_make_primitives(drs_compiler *c);
drs_type_info *drs_type_create(drs_compiler *c, drs_kind kind, const char *name, const char *id);
static inline drs_type_info *drs_primitive(const drs_compiler *c, drs_kind kind)
{
    return c->types.items[kind];
}
// An option, list, result or map. `where` takes the blame if it is too large.
drs_type_info *drs_type_of(drs_compiler *c, drs_kind kind, drs_type_info *first,
                           drs_type_info *second, const drs_node *where);
// Only a parameter may be a component.
drs_type_info *drs_resolve_type(drs_compiler *c, drs_node *written, bool parameter);
void drs_measure_types(drs_compiler *c);
// Whether a value of one type may stand for the other. An unknown type fits anything.
bool drs_type_fits(const drs_compiler *c, const drs_type_info *from, const drs_type_info *to);
bool drs_is_plain_enum(const drs_type_info *type);
drs_member_info *drs_find_member(const drs_type_info *type, const drs_name *name);
const char *drs_advise_member(drs_compiler *c, const drs_type_info *type, const drs_name *wrong);
// The words of a record's members, or of one item.
uint32_t drs_body_size(const drs_type_info *type);
static inline drs_type_info *drs_payload(const drs_type_info *option)
{
    return option->members[DRS_TAG_SOME].type;
}

// ---- declare.c
drs_routine *drs_routine_create(drs_compiler *c, drs_role role, drs_node *declaration);
drs_local *drs_add_local(drs_compiler *c, drs_routine *routine, drs_name *name,
                         drs_type_info *type);
drs_local *drs_add_parameter(drs_compiler *c, drs_routine *routine, drs_name *name,
                             drs_type_info *type);
// The name under which a field is saved. Reports one that an earlier field of `owner` has.
drs_name *drs_field_identity(drs_compiler *c, const drs_node *owner, const drs_node *field);
const drs_node *drs_find_annotation(const drs_node *node, const char *name);
drs_type_info *drs_require_event(drs_compiler *c, const drs_node *named);
void drs_visit_declarations(drs_compiler *c, void (*visit)(drs_compiler *c, drs_node *node));
void drs_declare(drs_compiler *c);

// ---- declare_entities.c
void drs_declare_component(drs_compiler *c, drs_component_info *component);
void drs_declare_system(drs_compiler *c, drs_node *node);
// Once every type is measured.
void drs_check_component(drs_compiler *c, drs_component_info *component);
void drs_check_prefab(drs_compiler *c, drs_node *prefab);
// NULL, having reported `code`.
drs_component_info *drs_require_component(drs_compiler *c, const drs_node *named, uint32_t code);
drs_field_info *drs_require_field(drs_compiler *c, drs_component_info *component,
                                  const drs_node *named);
// The stores that a name stands for in a clause, a `without` or a prefab. NULL past the last.
drs_component_info *drs_store_of(drs_component_info *component, uint32_t index);

// ---- constants.c
void drs_settle_constant(drs_compiler *c, drs_symbol *symbol);
// A place in the heap.
uint32_t drs_literal(drs_compiler *c, drs_name *text);
// Returns its words, zeroed.
drs_word *drs_make_constant(drs_compiler *c, drs_node *node, drs_type_info *type);

// ---- check_*.c: see checker.h
void drs_check_routine(drs_compiler *c, drs_routine *routine);

// ---- effects.c
uint32_t drs_parse_effects(const char *text);
void drs_infer_effects(drs_compiler *c);
void drs_check_effects(drs_compiler *c);
// Lists in c->reached all that it calls, and itself, but for those marked with c->visit.
void drs_reach(drs_compiler *c, drs_routine *from, bool within_file);
// Whether the deeds might move a component's rows.
bool drs_may_restructure(const drs_compiler *c, uint32_t first_deed, uint32_t end_deed);

// ---- access.c
void drs_check_access(drs_compiler *c, drs_routine *system);
// The components that a `reads` or `writes` stands for. NULL past the last.
const drs_name *drs_clause_component(drs_compiler *c, const drs_node *clause, uint32_t index);
void drs_check_states(drs_compiler *c);

// ---- annotations.c
void drs_check_annotations(drs_compiler *c);
void drs_list_annotations(drs_compiler *c, drs_node *declaration);

// ---- lower_*.c: see lowering.h
void drs_lower_routine(drs_compiler *c, drs_routine *routine);

// ---- link.c
uint32_t drs_add_text(drs_compiler *c, const char *text);

drift_program *drs_link(drs_compiler *c);

// ---- keep.c
// Adds the tasks of these ids, as `old` had them, with whatever else they need that has gone.
void drs_keep_tasks(drs_compiler *c, const drift_program *old, const char *const *ids,
                    uint32_t count);

#endif
