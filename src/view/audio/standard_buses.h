// What the standard buses are, each after its parent.
#ifndef DRIFT_AUDIO_STANDARD_BUSES_H
#define DRIFT_AUDIO_STANDARD_BUSES_H

#include "drift/audio.h"

typedef struct drift_standard_bus {
    const char *name, *parent;
    const char *sender; // that has a send of 0 to it; or NULL
    uint32_t insert_count;
    drift_insert_type inserts[2];
    float frequency, seconds; // of those; 0 leaves the default
    uint32_t seed;            // likewise
} drift_standard_bus;

static const drift_standard_bus drift_standard_buses[] = {
    {"main", "master", NULL, 1, {DRIFT_INSERT_LOW_PASS}, .frequency = 20000},
    {"music", "main", NULL, 2, .inserts = {DRIFT_INSERT_LIFT, DRIFT_INSERT_SLAM}},
    {"effects", "main", .sender = NULL},
    {"reverb", "master", "music", 1, {DRIFT_INSERT_CONVOLUTION}, .seconds = 2.4f},
    {"hall", "master", "music", 1, {DRIFT_INSERT_CONVOLUTION}, .seconds = 6, .seed = 2},
    {"delay", "master", "music", 1, {DRIFT_INSERT_DELAY}, .seconds = 0.375f},
};

static inline drift_insert_desc drift_standard_insert(const drift_standard_bus *bus, uint32_t index)
{
    drift_insert_desc desc = drift_insert_desc_defaults();
    desc.type = bus->inserts[index];
    desc.frequency = bus->frequency > 0 ? bus->frequency : desc.frequency;
    desc.seconds = bus->seconds > 0 ? bus->seconds : desc.seconds;
    desc.seed = bus->seed > 0 ? bus->seed : desc.seed;
    return desc;
}

#endif
