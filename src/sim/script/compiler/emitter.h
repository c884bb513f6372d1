// What the files of the C back end share.
#ifndef DRIFT_SCRIPT_EMITTER_H
#define DRIFT_SCRIPT_EMITTER_H

#include "base/text.h"
#include "drift/script.h"
#include "sim/script/operations.h"

typedef struct drs_emitter {
    const drift_program *program;
    drift_buffer text, body;
    uint32_t at;       // the instruction
    bool *labels;      // by instruction
    bool (*used)[2];   // by register, as whole and as real
    uint32_t *stamped; // by register, the stretch of code in which its record was
    uint32_t stretch;
} drs_emitter;

// ---- emit_c.c
// As operations.h gives it.
const char *drs_meaning(drs_operation operation);
// Adds that C to the body, with the operands of the instruction at `at`.
void drs_write_meaning(drs_emitter *e, const char *meaning);

// ---- emit_rows.c
// If a query's loop starts at `at`, and is only arithmetic on its columns, writes a faster one for
// all the rows that it can take.
void drs_write_row_pairs(drs_emitter *e, uint32_t end_of_function);

#endif
