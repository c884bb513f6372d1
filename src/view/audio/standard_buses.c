// The buses that most games want.
#include "drift/audio.h"

#define OPEN_HERTZ 20000.0f

typedef struct standard_return {
    const char *name;
    drift_insert_type type;
    float seconds;
} standard_return;

static const standard_return returns[] = {{"reverb", DRIFT_INSERT_CONVOLUTION, 2.4f},
                                          {"hall", DRIFT_INSERT_CONVOLUTION, 6},
                                          {"delay", DRIFT_INSERT_DELAY, 0.375f}};

static bool add_insert(drift_audio *audio, drift_bus bus, drift_insert_type type,
                       drift_insert_desc desc, drift_error *error)
{
    desc.type = type;
    return bus.generation && drift_bus_add_insert(audio, bus, &desc, NULL, error).generation;
}

static bool add_returns(drift_audio *audio, drift_bus music, drift_error *error)
{
    bool added = true;
    for (uint32_t i = 0; added && i < DRIFT_COUNT(returns); ++i) {
        drift_insert_desc desc = drift_insert_desc_defaults();
        desc.seconds = returns[i].seconds;
        desc.seed += i;
        const drift_bus bus = drift_bus_create(audio, returns[i].name, (drift_bus){0}, error);
        added = add_insert(audio, bus, returns[i].type, desc, error) &&
                drift_bus_set_send(audio, music, bus, 0, (drift_fade){0}, error);
    }
    return added;
}

bool drift_audio_add_standard_buses(drift_audio *audio, drift_error *error)
{
    drift_insert_desc open = drift_insert_desc_defaults();
    open.frequency = OPEN_HERTZ;
    const drift_bus filtered = drift_bus_create(audio, "main", (drift_bus){0}, error);
    if (!add_insert(audio, filtered, DRIFT_INSERT_LOW_PASS, open, error)) {
        return false;
    }
    const drift_bus music = drift_bus_create(audio, "music", filtered, error);
    drift_audio_detect_kicks(audio, music);
    return add_insert(audio, music, DRIFT_INSERT_LIFT, drift_insert_desc_defaults(), error) &&
           add_insert(audio, music, DRIFT_INSERT_SLAM, drift_insert_desc_defaults(), error) &&
           drift_bus_create(audio, "effects", filtered, error).generation &&
           add_returns(audio, music, error);
}
