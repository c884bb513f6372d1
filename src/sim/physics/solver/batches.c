#include "sim/physics/solver/batches.h"

#include "sim/physics/traits.h"

enum {
    LABEL_GRAIN = 512
};

typedef struct label {
    uint16_t group; // none if it has no colour
    bool bounces, rolls;
} label;

enum {
    NO_GROUP = UINT16_MAX
};

typedef struct label_job {
    const drift_contact *contacts;
    label *labels;
} label_job;

static label label_of(const drift_contact *contact)
{
    const uint32_t group =
        contact->color * DRIFT_GROUPS_A_COLOR + DRIFT_CONTACT_POINTS - contact->point_count;
    return (label){contact->color == DRIFT_NO_COLOR ? NO_GROUP : (uint16_t)group, contact->bounces,
                   contact->rolls};
}

static void label_contacts(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const label_job *job = user;
    for (uint32_t index = begin; index < end; index++) {
        job->labels[index] = label_of(&job->contacts[index]);
    }
}

// For a contact that is new, or has woken. One that a body asleep has is not solved.
static label give_color(drift_world *world, uint32_t row)
{
    const drift_contact *contact = drift_contact_at(world, row);
    if (drift_body_at(world, contact->bodies[1])->set == DRIFT_SET_AWAKE) {
        drift_contact_edit(world, row)->color = (uint8_t)drift_take_color(world, contact->bodies);
    }
    return label_of(contact);
}

static uint32_t lanes_taken(uint32_t group)
{
    return group / DRIFT_GROUPS_A_COLOR == DRIFT_CROWDED_COLOR ? DRIFT_LANES : 1;
}

// Turns each group's number of lanes into its first. The last batch of a group is filled up from
// the next of that colour, whose contacts have fewer points.
static void lay_out(drift_batching *batching, uint32_t lanes[DRIFT_GROUP_COUNT])
{
    uint32_t next = 0;
    batching->first_batch[0] = 0;
    batching->first_byte[0] = 0;
    for (uint32_t group = 0; group < DRIFT_GROUP_COUNT; group++) {
        const uint32_t begin = batching->first_batch[group];
        const uint32_t first = group % DRIFT_GROUPS_A_COLOR == 0 ? begin * DRIFT_LANES : next;
        next = first + lanes[group];
        lanes[group] = first;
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
    const uint32_t first = drift_first_awake(world, DRIFT_CONTACTS);
    const uint32_t count = drift_awake_on(world, DRIFT_CONTACTS);
    label *labels = drift_arena_take_raw(&world->scratch, count, sizeof(*labels));
    label_job job = {count ? drift_contact_at(world, first) : NULL, labels};
    drift_jobs_for(world->jobs, count, LABEL_GRAIN, label_contacts, &job);
    uint32_t lanes[DRIFT_GROUP_COUNT] = {0};
    bool bounces = false;
    bool rolls = false;
    for (uint32_t index = 0; index < count; index++) {
        if (labels[index].group == NO_GROUP) {
            labels[index] = give_color(world, first + index);
        }
        if (labels[index].group != NO_GROUP) {
            lanes[labels[index].group] += lanes_taken(labels[index].group);
            bounces |= labels[index].bounces;
            rolls |= labels[index].rolls;
        }
    }
    batching->bounces = bounces;
    batching->rolls = rolls;
    lay_out(batching, lanes);
    const size_t lane_count = (size_t)batching->first_batch[DRIFT_GROUP_COUNT] * DRIFT_LANES;
    uint32_t *rows = drift_arena_take_raw(&world->scratch, lane_count, sizeof(*rows));
    memset(rows, UINT8_MAX, lane_count * sizeof(*rows));
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t group = labels[index].group;
        if (group != NO_GROUP) {
            rows[lanes[group]] = first + index;
            lanes[group] += lanes_taken(group);
        }
    }
    batching->lane_rows = rows;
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
        memset(batch, 0, offsetof(drift_batch, normal));
        batch->point_count = (uint8_t)(DRIFT_CONTACT_POINTS - group % DRIFT_GROUPS_A_COLOR);
        drift_pairing pairings[DRIFT_LANES];
        for (uint32_t lane = 0; lane < DRIFT_LANES; lane++) {
            const uint32_t row = batching->lane_rows[number * DRIFT_LANES + lane];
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
