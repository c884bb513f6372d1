// Lists what touches each body that has asked, and reports how that list has changed.
#include "sim/physics/contacts.h"

#include <string.h>

#define TOUCHING 0.005f

static bool touches(const drift_world *world, const drift_contact *contact)
{
    for (uint32_t index = 0; index < contact->point_count; index++) {
        if (contact->total_impulse > 0 ||
            drift_point_of(world, contact, index)->separation < TOUCHING) {
            return true;
        }
    }
    return false;
}

static uint64_t pair_key(uint32_t body, uint32_t other)
{
    return (uint64_t)body << 32 | other;
}

// Fills the world's keys, in order.
static void find_touches(drift_world *world)
{
    drift_state_array *reporters = world->arrays.reporters;
    world->keys.count = 0;
    for (uint32_t row = reporters->count; row-- > 0;) {
        const drift_body body = *(const drift_body *)drift_state_read(reporters, row);
        const drift_body_record *record = drift_body_find(world, body);
        if (!record) {
            drift_state_swap_remove(reporters, row);
            continue;
        }
        for (uint32_t end = record->first_end; end != DRIFT_NO_INDEX;
             end = drift_end_next(world, end)) {
            uint32_t part = drift_pair_at(world, end / 2)->contact;
            while (part != DRIFT_NO_INDEX && !touches(world, drift_contact_at(world, part))) {
                part = drift_next_part(world, part);
            }
            if (part != DRIFT_NO_INDEX) {
                DRIFT_ARRAY_PUSH(world->allocator, &world->keys,
                                 pair_key(body.slot, drift_end_neighbour(world, end)));
            }
        }
    }
    drift_world_sort(world, world->keys.items, world->keys.count);
}

// Among those that touch, or else the nearest, which is then about to. From the second body's
// centre.
static drift_vec3 middle_of(const drift_world *world, const drift_contact *contact)
{
    float nearest = FLT_MAX;
    for (uint32_t index = 0; index < contact->point_count; index++) {
        nearest = drift_min(nearest, drift_point_of(world, contact, index)->separation);
    }
    drift_vec3 sum = {0};
    float count = 0;
    for (uint32_t index = 0; index < contact->point_count; index++) {
        if (drift_point_of(world, contact, index)->separation <= drift_max(nearest, 0) + TOUCHING) {
            sum = drift_vec3_add(sum, drift_point_of(world, contact, index)->anchor);
            count++;
        }
    }
    return drift_vec3_scale(sum, 1 / drift_max(count, 1));
}

static drift_contact_event describe(const drift_world *world, uint32_t slot, uint32_t other)
{
    drift_contact_event event = {.body = drift_body_handle(world, slot),
                                 .other = drift_body_handle(world, other),
                                 .body_user = drift_body_at(world, slot)->user,
                                 .other_user = drift_body_at(world, other)->user};
    const drift_contact *hardest = NULL;
    uint32_t row = drift_pair_at(world, drift_pair_find(world, slot, other))->contact;
    for (; row != DRIFT_NO_INDEX; row = drift_next_part(world, row)) {
        const drift_contact *contact = drift_contact_at(world, row);
        if (touches(world, contact)) {
            event.impulse += contact->total_impulse;
            hardest =
                hardest && hardest->total_impulse >= contact->total_impulse ? hardest : contact;
        }
    }
    if (hardest) {
        const drift_body_record *second = drift_body_at(world, hardest->bodies[1]);
        // Anchors were measured before the solver moved it.
        const drift_dvec3 center = second->set == DRIFT_SET_AWAKE
                                       ? world->travels[second->row].position
                                       : drift_place_of(world, second)->position;
        event.point = drift_dvec3_offset(center, middle_of(world, hardest));
        event.normal =
            hardest->bodies[1] == slot ? hardest->normal : drift_vec3_negate(hardest->normal);
    }
    return event;
}

static void report_exit(drift_world *world, const drift_touching *pair)
{
    DRIFT_ARRAY_PUSH(world->allocator, &world->contact_exits,
                     (drift_contact_event){.body = pair->body,
                                           .other = pair->other,
                                           .body_user = pair->body_user,
                                           .other_user = pair->other_user});
}

static void remember(drift_world *world, const drift_touching *pairs, uint32_t count)
{
    drift_state_array *kept = world->arrays.touching;
    drift_state_resize(kept, count);
    for (uint32_t index = 0; index < count; index++) {
        *(drift_touching *)drift_state_edit(kept, index) = pairs[index];
    }
}

void drift_report_contacts(drift_world *world)
{
    world->contact_enters.count = 0;
    world->contact_stays.count = 0;
    world->contact_exits.count = 0;
    find_touches(world);
    const drift_touching *before = world->arrays.touching->records;
    const uint32_t before_count = world->arrays.touching->count;
    drift_touching *pairs =
        drift_arena_take_raw(&world->scratch, world->keys.count, sizeof(*pairs));
    uint32_t count = 0;
    uint32_t old = 0;
    for (uint32_t index = 0; index < world->keys.count; index++) {
        const uint64_t key = world->keys.items[index];
        const drift_contact_event event = describe(world, (uint32_t)(key >> 32), (uint32_t)key);
        const drift_touching pair = {event.body, event.other, event.body_user, event.other_user};
        pairs[count++] = pair;
        drift_contact_events *list = &world->contact_enters;
        for (; old < before_count && pair_key(before[old].body.slot, before[old].other.slot) <= key;
             old++) {
            if (memcmp(&before[old], &pair, sizeof(pair)) == 0) {
                list = &world->contact_stays;
            } else {
                report_exit(world, &before[old]);
            }
        }
        DRIFT_ARRAY_PUSH(world->allocator, list, event);
    }
    for (; old < before_count; old++) {
        report_exit(world, &before[old]);
    }
    if (world->contact_enters.count > 0 || world->contact_exits.count > 0) {
        remember(world, pairs, count);
    }
}

const drift_contact_event *drift_world_contact_enters(const drift_world *world, uint32_t *count)
{
    *count = world->contact_enters.count;
    return world->contact_enters.items;
}

const drift_contact_event *drift_world_contact_stays(const drift_world *world, uint32_t *count)
{
    *count = world->contact_stays.count;
    return world->contact_stays.items;
}

const drift_contact_event *drift_world_contact_exits(const drift_world *world, uint32_t *count)
{
    *count = world->contact_exits.count;
    return world->contact_exits.items;
}
