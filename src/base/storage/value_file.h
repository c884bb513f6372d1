// The file that holds one key's value: its name, and the line before the value.
#ifndef DRIFT_BASE_STORAGE_VALUE_FILE_H
#define DRIFT_BASE_STORAGE_VALUE_FILE_H

#include "base/file.h"
#include "drift/storage.h"

#define DRIFT_VALUE_NAME_START "key-" // so that none is a device on Windows, as "con" is
#define DRIFT_VALUE_NAME_END ".value"

enum {
    DRIFT_VALUE_NAME_SIZE =
        sizeof(DRIFT_VALUE_NAME_START DRIFT_VALUE_NAME_END) + 3 * DRIFT_STORE_MAX_KEY_SIZE,
    DRIFT_VALUE_HEADER_SIZE = 64,
};

// Lower-case ASCII, with any other byte of the key written as %xx.
void drift_value_name(char name[DRIFT_VALUE_NAME_SIZE], const char *key);
// False unless drift_value_name gives this very name for a valid key.
bool drift_value_key(char key[DRIFT_STORE_MAX_KEY_SIZE + 1], const char *name);

// "drift-store VERSION SIZE CHECKSUM\n"
void drift_value_header(char header[DRIFT_VALUE_HEADER_SIZE], const char *value, size_t size);
// The value within a file's bytes, which are followed by a zero; or NULL.
const char *drift_value_read(const char *path, drift_bytes file, drift_error *error);

#endif
