#include "sim/physics/islands.h"

#include "sim/physics/body.h"
#include "sim/physics/contacts.h"
#include "sim/physics/joints/graph.h"

#define SECONDS_TO_SLEEP 0.5f

enum {
    MOVE_GRAIN = 256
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

// The awake rows, as a forest in which each tree is an island.
typedef struct islands {
    uint32_t *parents;
    bool *tired; // at a root, whether the whole island is
} islands;

static uint32_t find_root(const islands *forest, uint32_t row)
{
    while (forest->parents[row] != row) {
        forest->parents[row] = forest->parents[forest->parents[row]];
        row = forest->parents[row];
    }
    return row;
}

// `second` is dynamic and awake.
static void join_pair(const drift_world *world, const islands *forest,
                      const drift_body_record *first, const drift_body_record *second)
{
    if (!drift_body_disturbs(world, first)) {
        return;
    }
    const uint32_t root = find_root(forest, second->row);
    if (first->role != DRIFT_ROLE_DYNAMIC) {
        forest->tired[root] = false;
        return;
    }
    const uint32_t other = find_root(forest, first->row);
    forest->parents[root] = other;
    forest->tired[other] = forest->tired[other] && forest->tired[root];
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

static void join_islands(const drift_world *world, const islands *forest)
{
    const drift_state_array *contacts = world->arrays.shelves[DRIFT_CONTACTS];
    for (uint32_t row = drift_first_awake(world, DRIFT_CONTACTS); row < contacts->count; row++) {
        const drift_contact *contact = drift_contact_at(world, row);
        const drift_body_record *second = drift_body_at(world, contact->bodies[1]);
        if (second->set == DRIFT_SET_AWAKE) {
            join_pair(world, forest, drift_body_at(world, contact->bodies[0]), second);
        }
    }
    for (uint32_t row = 0; row < world->arrays.joints.awake->count; row++) {
        const drift_joint_record *joint = drift_joint_at(world, drift_awake_joint(world, row));
        const uint32_t side = drift_slot_is_dynamic(world, joint->bodies[1]);
        const drift_body_record *dynamic = drift_body_at(world, joint->bodies[side]);
        if (joint->bodies[1 - side] != DRIFT_NO_INDEX) {
            join_pair(world, forest, drift_body_at(world, joint->bodies[1 - side]), dynamic);
        }
        if (motor_runs(joint)) {
            forest->tired[find_root(forest, dynamic->row)] = false;
        }
    }
}

// For each awake row, whether it goes to sleep; NULL if none can.
static const bool *find_sleepers(drift_world *world)
{
    const uint32_t count = drift_awake_count(world);
    const islands forest = {drift_arena_take_raw(&world->scratch, count, sizeof(uint32_t)),
                            drift_arena_take_raw(&world->scratch, count, sizeof(bool))};
    bool any = false;
    for (uint32_t row = 0; row < count; row++) {
        const drift_place *place = &drift_motion_at(world, row)->place;
        forest.parents[row] = row;
        forest.tired[row] = place->still_time >= SECONDS_TO_SLEEP &&
                            drift_body_at(world, place->slot)->role != DRIFT_ROLE_CHARACTER;
        any = any || forest.tired[row];
    }
    if (!any) {
        return NULL;
    }
    join_islands(world, &forest);
    for (uint32_t row = 0; row < count; row++) {
        forest.tired[row] = forest.tired[find_root(&forest, row)];
    }
    return forest.tired;
}

static void report_moves(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const drift_world *world = user;
    for (uint32_t row = begin; row < end; row++) {
        const drift_motion *motion = drift_motion_at(world, row);
        const uint32_t slot = motion->place.slot;
        const drift_body_record *body = drift_body_at(world, slot);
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
    drift_jobs_for(world->jobs, count, MOVE_GRAIN, report_moves, world);
    const bool *sleeps = drift_settings(world)->sleep ? find_sleepers(world) : NULL;
    // From the end, so that the row that fills each gap has already been seen.
    for (uint32_t row = count; sleeps && row-- > 0;) {
        if (sleeps[row]) {
            drift_move_event *event = &world->moves[row];
            event->velocity = drift_vec3_splat(0);
            event->angular_velocity = drift_vec3_splat(0);
            put_to_sleep(world, event->body.slot);
        }
    }
}
