// What an editor asks of a program, which need not compile, or even parse. No game links this.
// Places are bytes of a file's text as UTF-8, and all that is returned lasts as long as the
// inspection.
#ifndef DRIFT_SCRIPT_INSPECT_H
#define DRIFT_SCRIPT_INSPECT_H

#include "drift/script.h"

typedef struct drs_inspection drs_inspection;

typedef enum drs_meaning {
    DRS_MEANS_NOTHING,
    DRS_MEANS_LOCAL,
    DRS_MEANS_CONSTANT,
    DRS_MEANS_FUNCTION,
    DRS_MEANS_TASK,
    DRS_MEANS_TYPE,
    DRS_MEANS_ENUM,
    DRS_MEANS_VARIANT,
    DRS_MEANS_FIELD,
    DRS_MEANS_COMPONENT,
    DRS_MEANS_EVENT,
    DRS_MEANS_STATE,
    DRS_MEANS_SYSTEM,
    DRS_MEANS_PREFAB,
    DRS_MEANS_LIBRARY,
    DRS_MEANS_FILE,
    DRS_MEANS_KEYWORD,
} drs_meaning;

typedef struct drs_extent {
    const char *path; // NULL if it is nowhere
    uint32_t start, end;
} drs_extent;

typedef struct drs_description {
    drs_meaning meaning;
    const char *name;
    const char *signature, *help; // either may be empty
    drs_extent declared;          // nowhere, if it is the engine's or the language's
} drs_description;

// ---- inspection.c
// Nobody hears of its errors. What `desc` points to must outlive it.
drs_inspection *drs_inspect(const drift_program_desc *desc);
void drs_inspection_destroy(drs_inspection *inspection);

// ---- describe.c
// What the name at that place stands for. False if there is none, or nothing is known of it.
bool drs_describe_at(drs_inspection *inspection, const char *path, uint32_t offset,
                     drs_extent *name, drs_description *description);

// ---- complete.c
typedef struct drs_completion {
    drs_description thing;
    const char *import; // NULL, or what must also be put at `import_at` for it to be used
    uint32_t import_at;
} drs_completion;

typedef struct drs_completions {
    const drs_completion *items;
    uint32_t count;
    uint32_t start; // of what each replaces, up to the cursor
    bool of_path;   // the caller may add the files that could be imported
} drs_completions;

// The text must have this at the cursor, so that a name stands there even if none is typed yet.
#define DRS_CURSOR "x"
drs_completions drs_complete(drs_inspection *inspection, const char *path, uint32_t cursor);

// ---- rename.c
typedef struct drs_renaming {
    drs_description thing;
    const drs_extent *places; // in order, file by file
    uint32_t count;
    // Where scenes have the name too, as a component or as this component's field; or NULL.
    const char *component;
} drs_renaming;

// Every use of the name at that place. Refuses one that is not the scripts' own, or that a file
// with errors may use unseen.
bool drs_plan_renaming(drs_inspection *inspection, const char *path, uint32_t offset,
                       drs_renaming *renaming, drift_error *error);
// Refuses unless, with `name` in those places, every name still means what it did.
bool drs_check_renaming(drs_inspection *inspection, const drs_renaming *renaming, const char *name,
                        drift_error *error);

#endif
