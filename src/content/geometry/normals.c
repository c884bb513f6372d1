// Making, mending and turning normals.
#include "content/geometry/vertices.h"

// Of a unit vector; what is left below this is mostly rounding.
#define LEAST_SQUARE_IN_PLANE 1e-8f

static const drift_vec3 zero = {0, 0, 0};
static const drift_vec3 up = {0, 1, 0};

drift_vec3 drift_direction_in_plane(drift_vec3 v, drift_vec3 normal)
{
    const drift_vec3 unit = drift_direction_or(v, zero);
    const drift_vec3 flat = drift_vec3_add_scaled(unit, normal, -drift_vec3_dot(unit, normal));
    return drift_vec3_dot(flat, flat) > LEAST_SQUARE_IN_PLANE ? drift_vec3_normalize(flat) : zero;
}

// Twice the triangle's area, along its normal.
static drift_vec3 area_vector(const drift_vec3 *positions, const uint32_t *indices)
{
    const drift_vec3 first = positions[indices[0]];
    return drift_vec3_cross(drift_vec3_subtract(positions[indices[1]], first),
                            drift_vec3_subtract(positions[indices[2]], first));
}

drift_vec3 drift_triangle_normal(const drift_vec3 *positions, const uint32_t *indices)
{
    return drift_direction_or(area_vector(positions, indices), up);
}

uint32_t *drift_geometry_split_for_normals(drift_geometry *geometry, bool share)
{
    const drift_allocator *allocator = geometry->allocator;
    drift_vec4 *normals = drift_allocate(allocator, geometry->index_count, sizeof(drift_vec4));
    for (uint32_t first = 0; first + 2 < geometry->index_count; first += 3) {
        const drift_vec3 normal =
            drift_triangle_normal(geometry->positions, geometry->indices + first);
        for (uint32_t corner = first; corner < first + 3; ++corner) {
            normals[corner] = drift_vec4_from(normal, 0);
        }
    }
    uint32_t *sources = drift_geometry_split(geometry, share ? normals : NULL);
    drift_free(allocator, geometry->normals);
    geometry->normals = drift_allocate(allocator, geometry->vertex_count, sizeof(drift_vec3));
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
        geometry->normals[vertex] = drift_vec4_xyz(normals[vertex]);
        if (geometry->tangents) {
            drift_geometry_turn_vertex(geometry, vertex, drift_mat3_identity());
        }
    }
    drift_free(allocator, normals);
    return sources;
}

void drift_geometry_make_flat_normals(drift_geometry *geometry)
{
    if (geometry->topology == DRIFT_TRIANGLES && geometry->index_count > 0) {
        uint32_t *sources = drift_geometry_split_for_normals(geometry, true);
        drift_free(geometry->allocator, sources);
    }
}

// Adds to each vertex's those of the triangles that share it.
static void sum_areas(const drift_geometry *geometry, drift_vec3 *sums)
{
    const uint32_t corners = geometry->topology == DRIFT_TRIANGLES ? geometry->index_count : 0;
    for (uint32_t first = 0; first + 2 < corners; first += 3) {
        const uint32_t *indices = geometry->indices + first;
        const drift_vec3 area = area_vector(geometry->positions, indices);
        for (uint32_t i = 0; i < 3; ++i) {
            sums[indices[i]] = drift_vec3_add(sums[indices[i]], area);
        }
    }
}

void drift_geometry_make_smooth_normals(drift_geometry *geometry)
{
    if (geometry->topology != DRIFT_TRIANGLES || geometry->vertex_count == 0) {
        return;
    }
    if (!geometry->normals) {
        geometry->normals =
            drift_allocate(geometry->allocator, geometry->vertex_count, sizeof(drift_vec3));
    }
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
        geometry->normals[vertex] = zero;
    }
    sum_areas(geometry, geometry->normals);
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
        geometry->normals[vertex] = drift_direction_or(geometry->normals[vertex], up);
    }
}

void drift_geometry_mend_normals(drift_geometry *geometry)
{
    bool any_lost = false;
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
        geometry->normals[vertex] = drift_direction_or(geometry->normals[vertex], zero);
        any_lost |= drift_vec3_is_zero(geometry->normals[vertex]);
    }
    if (!any_lost) {
        return;
    }
    drift_vec3 *sums = drift_allocate(geometry->allocator, geometry->vertex_count, sizeof(*sums));
    sum_areas(geometry, sums);
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
        if (drift_vec3_is_zero(geometry->normals[vertex])) {
            geometry->normals[vertex] = drift_direction_or(sums[vertex], up);
        }
    }
    drift_free(geometry->allocator, sums);
}

drift_mat3 drift_normal_basis(drift_mat3 basis)
{
    const float handedness = drift_mat3_determinant(basis) < 0 ? -1.0f : 1.0f;
    return drift_mat3_make(drift_vec3_scale(drift_vec3_cross(basis.y, basis.z), handedness),
                           drift_vec3_scale(drift_vec3_cross(basis.z, basis.x), handedness),
                           drift_vec3_scale(drift_vec3_cross(basis.x, basis.y), handedness));
}

void drift_geometry_turn_vertex(drift_geometry *geometry, uint32_t vertex, drift_mat3 basis)
{
    const float handedness = drift_mat3_determinant(basis) < 0 ? -1.0f : 1.0f;
    drift_vec3 normal = zero;
    if (geometry->normals) {
        const drift_vec3 old = geometry->normals[vertex];
        normal = drift_direction_or(drift_mat3_apply(drift_normal_basis(basis), old), up);
        geometry->normals[vertex] = normal;
    }
    if (geometry->tangents) {
        const drift_vec4 old = geometry->tangents[vertex];
        drift_vec3 tangent =
            drift_direction_in_plane(drift_mat3_apply(basis, drift_vec4_xyz(old)), normal);
        if (drift_vec3_is_zero(tangent)) {
            tangent = drift_vec3_perpendicular(drift_direction_or(normal, up));
        }
        geometry->tangents[vertex] = drift_vec4_from(tangent, old.w < 0 ? -handedness : handedness);
    }
}
