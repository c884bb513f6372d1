#include "base/archive.h"
#include "game/fuzz_quest.h"

static bool load(drift_game *game, const uint8_t *data, size_t size)
{
    drift_error error;
    drift_buffer copy = {0};
    drift_buffer_append(&copy, data, size);
    // Or nothing would get past the checksum.
    drift_archive_seal(copy.bytes, size);
    const bool loaded = drift_checkpoint_read(game, "fuzz", copy.bytes, size, &error);
    drift_buffer_release(&copy);
    return loaded;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_quest(data, size, load);
    return 0;
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    fuzz_quest_sow(*count, *arguments, FUZZ_CHECKPOINT);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    return fuzz_mutate_in_place(data, size, most, seed);
}
