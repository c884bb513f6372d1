#include "base/archive.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAGIC_SIZE = 8,
    MAX_HEADER_SIZE = 16 << 20,
};

typedef struct envelope {
    char magic[MAGIC_SIZE];
    uint32_t version, header_size;
    uint64_t body_size, checksum;
} envelope;

static const struct {
    const char *magic, *name;
    uint32_t version;
} kinds[] = {
    [DRIFT_ARCHIVE_CHECKPOINT] = {"DRIFTCKP", "checkpoint", 1},
    [DRIFT_ARCHIVE_REPLAY] = {"DRIFTRPL", "replay", 1},
    [DRIFT_ARCHIVE_GHOST] = {"DRIFTGHO", "ghost", 1},
    [DRIFT_ARCHIVE_SHADER] = {"DRIFTSHD", "compiled shader", 1},
};

static uint64_t checksum_of(const void *bytes, size_t size)
{
    return drift_hash_bytes((const char *)bytes + sizeof(envelope), size - sizeof(envelope),
                            drift_hash_bytes(bytes, offsetof(envelope, checksum), 0));
}

void drift_archive_begin(drift_buffer *file, drift_archive_kind kind, const drift_buffer *header)
{
    envelope start = {.version = kinds[kind].version, .header_size = (uint32_t)header->size};
    memcpy(start.magic, kinds[kind].magic, MAGIC_SIZE);
    drift_buffer_append(file, &start, sizeof(start));
    drift_buffer_append(file, header->bytes, header->size);
}

void drift_archive_seal(void *bytes, size_t size)
{
    envelope start;
    if (size >= sizeof(start)) {
        memcpy(&start, bytes, sizeof(start));
        start.body_size = size - sizeof(start) - (uint64_t)start.header_size;
        memcpy(bytes, &start, sizeof(start));
        start.checksum = checksum_of(bytes, size);
        memcpy(bytes, &start, sizeof(start));
    }
}

drift_data drift_archive_end(drift_buffer *file, drift_error *error)
{
    envelope start;
    memcpy(&start, file->bytes, sizeof(start));
    if (file->size > DRIFT_MAX_FILE_SIZE || start.header_size > MAX_HEADER_SIZE) {
        drift_buffer_release(file);
        drift_fail(error, DRIFT_ERROR_LIMIT,
                   "the file would be over 2 GiB, or its header over 16 MiB, which are the limits");
        return (drift_data){0};
    }
    drift_archive_seal(file->bytes, file->size);
    return drift_buffer_to_data(file);
}

bool drift_archive_save(drift_data data, const char *path, drift_error *error)
{
    const bool saved = data.bytes && drift_file_write(path, data.bytes, data.size, error);
    drift_data_release(&data);
    return saved;
}

drift_archive_kind drift_archive_kind_of(drift_bytes bytes)
{
    drift_archive_kind kind = 0;
    while (kind < DRIFT_ARCHIVE_KINDS &&
           (bytes.size < MAGIC_SIZE || memcmp(bytes.data, kinds[kind].magic, MAGIC_SIZE) != 0)) {
        ++kind;
    }
    return kind;
}

const char *drift_archive_kind_name(drift_archive_kind kind)
{
    return kinds[kind].name;
}

static bool check_kind(const char *name, drift_bytes bytes, drift_archive_kind kind,
                       drift_error *error)
{
    const drift_archive_kind found = drift_archive_kind_of(bytes);
    if (found == DRIFT_ARCHIVE_KINDS) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: this is %s, not one of Drift's %ss", name,
                          bytes.size ? "some other file" : "an empty file", kinds[kind].name);
    }
    return found == kind || drift_fail(error, DRIFT_ERROR_FORMAT, "%s: this is a %s, not a %s",
                                       name, kinds[found].name, kinds[kind].name);
}

bool drift_archive_open(drift_archive *archive, drift_arena *arena, const char *name,
                        drift_bytes bytes, drift_archive_kind kind, drift_error *error)
{
    envelope start = {.version = kinds[kind].version, .body_size = UINT64_MAX};
    if (!check_kind(name, bytes, kind, error)) {
        return false;
    }
    memcpy(&start, bytes.data, bytes.size < sizeof(start) ? 0 : sizeof(start));
    if (start.version > kinds[kind].version) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: this %s is of version %u, and this Drift reads up to version %u",
                          name, kinds[kind].name, start.version, kinds[kind].version);
    }
    const uint64_t head_size = sizeof(start) + (uint64_t)start.header_size;
    if (bytes.size < head_size || bytes.size - head_size < start.body_size) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: this %s is cut short", name,
                          kinds[kind].name);
    }
    if (start.checksum != checksum_of(bytes.data, bytes.size) || start.version == 0 ||
        start.header_size > MAX_HEADER_SIZE) {
        return drift_fail(error, DRIFT_ERROR_FORMAT,
                          "%s: this %s is damaged: its checksum is wrong", name, kinds[kind].name);
    }
    *archive = (drift_archive){
        name,
        drift_json_parse(arena, name, bytes.data + sizeof(start), start.header_size, error),
        {bytes.data + head_size, bytes.size - (size_t)head_size},
    };
    return archive->header &&
           drift_json_expect(archive->header, DRIFT_JSON_OBJECT, name, "the header", error);
}

const void *drift_archive_take(drift_archive *archive, size_t count, size_t item_size,
                               drift_error *error)
{
    const uint8_t *items = archive->rest.data;
    if (item_size > 0 && count > archive->rest.size / item_size) {
        drift_archive_fail(archive, error, "it holds less than it says");
        return NULL;
    }
    archive->rest =
        (drift_bytes){items + count * item_size, archive->rest.size - count * item_size};
    return items;
}

bool drift_archive_fail(const drift_archive *archive, drift_error *error, const char *format, ...)
{
    char cause[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof(cause), format, arguments);
    va_end(arguments);
    return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: this file is inconsistent: %s", archive->name,
                      cause);
}
