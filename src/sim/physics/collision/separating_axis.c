// The direction along which two flat-sided pieces are farthest apart, or overlap least.
#include "sim/physics/collision/convex.h"

// A later kind of axis must win by this much, or rounding would make a resting contact flicker.
#define FACE_PREFERENCE 0.0005f
#define EDGE_PREFERENCE 0.002f
#define PARALLEL 1.0e-4f // the square of a sine

typedef struct axis {
    float distance;
    drift_vec3 normal;
    uint32_t of_a, of_b; // which edge directions were crossed
} axis;

// The best axis of each drift_feature.
typedef struct axes {
    axis best[3];
} axes;

static void offer(axis *best, axis candidate)
{
    if (candidate.distance > best->distance) {
        *best = candidate;
    }
}

static drift_vec3 toward(drift_vec3 direction, float side)
{
    return side < 0 ? drift_vec3_negate(direction) : direction;
}

// Works from the cosines between the boxes' axes, which serve all fifteen tests.
static void box_axes(const drift_convex *a, const drift_convex *b, axes *found)
{
    const drift_vec3 offset = drift_vec3_subtract(b->center, a->center);
    float cosine[3][3];
    float size[3][3];
    float along_a[3];
    for (uint32_t i = 0; i < 3; i++) {
        float reach = a->half[i];
        for (uint32_t j = 0; j < 3; j++) {
            cosine[i][j] = drift_vec3_dot(a->axes[i], b->axes[j]);
            size[i][j] = fabsf(cosine[i][j]);
            reach += b->half[j] * size[i][j];
        }
        along_a[i] = drift_vec3_dot(offset, a->axes[i]);
        offer(&found->best[DRIFT_FACE_OF_A],
              (axis){fabsf(along_a[i]) - reach, toward(a->axes[i], along_a[i]), 0, 0});
    }
    for (uint32_t j = 0; j < 3; j++) {
        const float along = drift_vec3_dot(offset, b->axes[j]);
        const float reach = b->half[j] + a->half[0] * size[0][j] + a->half[1] * size[1][j] +
                            a->half[2] * size[2][j];
        offer(&found->best[DRIFT_FACE_OF_B],
              (axis){fabsf(along) - reach, toward(b->axes[j], along), 0, 0});
    }
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t i1 = (i + 1) % 3;
        const uint32_t i2 = (i + 2) % 3;
        for (uint32_t j = 0; j < 3; j++) {
            const uint32_t j1 = (j + 1) % 3;
            const uint32_t j2 = (j + 2) % 3;
            const float square = size[i1][j] * size[i1][j] + size[i2][j] * size[i2][j];
            if (square < PARALLEL) {
                continue;
            }
            const float along = along_a[i2] * cosine[i1][j] - along_a[i1] * cosine[i2][j];
            const float reach = a->half[i1] * size[i2][j] + a->half[i2] * size[i1][j] +
                                b->half[j1] * size[i][j2] + b->half[j2] * size[i][j1];
            const float distance = (fabsf(along) - reach) / sqrtf(square);
            if (distance > found->best[DRIFT_EDGES].distance) {
                const drift_vec3 across = drift_vec3_cross(a->axes[i], b->axes[j]);
                found->best[DRIFT_EDGES] = (axis){distance, toward(across, along), i, j};
            }
        }
    }
}

static float triangle_distance(const drift_convex *triangle, const drift_convex *box,
                               drift_vec3 direction)
{
    float top = -FLT_MAX;
    for (uint32_t corner = 0; corner < 3; corner++) {
        top = drift_max(top, drift_vec3_dot(triangle->corners[corner], direction));
    }
    return drift_vec3_dot(box->center, direction) - drift_convex_reach(box, direction) - top;
}

static drift_segment triangle_edge(const drift_convex *triangle, uint32_t index)
{
    return (drift_segment){triangle->corners[index], triangle->corners[(index + 1) % 3]};
}

static void triangle_axes(const drift_convex *triangle, const drift_convex *box, axes *found)
{
    const drift_vec3 offset = drift_vec3_subtract(box->center, triangle->corners[0]);
    const drift_vec3 front = toward(triangle->normal, drift_vec3_dot(offset, triangle->normal));
    found->best[DRIFT_FACE_OF_A] = (axis){triangle_distance(triangle, box, front), front, 0, 0};
    for (uint32_t face = 0; face < 6; face++) {
        const drift_vec3 normal = toward(box->axes[face / 2], face % 2 ? -1 : 1);
        offer(&found->best[DRIFT_FACE_OF_B],
              (axis){triangle_distance(triangle, box, normal), normal, 0, 0});
    }
    for (uint32_t i = 0; i < 3; i++) {
        const drift_segment edge = triangle_edge(triangle, i);
        const drift_vec3 along = drift_vec3_normalize(drift_vec3_subtract(edge.end, edge.start));
        const drift_vec3 outward = drift_vec3_cross(along, triangle->normal);
        for (uint32_t j = 0; j < 3; j++) {
            const drift_vec3 across = drift_vec3_cross(along, box->axes[j]);
            if (drift_vec3_dot(across, across) < PARALLEL) {
                continue;
            }
            const drift_vec3 normal =
                drift_vec3_normalize(toward(across, drift_vec3_dot(across, outward)));
            offer(&found->best[DRIFT_EDGES],
                  (axis){triangle_distance(triangle, box, normal), normal, i, j});
        }
    }
}

// Of the four edges along one of a box's axes, the farthest in a direction.
static drift_segment box_edge(const drift_convex *box, uint32_t index, drift_vec3 direction)
{
    drift_vec3 middle = box->center;
    for (uint32_t step = 1; step < 3; step++) {
        const uint32_t other = (index + step) % 3;
        const drift_vec3 out =
            toward(box->axes[other], drift_vec3_dot(box->axes[other], direction));
        middle = drift_vec3_add_scaled(middle, out, box->half[other]);
    }
    return (drift_segment){drift_vec3_add_scaled(middle, box->axes[index], -box->half[index]),
                           drift_vec3_add_scaled(middle, box->axes[index], box->half[index])};
}

static drift_gap edge_gap(const drift_convex *a, const drift_convex *b, const axis *best)
{
    const drift_vec3 normal = drift_vec3_normalize(best->normal);
    const drift_segment on_a = a->kind == DRIFT_CONVEX_BOX ? box_edge(a, best->of_a, normal)
                                                           : triangle_edge(a, best->of_a);
    const drift_segment on_b = box_edge(b, best->of_b, drift_vec3_negate(normal));
    return (drift_gap){best->distance, normal, drift_segment_bridge(on_a, on_b).start, DRIFT_EDGES};
}

drift_gap drift_gap_between_flats(const drift_convex *a, const drift_convex *b)
{
    axes found = {{{.distance = -FLT_MAX}, {.distance = -FLT_MAX}, {.distance = -FLT_MAX}}};
    if (a->kind == DRIFT_CONVEX_BOX) {
        box_axes(a, b, &found);
    } else {
        triangle_axes(a, b, &found);
    }
    const float of_a = found.best[DRIFT_FACE_OF_A].distance;
    const float of_b = found.best[DRIFT_FACE_OF_B].distance;
    if (found.best[DRIFT_EDGES].distance > drift_max(of_a, of_b) + EDGE_PREFERENCE) {
        return edge_gap(a, b, &found.best[DRIFT_EDGES]);
    }
    const drift_feature face = of_b > of_a + FACE_PREFERENCE ? DRIFT_FACE_OF_B : DRIFT_FACE_OF_A;
    return (drift_gap){
        .distance = found.best[face].distance, .normal = found.best[face].normal, .feature = face};
}
