// Tangents by MikkTSpace's rules, which are what normal maps are baked against: vertices that are
// alike count as one, the corners round one are grouped while they share an edge and the same
// mirroring, and each group averages its triangles' directions by their angles there.
#include "content/geometry/vertices.h"

#include "base/arena.h"
#include "base/hash.h"

typedef struct tangent_work {
    const drift_geometry *geometry;
    const drift_vec2 *uvs;
    uint32_t *welded;  // for each vertex, the first that is just like it
    drift_vec4 *faces; // each triangle's tangent; w is 0 if its UVs give it none
    uint32_t *groups;  // for each corner, an earlier one in its group, or itself
} tangent_work;

static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static uint32_t welded_at(const tangent_work *work, uint32_t corner)
{
    return work->welded[work->geometry->indices[corner]];
}

static void weld(const tangent_work *work)
{
    const drift_geometry *geometry = work->geometry;
    drift_map firsts = {.allocator = geometry->allocator};
    drift_map_reserve(&firsts, geometry->vertex_count);
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
        const drift_vec3 position = geometry->positions[vertex];
        const drift_vec3 normal = geometry->normals[vertex];
        float parts[] = {position.x, position.y, position.z,          normal.x,
                         normal.y,   normal.z,   work->uvs[vertex].x, work->uvs[vertex].y};
        for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
            parts[i] += 0.0f; // gives -0 the bits of 0
        }
        const uint64_t key = drift_hash_bytes(parts, sizeof(parts), 0);
        if (!drift_map_find(&firsts, key, &work->welded[vertex])) {
            drift_map_set(&firsts, key, vertex);
            work->welded[vertex] = vertex;
        }
    }
    drift_map_release(&firsts);
}

static drift_vec4 face_tangent(const tangent_work *work, const uint32_t *indices)
{
    const drift_vec3 *positions = work->geometry->positions;
    drift_vec3 edges[2];
    drift_vec2 steps[2];
    for (uint32_t i = 0; i < 2; ++i) {
        edges[i] = drift_vec3_subtract(positions[indices[i + 1]], positions[indices[0]]);
        steps[i].x = work->uvs[indices[i + 1]].x - work->uvs[indices[0]].x;
        steps[i].y = work->uvs[indices[i + 1]].y - work->uvs[indices[0]].y;
    }
    const float area = steps[0].x * steps[1].y - steps[0].y * steps[1].x;
    const drift_vec3 along =
        drift_vec3_add_scaled(drift_vec3_scale(edges[0], steps[1].y), edges[1], -steps[0].y);
    const drift_vec3 unit = drift_direction_or(along, drift_vec3_splat(0));
    if (!(fabsf(area) > FLT_MIN) || drift_vec3_is_zero(unit)) {
        return (drift_vec4){0};
    }
    // V runs down the image, so the UVs of a triangle that is not mirrored have a negative area.
    return area < 0 ? drift_vec4_from(drift_vec3_negate(unit), 1) : drift_vec4_from(unit, -1);
}

static uint32_t group_of(uint32_t *groups, uint32_t corner)
{
    while (groups[corner] != corner) {
        groups[corner] = groups[groups[corner]];
        corner = groups[corner];
    }
    return corner;
}

static void join(uint32_t *groups, uint32_t corner, uint32_t other)
{
    const uint32_t a = group_of(groups, corner);
    const uint32_t b = group_of(groups, other);
    groups[drift_max_u32(a, b)] = drift_min_u32(a, b);
}

static void group_corners(const tangent_work *work)
{
    const uint32_t count = work->geometry->index_count;
    for (uint32_t corner = 0; corner < count; ++corner) {
        work->groups[corner] = corner;
    }
    drift_map open_edges = {.allocator = work->geometry->allocator};
    for (uint32_t corner = 0; corner < count; ++corner) {
        const float mirroring = work->faces[corner / 3].w;
        if (mirroring == 0) {
            continue;
        }
        const uint64_t from = welded_at(work, corner);
        const uint64_t to = welded_at(work, next_corner(corner));
        uint32_t other = 0;
        if (!drift_map_find(&open_edges, to << 32 | from, &other)) {
            drift_map_set(&open_edges, from << 32 | to, corner);
            continue;
        }
        drift_map_remove(&open_edges, to << 32 | from);
        if (work->faces[other / 3].w == mirroring) {
            join(work->groups, corner, next_corner(other));
            join(work->groups, next_corner(corner), other);
        }
    }
    drift_map_release(&open_edges);
}

// The triangle's tangent in the plane of the corner's normal, times its angle in that plane.
static drift_vec3 contribution(const tangent_work *work, uint32_t corner)
{
    const drift_geometry *geometry = work->geometry;
    const drift_vec3 normal = geometry->normals[geometry->indices[corner]];
    const drift_vec3 position = geometry->positions[geometry->indices[corner]];
    drift_vec3 edges[2];
    uint32_t other = corner;
    for (uint32_t i = 0; i < 2; ++i) {
        other = next_corner(other);
        const drift_vec3 end = geometry->positions[geometry->indices[other]];
        edges[i] = drift_direction_in_plane(drift_vec3_subtract(end, position), normal);
    }
    const float angle = (float)drift_acos(drift_vec3_dot(edges[0], edges[1]));
    const drift_vec3 tangent = drift_vec4_xyz(work->faces[corner / 3]);
    return drift_vec3_scale(drift_direction_in_plane(tangent, normal), angle);
}

// Leaves w at 0 for corners that get no direction.
static void average_groups(const tangent_work *work, drift_vec4 *tangents)
{
    const drift_geometry *geometry = work->geometry;
    for (uint32_t corner = 0; corner < geometry->index_count; ++corner) {
        drift_vec4 *sum = &tangents[group_of(work->groups, corner)];
        const drift_vec3 added = drift_vec3_add(drift_vec4_xyz(*sum), contribution(work, corner));
        *sum = drift_vec4_from(added, work->faces[corner / 3].w);
    }
    for (uint32_t corner = 0; corner < geometry->index_count; ++corner) {
        const uint32_t first = group_of(work->groups, corner);
        if (first != corner) {
            tangents[corner] = tangents[first];
            continue;
        }
        const drift_vec3 unit = drift_direction_in_plane(
            drift_vec4_xyz(tangents[corner]), geometry->normals[geometry->indices[corner]]);
        tangents[corner] = drift_vec4_from(unit, drift_vec3_is_zero(unit) ? 0 : tangents[corner].w);
    }
}

// A corner with no direction takes that of another at its vertex.
static void borrow(const tangent_work *work, drift_vec4 *tangents, drift_arena *scratch)
{
    drift_vec4 *known = DRIFT_ARENA_NEW(scratch, drift_vec4, work->geometry->vertex_count);
    for (uint32_t corner = 0; corner < work->geometry->index_count; ++corner) {
        if (tangents[corner].w != 0) {
            known[welded_at(work, corner)] = tangents[corner];
        }
    }
    for (uint32_t corner = 0; corner < work->geometry->index_count; ++corner) {
        if (tangents[corner].w == 0) {
            tangents[corner] = known[welded_at(work, corner)];
        }
    }
}

static void follow_uvs(const drift_geometry *geometry, const drift_vec2 *uvs, drift_vec4 *tangents)
{
    drift_arena scratch = {.allocator = geometry->allocator};
    tangent_work work = {.geometry = geometry, .uvs = uvs};
    work.welded = DRIFT_ARENA_NEW(&scratch, uint32_t, geometry->vertex_count);
    work.faces = DRIFT_ARENA_NEW(&scratch, drift_vec4, geometry->index_count / 3);
    work.groups = DRIFT_ARENA_NEW(&scratch, uint32_t, geometry->index_count);
    weld(&work);
    for (uint32_t face = 0; face < geometry->index_count / 3; ++face) {
        work.faces[face] = face_tangent(&work, geometry->indices + 3 * face);
    }
    group_corners(&work);
    average_groups(&work, tangents);
    borrow(&work, tangents, &scratch);
    drift_arena_release(&scratch);
}

uint32_t *drift_geometry_split_for_tangents(drift_geometry *geometry, uint32_t uv_set)
{
    const drift_allocator *allocator = geometry->allocator;
    drift_vec4 *tangents = drift_allocate(allocator, geometry->index_count, sizeof(drift_vec4));
    if (uv_set < DRIFT_UV_SETS && geometry->uvs[uv_set]) {
        follow_uvs(geometry, geometry->uvs[uv_set], tangents);
    }
    for (uint32_t corner = 0; corner < geometry->index_count; ++corner) {
        if (tangents[corner].w == 0) {
            const drift_vec3 normal = geometry->normals[geometry->indices[corner]];
            tangents[corner] = drift_vec4_from(drift_vec3_perpendicular(normal), 1);
        }
    }
    uint32_t *sources = drift_geometry_split(geometry, tangents);
    drift_free(allocator, geometry->tangents);
    geometry->tangents =
        drift_reallocate(allocator, tangents, geometry->vertex_count, sizeof(drift_vec4));
    return sources;
}

void drift_geometry_make_tangents(drift_geometry *geometry, uint32_t uv_set)
{
    if (geometry->topology != DRIFT_TRIANGLES || geometry->index_count == 0) {
        return;
    }
    if (!geometry->normals) {
        drift_geometry_make_flat_normals(geometry);
    }
    uint32_t *sources = drift_geometry_split_for_tangents(geometry, uv_set);
    drift_free(geometry->allocator, sources);
}
