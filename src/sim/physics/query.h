// Searching a world for the convex pieces near a place or along a path.
#ifndef DRIFT_PHYSICS_QUERY_H
#define DRIFT_PHYSICS_QUERY_H

#include "sim/physics/world.h"

// A sweep passes whatever it would sink into by less than this, and so slides over seams.
#define DRIFT_GRAZE 0.001f

enum {
    DRIFT_ALL_ROLES = 0xFF
};

typedef struct drift_filter {
    uint32_t roles; // a bit for each drift_role
    drift_body ignore[2];
    uint32_t ignore_layers, only_layers;
    drift_body mover; // if not null, only what this body would meet is found
    bool ignore_bullets;
} drift_filter;

// The piece is relative to the probe's origin. Bodies come in no fixed order.
typedef void drift_piece_visitor(void *user, uint32_t slot, const drift_convex *piece);

void drift_visit_pieces(const drift_world *world, const drift_filter *filter,
                        const drift_probe *probe, drift_piece_visitor *visitor, void *user);

typedef struct drift_first_hit {
    uint32_t slot; // or none
    float fraction;
    drift_vec3 point, normal;
} drift_first_hit;
#define DRIFT_NO_HIT ((drift_first_hit){.slot = DRIFT_NO_INDEX, .fraction = 1})

typedef struct drift_seeker {
    const drift_convex *mover; // NULL for a ray from the origin
    drift_vec3 translation;
    bool buried_hits;
    drift_first_hit first;
} drift_seeker;
// Visitors that take a seeker.
drift_piece_visitor drift_ray_piece, drift_sweep_piece;

bool drift_find_ray(const drift_world *world, const drift_filter *filter, drift_dvec3 origin,
                    drift_vec3 translation, drift_hit *hit);
// `mover` is no triangle, and is relative to `origin`. What it overlaps at the start stops it only
// if it would go deeper, unless `buried_hits` is set.
bool drift_find_sweep(const drift_world *world, const drift_filter *filter, drift_dvec3 origin,
                      const drift_convex *mover, drift_vec3 translation, bool buried_hits,
                      drift_hit *hit);

bool drift_cast_is_sound(const drift_cast *cast);
drift_filter drift_cast_filter(const drift_cast *cast);
// If not, the logger hears why.
bool drift_query_shape_is_sound(const drift_world *world, const drift_shape *shape,
                                drift_quat rotation);

#endif
