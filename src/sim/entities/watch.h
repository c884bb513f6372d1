// For modules that keep something of their own in step with components, at the cost of what
// changed.
#ifndef DRIFT_ENTITIES_WATCH_H
#define DRIFT_ENTITIES_WATCH_H

#include "drift/entities.h"

// Starts a list, in the state, of the slots in which any of `subjects` (ended by NULL) is added,
// written, parked or removed; and, if `moves`, of those that have one and move in the world.
// Returns the watch's number.
uint32_t drift_watch_create(drift_entities *entities, const char *name,
                            const drift_schema *const *subjects, bool moves);
// Lists one slot, if there is such a one.
void drift_watch_tell(drift_entities *entities, uint32_t number, uint32_t slot);
// Lists every entity that has one of its subjects.
void drift_watch_tell_all(drift_entities *entities, uint32_t number);
// Calls `visit` for each slot listed, in the order they were, and empties the list. The entity is
// null if its slot is now free, or it is parked. Returns whether every visit returned true.
bool drift_watch_drain(drift_entities *entities, uint32_t number,
                       bool (*visit)(void *user, uint32_t slot, drift_entity entity), void *user);
// One field, for the watching module to publish its own results in unnoticed. NULL if the entity
// lacks the component.
void *drift_entity_publish(drift_entities *entities, drift_entity entity,
                           const drift_schema *component, size_t offset);
// The slots that it has to drain, for a caller that asks very often whether there are any.
const struct drift_state_array *drift_watch_list(const drift_entities *entities, uint32_t number);

#endif
