// What a reload needs of the compiler.
#ifndef DRIFT_SCRIPT_COMPILE_H
#define DRIFT_SCRIPT_COMPILE_H

#include "drift/script.h"

// Tasks of an earlier program that are still running, by the ids of their frames' types.
typedef struct drs_survivors {
    const drift_program *program;
    const char *const *ids;
    uint32_t count;
} drs_survivors;

// `survivors` may be NULL.
drift_program *drs_compile(const drift_program_desc *desc, const drs_survivors *survivors,
                           drift_error *error);

#endif
