// Between our UTF-8 and errno, and the UTF-16 and error codes of Windows.
#ifndef DRIFT_BASE_WIN32_PATHS_H
#define DRIFT_BASE_WIN32_PATHS_H

#include "base/text.h"

typedef struct drift_win32_path {
    wchar_t text[DRIFT_PATH_SIZE];
} drift_win32_path;

// Absolute, and in the form that may be longer than MAX_PATH. A failure sets errno.
bool drift_win32_path_from(drift_win32_path *converted, const char *path);
// Appends it as UTF-8, in the usual form, with forward slashes.
void drift_win32_path_append(drift_buffer *buffer, const wchar_t *path);
// Sets errno from the last error, and returns false.
bool drift_win32_failed(void);

#endif
