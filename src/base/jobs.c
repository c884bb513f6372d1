#include "drift/jobs.h"
#include "drift/math.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    CACHE_LINE = 64,
    // A tick is many short loops back to back, and waking a sleeper costs more than one of them.
    SPINS_BEFORE_YIELDING = 256,
    SPINS_BEFORE_SLEEPING = 512,
};

typedef struct worker {
    drift_jobs *jobs;
    pthread_t thread;
    uint32_t index;
} worker;

typedef struct loop {
    drift_job *job;
    void *user;
    uint32_t count, grain, runs;
} loop;

struct drift_jobs {
    // A thread reads `current` only after claiming a run, and it cannot change until that is done.
    loop current;
    atomic_uint unclaimed_runs;
    char apart[CACHE_LINE];
    atomic_uint finished_runs;
    atomic_uint sleepers;
    atomic_bool stopping;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    const drift_allocator *allocator;
    uint32_t threads;
    worker workers[DRIFT_MAX_THREADS];
};

static void do_run(const loop *work, uint32_t run, uint32_t thread)
{
    const uint32_t begin = run * work->grain;
    work->job(work->user, begin, begin + drift_min_u32(work->grain, work->count - begin), thread);
}

static bool claim_and_do_run(drift_jobs *jobs, uint32_t thread)
{
    unsigned left = atomic_load(&jobs->unclaimed_runs);
    while (left > 0) {
        if (atomic_compare_exchange_weak(&jobs->unclaimed_runs, &left, left - 1)) {
            do_run(&jobs->current, jobs->current.runs - left, thread);
            atomic_fetch_add(&jobs->finished_runs, 1);
            return true;
        }
    }
    return false;
}

static void idle(uint32_t spins)
{
    if (spins >= SPINS_BEFORE_YIELDING) {
        sched_yield();
        return;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

static void sleep_until_work(drift_jobs *jobs)
{
    pthread_mutex_lock(&jobs->mutex);
    atomic_fetch_add(&jobs->sleepers, 1);
    while (atomic_load(&jobs->unclaimed_runs) == 0 && !atomic_load(&jobs->stopping)) {
        pthread_cond_wait(&jobs->wake, &jobs->mutex);
    }
    atomic_fetch_sub(&jobs->sleepers, 1);
    pthread_mutex_unlock(&jobs->mutex);
}

static void wake_sleepers(drift_jobs *jobs)
{
    if (atomic_load(&jobs->sleepers) > 0) {
        pthread_mutex_lock(&jobs->mutex);
        pthread_cond_broadcast(&jobs->wake);
        pthread_mutex_unlock(&jobs->mutex);
    }
}

static void *work(void *argument)
{
    const worker *self = argument;
    uint32_t spins = 0;
    while (!atomic_load(&self->jobs->stopping)) {
        if (claim_and_do_run(self->jobs, self->index)) {
            spins = 0;
        } else if (spins < SPINS_BEFORE_SLEEPING) {
            idle(spins++);
        } else {
            sleep_until_work(self->jobs);
            spins = 0;
        }
    }
    return NULL;
}

// By affinity, which respects a container's share of the machine.
static uint32_t processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}

drift_jobs *drift_jobs_create(const drift_allocator *allocator, uint32_t threads)
{
    drift_jobs *jobs = drift_allocate(allocator, 1, sizeof(*jobs));
    jobs->allocator = allocator;
    pthread_mutex_init(&jobs->mutex, NULL);
    pthread_cond_init(&jobs->wake, NULL);

    const uint32_t wanted = drift_min_u32(threads ? threads : processor_count(), DRIFT_MAX_THREADS);
    for (jobs->threads = 1; jobs->threads < wanted; ++jobs->threads) {
        worker *added = &jobs->workers[jobs->threads];
        *added = (worker){.jobs = jobs, .index = jobs->threads};
        if (pthread_create(&added->thread, NULL, work, added) != 0) {
            break;
        }
    }
    return jobs;
}

void drift_jobs_destroy(drift_jobs *jobs)
{
    if (!jobs) {
        return;
    }
    atomic_store(&jobs->stopping, true);
    wake_sleepers(jobs);
    for (uint32_t i = 1; i < jobs->threads; ++i) {
        pthread_join(jobs->workers[i].thread, NULL);
    }
    pthread_cond_destroy(&jobs->wake);
    pthread_mutex_destroy(&jobs->mutex);
    drift_free(jobs->allocator, jobs);
}

uint32_t drift_jobs_threads(const drift_jobs *jobs)
{
    return jobs ? jobs->threads : 1;
}

void drift_jobs_for(drift_jobs *jobs, uint32_t count, uint32_t grain, drift_job *job, void *user)
{
    grain = drift_max_u32(grain, 1);
    const loop wanted = {job, user, count, grain, count / grain + (count % grain != 0)};
    if (drift_jobs_threads(jobs) == 1 || wanted.runs <= 1) {
        for (uint32_t run = 0; run < wanted.runs; ++run) {
            do_run(&wanted, run, 0);
        }
        return;
    }
    jobs->current = wanted;
    atomic_store(&jobs->finished_runs, 0);
    atomic_store(&jobs->unclaimed_runs, wanted.runs);
    wake_sleepers(jobs);

    uint32_t spins = 0;
    while (atomic_load(&jobs->finished_runs) < wanted.runs) {
        if (!claim_and_do_run(jobs, 0)) {
            idle(spins++);
        }
    }
}
