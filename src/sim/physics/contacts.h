// The graph of contacts: each body's list of them, the sets that hold them, and their colours.
//
// No two contacts or joints of one colour share a dynamic body, so a colour can be solved all at
// once.
#ifndef DRIFT_PHYSICS_CONTACTS_H
#define DRIFT_PHYSICS_CONTACTS_H

#include "sim/physics/world.h"

enum {
    DRIFT_COLORS = 64,
    DRIFT_CROWDED_COLOR = DRIFT_COLORS, // for what is left over, which is solved one at a time
    DRIFT_ALL_COLORS,
};

static inline const drift_link *drift_link_at(const drift_world *world, uint32_t link)
{
    return (const drift_link *)world->arrays.links->records + link;
}
static inline const drift_contact *drift_contact_of(const drift_world *world, uint32_t link)
{
    const drift_link *home = drift_link_at(world, link);
    return drift_state_read(world->arrays.contacts[home->set], home->row);
}
static inline drift_contact *drift_contact_edit(drift_world *world, uint32_t link)
{
    const drift_link *home = drift_link_at(world, link);
    return drift_state_edit(world->arrays.contacts[home->set], home->row);
}

// For walking a body's list from its `first_end`. An end belongs to link end / 2.
static inline uint32_t drift_end_next(const drift_world *world, uint32_t end)
{
    return drift_link_at(world, end / 2)->next[end % 2];
}
static inline uint32_t drift_end_neighbour(const drift_world *world, uint32_t end)
{
    return drift_link_at(world, end / 2)->bodies[1 - end % 2];
}

// The link that heads a pair's chain, or none.
uint32_t drift_contact_find(const drift_world *world, uint32_t slot, uint32_t other);
static inline bool drift_contact_exists(const drift_world *world, uint32_t slot, uint32_t other)
{
    return drift_contact_find(world, slot, other) != DRIFT_NO_INDEX;
}
// An awake contact with no points. Returns its link.
uint32_t drift_contact_add(drift_world *world, uint32_t first, uint32_t second);
// Adds a contact to the chain that `head` begins.
void drift_contact_add_part(drift_world *world, uint32_t head);
// With the rest of its chain.
void drift_contact_remove(drift_world *world, uint32_t head);
void drift_remove_contacts_of(drift_world *world, uint32_t slot);
// A contact that is already there is left alone.
void drift_contact_change_set(drift_world *world, uint32_t link, drift_set set);
// For a contact or a joint, whose dynamic bodies are awake. A slot, or the colour given up, may be
// none.
uint32_t drift_take_color(drift_world *world, const uint32_t bodies[2]);
void drift_give_up_color(drift_world *world, const uint32_t bodies[2], uint32_t color);
// A contact with none is left alone.
void drift_contact_give_up_color(drift_world *world, uint32_t link);

#endif
