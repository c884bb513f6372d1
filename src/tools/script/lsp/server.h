// `drift script lsp`: the Language Server Protocol. It keeps only the open files' texts, and
// compiles afresh for each answer.
#ifndef DRIFT_TOOLS_SCRIPT_LSP_SERVER_H
#define DRIFT_TOOLS_SCRIPT_LSP_SERVER_H

#include "sim/script/inspect/inspect.h"
#include "tools/script/script.h"
#include "tools/script/wire.h"

typedef struct drift_lsp_file {
    const char *uri, *path; // the path is absolute and tidy
    const char *text;       // UTF-8
    uint32_t size;
} drift_lsp_file;

// One that the editor has open.
typedef struct drift_lsp_document {
    drift_lsp_file file;
    drift_arena arena;
} drift_lsp_document;

typedef DRIFT_ARRAY(const char *) drift_lsp_paths;

typedef struct drift_lsp_server {
    drift_wire wire;
    DRIFT_ARRAY(drift_lsp_document) documents;
    drift_buffer faulty; // the paths that were last given diagnostics, each terminated
    bool initialized, shut_down, exited;
    bool changed; // since diagnostics were published

    // These last for one message.
    drift_arena scratch;
    DRIFT_ARRAY(const drift_lsp_file *) known; // which come before the documents and the disk
    drs_inspection *inspection;
} drift_lsp_server;

typedef struct drift_lsp_request {
    drift_lsp_server *server;
    const drift_json *parameters;
    const drift_lsp_file *file;
    uint32_t offset;     // of its position
    drift_buffer result; // null if it is left empty
    drift_error error;
} drift_lsp_request;

// ---- server.c
// `parameters` is JSON, and is released.
void drift_lsp_notify(drift_lsp_server *server, const char *name, drift_buffer *parameters);

// ---- files.c
// These last for one message.
const char *drift_lsp_path_of(drift_lsp_server *server, const char *uri);
const char *drift_lsp_uri_of(drift_lsp_server *server, const char *path);
const char *drift_lsp_tidy(drift_lsp_server *server, const char *path);
// As the editor has it, or else the disk. NULL if neither has.
const drift_lsp_file *drift_lsp_read(drift_lsp_server *server, const char *path,
                                     drift_error *error);
void drift_lsp_open(drift_lsp_server *server, const char *uri, const char *text);
void drift_lsp_close(drift_lsp_server *server, const char *uri);

// ---- places.c
// The protocol counts from 0, and along a line in units of UTF-16. A place past the end of its line
// is that end; one past the last line is refused.
bool drift_lsp_read_position(const drift_lsp_file *file, const drift_json *position,
                             uint32_t *offset, drift_error *error);
// The compiler and the reader of JSON count from 1, in characters.
uint32_t drift_lsp_offset_of(const drift_lsp_file *file, uint32_t line, uint32_t column);
// Adds `"range": {...}, `.
void drift_lsp_write_range(drift_buffer *out, const drift_lsp_file *file, uint32_t start,
                           uint32_t end);
void drift_lsp_write_edit(drift_buffer *out, const drift_lsp_file *file, uint32_t start,
                          uint32_t end, const char *text);

// ---- project.c
// The program that a file is in. With `word`, also each script near it that holds that text. Its
// folder is the game's, or else the file's.
drift_program_desc drift_lsp_program_of(drift_lsp_server *server, const drift_lsp_file *file,
                                        const char *word);
// Those in the folder, and in those below it if it is a game's.
void drift_lsp_list(drift_lsp_server *server, const char *folder, const char *extension,
                    drift_lsp_paths *paths);
// NULL unless it is a scene or a drift.json.
const drift_json *drift_lsp_read_scene(drift_lsp_server *server, const char *path);

// ---- diagnostics.c
void drift_lsp_publish(drift_lsp_server *server);

// ---- answers.c
bool drift_lsp_hover(drift_lsp_request *request);
bool drift_lsp_define(drift_lsp_request *request);
bool drift_lsp_complete(drift_lsp_request *request);
bool drift_lsp_format(drift_lsp_request *request);

// ---- rename.c
bool drift_lsp_prepare_rename(drift_lsp_request *request);
bool drift_lsp_rename(drift_lsp_request *request);

#endif
