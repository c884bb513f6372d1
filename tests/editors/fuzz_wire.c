// Bytes give the same messages and refusals, however they are cut on the way.
#include "base/hash.h"
#include "support/fuzz.h"
#include "tools/script/wire.h"

#include <stdlib.h>

static uint64_t hear(const uint8_t *data, size_t size, size_t piece)
{
    drift_wire wire = {0};
    drift_arena arena = {0};
    uint64_t heard = 0;
    for (size_t at = 0; at < size; at += piece) {
        const drift_json *message;
        drift_error error;
        drift_buffer_append(&wire.received, data + at, piece < size - at ? piece : size - at);
        for (drift_wire_status status;
             (status = drift_wire_take(&wire, &arena, &message, &error)) != DRIFT_WIRE_WAITING;) {
            heard = status == DRIFT_WIRE_MESSAGE ? drift_json_hash(message, heard)
                                                 : drift_hash_mix(heard + 1);
        }
    }
    drift_arena_release(&arena);
    drift_buffer_release(&wire.received);
    return heard;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (hear(data, size, size) != hear(data, size, 1 + size % 7)) {
        abort();
    }
    return 0;
}
