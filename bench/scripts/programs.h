// programs.drs, written by hand.
#ifndef DRIFT_BENCH_SCRIPTS_PROGRAMS_H
#define DRIFT_BENCH_SCRIPTS_PROGRAMS_H

#include <stdint.h>

enum {
    BENCH_MOVERS = 100000
};

typedef struct bench_movers {
    double x[BENCH_MOVERS], y[BENCH_MOVERS], z[BENCH_MOVERS];
    double vx[BENCH_MOVERS], vy[BENCH_MOVERS], vz[BENCH_MOVERS];
} bench_movers;

double bench_fib(double n);
double bench_orbit(uint32_t steps);
void bench_populate(bench_movers *movers);
// `count` is given, as a query's is, so that the loop is not compiled for one length.
double bench_move(bench_movers *movers, uint32_t count, uint32_t ticks);

#endif
