#include "bench.h"

void bench_characters(bench_run *run)
{
    (void)run;
}
