// How a debugger takes part in running scripts. It runs a copy of the code, in which it has put
// DRS_TRAP for the operations that it wants to hear of, so scripts without one pay nothing.
#ifndef DRIFT_SCRIPT_DEBUGGER_H
#define DRIFT_SCRIPT_DEBUGGER_H

#include "drift/script.h"
#include "sim/script/operations.h"

struct drift_script_debugger {
    // In place of drs_interpret().
    void (*run)(drift_scripts *scripts, const drs_function *function, drs_word *registers,
                int32_t room);
    // Before an instruction. Returns the operation that it really has.
    uint32_t (*trap)(drift_scripts *scripts, uint32_t instruction, drs_word *registers);
    // At a fault, while all the calls are still there.
    void (*fault)(drift_scripts *scripts, uint32_t instruction, drs_word *registers);
    // Before each step.
    void (*tick)(drift_scripts *scripts);
};

#endif
