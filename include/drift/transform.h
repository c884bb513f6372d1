// drift/transform.h: where entities are, whose children they are, and which are nearest.
#ifndef DRIFT_TRANSFORM_H
#define DRIFT_TRANSFORM_H

#include "drift/entities.h"
#include "drift/math.h"

DRIFT_BEGIN_DECLARATIONS

// Within its parent if that carries it, and else in the world. Physics writes it after each step;
// any other write teleports the body.
typedef struct drift_transform {
    drift_dvec3 position;
    drift_quat rotation; // none
    drift_vec3 scale;    // 1
} drift_transform;
drift_transform drift_transform_defaults(void);
extern const drift_schema drift_transform_schema;

// `child` as seen from outside `parent`. It has no shear, so it is inexact for a child at a slant
// in a parent that is stretched unevenly.
drift_transform drift_transform_combine(const drift_transform *parent,
                                        const drift_transform *child);
// The child that combines with `parent` to give `whole`.
drift_transform drift_transform_within(const drift_transform *parent, const drift_transform *whole);

enum {
    DRIFT_MAX_FAMILY_DEPTH = 128 // generations
};

// A child is destroyed and parked with its parent. Setting this keeps the child's transform as it
// is written, parks or unparks it as a new parent is, and refuses a cycle.
typedef struct drift_parent {
    drift_entity entity;
    bool carries; // true; physics clears it for a body or a character, which moves by itself
} drift_parent;
drift_parent drift_parent_defaults(void);
extern const drift_schema drift_parent_schema;

// Keeps the child where it is in the world. A null parent sets it free.
bool drift_entity_set_parent(drift_entities *entities, drift_entity child, drift_entity parent,
                             drift_error *error);
// Each of these is null if there is none. Children come in the order of their slots.
drift_entity drift_entity_parent(const drift_entities *entities, drift_entity child);
drift_entity drift_entity_first_child(const drift_entities *entities, drift_entity parent);
drift_entity drift_entity_next_sibling(const drift_entities *entities, drift_entity child);

// Through all that carry it.
drift_transform drift_entity_world_transform(const drift_entities *entities, drift_entity entity);
bool drift_entity_set_world_transform(drift_entities *entities, drift_entity entity,
                                      const drift_transform *transform, drift_error *error);

typedef struct drift_entity_search {
    drift_dvec3 point;
    double radius;               // 0 is no limit
    const drift_schema *with;    // only those that have this; may be NULL
    const drift_schema *without; // and not this; may be NULL
    drift_entity ignore;         // such as the one that asks
} drift_entity_search;

typedef struct drift_neighbor {
    drift_entity entity;
    double distance;
} drift_neighbor;

// Fills `found` with up to `capacity` entities that have a transform, nearest first and then by
// slot, and returns how many. It keeps an index for each `with`, and mends it as they move. Writes
// through a query's edit show by the next edit, system or tick.
uint32_t drift_entities_nearest(drift_entities *entities, const drift_entity_search *search,
                                drift_neighbor *found, uint32_t capacity);

DRIFT_END_DECLARATIONS
#endif
