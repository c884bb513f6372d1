// The processor's solver, which takes eight particles, links or vertices at a time.
#ifndef DRIFT_GARMENTS_KERNELS_H
#define DRIFT_GARMENTS_KERNELS_H

#include "view/render/garments/shared.h"

typedef struct drift_garment_work {
    garment_job job;
    const drift_vec4 *tape, *binding;
    drift_vec4 *cloth;
    drift_vec3 *positions; // with room for one more than the job's vertex_room
    uint32_t *vertices;    // VERTEX_WORDS each
} drift_garment_work;

// Both give the same bits.
void drift_garment_solve_portable(const drift_garment_work *work);
void drift_garment_solve_avx2(const drift_garment_work *work);

#endif
