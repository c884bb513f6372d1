#include "sim/physics/collision/immersion.h"

#include "sim/physics/collision/bulk.h"
#include "sim/physics/collision/hull.h"

#define COSINE_OF_30 0.8660254f

enum {
    CAPSULE_BALLS = 5,
    PRISM_SIDES = 12,
};

// Cones from a point on the surface to each face add up to what lies beneath it.
typedef struct bath {
    drift_convex piece;
    drift_vec3 tip;
    drift_immersion found;
} bath;

static void add(drift_immersion *sum, float volume, drift_vec3 center)
{
    sum->volume += volume;
    sum->moment = drift_vec3_add_scaled(sum->moment, center, volume);
}

static void add_cone(bath *in, drift_vec3 a, drift_vec3 b, drift_vec3 c)
{
    const float volume = drift_vec3_dot(a, drift_vec3_cross(b, c)) / 6;
    add(&in->found, volume,
        drift_vec3_add_scaled(in->tip, drift_vec3_add(a, drift_vec3_add(b, c)), 0.25f));
}

// The corners are in the piece's own axes, counter-clockwise from outside.
static void add_triangle(bath *in, drift_vec3 a, drift_vec3 b, drift_vec3 c)
{
    const drift_mat3 axes = drift_convex_axes(&in->piece);
    const drift_vec3 offset = drift_vec3_subtract(in->piece.center, in->tip);
    drift_vec3 corners[] = {a, b, c};
    for (uint32_t index = 0; index < 3; index++) {
        corners[index] = drift_vec3_add(drift_mat3_apply(axes, corners[index]), offset);
    }
    drift_vec3 wet[4];
    uint32_t count = 0;
    for (uint32_t index = 0; index < 3; index++) {
        const drift_vec3 from = corners[index];
        const drift_vec3 to = corners[(index + 1) % 3];
        if (from.y < 0) {
            wet[count++] = from;
        }
        if ((from.y < 0) != (to.y < 0)) {
            wet[count++] = drift_vec3_lerp(from, to, from.y / (from.y - to.y));
        }
    }
    for (uint32_t index = 2; index < count; index++) {
        add_cone(in, wet[0], wet[index - 1], wet[index]);
    }
}

// `outline` runs counter-clockwise seen from above, and is scaled by the piece's size.
static void add_prism(bath *in, const drift_vec2 *outline, uint32_t sides, float widening)
{
    const float *half = in->piece.half;
    for (uint32_t side = 0; side < sides; side++) {
        drift_vec3 low[2];
        drift_vec3 high[2];
        for (uint32_t end = 0; end < 2; end++) {
            const drift_vec2 corner = outline[(side + end) % sides];
            high[end] = drift_vec3_make(corner.x * half[0] * widening, half[1],
                                        -corner.y * half[2] * widening);
            low[end] = drift_vec3_make(high[end].x, -half[1], high[end].z);
        }
        add_triangle(in, low[0], low[1], high[1]);
        add_triangle(in, low[0], high[1], high[0]);
        add_triangle(in, drift_vec3_make(0, half[1], 0), high[0], high[1]);
        add_triangle(in, drift_vec3_make(0, -half[1], 0), low[1], low[0]);
    }
}

static void add_hull(bath *in)
{
    const drift_hull *hull = in->piece.hull;
    for (uint32_t face = 0; face < hull->faces.count; face++) {
        const drift_hull_loop loop = hull->faces.items[face].outline;
        const uint8_t *corners = &hull->corners.items[loop.first];
        for (uint32_t index = 2; index < loop.count; index++) {
            add_triangle(in, hull->vertices[corners[0]], hull->vertices[corners[index - 1]],
                         hull->vertices[corners[index]]);
        }
    }
}

static void add_balls(bath *in, float whole_volume)
{
    const float radius = in->piece.radius;
    const drift_segment core = drift_convex_core(&in->piece);
    for (uint32_t ball = 0; ball < CAPSULE_BALLS; ball++) {
        drift_vec3 center =
            drift_vec3_lerp(core.start, core.end, (float)ball / (float)(CAPSULE_BALLS - 1));
        const float depth = drift_clamp((in->tip.y - center.y) / radius + 1, 0, 2); // in radii
        center.y -= radius * 0.75f * (2 - depth) * (2 - depth) / (3 - depth);
        add(&in->found, whole_volume / (float)CAPSULE_BALLS * depth * depth * (3 - depth) / 4,
            center);
    }
}

void drift_immerse(drift_immersion *sum, const drift_part *part, drift_quat rotation, float level)
{
    static const drift_vec2 square[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    static const drift_vec2 circle[PRISM_SIDES] = {
        {1, 0},  {COSINE_OF_30, 0.5f},   {0.5f, COSINE_OF_30},
        {0, 1},  {-0.5f, COSINE_OF_30},  {-COSINE_OF_30, 0.5f},
        {-1, 0}, {-COSINE_OF_30, -0.5f}, {-0.5f, -COSINE_OF_30},
        {0, -1}, {0.5f, -COSINE_OF_30},  {COSINE_OF_30, -0.5f}};
    bath in = {.piece = drift_part_convex(part, drift_vec3_splat(0), rotation)};
    const drift_vec3 center = in.piece.center;
    const float reach = drift_convex_extent(&in.piece).y;
    if (level <= center.y - reach) {
        return;
    }
    in.tip = drift_vec3_make(center.x, drift_min(level, center.y + reach), center.z);
    if (part->kind == DRIFT_CONVEX_ROUND) {
        add_balls(&in, drift_part_bulk(part).volume);
    } else if (part->kind == DRIFT_CONVEX_HULL) {
        add_hull(&in);
    } else if (part->kind == DRIFT_CONVEX_BOX) {
        add_prism(&in, square, DRIFT_COUNT(square), 1);
    } else {
        add_prism(&in, circle, PRISM_SIDES, sqrtf(DRIFT_PIF / 3)); // to the circle's area
    }
    sum->volume += in.found.volume;
    sum->moment = drift_vec3_add(sum->moment, in.found.moment);
}
