// The buses that most games want.
#include "view/audio/standard_buses.h"

static bool add(drift_audio *audio, const drift_standard_bus *standard, drift_error *error)
{
    const drift_bus bus =
        drift_bus_create(audio, standard->name, drift_bus_find(audio, standard->parent), error);
    bool added = bus.generation;
    for (uint32_t i = 0; added && i < standard->insert_count; ++i) {
        const drift_insert_desc desc = drift_standard_insert(standard, i);
        added = drift_bus_add_insert(audio, bus, &desc, NULL, error).generation;
    }
    return added &&
           (!standard->sender || drift_bus_set_send(audio, drift_bus_find(audio, standard->sender),
                                                    bus, 0, (drift_fade){0}, error));
}

bool drift_audio_add_standard_buses(drift_audio *audio, drift_error *error)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(drift_standard_buses); ++i) {
        if (!add(audio, &drift_standard_buses[i], error)) {
            return false;
        }
    }
    drift_audio_detect_kicks(audio, drift_bus_find(audio, "music"));
    return true;
}
