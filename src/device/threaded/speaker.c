// A speaker whose program shares memory with its game. Parcels cross in two lists, with no lock.
#include "device/speaker.h"

#include "device/sound_device.h"
#include "drift/math.h"
#include "drift/window.h"

#include <stdatomic.h>

#define FIRST_RETRY_SECONDS 1.0
#define LAST_RETRY_SECONDS 8.0

enum {
    BURST_FRAMES = 512
};

// The newest is first.
typedef _Atomic(drift_parcel *) crossing;

struct drift_speaker {
    drift_speaker_desc desc;
    crossing sent, returned;
    drift_sound_device *device; // may be NULL
    bool plays;
    drift_error silence;
    double run_until, next_try, retry_seconds; // by the clock
};

static void put(crossing *list, drift_parcel *parcel)
{
    drift_parcel *first = atomic_load(list);
    do {
        parcel->next = first;
    } while (!atomic_compare_exchange_weak(list, &first, parcel));
}

// The earliest first, and then `rest`.
static drift_parcel *take_all(crossing *list, drift_parcel *rest)
{
    for (drift_parcel *each = atomic_exchange(list, NULL), *next; each; each = next) {
        next = each->next;
        each->next = rest;
        rest = each;
    }
    return rest;
}

static void take_parcels(drift_speaker *speaker)
{
    void *state = drift_parcel_bytes(speaker->desc.state);
    for (drift_parcel *each = take_all(&speaker->sent, NULL), *next; each; each = next) {
        next = each->next;
        for (drift_parcel *done = speaker->desc.program->receive(state, each), *more; done;
             done = more) {
            more = done->next;
            put(&speaker->returned, done);
        }
    }
}

static void fill(void *user, float *values, uint32_t frames)
{
    drift_speaker *speaker = user;
    take_parcels(speaker);
    speaker->desc.program->render(drift_parcel_bytes(speaker->desc.state), values, frames);
}

static void try_device(drift_speaker *speaker)
{
    speaker->plays = drift_sound_device_start(speaker->device, &speaker->silence);
    speaker->next_try = drift_clock_seconds() + speaker->retry_seconds;
    speaker->retry_seconds =
        speaker->plays ? FIRST_RETRY_SECONDS : fmin(2 * speaker->retry_seconds, LAST_RETRY_SECONDS);
}

static void report_silence(const drift_speaker *speaker)
{
    drift_report(speaker->desc.logger, DRIFT_LOG_INFO, "There is no sound: %s.",
                 speaker->silence.message);
}

drift_speaker *drift_speaker_open(const drift_speaker_desc *desc)
{
    drift_speaker *speaker = drift_allocate(desc->allocator, 1, sizeof(*speaker));
    speaker->desc = *desc;
    speaker->retry_seconds = FIRST_RETRY_SECONDS;
    speaker->device = drift_sound_device_create(
        &(drift_sound_device_desc){desc->allocator, desc->rate, BURST_FRAMES, fill, speaker},
        &speaker->silence);
    if (speaker->device) {
        try_device(speaker);
    }
    if (!speaker->plays) {
        report_silence(speaker);
    }
    speaker->run_until = drift_clock_seconds();
    return speaker;
}

drift_parcel *drift_speaker_close(drift_speaker *speaker)
{
    drift_sound_device_destroy(speaker->device);
    drift_parcel *left = take_all(&speaker->returned, take_all(&speaker->sent, NULL));
    drift_free(speaker->desc.allocator, speaker);
    return left;
}

void drift_speaker_send(drift_speaker *speaker, drift_parcel *parcel)
{
    put(&speaker->sent, parcel);
}

static void run_unheard(drift_speaker *speaker, double now)
{
    const double burst_seconds = (double)BURST_FRAMES / speaker->desc.rate;
    float dropped[2 * BURST_FRAMES];
    take_parcels(speaker);
    speaker->run_until = fmax(speaker->run_until, now - DRIFT_LONGEST_CATCH_UP);
    while (speaker->run_until < now) {
        fill(speaker, dropped, BURST_FRAMES);
        speaker->run_until += burst_seconds;
    }
}

drift_parcel *drift_speaker_poll(drift_speaker *speaker)
{
    const double now = drift_clock_seconds();
    if (speaker->plays && !drift_sound_device_plays(speaker->device)) {
        speaker->plays = false;
        speaker->run_until = now;
        drift_fail(&speaker->silence, DRIFT_ERROR_DEVICE, "its device has been unplugged");
        report_silence(speaker);
    } else if (!speaker->plays && speaker->device && now >= speaker->next_try) {
        try_device(speaker);
    }
    if (!speaker->plays) {
        run_unheard(speaker, now);
    }
    return take_all(&speaker->returned, NULL);
}

drift_speaker_status drift_speaker_get_status(const drift_speaker *speaker)
{
    // One burst plays while the next is filled.
    return (drift_speaker_status){speaker->plays ? NULL : speaker->silence.message,
                                  speaker->plays ? 2 * BURST_FRAMES : 0, BURST_FRAMES};
}
