// Player saves. One holds only how each persistent entity differs from how the game starts it.
#ifndef DRIFT_GAME_PERSISTENCE_H
#define DRIFT_GAME_PERSISTENCE_H

#include "drift/saving.h"
#include "game/game.h"
#include "game/names.h"

enum {
    DRIFT_SAVE_VERSION = 2, // which has "scenes"; one that needs none is still written as 1
    DRIFT_MAX_SAVE_SIZE = DRIFT_STORE_MAX_VALUE_SIZE,
};

// How the game started, or how its scenes did. Starts zeroed.
typedef struct drift_persistence {
    drift_arena texts;
    DRIFT_ARRAY(const char *) ids;
    drift_map facts; // the hash of each id, and under it each component, field and field's value
} drift_persistence;

// Persistent entities, kept ones that have a name, and platforms that have a route, by id; and the
// names that a save calls entities by.
typedef struct drift_roster {
    drift_namer namer; // first, so that its functions take a roster too
    DRIFT_ARRAY(drift_entity) entities;
    drift_map by_id;
    drift_buffer text;
    char route_id[DRIFT_NUMBER_TEXT_SIZE];
} drift_roster;

// Refuses two entities that have one id.
bool drift_roster_make(drift_roster *roster, drift_game *game, drift_error *error);
void drift_roster_add(drift_roster *roster, const char *id, drift_entity entity);
void drift_roster_release(drift_roster *roster);
// Its id; else its name; else, if it is persistent, # and its number; else a hash of its route;
// else empty.
const char *drift_roster_id(drift_roster *roster, drift_entity entity);
// Whether it is listed only for its route, and so is kept only if the game started with it.
bool drift_is_only_routed(const drift_entities *entities, drift_entity entity);
// By id, or else by name; null if the game has no such entity.
drift_entity drift_roster_find(const drift_roster *roster, const char *id);
drift_schema_names drift_roster_names(drift_roster *roster);

static inline uint64_t drift_fact(uint64_t owner, const char *text)
{
    return drift_hash_mix(owner) ^ drift_hash_text(text);
}
// Whether a file would give this field of the record; if so, puts its JSON in roster->text.
bool drift_roster_write_field(drift_roster *roster, const drift_schema *schema,
                              const drift_field *field, const void *record);
// Whether it is parked for its own sake, and not as a place or with its parent.
bool drift_is_parked_alone(const drift_entities *entities, drift_entity entity);

// Takes the game as it now is for how it started.
bool drift_persistence_note(drift_persistence *start, drift_game *game, drift_error *error);
void drift_persistence_release(drift_persistence *start);
// Of the scenes, prefabs and models that the game starts with.
uint64_t drift_content_hash(const drift_game *game);
// Of all but the "checksum" member.
uint64_t drift_save_checksum(const drift_json *save);

#endif
