#include "base/json.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

// Whatever text or number was read must write, and read back, as itself.
static void check_round_trip(drift_arena *arena, const drift_json *value)
{
    if (value->type == DRIFT_JSON_ARRAY || value->type == DRIFT_JSON_OBJECT) {
        for (uint32_t i = 0; i < value->count; ++i) {
            check_round_trip(arena, &value->items[i]);
        }
    }
    const bool text = value->type == DRIFT_JSON_STRING;
    if (!text && value->type != DRIFT_JSON_NUMBER) {
        return;
    }
    drift_buffer written = {0};
    if (text) {
        drift_json_write_string(&written, value->string);
    } else {
        drift_json_write_number(&written, value->number, false);
    }
    const drift_json *read = drift_json_parse(arena, "written", written.bytes, written.size, NULL);
    if (!read ||
        (text ? strcmp(read->string, value->string) != 0 : read->number != value->number)) {
        abort();
    }
    drift_buffer_release(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_arena arena = {0};
    drift_error error;
    const drift_json *root = drift_json_parse(&arena, "fuzz", data, size, &error);
    if (root) {
        check_round_trip(&arena, root);
    }
    drift_arena_release(&arena);
    return 0;
}
