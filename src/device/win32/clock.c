#include "drift/window.h"

#include <windows.h>

static const DWORD high_resolution = 2; // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, in newer headers
static const double timer_steps_a_second = 1e7;
static const double milliseconds_a_second = 1e3;
static const double longest_sleep = 1e6;

double drift_clock_seconds(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

void drift_clock_sleep(double seconds)
{
    if (!(seconds > 0)) {
        return;
    }
    seconds = seconds < longest_sleep ? seconds : longest_sleep;
    // Sleep() rounds to the scheduler's 16 ms, which is a whole frame.
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, high_resolution, TIMER_ALL_ACCESS);
    const LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * timer_steps_a_second) - 1};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    } else {
        Sleep((DWORD)(seconds * milliseconds_a_second) + 1);
    }
    if (timer) {
        CloseHandle(timer);
    }
}
