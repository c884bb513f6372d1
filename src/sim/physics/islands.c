#include "sim/physics/islands.h"

#include "sim/physics/body.h"
#include "sim/physics/contacts.h"
#include "sim/physics/joints/graph.h"

#define SECONDS_TO_SLEEP 0.5f

enum {
    BODY_GRAIN = 256,
    EDGE_GRAIN = 512,
};

static void wake_one(drift_world *world, uint32_t slot)
{
    drift_body_change_set(world, slot, DRIFT_SET_AWAKE);
    drift_place_edit(world, drift_body_at(world, slot))->still_time = 0;
    DRIFT_ARRAY_PUSH(world->allocator, &world->waking, slot);
}

static bool touches_dynamic(const drift_world *world, uint32_t end)
{
    return drift_pair_at(world, end / 2)->contact != DRIFT_NO_INDEX &&
           drift_body_at(world, drift_end_neighbour(world, end))->role == DRIFT_ROLE_DYNAMIC;
}

static void spread_through_joints(drift_world *world, uint32_t slot)
{
    uint32_t end = drift_body_at(world, slot)->first_joint;
    for (; end != DRIFT_NO_INDEX; end = drift_joint_next(world, end)) {
        const uint32_t neighbour = drift_joint_neighbour(world, end);
        const bool dynamic =
            drift_joint_at(world, end / 2)->holds && drift_slot_is_dynamic(world, neighbour);
        if (dynamic || drift_slot_is_dynamic(world, slot)) {
            drift_joint_set_awake(world, end / 2, true);
        }
        if (dynamic && drift_body_at(world, neighbour)->set == DRIFT_SET_SLEEPING) {
            wake_one(world, neighbour);
        }
    }
}

void drift_wake(drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    if (body->set == DRIFT_SET_AWAKE) {
        drift_place_edit(world, body)->still_time = 0;
    }
    world->waking.count = 0;
    if (body->set == DRIFT_SET_SLEEPING) {
        wake_one(world, slot);
    } else if (body->role == DRIFT_ROLE_KINEMATIC) {
        // What hangs from it may have fallen asleep first.
        spread_through_joints(world, slot);
    }
    for (uint32_t next = 0; next < world->waking.count; next++) {
        spread_through_joints(world, world->waking.items[next]);
        drift_shelve_pairs_of(world, world->waking.items[next]);
        uint32_t end = drift_body_at(world, world->waking.items[next])->first_end;
        for (; end != DRIFT_NO_INDEX; end = drift_end_next(world, end)) {
            const uint32_t neighbour = drift_end_neighbour(world, end);
            if (drift_body_at(world, neighbour)->set == DRIFT_SET_SLEEPING &&
                touches_dynamic(world, end)) {
                wake_one(world, neighbour);
            }
        }
    }
}

void drift_wake_neighbours(drift_world *world, uint32_t slot)
{
    uint32_t end = drift_body_at(world, slot)->first_end;
    for (; end != DRIFT_NO_INDEX; end = drift_end_next(world, end)) {
        const uint32_t neighbour = drift_end_neighbour(world, end);
        if (touches_dynamic(world, end)) {
            drift_wake(world, neighbour);
            // That may have moved the pair.
            end = 2 * drift_pair_find(world, slot, neighbour) + end % 2;
        }
    }
    end = drift_body_at(world, slot)->first_joint;
    for (; end != DRIFT_NO_INDEX; end = drift_joint_next(world, end)) {
        drift_joint_wake(world, end / 2);
    }
}

static void give_up_colors(drift_world *world, const drift_body_record *body)
{
    uint32_t end = body->first_end;
    for (; end != DRIFT_NO_INDEX; end = drift_end_next(world, end)) {
        uint32_t row = drift_pair_at(world, end / 2)->contact;
        for (; row != DRIFT_NO_INDEX; row = drift_next_part(world, row)) {
            drift_contact_give_up_color(world, row);
        }
    }
    for (end = body->first_joint; end != DRIFT_NO_INDEX; end = drift_joint_next(world, end)) {
        drift_joint_set_awake(world, end / 2, false);
    }
}

static void put_to_sleep(drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    if (body->role == DRIFT_ROLE_DYNAMIC) {
        give_up_colors(world, body);
    }
    drift_body_change_set(world, slot, DRIFT_SET_SLEEPING);
    drift_shelve_pairs_of(world, slot);
}

// The awake rows, as a forest in which each tree is an island. Threads build it together. A parent
// is never a later row than its child, so each island has the same root whatever their order.
typedef struct islands {
    const drift_world *world;
    atomic_uint *parents;
    atomic_bool *restless; // for each row, and in the end for each root's whole island
    atomic_bool any_tired;
} islands;

static uint32_t parent_of(const islands *forest, uint32_t row)
{
    return atomic_load_explicit(&forest->parents[row], memory_order_relaxed);
}

static bool is_restless(const islands *forest, uint32_t row)
{
    return atomic_load_explicit(&forest->restless[row], memory_order_relaxed);
}

static void make_restless(const islands *forest, uint32_t row)
{
    if (!is_restless(forest, row)) {
        atomic_store_explicit(&forest->restless[row], true, memory_order_relaxed);
    }
}

static uint32_t find_root(const islands *forest, uint32_t row)
{
    for (uint32_t parent = parent_of(forest, row); parent != row;) {
        const uint32_t above = parent_of(forest, parent);
        if (above != parent) {
            atomic_store_explicit(&forest->parents[row], above, memory_order_relaxed);
        }
        row = parent;
        parent = above;
    }
    return row;
}

static void unite(const islands *forest, uint32_t row, uint32_t other)
{
    for (;;) {
        row = find_root(forest, row);
        other = find_root(forest, other);
        unsigned later = drift_max_u32(row, other);
        if (row == other || atomic_compare_exchange_strong(&forest->parents[later], &later,
                                                           drift_min_u32(row, other))) {
            return;
        }
    }
}

// `second` is dynamic and awake.
static void join_pair(const islands *forest, const drift_body_record *first,
                      const drift_body_record *second)
{
    if (!drift_body_disturbs(forest->world, first)) {
        return;
    }
    if (first->role == DRIFT_ROLE_DYNAMIC) {
        unite(forest, first->row, second->row);
    } else {
        make_restless(forest, second->row);
    }
}

// However slowly it goes.
static bool motor_runs(const drift_joint_record *joint)
{
    for (uint32_t rows = joint->motored; rows; rows &= rows - 1) {
        if (joint->rows[__builtin_ctz(rows)].freedom.motor_speed != 0) {
            return true;
        }
    }
    return false;
}

static void plant(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    islands *forest = user;
    bool any_tired = false;
    for (uint32_t row = begin; row < end; row++) {
        const drift_place *place = &drift_motion_at(forest->world, row)->place;
        const bool tired = place->still_time >= SECONDS_TO_SLEEP &&
                           drift_body_at(forest->world, place->slot)->role != DRIFT_ROLE_CHARACTER;
        atomic_init(&forest->parents[row], row);
        atomic_init(&forest->restless[row], !tired);
        any_tired = any_tired || tired;
    }
    if (any_tired) {
        atomic_store_explicit(&forest->any_tired, true, memory_order_relaxed);
    }
}

static void join_by_contacts(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const islands *forest = user;
    const drift_world *world = forest->world;
    const uint32_t first = drift_first_awake(world, DRIFT_CONTACTS);
    for (uint32_t row = first + begin; row < first + end; row++) {
        const drift_contact *contact = drift_contact_at(world, row);
        const drift_body_record *second = drift_body_at(world, contact->bodies[1]);
        if (second->set == DRIFT_SET_AWAKE) {
            join_pair(forest, drift_body_at(world, contact->bodies[0]), second);
        }
    }
}

static void join_by_joints(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const islands *forest = user;
    const drift_world *world = forest->world;
    for (uint32_t row = begin; row < end; row++) {
        const drift_joint_record *joint = drift_joint_at(world, drift_awake_joint(world, row));
        const uint32_t side = drift_slot_is_dynamic(world, joint->bodies[1]);
        const drift_body_record *dynamic = drift_body_at(world, joint->bodies[side]);
        if (joint->bodies[1 - side] != DRIFT_NO_INDEX) {
            join_pair(forest, drift_body_at(world, joint->bodies[1 - side]), dynamic);
        }
        if (motor_runs(joint)) {
            make_restless(forest, dynamic->row);
        }
    }
}

static void tell_roots(void *forest, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    for (uint32_t row = begin; row < end; row++) {
        const uint32_t root = find_root(forest, row);
        if (is_restless(forest, row)) {
            make_restless(forest, root);
        }
    }
}

static void put_islands_to_sleep(drift_world *world)
{
    const uint32_t count = drift_awake_count(world);
    islands forest = {.world = world};
    forest.parents = drift_arena_take_raw(&world->scratch, count, sizeof(*forest.parents));
    forest.restless = drift_arena_take_raw(&world->scratch, count, sizeof(*forest.restless));
    drift_jobs_for(world->jobs, count, BODY_GRAIN, plant, &forest);
    if (!atomic_load(&forest.any_tired)) {
        return;
    }
    drift_jobs_for(world->jobs, drift_awake_on(world, DRIFT_CONTACTS), EDGE_GRAIN, join_by_contacts,
                   &forest);
    drift_jobs_for(world->jobs, world->arrays.joints.awake->count, EDGE_GRAIN, join_by_joints,
                   &forest);
    drift_jobs_for(world->jobs, count, BODY_GRAIN, tell_roots, &forest);
    // From the end, so that the row that fills each gap has already been seen.
    for (uint32_t row = count; row-- > 0;) {
        if (!is_restless(&forest, find_root(&forest, row))) {
            drift_move_event *event = &world->moves[row];
            event->velocity = drift_vec3_splat(0);
            event->angular_velocity = drift_vec3_splat(0);
            put_to_sleep(world, event->body.slot);
        }
    }
}

static void report_moves(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const drift_world *world = user;
    for (uint32_t row = begin; row < end; row++) {
        const drift_motion *motion = drift_motion_at(world, row);
        const uint32_t slot = motion->place.slot;
        const drift_body_record *body = drift_body_in_turn(world, row);
        world->moves[row] = (drift_move_event){.body = drift_body_handle(world, slot),
                                               .user = body->user,
                                               .position = drift_origin_of(body, &motion->place),
                                               .rotation = motion->place.rotation,
                                               .velocity = motion->velocity,
                                               .angular_velocity = motion->angular_velocity};
    }
}

void drift_report_moves_and_sleep(drift_world *world)
{
    const uint32_t count = drift_awake_count(world);
    world->moves = drift_world_room(world, count * sizeof(*world->moves));
    world->move_count = count;
    drift_jobs_for(world->jobs, count, BODY_GRAIN, report_moves, world);
    if (drift_world_settings(world)->sleep) {
        put_islands_to_sleep(world);
    }
}
