#include "base/archive.h"
#include "game/fuzz_quest.h"
#include "game/game.h"

#include <string.h>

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

static drift_game *start_scripted(void)
{
    drift_game_desc desc = drift_game_defaults();
    desc.scene = DRIFT_SOURCE_FOLDER "/tests/game/edited";
    desc.scripting = drift_scripting_defaults();
    desc.logger = &fuzz_quiet;
    return drift_game_create(&desc, NULL);
}

static bool holds_files(const uint8_t *data, size_t size)
{
    static const char key[] = "\"files\"";
    bool holds = false;
    for (size_t i = 0; !holds && i + strlen(key) <= size; ++i) {
        holds = data[i] == '"' && memcmp(data + i, key, strlen(key)) == 0;
    }
    return holds;
}

// One that is taken gives the game its own scripts, so each has a new game.
static void fuzz_scripted(const uint8_t *data, size_t size)
{
    drift_game *game = start_scripted();
    const uint64_t before = drift_state_fingerprint(game->state);
    if (!load(game, data, size) && drift_state_fingerprint(game->state) != before) {
        abort();
    }
    drift_game_step(game, NULL);
    drift_game_restart(game, &(drift_error){0});
    drift_game_destroy(game);
}

// With a second edition of its script, as if that had been saved in mid-play.
static void sow_edited(const char *path)
{
    drift_game *game = start_scripted();
    drift_recorder *recorder = drift_recorder_create(game, 0, NULL);
    for (uint32_t tick = 0; tick < MOST_TICKS / 4; ++tick) {
        if (tick == MOST_TICKS / 8) {
            drift_files_add(game, "rules.drs", drift_files_find(game, "rules.drs")->text,
                            ++game->files.edition);
        }
        drift_recorder_step(recorder, NULL);
    }
    drift_recorder_save(recorder, path, &(drift_error){0});
    drift_recorder_destroy(recorder);
    drift_game_destroy(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (holds_files(data, size)) {
        fuzz_scripted(data, size);
    } else {
        fuzz_quest(data, size, load);
    }
    return 0;
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    fuzz_quest_sow(*count, *arguments, FUZZ_REPLAY);
    char path[FILENAME_MAX];
    if (fuzz_seed_path(path, *count, *arguments, "edited")) {
        sow_edited(path);
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    return fuzz_mutate_in_place(data, size, most, seed);
}
