// Scripts within a game: calls into the engine, and how soon an edit is live.
#include "base/file.h"
#include "base/text.h"
#include "bench.h"
#include "game/app/app.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CALL_NANOSECONDS 20.0
#define EDIT_MILLISECONDS 100.0
#define MILLISECONDS_A_SECOND 1e3
#define FRAME_SECONDS (1.0 / 60)

enum {
    ROUNDS = 9,
    CALLS = 2000000,
    MOST_STEPS_A_CALL = 100,
    FUNCTIONS = 1000, // of two lines each, beside those that are timed
    ENTITIES = 1000,
    MOST_FRAMES = 120,
};

static const char *const calls[] = {"entities.alive(e)", "input.held(\"jump\")",
                                    "random.unit(i) > 2", "e.transform.scale.x > 2",
                                    "physics.mass(e) > 2"};

typedef struct workshop {
    char folder[DRIFT_PATH_SIZE];
    drift_app app;
    drift_buffer text, path;
} workshop;

static const char *path_of(workshop *w, const char *name)
{
    w->path.size = 0;
    drift_buffer_print(&w->path, "%s/%s", w->folder, name);
    return w->path.bytes;
}

// As an editor would, with no wait for the disk.
static void save(workshop *w, const char *name)
{
    FILE *file = fopen(path_of(w, name), "wb");
    if (file) {
        fwrite(w->text.bytes, 1, w->text.size, file);
        fclose(file);
    }
    w->text.size = 0;
}

static void save_script(workshop *w, uint32_t version)
{
    drift_buffer_print(
        &w->text,
        "import { named, alive } from \"drift/entities\"\nimport { held } from \"drift/input\"\n"
        "import { unit } from \"drift/random\"\nimport { mass } from \"drift/physics\"\n"
        "fn version(w: World) -> f32 { return %u + entities.named(\"e0\").transform.position.y }\n",
        version);
    for (uint32_t i = 0; i <= DRIFT_COUNT(calls); ++i) {
        drift_buffer_print(&w->text,
                           "fn call%u(w: World) { let e = entities.named(\"e0\")\nfor i in 0..%d { "
                           "if %s { continue } } }\n",
                           i, CALLS, i < DRIFT_COUNT(calls) ? calls[i] : "i == 0");
    }
    for (uint32_t i = 0; i < FUNCTIONS; ++i) {
        drift_buffer_print(
            &w->text, "fn work%u(x: f32) -> f32 {\n if x > 1 { return x * %u } return x + 1 }\n", i,
            i);
    }
    save(w, "rules.drs");
}

static void save_scene(workshop *w, uint32_t version)
{
    drift_buffer_print(&w->text, "{\"drift\": 1, \"scripts\": [\"rules.drs\"], \"entities\": [");
    for (uint32_t i = 0; i < ENTITIES; ++i) {
        drift_buffer_print(&w->text,
                           "{\"name\": \"e%u\", \"transform\": {\"position\": [%u, %u, 0]}, "
                           "\"mesh\": {\"sphere\": 0.4}, \"collider\": {\"sphere\": 0.4}},\n",
                           i, i, i ? 0 : version);
    }
    drift_buffer_print(&w->text, "]}");
    save(w, "scene.json");
}

static double call(const workshop *w, const char *name)
{
    const drift_script_value world = drift_script_handle(0);
    drift_script_value result = drift_script_number(NAN);
    drift_scripts_call(drift_game_scripts(w->app.game), name, &world, 1, &result, NULL);
    return result.number;
}

static double time_loop(const workshop *w, uint32_t index)
{
    char name[DRIFT_NUMBER_TEXT_SIZE];
    double samples[ROUNDS];
    snprintf(name, sizeof(name), "call%u", index);
    for (uint32_t round = 0; round < ROUNDS; ++round) {
        const double start = bench_thread_milliseconds();
        call(w, name);
        samples[round] = (bench_thread_milliseconds() - start) * 1e6 / (double)CALLS;
    }
    return bench_median(samples, ROUNDS);
}

static void time_calls(bench_run *run, workshop *w)
{
    const double empty = time_loop(w, DRIFT_COUNT(calls));
    for (uint32_t i = 0; i < DRIFT_COUNT(calls); ++i) {
        drift_buffer_print(&w->text, "script: %s", calls[i]);
        bench_report(run, (bench_figure){w->text.bytes, time_loop(w, i) - empty, "ns", NULL,
                                         CALL_NANOSECONDS});
        w->text.size = 0;
    }
}

// A frame, and then a wait for the next sixtieth of a second.
static double run_frame(workshop *w)
{
    const double start = drift_clock_seconds();
    drift_app_frame(&w->app, FRAME_SECONDS, NULL);
    const double drawn = drift_clock_seconds();
    nanosleep(&(struct timespec){0, (long)(fmax(FRAME_SECONDS - (drawn - start), 0) * 1e9)}, NULL);
    return drawn;
}

// From the save to the end of the first frame that has it; the slowest round.
static void time_edits(bench_run *run, workshop *w, bool of_scene)
{
    const double before = call(w, "version");
    double slowest = 0;
    for (uint32_t round = 1; round <= ROUNDS; ++round) {
        for (uint32_t i = 0; i < 2 + round % 2; ++i) {
            run_frame(w);
        }
        (of_scene ? save_scene : save_script)(w, round);
        const double saved =
            drift_clock_seconds() - FRAME_SECONDS; // as if just after the last frame began
        double live = INFINITY;
        for (uint32_t i = 0; i < MOST_FRAMES && isinf(live); ++i) {
            const double drawn = run_frame(w);
            live = call(w, "version") == before + round ? drawn : INFINITY;
        }
        slowest = fmax(slowest, (live - saved) * MILLISECONDS_A_SECOND);
    }
    bench_report(run, (bench_figure){of_scene ? "script: an edit of a scene is live in"
                                              : "script: an edit of a script is live in",
                                     slowest, "ms", NULL, EDIT_MILLISECONDS});
}

static bool open_game(workshop *w)
{
    drift_app *app = &w->app;
    save_script(w, 0);
    save_scene(w, 0);
    *app = (drift_app){.desc = drift_game_defaults(),
                       .options = {.width = 64, .height = 36, .backend = DRIFT_GPU_NULL}};
    app->desc.scene = path_of(w, "scene.json");
    app->desc.scripting = drift_scripting_defaults();
    app->desc.scripting.budget = (uint64_t)CALLS * MOST_STEPS_A_CALL;
    app->game = drift_game_create(&app->desc, NULL);
    drift_window_desc window = drift_window_defaults();
    window.headless = true;
    app->stage =
        (drift_stage){.options = &app->options, .window = drift_window_create(&window, NULL)};
    return app->game && drift_stage_prepare(&app->stage, app->game, NULL);
}

void bench_script_game(bench_run *run)
{
    workshop w = {.folder = "build/bench-XXXXXX"};
    if (mkdtemp(w.folder) && open_game(&w)) {
        time_calls(run, &w);
        time_edits(run, &w, false);
        time_edits(run, &w, true);
    } else {
        bench_fail(run, "script",
                   "its game could not be made; use `make bench`, from the project's root");
    }
    drift_game_destroy(w.app.game);
    drift_stage_close(&w.app.stage);
    drift_arena_release(&w.app.watcher.arena);
    remove(path_of(&w, "rules.drs"));
    remove(path_of(&w, "scene.json"));
    remove(w.folder);
    drift_buffer_release(&w.text);
    drift_buffer_release(&w.path);
}
