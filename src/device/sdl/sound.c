// Sound output through SDL, which converts it if the device has another rate or layout.
#include "device/sdl/sdl.h"
#include "device/sound_device.h"

enum {
    SIDES = 2
};

struct drift_sound_device {
    drift_sound_device_desc desc;
    drift_sdl sdl;
    SDL_AudioDeviceID id; // 0 unless it plays
};

drift_sound_device *drift_sound_device_create(const drift_sound_device_desc *desc,
                                              drift_error *error)
{
    drift_sound_device *device = drift_allocate(desc->allocator, 1, sizeof(*device));
    device->desc = *desc;
    if (!drift_sdl_load(&device->sdl, error)) {
        drift_sound_device_destroy(device);
        return NULL;
    }
    return device;
}

static void stop(drift_sound_device *device)
{
    if (device->id) {
        device->sdl.CloseAudioDevice(device->id);
    }
    device->id = 0;
}

void drift_sound_device_destroy(drift_sound_device *device)
{
    if (device) {
        stop(device);
        drift_sdl_unload(&device->sdl);
        drift_free(device->desc.allocator, device);
    }
}

static void fill(void *user, Uint8 *bytes, int size)
{
    const drift_sound_device *device = user;
    device->desc.fill(device->desc.user, (float *)bytes, (uint32_t)size / (SIDES * sizeof(float)));
}

bool drift_sound_device_start(drift_sound_device *device, drift_error *error)
{
    drift_sdl *sdl = &device->sdl;
    // Asked to open a card that is not there, ALSA fills the terminal with its complaints.
    if (!drift_sdl_start(sdl, SDL_INIT_AUDIO) || sdl->GetNumAudioDevices(0) == 0) {
        return drift_fail(error, DRIFT_ERROR_DEVICE, "this machine has no sound device");
    }
    const SDL_AudioSpec wanted = {.freq = (int)device->desc.rate,
                                  .format = AUDIO_F32SYS,
                                  .channels = SIDES,
                                  .samples = (Uint16)device->desc.frames,
                                  .callback = fill,
                                  .userdata = device};
    device->id = sdl->OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!device->id) {
        return drift_fail(error, DRIFT_ERROR_DEVICE, "the sound device cannot be opened (%s)",
                          sdl->GetError());
    }
    sdl->PauseAudioDevice(device->id, 0);
    return true;
}

bool drift_sound_device_plays(drift_sound_device *device)
{
    if (device->id && device->sdl.GetAudioDeviceStatus(device->id) == SDL_AUDIO_STOPPED) {
        stop(device);
    }
    return device->id != 0;
}
