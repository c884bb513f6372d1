// Lists what each sensor overlaps at the end of a step, and reports how that list has changed.
#include "sim/physics/query.h"
#include "sim/physics/shape.h"

#include <string.h>

typedef struct sensing {
    drift_world *world;
    uint32_t slot;
    drift_convex shape;
} sensing;

static uint64_t pair_key(uint32_t sensor, uint32_t visitor)
{
    return (uint64_t)sensor << 32 | visitor;
}

static void sense_piece(void *user, uint32_t slot, const drift_convex *piece)
{
    const sensing *sensor = user;
    if (drift_gap_between(&sensor->shape, piece).distance < 0) {
        DRIFT_ARRAY_PUSH(sensor->world->allocator, &sensor->world->keys,
                         pair_key(sensor->slot, slot));
    }
}

static void sense(drift_world *world, uint32_t slot)
{
    const drift_filter movers = {.roles = DRIFT_ALL_ROLES & ~(1u << DRIFT_ROLE_STATIC),
                                 .mover = drift_body_handle(world, slot)};
    const drift_body_record *body = drift_body_at(world, slot);
    const drift_place *place = drift_place_of(world, body);
    const drift_parts parts = drift_body_parts(world, body);
    for (uint32_t index = 0; index < parts.count; index++) {
        drift_vec3 center;
        sensing sensor = {world, slot, drift_piece_at(&parts, index, place->rotation, &center)};
        const drift_probe probe =
            drift_probe_make(drift_dvec3_offset(place->position, center),
                             drift_convex_extent(&sensor.shape), drift_vec3_splat(0), NULL);
        drift_visit_pieces(world, &movers, &probe, sense_piece, &sensor);
    }
}

// Several parts of one pair may overlap.
static void drop_repeats(drift_key_list *keys)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < keys->count; index++) {
        if (kept == 0 || keys->items[index] != keys->items[kept - 1]) {
            keys->items[kept++] = keys->items[index];
        }
    }
    keys->count = kept;
}

static void find_overlaps(drift_world *world)
{
    const uint32_t *slots = world->arrays.sensors->records;
    world->keys.count = 0;
    for (uint32_t row = 0; row < world->arrays.sensors->count; row++) {
        sense(world, slots[row]);
    }
    drift_world_sort(world, world->keys.items, world->keys.count);
    drop_repeats(&world->keys);
    DRIFT_ARRAY_RESIZE(world->allocator, &world->overlaps, world->keys.count);
    for (uint32_t index = 0; index < world->keys.count; index++) {
        const uint32_t sensor = (uint32_t)(world->keys.items[index] >> 32);
        const uint32_t visitor = (uint32_t)world->keys.items[index];
        world->overlaps.items[index] = (drift_sensor_event){
            drift_body_handle(world, sensor), drift_body_handle(world, visitor),
            drift_body_at(world, sensor)->user, drift_body_at(world, visitor)->user};
    }
}

static uint64_t key_of(const drift_sensor_event *overlap)
{
    return pair_key(overlap->sensor.slot, overlap->visitor.slot);
}

// Lists those of `these` that `those` lacks. Both are sorted.
static void list_difference(const drift_world *world, const drift_sensor_events *these,
                            const drift_sensor_events *those, drift_sensor_events *difference)
{
    difference->count = 0;
    uint32_t other = 0;
    for (uint32_t index = 0; index < these->count; index++) {
        const drift_sensor_event *overlap = &these->items[index];
        while (other < those->count && key_of(&those->items[other]) < key_of(overlap)) {
            other++;
        }
        if (other == those->count || memcmp(&those->items[other], overlap, sizeof(*overlap)) != 0) {
            DRIFT_ARRAY_PUSH(world->allocator, difference, *overlap);
        }
    }
}

void drift_update_sensors(drift_world *world)
{
    drift_state_array *kept = world->arrays.overlaps;
    const drift_sensor_events before = {.items = kept->records, .count = kept->count};
    find_overlaps(world);
    list_difference(world, &world->overlaps, &before, &world->enters);
    list_difference(world, &before, &world->overlaps, &world->exits);
    list_difference(world, &world->overlaps, &world->enters, &world->stays);
    if (world->enters.count == 0 && world->exits.count == 0) {
        return;
    }
    drift_state_resize(kept, world->overlaps.count);
    for (uint32_t index = 0; index < kept->count; index++) {
        *(drift_sensor_event *)drift_state_edit(kept, index) = world->overlaps.items[index];
    }
}

const drift_sensor_event *drift_world_sensor_enters(const drift_world *world, uint32_t *count)
{
    *count = world->enters.count;
    return world->enters.items;
}

const drift_sensor_event *drift_world_sensor_stays(const drift_world *world, uint32_t *count)
{
    *count = world->stays.count;
    return world->stays.items;
}

const drift_sensor_event *drift_world_sensor_exits(const drift_world *world, uint32_t *count)
{
    *count = world->exits.count;
    return world->exits.items;
}
