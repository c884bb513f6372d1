#include "bench.h"

void bench_vehicles(bench_run *run)
{
    (void)run;
}
