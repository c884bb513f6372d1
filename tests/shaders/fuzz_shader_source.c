#include "support/fuzz.h"
#include "tools/shaders/compiler.h"

#include <stdlib.h>
#include <string.h>

// What passes is plain text that has a function for the engine to call.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_arena arena = {0};
    const char *text =
        drift_shader_check_source(&arena, "fuzz", (drift_bytes){data, size}, &(drift_error){0});
    if (text && (strchr(text, '\r') || !strstr(text, "inout"))) {
        abort();
    }
    drift_arena_release(&arena);
    return 0;
}
