#include "sim/script/library/library.h"

#include <string.h>

static const drift_script_library core = {.path = "std/core"};
static const drift_script_library result = {.path = "std/result"};
static const drift_script_library *const standard[] = {
    &drs_math, &drs_durations, &drs_vectors, &drs_texts, &drs_bits, &core, &result};

const drift_script_library *const drs_default_libraries[] = {
    &drift_script_ecs, &drift_script_random, &drift_script_time, NULL};

const drift_script_library *drs_library_at(const drift_script_library *const *libraries,
                                           uint32_t index)
{
    return index < DRIFT_COUNT(standard) ? standard[index]
           : libraries                   ? libraries[index - DRIFT_COUNT(standard)]
                                         : NULL;
}

const drift_script_library *drs_find_library(const drift_script_library *const *libraries,
                                             const char *path)
{
    uint32_t index = 0;
    while (drs_library_at(libraries, index) &&
           strcmp(drs_library_at(libraries, index)->path, path) != 0) {
        ++index;
    }
    return drs_library_at(libraries, index);
}
