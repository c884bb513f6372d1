#include "game/app/input_script.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_game_desc desc = drift_game_bare();
    desc.logger = &fuzz_quiet;
    drift_game *game = drift_game_create(&desc, NULL);
    drift_input_script script = {0};
    drift_error error;
    if (drift_input_script_parse(&script, game, "fuzz.json", (drift_bytes){data, size}, &error)) {
        drift_input input = {0};
        for (int tick = 0; tick < 3; ++tick) {
            drift_input_script_apply(&script, game, tick, &input);
            drift_game_take_commands(game, &input);
            drift_game_step(game, &input);
        }
    }
    drift_arena_release(&script.arena);
    drift_game_destroy(game);
    return 0;
}
