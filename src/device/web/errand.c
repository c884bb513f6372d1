// Errands in a browser. Every instance of a program has the same function pointers, so the page can
// hand these to a worker's; its side is page/errands.js.
#include "drift/errand.h"

#include "base/text.h"
#include "device/web/imports.h"

enum {
    PENDING = -1,
    NO_WORKER = -2,
};

struct drift_errand {
    drift_errand_work *work;
    drift_buffer message;
};

typedef void *room_maker(size_t size);
typedef drift_data *server(drift_errand_work *work, void *message, size_t size);
typedef void sweeper(drift_data *reply);

DRIFT_IMPORT("errands", "start")
void drift_page_start_errand(drift_errand *errand, const void *message, size_t size,
                             drift_errand_work *work, room_maker *, server *, sweeper *);
// The size of the reply, or one of the two above.
DRIFT_IMPORT("errands", "poll") int32_t drift_page_poll_errand(drift_errand *errand);
// Copies out any reply, unless `bytes` is NULL, and forgets the errand.
DRIFT_IMPORT("errands", "finish") void drift_page_finish_errand(drift_errand *errand, void *bytes);

// These three run in the worker.
static void *make_room(size_t size)
{
    return drift_allocate(NULL, size + 1, 1);
}

static drift_data *serve(drift_errand_work *work, void *message, size_t size)
{
    drift_data *reply = drift_allocate(NULL, 1, sizeof(*reply));
    *reply = work(message, size);
    drift_free(NULL, message);
    return reply;
}

static void sweep(drift_data *reply)
{
    drift_data_release(reply);
    drift_free(NULL, reply);
}

drift_errand *drift_errand_start(drift_errand_work *work, const void *message, size_t size)
{
    drift_errand *errand = drift_allocate(NULL, 1, sizeof(*errand));
    errand->work = work;
    drift_buffer_append(&errand->message, message, size);
    drift_page_start_errand(errand, message, size, work, make_room, serve, sweep);
    return errand;
}

bool drift_errand_poll(drift_errand *errand, drift_data *reply)
{
    const int32_t size = drift_page_poll_errand(errand);
    if (size == PENDING) {
        return false;
    }
    if (size == NO_WORKER) {
        *reply = errand->work(errand->message.bytes, errand->message.size);
    } else {
        *reply = (drift_data){make_room((size_t)size), (size_t)size, NULL};
        drift_page_finish_errand(errand, reply->bytes);
    }
    drift_errand_cancel(errand);
    return true;
}

void drift_errand_cancel(drift_errand *errand)
{
    if (errand) {
        drift_page_finish_errand(errand, NULL);
        drift_buffer_release(&errand->message);
        drift_free(NULL, errand);
    }
}
