// A checkpoint's header lists its components, with their types, and then the state's other arrays,
// with their layouts. The body holds each component's entities and columns, and then those arrays.
#ifndef DRIFT_GAME_CHECKPOINT_H
#define DRIFT_GAME_CHECKPOINT_H

#include "base/archive.h"
#include "base/snapshot.h"
#include "drift/saving.h"

// Loads a checkpoint, and says whether that gave the very state that was saved.
bool drift_checkpoint_apply(drift_game *game, const char *name, drift_bytes bytes, bool *exact,
                            drift_error *error);

#endif
