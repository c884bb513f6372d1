#include "game/fuzz_quest.h"
#include "game/saving/persistence.h"

#include <inttypes.h>

// Puts a right checksum first, where it is found before any other.
static bool load(drift_game *game, const uint8_t *data, size_t size)
{
    drift_error error;
    drift_arena arena = {0};
    drift_buffer text = {0};
    const drift_json *save = drift_json_parse(&arena, "fuzz", data, size, &error);
    if (save && save->type == DRIFT_JSON_OBJECT && *data == '{') {
        drift_buffer_print(&text, "{\"checksum\": \"%016" PRIx64 "\",", drift_save_checksum(save));
    }
    drift_buffer_append(&text, data + (text.size > 0), size - (text.size > 0));
    const bool loaded =
        drift_save_read(game, "fuzz", text.bytes, text.size, DRIFT_SAVE_ACCEPT_PATCHES, &error);
    drift_buffer_release(&text);
    drift_arena_release(&arena);
    return loaded;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_quest(data, size, load);
    return 0;
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    fuzz_quest_sow(*count, *arguments, FUZZ_SAVE);
    return 0;
}
