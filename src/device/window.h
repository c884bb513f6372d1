// A window's own data.
#ifndef DRIFT_DEVICE_WINDOW_PRIVATE_H
#define DRIFT_DEVICE_WINDOW_PRIVATE_H

#include "base/array.h"
#include "device/host.h"

typedef struct drift_seat {
    drift_pad pad;
    uint32_t source, identity; // of the pad that is here, or that last was
    bool rests_known;
    float rests[DRIFT_RAW_PAD_AXES]; // of a raw pad: 0 for a stick's axis, and else -1 or 1
} drift_seat;

struct drift_window {
    const drift_allocator *allocator;
    const drift_host_table *table;
    void *host;
    DRIFT_ARRAY(drift_event) events;
    uint32_t next_event;
    char *polled_path;
    bool held[DRIFT_MAX_PADS][DRIFT_BUTTON_COUNT]; // keys and the mouse count with the first pad
    float axes[DRIFT_MAX_PADS][DRIFT_AXIS_COUNT];
    drift_seat seats[DRIFT_MAX_PADS];
};

#endif
