#include "tools/bake/import/blender/blender.h"

#include "base/text.h"
#include "content/finder.h"
#include "drift/import.h"
#include "tools/bake/import/words.h"
#include "tools/process/process.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_SECONDS 1200
#define OWN_EXPORT "export it as .glb"

// Blender needs more memory than the soft limit that guards our readers, and its own temporary
// files belong in our folder. The shell sees names only as its arguments.
static const char launch[] = "ulimit -S -v $(ulimit -H -v); ulimit -S -d $(ulimit -H -d); "
                             "export TMPDIR=\"$0\"; exec \"$@\"";

extern const char drift_blender_script[];

typedef struct errand {
    const drift_blender_task *task;
    const char *program, *folder;
    drift_arena arena;
    drift_error *error;
    // From the script's report.
    const char *version, *refusal, *notes;
    double unit;
    // For the images that Blender cannot find.
    drift_finder finder;
    drift_buffer found;  // a line for each
    const char *missing; // one that is nowhere
} errand;

DRIFT_PRINTF(3, 4)
static bool refuse(const errand *work, drift_error_code code, const char *format, ...)
{
    char advice[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(advice, sizeof(advice), format, arguments);
    va_end(arguments);
    return drift_fail(work->error, code, "%s: it needs Blender, since %s; but %s", work->task->path,
                      work->task->reason, advice);
}

static bool find_program(errand *work)
{
    const drift_import_options *options = work->task->options;
    if (options->blender == DRIFT_BLENDER_NEVER) {
        return refuse(work, DRIFT_ERROR_UNSUPPORTED,
                      "--direct forbids that. Leave it out, or " OWN_EXPORT);
    }
    if (options->model.self_contained) {
        return refuse(work, DRIFT_ERROR_UNSUPPORTED,
                      "this model must be self-contained, and Blender may open other files");
    }
    const char *chosen = getenv("DRIFT_BLENDER");
    const bool named = chosen && *chosen;
    work->program = drift_process_find(&work->arena, named ? chosen : "blender");
    if (!work->program && named) {
        return refuse(work, DRIFT_ERROR_UNSUPPORTED,
                      "DRIFT_BLENDER is \"%.200s\", which is no program", chosen);
    }
    return work->program ||
           refuse(work, DRIFT_ERROR_UNSUPPORTED,
                  "there is no `blender` in PATH. Install it, set DRIFT_BLENDER, or " OWN_EXPORT);
}

static bool make_folder(errand *work)
{
    const char *temporary = getenv("TMPDIR");
    temporary = temporary && *temporary ? temporary : "/tmp";
    work->folder = mkdtemp(drift_arena_print(&work->arena, "%s/drift-blender-XXXXXX", temporary));
    return work->folder || refuse(work, DRIFT_ERROR_FILE, "no folder can be made in %s", temporary);
}

static const char *within(errand *work, const char *name)
{
    return drift_arena_print(&work->arena, "%s/%s", work->folder, name);
}

static void tell_reading(const errand *work, const char *path)
{
    const drift_model_options *options = &work->task->options->model;
    if (options->reading) {
        options->reading(options->user, path);
    }
}

static void seek_image(errand *work, const char *name)
{
    const char *found = drift_finder_find(&work->finder, work->task->path, name, true);
    const char *path = found ? found : drift_finder_expected(&work->finder, work->task->path, name);
    tell_reading(work, path);
    drift_buffer_print(&work->found, "%s\n", found ? found : "");
    work->missing = found ? work->missing : path;
}

// Each line is a word and then its text.
static void read_report(errand *work)
{
    drift_bytes report = {0};
    drift_file_read(&work->arena, within(work, "report"), &report, &(drift_error){0});
    drift_words lines = drift_words_of_bytes(report);
    for (drift_words line; drift_words_take_line(&lines, &line);) {
        const drift_words word = drift_words_take(&line);
        line = drift_words_trim(line);
        const char *text = drift_arena_copy_text(&work->arena, line.at, drift_words_size(line));
        if (drift_words_are(word, "reads")) {
            tell_reading(work, drift_path_beside(&work->arena, work->task->path, text));
        } else if (drift_words_are(word, "seeks")) {
            seek_image(work, text);
        } else if (drift_words_are(word, "version")) {
            work->version = text;
        } else if (drift_words_are(word, "refusal")) {
            work->refusal = text;
        } else if (drift_words_are(word, "notes")) {
            work->notes = text;
        } else if (drift_words_are(word, "unit")) {
            drift_words_take_number(&line, &work->unit);
        }
    }
}

static bool run(errand *work)
{
    const drift_blender_task *task = work->task;
    const bool on_disk = drift_file_exists(task->path);
    const char *source = on_disk ? task->path : within(work, drift_path_name(task->path));
    const char *script = within(work, "export.py");
    drift_error cause = {0};
    const char *const arguments[] = {"/bin/sh",
                                     "-c",
                                     launch,
                                     work->folder,
                                     work->program,
                                     "--background",
                                     "--factory-startup",
                                     "--disable-autoexec",
                                     "--python-exit-code",
                                     "1",
                                     "--python",
                                     script,
                                     "--",
                                     task->is_usd ? "usd" : "blend",
                                     source,
                                     work->folder,
                                     NULL};
    if (!drift_file_write(script, drift_blender_script, strlen(drift_blender_script), &cause) ||
        (!on_disk && !drift_file_write(source, task->file.data, task->file.size, &cause))) {
        return refuse(work, cause.code, "%s", cause.message);
    }
    const bool ended = drift_process_run(arguments, within(work, "log"), LONGEST_SECONDS, &cause);
    read_report(work);
    if (work->refusal) {
        return refuse(work, DRIFT_ERROR_UNSUPPORTED, "Blender %s %s", work->version, work->refusal);
    }
    if (cause.code == DRIFT_ERROR_LIMIT) {
        return refuse(work, cause.code, "Blender took over %d seconds, the limit", LONGEST_SECONDS);
    }
    if (!*work->version) {
        return refuse(work, DRIFT_ERROR_UNSUPPORTED, "%s did not start as Blender 2.80 or later",
                      work->program);
    }
    return ended || refuse(work, DRIFT_ERROR_FORMAT,
                           "Blender %s crashed. The file may be damaged, or from a later Blender",
                           work->version);
}

static bool run_with_found_images(errand *work)
{
    if (work->missing && work->task->options->model.require_images) {
        return drift_fail(work->error, DRIFT_ERROR_FILE,
                          "%s: an image that it names is missing: %s", work->task->path,
                          work->missing);
    }
    drift_error cause;
    return drift_file_write(within(work, "found"), work->found.bytes, work->found.size, &cause)
               ? run(work)
               : refuse(work, cause.code, "%s", cause.message);
}

static drift_model *read_export(errand *work)
{
    const char *path = work->task->path;
    const drift_model_options *options = &work->task->options->model;
    drift_bytes glb;
    drift_error cause;
    if (!drift_file_read(&work->arena, within(work, "model.glb"), &glb, &cause)) {
        refuse(work, cause.code, "Blender's export cannot be read: %s", cause.message);
        return NULL;
    }
    drift_model *model = drift_model_read(path, glb.data, glb.size, options, work->error);
    drift_import_settings settings = drift_import_settings_defaults();
    settings.scale = drift_narrow(work->unit);
    if (model && work->unit != 1 && !drift_model_adjust(model, &settings, &cause)) {
        drift_fail(work->error, cause.code, "%s: %s", path, cause.message);
        drift_model_destroy(model);
        return NULL;
    }
    if (model) {
        drift_report(options->logger, DRIFT_LOG_INFO, "%s: read through Blender %s, since %s", path,
                     work->version, work->task->reason);
    }
    if (model && work->notes) {
        drift_report(options->logger, DRIFT_LOG_WARNING, "%s: left out or approximated: %s", path,
                     work->notes);
    }
    return model;
}

drift_model *drift_blender_read(const drift_blender_task *task, drift_error *error)
{
    const drift_allocator *allocator = task->options->model.allocator;
    errand work = {task, .arena = {.allocator = allocator}, .error = error, .version = "",
                   .unit = 1};
    work.finder.arena = &work.arena;
    work.found.allocator = allocator;
    drift_model *model = NULL;
    if (find_program(&work) && make_folder(&work)) {
        const bool exported = run(&work) && (work.found.size == 0 || run_with_found_images(&work));
        model = exported ? read_export(&work) : NULL;
        drift_process_remove_folder(work.folder);
    }
    drift_buffer_release(&work.found);
    drift_finder_release(&work.finder);
    drift_arena_release(&work.arena);
    return model;
}
