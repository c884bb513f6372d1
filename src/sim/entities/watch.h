// For systems that keep something of their own in step with components, at the cost of what
// changed.
#ifndef DRIFT_ENTITIES_WATCH_H
#define DRIFT_ENTITIES_WATCH_H

#include "drift/entities.h"

// Starts a list, in the state, of the slots in which any of these components (ended by NULL) is
// added, written or removed. Returns the watch's number.
uint32_t drift_watch_create(drift_entities *entities, const char *name,
                            const drift_schema *const *components);
// Calls `visit` for each slot listed, in the order they were, and empties the list. The entity is
// null if its slot is now free. Returns whether every visit returned true.
bool drift_watch_drain(drift_entities *entities, uint32_t watch,
                       bool (*visit)(void *user, uint32_t slot, drift_entity entity), void *user);
// One field, for the watching system to publish its own results in unnoticed. NULL if the entity
// lacks the component.
void *drift_entity_publish(drift_entities *entities, drift_entity entity,
                           const drift_schema *component, size_t offset);

#endif
