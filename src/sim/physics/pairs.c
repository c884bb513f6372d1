#include "sim/physics/pairs.h"

#include "sim/physics/contacts.h"

uint32_t drift_pair_find(const drift_world *world, uint32_t slot, uint32_t other)
{
    const drift_body_record *body = drift_body_at(world, slot);
    if (body->end_count > drift_body_at(world, other)->end_count) {
        return drift_pair_find(world, other, slot);
    }
    for (uint32_t end = body->first_end; end != DRIFT_NO_INDEX; end = drift_end_next(world, end)) {
        if (drift_end_neighbour(world, end) == other) {
            return end / 2;
        }
    }
    return DRIFT_NO_INDEX;
}

// Makes `next` follow `previous` in a body's list. Either may be none.
static void join_ends(drift_world *world, uint32_t slot, uint32_t previous, uint32_t next)
{
    if (previous == DRIFT_NO_INDEX) {
        drift_body_edit(world, slot)->first_end = next;
    } else {
        drift_pair_edit(world, previous / 2)->next[previous % 2] = next;
    }
    if (next != DRIFT_NO_INDEX) {
        drift_pair_edit(world, next / 2)->previous[next % 2] = previous;
    }
}

static void pair_moved(drift_world *world, uint32_t from, uint32_t to)
{
    (void)from;
    const drift_pair pair = *drift_pair_at(world, to);
    for (uint32_t side = 0; side < 2; side++) {
        join_ends(world, pair.bodies[side], pair.previous[side], 2 * to + side);
        join_ends(world, pair.bodies[side], 2 * to + side, pair.next[side]);
    }
    for (uint32_t row = pair.contact; row != DRIFT_NO_INDEX; row = drift_next_part(world, row)) {
        drift_contact_edit(world, row)->pair = to;
    }
}

static const drift_shelf shelf = {DRIFT_PAIRS, pair_moved};

void drift_pair_add(drift_world *world, uint32_t first, uint32_t second)
{
    const uint32_t row = drift_shelf_add(world, &shelf);
    drift_pair *pair = drift_pair_edit(world, row);
    *pair = (drift_pair){.bodies = {first, second}, .contact = DRIFT_NO_INDEX};
    for (uint32_t side = 0; side < 2; side++) {
        drift_body_record *body = drift_body_edit(world, pair->bodies[side]);
        pair->previous[side] = DRIFT_NO_INDEX;
        join_ends(world, pair->bodies[side], 2 * row + side, body->first_end);
        body->first_end = 2 * row + side;
        body->end_count++;
    }
}

void drift_pair_remove(drift_world *world, uint32_t row)
{
    if (row == DRIFT_NO_INDEX) {
        return;
    }
    const drift_pair *pair = drift_pair_at(world, row);
    while (pair->contact != DRIFT_NO_INDEX) {
        drift_contact_remove(world, pair->contact);
    }
    for (uint32_t side = 0; side < 2; side++) {
        join_ends(world, pair->bodies[side], pair->previous[side], pair->next[side]);
        drift_body_edit(world, pair->bodies[side])->end_count--;
    }
    drift_shelf_remove(world, &shelf, row);
}

void drift_remove_pairs_of(drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    while (body->first_end != DRIFT_NO_INDEX) {
        drift_pair_remove(world, body->first_end / 2);
    }
}

void drift_shelve_pairs_of(drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    for (uint32_t end = body->first_end; end != DRIFT_NO_INDEX; end = drift_end_next(world, end)) {
        const bool awake =
            body->set == DRIFT_SET_AWAKE ||
            drift_body_at(world, drift_end_neighbour(world, end))->set == DRIFT_SET_AWAKE;
        end = 2 * drift_shelf_set_awake(world, &shelf, end / 2, awake) + end % 2;
        drift_contacts_set_awake(world, end / 2, awake);
    }
}
