// Triangles in a tree of boxes that is built once.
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
    uint32_t count; // 0 unless it is a leaf
} drift_mesh_node;

struct drift_collision_mesh {
    drift_shared shared;
    drift_mesh_triangle *triangles;
    drift_mesh_node *nodes; // the root comes first
    uint32_t triangle_count, node_count;
};

// Visits the triangles that the probe may meet, relative to its origin.
void drift_mesh_probe(const drift_collision_mesh *mesh, drift_dvec3 position, drift_quat rotation,
                      const drift_probe *probe, drift_convex_visitor *visit, void *user);

#endif
