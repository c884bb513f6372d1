// Brings each awake pair's contacts up to date.
//
// Most pairs need no new points. One that was apart is usually still apart along the same axis. One
// that has barely moved keeps its points, whose separations the solver has kept true.
#include "sim/physics/narrowphase.h"

#include "sim/physics/broadphase.h"
#include "sim/physics/islands.h"
#include "sim/physics/shape.h"

// Points are found again once a pair has moved by this share of either's inner radius, or this far.
#define SLACK_SHARE 0.01f
#define MAX_SLACK 0.005f

enum {
    STANCE_GRAIN = 128,
    PAIR_GRAIN = 128,
    RETRY_GRAIN = 32,
    CHORES_AHEAD = 3,
};

typedef struct chore {
    uint32_t pair;
    drift_needs needs;
} chore;

typedef struct narrowphase {
    drift_world *world;
    float seconds;
    drift_stance *stances; // for each awake row that has a pair
    chore *chores;         // at first, each run's are at the start of its own stretch
    uint32_t *run_counts;
} narrowphase;

static void take_stance(const drift_world *world, const drift_body_record *body,
                        drift_stance *stance)
{
    const drift_place *place = drift_place_of(world, body);
    const drift_shape_record *shape = &body->shape;
    *stance = (drift_stance){.position = place->position,
                             .fat = place->fat,
                             .lookahead = drift_shape_lookahead(shape),
                             .slack = drift_min(SLACK_SHARE * shape->inner, MAX_SLACK),
                             .role = body->role,
                             .set = body->set};
    if (body->set == DRIFT_SET_AWAKE) {
        const drift_motion *motion = drift_motion_at(world, body->row);
        stance->velocity = motion->velocity;
        stance->swing_speed =
            drift_vec3_length(motion->angular_velocity) * drift_shape_swing(shape);
        stance->stir = motion->stir;
    }
    // A character moves without the solver's knowing, and a mesh has no inner radius.
    if (body->role == DRIFT_ROLE_CHARACTER || body->role == DRIFT_ROLE_STATIC) {
        stance->slack = body->role == DRIFT_ROLE_STATIC ? MAX_SLACK : 0;
    }
    if (drift_shape_is_plain(shape)) {
        stance->piece = drift_shape_convex(shape, drift_vec3_splat(0), place->rotation);
        stance->whole = true;
        return;
    }
    const drift_parts parts = drift_body_parts(world, body);
    if (parts.count == 1) {
        const drift_part part = drift_part_at(&parts, 0);
        stance->piece = drift_part_convex(&part, drift_vec3_splat(0), place->rotation);
        stance->whole = true;
    }
}

static void take_stances(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const narrowphase *phase = user;
    for (uint32_t row = begin; row < end; row++) {
        const drift_body_record *body = drift_body_in_turn(phase->world, row);
        if (body->end_count > 0) {
            take_stance(phase->world, body, &phase->stances[row]);
        }
    }
}

static const drift_stance *stance_of(const narrowphase *phase, uint32_t slot, drift_stance *spare)
{
    const drift_body_record *body = drift_body_at(phase->world, slot);
    if (body->set == DRIFT_SET_AWAKE) {
        return &phase->stances[body->row];
    }
    take_stance(phase->world, body, spare);
    return spare;
}

// `coming` is the most that the pair is expected to move in this tick.
static bool keeps_points(drift_world *world, const drift_pair *pair, const drift_stance *first,
                         const drift_stance *second, float coming)
{
    drift_contact *contact = drift_contact_edit(world, pair->contact);
    contact->age += first->stir + second->stir;
    return contact->point_count > 0 &&
           contact->age + coming < drift_min(first->slack, second->slack);
}

// For a pair of which one or both sleep.
static drift_needs heed_sleep(const drift_world *world, const drift_pair *pair,
                              const drift_stance *first, const drift_stance *second,
                              drift_needs needs)
{
    const bool disturbed = second->set == DRIFT_SET_AWAKE
                               ? first->role == DRIFT_ROLE_DYNAMIC
                               : drift_body_disturbs(world, drift_body_at(world, pair->bodies[0]));
    needs.waking |= disturbed && pair->contact != DRIFT_NO_INDEX;
    needs.parking = first->set != DRIFT_SET_AWAKE && second->set != DRIFT_SET_AWAKE;
    return needs;
}

static drift_needs update_pair(const narrowphase *phase, uint32_t row, bool afresh)
{
    drift_world *world = phase->world;
    const drift_pair *pair = drift_pair_at(world, row);
    drift_stance spares[2];
    const drift_stance *first = stance_of(phase, pair->bodies[0], &spares[0]);
    const drift_stance *second = stance_of(phase, pair->bodies[1], &spares[1]);
    const bool asleep = first->set == DRIFT_SET_SLEEPING || second->set == DRIFT_SET_SLEEPING;
    const bool touches = pair->contact != DRIFT_NO_INDEX;
    if (!drift_bounds_overlap(&first->fat, &second->fat)) {
        return (drift_needs){.removing = true, .waking = asleep && touches};
    }
    // As far as the pair may close in a tick, up to where sweeping takes over.
    const float speed = drift_vec3_length(drift_vec3_subtract(first->velocity, second->velocity)) +
                        first->swing_speed + second->swing_speed;
    const float coming = speed * phase->seconds;
    const float margin = DRIFT_CONTACT_MARGIN + drift_min(coming, second->lookahead);
    drift_needs needs = {0};
    if (afresh || !(touches ? keeps_points(world, pair, first, second, coming)
                            : drift_still_apart(pair, first, second, margin))) {
        needs = drift_find_points(world, row, first, second, margin);
        needs.waking &= asleep;
    }
    return asleep ? heed_sleep(world, pair, first, second, needs) : needs;
}

static void update_pairs(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const narrowphase *phase = user;
    const uint32_t first = drift_first_awake(phase->world, DRIFT_PAIRS);
    uint32_t count = 0;
    // Only one thread can do this, and here the others have work that needs no tree.
    if (begin == 0) {
        drift_settle_moved(phase->world);
    }
    for (uint32_t row = first + begin; row < first + end; row++) {
        const drift_needs needs = update_pair(phase, row, false);
        if (needs.parts || needs.trimming || needs.waking || needs.removing || needs.parking) {
            phase->chores[begin + count++] = (chore){row, needs};
        }
    }
    phase->run_counts[begin / PAIR_GRAIN] = count;
}

// Closes up the runs' chores, and gives pairs the contacts that they asked for.
static uint32_t gather_chores(const narrowphase *phase, uint32_t runs)
{
    uint32_t count = 0;
    for (uint32_t run = 0; run < runs; run++) {
        for (uint32_t index = 0; index < phase->run_counts[run]; index++) {
            const chore work = phase->chores[run * PAIR_GRAIN + index];
            phase->chores[count++] = work;
            if (work.needs.parts) {
                drift_contacts_provide(phase->world, work.pair, work.needs.parts,
                                       work.needs.annexes);
            }
        }
    }
    return count;
}

static void retry_pairs(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const narrowphase *phase = user;
    for (chore *work = phase->chores + begin; work < phase->chores + end; work++) {
        if (work->needs.parts) {
            work->needs = update_pair(phase, work->pair, true);
        }
    }
}

static void wake_pair(drift_world *world, uint32_t row)
{
    const drift_pair pair = *drift_pair_at(world, row);
    for (uint32_t side = 0; side < 2; side++) {
        if (drift_body_at(world, pair.bodies[side])->role == DRIFT_ROLE_DYNAMIC) {
            drift_wake(world, pair.bodies[side]);
        }
    }
}

// A later pair, and what names a sooner one. Other threads had them last.
DRIFT_SENDS void send_for_pairs(const drift_world *world, uint32_t sooner, uint32_t later)
{
    DRIFT_PREFETCH(drift_pair_at(world, later));
    const drift_pair *pair = drift_pair_at(world, sooner);
    for (uint32_t side = 0; side < 2; side++) {
        DRIFT_PREFETCH_TO_WRITE(&drift_body_at(world, pair->bodies[side])->end_count);
        drift_send_for_end(world, pair->next[side]);
        drift_send_for_end(world, pair->previous[side]);
    }
    if (pair->contact != DRIFT_NO_INDEX) {
        DRIFT_PREFETCH(drift_contact_at(world, pair->contact));
    }
}

// Removing a pair moves the last one, so this goes from the end. Parking moves any, so it waits.
static void do_chores(drift_world *world, const chore *chores, uint32_t count)
{
    world->keys.count = 0;
    for (uint32_t index = count; index-- > 0;) {
        const chore work = chores[index];
        if (index >= 2 * CHORES_AHEAD) {
            send_for_pairs(world, chores[index - CHORES_AHEAD].pair,
                           chores[index - 2 * CHORES_AHEAD].pair);
            const uint32_t end = world->arrays.shelves[DRIFT_PAIRS]->count;
            send_for_pairs(world, end - CHORES_AHEAD, end - 2 * CHORES_AHEAD);
        }
        if (work.needs.trimming) {
            drift_contacts_trim(world, work.pair);
        }
        if (work.needs.waking) {
            wake_pair(world, work.pair);
        }
        if (work.needs.removing) {
            drift_pair_remove(world, work.pair);
        } else if (work.needs.parking) {
            DRIFT_ARRAY_PUSH(world->allocator, &world->keys,
                             drift_pair_at(world, work.pair)->bodies[1]);
        }
    }
    for (uint32_t index = 0; index < world->keys.count; index++) {
        drift_shelve_pairs_of(world, (uint32_t)world->keys.items[index]);
    }
}

void drift_update_contacts(drift_world *world)
{
    const uint32_t bodies = drift_awake_count(world);
    const uint32_t pairs = drift_awake_on(world, DRIFT_PAIRS);
    const uint32_t runs = (pairs + PAIR_GRAIN - 1) / PAIR_GRAIN;
    narrowphase phase = {.world = world, .seconds = drift_tick_seconds(world)};
    phase.stances = drift_world_room(world, bodies * sizeof(drift_stance) + pairs * sizeof(chore));
    phase.chores = (chore *)(phase.stances + bodies);
    phase.run_counts = drift_arena_take_raw(&world->scratch, runs, sizeof(uint32_t));
    drift_jobs_for(world->jobs, bodies, STANCE_GRAIN, take_stances, &phase);
    drift_jobs_for(world->jobs, pairs, PAIR_GRAIN, update_pairs, &phase);
    if (pairs == 0) {
        drift_settle_moved(world);
    }
    drift_state_resize(world->arrays.moved, 0);
    const uint32_t count = gather_chores(&phase, runs);
    drift_jobs_for(world->jobs, count, RETRY_GRAIN, retry_pairs, &phase);
    do_chores(world, phase.chores, count);
}
