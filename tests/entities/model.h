// Entities as plainly as they can be written, to hold the real ones against.
#ifndef DRIFT_TESTS_ENTITIES_MODEL_H
#define DRIFT_TESTS_ENTITIES_MODEL_H

#include "world.h"

enum {
    MODEL_SLOTS = 900,
    NO_SLOT = MODEL_SLOTS,
};

// Each component is made from one number: for PARENT, the parent's slot.
typedef enum kind {
    TRANSFORM,
    PARENT,
    HEALTH,
    PACE,
    SIGN,
    TAG,
    KINDS
} kind;
extern const drift_schema *const kind_schemas[KINDS];

typedef struct model_entity {
    uint32_t generation, name; // 0 is no name
    bool alive, parked, told_to_park;
    bool has[KINDS];
    uint32_t values[KINDS];
    bool heard; // by a watch on health that follows moves
} model_entity;

typedef struct slot_list {
    uint32_t slots[MODEL_SLOTS], count;
} slot_list;

typedef struct model {
    model_entity entities[MODEL_SLOTS];
    uint32_t slot_count;
    slot_list free;
    slot_list rows[KINDS]; // those that are not parked
} model;

// Null if the slot is free or NO_SLOT.
drift_entity model_handle(const model *m, uint32_t slot);
uint32_t model_parent(const model *m, uint32_t slot);
bool model_descends_from(const model *m, uint32_t slot, uint32_t ancestor);
// Returns its slot.
uint32_t model_create(model *m, uint32_t name);
void model_destroy(model *m, uint32_t slot);
void model_set(model *m, uint32_t slot, kind k, uint32_t value);
void model_remove(model *m, uint32_t slot, kind k);
void model_park(model *m, uint32_t slot, bool parked);

#endif
