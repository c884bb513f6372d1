// The contact points between two convex pieces, found by clipping one's face against the other's.
#include "sim/physics/collision/patch.h"

#include "sim/physics/collision/face.h"

// Faces are widened by this, so that the corners of equal boxes in a stack are never cut off.
#define CLIP_SLACK 0.0005f
#define SAME_DEPTH 0.001f
#define SAME_PLACE 0.001f
#define EDGES_MEET 0.005f
#define CAPSULE_LIES_FLAT 0.999f // cosines
#define CAPSULES_ALIGN 0.995f
#define BOX_LIES_FLAT 0.985f
#define FACE_LEADS 0.999f
#define FACE_PREFERENCE 0.00001f // of a cosine, so that rounding does not choose between two faces

enum {
    FIRST_CLIP_EDGE = DRIFT_FACE_CORNERS,
    EDGE_BITS = 5,
    FACE_BITS = 7,
    SINGLE_POINT_ID = 1 << 30,
};

// Leaves in `patch` the points of `incident` that are over a face, with their heights above it.
static void clip_to_face(const drift_polygon *face, const drift_convex *incident, float margin,
                         drift_patch *patch)
{
    drift_polygon buffers[2];
    drift_polygon *kept = &buffers[0];
    drift_find_face(incident, drift_vec3_negate(face->normal), kept);
    const uint32_t faces = face->face << FACE_BITS | kept->face;
    for (uint32_t edge = 0; edge < face->count; edge++) {
        const drift_vec3 start = face->corners[edge].point;
        const drift_vec3 end = face->corners[edge + 1 < face->count ? edge + 1 : 0].point;
        const drift_vec3 outward =
            drift_vec3_normalize(drift_vec3_cross(drift_vec3_subtract(end, start), face->normal));
        drift_polygon *next = &buffers[(edge + 1) % 2];
        drift_clip(kept, outward, drift_vec3_dot(start, outward) + CLIP_SLACK,
                   FIRST_CLIP_EDGE + edge, next);
        kept = next;
    }
    const float level = drift_vec3_dot(face->corners[0].point, face->normal);
    patch->normal = face->normal;
    patch->count = 0;
    for (uint32_t index = 0; index < kept->count; index++) {
        const drift_corner *found = &kept->corners[index];
        const drift_vec3 point =
            drift_vec3_add_scaled(found->point, face->normal, -incident->radius);
        const float separation = drift_vec3_dot(point, face->normal) - level;
        if (separation <= margin) {
            const uint32_t id =
                (faces << EDGE_BITS | found->edge_in) << EDGE_BITS | found->edge_out;
            patch->spots[patch->count++] = (drift_spot){point, separation, id};
        }
    }
}

static void swap_sides(drift_patch *patch)
{
    const uint32_t swapped = 1u << 2 * (FACE_BITS + EDGE_BITS);
    for (uint32_t index = 0; index < patch->count; index++) {
        drift_spot *spot = &patch->spots[index];
        spot->point = drift_vec3_add_scaled(spot->point, patch->normal, -spot->separation);
        spot->id ^= swapped;
    }
    patch->normal = drift_vec3_negate(patch->normal);
    patch->on_face = false;
}

static void single_point(const drift_gap *gap, drift_patch *patch)
{
    const drift_vec3 point = drift_vec3_add_scaled(gap->point, gap->normal, gap->distance);
    patch->normal = gap->normal;
    patch->on_face = gap->feature == DRIFT_FACE_OF_A;
    patch->count = 1;
    patch->spots[0] = (drift_spot){point, gap->distance, SINGLE_POINT_ID};
}

// The edge of a face that is farthest in a direction.
static drift_segment leading_edge(const drift_convex *piece, drift_vec3 direction)
{
    drift_polygon face;
    drift_find_face(piece, direction, &face);
    drift_segment best = {0};
    float best_reach = -FLT_MAX;
    for (uint32_t index = 0; index < face.count; index++) {
        const drift_segment edge = {face.corners[index].point,
                                    face.corners[(index + 1) % face.count].point};
        const float reach = drift_vec3_dot(drift_vec3_add(edge.start, edge.end), direction);
        best = reach > best_reach ? edge : best;
        best_reach = drift_max(reach, best_reach);
    }
    return best;
}

// Two level faces tie at every edge, and the two that lead may be far apart.
static bool edges_meet(drift_segment of_a, drift_segment of_b, drift_vec3 normal)
{
    const drift_segment bridge = drift_segment_bridge(of_a, of_b);
    const drift_vec3 across = drift_vec3_subtract(bridge.end, bridge.start);
    return drift_vec3_length(drift_vec3_cross(across, normal)) < EDGES_MEET;
}

// Edges, capsules and cylinders that lie side by side touch at both ends of the stretch that they
// share.
static void side_by_side(const drift_convex *a, const drift_convex *b, const drift_gap *gap,
                         float margin, drift_patch *patch)
{
    const drift_segment of_a = leading_edge(a, gap->normal);
    const drift_segment of_b = leading_edge(b, drift_vec3_negate(gap->normal));
    const drift_vec3 axis = drift_vec3_normalize(drift_vec3_subtract(of_a.end, of_a.start));
    const drift_vec3 other = drift_vec3_normalize(drift_vec3_subtract(of_b.end, of_b.start));
    if (fabsf(drift_vec3_dot(axis, other)) < CAPSULES_ALIGN ||
        (drift_pair_is_general(a, b) && !edges_meet(of_a, of_b, gap->normal))) {
        return;
    }
    drift_polygon core = {.count = 2, .corners = {{.point = of_b.start}, {.point = of_b.end}}};
    drift_polygon cut;
    drift_clip(&core, axis, drift_vec3_dot(of_a.end, axis), 0, &cut);
    drift_clip(&cut, drift_vec3_negate(axis), -drift_vec3_dot(of_a.start, axis), 0, &core);
    patch->normal = gap->normal;
    patch->on_face = false;
    for (uint32_t index = 0; index < core.count; index++) {
        const drift_vec3 point =
            drift_vec3_add_scaled(core.corners[index].point, gap->normal, -b->radius);
        const float separation =
            drift_vec3_dot(drift_vec3_subtract(point, gap->point), gap->normal);
        if (separation <= margin) {
            patch->spots[patch->count++] = (drift_spot){point, separation, index};
        }
    }
}

static bool misses_nearest(const drift_patch *patch, const drift_gap *gap)
{
    for (uint32_t index = 0; index < patch->count; index++) {
        if (patch->spots[index].separation <= gap->distance + SAME_DEPTH) {
            return false;
        }
    }
    return true;
}

static void against_round(const drift_convex *a, const drift_convex *b, const drift_gap *gap,
                          float margin, drift_patch *patch)
{
    if (b->half[1] > 0 && a->kind != DRIFT_CONVEX_ROUND) {
        drift_polygon face;
        drift_find_face(a, gap->normal, &face);
        if (drift_vec3_dot(face.normal, gap->normal) > CAPSULE_LIES_FLAT) {
            clip_to_face(&face, b, margin, patch);
            patch->on_face = true;
        }
    } else if (b->half[1] > 0 && a->half[1] > 0) {
        side_by_side(a, b, gap, margin, patch);
    }
    // Two points will do only if they do not miss the nearest.
    if (patch->count != 2 || misses_nearest(patch, gap)) {
        single_point(gap, patch);
    }
}

static void against_box(const drift_convex *a, const drift_convex *b, const drift_gap *gap,
                        float margin, drift_patch *patch)
{
    // Small triangles under a tilted box each find that the box's face parts them best, but it is
    // the floor's own normal that holds the box up.
    const bool on_floor =
        a->kind == DRIFT_CONVEX_TRIANGLE && drift_vec3_dot(gap->normal, a->normal) > BOX_LIES_FLAT;
    drift_polygon face;
    if (on_floor || gap->feature == DRIFT_FACE_OF_A) {
        drift_find_face(a, gap->normal, &face);
        clip_to_face(&face, b, margin, patch);
        patch->on_face = true;
    }
    if (patch->count > 0) {
        return;
    }
    if (gap->feature == DRIFT_FACE_OF_B) {
        drift_find_face(b, drift_vec3_negate(gap->normal), &face);
        clip_to_face(&face, a, margin, patch);
        swap_sides(patch);
    } else if (gap->feature == DRIFT_EDGES) {
        single_point(gap, patch);
    }
}

// Clips against whichever piece has a face across the gap, if either has.
static void against_either_face(const drift_convex *a, const drift_convex *b, const drift_gap *gap,
                                float margin, drift_patch *patch)
{
    drift_polygon of_a;
    drift_polygon of_b;
    drift_find_face(a, gap->normal, &of_a);
    drift_find_face(b, drift_vec3_negate(gap->normal), &of_b);
    const float a_cosine = of_a.count > 2 ? drift_vec3_dot(of_a.normal, gap->normal) : 0;
    const float b_cosine = of_b.count > 2 ? -drift_vec3_dot(of_b.normal, gap->normal) : 0;
    const bool a_leads = a->kind == DRIFT_CONVEX_TRIANGLE
                             ? a_cosine > BOX_LIES_FLAT
                             : a_cosine > drift_max(FACE_LEADS, b_cosine - FACE_PREFERENCE);
    if (a_leads) {
        clip_to_face(&of_a, b, margin, patch);
        patch->on_face = true;
    }
    if (patch->count == 0 && b_cosine > FACE_LEADS) {
        clip_to_face(&of_b, a, margin, patch);
        swap_sides(patch);
    }
}

static void against_general(const drift_convex *a, const drift_convex *b, const drift_gap *gap,
                            float margin, drift_patch *patch)
{
    against_either_face(a, b, gap, margin, patch);
    if (patch->count == 0) {
        side_by_side(a, b, gap, margin, patch);
        if (patch->count != 2 || misses_nearest(patch, gap)) {
            single_point(gap, patch);
        }
    } else if (patch->count < DRIFT_PATCH_ROOM && misses_nearest(patch, gap)) {
        // A polygon leaves out some of a rim.
        const drift_vec3 point = drift_vec3_add_scaled(gap->point, gap->normal, gap->distance);
        patch->spots[patch->count++] = (drift_spot){point, gap->distance, SINGLE_POINT_ID};
    }
}

static drift_gap general_gap(const drift_convex *a, const drift_convex *b, float margin)
{
    drift_gap gap = drift_gap_within(a, b, margin);
    if (a->kind == DRIFT_CONVEX_TRIANGLE && gap.distance < 0 &&
        drift_vec3_dot(gap.normal, a->normal) < 0 &&
        drift_vec3_dot(drift_vec3_subtract(b->center, a->corners[0]), a->normal) >= 0) {
        // The shortest way out is through the back, but the centre says that it came from the
        // front.
        gap.normal = a->normal;
    }
    return gap;
}

void drift_patch_between(const drift_convex *a, const drift_convex *b, float margin,
                         drift_patch *patch)
{
    if (a->kind < b->kind) {
        drift_patch_between(b, a, margin, patch);
        swap_sides(patch);
        return;
    }
    patch->count = 0;
    const bool general = drift_pair_is_general(a, b);
    const drift_gap gap = general ? general_gap(a, b, margin) : drift_gap_between(a, b);
    patch->normal = gap.normal;
    if (gap.distance > margin || drift_convex_is_behind(a, b, &gap)) {
        return;
    }
    if (b->kind == DRIFT_CONVEX_ROUND && (!general || b->half[1] == 0)) {
        against_round(a, b, &gap, margin, patch);
    } else if (general) {
        against_general(a, b, &gap, margin, patch);
    } else {
        against_box(a, b, &gap, margin, patch);
    }
    if (patch->count > DRIFT_CONTACT_POINTS) {
        drift_patch_reduce(patch,
                           a->kind == DRIFT_CONVEX_CYLINDER || b->kind == DRIFT_CONVEX_CYLINDER);
    }
}

// Of the points that are about as deep as any, one on the rim, so that rounding does not choose.
static drift_spot deepest_on_rim(const drift_patch *patch)
{
    const drift_vec3 askew = {0.81f, 0.47f, 0.35f};
    float lowest = FLT_MAX;
    for (uint32_t index = 0; index < patch->count; index++) {
        lowest = drift_min(lowest, patch->spots[index].separation);
    }
    uint32_t best = 0;
    float best_reach = -FLT_MAX;
    for (uint32_t index = 0; index < patch->count; index++) {
        const float reach = drift_vec3_dot(patch->spots[index].point, askew);
        if (patch->spots[index].separation <= lowest + SAME_DEPTH && reach > best_reach) {
            best = index;
            best_reach = reach;
        }
    }
    return patch->spots[best];
}

// How far `point` is from a lone point, or else how far outside a counter-clockwise outline.
static float distance_outside(const drift_spot *outline, uint32_t count, drift_vec3 normal,
                              drift_vec3 point, uint32_t *edge)
{
    *edge = 0;
    if (count == 1) {
        return drift_vec3_length(drift_vec3_subtract(point, outline[0].point));
    }
    float farthest = 0;
    for (uint32_t index = 0; index < count; index++) {
        const drift_vec3 start = outline[index].point;
        const drift_vec3 along = drift_vec3_subtract(outline[(index + 1) % count].point, start);
        const drift_vec3 outward = drift_vec3_normalize(drift_vec3_cross(along, normal));
        const float distance = drift_vec3_dot(drift_vec3_subtract(point, start), outward);
        if (distance > farthest) {
            farthest = distance;
            *edge = index;
        }
    }
    return farthest;
}

// Falls from 1 as a point stands clear of the deepest.
static float worth_of(const drift_spot *spot, const drift_spot *deepest)
{
    const float height = spot->separation - drift_max(deepest->separation, 0);
    const float share = SAME_DEPTH / (SAME_DEPTH + drift_max(height, 0));
    return share * share;
}

void drift_patch_reduce(drift_patch *patch, bool nearest_first)
{
    drift_spot outline[DRIFT_CONTACT_POINTS] = {deepest_on_rim(patch)};
    uint32_t count = 1;
    for (; count < DRIFT_CONTACT_POINTS; count++) {
        const drift_spot *best = NULL;
        float best_worth = 0;
        uint32_t best_edge = 0;
        for (uint32_t index = 0; index < patch->count; index++) {
            uint32_t edge;
            const float distance =
                distance_outside(outline, count, patch->normal, patch->spots[index].point, &edge);
            const float worth =
                nearest_first ? distance * worth_of(&patch->spots[index], &outline[0]) : distance;
            if (distance > SAME_PLACE && worth > best_worth) {
                best = &patch->spots[index];
                best_worth = worth;
                best_edge = edge;
            }
        }
        if (!best) {
            break;
        }
        for (uint32_t index = count; index > best_edge + 1; index--) {
            outline[index] = outline[index - 1];
        }
        outline[best_edge + 1] = *best;
    }
    for (uint32_t index = 0; index < count; index++) {
        patch->spots[index] = outline[index];
    }
    patch->count = count;
}
