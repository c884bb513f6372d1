// drift/light_profile.h: how bright a real lamp is in each direction, from an IES LM-63 file.
#ifndef DRIFT_LIGHT_PROFILE_H
#define DRIFT_LIGHT_PROFILE_H

#include "drift/base.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_LIGHT_PROFILE_MAX_SIZE = 16 << 20, // bytes in a file
    DRIFT_LIGHT_PROFILE_MAX_ANGLES = 4096,   // vertical, and as many horizontal
};

typedef struct drift_light_profile drift_light_profile;

// Reads any edition from 1986 to 2019, of type A, B or C. The lamp is taken as it was measured, so
// tilt factors are passed over. `path` is only for messages, and `bytes` is not kept. A refusal
// gives NULL.
drift_light_profile *drift_light_profile_read(const char *path, const void *bytes, size_t size,
                                              const drift_allocator *allocator, drift_error *error);
drift_light_profile *drift_light_profile_load(const char *path, const drift_allocator *allocator,
                                              drift_error *error);
// NULL is ignored.
void drift_light_profile_destroy(drift_light_profile *profile);

// In candela, with the file's multipliers applied. Always above 0.
float drift_light_profile_peak(const drift_light_profile *profile);
// `vertical` runs from 0, straight down and the way the lamp points, to pi. `horizontal` runs
// counter-clockwise seen from above, and wraps. The result is linear between the file's angles,
// and 0 beyond them. A beam of type A or B points at vertical 0, with its top toward horizontal 0
// and its right toward 3 pi / 2.
float drift_light_profile_candela(const drift_light_profile *profile, float vertical,
                                  float horizontal);

DRIFT_END_DECLARATIONS
#endif
