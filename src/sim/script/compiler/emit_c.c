// The C back end: a function for each function, with a variable for each register.
#include "base/arena.h"
#include "base/text.h"
#include "drift/script.h"
#include "sim/script/compiler/emitter.h"

#include <inttypes.h>
#include <string.h>

#define IDENTIFIER "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

// The text of program.h, which the build embeds.
extern const char drs_program_header[];

enum {
    NUMBERS_A_LINE = 16
};

static const char *const meanings[] = {
#define X(name, ...) #__VA_ARGS__,
    DRS_OPERATIONS(X)
#undef X
};

const char *drs_meaning(drs_operation operation)
{
    return meanings[operation];
}

static const drs_instruction *instruction(const drs_emitter *e)
{
    return &e->program->bytecode->code[e->at];
}

static void write_register(drs_emitter *e, char class, uint32_t number)
{
    e->used[number][class == 'f'] = true;
    drift_buffer_print(&e->body, "%c%u", class, number);
}

static void write_real(drift_buffer *text, double real)
{
    char digits[DRIFT_NUMBER_TEXT_SIZE] = "";
    if (isfinite(real)) {
        drift_format_number(digits, fabs(real), false);
    }
    drift_buffer_print(text, "(%s%s%s)", signbit(real) ? "-" : "",
                       isnan(real)   ? "(double)NAN"
                       : isinf(real) ? "HUGE_VAL"
                                     : digits,
                       *digits && !strpbrk(digits, ".e") ? ".0" : "");
}

// A record that has just been stamped need not be again.
static void write_stamp(drs_emitter *e)
{
    const drs_instruction *put = instruction(e);
    if (put->d != 0 || e->stamped[put->b] != e->stretch) {
        drift_buffer_print(&e->body, "drs_stamp(machine, i%u + %u);", put->b, put->d);
    }
    e->stamped[put->b] = put->d == 0 ? e->stretch : e->stamped[put->b];
}

static bool is(const char *word, size_t length, const char *name)
{
    return strlen(name) == length && strncmp(word, name, length) == 0;
}

static void write_word(drs_emitter *e, const char *word, size_t length)
{
    const drs_instruction *in = instruction(e);
    const uint32_t operands[] = {in->a, in->b, in->c, in->d};
    const bool operand = length == 2 && word[1] >= 'A' && word[1] <= 'D';
    if (operand && (word[0] == 'I' || word[0] == 'F')) {
        write_register(e, word[0] == 'I' ? 'i' : 'f', operands[word[1] - 'A']);
    } else if (operand) {
        drift_buffer_print(&e->body, "(%" PRId32 ")", (int32_t)operands[word[1] - 'A']);
    } else if (is(word, length, "WHOLE")) {
        drift_buffer_print(&e->body, "INT64_C(%" PRId64 ")", in->whole);
    } else if (is(word, length, "REAL")) {
        write_real(&e->body, in->real);
    } else if (is(word, length, "JUMP")) {
        drift_buffer_print(&e->body, "goto at%u;", e->at + in->b);
    } else if (is(word, length, "STAMP")) {
        write_stamp(e);
    } else {
        drift_buffer_append(&e->body, word, length);
    }
}

void drs_write_meaning(drs_emitter *e, const char *meaning)
{
    for (const char *next = meaning; *next;) {
        const size_t length = strspn(next, IDENTIFIER);
        write_word(e, next, length ? length : 1);
        next += length ? length : 1;
    }
}

static void write_operation(drs_emitter *e)
{
    const drs_instruction *in = instruction(e);
    const char *meaning = meanings[in->operation];
    if (strstr(meaning, "DRS_")) {
        drift_buffer_print(&e->body, "at = %u; ", e->at);
    }
    drs_write_meaning(e, meaning);
    if (strstr(meaning, "IA = ") || strstr(meaning, "++IA")) {
        e->stamped[in->a] = 0;
    }
}

static const char *member_for(char class)
{
    return class == 'f' ? "real" : "whole";
}

// Between registers from `first` and the words at `words`.
static void write_exchange(drs_emitter *e, const char *words, uint32_t first, const char *classes,
                           bool storing)
{
    for (uint32_t i = 0; classes[i]; ++i) {
        if (storing) {
            drift_buffer_print(&e->body, "%s[%u].%s = ", words, i, member_for(classes[i]));
        }
        write_register(e, classes[i], first + i);
        drift_buffer_print(&e->body, storing ? "; " : " = %s[%u].%s; ", words, i,
                           member_for(classes[i]));
    }
}

static void write_call(drs_emitter *e, drs_classes classes)
{
    const drs_instruction *in = instruction(e);
    const bool single = strlen(classes.given) == 1;
    drift_buffer_print(&e->body, "at = %u; DRS_REQUIRE(room >= %u, DEPTH, 0, 0) DRS_SPEND ", e->at,
                       in->d);
    if (single) {
        write_register(e, *classes.given, in->a);
    }
    drift_buffer_print(&e->body, "%sfunction%u(machine, room - %u", single ? " = " : "", in->b,
                       in->d);
    for (uint32_t i = 0; classes.taken[i]; ++i) {
        drift_buffer_print(&e->body, ", ");
        write_register(e, classes.taken[i], in->a + i);
    }
    drift_buffer_print(&e->body, "); DRS_RESUME ");
    write_exchange(e, "(machine->stack_end - room)", in->a, single ? "" : classes.given, false);
}

static void write_instruction(drs_emitter *e, uint32_t end_of_function)
{
    const drs_instruction *in = instruction(e);
    const drs_classes classes = e->program->bytecode->classes[e->at];
    e->stretch += e->labels[e->at] || in->operation >= DRS_CALL;
    drift_buffer_print(&e->body, e->labels[e->at] ? "at%u:\n    " : "    ", e->at);
    if (e->labels[e->at]) {
        drs_write_row_pairs(e, end_of_function);
    }
    if (in->operation < DRS_CALL) {
        write_operation(e);
    } else if (in->operation == DRS_CALL) {
        write_call(e, classes);
    } else if (in->operation == DRS_SERVE) {
        write_exchange(e, "WORDS", in->a, classes.taken, true);
        drift_buffer_print(&e->body,
                           "at = %u; machine->room = room; machine->services[%u](machine, WORDS, "
                           "%uu, %uu); DRS_RESUME ",
                           e->at, in->b, in->c, in->d);
        write_exchange(e, "WORDS", in->a, classes.given, false);
    } else if (in->operation == DRS_RETURN_ONE) {
        drift_buffer_print(&e->body, "return ");
        write_register(e, *classes.taken, in->a);
        drift_buffer_print(&e->body, ";");
    } else {
        write_exchange(e, "WORDS", in->a, classes.taken, true);
        drift_buffer_print(&e->body, "return;");
    }
    drift_buffer_print(&e->body, "\n");
}

static const drs_classes *signature_of(const drs_emitter *e, uint32_t function)
{
    return &e->program->bytecode->signatures[function];
}

static void write_heading(drs_emitter *e, uint32_t index)
{
    const drs_classes *signature = signature_of(e, index);
    drift_buffer_print(&e->text,
                       "static inline %s function%u(drs_machine *restrict machine, int32_t room",
                       strlen(signature->given) != 1 ? "void"
                       : *signature->given == 'f'    ? "double"
                                                     : "int64_t",
                       index);
    for (uint32_t i = 0; signature->taken[i]; ++i) {
        drift_buffer_print(&e->text, ", %s %c%u", signature->taken[i] == 'f' ? "double" : "int64_t",
                           signature->taken[i], i);
    }
    drift_buffer_print(&e->text, ")");
}

static void write_function(drs_emitter *e, uint32_t index)
{
    const drs_function *function = &e->program->functions[index];
    const drs_classes *signature = signature_of(e, index);
    memset(e->used, 0, function->cost * sizeof(*e->used));
    e->body.size = 0;
    e->stretch += 1;
    for (e->at = function->first; e->at < function->first + function->count; ++e->at) {
        write_instruction(e, function->first + function->count);
    }
    for (uint32_t i = 0; signature->taken[i]; ++i) {
        e->used[i][signature->taken[i] == 'f'] = false;
    }
    drift_buffer_print(&e->text, "\n// %s\n", e->program->texts + function->name);
    write_heading(e, index);
    drift_buffer_print(&e->text, "\n{\n    DRS_BEGIN(%u)\n", function->cost);
    for (uint32_t i = 0; i < 2 * function->cost; ++i) {
        if (e->used[i / 2][i % 2]) {
            drift_buffer_print(&e->text, "    %s%u = 0;\n", i % 2 ? "double f" : "int64_t i",
                               i / 2);
        }
    }
    drift_buffer_print(&e->text, "%sunwind:\n    machine->unwind(machine, at);\n    return%s;\n}\n",
                       e->body.bytes, strlen(signature->given) == 1 ? " 0" : "");
}

static void write_entry(drs_emitter *e, uint32_t index)
{
    const drs_classes *signature = signature_of(e, index);
    drift_buffer_print(&e->text,
                       "static void entry%u(drs_machine *machine, int32_t room)\n{\n    drs_word "
                       "*words = machine->stack_end - room;\n    ",
                       index);
    if (strlen(signature->given) == 1) {
        drift_buffer_print(&e->text, "words->%s = ", member_for(*signature->given));
    }
    drift_buffer_print(&e->text, "function%u(machine, room - %u", index,
                       e->program->functions[index].cost);
    for (uint32_t i = 0; signature->taken[i]; ++i) {
        drift_buffer_print(&e->text, ", words[%u].%s", i, member_for(signature->taken[i]));
    }
    drift_buffer_print(&e->text, ");\n}\n");
}

// A table's records are all numbers of one width.
static void write_table(drift_buffer *text, const char *type, const char *name, const void *records,
                        size_t count, size_t size)
{
    const size_t width = strcmp(type, "char") == 0      ? 1
                         : strcmp(type, "int64_t") == 0 ? sizeof(int64_t)
                                                        : sizeof(uint32_t);
    drift_buffer_print(text, "static const %s %s[] = {", width == 1 ? "unsigned char" : type, name);
    for (size_t i = 0; i < count * size / width; ++i) {
        int64_t number = 0;
        memcpy(&number, (const char *)records + i * width, width);
        drift_buffer_print(text, number == INT64_MIN ? "%sINT64_MIN," : "%s%" PRId64 ",",
                           i % NUMBERS_A_LINE ? "" : "\n    ", number);
    }
    drift_buffer_print(text, "0};\n");
}

static void write_program(drs_emitter *e, const char *name)
{
    const drift_program *program = e->program;
    drift_buffer_print(&e->text, "\nstatic drs_native *const natives[] = {\n");
    for (uint32_t i = 0; i < program->functions_count; ++i) {
        drift_buffer_print(&e->text, "    entry%u,\n", i);
    }
    drift_buffer_print(&e->text, "    0};\n");
#define X(type, table)                                                                             \
    write_table(&e->text, #type, "drs_" #table, program->table, program->table##_count,            \
                sizeof(type));
    DRS_TABLES(X)
#undef X
    drift_buffer_print(
        &e->text,
        "\nconst struct drift_program %s = {\n    DRS_VERSION, %u, %u, UINT64_C(%" PRIu64 "),\n",
        name, program->tick_rate, program->type_text_size, program->shape);
#define X(type, table)                                                                             \
    drift_buffer_print(&e->text, "    (const %s *)drs_%s, %u,\n", #type, #table,                   \
                       program->table##_count);
    DRS_TABLES(X)
#undef X
    drift_buffer_print(&e->text, "    0, natives};\n");
}

// GCC 12 loses the rounding of `(double)(float)x` once it has made vectors of two. This comes
// before every function, since GCC inlines only among those that have the same options.
static const char options[] = "#if defined(__GNUC__) && !defined(__clang__)\n"
                              "#pragma GCC optimize(\"no-tree-slp-vectorize\", "
                              "\"no-tree-loop-vectorize\", \"fp-contract=off\")\n#endif\n\n";

static const char prologue[] = "\n#pragma GCC diagnostic ignored \"-Wunused-variable\"\n"
                               "#pragma GCC diagnostic ignored \"-Wunused-but-set-variable\"\n"
                               "#pragma GCC diagnostic ignored \"-Wunused-parameter\"\n"
                               "#pragma GCC diagnostic ignored \"-Wunused-label\"\n"
                               "#pragma GCC diagnostic ignored \"-Wtautological-compare\"\n"
                               "#pragma GCC diagnostic ignored \"-Wmissing-braces\"\n"
                               "#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\"\n"
                               "#ifdef __clang__\n#pragma STDC FP_CONTRACT OFF\n#endif\n"
                               "#if defined(__FAST_MATH__) || FLT_EVAL_METHOD == 2\n#error \"A "
                               "script's arithmetic must be IEEE 754's.\"\n#endif\n\n"
                               "#define GIVE_UP goto unwind\n"
                               "#define WORDS (machine->stack_end - room - cost)\n"
                               "#define DRS_BEGIN(words) enum { cost = (words) }; drs_word *heap = "
                               "machine->heap; uint32_t at = 0;\n"
                               "#define DRS_RESUME if (__builtin_expect(machine->fault != "
                               "DRS_FAULT_NONE, 0)) { GIVE_UP; } heap = machine->heap;\n\n";

static void write_all(drs_emitter *e, const char *name)
{
    const drift_program *program = e->program;
    for (uint32_t at = 0; at < program->sites_count; ++at) {
        const drs_instruction *in = &program->bytecode->code[at];
        if (in->operation >= DRS_GO && in->operation <= DRS_UNLESS_MORE_REAL_K) {
            e->labels[at + in->b] = true;
        }
    }
    drift_buffer_print(&e->text,
                       "// Generated by Drift from DriftScript. Compile it with -ffp-contract=off "
                       "and -fno-math-errno.\n\n"
                       "#pragma GCC diagnostic ignored \"-Wunused-function\"\n%s%s%s",
                       options, drs_program_header, prologue);
    for (uint32_t i = 0; i < program->functions_count; ++i) {
        write_heading(e, i);
        drift_buffer_print(&e->text, ";\n");
    }
    for (uint32_t i = 0; i < program->functions_count; ++i) {
        write_function(e, i);
        write_entry(e, i);
    }
    write_program(e, name);
}

drift_data drift_program_to_c(const drift_program *program, const char *name, drift_error *error)
{
    if (!program->bytecode || *name <= '9' || name[strspn(name, IDENTIFIER)]) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   program->bytecode ? "\"%s\" is not a name in C" : "%s is already C", name);
        return (drift_data){0};
    }
    const drift_allocator *allocator = program->bytecode->arena->allocator;
    drift_arena arena = {.allocator = allocator};
    drs_emitter e = {program, .text.allocator = allocator, .body.allocator = allocator};
    e.labels = DRIFT_ARENA_NEW(&arena, bool, program->sites_count);
    e.used = drift_arena_take(&arena, DRS_ROOM, sizeof(*e.used));
    e.stamped = DRIFT_ARENA_NEW(&arena, uint32_t, DRS_MAX_REGISTERS);
    write_all(&e, name);
    drift_buffer_release(&e.body);
    drift_arena_release(&arena);
    return drift_buffer_to_data(&e.text);
}
