#ifndef REWIND_RULES_H
#define REWIND_RULES_H

#include "drift/drift.h"

// A command: drops a crate ahead of the player.
typedef struct drop {
    const char *id;
} drop;
extern const drift_schema drop_schema;

void add_rules(drift_game_desc *desc);
uint32_t coins_held(const drift_entities *entities);

#endif
