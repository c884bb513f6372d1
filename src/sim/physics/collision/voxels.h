// A mesh as a grid of cubic cells. Points are measured in cells from the grid's corner.
#ifndef DRIFT_PHYSICS_VOXELS_H
#define DRIFT_PHYSICS_VOXELS_H

#include "base/array.h"
#include "drift/physics.h"

typedef DRIFT_ARRAY(drift_vec3) drift_point_list;

// The cells from `low` up to, but not including, `high`.
typedef struct drift_cell_box {
    uint32_t low[3], high[3];
} drift_cell_box;

typedef struct drift_voxels {
    const drift_decomposition_desc *mesh;
    drift_vec3 origin; // in metres
    float cell;
    drift_cell_box all;
    uint8_t *cells;
    uint32_t solid_count;
} drift_voxels;

enum {
    DRIFT_CELL_OUTSIDE = 2
};

// A cell is solid if a triangle touches it, or if no path clear of those leads to it from outside.
// The mesh has been checked, and must outlive the result, whose `cells` the caller frees.
drift_voxels drift_voxelize(const drift_decomposition_desc *mesh, drift_bounds bounds);
// Adds points whose hull is that of as much of the mesh's solid as lies in the box.
void drift_voxels_surface(const drift_voxels *grid, drift_cell_box box, drift_point_list *points);

static inline uint32_t drift_cell_index(const drift_voxels *grid, uint32_t x, uint32_t y,
                                        uint32_t z)
{
    return (z * grid->all.high[1] + y) * grid->all.high[0] + x;
}

static inline bool drift_cell_is_solid(const drift_voxels *grid, uint32_t x, uint32_t y, uint32_t z)
{
    return grid->cells[drift_cell_index(grid, x, y, z)] != DRIFT_CELL_OUTSIDE;
}

#endif
