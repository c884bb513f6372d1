// Guards the pairs, with each body's list of them, their contacts and those contacts' annexes.
#include "sim/physics/contacts.h"
#include "sim/physics/guard.h"

#define CONTACT(member, type) DRIFT_FIELD(drift_contact, member, type)
static const drift_field contact_fields[] = {
    {CONTACT(normal, VEC3), DRIFT_WITHIN(DRIFT_GUARD_DIRECTION)},
    {CONTACT(friction, F32), DRIFT_RANGE(0, 1000)},
    {CONTACT(friction_impulse, VEC3)},
    {CONTACT(twist_impulse, F32)},
    {CONTACT(rolling_impulse, VEC3)},
    {CONTACT(total_impulse, F32)},
    {CONTACT(age, F32), DRIFT_RANGE(0, FLT_MAX)},
};
static const drift_schema contact_schema =
    DRIFT_SCHEMA("contacts", drift_contact, contact_fields, NULL);

static const drift_field point_fields[] = {
    {DRIFT_FIELD(drift_contact_point, anchor, VEC3), DRIFT_WITHIN(DRIFT_GUARD_POSITION)},
    {DRIFT_FIELD(drift_contact_point, separation, F32)},
    {DRIFT_FIELD(drift_contact_point, impulse, F32)},
};
static const drift_schema point_schema =
    DRIFT_SCHEMA("contacts", drift_contact_point, point_fields, NULL);
static const drift_schema annex_schema =
    DRIFT_SCHEMA("annexes", drift_contact_point, point_fields, NULL);

// What the walk of the pairs has met.
typedef struct census {
    bool *annexes;
    uint32_t annex_count, contact_count;
} census;

static bool claim_annex(const drift_guard *guard, census *seen, uint32_t annex)
{
    if (annex >= guard->world->arrays.annexes->count || seen->annexes[annex]) {
        return false;
    }
    seen->annexes[annex] = true;
    seen->annex_count++;
    return true;
}

static bool check_contact(drift_guard *guard, census *seen, uint32_t row)
{
    const drift_contact *contact = drift_contact_at(guard->world, row);
    const bool has_annex = contact->annex != DRIFT_NO_INDEX;
    if (has_annex && !claim_annex(guard, seen, contact->annex)) {
        return drift_guard_refuse(guard, "contacts", row, "names an annex that is not its own");
    }
    if (contact->point_count < 1 || contact->point_count > (has_annex ? DRIFT_CONTACT_POINTS : 1) ||
        (contact->bounces | contact->rolls) > 1) {
        return drift_guard_refuse(guard, "contacts", row, "has an impossible count or flag");
    }
    if (contact->color != DRIFT_NO_COLOR &&
        !drift_guard_take_color(guard, contact->bodies, contact->color)) {
        return drift_guard_refuse(guard, "contacts", row, "has a colour that it cannot have");
    }
    return drift_guard_numbers(guard, &contact_schema, row, contact) &&
           drift_guard_numbers(guard, &point_schema, row, &contact->point);
}

static bool is_part_of(const drift_world *world, uint32_t row, uint32_t pair)
{
    if (row >= world->arrays.shelves[DRIFT_CONTACTS]->count) {
        return false;
    }
    const drift_contact *contact = drift_contact_at(world, row);
    const uint32_t *bodies = drift_pair_at(world, pair)->bodies;
    return contact->pair == pair && contact->bodies[0] == bodies[0] &&
           contact->bodies[1] == bodies[1] &&
           (row < drift_first_awake(world, DRIFT_CONTACTS)) ==
               (pair < drift_first_awake(world, DRIFT_PAIRS));
}

static bool check_pair(drift_guard *guard, census *seen, uint32_t row)
{
    const drift_world *world = guard->world;
    const drift_pair *pair = drift_pair_at(world, row);
    if (!drift_guard_lives(guard, pair->bodies[0]) || !drift_guard_lives(guard, pair->bodies[1])) {
        return drift_guard_refuse(guard, "pairs", row, "names no body");
    }
    const drift_body_record *first = drift_body_at(world, pair->bodies[0]);
    const drift_body_record *second = drift_body_at(world, pair->bodies[1]);
    if (first == second || second->role != DRIFT_ROLE_DYNAMIC || first->sensor != DRIFT_NO_INDEX ||
        second->sensor != DRIFT_NO_INDEX) {
        return drift_guard_refuse(guard, "pairs", row, "is of bodies that cannot touch");
    }
    if (row < drift_first_awake(world, DRIFT_PAIRS) &&
        (first->set == DRIFT_SET_AWAKE || second->set == DRIFT_SET_AWAKE)) {
        return drift_guard_refuse(guard, "pairs", row, "sleeps while its body is awake");
    }
    uint32_t parts = 0;
    for (uint32_t part = pair->contact; part != DRIFT_NO_INDEX;
         part = drift_next_part(world, part)) {
        if (++parts > DRIFT_MAX_PATCHES || !is_part_of(world, part, row)) {
            return drift_guard_refuse(guard, "pairs", row, "has a broken chain of contacts");
        }
        if (!check_contact(guard, seen, part)) {
            return false;
        }
    }
    seen->contact_count += parts;
    return true;
}

// Each end must name the one before it, so no list that passes can loop. `met_by` has, for each
// slot, one more than the last slot that was found paired with it.
static bool list_is_sound(const drift_world *world, uint32_t slot, uint32_t *met_by)
{
    const drift_body_record *body = drift_body_at(world, slot);
    uint32_t count = 0;
    uint32_t previous = DRIFT_NO_INDEX;
    for (uint32_t end = body->first_end; end != DRIFT_NO_INDEX; end = drift_end_next(world, end)) {
        if (end / 2 >= world->arrays.shelves[DRIFT_PAIRS]->count) {
            return false;
        }
        const drift_pair *pair = drift_pair_at(world, end / 2);
        uint32_t *met = &met_by[drift_end_neighbour(world, end)];
        if (pair->bodies[end % 2] != slot || pair->previous[end % 2] != previous ||
            *met == slot + 1) {
            return false;
        }
        *met = slot + 1;
        previous = end;
        count++;
    }
    return count == body->end_count;
}

static bool check_lists(drift_guard *guard)
{
    const drift_world *world = guard->world;
    uint32_t *met_by = DRIFT_ARENA_NEW(&guard->arena, uint32_t, world->arrays.bodies->count);
    uint64_t ends = 0;
    for (uint32_t slot = 0; slot < world->arrays.bodies->count; slot++) {
        if (drift_guard_lives(guard, slot) && !list_is_sound(world, slot, met_by)) {
            return drift_guard_refuse(guard, "bodies", slot, "has a broken list of pairs");
        }
        ends += drift_body_at(world, slot)->end_count;
    }
    return ends == 2 * (uint64_t)world->arrays.shelves[DRIFT_PAIRS]->count ||
           drift_guard_refuse(guard, "pairs", DRIFT_NO_INDEX, "has one that no body lists");
}

static bool check_annexes(const drift_guard *guard, census *seen)
{
    const drift_state_array *array = guard->world->arrays.annexes;
    const drift_annex *annexes = array->records;
    // The solver also reads the points that are not in use.
    for (uint32_t row = 0; row < array->count; row++) {
        for (uint32_t index = 0; index < DRIFT_COUNT(annexes->points); index++) {
            if (!drift_guard_numbers(guard, &annex_schema, row, &annexes[row].points[index])) {
                return false;
            }
        }
    }
    uint32_t row = drift_world_settings(guard->world)->first_free_annex;
    while (claim_annex(guard, seen, row)) {
        row = annexes[row].next_free;
    }
    return (row == DRIFT_NO_INDEX && seen->annex_count == array->count) ||
           drift_guard_refuse(guard, "annexes", DRIFT_NO_INDEX, "has a broken free list");
}

bool drift_guard_pairs(drift_guard *guard)
{
    const drift_world_arrays *arrays = &guard->world->arrays;
    census seen = {.annexes = DRIFT_ARENA_NEW(&guard->arena, bool, arrays->annexes->count)};
    for (uint32_t row = 0; row < arrays->shelves[DRIFT_PAIRS]->count; row++) {
        if (!check_pair(guard, &seen, row)) {
            return false;
        }
    }
    if (seen.contact_count != arrays->shelves[DRIFT_CONTACTS]->count) {
        return drift_guard_refuse(guard, "contacts", DRIFT_NO_INDEX, "has one that no pair names");
    }
    return check_lists(guard) && check_annexes(guard, &seen);
}
