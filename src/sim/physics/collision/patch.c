// The contact points between two convex pieces, found by clipping one's face against the other's.
#include "sim/physics/collision/patch.h"

// Faces are widened by this, so that the corners of equal boxes in a stack are never cut off.
#define CLIP_SLACK 0.0005f
#define SAME_DEPTH 0.001f
#define SAME_PLACE 0.001f
#define CAPSULE_LIES_FLAT 0.999f // cosines
#define CAPSULES_ALIGN 0.995f
#define BOX_LIES_FLAT 0.985f

enum {
    MAX_CORNERS = 8, // of one quad cut by another
    FIRST_CLIP_EDGE = 4,
    EDGE_BITS = 3,
    FACE_BITS = 3,
    SINGLE_POINT_ID = 0xFFFF,
};

// A corner is named by the two edges that meet at it.
typedef struct corner {
    drift_vec3 point;
    uint16_t edge_in, edge_out;
} corner;

typedef struct polygon {
    uint32_t count;
    uint32_t face;
    drift_vec3 normal;
    corner corners[MAX_CORNERS];
} polygon;

static void add_corner(polygon *shape, drift_vec3 point, uint32_t edge_in, uint32_t edge_out)
{
    if (shape->count < MAX_CORNERS) {
        shape->corners[shape->count++] = (corner){point, (uint16_t)edge_in, (uint16_t)edge_out};
    }
}

static void box_face(const drift_convex *box, drift_vec3 direction, polygon *face)
{
    uint32_t best = 0;
    float best_cosine = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float cosine = drift_vec3_dot(box->axes[axis], direction);
        if (fabsf(cosine) > fabsf(best_cosine)) {
            best = axis;
            best_cosine = cosine;
        }
    }
    const float side = best_cosine < 0 ? -1 : 1;
    const uint32_t next = (best + 1) % 3;
    const uint32_t last = (best + 2) % 3;
    const drift_vec3 u = drift_vec3_scale(box->axes[next], box->half[next]);
    const drift_vec3 v = drift_vec3_scale(box->axes[last], box->half[last] * side);
    face->face = 2 * best + (best_cosine < 0);
    face->normal = drift_vec3_scale(box->axes[best], side);
    const drift_vec3 middle = drift_vec3_add_scaled(box->center, face->normal, box->half[best]);
    add_corner(face, drift_vec3_add(drift_vec3_add(middle, u), v), 3, 0);
    add_corner(face, drift_vec3_add(drift_vec3_subtract(middle, u), v), 0, 1);
    add_corner(face, drift_vec3_subtract(drift_vec3_subtract(middle, u), v), 1, 2);
    add_corner(face, drift_vec3_subtract(drift_vec3_add(middle, u), v), 2, 3);
}

// The face that looks most nearly along `direction`, counter-clockwise; of a capsule, its core.
static void find_face(const drift_convex *piece, drift_vec3 direction, polygon *face)
{
    face->count = 0;
    face->face = 0;
    if (piece->kind == DRIFT_CONVEX_BOX) {
        box_face(piece, direction, face);
    } else if (piece->kind == DRIFT_CONVEX_TRIANGLE) {
        face->normal = piece->normal;
        for (uint32_t index = 0; index < 3; index++) {
            add_corner(face, piece->corners[index], (index + 2) % 3, index);
        }
    } else {
        const drift_segment core = drift_convex_core(piece);
        face->normal = direction;
        add_corner(face, core.start, 1, 0);
        add_corner(face, core.end, 0, 1);
    }
}

// Keeps what is behind a plane. Two corners are an open segment, and more are a closed outline.
static void clip(const polygon *from, drift_vec3 outward, float limit, uint32_t edge, polygon *to)
{
    to->count = 0;
    for (uint32_t index = 0; index < from->count; index++) {
        const corner *here = &from->corners[index];
        const uint32_t next = index + 1 < from->count ? index + 1 : 0;
        const float height = drift_vec3_dot(here->point, outward) - limit;
        const float next_height = drift_vec3_dot(from->corners[next].point, outward) - limit;
        const bool inside = height <= 0;
        if (inside) {
            add_corner(to, here->point, here->edge_in, here->edge_out);
        }
        if (inside != (next_height <= 0) && (next > 0 || from->count > 2)) {
            const float share = height / (height - next_height);
            add_corner(to, drift_vec3_lerp(here->point, from->corners[next].point, share),
                       inside ? here->edge_out : edge, inside ? edge : here->edge_out);
        }
    }
}

// Leaves in `patch` the points of `incident` that are over a face, with their heights above it.
static void clip_to_face(const polygon *face, const drift_convex *incident, float margin,
                         drift_patch *patch)
{
    polygon buffers[2] = {0};
    polygon *kept = &buffers[0];
    find_face(incident, drift_vec3_negate(face->normal), kept);
    const uint32_t faces = face->face << FACE_BITS | kept->face;
    for (uint32_t edge = 0; edge < face->count; edge++) {
        const drift_vec3 start = face->corners[edge].point;
        const drift_vec3 end = face->corners[edge + 1 < face->count ? edge + 1 : 0].point;
        const drift_vec3 outward =
            drift_vec3_normalize(drift_vec3_cross(drift_vec3_subtract(end, start), face->normal));
        polygon *next = &buffers[(edge + 1) % 2];
        clip(kept, outward, drift_vec3_dot(start, outward) + CLIP_SLACK, FIRST_CLIP_EDGE + edge,
             next);
        kept = next;
    }
    const float level = drift_vec3_dot(face->corners[0].point, face->normal);
    patch->normal = face->normal;
    patch->count = 0;
    for (uint32_t index = 0; index < kept->count; index++) {
        const corner *found = &kept->corners[index];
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

// Capsules that lie side by side touch at both ends of the stretch that they share.
static void capsule_on_capsule(const drift_convex *a, const drift_convex *b, const drift_gap *gap,
                               float margin, drift_patch *patch)
{
    const drift_vec3 axis = a->axes[1];
    if (fabsf(drift_vec3_dot(axis, b->axes[1])) < CAPSULES_ALIGN) {
        return;
    }
    polygon core;
    polygon cut;
    const float middle = drift_vec3_dot(a->center, axis);
    find_face(b, gap->normal, &core);
    clip(&core, axis, middle + a->half[1], FIRST_CLIP_EDGE, &cut);
    clip(&cut, drift_vec3_negate(axis), a->half[1] - middle, FIRST_CLIP_EDGE + 1, &core);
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

static void against_round(const drift_convex *a, const drift_convex *b, const drift_gap *gap,
                          float margin, drift_patch *patch)
{
    if (b->half[1] > 0 && a->kind != DRIFT_CONVEX_ROUND) {
        polygon face;
        find_face(a, gap->normal, &face);
        if (drift_vec3_dot(face.normal, gap->normal) > CAPSULE_LIES_FLAT) {
            clip_to_face(&face, b, margin, patch);
            patch->on_face = true;
        }
    } else if (b->half[1] > 0 && a->half[1] > 0) {
        capsule_on_capsule(a, b, gap, margin, patch);
    }
    // Two points will do only if they do not miss the nearest.
    if (patch->count != 2 || drift_min(patch->spots[0].separation, patch->spots[1].separation) >
                                 gap->distance + SAME_DEPTH) {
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
    polygon face;
    if (on_floor || gap->feature == DRIFT_FACE_OF_A) {
        find_face(a, gap->normal, &face);
        clip_to_face(&face, b, margin, patch);
        patch->on_face = true;
    }
    if (patch->count > 0) {
        return;
    }
    if (gap->feature == DRIFT_FACE_OF_B) {
        find_face(b, drift_vec3_negate(gap->normal), &face);
        clip_to_face(&face, a, margin, patch);
        swap_sides(patch);
    } else if (gap->feature == DRIFT_EDGES) {
        single_point(gap, patch);
    }
}

void drift_patch_between(const drift_convex *a, const drift_convex *b, float margin,
                         drift_patch *patch)
{
    if (a->kind < b->kind) {
        drift_patch_between(b, a, margin, patch);
        if (patch->count > 0) {
            swap_sides(patch);
        }
        return;
    }
    patch->count = 0;
    const drift_gap gap = drift_gap_between(a, b);
    if (gap.distance > margin || drift_convex_is_behind(a, b, &gap)) {
        return;
    }
    if (b->kind == DRIFT_CONVEX_ROUND) {
        against_round(a, b, &gap, margin, patch);
    } else {
        against_box(a, b, &gap, margin, patch);
    }
    if (patch->count > DRIFT_CONTACT_POINTS) {
        drift_patch_reduce(patch);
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

void drift_patch_reduce(drift_patch *patch)
{
    drift_spot outline[DRIFT_CONTACT_POINTS] = {deepest_on_rim(patch)};
    uint32_t count = 1;
    for (; count < DRIFT_CONTACT_POINTS; count++) {
        const drift_spot *best = NULL;
        float best_distance = SAME_PLACE;
        uint32_t best_edge = 0;
        for (uint32_t index = 0; index < patch->count; index++) {
            uint32_t edge;
            const float distance =
                distance_outside(outline, count, patch->normal, patch->spots[index].point, &edge);
            if (distance > best_distance) {
                best = &patch->spots[index];
                best_distance = distance;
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
