// The entry point that libFuzzer calls.
#ifndef DRIFT_TESTS_FUZZ_H
#define DRIFT_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
