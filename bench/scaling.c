// How the cost of a pile's tick changes with threads and with bodies.
//
// The worlds that are compared take short turns on one clock, so that what else the machine is
// doing falls on them alike. Each round starts afresh, and the figure is the middle round's.
#include "engines.h"
#include "piles.h"

#include "drift/jobs.h"

#include <stdio.h>
#include <time.h>

enum {
    TENFOLD_PILE_SIDE = 63,
    TICKS_A_TURN = 20,
    THREAD_ROUNDS = 5,
    SIZE_ROUNDS = 3,
    REST_NANOSECONDS = 1000000,
    CORES_FOR_EIGHT = 16,
    NAME_SIZE = 128,
};

typedef struct trial {
    uint32_t side, sleepers, threads;
    bool rests; // between ticks, as a game does, so that each tick must wake the threads
    drift_jobs *jobs;
    drift_world *world;
    double milliseconds[THREAD_ROUNDS]; // a tick, in each round
} trial;

typedef struct method {
    uint32_t rounds, ticks;
    bool sleep;
    double (*clock)(void);
} method;

static void start_trial(trial *each, const method *how)
{
    drift_world_desc desc = drift_world_defaults();
    each->jobs = drift_jobs_create(NULL, each->threads);
    desc.jobs = each->jobs;
    desc.sleep = how->sleep;
    each->world = drift_world_create(&desc, NULL);
    if (how->sleep) {
        add_idlers(each->world, each->sleepers, DRIFT_BODY_DYNAMIC);
    }
    add_pile(each->world, each->side);
}

static double take_turn(const trial *each, const method *how)
{
    double spent = 0;
    for (uint32_t tick = 0; tick < TICKS_A_TURN; ++tick) {
        const double start = how->clock();
        drift_world_step(each->world);
        spent += how->clock() - start;
        if (each->rests) {
            nanosleep(&(struct timespec){.tv_nsec = REST_NANOSECONDS}, NULL);
        }
    }
    return spent;
}

static void hold_trials(trial *trials, uint32_t count, const method *how)
{
    for (uint32_t round = 0; round < how->rounds; ++round) {
        for (uint32_t i = 0; i < count; ++i) {
            start_trial(&trials[i], how);
        }
        for (uint32_t tick = 0; tick < how->ticks; tick += TICKS_A_TURN) {
            for (uint32_t i = 0; i < count; ++i) {
                trials[i].milliseconds[round] += take_turn(&trials[i], how) / how->ticks;
            }
        }
        for (uint32_t i = 0; i < count; ++i) {
            drift_world_destroy(trials[i].world);
            drift_jobs_destroy(trials[i].jobs);
        }
    }
}

// One trial's time over another's.
typedef struct comparison {
    double least, middle, most;
    double over, under; // their milliseconds in the middle round
} comparison;

static comparison compare(const trial *over, const trial *under, uint32_t rounds)
{
    double ratios[THREAD_ROUNDS] = {0};
    for (uint32_t round = 0; round < rounds; ++round) {
        ratios[round] = over->milliseconds[round] / under->milliseconds[round];
    }
    comparison found = {.middle = bench_median(ratios, rounds)};
    found.least = ratios[0];
    found.most = ratios[rounds - 1];
    for (uint32_t round = 0; round < rounds; ++round) {
        if (over->milliseconds[round] / under->milliseconds[round] == found.middle) {
            found.over = over->milliseconds[round];
            found.under = under->milliseconds[round];
        }
    }
    return found;
}

// A `gain` of 0 is no target.
static void report_threads(bench_run *run, const trial *alone, const trial *shared, double gain)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof(name), "physics: pile, a tick on %u threads%s", shared->threads,
             shared->rests ? "" : ", back to back");
    const comparison speed = compare(alone, shared, THREAD_ROUNDS);
    bench_report(run,
                 (bench_figure){name, speed.under, "ms", NULL, gain > 0 ? speed.over / gain : 0});
    bench_note("%.2f times the speed of one thread's %.2f ms; the rounds gave %.2f to %.2f",
               speed.middle, speed.over, speed.least, speed.most);
}

static void measure_threads(bench_run *run)
{
    drift_jobs *all = drift_jobs_create(NULL, 0);
    const uint32_t cores = drift_jobs_threads(all);
    drift_jobs_destroy(all);
    if (cores < 2) {
        bench_skip("physics: pile, a tick on more threads", "this machine has too few cores");
        return;
    }
    trial trials[] = {{.side = PILE_SIDE, .threads = 1, .rests = true},
                      {.side = PILE_SIDE, .threads = 2, .rests = true},
                      {.side = PILE_SIDE, .threads = 8, .rests = true},
                      {.side = PILE_SIDE, .threads = 1},
                      {.side = PILE_SIDE, .threads = 8}};
    hold_trials(trials, cores < CORES_FOR_EIGHT ? 2 : DRIFT_COUNT(trials),
                &(method){THREAD_ROUNDS, BENCH_TICKS, false, bench_wall_milliseconds});
    report_threads(run, &trials[0], &trials[1], 1.6);
    if (cores < CORES_FOR_EIGHT) {
        bench_skip("physics: pile, a tick on 8 threads", "this machine has too few cores");
        return;
    }
    report_threads(run, &trials[0], &trials[2], 4.5);
    report_threads(run, &trials[3], &trials[4], 0);
}

static void report_size(bench_run *run, const char *name, const trial *plain, const trial *larger,
                        double target)
{
    const comparison cost = compare(larger, plain, SIZE_ROUNDS);
    bench_report(run, (bench_figure){name, cost.middle, "times", NULL, target});
    bench_note("%.2f ms against %.2f; the rounds gave %.2f to %.2f", cost.over, cost.under,
               cost.least, cost.most);
}

static void measure_sizes(bench_run *run)
{
    trial trials[] = {{.side = PILE_SIDE, .threads = 1},
                      {.side = TENFOLD_PILE_SIDE, .threads = 1},
                      {.side = PILE_SIDE, .threads = 1, .sleepers = SLEEPERS}};
    hold_trials(trials, DRIFT_COUNT(trials),
                &(method){SIZE_ROUNDS, FALLING_TICKS, true, bench_thread_milliseconds});
    report_size(run, "physics: pile, with 100,000 asleep as well", &trials[0], &trials[2], 1.05);
    report_size(run, "physics: pile, with ten times the bodies", &trials[0], &trials[1], 13);
}

void bench_physics_scaling(bench_run *run)
{
    measure_threads(run);
    measure_sizes(run);
}
