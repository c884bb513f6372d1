// What the parts of tailoring share.
#ifndef DRIFT_CONTENT_TAILOR_H
#define DRIFT_CONTENT_TAILOR_H

#include "base/arena.h"
#include "drift/tailoring.h"

// The triangles between a tailoring's particles, each with some area.
typedef struct drift_sheet {
    uint32_t (*triangles)[3];
    uint32_t count;
} drift_sheet;

// The place among the particles, as they were bound.
static inline drift_vec3 drift_binding_place(const drift_garment_binding *binding,
                                             const drift_garment_particle *particles)
{
    drift_vec3 place = {0, 0, 0};
    for (uint32_t i = 0; i < 3; ++i) {
        place = drift_vec3_add_scaled(place, particles[binding->particles[i]].position,
                                      binding->weights[i]);
    }
    return place;
}

static inline float drift_distance_between(drift_vec3 a, drift_vec3 b)
{
    return drift_vec3_length(drift_vec3_subtract(a, b));
}

// Refuses all but skinned triangles. `name` says which geometry it is.
bool drift_garment_check_geometry(const drift_geometry *geometry, const char *name,
                                  drift_error *error);
bool drift_garment_check_count(uint32_t count, uint32_t most, const void *items, const char *name,
                               drift_error *error);
// Fills the bindings. It refuses a mesh with no vertex near the sheet.
bool drift_tailor_bind(drift_tailoring *tailoring, drift_sheet sheet,
                       const drift_tailoring_desc *desc, drift_arena *scratch, drift_error *error);

#endif
