// A headless build has no sound device.
#include "device/sound_device.h"

drift_sound_device *drift_sound_device_create(const drift_sound_device_desc *desc,
                                              drift_error *error)
{
    (void)desc;
    drift_sound_device_start(NULL, error);
    return NULL;
}

void drift_sound_device_destroy(drift_sound_device *device)
{
    (void)device;
}

bool drift_sound_device_start(drift_sound_device *device, drift_error *error)
{
    (void)device;
    return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "this build is headless");
}

bool drift_sound_device_plays(drift_sound_device *device)
{
    (void)device;
    return false;
}
