#include "drift/budget.h"

#include <string.h>

void drift_budget_begin(drift_budget *budget, double seconds, double now)
{
    budget->steps = 0;
    budget->latest = now;
    budget->deadline = now + seconds;
}

bool drift_budget_allows(const drift_budget *budget)
{
    double worst = 0;
    for (uint32_t i = 0; i < DRIFT_BUDGET_RECENT_STEPS; ++i) {
        worst = budget->recent[i] > worst ? budget->recent[i] : worst;
    }
    // A coarse clock makes steps look free, and even those must stop at the deadline.
    const double left = budget->deadline - budget->latest;
    return budget->steps == 0 || (left > 0 && worst <= left);
}

static void keep_name(drift_budget *budget, const char *name)
{
    size_t size = strlen(name);
    while (size >= sizeof(budget->slowest) || (size > 0 && (name[size] & 0xC0) == 0x80)) {
        --size; // and never into the middle of a character
    }
    memmove(budget->slowest, name, size);
    budget->slowest[size] = '\0';
}

void drift_budget_end_step(drift_budget *budget, const char *name, double now)
{
    const double seconds = now - budget->latest;
    budget->latest = now;
    budget->steps += 1;
    budget->recent[budget->next_recent] = seconds;
    budget->next_recent = (budget->next_recent + 1) % DRIFT_BUDGET_RECENT_STEPS;
    if (seconds > budget->slowest_seconds) {
        budget->slowest_seconds = seconds;
        keep_name(budget, name ? name : "");
    }
}
