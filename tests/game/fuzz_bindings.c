#include "game/game.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

// What is read must be fit to prompt for, and be written in a form that reads back the same.
static void check_round_trip(drift_game *game)
{
    drift_buffer texts[2] = {0};
    drift_input_write(game, &texts[0]);
    const bool read = drift_input_read(game, texts[0].bytes, texts[0].size, NULL);
    drift_input_write(game, &texts[1]);
    if (!read || strcmp(texts[0].bytes, texts[1].bytes) != 0) {
        abort();
    }
    for (uint32_t i = 0; i < game->action_count * DRIFT_DEVICE_COUNT; ++i) {
        drift_game_prompt_on(game, 0, game->actions[i / DRIFT_DEVICE_COUNT].name,
                             i % DRIFT_DEVICE_COUNT);
    }
    drift_buffer_release(&texts[0]);
    drift_buffer_release(&texts[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_game_desc desc = drift_game_bare();
    desc.logger = &fuzz_quiet;
    drift_game *game = drift_game_create(&desc, NULL);
    drift_error error;
    if (drift_input_read(game, data, size, &error)) {
        check_round_trip(game);
    }
    drift_game_destroy(game);
    return 0;
}
