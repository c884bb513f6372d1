// What the fuzz targets of stored games share.
#ifndef DRIFT_TESTS_GAME_FUZZ_QUEST_H
#define DRIFT_TESTS_GAME_FUZZ_QUEST_H

#include "game/quest.h"
#include "support/fuzz.h"

#include <stdlib.h>

// Whatever `load` accepts must play and be saved again, and whatever it refuses must change
// nothing. The input's size chooses the version of the game, so that both are tried.
static inline void fuzz_quest(const uint8_t *data, size_t size,
                              bool (*load)(drift_game *game, const uint8_t *data, size_t size))
{
    drift_game_desc desc = quest_describe(size % 4 == 3);
    desc.scene = DRIFT_SOURCE_FOLDER "/tests/fixtures/quest.json";
    desc.logger = &fuzz_quiet;
    drift_game *game = drift_game_create(&desc, NULL);
    const uint64_t before = drift_state_fingerprint(drift_game_state(game));
    if (!load(game, data, size) && drift_state_fingerprint(drift_game_state(game)) != before) {
        abort();
    }
    for (uint32_t tick = 0; tick < 3; ++tick) {
        const drift_input input = quest_input(19 + tick);
        drift_game_step(game, &input);
    }
    drift_error error;
    drift_data save = drift_save_write(game, &error);
    drift_data_release(&save);
    drift_game_restart(game, NULL);
    drift_game_step(game, NULL);
    drift_game_destroy(game);
}

#endif
