// WASI maps nothing, so every file is read.
#include "base/system.h"

void *drift_system_map(FILE *stream, size_t size)
{
    (void)stream;
    (void)size;
    return NULL;
}

void drift_system_unmap(void *memory, size_t size)
{
    (void)memory;
    (void)size;
}
