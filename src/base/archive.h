// The envelope of Drift's binary files. All numbers are little-endian.
//
//     8 bytes   what kind of file it is
//     u32       the version of that kind
//     u32       the size of the header
//     u64       the size of the body
//     u64       XXH3 of the header and the body, seeded with XXH3 of the 24 bytes above
//     header    a JSON object, which says what the body holds
//     body
#ifndef DRIFT_BASE_ARCHIVE_H
#define DRIFT_BASE_ARCHIVE_H

#include "base/file.h"
#include "base/json.h"

typedef enum drift_archive_kind {
    DRIFT_ARCHIVE_CHECKPOINT,
    DRIFT_ARCHIVE_REPLAY,
    DRIFT_ARCHIVE_GHOST,
    DRIFT_ARCHIVE_SHADER,
    DRIFT_ARCHIVE_KINDS,
} drift_archive_kind;

// Append the body after this, and then call drift_archive_end().
void drift_archive_begin(drift_buffer *file, drift_archive_kind kind, const drift_buffer *header);
// Refuses a file too large to be read again, and then releases the buffer.
drift_data drift_archive_end(drift_buffer *file, drift_error *error);
// Makes the checksum that of the bytes as they now are. Does nothing if there are too few.
void drift_archive_seal(void *bytes, size_t size);
// Writes the data to the file, unless it is a refusal, and releases it.
bool drift_archive_save(drift_data data, const char *path, drift_error *error);

typedef struct drift_archive {
    const char *name;
    const drift_json *header;
    drift_bytes rest; // of the body, not yet taken
} drift_archive;

// DRIFT_ARCHIVE_KINDS if it is none of them.
drift_archive_kind drift_archive_kind_of(drift_bytes bytes);
// "checkpoint" and so on.
const char *drift_archive_kind_name(drift_archive_kind kind);
// Refuses a foreign, newer, truncated or damaged file by `name`.
bool drift_archive_open(drift_archive *archive, drift_arena *arena, const char *name,
                        drift_bytes bytes, drift_archive_kind kind, drift_error *error);
// The next `count` items of the body, which may not be aligned; NULL if there are too few.
const void *drift_archive_take(drift_archive *archive, size_t count, size_t item_size,
                               drift_error *error);
// Fails with "NAME: this file is inconsistent: CAUSE".
bool drift_archive_fail(const drift_archive *archive, drift_error *error, const char *format, ...)
    DRIFT_PRINTF(3, 4);

#endif
