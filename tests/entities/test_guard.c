// Records as a damaged checkpoint would give them.
#include "base/snapshot.h"
#include "sim/entities/watch.h"
#include "world.h"

#include <stdio.h>

enum {
    CROWD = 12
};

static world small_world(void)
{
    const world w = world_create(NULL);
    drift_watch_create(w.entities, "watch", (const drift_schema *const[]){&health_schema, NULL},
                       true);
    drift_entity crowd[CROWD];
    for (uint32_t i = 0; i < CROWD; ++i) {
        char name[16];
        snprintf(name, sizeof(name), "thing %u", i);
        crowd[i] = spawn(w, name);
        const line only = {drift_text_make(w.entities, name + 1), i};
        give(w, crowd[i], &sign_schema,
             &(sign){only.words, drift_list_make(w.entities, &only, 1, sizeof(only))});
        give(w, crowd[i], &health_schema, NULL);
        place(w, crowd[i], (drift_dvec3){i, 0, 0});
        adopt(w, crowd[i], i > 0 ? crowd[(i - 1) / 2] : (drift_entity){0});
    }
    drift_entity_destroy(w.entities, crowd[3]);
    drift_entity_set_parked(w.entities, crowd[4], true);
    drift_entity_destroy_later(w.entities, crowd[6]);
    return w;
}

// Gives the snapshot the state's records, with one byte of one array changed or its last cut off.
static void damage(drift_snapshot *snapshot, drift_state *state, drift_random *random)
{
    uint32_t arrays = 0;
    while (drift_state_array_at(state, arrays)) {
        ++arrays;
    }
    const uint32_t victim = drift_random_below(random, arrays);
    drift_snapshot_clear(snapshot, state);
    for (uint32_t i = 0; i < arrays; ++i) {
        const drift_state_array *array = drift_state_array_at(state, i);
        const bool cut = i == victim && array->count > 0 && drift_random_below(random, 8) == 0;
        const uint32_t size = (array->count - cut) * array->record_size;
        uint8_t *bytes = drift_snapshot_replace(snapshot, array, array->count - cut);
        if (size > 0) {
            memcpy(bytes, array->records, size);
        }
        if (size > 0 && i == victim && !cut) {
            const uint32_t bit = drift_random_below(random, 8 * size);
            bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
        }
    }
}

static bool ignore_visit(void *user, uint32_t slot, drift_entity entity)
{
    (void)user;
    (void)slot;
    (void)entity;
    return true;
}

// What was admitted must bear being used, collected and taken apart.
static void exercise(world w)
{
    static const char long_text[100000] = {0};
    drift_watch_drain(w.entities, 0, ignore_visit, NULL);
    drift_list_make(w.entities, long_text, sizeof(long_text), 1);
    drift_entities_end_tick(w.entities);
    drift_entities_nearest(w.entities, &(drift_entity_search){0}, &(drift_neighbor){0}, 1);
    for (uint32_t i = 0; i < CROWD; ++i) {
        give(w, spawn(w, NULL), &sign_schema, NULL);
    }
    drift_query query = {.with = {&sign_schema}, .parked_too = true};
    while (drift_query_next(w.entities, &query)) {
        for (uint32_t i = 0; i < query.count; ++i) {
            drift_entity_destroy_later(w.entities, query.entities[i]);
        }
    }
    drift_entities_end_tick(w.entities);
    assert_int_equal(drift_entity_count(w.entities), 0);
}

TEST(damaged_records_are_refused_and_change_nothing_or_else_are_safe_to_use)
{
    const world w = small_world();
    const uint64_t fingerprint = drift_state_fingerprint(w.state);
    drift_snapshot *damaged = drift_snapshot_create(NULL);
    drift_snapshot *backup = drift_snapshot_create(NULL);
    drift_random random = {6};
    const uint32_t rounds = 3000;
    uint32_t refusals = 0;
    for (uint32_t round = 0; round < rounds; ++round) {
        drift_error error;
        damage(damaged, w.state, &random);
        if (drift_state_admit(w.state, damaged, backup, &error)) {
            exercise(w);
            assert_true(drift_state_restore(w.state, backup, NULL));
        } else {
            refusals += 1;
        }
        assert_int_equal(drift_state_fingerprint(w.state), fingerprint);
        assert_entity(drift_entity_find(w.entities, "thing 5"), ((drift_entity){5, 1}));
    }
    assert_in_range(refusals, rounds / 5, rounds - rounds / 5);
    drift_snapshot_destroy(damaged);
    drift_snapshot_destroy(backup);
    world_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_records_are_refused_and_change_nothing_or_else_are_safe_to_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
