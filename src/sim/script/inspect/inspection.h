// The compiler's tree, with a list of every name in it.
#ifndef DRIFT_SCRIPT_INSPECTION_H
#define DRIFT_SCRIPT_INSPECTION_H

#include "sim/script/compiler/compiler.h"
#include "sim/script/inspect/inspect.h"

// How a name is used, which the checker's rewriting hides. Each with the `context` that it has.
typedef enum drs_use {
    DRS_USE_DECLARATION,
    DRS_USE_PART,  // declares a field or a variant; the declaration that has it
    DRS_USE_LOCAL, // declares one; the declaration that takes it, if it is a parameter
    DRS_USE_VALUE,
    DRS_USE_CALLEE,
    DRS_USE_QUALIFIER, // before a dot
    DRS_USE_MEMBER,    // after a dot; what is before it
    DRS_USE_MAYBE,     // after `?.`; likewise
    DRS_USE_PAIR,      // a field that is given a value; the record
    DRS_USE_ARM,       // what is matched
    DRS_USE_TYPE,
    DRS_USE_RECORD,
    DRS_USE_COMPONENT,
    DRS_USE_EVENT,
    DRS_USE_TASK,
    DRS_USE_STATE,
    DRS_USE_SYSTEM,
    DRS_USE_IMPORTED, // the import
    DRS_USE_ALIAS,    // likewise
    DRS_USE_PATH,     // likewise
    DRS_USE_ARGUMENT, // a string, given to a library's function; the callee
} drs_use;

typedef struct drs_mention {
    drs_use use;
    drs_unit *unit;
    drs_name *name;
    uint32_t start;
    const drs_node *node, *context;
    // The mention of the local that it names; of what is before its dot; of its record; or of its
    // callee. Else DRS_NONE.
    uint32_t related;
    uint32_t argument;               // its place in its call
    uint32_t scope_start, scope_end; // of a local
    uint32_t outer;                  // of a local: the one that its name hides, or DRS_NONE
} drs_mention;

// What a name stands for.
typedef struct drs_thing {
    drs_meaning meaning;
    const char *name;
    const drs_unit *unit;
    const drs_node *declaration;
    const drs_type_info *type;  // its own; or of a local, field or constant; or a variant's payload
    const drs_type_info *owner; // of a field or a variant
    const drift_script_library *library;
    const drift_script_function *function;
    bool is_word; // of the language, which has only a name
} drs_thing;

struct drs_inspection {
    drs_compiler compiler;
    drift_program_desc desc;
    DRIFT_ARRAY(drs_mention) mentions;
    drift_map faulty; // by the hash of a file's path
    uint32_t errors;
    drift_error first_error;
    DRIFT_ARRAY(drs_completion) completions;
    DRIFT_ARRAY(drs_extent) places;
};

// ---- inspection.c
// NULL if the program has no such file.
drs_unit *drs_unit_at(const drs_inspection *inspection, const char *path);
// The one that holds that place, or ends there; or NULL.
const drs_mention *drs_mention_at(const drs_inspection *inspection, const char *path,
                                  uint32_t offset);
// Whether it is a file, and not something that the engine has declared.
bool drs_is_file(const drs_unit *unit);

// ---- mentions.c
// Before the checker. It also makes what did not parse safe to check.
void drs_list_mentions(drs_inspection *inspection, drs_unit *unit);

// ---- meanings.c
drs_thing drs_meaning_of(drs_inspection *inspection, const drs_mention *mention);
drs_thing drs_thing_of_symbol(const drs_symbol *symbol);
drs_thing drs_thing_of_function(drs_compiler *c, const drift_script_library *library,
                                uint32_t index);
// A field, variant or lane. DRS_MEANS_NOTHING past the last.
drs_thing drs_part_of(drs_compiler *c, const drs_type_info *type, uint32_t index);
// The type whose parts a MEMBER, MAYBE, PAIR or ARM chooses from; or NULL.
const drs_type_info *drs_owner_of(drs_inspection *inspection, const drs_mention *mention);
// What an ARGUMENT names, by its parameter: a COMPONENT, a PREFAB, a FIELD of `owner`, or NOTHING.
drs_meaning drs_argument_meaning(drs_inspection *inspection, const drs_mention *mention,
                                 const drs_type_info **owner);
// What a library is called where it is imported with no `as`.
const char *drs_library_word(const drift_script_library *library);

// ---- words.c
// One of the language's own. Its meaning is NOTHING if it is of no use by itself.
drs_description drs_describe_word(const drs_name *name);

// ---- describe.c
drs_description drs_describe(drs_inspection *inspection, const drs_thing *thing);

#endif
