#include "base/storage/value_file.h"

#include "base/hash.h"
#include "base/storage/table.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MARK "drift-store "

enum {
    VERSION = 1
};

static const char digits[] = "0123456789abcdef";
static const char plain[] = "abcdefghijklmnopqrstuvwxyz0123456789-_.";

void drift_value_name(char name[DRIFT_VALUE_NAME_SIZE], const char *key)
{
    memcpy(name, DRIFT_VALUE_NAME_START, sizeof(DRIFT_VALUE_NAME_START));
    name += strlen(DRIFT_VALUE_NAME_START);
    for (; *key; ++key) {
        if (strchr(plain, *key)) {
            *name++ = *key;
        } else {
            *name++ = '%';
            *name++ = digits[(uint8_t)*key >> 4];
            *name++ = digits[(uint8_t)*key & 15];
        }
    }
    memcpy(name, DRIFT_VALUE_NAME_END, sizeof(DRIFT_VALUE_NAME_END));
}

static int digit_value(char digit)
{
    const char *found = strchr(digits, digit);
    return found ? (int)(found - digits) : 0;
}

bool drift_value_key(char key[DRIFT_STORE_MAX_KEY_SIZE + 1], const char *name)
{
    // Reads loosely, and then sees whether the key leads back to the name.
    const size_t length = strlen(name);
    size_t size = 0;
    for (size_t at = strlen(DRIFT_VALUE_NAME_START);
         at + strlen(DRIFT_VALUE_NAME_END) < length && size < DRIFT_STORE_MAX_KEY_SIZE; ++at) {
        key[size] = name[at];
        if (name[at] == '%') {
            key[size] = (char)(digit_value(name[at + 1]) << 4 | digit_value(name[at + 2]));
            at += 2;
        }
        size += 1;
    }
    key[size] = 0;
    char again[DRIFT_VALUE_NAME_SIZE];
    drift_value_name(again, key);
    drift_error ignored;
    return strcmp(again, name) == 0 && drift_store_check(key, NULL, &ignored);
}

void drift_value_header(char header[DRIFT_VALUE_HEADER_SIZE], const char *value, size_t size)
{
    snprintf(header, DRIFT_VALUE_HEADER_SIZE, MARK "%d %zu %016" PRIx64 "\n", VERSION, size,
             drift_hash_bytes(value, size, 0));
}

static const char *refuse(const char *path, const char *cause, drift_error *error)
{
    drift_fail(error, DRIFT_ERROR_FORMAT, "%s: %s", path, cause);
    return NULL;
}

const char *drift_value_read(const char *path, drift_bytes file, drift_error *error)
{
    const char *text = (const char *)file.data;
    const char *end = text + file.size;
    if (strncmp(text, MARK, file.size < strlen(MARK) ? file.size : strlen(MARK)) != 0) {
        return refuse(path, "this is not a file of a Drift store", error);
    }
    const char *line_end = memchr(text, '\n', file.size);
    if (!line_end) {
        return refuse(path, "it is cut short", error);
    }
    double version = 0;
    double stated_size = 0;
    const char *next = drift_parse_number(text + strlen(MARK), line_end, &version);
    if (next && version > (double)VERSION) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                   "%s: a newer Drift wrote it, in version %g; this one reads up to %d", path,
                   version, VERSION);
        return NULL;
    }
    const char *value = line_end + 1;
    const size_t size = (size_t)(end - value);
    if (next && next < line_end && drift_parse_number(next + 1, line_end, &stated_size) &&
        stated_size > (double)size) {
        return refuse(path, "it is cut short", error);
    }
    char header[DRIFT_VALUE_HEADER_SIZE];
    drift_value_header(header, value, size);
    drift_error ignored;
    if (strncmp(text, header, strlen(header)) != 0 || strlen(value) != size ||
        !drift_store_check("value", value, &ignored)) {
        return refuse(path, "it is damaged or was edited: its checksum does not match", error);
    }
    return value;
}
