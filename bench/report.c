// The table's rows, and the clock behind its figures.
#include "bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    CELL_SIZE = 32
};

static void print_row(const char *name, const char *figure, const char *peer, const char *target,
                      const char *verdict)
{
    printf("%-50s %11s  %-14s %-11s %s\n", name, figure, peer, target, verdict);
}

void bench_print_heading(void)
{
    print_row("", "figure", "peer", "target", "verdict");
}

void bench_report(bench_run *run, bench_figure figure)
{
    char value[CELL_SIZE];
    char target[CELL_SIZE] = "-";
    const char *verdict = "-";
    snprintf(value, sizeof(value), "%.2f %s", figure.value, figure.unit);
    if (figure.target > 0) {
        const bool met = figure.value < figure.target;
        snprintf(target, sizeof(target), "< %.3g %s", figure.target, figure.unit);
        verdict = met ? "met" : "SHORT";
        run->met += met;
        run->fell_short += !met;
    }
    print_row(figure.name, value, figure.peer ? figure.peer : "none to link", target, verdict);
}

void bench_skip(const char *name, const char *why)
{
    print_row(name, "-", "-", "-", "skipped");
    bench_note("%s", why);
}

void bench_fail(bench_run *run, const char *name, const char *why)
{
    run->fell_short += 1;
    print_row(name, "-", "-", "-", "SHORT");
    bench_note("%s", why);
}

void bench_note(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("    ", stdout);
    vprintf(format, values);
    fputs("\n", stdout);
    va_end(values);
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double bench_thread_milliseconds(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall_milliseconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

static int compare(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

double bench_median(double *samples, uint32_t count)
{
    qsort(samples, count, sizeof(*samples), compare);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}
