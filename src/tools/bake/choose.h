// Finding a folder's best model, and the files that hold a model's detail levels.
#ifndef DRIFT_TOOLS_BAKE_CHOOSE_H
#define DRIFT_TOOLS_BAKE_CHOOSE_H

#include "tools/bake/baker.h"

// If the baker's `input` is a folder, makes it a model in that.
bool drift_baker_choose_input(drift_baker *baker);
// Those beside the input that are coarser than it, from finer to coarser. Returns how many.
uint32_t drift_baker_find_levels(drift_baker *baker, const char *paths[DRIFT_BAKE_MOST_LEVELS]);

#endif
