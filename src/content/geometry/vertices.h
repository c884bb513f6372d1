// What the geometry functions and the model readers share.
#ifndef DRIFT_CONTENT_GEOMETRY_VERTICES_H
#define DRIFT_CONTENT_GEOMETRY_VERTICES_H

#include "drift/geometry.h"

// `v` at unit length, however long or short it is, or `fallback` if it is zero or not finite.
static inline drift_vec3 drift_direction_or(drift_vec3 v, drift_vec3 fallback)
{
    const double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    if (!(length > 0 && length <= DBL_MAX)) {
        return fallback;
    }
    const double scale = 1 / length;
    return drift_vec3_make((float)(v.x * scale), (float)(v.y * scale), (float)(v.z * scale));
}

static inline bool drift_vec3_is_zero(drift_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline uint32_t drift_topology_corners(drift_topology topology)
{
    return topology == DRIFT_TRIANGLES ? 3 : topology == DRIFT_LINES ? 2 : 1;
}

// The parts of drift_geometry_check(), for work that goes in steps.
bool drift_geometry_check_counts(const drift_geometry *geometry, drift_error *error);
bool drift_geometry_check_indices(const drift_geometry *geometry, uint32_t first, uint32_t end,
                                  drift_error *error);
bool drift_geometry_check_positions(const drift_geometry *geometry, uint32_t first, uint32_t end,
                                    drift_error *error);

// The direction of `v` within the plane of the unit `normal`, or zero if it has next to none.
drift_vec3 drift_direction_in_plane(drift_vec3 v, drift_vec3 normal);
// The unit normal of the triangle at three `indices`, or +Y if it has no area.
drift_vec3 drift_triangle_normal(const drift_vec3 *positions, const uint32_t *indices);
// What `basis` does to normals, but for their lengths. It exists even for a flattening basis.
drift_mat3 drift_normal_basis(drift_mat3 basis);
// Swaps the fronts and backs of triangles.
void drift_reverse_winding(uint32_t *indices, uint32_t index_count);

// A new array of the items that `sources` picks, or the first `count` if it is NULL. No `items`
// give NULL.
void *drift_gather(const drift_allocator *allocator, const void *items, size_t item_size,
                   const uint32_t *sources, uint32_t count);
drift_geometry drift_geometry_copy(const drift_geometry *geometry,
                                   const drift_allocator *allocator);
// Turns and stretches one vertex's normal and tangent as `basis` does its surface.
void drift_geometry_turn_vertex(drift_geometry *geometry, uint32_t vertex, drift_mat3 basis);
// Brings normals to unit length; one that is zero or not finite is taken from its triangles.
void drift_geometry_mend_normals(drift_geometry *geometry);

// The functions below renumber vertices. Each returns the old number of every new vertex, for
// arrays that are kept elsewhere; free it with the geometry's allocator.

// Splits vertices until the corners at each agree on `values`, of which there is one an index, and
// moves each vertex's value to the front. With no `values`, every corner gets its own vertex.
uint32_t *drift_geometry_split(drift_geometry *geometry, drift_vec4 *values);
// For triangles. `share` lets those in one plane keep their common vertices.
uint32_t *drift_geometry_split_for_normals(drift_geometry *geometry, bool share);
// For triangles with normals.
uint32_t *drift_geometry_split_for_tangents(drift_geometry *geometry, uint32_t uv_set);

#endif
