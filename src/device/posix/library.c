#include "device/library.h"

#include <dlfcn.h>
#include <string.h>

drift_library *drift_library_open(const char *file, const char *package, drift_error *error)
{
    // Never unmapped: these libraries leave thread destructors and exit handlers behind.
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!library) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                   "cannot load %s: install the package %s, or your system's equivalent (%s)", file,
                   package, dlerror());
    }
    return library;
}

void drift_library_close(drift_library *library)
{
    if (library) {
        dlclose(library);
    }
}

drift_function drift_library_find(drift_library *library, const char *name)
{
    // ISO C has no cast from an object's pointer to a function's.
    const void *address = dlsym(library, name);
    drift_function function = NULL;
    memcpy(&function, &address, sizeof(function));
    return function;
}
