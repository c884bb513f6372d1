// A figure of capsules in a cape, who stands, runs, turns and stops: for tests and benchmarks.
#ifndef DRIFT_TESTS_CAPED_H
#define DRIFT_TESTS_CAPED_H

#include "drift/garment.h"

enum {
    CAPED_JOINTS = 8,
    CAPED_LIMBS = 9,
};

extern const drift_garment_collider caped_limbs[CAPED_LIMBS];

drift_geometry caped_cape(uint32_t columns, uint32_t rows);
// With the limbs as its colliders. `sheet` may be NULL.
drift_tailoring caped_tailoring(const drift_geometry *mesh, const drift_geometry *sheet);
// It points at `palette`. The figure is at rest from 4 seconds on.
drift_garment_pose caped_pose(float time, drift_joint_matrix palette[CAPED_JOINTS]);

#endif
