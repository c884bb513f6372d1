// drift/errand.h: work done in the background, such as decoding a picture.
//
// An errand takes a message and gives a reply, and shares no memory with its caller: natively it
// has a thread, and in a browser it runs in a Web Worker, in another instance of the program. So it
// may use no file, window, global or pointer from its message. With no thread or worker to be had,
// it is done at its first poll.
#ifndef DRIFT_ERRAND_H
#define DRIFT_ERRAND_H

#include "drift/base.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_errand drift_errand;
// The reply's bytes come from the NULL allocator.
typedef drift_data drift_errand_work(const void *message, size_t size);

// The message is copied.
drift_errand *drift_errand_start(drift_errand_work *work, const void *message, size_t size);
// True once it is done: the caller then owns the reply, and the errand is freed.
bool drift_errand_poll(drift_errand *errand, drift_data *reply);
// Frees one whose reply is not wanted. Natively that waits for it. NULL is ignored.
void drift_errand_cancel(drift_errand *errand);

DRIFT_END_DECLARATIONS
#endif
