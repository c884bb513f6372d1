#include "base/system.h"

#include <io.h>
#include <windows.h>

void *drift_system_map(FILE *stream, size_t size)
{
    HANDLE file = (HANDLE)_get_osfhandle(_fileno(stream));
    HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_WRITECOPY, 0, 0, NULL);
    if (!mapping) {
        return NULL;
    }
    void *memory = MapViewOfFile(mapping, FILE_MAP_COPY, 0, 0, size);
    CloseHandle(mapping);
    return memory;
}

void drift_system_unmap(void *memory, size_t size)
{
    (void)size;
    UnmapViewOfFile(memory);
}
