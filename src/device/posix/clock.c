#include "drift/window.h"

#include <errno.h>
#include <time.h>

static const double nanoseconds_a_second = 1e9;
static const double longest_sleep = 1e9;

double drift_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / nanoseconds_a_second;
}

void drift_clock_sleep(double seconds)
{
    if (!(seconds > 0)) {
        return;
    }
    seconds = seconds < longest_sleep ? seconds : longest_sleep;
    struct timespec left = {.tv_sec = (time_t)seconds};
    left.tv_nsec = (long)((seconds - (double)left.tv_sec) * nanoseconds_a_second);
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
        // A signal that did not end the program must not shorten the sleep.
    }
}
