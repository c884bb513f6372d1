// What every stored game has in common: whose it is, and the values that no longer have a place.
#ifndef DRIFT_GAME_MIGRATION_H
#define DRIFT_GAME_MIGRATION_H

#include "base/stored_type.h"
#include "game/game.h"

// "game": ..., "version": ..., "tick": ..., as members of an object.
void drift_write_origin(drift_buffer *buffer, const drift_game *game);

// One load of one file. Set the first three, and release it when done.
typedef struct drift_migration {
    drift_game *game;
    const char *file;
    drift_schema_names names;
    drift_arena arena;
    uint32_t version; // of the game that wrote it
    uint64_t tick;
    // Whose values are being adapted.
    drift_entity entity;
    const char *id, *component;
    DRIFT_ARRAY(drift_old_value) values;
    drift_map seen;    // the fields that have a value among those
    drift_map clamped; // the fields that have been warned of
} drift_migration;

// Refuses the file of another game, or of a later version of this one.
bool drift_migration_begin(drift_migration *migration, const drift_json *header,
                           drift_error *error);
drift_adapter drift_migration_adapter(drift_migration *migration);
// Offers a fact about the current entity that is no field's value.
void drift_migration_note(drift_migration *migration, const char *component, const char *field);
// Brings a field of the current entity's record within its range, with one warning for all.
void drift_migration_fit(drift_migration *migration, const drift_schema *schema,
                         const drift_field *field, void *record);
// Offers the old values to the game, refuses if it leaves one whose type has changed, and warns of
// the rest.
bool drift_migration_finish(drift_migration *migration, drift_error *error);
void drift_migration_release(drift_migration *migration);

// "actions": [...]
void drift_write_action_names(drift_buffer *buffer, const drift_game *game);
// Fills `numbers` with today's for each action of the file; DRIFT_NONE for one that is gone.
bool drift_read_action_names(const drift_game *game, const drift_json *header, const char *file,
                             uint32_t numbers[DRIFT_MAX_ACTIONS], drift_error *error);

#endif
