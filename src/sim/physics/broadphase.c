#include "sim/physics/broadphase.h"

#include "sim/physics/body.h"
#include "sim/physics/contacts.h"
#include "sim/physics/shape.h"
#include "sim/physics/traits.h"

// A fat box has this much room all round, and reaches some ticks ahead of a moving body.
#define FAT_MARGIN 0.04f
#define FAT_TICKS 4
#define FAT_MAX_LEAD 0.5f

enum {
    COVER_GRAIN = 256,
    PAIR_GRAIN = 32,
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

static drift_bounds body_bounds(const drift_world *world, const drift_body_record *body,
                                float margin, drift_vec3 lead)
{
    const drift_place *place = drift_place_of(world, body);
    drift_convex outline = drift_shape_outline(world, &body->shape, place->rotation);
    outline.radius += margin;
    return world_bounds(drift_dvec3_offset(place->position, outline.center),
                        drift_convex_extent(&outline), lead);
}

static drift_vec3 tick_travel(const drift_world *world, const drift_body_record *body)
{
    return drift_vec3_scale(drift_velocity_of(world, body), drift_tick_seconds(world));
}

static bool is_covered(const drift_world *world, const drift_body_record *body)
{
    if (body->sensor != DRIFT_NO_INDEX) {
        return true;
    }
    const drift_vec3 lead = drift_limit_length(
        tick_travel(world, body), drift_min(drift_shape_lookahead(&body->shape), FAT_MAX_LEAD));
    const drift_bounds needed = body_bounds(world, body, DRIFT_CONTACT_MARGIN / 2, lead);
    return drift_bounds_contain(&drift_place_of(world, body)->fat, &needed);
}

static drift_tree *tree_for(drift_world *world, const drift_body_record *body)
{
    return body->role == DRIFT_ROLE_STATIC ? &world->static_tree : &world->mover_tree;
}

void drift_cover_afresh(drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    if (body->sensor != DRIFT_NO_INDEX) {
        return;
    }
    const float margin =
        DRIFT_CONTACT_MARGIN / 2 + (body->role == DRIFT_ROLE_STATIC ? 0 : FAT_MARGIN);
    const drift_vec3 lead =
        drift_limit_length(drift_vec3_scale(tick_travel(world, body), FAT_TICKS), FAT_MAX_LEAD);
    const drift_bounds fat = body_bounds(world, body, margin, lead);
    drift_place_edit(world, body)->fat = fat;
    drift_tree_set(tree_for(world, body), slot, fat);
    *(uint32_t *)drift_state_push(world->arrays.moved) = slot;
}

void drift_cover(drift_world *world, uint32_t slot)
{
    if (!is_covered(world, drift_body_at(world, slot))) {
        drift_cover_afresh(world, slot);
    }
}

void drift_uncover(drift_world *world, uint32_t slot)
{
    drift_tree_remove(tree_for(world, drift_body_at(world, slot)), slot);
}

void drift_mend_trees(drift_world *world)
{
    const uint32_t known =
        drift_max_u32(world->static_tree.leaves.count, world->mover_tree.leaves.count);
    const uint32_t count = world->arrays.bodies->count;
    for (uint32_t slot = 0; slot < drift_max_u32(known, count); slot++) {
        const drift_body_record *body = slot < count ? drift_body_at(world, slot) : NULL;
        drift_tree *home = NULL;
        if (body && drift_body_lives(body) && body->sensor == DRIFT_NO_INDEX) {
            home = tree_for(world, body);
            drift_tree_set(home, slot, drift_place_of(world, body)->fat);
        }
        if (home != &world->static_tree) {
            drift_tree_remove(&world->static_tree, slot);
        }
        if (home != &world->mover_tree) {
            drift_tree_remove(&world->mover_tree, slot);
        }
    }
}

typedef struct cover_job {
    const drift_world *world;
    bool *covered;
} cover_job;

static void test_covers(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const cover_job *job = user;
    for (uint32_t row = begin; row < end; row++) {
        const uint32_t slot = drift_motion_at(job->world, row)->place.slot;
        job->covered[row] = is_covered(job->world, drift_body_at(job->world, slot));
    }
}

void drift_cover_awake_bodies(drift_world *world)
{
    const uint32_t count = drift_awake_count(world);
    cover_job job = {world, drift_arena_take_raw(&world->scratch, count, sizeof(bool))};
    drift_jobs_for(world->jobs, count, COVER_GRAIN, test_covers, &job);
    for (uint32_t row = 0; row < count; row++) {
        if (!job.covered[row]) {
            drift_cover_afresh(world, drift_motion_at(world, row)->place.slot);
        }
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
} pair_search;

static void consider_pair(void *user, uint32_t other)
{
    const pair_search *search = user;
    const drift_world *world = search->job->world;
    const bool dynamic = drift_body_at(world, search->slot)->role == DRIFT_ROLE_DYNAMIC;
    const bool other_dynamic = drift_body_at(world, other)->role == DRIFT_ROLE_DYNAMIC;
    if (other == search->slot || (!dynamic && !other_dynamic) ||
        drift_pair_exists(world, search->slot, other) ||
        !drift_bodies_meet(world, search->slot, other)) {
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
        pair_search search = {job, moved[index]};
        const drift_bounds *fat = &drift_place_of(world, body)->fat;
        drift_tree_overlap(&world->mover_tree, fat, consider_pair, &search);
        if (body->role == DRIFT_ROLE_DYNAMIC) {
            drift_tree_overlap(&world->static_tree, fat, consider_pair, &search);
        }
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
    drift_state_resize(world->arrays.moved, 0);

    // The order of finding depends on the threads and the trees, and the solver's result on order.
    uint64_t *keys = world->keys.items;
    drift_world_sort(world, keys, count);
    for (uint32_t index = 0; index < count; index++) {
        if (index == 0 || keys[index] != keys[index - 1]) {
            drift_pair_add(world, (uint32_t)keys[index], (uint32_t)(keys[index] >> 32));
        }
    }
}
