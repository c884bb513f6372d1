// New code for running scripts: what is kept, what is migrated and what is refused.
#include "script/hosting.h"

static bool try_reload(host *h, const char *source)
{
    h->main = source;
    const drift_program_desc sources = sources_of(h);
    return drift_scripts_reload(h->scripts, &sources, &h->error);
}

static void reload(host *h, const char *source)
{
    if (!try_reload(h, source)) {
        fail_msg("%s", h->error.message);
    }
}

// It must leave all as it was.
static const char *refusal_of(host *h, const char *source)
{
    drift_snapshot *before = drift_snapshot_create(NULL);
    const drift_program *program = drift_scripts_program(h->scripts);
    drift_state_save(h->state, before);
    assert_false(try_reload(h, source));
    assert_false(drift_state_differs(h->state, before, &(drift_difference){0}));
    assert_ptr_equal(drift_scripts_program(h->scripts), program);
    drift_snapshot_destroy(before);
    return h->error.message;
}

#define COUNT "data Count { n: u32 }\n"
#define COUNTER(step)                                                                              \
    COUNT "task go(c: mut Count) { while true { await fixedTime(50ms) c.n += " step " } }\n"

TEST(an_edit_to_code_takes_over_and_a_broken_one_does_not)
{
    host h = {.main = COUNTER("1")};
    start(&h);
    const drift_script_record count = make(&h, "Count");
    spawn(&h, "go", WITH(RECORD(count)));
    tick(&h, 4);
    assert_contains(refusal_of(&h, COUNTER("oops")), "main.drs:2:67: error DS0205");
    assert_contains(refusal_of(&h, NULL), "there is no such file");
    assert_contains(refusal_of(&h, COUNTER("2") "system S { after Gone update { } }"),
                    "no such system");
    tick(&h, 3);
    assert_number(field(&h, count, "n"), 2);
    const uint64_t fingerprint = drift_state_fingerprint(h.state);
    reload(&h,
           "data Unused { xs: List<f64> }\n" COUNTER("100") "fn more() { print(\"{} more\", 1) }");
    assert_int_equal(drift_state_fingerprint(h.state), fingerprint);
    tick(&h, 1);
    assert_number(field(&h, count, "n"), 2);
    tick(&h, 1);
    assert_number(field(&h, count, "n"), 102);
    stop(&h);
}

TEST(records_keep_their_fields_by_id_and_their_aliases)
{
    host h = {.main = "enum Mood { Calm, Loud(f32), Cross }\n"
                      "data Base { tag: String = \"old\" }\n"
                      "data Pet : Base { gone: Vec3, age: u8 = 3, mood: Mood = Mood.Loud(2) }\n"
                      "data Home { pet: Pet, all: List<Pet?>, by: Map<String, Base>, moods: "
                      "Map<Mood2, u8> }\n"
                      "enum Mood2 { Up, Down }\n"
                      "fn fill(h: mut Home) { push(h.all, none) push(h.all, some(h.pet))\n"
                      "    h.by[format(\"k{}\", 1)] = h.pet h.moods[Mood2.Down] = 4 }\n"};
    start(&h);
    const drift_script_record home = make(&h, "Home");
    call(&h, "fill", WITH(RECORD(home)));
    reload(&h,
           "enum Mood2 { Level, Down }\n"
           "enum Mood { Cross, Far(Vec4), Loud(f32) }\n"
           "data Base { toys: List<String> = [\"ball\"], tag: String = \"new\" }\n"
           "data Pet : Base { mood: Mood, @id(\"age\") years: u8, bowl: Base }\n"
           "data Home { by: Map<String, Base>, all: List<Pet?>, pet: Pet, moods: Map<Mood2, u8> }\n"
           "fn look(h: mut Home) -> String { h.pet.years += 1 push(h.by[\"k1\"].toys, \"rope\")\n"
           "    return format(\"{} {}\", h.all, h.moods[Mood2.Down]) }\n");
    assert_string_equal(
        shown(&h, "look", WITH(RECORD(home))),
        "[none, some(Pet { toys: [\"ball\", \"rope\"], tag: \"old\", mood: Loud(2), "
        "years: 4, bowl: Base { toys: [\"ball\"], tag: \"new\" } })] 4");
    stop(&h);
}

TEST(what_is_in_use_cannot_change_its_type_or_go)
{
    host h = {.main = "enum Mood { Calm, Cross }\ndata Pet { age: u8, mood: Mood = Mood.Cross }"};
    start(&h);
    const drift_script_record pet = make(&h, "Pet");
    assert_contains(refusal_of(&h, "data Pet { age: f32 }"),
                    "`age` of `Pet` is in use, and has changed its type from u8 to f32");
    assert_contains(refusal_of(&h, "data Cat { age: u8 }"),
                    "a `Pet` is in use, but that type has gone");
    assert_contains(refusal_of(&h, "enum Mood { Calm }\ndata Pet { mood: Mood }"),
                    "`Mood.Cross` is in use, but has gone");
    assert_contains(refusal_of(&h, "fn bad(n: u8) -> u8 { return n - 1 }\n"
                                   "data Pet { age: u8, fine: List<u8> = [1], legs: u8 = bad(0) }"),
                    "in the default of legs");
    assert_string_equal(field(&h, pet, "mood").text, "Cross");
    drift_script_record_release(h.scripts, pet);
    reload(&h, "data Pet { age: f32 = 0.5 }");
    assert_number(field(&h, make(&h, "Pet"), "age"), 0.5);
    stop(&h);
}

#define WALKER(before, within)                                                                     \
    COUNT "task walk(c: mut Count) {\n" before "for item in items { for i in 0..2 {\n"             \
          "await fixedTime(0) " within " } } }\n"
#define ITEMS "let items: List<u32> = [1, 2, 3]\n"

TEST(a_waiting_task_keeps_its_locals_and_its_place_in_loops)
{
    host h = {.main = WALKER("let spare = vec3(1, 2, 3)\n" ITEMS, "c.n = c.n * 10 + item")};
    start(&h);
    const drift_script_record count = make(&h, "Count");
    const drift_script_task task = spawn(&h, "walk", WITH(RECORD(count)));
    tick(&h, 3);
    assert_contains(refusal_of(&h, WALKER("let spare = 1\n" ITEMS, "")),
                    "`spare` of `walk` is in use, and has changed its type from Vec3 to f32");
    assert_contains(refusal_of(&h, WALKER(ITEMS, "await fixedTime(0)")), "number or nesting");
    assert_contains(refusal_of(&h, COUNT "task walk(c: mut Count) { await fixedTime(0) }"),
                    "`walk` is waiting, and the number or nesting of its awaits has changed");
    reload(&h, WALKER("var fresh: List<u32> = [9]\n" ITEMS "for skipped in 0..5 { }\n",
                      "c.n = c.n * 10 + item + 5 + i + len(fresh)"));
    tick(&h, 3);
    assert_number(field(&h, count, "n"), 112889);
    assert_false(drift_script_task_running(h.scripts, task));
    reload(&h, COUNT "task walk(c: mut Count) { await fixedTime(0) }");
    stop(&h);
}

TEST(a_task_that_has_gone_finishes_on_its_old_code)
{
    host h = {.main =
                  COUNT "let STEP: u32 = 1\n"
                        "data Note { by: u32 }\n"
                        "fn add(c: mut Count, note: Note) { c.n += note.by }\n"
                        "task last(c: mut Count) { await fixedTime(0) c.n += 1000 }\n"
                        "task old(c: mut Count) { let note = Note { by: STEP }\n"
                        "    for i in 0..3 { await fixedTime(0) add(c, note) } await last(c) }\n"};
    start(&h);
    const drift_script_record count = make(&h, "Count");
    const drift_script_task task = spawn(&h, "old", WITH(RECORD(count)));
    tick(&h, 1);
    assert_contains(refusal_of(&h, "data Count { m: u32 }"), "main.drs::old is still running");
    reload(&h, "data Count { before: Vec3, n: u32 }");
    assert_false(drift_scripts_find(h.scripts, "old", NULL));
    tick(&h, 1);
    reload(&h, COUNT "fn fresh() { }");
    tick(&h, 3);
    assert_number(field(&h, count, "n"), 1003);
    assert_false(drift_script_task_running(h.scripts, task));
    assert_int_equal(h.log.count, 0);
    stop(&h);
}

static void count_knock(void *user, drift_scripts *scripts, drift_script_record event)
{
    (void)scripts;
    (void)event;
    *(uint32_t *)user += 1;
}

TEST(handlers_are_replaced_listeners_stay_and_machines_adopt_the_new_code)
{
    host h = {.main = "event Knock { }\non Knock as k { assert(false) }\n"
                      "state Shut { enter { await fixedTime(50ms) become Open } }\n"
                      "state Open { on Knock { become Shut } }\n"};
    start(&h);
    uint32_t knocks = 0;
    drift_scripts_listen(h.scripts, "Knock", count_knock, &knocks);
    const drift_script_task machine = drift_script_machine_create(h.scripts, NULL, NULL);
    const drift_script_record knock = make(&h, "Knock");
    tick(&h, 2);
    assert_contains(refusal_of(&h, "event Knock { }\nstate Open { }"),
                    "a machine is in a state that has gone");
    reload(&h, "event Knock { force: f32 = 2 }\non Knock as k { assert(k.force == 2) }\n"
               "state Locked { on Knock { become Shut } }\n"
               "state Shut { enter { await fixedTime(9) become Locked } }\n");
    assert_string_equal(drift_script_machine_state(h.scripts, machine), "Shut");
    tick(&h, 1);
    assert_string_equal(drift_script_machine_state(h.scripts, machine), "Locked");
    assert_true(drift_scripts_emit(h.scripts, knock, NULL));
    assert_int_equal(knocks, 1);
    assert_true(drift_script_machine_send(h.scripts, machine, knock, NULL));
    reload(&h, "event Knock { }\nstate Shut { }");
    assert_contains(h.log.last, "the code of 1 waiting task has gone");
    tick(&h, 1);
    stop(&h);
}

#define PETS                                                                                       \
    "import { instantiate } from \"drift/ecs\"\nprefab Stray { Pet { } }\n"                        \
    "fn make(w: World) -> Entity { return ecs.instantiate(w, \"Stray\") }\n"
#define SHOW(pattern, values)                                                                      \
    "fn show(w: World, e: Entity) -> String { return format(\"" pattern "\", " values ") }\n"

TEST(components_are_migrated_in_every_row)
{
    host h = {
        .main = PETS
        "enum Mood { Calm, Cross, Glum }\n"
        "component Pet { gone: Vec3, age: u32, name: String = \"Rex\", mood: Mood, pal: Entity? }\n"
        "system Age { writes Pet update { for e in query<Pet>() {\n"
        "    e.Pet.age += 1 e.Pet.pal = some(e) e.Pet.name = \"\" e.Pet.mood = Mood.Glum\n"
        "    if e.Pet.age > 1 { e.Pet.mood = Mood.Cross } } } }\n"};
    start(&h);
    const drift_script_value first = call(&h, "make", WITH(WORLD));
    tick(&h, 1);
    const drift_script_value second = call(&h, "make", WITH(WORLD));
    tick(&h, 1);
    drift_entity_set_parked(h.entities, first.entity, true);
    assert_contains(refusal_of(&h, "component Pet { age: f32 }"),
                    "main.drs:1: Pet.age has changed its type");
    reload(
        &h, PETS
        "enum Mood { Cross, Merry, Calm }\ncomponent Flea { }\n"
        "component Pet { mood: Mood = Mood.Merry, breed: String = \"mutt\", @id(\"age\") years: "
        "u32 = 7,\n"
        "    name: String = \"Max\", pal: Entity?, legs: u8? = some(4) }\n"
        "system Older { writes Pet update { for e in query<Pet>().without<Flea>() { e.Pet.years += "
        "10 } } }\n" SHOW(
            "{} {} {} [{}] {} {}",
            "e.Pet.mood, e.Pet.breed, e.Pet.years, e.Pet.name, e.Pet.pal == some(e), e.Pet.legs"));
    assert_contains(h.log.last, "Pet.mood can no longer be Glum, so it has its default");
    tick(&h, 1);
    assert_string_equal(shown(&h, "show", WITH(WORLD, first)), "Cross mutt 2 [] true some(4)");
    assert_string_equal(shown(&h, "show", WITH(WORLD, second)), "Merry mutt 11 [] true some(4)");
    assert_string_equal(shown(&h, "show", WITH(WORLD, call(&h, "make", WITH(WORLD)))),
                        "Merry mutt 7 [Max] false some(4)");
    assert_true(drift_state_audit(h.state, NULL));

    // The store outlasts its declaration, so an edit that is undone loses nothing.
    reload(&h, "fn nothing() { }");
    tick(&h, 1);
    reload(&h, "component Pet { age: u32 }\n" SHOW("{}", "e.Pet.age"));
    assert_string_equal(shown(&h, "show", WITH(WORLD, second)), "11");
    stop(&h);
}

#define MOODS(variants)                                                                            \
    PETS "enum Mood { " variants                                                                   \
         " }\ncomponent Pet { mood: Mood = Mood.Calm }\n" SHOW("{}", "e.Pet.mood")

TEST(a_snapshot_of_components_that_have_since_changed_is_refused)
{
    host h = {.main = MOODS("Calm, Cross")};
    start(&h);
    const drift_script_value pet = call(&h, "make", WITH(WORLD));
    drift_snapshot *before = drift_snapshot_create(NULL);
    drift_state_save(h.state, before);
    reload(&h, MOODS("Cross, Calm"));
    assert_false(drift_state_restore(h.state, before, &h.error));
    assert_contains(h.error.message, "does not hold component fields as the scripts now have them");
    assert_string_equal(shown(&h, "show", WITH(WORLD, pet)), "Calm");
    reload(&h, MOODS("Calm, Cross"));
    assert_true(drift_state_restore(h.state, before, NULL));
    assert_string_equal(shown(&h, "show", WITH(WORLD, pet)), "Calm");
    drift_snapshot_destroy(before);
    stop(&h);
}

TEST(a_snapshot_from_before_a_reload_is_migrated_in_its_turn)
{
    host h = {.main = COUNTER("1")};
    start(&h);
    const drift_script_record count = make(&h, "Count");
    const drift_script_task task = spawn(&h, "go", WITH(RECORD(count)));
    drift_snapshot *before = drift_snapshot_create(NULL);
    tick(&h, 3);
    drift_state_save(h.state, before);
    reload(&h, "data Count { by: u32 = 10, n: u32 }\n"
               "task go(c: mut Count) { while true { await fixedTime(50ms) c.n += c.by } }");
    tick(&h, 3);
    const uint64_t fingerprint = drift_state_fingerprint(h.state);
    assert_true(drift_state_restore(h.state, before, NULL));
    tick(&h, 3);
    assert_int_equal(drift_state_fingerprint(h.state), fingerprint);
    assert_number(field(&h, count, "n"), 11);

    drift_script_task_cancel(h.scripts, task);
    reload(&h, COUNT "task go() { await fixedTime(0) await fixedTime(0) }");
    assert_true(drift_state_restore(h.state, before, NULL));
    assert_int_equal(drift_scripts_tick(h.scripts, NULL), 1);
    assert_contains(h.log.last, "scripts cannot tick: `go` is waiting");
    reload(&h, COUNTER("2"));
    tick(&h, 3);
    assert_number(field(&h, count, "n"), 3);
    drift_snapshot_destroy(before);
    stop(&h);
}

static bool give_world(drift_script_call *call)
{
    return call;
}

TEST(a_default_cannot_reach_components_that_are_yet_to_be_joined)
{
    static const drift_script_function function = {"world() -> World", "pure", give_world, ""};
    static const drift_script_library library = {"game/own", .functions = &function,
                                                 .function_count = 1};
    static const drift_script_library *const libraries[] = {&library, &drift_script_ecs, NULL};
    host h = {.main = COUNT, .libraries = libraries};
    start(&h);
    make(&h, "Count");
    assert_contains(
        refusal_of(
            &h, "import { world } from \"game/own\"\ncomponent New { }\n"
                "fn any(w: World) -> bool { for e in query<New>() { return true } return false }\n"
                "data Count { seen: bool = any(own.world()) }"),
        "a default cannot reach components during a reload");
    stop(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_to_code_takes_over_and_a_broken_one_does_not),
        cmocka_unit_test(records_keep_their_fields_by_id_and_their_aliases),
        cmocka_unit_test(what_is_in_use_cannot_change_its_type_or_go),
        cmocka_unit_test(a_waiting_task_keeps_its_locals_and_its_place_in_loops),
        cmocka_unit_test(a_task_that_has_gone_finishes_on_its_old_code),
        cmocka_unit_test(handlers_are_replaced_listeners_stay_and_machines_adopt_the_new_code),
        cmocka_unit_test(components_are_migrated_in_every_row),
        cmocka_unit_test(a_snapshot_of_components_that_have_since_changed_is_refused),
        cmocka_unit_test(a_snapshot_from_before_a_reload_is_migrated_in_its_turn),
        cmocka_unit_test(a_default_cannot_reach_components_that_are_yet_to_be_joined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
