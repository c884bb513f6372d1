// drift/preferences.h: a player's settings, as a struct that is kept in a store.
//
//     typedef struct options { float volume; const char *language; } options;
//     static const drift_field fields[] = {
//         {DRIFT_FIELD(options, volume, F32), .initial = {0.8}, DRIFT_RANGE(0, 1)},
//         {DRIFT_FIELD(options, language, STRING)},
//     };
#ifndef DRIFT_PREFERENCES_H
#define DRIFT_PREFERENCES_H

#include "drift/schema.h"
#include "drift/storage.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_preferences drift_preferences;

typedef struct drift_preferences_desc {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_store *store; // it and the schema must outlive the preferences
    // Of numbers, vectors, bools, enums, strings and structs of those. Fields may come and go from
    // one release to the next.
    const drift_schema *schema;
    const char *key;  // "preferences"
    uint32_t version; // 1; raise it when a field changes its meaning
    // May be NULL. Called after loading an older version, which was read by today's schema.
    void (*migrate)(void *user, uint32_t old_version, void *record);
    void *user;
} drift_preferences_desc;
drift_preferences_desc drift_preferences_defaults(void);

drift_preferences *drift_preferences_create(const drift_preferences_desc *desc, drift_error *error);
// NULL is ignored.
void drift_preferences_destroy(drift_preferences *preferences);

// Always fills `record` with values that are fit to use. A number out of range is clamped; a field
// that is missing or otherwise invalid takes its default; an unknown one is dropped. One warning
// lists what was mended or dropped. Strings are never NULL, and last until the next load or the
// destroy.
//
// Refuses, leaving the defaults, what the store refuses, what is not preferences, and a newer
// version. Having none stored is no refusal.
bool drift_preferences_load(drift_preferences *preferences, void *record, drift_error *error);
// Refuses a value out of range, and to write over what a load would refuse. To start afresh from
// that, remove the key from the store.
bool drift_preferences_save(drift_preferences *preferences, const void *record, drift_error *error);

DRIFT_END_DECLARATIONS
#endif
