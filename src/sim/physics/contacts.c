#include "sim/physics/contacts.h"

#include "sim/physics/traits.h"

// What names a contact: its pair, or the one before it in the chain.
static uint32_t *edit_mention(drift_world *world, uint32_t pair, uint32_t row)
{
    uint32_t before = drift_pair_at(world, pair)->contact;
    if (before == row) {
        return &drift_pair_edit(world, pair)->contact;
    }
    while (drift_next_part(world, before) != row) {
        before = drift_next_part(world, before);
    }
    return &drift_contact_edit(world, before)->next_part;
}

static void contact_moved(drift_world *world, uint32_t from, uint32_t to)
{
    *edit_mention(world, drift_contact_at(world, to)->pair, from) = to;
}

static const drift_shelf shelf = {DRIFT_CONTACTS, contact_moved};

static uint32_t take_annex(drift_world *world)
{
    drift_state_array *annexes = world->arrays.annexes;
    const uint32_t row = drift_world_settings(world)->first_free_annex;
    if (row == DRIFT_NO_INDEX) {
        drift_state_push(annexes);
        return annexes->count - 1;
    }
    drift_world_record *record = drift_state_edit(world->arrays.world, 0);
    record->first_free_annex = ((const drift_annex *)drift_state_read(annexes, row))->next_free;
    return row;
}

static void give_up_annex(drift_world *world, uint32_t row)
{
    const uint32_t annex = drift_contact_at(world, row)->annex;
    if (annex != DRIFT_NO_INDEX) {
        drift_world_record *record = drift_state_edit(world->arrays.world, 0);
        *(drift_annex *)drift_state_edit(world->arrays.annexes, annex) =
            (drift_annex){.next_free = record->first_free_annex};
        record->first_free_annex = annex;
    }
}

// At the end of the pair's chain.
static uint32_t add_contact(drift_world *world, uint32_t pair)
{
    const uint32_t row = drift_shelf_add(world, &shelf);
    const uint32_t *bodies = drift_pair_at(world, pair)->bodies;
    const drift_body_record *a = drift_body_at(world, bodies[0]);
    const drift_body_record *b = drift_body_at(world, bodies[1]);
    *edit_mention(world, pair, DRIFT_NO_INDEX) = row;
    *drift_contact_edit(world, row) =
        (drift_contact){.friction = sqrtf(a->friction * b->friction),
                        .bodies = {bodies[0], bodies[1]},
                        .pair = pair,
                        .next_part = DRIFT_NO_INDEX,
                        .annex = DRIFT_NO_INDEX,
                        .color = DRIFT_NO_COLOR,
                        .bounces = a->restitution > 0 || b->restitution > 0,
                        .rolls = drift_rolling_lever(a, b) > 0};
    return row;
}

void drift_contacts_provide(drift_world *world, uint32_t pair, uint32_t parts, bool annexes)
{
    uint32_t row = drift_pair_at(world, pair)->contact;
    for (uint32_t part = 0; part < parts || row != DRIFT_NO_INDEX; part++) {
        row = row == DRIFT_NO_INDEX ? add_contact(world, pair) : row;
        if (annexes && drift_contact_at(world, row)->annex == DRIFT_NO_INDEX) {
            drift_contact_edit(world, row)->annex = take_annex(world);
        }
        row = drift_next_part(world, row);
    }
}

void drift_contact_remove(drift_world *world, uint32_t row)
{
    drift_contact_give_up_color(world, row);
    give_up_annex(world, row);
    *edit_mention(world, drift_contact_at(world, row)->pair, row) = drift_next_part(world, row);
    drift_shelf_remove(world, &shelf, row);
}

void drift_contacts_trim(drift_world *world, uint32_t pair)
{
    uint32_t row = drift_pair_at(world, pair)->contact;
    while (row != DRIFT_NO_INDEX) {
        if (drift_contact_at(world, row)->point_count > 0) {
            row = drift_next_part(world, row);
        } else {
            // That may move the others.
            drift_contact_remove(world, row);
            row = drift_pair_at(world, pair)->contact;
        }
    }
}

void drift_contacts_set_awake(drift_world *world, uint32_t pair, bool awake)
{
    uint32_t row = drift_pair_at(world, pair)->contact;
    while (row != DRIFT_NO_INDEX) {
        row = drift_next_part(world, drift_shelf_set_awake(world, &shelf, row, awake));
    }
}

// NULL unless the solver can move that body.
static uint64_t *colors_of(drift_world *world, uint32_t slot)
{
    const drift_body_record *body = slot == DRIFT_NO_INDEX ? NULL : drift_body_at(world, slot);
    return body && body->role == DRIFT_ROLE_DYNAMIC ? &drift_motion_edit(world, body->row)->colors
                                                    : NULL;
}

uint32_t drift_take_color(drift_world *world, const uint32_t bodies[2])
{
    uint64_t *first = colors_of(world, bodies[0]);
    uint64_t *second = colors_of(world, bodies[1]);
    const uint64_t unused = ~((first ? *first : 0) | (second ? *second : 0));
    if (!unused) {
        return DRIFT_CROWDED_COLOR;
    }
    // What cannot move is solved last, so that a pile does not press its lowest layer through it.
    const uint32_t color =
        first && second ? __builtin_ctzll(unused) : DRIFT_COLORS - 1 - __builtin_clzll(unused);
    uint64_t *const masks[] = {first, second};
    for (uint32_t side = 0; side < 2; side++) {
        if (masks[side]) {
            *masks[side] |= (uint64_t)1 << color;
        }
    }
    return color;
}

void drift_give_up_color(drift_world *world, const uint32_t bodies[2], uint32_t color)
{
    for (uint32_t side = 0; side < 2 && color < DRIFT_COLORS; side++) {
        uint64_t *colors = colors_of(world, bodies[side]);
        if (colors) {
            *colors &= ~((uint64_t)1 << color);
        }
    }
}

void drift_contact_give_up_color(drift_world *world, uint32_t row)
{
    const drift_contact *contact = drift_contact_at(world, row);
    if (contact->color != DRIFT_NO_COLOR) {
        drift_give_up_color(world, contact->bodies, contact->color);
        drift_contact_edit(world, row)->color = DRIFT_NO_COLOR;
    }
}
