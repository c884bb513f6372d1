// The system's sound output, as a native speaker uses it.
#ifndef DRIFT_DEVICE_SOUND_DEVICE_H
#define DRIFT_DEVICE_SOUND_DEVICE_H

#include "drift/base.h"

typedef struct drift_sound_device drift_sound_device;

typedef struct drift_sound_device_desc {
    const drift_allocator *allocator;
    uint32_t rate, frames; // the second in each call
    // On the device's own thread: left and right.
    void (*fill)(void *user, float *values, uint32_t frames);
    void *user;
} drift_sound_device_desc;

// NULL if this program can never have one.
drift_sound_device *drift_sound_device_create(const drift_sound_device_desc *desc,
                                              drift_error *error);
// NULL is ignored.
void drift_sound_device_destroy(drift_sound_device *device);
// On whatever is now the usual output.
bool drift_sound_device_start(drift_sound_device *device, drift_error *error);
// False once it has been unplugged. `fill` has then been called for the last time.
bool drift_sound_device_plays(drift_sound_device *device);

#endif
