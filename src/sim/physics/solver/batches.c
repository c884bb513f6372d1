#include "sim/physics/solver/batches.h"

#include "sim/physics/traits.h"

enum {
    FEWEST_A_RUN = 512,
    NO_GROUP = UINT16_MAX,
};

// What one run of the contacts has.
typedef struct tally {
    uint32_t lanes[DRIFT_GROUP_COUNT]; // how many in each group, and later the next to fill
    bool bounces, rolls;
    bool uncolored;
} tally;

// The runs are as many as the threads, but the lanes are filled in the contacts' order.
typedef struct dealing {
    drift_world *world;
    uint32_t first, count, grain, runs;
    uint16_t *groups; // for each contact; none if it has no colour
    tally *tallies;
    uint32_t *lane_rows;
} dealing;

static uint32_t lanes_taken(uint32_t group)
{
    return group / DRIFT_GROUPS_A_COLOR == DRIFT_CROWDED_COLOR ? DRIFT_LANES : 1;
}

// Returns its group.
static uint16_t count_contact(const drift_contact *contact, tally *run)
{
    if (contact->color == DRIFT_NO_COLOR) {
        run->uncolored = true;
        return NO_GROUP;
    }
    const uint32_t group =
        contact->color * DRIFT_GROUPS_A_COLOR + DRIFT_CONTACT_POINTS - contact->point_count;
    run->lanes[group] += lanes_taken(group);
    run->bounces |= contact->bounces;
    run->rolls |= contact->rolls;
    return (uint16_t)group;
}

static void count_contacts(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const dealing *deal = user;
    tally run = {0};
    for (uint32_t index = begin; index < end; index++) {
        deal->groups[index] =
            count_contact(drift_contact_at(deal->world, deal->first + index), &run);
    }
    deal->tallies[begin / deal->grain] = run;
}

// For those that are new, or have woken. One whose second body sleeps is not solved.
static void color_contacts(const dealing *deal, uint32_t run)
{
    drift_world *world = deal->world;
    const uint32_t end = drift_min_u32((run + 1) * deal->grain, deal->count);
    for (uint32_t index = run * deal->grain; index < end; index++) {
        const drift_contact *contact = drift_contact_at(world, deal->first + index);
        if (deal->groups[index] == NO_GROUP &&
            drift_body_at(world, contact->bodies[1])->set == DRIFT_SET_AWAKE) {
            drift_contact_edit(world, deal->first + index)->color =
                (uint8_t)drift_take_color(world, contact->bodies);
            deal->groups[index] = count_contact(contact, &deal->tallies[run]);
        }
    }
}

static void deal_contacts(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const dealing *deal = user;
    uint32_t *lanes = deal->tallies[begin / deal->grain].lanes;
    for (uint32_t index = begin; index < end; index++) {
        const uint32_t group = deal->groups[index];
        if (group != NO_GROUP) {
            deal->lane_rows[lanes[group]] = deal->first + index;
            lanes[group] += lanes_taken(group);
        }
    }
}

// Turns each run's number of lanes in a group into its first. The last batch of a group is filled
// up from the next of that colour, whose contacts have fewer points.
static void lay_out(drift_batching *batching, const dealing *deal)
{
    uint32_t next = 0;
    batching->first_batch[0] = 0;
    batching->first_byte[0] = 0;
    for (uint32_t group = 0; group < DRIFT_GROUP_COUNT; group++) {
        const uint32_t begin = batching->first_batch[group];
        next = group % DRIFT_GROUPS_A_COLOR == 0 ? begin * DRIFT_LANES : next;
        for (tally *run = deal->tallies; run < deal->tallies + deal->runs; run++) {
            const uint32_t lanes = run->lanes[group];
            run->lanes[group] = next;
            next += lanes;
        }
        batching->end_lane[group / DRIFT_GROUPS_A_COLOR] = next;
        const uint32_t end = (next + DRIFT_LANES - 1) / DRIFT_LANES;
        batching->first_batch[group + 1] = end;
        batching->first_byte[group + 1] =
            batching->first_byte[group] + (end - begin) * drift_batch_size(group);
    }
    const size_t extras = batching->bounces || batching->rolls ? sizeof(drift_batch_extras) : 0;
    batching->bytes =
        batching->first_byte[DRIFT_GROUP_COUNT] + batching->first_batch[DRIFT_GROUP_COUNT] * extras;
}

void drift_plan_batches(drift_world *world, drift_batching *batching)
{
    dealing deal = {.world = world,
                    .first = drift_first_awake(world, DRIFT_CONTACTS),
                    .count = drift_awake_on(world, DRIFT_CONTACTS)};
    deal.grain = drift_max_u32(deal.count / drift_jobs_threads(world->jobs) + 1, FEWEST_A_RUN);
    deal.runs = (deal.count + deal.grain - 1) / deal.grain;
    deal.groups = drift_arena_take_raw(&world->scratch, deal.count, sizeof(*deal.groups));
    deal.tallies = drift_arena_take_raw(&world->scratch, deal.runs, sizeof(*deal.tallies));
    drift_jobs_for(world->jobs, deal.count, deal.grain, count_contacts, &deal);
    for (uint32_t run = 0; run < deal.runs; run++) {
        if (deal.tallies[run].uncolored) {
            color_contacts(&deal, run);
        }
        batching->bounces |= deal.tallies[run].bounces;
        batching->rolls |= deal.tallies[run].rolls;
    }
    lay_out(batching, &deal);
    deal.lane_rows = drift_arena_take_raw(&world->scratch, batching->first_batch[DRIFT_GROUP_COUNT],
                                          DRIFT_LANES * sizeof(uint32_t));
    drift_jobs_for(world->jobs, deal.count, deal.grain, deal_contacts, &deal);
    batching->lane_rows = deal.lane_rows;
}

static drift_pairing fill_lane(const drift_world *world, drift_batch *batch, uint32_t lane)
{
    const drift_contact *contact = drift_contact_at(world, batch->lanes.rows[lane]);
    const drift_body_record *first = drift_body_at(world, contact->bodies[0]);
    const drift_body_record *second = drift_body_at(world, contact->bodies[1]);
    const uint32_t movable = first->role == DRIFT_ROLE_DYNAMIC;
    drift_pairing pairing = {.point_count = contact->point_count, .yields = (float)movable};
    if (first->set == DRIFT_SET_AWAKE) {
        batch->lanes.bodies[0][lane] = first->row;
        pairing.offset = drift_dvec3_difference(drift_motion_at(world, second->row)->place.position,
                                                drift_motion_at(world, first->row)->place.position);
    }
    batch->lanes.bodies[1][lane] = second->row;
    batch->lanes.movable[0] |= movable << lane;
    batch->lanes.movable[1] |= 1u << lane;
    batch->jointed[0] |= (uint8_t)((movable && first->joint_count > 0) << lane);
    batch->jointed[1] |= (uint8_t)((second->joint_count > 0) << lane);
    batch->locks |= first->lock_position || second->lock_position;
    if (contact->bounces) {
        batch->bounces = true;
        pairing.restitution = drift_max(first->restitution, second->restitution);
    }
    if (contact->rolls) {
        batch->rolls = true;
        pairing.rolling_lever = drift_rolling_lever(first, second);
    }
    return pairing;
}

// The bodies of the next batch, and the contacts of the one after it. Both must be full.
DRIFT_SENDS void send_for_lanes(const drift_world *world, const uint32_t *next_rows)
{
    for (uint32_t lane = 0; lane < DRIFT_LANES; lane++) {
        DRIFT_PREFETCH(drift_contact_at(world, next_rows[DRIFT_LANES + lane]));
        const drift_contact *contact = drift_contact_at(world, next_rows[lane]);
        for (uint32_t side = 0; side < 2; side++) {
            const drift_body_record *body = drift_body_at(world, contact->bodies[side]);
            DRIFT_PREFETCH_TO_READ(&body->role);
            DRIFT_PREFETCH_TO_READ(&body->joint_count);
            DRIFT_PREFETCH_TO_READ(&body->lock_position);
        }
    }
}

void drift_load_batches(const drift_world *world, const drift_solver *solver,
                        const drift_batching *batching, uint32_t group, uint32_t begin,
                        uint32_t end)
{
    drift_batch_extras *extras =
        (void *)(batching->memory + batching->first_byte[DRIFT_GROUP_COUNT]);
    for (uint32_t index = begin; index < end; index++) {
        const size_t number = batching->first_batch[group] + index;
        drift_batch *batch = (void *)(batching->memory + batching->first_byte[group] +
                                      index * drift_batch_size(group));
        // Only a group's last batch may have spare lanes, unless it is crowded.
        if (number + 3 < batching->first_batch[group + 1] && lanes_taken(group) == 1) {
            send_for_lanes(world, batching->lane_rows + (number + 1) * DRIFT_LANES);
        }
        memset(batch, 0, offsetof(drift_batch, normal));
        batch->point_count = (uint8_t)(DRIFT_CONTACT_POINTS - group % DRIFT_GROUPS_A_COLOR);
        drift_pairing pairings[DRIFT_LANES];
        for (uint32_t lane = 0; lane < DRIFT_LANES; lane++) {
            const size_t at = number * DRIFT_LANES + lane;
            const bool used = at < batching->end_lane[group / DRIFT_GROUPS_A_COLOR] &&
                              lane % lanes_taken(group) == 0;
            const uint32_t row = used ? batching->lane_rows[at] : DRIFT_NO_INDEX;
            batch->lanes.rows[lane] = row;
            batch->lanes.bodies[0][lane] = drift_awake_count(world);
            batch->lanes.bodies[1][lane] = drift_awake_count(world);
            pairings[lane] =
                row == DRIFT_NO_INDEX ? (drift_pairing){0} : fill_lane(world, batch, lane);
        }
        batch->extras = batch->bounces || batch->rolls ? &extras[number] : NULL;
        world->kernels->prepare(solver, batch, pairings);
    }
}
