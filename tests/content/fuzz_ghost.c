#include "base/archive.h"
#include "lap.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

// Whatever was read is allowed by the schema, and can be written and read again.
static void check(drift_ghost *ghost)
{
    const uint32_t length = drift_ghost_length(ghost);
    for (uint32_t tick = 0; tick < length; ++tick) {
        lap values;
        drift_ghost_sample(ghost, tick + 0.5, &values);
        if (!drift_schema_check(&lap_schema, &values, NULL)) {
            abort();
        }
    }
    drift_data file = drift_ghost_write(ghost, NULL);
    if (!drift_ghost_read(ghost, "written", file.bytes, file.size, NULL) ||
        drift_ghost_length(ghost) != length) {
        abort();
    }
    drift_data_release(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *sealed = memcpy(drift_allocate(NULL, size, 1), data, size);
    drift_archive_seal(sealed, size);
    drift_ghost *ghost = drift_ghost_create(NULL, &lap_schema, 0, NULL);
    drift_error error;
    drift_ghost_read(ghost, "fuzz", data, size, &error);
    if (drift_ghost_read(ghost, "fuzz", sealed, size, &error)) {
        check(ghost);
    }
    drift_ghost_destroy(ghost);
    drift_free(NULL, sealed);
    return 0;
}
