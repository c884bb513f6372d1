// Any text is formatted and compiled, and whatever compiles is written as C, run and reloaded.
#include "base/hash.h"
#include "base/snapshot.h"
#include "script/fuzz_scripts.h"
#include "sim/script/program.h"

#include <string.h>

enum {
    MOST_CALLS = 24,
    LONGEST_PIECE = 128,
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

typedef struct piece {
    size_t start, end;
} piece;

// The first run at or after `at` that has none of `borders`.
static piece piece_at(const uint8_t *data, size_t size, size_t at, const char *borders)
{
    while (at < size && strchr(borders, data[at])) {
        ++at;
    }
    piece found = {at, at};
    while (found.start > 0 && !strchr(borders, data[found.start - 1])) {
        --found.start;
    }
    while (found.end < size && !strchr(borders, data[found.end])) {
        ++found.end;
    }
    return found;
}

// Few changes of bytes get past the parser, so most put one word, phrase or line in another's
// place.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    static const char *const borders[] = {" \n(){}[]<>,.:?", " \n,", "\n=,{}", "\n"};
    const uint32_t manner = seed % (DRIFT_COUNT(borders) + 1);
    if (size == 0 || manner == DRIFT_COUNT(borders)) {
        return LLVMFuzzerMutate(data, size, most);
    }
    const uint64_t choice = drift_hash_mix(seed);
    const piece from = piece_at(data, size, (uint32_t)choice % size, borders[manner]);
    const piece to = piece_at(data, size, (uint32_t)(choice >> 32) % size, borders[manner]);
    const size_t length = from.end - from.start;
    const size_t changed = size - (to.end - to.start) + length;
    if (length > LONGEST_PIECE || changed > most) {
        return LLVMFuzzerMutate(data, size, most);
    }
    uint8_t copy[LONGEST_PIECE];
    memcpy(copy, data + from.start, length);
    memmove(data + to.start + length, data + to.end, size - to.end);
    memcpy(data + to.start, copy, length);
    return changed;
}

static void format_twice(fuzz_source *source, bool compiles)
{
    drift_error error;
    drift_program_desc desc = fuzz_describe(source);
    drift_data once = drift_script_format(&desc, &error);
    fuzz_require(once.bytes || !compiles, "it compiles, but cannot be formatted");
    if (!once.bytes) {
        return;
    }
    fuzz_source formatted = {(const char *)once.bytes, once.size};
    desc = fuzz_describe(&formatted);
    drift_data twice = drift_script_format(&desc, &error);
    fuzz_require(twice.bytes, error.message);
    fuzz_require(twice.size == once.size && memcmp(twice.bytes, once.bytes, once.size) == 0,
                 "formatting it again changes it");
    drift_program *program = drift_program_compile(&desc, &error);
    fuzz_require(!program == !compiles, "formatting changes whether it compiles");
    drift_program_destroy(program);
    drift_data_release(&twice);
    drift_data_release(&once);
}

// With numbers, and then with worlds; the call refuses those that do not fit.
static void enter(drift_scripts *scripts, const char *name)
{
    drift_error error;
    drift_script_signature entry;
    drift_script_value arguments[DRIFT_SCRIPT_MAX_ARGUMENTS];
    if (!drift_scripts_find(scripts, name, &entry) ||
        entry.parameter_count > DRIFT_COUNT(arguments)) {
        return;
    }
    for (uint32_t pass = 0; pass < 1u + (entry.parameter_count > 0); ++pass) {
        for (uint32_t i = 0; i < entry.parameter_count; ++i) {
            arguments[i] = pass ? drift_script_handle(0) : drift_script_number(i + 2);
        }
        if (entry.task) {
            drift_scripts_spawn(scripts, name, arguments, entry.parameter_count, &error);
        } else {
            drift_scripts_call_for_text(scripts, name, arguments, entry.parameter_count, &error);
        }
    }
}

static void require_admitted(drift_state *state)
{
    drift_error error;
    drift_snapshot *saved = drift_snapshot_create(NULL);
    drift_snapshot *backup = drift_snapshot_create(NULL);
    fuzz_require(drift_state_audit(state, &error), error.message);
    drift_state_save(state, saved);
    fuzz_require(drift_state_admit(state, saved, backup, &error), error.message);
    drift_snapshot_destroy(backup);
    drift_snapshot_destroy(saved);
}

static void run(const drift_program *program, const drift_program_desc *desc)
{
    drift_error error;
    drift_scripts *scripts = fuzz_start(program);
    if (!scripts) {
        return;
    }
    const drift_script_task machine = drift_script_machine_create(scripts, NULL, &error);
    for (uint32_t i = 0; i < program->functions_count && i < MOST_CALLS; ++i) {
        enter(scripts, program->texts + program->functions[i].name);
    }
    for (uint32_t i = 0; i < program->types_count && i < 2 * MOST_CALLS; ++i) {
        const drift_script_record record =
            drift_script_record_create(scripts, program->texts + program->types[i].name, &error);
        drift_scripts_emit(scripts, record, &error);
        drift_script_machine_send(scripts, machine, record, &error);
    }
    fuzz_tick(scripts);
    require_admitted(drift_scripts_state(scripts));
    drift_scripts_reload(scripts, desc, &error);
    drift_scripts_tick(scripts, NULL);
    drift_scripts_destroy(scripts);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_error error;
    fuzz_source source = {(const char *)data, size};
    const drift_program_desc desc = fuzz_describe(&source);
    drift_program *program = drift_program_compile(&desc, &error);
    format_twice(&source, program);
    if (program) {
        drift_data text = drift_program_to_c(program, "fuzzed", &error);
        fuzz_require(text.bytes, error.message);
        drift_data_release(&text);
        run(program, &desc);
    }
    drift_program_destroy(program);
    return 0;
}
