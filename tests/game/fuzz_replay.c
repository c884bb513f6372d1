#include "base/archive.h"
#include "game/fuzz_quest.h"

enum {
    MOST_TICKS = 40
};

static bool load(drift_game *game, const uint8_t *data, size_t size)
{
    drift_error error;
    drift_buffer copy = {0};
    drift_buffer_append(&copy, data, size);
    // Its keyframes keep their own checksums; what is in them is the checkpoint target's concern.
    drift_archive_seal(copy.bytes, size);
    drift_replay *replay = drift_replay_read(game, "fuzz", copy.bytes, size, &error);
    drift_buffer_release(&copy);
    if (!replay) {
        return false;
    }
    const uint32_t length = drift_min_u32(drift_replay_get_status(replay).length, MOST_TICKS);
    drift_replay_seek(replay, length, &error);
    drift_replay_seek(replay, length / 8, &error);
    drift_replay_step(replay, &error);
    drift_replay_destroy(replay);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_quest(data, size, load);
    return 0;
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    fuzz_quest_sow(*count, *arguments, FUZZ_REPLAY);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    return fuzz_mutate_in_place(data, size, most, seed);
}
