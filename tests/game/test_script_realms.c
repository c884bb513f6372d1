// Scripts and what lies outside the simulation: devices, pictures and the machine's own answers.
#include "drift/flow.h"
#include "drift/replay.h"
#include "game/app/app.h"
#include "game/game.h"
#include "game/support.h"

#include <stdio.h>
#include <string.h>

#define TICK (1.0 / 60)
#define HERO "{'name': 'hero', 'Score': {}}"
#define PRELUDE                                                                                    \
    "import { named } from \"drift/entities\"\n"                                                   \
    "component Score { points: f32, word: String }\n"

typedef struct table {
    drift_app app;
    drift_logger logger;
    char said[4096]; // a line for each message
    test_path scene;
    int asked, rung;
    bool cracked;
} table;

static void hear(void *user, drift_log_level level, const char *message)
{
    (void)level;
    table *t = user;
    const size_t size = strlen(t->said);
    snprintf(t->said + size, sizeof(t->said) - size, "%s\n", message);
}

static bool ask(drift_script_call *call)
{
    table *t = drift_game_user(call->host);
    call->result.number = ++t->asked;
    return t->asked != 3 || drift_fail(call->error, DRIFT_ERROR_FILE, "the oracle is out");
}

static bool ring(drift_script_call *call)
{
    table *t = drift_game_user(call->host);
    t->rung += 1;
    return !t->cracked || drift_fail(call->error, DRIFT_ERROR_DEVICE, "the bell is cracked");
}

static const drift_script_function functions[] = {{"ask() -> f32", "host local", ask, ""},
                                                  {"ring()", "host output", ring, ""}};
static const drift_script_library oracle = {"test/oracle", .functions = functions,
                                            .function_count = DRIFT_COUNT(functions)};
static const drift_script_library *const libraries[] = {&oracle, NULL};

static drift_game *set(table *t, const char *source)
{
    *t = (table){.logger = {hear, t},
                 .scene =
                     write_json("scene.json",
                                "{'drift': 1, 'scripts': ['rules.drs'], 'entities': [" HERO "]}")};
    test_scratch_file("rules.drs", source);
    drift_app *app = &t->app;
    *app = (drift_app){.desc = drift_game_defaults(),
                       .options = {.width = 128, .height = 72, .backend = DRIFT_GPU_NULL}};
    app->desc.scene = t->scene.text;
    app->desc.user = t;
    app->desc.logger = &t->logger;
    app->desc.scripting = drift_scripting_defaults();
    app->desc.scripting.libraries = libraries;
    app->game = drift_game_create(&app->desc, NULL);
    assert_string_equal(t->said, "");
    drift_window_desc window = drift_window_defaults();
    window.headless = true;
    window.width = app->options.width;
    window.height = app->options.height;
    app->stage =
        (drift_stage){.options = &app->options, .window = drift_window_create(&window, NULL)};
    assert_true(drift_stage_prepare(&app->stage, app->game, NULL));
    return app->game;
}

static void clear(table *t)
{
    drift_session_release(&t->app.session);
    drift_game_destroy(t->app.game);
    drift_stage_close(&t->app.stage);
    drift_arena_release(&t->app.watcher.arena);
}

static void run_frames(table *t, int count)
{
    for (int i = 0; i < count; ++i) {
        assert_true(drift_app_frame(&t->app, TICK * 1.0001, NULL));
    }
}

static void tap(table *t, drift_button button)
{
    for (int down = 1; down >= 0; --down) {
        drift_window_inject(
            t->app.stage.window,
            &(drift_event){.type = DRIFT_EVENT_BUTTON, .button = button, .down = down});
    }
    run_frames(t, 2);
}

TEST(a_tick_reads_its_actions_with_driftengines_signs)
{
    table t;
    drift_game *game =
        set(&t, PRELUDE
            "import { held, tapped, released, direction, heldBy, tappedBy, directionOf, heading, "
            "down, pressed, axisX, axisY, rawAxisX, rawAxisY } from \"drift/input\"\n"
            "system Read { uses a: Actions update {\n"
            "print(\"{} {} {} {} {} {} {} {}\", input.held(\"jump\"), input.tapped(\"jump\"), "
            "input.released(\"jump\"), input.down(a, \"jump\"), input.pressed(a, \"jump\"), "
            "input.heldBy(1, \"jump\"), input.tappedBy(9, \"jump\"), input.heading())\n"
            "print(\"{:.1} {:.1} {} {} {} {}\", input.axisX(a, \"move\"), input.axisY(a, "
            "\"move\"), input.rawAxisX(a, \"move\"), input.rawAxisY(a, \"move\"), "
            "input.direction(\"move\").y, input.directionOf(1, \"move\").x)\n"
            "entities.named(\"hero\") } }");
    drift_input input = {0};
    input.actions[0][DRIFT_ACTION_JUMP].x = 1;
    input.actions[0][DRIFT_ACTION_MOVE] = (drift_vec2){3, 4};
    drift_game_step(game, &input);
    assert_string_equal(t.said, "true true false true true false false 0\n0.6 -0.8 3 -4 0.8 0\n");
    input = (drift_input){0};
    input.actions[1][DRIFT_ACTION_JUMP].x = input.actions[1][DRIFT_ACTION_MOVE].x = 1;
    input.actions[0][DRIFT_ACTION_HEADING].x = 2;
    *t.said = 0;
    drift_game_step(game, &input);
    assert_string_equal(t.said, "false false true false false true false 2\n0.0 0.0 0 0 0 1\n");
    clear(&t);
}

TEST(the_frame_realm_keeps_its_own_records_and_leaves_the_state_alone)
{
    const char *source =
        PRELUDE "data Count { frames: u32 = 10, junk: List<String> }\n"
                "task later() { await frameTime(0.04) print(\"later\") }\n"
                "fn draw(world: World, count: mut Count) { count.frames += 1 push(count.junk, "
                "format(\"{}\", count.frames)) if count.frames == 11 { spawn later() } }\n"
                "fn interface(count: Count, world: World) { print(\"{} {}\", count.frames, "
                "entities.named(\"hero\").Score.points) }\n"
                "system Earn { update { for e in query<Score>() { e.Score.points += 1 } } }\n";
    table seen;
    table unseen;
    drift_game *game = set(&seen, source);
    drift_snapshot *start = drift_snapshot_create(NULL);
    drift_state_save(drift_game_state(game), start);
    run_frames(&seen, 2);
    assert_true(drift_state_restore(drift_game_state(game), start, NULL));
    run_frames(&seen, 2);
    assert_string_equal(seen.said, "11 1\n12 2\n13 1\nlater\n14 2\n");
    run_ticks(set(&unseen, source), 2, NULL);
    assert_int_equal(fingerprint_of(game), fingerprint_of(unseen.app.game));
    drift_snapshot_destroy(start);
    clear(&seen);
    clear(&unseen);
}

TEST(a_frame_creates_retargets_and_removes_a_platform_by_commands)
{
    table t;
    drift_game *game =
        set(&t, PRELUDE
            "import { createPlatform, retargetPlatform, removePlatform } from \"drift/character\"\n"
            "data Menu { frames: u32, id: String }\n"
            "fn interface(world: World, menu: mut Menu) { menu.frames += 1\n"
            "if menu.frames == 1 { menu.id = character.createPlatform(vec3(5, 1, 0), 0, vec3(2, 1, "
            "2), none) }\n"
            "if menu.frames == 2 { character.retargetPlatform(entities.named(menu.id), vec3(5, 1, "
            "3), some(0.5)) }\n"
            "if menu.frames == 4 { character.removePlatform(entities.named(menu.id)) } }\n");
    const drift_schema *schema = &drift_platform_component_schema;
    run_frames(&t, 3);
    drift_platform_component platform;
    assert_true(drift_entity_get(game->entities, drift_component_owner(game->entities, schema, 0),
                                 schema, &platform));
    assert_true(platform.target.z == 3 && platform.target_yaw == 0.5);
    run_frames(&t, 2);
    assert_int_equal(drift_component_count(game->entities, schema), 0);
    assert_string_equal(t.said, "");
    clear(&t);
}

TEST(every_way_of_changing_the_game_from_a_frame_is_refused)
{
    static const char *const deeds[] = {"hero.Score.points = 1",
                                        "hero.Score = none",
                                        "hero.Score = Score { }",
                                        "hero.transform = transform { }",
                                        "for e in query<Score>() { e.Score.points = 1 }",
                                        "ecs.create(world)",
                                        "ecs.destroy(world, hero)",
                                        "ecs.instantiate(world, \"One\")",
                                        "physics.addImpulse(hero, vec3(1, 1, 1))"};
    for (uint32_t i = 0; i < DRIFT_COUNT(deeds); ++i) {
        char source[1024];
        snprintf(source, sizeof(source),
                 PRELUDE "import { create, destroy, instantiate } from \"drift/ecs\"\nimport { "
                         "addImpulse } from \"drift/physics\"\nprefab One { Score { } }\n"
                         "fn uses(w: World, e: Entity) { ecs.create(w) ecs.destroy(w, e) "
                         "ecs.instantiate(w, \"One\") physics.addImpulse(e, vec3(0, 0, 0)) }\n"
                         "fn draw(world: World) { let hero = entities.named(\"hero\")\n%s }",
                 deeds[i]);
        table t;
        drift_game *game = set(&t, source);
        const uint64_t before = fingerprint_of(game);
        assert_true(drift_app_frame(&t.app, 0, NULL));
        assert_contains(t.said, "rules.drs:8:");
        assert_contains(t.said, "game.send");
        assert_int_equal(fingerprint_of(game), before);
        clear(&t);
    }
}

#define MENU                                                                                       \
    PRELUDE                                                                                        \
    "import { menu, Menu } from \"drift/draw\"\nimport { send } from \"drift/game\"\n"             \
    "enum Side { Left, Right }\n"                                                                  \
    "event Pick { item: u32, who: Entity, word: String, at: Vec3, side: Side, sure: bool? }\n"     \
    "on Pick as pick { pick.who.Score.points += 1 print(\"{} {} {} {} {}\", pick.item, "           \
    "pick.word, pick.at.z, pick.side, pick.sure) }\n"                                              \
    "fn interface(memory: mut Menu) { if let item = draw.menu(memory, \"Paused\", [\"a\", "        \
    "\"b\", \"c\"]) {\n"                                                                           \
    "game.send(Pick { item: item, who: entities.named(\"hero\"), word: "                           \
    "format(\"\\\"é\\\"\"), at: vec3(1, 2, 0.5), side: Side.Right, sure: none }) } }\n"

TEST(a_menu_runs_while_paused_and_its_event_is_a_command_that_replays)
{
    table t;
    drift_game *game = set(&t, MENU);
    t.app.session.recorder = drift_recorder_create(game, 0, NULL);
    drift_game_set_paused(game, true);
    run_frames(&t, 1);
    tap(&t, DRIFT_KEY_UP);
    tap(&t, DRIFT_KEY_SPACE);
    // The second row, of 56 units from 318, where a pixel is 10.
    drift_window_inject(t.app.stage.window,
                        &(drift_event){.type = DRIFT_EVENT_MOUSE, .position = {64, 40}});
    tap(&t, DRIFT_MOUSE_LEFT);
    assert_int_equal(drift_game_ticks(game), 0);
    drift_game_set_paused(game, false);
    run_frames(&t, 3);
    assert_string_equal(t.said, "2 \"é\" 0.5 Right none\n1 \"é\" 0.5 Right none\n");

    const uint64_t played = fingerprint_of(game);
    drift_data recording = drift_recorder_write(t.app.session.recorder, NULL);
    drift_replay *replay = drift_replay_read(game, "it", recording.bytes, recording.size, NULL);
    while (drift_replay_get_status(replay).position < drift_replay_get_status(replay).length) {
        assert_true(drift_replay_step(replay, NULL));
    }
    assert_null(drift_replay_get_status(replay).divergence);
    assert_int_equal(fingerprint_of(game), played);
    drift_replay_destroy(replay);
    drift_data_release(&recording);
    clear(&t);
}

TEST(a_local_answer_is_asked_for_once_and_an_output_made_once)
{
    table t;
    drift_game *game =
        set(&t, PRELUDE "import { ask, ring } from \"test/oracle\"\n"
                        "system Ask { update { oracle.ring() entities.named(\"hero\").Score.points "
                        "+= oracle.ask() * 100 + oracle.ask() } }");
    t.app.options.check_rollback = 4;
    t.app.options.record = "unused";
    assert_true(drift_session_begin(&t.app.session, game, &t.app.options, NULL));
    for (int i = 0; i < 6; ++i) {
        assert_true(drift_app_tick(&t.app, NULL));
    }
    assert_int_equal(t.asked, 11);
    assert_int_equal(t.rung, 6);
    assert_contains(t.said, "rules.drs:4:");
    assert_ptr_equal(strstr(strstr(t.said, "the oracle is out") + 1, "the oracle is out"), NULL);

    drift_data recording = drift_recorder_write(t.app.session.recorder, NULL);
    drift_replay *replay = drift_replay_read(game, "it", recording.bytes, recording.size, NULL);
    assert_true(drift_replay_seek(replay, 4, NULL) && drift_replay_step(replay, NULL) &&
                drift_replay_step(replay, NULL));
    assert_null(drift_replay_get_status(replay).divergence);
    assert_int_equal(t.asked, 11);
    assert_int_equal(t.rung, 8);
    drift_replay_destroy(replay);
    drift_data_release(&recording);
    clear(&t);
}

TEST(a_handler_of_a_command_is_given_the_same_answers_again)
{
    table t;
    drift_game *game = set(
        &t, PRELUDE "import { ask } from \"test/oracle\"\nevent Roll { }\n"
                    "on Roll as roll { entities.named(\"hero\").Score.points += oracle.ask() }");
    drift_rollback_check_begin(&t.app.session.check, game, 2);
    drift_input input = {.commands = &(drift_command){"emit", "{\"event\": \"Roll\"}", 0},
                         .command_count = 1};
    for (int i = 0; i < 2; ++i) {
        assert_true(drift_session_step(&t.app.session, game, &input, NULL));
    }
    assert_int_equal(t.asked, 2);
    clear(&t);
}

TEST(the_frame_realm_follows_a_reload_or_starts_afresh)
{
    table t;
#define COUNTING(fields)                                                                           \
    PRELUDE "data Count { " fields                                                                 \
            " }\nfn draw(count: mut Count) { count.n += 1 print(count) entities.named(\"hero\") }"
    drift_game *game = set(&t, COUNTING("n: u32"));
    run_frames(&t, 1);
    test_scratch_file("rules.drs", COUNTING("m: u32 = 7, n: u32"));
    assert_true(drift_game_reload(game, NULL));
    run_frames(&t, 1);
    test_scratch_file("rules.drs", COUNTING("n: f32"));
    assert_true(drift_game_reload(game, NULL));
    run_frames(&t, 1);
    assert_string_equal(t.said, "Count { n: 1 }\nCount { m: 7, n: 2 }\nCount { n: 1 }\n");
    clear(&t);
}

TEST(fingers_are_read_as_driftengine_reads_them)
{
    table t;
    set(&t,
        PRELUDE "import { touchX, touchY, touchHeld, touchTap, touchSlide } from \"drift/input\"\n"
                "fn interface(t: Touch) { print(\"{} {} {} {} {} {}\", input.touchX(t), "
                "input.touchY(t), input.touchHeld(t), input.touchSlide(t), input.touchTap(t), "
                "input.touchTap(t)) entities.named(\"hero\") }");
    const drift_event touches[] = {
        {.finger = 1, .down = true, .position = {20, 60}},
        {.finger = 1, .down = true, .position = {20, 10}, .motion = {0, -50}},
        {.finger = 2, .down = true, .position = {100, 10}},
        {.finger = 2, .position = {100, 10}},
        {.finger = 3, .down = true, .position = {100, 10}},
        {.finger = 3, .down = true, .position = {100, 50}, .motion = {0, 40}}};
    for (uint32_t i = 0; i < DRIFT_COUNT(touches); ++i) {
        drift_event touch = touches[i];
        touch.type = DRIFT_EVENT_TOUCH;
        drift_window_inject(t.app.stage.window, &touch);
        run_frames(&t, 1);
    }
    assert_string_equal(
        t.said,
        "0 0 false false false false\n0 -1 false false false false\n0 -1 true false false false\n"
        "0 -1 false false true false\n0 -1 true false false false\n0 -1 false true false false\n");
    clear(&t);
}

TEST(tools_compile_with_the_components_that_a_game_has)
{
    table t;
    const drift_entities *entities = drift_game_entities(set(&t, "component Score { }"));
    const drift_schema *const *listed = drift_game_program_defaults().components;
    uint32_t count = 0;
    for (; listed[count]; ++count) {
        assert_ptr_equal(drift_component_find(entities, listed[count]->name), listed[count]);
    }
    assert_string_equal(drift_component_at(entities, count)->name, "Score");
    clear(&t);
}

TEST(an_output_that_fails_leaves_its_tick_as_a_rollback_plays_it)
{
    table t;
    drift_game *game = set(
        &t, PRELUDE "import { ring } from \"test/oracle\"\n"
                    "import { exposure } from \"drift/render\"\n"
                    "system Ring { uses r: Renderer update { render.exposure(r, 0) oracle.ring() "
                    "let hero = entities.named(\"hero\") hero.Score.points += 1 } }");
    t.cracked = true;
    t.app.options.check_rollback = 2;
    assert_true(drift_session_begin(&t.app.session, game, &t.app.options, NULL));
    run_frames(&t, 2);
    assert_string_equal(t.said, "ring: the bell is cracked\nring: the bell is cracked\n");
    clear(&t);
}

TEST(what_start_asks_of_the_machine_does_not_disturb_a_replay)
{
    table t;
    const test_path path = test_scratch_path("run.replay");
    drift_game *game = set(&t, "component Score { }\nimport { load, pause } from \"drift/game\"\n"
                               "fn start() { game.load(\"slot\") game.pause() }");
    drift_recorder *recorder = drift_recorder_create(game, 0, NULL);
    for (int i = 0; i < 3; ++i) {
        drift_recorder_step(recorder, NULL);
    }
    assert_true(drift_recorder_save(recorder, path.text, NULL));
    drift_recorder_destroy(recorder);
    assert_true(drift_game_restart(game, NULL));
    t.app.options.replay = path.text;
    assert_true(drift_session_begin(&t.app.session, game, &t.app.options, NULL));
    run_frames(&t, 2);
    assert_int_equal(drift_game_ticks(game), 2);
    assert_string_equal(t.said, ""); // A load would have failed, for want of an id.
    clear(&t);
}

TEST(rollbacks_are_counted_and_asking_of_them_leaves_a_tick_the_same)
{
    table t;
    drift_game *game =
        set(&t, PRELUDE
            "import { tick, earliest, depth, replays, replayedTicks, isReplaying } from "
            "\"drift/rollback\"\nsystem Ask { uses r: Rewind update {\n"
            "let word = format(\"{} {} {} {} {} {}\", rollback.tick(r), rollback.earliest(r), "
            "rollback.depth(r), rollback.replays(r), rollback.replayedTicks(r), "
            "rollback.isReplaying(r))\n"
            "entities.named(\"hero\").Score.word = word print(word) } }");
    assert_true(drift_app_tick(&t.app, NULL));
    t.app.options.check_rollback = 2;
    assert_true(drift_session_begin(&t.app.session, game, &t.app.options, NULL));
    for (int i = 0; i < 4; ++i) {
        assert_true(drift_app_tick(&t.app, NULL));
    }
    game->replaying = true;
    assert_true(drift_app_tick(&t.app, NULL));
    assert_string_equal(t.said, "0 -1 0 0 0 false\n1 1 2 0 0 false\n2 1 2 1 1 false\n"
                                "3 1 2 2 3 false\n4 2 2 3 5 false\n5 3 2 4 7 true\n");
    clear(&t);
}

TEST(a_ghost_is_recorded_once_under_rollback_and_is_there_in_the_next_run)
{
    drift_store *store = drift_store_in_memory(NULL);
    table t;
    drift_game *game =
        set(&t, PRELUDE
            "import { record, keep, clear, length } from \"drift/ghost\"\n"
            "import { ticks } from \"drift/game\"\n"
            "system Race { update { let hero = entities.named(\"hero\") hero.Score.points += 2\n"
            "hero.transform = transform { position: vec3(hero.Score.points, 0, 0), rotation: "
            "quat(0, 1, 0, 0) }\n"
            "ghost.record(\"lap\", hero, hero.Score.points)\n"
            "if game.ticks() == 4 { ghost.keep(\"lap\", \"best\") ghost.clear(\"lap\")\n"
            "print(\"{} {}\", ghost.length(\"lap\"), ghost.length(\"best\")) } } }");
    game->desc.scripting.store = store;
    t.app.options.check_rollback = 3;
    assert_true(drift_session_begin(&t.app.session, game, &t.app.options, NULL));
    for (int i = 0; i < 7; ++i) {
        assert_true(drift_app_tick(&t.app, NULL));
    }
    assert_string_equal(t.said, "0 5\n");
    clear(&t);

    game = set(&t, PRELUDE
               "import { length, tickAt, position, rotation } from \"drift/ghost\"\n"
               "fn draw() { entities.named(\"hero\") print(\"{} {} {} {} {:.1} {}\", "
               "ghost.length(\"lap\"), "
               "ghost.length(\"torn\"), ghost.tickAt(\"best\", 7), ghost.tickAt(\"best\", 1), "
               "ghost.position(\"best\", 3).x, ghost.rotation(\"best\", 3).y) }");
    game->desc.scripting.store = store;
    assert_true(drift_store_set(store, "ghost:torn", "what?", NULL));
    assert_true(drift_app_frame(&t.app, TICK * 1.5, NULL));
    assert_contains(t.said, "ghost:torn");
    assert_contains(t.said, "\n0 0 some(2) none 7.0 1\n");
    clear(&t);
    drift_store_destroy(store);
}

TEST(a_restart_is_a_new_game_even_for_what_was_kept)
{
    table t;
    drift_game *game =
        set(&t, PRELUDE
            "import { restart } from \"drift/game\"\n"
            "system Play { update { let hero = entities.named(\"hero\") hero.kept = kept { }\n"
            "hero.Score.points += 1 print(hero.Score.points)\n"
            "if hero.Score.points == 2 { game.restart() } } }");
    run_frames(&t, 1);
    const uint64_t first = fingerprint_of(game);
    run_frames(&t, 2);
    assert_string_equal(t.said, "1\n2\n1\n");
    assert_int_equal(fingerprint_of(game), first);
    clear(&t);
}

TEST(a_point_of_the_screen_leads_into_the_world_and_back)
{
    table t;
    set(&t, PRELUDE
        "import { project, unproject, shownRotation } from \"drift/draw\"\n"
        "import { yaw } from \"std/vector\"\n"
        "fn start(w: World) { let hero = entities.named(\"hero\") hero.camera = camera { fov: 90 "
        "}\n"
        "hero.transform = transform { position: vec3(1, 2, 3), rotation: vector.yaw(90deg) } }\n"
        "fn draw() { let at = draw.unproject(vec2(1000, 0), 10)\n"
        "print(\"{:.2} {:.2} {:.2} {:.2}\", at.x, at.y, at.z, "
        "draw.shownRotation(entities.named(\"hero\")).y)\n"
        "if let seen = draw.project(at) { print(\"{:.1}\", seen.x) } }");
    run_frames(&t, 1);
    assert_string_equal(t.said, "11.00 12.00 13.00 -0.71\n1000.0\n");
    clear(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_reads_its_actions_with_driftengines_signs),
        cmocka_unit_test(the_frame_realm_keeps_its_own_records_and_leaves_the_state_alone),
        cmocka_unit_test(a_frame_creates_retargets_and_removes_a_platform_by_commands),
        cmocka_unit_test(every_way_of_changing_the_game_from_a_frame_is_refused),
        cmocka_unit_test(a_menu_runs_while_paused_and_its_event_is_a_command_that_replays),
        cmocka_unit_test(a_local_answer_is_asked_for_once_and_an_output_made_once),
        cmocka_unit_test(a_handler_of_a_command_is_given_the_same_answers_again),
        cmocka_unit_test(the_frame_realm_follows_a_reload_or_starts_afresh),
        cmocka_unit_test(fingers_are_read_as_driftengine_reads_them),
        cmocka_unit_test(tools_compile_with_the_components_that_a_game_has),
        cmocka_unit_test(an_output_that_fails_leaves_its_tick_as_a_rollback_plays_it),
        cmocka_unit_test(what_start_asks_of_the_machine_does_not_disturb_a_replay),
        cmocka_unit_test(rollbacks_are_counted_and_asking_of_them_leaves_a_tick_the_same),
        cmocka_unit_test(a_ghost_is_recorded_once_under_rollback_and_is_there_in_the_next_run),
        cmocka_unit_test(a_restart_is_a_new_game_even_for_what_was_kept),
        cmocka_unit_test(a_point_of_the_screen_leads_into_the_world_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
