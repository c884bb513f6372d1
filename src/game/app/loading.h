// Decodes the pictures of a game's models in the background, while its window stays awake.
#ifndef DRIFT_GAME_LOADING_H
#define DRIFT_GAME_LOADING_H

#include "drift/errand.h"
#include "drift/game.h"

enum {
    DRIFT_DECODES_AT_ONCE = 8
};

typedef struct drift_decoding {
    drift_errand *errand; // NULL if this is free
    drift_model *model;
    const char *name;
    const struct drift_encoded_image *encoded;
} drift_decoding;

// Starts zeroed; or to pass by some models, with both of their numbers set.
typedef struct drift_loading {
    drift_decoding decodings[DRIFT_DECODES_AT_ONCE];
    uint32_t first_model, next_model, next_image;
    uint32_t done;
} drift_loading;

// Never waits. Sets `share` to 1 once nothing is left.
bool drift_loading_step(drift_loading *loading, drift_game *game, float *share, drift_error *error);
void drift_loading_release(drift_loading *loading);

#endif
