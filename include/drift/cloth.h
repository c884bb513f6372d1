// drift/cloth.h: sheets that hang, drape and blow about in a world. For the `cloth` component, see
// drift/cloth_component.h.
//
// They are in the world's state, and give the same bits on every machine and with any number of
// threads. Casts and sensors miss them. A null or stale handle is ignored, and reads as zero.
#ifndef DRIFT_CLOTH_H
#define DRIFT_CLOTH_H

#include "drift/physics.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_cloths drift_cloths;
DRIFT_HANDLE(drift_cloth);

// The limits of one sheet.
#define DRIFT_CLOTH_MAX_SIZE 1000.0 // metres from its position, along each axis
#define DRIFT_CLOTH_MAX_SPEED 100.0 // m/s; a point is held to it
enum {
    DRIFT_CLOTH_MAX_VERTICES = 1 << 16,
    DRIFT_CLOTH_MAX_INDICES = 6 * DRIFT_CLOTH_MAX_VERTICES,
};

// For pins that follow something other than a body: says where it now is, or that it has gone.
typedef bool drift_cloth_locator(void *user, uint64_t carrier, drift_dvec3 *position,
                                 drift_quat *rotation);

// All the sheets of a world, which has one such set at most and must outlive it. `locate` may be
// NULL.
drift_cloths *drift_cloths_create(drift_world *world, drift_cloth_locator *locate, void *user,
                                  drift_error *error);
void drift_cloths_destroy(drift_cloths *cloths);
// Advances one tick; call it after drift_world_step(). Each sheet is a job for the world's threads.
// Allocates only when the sheets outgrow their largest size so far.
void drift_cloths_step(drift_cloths *cloths);

typedef struct drift_fabric {
    float density;   // 0.2 kg/m^2
    float stretch;   // 0 m/N: the share by which it lengthens under a newton on each metre of width
    float stiffness; // 0.0001 N m, against bending; canvas has 0.001, and card 0.1
    float damping;   // 0.1; the share of its velocity that it loses each second
    float drag, lift; // 1 each: coefficients of the air's force along the flow, and across it
    float thickness;  // 0.02; its points keep this far from bodies
    float friction;   // 0; a pair takes the geometric mean
    float push;       // 0, up to 1: the share of its impulses that bodies feel, in the next tick
    // 0, for none. Its points keep this far from each other, but for those that were made no
    // farther apart. About the length of an edge keeps its layers from crossing.
    float self_distance;
    uint32_t substeps;     // 8 a tick, each one pass of the solver; more make it firmer
    uint32_t layers, mask; // 1 and all, as a body has them
} drift_fabric;

// In the XY plane, centred and facing +Z. Its vertices go in rows, from the top left.
typedef struct drift_cloth_grid {
    drift_vec2 size;        // 1
    uint32_t columns, rows; // of vertices; 21, and at least 2
} drift_cloth_grid;
// Refuses a field out of its range, and too many vertices.
bool drift_cloth_grid_check(const drift_cloth_grid *grid, drift_error *error);
static inline uint32_t drift_cloth_grid_indices(const drift_cloth_grid *grid)
{
    return 6 * (grid->columns - 1) * (grid->rows - 1);
}
// Writes a position for each vertex, and that many indices.
void drift_cloth_grid_fill(const drift_cloth_grid *grid, drift_vec3 *positions, uint32_t *indices);

typedef struct drift_cloth_desc {
    drift_dvec3 position;
    drift_quat rotation; // none; any length but zero
    drift_cloth_grid grid;
    // None; else these triangles are its shape at rest, in place of the grid. They are copied.
    // Vertices that are in one place move as one point, and triangles with no area are dropped.
    const drift_vec3 *positions;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    drift_fabric fabric;
} drift_cloth_desc;
drift_cloth_desc drift_cloth_defaults(void);

// A refusal gives the null handle and changes nothing.
drift_cloth drift_cloth_create(drift_cloths *cloths, const drift_cloth_desc *desc,
                               drift_error *error);
void drift_cloth_destroy(drift_cloths *cloths, drift_cloth cloth);
// 0 unless it is alive.
uint32_t drift_cloth_vertices(const drift_cloths *cloths, drift_cloth cloth);
// In kilograms.
float drift_cloth_mass(const drift_cloths *cloths, drift_cloth cloth);

// Zero for a vertex that it does not have.
drift_dvec3 drift_cloth_position(const drift_cloths *cloths, drift_cloth cloth, uint32_t vertex);
drift_vec3 drift_cloth_velocity(const drift_cloths *cloths, drift_cloth cloth, uint32_t vertex);
// The vertex that is nearest to a place in the world, and of equal ones the first.
uint32_t drift_cloth_nearest(const drift_cloths *cloths, drift_cloth cloth, drift_dvec3 position);
// For drawing: writes each vertex's position and smooth normal, in world axes, between the tick
// before last (0) and the last (1). Returns the place that the positions are measured from.
drift_dvec3 drift_cloth_read(const drift_cloths *cloths, drift_cloth cloth, float blend,
                             drift_vec3 *positions, drift_vec3 *normals);

// Each of the rest refuses a value that is out of range, and then changes nothing.

typedef struct drift_pin {
    uint32_t vertex;
    drift_dvec3 position; // in the world; the vertex goes there over the next step
    // If one of these is not zero, the pin moves with it, and lets go once it has gone. The sheet
    // does not pull on it.
    drift_body body;
    uint64_t carrier; // for the locator
} drift_pin;
// To move a pin, pin its vertex again. When all of a sheet's pins jump faster than its greatest
// speed, it is teleported with them.
bool drift_cloth_pin(drift_cloths *cloths, drift_cloth cloth, const drift_pin *pin,
                     drift_error *error);
bool drift_cloth_release(drift_cloths *cloths, drift_cloth cloth, uint32_t vertex,
                         drift_error *error);
// Shares an impulse, in newton seconds, among the free points within `radius` of a place.
bool drift_cloth_push(drift_cloths *cloths, drift_cloth cloth, drift_vec3 impulse,
                      drift_dvec3 center, float radius, drift_error *error);
// The air starts still. `gusts`, up to 1, is the share by which the wind swells, drops and eddies.
bool drift_cloth_set_wind(drift_cloths *cloths, drift_cloth cloth, drift_vec3 wind, float gusts,
                          drift_error *error);
bool drift_cloth_set_fabric(drift_cloths *cloths, drift_cloth cloth, const drift_fabric *fabric,
                            drift_error *error);

DRIFT_END_DECLARATIONS
#endif
