// The libraries that come with the language.
#ifndef DRIFT_SCRIPT_LIBRARY_H
#define DRIFT_SCRIPT_LIBRARY_H

#include "drift/script.h"

extern const drift_script_library drs_math, drs_durations, drs_vectors, drs_texts, drs_bits;
extern const char drs_random_source[]; // random.drs, which the build embeds
extern const drift_script_library *const drs_default_libraries[];

// The std/ ones, and then the host's. NULL past the last.
const drift_script_library *drs_library_at(const drift_script_library *const *libraries,
                                           uint32_t index);
// NULL if there is none.
const drift_script_library *drs_find_library(const drift_script_library *const *libraries,
                                             const char *path);

// The one that a text argument names; or NULL, with the call's error.
const drift_schema *drs_require_component_named(drift_script_call *call, uint32_t argument);

// Defines a host function that sets one member of its result from its arguments, `a`.
#define DRS_FUNCTION(name, member, value)                                                          \
    static bool name(drift_script_call *call)                                                      \
    {                                                                                              \
        const drift_script_value *a = call->arguments;                                             \
        (void)a;                                                                                   \
        call->result.member = (value);                                                             \
        return true;                                                                               \
    }

#endif
