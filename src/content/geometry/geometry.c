// Checking, copying and renumbering a geometry's arrays.
#include "content/geometry/vertices.h"

#include <string.h>

enum {
    // Searching every copy of a vertex would take quadratic time at the hub of a large fan.
    MAX_COPIES_SEARCHED = 8
};

#define NO_VERTEX UINT32_MAX

drift_vertex_traits drift_vertex_traits_defaults(void)
{
    return (drift_vertex_traits){1, 1, 1, 1, 1, 1, .sun = 1, .sway = -1};
}

void drift_geometry_release(drift_geometry *geometry)
{
    void *arrays[] = {geometry->positions, geometry->normals,    geometry->tangents,
                      geometry->uvs[0],    geometry->uvs[1],     geometry->colors,
                      geometry->traits,    geometry->influences, geometry->indices};
    for (uint32_t i = 0; i < DRIFT_COUNT(arrays); ++i) {
        drift_free(geometry->allocator, arrays[i]);
    }
    *geometry = (drift_geometry){0};
}

bool drift_geometry_check_counts(const drift_geometry *geometry, drift_error *error)
{
    if ((uint32_t)geometry->topology > DRIFT_POINTS) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%d is not a topology",
                          (int)geometry->topology);
    }
    if ((geometry->vertex_count && !geometry->positions) ||
        (geometry->index_count && !geometry->indices)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "the geometry has a count but no %s",
                          geometry->positions || !geometry->vertex_count ? "indices" : "positions");
    }
    if (geometry->index_count % drift_topology_corners(geometry->topology) != 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%u indices do not make whole %s",
                          geometry->index_count,
                          geometry->topology == DRIFT_LINES ? "lines" : "triangles");
    }
    return true;
}

bool drift_geometry_check_indices(const drift_geometry *geometry, uint32_t first, uint32_t end,
                                  drift_error *error)
{
    for (uint32_t i = first; i < end; ++i) {
        if (geometry->indices[i] >= geometry->vertex_count) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "indices[%u] is %u, but there are %u vertices", i,
                              geometry->indices[i], geometry->vertex_count);
        }
    }
    return true;
}

bool drift_geometry_check_positions(const drift_geometry *geometry, uint32_t first, uint32_t end,
                                    drift_error *error)
{
    for (uint32_t i = first; i < end; ++i) {
        if (!drift_vec3_finite(geometry->positions[i])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "positions[%u] is not finite", i);
        }
    }
    return true;
}

bool drift_geometry_check(const drift_geometry *geometry, drift_error *error)
{
    return drift_geometry_check_counts(geometry, error) &&
           drift_geometry_check_indices(geometry, 0, geometry->index_count, error) &&
           drift_geometry_check_positions(geometry, 0, geometry->vertex_count, error);
}

drift_bounds drift_geometry_bounds(const drift_geometry *geometry)
{
    drift_bounds bounds = drift_bounds_empty();
    for (uint32_t i = 0; i < geometry->vertex_count; ++i) {
        bounds = drift_bounds_include(bounds, geometry->positions[i]);
    }
    return bounds;
}

void drift_reverse_winding(uint32_t *indices, uint32_t index_count)
{
    for (uint32_t i = 0; i + 2 < index_count; i += 3) {
        const uint32_t second = indices[i + 1];
        indices[i + 1] = indices[i + 2];
        indices[i + 2] = second;
    }
}

void *drift_gather(const drift_allocator *allocator, const void *items, size_t item_size,
                   const uint32_t *sources, uint32_t count)
{
    if (!items) {
        return NULL;
    }
    uint8_t *gathered = drift_allocate(allocator, count, item_size);
    if (!sources) {
        return memcpy(gathered, items, count * item_size);
    }
    for (uint32_t i = 0; i < count; ++i) {
        memcpy(gathered + i * item_size, (const uint8_t *)items + sources[i] * item_size,
               item_size);
    }
    return gathered;
}

static drift_geometry gather_vertices(const drift_geometry *from, const drift_allocator *allocator,
                                      const uint32_t *sources, uint32_t count)
{
    drift_geometry to = {.topology = from->topology, .vertex_count = count, .allocator = allocator};
    to.positions = drift_gather(allocator, from->positions, sizeof(drift_vec3), sources, count);
    to.normals = drift_gather(allocator, from->normals, sizeof(drift_vec3), sources, count);
    to.tangents = drift_gather(allocator, from->tangents, sizeof(drift_vec4), sources, count);
    for (uint32_t set = 0; set < DRIFT_UV_SETS; ++set) {
        to.uvs[set] = drift_gather(allocator, from->uvs[set], sizeof(drift_vec2), sources, count);
    }
    to.colors = drift_gather(allocator, from->colors, sizeof(drift_vec4), sources, count);
    to.traits = drift_gather(allocator, from->traits, sizeof(drift_vertex_traits), sources, count);
    to.influences =
        drift_gather(allocator, from->influences, sizeof(drift_influences), sources, count);
    to.index_count = from->index_count;
    to.indices = drift_gather(allocator, from->indices, sizeof(uint32_t), NULL, to.index_count);
    return to;
}

drift_geometry drift_geometry_copy(const drift_geometry *geometry, const drift_allocator *allocator)
{
    return gather_vertices(geometry, allocator, NULL, geometry->vertex_count);
}

static uint32_t find_copy(const drift_vec4 *values, const uint32_t *earlier, uint32_t copy,
                          drift_vec4 value)
{
    for (uint32_t tries = 0; copy != NO_VERTEX && tries < MAX_COPIES_SEARCHED; ++tries) {
        const drift_vec4 other = values[copy];
        if (other.x == value.x && other.y == value.y && other.z == value.z && other.w == value.w) {
            return copy;
        }
        copy = earlier[copy];
    }
    return NO_VERTEX;
}

uint32_t *drift_geometry_split(drift_geometry *geometry, drift_vec4 *values)
{
    const drift_allocator *allocator = geometry->allocator;
    uint32_t *sources = drift_allocate(allocator, geometry->index_count, sizeof(uint32_t));
    // Each old vertex heads a list of its copies.
    uint32_t *latest = drift_allocate(allocator, geometry->vertex_count, sizeof(uint32_t));
    uint32_t *earlier = drift_allocate(allocator, geometry->index_count, sizeof(uint32_t));
    memset(latest, 0xFF, geometry->vertex_count * sizeof(uint32_t));
    uint32_t count = 0;
    for (uint32_t corner = 0; corner < geometry->index_count; ++corner) {
        const uint32_t old = geometry->indices[corner];
        uint32_t copy =
            values ? find_copy(values, earlier, latest[old], values[corner]) : NO_VERTEX;
        if (copy == NO_VERTEX) {
            copy = count++;
            sources[copy] = old;
            earlier[copy] = latest[old];
            latest[old] = copy;
            if (values) {
                values[copy] = values[corner];
            }
        }
        geometry->indices[corner] = copy;
    }
    drift_free(allocator, latest);
    drift_free(allocator, earlier);
    const drift_geometry split = gather_vertices(geometry, allocator, sources, count);
    drift_geometry_release(geometry);
    *geometry = split;
    return sources;
}
