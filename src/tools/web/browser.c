#include "tools/web/browser.h"

#include "base/json.h"
#include "drift/window.h"
#include "tools/process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define GRACE_SECONDS 5.0
#define NAP_SECONDS 0.01

enum {
    // Where Chromium expects the pipes.
    COMMAND_DESCRIPTOR = 3,
    REPLY_DESCRIPTOR = 4,
    FIRST_FREE_DESCRIPTOR = 10,
    PIECE_SIZE = 64 << 10,
};

// Each request's id says what to do with its reply.
enum {
    MAKING_PAGE = 1,
    ATTACHING,
    NOTHING_MORE,
};

static void ask(const drift_browser *browser, int id, const char *method, const char *session,
                const char *key, const char *value)
{
    drift_buffer text = {0};
    drift_buffer_print(&text, "{\"id\": %d, \"method\": \"%s\", ", id, method);
    if (session) {
        drift_json_write_key(&text, "sessionId");
        drift_json_write_string(&text, session);
    }
    drift_buffer_print(&text, "%s\"params\": {%s", session ? ", " : "",
                       id == ATTACHING ? "\"flatten\": true, " : "");
    if (key) {
        drift_json_write_key(&text, key);
        drift_json_write_string(&text, value);
    }
    drift_buffer_print(&text, "}}");
    // If it has gone, the end of its replies says so.
    (void)!write(browser->commands, text.bytes, text.size + 1);
    drift_buffer_release(&text);
}

// Out of the way of the descriptors that the child is given.
static bool make_pipe(int ends[2])
{
    int low[2];
    if (pipe(low) != 0) {
        return false;
    }
    for (int i = 0; i < 2; ++i) {
        ends[i] = fcntl(low[i], F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR);
        close(low[i]);
    }
    return ends[0] >= 0 && ends[1] >= 0;
}

// Returns an errno.
static int launch(drift_browser *browser, const char *program, int commands, int replies)
{
    char profile[DRIFT_PATH_SIZE + DRIFT_NUMBER_TEXT_SIZE];
    snprintf(profile, sizeof(profile), "--user-data-dir=%s", browser->profile);
    const char *const args[] = {
        program, "--headless", "--remote-debugging-pipe", profile, "--enable-unsafe-webgpu",
        browser->hardware ? "--enable-gpu" : "--use-angle=swiftshader",
        browser->hardware ? "--use-angle=vulkan" : "--use-vulkan=swiftshader",
        "--enable-features=Vulkan", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog",
        "--no-first-run", "--disable-quic", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", "--no-proxy-server",
        "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        // It refuses to start as root with its sandbox.
        geteuid() == 0 ? "--no-sandbox" : NULL, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, commands, COMMAND_DESCRIPTOR);
    posix_spawn_file_actions_adddup2(&actions, replies, REPLY_DESCRIPTOR);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int cause =
        posix_spawnp(&browser->process, program, &actions, NULL, (char *const *)args, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool drift_browser_open(drift_browser *browser, const char *url, bool hardware, drift_error *error)
{
    const char *const usual[] = {"chromium", "chromium-browser", "google-chrome"};
    const char *chosen = getenv("DRIFT_CHROMIUM");
    const char *temporary = getenv("TMPDIR");
    int commands[2];
    int replies[2];
    *browser = (drift_browser){.url = url, .hardware = hardware};
    snprintf(browser->profile, sizeof(browser->profile), "%s/drift-look-XXXXXX",
             temporary ? temporary : "/tmp");
    if (!make_pipe(commands) || !make_pipe(replies) || !mkdtemp(browser->profile)) {
        return drift_fail(error, DRIFT_ERROR_FILE, "%s: cannot make it: %s", browser->profile,
                          strerror(errno));
    }
    int cause = ENOENT;
    for (uint32_t i = 0; cause == ENOENT && i < DRIFT_COUNT(usual); ++i) {
        cause = launch(browser, chosen ? chosen : usual[i], commands[0], replies[1]);
    }
    close(commands[0]);
    close(replies[1]);
    browser->commands = commands[1];
    browser->replies = replies[0];
    if (cause != 0) {
        browser->process = 0;
        drift_browser_close(browser);
        return drift_fail(
            error, DRIFT_ERROR_UNSUPPORTED,
            "cannot start %s: %s; install the package chromium, or name one in DRIFT_CHROMIUM",
            chosen ? chosen : usual[0], strerror(cause));
    }
    signal(SIGPIPE, SIG_IGN);
    ask(browser, MAKING_PAGE, "Target.createTarget", NULL, "url", "about:blank");
    return true;
}

static bool is_complaint(const char *level, const char *text)
{
    // A driver's remark that reading a pixel back was slow is no fault.
    return strcmp(level, "error") == 0 ||
           (strcmp(level, "warning") == 0 && !strstr(text, "GPU stall"));
}

static void note_complaint(drift_browser *browser, const char *method, const drift_json *params)
{
    const drift_json *entry = drift_json_find(params, "entry");
    const drift_json *args = drift_json_find(params, "args");
    const char *level = "";
    const char *text = "";
    if (strcmp(method, "Log.entryAdded") == 0) {
        level = drift_json_find_text(entry, "level");
        text = drift_json_find_text(entry, "text");
    } else if (strcmp(method, "Runtime.consoleAPICalled") == 0) {
        level = drift_json_find_text(params, "type");
        text = args && args->type == DRIFT_JSON_ARRAY && args->count > 0
                   ? drift_json_find_text(args->items, "value")
                   : "";
    } else if (strcmp(method, "Runtime.exceptionThrown") == 0) {
        level = "error";
        text = drift_json_find_text(
            drift_json_find(drift_json_find(params, "exceptionDetails"), "exception"),
            "description");
    }
    if (is_complaint(level, text)) {
        drift_buffer_print(&browser->complaints, "\n%s: %s", level, text);
    }
}

// False if the page has died.
static bool hear(drift_browser *browser, const drift_json *message)
{
    const drift_json *id = drift_json_find(message, "id");
    const drift_json *result = drift_json_find(message, "result");
    const double step = id && id->type == DRIFT_JSON_NUMBER ? id->number : 0;
    if (step == (double)MAKING_PAGE) {
        ask(browser, ATTACHING, "Target.attachToTarget", NULL, "targetId",
            drift_json_find_text(result, "targetId"));
    } else if (step == (double)ATTACHING) {
        const char *const domains[] = {"Log.enable", "Runtime.enable", "Inspector.enable"};
        const char *session = drift_json_find_text(result, "sessionId");
        for (uint32_t i = 0; i < DRIFT_COUNT(domains); ++i) {
            ask(browser, NOTHING_MORE + 1 + (int)i, domains[i], session, NULL, NULL);
        }
        ask(browser, NOTHING_MORE, "Page.navigate", session, "url", browser->url);
    }
    note_complaint(browser, drift_json_find_text(message, "method"),
                   drift_json_find(message, "params"));
    return strcmp(drift_json_find_text(message, "method"), "Inspector.targetCrashed") != 0;
}

bool drift_browser_listen(drift_browser *browser, drift_error *error)
{
    char piece[PIECE_SIZE];
    drift_buffer *received = &browser->received;
    const ssize_t size = read(browser->replies, piece, sizeof(piece));
    bool alive = size > 0;
    drift_buffer_append(received, piece, alive ? (size_t)size : 0);
    for (size_t length = strlen(received->bytes); alive && length < received->size;
         length = strlen(received->bytes)) {
        drift_arena arena = {0};
        alive =
            hear(browser, drift_json_parse(&arena, "", received->bytes, length, &(drift_error){0}));
        drift_arena_release(&arena);
        received->size -= length + 1;
        memmove(received->bytes, received->bytes + length + 1, received->size + 1);
    }
    return alive ||
           drift_fail(error, DRIFT_ERROR_DEVICE, "Chromium or its page ended before the game did");
}

void drift_browser_close(drift_browser *browser)
{
    // It takes the end of its commands as the word to close.
    close(browser->commands);
    const double deadline = drift_clock_seconds() + GRACE_SECONDS;
    while (browser->process != 0 && waitpid(browser->process, NULL, WNOHANG) == 0) {
        if (drift_clock_seconds() > deadline) {
            kill(browser->process, SIGKILL);
        }
        drift_clock_sleep(NAP_SECONDS);
    }
    close(browser->replies);
    drift_process_remove_folder(browser->profile);
    drift_buffer_release(&browser->received);
    drift_buffer_release(&browser->complaints);
}
