// What becomes of the chunks of a .drft that is baked again, which its model has no place for.
#ifndef DRIFT_TOOLS_BAKE_CARRIED_H
#define DRIFT_TOOLS_BAKE_CARRIED_H

#include "tools/bake/baker.h"

// Whether any of them refers to its meshes, which must then stay as they are.
bool drift_carried_pin_meshes(const drift_model *model);
// Says which are dropped, now that the model has been reshaped.
void drift_carried_warn(drift_baker *baker, const drift_model *model);
// Takes from a new file the outline and levels that were carried, if the options want none.
bool drift_carried_trim(drift_baker *baker, drift_data *file);

#endif
