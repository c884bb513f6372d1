// A query's rows two at a time, in vectors. Both are worked out, and then stored only if the sum of
// all that they write is finite. Any other row, and the last, is left to the plain loop that
// follows, which gives the fault.
#include "sim/script/compiler/emitter.h"

#include <string.h>

enum {
    LONGEST_BODY = 256 // instructions
};

typedef struct column_access {
    drs_operation read, write;
    const char *type, *pair;
    uint32_t lanes;
    const char *to_overflow; // a factor that makes infinite whatever would not fit
} column_access;

static const column_access accesses[] = {
    {DRS_READ_F32, DRS_WRITE_F32, "float", "drs_narrow_pair", 1, " * 0x1p900"},
    {DRS_READ_F64, DRS_WRITE_F64, "double", "drs_pair", 1, ""},
    {DRS_READ_VEC3, DRS_WRITE_VEC3, "double", "drs_pair", 3,
     NULL}, // REQUIRE_FINITE comes before it
};

typedef struct row_loop {
    const drs_instruction *first, *next_row;
} row_loop;

static const column_access *access_of(const drs_instruction *in)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(accesses); ++i) {
        if (in->operation == accesses[i].read || in->operation == accesses[i].write) {
            return &accesses[i];
        }
    }
    return NULL;
}

static bool is_write(const drs_instruction *in)
{
    return access_of(in) && access_of(in)->write == in->operation;
}

static uint32_t lane_of(const drs_instruction *in)
{
    return access_of(in)->lanes > 1 ? in->d : 0;
}

static bool is_arithmetic(const drs_instruction *in)
{
    return in->operation >= DRS_ADD_F64 && in->operation <= DRS_DIVIDE_F32_K;
}

static bool takes_one_real(const drs_instruction *in)
{
    return in->operation == DRS_MOVE_REAL || in->operation == DRS_NEGATE_REAL ||
           in->operation == DRS_ROUND_TO_F32;
}

static bool is_same_for_both(const drs_instruction *in)
{
    return in->operation == DRS_SET_REAL || in->operation == DRS_GET_REAL;
}

static bool sets_register(const drs_instruction *in)
{
    return is_arithmetic(in) || takes_one_real(in) || is_same_for_both(in) ||
           (access_of(in) && !is_write(in));
}

// The real registers that it reads; returns how many.
static uint32_t operands_of(const drs_instruction *in, uint32_t operands[2])
{
    operands[0] = sets_register(in) ? in->b : in->a;
    operands[1] = in->c;
    return is_arithmetic(in)
               ? 1 + !!strstr(drs_meaning(in->operation), "FC")
               : takes_one_real(in) || is_write(in) || in->operation == DRS_REQUIRE_FINITE;
}

static bool is_set(const drs_instruction *first, const drs_instruction *end, uint32_t number)
{
    bool set = false;
    for (const drs_instruction *in = first; in < end; ++in) {
        set |= sets_register(in) && in->a == number;
    }
    return set;
}

// As a running total does.
static bool needs_the_last_row(const row_loop *loop, const drs_instruction *in)
{
    uint32_t operands[2];
    bool needs = false;
    for (uint32_t i = operands_of(in, operands); i-- > 0;) {
        needs |= !is_set(loop->first, in, operands[i]) && is_set(in, loop->next_row, operands[i]);
    }
    return needs;
}

static bool find_loop(const drs_emitter *e, uint32_t end, row_loop *loop)
{
    const drs_instruction *code = e->program->bytecode->code;
    uint32_t at = e->at;
    while (at + 1 < end && at - e->at < LONGEST_BODY && (at == e->at || !e->labels[at]) &&
           (sets_register(&code[at]) || is_write(&code[at]) ||
            code[at].operation == DRS_REQUIRE_FINITE || code[at].operation == DRS_PAY)) {
        ++at;
    }
    *loop = (row_loop){&code[e->at], &code[at]};
    bool fits = code[at].operation == DRS_NEXT_ROW && at + code[at].b == e->at;
    bool writes = false;
    for (const drs_instruction *in = loop->first; fits && in < loop->next_row; ++in) {
        // An outer query's row may be one of these.
        fits = (!access_of(in) || in->c == loop->next_row->a) && !needs_the_last_row(loop, in);
        writes |= is_write(in);
    }
    return fits && writes;
}

// The last write to the same place as `access`, from `first` up to `end`; or NULL.
static const drs_instruction *last_write(const drs_instruction *first, const drs_instruction *end,
                                         const drs_instruction *access)
{
    const drs_instruction *last = NULL;
    for (const drs_instruction *in = first; in < end; ++in) {
        last = is_write(in) && in->b == access->b && lane_of(in) == lane_of(access) ? in : last;
    }
    return last;
}

static void write_cell(drs_emitter *e, const drs_instruction *in, uint32_t row)
{
    drift_buffer_print(&e->body, "((%s *)drs_column(i%u))[(i%u + %u) * %u + %u]",
                       access_of(in)->type, in->b, in->c, row, access_of(in)->lanes, lane_of(in));
}

static void write_operand(drs_emitter *e, const row_loop *loop, const drs_instruction *in,
                          uint32_t number)
{
    const drs_instruction *setter = NULL;
    for (const drs_instruction *each = loop->first; each < in; ++each) {
        setter = sets_register(each) && each->a == number ? each : setter;
    }
    if (setter) {
        drift_buffer_print(&e->body, "pair%td", setter - loop->first);
    } else {
        drift_buffer_print(&e->body, "DRS_BOTH(f%u)", number);
    }
}

// The right side of its meaning, with pairs for registers.
static void write_arithmetic(drs_emitter *e, const row_loop *loop, const drs_instruction *in)
{
    const char *meaning = drs_meaning(in->operation);
    const char *sign = strpbrk(meaning, "+-*/");
    drift_buffer_print(&e->body, "%s(%s", strstr(meaning, "(float)") ? "DRS_ROUNDED" : "",
                       in->operation == DRS_NEGATE_REAL ? "-" : "");
    write_operand(e, loop, in, in->b);
    if (is_arithmetic(in)) {
        drift_buffer_print(&e->body, " %c ", *sign);
        if (strstr(meaning, "FC")) {
            write_operand(e, loop, in, in->c);
        } else {
            drs_write_meaning(e, "REAL");
        }
    }
    drift_buffer_print(&e->body, ")");
}

static void write_value(drs_emitter *e, const row_loop *loop, const drs_instruction *in)
{
    const drs_instruction *written = access_of(in) ? last_write(loop->first, in, in) : NULL;
    if (!sets_register(in)) {
        write_operand(e, loop, in, in->a);
    } else if (written) {
        drift_buffer_print(&e->body, "%s(pair%td)",
                           in->operation == DRS_READ_F32 ? "DRS_ROUNDED" : "",
                           written - loop->first);
    } else if (access_of(in) && access_of(in)->lanes == 1) {
        drift_buffer_print(&e->body, "DRS_LOAD_PAIR(%s, ", access_of(in)->pair);
        write_cell(e, in, 0);
        drift_buffer_print(&e->body, ")");
    } else if (access_of(in)) {
        drift_buffer_print(&e->body, "{");
        write_cell(e, in, 0);
        drift_buffer_print(&e->body, ", ");
        write_cell(e, in, 1);
        drift_buffer_print(&e->body, "}");
    } else if (is_same_for_both(in)) {
        drs_write_meaning(e, in->operation == DRS_SET_REAL ? "DRS_BOTH(REAL)"
                                                           : "DRS_BOTH(heap[IB + NC].real)");
    } else {
        write_arithmetic(e, loop, in);
    }
}

static void write_step(drs_emitter *e, const row_loop *loop, const drs_instruction *in)
{
    const char *factor = in->operation == DRS_REQUIRE_FINITE ? ""
                         : is_write(in)                      ? access_of(in)->to_overflow
                                                             : NULL;
    drift_buffer_print(&e->body, "        const drs_pair pair%td = ", in - loop->first);
    write_value(e, loop, in);
    drift_buffer_print(&e->body, ";\n");
    if (factor) {
        drift_buffer_print(&e->body, "        sum += pair%td%s;\n", in - loop->first, factor);
    }
}

static void write_store(drs_emitter *e, const row_loop *loop, const drs_instruction *in)
{
    if (access_of(in)->lanes == 1) {
        drift_buffer_print(&e->body, "        DRS_STORE_PAIR(%s, ", access_of(in)->pair);
        write_cell(e, in, 0);
        drift_buffer_print(&e->body, ", pair%td);\n", in - loop->first);
        return;
    }
    for (uint32_t row = 0; row < 2; ++row) {
        drift_buffer_print(&e->body, "        ");
        write_cell(e, in, row);
        drift_buffer_print(&e->body, " = (%s)pair%td[%u];\n", access_of(in)->type, in - loop->first,
                           row);
    }
}

void drs_write_row_pairs(drs_emitter *e, uint32_t end_of_function)
{
    const uint32_t start = e->at;
    row_loop loop;
    if (!find_loop(e, end_of_function, &loop)) {
        return;
    }
    const uint32_t row = loop.next_row->a;
    // Unoptimised, each pair would take stack that the function's cost does not allow for.
    drift_buffer_print(&e->body, "\n#ifdef __OPTIMIZE__\n    ");
    drift_buffer_print(
        &e->body, "for (; i%u + 2 < i%u; i%u += 2) {\n        drs_pair sum = DRS_BOTH(-0.0);\n",
        row, loop.next_row->c, row);
    uint32_t cost = 0; // of both rows, to the budget
    for (const drs_instruction *in = loop.first; in < loop.next_row; ++in, ++e->at) {
        if (in->operation == DRS_PAY) {
            cost += 2 * in->d;
        } else {
            write_step(e, &loop, in);
        }
    }
    drift_buffer_print(
        &e->body, "        if (__builtin_expect(!drs_is_finite(sum[0] + sum[1]), 0)) { break; }\n");
    if (cost > 0) {
        drift_buffer_print(
            &e->body,
            "        if (machine->budget < %u) { break; }\n        machine->budget -= %u;\n", cost,
            cost);
    }
    for (const drs_instruction *in = loop.first; in < loop.next_row; ++in) {
        if (is_write(in)) {
            write_store(e, &loop, in);
        }
    }
    drift_buffer_print(&e->body, "    }\n#endif\n    ");
    e->at = start;
}
