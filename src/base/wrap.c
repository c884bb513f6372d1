// Quickhull on a grid of whole numbers. Which side of a face a point is on is then exact, so the
// surface stays closed and convex however nearly the points line up.
#include "base/wrap.h"

#include "base/array.h"

#define LEAST_SIZE 0.001     // metres
#define GRID_STEPS 1000000.0 // along the longest side; three of them multiplied fit in 63 bits
#define IN_PLANE 100.0       // steps
#define THINNEST (4 * IN_PLANE)
#define CORNER_BONUS (0.01 / (GRID_STEPS * GRID_STEPS))
#define NO_FACE UINT32_MAX

enum {
    MAX_INSERTIONS = 4 * DRIFT_WRAPPING_VERTICES
};

typedef struct node {
    int64_t x, y, z;
} node;

typedef struct face {
    node normal; // as long as twice the area
    double inverse_length;
    uint8_t corners[3];
    bool gone;
} face;

// A point that may still be outside.
typedef struct candidate {
    node place;
    double height;
    uint32_t face, source;
} candidate;

typedef struct wrapper {
    const drift_allocator *allocator;
    candidate *candidates;
    uint32_t count;
    candidate vertices[DRIFT_WRAPPING_VERTICES];
    uint64_t used; // a bit for each vertex
    DRIFT_ARRAY(face) faces;
} wrapper;

static node subtract(node a, node b)
{
    return (node){a.x - b.x, a.y - b.y, a.z - b.z};
}

static node cross(node a, node b)
{
    return (node){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static int64_t dot(node a, node b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double length(node v)
{
    const drift_dvec3 real = {(double)v.x, (double)v.y, (double)v.z};
    return sqrt(real.x * real.x + real.y * real.y + real.z * real.z);
}

static double height_above(const wrapper *work, const face *below, node place)
{
    const node offset = subtract(place, work->vertices[below->corners[0]].place);
    return (double)dot(below->normal, offset) * below->inverse_length;
}

static void add_face(wrapper *work, uint32_t a, uint32_t b, uint32_t c)
{
    const node start = work->vertices[a].place;
    const node normal =
        cross(subtract(work->vertices[b].place, start), subtract(work->vertices[c].place, start));
    const face added = {normal, 1 / length(normal), {(uint8_t)a, (uint8_t)b, (uint8_t)c}, false};
    DRIFT_ARRAY_PUSH(work->allocator, &work->faces, added);
}

// From the point, line or plane through the vertices so far; with none, from the grid's corner.
static double distance_from_start(const wrapper *work, uint32_t known, node place)
{
    const node first = work->vertices[0].place;
    const node offset = subtract(place, first);
    if (known < 2) {
        return length(offset);
    }
    const node along = subtract(work->vertices[1].place, first);
    if (known == 2) {
        return length(cross(along, offset)) / length(along);
    }
    const node normal = cross(along, subtract(work->vertices[2].place, first));
    return fabs((double)dot(normal, offset)) / length(normal);
}

// Of near equals, the one farthest from the first vertex: a corner, not the middle of a flat side.
static const candidate *highest(const wrapper *work)
{
    const candidate *best = work->candidates;
    double best_score = 0;
    for (const candidate *next = best; next < work->candidates + work->count; next++) {
        const node offset = subtract(next->place, work->vertices[0].place);
        const double score = next->height * (1 + CORNER_BONUS * (double)dot(offset, offset));
        best = score > best_score ? next : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

static bool start_tetrahedron(wrapper *work, double thinnest)
{
    for (uint32_t known = 0; known < 4; known++) {
        for (candidate *next = work->candidates; next < work->candidates + work->count; next++) {
            next->height = distance_from_start(work, known, next->place);
        }
        work->vertices[known] = *highest(work);
        if (work->vertices[known].height < thinnest) {
            return false;
        }
    }
    add_face(work, 0, 1, 2);
    const bool inverted = height_above(work, work->faces.items, work->vertices[3].place) > 0;
    const uint32_t second = inverted ? 2 : 1;
    const uint32_t third = inverted ? 1 : 2;
    work->faces.count = 0;
    add_face(work, 0, second, third);
    add_face(work, second, 0, 3);
    add_face(work, third, second, 3);
    add_face(work, 0, third, 3);
    work->used = 0xF;
    return true;
}

// Gives each point that has lost its face the new one that it is highest above, or drops it.
static void assign(wrapper *work, uint32_t first_new)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < work->count; index++) {
        candidate point = work->candidates[index];
        if (point.face == NO_FACE || work->faces.items[point.face].gone) {
            point.height = 0;
            for (uint32_t next = first_new; next < work->faces.count; next++) {
                const double height = height_above(work, &work->faces.items[next], point.place);
                point.face = height > point.height ? next : point.face;
                point.height = height > point.height ? height : point.height;
            }
        }
        if (point.height > 0) {
            work->candidates[kept++] = point;
        }
    }
    work->count = kept;
}

static void insert(wrapper *work, const candidate *point)
{
    const uint32_t slot = (uint32_t)__builtin_ctzll(~work->used);
    const uint32_t first_new = work->faces.count;
    uint64_t edges[DRIFT_WRAPPING_VERTICES] = {0}; // of the faces that go: a bit for each end
    work->vertices[slot] = *point;
    work->used = (uint64_t)1 << slot;
    for (face *old = work->faces.items; old < work->faces.items + first_new; old++) {
        if (old->gone) {
            continue;
        }
        old->gone = height_above(work, old, point->place) > 0;
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint64_t *mask = old->gone ? &edges[old->corners[corner]] : &work->used;
            *mask |= (uint64_t)1 << old->corners[(corner + 1) % 3];
        }
    }
    for (uint32_t from = 0; from < DRIFT_WRAPPING_VERTICES; from++) {
        for (uint64_t ends = edges[from]; ends; ends &= ends - 1) {
            const uint32_t to = (uint32_t)__builtin_ctzll(ends);
            if (!(edges[to] >> from & 1)) {
                add_face(work, from, to, slot);
            }
        }
    }
    assign(work, first_new);
}

static void finish(const wrapper *work, const drift_vec3 *points, drift_wrapping *wrapping)
{
    uint8_t numbers[DRIFT_WRAPPING_VERTICES] = {0};
    for (uint32_t slot = 0; slot < DRIFT_WRAPPING_VERTICES; slot++) {
        if (work->used >> slot & 1) {
            numbers[slot] = (uint8_t)wrapping->vertex_count;
            wrapping->vertices[wrapping->vertex_count++] = points[work->vertices[slot].source];
        }
    }
    for (uint32_t index = 0; index < work->faces.count; index++) {
        const face *kept = &work->faces.items[index];
        for (uint32_t corner = 0; corner < 3 && !kept->gone; corner++) {
            wrapping->triangles[wrapping->triangle_count][corner] = numbers[kept->corners[corner]];
        }
        wrapping->triangle_count += !kept->gone;
    }
}

static int64_t snap(float value, float low, double step)
{
    return (int64_t)floor(((double)value - low) / step + 0.5);
}

bool drift_wrap_points(const drift_allocator *allocator, const drift_vec3 *points, uint32_t count,
                       drift_wrapping *wrapping)
{
    drift_bounds bounds = drift_bounds_empty();
    for (uint32_t index = 0; index < count; index++) {
        bounds = drift_bounds_include(bounds, points[index]);
    }
    const drift_vec3 size = drift_bounds_size(bounds);
    const double step = drift_max(size.x, drift_max(size.y, size.z)) / GRID_STEPS;
    if (count < 4 || step * GRID_STEPS < LEAST_SIZE) {
        return false;
    }
    wrapper work = {.allocator = allocator,
                    .candidates = drift_allocate(allocator, count, sizeof(candidate)),
                    .count = count};
    for (uint32_t index = 0; index < count; index++) {
        const drift_vec3 point = points[index];
        const node place = {snap(point.x, bounds.min.x, step), snap(point.y, bounds.min.y, step),
                            snap(point.z, bounds.min.z, step)};
        work.candidates[index] = (candidate){place, 0, NO_FACE, index};
    }
    const double least = LEAST_SIZE / 2 / step;
    const bool solid = start_tetrahedron(&work, least > THINNEST ? least : THINNEST);
    if (solid) {
        assign(&work, 0);
        for (uint32_t turn = 0; turn < MAX_INSERTIONS && work.count > 0 && ~work.used; turn++) {
            const candidate point = *highest(&work);
            if (point.height <= IN_PLANE) {
                break;
            }
            insert(&work, &point);
        }
        *wrapping = (drift_wrapping){.tolerance = (float)(IN_PLANE * step)};
        finish(&work, points, wrapping);
    }
    drift_free(allocator, work.candidates);
    DRIFT_ARRAY_FREE(allocator, &work.faces);
    return solid;
}
