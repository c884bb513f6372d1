// System libraries that are loaded at run time, so that a program starts without them.
#ifndef DRIFT_DEVICE_LIBRARY_H
#define DRIFT_DEVICE_LIBRARY_H

#include "drift/base.h"

typedef struct drift_library drift_library;
typedef void (*drift_function)(void);

// `package` is the one to name if the library is missing.
drift_library *drift_library_open(const char *file, const char *package, drift_error *error);
// NULL is ignored.
void drift_library_close(drift_library *library);
// NULL if there is no such function.
drift_function drift_library_find(drift_library *library, const char *name);

#endif
