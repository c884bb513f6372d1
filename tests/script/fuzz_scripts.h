// What the fuzz targets of scripts share: a source in memory, and a small, silent place to run it.
#ifndef DRIFT_TESTS_FUZZ_SCRIPTS_H
#define DRIFT_TESTS_FUZZ_SCRIPTS_H

#include "drift/script.h"
#include "support/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FUZZ_BUDGET = 20000,
    FUZZ_MEMORY = 1 << 20,
    FUZZ_TICKS = 4,
};

typedef struct fuzz_source {
    const char *bytes;
    size_t size;
} fuzz_source;

static inline void fuzz_require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        abort();
    }
}

// Both files have the same text, so a script can import itself under another name.
static inline bool fuzz_read(void *user, const char *path, const char **bytes, size_t *size,
                             drift_error *error)
{
    const fuzz_source *source = user;
    *bytes = source->bytes;
    *size = source->size;
    return strcmp(path, "a.drs") == 0 || strcmp(path, "b.drs") == 0 ||
           drift_fail(error, DRIFT_ERROR_FILE, "no such file");
}

static inline drift_program_desc fuzz_describe(fuzz_source *source)
{
    drift_program_desc desc = drift_program_defaults();
    desc.file = "a.drs";
    desc.read = fuzz_read;
    desc.user = source;
    desc.logger = &fuzz_quiet;
    return desc;
}

static inline drift_scripts *fuzz_start(const drift_program *program)
{
    drift_error error;
    drift_scripts_desc desc = drift_scripts_defaults();
    desc.budget = FUZZ_BUDGET;
    desc.memory = FUZZ_MEMORY;
    desc.logger = &fuzz_quiet;
    return drift_scripts_create(program, &desc, &error);
}

static inline void fuzz_tick(drift_scripts *scripts)
{
    for (uint32_t i = 0; i < FUZZ_TICKS; ++i) {
        drift_scripts_tick(scripts, NULL);
    }
}

#endif
