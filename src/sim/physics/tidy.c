// Now and then lays the awake bodies out in order across the world, and their pairs and contacts in
// the same order. Each stretch of every loop then works on one region, which stays in the cache of
// the thread that has it.
#include "base/sort.h"
#include "sim/physics/contacts.h"

enum {
    FEWEST_BODIES = 512, // fewer fit in a cache in any order
    // It is done when the pairs out of order, summed over the ticks, are this many times them all.
    PATIENCE = 8,
    GRAIN = 512,
};

// The one along which the awake bodies are spread farthest.
static drift_vec3 longest_axis(const drift_world *world)
{
    drift_bounds all = drift_motion_at(world, 0)->place.fat;
    for (uint32_t row = 1; row < drift_awake_count(world); row++) {
        all = drift_bounds_union(all, drift_motion_at(world, row)->place.fat);
    }
    const drift_vec3 size = drift_bounds_size(all);
    if (size.x >= size.y && size.x >= size.z) {
        return drift_vec3_make(1, 0, 0);
    }
    return size.z >= size.y ? drift_vec3_make(0, 0, 1) : drift_vec3_make(0, 1, 0);
}

static void arrange_bodies(drift_world *world)
{
    const uint32_t count = drift_awake_count(world);
    const drift_vec3 axis = longest_axis(world);
    drift_motion *before =
        drift_world_room(world, count * (sizeof(*before) + 2 * sizeof(uint64_t)));
    uint64_t *keys = (void *)(before + count);
    for (uint32_t row = 0; row < count; row++) {
        before[row] = *drift_motion_at(world, row);
        const float along = drift_vec3_dot(drift_bounds_center(before[row].place.fat), axis);
        keys[row] = (uint64_t)drift_sort_key_from_float(along) << 32 | row;
    }
    drift_sort(keys, keys + count, count, 32);
    for (uint32_t row = 0; row < count; row++) {
        const drift_motion *motion = &before[(uint32_t)keys[row]];
        *drift_motion_edit(world, row) = *motion;
        drift_body_edit(world, motion->place.slot)->row = row;
    }
}

// The moving of one shelf's awake records.
typedef struct shuffle {
    drift_world *world;
    drift_shelf_kind kind;
    uint32_t first;
    char *before;     // a copy of them
    uint32_t *places; // for each, at first its second body's awake row, and then its own new row
} shuffle;

static void copy_and_rank(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const shuffle *job = user;
    const drift_world *world = job->world;
    const drift_state_array *shelf = world->arrays.shelves[job->kind];
    memcpy(job->before + (size_t)begin * shelf->record_size,
           drift_state_read(shelf, job->first + begin), (size_t)(end - begin) * shelf->record_size);
    for (uint32_t index = begin; index < end; index++) {
        const uint32_t row = job->first + index;
        const drift_body_record *body = drift_body_at(
            world, job->kind == DRIFT_PAIRS ? drift_pair_at(world, row)->bodies[1]
                                            : drift_contact_at(world, row)->bodies[1]);
        job->places[index] = body->set == DRIFT_SET_AWAKE ? body->row : 0;
    }
}

static bool moves(const shuffle *job, uint32_t row)
{
    return row >= job->first && row != DRIFT_NO_INDEX;
}

static uint32_t new_row(const shuffle *job, uint32_t row)
{
    return moves(job, row) ? job->places[row - job->first] : row;
}

// Returns what an end's neighbour in its list is now called. One that stays put is told of `end`.
static uint32_t follow_end(const shuffle *job, uint32_t end, uint32_t neighbour, bool is_next)
{
    if (neighbour == DRIFT_NO_INDEX) {
        return neighbour;
    }
    if (!moves(job, neighbour / 2)) {
        drift_pair *sleeping = drift_pair_edit(job->world, neighbour / 2);
        (is_next ? sleeping->previous : sleeping->next)[neighbour % 2] = end;
    }
    return 2 * new_row(job, neighbour / 2) + neighbour % 2;
}

static void move_pairs(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const shuffle *job = user;
    drift_world *world = job->world;
    for (uint32_t index = begin; index < end; index++) {
        drift_pair pair = ((const drift_pair *)(void *)job->before)[index];
        const uint32_t row = job->places[index];
        for (uint32_t side = 0; side < 2; side++) {
            pair.next[side] = follow_end(job, 2 * row + side, pair.next[side], true);
            pair.previous[side] = follow_end(job, 2 * row + side, pair.previous[side], false);
            if (pair.previous[side] == DRIFT_NO_INDEX) {
                drift_body_edit(world, pair.bodies[side])->first_end = 2 * row + side;
            }
        }
        for (uint32_t part = pair.contact; part != DRIFT_NO_INDEX;
             part = drift_next_part(world, part)) {
            drift_contact_edit(world, part)->pair = row;
        }
        *drift_pair_edit(world, row) = pair;
    }
}

static void move_contacts(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const shuffle *job = user;
    for (uint32_t index = begin; index < end; index++) {
        drift_contact *contact = drift_contact_edit(job->world, job->places[index]);
        *contact = ((const drift_contact *)(void *)job->before)[index];
        contact->next_part = new_row(job, contact->next_part);
    }
}

static void follow_contacts(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const shuffle *job = user;
    const uint32_t first = drift_first_awake(job->world, DRIFT_PAIRS);
    for (uint32_t row = first + begin; row < first + end; row++) {
        drift_pair *pair = drift_pair_edit(job->world, row);
        pair->contact = new_row(job, pair->contact);
    }
}

static uint32_t *take_room(drift_world *world, drift_shelf_kind kind)
{
    const size_t count = drift_awake_on(world, kind);
    return drift_world_room(world, (drift_awake_count(world) + count) * sizeof(uint32_t) +
                                       count * world->arrays.shelves[kind]->record_size);
}

static shuffle arrange_shelf(drift_world *world, drift_shelf_kind kind, drift_job *move)
{
    const size_t bodies = drift_awake_count(world);
    const uint32_t count = drift_awake_on(world, kind);
    uint32_t *starts = take_room(world, kind);
    shuffle job = {world, kind, drift_first_awake(world, kind), (char *)(starts + bodies + count),
                   starts + bodies};
    drift_jobs_for(world->jobs, count, GRAIN, copy_and_rank, &job);
    memset(starts, 0, bodies * sizeof(*starts));
    for (uint32_t index = 0; index < count; index++) {
        starts[job.places[index]]++;
    }
    uint32_t next = job.first;
    for (uint32_t row = 0; row < bodies; row++) {
        const uint32_t size = starts[row];
        starts[row] = next;
        next += size;
    }
    for (uint32_t index = 0; index < count; index++) {
        job.places[index] = starts[job.places[index]]++;
    }
    drift_jobs_for(world->jobs, count, GRAIN, move, &job);
    return job;
}

void drift_tidy(drift_world *world)
{
    const uint32_t pairs = drift_awake_on(world, DRIFT_PAIRS);
    if (drift_awake_count(world) < FEWEST_BODIES) {
        return;
    }
    // In every tick, so that it is growth that allocates, and not a tidying long after.
    take_room(world, DRIFT_PAIRS);
    drift_world_record *record = drift_state_edit(world->arrays.world, 0);
    record->disorder = drift_min_u32(record->disorder, pairs);
    record->untidiness += record->disorder;
    if (record->untidiness / PATIENCE <= pairs) {
        return;
    }
    record->disorder = 0;
    record->untidiness = 0;
    arrange_bodies(world);
    arrange_shelf(world, DRIFT_PAIRS, move_pairs);
    shuffle contacts = arrange_shelf(world, DRIFT_CONTACTS, move_contacts);
    drift_jobs_for(world->jobs, pairs, GRAIN, follow_contacts, &contacts);
}
