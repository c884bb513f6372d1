// For what fills entities from files.
#ifndef DRIFT_ENTITIES_LOADING_H
#define DRIFT_ENTITIES_LOADING_H

#include "base/state.h"
#include "drift/entities.h"

#define DRIFT_COMPONENT_ARRAY_PREFIX "component "

// These two do not wait for a system to return, so are only for entities that it has just made.
void drift_entity_destroy_now(drift_entities *entities, drift_entity entity);
void drift_entity_remove_now(drift_entities *entities, drift_entity entity,
                             const drift_schema *component);
// drift_entity_set() for a living entity, with no check of ranges, which an edit may have passed.
bool drift_entity_put(drift_entities *entities, drift_entity entity, const drift_schema *component,
                      const void *value, drift_error *error);

// How many slots have ever been used, and the entity in one; null if it is free.
uint32_t drift_entity_slots(const drift_entities *entities);
drift_entity drift_entity_in_slot(const drift_entities *entities, uint32_t slot);

// drift_schema_defaults(), with the texts that a script's component has and a schema cannot hold.
void drift_component_defaults(drift_entities *entities, const drift_schema *component, void *value);
// `texts` is NULL, or by field a text or NULL.
void drift_fill_texts(drift_entities *entities, const drift_schema *schema,
                      const char *const *texts, void *record);

// Whether it is parked for its own sake, and not only with its parent.
bool drift_entity_parked_itself(const drift_entities *entities, drift_entity entity);
// Whether it waits to be destroyed; or, given a registered component, to lose that.
bool drift_entity_is_doomed(const drift_entities *entities, drift_entity entity,
                            const drift_schema *component);
// Refuses while a system runs that is not `alone`, whichever view asks. `deed` is such as "spawn".
bool drift_entities_check_alone(const drift_entities *entities, const char *deed,
                                drift_error *error);

// The state's array of a component's entities if `field` is NULL, and else of that field.
drift_state_array *drift_component_array(const drift_entities *entities,
                                         const drift_schema *component, const drift_field *field);
// Whether its name starts as those do. A checkpoint has components in their place.
bool drift_is_component_array(const drift_state_array *array);
// Changes whenever the id of a text or a list may have passed to another, other than by a restore.
uint32_t drift_texts_era(const drift_entities *entities);
// Of its items, however many, at once. It is for caches: where two collide, it goes by which came
// first.
uint64_t drift_list_hash(const drift_entities *entities, drift_list list, uint64_t seed);
// Refuses a value that a checkpoint could not be loaded with.
bool drift_entities_check_values(drift_entities *entities, drift_error *error);

#endif
