// What overlaps a shape, and what is nearest to a point.
#include "sim/physics/query.h"
#include "sim/physics/shape.h"

// The nearest point is sought in ever wider boxes, so that a far limit costs nothing near a wall.
#define FIRST_REACH 1.0f
#define REACH_GROWTH 4.0f

static drift_cast cast_for(const drift_search *search)
{
    return (drift_cast){.origin = search->position,
                        .ignore = search->ignore,
                        .only_static = search->only_static,
                        .ignore_layers = search->ignore_layers};
}

typedef struct overlap_list {
    const drift_world *world;
    drift_convex pieces[DRIFT_COMPOUND_MAX_PARTS];
    uint32_t piece_count;
    drift_body *bodies;
    uint32_t room, count;
    uint32_t last_slot; // a body's pieces come one after another
} overlap_list;

static void insert_in_order(overlap_list *list, uint32_t slot)
{
    uint32_t index = drift_min_u32(list->count, list->room);
    for (; index > 0 && list->bodies[index - 1].slot > slot; index--) {
        if (index < list->room) {
            list->bodies[index] = list->bodies[index - 1];
        }
    }
    if (index < list->room) {
        list->bodies[index] = drift_body_handle(list->world, slot);
    }
    list->count++;
    list->last_slot = slot;
}

static void test_overlap(void *user, uint32_t slot, const drift_convex *piece)
{
    overlap_list *list = user;
    for (uint32_t index = 0; index < list->piece_count && slot != list->last_slot; index++) {
        if (drift_gap_within(piece, &list->pieces[index], 0).distance < 0) {
            insert_in_order(list, slot);
        }
    }
}

uint32_t drift_world_overlap(const drift_world *world, const drift_search *search,
                             const drift_shape *shape, drift_quat rotation, drift_body *bodies,
                             uint32_t room)
{
    const drift_cast cast = cast_for(search);
    if (!drift_cast_is_sound(&cast) || !drift_query_shape_is_sound(world, shape, rotation)) {
        return 0;
    }
    const drift_shape_record record = drift_shape_record_make(shape);
    const drift_parts parts = drift_parts_of(&record, drift_shape_shared(shape));
    overlap_list list = {.world = world,
                         .piece_count = parts.count,
                         .bodies = bodies,
                         .room = room,
                         .last_slot = DRIFT_NO_INDEX};
    drift_vec3 half = {0};
    for (uint32_t index = 0; index < parts.count; index++) {
        const drift_part part = drift_part_at(&parts, index);
        drift_convex *piece = &list.pieces[index];
        *piece = drift_part_convex(&part, drift_vec3_splat(0), drift_quat_normalize(rotation));
        half = drift_vec3_max(
            half, drift_vec3_add(drift_vec3_abs(piece->center), drift_convex_extent(piece)));
    }
    const drift_filter filter = drift_cast_filter(&cast);
    const drift_probe probe = drift_probe_make(search->position, half, drift_vec3_splat(0), NULL);
    drift_visit_pieces(world, &filter, &probe, test_overlap, &list);
    return list.count;
}

typedef struct nearest {
    uint32_t slot;
    drift_gap gap;
} nearest;

static void measure(void *user, uint32_t slot, const drift_convex *piece)
{
    nearest *best = user;
    const drift_convex point = drift_convex_sphere(drift_vec3_splat(0), 0);
    drift_gap gap = drift_gap_between(piece, &point);
    if (gap.distance <= 0) {
        gap.distance = 0;
        gap.point = drift_vec3_splat(0);
    }
    if (gap.distance < best->gap.distance ||
        (gap.distance == best->gap.distance && slot < best->slot)) {
        *best = (nearest){slot, gap};
    }
}

bool drift_world_closest_point(const drift_world *world, const drift_search *search,
                               float max_distance, drift_closest *closest)
{
    const drift_cast cast = cast_for(search);
    if (!drift_cast_is_sound(&cast) || !(max_distance >= 0)) {
        return false;
    }
    const drift_filter filter = drift_cast_filter(&cast);
    const float limit = drift_min(max_distance, (float)DRIFT_PHYSICS_MAX_SIZE);
    nearest best = {.slot = DRIFT_NO_INDEX};
    float reach = -1;
    while (best.slot == DRIFT_NO_INDEX && reach < limit) {
        reach = drift_min(drift_max(reach * REACH_GROWTH, FIRST_REACH), limit);
        best.gap.distance = reach;
        const drift_probe probe = drift_probe_make(
            search->position, drift_vec3_splat(reach + DRIFT_GRAZE), drift_vec3_splat(0), NULL);
        drift_visit_pieces(world, &filter, &probe, measure, &best);
    }
    if (best.slot != DRIFT_NO_INDEX && closest) {
        *closest =
            (drift_closest){drift_body_handle(world, best.slot),
                            drift_body_at(world, best.slot)->user, best.gap.distance,
                            drift_dvec3_offset(search->position, best.gap.point), best.gap.normal};
    }
    return best.slot != DRIFT_NO_INDEX;
}
