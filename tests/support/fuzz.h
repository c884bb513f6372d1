// The entry point that libFuzzer calls.
#ifndef DRIFT_TESTS_FUZZ_H
#define DRIFT_TESTS_FUZZ_H

#include "drift/base.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void fuzz_ignore(void *user, drift_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static const drift_logger fuzz_quiet = {fuzz_ignore, NULL};

#endif
