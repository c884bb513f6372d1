// Finds the points at which a pair touches, and carries last tick's impulses over to them.
#include "sim/physics/collision/hull.h"
#include "sim/physics/narrowphase.h"
#include "sim/physics/shape.h"

#define SAME_POINT 0.02f
#define SAME_PATCH 0.9f // a cosine
#define AXIS_STEPS 32767.0f

// The old point that a spot continues: the one with its id, or else one in nearly the same place.
static float inherited_impulse(const drift_world *world, const drift_contact *old,
                               const drift_spot *spot, uint32_t *taken)
{
    uint32_t best = DRIFT_NO_INDEX;
    float best_square = SAME_POINT * SAME_POINT;
    for (uint32_t index = 0; index < old->point_count; index++) {
        const drift_contact_point *point = drift_point_of(world, old, index);
        if (*taken >> index & 1) {
            continue;
        }
        if (point->id == spot->id) {
            best = index;
            break;
        }
        const drift_vec3 offset = drift_vec3_subtract(point->anchor, spot->point);
        if (drift_vec3_dot(offset, offset) < best_square) {
            best_square = drift_vec3_dot(offset, offset);
            best = index;
        }
    }
    if (best == DRIFT_NO_INDEX) {
        return 0;
    }
    *taken |= 1u << best;
    return drift_point_of(world, old, best)->impulse;
}

static void adopt(drift_world *world, drift_contact *contact, const drift_patch *patch)
{
    if (drift_vec3_dot(contact->normal, patch->normal) < SAME_PATCH) {
        contact->point_count = 0;
        contact->friction_impulse = drift_vec3_splat(0);
        contact->twist_impulse = 0;
        contact->rolling_impulse = drift_vec3_splat(0);
        contact->total_impulse = 0;
    }
    float impulses[DRIFT_CONTACT_POINTS];
    uint32_t taken = 0;
    for (uint32_t index = 0; index < patch->count; index++) {
        impulses[index] = inherited_impulse(world, contact, &patch->spots[index], &taken);
    }
    for (uint32_t index = 0; index < patch->count; index++) {
        const drift_spot *spot = &patch->spots[index];
        *drift_point_edit(world->arrays.annexes, contact, index) =
            (drift_contact_point){spot->point, spot->separation, impulses[index], spot->id};
    }
    contact->point_count = (uint8_t)patch->count;
    contact->normal = patch->normal;
}

static const drift_patch *take_patch(const drift_quilt *quilt, drift_vec3 normal, float cosine,
                                     uint32_t *taken)
{
    uint32_t best = DRIFT_NO_INDEX;
    for (uint32_t index = 0; index < quilt->count; index++) {
        const float likeness = drift_vec3_dot(quilt->patches[index].normal, normal);
        if (!(*taken >> index & 1) && likeness > cosine) {
            cosine = likeness;
            best = index;
        }
    }
    if (best == DRIFT_NO_INDEX) {
        return NULL;
    }
    *taken |= 1u << best;
    return &quilt->patches[best];
}

// Deals patches to a chain of contacts: to each the one that it had, and then the new ones.
static drift_needs adopt_quilt(drift_world *world, const drift_pair *pair, const drift_quilt *quilt)
{
    drift_needs needs = {0};
    for (uint32_t index = 0; index < quilt->count; index++) {
        needs.annexes |= quilt->patches[index].count > 1;
    }
    drift_contact *parts[DRIFT_MAX_PATCHES];
    const drift_patch *patches[DRIFT_MAX_PATCHES];
    uint32_t count = 0;
    uint32_t taken = 0;
    bool cramped = false;
    for (uint32_t row = pair->contact; row != DRIFT_NO_INDEX; row = drift_next_part(world, row)) {
        parts[count] = drift_contact_edit(world, row);
        patches[count] = take_patch(quilt, parts[count]->normal, SAME_PATCH, &taken);
        cramped = cramped || (needs.annexes && parts[count]->annex == DRIFT_NO_INDEX);
        count++;
    }
    if (cramped || count < quilt->count) {
        needs.parts = (uint8_t)quilt->count;
        return needs;
    }
    for (uint32_t part = 0; part < count; part++) {
        const drift_patch *patch =
            patches[part] ? patches[part] : take_patch(quilt, drift_vec3_splat(0), -1, &taken);
        needs.waking |= !patch || parts[part]->point_count == 0;
        needs.trimming |= !patch;
        parts[part]->age = 0;
        if (patch) {
            adopt(world, parts[part], patch);
        } else {
            parts[part]->point_count = 0;
        }
    }
    return needs;
}

static void add_piece(void *quilt, const drift_convex *piece)
{
    drift_quilt_add(quilt, piece);
}

// For a pair in which either is a mesh or a compound.
static void touch_parts(const drift_world *world, const drift_pair *pair, float margin,
                        drift_quilt *whole)
{
    const drift_body_record *first = drift_body_at(world, pair->bodies[0]);
    const drift_body_record *second = drift_body_at(world, pair->bodies[1]);
    const drift_place *place = drift_place_of(world, second);
    const drift_parts parts = drift_body_parts(world, second);
    drift_quilt_start(whole, NULL, margin, parts.count > 1);
    for (uint32_t index = 0; index < parts.count; index++) {
        drift_vec3 center;
        const drift_convex piece = drift_piece_at(&parts, index, place->rotation, &center);
        const drift_probe probe =
            drift_probe_make(drift_dvec3_offset(place->position, center),
                             drift_vec3_add(drift_convex_extent(&piece), drift_vec3_splat(margin)),
                             drift_vec3_splat(0), NULL);
        drift_quilt quilt;
        drift_quilt_start(&quilt, &piece, margin, parts.count > 1);
        drift_body_probe(world, first, &probe, add_piece, &quilt);
        drift_quilt_finish(&quilt);
        drift_quilt_join(whole, &quilt, center, index);
    }
    drift_quilt_finish(whole);
}

// Each part is cut short, so that the axis is no longer than 1.
static void keep_axis(drift_pair *pair, drift_vec3 normal)
{
    pair->axis[0] = (int16_t)(drift_clamp(normal.x, -1, 1) * AXIS_STEPS);
    pair->axis[1] = (int16_t)(drift_clamp(normal.y, -1, 1) * AXIS_STEPS);
    pair->axis[2] = (int16_t)(drift_clamp(normal.z, -1, 1) * AXIS_STEPS);
}

// How far a piece reaches from its body's place.
static inline float reach_of(const drift_convex *piece, drift_vec3 axis)
{
    const drift_vec3 local = drift_convex_local(piece, axis);
    float reach = piece->half[0] * fabsf(local.x) + piece->half[1] * fabsf(local.y) +
                  piece->half[2] * fabsf(local.z) + piece->radius;
    if (piece->kind == DRIFT_CONVEX_CYLINDER) {
        reach = piece->half[0] * sqrtf(local.x * local.x + local.z * local.z) +
                piece->half[1] * fabsf(local.y);
    } else if (piece->kind == DRIFT_CONVEX_HULL) {
        reach = drift_hull_reach(piece->hull, local);
    }
    return drift_vec3_dot(piece->center, axis) + reach;
}

bool drift_still_apart(const drift_pair *pair, const drift_stance *first,
                       const drift_stance *second, float margin)
{
    if (!first->whole || !second->whole) {
        return false;
    }
    const drift_vec3 axis = drift_vec3_scale(
        drift_vec3_make(pair->axis[0], pair->axis[1], pair->axis[2]), 1 / AXIS_STEPS);
    const drift_vec3 offset = drift_dvec3_difference(second->position, first->position);
    return drift_vec3_dot(offset, axis) - reach_of(&first->piece, axis) -
               reach_of(&second->piece, drift_vec3_negate(axis)) >
           margin;
}

// A character is a wall to the solver, so under its feet it would pin the body that carries it.
static bool carries(const drift_world *world, uint32_t slot, const drift_body_record *rider)
{
    if (rider->role != DRIFT_ROLE_CHARACTER) {
        return false;
    }
    const drift_body ground = drift_walker_at(world, rider->walker)->ground;
    return ground.slot == slot && drift_body_find(world, ground);
}

drift_needs drift_find_points(drift_world *world, uint32_t pair, const drift_stance *first,
                              const drift_stance *second, float margin)
{
    const drift_pair *record = drift_pair_at(world, pair);
    drift_quilt quilt;
    if (carries(world, record->bodies[1], drift_body_at(world, record->bodies[0]))) {
        quilt.count = 0;
    } else if (first->whole && second->whole) {
        drift_convex piece = first->piece;
        piece.center =
            drift_vec3_add(piece.center, drift_dvec3_difference(first->position, second->position));
        drift_patch_between(&piece, &second->piece, margin, &quilt.patches[0]);
        quilt.count = quilt.patches[0].count > 0;
        if (quilt.count == 0) {
            keep_axis(drift_pair_edit(world, pair), quilt.patches[0].normal);
        }
    } else {
        touch_parts(world, record, margin, &quilt);
    }
    return adopt_quilt(world, record, &quilt);
}
