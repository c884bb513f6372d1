// Every operation at random, among saves and restores. One world lives through it all, with
// whatever its caches have gathered; its twin is made afresh at each restore. Both must give the
// model's answers, and each other's fingerprints.
#include "model.h"
#include "sim/entities/watch.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FIRST_CROWD = 700, // enough for several pages of rows, and for runs that are remembered
    KEPT = 6,
    NAMES = 40,
    TITLES = 3000,
    WORLDS = 2,
    WATCH = 0,
};

typedef struct trial {
    drift_random random;
    world worlds[WORLDS];
    model now, kept[KEPT];
    drift_snapshot *snapshots[KEPT];
    uint64_t fingerprints[KEPT];
    uint32_t longest_run, collections;
} trial;

typedef struct wording {
    char text[512];
} wording;

// Long, so that they are often collected.
static wording word(const char *role, uint32_t number)
{
    wording made = {{0}};
    if (number != 0) {
        snprintf(made.text, sizeof(made.text), "%s %0*u", role, (int)(number % 480), number);
    }
    return made;
}

static uint32_t pick(trial *t, uint32_t count)
{
    return drift_random_below(&t->random, count);
}

static world watched_world(void)
{
    const world w = world_create(NULL);
    drift_watch_create(w.entities, "watch", (const drift_schema *const[]){&health_schema, NULL},
                       true);
    return w;
}

static drift_dvec3 position_for(uint32_t value)
{
    return (drift_dvec3){value % 31, value % 7, value % 29};
}

static void write_component(world w, const model *m, uint32_t slot, kind k, uint32_t value)
{
    const drift_entity entity = model_handle(m, slot);
    if (k == TRANSFORM) {
        place(w, entity, position_for(value));
    } else if (k == PARENT) {
        adopt(w, entity, model_handle(m, value));
    } else if (k == HEALTH) {
        give(w, entity, &health_schema, &(health){.points = (float)value});
    } else if (k == SIGN) {
        const line only = {drift_text_make(w.entities, word("line", value).text), value};
        const drift_list lines = drift_list_make(w.entities, &only, 1, sizeof(only));
        give(w, entity, &sign_schema,
             &(sign){drift_text_make(w.entities, word("title", value).text), lines});
    } else {
        give(w, entity, kind_schemas[k], &(pace){(float)value});
    }
}

static void set(trial *t, uint32_t slot, kind k, uint32_t value)
{
    for (int i = 0; i < WORLDS; ++i) {
        write_component(t->worlds[i], &t->now, slot, k, value);
    }
    model_set(&t->now, slot, k, value);
}

static drift_entity bearer_of(const model *m, uint32_t name)
{
    for (uint32_t slot = 0; name != 0 && slot < m->slot_count; ++slot) {
        if (m->entities[slot].alive && m->entities[slot].name == name) {
            return model_handle(m, slot);
        }
    }
    return (drift_entity){0};
}

static void create(trial *t, uint32_t name)
{
    if (t->now.slot_count == MODEL_SLOTS && t->now.free.count == 0) {
        return;
    }
    const uint32_t slot =
        bearer_of(&t->now, name).generation ? NO_SLOT : model_create(&t->now, name);
    for (int i = 0; i < WORLDS; ++i) {
        drift_error error;
        const drift_entity made =
            drift_entity_create(t->worlds[i].entities, word("name", name).text, &error);
        assert_entity(made, model_handle(&t->now, slot));
    }
    if (slot != NO_SLOT) {
        set(t, slot, TRANSFORM, pick(t, TITLES));
        set(t, slot, HEALTH, pick(t, TITLES));
        set(t, slot, PACE, pick(t, TITLES));
    }
}

// Parents are few, so that they have many children.
static void reparent(trial *t, uint32_t slot)
{
    uint32_t parent = pick(t, 40) * 17;
    parent = model_handle(&t->now, parent).generation ? parent : NO_SLOT;
    if (!model_descends_from(&t->now, parent, slot)) {
        set(t, slot, PARENT, parent);
    }
}

static void change(trial *t, uint32_t slot)
{
    const drift_entity entity = model_handle(&t->now, slot);
    const uint32_t choice = entity.generation ? pick(t, 12) : 0;
    const kind k = (kind)pick(t, KINDS);
    const bool parked = pick(t, 3) == 0;
    if (choice == 0) {
        create(t, pick(t, 2) ? pick(t, NAMES) : 0);
    } else if (choice == 1) {
        drift_entity_destroy(t->worlds[0].entities, entity);
        drift_entity_destroy(t->worlds[1].entities, entity);
        model_destroy(&t->now, slot);
    } else if (choice == 2) {
        drift_entity_remove(t->worlds[0].entities, entity, kind_schemas[k]);
        drift_entity_remove(t->worlds[1].entities, entity, kind_schemas[k]);
        model_remove(&t->now, slot, k);
    } else if (choice == 3) {
        drift_entity_set_parked(t->worlds[0].entities, entity, parked);
        drift_entity_set_parked(t->worlds[1].entities, entity, parked);
        model_park(&t->now, slot, parked);
    } else if (choice == 4 || k == PARENT) {
        reparent(t, slot);
    } else {
        set(t, slot, choice < 9 ? SIGN : k, pick(t, TITLES));
    }
}

static void move_the_tagged(trial *t)
{
    const uint32_t value = pick(t, TITLES);
    for (int i = 0; i < WORLDS; ++i) {
        drift_query query = {.with = {&tag_schema, &drift_transform_schema}};
        while (drift_query_next(t->worlds[i].entities, &query)) {
            drift_dvec3 *positions =
                drift_query_edit(&query, 1, offsetof(drift_transform, position));
            for (uint32_t row = 0; row < query.count; ++row) {
                const uint32_t slot = query.entities[row].slot;
                positions[row] = position_for(value + slot);
                model_set(&t->now, slot, TRANSFORM, value + slot);
            }
        }
    }
}

static void expect_sign(world w, drift_entity entity, uint32_t value)
{
    sign got;
    uint32_t count;
    drift_entity_get(w.entities, entity, &sign_schema, &got);
    assert_string_equal(drift_text_read(w.entities, got.title), word("title", value).text);
    assert_int_equal(drift_text_make(w.entities, word("title", value).text).id, got.title.id);
    const line *lines = drift_list_read(w.entities, got.lines, sizeof(line), &count);
    assert_int_equal(count, 1);
    assert_string_equal(drift_text_read(w.entities, lines->words), word("line", value).text);
}

static void expect_entity(world w, const model *m, uint32_t slot)
{
    const model_entity *want = &m->entities[slot];
    const drift_entity entity = {slot, want->generation};
    assert_int_equal(drift_entity_alive(w.entities, entity), want->alive);
    assert_int_equal(drift_entity_parked(w.entities, entity), want->alive && want->parked);
    for (kind k = 0; k < KINDS; ++k) {
        assert_int_equal(drift_entity_has(w.entities, entity, kind_schemas[k]), want->has[k]);
        assert_false(drift_entity_has(w.entities, (drift_entity){slot, want->generation + 1},
                                      kind_schemas[k]));
    }
    double x = 0;
    for (uint32_t each = slot; each != NO_SLOT; each = model_parent(m, each)) {
        x += m->entities[each].has[TRANSFORM] ? position_for(m->entities[each].values[TRANSFORM]).x
                                              : 0;
    }
    assert_true(drift_entity_world_transform(w.entities, entity).position.x == x);
    if (want->has[SIGN]) {
        expect_sign(w, entity, want->values[SIGN]);
    }
}

static void expect_families(world w, const model *m)
{
    drift_entity next_child[MODEL_SLOTS + 1] = {0};
    for (uint32_t slot = m->slot_count; slot-- > 0;) {
        const uint32_t parent = model_parent(m, slot);
        const drift_entity entity = model_handle(m, slot);
        assert_entity(drift_entity_parent(w.entities, entity), model_handle(m, parent));
        assert_entity(drift_entity_next_sibling(w.entities, entity), next_child[parent]);
        next_child[parent] = parent == NO_SLOT ? (drift_entity){0} : entity;
    }
    for (uint32_t slot = 0; slot < m->slot_count; ++slot) {
        assert_entity(drift_entity_first_child(w.entities, model_handle(m, slot)),
                      next_child[slot]);
    }
}

static void expect_rows(world w, const model *m)
{
    for (kind k = 0; k < KINDS; ++k) {
        assert_int_equal(drift_component_count(w.entities, kind_schemas[k]), m->rows[k].count);
        for (uint32_t row = 0; row < m->rows[k].count; ++row) {
            assert_entity(drift_component_owner(w.entities, kind_schemas[k], row),
                          model_handle(m, m->rows[k].slots[row]));
        }
    }
}

// Returns a digest of where its runs end.
static uint64_t expect_query(trial *t, world w)
{
    const model *m = &t->now;
    const slot_list *order = &m->rows[m->rows[PACE].count < m->rows[HEALTH].count ? PACE : HEALTH];
    slot_list want = {0};
    for (uint32_t row = 0; row < order->count; ++row) {
        const model_entity *each = &m->entities[order->slots[row]];
        want.slots[want.count] = order->slots[row];
        want.count += each->has[HEALTH] && each->has[PACE] && !each->has[TAG];
    }
    uint32_t seen = 0;
    uint64_t digest = 0;
    drift_query query = {.with = {&health_schema, &pace_schema}, .without = {&tag_schema}};
    while (drift_query_next(w.entities, &query)) {
        const float *points = drift_query_read(&query, 0, offsetof(health, points));
        const float *speeds = drift_query_read(&query, 1, offsetof(pace, speed));
        for (uint32_t i = 0; i < query.count; ++i) {
            const uint32_t slot = want.slots[seen++];
            assert_entity(query.entities[i], model_handle(m, slot));
            assert_true(points[i] == (float)m->entities[slot].values[HEALTH]);
            assert_true(speeds[i] == (float)m->entities[slot].values[PACE]);
        }
        digest = digest * MODEL_SLOTS + seen;
        t->longest_run = drift_max_u32(t->longest_run, query.count);
    }
    assert_int_equal(seen, want.count);
    return digest;
}

static void expect_searches(world w, const model *m, drift_dvec3 point)
{
    drift_entity all[MODEL_SLOTS];
    for (uint32_t slot = 0; slot < m->slot_count; ++slot) {
        all[slot] = model_handle(m, slot);
    }
    expect_nearest(w.entities, all, m->slot_count, &(drift_entity_search){.point = point});
    expect_nearest(w.entities, all, m->slot_count,
                   &(drift_entity_search){point, 9, .with = &sign_schema, .without = &tag_schema});
    for (uint32_t name = 1; name < NAMES; ++name) {
        assert_entity(drift_entity_find(w.entities, word("name", name).text), bearer_of(m, name));
    }
}

// Returns the fingerprint.
static uint64_t expect_all(trial *t)
{
    const drift_dvec3 point = position_for(pick(t, TITLES));
    for (int i = 0; i < WORLDS; ++i) {
        const world w = t->worlds[i];
        assert_int_equal(drift_entity_count(w.entities), t->now.slot_count - t->now.free.count);
        for (uint32_t slot = 0; slot < t->now.slot_count; ++slot) {
            expect_entity(w, &t->now, slot);
        }
        expect_families(w, &t->now);
        expect_rows(w, &t->now);
        expect_searches(w, &t->now, point);
        assert_true(drift_state_audit(w.state, NULL));
    }
    assert_int_equal(expect_query(t, t->worlds[0]), expect_query(t, t->worlds[1]));
    const uint64_t fingerprint = drift_state_fingerprint(t->worlds[0].state);
    assert_int_equal(drift_state_fingerprint(t->worlds[1].state), fingerprint);
    return fingerprint;
}

static bool count_hearing(void *user, uint32_t slot, drift_entity entity)
{
    (void)entity;
    ((uint8_t *)user)[slot] += 1;
    return true;
}

static void drain(trial *t)
{
    uint8_t hearings[WORLDS][MODEL_SLOTS] = {{0}};
    for (int i = 0; i < WORLDS; ++i) {
        drift_watch_drain(t->worlds[i].entities, WATCH, count_hearing, hearings[i]);
    }
    for (uint32_t slot = 0; slot < MODEL_SLOTS; ++slot) {
        assert_int_equal(hearings[0][slot], t->now.entities[slot].heard);
        assert_int_equal(hearings[1][slot], t->now.entities[slot].heard);
        t->now.entities[slot].heard = false;
    }
}

// From either world, so that the old one is restored both from its own and from another's.
static void save(trial *t, uint32_t index)
{
    drift_state *state = t->worlds[pick(t, 4) == 0].state;
    drift_state_save(state, t->snapshots[index]);
    t->fingerprints[index] = drift_state_fingerprint(state);
    t->kept[index] = t->now;
}

static void restore(trial *t, uint32_t index)
{
    world_destroy(t->worlds[1]);
    t->worlds[1] = watched_world();
    for (int i = 0; i < WORLDS; ++i) {
        assert_true(drift_state_restore(t->worlds[i].state, t->snapshots[index], NULL));
        assert_false(drift_entities_differ(t->worlds[i].entities, t->snapshots[index],
                                           &(drift_entity_difference){0}));
    }
    t->now = t->kept[index];
    assert_int_equal(expect_all(t), t->fingerprints[index]);
}

static void end_tick(trial *t)
{
    const uint32_t slot = pick(t, 4 * MODEL_SLOTS);
    const drift_entity doomed = model_handle(&t->now, slot);
    drift_text loose = {0};
    for (int i = 0; i < WORLDS; ++i) {
        loose = drift_text_make(t->worlds[i].entities, "loose");
        drift_entity_destroy_later(t->worlds[i].entities, doomed);
        drift_entities_end_tick(t->worlds[i].entities);
    }
    if (doomed.generation) {
        model_destroy(&t->now, slot);
    }
    t->collections += *drift_text_read(t->worlds[0].entities, loose) == 0;
}

static void play_tick(trial *t)
{
    // Mostly a few changes, which leave most pages alone for a restore to pass by.
    const uint32_t changes = pick(t, 6) == 0 ? pick(t, 300) : pick(t, 4);
    for (uint32_t i = 0; i < changes; ++i) {
        change(t, pick(t, t->now.slot_count));
    }
    if (pick(t, 8) == 0) {
        move_the_tagged(t);
    }
    if (pick(t, 3) == 0) {
        drain(t);
    }
    end_tick(t);
    expect_all(t);
}

static void run_trial(uint32_t seed, uint32_t ticks)
{
    trial *t = drift_allocate(NULL, 1, sizeof(*t));
    t->random.state = seed;
    t->worlds[0] = watched_world();
    t->worlds[1] = watched_world();
    for (uint32_t i = 0; i < FIRST_CROWD; ++i) {
        create(t, 0);
    }
    for (uint32_t i = 0; i < KEPT; ++i) {
        t->snapshots[i] = drift_snapshot_create(NULL);
        save(t, i);
    }
    for (uint32_t tick = 0; tick < ticks; ++tick) {
        play_tick(t);
        const uint32_t choice = pick(t, 10);
        if (choice < 4) {
            save(t, 1 + pick(t, KEPT - 1)); // The first keeps its long runs.
        } else if (choice < 6) {
            restore(t, pick(t, KEPT));
        }
    }
    assert_true(t->longest_run > FIRST_CROWD / 2 && t->collections > 0);
    for (uint32_t i = 0; i < KEPT; ++i) {
        drift_snapshot_destroy(t->snapshots[i]);
    }
    world_destroy(t->worlds[0]);
    world_destroy(t->worlds[1]);
    drift_free(NULL, t);
}

TEST(any_mix_of_changes_and_restores_matches_a_plain_model_and_a_fresh_copy)
{
    const uint32_t seeds = getenv("DRIFT_TEST_LONG") ? 40 : 2;
    for (uint32_t seed = 1; seed <= seeds; ++seed) {
        run_trial(seed, 300);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_of_changes_and_restores_matches_a_plain_model_and_a_fresh_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
