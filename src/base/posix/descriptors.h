// What the files that open descriptors share.
#ifndef DRIFT_BASE_POSIX_DESCRIPTORS_H
#define DRIFT_BASE_POSIX_DESCRIPTORS_H

#include <stdio.h>
#include <unistd.h>

// Less the user's mask.
enum {
    DRIFT_EVERYONE_MAY_READ_AND_WRITE = 0666,
    DRIFT_EVERYONE_MAY_ENTER = 0777,
};

// Takes over the descriptor, which may be the -1 of a failed call.
static inline FILE *drift_stream_of(int descriptor, const char *mode)
{
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, mode) : NULL;
    if (descriptor >= 0 && !stream) {
        close(descriptor);
    }
    return stream;
}

#endif
