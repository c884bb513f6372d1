#include "sim/physics/collision/immersion.h"

#include "sim/physics/collision/bulk.h"
#include "sim/physics/collision/hull.h"

#define COSINE_OF_30 0.8660254f

enum {
    ROUND_SIDES = 12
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

// Turns a profile, of radii and heights from the bottom up, about the piece's Y. `outline` runs
// counter-clockwise seen from above, and `stretch` scales it along X and Z.
static void add_turned(bath *in, const drift_vec2 *profile, uint32_t rings,
                       const drift_vec2 *outline, uint32_t sides, drift_vec2 stretch)
{
    for (uint32_t face = 0; face < (rings - 1) * sides; face++) {
        drift_vec3 corners[4];
        for (uint32_t corner = 0; corner < 4; corner++) {
            const drift_vec2 ring = profile[face / sides + corner / 2];
            const drift_vec2 way = outline[(face + corner % 2) % sides];
            corners[corner] =
                drift_vec3_make(way.x * ring.x * stretch.x, ring.y, -way.y * ring.x * stretch.y);
        }
        add_triangle(in, corners[0], corners[1], corners[3]);
        add_triangle(in, corners[0], corners[3], corners[2]);
    }
}

static void add_round(bath *in, const drift_vec2 *profile, uint32_t rings, float volume)
{
    static const drift_vec2 circle[ROUND_SIDES] = {
        {1, 0},  {COSINE_OF_30, 0.5f},   {0.5f, COSINE_OF_30},
        {0, 1},  {-0.5f, COSINE_OF_30},  {-COSINE_OF_30, 0.5f},
        {-1, 0}, {-COSINE_OF_30, -0.5f}, {-0.5f, -COSINE_OF_30},
        {0, -1}, {0.5f, -COSINE_OF_30},  {COSINE_OF_30, -0.5f}};
    // It is widened to its true volume. That outline's area is 3, and a frustum takes a third of
    // it.
    float faceted = 0;
    for (const drift_vec2 *ring = profile; ring + 1 < profile + rings; ring++) {
        faceted +=
            (ring[1].y - ring[0].y) * (ring[0].x * (ring[0].x + ring[1].x) + ring[1].x * ring[1].x);
    }
    const float widening = sqrtf(volume / faceted);
    add_turned(in, profile, rings, circle, ROUND_SIDES, (drift_vec2){widening, widening});
}

static void add_capsule(bath *in, float volume)
{
    const float radius = in->piece.radius;
    const float half = in->piece.half[1];
    const float most = COSINE_OF_30 * radius;
    const drift_vec2 profile[] = {{0, -half - radius},
                                  {radius / 2, -half - most},
                                  {most, -half - radius / 2},
                                  {radius, -half},
                                  {radius, half},
                                  {most, half + radius / 2},
                                  {radius / 2, half + most},
                                  {0, half + radius}};
    add_round(in, profile, DRIFT_COUNT(profile), volume);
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

static void add_ball(bath *in, float volume)
{
    const float radius = in->piece.radius;
    drift_vec3 center = in->piece.center;
    const float depth = drift_clamp((in->tip.y - center.y) / radius + 1, 0, 2); // in radii
    center.y -= radius * 0.75f * (2 - depth) * (2 - depth) / (3 - depth);
    add(&in->found, volume * depth * depth * (3 - depth) / 4, center);
}

static void add_piece(bath *in, float volume)
{
    static const drift_vec2 square[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const float *half = in->piece.half;
    const drift_vec2 drum[] = {
        {0, -half[1]}, {half[0], -half[1]}, {half[0], half[1]}, {0, half[1]}};
    if (in->piece.kind == DRIFT_CONVEX_HULL) {
        add_hull(in);
    } else if (in->piece.kind == DRIFT_CONVEX_BOX) {
        add_turned(in, drum, DRIFT_COUNT(drum), square, DRIFT_COUNT(square),
                   (drift_vec2){1, half[2] / half[0]});
    } else if (in->piece.kind == DRIFT_CONVEX_CYLINDER) {
        add_round(in, drum, DRIFT_COUNT(drum), volume);
    } else if (half[1] > 0) {
        add_capsule(in, volume);
    } else {
        add_ball(in, volume);
    }
}

void drift_immerse(drift_immersion *sum, const drift_part *part, drift_quat rotation, float level)
{
    bath in = {.piece = drift_part_convex(part, drift_vec3_splat(0), rotation)};
    const drift_vec3 center = in.piece.center;
    const float reach = drift_convex_extent(&in.piece).y;
    if (level >= center.y + reach) {
        add(sum, drift_part_bulk(part).volume, center);
    } else if (level > center.y - reach) {
        in.tip = drift_vec3_make(center.x, level, center.z);
        add_piece(&in, drift_part_bulk(part).volume);
        sum->volume += in.found.volume;
        sum->moment = drift_vec3_add(sum->moment, in.found.moment);
    }
}
