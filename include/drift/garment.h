// drift/garment.h: cloth that a skinned figure wears, moved for the picture alone.
//
// In each frame, pose the garments that will show, advance their set, and draw each one's mesh
// with its wearer's transform. The mesh is already skinned, so draw it with no palette. Nothing
// here is the simulation's state, and steady play allocates and creates nothing.
#ifndef DRIFT_GARMENT_H
#define DRIFT_GARMENT_H

#include "drift/render.h"
#include "drift/tailoring.h"

DRIFT_BEGIN_DECLARATIONS

// Garments that share their steps, and are solved together.
typedef struct drift_garment_set drift_garment_set;

DRIFT_HANDLE(drift_garment);

typedef struct drift_garment_stepping {
    uint32_t rate;     // steps a second; 60
    uint32_t substeps; // in each; more make fine cloth stretch less; 6
    // In one advance, which drops the time past them; 4. With 0 it takes up to a second's.
    uint32_t most_steps;
    drift_vec3 gravity; // 9.81 m/s^2 downward
    bool compute;       // true; false keeps to the processor, as a device with no compute does
} drift_garment_stepping;
drift_garment_stepping drift_garment_stepping_defaults(void);
extern const drift_schema drift_garment_stepping_schema;

// `stepping` may be NULL, for the defaults. Destroy the set before its renderer.
drift_garment_set *drift_garment_set_create(drift_renderer *renderer,
                                            const drift_garment_stepping *stepping,
                                            drift_error *error);
// With its garments and their meshes. NULL is ignored.
void drift_garment_set_destroy(drift_garment_set *set);
// Whether the GPU solves it.
bool drift_garment_set_computes(const drift_garment_set *set);
// Moves the garments that have been posed since the last advance; the others stay as they are, and
// cost nothing. It takes whole steps, and shows the cloth between the last two, on the pose as it
// is now. The GPU does this in the next frame, and takes several advances before that as one.
void drift_garment_set_advance(drift_garment_set *set, float seconds);

// Copies both, and refuses what drift_tailoring_check() does. Its first advance settles it at once.
drift_garment drift_garment_create(drift_garment_set *set, const drift_tailoring *tailoring,
                                   const drift_geometry *mesh, drift_error *error);
// With its mesh. Here and below, a null or stale handle does nothing, or gives null.
void drift_garment_destroy(drift_garment_set *set, drift_garment garment);
// The same for as long as the garment lives, which owns it.
drift_mesh drift_garment_get_mesh(const drift_garment_set *set, drift_garment garment);

typedef struct drift_garment_pose {
    const drift_joint_matrix *palette; // copied
    uint32_t joint_count;
    drift_affine transform; // the wearer's; none
    drift_vec3 wind;        // in the world, in metres a second; none
    bool teleported;        // false; true restarts the cloth however little the wearer has moved
} drift_garment_pose;
drift_garment_pose drift_garment_pose_defaults(void);

// Refuses a palette with too few joints and whatever is not finite, and then changes nothing.
bool drift_garment_set_pose(drift_garment_set *set, drift_garment garment,
                            const drift_garment_pose *pose, drift_error *error);
// May change in any frame. A refusal changes nothing.
bool drift_garment_set_fabric(drift_garment_set *set, drift_garment garment,
                              const drift_garment_fabric *fabric, drift_error *error);
// Writes up to `room` of its particles as they are shown, in the wearer's space, and returns how
// many it has. In a set that the GPU solves they never leave it, and this returns 0.
uint32_t drift_garment_get_particles(const drift_garment_set *set, drift_garment garment,
                                     drift_vec3 *positions, uint32_t room);

DRIFT_END_DECLARATIONS
#endif
