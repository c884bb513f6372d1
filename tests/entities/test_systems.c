#include "base/system.h"
#include "drift/systems.h"
#include "sim/entities/watch.h"
#include "world.h"

#include <time.h>

#define SYSTEM(name)                                                                               \
    static bool name(const drift_system_call *call, drift_error *error __attribute__((unused)))

typedef struct rig {
    world w;
    drift_entity hero; // with health and a pace
    drift_jobs *jobs;
    test_logger log;
    drift_schedule *schedule;
    char diary[64];
    drift_system_call last_call;
    atomic_int arrived, inside, overlaps;
} rig;

static bool start(rig *r, const drift_system *systems, uint32_t count, uint32_t threads,
                  drift_error *error)
{
    *r = (rig){.w = world_create(NULL), .jobs = drift_jobs_create(NULL, threads)};
    test_logger_start(&r->log);
    r->hero = spawn(r->w, "hero");
    give(r->w, r->hero, &health_schema, NULL);
    give(r->w, r->hero, &pace_schema, NULL);
    drift_schedule_desc desc = drift_schedule_defaults();
    desc.systems = systems;
    desc.system_count = count;
    desc.host = r;
    desc.jobs = r->jobs;
    desc.logger = &r->log.logger;
    r->schedule = drift_schedule_create(r->w.entities, &desc, error);
    return r->schedule;
}

static void stop(rig *r)
{
    drift_schedule_destroy(r->schedule);
    drift_jobs_destroy(r->jobs);
    world_destroy(r->w);
}

static drift_entity hero_of(const drift_system_call *call)
{
    return ((const rig *)call->host)->hero;
}

SYSTEM(sign_diary)
{
    rig *r = call->host;
    r->diary[strlen(r->diary)] = *(const char *)call->user;
    r->last_call = *call;
    return true;
}

#define SIGNER(letter) .name = (letter), .run = sign_diary, .user = (letter), .alone = true

TEST(next_to_run_is_the_first_listed_whose_after_systems_have_run)
{
    const drift_system systems[] = {{SIGNER("a"), .after = {"d"}},
                                    {SIGNER("B"), .after = {"a", "c"}},
                                    {SIGNER("c")},
                                    {SIGNER("d")},
                                    {SIGNER("e"), .after = {"b"}},
                                    {SIGNER("b")}};
    rig r;
    assert_true(start(&r, systems, DRIFT_COUNT(systems), 2, NULL));
    assert_int_equal(drift_schedule_run(r.schedule, 0), 0);
    assert_string_equal(r.diary, "cdaBbe");
    stop(&r);
}

TEST(a_system_may_run_every_few_ticks)
{
    const drift_system systems[] = {{SIGNER("a")}, {SIGNER("b"), .every = 3}};
    rig r;
    assert_true(start(&r, systems, DRIFT_COUNT(systems), 1, NULL));
    for (uint64_t tick = 0; tick < 7; ++tick) {
        drift_schedule_run(r.schedule, tick);
    }
    assert_string_equal(r.diary, "abaaabaaab");
    assert_int_equal(r.last_call.tick, 6);
    assert_near(r.last_call.seconds, 0.05, 1e-8);
    stop(&r);
}

TEST(cycles_and_names_that_are_repeated_or_unknown_are_refused)
{
    const struct {
        drift_system systems[3];
        const char *message;
    } cases[] = {
        {{{SIGNER("a"), .after = {"b"}},
          {SIGNER("b"), .after = {"a"}},
          {SIGNER("c"), .after = {"a"}}},
         "\"a\" runs after \"b\", and by a cycle"},
        {{{SIGNER("a")}, {SIGNER("b"), .after = {"b"}}, {SIGNER("c")}}, "\"b\", and by a cycle"},
        {{{SIGNER("a")}, {SIGNER("b")}, {SIGNER("a")}}, "two systems are called \"a\""},
        {{{SIGNER("a"), .after = {"mvoe"}}, {SIGNER("move")}, {SIGNER("c")}},
         "did you mean \"move\""},
        {{{SIGNER("a")}, {SIGNER("b")}, {SIGNER("c"), .reads = {&everything_schema}}},
         "everything, which has not been registered"},
        {{{SIGNER("a")}, {.name = "b"}, {SIGNER("c")}}, "systems[1] needs"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        rig r;
        drift_error error;
        assert_false(start(&r, cases[i].systems, 3, 1, &error));
        assert_contains(error.message, cases[i].message);
        stop(&r);
    }
}

SYSTEM(give_up)
{
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s", call->tick < 3 ? "no road" : "no fuel");
}

TEST(a_failure_is_reported_unless_it_only_repeats_and_the_rest_run)
{
    const drift_system systems[] = {{.name = "drive", .run = give_up},
                                    {SIGNER("a"), .after = {"drive"}}};
    rig r;
    assert_true(start(&r, systems, DRIFT_COUNT(systems), 2, NULL));
    for (uint64_t tick = 0; tick < 5; ++tick) {
        assert_int_equal(drift_schedule_run(r.schedule, tick), 1);
        assert_int_equal(r.log.count, tick < 3 ? 1 : 2);
    }
    assert_contains(r.log.last, "\"drive\" failed: no fuel");
    assert_string_equal(r.diary, "aaaaa");
    stop(&r);
}

typedef enum trespass {
    READ,
    WRITE,
    QUERY,
    EDIT,
    SEARCH,
    CREATE,
    DESTROY,
    PARK,
    ADD,
    REMOVE,
    MAKE_TEXT,
    SET_PARENT,
    TRESPASSES,
} trespass;

static void edit_pace(drift_entities *entities)
{
    drift_query query = {.with = {&pace_schema}};
    assert_true(drift_query_next(entities, &query));
    *(float *)drift_query_edit(&query, 0, 0) = 5;
}

static void commit(trespass deed, drift_entities *entities, drift_entity hero)
{
    switch (deed) {
    case READ:
        drift_entity_has(entities, hero, &sign_schema);
        break;
    case WRITE:
        drift_entity_set(entities, hero, &pace_schema, &(pace){5}, NULL);
        break;
    case QUERY:
        drift_query_next(entities, &(drift_query){.with = {&sign_schema}});
        break;
    case EDIT:
        edit_pace(entities);
        break;
    case SEARCH:
        drift_entities_nearest(entities, &(drift_entity_search){0}, &(drift_neighbor){0}, 1);
        break;
    case CREATE:
        drift_entity_create(entities, NULL, NULL);
        break;
    case DESTROY:
        drift_entity_destroy(entities, hero);
        break;
    case PARK:
        drift_entity_set_parked(entities, hero, true);
        break;
    case ADD:
        drift_entity_set(entities, hero, &tag_schema, NULL, NULL);
        break;
    case REMOVE:
        drift_entity_remove(entities, hero, &health_schema);
        break;
    case MAKE_TEXT:
        drift_text_make(entities, "text");
        break;
    default:
        drift_entity_set(entities, hero, &drift_parent_schema, NULL, NULL);
    }
}

SYSTEM(overstep)
{
    commit((trespass)call->tick, call->entities, hero_of(call));
    assert_false(
        drift_entity_set(call->entities, hero_of(call), &health_schema, &(health){0}, error));
    assert_false(drift_query_next(call->entities, &(drift_query){.with = {&health_schema}}));
    return true;
}

TEST(touching_what_is_not_declared_fails_the_system_and_changes_nothing)
{
    static const char *const messages[TRESPASSES] = {"reads sign, which is not among its `reads`",
                                                     "writes pace, which is not among its `writes`",
                                                     "reads sign",
                                                     "writes pace",
                                                     "reads transform",
                                                     "to create an entity, it must set `alone`",
                                                     "to destroy",
                                                     "to park",
                                                     "to add",
                                                     "to remove",
                                                     "to make a text",
                                                     "to set a parent"};
    const drift_system systems[] = {{.name = "rogue",
                                     .run = overstep,
                                     .reads = {&pace_schema},
                                     .writes = {&health_schema, &tag_schema, &drift_parent_schema}},
                                    {SIGNER("a")}};
    rig r;
    assert_true(start(&r, systems, DRIFT_COUNT(systems), 1, NULL));
    const uint64_t before = drift_state_fingerprint(r.w.state);
    for (uint32_t deed = 0; deed < TRESPASSES; ++deed) {
        assert_int_equal(drift_schedule_run(r.schedule, deed), 1);
        assert_contains(r.log.last, messages[deed]);
        assert_int_equal(drift_state_fingerprint(r.w.state), before);
    }
    assert_int_equal(strlen(r.diary), TRESPASSES);
    stop(&r);
}

SYSTEM(set_free)
{
    return drift_entity_set_parent(call->entities, hero_of(call), (drift_entity){0}, error);
}

TEST(a_system_that_may_not_move_a_child_does_not_half_set_its_parent)
{
    const drift_system system = {.name = "free",
                                 .run = set_free,
                                 .reads = {&drift_transform_schema},
                                 .writes = {&drift_parent_schema},
                                 .alone = true};
    rig r;
    assert_true(start(&r, &system, 1, 1, NULL));
    assert_int_equal(drift_schedule_run(r.schedule, 0), 1);
    assert_contains(r.log.last, "writes transform");
    assert_false(drift_entity_has(r.w.entities, r.hero, &drift_parent_schema));
    stop(&r);
}

SYSTEM(replace_hero)
{
    const drift_entity heir = drift_entity_create(call->entities, "heir", NULL);
    assert_true(drift_entity_set(call->entities, heir, &pace_schema, NULL, NULL));
    drift_entity_remove(call->entities, heir, &pace_schema);
    drift_entity_destroy(call->entities, hero_of(call));
    assert_true(drift_entity_alive(call->entities, hero_of(call)));
    assert_int_equal(drift_component_count(call->entities, &pace_schema), 2);
    return true;
}

SYSTEM(see_it_done)
{
    assert_false(drift_entity_alive(call->entities, hero_of(call)));
    assert_int_equal(drift_entity_count(call->entities), 1);
    assert_int_equal(drift_component_count(call->entities, &pace_schema), 0);
    return sign_diary(call, error);
}

TEST(creation_is_at_once_but_destruction_and_removal_wait_until_the_system_returns)
{
    const drift_system systems[] = {
        {.name = "replace", .run = replace_hero, .alone = true},
        {.name = "see", .run = see_it_done, .user = "s", .reads = {&pace_schema}}};
    rig r;
    assert_true(start(&r, systems, DRIFT_COUNT(systems), 1, NULL));
    assert_int_equal(drift_schedule_run(r.schedule, 0), 0);
    assert_string_equal(r.diary, "s");
    stop(&r);
}

static double milliseconds_now(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// Waits for the other system, for the milliseconds at `user` at most.
SYSTEM(linger)
{
    rig *r = call->host;
    const double deadline = milliseconds_now() + *(const double *)call->user;
    atomic_fetch_add(&r->overlaps, atomic_fetch_add(&r->inside, 1));
    atomic_fetch_add(&r->arrived, 1);
    while (atomic_load(&r->arrived) < 2 && milliseconds_now() < deadline) {
        drift_thread_yield();
    }
    atomic_fetch_sub(&r->inside, 1);
    return true;
}

static bool overlap(drift_system first, drift_system second, double patience, bool watched)
{
    drift_system pair[] = {first, second};
    for (int i = 0; i < 2; ++i) {
        pair[i].name = i == 0 ? "first" : "second";
        pair[i].run = linger;
        pair[i].user = &patience;
    }
    rig r;
    assert_true(start(&r, pair, 2, 2, NULL));
    if (watched) {
        drift_watch_create(r.w.entities, "watch",
                           (const drift_schema *const[]){&health_schema, &pace_schema, NULL},
                           false);
    }
    assert_int_equal(drift_schedule_run(r.schedule, 0), 0);
    assert_int_equal(r.arrived, 2);
    stop(&r);
    return r.overlaps > 0;
}

TEST(systems_that_cannot_conflict_run_at_once_and_others_never_do)
{
    const double long_wait = 20000;
    const double short_wait = 40;
    const drift_system heals = {.reads = {&tag_schema}, .writes = {&health_schema}};
    const drift_system hurries = {.reads = {&tag_schema}, .writes = {&pace_schema}};
    const drift_system looks = {.reads = {&health_schema}};
    assert_true(overlap(heals, hurries, long_wait, false));
    assert_true(overlap(looks, looks, long_wait, false));
    assert_false(overlap(heals, heals, short_wait, false));
    assert_false(overlap(heals, looks, short_wait, false));
    assert_false(overlap(looks, heals, short_wait, false));
    assert_false(
        overlap(looks, (drift_system){.reads = {&tag_schema}, .alone = true}, short_wait, false));
    assert_false(overlap(looks, (drift_system){.after = {"first"}}, short_wait, false));
    assert_false(overlap(heals, hurries, short_wait, true)); // Both would add to the watch's list.
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(next_to_run_is_the_first_listed_whose_after_systems_have_run),
        cmocka_unit_test(a_system_may_run_every_few_ticks),
        cmocka_unit_test(cycles_and_names_that_are_repeated_or_unknown_are_refused),
        cmocka_unit_test(a_failure_is_reported_unless_it_only_repeats_and_the_rest_run),
        cmocka_unit_test(touching_what_is_not_declared_fails_the_system_and_changes_nothing),
        cmocka_unit_test(a_system_that_may_not_move_a_child_does_not_half_set_its_parent),
        cmocka_unit_test(
            creation_is_at_once_but_destruction_and_removal_wait_until_the_system_returns),
        cmocka_unit_test(systems_that_cannot_conflict_run_at_once_and_others_never_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
