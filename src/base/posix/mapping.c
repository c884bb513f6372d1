#include "base/system.h"

#include <sys/mman.h>

void *drift_system_map(FILE *stream, size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, fileno(stream), 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void drift_system_unmap(void *memory, size_t size)
{
    munmap(memory, size);
}
