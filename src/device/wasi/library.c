#include "device/library.h"

drift_library *drift_library_open(const char *file, const char *package, drift_error *error)
{
    (void)package;
    drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "cannot load %s: WebAssembly has no libraries",
               file);
    return NULL;
}

void drift_library_close(drift_library *library)
{
    (void)library;
}

drift_function drift_library_find(drift_library *library, const char *name)
{
    (void)library;
    (void)name;
    return NULL;
}
