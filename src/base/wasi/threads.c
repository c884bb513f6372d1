// There is one thread, so there is nobody to lock out or to wait for.
#include "base/system.h"

drift_thread *drift_thread_start(const drift_allocator *allocator, void (*run)(void *user),
                                 void *user)
{
    (void)allocator;
    (void)run;
    (void)user;
    return NULL;
}

void drift_thread_join(const drift_allocator *allocator, drift_thread *thread)
{
    (void)allocator;
    (void)thread;
}

void drift_thread_yield(void)
{
}

uint32_t drift_processor_count(void)
{
    return 1;
}

drift_monitor *drift_monitor_create(const drift_allocator *allocator)
{
    (void)allocator;
    return NULL;
}

void drift_monitor_destroy(const drift_allocator *allocator, drift_monitor *monitor)
{
    (void)allocator;
    (void)monitor;
}

void drift_monitor_enter(drift_monitor *monitor)
{
    (void)monitor;
}

void drift_monitor_leave(drift_monitor *monitor)
{
    (void)monitor;
}

void drift_monitor_wait(drift_monitor *monitor)
{
    (void)monitor;
}

void drift_monitor_wake_all(drift_monitor *monitor)
{
    (void)monitor;
}
