// A state with entities and a few components, for every suite of this folder.
#ifndef DRIFT_TESTS_ENTITIES_WORLD_H
#define DRIFT_TESTS_ENTITIES_WORLD_H

#include "drift/random.h"
#include "drift/transform.h"
#include "support/everything.h"
#include "support/test.h"

typedef struct health {
    bool shielded;
    float points; // 100, and at least 0
} health;

typedef struct pace {
    float speed;
} pace;

typedef struct line {
    drift_text words;
    uint32_t number;
} line;

typedef struct sign {
    drift_text title;
    drift_list lines;
} sign;

// A tag has no fields.
extern const drift_schema health_schema, pace_schema, sign_schema, tag_schema;

typedef struct world {
    drift_state *state;
    drift_entities *entities;
} world;

world world_create(const drift_allocator *allocator);
void world_destroy(world w);
drift_snapshot *snapshot_of(world w);

// Each of these fails the test if it is refused.
drift_entity spawn(world w, const char *name);
void give(world w, drift_entity entity, const drift_schema *component, const void *value);
void place(world w, drift_entity entity, drift_dvec3 position);
void adopt(world w, drift_entity child, drift_entity parent);
float points_of(world w, drift_entity entity);

// Checks a search against a look at each of `all`, which are in the order of their slots.
void expect_nearest(drift_entities *entities, const drift_entity *all, uint32_t count,
                    const drift_entity_search *search);

#define assert_entity(got, want)                                                                   \
    assert_int_equal(drift_entity_to_number(got), drift_entity_to_number(want))

#endif
