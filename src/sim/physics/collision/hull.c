// Makes a hull: wraps the points in triangles, then merges those that lie in one plane into faces.
#include "sim/physics/collision/hull.h"

#include "base/hash.h"
#include "base/sort.h"

_Static_assert((int)DRIFT_HULL_MAX_VERTICES == DRIFT_WRAPPING_VERTICES,
               "a hull keeps every vertex");

typedef struct loop {
    uint32_t count;
    uint8_t corners[DRIFT_HULL_MAX_VERTICES];
} loop;

static bool check_points(const drift_vec3 *points, uint32_t count, drift_error *error)
{
    if (!points || count < 4) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the hull has %u points, but needs at least 4", points ? count : 0);
    }
    if (count > DRIFT_HULL_MAX_POINTS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the hull has %u points, but may have at most %d", count,
                          DRIFT_HULL_MAX_POINTS);
    }
    for (uint32_t index = 0; index < count; index++) {
        if (!drift_within_size(points[index])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "hull.points[%u] must be finite, and within %g m of the origin",
                              index, DRIFT_PHYSICS_MAX_SIZE);
        }
    }
    return true;
}

// Along the normal, and twice as long as the area.
static drift_vec3 area_of(const drift_hull *hull, uint32_t a, uint32_t b, uint32_t c)
{
    const drift_vec3 *vertices = hull->vertices;
    return drift_vec3_cross(drift_vec3_subtract(vertices[b], vertices[a]),
                            drift_vec3_subtract(vertices[c], vertices[a]));
}

// Adds the corners that lie outside the edge from `from` to `to`, and then `to`.
static void trace_edge(const drift_hull *hull, const drift_hull_face *face, uint32_t from,
                       uint32_t to, uint64_t *unused, loop *outline)
{
    const drift_vec3 along = drift_vec3_subtract(hull->vertices[to], hull->vertices[from]);
    float best_area = FLT_EPSILON * drift_vec3_dot(along, along);
    uint32_t best = from;
    for (uint64_t left = *unused; left; left &= left - 1) {
        const uint32_t vertex = (uint32_t)__builtin_ctzll(left);
        const float area = drift_vec3_dot(area_of(hull, from, vertex, to), face->normal);
        best = area > best_area ? vertex : best;
        best_area = drift_max(area, best_area);
    }
    if (best == from) {
        outline->corners[outline->count++] = (uint8_t)to;
        return;
    }
    *unused &= ~((uint64_t)1 << best);
    trace_edge(hull, face, from, best, unused, outline);
    trace_edge(hull, face, best, to, unused, outline);
}

static uint32_t farthest_from(const drift_hull *hull, uint64_t among, uint32_t from)
{
    uint32_t best = from;
    float best_distance = 0;
    for (; among; among &= among - 1) {
        const uint32_t vertex = (uint32_t)__builtin_ctzll(among);
        const float distance =
            drift_vec3_length(drift_vec3_subtract(hull->vertices[vertex], hull->vertices[from]));
        best = distance > best_distance ? vertex : best;
        best_distance = drift_max(distance, best_distance);
    }
    return best;
}

static void drop_slightest_corner(const drift_hull *hull, loop *outline)
{
    const uint32_t count = outline->count;
    uint8_t *corners = outline->corners;
    uint32_t best = 0;
    float best_area = FLT_MAX;
    for (uint32_t index = 0; index < count; index++) {
        const float area = drift_vec3_length(area_of(hull, corners[(index + count - 1) % count],
                                                     corners[index], corners[(index + 1) % count]));
        best = area < best_area ? index : best;
        best_area = drift_min(area, best_area);
    }
    memmove(corners + best, corners + best + 1, count - best - 1);
    outline->count--;
}

static drift_hull_loop keep_loop(drift_hull *hull, const loop *outline)
{
    const drift_hull_loop kept = {(uint16_t)hull->corners.count, (uint16_t)outline->count};
    for (uint32_t index = 0; index < outline->count; index++) {
        DRIFT_ARRAY_PUSH(hull->shared.allocator, &hull->corners, outline->corners[index]);
    }
    return kept;
}

// Adds the face that a triangle lies in. A sliver, whose normal cannot be trusted, adds none.
static void add_face(drift_hull *hull, const uint8_t corners[3], float tolerance)
{
    drift_hull_face face = {
        .normal = drift_vec3_normalize(area_of(hull, corners[0], corners[1], corners[2]))};
    face.level =
        drift_vec3_dot(hull->vertices[drift_hull_farthest(hull, face.normal)], face.normal);
    for (uint32_t vertex = 0; vertex < hull->vertex_count; vertex++) {
        const float depth = face.level - drift_vec3_dot(hull->vertices[vertex], face.normal);
        face.touches |= (uint64_t)(depth <= tolerance) << vertex;
    }
    if (face.level <= 0 || __builtin_popcountll(face.touches) < 3) {
        return;
    }
    const uint32_t start = farthest_from(hull, face.touches, corners[0]);
    const uint32_t end = farthest_from(hull, face.touches, start);
    uint64_t unused = face.touches & ~((uint64_t)1 << start | (uint64_t)1 << end);
    loop outline = {0};
    trace_edge(hull, &face, start, end, &unused, &outline);
    trace_edge(hull, &face, end, start, &unused, &outline);
    if (outline.count < 3) {
        return;
    }
    face.outline = keep_loop(hull, &outline);
    while (outline.count > DRIFT_FACE_CORNERS) {
        drop_slightest_corner(hull, &outline);
    }
    face.brief = outline.count < face.outline.count ? keep_loop(hull, &outline) : face.outline;
    DRIFT_ARRAY_PUSH(hull->shared.allocator, &hull->faces, face);
}

static bool is_covered(const drift_hull *hull, const uint8_t corners[3])
{
    const uint64_t mask =
        (uint64_t)1 << corners[0] | (uint64_t)1 << corners[1] | (uint64_t)1 << corners[2];
    for (uint32_t index = 0; index < hull->faces.count; index++) {
        if ((hull->faces.items[index].touches & mask) == mask) {
            return true;
        }
    }
    return false;
}

// The largest triangles go first, since their planes are the surest.
static void add_faces(drift_hull *hull, const drift_wrapping *wrapping)
{
    uint64_t order[2 * DRIFT_HULL_MAX_VERTICES];
    uint64_t scratch[2 * DRIFT_HULL_MAX_VERTICES];
    for (uint32_t index = 0; index < wrapping->triangle_count; index++) {
        const uint8_t *corners = wrapping->triangles[index];
        const float area = drift_vec3_length(area_of(hull, corners[0], corners[1], corners[2]));
        order[index] = (uint64_t)drift_sort_key_from_float(-area) << 32 | index;
    }
    drift_sort(order, scratch, wrapping->triangle_count, 32);
    for (uint32_t index = 0; index < wrapping->triangle_count; index++) {
        const uint8_t *corners = wrapping->triangles[(uint32_t)order[index]];
        if (!is_covered(hull, corners)) {
            add_face(hull, corners, wrapping->tolerance);
        }
    }
}

static void free_members(drift_shared *shared)
{
    drift_hull *hull = (drift_hull *)shared;
    DRIFT_ARRAY_FREE(shared->allocator, &hull->faces);
    DRIFT_ARRAY_FREE(shared->allocator, &hull->corners);
}

static void fill(drift_hull *hull, const drift_wrapping *wrapping)
{
    drift_shared *shared = &hull->shared;
    shared->hash = drift_hash_bytes(wrapping->vertices, wrapping->vertex_count * sizeof(drift_vec3),
                                    DRIFT_SHAPE_HULL);
    shared->bulk = drift_wrapping_bulk(wrapping);
    shared->bounds = drift_bounds_empty();
    shared->parts = &hull->part;
    shared->part_bounds = &shared->bounds;
    shared->part_count = 1;
    hull->part = (drift_part){.kind = DRIFT_CONVEX_HULL,
                              .inner = FLT_MAX,
                              .center = shared->bulk.center,
                              .rotation = drift_quat_identity(),
                              .hull = hull};
    hull->vertex_count = wrapping->vertex_count;
    for (uint32_t index = 0; index < hull->vertex_count; index++) {
        shared->bounds = drift_bounds_include(shared->bounds, wrapping->vertices[index]);
        hull->vertices[index] = drift_vec3_subtract(wrapping->vertices[index], hull->part.center);
        hull->part.half = drift_vec3_max(hull->part.half, drift_vec3_abs(hull->vertices[index]));
    }
    for (uint32_t index = 0; index < DRIFT_HULL_MAX_VERTICES; index++) {
        const drift_vec3 vertex = hull->vertices[index < hull->vertex_count ? index : 0];
        hull->xs[index] = vertex.x;
        hull->ys[index] = vertex.y;
        hull->zs[index] = vertex.z;
    }
    add_faces(hull, wrapping);
    for (uint32_t index = 0; index < hull->faces.count; index++) {
        hull->part.inner = drift_min(hull->part.inner, hull->faces.items[index].level);
    }
}

drift_hull *drift_hull_create(const drift_allocator *allocator, const drift_vec3 *points,
                              uint32_t count, drift_error *error)
{
    if (!check_points(points, count, error)) {
        return NULL;
    }
    drift_wrapping wrapping;
    if (drift_wrap_points(allocator, points, count, &wrapping)) {
        drift_hull *hull = drift_shared_create(allocator, sizeof(*hull), free_members);
        fill(hull, &wrapping);
        if (hull->faces.count >= 4 && hull->shared.bulk.volume > 0) {
            return hull;
        }
        drift_hull_release(hull);
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT,
               "the hull is degenerate: its %u points lie in one plane, or too nearly so to "
               "enclose a volume",
               count);
    return NULL;
}

void drift_hull_release(drift_hull *hull)
{
    drift_shared_release((drift_shared *)hull);
}

uint32_t drift_hull_vertices(const drift_hull *hull)
{
    return hull->vertex_count;
}

uint32_t drift_hull_faces(const drift_hull *hull)
{
    return hull->faces.count;
}
