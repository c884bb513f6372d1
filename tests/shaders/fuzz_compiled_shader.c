#include "base/archive.h"
#include "game/shaders/compiled.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

#define ANY_EDITION "????????????????"

// It is given this build's edition and a right checksum, so that it gets past both.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = drift_allocate(NULL, size + 1, 1);
    const size_t length = strlen(ANY_EDITION);
    for (size_t i = 0; i < size; ++i) {
        bytes[i] = data[i];
        if (i + 1 >= length && memcmp(data + i + 1 - length, ANY_EDITION, length) == 0) {
            memcpy(bytes + i + 1 - length, drift_shader_edition, length);
        }
    }
    drift_archive_seal(bytes, size);
    drift_shader_code *code =
        drift_shader_unpack(NULL, "fuzz", (drift_bytes){bytes, size}, NULL, &(drift_error){0});
    size_t held = 0;
    for (uint32_t i = 0; code && i < DRIFT_SHADER_STAGES; ++i) {
        held +=
            code->stages[i].spirv_size + (code->stages[i].wgsl ? strlen(code->stages[i].wgsl) : 0);
    }
    if (held > size) {
        abort();
    }
    drift_free(NULL, code);
    drift_free(NULL, bytes);
    return 0;
}
