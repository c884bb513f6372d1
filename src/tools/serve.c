#include "tools/command.h"
#include "tools/web/server.h"

#include <stdio.h>
#include <string.h>

#define EDITS "drift-edits.json"
#define LIVE ", \"edits\": \"" EDITS "\""

enum {
    USUAL_PORT = 8080
};

typedef struct host {
    const drift_options *options;
    drift_site site;
} host;

// A page asks for this many times a second, and passes what has changed to its game.
static bool list_edits(host *self, drift_buffer *response)
{
    drift_site fresh = {.unchecked = true};
    if (drift_site_is_stale(&self->site) &&
        drift_site_open(&fresh, self->options, &(drift_error){0})) {
        drift_site_finish(&fresh, LIVE);
        const drift_site old = self->site;
        self->site = fresh;
        fresh = old;
    }
    drift_site_release(&fresh);
    const drift_site_file *manifest = drift_site_find(&self->site, DRIFT_SITE_MANIFEST);
    if (manifest) {
        drift_http_respond(response, DRIFT_HTTP_OK, EDITS, manifest->bytes, false);
    }
    return manifest;
}

// A reload reads the game again. If that fails the page says why, and the next reload tries afresh.
static bool reload(void *user, const drift_http_request *request, drift_buffer *response)
{
    host *self = user;
    drift_site fresh = {0};
    drift_error error;
    if (strcmp(request->name, DRIFT_SITE_MANIFEST) != 0) {
        return strcmp(request->name, EDITS) == 0 && list_edits(self, response);
    }
    if (drift_site_open(&fresh, self->options, &error)) {
        drift_site_finish(&fresh, LIVE);
        drift_site_release(&self->site);
        self->site = fresh;
        return false;
    }
    drift_site_release(&fresh);
    drift_report(NULL, DRIFT_LOG_ERROR, "%s", error.message);
    drift_buffer text = {0};
    drift_buffer_print(&text, "{\"error\": ");
    drift_json_write_string(&text, error.message);
    drift_buffer_print(&text, "}");
    drift_http_respond(response, DRIFT_HTTP_OK, DRIFT_SITE_MANIFEST,
                       (drift_bytes){(uint8_t *)text.bytes, text.size}, false);
    drift_buffer_release(&text);
    return true;
}

static int serve(const drift_options *options)
{
    if (!options->file && !options->program) {
        return drift_usage_mistake(options->usage, "give the PATH to serve");
    }
    const char *address = options->address ? options->address : "127.0.0.1";
    drift_error error;
    host self = {.options = options};
    drift_server server = {.site = &self.site, .intercept = reload, .user = &self};
    if (!drift_site_open(&self.site, options, &error) ||
        !drift_server_open(&server, address,
                           options->has_port ? (uint16_t)options->port : USUAL_PORT, &error)) {
        drift_site_release(&self.site);
        return drift_exit_status(false, &error);
    }
    printf("http://%s:%u/\n", address, server.port);
    fflush(stdout);
    drift_report(NULL, DRIFT_LOG_INFO,
                 "Open that in a browser; your edits show as you save them. Ctrl-C stops.");
    for (;;) {
        drift_server_pump(&server, -1, 1);
    }
}

const drift_subcommand drift_serve_command = {
    .name = "serve",
    .line = "Serve a game to a browser on this machine",
    .usage =
        {
            .program = "drift serve",
            .operand = "[PATH]",
            .summary = "Serves a scene, a model, a game's folder or a package for the web, and "
                       "prints its address.\n"
                       "Only the files that the game names are served.",
            .example = "examples/first-scene",
            .options = DRIFT_OPTIONS_SERVER | DRIFT_OPTIONS_PROGRAM,
        },
    .run = serve,
};
