// Sound output: a program that runs on the audio thread, and the parcels that go to it and back.
//
// Natively a parcel changes hands. In a browser the program runs in an AudioWorklet, in another
// instance, and gets a copy; so a parcel points only to functions and constants.
#ifndef DRIFT_DEVICE_SPEAKER_H
#define DRIFT_DEVICE_SPEAKER_H

#include "drift/base.h"

// The most seconds that a poll runs the program for while no device plays. The page has it too.
#define DRIFT_LONGEST_CATCH_UP 0.25

// Its bytes follow it.
typedef struct drift_parcel {
    _Alignas(16) struct drift_parcel *next; // for whoever holds it
    uint32_t room;                          // in bytes
    uint32_t size;  // of the first bytes, which alone are copied; in a copy the rest are zero
    uint32_t label; // for the sender and the program
    // True: it comes back once the program has let go of it, with the `size` bytes that were left
    // in it; the program lets go of these in their order. False: it comes back as soon as the
    // program has no more need of this very memory.
    bool answered;
} drift_parcel;

static inline void *drift_parcel_bytes(drift_parcel *parcel)
{
    return parcel + 1;
}

// Of a list, which may be empty.
static inline void drift_parcels_free(const drift_allocator *allocator, drift_parcel *first)
{
    while (first) {
        drift_parcel *next = first->next;
        drift_free(allocator, first);
        first = next;
    }
}

// Neither function may lock or allocate. `state` is the bytes of the first parcel.
typedef struct drift_speaker_program {
    // It has the parcel until it returns that, now or later, in the list of those that it lets go.
    drift_parcel *(*receive)(void *state, drift_parcel *parcel);
    // Left and right, for any number of frames.
    void (*render)(void *state, float *values, uint32_t frames);
} drift_speaker_program;

typedef struct drift_speaker_desc {
    const drift_allocator *allocator;
    const drift_logger *logger;
    const drift_speaker_program *program; // a constant
    drift_parcel *state;                  // yours to free once the speaker is closed
    uint32_t rate;
} drift_speaker_desc;

typedef struct drift_speaker_status {
    const char *silence; // why no device plays; or NULL
    uint32_t latency;    // frames from rendering to hearing
    uint32_t burst;      // the most frames that are rendered with no look for parcels
} drift_speaker_status;

typedef struct drift_speaker drift_speaker;

// It never fails. While no device plays, the program is run against the clock and its sound is
// dropped, so nothing piles up; and a device is looked for now and then.
drift_speaker *drift_speaker_open(const drift_speaker_desc *desc);
// Returns the list of all parcels that have not come back, but for those that `state` holds.
drift_parcel *drift_speaker_close(drift_speaker *speaker);
// They arrive in order. It never waits.
void drift_speaker_send(drift_speaker *speaker, drift_parcel *parcel);
// Call it often. Returns the list of those that have come back, with the answered ones in order.
drift_parcel *drift_speaker_poll(drift_speaker *speaker);
drift_speaker_status drift_speaker_get_status(const drift_speaker *speaker);

#endif
