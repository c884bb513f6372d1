#include "tools/bake/baker.h"

#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

enum {
    BAR_WIDTH = 30,
    PERCENT = 100,
};

// What follows "IN: ", or all of a message that does not start so.
static const char *without_name(const drift_baker *baker, const char *message)
{
    const size_t length = strlen(baker->input);
    const bool named = strncmp(message, baker->input, length) == 0 && message[length] == ':';
    return named ? message + length + 1 : message;
}

void drift_baker_say(drift_baker *baker, drift_log_level level, const char *message)
{
    const char *rest = without_name(baker, message);
    drift_buffer line = {0};
    drift_buffer_print(&line, "%s:%s%s", baker->input, rest == message ? " " : "", rest);
    for (char *end = line.bytes; (end = strchr(end, '\n'));) {
        *end = ' ';
    }
    fputs(baker->bar ? CLEAR_LINE : "", stderr);
    drift_report(NULL, level, "%s", line.bytes);
    drift_buffer_release(&line);
}

static void hear(void *user, drift_log_level level, const char *message)
{
    drift_baker *baker = user;
    if (level == DRIFT_LOG_INFO && !baker->options.as_is) {
        const char *rest = without_name(baker, message);
        drift_baker_note(baker, "%s", rest + strspn(rest, " "));
    } else {
        drift_baker_say(baker, level, message);
    }
}

void drift_baker_begin(drift_baker *baker, const drift_bake_options *options)
{
    *baker = (drift_baker){*options, options->input, options->output,
                           drift_jobs_create(NULL, options->threads), .logger = {hear, baker}};
    if (!options->as_is && isatty(STDERR_FILENO)) {
        baker->bar = drift_monitor_create(NULL);
    }
}

void drift_baker_end(drift_baker *baker)
{
    drift_memory_cap_end(baker->cap);
    if (baker->bar) {
        drift_monitor_destroy(NULL, baker->bar);
    }
    drift_jobs_destroy(baker->jobs);
    drift_buffer_release(&baker->notes);
    drift_buffer_release(&baker->inputs);
    drift_map_release(&baker->seen_inputs);
    drift_arena_release(&baker->arena);
}

void drift_baker_note(drift_baker *baker, const char *format, ...)
{
    char line[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof(line), format, arguments);
    va_end(arguments);
    if (!baker->quiet) {
        drift_buffer_print(&baker->notes, "  %s\n", line);
    }
}

static void draw_bar(const drift_baker *baker)
{
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '#', baker->shown * BAR_WIDTH / PERCENT);
    fprintf(stderr, CLEAR_LINE "%-22s [%-*s] %3u%%", baker->task, BAR_WIDTH, bar, baker->shown);
}

void drift_baker_start_task(drift_baker *baker, const char *task, uint32_t steps)
{
    baker->task = task;
    baker->total = steps;
    baker->done = baker->shown = 0;
    if (baker->bar && task) {
        draw_bar(baker);
    } else if (baker->bar) {
        fputs(CLEAR_LINE, stderr);
    }
}

void drift_baker_step(drift_baker *baker)
{
    if (!baker->bar) {
        return;
    }
    drift_monitor_enter(baker->bar);
    const uint32_t percent = (uint32_t)((uint64_t)++baker->done * PERCENT / baker->total);
    if (percent != baker->shown) {
        baker->shown = percent;
        draw_bar(baker);
    }
    drift_monitor_leave(baker->bar);
}

typedef struct loop {
    drift_baker *counting; // NULL
    drift_baker_work *each;
    void *user;
} loop;

static void run_some(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const loop *work = user;
    for (uint32_t index = begin; index < end; ++index) {
        work->each(work->user, index);
        if (work->counting) {
            drift_baker_step(work->counting);
        }
    }
}

void drift_baker_for_each(drift_baker *baker, const char *task, uint32_t count,
                          drift_baker_work *each, void *user)
{
    if (task) {
        drift_baker_start_task(baker, task, count);
    }
    drift_jobs_for(baker->jobs, count, 1, run_some, &(loop){task ? baker : NULL, each, user});
}
