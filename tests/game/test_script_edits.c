// A game whose scripts change: by a reload as it runs, or by a patch between a save and a load.
#include "base/archive.h"
#include "game/app/rollback_check.h"
#include "game/support.h"

#include <stdio.h>

#define PET "{'name': 'rex', 'persistent': {}, 'Pet': {'age': 5}}"
#define SHOW(pattern, values)                                                                      \
    "fn show(w: World) -> String { var all = \"\" for e in query<Pet>() {\n"                       \
    "    all = format(\"{}" pattern ";\", all, " values ") } return all }\n"
#define START(body)                                                                                \
    "task start(w: World) { var clock = Clock { " body " } while true { await fixedTime(0)\n"      \
    "    clock.n += 1 for e in query<Pet>() { e.Pet.seen = clock.n } } }\n"
#define AGE "system Age { update { for e in query<Pet>() { e.Pet.age += 1 } } }\n"

static const char first[] =
    "enum Mood { Calm, Cross }\ndata Clock { n: u32 }\n"
    "component Pet { age: u32, seen: u32, mood: Mood = Mood.Cross, gone: f32 }\n" AGE START("n: 0")
        SHOW("{} {} {}", "e.Pet.age, e.Pet.seen, e.Pet.mood");
static const char second[] =
    "enum Mood { Merry, Cross, Calm }\ndata Clock { rate: f32 = 2, n: u32 }\ncomponent Flea { }\n"
    "component Pet { name: String = \"Rex\", mood: Mood, seen: u32, age: u32 }\n" AGE START(
        "n: 1000, rate: 1") SHOW("{} {} {} {}", "e.Pet.name, e.Pet.age, e.Pet.seen, e.Pet.mood");

// With NULL `source`, it has no scripts. The scene's path lasts only until it has started.
static drift_game *try_scripted(const char *source, const char *entities, test_logger *log,
                                drift_error *error)
{
    char scene[1024];
    snprintf(scene, sizeof(scene), "{'drift': 1, 'scripts': [%s], 'entities': [%s]}",
             source ? "'rules.drs'" : "", entities);
    const test_path path = write_json("scene.json", scene);
    test_scratch_file("rules.drs", source ? source : "");
    test_logger_start(log);
    drift_game_desc desc = drift_game_defaults();
    desc.scene = path.text;
    desc.scripting = drift_scripting_defaults();
    desc.logger = &log->logger;
    return drift_game_create(&desc, error);
}

static drift_game *make_scripted(const char *source, const char *entities, test_logger *log)
{
    drift_game *game = try_scripted(source, entities, log, NULL);
    assert_non_null(game);
    return game;
}

static const char *pets_of(drift_game *game)
{
    const drift_script_value world = drift_script_handle(0);
    const char *text =
        drift_scripts_call_for_text(drift_game_scripts(game), "show", &world, 1, NULL);
    assert_non_null(text);
    return text;
}

static bool edit(drift_game *game, const char *source, drift_error *error)
{
    test_scratch_file("rules.drs", source);
    return drift_game_reload(game, error);
}

TEST(a_scene_may_give_a_text_that_is_empty_or_leave_it_its_default)
{
    test_logger log;
    drift_game *game =
        make_scripted(second, "{'Pet': {}}, {'Pet': {'name': '', 'mood': 'Calm'}}", &log);
    assert_string_equal(pets_of(game), "Rex 0 0 Merry; 0 0 Calm;");
    drift_game_destroy(game);
}

TEST(a_script_that_only_a_prefab_lists_is_warned_of)
{
    test_logger log;
    write_json("pet.json",
               "{'drift': 1, 'scripts': ['./rules.drs', 'tricks.drs'], 'entities': []}");
    drift_game_destroy(make_scripted("", "{'prefab': 'pet.json'}", &log));
    assert_int_equal(log.count, 1);
    assert_contains(log.last, "pet.json:1:41: tricks.drs is not run");
}

TEST(a_player_save_keeps_every_kind_of_field)
{
    static const char source[] =
        "import { attach } from \"drift/ecs\"\n"
        "enum Mood { Calm, Cross }\n"
        "component Egg { }\n"
        "component Pet { name: String = \"Rex\", toy: String? = some(\"ball\"), mood: Mood?,\n"
        "    pal: Entity?, big: u64 }\n"
        "fn hatch(w: World, e: Entity) {\n"
        "    ecs.attach(w, e, \"Pet\")\n"
        "    e.Pet.name = \"\" e.Pet.toy = none e.Pet.mood = some(Mood.Cross)\n"
        "    e.Pet.pal = some(e) e.Pet.big = 9007199254740991\n"
        "}\n"
        "system Hatch { update { for e in query<Egg>() { hatch(world, e) } } }\n" //
        SHOW("{} {} {} {} {}", "e.Pet.name, e.Pet.toy, e.Pet.mood, e.Pet.pal, e.Pet.big");
    test_logger log;
    drift_game *game = make_scripted(source,
                                     "{'name': 'egg', 'persistent': {}, 'Egg': {}},"
                                     "{'name': 'idle', 'persistent': {}, 'Pet': {'toy': null}}",
                                     &log);
    run_ticks(game, 1, NULL);
    drift_data save = drift_save_write(game, NULL);
    assert_null(strstr((const char *)save.bytes, "idle"));
    assert_true(
        drift_save_read(game, "save", save.bytes, save.size, DRIFT_SAVE_REFUSE_PATCHES, NULL));
    assert_string_equal(
        pets_of(game),
        "Rex none none none 0; none some(Cross) some(Entity(egg)) 9007199254740991;");
    drift_data_release(&save);
    drift_game_destroy(game);
}

TEST(each_files_start_runs_and_a_fault_in_one_is_reported)
{
    test_logger log;
    drift_error error;
    test_scratch_file("other.drs", "let N: u32 = 1\nfn start() { assert(N == 2) }");
    drift_game *game = make_scripted(
        "import { N } from \"./other\"\nimport { createNamed } from \"drift/entities\"\n"
        "fn start(w: World) { entities.createNamed(\"made\", vec3(0, 0, 0)) assert(N == 3) }",
        "", &log);
    assert_true(log.count == 2 && named(game, "made").generation);
    assert_contains(log.last, "other.drs:2:14: the assertion");
    drift_game_destroy(game);
    assert_null(try_scripted("fn start() { oops() }", "", &log, &error));
    assert_contains(error.message, "the scripts do not compile: ");
    drift_game_destroy(make_scripted("fn start(speed: f32) { assert(false) }", "", &log));
    assert_contains(log.last, "`start` is not run");
}

TEST(an_interface_that_the_game_cannot_call_is_warned_of_at_the_start_and_at_an_edit)
{
    test_logger log;
    drift_game *game = make_scripted("fn interface(seconds: f32) { }", "", &log);
    assert_contains(log.last, "`interface` is not run");
    assert_true(edit(game, "fn interface() { }", NULL) && log.count == 1);
    assert_true(edit(game, "task interface() { }", NULL) && log.count == 2);
    drift_game_destroy(game);
}

TEST(a_reload_migrates_components_and_the_game_can_still_be_saved_and_restarted)
{
    test_logger log;
    drift_error error;
    drift_game *game = make_scripted(first, PET, &log);
    run_ticks(game, 3, NULL);
    drift_data old_save = drift_save_write(game, NULL);
    const uint64_t before = fingerprint_of(game);
    assert_false(edit(game, "component Pet {", &error));
    assert_contains(error.message, "rules.drs:1:");
    assert_false(edit(game, "component Pet { age: f32 }", &error));
    assert_int_equal(fingerprint_of(game), before);
    run_ticks(game, 1, NULL);
    assert_true(edit(game, second, NULL));
    run_ticks(game, 1, NULL);
    assert_string_equal(pets_of(game), "Rex 10 5 Cross;");

    drift_data checkpoint = drift_checkpoint_write(game, NULL);
    drift_game *fresh = make_scripted(second, PET, &log);
    assert_true(drift_checkpoint_read(fresh, "pets", checkpoint.bytes, checkpoint.size, NULL));
    run_ticks(game, 2, NULL);
    run_ticks(fresh, 2, NULL);
    assert_int_equal(fingerprint_of(fresh), fingerprint_of(game));

    // A save has no tasks, so `start` goes on from its first await.
    assert_true(drift_save_read(game, "save", old_save.bytes, old_save.size,
                                DRIFT_SAVE_ACCEPT_PATCHES, NULL));
    run_ticks(game, 1, NULL);
    assert_string_equal(pets_of(game), "Rex 9 1 Cross;");
    assert_true(edit(game, first, NULL) && edit(game, second, NULL) && edit(game, first, NULL));
    for (uint32_t i = 0; i < 2; ++i) {
        assert_true(drift_game_restart(game, NULL));
        run_ticks(game, 2, NULL);
        assert_string_equal(pets_of(game), "7 2 Cross;");
    }
    drift_data_release(&checkpoint);
    drift_data_release(&old_save);
    drift_game_destroy(fresh);
    drift_game_destroy(game);
}

TEST(a_restart_that_the_new_code_cannot_take_is_refused_and_the_game_goes_on)
{
    test_logger log;
    drift_error error;
    drift_game *game = make_scripted("task start() { await fixedTime(0) }", "", &log);
    run_ticks(game, 2, NULL);
    assert_true(edit(game, "task start() { await fixedTime(0) await fixedTime(0) }", NULL));
    assert_false(drift_game_restart(game, &error));
    assert_contains(error.message, "from before its scripts were reloaded");
    assert_contains(error.message, "`start` is waiting");
    run_ticks(game, 1, NULL);
    assert_true(drift_game_ticks(game) == 3 && log.count == 0);
    drift_game_destroy(game);
}

static void reload_in_tick(drift_game *game)
{
    assert_false(drift_game_reload(game, drift_game_user(game)));
}

TEST(scripts_are_reloaded_only_between_ticks)
{
    drift_error error;
    test_scratch_file("rules.drs", "");
    drift_game_desc desc = drift_game_defaults();
    desc.scripting = drift_scripting_defaults();
    desc.scripting.files = (const char *const[]){"rules.drs", NULL};
    desc.tick = reload_in_tick;
    desc.user = &error;
    drift_game *game = make_game("", &desc);
    run_ticks(game, 1, NULL);
    assert_contains(error.message, "cannot reload within a tick");
    drift_game_destroy(game);
}

TEST(the_check_of_rollback_outlasts_a_reload_and_says_nothing_twice)
{
    test_logger log;
    drift_rollback_check check;
    const drift_input input = {0};
    drift_game *game = make_scripted(
        "component Pet { age: u32 }\ntask start() { await fixedTime(0) assert(false) }\n" AGE, PET,
        &log);
    drift_rollback_check_begin(&check, game, 4);
    for (uint32_t tick = 0; tick < 12; ++tick) {
        assert_true(tick != 6 || edit(game, "component Pet { age: u32 }", NULL));
        drift_rollback_check_before_step(&check);
        drift_game_step(game, &input);
        assert_true(drift_rollback_check_after_step(&check, &input, NULL));
    }
    assert_int_equal(log.count, 1);
    drift_rollback_check_end(&check);
    drift_game_destroy(game);
}

static drift_data checkpoint_of(const char *source, const char *entities)
{
    test_logger log;
    drift_game *game = make_scripted(source, entities, &log);
    run_ticks(game, 3, NULL);
    const drift_data data = drift_checkpoint_write(game, NULL);
    drift_game_destroy(game);
    return data;
}

static void expect_refusal(drift_data data, const char *source, const char *message)
{
    test_logger log;
    drift_error error;
    drift_game *game = make_scripted(source, "", &log);
    const uint64_t before = fingerprint_of(game);
    assert_false(drift_checkpoint_read(game, "pets", data.bytes, data.size, &error));
    assert_contains(error.message, message);
    assert_int_equal(fingerprint_of(game), before);
    assert_int_equal(drift_scripts_tick(drift_game_scripts(game), NULL), 0);
    drift_game_destroy(game);
}

TEST(a_patched_game_migrates_a_checkpoint_or_says_why_it_cannot)
{
    test_logger log;
    drift_data data = checkpoint_of(first, PET);
    drift_game *game = make_scripted(second, PET, &log);
    assert_true(drift_checkpoint_read(game, "pets", data.bytes, data.size, NULL));
    assert_contains(log.last, "no longer has Pet.gone");
    run_ticks(game, 1, NULL);
    assert_string_equal(pets_of(game), "Rex 9 4 Cross;");
    drift_game_destroy(game);

    expect_refusal(data, "task start() { }",
                   "pets: this does not fit the game as it now is: `start` is waiting");
    expect_refusal(data,
                   "component Pet { seen: u32 }\nfn bad(n: u8) -> u8 { return n - 1 }\n"
                   "data Clock { n: u32, more: u8 = bad(0) }\n" START("n: 0, more: 0"),
                   "in the default of more");
    // As if a later Drift kept its tasks otherwise.
    *strstr((char *)data.bytes + 32, "first_child") = 'F';
    drift_archive_seal(data.bytes, data.size);
    expect_refusal(data, first, "holds its scripts in a form that this Drift cannot read");
    drift_data_release(&data);
}

TEST(a_checkpoint_from_before_there_were_scripts_loads_with_a_warning)
{
    test_logger log;
    drift_data data = checkpoint_of(NULL, "{'name': 'rex'}");
    drift_game *game = make_scripted(first, "", &log);
    assert_true(drift_checkpoint_read(game, "pets", data.bytes, data.size, NULL));
    assert_contains(log.last, "from before the game had scripts");
    run_ticks(game, 1, NULL);
    assert_int_equal(log.count, 1);
    drift_game_destroy(game);
    drift_data_release(&data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_may_give_a_text_that_is_empty_or_leave_it_its_default),
        cmocka_unit_test(a_script_that_only_a_prefab_lists_is_warned_of),
        cmocka_unit_test(a_player_save_keeps_every_kind_of_field),
        cmocka_unit_test(each_files_start_runs_and_a_fault_in_one_is_reported),
        cmocka_unit_test(
            an_interface_that_the_game_cannot_call_is_warned_of_at_the_start_and_at_an_edit),
        cmocka_unit_test(
            a_reload_migrates_components_and_the_game_can_still_be_saved_and_restarted),
        cmocka_unit_test(a_restart_that_the_new_code_cannot_take_is_refused_and_the_game_goes_on),
        cmocka_unit_test(scripts_are_reloaded_only_between_ticks),
        cmocka_unit_test(the_check_of_rollback_outlasts_a_reload_and_says_nothing_twice),
        cmocka_unit_test(a_patched_game_migrates_a_checkpoint_or_says_why_it_cannot),
        cmocka_unit_test(a_checkpoint_from_before_there_were_scripts_loads_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
