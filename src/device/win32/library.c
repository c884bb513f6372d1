#include "device/library.h"

#include <windows.h>

drift_library *drift_library_open(const char *file, const char *package, drift_error *error)
{
    wchar_t name[DRIFT_PATH_SIZE];
    // Never from the working folder, which may hold anything.
    HMODULE library = MultiByteToWideChar(CP_UTF8, 0, file, -1, name, DRIFT_PATH_SIZE)
                          ? LoadLibraryExW(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
                          : NULL;
    if (!library) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "cannot load %s: install %s (error %lu)", file,
                   package, GetLastError());
    }
    return (drift_library *)library;
}

void drift_library_close(drift_library *library)
{
    if (library) {
        FreeLibrary((HMODULE)library);
    }
}

drift_function drift_library_find(drift_library *library, const char *name)
{
    return (drift_function)GetProcAddress((HMODULE)library, name);
}
