// drift/jobs.h: a pool of threads that shares out loops.
#ifndef DRIFT_JOBS_H
#define DRIFT_JOBS_H

#include "drift/base.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_jobs drift_jobs;

enum {
    DRIFT_MAX_THREADS = 64
};

// `threads` counts the caller's own; 0 means one for each processor. If the system grants fewer,
// the pool has fewer. Wherever a pool is asked for, NULL does the work on the calling thread.
drift_jobs *drift_jobs_create(const drift_allocator *allocator, uint32_t threads);
void drift_jobs_destroy(drift_jobs *jobs);
uint32_t drift_jobs_threads(const drift_jobs *jobs);

typedef struct drift_jobs_report {
    uint32_t asked;        // with 0 counted as one for each processor
    uint32_t started;      // as drift_jobs_threads()
    uint32_t running;      // at once: no more than there are processors
    const char *shortfall; // why fewer run than were asked for; NULL if all do
} drift_jobs_report;
drift_jobs_report drift_jobs_get_report(const drift_jobs *jobs);

// Does items [begin, end). `thread` is below drift_jobs_threads(), for choosing scratch memory.
typedef void drift_job(void *user, uint32_t begin, uint32_t end, uint32_t thread);

// Calls `job` on runs of `grain` items (the last may be shorter) until all `count` are done, and
// then returns. The runs are the same whatever the number of threads, so results kept by
// `begin / grain` merge in a fixed order. Allocates nothing. A job must not start another loop
// on the same pool, and only one thread at a time may call this.
void drift_jobs_for(drift_jobs *jobs, uint32_t count, uint32_t grain, drift_job *job, void *user);

DRIFT_END_DECLARATIONS
#endif
