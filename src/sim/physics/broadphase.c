#include "sim/physics/broadphase.h"

#include "sim/physics/body.h"
#include "sim/physics/contacts.h"
#include "sim/physics/shape.h"
#include "sim/physics/traits.h"

// A fat box has this much room all round, and reaches some ticks ahead of a moving body.
#define FAT_MARGIN 0.03f
#define FAT_TICKS 4
#define FAT_MAX_LEAD 0.5f

enum {
    COVER_GRAIN = 64,
    PAIR_GRAIN = 4,
    MAX_NEIGHBOURS = 40,
    KEYS_AHEAD = 4,
};

// Narrows a coordinate toward `side`, so that a box far from the origin still holds its body.
static float round_outward(double value, float side)
{
    const float narrow = (float)value;
    return narrow + side * fabsf(narrow) * FLT_EPSILON;
}

static drift_bounds world_bounds(drift_dvec3 center, drift_vec3 half, drift_vec3 lead)
{
    const drift_vec3 zero = drift_vec3_splat(0);
    const drift_dvec3 low =
        drift_dvec3_offset(center, drift_vec3_subtract(drift_vec3_min(lead, zero), half));
    const drift_dvec3 high =
        drift_dvec3_offset(center, drift_vec3_add(drift_vec3_max(lead, zero), half));
    return (drift_bounds){
        {round_outward(low.x, -1), round_outward(low.y, -1), round_outward(low.z, -1)},
        {round_outward(high.x, 1), round_outward(high.y, 1), round_outward(high.z, 1)}};
}

// The least box that holds a body.
typedef struct extent {
    drift_dvec3 center;
    drift_vec3 half;
    drift_vec3 travel; // in a tick
} extent;

static extent extent_of(const drift_world *world, const drift_body_record *body)
{
    const drift_place *place = drift_place_of(world, body);
    const drift_convex outline = drift_shape_outline(world, &body->shape, place->rotation);
    return (extent){drift_dvec3_offset(place->position, outline.center),
                    drift_convex_extent(&outline),
                    drift_vec3_scale(drift_velocity_of(world, body), drift_tick_seconds(world))};
}

static bool is_covered(const drift_world *world, const drift_body_record *body, const extent *box)
{
    const drift_vec3 lead = drift_limit_length(
        box->travel, drift_min(drift_shape_lookahead(&body->shape), FAT_MAX_LEAD));
    const drift_bounds needed = world_bounds(
        box->center, drift_vec3_add(box->half, drift_vec3_splat(DRIFT_CONTACT_MARGIN / 2)), lead);
    return drift_bounds_contain(&drift_place_of(world, body)->fat, &needed);
}

static void fatten(drift_world *world, const drift_body_record *body, const extent *box)
{
    const float margin =
        DRIFT_CONTACT_MARGIN / 2 + (body->role == DRIFT_ROLE_STATIC ? 0 : FAT_MARGIN);
    const drift_vec3 lead =
        drift_limit_length(drift_vec3_scale(box->travel, FAT_TICKS), FAT_MAX_LEAD);
    drift_place_edit(world, body)->fat =
        world_bounds(box->center, drift_vec3_add(box->half, drift_vec3_splat(margin)), lead);
}

// Returns whether it needed a new fat box.
static bool keep_covered(drift_world *world, const drift_body_record *body)
{
    if (body->sensor != DRIFT_NO_INDEX) {
        return false;
    }
    const extent box = extent_of(world, body);
    if (is_covered(world, body, &box)) {
        return false;
    }
    fatten(world, body, &box);
    return true;
}

static drift_tree *tree_for(drift_world *world, const drift_body_record *body)
{
    return body->role == DRIFT_ROLE_STATIC ? &world->static_tree : &world->mover_tree;
}

static void announce(drift_world *world, drift_tree *tree, const drift_place *place)
{
    drift_tree_set(tree, place->slot, place->fat);
    *(uint32_t *)drift_state_push(world->arrays.moved) = place->slot;
}

void drift_cover_afresh(drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    if (body->sensor == DRIFT_NO_INDEX) {
        const extent box = extent_of(world, body);
        fatten(world, body, &box);
        announce(world, tree_for(world, body), drift_place_of(world, body));
    }
}

void drift_cover(drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    if (keep_covered(world, body)) {
        announce(world, tree_for(world, body), drift_place_of(world, body));
    }
}

void drift_uncover(drift_world *world, uint32_t slot)
{
    drift_tree_remove(tree_for(world, drift_body_at(world, slot)), slot);
}

// Has a slot in the tree to which it belongs, if any, and in no other.
static void mend_leaf(drift_world *world, uint32_t slot)
{
    const drift_body_record *body =
        slot < world->arrays.bodies->count ? drift_body_at(world, slot) : NULL;
    drift_tree *home = NULL;
    if (body && drift_body_lives(body) && body->sensor == DRIFT_NO_INDEX) {
        home = tree_for(world, body);
    }
    if (home && !drift_tree_has(home, slot)) {
        drift_tree_set(home, slot, drift_place_of(world, body)->fat);
    }
    if (home != &world->static_tree) {
        drift_tree_remove(&world->static_tree, slot);
    }
    if (home != &world->mover_tree) {
        drift_tree_remove(&world->mover_tree, slot);
    }
}

void drift_mend_trees(drift_world *world)
{
    for (uint32_t slot = 0, end = 0;
         drift_state_next_restored(world->arrays.bodies, &slot, &end);) {
        for (; slot < end; slot++) {
            mend_leaf(world, slot);
        }
    }
    for (uint32_t set = 0; set < DRIFT_SET_COUNT; set++) {
        const drift_state_array *places = world->arrays.places[set];
        drift_tree *tree = set == DRIFT_SET_STATIC ? &world->static_tree : &world->mover_tree;
        for (uint32_t row = 0, end = 0; drift_state_next_restored(places, &row, &end);) {
            for (; row < drift_min_u32(end, places->count); row++) {
                const drift_place *place = drift_state_read(places, row);
                drift_tree_rewind(tree, place->slot, &place->fat);
            }
        }
    }
}

typedef struct cover_job {
    drift_world *world;
    bool *renewed;
} cover_job;

static void renew_covers(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const cover_job *job = user;
    for (uint32_t row = begin; row < end; row++) {
        job->renewed[row] = keep_covered(job->world, drift_body_in_turn(job->world, row));
    }
}

void drift_cover_awake_bodies(drift_world *world)
{
    const uint32_t count = drift_awake_count(world);
    cover_job job = {world, drift_arena_take_raw(&world->scratch, count, sizeof(bool))};
    drift_jobs_for(world->jobs, count, COVER_GRAIN, renew_covers, &job);
    for (uint32_t row = 0; row < count; row++) {
        if (job.renewed[row]) {
            const drift_place *place = &drift_motion_at(world, row)->place;
            drift_tree_stretch(&world->mover_tree, place->slot, &place->fat);
            *(uint32_t *)drift_state_push(world->arrays.moved) = place->slot;
        }
    }
}

void drift_settle_moved(drift_world *world)
{
    const uint32_t *moved = world->arrays.moved->records;
    for (uint32_t index = 0; index < world->arrays.moved->count; index++) {
        drift_tree_settle(&world->mover_tree, moved[index]);
    }
}

// Threads add to one list, and go on counting when it is full.
typedef struct pair_job {
    const drift_world *world;
    atomic_uint count;
} pair_job;

typedef struct pair_search {
    pair_job *job;
    uint32_t slot;
    uint32_t neighbours[MAX_NEIGHBOURS]; // the first of those with which it has a pair
    uint32_t neighbour_count;
} pair_search;

// Nearly all that a search finds is paired already, so the body's list is walked only once.
static bool is_paired(const pair_search *search, uint32_t other)
{
    for (uint32_t index = 0; index < search->neighbour_count; index++) {
        if (search->neighbours[index] == other) {
            return true;
        }
    }
    return search->neighbour_count == MAX_NEIGHBOURS &&
           drift_pair_exists(search->job->world, search->slot, other);
}

static void consider_pair(void *user, uint32_t other)
{
    const pair_search *search = user;
    const drift_world *world = search->job->world;
    if (other == search->slot || is_paired(search, other)) {
        return;
    }
    const bool dynamic = drift_body_at(world, search->slot)->role == DRIFT_ROLE_DYNAMIC;
    const bool other_dynamic = drift_body_at(world, other)->role == DRIFT_ROLE_DYNAMIC;
    if ((!dynamic && !other_dynamic) || !drift_bodies_meet(world, search->slot, other)) {
        return;
    }
    const bool other_first = dynamic == other_dynamic ? other < search->slot : dynamic;
    const uint64_t first = other_first ? other : search->slot;
    const uint64_t second = other_first ? search->slot : other;
    const uint32_t index = atomic_fetch_add_explicit(&search->job->count, 1, memory_order_relaxed);
    if (index < world->keys.capacity) {
        world->keys.items[index] = second << 32 | first;
    }
}

static void seek_pairs(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    pair_job *job = user;
    const drift_world *world = job->world;
    const uint32_t *moved = world->arrays.moved->records;
    for (uint32_t index = begin; index < end; index++) {
        const drift_body_record *body = drift_body_at(world, moved[index]);
        if (!drift_body_lives(body) || body->sensor != DRIFT_NO_INDEX) {
            continue;
        }
        pair_search search = {.job = job, .slot = moved[index]};
        for (uint32_t at = body->first_end;
             at != DRIFT_NO_INDEX && search.neighbour_count < MAX_NEIGHBOURS;
             at = drift_end_next(world, at)) {
            search.neighbours[search.neighbour_count++] = drift_end_neighbour(world, at);
        }
        const drift_bounds *fat = &drift_place_of(world, body)->fat;
        drift_tree_overlap(&world->mover_tree, fat, consider_pair, &search);
        if (body->role == DRIFT_ROLE_DYNAMIC) {
            drift_tree_overlap(&world->static_tree, fat, consider_pair, &search);
        }
    }
}

// The bodies of a later key, and the first pairs of the bodies of a sooner one.
DRIFT_SENDS void send_for_lists(const drift_world *world, uint64_t sooner, uint64_t later)
{
    for (uint32_t shift = 0; shift <= 32; shift += 32) {
        DRIFT_PREFETCH_TO_WRITE(&drift_body_at(world, (uint32_t)(later >> shift))->first_end);
        drift_send_for_end(world, drift_body_at(world, (uint32_t)(sooner >> shift))->first_end);
    }
}

void drift_find_pairs(drift_world *world)
{
    uint32_t count = 0;
    do {
        DRIFT_ARRAY_RESERVE(world->allocator, &world->keys, count);
        pair_job job = {.world = world};
        drift_jobs_for(world->jobs, world->arrays.moved->count, PAIR_GRAIN, seek_pairs, &job);
        count = atomic_load(&job.count);
    } while (count > world->keys.capacity);

    // The order of finding depends on the threads and the trees, and the solver's result on order.
    uint64_t *keys = world->keys.items;
    drift_world_sort(world, keys, count);
    for (uint32_t index = 0; index < count; index++) {
        if (index + 2 * KEYS_AHEAD < count) {
            send_for_lists(world, keys[index + KEYS_AHEAD], keys[index + 2 * KEYS_AHEAD]);
        }
        if (index == 0 || keys[index] != keys[index - 1]) {
            drift_pair_add(world, (uint32_t)keys[index], (uint32_t)(keys[index] >> 32));
        }
    }
}
