// Whether one mesh is a copy of another. They are compared corner by corner, and not by vertices,
// since rounding may have let two copies weld differently.
#ifndef DRIFT_TOOLS_BAKE_LIKENESS_H
#define DRIFT_TOOLS_BAKE_LIKENESS_H

#include "drift/model.h"

typedef struct drift_landmark {
    uint32_t nth, corner; // of the mesh's primitives, and of its indices
} drift_landmark;

typedef struct drift_likeness {
    const drift_model *model;
    const drift_model_mesh *mesh;
    uint64_t exact;  // a hash of all that it is
    uint64_t family; // and of what placing it would not change
    bool placeable;  // whether a copy that was placed may stand in for it
    drift_dvec3 center;
    float spread, radius; // the root mean square of its corners' distances, and the greatest
    float proportions[2]; // which tell most meshes of a family apart at a glance
    drift_landmark farthest, widest;
} drift_likeness;

drift_likeness drift_likeness_of(const drift_model *model, uint32_t mesh);

// For two of a family. If false, they are not alike.
static inline bool drift_likeness_is_near(const drift_likeness *a, const drift_likeness *b)
{
    const float slack = 0.02f;
    return fabsf(a->proportions[0] - b->proportions[0]) <= slack &&
           fabsf(a->proportions[1] - b->proportions[1]) <= slack;
}

// For two of a family: finds what takes `original` to `copy`. `stretch` is the metres in a unit of
// the copy.
bool drift_likeness_fit(const drift_likeness *original, const drift_likeness *copy, float stretch,
                        drift_affine *placing);

#endif
