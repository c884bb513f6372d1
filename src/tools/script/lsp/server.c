// JSON-RPC, and the life of the server.
#include "tools/script/lsp/server.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMETERS = -32602,
    NOT_INITIALIZED = -32002,
    REQUEST_FAILED = -32803,
};

typedef enum need {
    NEEDS_NOTHING,
    NEEDS_FILE,
    NEEDS_POSITION,
} need;

typedef struct method {
    const char *name;
    need needs;
    bool (*answer)(drift_lsp_request *request);
} method;

void drift_lsp_notify(drift_lsp_server *server, const char *name, drift_buffer *parameters)
{
    drift_buffer out = {0};
    drift_buffer_print(&out, "{\"jsonrpc\": \"2.0\", \"method\": \"%s\", \"params\": %s}", name,
                       parameters->bytes);
    drift_buffer_release(parameters);
    drift_wire_send(&server->wire, &out);
}

// With a code, `text` is an error's message; and otherwise the result.
static void respond(drift_lsp_server *server, const drift_json *id, int code, const char *text)
{
    drift_buffer out = {0};
    drift_buffer_print(&out, "{\"jsonrpc\": \"2.0\", \"id\": ");
    drift_json_write(&out, id ? id : &(drift_json){DRIFT_JSON_NULL, .count = 0});
    if (code) {
        drift_buffer_print(&out, ", \"error\": {\"code\": %d, ", code);
        drift_wire_write_text(&out, "message", text);
        drift_wire_close(&out, "}}");
    } else {
        drift_buffer_print(&out, ", \"result\": %s}", text);
    }
    drift_wire_send(&server->wire, &out);
}

static bool initialize(drift_lsp_request *request)
{
    const drift_json *client = drift_json_find(request->parameters, "capabilities");
    const drift_json *prepares = drift_json_find(
        drift_json_find(drift_json_find(client, "textDocument"), "rename"), "prepareSupport");
    request->server->initialized = true;
    drift_buffer_print(
        &request->result,
        "{\"serverInfo\": {\"name\": \"drift\", \"version\": \"%s\"}, \"capabilities\": {"
        "\"textDocumentSync\": {\"openClose\": true, \"change\": 1, \"save\": true}, "
        "\"completionProvider\": {\"triggerCharacters\": [\".\", \"\\\"\", \"/\"]}, "
        "\"hoverProvider\": true, \"definitionProvider\": true, \"renameProvider\": %s, "
        "\"documentFormattingProvider\": true}}",
        drift_version(),
        prepares && prepares->type == DRIFT_JSON_BOOL && prepares->boolean
            ? "{\"prepareProvider\": true}"
            : "true");
    return true;
}

static bool shut_down(drift_lsp_request *request)
{
    request->server->shut_down = true;
    return true;
}

static const method methods[] = {
    {"initialize", NEEDS_NOTHING, initialize},
    {"shutdown", NEEDS_NOTHING, shut_down},
    {"textDocument/completion", NEEDS_POSITION, drift_lsp_complete},
    {"textDocument/hover", NEEDS_POSITION, drift_lsp_hover},
    {"textDocument/definition", NEEDS_POSITION, drift_lsp_define},
    {"textDocument/prepareRename", NEEDS_POSITION, drift_lsp_prepare_rename},
    {"textDocument/rename", NEEDS_POSITION, drift_lsp_rename},
    {"textDocument/formatting", NEEDS_FILE, drift_lsp_format},
};

static const char *uri_in(const drift_json *parameters)
{
    return drift_json_find_text(drift_json_find(parameters, "textDocument"), "uri");
}

static bool read_parameters(drift_lsp_request *request, need needs)
{
    const char *uri = uri_in(request->parameters);
    if (needs == NEEDS_NOTHING || !*uri) {
        return needs == NEEDS_NOTHING ||
               drift_fail(&request->error, DRIFT_ERROR_ARGUMENT, "this needs a textDocument.uri");
    }
    request->file =
        drift_lsp_read(request->server, drift_lsp_path_of(request->server, uri), &request->error);
    return request->file &&
           (needs == NEEDS_FILE ||
            drift_lsp_read_position(request->file, drift_json_find(request->parameters, "position"),
                                    &request->offset, &request->error));
}

static void answer(drift_lsp_server *server, const drift_json *id, const char *name,
                   const drift_json *parameters)
{
    const method *found = NULL;
    for (uint32_t i = 0; i < DRIFT_COUNT(methods); ++i) {
        found = strcmp(methods[i].name, name) == 0 ? &methods[i] : found;
    }
    const bool initializes = found && found->answer == initialize;
    drift_lsp_request request = {server, .parameters = parameters};
    if (!server->initialized && !initializes) {
        respond(server, id, NOT_INITIALIZED, "the first request must be `initialize`");
    } else if (server->shut_down || (server->initialized && initializes)) {
        respond(server, id, INVALID_REQUEST,
                server->shut_down ? "the server has been shut down"
                                  : "the server is already initialized");
    } else if (!found) {
        respond(server, id, METHOD_NOT_FOUND,
                drift_arena_print(&server->scratch, "there is no method \"%.100s\"", name));
    } else if (!read_parameters(&request, found->needs)) {
        respond(server, id, INVALID_PARAMETERS, request.error.message);
    } else if (!found->answer(&request)) {
        respond(server, id, REQUEST_FAILED, request.error.message);
    } else {
        respond(server, id, 0, request.result.size ? request.result.bytes : "null");
    }
    drift_buffer_release(&request.result);
}

// A notification has no answer to carry an error.
static void complain(drift_lsp_server *server, const char *name)
{
    drift_buffer out = {0};
    drift_buffer_print(
        &out, "{\"type\": 1, \"message\": \"%s needs a uri, and the file's whole text\"}", name);
    drift_lsp_notify(server, "window/logMessage", &out);
}

static void hear(drift_lsp_server *server, const char *name, const drift_json *parameters)
{
    const drift_json *changes = drift_json_find(parameters, "contentChanges");
    const drift_json *holder = changes && changes->type == DRIFT_JSON_ARRAY && changes->count > 0
                                   ? &changes->items[changes->count - 1]
                                   : drift_json_find(parameters, "textDocument");
    const drift_json *text = drift_json_find(holder, "text");
    const char *uri = uri_in(parameters);
    if (strcmp(name, "textDocument/didOpen") == 0 || strcmp(name, "textDocument/didChange") == 0) {
        if (*uri && text && text->type == DRIFT_JSON_STRING && !drift_json_find(holder, "range")) {
            drift_lsp_open(server, uri, text->string);
        } else {
            complain(server, name);
        }
    } else if (strcmp(name, "textDocument/didClose") == 0) {
        drift_lsp_close(server, uri);
    } else if (strcmp(name, "textDocument/didSave") != 0 &&
               strcmp(name, "workspace/didChangeWatchedFiles") != 0) {
        return;
    }
    server->changed = true;
}

static void dispatch(drift_lsp_server *server, const drift_json *message)
{
    const drift_json *id = drift_json_find(message, "id");
    const drift_json *parameters = drift_json_find(message, "params");
    const char *name = drift_json_find_text(message, "method");
    const bool named = id && (id->type == DRIFT_JSON_NUMBER || id->type == DRIFT_JSON_STRING);
    if (!*name || (id && !named)) {
        if (!drift_json_find(message, "result") && !drift_json_find(message, "error")) {
            respond(server, named ? id : NULL, INVALID_REQUEST,
                    "a request has a method, and a number or a string as its id");
        }
    } else if (id) {
        answer(server, id, name, parameters);
    } else if (strcmp(name, "exit") == 0) {
        server->exited = true;
    } else if (server->initialized && !server->shut_down) {
        hear(server, name, parameters);
    }
}

static void forget(drift_lsp_server *server)
{
    if (server->inspection) {
        drs_inspection_destroy(server->inspection);
    }
    server->inspection = NULL;
    DRIFT_ARRAY_FREE(NULL, &server->known);
    drift_arena_release(&server->scratch);
}

// False once the input has ended.
static bool serve_one(drift_lsp_server *server)
{
    const drift_json *message;
    drift_error error;
    const drift_wire_status status =
        drift_wire_take(&server->wire, &server->scratch, &message, &error);
    if (status == DRIFT_WIRE_MESSAGE) {
        dispatch(server, message);
    } else if (status == DRIFT_WIRE_REFUSED) {
        respond(server, NULL, PARSE_ERROR, error.message);
    } else if (server->changed && !server->shut_down && !drift_wire_is_ready(&server->wire)) {
        // Only now, so that a burst of typing costs one compilation.
        server->changed = false;
        drift_lsp_publish(server);
    } else {
        return drift_wire_receive(&server->wire);
    }
    return true;
}

bool drift_script_serve_language(drift_script_job *job)
{
    (void)job;
    signal(SIGPIPE, SIG_IGN);
    drift_lsp_server server = {.wire = {STDIN_FILENO, .output = STDOUT_FILENO}};
    while (!server.exited && serve_one(&server)) {
        forget(&server);
    }
    for (uint32_t i = 0; i < server.documents.count; ++i) {
        drift_arena_release(&server.documents.items[i].arena);
    }
    DRIFT_ARRAY_FREE(NULL, &server.documents);
    drift_buffer_release(&server.faulty);
    drift_buffer_release(&server.wire.received);
    return server.shut_down;
}
