// Joins a piece's contacts with many triangles into a few patches, without the false ones.
//
// A triangle taken alone has a rim that a sliding body would catch on. But where that rim lies in
// or under the plane of a nearer contact, the body cannot reach it, and it is left out. That needs
// no record of which triangles are neighbours, so it also holds at seams that share no vertices.
#include "sim/physics/collision/patch.h"

#define SAME_PATCH 0.999f // cosines
#define SAME_NORMAL 0.9999f
#define IN_PLANE 0.002f
#define FACE_ADVANTAGE 0.005f

// Odd numbers that scatter a piece's number over the bits of an id.
#define OTHER_ID_FACTOR 0x9E3779B1u
#define PART_ID_FACTOR 0x85EBCA6Bu

static const drift_spot *deepest(const drift_patch *patch)
{
    const drift_spot *best = &patch->spots[0];
    for (uint32_t index = 1; index < patch->count; index++) {
        best = patch->spots[index].separation < best->separation ? &patch->spots[index] : best;
    }
    return best;
}

static drift_vec3 on_mesh(const drift_patch *patch, const drift_spot *spot)
{
    return drift_vec3_add_scaled(spot->point, patch->normal, -spot->separation);
}

static bool hides(const drift_patch *cover, const drift_patch *patch)
{
    if (patch->on_face || drift_vec3_dot(cover->normal, patch->normal) > SAME_NORMAL) {
        return false;
    }
    const drift_spot *nearest = deepest(cover);
    if (nearest->separation > deepest(patch)->separation + (cover->on_face ? FACE_ADVANTAGE : 0)) {
        return false;
    }
    const float level = drift_vec3_dot(on_mesh(cover, nearest), cover->normal) + IN_PLANE;
    for (uint32_t index = 0; index < patch->count; index++) {
        if (drift_vec3_dot(on_mesh(patch, &patch->spots[index]), cover->normal) > level) {
            return false;
        }
    }
    return true;
}

// On a round piece the points move with the normal; left behind, they would brake its rolling.
static void turn_patch(drift_patch *patch, drift_vec3 normal, float radius)
{
    const drift_vec3 shift = drift_vec3_scale(drift_vec3_subtract(patch->normal, normal), radius);
    for (uint32_t index = 0; index < patch->count; index++) {
        patch->spots[index].point = drift_vec3_add(patch->spots[index].point, shift);
    }
    patch->normal = normal;
}

// The radius of the piece's surface where it has this normal.
static float curve_of(const drift_convex *piece, drift_vec3 normal)
{
    const float side_on = 0.1f;
    if (piece && piece->kind == DRIFT_CONVEX_CYLINDER) {
        return fabsf(drift_vec3_dot(piece->axes[1], normal)) < side_on ? piece->half[0] : 0;
    }
    return piece ? piece->radius : 0;
}

static void merge(const drift_quilt *quilt, drift_patch *whole, drift_patch *part)
{
    const float radius = curve_of(quilt->piece, part->normal);
    const bool deeper = deepest(part)->separation < deepest(whole)->separation;
    const bool part_leads = part->on_face == whole->on_face ? deeper : part->on_face;
    if (part_leads) {
        turn_patch(whole, part->normal, radius);
        whole->on_face = part->on_face;
    } else {
        turn_patch(part, whole->normal, radius);
    }
    if (whole->count + part->count > DRIFT_PATCH_ROOM) {
        drift_patch_reduce(whole, quilt->nearest_first);
    }
    for (uint32_t index = 0; index < part->count; index++) {
        whole->spots[whole->count++] = part->spots[index];
    }
}

static void place(drift_quilt *quilt, drift_patch *patch)
{
    drift_patch *farthest = &quilt->patches[0];
    for (uint32_t index = 0; index < quilt->count; index++) {
        drift_patch *other = &quilt->patches[index];
        if (drift_vec3_dot(other->normal, patch->normal) > SAME_PATCH) {
            merge(quilt, other, patch);
            return;
        }
        farthest = deepest(other)->separation > deepest(farthest)->separation ? other : farthest;
    }
    if (quilt->count < DRIFT_MAX_PATCHES) {
        quilt->patches[quilt->count++] = *patch;
    } else if (deepest(patch)->separation < deepest(farthest)->separation) {
        *farthest = *patch;
    }
}

void drift_quilt_start(drift_quilt *quilt, const drift_convex *piece, float margin,
                       bool of_compound)
{
    quilt->nearest_first = of_compound || (piece && piece->kind == DRIFT_CONVEX_CYLINDER);
    quilt->piece = piece;
    quilt->margin = margin;
    quilt->count = 0;
}

static bool is_out_of_reach(const drift_quilt *quilt, const drift_convex *triangle)
{
    const drift_convex *piece = quilt->piece;
    const float height =
        drift_vec3_dot(drift_vec3_subtract(piece->center, triangle->corners[0]), triangle->normal);
    return height < 0 || height > drift_convex_reach(piece, triangle->normal) + quilt->margin;
}

void drift_quilt_add(drift_quilt *quilt, const drift_convex *other)
{
    if (other->kind == DRIFT_CONVEX_TRIANGLE && is_out_of_reach(quilt, other)) {
        return;
    }
    drift_patch patch;
    drift_patch_between(other, quilt->piece, quilt->margin, &patch);
    if (patch.count == 0) {
        return;
    }
    for (uint32_t index = 0; index < quilt->count; index++) {
        if (hides(&quilt->patches[index], &patch)) {
            return;
        }
    }
    for (uint32_t index = quilt->count; index-- > 0;) {
        if (hides(&patch, &quilt->patches[index])) {
            quilt->patches[index] = quilt->patches[--quilt->count];
        }
    }
    for (uint32_t index = 0; index < patch.count; index++) {
        patch.spots[index].id ^= other->number * OTHER_ID_FACTOR;
    }
    place(quilt, &patch);
}

void drift_quilt_join(drift_quilt *quilt, const drift_quilt *other, drift_vec3 offset,
                      uint32_t part)
{
    for (uint32_t index = 0; index < other->count; index++) {
        drift_patch patch = other->patches[index];
        for (drift_spot *spot = patch.spots; spot < patch.spots + patch.count; spot++) {
            spot->point = drift_vec3_add(spot->point, offset);
            spot->id ^= part * PART_ID_FACTOR;
        }
        place(quilt, &patch);
    }
}

void drift_quilt_finish(drift_quilt *quilt)
{
    for (uint32_t index = 0; index < quilt->count; index++) {
        drift_patch_reduce(&quilt->patches[index], quilt->nearest_first);
    }
}
