// Errands outside a browser: a thread for each.
#include "drift/errand.h"

#include "base/system.h"

#include <stdatomic.h>

struct drift_errand {
    drift_errand_work *work;
    drift_buffer message;
    drift_data reply;
    drift_thread *thread;
    atomic_bool done;
};

static void run(void *user)
{
    drift_errand *errand = user;
    errand->reply = errand->work(errand->message.bytes, errand->message.size);
    atomic_store(&errand->done, true);
}

drift_errand *drift_errand_start(drift_errand_work *work, const void *message, size_t size)
{
    drift_errand *errand = drift_allocate(NULL, 1, sizeof(*errand));
    errand->work = work;
    drift_buffer_append(&errand->message, message, size);
    errand->thread = drift_thread_start(NULL, run, errand);
    return errand;
}

bool drift_errand_poll(drift_errand *errand, drift_data *reply)
{
    if (!errand->thread) {
        run(errand);
    }
    if (!atomic_load(&errand->done)) {
        return false;
    }
    *reply = errand->reply;
    errand->reply = (drift_data){0};
    drift_errand_cancel(errand);
    return true;
}

void drift_errand_cancel(drift_errand *errand)
{
    if (!errand) {
        return;
    }
    if (errand->thread) {
        drift_thread_join(NULL, errand->thread);
    }
    drift_data_release(&errand->reply);
    drift_buffer_release(&errand->message);
    drift_free(NULL, errand);
}
