// Files by their paths and URIs, from the editor or from the disk.
#include "base/encoding.h"
#include "tools/script/lsp/server.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define FILE_SCHEME "file://"

const char *drift_lsp_tidy(drift_lsp_server *server, const char *path)
{
    char *tidied = drift_arena_take(&server->scratch, strlen(path) + 2, 1);
    size_t size = 0;
    for (size_t length; *path; path += length + (path[length] != 0)) {
        length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            while (size > 0 && tidied[--size] != '/') {
            }
        } else if (length > 1 || (length == 1 && *path != '.')) {
            tidied[size++] = '/';
            memcpy(tidied + size, path, length);
            size += length;
        }
    }
    tidied[size] = 0;
    return size ? tidied : "/";
}

static const char *encode(drift_lsp_server *server, const char *start, const char *text,
                          const char *plain)
{
    drift_buffer out = {0};
    drift_buffer_print(&out, "%s", start);
    for (const uint8_t *byte = (const uint8_t *)text; *byte; ++byte) {
        drift_buffer_print(&out, isalnum(*byte) || strchr(plain, *byte) ? "%c" : "%%%02X", *byte);
    }
    const char *kept = drift_arena_print(&server->scratch, "%s", out.bytes);
    drift_buffer_release(&out);
    return kept;
}

// What is not a file, such as one that has never been saved, is given a name that no file has.
const char *drift_lsp_path_of(drift_lsp_server *server, const char *uri)
{
    if (strncmp(uri, FILE_SCHEME "/", strlen(FILE_SCHEME "/")) != 0) {
        return encode(server, "/(unsaved)/", uri, "-_");
    }
    char *path = drift_arena_take(&server->scratch, strlen(uri), 1);
    char *end = path;
    for (const char *at = uri + strlen(FILE_SCHEME); *at; ++at) {
        if (*at == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2])) {
            *end++ = (char)strtol((const char[]){at[1], at[2], 0}, NULL, 16);
            at += 2;
        } else {
            *end++ = *at;
        }
    }
    return drift_lsp_tidy(server, path);
}

static drift_lsp_document *document_at(const drift_lsp_server *server, const char *path)
{
    for (uint32_t i = 0; i < server->documents.count; ++i) {
        if (strcmp(server->documents.items[i].file.path, path) == 0) {
            return &server->documents.items[i];
        }
    }
    return NULL;
}

const char *drift_lsp_uri_of(drift_lsp_server *server, const char *path)
{
    const drift_lsp_document *document = document_at(server, path);
    return document ? document->file.uri : encode(server, FILE_SCHEME, path, "/-_.~");
}

static drift_lsp_file decode(drift_arena *arena, const char *uri, const char *path,
                             const void *bytes, size_t size)
{
    drift_buffer text = {0};
    drift_buffer_append_decoded(&text, bytes, size);
    const drift_lsp_file file = {
        drift_arena_copy_text(arena, uri, strlen(uri)),
        drift_arena_copy_text(arena, path, strlen(path)),
        drift_arena_copy_text(arena, text.size ? text.bytes : "", text.size), (uint32_t)text.size};
    drift_buffer_release(&text);
    return file;
}

const drift_lsp_file *drift_lsp_read(drift_lsp_server *server, const char *path, drift_error *error)
{
    path = drift_lsp_tidy(server, path);
    for (uint32_t i = 0; i < server->known.count; ++i) {
        if (strcmp(server->known.items[i]->path, path) == 0) {
            return server->known.items[i];
        }
    }
    const drift_lsp_document *document = document_at(server, path);
    if (document) {
        return &document->file;
    }
    drift_bytes bytes;
    if (!drift_file_read_up_to(&server->scratch, path, DRIFT_WIRE_MAX_BODY, &bytes, error)) {
        return NULL;
    }
    drift_lsp_file *file = DRIFT_ARENA_NEW(&server->scratch, drift_lsp_file, 1);
    *file = decode(&server->scratch, drift_lsp_uri_of(server, path), path, bytes.data, bytes.size);
    DRIFT_ARRAY_PUSH(NULL, &server->known, file);
    return file;
}

void drift_lsp_open(drift_lsp_server *server, const char *uri, const char *text)
{
    drift_lsp_close(server, uri);
    drift_lsp_document document = {0};
    document.file =
        decode(&document.arena, uri, drift_lsp_path_of(server, uri), text, strlen(text));
    DRIFT_ARRAY_PUSH(NULL, &server->documents, document);
}

void drift_lsp_close(drift_lsp_server *server, const char *uri)
{
    drift_lsp_document *document = document_at(server, drift_lsp_path_of(server, uri));
    if (document) {
        drift_arena_release(&document->arena);
        *document = server->documents.items[--server->documents.count];
    }
}
