// The normals of corners that came with none.
#include "base/sort.h"
#include "content/geometry/vertices.h"
#include "tools/bake/import/polygons.h"

enum {
    CORNER_BITS = 32,
    // Comparing every pair costs the square, so where more faces meet, all of them blend.
    MOST_COMPARED = 256,
};

typedef struct smoothing {
    const drift_polygons *polygons;
    drift_vec3 *areas;      // for each face
    uint32_t *corner_faces; // for each corner
    drift_vec3 *normals;    // likewise
    float least_cosine;
} smoothing;

static const drift_vec3 up = {0, 1, 0};

drift_vec3 drift_polygons_area(const drift_polygons *polygons, const drift_polygon_face *face)
{
    const drift_vec3 first = drift_polygons_corner(polygons, face->first_corner)->position;
    drift_vec3 sum = {0};
    drift_vec3 before = {0};
    for (uint32_t i = 1; i < face->corner_count; ++i) {
        const drift_vec3 spoke = drift_vec3_subtract(
            drift_polygons_corner(polygons, face->first_corner + i)->position, first);
        sum = drift_vec3_add(sum, drift_vec3_cross(before, spoke));
        before = spoke;
    }
    return sum;
}

static bool lacks_normal(const drift_polygons *polygons, uint32_t corner)
{
    const drift_vec3 normal = drift_polygons_corner(polygons, corner)->normal;
    return !drift_vec3_finite(normal) || drift_vec3_is_zero(normal);
}

static bool blends(const smoothing *work, uint32_t face, uint32_t other)
{
    const drift_polygon_face *faces = work->polygons->faces.items;
    return faces[face].smoothing == faces[other].smoothing &&
           (work->polygons->crease == 0 ||
            drift_vec3_dot(drift_direction_or(work->areas[face], up),
                           drift_direction_or(work->areas[other], up)) >= work->least_cosine);
}

// The low bits of each of `corners` are one that lies at the same point.
static void smooth_point(const smoothing *work, const uint64_t *corners, uint32_t count)
{
    drift_vec3 sum = {0};
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t corner = (uint32_t)corners[i];
        if (i == 0 || count <= MOST_COMPARED) {
            sum = (drift_vec3){0};
            for (uint32_t k = 0; k < count; ++k) {
                const uint32_t other = work->corner_faces[(uint32_t)corners[k]];
                if (count > MOST_COMPARED || blends(work, work->corner_faces[corner], other)) {
                    sum = drift_vec3_add(sum, work->areas[other]);
                }
            }
        }
        work->normals[corner] = drift_direction_or(sum, work->normals[corner]);
    }
}

// Gives each corner its face's normal, and lists those of smooth faces with their points.
static uint32_t make_flat(const smoothing *work, uint64_t *smooth)
{
    const drift_polygons *polygons = work->polygons;
    uint32_t count = 0;
    for (uint32_t i = 0; i < polygons->faces.count; ++i) {
        const drift_polygon_face *face = &polygons->faces.items[i];
        work->areas[i] = drift_polygons_area(polygons, face);
        const drift_vec3 normal = drift_direction_or(work->areas[i], up);
        for (uint32_t k = 0; face->corner_count >= 3 && k < face->corner_count; ++k) {
            const uint32_t corner = face->first_corner + k;
            work->corner_faces[corner] = i;
            work->normals[corner] = normal;
            if (face->smoothing) {
                const uint64_t point = drift_polygons_corner(polygons, corner)->point;
                smooth[count++] = point << CORNER_BITS | corner;
            }
        }
    }
    return count;
}

drift_vec3 *drift_polygons_make_normals(const drift_polygons *polygons)
{
    const drift_allocator *allocator = polygons->builder->allocator;
    const uint32_t corner_count = polygons->corners.count;
    bool needed = false;
    for (uint32_t i = 0; i < corner_count && !needed; ++i) {
        needed = lacks_normal(polygons, i);
    }
    if (!needed) {
        return NULL;
    }
    const smoothing work = {polygons,
                            drift_allocate(allocator, polygons->faces.count, sizeof(drift_vec3)),
                            drift_allocate(allocator, corner_count, sizeof(uint32_t)),
                            drift_allocate(allocator, corner_count, sizeof(drift_vec3)),
                            (float)drift_cos(polygons->crease)};
    uint64_t *smooth = drift_allocate(allocator, corner_count, 2 * sizeof(uint64_t));
    const uint32_t count = make_flat(&work, smooth);
    drift_sort(smooth, smooth + count, count, CORNER_BITS);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && smooth[end] >> CORNER_BITS == smooth[first] >> CORNER_BITS) {
            ++end;
        }
        smooth_point(&work, smooth + first, end - first);
    }
    drift_free(allocator, smooth);
    drift_free(allocator, work.corner_faces);
    drift_free(allocator, work.areas);
    return work.normals;
}
