#include "drift/jobs.h"

#include "base/system.h"
#include "drift/math.h"

#include <stdatomic.h>

enum {
    APART = 128, // bytes, since processors fetch cache lines in twos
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
    uint32_t count, grain, runs;
} loop;

// Each thread has its own stretch of every loop, so that it meets the same items from one loop to
// the next and finds them in its cache. One that finishes early takes from the others'.
typedef struct share {
    // A loop's number, and below that how many of its runs here are taken. Starting a loop does not
    // reset it, so it can stay in its owner's cache.
    _Atomic uint64_t claims;
    char apart[APART - sizeof(uint64_t)];
    atomic_uint finished_runs; // by its owner, from any share of any loop
    char also_apart[APART - sizeof(atomic_uint)];
} share;

struct drift_jobs {
    _Atomic uint64_t notice; // the latest loop's number, and below that how many runs it has
    // A thread reads `current` only after claiming a run, and it cannot change until that is done.
    loop current;
    atomic_bool stopping;
    char before_shares[APART];
    share shares[DRIFT_MAX_THREADS];
    atomic_bool has_sleepers;
    drift_monitor *bed;
    const drift_allocator *allocator;
    uint32_t asked, threads;
    worker workers[DRIFT_MAX_THREADS];
};

static uint64_t numbered(uint32_t number, uint32_t runs)
{
    return (uint64_t)number << 32 | runs;
}

static uint32_t number_of(uint64_t word)
{
    return (uint32_t)(word >> 32);
}

static void do_run(const loop *work, uint32_t run, uint32_t thread)
{
    const uint32_t begin = run * work->grain;
    work->job(work->user, begin, begin + drift_min_u32(work->grain, work->count - begin), thread);
}

// Rounded up, so that the caller, who starts soonest, is never left without.
static uint32_t share_start(const drift_jobs *jobs, uint32_t runs, uint32_t owner)
{
    return (uint32_t)(((uint64_t)runs * owner + jobs->threads - 1) / jobs->threads);
}

static void drain_share(drift_jobs *jobs, uint64_t notice, uint32_t owner, uint32_t thread)
{
    const uint32_t runs = (uint32_t)notice;
    const uint32_t first = share_start(jobs, runs, owner);
    const uint32_t size = share_start(jobs, runs, owner + 1) - first;
    _Atomic uint64_t *claims = &jobs->shares[owner].claims;
    uint32_t done = 0;
    // While the notice stands, `seen` is of this loop or an earlier one. No later loop can start
    // until this share's runs are taken, which makes the exchange fail.
    for (uint64_t seen = atomic_load(claims); atomic_load(&jobs->notice) == notice;
         seen = atomic_load(claims)) {
        const uint32_t taken = number_of(seen) == number_of(notice) ? (uint32_t)seen : 0;
        if (taken == size) {
            break;
        }
        if (atomic_compare_exchange_weak(claims, &seen, numbered(number_of(notice), taken + 1))) {
            do_run(&jobs->current, first + taken, thread);
            done += 1;
        }
    }
    if (done > 0) {
        atomic_fetch_add(&jobs->shares[thread].finished_runs, done);
    }
}

static void help_others(drift_jobs *jobs, uint64_t notice, uint32_t thread)
{
    for (uint32_t i = 1; i < jobs->threads; ++i) {
        drain_share(jobs, notice, (thread + i) % jobs->threads, thread);
    }
}

static uint32_t runs_finished(const drift_jobs *jobs)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < jobs->threads; ++i) {
        sum += atomic_load(&jobs->shares[i].finished_runs);
    }
    return sum;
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

static void sleep_until_work(drift_jobs *jobs, uint64_t seen)
{
    drift_monitor_enter(jobs->bed);
    atomic_store(&jobs->has_sleepers, true);
    if (atomic_load(&jobs->notice) == seen && !atomic_load(&jobs->stopping)) {
        drift_monitor_wait(jobs->bed);
    }
    drift_monitor_leave(jobs->bed);
}

static void wake_sleepers(drift_jobs *jobs)
{
    if (atomic_load(&jobs->has_sleepers)) {
        drift_monitor_enter(jobs->bed);
        atomic_store(&jobs->has_sleepers, false);
        drift_monitor_leave(jobs->bed);
        // From outside, or each would wake only to wait for the door.
        drift_monitor_wake_all(jobs->bed);
    }
}

static void work(void *argument)
{
    const worker *self = argument;
    drift_jobs *jobs = self->jobs;
    uint64_t seen = 0;
    uint32_t spins = 0;
    while (!atomic_load(&jobs->stopping)) {
        const uint64_t notice = atomic_load(&jobs->notice);
        if (notice != seen) {
            seen = notice;
            drain_share(jobs, notice, self->index, self->index);
            // With one run each there is none to spare, and the caller does those of the absent.
            if ((uint32_t)notice > jobs->threads) {
                help_others(jobs, notice, self->index);
            }
            spins = 0;
        } else if (spins < SPINS_BEFORE_SLEEPING) {
            idle(spins++);
        } else {
            sleep_until_work(jobs, seen);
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
    const loop wanted = {job, user, count, grain, count / grain + (count % grain != 0)};
    if (drift_jobs_threads(jobs) == 1 || wanted.runs <= 1) {
        for (uint32_t run = 0; run < wanted.runs; ++run) {
            do_run(&wanted, run, 0);
        }
        return;
    }
    const uint32_t goal = runs_finished(jobs) + wanted.runs;
    const uint64_t notice = numbered(number_of(atomic_load(&jobs->notice)) + 1, wanted.runs);
    jobs->current = wanted;
    atomic_store(&jobs->notice, notice);
    wake_sleepers(jobs);

    drain_share(jobs, notice, 0, 0);
    help_others(jobs, notice, 0);
    for (uint32_t spins = 0; runs_finished(jobs) != goal; ++spins) {
        idle(spins);
    }
}
