#include "base/storage/value_file.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

// Only what a store would itself have written may pass, as a file or as a file's name.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_arena arena = {0};
    const char *text = drift_arena_copy_text(&arena, size ? (const char *)data : "", size);
    drift_error error;
    const char *value = drift_value_read("fuzz", (drift_bytes){(const void *)text, size}, &error);
    if (value) {
        char header[DRIFT_VALUE_HEADER_SIZE];
        drift_value_header(header, value, strlen(value));
        if (strlen(header) + strlen(value) != size || memcmp(header, text, strlen(header)) != 0) {
            abort();
        }
    }
    char key[DRIFT_STORE_MAX_KEY_SIZE + 1];
    if (drift_value_key(key, text) && strpbrk(text, "/\\:ABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
        abort();
    }
    drift_arena_release(&arena);
    return 0;
}
