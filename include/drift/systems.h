// drift/systems.h: rules that say what they read and write, so that they can run side by side.
//
// The result is always that of running them one by one: next is the first that was listed, of those
// whose `after` systems have run. Any number of threads therefore gives the same bits.
#ifndef DRIFT_SYSTEMS_H
#define DRIFT_SYSTEMS_H

#include "drift/entities.h"
#include "drift/jobs.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_SYSTEM_MAX_COMPONENTS = 32,
    DRIFT_SYSTEM_MAX_EDGES = 8,
};

typedef struct drift_system_call {
    // The system's own view. Touching what it did not declare fails the system: that call and its
    // later writes do nothing, and its queries end. A `without`, and who is whose parent, need no
    // declaring.
    drift_entities *entities;
    void *host; // the schedule's; in a game, its drift_game
    void *user;
    uint64_t tick; // how many came before this one
    float seconds; // between this system's runs
} drift_system_call;

// Each list ends at its first NULL.
typedef struct drift_system {
    const char *name;
    // A failure is reported, and the other systems still run.
    bool (*run)(const drift_system_call *call, drift_error *error);
    void *user;
    const drift_schema *reads[DRIFT_SYSTEM_MAX_COMPONENTS];
    const drift_schema *writes[DRIFT_SYSTEM_MAX_COMPONENTS]; // which it may read too
    const char *after[DRIFT_SYSTEM_MAX_EDGES];
    uint32_t every; // it runs on ticks 0, every, 2 * every and so on; 0 is the same as 1
    // Needed to create, destroy, park, add or remove a component, set a parent, make text or lists,
    // or use anything of the host's that changes. One that also declares nothing may touch
    // anything.
    bool alone;
} drift_system;

typedef struct drift_schedule drift_schedule;

typedef struct drift_schedule_desc {
    const drift_system *systems; // must outlive the schedule
    uint32_t system_count;
    uint32_t tick_rate; // 60 a second
    void *host;
    drift_jobs *jobs;
    const drift_logger *logger; // hears of a failure, but not when it only repeats
} drift_schedule_desc;
drift_schedule_desc drift_schedule_defaults(void);

// Refuses a cycle, a repeated or unknown name, and a component that is not registered.
drift_schedule *drift_schedule_create(drift_entities *entities, const drift_schedule_desc *desc,
                                      drift_error *error);
// Before the entities.
void drift_schedule_destroy(drift_schedule *schedule);
// Runs the systems that are due, and returns how many failed.
uint32_t drift_schedule_run(drift_schedule *schedule, uint64_t tick);

DRIFT_END_DECLARATIONS
#endif
