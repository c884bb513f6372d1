#include "base/system.h"

#include <process.h>
#include <windows.h>

struct drift_thread {
    HANDLE handle;
    void (*run)(void *user);
    void *user;
};

struct drift_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

static unsigned __stdcall enter_thread(void *argument)
{
    const drift_thread *thread = argument;
    thread->run(thread->user);
    return 0;
}

drift_thread *drift_thread_start(const drift_allocator *allocator, void (*run)(void *user),
                                 void *user)
{
    drift_thread *thread = drift_allocate(allocator, 1, sizeof(*thread));
    thread->run = run;
    thread->user = user;
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    if (!thread->handle) {
        drift_free(allocator, thread);
        return NULL;
    }
    return thread;
}

void drift_thread_join(const drift_allocator *allocator, drift_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    drift_free(allocator, thread);
}

void drift_thread_yield(void)
{
    SwitchToThread();
}

uint32_t drift_processor_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    // The mask is empty for a process that spans several groups of processors.
    return GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed
               ? (uint32_t)__builtin_popcountll(allowed)
               : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

drift_monitor *drift_monitor_create(const drift_allocator *allocator)
{
    drift_monitor *monitor = drift_allocate(allocator, 1, sizeof(*monitor));
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->condition);
    return monitor;
}

void drift_monitor_destroy(const drift_allocator *allocator, drift_monitor *monitor)
{
    drift_free(allocator, monitor);
}

void drift_monitor_enter(drift_monitor *monitor)
{
    AcquireSRWLockExclusive(&monitor->lock);
}

void drift_monitor_leave(drift_monitor *monitor)
{
    ReleaseSRWLockExclusive(&monitor->lock);
}

void drift_monitor_wait(drift_monitor *monitor)
{
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void drift_monitor_wake_all(drift_monitor *monitor)
{
    WakeAllConditionVariable(&monitor->condition);
}
