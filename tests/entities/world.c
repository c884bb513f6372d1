#include "world.h"

enum {
    NEIGHBORS = 5
};

static const drift_field health_fields[] = {
    {DRIFT_FIELD(health, shielded, BOOL)},
    {DRIFT_FIELD(health, points, F32), .initial = {100}, DRIFT_AT_LEAST(0)},
};
static const drift_field pace_fields[] = {{DRIFT_FIELD(pace, speed, F32)}};
static const drift_field line_fields[] = {
    {DRIFT_FIELD(line, words, TEXT)},
    {DRIFT_FIELD(line, number, U32)},
};
static const drift_schema line_schema = DRIFT_SCHEMA("line", line, line_fields, NULL);
static const drift_field line_item = {.type = DRIFT_FIELD_STRUCT, .schema = &line_schema};
static const drift_field sign_fields[] = {
    {DRIFT_FIELD(sign, title, TEXT)},
    {DRIFT_FIELD(sign, lines, LIST), .item = &line_item},
};
const drift_schema health_schema = DRIFT_SCHEMA("health", health, health_fields, NULL);
const drift_schema pace_schema = DRIFT_SCHEMA("pace", pace, pace_fields, NULL);
const drift_schema sign_schema = DRIFT_SCHEMA("sign", sign, sign_fields, NULL);
const drift_schema tag_schema = {.name = "tag"};

world world_create(const drift_allocator *allocator)
{
    const drift_schema *const components[] = {&health_schema, &pace_schema, &sign_schema,
                                              &tag_schema};
    world w = {.state = drift_state_create(allocator)};
    w.entities = drift_entities_create(allocator, w.state, NULL);
    for (uint32_t i = 0; i < DRIFT_COUNT(components); ++i) {
        assert_true(drift_component_register(w.entities, components[i], NULL));
    }
    return w;
}

void world_destroy(world w)
{
    drift_entities_destroy(w.entities);
    drift_state_destroy(w.state);
}

drift_snapshot *snapshot_of(world w)
{
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(w.state, snapshot);
    return snapshot;
}

drift_entity spawn(world w, const char *name)
{
    const drift_entity entity = drift_entity_create(w.entities, name, NULL);
    assert_true(drift_entity_alive(w.entities, entity));
    return entity;
}

void give(world w, drift_entity entity, const drift_schema *component, const void *value)
{
    assert_true(drift_entity_set(w.entities, entity, component, value, NULL));
}

void place(world w, drift_entity entity, drift_dvec3 position)
{
    drift_transform transform = drift_transform_defaults();
    transform.position = position;
    give(w, entity, &drift_transform_schema, &transform);
}

void adopt(world w, drift_entity child, drift_entity parent)
{
    give(w, child, &drift_parent_schema, &(drift_parent){parent, true});
}

float points_of(world w, drift_entity entity)
{
    health got;
    assert_true(drift_entity_get(w.entities, entity, &health_schema, &got));
    return got.points;
}

static bool is_sought(const drift_entities *entities, drift_entity entity,
                      const drift_entity_search *search)
{
    return drift_entity_has(entities, entity, &drift_transform_schema) &&
           !drift_entity_parked(entities, entity) &&
           (!search->with || drift_entity_has(entities, entity, search->with)) &&
           (!search->without || !drift_entity_has(entities, entity, search->without)) &&
           !drift_entity_equal(entity, search->ignore);
}

void expect_nearest(drift_entities *entities, const drift_entity *all, uint32_t count,
                    const drift_entity_search *search)
{
    drift_neighbor want[NEIGHBORS + 1];
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (!is_sought(entities, all[i], search)) {
            continue;
        }
        const drift_dvec3 at = drift_entity_world_transform(entities, all[i]).position;
        const drift_dvec3 gap = {at.x - search->point.x, at.y - search->point.y,
                                 at.z - search->point.z};
        const double distance = sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
        if (search->radius > 0 && distance > search->radius) {
            continue;
        }
        uint32_t rank = wanted;
        for (; rank > 0 && distance < want[rank - 1].distance; --rank) {
            want[rank] = want[rank - 1];
        }
        want[rank] = (drift_neighbor){all[i], distance};
        wanted += wanted < NEIGHBORS;
    }
    drift_neighbor found[NEIGHBORS];
    assert_int_equal(drift_entities_nearest(entities, search, found, NEIGHBORS), wanted);
    for (uint32_t i = 0; i < wanted; ++i) {
        assert_entity(found[i].entity, want[i].entity);
        assert_true(found[i].distance == want[i].distance);
    }
}
