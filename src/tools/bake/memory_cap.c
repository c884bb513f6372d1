#include "tools/bake/memory_cap.h"

#include "base/system.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    NAP_NANOSECONDS = 5000000,
    KIBIBYTES_IN_A_MEBIBYTE = 1024,
    LONGEST_LINE = 256,
};

struct drift_memory_cap {
    const char *name;
    uint32_t mebibytes;
    atomic_bool ended;
    drift_thread *watcher;
};

// 0 where the system does not say.
static uint64_t peak_kibibytes(void)
{
    static const char label[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "re");
    uint64_t peak = 0;
    if (!status) {
        return peak;
    }
    for (char line[LONGEST_LINE]; peak == 0 && fgets(line, sizeof(line), status);) {
        if (strncmp(line, label, strlen(label)) == 0) {
            peak = strtoull(line + strlen(label), NULL, 10);
        }
    }
    fclose(status);
    return peak;
}

static void enforce(const drift_memory_cap *cap)
{
    if (peak_kibibytes() <= (uint64_t)cap->mebibytes * KIBIBYTES_IN_A_MEBIBYTE) {
        return;
    }
    // The lock is kept, so that this is the last line.
    flockfile(stderr);
    fputs(isatty(STDERR_FILENO) ? "\r\033[K" : "", stderr);
    drift_report(NULL, DRIFT_LOG_ERROR,
                 "%s: it needs over %u MiB of memory, which is the limit; if it is not damaged, "
                 "give `drift bake` a larger --max-memory",
                 cap->name, cap->mebibytes);
    _exit(EXIT_FAILURE);
}

static void watch(void *user)
{
    const drift_memory_cap *cap = user;
    while (!atomic_load(&cap->ended)) {
        enforce(cap);
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    }
}

drift_memory_cap *drift_memory_cap_start(const char *name, uint32_t mebibytes)
{
    drift_memory_cap *cap = drift_allocate(NULL, 1, sizeof(*cap));
    cap->name = name;
    cap->mebibytes = mebibytes;
    cap->watcher = drift_thread_start(NULL, watch, cap);
    return cap;
}

void drift_memory_cap_end(drift_memory_cap *cap)
{
    if (!cap) {
        return;
    }
    atomic_store(&cap->ended, true);
    if (cap->watcher) {
        drift_thread_join(NULL, cap->watcher);
    }
    enforce(cap);
    drift_free(NULL, cap);
}
