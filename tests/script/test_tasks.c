// Tasks, events and state machines, as a host drives them.
#include "script/hosting.h"

#define LOG "data Log { lines: List<String> }\nfn say(l: mut Log, s: String) { push(l.lines, s) }\n"

static const char *lines(host *h, drift_script_record log)
{
    return field(h, log, "lines").text;
}

static uint32_t ticks_taken(host *h, drift_script_task task, const drift_script_frame *frame)
{
    uint32_t ticks = 0;
    for (; drift_script_task_running(h->scripts, task) && ticks < 1000; ++ticks) {
        assert_int_equal(drift_scripts_tick(h->scripts, frame), 0);
    }
    return ticks;
}

TEST(a_wait_ends_on_the_step_that_its_clock_says)
{
    host h = {.main = "task fixed(d: f32) { await fixedTime(d) }\n"
                      "task frame(d: f32) { await frameTime(d) }\n"
                      "task wall(d: f32) { await wallTime(d) }\n"
                      "task both() { await fixed(50ms) await fixed(0) }\n"};
    start(&h);
    const double seconds[] = {0, -5, 0.001, 0.2, 0.21, 3};
    const uint32_t steps[] = {1, 1, 1, 12, 13, 180};
    for (uint32_t i = 0; i < DRIFT_COUNT(steps); ++i) {
        assert_int_equal(ticks_taken(&h, spawn(&h, "fixed", WITH(NUMBER(seconds[i]))), NULL),
                         steps[i]);
        assert_int_equal(ticks_taken(&h, spawn(&h, "wall", WITH(NUMBER(seconds[i]))), NULL),
                         steps[i]);
    }
    const drift_script_frame slow = {0.1, 0.5};
    assert_int_equal(ticks_taken(&h, spawn(&h, "fixed", WITH(NUMBER(1))), &slow), 60);
    assert_int_equal(ticks_taken(&h, spawn(&h, "frame", WITH(NUMBER(1))), &slow), 10);
    assert_int_equal(ticks_taken(&h, spawn(&h, "wall", WITH(NUMBER(1))), &slow), 2);
    // A parent comes before its child in a pass, so it hears of its end in the next.
    assert_int_equal(ticks_taken(&h, spawn(&h, "both", NOTHING), NULL), 3 + 1 + 1 + 1);
    stop(&h);
}

TEST(a_pass_goes_in_spawn_order_and_leaves_new_tasks_for_the_next)
{
    host h = {.main = LOG
              "task child(l: mut Log, s: String) { say(l, s) await fixedTime(0) say(l, \"end\") }\n"
              "task parent(l: mut Log, s: String) {\n"
              "    await fixedTime(0) spawn child(l, s) say(l, \"on\") await fixedTime(1) }\n"};
    start(&h);
    const drift_script_record log = make(&h, "Log");
    spawn(&h, "parent", WITH(RECORD(log), TEXT("a")));
    spawn(&h, "parent", WITH(RECORD(log), TEXT("b")));
    tick(&h, 1);
    assert_string_equal(lines(&h, log), "[\"a\", \"on\", \"b\", \"on\"]");
    tick(&h, 1);
    assert_string_equal(lines(&h, log), "[\"a\", \"on\", \"b\", \"on\", \"end\", \"end\"]");
    stop(&h);
}

static const char owners[] =
    "data Count { n: u32 }\n"
    "task leaf(c: mut Count) { while true { await fixedTime(0) c.n += 1 } }\n"
    "task branch(c: mut Count) { spawn leaf(c) await leaf(c) }\n"
    "fn loose(c: mut Count) { spawn leaf(c) }\n"
    "task leave(c: mut Count, how: u32) {\n"
    "    spawn leaf(c)\n"
    "    for turn in 0..1 {\n"
    "        scope outer {\n"
    "            spawn branch(c)\n"
    "            scope inner { spawn branch(c) }\n"
    "            await fixedTime(0)\n"
    "            if how == 1 { break }\n"
    "            if how == 2 { continue }\n"
    "            if how == 3 { return }\n"
    "            if how == 4 { c.n = how - 5 }\n"
    "        }\n"
    "    }\n"
    "    await fixedTime(100)\n"
    "}\n";

static double leaves_running(host *h, drift_script_record count)
{
    const double before = field(h, count, "n").number;
    tick(h, 1);
    return field(h, count, "n").number - before;
}

TEST(whatever_ends_a_scope_or_a_task_cancels_all_that_it_owns)
{
    for (uint32_t how = 0; how <= 4; ++how) {
        host h = {.main = owners};
        start(&h);
        const drift_script_record count = make(&h, "Count");
        const drift_script_record apart = make(&h, "Count");
        const drift_script_task task = spawn(&h, "leave", WITH(RECORD(count), NUMBER(how)));
        call(&h, "loose", WITH(RECORD(apart)));
        assert_int_equal(drift_scripts_tick(h.scripts, NULL), how == 4);
        assert_int_equal(drift_script_task_running(h.scripts, task), how < 3);
        assert_near(leaves_running(&h, count), how < 3, 0);
        drift_script_task_cancel(h.scripts, task);
        assert_near(leaves_running(&h, count), 0, 0);
        assert_near(leaves_running(&h, apart), 1, 0);
        if (how == 4) {
            assert_contains(h.log.last, "main.drs:15:33: overflow: -1 is outside the range of u32");
        }
        stop(&h);
    }
}

typedef struct hearing {
    host *host;
    double sum;
    drift_script_record kept;
    drift_script_task victim;
} hearing;

static void hear(void *user, drift_scripts *scripts, drift_script_record event)
{
    hearing *ear = user;
    ear->sum = ear->sum * 10 + field(ear->host, event, "force").number;
    ear->kept = event;
    drift_script_task_cancel(scripts, ear->victim);
}

TEST(an_event_reaches_every_file_and_then_the_host)
{
    host h = {.main = "event Knock { force: f32 = 1 }\n"
                      "on Knock as k { if k.force > 5 { emit Knock { } } }\n"
                      "fn knock(f: f32) { emit Knock { force: f } }\n"
                      "data Plain { }\n",
              .other = "event Knock { extra: f32 = 3, force: f32 }\n"
                       "on Knock as k { assert(k.extra == 3 && k.force != 7) }\n"};
    start(&h);
    hearing ear = {.host = &h};
    const uint64_t before = drift_state_fingerprint(h.state);
    drift_scripts_listen(h.scripts, "Knock", hear, &ear);
    assert_int_equal(drift_state_fingerprint(h.state), before);
    call(&h, "knock", WITH(NUMBER(9)));
    assert_near(ear.sum, 19, 0);
    assert_false(drift_scripts_emit(h.scripts, ear.kept, &h.error));
    assert_true(drift_scripts_emit(h.scripts, make(&h, "Knock"), NULL));
    assert_near(ear.sum, 191, 0);
    assert_contains(fault_of(&h, "knock", WITH(NUMBER(7))), "other.drs:2:17");
    assert_near(ear.sum, 1911, 0);
    assert_false(drift_scripts_emit(h.scripts, make(&h, "Plain"), &h.error));
    assert_contains(h.error.message, "Plain is a record, and not an event");
    stop(&h);
}

TEST(a_task_that_is_cancelled_as_it_runs_goes_no_further_than_its_next_await)
{
    host h = {.main = LOG
              "event Knock { force: f32 = 1 }\n"
              "task child(l: mut Log) { say(l, \"child\") await fixedTime(0) say(l, \"no\") }\n"
              "task doomed(l: mut Log) {\n"
              "    await fixedTime(0) emit Knock { } spawn child(l) await fixedTime(0) say(l, "
              "\"no\") }\n"};
    start(&h);
    const drift_script_record log = make(&h, "Log");
    hearing ear = {.host = &h, .victim = spawn(&h, "doomed", WITH(RECORD(log)))};
    drift_scripts_listen(h.scripts, "Knock", hear, &ear);
    tick(&h, 4);
    assert_string_equal(lines(&h, log), "[\"child\"]");
    stop(&h);
}

static const char guard[] =
    "event Knock { force: f32 = 1 }\n"
    "event Snore { force: f32 = 1 }\n"
    "task snore() { while true { await fixedTime(0) emit Snore { } } }\n"
    "state Asleep {\n"
    "    enter { await snore() }\n"
    "    on Knock as k { if k.force > 0 { become Awake emit Snore { force: 2 } } }\n"
    "}\n"
    "state Awake { enter { await fixedTime(50ms) become Asleep } }\n"
    "fn knock() { emit Knock { } }\n";

TEST(each_machine_hears_only_what_it_is_sent_and_owns_what_its_state_starts)
{
    host h = {.main = guard};
    start(&h);
    hearing ear = {.host = &h};
    drift_scripts_listen(h.scripts, "Snore", hear, &ear);
    const drift_script_task first = drift_script_machine_create(h.scripts, NULL, NULL);
    const drift_script_task second = drift_script_machine_create(h.scripts, "main.drs", NULL);
    call(&h, "knock", NOTHING);
    assert_string_equal(drift_script_machine_state(h.scripts, first), "Asleep");
    assert_true(drift_script_machine_send(h.scripts, first, make(&h, "Knock"), NULL));
    assert_true(drift_script_machine_send(h.scripts, first, make(&h, "Knock"), NULL));
    assert_string_equal(drift_script_machine_state(h.scripts, second), "Asleep");
    tick(&h, 2);
    assert_near(ear.sum, 211, 0);
    drift_script_task_cancel(h.scripts, second);
    assert_string_equal(drift_script_machine_state(h.scripts, second), "");
    assert_string_equal(drift_script_machine_state(h.scripts, first), "Awake");
    tick(&h, 1);
    assert_string_equal(drift_script_machine_state(h.scripts, first), "Asleep");
    tick(&h, 1);
    assert_near(ear.sum, 2111, 0);

    assert_true(drift_script_machine_become(h.scripts, first, "Awake", NULL));
    assert_false(drift_script_machine_become(h.scripts, first, "Awak", &h.error));
    assert_contains(h.error.message, "did you mean \"Awake\"");
    assert_true(drift_script_machine_send(h.scripts, second, make(&h, "Knock"), NULL));
    assert_false(drift_script_machine_create(h.scripts, "other.drs", &h.error).id);
    assert_contains(h.error.message, "other.drs declares no states");
    stop(&h);
}

TEST(a_machine_that_is_never_ticked_does_not_fill_the_memory)
{
    host h = {.main = guard, .memory = 64 << 10};
    start(&h);
    const drift_script_task machine = drift_script_machine_create(h.scripts, NULL, NULL);
    for (uint32_t i = 0; i < 5000; ++i) {
        assert_true(drift_script_machine_become(h.scripts, machine, "Asleep", NULL));
    }
    stop(&h);
}

TEST(states_and_events_that_chase_each_other_fault)
{
    host h = {.main = "state A { enter { become B } }\nstate B { enter { become A } }\n"
                      "event Echo { }\non Echo as e { emit Echo { } }\n"
                      "task breed() { spawn breed() }\n"};
    start(&h);
    assert_false(drift_script_machine_create(h.scripts, NULL, &h.error).id);
    assert_contains(h.error.message, "nested too deeply");
    assert_false(drift_scripts_emit(h.scripts, make(&h, "Echo"), &h.error));
    assert_contains(h.error.message, "main.drs:4:16: calls are nested too deeply");
    assert_false(drift_scripts_spawn(h.scripts, "breed", NOTHING, &h.error).id);
    assert_contains(h.error.message, "more\n    in the task breed");
    tick(&h, 1);
    stop(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wait_ends_on_the_step_that_its_clock_says),
        cmocka_unit_test(a_pass_goes_in_spawn_order_and_leaves_new_tasks_for_the_next),
        cmocka_unit_test(whatever_ends_a_scope_or_a_task_cancels_all_that_it_owns),
        cmocka_unit_test(an_event_reaches_every_file_and_then_the_host),
        cmocka_unit_test(a_task_that_is_cancelled_as_it_runs_goes_no_further_than_its_next_await),
        cmocka_unit_test(each_machine_hears_only_what_it_is_sent_and_owns_what_its_state_starts),
        cmocka_unit_test(a_machine_that_is_never_ticked_does_not_fill_the_memory),
        cmocka_unit_test(states_and_events_that_chase_each_other_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
