// The register machine. A call's registers start at its arguments, and the one below them holds
// the instruction that made it.
#include "sim/script/runtime/runtime.h"

// Labels as values: each operation jumps straight to the next, which predicts far better.
#pragma GCC diagnostic ignored "-Wpedantic"

#define IA registers[at->a].whole
#define IB registers[at->b].whole
#define IC registers[at->c].whole
#define FA registers[at->a].real
#define FB registers[at->b].real
#define FC registers[at->c].real
#define NC at->c
#define ND at->d
#define KC ((int32_t)at->c)
#define WHOLE at->whole
#define REAL at->real
#define STAMP drs_stamp(machine, IB + ND);
#define DEBUGGER drs_scripts(machine)->desc.debugger
#define GIVE_UP goto unwind
#define GO_BY(distance)                                                                            \
    at += (int32_t)(distance);                                                                     \
    goto *labels[at->operation];
#define JUMP GO_BY(at->b)
#define LABEL(name, ...) &&do_##name,
#define OPERATION(name, ...) do_##name : __VA_ARGS__ GO_BY(1)
#define BACK_TO_CALLER                                                                             \
    at = drs_column(registers[-1].whole);                                                          \
    registers -= at->a;                                                                            \
    room += (int32_t)at->d;

void drs_interpret(drs_machine *machine, const drs_instruction *code, uint32_t first,
                   drs_word *registers, int32_t room)
{
    static const void *const labels[] = {
        DRS_OPERATIONS(LABEL) && call, &&serve, &&return_many, &&return_one, &&stop, &&trap};
    static const drs_instruction outside[] = {{.operation = DRS_CALL}, {.operation = DRS_STOP}};
    const drs_instruction *at = code;
    drs_word *heap = machine->heap;
    registers[-1].whole = (intptr_t)outside;
    GO_BY(first)
    DRS_OPERATIONS(OPERATION)
call:
    DRS_REQUIRE(room >= (int32_t)at->d, DEPTH, 0, 0)
    DRS_SPEND
    room -= (int32_t)at->d;
    registers += at->a;
    registers[-1].whole = (intptr_t)at;
    GO_BY(at->c)
serve:
    machine->room = room;
    machine->services[at->b](machine, registers + at->a, at->c, at->d);
    if (machine->fault != DRS_FAULT_NONE) {
        GIVE_UP;
    }
    heap = machine->heap;
    GO_BY(1)
return_many:
    for (uint32_t i = 0; i < at->c; ++i) {
        registers[i] = registers[at->a + i];
    }
    BACK_TO_CALLER
    GO_BY(1)
return_one:
    registers[0] = registers[at->a];
    BACK_TO_CALLER
    GO_BY(1)
trap:
    goto *labels[DEBUGGER->trap(drs_scripts(machine), (uint32_t)(at - code), registers)];
unwind:
    if (DEBUGGER) {
        DEBUGGER->fault(drs_scripts(machine), (uint32_t)(at - code), registers);
    }
    while (at != outside) {
        drs_unwind(machine, (uint32_t)(at - code));
        at = drs_column(registers[-1].whole);
        registers -= at->a;
    }
stop:;
}
