// Runs the web build in a browser. The page posts back what the run made, and last how it ended.
#include "tools/command.h"
#include "tools/web/browser.h"
#include "tools/web/server.h"

#include <stdio.h>
#include <string.h>

#define PATIENCE 600.0 // seconds

typedef struct looker {
    const drift_options *options;
    drift_site site;
    drift_site posted; // by name, under `address`
    char address[DRIFT_ID_SIZE];
    bool ended;
} looker;

static const char *const backends[] = {NULL, "webgl2", "webgpu"};

static bool is_output(const drift_options *options, const char *value)
{
    return value && (value == options->trace || value == options->save ||
                     value == options->record || value == options->stats);
}

// The file that an option's value is or ends in, if it is to be read; else NULL.
static const char *input_of(const drift_options *options, const char *value)
{
    const char *equals = value ? strchr(value, '=') : NULL;
    if (equals && equals + 1 == options->grade) {
        return options->grade;
    }
    const bool is_input = value == options->input || value == options->load ||
                          value == options->replay || value == options->panorama;
    return is_input ? value : NULL;
}

// The files that options name go to the page and back under the options' own names.
static bool pass_on_options(looker *self, drift_error *error)
{
    drift_site *site = &self->site;
    const drift_options *options = self->options;
    DRIFT_ARRAY_PUSH(NULL, &site->args, "--still");
    DRIFT_ARRAY_PUSH(NULL, &site->args, "--stats=/out/--stats");
    for (const drift_given_option *given = options->given;
         given < options->given + options->given_count; ++given) {
        const char *value = given->value;
        if (!(given->set & (DRIFT_OPTIONS_TICKS | DRIFT_OPTIONS_VIEW | DRIFT_OPTIONS_FRAMES))) {
            continue;
        }
        const char *input = input_of(options, value);
        if (input) {
            const char *path =
                drift_arena_print(&site->arena, "../in/%s/%s", given->name, drift_path_name(input));
            if (!drift_site_add(site, path + strlen("../"), path, input, error)) {
                return false;
            }
            value = drift_arena_print(&site->arena, "%.*s%s", (int)(input - value), value, path);
        } else if (is_output(options, value)) {
            value = drift_arena_print(&site->arena, "/out/%s", given->name);
        }
        DRIFT_ARRAY_PUSH(NULL, &site->args,
                         value ? drift_arena_print(&site->arena, "%s=%s", given->name, value)
                               : given->name);
    }
    return true;
}

static bool take_post(void *user, const drift_http_request *request, drift_buffer *response)
{
    looker *self = user;
    const size_t length = strlen(self->address);
    if (strcmp(request->method, "POST") != 0 ||
        strncmp(request->name, self->address, length) != 0 || request->name[length] != '/') {
        return false;
    }
    drift_site_add_bytes(&self->posted, request->name + length + 1, request->body);
    self->ended = drift_site_find(&self->posted, "result");
    drift_http_respond(response, DRIFT_HTTP_OK, ".txt", (drift_bytes){0}, false);
    return true;
}

static bool judge(const looker *self, const drift_json *result, const drift_browser *browser,
                  drift_error *error)
{
    const drift_json *status = drift_json_find(result, "status");
    const char *wanted = backends[self->options->browser_backend];
    if (!status || status->type != DRIFT_JSON_NUMBER || status->number != 0) {
        return drift_fail(error, DRIFT_ERROR_DEVICE, "in the browser: %s%s",
                          drift_json_find_text(result, "errors"),
                          browser->complaints.size ? browser->complaints.bytes : "");
    }
    if (*drift_json_find_text(result, "errors")) {
        drift_report(NULL, DRIFT_LOG_WARNING, "%s", drift_json_find_text(result, "errors"));
    }
    if (browser->complaints.size > 0) {
        return drift_fail(error, DRIFT_ERROR_DEVICE, "the browser's console is not clean:%s",
                          browser->complaints.bytes);
    }
    return !wanted || strcmp(wanted, drift_json_find_text(result, "backend")) == 0 ||
           drift_fail(error, DRIFT_ERROR_DEVICE, "%s was asked for, but %s drew", wanted,
                      drift_json_find_text(result, "backend"));
}

static void name_device(looker *self)
{
    const drift_site_file *file = drift_site_find(&self->posted, "--stats");
    const drift_json *stats = file ? drift_json_parse(&self->posted.arena, "", file->bytes.data,
                                                      file->bytes.size, &(drift_error){0})
                                   : NULL;
    if (stats) {
        drift_report(NULL, DRIFT_LOG_INFO, "Drawn by %s, on %s.",
                     drift_json_find_text(stats, "backend"), drift_json_find_text(stats, "device"));
    }
}

static bool take_picture(const looker *self, const char *name, drift_image *image,
                         drift_error *error)
{
    const char *what = "the browser's picture";
    const drift_site_file *file = drift_site_find(&self->posted, name);
    *image = (drift_image){0};
    if (!file) {
        return drift_fail(error, DRIFT_ERROR_DEVICE, "the game ended before it drew a picture");
    }
    return drift_image_decode(image, NULL, what, file->bytes.data, file->bytes.size, error) &&
           drift_picture_check_drawn(image, what, error);
}

static bool write_outputs(const looker *self, drift_error *error)
{
    const drift_options *options = self->options;
    drift_image image = {0};
    // The engine's own loop draws its first frame with no text or panels, which could pass for a
    // world.
    bool written =
        !drift_site_find(&self->posted, "--stats") || take_picture(self, "first", &image, error);
    drift_image_release(&image);
    written = written && take_picture(self, "picture", &image, error) &&
              (!options->compare || drift_picture_compare(&image, options->compare, error)) &&
              (!options->output || drift_image_save(&image, options->output, error));
    drift_image_release(&image);
    for (const drift_given_option *given = options->given;
         written && given < options->given + options->given_count; ++given) {
        const drift_site_file *file = drift_site_find(&self->posted, given->name);
        written = !is_output(options, given->value) || !file ||
                  drift_file_write(given->value, file->bytes.data, file->bytes.size, error);
    }
    return written;
}

static bool watch(looker *self, drift_server *server, drift_error *error)
{
    drift_browser browser;
    if (!drift_browser_open(
            &browser, drift_arena_print(&self->site.arena, "http://127.0.0.1:%u/", server->port),
            self->options->hardware, error)) {
        return false;
    }
    const double deadline = drift_clock_seconds() + PATIENCE;
    bool well = true;
    // Once it has ended, only until the browser has nothing more to say.
    for (bool speaking = true; well && (!self->ended || speaking);) {
        speaking = drift_server_pump(server, browser.replies, self->ended ? 0.1 : 1);
        well = (!speaking || drift_browser_listen(&browser, error)) &&
               (drift_clock_seconds() < deadline ||
                drift_fail(error, DRIFT_ERROR_LIMIT, "the game had not ended after %.0f seconds%s",
                           PATIENCE, browser.complaints.size ? browser.complaints.bytes : ""));
    }
    const drift_site_file *posted = drift_site_find(&self->posted, "result");
    const drift_json *result = well && posted
                                   ? drift_json_parse(&self->posted.arena, "the page's report",
                                                      posted->bytes.data, posted->bytes.size, error)
                                   : NULL;
    name_device(self);
    well = result && judge(self, result, &browser, error) && write_outputs(self, error);
    if (well) {
        printf("%s\n", drift_json_find_text(result, "output"));
    }
    drift_browser_close(&browser);
    return well;
}

static bool look_at(looker *self, drift_error *error)
{
    const drift_options *options = self->options;
    const char *backend = backends[options->browser_backend];
    drift_server server = {.site = &self->site,
                           .intercept = take_post,
                           .user = self,
                           .largest_body = DRIFT_SITE_MAX_SIZE};
    if (!drift_options_check_outputs(options, error) ||
        !drift_site_open(&self->site, options, error) || !pass_on_options(self, error) ||
        !drift_server_open(&server, "127.0.0.1", 0, error)) {
        return false;
    }
    // No other page on this machine can guess where to post.
    const double now = drift_clock_seconds();
    snprintf(self->address, sizeof(self->address), "report-%llx",
             (unsigned long long)drift_hash_bytes(&now, sizeof(now), (uintptr_t)self));
    drift_site_finish(
        &self->site,
        drift_arena_print(&self->site.arena,
                          ", \"report\": \"%s\", \"size\": [%u, %u], \"backend\": \"%s\"",
                          self->address, options->width, options->height, backend ? backend : ""));
    const bool looked = watch(self, &server, error);
    drift_server_close(&server);
    return looked;
}

static int look(const drift_options *options)
{
    const char *mistake = !options->file && !options->program ? "give the PATH to look at"
                          : !options->has_ticks && !options->demo && !options->replay
                              ? "give --ticks N, to know when to stop"
                          : options->output && !drift_path_has_extension(options->output, ".png")
                              ? "the picture's name must end in .png"
                              : NULL;
    if (mistake) {
        return drift_usage_mistake(options->usage, mistake);
    }
    drift_error error;
    looker self = {.options = options};
    const bool looked = look_at(&self, &error);
    drift_site_release(&self.site);
    drift_site_release(&self.posted);
    return drift_exit_status(looked, &error);
}

const drift_subcommand drift_look_command = {
    .name = "look",
    .line = "Run a game in a headless browser, and photograph it",
    .usage =
        {
            .program = "drift look",
            .operand = "[PATH]",
            .summary = "Runs the web build in headless Chromium, and prints the last line that "
                       "`drift run` would.\n"
                       "It fails on an error or warning in the console, a blank picture or the "
                       "wrong back end.",
            .example = "level.json --backend webgl2 --ticks 120 -o browser.png",
            .options = DRIFT_OPTIONS_OUTPUT | DRIFT_OPTIONS_TICKS | DRIFT_OPTIONS_VIEW |
                       DRIFT_OPTIONS_FRAMES | DRIFT_OPTIONS_BROWSER | DRIFT_OPTIONS_PROGRAM |
                       DRIFT_OPTIONS_COMPARE,
        },
    .run = look,
};
