// Hover, definition, completion and formatting.
#include "tools/script/lsp/server.h"

#include <string.h>

// The protocol's CompletionItemKind.
static const uint8_t kinds[] = {
    [DRS_MEANS_NOTHING] = 1,   [DRS_MEANS_LOCAL] = 6,    [DRS_MEANS_CONSTANT] = 21,
    [DRS_MEANS_FUNCTION] = 3,  [DRS_MEANS_TASK] = 3,     [DRS_MEANS_TYPE] = 22,
    [DRS_MEANS_ENUM] = 13,     [DRS_MEANS_VARIANT] = 20, [DRS_MEANS_FIELD] = 5,
    [DRS_MEANS_COMPONENT] = 7, [DRS_MEANS_EVENT] = 23,   [DRS_MEANS_STATE] = 7,
    [DRS_MEANS_SYSTEM] = 7,    [DRS_MEANS_PREFAB] = 4,   [DRS_MEANS_LIBRARY] = 9,
    [DRS_MEANS_FILE] = 17,     [DRS_MEANS_KEYWORD] = 14};

static bool describe(drift_lsp_request *request, drs_extent *name, drs_description *said)
{
    drift_lsp_server *server = request->server;
    const drift_program_desc desc = drift_lsp_program_of(server, request->file, NULL);
    server->inspection = drs_inspect(&desc);
    return drs_describe_at(server->inspection, request->file->path, request->offset, name, said);
}

bool drift_lsp_hover(drift_lsp_request *request)
{
    drift_buffer *out = &request->result;
    drs_extent name;
    drs_description said;
    if (describe(request, &name, &said)) {
        drift_buffer_print(out, "{");
        drift_lsp_write_range(out, request->file, name.start, name.end);
        drift_buffer_print(out, "\"contents\": {\"kind\": \"markdown\", ");
        drift_wire_write_text(out, "value",
                              drift_arena_print(&request->server->scratch,
                                                "```driftscript\n%s\n```%s%s", said.signature,
                                                *said.help ? "\n\n" : "", said.help));
        drift_wire_close(out, "}}");
    }
    return true;
}

bool drift_lsp_define(drift_lsp_request *request)
{
    drift_buffer *out = &request->result;
    drs_extent name;
    drs_description said;
    if (!describe(request, &name, &said) || !said.declared.path) {
        return true;
    }
    const drift_lsp_file *file =
        drift_lsp_read(request->server, said.declared.path, &request->error);
    if (file) {
        drift_buffer_print(out, "{");
        drift_wire_write_text(out, "uri", file->uri);
        drift_lsp_write_range(out, file, said.declared.start, said.declared.end);
        drift_wire_close(out, "}");
    }
    return file;
}

// `range` is what it replaces, as JSON.
static void write_completion(drift_lsp_request *request, const drs_completion *completion,
                             const char *range)
{
    drift_buffer *out = &request->result;
    const drs_description *thing = &completion->thing;
    drift_buffer_print(out, "{\"kind\": %u, ", kinds[thing->meaning]);
    drift_wire_write_text(out, "label", thing->name);
    if (thing->meaning != DRS_MEANS_KEYWORD && *thing->signature) {
        drift_wire_write_text(out, "detail", thing->signature);
    }
    if (*thing->help) {
        drift_buffer_print(out, "\"documentation\": {\"kind\": \"markdown\", ");
        drift_wire_write_text(out, "value", thing->help);
        drift_wire_close(out, "}, ");
    }
    if (completion->import) {
        const uint32_t at =
            completion->import_at -
            (completion->import_at > request->offset ? (uint32_t)strlen(DRS_CURSOR) : 0);
        drift_buffer_print(out, "\"additionalTextEdits\": [");
        drift_lsp_write_edit(out, request->file, at, at, completion->import);
        drift_buffer_print(out, "], ");
    }
    drift_buffer_print(out, "\"textEdit\": {%s", range);
    drift_wire_write_text(out, "newText", thing->name);
    drift_wire_close(out, "}}, ");
}

static void write_files(drift_lsp_request *request, const char *folder, const char *range)
{
    drift_lsp_server *server = request->server;
    const char *own = request->file->path;
    drift_lsp_paths paths = {0};
    drift_lsp_list(server, folder, ".drs", &paths);
    for (uint32_t i = 0; i < paths.count; ++i) {
        const char *path =
            drift_path_from(&server->scratch, own, paths.items[i], drift_path_name(paths.items[i]));
        const char *name = drift_arena_print(&server->scratch, "%s%.*s", *path == '.' ? "" : "./",
                                             (int)(strlen(path) - strlen(".drs")), path);
        if (strcmp(paths.items[i], own) != 0) {
            write_completion(
                request, &(drs_completion){.thing = {DRS_MEANS_FILE, name, "", .help = ""}}, range);
        }
    }
    DRIFT_ARRAY_FREE(NULL, &paths);
}

bool drift_lsp_complete(drift_lsp_request *request)
{
    drift_lsp_server *server = request->server;
    const drift_lsp_file *file = request->file;
    drift_lsp_file *marked = DRIFT_ARENA_NEW(&server->scratch, drift_lsp_file, 1);
    *marked = *file;
    marked->text = drift_arena_print(&server->scratch, "%.*s" DRS_CURSOR "%s", (int)request->offset,
                                     file->text, file->text + request->offset);
    marked->size = (uint32_t)strlen(marked->text);
    server->known.count = 0;
    DRIFT_ARRAY_PUSH(NULL, &server->known, marked);
    const drift_program_desc desc = drift_lsp_program_of(server, marked, NULL);
    server->inspection = drs_inspect(&desc);
    const drs_completions found = drs_complete(server->inspection, file->path, request->offset);

    drift_buffer range = {0};
    drift_lsp_write_range(&range, file, found.start, request->offset);
    drift_buffer_print(&request->result, "[");
    for (uint32_t i = 0; i < found.count; ++i) {
        write_completion(request, &found.items[i], range.bytes);
    }
    if (found.of_path) {
        write_files(request, desc.folder, range.bytes);
    }
    drift_wire_close(&request->result, "]");
    drift_buffer_release(&range);
    return true;
}

static void ignore(void *user, const drift_diagnostic *diagnostic)
{
    (void)user;
    (void)diagnostic;
}

bool drift_lsp_format(drift_lsp_request *request)
{
    const drift_lsp_file *file = request->file;
    drift_program_desc desc = drift_lsp_program_of(request->server, file, NULL);
    desc.diagnose = ignore;
    drift_data text = drift_script_format(&desc, &request->error);
    if (!text.bytes) {
        return false;
    }
    drift_buffer_print(&request->result, "[");
    if (text.size != file->size || memcmp(text.bytes, file->text, text.size) != 0) {
        drift_lsp_write_edit(
            &request->result, file, 0, file->size,
            drift_arena_copy_text(&request->server->scratch, (const char *)text.bytes, text.size));
    }
    drift_buffer_print(&request->result, "]");
    drift_data_release(&text);
    return true;
}
