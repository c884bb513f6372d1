// Triangles, listed or made from heights, in a tree of boxes that is built once.
#ifndef DRIFT_PHYSICS_MESH_H
#define DRIFT_PHYSICS_MESH_H

#include "sim/physics/collision/probe.h"
#include "sim/physics/collision/shared.h"

typedef struct drift_mesh_triangle {
    drift_vec3 corners[3];
    drift_vec3 normal;
} drift_mesh_triangle;

typedef struct drift_mesh_node {
    drift_bounds bounds;
    uint32_t first; // of its triangles, or of its two children
    uint16_t count; // of triangles in a row; 0 unless it is a leaf
    uint16_t rows;  // 1 unless it is a heightfield's
} drift_mesh_node;

typedef struct drift_height_grid {
    float *heights; // NULL unless the mesh is a heightfield, which has no `triangles`
    uint32_t columns, rows;
    drift_vec2 spacing;
} drift_height_grid;

struct drift_collision_mesh {
    drift_shared shared;
    drift_height_grid grid;
    drift_mesh_triangle *triangles;
    drift_mesh_node *nodes; // the root comes first
    uint32_t triangle_count, node_count;
};

// An empty mesh, of which the caller has one share.
drift_collision_mesh *drift_mesh_start(const drift_allocator *allocator);
bool drift_triangles_check(const drift_vec3 *positions, uint32_t vertex_count,
                           const uint32_t *indices, uint32_t index_count, drift_error *error);
// A cell's two triangles are numbered from twice the index of its first height.
void drift_height_grid_triangle(const drift_height_grid *grid, uint32_t number,
                                drift_vec3 corners[3]);

// Visits the triangles that the probe may meet, relative to its origin.
void drift_mesh_probe(const drift_collision_mesh *mesh, drift_dvec3 position, drift_quat rotation,
                      const drift_probe *probe, drift_convex_visitor *visit, void *user);

#endif
