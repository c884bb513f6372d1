// Sets of garments, as the renderer keeps them.
#ifndef DRIFT_RENDER_GARMENTS_H
#define DRIFT_RENDER_GARMENTS_H

#include "drift/garment.h"
#include "view/render/garments/kernels.h"
#include "view/render/renderer.h"

// What one joint carries, as it was bound.
typedef struct drift_garment_joint {
    drift_bounds box;
    float margin; // by which that may stray
} drift_garment_joint;

// A place and a turn, with no scale.
typedef struct drift_wearer {
    drift_dvec3 origin;
    drift_quat rotation;
} drift_wearer;

typedef struct drift_garment_entry {
    garment_job job; // of which weaving fills the parts that never change
    drift_mesh mesh;
    drift_garment_fabric fabric;
    drift_arena memory; // holds the arrays that the GPU never takes
    uint32_t particle_count, joint_count, scale_joint;
    drift_garment_joint *joints;
    drift_garment_collider *colliders;
    float bulge; // the most by which a vertex leaves its particles' box

    uint32_t cloth_texels;
    drift_vec4 *cloth, *binding; // these three are NULL once the GPU has them
    drift_vertex *vertices;
    drift_vec3 *positions; // for the processor's solver
    drift_gpu_buffer binding_buffer;

    // The newest pose. The cloth works at the size at which it was bound, so the palette's own
    // scale is taken out of it, and put into `shape`.
    drift_joint_matrix *palette;
    drift_wearer wearer;
    drift_mat3 shape; // applies before the wearer's rotation
    drift_vec3 wind;
    bool posed, due; // since the last advance; and by an advance that has not been solved
    bool restarts, started;

    // At the end of the last step.
    drift_wearer stepped_wearer;
    drift_vec3 *stepped_ends; // two for each collider
    float age;                // since it was restarted
    float ripples[2];         // their phases
} drift_garment_entry;

struct drift_garment_set {
    drift_renderer *renderer;
    drift_garment_stepping stepping;
    drift_pool garments;
    double leftover;                  // of a step, by which the cloth is behind
    double owed;                      // seconds that have not been scheduled yet
    size_t cloth_texels, tape_texels; // that its garments need
    DRIFT_ARRAY(garment_job) jobs;    // for those that are due, in their order
    DRIFT_ARRAY(drift_vec4) tape;

    drift_pass pass; // null if the processor solves it
    drift_gpu_layout set_layout, dress_layout, move_layout;
    drift_gpu_pipeline solve, dress, move;
    drift_frame_buffer job_buffer, tape_buffer;
    drift_gpu_buffer cloth;
    uint32_t cloth_room, cloth_used; // in texels
};

enum {
    DRIFT_MOST_CLOTH_TEXELS = (128 << 20) / sizeof(drift_vec4) // as every GPU can bind
};

// For walking slots below garments.generations.count: NULL unless it is to be moved.
static inline drift_garment_entry *drift_garment_due(const drift_garment_set *set, uint32_t slot)
{
    drift_garment_entry *garment = drift_pool_at(&set->garments, slot);
    return garment && garment->due ? garment : NULL;
}

static inline size_t drift_binding_bytes(const drift_garment_entry *garment)
{
    return (size_t)garment->job.vertex_room * (BOUND_TEXELS + SKINNED_TEXELS) * sizeof(drift_vec4);
}

// NULL if its owner has been careless, and destroyed or resized it.
static inline drift_mesh_entry *drift_garment_mesh(const drift_garment_set *set,
                                                   const drift_garment_entry *garment)
{
    drift_mesh_entry *mesh =
        drift_pool_find(&set->renderer->meshes, garment->mesh.slot, garment->mesh.generation);
    return mesh && mesh->index_count > 0 && (int)mesh->vertex_count == garment->job.vertex_count
               ? mesh
               : NULL;
}

// ---- set.c
// Readies the mesh of each garment that is due, and returns whether any is.
bool drift_garments_begin_rewrites(drift_garment_set *set);

// ---- weave.c
// Lays out a tailoring that has been checked, for a garment that has its packed vertices.
void drift_garment_weave(drift_garment_entry *garment, const drift_tailoring *tailoring,
                         const drift_geometry *mesh);

// ---- schedule.c
// The most of the tape that one advance can need for it.
size_t drift_garment_tape_texels(const drift_garment_set *set, const drift_garment_entry *garment);
// Spends the time that is owed, and fills the jobs and the tape.
void drift_garments_schedule(drift_garment_set *set);
// They hold whatever the cloth could do in its newest pose.
drift_bounds drift_garment_bounds(const drift_garment_entry *garment);

// ---- compute.c
bool drift_garments_start_compute(drift_garment_set *set, drift_error *error);
void drift_garments_stop_compute(drift_garment_set *set);

#endif
