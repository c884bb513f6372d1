// What the compiler says of each open file's program.
#include "tools/script/lsp/server.h"

#include <string.h>

typedef struct report {
    const char *path;
    drift_buffer list;
} report;

typedef struct survey {
    drift_lsp_server *server;
    drift_program_desc desc;
    DRIFT_ARRAY(report) reports;
    drift_map said, compiled; // by the hashes of diagnostics' texts, and of paths
    uint32_t errors;
} survey;

static drift_buffer *list_for(survey *s, const char *path)
{
    for (uint32_t i = 0; i < s->reports.count; ++i) {
        if (strcmp(s->reports.items[i].path, path) == 0) {
            return &s->reports.items[i].list;
        }
    }
    DRIFT_ARRAY_PUSH(NULL, &s->reports, (report){.path = path});
    return &s->reports.items[s->reports.count - 1].list;
}

static void add(void *user, const drift_diagnostic *said)
{
    survey *s = user;
    const bool error = said->level == DRIFT_LOG_ERROR;
    const uint64_t key = drift_hash_text(said->text);
    const drift_lsp_file *file = drift_lsp_read(s->server, said->file, &(drift_error){0});
    s->errors += error && file;
    if (!file || drift_map_find(&s->said, key, NULL)) {
        return;
    }
    drift_map_set(&s->said, key, 0);
    drift_buffer *list = list_for(s, file->path);
    drift_buffer_print(list, "{\"source\": \"drift\", \"severity\": %d, ", error ? 1 : 2);
    if (said->code) {
        drift_buffer_print(list, "\"code\": \"DS%04u\", ", said->code);
    }
    drift_lsp_write_range(list, file, drift_lsp_offset_of(file, said->line, said->column),
                          drift_lsp_offset_of(file, said->line, said->column + said->length));
    drift_wire_write_text(list, "message",
                          drift_arena_print(&s->server->scratch, "%s%s%s", said->message,
                                            *said->help ? "\n" : "", said->help));
    drift_wire_close(list, "}, ");
}

static bool read_and_note(void *user, const char *path, const char **bytes, size_t *size,
                          drift_error *error)
{
    survey *s = user;
    drift_map_set(&s->compiled, drift_hash_text(drift_lsp_tidy(s->server, path)), 0);
    return s->desc.read(s->desc.user, path, bytes, size, error);
}

static void compile(survey *s, const drift_lsp_file *file)
{
    drift_error error;
    drift_program_desc desc = s->desc = drift_lsp_program_of(s->server, file, NULL);
    desc.read = read_and_note;
    desc.diagnose = add;
    desc.user = s;
    s->errors = 0;
    drift_program *program = drift_program_compile(&desc, &error);
    if (!program && s->errors == 0) {
        add(s, &(drift_diagnostic){0, DRIFT_LOG_ERROR, file->path, 1, 1, 1, error.message, "",
                                   error.message});
    }
    drift_program_destroy(program);
}

static void send(drift_lsp_server *server, report *each)
{
    drift_buffer out = {0};
    drift_buffer_print(&out, "{");
    drift_wire_write_text(&out, "uri", drift_lsp_uri_of(server, each->path));
    drift_buffer_print(&out, "\"diagnostics\": [%s", each->list.size ? each->list.bytes : "");
    drift_wire_close(&out, "]}");
    drift_lsp_notify(server, "textDocument/publishDiagnostics", &out);
    if (each->list.size) {
        drift_buffer_append(&server->faulty, each->path, strlen(each->path) + 1);
    }
    drift_buffer_release(&each->list);
}

void drift_lsp_publish(drift_lsp_server *server)
{
    survey s = {.server = server};
    drift_buffer earlier = server->faulty;
    server->faulty = (drift_buffer){0};
    for (size_t at = 0; at < earlier.size; at += strlen(earlier.bytes + at) + 1) {
        list_for(&s, earlier.bytes + at);
    }
    for (uint32_t i = 0; i < server->documents.count; ++i) {
        const drift_lsp_file *file = &server->documents.items[i].file;
        if (drift_path_has_extension(file->path, ".json")) {
            continue;
        }
        list_for(&s, file->path);
        if (!drift_map_find(&s.compiled, drift_hash_text(file->path), NULL)) {
            compile(&s, file);
        }
    }
    for (uint32_t i = 0; i < s.reports.count; ++i) {
        send(server, &s.reports.items[i]);
    }
    DRIFT_ARRAY_FREE(NULL, &s.reports);
    drift_map_release(&s.said);
    drift_map_release(&s.compiled);
    drift_buffer_release(&earlier);
}
