// The contacts of the pairs that touch, and their colours.
//
// No two contacts or joints of one colour share a dynamic body, so a colour can be solved all at
// once.
#ifndef DRIFT_PHYSICS_CONTACTS_H
#define DRIFT_PHYSICS_CONTACTS_H

#include "sim/physics/pairs.h"

enum {
    DRIFT_COLORS = 64,
    DRIFT_CROWDED_COLOR = DRIFT_COLORS, // for what is left over, which is solved one at a time
    DRIFT_ALL_COLORS,
    DRIFT_NO_COLOR = UINT8_MAX, // of a contact
};

static inline const drift_contact *drift_contact_at(const drift_world *world, uint32_t row)
{
    return (const drift_contact *)world->arrays.shelves[DRIFT_CONTACTS]->records + row;
}
static inline drift_contact *drift_contact_edit(drift_world *world, uint32_t row)
{
    return drift_state_edit(world->arrays.shelves[DRIFT_CONTACTS], row);
}
// For walking a pair's chain from its `contact`.
static inline uint32_t drift_next_part(const drift_world *world, uint32_t row)
{
    return drift_contact_at(world, row)->next_part;
}

static inline const drift_contact_point *
drift_point_of(const drift_world *world, const drift_contact *contact, uint32_t index)
{
    const drift_annex *annexes = world->arrays.annexes->records;
    return index == 0 ? &contact->point : &annexes[contact->annex].points[index - 1];
}
// `contact` is being edited.
static inline drift_contact_point *drift_point_edit(drift_state_array *annexes,
                                                    drift_contact *contact, uint32_t index)
{
    return index == 0
               ? &contact->point
               : &((drift_annex *)drift_state_edit(annexes, contact->annex))->points[index - 1];
}

// Gives an awake pair at least `parts` contacts, and each an annex if asked. New ones have no
// points.
void drift_contacts_provide(drift_world *world, uint32_t pair, uint32_t parts, bool annexes);
// Removes those of a pair's contacts that have no points.
void drift_contacts_trim(drift_world *world, uint32_t pair);
void drift_contacts_set_awake(drift_world *world, uint32_t pair, bool awake);
void drift_contact_remove(drift_world *world, uint32_t row);

// For a contact or a joint, whose dynamic bodies are awake. A slot, or the colour given up, may be
// none.
uint32_t drift_take_color(drift_world *world, const uint32_t bodies[2]);
void drift_give_up_color(drift_world *world, const uint32_t bodies[2], uint32_t color);
// A contact with none is left alone.
void drift_contact_give_up_color(drift_world *world, uint32_t row);

#endif
