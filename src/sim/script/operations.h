// The intermediate form. Each operation's meaning is written once, as C: the VM compiles that, and
// the C back end prints it.
//
// IA, IB and IC are the registers a, b and c as whole numbers, and FA, FB and FC as real ones. NC
// and ND are c and d themselves, KC is c with a sign, and WHOLE and REAL are both as one constant.
// JUMP goes to the instruction b, counted from this one.
#ifndef DRIFT_SCRIPT_OPERATIONS_H
#define DRIFT_SCRIPT_OPERATIONS_H

#include "sim/script/program.h"

// clang-format off
#define DRS_OPERATIONS(X) \
    X(MOVE_WHOLE, IA = IB;) \
    X(MOVE_REAL, FA = FB;) \
    X(SET_WHOLE, IA = WHOLE;) \
    X(SET_REAL, FA = REAL;) \
    /* For each of these four, the next is the same with a constant. */ \
    X(ADD_F64, FA = FB + FC;) \
    X(ADD_F64_K, FA = FB + REAL;) \
    X(SUBTRACT_F64, FA = FB - FC;) \
    X(SUBTRACT_F64_K, FA = FB - REAL;) \
    X(MULTIPLY_F64, FA = FB * FC;) \
    X(MULTIPLY_F64_K, FA = FB * REAL;) \
    X(DIVIDE_F64, FA = FB / FC;) \
    X(DIVIDE_F64_K, FA = FB / REAL;) \
    X(ADD_F32, FA = (float)(FB + FC);) \
    X(ADD_F32_K, FA = (float)(FB + REAL);) \
    X(SUBTRACT_F32, FA = (float)(FB - FC);) \
    X(SUBTRACT_F32_K, FA = (float)(FB - REAL);) \
    X(MULTIPLY_F32, FA = (float)(FB * FC);) \
    X(MULTIPLY_F32_K, FA = (float)(FB * REAL);) \
    X(DIVIDE_F32, FA = (float)(FB / FC);) \
    X(DIVIDE_F32_K, FA = (float)(FB / REAL);) \
    X(REMAINDER_REAL, machine->budget -= drs_remainder_cost(FB, FC); FA = fmod(FB, FC);) \
    X(NEGATE_REAL, FA = -FB;) \
    X(ROUND_TO_F32, FA = (float)FB;) \
    X(SQRT, FA = sqrt(FB);) \
    X(ABS, FA = fabs(FB);) \
    X(FLOOR, FA = floor(FB);) \
    X(CEIL, FA = ceil(FB);) \
    X(MIN, FA = drs_min(FB, FC);) \
    X(MAX, FA = drs_max(FB, FC);) \
    /* d is the kind of number. */ \
    X(ADD, IA = IB + IC; DRS_CHECK(IA, ND)) \
    X(ADD_K, IA = IB + KC; DRS_CHECK(IA, ND)) \
    X(SUBTRACT, IA = IB - IC; DRS_CHECK(IA, ND)) \
    X(MULTIPLY, IA = drs_multiply(IB, IC); DRS_CHECK(IA, ND)) \
    X(DIVIDE, DRS_REQUIRE(IC != 0, DIVISION, 0, 0) IA = IB / IC; DRS_CHECK(IA, ND)) \
    X(REMAINDER, DRS_REQUIRE(IC != 0, DIVISION, 0, 0) IA = IB % IC;) \
    X(ADD_WRAPPING, IA = drs_wrap((uint64_t)(IB + IC), ND);) \
    X(SUBTRACT_WRAPPING, IA = drs_wrap((uint64_t)(IB - IC), ND);) \
    X(MULTIPLY_WRAPPING, IA = drs_wrap((uint64_t)IB * (uint64_t)IC, ND);) \
    X(ADD_SATURATING, IA = drs_clamp(IB + IC, ND);) \
    X(SUBTRACT_SATURATING, IA = drs_clamp(IB - IC, ND);) \
    X(MULTIPLY_SATURATING, IA = drs_clamp(drs_multiply(IB, IC), ND);) \
    X(WRAP, IA = drs_wrap((uint64_t)IB, ND);) \
    X(CLAMP, IA = drs_clamp(IB, ND);) \
    X(FITS, IA = drs_fits(IB, ND);) \
    X(TO_REAL, FA = (double)IB;) \
    X(TRUNCATE, IA = drs_truncate(FB);) \
    X(TRUNCATE_NUMBER, DRS_REQUIRE(!isnan(FB), CONVERSION, 0, ND) IA = drs_truncate(FB);) \
    X(TRUNCATE_WRAPPING, DRS_REQUIRE(isfinite(FB), CONVERSION, 0, ND) \
                         IA = drs_low_bits(FB);) \
    /* d is the steps of the budget that it costs. */ \
    X(PAY, DRS_CHARGE(ND)) \
    X(GO, JUMP) \
    X(LOOP, DRS_CHARGE(ND) JUMP) \
    X(NEXT, if (++IA < IC) { DRS_CHARGE(ND) JUMP }) \
    X(NEXT_ROW, if (++IA < IC) { JUMP }) \
    /* These are in pairs, each the opposite of the other. */ \
    X(IF_LESS, if (IA < IC) { JUMP }) \
    X(UNLESS_LESS, if (IA >= IC) { JUMP }) \
    X(IF_EQUAL, if (IA == IC) { JUMP }) \
    X(UNLESS_EQUAL, if (IA != IC) { JUMP }) \
    X(IF_LESS_K, if (IA < WHOLE) { JUMP }) \
    X(UNLESS_LESS_K, if (IA >= WHOLE) { JUMP }) \
    X(IF_EQUAL_K, if (IA == WHOLE) { JUMP }) \
    X(UNLESS_EQUAL_K, if (IA != WHOLE) { JUMP }) \
    X(IF_LESS_REAL, if (FA < FC) { JUMP }) \
    X(UNLESS_LESS_REAL, if (!(FA < FC)) { JUMP }) \
    X(IF_AT_MOST_REAL, if (FA <= FC) { JUMP }) \
    X(UNLESS_AT_MOST_REAL, if (!(FA <= FC)) { JUMP }) \
    X(IF_EQUAL_REAL, if (FA == FC) { JUMP }) \
    X(UNLESS_EQUAL_REAL, if (FA != FC) { JUMP }) \
    X(IF_LESS_REAL_K, if (FA < REAL) { JUMP }) \
    X(UNLESS_LESS_REAL_K, if (!(FA < REAL)) { JUMP }) \
    X(IF_MORE_REAL_K, if (FA > REAL) { JUMP }) \
    X(UNLESS_MORE_REAL_K, if (!(FA > REAL)) { JUMP }) \
    /* The heap. A write stamps the page of b + d, which a record's first members share. */ \
    X(GET_WHOLE, IA = heap[IB + NC].whole;) \
    X(GET_REAL, FA = heap[IB + NC].real;) \
    X(PUT_WHOLE, STAMP heap[IB + NC].whole = IA;) \
    X(PUT_REAL, STAMP heap[IB + NC].real = FA;) \
    X(ITEM, DRS_CHECK_INDEX(IB, IC) IA = heap[IB + DRS_ITEMS_AT].whole + IC * ND;) \
    X(GET_ITEM_WHOLE, DRS_CHECK_INDEX(IB, IC) IA = heap[heap[IB + DRS_ITEMS_AT].whole + IC].whole;) \
    X(GET_ITEM_REAL, DRS_CHECK_INDEX(IB, IC) FA = heap[heap[IB + DRS_ITEMS_AT].whole + IC].real;) \
    /* A query's columns: b is one, and c the row. For a vector, d is the lane. */ \
    X(ROW_ENTITY, IA = drs_entity_at(IB, IC);) \
    X(READ_F32, FA = ((float *)drs_column(IB))[IC];) \
    X(WRITE_F32, DRS_REQUIRE(fabs(FA) <= FLT_MAX, NOT_FINITE, 0, 0) \
                 ((float *)drs_column(IB))[IC] = (float)FA;) \
    X(READ_F64, FA = ((double *)drs_column(IB))[IC];) \
    X(WRITE_F64, DRS_REQUIRE(drs_is_finite(FA), NOT_FINITE, 0, 0) \
                 ((double *)drs_column(IB))[IC] = FA;) \
    X(READ_I32, IA = ((int32_t *)drs_column(IB))[IC];) \
    X(WRITE_I32, ((int32_t *)drs_column(IB))[IC] = (int32_t)IA;) \
    X(READ_U32, IA = ((uint32_t *)drs_column(IB))[IC];) \
    X(WRITE_U32, ((uint32_t *)drs_column(IB))[IC] = (uint32_t)IA;) \
    X(READ_U8, IA = ((uint8_t *)drs_column(IB))[IC];) \
    X(WRITE_U8, ((uint8_t *)drs_column(IB))[IC] = (uint8_t)IA;) \
    X(READ_VEC3, FA = ((double *)drs_column(IB))[IC * 3 + ND];) \
    X(WRITE_VEC3, ((double *)drs_column(IB))[IC * 3 + ND] = FA;) \
    X(REQUIRE_FINITE, DRS_REQUIRE(drs_is_finite(FA), NOT_FINITE, 0, 0))

// What is too long to be an operation: what each takes -> what it gives, and its c and d.
#define DRS_SERVICES(X) \
    X(NEW_RECORD, new_record)       /* -> record; type */ \
    X(NEW_LIST, new_list)           /* -> list or map; type, capacity */ \
    X(APPEND, append)               /* list -> address */ \
    X(INSERT, insert)               /* list, index -> address */ \
    X(REMOVE_AT, remove_at)         /* list, an index that it has */ \
    X(CLEAR, clear)                 /* list or map */ \
    X(INDEX_OF, index_of)           /* list, item -> index, or -1 */ \
    X(MAP_FIND, map_find)           /* map, key -> the value's address, or 0; whether it must be there */ \
    X(MAP_PLACE, map_place)         /* map, key -> the value's address */ \
    X(MAP_REMOVE, map_remove)       /* map, key -> bool */ \
    X(EQUAL, equal)                 /* two values -> bool; type */ \
    X(FORMAT, format)               /* values -> text; pieces, drs_format_use */ \
    X(COMPOSE, compose)             /* quat, quat -> quat */ \
    X(ROTATE, rotate)               /* quat, vec3 -> vec3 */ \
    X(CALL_HOST, call_host)         /* arguments -> result; import */ \
    X(SPAWN, spawn)                 /* frame, owner -> task; depth of scope */ \
    X(WAIT, wait)                   /* task, seconds or another task; drs_wait */ \
    X(LEAVE_SCOPE, leave_scope)     /* task; depth */ \
    X(EMIT, emit)                   /* event */ \
    X(BECOME, become)               /* machine; state */ \
    X(CREATE, create)               /* -> entity */ \
    X(ATTACH, attach)               /* entity; component */ \
    X(GET_FIELD, get_field)         /* entity -> value; field */ \
    X(SET_FIELD, set_field)         /* entity, value; field */ \
    X(OPEN_QUERY, open_query)       /* -> cursor; terms, whether it goes by runs */ \
    X(NEXT_RUN, next_run)           /* cursor -> count, entities, columns; fields */ \
    X(NEXT_ENTITY, next_entity)     /* cursor -> entity, or 0 */ \
    X(CLOSE_QUERY, close_query)     /* cursor, with those opened since */ \
    X(DETACH, detach)               /* entity; component */ \
    X(HAS_COMPONENT, has_component) /* entity -> bool; component */ \
    X(BEGIN_DRAFT, begin_draft)     /* entity; component. No script runs until it is attached */ \
    X(DRAFT_FIELD, draft_field)     /* entity, value; field */ \
    X(ATTACH_DRAFT, attach_draft)   /* entity; component */
// clang-format on

#define DRS_EVENT_PREFIX "event " // of its type's id
#define DRS_STEP_TOLERANCE 1e-9   // a number of steps this near to a whole one is that

typedef enum drs_operation {
#define X(name, ...) DRS_##name,
    DRS_OPERATIONS(X)
#undef X
    // Each back end has its own form of these. Their words start at register a.
    DRS_CALL,   // function b, which starts c instructions on, and whose cost is d
    DRS_SERVE,  // service b
    DRS_RETURN, // c words
    DRS_RETURN_ONE,
    DRS_STOP, // the VM, at the end of a call from outside
    DRS_TRAP, // only in a debugger's copy of the code
} drs_operation;

typedef enum drs_service_name {
#define X(name, function) DRS_SERVE_##name,
    DRS_SERVICES(X)
#undef X
} drs_service_name;

typedef enum drs_wait {
    DRS_WAIT_FIXED,
    DRS_WAIT_FRAME,
    DRS_WAIT_WALL,
    DRS_WAIT_TASK,
    DRS_WAIT_RUNNING,
    DRS_WAIT_MACHINE,
    DRS_WAIT_ENDED,
} drs_wait;

// A format's pieces are in `lists`: their number, and then for each the text before it, its type,
// and its digits or DRS_NONE. The last has no value.
typedef enum drs_format_use {
    DRS_FORMAT_TEXT,
    DRS_FORMAT_PRINT,
    DRS_FORMAT_FAIL,
} drs_format_use;

enum {
    DRS_TAG_SOME = 1,
    DRS_TAG_OK = 1,
    DRS_TAG_ERR = 2,
    DRS_CALL_COST = 6,
    DRS_DEFAULT_TICK_RATE = 60,
    DRS_MAX_VALUE_WORDS = 256,
    DRS_EVERY_DIGIT = 10, // as a format's decimals: all that a comparison sees, even of an f32
    DRS_MAX_REGISTERS = 8192,
    DRS_AWAIT_AT = 1, // in a frame
};

// A file's text, for a task that must outlive it.
typedef struct drs_source {
    const char *id, *path, *text;
    uint32_t size;
} drs_source;

// Of a call's words, or a return's: for each, 'i' if it is whole and 'f' if it is real.
typedef struct drs_classes {
    const char *taken, *given;
} drs_classes;

// A local, as a debugger finds it.
typedef struct drs_variable {
    const char *name;
    uint32_t type;
    uint32_t at;    // its register
    uint32_t row;   // DRS_NONE; or the register of its place in the entities that `at` points to
    uint32_t outer; // the one before it that is still in scope, or DRS_NONE
} drs_variable;

// What holds from this instruction to the next point's.
typedef struct drs_point {
    uint32_t instruction;
    drs_site site;
    uint32_t variable; // the innermost, or DRS_NONE
    uint32_t await;    // its number, or 0
    bool starts;       // a statement, and is not the rest of one after its block
} drs_point;

// What a program has when it was compiled here.
typedef struct drs_bytecode {
    const drs_instruction *code;
    const drs_classes *classes;    // by instruction
    const drs_classes *signatures; // by function
    const drs_source *sources;
    uint32_t source_count;
    struct drift_arena *arena;
    const drs_point *points; // in the order of the code
    uint32_t point_count;
    const drs_variable *variables;
} drs_bytecode;

static inline bool drs_is_integer(uint32_t kind)
{
    return kind <= DRS_U64;
}

static inline bool drs_is_float(uint32_t kind)
{
    return kind == DRS_F32 || kind == DRS_F64;
}

static inline bool drs_is_number(uint32_t kind)
{
    return kind <= DRS_F64;
}

static inline bool drs_is_vector(uint32_t kind)
{
    return kind >= DRS_VEC2 && kind <= DRS_QUAT;
}

static inline bool drs_has_variants(uint32_t kind)
{
    return kind >= DRS_ENUM && kind <= DRS_RESULT;
}

static inline bool drs_is_reference(uint32_t kind)
{
    return kind == DRS_TEXT || (kind >= DRS_RECORD && kind < DRS_KINDS);
}

// The words that a text of that many bytes takes, with its type, length and terminator.
static inline uint64_t drs_text_words(uint64_t length)
{
    return 2 + length / sizeof(drs_word) + 1;
}

#endif
