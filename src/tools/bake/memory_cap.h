// Ends the program, with a message, once it has used more memory than it may.
//
// It watches what is resident. A limit on addresses would count threads' stacks and a sanitizer's
// shadow, which are mostly never touched, and would pass to a child such as Blender.
#ifndef DRIFT_TOOLS_BAKE_MEMORY_CAP_H
#define DRIFT_TOOLS_BAKE_MEMORY_CAP_H

#include "drift/base.h"

typedef struct drift_memory_cap drift_memory_cap;

// `name` is for the message, and is not copied.
drift_memory_cap *drift_memory_cap_start(const char *name, uint32_t mebibytes);
// Looks once more, and frees it. Do this before writing, so that no file is left in part. NULL is
// ignored.
void drift_memory_cap_end(drift_memory_cap *cap);

#endif
