// What an endless loop costs, the first time and afterwards.
#include "script/hosting.h"

enum {
    BUDGET = 100000,
    SHARE = BUDGET / 100,
    RATIONED_TICKS = 30 * 60,
};

// Each turn of a loop notes itself in the one entity.
static const char looping[] =
    "import { instantiate } from \"drift/ecs\"\n"
    "component Count { turns: u32, honest: u32 }\n"
    "prefab Counter { Count { } }\n"
    "event Knock { }\n"
    "fn begin(world: World) { ecs.instantiate(world, \"Counter\") }\n"
    "fn spin(world: World) { for e in query<Count>() { while true { e.Count.turns += 1 } } }\n"
    "fn turns(world: World) -> u32 {\n"
    "    for e in query<Count>() { let turns = e.Count.turns e.Count.turns = 0 return turns }\n"
    "    return 0\n"
    "}\n"
    "on Knock as knock { spin(world) }\n"
    "system Spin { update { spin(world) } }\n"
    "system Honest { update { for i in 0..5000 { } } }\n";

static uint32_t take_turns(host *h)
{
    return (uint32_t)call(h, "turns", WITH(WORLD)).number;
}

static uint32_t turns_in_a_tick(host *h)
{
    assert_int_equal(drift_scripts_tick(h->scripts, NULL), 1);
    return take_turns(h);
}

TEST(a_system_that_has_run_away_has_little_until_a_while_has_passed_or_a_reload)
{
    host h = {.main = looping, .budget = BUDGET};
    start(&h);
    call(&h, "begin", WITH(WORLD));
    drift_snapshot *before = drift_snapshot_create(NULL);
    drift_state_save(h.state, before);
    const uint32_t whole = turns_in_a_tick(&h);
    assert_in_range(whole, BUDGET / 4, BUDGET);
    assert_in_range(turns_in_a_tick(&h), SHARE / 4, SHARE);
    assert_contains(h.log.last, "main.drs:6:51: this call has used up its budget, which is 1/100");
    const uint64_t fingerprint = drift_state_fingerprint(h.state);

    assert_true(drift_state_restore(h.state, before, NULL));
    assert_int_equal(turns_in_a_tick(&h), whole);
    turns_in_a_tick(&h);
    assert_int_equal(drift_state_fingerprint(h.state), fingerprint);

    for (uint32_t i = 1; i < RATIONED_TICKS; ++i) {
        assert_in_range(turns_in_a_tick(&h), SHARE / 4, SHARE);
    }
    assert_int_equal(turns_in_a_tick(&h), whole);
    const drift_program_desc sources = sources_of(&h);
    assert_true(drift_scripts_reload(h.scripts, &sources, NULL));
    assert_int_equal(turns_in_a_tick(&h), whole);
    drift_snapshot_destroy(before);
    stop(&h);
}

TEST(a_handler_is_rationed_too_but_not_what_the_host_calls)
{
    host h = {.main = looping, .budget = BUDGET};
    start(&h);
    call(&h, "begin", WITH(WORLD));
    for (uint32_t i = 0; i < 2; ++i) {
        const uint32_t budget = i ? SHARE : BUDGET;
        assert_false(drift_scripts_emit(h.scripts, make(&h, "Knock"), &h.error));
        assert_in_range(take_turns(&h), budget / 4, budget);
        assert_contains(fault_of(&h, "spin", WITH(WORLD)), "budget of 100000 steps");
        assert_in_range(take_turns(&h), BUDGET / 4, BUDGET);
    }
    stop(&h);
}

TEST(a_crowd_of_faulting_tasks_is_told_in_a_few_lines)
{
    host h = {.main = "task fail() { await fixedTime(0) assert(false) }\n"
                      "fn begin() { for i in 0..1000 { spawn fail() } }\n"};
    start(&h);
    call(&h, "begin", NOTHING);
    assert_int_equal(drift_scripts_tick(h.scripts, NULL), 1000);
    assert_in_range(h.log.count, 2, 10);
    assert_contains(h.log.last, "1000 tasks in all");
    stop(&h);
}

TEST(tasks_that_multiply_are_cancelled_once_they_fill_the_memory)
{
    host h = {.main = "task rest() { await fixedTime(100) }\n"
                      "task breed() { spawn rest() await fixedTime(0) begin() begin() }\n"
                      "fn begin() { spawn breed() }\n",
              .memory = 8 << 20};
    start(&h);
    const drift_script_task bystander = spawn(&h, "rest", NOTHING);
    call(&h, "begin", NOTHING);
    for (uint32_t i = 0; i < 25; ++i) {
        drift_scripts_tick(h.scripts, NULL);
    }
    assert_contains(h.log.last, "tasks in all");
    tick(&h, 25);
    assert_true(drift_script_task_running(h.scripts, bystander));
    stop(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_system_that_has_run_away_has_little_until_a_while_has_passed_or_a_reload),
        cmocka_unit_test(a_handler_is_rationed_too_but_not_what_the_host_calls),
        cmocka_unit_test(a_crowd_of_faulting_tasks_is_told_in_a_few_lines),
        cmocka_unit_test(tasks_that_multiply_are_cancelled_once_they_fill_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
