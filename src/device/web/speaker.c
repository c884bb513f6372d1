// A speaker in a browser, whose program runs in an AudioWorklet. The page's side is page/sound.js.
#include "device/speaker.h"

#include "device/web/imports.h"

enum {
    BURST_FRAMES = 1024 // a browser may ask for several blocks together
};

// As the page numbers them.
static const char *const silences[] = {NULL, "the browser waits for a click, a touch or a key",
                                       "this browser has no Web Audio"};

struct drift_speaker {
    drift_speaker_desc desc;
    drift_parcel *done;
    drift_parcel *awaited, **last_awaited; // the earliest first
};

// In the worklet's instance.
typedef struct listener {
    const drift_speaker_program *program;
    drift_parcel *state;
    drift_parcel *let_go, *answer;
    float values[2 * BURST_FRAMES];
} listener;

typedef void *room_maker(size_t size);
typedef listener *starter(const drift_speaker_program *program, drift_parcel *state);
typedef size_t receiver(listener *self, drift_parcel *parcel);
typedef drift_parcel *answerer(listener *self);
typedef float *renderer(listener *self, uint32_t frames);

DRIFT_IMPORT("sound", "open")
void drift_page_open_sound(drift_speaker *speaker, uint32_t rate, const drift_speaker_program *,
                           room_maker *, starter *, receiver *, answerer *, renderer *);
// The first is the state. `size` bytes are copied into `room`.
DRIFT_IMPORT("sound", "send")
void drift_page_send_sound(drift_speaker *speaker, const void *bytes, size_t size, size_t room);
// Copies out the next answer; false if there is none, or `bytes` is NULL.
DRIFT_IMPORT("sound", "poll") bool drift_page_poll_sound(drift_speaker *speaker, void *bytes);
DRIFT_IMPORT("sound", "silence") uint32_t drift_page_sound_silence(const drift_speaker *speaker);
DRIFT_IMPORT("sound", "latency") uint32_t drift_page_sound_latency(const drift_speaker *speaker);
DRIFT_IMPORT("sound", "close") void drift_page_close_sound(drift_speaker *speaker);

// These five run in the worklet. Memory comes and goes there only with messages, between blocks.
static void *make_room(size_t size)
{
    return drift_allocate(NULL, size, 1);
}

static listener *start(const drift_speaker_program *program, drift_parcel *state)
{
    listener *self = make_room(sizeof(*self));
    self->program = program;
    self->state = state;
    return self;
}

// Returns the size of the first answer that it has brought; or 0. With no parcel, of the next.
static size_t receive(listener *self, drift_parcel *parcel)
{
    drift_free(NULL, self->answer);
    self->answer = NULL;
    if (parcel) {
        self->let_go = self->program->receive(drift_parcel_bytes(self->state), parcel);
    }
    while (self->let_go) {
        drift_parcel *each = self->let_go;
        self->let_go = each->next;
        if (each->answered) {
            self->answer = each;
            return sizeof(*each) + each->size;
        }
        drift_free(NULL, each);
    }
    return 0;
}

static drift_parcel *answer(listener *self)
{
    return self->answer;
}

static float *render(listener *self, uint32_t frames)
{
    self->program->render(drift_parcel_bytes(self->state), self->values, frames);
    return self->values;
}

static void copy_over(drift_speaker *speaker, const drift_parcel *parcel)
{
    drift_page_send_sound(speaker, parcel, sizeof(*parcel) + parcel->size,
                          sizeof(*parcel) + parcel->room);
}

drift_speaker *drift_speaker_open(const drift_speaker_desc *desc)
{
    drift_speaker *speaker = drift_allocate(desc->allocator, 1, sizeof(*speaker));
    speaker->desc = *desc;
    speaker->last_awaited = &speaker->awaited;
    drift_page_open_sound(speaker, desc->rate, desc->program, make_room, start, receive, answer,
                          render);
    copy_over(speaker, desc->state);
    return speaker;
}

drift_parcel *drift_speaker_close(drift_speaker *speaker)
{
    drift_page_close_sound(speaker);
    *speaker->last_awaited = speaker->done;
    drift_parcel *left = speaker->awaited;
    drift_free(speaker->desc.allocator, speaker);
    return left;
}

void drift_speaker_send(drift_speaker *speaker, drift_parcel *parcel)
{
    copy_over(speaker, parcel);
    if (parcel->answered) {
        parcel->next = NULL;
        *speaker->last_awaited = parcel;
        speaker->last_awaited = &parcel->next;
    } else {
        parcel->next = speaker->done;
        speaker->done = parcel;
    }
}

drift_parcel *drift_speaker_poll(drift_speaker *speaker)
{
    drift_parcel *back = speaker->done;
    drift_parcel **last = &back;
    speaker->done = NULL;
    while (*last) {
        last = &(*last)->next;
    }
    for (;;) {
        drift_parcel *parcel = speaker->awaited;
        drift_parcel *next = parcel ? parcel->next : NULL;
        if (!drift_page_poll_sound(speaker, parcel) || !parcel) {
            break;
        }
        speaker->awaited = next;
        parcel->next = NULL;
        *last = parcel;
        last = &parcel->next;
    }
    speaker->last_awaited = speaker->awaited ? speaker->last_awaited : &speaker->awaited;
    return back;
}

drift_speaker_status drift_speaker_get_status(const drift_speaker *speaker)
{
    return (drift_speaker_status){silences[drift_page_sound_silence(speaker)],
                                  drift_page_sound_latency(speaker), BURST_FRAMES};
}
