// Fat boxes, and the trees that hold them.
#ifndef DRIFT_PHYSICS_BROADPHASE_H
#define DRIFT_PHYSICS_BROADPHASE_H

#include "sim/physics/world.h"

// Gives a body a new fat box, and has the next step seek its pairs.
void drift_cover_afresh(drift_world *world, uint32_t slot);
// The same, but only if it is about to leave the box that it has.
void drift_cover(drift_world *world, uint32_t slot);
void drift_uncover(drift_world *world, uint32_t slot);
// Makes the trees agree with a restored state.
void drift_mend_trees(drift_world *world);
// Tightens the tree round the bodies that have moved. It may run beside any work that needs no
// tree.
void drift_settle_moved(drift_world *world);

#endif
