#include "drift/jobs.h"

#include "base/system.h"
#include "drift/math.h"

#include <stdatomic.h>

enum {
    CACHE_LINE = 64,
    // A tick is many short loops back to back, and waking a sleeper costs more than one of them.
    SPINS_BEFORE_YIELDING = 2048,
    SPINS_BEFORE_SLEEPING = 2304,
};

typedef struct worker {
    drift_jobs *jobs;
    drift_thread *thread;
    uint32_t index;
} worker;

typedef struct loop {
    drift_job *job;
    void *user;
    uint32_t count, grain, runs, sharers;
} loop;

// Each thread has its own stretch of every loop, so that it meets the same items from one loop to
// the next and finds them in its cache. One that finishes early takes from the others'.
typedef struct share {
    atomic_uint unclaimed_runs;
    char apart[CACHE_LINE - sizeof(atomic_uint)];
} share;

struct drift_jobs {
    // A thread reads `current` only after claiming a run, and it cannot change until that is done.
    loop current;
    atomic_uint loops_started;
    atomic_bool stopping;
    char apart[CACHE_LINE];
    share shares[DRIFT_MAX_THREADS];
    atomic_uint finished_runs;
    atomic_uint sleepers;
    drift_monitor *bed;
    const drift_allocator *allocator;
    uint32_t asked, threads;
    worker workers[DRIFT_MAX_THREADS];
};

static void do_run(const loop *work, uint32_t run, uint32_t thread)
{
    const uint32_t begin = run * work->grain;
    work->job(work->user, begin, begin + drift_min_u32(work->grain, work->count - begin), thread);
}

static uint32_t share_start(const loop *work, uint32_t owner)
{
    return (uint32_t)((uint64_t)work->runs * owner / work->sharers);
}

// Returns how many runs it did.
static uint32_t drain_share(drift_jobs *jobs, uint32_t owner, uint32_t thread)
{
    atomic_uint *unclaimed = &jobs->shares[owner].unclaimed_runs;
    uint32_t done = 0;
    for (unsigned left = atomic_load(unclaimed); left > 0;) {
        if (atomic_compare_exchange_weak(unclaimed, &left, left - 1)) {
            do_run(&jobs->current, share_start(&jobs->current, owner + 1) - left, thread);
            done += 1;
            left = atomic_load(unclaimed);
        }
    }
    return done;
}

static void take_part(drift_jobs *jobs, uint32_t thread)
{
    uint32_t done = 0;
    for (uint32_t i = 0; i < jobs->threads; ++i) {
        done += drain_share(jobs, (thread + i) % jobs->threads, thread);
    }
    if (done > 0) {
        atomic_fetch_add(&jobs->finished_runs, done);
    }
}

static void idle(uint32_t spins)
{
    if (spins >= SPINS_BEFORE_YIELDING) {
        drift_thread_yield();
        return;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

static void sleep_until_work(drift_jobs *jobs, unsigned loops_seen)
{
    drift_monitor_enter(jobs->bed);
    atomic_fetch_add(&jobs->sleepers, 1);
    while (atomic_load(&jobs->loops_started) == loops_seen && !atomic_load(&jobs->stopping)) {
        drift_monitor_wait(jobs->bed);
    }
    atomic_fetch_sub(&jobs->sleepers, 1);
    drift_monitor_leave(jobs->bed);
}

static void wake_sleepers(drift_jobs *jobs)
{
    if (atomic_load(&jobs->sleepers) > 0) {
        drift_monitor_enter(jobs->bed);
        drift_monitor_wake_all(jobs->bed);
        drift_monitor_leave(jobs->bed);
    }
}

static void work(void *argument)
{
    const worker *self = argument;
    unsigned loops_seen = 0;
    uint32_t spins = 0;
    while (!atomic_load(&self->jobs->stopping)) {
        const unsigned loops = atomic_load(&self->jobs->loops_started);
        if (loops != loops_seen) {
            loops_seen = loops;
            take_part(self->jobs, self->index);
            spins = 0;
        } else if (spins < SPINS_BEFORE_SLEEPING) {
            idle(spins++);
        } else {
            sleep_until_work(self->jobs, loops_seen);
            spins = 0;
        }
    }
}

drift_jobs *drift_jobs_create(const drift_allocator *allocator, uint32_t threads)
{
    drift_jobs *jobs = drift_allocate(allocator, 1, sizeof(*jobs));
    jobs->allocator = allocator;
    jobs->bed = drift_monitor_create(allocator);

    jobs->asked = threads ? threads : drift_processor_count();
    const uint32_t wanted = drift_min_u32(jobs->asked, DRIFT_MAX_THREADS);
    for (jobs->threads = 1; jobs->threads < wanted; ++jobs->threads) {
        worker *added = &jobs->workers[jobs->threads];
        *added = (worker){.jobs = jobs, .index = jobs->threads};
        added->thread = drift_thread_start(allocator, work, added);
        if (!added->thread) {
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
        drift_thread_join(jobs->allocator, jobs->workers[i].thread);
    }
    drift_monitor_destroy(jobs->allocator, jobs->bed);
    drift_free(jobs->allocator, jobs);
}

uint32_t drift_jobs_threads(const drift_jobs *jobs)
{
    return jobs ? jobs->threads : 1;
}

drift_jobs_report drift_jobs_get_report(const drift_jobs *jobs)
{
    drift_jobs_report report = {.asked = jobs ? jobs->asked : 1,
                                .started = drift_jobs_threads(jobs)};
    report.running = drift_min_u32(report.started, drift_processor_count());
    if (report.running < report.started) {
        report.shortfall = "there are no more processors, so the threads take turns";
    } else if (report.started < report.asked) {
        report.shortfall = report.started == DRIFT_MAX_THREADS ? "a pool holds no more"
                                                               : "the system would start no more";
    }
    return report;
}

void drift_jobs_for(drift_jobs *jobs, uint32_t count, uint32_t grain, drift_job *job, void *user)
{
    grain = drift_max_u32(grain, 1);
    const loop wanted = {
        job, user, count, grain, count / grain + (count % grain != 0), drift_jobs_threads(jobs)};
    if (drift_jobs_threads(jobs) == 1 || wanted.runs <= 1) {
        for (uint32_t run = 0; run < wanted.runs; ++run) {
            do_run(&wanted, run, 0);
        }
        return;
    }
    jobs->current = wanted;
    atomic_store(&jobs->finished_runs, 0);
    for (uint32_t owner = 0; owner < wanted.sharers; ++owner) {
        const uint32_t runs = share_start(&wanted, owner + 1) - share_start(&wanted, owner);
        atomic_store_explicit(&jobs->shares[owner].unclaimed_runs, runs, memory_order_release);
    }
    atomic_fetch_add(&jobs->loops_started, 1);
    wake_sleepers(jobs);

    take_part(jobs, 0);
    for (uint32_t spins = 0; atomic_load(&jobs->finished_runs) < wanted.runs; ++spins) {
        idle(spins);
    }
}
