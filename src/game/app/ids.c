// New ids come from the clock, so they are made outside a tick and enter it in a command.
#include "base/hash.h"
#include "drift/window.h"
#include "game/game.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

void drift_game_make_id(drift_game *game, char id[DRIFT_ID_SIZE])
{
    const double moment[] = {(double)time(NULL), drift_clock_seconds(), (double)(uintptr_t)game};
    const uint64_t high = drift_hash_bytes(moment, sizeof(moment), ++game->commands.ids_made);
    const uint64_t low = drift_hash_bytes(moment, sizeof(moment), high);
    // The form of a version 4 UUID.
    snprintf(id, DRIFT_ID_SIZE, "spawned:%08x-%04x-4%03x-%04x-%012" PRIx64, (unsigned)(high >> 32),
             (unsigned)(high >> 16 & 0xFFFF), (unsigned)(high & 0xFFF),
             (unsigned)(low >> 50 | 0x8000), low & UINT64_C(0xFFFFFFFFFFFF));
}
