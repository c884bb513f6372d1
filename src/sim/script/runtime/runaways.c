// What has run away gets little of the budget for a while, or it would stall every tick. The list
// is in the state, so a rollback stops it at the same places.
#include "base/hash.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

static uint64_t key_of(const drift_scripts *s, uint32_t index)
{
    const drs_function *function = &s->program->functions[index];
    const char *name = drs_text_at(s, function->name);
    return drift_hash_bytes(name, strlen(name),
                            drift_hash_text(drs_text_at(s, s->program->files[function->file].id)));
}

bool drs_is_repeated(const drift_scripts *s, uint32_t function)
{
    const uint32_t role = s->program->functions[function].role;
    return role == DRS_ROLE_SYSTEM || role == DRS_ROLE_HANDLER ||
           s->program->functions[function].frame != DRS_NONE ||
           (role == DRS_ROLE_FUNCTION && s->desc.observer);
}

bool drs_has_run_away(const drift_scripts *s, uint32_t function)
{
    const drs_runaway *runaways = s->runaways->records;
    const uint64_t key = s->runaways->count > 0 ? key_of(s, function) : 0;
    for (uint32_t i = 0; i < s->runaways->count; ++i) {
        if (runaways[i].function == key) {
            return true;
        }
    }
    return false;
}

void drs_note_runaway(drift_scripts *s, uint32_t function)
{
    const uint64_t steps = (uint64_t)DRS_RUNAWAY_SECONDS * s->program->tick_rate;
    *(drs_runaway *)drift_state_push(s->runaways) =
        (drs_runaway){key_of(s, function), drs_header_of(s)->step + steps};
}

void drs_pardon_runaways(drift_scripts *s, uint64_t step)
{
    for (uint32_t i = s->runaways->count; i-- > 0;) {
        const drs_runaway *runaways = s->runaways->records;
        if (runaways[i].until <= step) {
            const drs_runaway last = runaways[s->runaways->count - 1];
            *(drs_runaway *)drift_state_edit(s->runaways, i) = last;
            drift_state_resize(s->runaways, s->runaways->count - 1);
        }
    }
}
