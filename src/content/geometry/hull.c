// The convex hull of some points, wrapped as the physics wraps it.
#include "base/wrap.h"
#include "content/geometry/vertices.h"

drift_geometry drift_geometry_hull(const drift_allocator *allocator, const drift_vec3 *points,
                                   uint32_t count, drift_error *error)
{
    drift_geometry hull = {.allocator = allocator};
    for (uint32_t i = 0; i < count; ++i) {
        if (!drift_vec3_finite(points[i])) {
            drift_fail(error, DRIFT_ERROR_ARGUMENT, "hull.points[%u] must be finite", i);
            return hull;
        }
    }
    drift_wrapping wrapping;
    if (!drift_wrap_points(allocator, points, count, &wrapping)) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "the hull is degenerate: its %u points enclose no volume", count);
        return hull;
    }
    hull.vertex_count = wrapping.vertex_count;
    hull.index_count = 3 * wrapping.triangle_count;
    hull.positions =
        drift_gather(allocator, wrapping.vertices, sizeof(drift_vec3), NULL, hull.vertex_count);
    hull.indices = drift_allocate(allocator, hull.index_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < hull.index_count; ++i) {
        hull.indices[i] = wrapping.triangles[i / 3][i % 3];
    }
    drift_geometry_make_flat_normals(&hull);
    return hull;
}
