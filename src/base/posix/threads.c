#include "base/system.h"

#include <pthread.h>
#include <sched.h>

struct drift_thread {
    pthread_t handle;
    void (*run)(void *user);
    void *user;
};

struct drift_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

static void *enter_thread(void *argument)
{
    const drift_thread *thread = argument;
    thread->run(thread->user);
    return NULL;
}

drift_thread *drift_thread_start(const drift_allocator *allocator, void (*run)(void *user),
                                 void *user)
{
    drift_thread *thread = drift_allocate(allocator, 1, sizeof(*thread));
    thread->run = run;
    thread->user = user;
    if (pthread_create(&thread->handle, NULL, enter_thread, thread) != 0) {
        drift_free(allocator, thread);
        return NULL;
    }
    return thread;
}

void drift_thread_join(const drift_allocator *allocator, drift_thread *thread)
{
    pthread_join(thread->handle, NULL);
    drift_free(allocator, thread);
}

void drift_thread_yield(void)
{
    sched_yield();
}

// By affinity, which respects a container's share of the machine.
uint32_t drift_processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}

drift_monitor *drift_monitor_create(const drift_allocator *allocator)
{
    drift_monitor *monitor = drift_allocate(allocator, 1, sizeof(*monitor));
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->condition, NULL);
    return monitor;
}

void drift_monitor_destroy(const drift_allocator *allocator, drift_monitor *monitor)
{
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->mutex);
    drift_free(allocator, monitor);
}

void drift_monitor_enter(drift_monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void drift_monitor_leave(drift_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void drift_monitor_wait(drift_monitor *monitor)
{
    pthread_cond_wait(&monitor->condition, &monitor->mutex);
}

void drift_monitor_wake_all(drift_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->condition);
}
