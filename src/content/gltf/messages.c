// Refusals that name the element at fault, the file's one warning, and its memory limit.
#include "content/gltf/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool has_items(const drift_json *value)
{
    return (value->type == DRIFT_JSON_ARRAY || value->type == DRIFT_JSON_OBJECT) && value->count;
}

// Fills `trail` with the values from the root down to `wanted`, and returns the last one's depth.
// Only a refusal needs this, so values do not carry their parents.
static uint32_t find_trail(const drift_json *root, const drift_json *wanted,
                           const drift_json *trail[DRIFT_JSON_MAX_DEPTH + 2])
{
    uint32_t depth = 0;
    trail[0] = root;
    while (trail[depth] != wanted) {
        if (has_items(trail[depth]) && depth <= DRIFT_JSON_MAX_DEPTH) {
            trail[depth + 1] = trail[depth]->items;
            ++depth;
            continue;
        }
        while (depth > 0 && trail[depth] + 1 == trail[depth - 1]->items + trail[depth - 1]->count) {
            --depth;
        }
        if (depth == 0) {
            break;
        }
        ++trail[depth];
    }
    return depth;
}

static void print_element(drift_buffer *text, const drift_json *root, const drift_json *value)
{
    const drift_json *trail[DRIFT_JSON_MAX_DEPTH + 2];
    const uint32_t depth = find_trail(root, value, trail);
    if (depth == 0) {
        drift_buffer_print(text, "the file");
    }
    for (uint32_t i = 1; i <= depth; ++i) {
        if (trail[i - 1]->type == DRIFT_JSON_ARRAY) {
            drift_buffer_print(text, "[%u]", (uint32_t)(trail[i] - trail[i - 1]->items));
        } else {
            drift_buffer_print(text, "%s%.64s", i > 1 ? "." : "", trail[i]->key);
        }
    }
}

DRIFT_PRINTF(4, 0)
static void fail(drift_gltf_reader *reader, drift_error_code code, const drift_json *value,
                 const char *format, va_list arguments)
{
    if (reader->failed) {
        return;
    }
    reader->failed = true;
    char fault[DRIFT_MESSAGE_SIZE];
    vsnprintf(fault, sizeof(fault), format, arguments);
    drift_buffer where = {.allocator = reader->options.allocator};
    if (!reader->binary) {
        drift_buffer_print(&where, ":%u:%u", value->place.line, value->place.column);
    }
    drift_buffer_print(&where, ": ");
    print_element(&where, reader->root, value);
    drift_fail(reader->error, code, "%s%s %s", reader->path, where.bytes, fault);
    drift_buffer_release(&where);
}

bool drift_gltf_fail(drift_gltf_reader *reader, const drift_json *value, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(reader, DRIFT_ERROR_FORMAT, value, format, arguments);
    va_end(arguments);
    return false;
}

bool drift_gltf_fail_as(drift_gltf_reader *reader, drift_error_code code, const drift_json *value,
                        const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(reader, code, value, format, arguments);
    va_end(arguments);
    return false;
}

static bool is_noted(const drift_buffer *notes, const char *what)
{
    const size_t length = strlen(what);
    for (const char *note = notes->bytes; note;) {
        if (strncmp(note, what, length) == 0 && (note[length] == ',' || note[length] == '\0')) {
            return true;
        }
        note = strstr(note, ", ");
        note = note ? note + 2 : NULL;
    }
    return false;
}

void drift_gltf_note(drift_gltf_reader *reader, const char *what)
{
    drift_buffer *notes = &reader->notes;
    if (notes->size > DRIFT_GLTF_MAX_NOTES_SIZE || is_noted(notes, what)) {
        return;
    }
    drift_buffer_print(notes, "%s%.64s", notes->size ? ", " : "", what);
    if (notes->size > DRIFT_GLTF_MAX_NOTES_SIZE) {
        drift_buffer_print(notes, ", and perhaps more");
    }
}

bool drift_gltf_spend(drift_gltf_reader *reader, const drift_json *value, uint64_t bytes)
{
    const uint64_t most = drift_model_allowance(reader->bytes_read);
    if (bytes > most - reader->bytes_made) {
        return drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, value,
                                  "takes the model past %u MiB, the limit for a file of this size",
                                  (uint32_t)(most / DRIFT_MEBIBYTE));
    }
    reader->bytes_made += bytes;
    return !reader->failed;
}

void *drift_gltf_take(drift_gltf_reader *reader, const drift_json *value, uint64_t bytes)
{
    if (!drift_gltf_spend(reader, value, bytes)) {
        return NULL;
    }
    void *room = drift_arena_try_take(&reader->scratch, (size_t)bytes, 1);
    if (!room) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, value, "is too large for memory");
    }
    return room;
}
