// Components as JSON. An entity is written as its name, or else as # and its number.
#ifndef DRIFT_GAME_NAMES_H
#define DRIFT_GAME_NAMES_H

#include "base/schema.h"
#include "drift/entities.h"

typedef struct drift_namer {
    drift_entities *entities;
    char number[DRIFT_NUMBER_TEXT_SIZE]; // of the last entity that had no name
} drift_namer;

// For reading and writing; `scratch` may be NULL for writing alone.
drift_schema_names drift_namer_names(drift_namer *namer, drift_arena *scratch);
// Empty for one that is null or gone. It lasts until the next call.
const char *drift_namer_entity(drift_namer *namer, drift_entity entity);
// The empty name gives the null entity.
bool drift_entity_parse(const drift_entities *entities, const char *name, drift_entity *entity,
                        drift_error *error);

// {"transform": {...}, ...}
void drift_write_components(drift_buffer *buffer, drift_entities *entities, drift_entity entity);

#endif
