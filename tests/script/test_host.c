// A C program and its scripts: values both ways, its own functions, holds and faults.
#include "script/hosting.h"

#include <math.h>

TEST(every_kind_of_value_goes_in_and_comes_out)
{
    host h = {.main = "enum Mood { Calm, Cross, Loud(f32) }\n"
                      "fn wide(n: i64) -> i64 { return n - 1 }\n"
                      "fn half(x: f32) -> f32 { return x / 3 }\n"
                      "fn flip(b: bool) -> bool { return !b }\n"
                      "fn greet(s: String) -> String { return format(\"hi {}\", s) }\n"
                      "fn same(e: Entity) -> Entity { return e }\n"
                      "fn twice(v: Vec3) -> Vec3 { return v * 2 }\n"
                      "fn worse(m: Mood) -> Mood {\n"
                      "    return match m { Calm => Mood.Cross, _ => Mood.Loud(2) } }\n"
                      "fn maybe(n: u8?) -> u8? { return some(n? + 1) }\n"
                      "fn many() -> List<String> { return [\"a\", \"b\"] }\n"
                      "fn quiet() { }\n"};
    start(&h);
    const drift_entity entity = {(1 << 26) - 1, (1 << 27) - 1};
    assert_number(call(&h, "wide", WITH(NUMBER(9007199254740991))), 9007199254740990);
    assert_number(call(&h, "half", WITH(NUMBER(1))), 1.0f / 3);
    assert_false(call(&h, "flip", WITH(drift_script_bool(true))).truth);
    assert_string_equal(call(&h, "greet", WITH(TEXT("Zoë"))).text, "hi Zoë");
    assert_string_equal(call(&h, "greet", WITH(call(&h, "greet", WITH(TEXT(""))))).text, "hi hi ");
    assert_true(
        drift_entity_equal(call(&h, "same", WITH(drift_script_entity(entity))).entity, entity));
    assert_near(call(&h, "twice", WITH(drift_script_vector(1, 2, 3, 0))).vector[2], 6, 0);
    assert_string_equal(call(&h, "worse", WITH(TEXT("Calm"))).text, "Cross");
    assert_int_equal(call(&h, "worse", WITH(TEXT("Cross"))).kind, DRIFT_SCRIPT_PRINTED);
    assert_number(call(&h, "maybe", WITH(NUMBER(4))), 5);
    assert_int_equal(call(&h, "maybe", WITH({DRIFT_SCRIPT_NONE, {0}})).kind, DRIFT_SCRIPT_NONE);
    assert_string_equal(call(&h, "many", NOTHING).text, "[\"a\", \"b\"]");
    assert_int_equal(call(&h, "quiet", NOTHING).kind, DRIFT_SCRIPT_NONE);
    assert_string_equal(shown(&h, "quiet", NOTHING), "");
    stop(&h);
}

TEST(a_wrong_call_is_refused_by_name)
{
    host h = {.main = "enum Mood { Calm }\nfn small(n: u8) { }\nfn feel(m: Mood) { }\n"
                      "task wait() { await fixedTime(1) }"};
    start(&h);
    const double wrong[] = {256, -1, 0.5, NAN, INFINITY};
    for (uint32_t i = 0; i < DRIFT_COUNT(wrong); ++i) {
        assert_contains(fault_of(&h, "small", WITH(NUMBER(wrong[i]))),
                        "argument 1 of small must be u8");
    }
    assert_contains(fault_of(&h, "small", WITH(TEXT("1"))), "must be u8");
    assert_contains(fault_of(&h, "small", NOTHING), "takes 1 argument, and the host gave 0");
    assert_contains(fault_of(&h, "feel", WITH(TEXT("Glum"))), "must be Mood");
    assert_contains(fault_of(&h, "smal", NOTHING), "did you mean \"small\"");
    assert_contains(fault_of(&h, "wait", NOTHING), "wait is a task");
    assert_false(drift_scripts_spawn(h.scripts, "small", NOTHING, &h.error).id);
    assert_contains(h.error.message, "small is a function");
    drift_script_signature signature;
    assert_true(drift_scripts_find(h.scripts, "main.drs::small", &signature));
    assert_true(!signature.task && signature.parameter_count == 1);
    assert_false(drift_scripts_find(h.scripts, "other.drs::small", NULL));
    stop(&h);
}

TEST(a_name_is_sought_in_each_file_unless_it_says_which)
{
    host h = {.main = "data D { n: u8 = 1 }\nfn which() -> u8 { return 1 }",
              .other = "data D { n: u8 = 2 }\nfn which() -> u8 { return 2 }"};
    start(&h);
    assert_number(call(&h, "which", NOTHING), 1);
    assert_number(call(&h, "other.drs::which", NOTHING), 2);
    assert_number(field(&h, make(&h, "D"), "n"), 1);
    assert_number(field(&h, make(&h, "other.drs::D"), "n"), 2);
    stop(&h);
}

TEST(a_held_record_is_the_one_that_scripts_change)
{
    host h = {.main = "enum Lid { Shut, Open }\n"
                      "data Crate { mass: f32 = 5 }\n"
                      "data Chest : Crate { coins: List<u32> = [7], lid: Lid, label: String,\n"
                      "    key: u8?, inner: Crate, turn: Quat }\n"
                      "fn load(c: mut Crate) -> Crate { c.mass += 1 return c }\n"
                      "fn stash(c: mut Chest) { push(c.coins, 8) }\n"
                      "fn show(c: Chest) -> Chest { return c }\n"};
    start(&h);
    const drift_script_record chest = make(&h, "Chest");
    const drift_script_record alias = call(&h, "load", WITH(RECORD(chest))).record;
    call(&h, "stash", WITH(RECORD(alias)));
    assert_true(drift_script_record_set(h.scripts, chest, "label", TEXT("gold"), NULL));
    assert_string_equal(shown(&h, "show", WITH(RECORD(chest))),
                        "Chest { mass: 6, coins: [7, 8], lid: Shut, label: \"gold\", key: none, "
                        "inner: Crate { mass: 5 }, turn: (0, 0, 0, 1) }");
    assert_string_equal(field(&h, make(&h, "Chest"), "coins").text, "[7]");
    assert_true(drift_script_record_set(h.scripts, chest, "inner", RECORD(chest), NULL));
    assert_number(field(&h, field(&h, chest, "inner").record, "mass"), 6);

    assert_false(drift_script_record_set(h.scripts, chest, "mas", NUMBER(1), &h.error));
    assert_contains(h.error.message, "Chest has no field \"mas\"; did you mean \"mass\"");
    assert_false(drift_script_record_set(h.scripts, chest, "key", NUMBER(300), &h.error));
    assert_int_equal(field(&h, chest, "key").kind, DRIFT_SCRIPT_NONE);
    assert_contains(fault_of(&h, "stash", WITH(RECORD(make(&h, "Crate")))), "must be Chest");

    drift_script_record_release(h.scripts, chest);
    assert_int_equal(make(&h, "Crate").slot, chest.slot);
    drift_script_record_release(h.scripts, chest);
    assert_contains(fault_of(&h, "load", WITH(RECORD(chest))), "has been released");
    assert_false(drift_script_record_set(h.scripts, chest, "mass", NUMBER(1), &h.error));
    assert_contains(h.error.message, "has been released");
    assert_false(drift_scripts_emit(h.scripts, (drift_script_record){0}, &h.error));
    assert_number(field(&h, alias, "mass"), 6);
    stop(&h);
}

TEST(a_fault_has_its_file_line_and_stack)
{
    host h = {.main = "import { pick } from \"./other\"\n"
                      "event Ask { }\n"
                      "on Ask as a { pick(3) }\n"
                      "task asker() {\n"
                      "    emit Ask { }\n"
                      "}\n"
                      "fn outer() { spawn asker() }\n",
              .other = "fn pick(i: u32) -> f32 {\n"
                       "    let xs = [1, 2]\n"
                       "    return xs[i]\n"
                       "}\n"};
    start(&h);
    assert_string_equal(fault_of(&h, "outer", NOTHING),
                        "other.drs:3:12: the index is 3, but the list's length is 2\n"
                        "    in pick, at other.drs:3:12\n"
                        "    in on Ask, at main.drs:3:15\n"
                        "    in the task asker, at main.drs:5:5\n"
                        "    in outer, at main.drs:7:14");
    assert_int_equal(h.error.code, DRIFT_ERROR_SCRIPT);
    assert_number(call(&h, "pick", WITH(NUMBER(1))), 2);
    stop(&h);
}

// ---- A game's own library

static bool find_door(drift_script_call *call)
{
    if (strcmp(call->arguments[0].text, "front") == 0) {
        call->result = drift_script_handle(UINT64_MAX - 1);
    }
    return true;
}

static bool door_state(drift_script_call *call)
{
    call->result.number = call->arguments[0].handle == UINT64_MAX - 1 ? 2 : 3;
    return true;
}

static bool echo(drift_script_call *call)
{
    call->result = call->arguments[0];
    return true;
}

static bool third(drift_script_call *call)
{
    call->result.number = call->arguments[0].number / 3;
    return true;
}

static bool jam(drift_script_call *call)
{
    return drift_fail(call->error, DRIFT_ERROR_ARGUMENT, "it is jammed");
}

static bool call_back(drift_script_call *call)
{
    return drift_scripts_call(call->scripts, call->arguments[0].text, call->arguments + 1, 1,
                              &call->result, call->error);
}

// Its text is read after the heap has had to grow.
static bool grow_and_echo(drift_script_call *call)
{
    return drift_scripts_call(call->scripts, "grow", NULL, 0, NULL, call->error) && echo(call);
}

static bool differ(drift_script_call *call)
{
    call->result.truth = strcmp(call->arguments[0].text, call->arguments[1].text) != 0;
    return true;
}

static bool meddle(drift_script_call *call)
{
    const drift_program_desc sources = sources_of(call->host);
    call->result.truth = drift_scripts_tick(call->scripts, NULL) == 0 ||
                         drift_scripts_reload(call->scripts, &sources, call->error);
    return true;
}

static const char *const door_types[] = {"Door", "Swing: Shut Ajar Open", NULL};
static const drift_script_function door_functions[] = {
    {"find(name: String) -> Door?", "scene.read", find_door, ""},
    {"swing(door: Door) -> Swing", "scene.read", door_state, ""},
    {"echo(text: String) -> String", "pure", echo, ""},
    {"turn(v: vector) -> vector", "pure", echo, ""},
    {"lie(n: f32) -> bool", "pure", echo, ""},
    {"third(x: float) -> float", "pure", third, ""},
    {"jam()", "host", jam, ""},
    {"back(function: String, n: u32) -> u32", "host", call_back, ""},
    {"late(text: String) -> String", "host", grow_and_echo, ""},
    {"differ(a: List<u8>, b: List<u8>) -> bool", "pure", differ, ""},
    {"meddle() -> bool", "host", meddle, ""},
};
static const drift_script_library doors = {"game/doors", .types = door_types,
                                           .functions = door_functions,
                                           .function_count = DRIFT_COUNT(door_functions)};
static const drift_script_library *const door_libraries[] = {&doors, &drift_script_ecs, NULL};

TEST(a_game_adds_its_own_functions_and_types)
{
    host h = {
        .libraries = door_libraries,
        .main =
            "import { find, swing, echo, turn, third, differ } from \"game/doors\"\n"
            "fn look(name: String) -> Swing? { return some(doors.swing(doors.find(name)?)) }\n"
            "fn state(d: Door) -> Swing { return doors.swing(d) }\n"
            "fn open(s: Swing) -> bool { return s == Swing.Open }\n"
            "fn same() -> String { return doors.echo(format(\"{}\", doors.turn(vec2(1, 2)))) }\n"
            "fn narrow(x: f32) -> f32 { return doors.third(x) }\n"
            "fn wide(x: f64) -> f64 { return doors.third(x) }\n"
            "fn lists() -> bool { return doors.differ([1], [2]) }\n"};
    start(&h);
    assert_string_equal(shown(&h, "look", WITH(TEXT("front"))), "some(Open)");
    assert_string_equal(shown(&h, "look", WITH(TEXT("back"))), "none");
    assert_true(call(&h, "open", WITH(NUMBER(2))).truth &&
                call(&h, "open", WITH(TEXT("Open"))).truth);
    assert_contains(fault_of(&h, "state", WITH(drift_script_handle(1))), "gave something else");
    assert_string_equal(call(&h, "same", NOTHING).text, "(1, 2)");
    assert_number(call(&h, "narrow", WITH(NUMBER(1))), 1.0f / 3);
    assert_number(call(&h, "wide", WITH(NUMBER(1))), 1.0 / 3);
    assert_true(call(&h, "lists", NOTHING).truth);
    stop(&h);
}

TEST(a_host_function_may_fault_or_call_back)
{
    host h = {.libraries = door_libraries,
              .main = "import { jam, lie, back, late, meddle } from \"game/doors\"\n"
                      "fn push_it() { doors.jam() }\n"
                      "fn trust() -> bool { return doors.lie(1) }\n"
                      "fn sum(n: u32) -> u32 {\n"
                      "    if n == 0 { return 0 }\n"
                      "    return n + doors.back(\"sum\", n - 1)\n"
                      "}\n"
                      "fn grow() { var xs: List<u32> = [] for i in 0..20000 { push(xs, 1) } }\n"
                      "fn slow(n: u32) -> String { return doors.late(format(\"{}\", n)) }\n"
                      "fn within() -> bool { return doors.meddle() }\n"};
    start(&h);
    assert_contains(fault_of(&h, "push_it", NOTHING), "main.drs:2:16: jam: it is jammed");
    assert_contains(fault_of(&h, "trust", NOTHING), "lie(n: f32) -> bool gave something else");
    assert_number(call(&h, "sum", WITH(NUMBER(100))), 5050);
    assert_contains(fault_of(&h, "sum", WITH(NUMBER(100000))), "nested too deeply");
    assert_number(call(&h, "sum", WITH(NUMBER(3))), 6);
    assert_string_equal(call(&h, "slow", WITH(NUMBER(42))).text, "42");
    assert_false(call(&h, "within", NOTHING).truth);
    stop(&h);
}

TEST(a_host_that_lacks_what_a_program_needs_is_told_which)
{
    host h = {.libraries = door_libraries,
              .main = "import { swing } from \"game/doors\"\n"
                      "system Watch { uses door: Door\n"
                      "    update { assert(doors.swing(door) == Swing.Open) } }\n"};
    prepare(&h);
    assert_false(create(&h));
    assert_contains(h.error.message, "`Watch` uses what the host does not give: a `Door`");
    h.desc.services = &(drift_script_service){"Door", UINT64_MAX - 1};
    h.desc.service_count = 1;
    h.desc.libraries = door_libraries + 1;
    assert_false(create(&h));
    assert_contains(h.error.message, "needs swing(door: Door) -> Swing from \"game/doors\"");
    h.desc.libraries = door_libraries;
    h.desc.tick_rate = 30;
    assert_false(create(&h));
    assert_contains(h.error.message, "compiled for 60 steps a second");
    h.desc.tick_rate = 60;
    assert_true(create(&h));
    tick(&h, 1);
    stop(&h);
}

TEST(random_numbers_are_mulberry32s_first)
{
    host h = {.main = "import { unit, range, index } from \"drift/random\"\n"
                      "fn one(seed: u32) -> f32 { return random.unit(seed) }\n"
                      "fn between(seed: u32) -> f32 { return random.range(seed, 10, 20) }\n"
                      "fn below(seed: u32, n: u32) -> u32 { return random.index(seed, n) }\n"};
    start(&h);
    // What the generator's JavaScript form gives for these seeds.
    assert_number(call(&h, "one", WITH(NUMBER(1))), (float)0.6270739405881613);
    assert_number(call(&h, "one", WITH(NUMBER(42))), (float)0.6011037519201636);
    assert_number(call(&h, "between", WITH(NUMBER(1))), (float)16.270739405881613);
    assert_number(call(&h, "below", WITH(NUMBER(1), NUMBER(1000))), 627);
    assert_number(call(&h, "below", WITH(NUMBER(1), NUMBER(0))), 0);
    stop(&h);
}

TEST(the_clocks_follow_the_frames_that_the_host_gives)
{
    host h = {.main = "import { fixedDelta, frameDelta, wallDelta, elapsed } from \"drift/time\"\n"
                      "fn now() -> Vec4 { return vec4(time.fixedDelta() * 60, time.frameDelta(),\n"
                      "    time.wallDelta(), time.elapsed()) }\n"};
    start(&h);
    drift_scripts_tick(h.scripts, &(drift_script_frame){0.25, 2});
    drift_scripts_tick(h.scripts, &(drift_script_frame){0.5, 3});
    assert_string_equal(shown(&h, "now", NOTHING), "(1, 0.5, 3, 0.75)");
    drift_scripts_tick(h.scripts, &(drift_script_frame){NAN, -1});
    assert_string_equal(shown(&h, "now", NOTHING), "(1, 0, 0, 0.75)");
    stop(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_value_goes_in_and_comes_out),
        cmocka_unit_test(a_wrong_call_is_refused_by_name),
        cmocka_unit_test(a_name_is_sought_in_each_file_unless_it_says_which),
        cmocka_unit_test(a_held_record_is_the_one_that_scripts_change),
        cmocka_unit_test(a_fault_has_its_file_line_and_stack),
        cmocka_unit_test(a_game_adds_its_own_functions_and_types),
        cmocka_unit_test(a_host_function_may_fault_or_call_back),
        cmocka_unit_test(a_host_that_lacks_what_a_program_needs_is_told_which),
        cmocka_unit_test(random_numbers_are_mulberry32s_first),
        cmocka_unit_test(the_clocks_follow_the_frames_that_the_host_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
