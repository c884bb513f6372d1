// Writing instructions, and each routine as a whole.
#include "sim/script/compiler/lowering.h"

#include <string.h>

enum {
    MOST_INSTRUCTIONS = 1 << 22,
    // The budget pays for work, so that it lasts about as long whatever a loop holds.
    WORK_A_STEP = 8,
    MOST_UNPAID = 64,
    WORK_WITH_A_STEP = 20,  // that the one step of a call, or of a query's row, pays for
    WORK_OF_A_SERVICE = 32, // an instruction's is 1
    SHORT_ROUTINE = 32,     // instructions
    INSTRUCTIONS_A_SPILL = 4,
};

uint32_t drs_take_registers(drs_lowering *l, uint32_t count)
{
    l->top += count;
    l->most = l->top > l->most ? l->top : l->most;
    return l->top - count;
}

static drs_instruction *last(const drs_lowering *l)
{
    return &l->c->code.items[l->c->code.count - 1];
}

static bool is_full(const drs_lowering *l)
{
    return l->c->code.count == MOST_INSTRUCTIONS;
}

bool drs_is_too_large(const drs_lowering *l)
{
    return l->most > DRS_MAX_REGISTERS || is_full(l);
}

static void append(drs_lowering *l, drs_instruction instruction)
{
    if (is_full(l)) {
        return;
    }
    if (l->site_start != l->blamed) {
        l->site_start = l->blamed;
        l->site = drs_site_of(l->routine->unit, l->blamed);
    }
    DRS_PUSH(l->c, code, instruction);
    DRS_PUSH(l->c, out.sites, l->site);
    DRS_PUSH(l->c, classes, (drs_classes){"", ""});
    DRIFT_ARRAY_PUSH(l->c->allocator, &l->unpaid_after, l->unpaid);
}

static uint32_t steps_owed(const drs_lowering *l)
{
    return (l->unpaid + WORK_A_STEP - 1) / WORK_A_STEP;
}

void drs_emit(drs_lowering *l, drs_operation operation, uint32_t a, uint32_t b, uint32_t c,
              uint32_t d)
{
    const bool last_chance =
        operation == DRS_RETURN || operation == DRS_RETURN_ONE || operation == DRS_NEXT_ROW;
    if (l->unpaid > (last_chance ? WORK_WITH_A_STEP : MOST_UNPAID)) {
        const uint32_t steps = steps_owed(l);
        l->unpaid = 0;
        append(l, (drs_instruction){.operation = DRS_PAY, .d = steps});
    }
    l->unpaid += operation == DRS_SERVE ? WORK_OF_A_SERVICE : 1;
    append(l, (drs_instruction){
                  .operation = (uint16_t)operation, .a = (uint16_t)a, .b = b, .c = c, .d = d});
}

void drs_emit_with(drs_lowering *l, drs_operation operation, uint32_t a, uint32_t b,
                   drs_word constant)
{
    drs_emit(l, operation, a, b, 0, 0);
    last(l)->whole = constant.whole;
}

void drs_set(drs_lowering *l, uint32_t to, int64_t whole)
{
    drs_emit_with(l, DRS_SET_WHOLE, to, 0, (drs_word){whole});
}

void drs_set_words(drs_lowering *l, uint32_t to, const drs_word *words, const char *classes)
{
    for (uint32_t i = 0; classes[i]; ++i) {
        drs_emit_with(l, DRS_SET_WHOLE + (classes[i] == 'f'), to + i, 0,
                      words ? words[i] : (drs_word){0});
    }
}

void drs_move(drs_lowering *l, uint32_t to, uint32_t from, const char *classes)
{
    for (uint32_t i = 0; to != from && classes[i]; ++i) {
        drs_emit(l, DRS_MOVE_WHOLE + (classes[i] == 'f'), to + i, from + i, 0, 0);
    }
}

uint32_t drs_push(drs_lowering *l, uint32_t from, const char *classes)
{
    const uint32_t to = drs_take_registers(l, (uint32_t)strlen(classes));
    drs_move(l, to, from, classes);
    return to;
}

void drs_get_words(drs_lowering *l, uint32_t to, uint32_t base, uint32_t offset,
                   const char *classes)
{
    for (uint32_t i = 0; classes[i]; ++i) {
        drs_emit(l, DRS_GET_WHOLE + (classes[i] == 'f'), to + i, base, offset + i, 0);
    }
}

void drs_put_words(drs_lowering *l, uint32_t from, uint32_t base, uint32_t offset,
                   const char *classes, bool in_record)
{
    for (uint32_t i = 0; classes[i]; ++i) {
        const bool on_first_page = in_record && offset + i < 1u << DRS_PAGE_SHIFT;
        drs_emit(l, DRS_PUT_WHOLE + (classes[i] == 'f'), from + i, base, offset + i,
                 on_first_page ? 0 : offset + i);
    }
}

void drs_hold(drs_lowering *l, drs_jumps *jumps)
{
    last(l)->b = *jumps;
    *jumps = l->c->code.count;
}

void drs_jump(drs_lowering *l, drs_jumps *jumps)
{
    drs_emit(l, DRS_GO, 0, 0, 0, 0);
    drs_hold(l, jumps);
    l->unpaid = 0;
}

void drs_jump_if_equal(drs_lowering *l, uint32_t at, int64_t whole, bool equal, drs_jumps *jumps)
{
    drs_emit_with(l, DRS_IF_EQUAL_K + !equal, at, 0, (drs_word){whole});
    drs_hold(l, jumps);
}

void drs_land(drs_lowering *l, drs_jumps jumps)
{
    while (jumps && !is_full(l)) {
        drs_instruction *jump = &l->c->code.items[jumps - 1];
        const drs_jumps earlier = jump->b;
        const uint32_t unpaid = l->unpaid_after.items[jumps - 1 - l->routine->first];
        l->unpaid = unpaid > l->unpaid ? unpaid : l->unpaid;
        jump->b = l->c->code.count - (jumps - 1);
        jumps = earlier;
    }
}

void drs_jump_back(drs_lowering *l, drs_operation operation, uint32_t a, uint32_t c,
                   uint32_t target)
{
    drs_emit(l, operation, a, 0, c, 0);
    last(l)->b = target - (l->c->code.count - 1);
    last(l)->d = steps_owed(l);
}

const char *drs_join(drs_lowering *l, const char *first, const char *second)
{
    const size_t length = strlen(first);
    const size_t rest = strlen(second) + 1;
    if (length == 0) {
        return second;
    }
    char *joined = drift_arena_take_raw(&l->c->arena, length + rest, 1);
    memcpy(joined, first, length + 1);
    memcpy(joined + length, second, rest);
    return joined;
}

static uint32_t call(drs_lowering *l, drs_operation operation, uint32_t b, uint32_t c, uint32_t d,
                     drs_classes classes)
{
    l->top -= (uint32_t)strlen(classes.taken);
    drs_emit(l, operation, l->top, b, c, d);
    l->c->classes.items[l->c->classes.count - 1] = classes;
    return drs_take_registers(l, (uint32_t)strlen(classes.given));
}

uint32_t drs_serve(drs_lowering *l, drs_service_name service, uint32_t c, uint32_t d,
                   const char *taken, const char *given)
{
    return call(l, DRS_SERVE, service, c, d, (drs_classes){taken, given});
}

uint32_t drs_invoke(drs_lowering *l, const drs_routine *callee, const char *taken)
{
    return call(l, DRS_CALL, callee->index, 0, 0, (drs_classes){taken, callee->result->classes});
}

void drs_return(drs_lowering *l, uint32_t from)
{
    if (l->cursor != DRS_NONE) {
        drs_push(l, l->cursor, "i");
        drs_serve(l, DRS_SERVE_CLOSE_QUERY, 0, 0, "i", "");
    }
    const drs_type_info *result = l->routine->result;
    drs_emit(l, result->size == 1 ? DRS_RETURN_ONE : DRS_RETURN, from, 0, result->size, 0);
    l->c->classes.items[l->c->classes.count - 1].taken = result->classes;
}

static void lower_prefab(drs_lowering *l)
{
    const uint32_t entity = drs_serve(l, DRS_SERVE_CREATE, 0, 0, "", "i");
    for (const drs_node *entry = l->routine->declaration->items; entry && !drs_is_too_large(l);
         entry = entry->next) {
        l->blamed = entry->start;
        for (uint32_t i = 0; drs_store_of(entry->type->component, i); ++i) {
            drs_give_component(l, entity, drs_store_of(entry->type->component, i), entry->items);
        }
    }
    drs_return(l, entity);
}

static void lower_body(drs_lowering *l)
{
    drs_routine *routine = l->routine;
    if (routine->frame) {
        routine->taken = "ii";
        drs_begin_task(l);
    } else {
        drs_local *parameter = routine->locals;
        for (uint32_t i = 0; i < routine->parameter_count; ++i, parameter = parameter->next) {
            parameter->at = drs_take_registers(l, parameter->type->size);
        }
        char *taken = DRIFT_ARENA_NEW(&l->c->arena, char, l->top + 1);
        for (const drs_local *each = routine->locals; each != parameter; each = each->next) {
            memcpy(taken + each->at, each->type->classes, each->type->size);
        }
        routine->taken = taken;
        l->owner = routine->machine ? routine->machine->at : DRS_NONE;
    }
    drs_lower_block(l, routine->body);
    // A branch that has returned may still jump here, so even a function with a result ends so.
    const uint32_t zeros = drs_take_registers(l, routine->result->size);
    drs_set_words(l, zeros, NULL, routine->result->classes);
    drs_return(l, zeros);
}

// A C compiler keeps values that it could work out again, so its frame grows with the code and not
// only with the registers. Both back ends count that, so that they fault at the same depth.
static uint32_t room_for_spills(uint32_t count)
{
    const uint32_t room =
        count > SHORT_ROUTINE ? (count - SHORT_ROUTINE) / INSTRUCTIONS_A_SPILL : 0;
    return room < DRS_MAX_REGISTERS ? room : DRS_MAX_REGISTERS;
}

void drs_lower_routine(drs_compiler *c, drs_routine *routine)
{
    drs_lowering l = {c,
                      routine,
                      .blamed = routine->declaration->start,
                      .statement = routine->declaration,
                      .site_start = DRS_NONE,
                      .cursor = DRS_NONE,
                      .owner = DRS_NONE};
    routine->first = c->code.count;
    routine->taken = "";
    drs_note_point(&l, routine->declaration, false);
    if (routine->role == DRS_ROLE_DEFAULT) {
        drs_return(&l, drs_value(&l, routine->body));
    } else if (routine->role == DRS_ROLE_PREFAB) {
        lower_prefab(&l);
    } else {
        lower_body(&l);
    }
    routine->count = c->code.count - routine->first;
    routine->cost = l.most + DRS_CALL_COST + room_for_spills(routine->count);
    DRIFT_ARRAY_FREE(c->allocator, &l.unpaid_after);
    if (drs_is_too_large(&l)) {
        c->unit = routine->unit;
        DRS_REPORT_NAME(
            c, 600, routine->declaration, "%s",
            is_full(&l) ? drift_arena_print(
                              &c->arena, "the program is too large: the limit is %d instructions",
                              MOST_INSTRUCTIONS)
                        : drift_arena_print(&c->arena,
                                            "this holds more than %d numbers at once, which is "
                                            "the limit\nsplit it into functions",
                                            DRS_MAX_REGISTERS));
    }
}
