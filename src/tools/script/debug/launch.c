// The game, its output, and the thread that hears the editor.
#include "game/app/app.h"
#include "tools/cache.h"
#include "tools/command.h"
#include "tools/script/debug/session.h"
#include "tools/shaders/compiler.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 65536,
    GRACE_MILLISECONDS = 2000, // for a game to quit by itself, and so write its recording
};

static void add_argument(drift_dap_session *session, const char *text)
{
    char *kept = drift_arena_copy_text(&session->arena, text, strlen(text));
    DRIFT_ARRAY_PUSH(NULL, &session->arguments, kept);
}

static bool is_set(const drift_json *arguments, const char *key)
{
    const drift_json *flag = drift_json_find(arguments, key);
    return flag && flag->type == DRIFT_JSON_BOOL && flag->boolean;
}

static bool check_launch(drift_dap_request *request, const char *program, const drift_json *list)
{
    const char *folder = drift_json_find_text(request->arguments, "cwd");
    bool texts = !list || list->type == DRIFT_JSON_ARRAY;
    for (uint32_t i = 0; texts && list && i < list->count; ++i) {
        texts = list->items[i].type == DRIFT_JSON_STRING;
    }
    const char *fault = request->session->arguments.count > 0 ? "a game has already been launched"
                        : !*program ? "`program` must name a game's folder, a scene or a script"
                        : !texts    ? "`args` must be a list of strings"
                                    : NULL;
    if (fault) {
        return drift_fail(&request->error, DRIFT_ERROR_ARGUMENT, "%s", fault);
    }
    if (*folder && chdir(folder) != 0) {
        return drift_fail(&request->error, DRIFT_ERROR_FILE, "%s: %s", folder, strerror(errno));
    }
    return drift_path_kind_of(program) != DRIFT_PATH_ABSENT ||
           drift_fail(&request->error, DRIFT_ERROR_FILE, "%s: there is no such file or folder",
                      program);
}

bool drift_dap_launch(drift_dap_request *request)
{
    drift_dap_session *session = request->session;
    const char *program = drift_json_find_text(request->arguments, "program");
    const drift_json *list = drift_json_find(request->arguments, "args");
    if (!check_launch(request, program, list)) {
        return false;
    }
    session->is_script = drift_path_has_extension(program, ".drs");
    session->debugs = !is_set(request->arguments, "noDebug");
    session->pause = is_set(request->arguments, "stopOnEntry") ? "entry" : NULL;
    if (session->is_script) {
        add_argument(session, is_set(request->arguments, "test") ? "test" : "run");
    }
    add_argument(session, program);
    for (uint32_t i = 0; list && i < list->count; ++i) {
        if (!session->is_script || strcmp(list->items[i].string, "--headless") != 0) {
            add_argument(session, list->items[i].string);
        }
    }
    DRIFT_ARRAY_PUSH(NULL, &session->arguments, NULL);
    return true;
}

// By whole lines, so that no character is cut in two.
static void pass_stream(drift_dap_session *session, drift_dap_stream *stream)
{
    drift_buffer *line = &stream->line;
    char bytes[LONGEST_LINE];
    const ssize_t size = read(stream->pipe, bytes, sizeof(bytes));
    drift_buffer_append(line, bytes, size > 0 ? (size_t)size : 0);
    size_t whole = line->size;
    while (whole > 0 && line->bytes[whole - 1] != '\n') {
        --whole;
    }
    whole = session->finished || line->size - whole > LONGEST_LINE ? line->size : whole;
    if (whole > 0) {
        drift_buffer body = {0};
        drift_buffer text = {0};
        drift_buffer_append(&text, line->bytes, whole);
        drift_wire_write_text(&body, "category", stream->category);
        drift_wire_write_text(&body, "output", text.bytes);
        drift_dap_tell(session, "output", &body);
        drift_buffer_release(&text);
        line->size -= whole;
        memmove(line->bytes, line->bytes + whole, line->size);
    }
}

void drift_dap_pass_output(drift_dap_session *session)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(session->streams); ++i) {
        pass_stream(session, &session->streams[i]);
    }
}

static void tell_of_end(drift_dap_session *session, int status)
{
    drift_buffer body = {0};
    session->finished = true;
    drift_dap_pass_output(session);
    drift_buffer_print(&body, "\"exitCode\": %d, ", status);
    drift_dap_tell(session, "exited", &body);
    drift_dap_tell(session, "terminated", &body);
}

static void hear_editor(void *user)
{
    drift_dap_session *session = user;
    struct pollfd sources[] = {{.fd = session->wire.input, .events = POLLIN},
                               {.fd = session->streams[0].pipe, .events = POLLIN},
                               {.fd = session->streams[1].pipe, .events = POLLIN}};
    // It looks up now and then while the game is quitting, which may never happen.
    const int glance = 20;
    drift_monitor_enter(session->monitor);
    for (int waited = 0; !session->hung_up || !session->finished;) {
        const bool waiting = session->quitting && !session->finished;
        drift_monitor_leave(session->monitor);
        poll(sources, DRIFT_COUNT(sources), waiting ? 0 : -1);
        poll(NULL, 0, waiting ? glance : 0);
        drift_monitor_enter(session->monitor);
        drift_dap_pass_output(session);
        session->hung_up |= sources[0].revents && !drift_wire_receive(&session->wire);
        drift_dap_answer_all(session);
        if (session->hung_up && sources[0].fd >= 0) {
            sources[0].fd = -1;
            drift_dap_quit(session);
        }
        waited += waiting ? glance : 0;
        if (waited >= GRACE_MILLISECONDS && !session->finished) {
            tell_of_end(session, DRIFT_EXIT_BAD_INPUT);
            _exit(DRIFT_EXIT_SUCCESS);
        }
    }
    drift_monitor_leave(session->monitor);
}

static int play(drift_dap_session *session)
{
    struct drift_script_debugger *debugger = session->debugs ? &session->debugger : NULL;
    const int count = (int)session->arguments.count - 1;
    if (session->is_script) {
        return drift_script_command(count, session->arguments.items, debugger);
    }
    drift_options options;
    int status;
    if (!drift_options_parse(&options, &drift_run_command.usage, count, session->arguments.items,
                             &status)) {
        return status;
    }
    drift_game_desc host = drift_game_defaults();
    host.scripting = drift_scripting_defaults();
    host.load_shader = drift_shader_load_source;
    host.convert = drift_convert_in_cache;
    host.scripting.debugger = debugger;
    host.logger = &(drift_logger){drift_script_say, NULL};
    options.playing = &session->app;
    session->replays = options.replay;
    return drift_run(&host, &options);
}

// From here on, what is written to that descriptor comes to the stream.
static bool divert(drift_dap_stream *stream, int descriptor, const char *category)
{
    int ends[2];
    if (pipe(ends) != 0 || dup2(ends[1], descriptor) < 0) {
        return drift_fail(NULL, DRIFT_ERROR_FILE, "cannot take the game's output: %s",
                          strerror(errno));
    }
    close(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *stream = (drift_dap_stream){ends[0], .category = category};
    return true;
}

static void release(drift_dap_session *session)
{
    DRIFT_ARRAY_FREE(NULL, &session->arguments);
    DRIFT_ARRAY_FREE(NULL, &session->breakpoints);
    DRIFT_ARRAY_FREE(NULL, &session->lines);
    DRIFT_ARRAY_FREE(NULL, &session->frames);
    DRIFT_ARRAY_FREE(NULL, &session->values);
    drift_arena_release(&session->arena);
    drift_arena_release(&session->line_paths);
    drift_arena_release(&session->scratch);
    drift_buffer_release(&session->wire.received);
    drift_buffer_release(&session->streams[0].line);
    drift_buffer_release(&session->streams[1].line);
    drift_monitor_destroy(NULL, session->monitor);
}

static void serve(drift_dap_session *session)
{
    drift_monitor_enter(session->monitor);
    while (!session->quitting && !(session->configured && session->arguments.count > 0)) {
        drift_monitor_wait(session->monitor);
    }
    if (!session->quitting) {
        drift_monitor_leave(session->monitor);
        const int status = play(session);
        fflush(stdout);
        drift_monitor_enter(session->monitor);
        tell_of_end(session, status);
    } else if (!session->hung_up) {
        drift_dap_tell(session, "terminated", &(drift_buffer){0});
    }
    session->finished = true;
    drift_monitor_leave(session->monitor);
}

bool drift_script_debug(drift_script_job *job)
{
    (void)job;
    signal(SIGPIPE, SIG_IGN);
    setvbuf(stdout, NULL, _IOLBF, 0);
    const int own_errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    drift_dap_session session = {
        .debugger = drift_dap_hooks(),
        .generation = 1,
        .monitor = drift_monitor_create(NULL),
        .wire = {STDIN_FILENO, .output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)},
        .stops_at_faults = true};
    drift_thread *hearer = divert(&session.streams[0], STDOUT_FILENO, "stdout") &&
                                   divert(&session.streams[1], STDERR_FILENO, "stderr")
                               ? drift_thread_start(NULL, hear_editor, &session)
                               : NULL;
    if (hearer) {
        serve(&session);
        drift_thread_join(NULL, hearer);
    }
    dup2(own_errors, STDERR_FILENO);
    release(&session);
    return hearer || drift_fail(NULL, DRIFT_ERROR_UNSUPPORTED, "the debugger could not start");
}
