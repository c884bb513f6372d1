#include "sim/physics/contacts.h"

#include "sim/physics/traits.h"

static drift_link *edit_link(drift_world *world, uint32_t link)
{
    return drift_state_edit(world->arrays.links, link);
}

uint32_t drift_contact_find(const drift_world *world, uint32_t slot, uint32_t other)
{
    const drift_body_record *body = drift_body_at(world, slot);
    if (body->end_count > drift_body_at(world, other)->end_count) {
        return drift_contact_find(world, other, slot);
    }
    for (uint32_t end = body->first_end; end != DRIFT_NO_INDEX; end = drift_end_next(world, end)) {
        if (drift_end_neighbour(world, end) == other &&
            drift_contact_of(world, end / 2)->part == 0) {
            return end / 2;
        }
    }
    return DRIFT_NO_INDEX;
}

static uint32_t take_link(drift_world *world)
{
    const uint32_t link = drift_settings(world)->first_free_link;
    if (link == DRIFT_NO_INDEX) {
        drift_state_push(world->arrays.links);
        return world->arrays.links->count - 1;
    }
    drift_world_record *record = drift_state_edit(world->arrays.world, 0);
    record->first_free_link = drift_link_at(world, link)->row;
    return link;
}

static void attach_end(drift_world *world, uint32_t end)
{
    drift_link *link = edit_link(world, end / 2);
    drift_body_record *body = drift_body_edit(world, link->bodies[end % 2]);
    link->previous[end % 2] = DRIFT_NO_INDEX;
    link->next[end % 2] = body->first_end;
    if (body->first_end != DRIFT_NO_INDEX) {
        edit_link(world, body->first_end / 2)->previous[body->first_end % 2] = end;
    }
    body->first_end = end;
    body->end_count++;
}

static void detach_end(drift_world *world, uint32_t end)
{
    const drift_link *link = drift_link_at(world, end / 2);
    drift_body_record *body = drift_body_edit(world, link->bodies[end % 2]);
    const uint32_t previous = link->previous[end % 2];
    const uint32_t next = link->next[end % 2];
    if (previous == DRIFT_NO_INDEX) {
        body->first_end = next;
    } else {
        edit_link(world, previous / 2)->next[previous % 2] = next;
    }
    if (next != DRIFT_NO_INDEX) {
        edit_link(world, next / 2)->previous[next % 2] = previous;
    }
    body->end_count--;
}

static void join_set(drift_world *world, const drift_contact *contact, drift_set set)
{
    drift_link *link = edit_link(world, contact->link);
    link->set = set;
    link->row = world->arrays.contacts[set]->count;
    *(drift_contact *)drift_state_push(world->arrays.contacts[set]) = *contact;
}

static void leave_set(drift_world *world, uint32_t link)
{
    const drift_link *home = drift_link_at(world, link);
    drift_state_array *contacts = world->arrays.contacts[home->set];
    const drift_contact *last = drift_state_read(contacts, contacts->count - 1);
    edit_link(world, last->link)->row = home->row;
    drift_state_swap_remove(contacts, home->row);
}

uint32_t drift_contact_add(drift_world *world, uint32_t first, uint32_t second)
{
    const uint32_t link = take_link(world);
    *edit_link(world, link) = (drift_link){.bodies = {first, second}, .next_part = DRIFT_NO_INDEX};
    attach_end(world, 2 * link);
    attach_end(world, 2 * link + 1);
    const drift_body_record *a = drift_body_at(world, first);
    const drift_body_record *b = drift_body_at(world, second);
    const drift_contact contact = {.friction = sqrtf(a->friction * b->friction),
                                   .restitution = drift_max(a->restitution, b->restitution),
                                   .rolling_lever = drift_rolling_lever(a, b),
                                   .bodies = {first, second},
                                   .link = link,
                                   .color = DRIFT_NO_INDEX};
    join_set(world, &contact, DRIFT_SET_AWAKE);
    return link;
}

void drift_contact_add_part(drift_world *world, uint32_t head)
{
    uint32_t tail = head;
    while (drift_link_at(world, tail)->next_part != DRIFT_NO_INDEX) {
        tail = drift_link_at(world, tail)->next_part;
    }
    const drift_link pair = *drift_link_at(world, head);
    const uint32_t added = drift_contact_add(world, pair.bodies[0], pair.bodies[1]);
    edit_link(world, tail)->next_part = added;
    drift_contact_edit(world, added)->part = drift_contact_of(world, tail)->part + 1;
}

static void remove_one(drift_world *world, uint32_t link)
{
    drift_contact_give_up_color(world, link);
    detach_end(world, 2 * link);
    detach_end(world, 2 * link + 1);
    leave_set(world, link);
    drift_world_record *record = drift_state_edit(world->arrays.world, 0);
    *edit_link(world, link) = (drift_link){.row = record->first_free_link};
    record->first_free_link = link;
}

void drift_contact_remove(drift_world *world, uint32_t head)
{
    while (head != DRIFT_NO_INDEX) {
        const uint32_t next = drift_link_at(world, head)->next_part;
        remove_one(world, head);
        head = next;
    }
}

void drift_remove_contacts_of(drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    while (body->first_end != DRIFT_NO_INDEX) {
        remove_one(world, body->first_end / 2);
    }
}

void drift_contact_change_set(drift_world *world, uint32_t link, drift_set set)
{
    if (drift_link_at(world, link)->set != set) {
        const drift_contact contact = *drift_contact_of(world, link);
        leave_set(world, link);
        join_set(world, &contact, set);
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

void drift_contact_give_up_color(drift_world *world, uint32_t link)
{
    const drift_contact *contact = drift_contact_of(world, link);
    if (contact->color != DRIFT_NO_INDEX) {
        drift_give_up_color(world, contact->bodies, contact->color);
        drift_contact_edit(world, link)->color = DRIFT_NO_INDEX;
    }
}
