// Collapses vertices into their neighbours, those of least quadric error first. No vertex moves or
// changes, and only one with a whole fan round it goes: a seam is a border on both its sides.
#include "content/geometry/fan.h"
#include "content/geometry/vertices.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/sort.h"

enum {
    // A pass takes about a quarter of what can go, so this is reached only by a crafted mesh.
    MAX_PASSES = 96,
    KEY_SHIFT = 32,
    QUADRIC_SIDE = 4,
};

#define GONE UINT32_MAX
// Between a triangle's normal and its first. Less lets slivers stand on edge along a border.
#define LEAST_COSINE 0.7f
// Of an edge's square, added to its cost: on flat ground short edges go first.
#define LENGTH_WEIGHT 1e-6

// Gives the sum of a point's squared distances from some planes. It is symmetric, so half is kept.
typedef struct quadric {
    double terms[QUADRIC_SIDE * (QUADRIC_SIDE + 1) / 2];
} quadric;

typedef struct face {
    uint32_t corners[3]; // the first is GONE once it has collapsed
    drift_vec3 first_normal;
    drift_stray stray;
} face;

typedef struct vertex {
    quadric planes;
    uint32_t first_corner; // of its list; or GONE
    bool pinned;
    bool waiting; // its fan has not been tried in its present shape
    bool stale;   // its fan has changed in this pass
} vertex;

typedef struct simplifier {
    const drift_geometry *geometry;
    drift_stray limit;
    drift_vec3 origin; // of the quadrics
    vertex *vertices;
    face *faces;
    uint32_t face_count;
    uint32_t *next_corners; // at the same vertex; a corner is 3 * face + 0, 1 or 2
    uint64_t *queue, *spare;
    drift_map edges; // all that there have been
} simplifier;

typedef struct neighbourhood {
    drift_fan fan;
    uint32_t corners[DRIFT_FAN_MAX_SIZE]; // the hub's, in each triangle
    float costs[DRIFT_FAN_MAX_SIZE];      // of collapsing into each of the ring
} neighbourhood;

#define LIMIT(member) DRIFT_FIELD(drift_simplifying, member, F32), DRIFT_RANGE(0, 1e6)
static const drift_field simplifying_fields[] = {
    {LIMIT(error), .initial = {0.001}, .unit = "m",
     .help = "The most that any point moves, before the entity's scale"},
    {LIMIT(uv_error), .initial = {1 / 1024.0}, .unit = "UV", .help = "The same for its UVs"},
    {LIMIT(color_error), .initial = {1 / 255.0}, .help = "For its vertex colour"},
    {LIMIT(normal_error), .initial = {0.25}, .help = "For each part of its normal"},
};
DRIFT_DEFINE_SCHEMA(
    "simplify", drift_simplifying, simplifying_fields,
    "Draws this entity's model, heightfield, compound or `geometry` with fewer triangles")

static void add_plane(quadric *sum, drift_vec3 normal, drift_vec3 point)
{
    const double plane[] = {normal.x, normal.y, normal.z, -drift_vec3_dot(normal, point)};
    double *term = sum->terms;
    for (uint32_t row = 0; row < QUADRIC_SIDE; ++row) {
        for (uint32_t column = row; column < QUADRIC_SIDE; ++column) {
            *term++ += plane[row] * plane[column] * (row == column ? 1 : 2);
        }
    }
}

static double quadric_at(const quadric *planes, drift_vec3 point)
{
    const double parts[] = {point.x, point.y, point.z, 1};
    const double *term = planes->terms;
    double sum = 0;
    for (uint32_t row = 0; row < QUADRIC_SIDE; ++row) {
        for (uint32_t column = row; column < QUADRIC_SIDE; ++column) {
            sum += *term++ * parts[row] * parts[column];
        }
    }
    return sum;
}

static uint64_t edge_key(uint32_t a, uint32_t b)
{
    return (uint64_t)drift_max_u32(a, b) << KEY_SHIFT | drift_min_u32(a, b);
}

static uint64_t hash_floats(const void *items, size_t item_size, uint32_t index, uint64_t seed)
{
    float parts[4] = {0};
    if (items) {
        memcpy(parts, (const char *)items + index * item_size, item_size);
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        parts[i] += 0.0f; // gives -0 the bits of 0
    }
    return drift_hash_bytes(parts, sizeof(parts), seed);
}

static uint64_t hash_attributes(const drift_geometry *geometry, uint32_t index)
{
    uint64_t hash = hash_floats(geometry->normals, sizeof(drift_vec3), index, 0);
    hash = hash_floats(geometry->tangents, sizeof(drift_vec4), index, hash);
    hash = hash_floats(geometry->colors, sizeof(drift_vec4), index, hash);
    for (uint32_t set = 0; set < DRIFT_UV_SETS; ++set) {
        hash = hash_floats(geometry->uvs[set], sizeof(drift_vec2), index, hash);
    }
    return geometry->traits
               ? drift_hash_bytes(&geometry->traits[index], sizeof(drift_vertex_traits), hash)
               : hash;
}

static uint32_t first_with(drift_map *firsts, uint64_t key, uint32_t index)
{
    uint32_t first = index;
    if (!drift_map_find(firsts, key, &first)) {
        drift_map_set(firsts, key, index);
        return index;
    }
    return first;
}

// Gives each vertex the first that is just like it, and pins those that share only a place.
static const uint32_t *weld(simplifier *work, drift_arena *scratch)
{
    const drift_geometry *geometry = work->geometry;
    uint32_t *welded = DRIFT_ARENA_NEW(scratch, uint32_t, geometry->vertex_count);
    drift_map places = {.allocator = scratch->allocator};
    drift_map alike = {.allocator = scratch->allocator};
    for (uint32_t i = 0; i < geometry->vertex_count; ++i) {
        const uint64_t place = hash_floats(geometry->positions, sizeof(drift_vec3), i, 0);
        const uint32_t first_there = first_with(&places, place, i);
        welded[i] = first_with(&alike, place ^ hash_attributes(geometry, i), i);
        if (welded[i] != first_there) {
            work->vertices[welded[i]].pinned = true;
            work->vertices[first_there].pinned = true;
        }
    }
    drift_map_release(&places);
    drift_map_release(&alike);
    return welded;
}

static drift_vec3 place_of(const simplifier *work, uint32_t index)
{
    return drift_vec3_subtract(work->geometry->positions[index], work->origin);
}

static void add_face(simplifier *work, const uint32_t corners[3])
{
    const drift_vertex_traits *traits = work->geometry->traits;
    face *added = &work->faces[work->face_count++];
    added->first_normal = drift_triangle_normal(work->geometry->positions, corners);
    for (uint32_t i = 0; i < 3; ++i) {
        const uint32_t next = corners[(i + 1) % 3];
        vertex *here = &work->vertices[corners[i]];
        added->corners[i] = corners[i];
        here->waiting = true;
        add_plane(&here->planes, added->first_normal, place_of(work, corners[i]));
        drift_map_set(&work->edges, edge_key(corners[i], next), 0);
        if (traits && drift_hash_bytes(&traits[corners[i]], sizeof(*traits), 0) !=
                          drift_hash_bytes(&traits[next], sizeof(*traits), 0)) {
            here->pinned = true;
            work->vertices[next].pinned = true;
        }
    }
}

// Also drops the faces that have collapsed.
static void link_corners(simplifier *work)
{
    for (uint32_t i = 0; i < work->geometry->vertex_count; ++i) {
        work->vertices[i].first_corner = GONE;
        work->vertices[i].stale = false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < work->face_count; ++i) {
        if (work->faces[i].corners[0] == GONE) {
            continue;
        }
        work->faces[kept] = work->faces[i];
        for (uint32_t corner = 0; corner < 3; ++corner) {
            vertex *owner = &work->vertices[work->faces[kept].corners[corner]];
            work->next_corners[3 * kept + corner] = owner->first_corner;
            owner->first_corner = 3 * kept + corner;
        }
        ++kept;
    }
    work->face_count = kept;
}

static uint32_t vertex_after(const simplifier *work, uint32_t corner, uint32_t steps)
{
    return work->faces[corner / 3].corners[(corner + steps) % 3];
}

// Puts the hub's corners in order round it. False unless they make one closed loop.
static bool order_corners(const simplifier *work, uint32_t *corners, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t wanted = vertex_after(work, corners[i], 2);
        uint32_t matches = 0;
        uint32_t found = 0;
        for (uint32_t other = 0; other < count; ++other) {
            if (vertex_after(work, corners[other], 1) == wanted) {
                found = other;
                ++matches;
            }
        }
        const uint32_t next = (i + 1) % count;
        if (matches != 1 || found < next) {
            return false;
        }
        const uint32_t displaced = corners[next];
        corners[next] = corners[found];
        corners[found] = displaced;
    }
    return vertex_after(work, corners[count - 1], 2) == vertex_after(work, corners[0], 1);
}

static bool find_neighbourhood(const simplifier *work, uint32_t hub, neighbourhood *near)
{
    uint32_t size = 0;
    for (uint32_t at = work->vertices[hub].first_corner; at != GONE; at = work->next_corners[at]) {
        if (size == DRIFT_FAN_MAX_SIZE) {
            return false;
        }
        near->corners[size++] = at;
    }
    if (size < 3 || !order_corners(work, near->corners, size)) {
        return false;
    }
    near->fan.hub = hub;
    near->fan.size = size;
    for (uint32_t i = 0; i < size; ++i) {
        near->fan.ring[i] = vertex_after(work, near->corners[i], 1);
        near->fan.strays[i] = work->faces[near->corners[i] / 3].stray;
        const drift_vec3 place = place_of(work, near->fan.ring[i]);
        const drift_vec3 edge = drift_vec3_subtract(place, place_of(work, hub));
        near->costs[i] = (float)(quadric_at(&work->vertices[hub].planes, place) +
                                 LENGTH_WEIGHT * drift_vec3_dot(edge, edge));
    }
    return true;
}

static uint32_t cheapest(const neighbourhood *near)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < near->fan.size; ++i) {
        best = near->costs[i] < near->costs[best] ? i : best;
    }
    return best;
}

// False if the collapse would double an edge, or turn a triangle too far.
static bool keeps_form(const simplifier *work, const neighbourhood *near, uint32_t target)
{
    const drift_fan *fan = &near->fan;
    for (uint32_t step = 1; step + 1 < fan->size; ++step) {
        const uint32_t i = (target + step) % fan->size;
        const uint32_t corners[] = {fan->ring[target], fan->ring[i],
                                    fan->ring[(i + 1) % fan->size]};
        const drift_vec3 normal = drift_triangle_normal(work->geometry->positions, corners);
        uint32_t unused = 0;
        if (drift_vec3_dot(normal, work->faces[near->corners[i] / 3].first_normal) < LEAST_COSINE ||
            (step > 1 && drift_map_find(&work->edges, edge_key(corners[0], corners[1]), &unused))) {
            return false;
        }
    }
    return true;
}

static void collapse(simplifier *work, const neighbourhood *near, uint32_t target,
                     const drift_stray *strays)
{
    const drift_fan *fan = &near->fan;
    const uint32_t kept = fan->ring[target];
    for (uint32_t i = 0; i < fan->size; ++i) {
        face *changed = &work->faces[near->corners[i] / 3];
        work->vertices[fan->ring[i]].waiting = true;
        work->vertices[fan->ring[i]].stale = true;
        if (i == target || (i + 1) % fan->size == target) {
            changed->corners[0] = GONE;
            continue;
        }
        changed->corners[near->corners[i] % 3] = kept;
        changed->stray = strays[i];
        drift_map_set(&work->edges, edge_key(kept, fan->ring[i]), 0);
    }
    quadric *sum = &work->vertices[kept].planes;
    for (uint32_t i = 0; i < DRIFT_COUNT(sum->terms); ++i) {
        sum->terms[i] += work->vertices[fan->hub].planes.terms[i];
    }
}

static void try_vertex(simplifier *work, uint32_t hub)
{
    neighbourhood near;
    work->vertices[hub].waiting = false;
    if (!find_neighbourhood(work, hub, &near) || !drift_fan_flatten(&near.fan, work->geometry)) {
        return;
    }
    for (uint32_t tries = 0; tries < near.fan.size; ++tries) {
        const uint32_t target = cheapest(&near);
        drift_stray strays[DRIFT_FAN_MAX_SIZE];
        if (drift_fan_collapse(&near.fan, target, &work->limit, strays) &&
            keeps_form(work, &near, target)) {
            collapse(work, &near, target, strays);
            return;
        }
        near.costs[target] = INFINITY;
    }
}

// False if no vertex was left to try.
static bool run_pass(simplifier *work)
{
    uint32_t count = 0;
    for (uint32_t hub = 0; hub < work->geometry->vertex_count; ++hub) {
        vertex *candidate = &work->vertices[hub];
        neighbourhood near;
        candidate->waiting =
            candidate->waiting && !candidate->pinned && find_neighbourhood(work, hub, &near);
        if (candidate->waiting) {
            const uint64_t cost = drift_sort_key_from_float(near.costs[cheapest(&near)]);
            work->queue[count++] = cost << KEY_SHIFT | hub;
        }
    }
    drift_sort(work->queue, work->spare, count, KEY_SHIFT);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t hub = (uint32_t)work->queue[i];
        if (!work->vertices[hub].stale) {
            try_vertex(work, hub);
        }
    }
    link_corners(work);
    return count > 0;
}

static void start(simplifier *work, drift_arena *scratch)
{
    const drift_geometry *geometry = work->geometry;
    work->origin = drift_bounds_center(drift_geometry_bounds(geometry));
    work->vertices = DRIFT_ARENA_NEW(scratch, vertex, geometry->vertex_count);
    work->faces = DRIFT_ARENA_NEW(scratch, face, geometry->index_count / 3);
    work->next_corners = DRIFT_ARENA_NEW(scratch, uint32_t, geometry->index_count);
    work->queue = DRIFT_ARENA_NEW(scratch, uint64_t, geometry->vertex_count);
    work->spare = DRIFT_ARENA_NEW(scratch, uint64_t, geometry->vertex_count);
    const uint32_t *welded = weld(work, scratch);
    for (uint32_t first = 0; first + 2 < geometry->index_count; first += 3) {
        const uint32_t *at = geometry->indices + first;
        add_face(work, (const uint32_t[]){welded[at[0]], welded[at[1]], welded[at[2]]});
    }
    link_corners(work);
}

static void keep_faces(const simplifier *work, drift_geometry *simple, drift_arena *scratch)
{
    simple->index_count = 3 * work->face_count;
    for (uint32_t corner = 0; corner < simple->index_count; ++corner) {
        simple->indices[corner] = vertex_after(work, corner, 0);
    }
    // With every corner alike, nothing is split, and vertices that none uses are dropped.
    drift_vec4 *alike = DRIFT_ARENA_NEW(scratch, drift_vec4, simple->index_count);
    drift_free(scratch->allocator, drift_geometry_split(simple, alike));
}

drift_geometry drift_geometry_simplify(const drift_allocator *allocator,
                                       const drift_geometry *geometry,
                                       const drift_simplifying *simplifying)
{
    drift_geometry simple = drift_geometry_copy(geometry, allocator);
    if (geometry->topology != DRIFT_TRIANGLES || geometry->index_count < 3 ||
        geometry->influences) {
        return simple;
    }
    drift_arena scratch = {.allocator = allocator};
    simplifier work = {.geometry = geometry,
                       .limit = {{[DRIFT_STRAY_DISTANCE] = simplifying->error,
                                  [DRIFT_STRAY_UV] = simplifying->uv_error,
                                  [DRIFT_STRAY_COLOR] = simplifying->color_error,
                                  [DRIFT_STRAY_NORMAL] = simplifying->normal_error}},
                       .edges = {.allocator = allocator}};
    start(&work, &scratch);
    for (uint32_t pass = 0; pass < MAX_PASSES && run_pass(&work); ++pass) {
    }
    keep_faces(&work, &simple, &scratch);
    drift_map_release(&work.edges);
    drift_arena_release(&scratch);
    return simple;
}
