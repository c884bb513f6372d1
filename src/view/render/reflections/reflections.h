// The boxes that a frame is given, and the probes and grids that are baked for them.
#ifndef DRIFT_RENDER_REFLECTIONS_H
#define DRIFT_RENDER_REFLECTIONS_H

#include "base/pool.h"
#include "drift/surfaces.h"

// In the order that the shaders have them.
typedef enum drift_volume_kind {
    DRIFT_VOLUME_GRID,
    DRIFT_VOLUME_PROBE,
    DRIFT_VOLUME_MIRROR,
    DRIFT_VOLUME_BOX,
    DRIFT_VOLUME_DECAL, // these have a list of their own
    DRIFT_VOLUME_KINDS,
} drift_volume_kind;

// Its description's lengths and directions are scaled already, and in `axes`.
typedef struct drift_volume {
    drift_dvec3 center;
    drift_mat3 axes;
    drift_vec3 half_size;
    union {
        drift_probe_grid grid;
        drift_reflection_probe probe;
        drift_mirror mirror;
        drift_reflection_box box;
        drift_decal decal;
    };
    drift_texture panorama;
    drift_light_pattern image; // a decal's
    uint32_t bake;             // a grid's or a probe's, once the frame has begun
} drift_volume;

// What is kept of a grid or a probe. It is found again by the hash of what it was baked from.
typedef struct drift_bake {
    uint64_t key, kin;
    bool outdated;      // no sweep has begun since the key changed
    uint64_t last_used; // the frame after
    bool shown;         // its layer is filled
    float unit_nits;    // of a texel of 1 in that layer
    uint32_t next;      // face or probe
    uint32_t sweeps;    // that have ended
    float sweep_nits;   // as unit_nits, for the one under way

    drift_gpu_texture faces; // a probe's, while it bakes
    uint64_t grids_settled;  // as it was when the probe began

    drift_gpu_texture tiles[3]; // a grid's: being baked, the newest, and the one before
    float older_nits;
    float blend;      // from the one before to the newest
    bool replaces;    // its sweeps began while an earlier bake was shown
    bool holds_older; // which stays the one before, until they have all ended
} drift_bake;

// The sky has the first layer of the probes' texture, and each bake the one after its index.
typedef struct drift_reflections {
    DRIFT_ARRAY(drift_volume) volumes[DRIFT_VOLUME_KINDS];
    DRIFT_ARRAY(drift_bake) bakes;
    uint64_t grids_settled; // counts the times that one has had its last bounce
    drift_volume fitted_grid;
    bool has_fitted_grid;
    drift_pool ambients; // of drift_harmonics
    drift_fog fog;
    bool has_fog, has_had_decals;
} drift_reflections;

static inline drift_dvec3 drift_probe_eye(const drift_volume *volume)
{
    return drift_dvec3_offset(volume->center, drift_mat3_apply(volume->axes, volume->probe.offset));
}

// ---- volumes.c
// Warns, the first time, of something that is left out of a frame.
void drift_warn_of_refusal(drift_renderer *renderer, const drift_error *error);
// Forgets what the frame was given.
void drift_reflections_clear(drift_reflections *reflections);
void drift_reflections_release(drift_renderer *renderer);

// ---- bakes.c
void drift_bake_clear(drift_gpu *gpu, drift_bake *bake);
// For when what was planned was never drawn.
void drift_bakes_forget(drift_renderer *renderer);

#endif
