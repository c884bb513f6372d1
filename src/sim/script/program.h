// A compiled program, and what its code needs of the runtime. The C back end copies this file to
// the top of what it writes, so it includes only standard headers.
#ifndef DRIFT_SCRIPT_PROGRAM_H
#define DRIFT_SCRIPT_PROGRAM_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DRS_NONE UINT32_MAX
#define DRS_LARGEST INT64_C(9007199254740991) // of i64 and u64
#define DRS_FAR (INT64_C(1) << 62)            // stands for any number past every range

enum {
    DRS_VERSION = 1, // of this file and of the services, which emitted C must match
    // Of the stack, in words. A call costs its registers and a little more, on either back end.
    DRS_ROOM = 49152,
    DRS_PAGE_SHIFT = 8,    // the state's, for words
    DRS_CHAPTER_SHIFT = 6, // likewise
    DRS_SLOT_BITS = 26,    // of an entity
};

// A value is a run of these. An f32 is kept as a double, and a reference is a place in the heap.
typedef union drs_word {
    int64_t whole;
    double real;
} drs_word;

// An object starts with its type's key, which for a text is DRS_TEXT. A record's members follow,
// and a text's length and bytes. A list or map has these, and a map's items are followed by its
// index.
enum {
    DRS_COUNT_AT = 1,
    DRS_ITEMS_AT,
    DRS_CAPACITY_AT,
    DRS_LIST_WORDS,
};

// The first types of every program are the kinds up to DRS_NOTHING, in this order.
typedef enum drs_kind {
    DRS_I8,
    DRS_I16,
    DRS_I32,
    DRS_I64,
    DRS_U8,
    DRS_U16,
    DRS_U32,
    DRS_U64,
    DRS_F32,
    DRS_F64,
    DRS_BOOL,
    DRS_ENTITY,
    DRS_TEXT,
    DRS_VEC2,
    DRS_VEC3,
    DRS_VEC4,
    DRS_QUAT,
    DRS_NOTHING,
    DRS_HANDLE,
    // These are a tag, and then room for every variant's payload.
    DRS_ENUM, // its tags are hashes of its variants' names, so they outlast an edit
    DRS_HOST_ENUM,
    DRS_OPTION,
    DRS_RESULT,
    // These are references, as a text is.
    DRS_RECORD,
    DRS_FRAME, // a task's: the number of its await, and then its locals
    DRS_LIST,  // its one member is its item
    DRS_MAP,   // its two are the key and the value
    DRS_KINDS,
} drs_kind;

// In the tables, a text is an offset into `texts` and anything else an index into its own table.

typedef struct drs_type {
    uint32_t kind;
    uint32_t name, id; // the id has its file too
    uint32_t size;     // in words, as a value
    uint32_t body;     // the words of a record's members, or of one item
    uint32_t first_member, member_count;
    uint32_t base;   // of a record
    uint32_t awaits; // of a frame: a hash of their number and nesting
} drs_type;

// A field, variant or local.
typedef struct drs_member {
    uint32_t name, id, type;
    uint32_t offset;
    uint32_t tag;      // of a variant; the first await at which a local is in scope
    uint32_t last_tag; // the last
} drs_member;

typedef struct drs_instruction {
    uint16_t operation, a;
    uint32_t b;
    union {
        struct {
            uint32_t c, d;
        };
        int64_t whole;
        double real;
    };
} drs_instruction;

typedef struct drs_site {
    uint32_t line, column;
} drs_site;

typedef enum drs_role {
    DRS_ROLE_FUNCTION,
    DRS_ROLE_TASK,    // takes its frame and its id
    DRS_ROLE_DEFAULT, // gives a member's
    DRS_ROLE_HANDLER, // takes the event, and in a state the machine
    DRS_ROLE_SYSTEM,  // takes what it uses
    DRS_ROLE_PREFAB,  // gives the entity
    DRS_ROLE_HIDDEN,  // an `enter`, or what is kept from before a reload
} drs_role;

typedef struct drs_function {
    uint32_t name, file, role;
    uint32_t first, count; // instructions
    uint32_t cost;         // in room
    uint32_t parameters;   // in `lists`: their number, and then each one's type
    uint32_t result;
    uint32_t frame; // of a task
    uint32_t state; // of a handler or an `enter`
} drs_function;

typedef struct drs_file {
    uint32_t id, path;
} drs_file;

// A host function, as one call needs it.
typedef struct drs_import {
    uint32_t library, signature;
    uint32_t parameters, result;
} drs_import;

typedef struct drs_component {
    uint32_t name, file, line, from_host;
    uint32_t first_field, field_count;
} drs_component;

typedef struct drs_field {
    uint32_t name, id, type, component;
    uint32_t initial; // in `constants`
} drs_field;

typedef struct drs_system {
    uint32_t function, every;
    uint32_t after, reads, writes; // in `lists`: their number, and then the names
} drs_system;

typedef struct drs_state {
    uint32_t name, file, enter;
} drs_state;

typedef struct drs_annotation {
    uint32_t name, file, declaration, field, key, value;
} drs_annotation;

#define DRS_TABLES(X)                                                                              \
    X(char, texts)                                                                                 \
    X(drs_type, types)                                                                             \
    X(drs_member, members)                                                                         \
    X(uint32_t, defaults) /* by member, a function */                                              \
    X(int64_t, literals)  /* the start of the heap */                                              \
    X(int64_t, constants)                                                                          \
    X(uint32_t, lists)                                                                             \
    X(drs_site, sites) /* by instruction */                                                        \
    X(drs_function, functions)                                                                     \
    X(drs_file, files)                                                                             \
    X(drs_import, imports)                                                                         \
    X(drs_component, components)                                                                   \
    X(drs_field, fields)                                                                           \
    X(drs_system, systems)                                                                         \
    X(drs_state, states)                                                                           \
    X(drs_annotation, annotations)

typedef enum drs_fault {
    DRS_FAULT_NONE,
    DRS_FAULT_TOLD, // a service has given the message
    DRS_FAULT_OVERFLOW,
    DRS_FAULT_DIVISION,
    DRS_FAULT_CONVERSION,
    DRS_FAULT_INDEX,
    DRS_FAULT_DEPTH,
    DRS_FAULT_BUDGET,
    DRS_FAULT_NOT_FINITE,
} drs_fault;

typedef struct drs_machine drs_machine;
// Its arguments start at `words`, and its results replace them.
typedef void drs_service(drs_machine *machine, drs_word *words, uint32_t c, uint32_t d);

struct drs_machine {
    drs_word *heap;
    uint64_t *stamps, *chapter_stamps; // the state's, which no other thread has while scripts run
    uint64_t epoch;
    long long budget;
    drs_word *stack_end;
    int32_t room; // as the last service found it
    drs_fault fault;
    int64_t details[2];
    drs_service *const *services;
    // Notes a place that a fault is passing through.
    void (*unwind)(drs_machine *machine, uint32_t instruction);
};

// Its arguments and results are at `stack_end - room`.
typedef void drs_native(drs_machine *machine, int32_t room);

struct drift_program {
    uint32_t version, tick_rate;
    uint32_t type_text_size; // the start of `texts` that types and members use
    uint64_t shape;          // a hash of all that gives the heap its meaning
#define DRS_DECLARE(type, name)                                                                    \
    const type *name;                                                                              \
    uint32_t name##_count;
    DRS_TABLES(DRS_DECLARE)
#undef DRS_DECLARE
    // One or the other.
    const struct drs_bytecode *bytecode;
    drs_native *const *natives;
};

static inline int64_t drs_lowest(uint32_t kind)
{
    static const int64_t lowest[] = {INT8_MIN, INT16_MIN, INT32_MIN, -DRS_LARGEST, 0, 0, 0, 0};
    return lowest[kind];
}

// From its lowest to its highest.
static inline uint64_t drs_span(uint32_t kind)
{
    static const uint64_t spans[] = {UINT8_MAX, UINT16_MAX, UINT32_MAX, 2 * DRS_LARGEST,
                                     UINT8_MAX, UINT16_MAX, UINT32_MAX, DRS_LARGEST};
    return spans[kind];
}

static inline bool drs_fits(int64_t value, uint32_t kind)
{
    return (uint64_t)value - (uint64_t)drs_lowest(kind) <= drs_span(kind);
}

static inline int64_t drs_clamp(int64_t value, uint32_t kind)
{
    return drs_fits(value, kind) ? value
                                 : drs_lowest(kind) + (value < 0 ? 0 : (int64_t)drs_span(kind));
}

static inline int64_t drs_wrap(uint64_t value, uint32_t kind)
{
    return (int64_t)((value - (uint64_t)drs_lowest(kind)) & drs_span(kind)) + drs_lowest(kind);
}

static inline int64_t drs_multiply(int64_t a, int64_t b)
{
    int64_t product;
    if (__builtin_mul_overflow(a, b, &product)) {
        return (a < 0) == (b < 0) ? DRS_FAR : -DRS_FAR;
    }
    return product;
}

// Far for NaN too.
static inline int64_t drs_truncate(double value)
{
    return value < (double)DRS_FAR ? (value > (double)-DRS_FAR ? (int64_t)value : -DRS_FAR)
                                   : DRS_FAR;
}

// Its low 32 bits are those of the number, which must be finite.
static inline int64_t drs_low_bits(double value)
{
    const double high = fabs(value) < 0x1p62 ? 0 : trunc(value * 0x1p-32) * 0x1p32;
    return (int64_t)(value - high);
}

// In steps. fmod() works through the bits of the quotient one by one.
static inline int64_t drs_remainder_cost(double dividend, double divisor)
{
    const drs_word sizes[] = {{.real = fabs(dividend)}, {.real = fabs(divisor)}};
    const int64_t bits = (sizes[0].whole >> 52) - (sizes[1].whole >> 52);
    return bits > 0 ? bits / 8 : 0;
}

// By its bits, which leaves the processor's floating-point units to the arithmetic.
static inline bool drs_is_finite(double value)
{
    const drs_word word = {.real = value};
    return (uint64_t)word.whole << 1 < UINT64_C(0x7FF) << 53;
}

// For a number from outside. A NaN that arithmetic makes has no payload, and fingerprints ignore
// its sign.
static inline double drs_storable(double value)
{
    return __builtin_expect(value != value, 0) ? (double)NAN : value;
}

// These two give NaN if either is, and take -0 to be below 0.
static inline double drs_min(double a, double b)
{
    return a < b ? a : b < a ? b : a == b ? (signbit(a) ? a : b) : (double)NAN;
}

static inline double drs_max(double a, double b)
{
    return a > b ? a : b > a ? b : a == b ? (signbit(a) ? b : a) : (double)NAN;
}

// `column` holds an address.
static inline void *drs_column(int64_t column)
{
    return (void *)(intptr_t)column;
}

static inline int64_t drs_entity_at(int64_t column, int64_t row)
{
    const uint32_t *entity = (const uint32_t *)drs_column(column) + 2 * row;
    return (int64_t)entity[1] << DRS_SLOT_BITS | entity[0];
}

// A number for each of two rows.
typedef double drs_pair
    __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double)), may_alias));
typedef float drs_narrow_pair
    __attribute__((vector_size(2 * sizeof(float)), aligned(sizeof(float)), may_alias));
#define DRS_LOAD_PAIR(type, cell) __builtin_convertvector(*(const type *)&(cell), drs_pair)
#define DRS_STORE_PAIR(type, cell, pair) (*(type *)&(cell) = __builtin_convertvector(pair, type))
#define DRS_BOTH(value) ((drs_pair){value, value})
#define DRS_ROUNDED(pair)                                                                          \
    __builtin_convertvector(__builtin_convertvector(pair, drs_narrow_pair), drs_pair)

// As drift_state_edit() does.
static inline void drs_stamp(drs_machine *machine, int64_t address)
{
    const size_t page = (size_t)address >> DRS_PAGE_SHIFT;
    if (__builtin_expect(machine->stamps[page] != machine->epoch, 0)) {
        machine->stamps[page] = machine->chapter_stamps[page >> DRS_CHAPTER_SHIFT] = machine->epoch;
    }
}

// For an operation, with `machine` in scope. Each back end defines what GIVE_UP does.
#define DRS_REQUIRE(condition, kind, first, second)                                                \
    if (__builtin_expect(!(condition), 0)) {                                                       \
        machine->fault = DRS_FAULT_##kind;                                                         \
        machine->details[0] = (first);                                                             \
        machine->details[1] = (second);                                                            \
        GIVE_UP;                                                                                   \
    }
#define DRS_CHARGE(steps) DRS_REQUIRE((machine->budget -= (steps)) >= 0, BUDGET, 0, 0)
#define DRS_SPEND DRS_CHARGE(1)
#define DRS_CHECK(value, kind) DRS_REQUIRE(drs_fits(value, kind), OVERFLOW, value, kind)
#define DRS_CHECK_INDEX(list, index)                                                               \
    DRS_REQUIRE((uint64_t)(index) < (uint64_t)heap[(list) + DRS_COUNT_AT].whole, INDEX, index,     \
                heap[(list) + DRS_COUNT_AT].whole)

#endif
