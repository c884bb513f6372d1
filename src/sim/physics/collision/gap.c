// The nearest points between a round piece and any other.
#include "sim/physics/collision/convex.h"

// Cores nearer than this have no direction between them that can be trusted.
#define CORES_MEET 1.0e-5f
#define PARALLEL 1.0e-6f // the square of a sine

static float square_length(drift_vec3 v)
{
    return drift_vec3_dot(v, v);
}

static drift_vec3 span(drift_segment segment)
{
    return drift_vec3_subtract(segment.end, segment.start);
}

static inline float nearest_share(drift_segment segment, drift_vec3 point)
{
    const drift_vec3 along = span(segment);
    const float square = square_length(along);
    const float reach = drift_vec3_dot(drift_vec3_subtract(point, segment.start), along);
    return square > FLT_MIN ? drift_clamp(reach / square, 0, 1) : 0;
}

static inline drift_vec3 nearest_point(drift_segment segment, drift_vec3 point)
{
    return drift_vec3_lerp(segment.start, segment.end, nearest_share(segment, point));
}

drift_segment drift_segment_bridge(drift_segment a, drift_segment b)
{
    const drift_vec3 across = drift_vec3_cross(span(a), span(b));
    const float square = square_length(across);
    float share = 0.5f;
    if (square > PARALLEL * PARALLEL * square_length(span(a)) * square_length(span(b)) &&
        square > FLT_MIN) {
        const drift_vec3 offset = drift_vec3_subtract(b.start, a.start);
        share = drift_vec3_dot(drift_vec3_cross(offset, span(b)), across) / square;
    }
    const drift_vec3 guess = drift_vec3_lerp(a.start, a.end, drift_clamp(share, 0, 1));
    const drift_vec3 on_b = nearest_point(b, guess);
    return (drift_segment){nearest_point(a, on_b), on_b};
}

static drift_gap round_to_round(const drift_convex *a, const drift_convex *b)
{
    const drift_segment bridge = drift_segment_bridge(drift_convex_core(a), drift_convex_core(b));
    const float length = drift_vec3_length(span(bridge));
    drift_vec3 normal;
    if (length > CORES_MEET) {
        normal = drift_vec3_scale(span(bridge), 1 / length);
    } else {
        const drift_vec3 across = drift_vec3_cross(a->axes[1], b->axes[1]);
        normal = square_length(across) > PARALLEL ? drift_vec3_normalize(across) : a->axes[0];
    }
    return (drift_gap){length - a->radius - b->radius, normal,
                       drift_vec3_add_scaled(bridge.start, normal, a->radius), DRIFT_EDGES};
}

static drift_vec3 into_box(const drift_convex *box, drift_vec3 point)
{
    return drift_convex_local(box, drift_vec3_subtract(point, box->center));
}

// From the nearest point of a box at the origin to `point`.
static drift_vec3 excess(drift_vec3 half, drift_vec3 point)
{
    const drift_vec3 inside = drift_vec3_min(drift_vec3_max(point, drift_vec3_negate(half)), half);
    return drift_vec3_subtract(point, inside);
}

static float distance_slope(drift_vec3 half, drift_segment core, float share)
{
    return drift_vec3_dot(excess(half, drift_vec3_lerp(core.start, core.end, share)), span(core));
}

// The squared distance along the segment is convex, and its slope is straight between the places
// where the segment crosses a face's plane. So bracket the slope's zero by those, and interpolate.
static float share_nearest_box(drift_vec3 half, drift_segment core)
{
    float low = 0;
    float high = 1;
    float low_slope = distance_slope(half, core, low);
    if (low_slope >= 0) {
        return low;
    }
    float high_slope = distance_slope(half, core, high);
    if (high_slope <= 0) {
        return high;
    }
    const drift_vec3 along = span(core);
    const float starts[] = {core.start.x, core.start.y, core.start.z};
    const float steps[] = {along.x, along.y, along.z};
    const float planes[] = {half.x, -half.x, half.y, -half.y, half.z, -half.z};
    for (uint32_t plane = 0; plane < DRIFT_COUNT(planes); plane++) {
        const float step = steps[plane / 2];
        const float share = fabsf(step) > FLT_MIN ? (planes[plane] - starts[plane / 2]) / step : 0;
        if (share <= low || share >= high) {
            continue;
        }
        const float slope = distance_slope(half, core, share);
        if (slope < 0) {
            low = share;
            low_slope = slope;
        } else {
            high = share;
            high_slope = slope;
        }
    }
    return drift_lerp(low, high, low_slope / (low_slope - high_slope));
}

// The shortest way out for a core that is inside the box.
static drift_gap box_to_buried_round(const drift_convex *box, const drift_convex *round,
                                     drift_vec3 inside)
{
    const drift_vec3 offset = drift_vec3_subtract(round->center, box->center);
    drift_gap best = {.distance = -FLT_MAX};
    for (uint32_t index = 0; index < 6; index++) {
        const bool face = index < 3;
        drift_vec3 axis = box->axes[index % 3];
        if (!face) {
            axis = drift_vec3_cross(axis, round->axes[1]);
            if (round->half[1] == 0 || square_length(axis) < PARALLEL) {
                continue;
            }
            axis = drift_vec3_normalize(axis);
        }
        const float along = drift_vec3_dot(offset, axis);
        const float distance =
            fabsf(along) - drift_convex_reach(box, axis) - drift_convex_reach(round, axis);
        if (distance > best.distance) {
            best.distance = distance;
            best.normal = along < 0 ? drift_vec3_negate(axis) : axis;
            best.feature = face ? DRIFT_FACE_OF_A : DRIFT_EDGES;
        }
    }
    best.point = drift_vec3_add_scaled(inside, best.normal, -best.distance - round->radius);
    return best;
}

static drift_gap box_to_round(const drift_convex *box, const drift_convex *round)
{
    const drift_vec3 half = {box->half[0], box->half[1], box->half[2]};
    const drift_segment core = drift_convex_core(round);
    const drift_segment local = {into_box(box, core.start), into_box(box, core.end)};
    const float share = share_nearest_box(half, local);
    const drift_vec3 out = excess(half, drift_vec3_lerp(local.start, local.end, share));
    const drift_vec3 on_core = drift_vec3_lerp(core.start, core.end, share);
    const float length = drift_vec3_length(out);
    if (length <= CORES_MEET) {
        return box_to_buried_round(box, round, on_core);
    }
    const drift_mat3 axes = {box->axes[0], box->axes[1], box->axes[2]};
    const drift_vec3 normal =
        drift_mat3_apply(axes, drift_vec3_make(out.x / length, out.y / length, out.z / length));
    const bool face = (out.x != 0) + (out.y != 0) + (out.z != 0) == 1;
    return (drift_gap){length - round->radius, normal,
                       drift_vec3_add_scaled(on_core, normal, -length),
                       face ? DRIFT_FACE_OF_A : DRIFT_EDGES};
}

// Whether a point is outside the edge that starts at that corner.
static inline bool is_outside(const drift_convex *triangle, uint32_t corner, drift_vec3 point)
{
    const drift_vec3 start = triangle->corners[corner];
    const drift_vec3 edge = drift_vec3_subtract(triangle->corners[(corner + 1) % 3], start);
    const drift_vec3 turn = drift_vec3_cross(edge, drift_vec3_subtract(point, start));
    return drift_vec3_dot(turn, triangle->normal) < 0;
}

// A bit for each edge that it is outside.
static uint32_t edges_facing(const drift_convex *triangle, drift_vec3 point)
{
    return (uint32_t)(is_outside(triangle, 0, point) | is_outside(triangle, 1, point) << 1 |
                      is_outside(triangle, 2, point) << 2);
}

// `edges` are those that some of the core is outside, since the nearest is one of them.
static drift_gap triangle_edges_to_round(const drift_convex *triangle, drift_segment core,
                                         float radius, uint32_t edges)
{
    drift_segment best = {0};
    float best_square = FLT_MAX;
    for (uint32_t corner = 0; corner < 3; corner++) {
        if (!(edges >> corner & 1)) {
            continue;
        }
        const drift_segment edge = {triangle->corners[corner], triangle->corners[(corner + 1) % 3]};
        const drift_segment bridge = drift_segment_bridge(edge, core);
        if (square_length(span(bridge)) < best_square) {
            best_square = square_length(span(bridge));
            best = bridge;
        }
    }
    const float length = sqrtf(best_square);
    const drift_vec3 normal =
        length > CORES_MEET ? drift_vec3_scale(span(best), 1 / length) : triangle->normal;
    return (drift_gap){length - radius, normal, best.start, DRIFT_EDGES};
}

static drift_gap triangle_to_round(const drift_convex *triangle, const drift_convex *round)
{
    const drift_segment core = drift_convex_core(round);
    const drift_vec3 normal = triangle->normal;
    const float start =
        drift_vec3_dot(drift_vec3_subtract(core.start, triangle->corners[0]), normal);
    const float end = drift_vec3_dot(drift_vec3_subtract(core.end, triangle->corners[0]), normal);
    if ((start < 0) != (end < 0)) {
        const drift_vec3 crossing = drift_vec3_lerp(core.start, core.end, start / (start - end));
        const uint32_t edges = edges_facing(triangle, crossing);
        if (!edges) {
            const float distance = drift_min(start, end) - round->radius;
            return (drift_gap){distance, normal, crossing, DRIFT_FACE_OF_A};
        }
        return triangle_edges_to_round(triangle, core, round->radius,
                                       edges | edges_facing(triangle, core.start) |
                                           edges_facing(triangle, core.end));
    }
    const bool start_is_nearer = fabsf(start) <= fabsf(end);
    const drift_vec3 nearer = start_is_nearer ? core.start : core.end;
    const float height = start_is_nearer ? start : end;
    const uint32_t edges = edges_facing(triangle, nearer);
    if (edges) {
        const drift_vec3 farther = start_is_nearer ? core.end : core.start;
        return triangle_edges_to_round(triangle, core, round->radius,
                                       edges | edges_facing(triangle, farther));
    }
    return (drift_gap){fabsf(height) - round->radius,
                       height < 0 ? drift_vec3_negate(normal) : normal,
                       drift_vec3_add_scaled(nearer, normal, -height), DRIFT_FACE_OF_A};
}

static drift_gap ordered_gap(const drift_convex *a, const drift_convex *b)
{
    if (b->kind != DRIFT_CONVEX_ROUND) {
        return drift_gap_between_flats(a, b);
    }
    if (a->kind == DRIFT_CONVEX_ROUND) {
        return round_to_round(a, b);
    }
    return a->kind == DRIFT_CONVEX_BOX ? box_to_round(a, b) : triangle_to_round(a, b);
}

drift_gap drift_gap_between(const drift_convex *a, const drift_convex *b)
{
    if (drift_pair_is_general(a, b)) {
        return drift_gap_within(a, b, FLT_MAX);
    }
    if (a->kind >= b->kind) {
        return ordered_gap(a, b);
    }
    drift_gap gap = ordered_gap(b, a);
    gap.point = drift_vec3_add_scaled(gap.point, gap.normal, gap.distance);
    gap.normal = drift_vec3_negate(gap.normal);
    if (gap.feature != DRIFT_EDGES) {
        gap.feature = gap.feature == DRIFT_FACE_OF_A ? DRIFT_FACE_OF_B : DRIFT_FACE_OF_A;
    }
    return gap;
}
