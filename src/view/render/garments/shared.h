// The records that the garments' two solvers work on: kernels.c, and the compute shaders. All but
// a job are texels of four floats, with indices as whole numbers.
#ifndef DRIFT_GARMENTS_SHARED_H
#define DRIFT_GARMENTS_SHARED_H

#include "view/render/shaders/shared.h"

// A garment's cloth is these sections, each with a texel for each particle, and then its links and
// its colours. A spare particle, which nothing moves, stands in for missing wings and tethers.
#define CLOTH_POSITION 0     // w is the inverse mass, and 0 if it is held
#define CLOTH_PAST 1         // a substep ago, in the wearer's present space
#define CLOTH_ANCHOR 2       // its skinned place at the end of the last advance's last step
#define CLOTH_ANCHOR_FRONT 3 // and normal
#define CLOTH_SKIN 4         // the same two, in the newest pose
#define CLOTH_SKIN_FRONT 5
#define CLOTH_LAG 6    // from its skinned place, a step ago
#define CLOTH_FACING 7 // the cloth's own normal
#define CLOTH_SHOWN 8
#define CLOTH_FRAMES 9      // three texels each: the matrix that its bound vertices blend
#define CLOTH_REST 12       // w is the inverse mass
#define CLOTH_REST_FRONT 13 // w is its tether
#define CLOTH_LIMITS 14     // reach, backstop, frontstop and the tether's length
#define CLOTH_NEIGHBORS 15  // two pairs, whose differences span the cloth there
#define CLOTH_DUAL_U 16     // these take a way at rest to its shares of those differences
#define CLOTH_DUAL_V 17
#define CLOTH_WAVES 18      // the cosine and sine of its place in each of two ripples
#define CLOTH_INFLUENCES 19 // INFLUENCE_TEXELS each
#define CLOTH_SECTIONS 23

#define INFLUENCE_TEXELS 4 // pairs of a joint and a weight, the heaviest first
#define MATRIX_TEXELS 3
// Its ends and wings; then its length, compliance, the sine of half its angle and bend compliance.
// No two of one colour share a particle. A colour's texel has its first link and its end.
#define LINK_TEXELS 2

// A garment's binding is BOUND_TEXELS for each vertex, and then SKINNED_TEXELS for each.
#define BOUND_PLACE 0 // for the particles' frames to act on; w is its share of cloth
#define BOUND_NORMAL 1
#define BOUND_TANGENT 2
#define BOUND_CORNERS 3 // three pairs of a particle and a weight
#define BOUND_TEXELS 5
#define SKINNED_TEXELS (1 + INFLUENCE_TEXELS) // its position first
#define VERTEX_WORDS 12                       // of a drift_vertex

// On the tape a job has its palette, a moment for each substep, and one for the newest pose.
#define MOMENT_CARRY 0    // a matrix from the wearer's last space to its next
#define MOMENT_FALL 3     // in a substep; w is the share of motion that damping leaves
#define MOMENT_WIND 4     // its way in a substep; w is the drag
#define MOMENT_WAVES 5    // weights for CLOTH_WAVES
#define MOMENT_PROGRESS 6 // from anchor to skin at its start and end; then the longest move
#define MOMENT_COLLIDERS 7
// Its start and radius; its axis and length; then how its radius grows along that, the tangent of
// its taper, and the square of its greater radius.
#define COLLIDER_TEXELS 3

#define EDGE_ON_DRAG 0.06f // as a share of that face on
// These keep what has collapsed, or cannot move, from dividing by zero.
#define TINY 1e-30f
#define LEAST_SQUARE 1e-12f // of a length
#define LEAST_GIVE 1e-9f    // of a sum of inverse masses
#define LEAST_FOLD 1e-3f    // of the square of the sum of two wings' normals
#define NO_LIMIT 1e6f
#define NO_BENDING 1e25f // as a compliance
#define JOBS_A_DISPATCH 64
#define THREADS_A_GROUP 64 // of the shaders that have a thread for each item

// What one advance does to one garment.
SHARED_STRUCT(garment_job)
{
    int cloth, particle_room, color_count, colors; // the first and last are texels
    int palette, moments, moment_texels, collider_count;
    int step_count, substeps, restarts, has_stops;
    int vertex_count, vertex_room;
    int most_steps, most_colors;    // in the first job of a dispatch, of any in it
    float stop_radius, square_rate; // of substeps
    float progress;                 // at the end of the last step
    float between;                  // the last two steps
    float fade, scale;
    float unused_first, unused_second;
    drift_vec4 unused[10]; // to the alignment of a uniform
};

#endif
