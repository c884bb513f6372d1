// run and test.
#include "base/file.h"
#include "base/text.h"
#include "tools/script/script.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_TASK = 36000 // steps
};

// Calls a function, and gives its result as text; or starts a task. NULL if that fails.
static const char *enter(drift_scripts *scripts, const char *name, drift_script_task *task)
{
    drift_script_value objects[DRIFT_SCRIPT_MAX_ARGUMENTS];
    for (uint32_t i = 0; i < DRIFT_COUNT(objects); ++i) {
        objects[i] = drift_script_handle(0);
    }
    drift_script_signature entry = {0};
    drift_error error = {0};
    const char *result = "";
    drift_scripts_find(scripts, name, &entry);
    if (entry.parameter_count > DRIFT_COUNT(objects)) {
        drift_fail(&error, DRIFT_ERROR_SCRIPT,
                   "%s may take a World and the engine's other objects, and nothing else", name);
    } else if (entry.task) {
        *task = drift_scripts_spawn(scripts, name, objects, entry.parameter_count, &error);
    } else {
        result = drift_scripts_call_for_text(scripts, name, objects, entry.parameter_count, &error);
    }
    if (error.code) {
        drift_script_say(NULL, DRIFT_LOG_ERROR, error.message);
    }
    return error.code ? NULL : result;
}

// Steps until the task ends, if there is one.
static bool finish(drift_script_stage *stage, drift_script_task task, const char *name,
                   uint64_t most_ticks)
{
    for (uint64_t tick = 0; drift_script_task_running(stage->scripts, task); ++tick) {
        if (tick == most_ticks) {
            fflush(stdout);
            fprintf(stderr,
                    "the task %s has not finished after %" PRIu64 " steps; --ticks sets how many\n",
                    name, most_ticks);
            return false;
        }
        if (!drift_script_stage_tick(stage)) {
            return false;
        }
    }
    return true;
}

static bool play(const drift_script_job *job, drift_script_stage *stage)
{
    drift_scripts *scripts = stage->scripts;
    const bool only_ticks = job->has_ticks && !drift_scripts_find(scripts, "main", NULL);
    drift_script_task task = {0};
    const char *result = only_ticks ? "" : enter(scripts, "main", &task);
    if (result && *result) {
        printf("%s\n", result);
    }
    bool played = result && (job->has_ticks || finish(stage, task, "main", LONGEST_TASK));
    for (uint64_t tick = 0; played && tick < job->ticks; ++tick) {
        played = drift_script_stage_tick(stage);
    }
    if (played && job->has_ticks) {
        printf("tick %" PRIu64 " fingerprint %016" PRIx64 "\n", job->ticks,
               drift_state_fingerprint(drift_scripts_state(scripts)));
    }
    return played;
}

bool drift_script_run(drift_script_job *job)
{
    drift_script_runnable runnable;
    drift_script_stage stage = {0};
    const char *path = job->files.items[0];
    const bool played = drift_script_open(job, path, &runnable) &&
                        drift_script_stage_open(&stage, job, path, runnable.program) &&
                        play(job, &stage);
    drift_script_stage_close(&stage);
    drift_script_close(&runnable);
    return played;
}

typedef struct tally {
    uint32_t passed, failed;
} tally;

static void run_test(drift_script_job *job, const drift_program *program, const char *path,
                     const drift_annotation *test, tally *results)
{
    drift_buffer name = {0};
    drift_buffer_print(&name, "%s::%s", test->file, test->declaration);
    drift_script_stage stage;
    drift_script_task task = {0};
    const bool passed =
        drift_script_stage_open(&stage, job, path, program) &&
        enter(stage.scripts, name.bytes, &task) &&
        finish(&stage, task, test->declaration, job->has_ticks ? job->ticks : LONGEST_TASK);
    printf("%-6s %s: %s\n", passed ? "ok" : "FAILED", path, test->declaration);
    fflush(stdout);
    *(passed ? &results->passed : &results->failed) += 1;
    drift_script_stage_close(&stage);
    drift_buffer_release(&name);
}

// Only its own: those of a file that it imports are that file's.
static void test_file(drift_script_job *job, const char *path, tally *results)
{
    const char *own = drift_script_project_of(job, path).name;
    drift_script_runnable runnable;
    drift_annotation each;
    results->failed += !drift_script_open(job, path, &runnable);
    for (uint32_t i = 0; runnable.program && drift_program_annotation(runnable.program, i, &each);
         ++i) {
        if (strcmp(each.name, "test") == 0 && strcmp(each.file, own) == 0) {
            run_test(job, runnable.program, path, &each, results);
        }
    }
    drift_script_close(&runnable);
}

bool drift_script_test(drift_script_job *job)
{
    tally results = {0};
    for (uint32_t i = 0; i < job->files.count; ++i) {
        test_file(job, job->files.items[i], &results);
    }
    if (results.passed + results.failed == 0) {
        return drift_fail(NULL, DRIFT_ERROR_ARGUMENT,
                          "there are no tests there; put @test before a function or a task");
    }
    printf("%u passed, %u failed\n", results.passed, results.failed);
    return results.failed == 0;
}
