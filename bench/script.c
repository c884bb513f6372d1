// Scripts on the VM and through C, in turns with Lua and with C written by hand.
#include "bench.h"
#include "scripts/programs.h"

#include "base/file.h"
#include "base/text.h"
#include "drift/script.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define TIMES_LUA 1.5
#define NANOSECONDS_A_MILLISECOND 1e6
#define NANOSECONDS_AN_ENTITY 3.0
#define COMPILE_MILLISECONDS 100.0

extern const drift_program bench_scripts; // made by `drift script build`

enum {
    ROUNDS = 7,
    MOVE_TICKS = 100,
    LINES = 10000,
    BUDGET = 1000000000, // one call here does the work of many ticks
};

enum {
    VM,
    NATIVE,
    BY_HAND,
    LUA,
    WAYS,
};

typedef struct program {
    const char *function, *title;
    uint32_t amount;
    double times_c;
} program;

static const program programs[] = {{"fib", "fib(32)", 32, 4},
                                   {"orbit", "five bodies", 500000, 1.3},
                                   {"move", "a query", MOVE_TICKS, 1.3}};

typedef struct outcome {
    double milliseconds, answer;
} outcome;

static outcome run_script(const drift_program *code, const char *function, uint32_t amount)
{
    drift_scripts_desc desc = drift_scripts_defaults();
    desc.budget = BUDGET;
    drift_scripts *scripts = drift_scripts_create(code, &desc, NULL);
    drift_script_value arguments[] = {drift_script_handle(0), drift_script_number(BENCH_MOVERS)};
    drift_script_value result = drift_script_number(NAN);
    const bool moving = strcmp(function, "move") == 0;
    if (moving) {
        drift_scripts_call(scripts, "populate", arguments, 2, NULL, NULL);
    }
    arguments[1].number = amount;
    const double start = bench_thread_milliseconds();
    drift_scripts_call(scripts, function, arguments + !moving, 1 + moving, &result, NULL);
    const outcome done = {bench_thread_milliseconds() - start, result.number};
    drift_scripts_destroy(scripts);
    return done;
}

static outcome run_by_hand(const program *which)
{
    bench_movers *movers = drift_allocate(NULL, 1, sizeof(*movers));
    bench_populate(movers);
    const double start = bench_thread_milliseconds();
    const double answer = which == &programs[0]   ? bench_fib(which->amount)
                          : which == &programs[1] ? bench_orbit(which->amount)
                                                  : bench_move(movers, BENCH_MOVERS, which->amount);
    const outcome done = {bench_thread_milliseconds() - start, answer};
    drift_free(NULL, movers);
    return done;
}

static outcome run_lua(const program *which)
{
    char line[DRIFT_MESSAGE_SIZE];
    double figures[2] = {NAN, NAN};
    snprintf(line, sizeof(line), "lua5.4 bench/scripts/programs.lua %s %u %d", which->function,
             which->amount, BENCH_MOVERS);
    FILE *output = popen(line, "r");
    if (output && fgets(line, sizeof(line), output)) {
        line[strcspn(line, "\n")] = 0;
        drift_parse_numbers(line, figures, DRIFT_COUNT(figures));
    }
    if (output) {
        pclose(output);
    }
    return (outcome){figures[0], figures[1]};
}

static void report(bench_run *run, const program *which, const double *times)
{
    char name[DRIFT_MESSAGE_SIZE];
    char peer[DRIFT_MESSAGE_SIZE];
    snprintf(name, sizeof(name), "script: %s, on the VM", which->title);
    snprintf(peer, sizeof(peer), "Lua %.1f", times[LUA]);
    bench_report(run, (bench_figure){name, times[VM], "ms", peer, times[LUA] / TIMES_LUA});
    snprintf(name, sizeof(name), "script: %s, through C", which->title);
    snprintf(peer, sizeof(peer), "C %.1f", times[BY_HAND]);
    bench_report(run,
                 (bench_figure){name, times[NATIVE], "ms", peer, times[BY_HAND] * which->times_c});
    if (which == &programs[2]) {
        bench_report(run, (bench_figure){"script: the same, for each entity",
                                         times[NATIVE] * NANOSECONDS_A_MILLISECOND /
                                             (BENCH_MOVERS * MOVE_TICKS),
                                         "ns", NULL, NANOSECONDS_AN_ENTITY});
    }
}

static void compare(bench_run *run, const drift_program *compiled, const program *which)
{
    double samples[WAYS][ROUNDS];
    double times[WAYS];
    for (uint32_t round = 0; round < ROUNDS; ++round) {
        outcome outcomes[WAYS];
        outcomes[VM] = run_script(compiled, which->function, which->amount);
        outcomes[NATIVE] = run_script(&bench_scripts, which->function, which->amount);
        outcomes[BY_HAND] = run_by_hand(which);
        outcomes[LUA] = run_lua(which);
        for (uint32_t way = 0; way < WAYS; ++way) {
            samples[way][round] = outcomes[way].milliseconds;
            if (outcomes[way].answer != outcomes[BY_HAND].answer) {
                bench_fail(run, which->title,
                           way == LUA ? "lua5.4 did not run, or gave another answer"
                                      : "the script gave another answer");
                return;
            }
        }
    }
    for (uint32_t way = 0; way < WAYS; ++way) {
        times[way] = bench_median(samples[way], ROUNDS);
    }
    report(run, which, times);
}

// Copies of programs.drs without its imports, in which every name that it declares has a number.
static drift_buffer make_long_source(const char *text)
{
    static const char *const names[] = {"STEP",     "fib",      "Body",  "advance",  "orbit",
                                        "Position", "Velocity", "Mover", "populate", "move"};
    const char *body = strstr(text, "let STEP");
    drift_buffer source = {0};
    drift_buffer_append(&source, text, (size_t)(body - text));
    for (uint32_t lines = 0, copy = 0; lines < LINES; ++copy) {
        for (const char *at = body; *at; ++at) {
            drift_buffer_append(&source, at, 1);
            lines += *at == '\n' && at[1] != '\n';
            for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
                const size_t length = strlen(names[i]);
                if (strncmp(at + 1 - length, names[i], length) == 0) {
                    drift_buffer_print(&source, "%u", copy);
                }
            }
        }
    }
    return source;
}

static bool read_buffer(void *buffer, const char *path, const char **bytes, size_t *size,
                        drift_error *error)
{
    (void)path;
    (void)error;
    *bytes = ((const drift_buffer *)buffer)->bytes;
    *size = ((const drift_buffer *)buffer)->size;
    return true;
}

static void time_compiler(bench_run *run, drift_program_desc desc)
{
    drift_arena arena = {0};
    drift_bytes text;
    drift_file_read(&arena, desc.file, &text, NULL);
    drift_buffer source = make_long_source((const char *)text.data);
    desc.read = read_buffer;
    desc.user = &source;
    double samples[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; ++round) {
        const double start = bench_thread_milliseconds();
        drift_program *compiled = drift_program_compile(&desc, NULL);
        samples[round] = compiled ? bench_thread_milliseconds() - start : INFINITY;
        drift_program_destroy(compiled);
    }
    bench_report(run,
                 (bench_figure){"script: compiling 10,000 lines", bench_median(samples, ROUNDS),
                                "ms", NULL, COMPILE_MILLISECONDS});
    drift_buffer_release(&source);
    drift_arena_release(&arena);
}

void bench_script(bench_run *run)
{
    drift_program_desc desc = drift_program_defaults();
    desc.file = "bench/scripts/programs.drs";
    drift_program *compiled = drift_program_compile(&desc, NULL);
    if (!compiled) {
        bench_fail(run, "script", "use `make bench`, from the project's root");
        return;
    }
    for (const program *which = programs; which < programs + DRIFT_COUNT(programs); ++which) {
        compare(run, compiled, which);
    }
    time_compiler(run, desc);
    bench_script_game(run);
    drift_program_destroy(compiled);
}
