// How entities and components are kept.
#ifndef DRIFT_ENTITIES_CORE_H
#define DRIFT_ENTITIES_CORE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/hash.h"
#include "base/schema.h"
#include "base/state.h"
#include "drift/transform.h"
#include "sim/entities/loading.h"

#define DRIFT_NO_ROW UINT32_MAX
#define DRIFT_SLOT_ALIVE 0x80000000u
#define DRIFT_SLOT_PARKED 0x40000000u
#define DRIFT_SLOT_STAYS_PARKED 0x20000000u // when its parent wakes

enum {
    DRIFT_SLOT_BITS = 26,
    DRIFT_SLOT_COUNT = 1 << DRIFT_SLOT_BITS,
    DRIFT_GENERATION_COUNT = 1 << 27,
    DRIFT_TEXT_ALIGNMENT = sizeof(double),
    DRIFT_MAX_WATCHES = 32,
    DRIFT_MOVES_KEPT = 1024,
    DRIFT_RUNS_KEPT = 64,
};

// ---- In the state. Checkpoints hold these records as they are.

typedef struct drift_slot {
    uint32_t mark; // the flags, and the generation: 0 once it has used them all, and is retired
    uint32_t link; // its name's text; or while it is free, the next free slot plus one
} drift_slot;

typedef struct drift_census {
    uint32_t alive;
    uint32_t first_free_slot; // plus one
    uint32_t first_free_text;
    uint32_t kept_bytes; // of texts and lists, by the last collection
} drift_census;

// A text or a list. Its id is its index plus one.
typedef struct drift_text_record {
    uint64_t key; // the hash of its bytes, or a number just after that if two collide
    uint32_t start;
    uint32_t size;       // in bytes, without the zero after it; 0 while it is free
    uint32_t named_slot; // plus one, if it is an entity's name
    uint32_t next_free;
} drift_text_record;

typedef struct drift_doomed {
    drift_entity entity;
    uint64_t component; // the hash of its name, or 0 for the whole entity
} drift_doomed;

// ---- Beside the state

// One component's sparse set. Parked entities have the last rows.
typedef struct drift_table {
    const drift_schema *schema;
    uint64_t name_hash;
    uint32_t index;
    bool conditional;                 // a field may not apply, so records need tidying
    void *defaults;                   // a record
    bool defaults_allowed;            // by the schema
    const char *const *default_texts; // NULL, or by field a text or NULL
    drift_state_array *owners;        // the entity of each row
    drift_state_array **columns;
    uint32_t watches; // a bit for each that has it as a subject
    // Caches.
    DRIFT_ARRAY(uint32_t) rows; // by slot; true only if that row's owner agrees
    uint32_t active;            // rows that are not parked
    uint64_t version;           // of `owners`
} drift_table;

typedef struct drift_watch {
    drift_state_array *slots;
    DRIFT_ARRAY(uint32_t) places; // by slot, a cache; true only if the list agrees
    DRIFT_ARRAY(const drift_table *) subjects;
} drift_watch;

// A slot's place in the lists of children, as slots plus one. A cache: after a restore, a list may
// still hold a slot that is no longer that entity's child.
typedef struct drift_kin {
    uint32_t listed_under, first_child, last_child, next, previous;
} drift_kin;

// Rows that two tables were found to hold in the same order.
typedef struct drift_known_run {
    const drift_table *tables[2];
    uint64_t versions[2];
    uint32_t rows[2];
    uint32_t count;
} drift_known_run;

typedef enum drift_right {
    DRIFT_RIGHT_NONE,
    DRIFT_RIGHT_READ,
    DRIFT_RIGHT_WRITE,
} drift_right;

// What a system may do, and whether it has overstepped in this run.
typedef struct drift_access {
    uint8_t *rights; // drift_right by table; NULL allows all
    uint32_t table_count;
    bool alone, failed;
    drift_error failure;
    drift_arena decoys; // for the edits that it may not make
} drift_access;

// A view of the core: the owner's, or one system's. What a view changes of its own is safe from
// other threads.
struct drift_entities {
    struct drift_entity_core *core;
    drift_access *access; // NULL in the owner's
    drift_known_run runs[DRIFT_RUNS_KEPT];
    DRIFT_ARRAY(struct drift_point_index *) indexes;
};

typedef struct drift_entity_core {
    drift_entities root;
    const drift_allocator *allocator;
    drift_state *state;
    drift_state_array *census, *slots, *doomed, *texts, *text_bytes;
    DRIFT_ARRAY(drift_table *) tables;
    drift_map tables_by_schema;
    drift_table *transforms, *parents;
    drift_watch watches[DRIFT_MAX_WATCHES];
    uint32_t watch_count;
    uint32_t move_watches; // a bit for each that follows moves
    bool deferring;        // while a system runs
    bool shared;           // while one runs that is not `alone`
    drift_arena scratch, kept;

    // Caches.
    uint32_t collections;
    drift_map texts_by_key;
    DRIFT_ARRAY(uint64_t) indexed_keys; // by text, the key that it has in that map; or 0
    DRIFT_ARRAY(drift_kin) kin;         // by slot
    // The last entities to move or gain a component, for the indexes of their positions.
    drift_entity moves[DRIFT_MOVES_KEPT];
    uint64_t move_count;
    bool editing_transforms; // a query has handed some out to be written, in this system or tick
    uint64_t edit_start;     // `move_count` before the last of those
} drift_entity_core;

static inline const drift_slot *drift_slot_at(const drift_entity_core *core, uint32_t slot)
{
    return (const drift_slot *)core->slots->records + slot;
}

// Null if the slot is free.
static inline drift_entity drift_slot_entity(const drift_entity_core *core, uint32_t slot)
{
    const uint32_t mark = slot < core->slots->count ? drift_slot_at(core, slot)->mark : 0;
    return mark & DRIFT_SLOT_ALIVE ? (drift_entity){slot, mark % DRIFT_GENERATION_COUNT}
                                   : (drift_entity){0};
}

static inline bool drift_core_alive(const drift_entity_core *core, drift_entity entity)
{
    return entity.generation &&
           drift_slot_entity(core, entity.slot).generation == entity.generation;
}

static inline bool drift_slot_parked(const drift_entity_core *core, uint32_t slot)
{
    return drift_slot_at(core, slot)->mark & DRIFT_SLOT_PARKED;
}

static inline drift_entity drift_table_owner(const drift_table *table, uint32_t row)
{
    return ((const drift_entity *)table->owners->records)[row];
}

// `table` may be NULL.
static inline uint32_t drift_table_row(const drift_table *table, drift_entity entity)
{
    if (!table || entity.slot >= table->rows.count) {
        return DRIFT_NO_ROW;
    }
    const uint32_t row = table->rows.items[entity.slot];
    return row < table->owners->count && drift_entity_equal(drift_table_owner(table, row), entity)
               ? row
               : DRIFT_NO_ROW;
}

// NULL if no field starts there.
static inline drift_state_array *drift_table_column(const drift_table *table, size_t offset)
{
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        if (table->schema->fields[i].offset == offset) {
            return table->columns[i];
        }
    }
    return NULL;
}

static inline void drift_note_move(drift_entity_core *core, drift_entity entity)
{
    core->moves[core->move_count++ % DRIFT_MOVES_KEPT] = entity;
}

static inline void drift_note_all_moved(drift_entity_core *core)
{
    core->move_count += DRIFT_MOVES_KEPT + 1;
}

// ---- access.c
static inline drift_right drift_right_to(const drift_entities *entities, const drift_table *table)
{
    const drift_access *access = entities->access;
    return !access || !access->rights           ? DRIFT_RIGHT_WRITE
           : table->index < access->table_count ? access->rights[table->index]
                                                : DRIFT_RIGHT_NONE;
}
// NULL if it is not registered, or if the view lacks the right, which fails its system.
drift_table *drift_table_use(const drift_entities *entities, const drift_schema *schema,
                             drift_right right);
// Whether the view may do what only a system that runs alone may, such as "create an entity".
bool drift_may_restructure(const drift_entities *entities, const char *deed);
static inline bool drift_view_has_failed(const drift_entities *entities)
{
    return entities->access && entities->access->failed;
}
// Passes on why its system failed, and returns false.
bool drift_refuse_for_system(const drift_entities *entities, drift_error *error);
void drift_view_release(drift_entities *entities);

// ---- entities.c
// Carries out the removals that are waiting, and makes queries' edits known to the indexes.
void drift_settle(drift_entity_core *core);

// ---- table.c
// NULL if it is not registered.
drift_table *drift_table_find(const drift_entity_core *core, const drift_schema *schema);
// Each of these three goes by the table's schema as it is now.
void drift_table_study_schema(drift_entity_core *core, drift_table *table);
void drift_table_add_columns(drift_entity_core *core, drift_table *table);
void drift_table_drop_columns(drift_entity_core *core, drift_table *table);
void drift_table_read(const drift_table *table, uint32_t row, void *value);
// Adds or replaces, with no check, and tells nobody.
void drift_table_write(drift_entity_core *core, drift_table *table, drift_entity entity,
                       const void *value);
void drift_table_remove(drift_entity_core *core, drift_table *table, drift_entity entity);
// After the entity's flag has changed.
void drift_table_park(drift_entity_core *core, drift_table *table, drift_entity entity);
void drift_tables_restored(drift_entity_core *core);
void drift_tables_release(drift_entity_core *core);

// ---- watch.c
// Tells all that follow the entity's component that it has changed.
void drift_touch(drift_entity_core *core, const drift_table *table, drift_entity entity);
// The same, before a query hands out their rows to be written.
void drift_touch_run(drift_entity_core *core, const drift_table *table, const drift_entity *run,
                     uint32_t count);
void drift_tell_watches(drift_entity_core *core, uint32_t watches, drift_entity entity);
void drift_watches_restored(drift_entity_core *core);
void drift_watches_release(drift_entity_core *core);

// ---- family.c
drift_parent drift_parent_of(const drift_entity_core *core, drift_entity child);
bool drift_check_parent(const drift_entity_core *core, drift_entity child, drift_entity parent,
                        drift_error *error);
// Lists the child under the parent that it now has, if any.
void drift_relist_child(drift_entity_core *core, drift_entity child);
void drift_family_restored(drift_entity_core *core);

// ---- transform.c
drift_dvec3 drift_world_position_of(const drift_entity_core *core, drift_entity entity);
drift_transform drift_world_transform_of(const drift_entity_core *core, drift_entity entity);

// ---- text.c
// The null text if there is none.
drift_text drift_text_find(const drift_entity_core *core, const char *text);
// For the calls of base/schema.h that only read lists.
drift_schema_names drift_list_names(drift_entity_core *core);
// Calls `visit` with the id of each text or list in a value, and then with those in a list's items,
// until it returns false. Returns whether it never did.
bool drift_visit_texts(const drift_entity_core *core, const drift_field *field, const void *value,
                       bool (*visit)(void *user, uint32_t id), void *user);
// Whether a value of the field can hold any.
bool drift_field_holds_texts(const drift_field *field);
void drift_texts_restored(drift_entity_core *core);
void drift_texts_collect(drift_entity_core *core);

// ---- nearest.c
void drift_point_index_destroy(const drift_allocator *allocator, struct drift_point_index *index);

// ---- guard.c
// Refuses records that would be unsafe to use. `user` is the core.
bool drift_entities_guard(void *user, drift_error *error);

#endif
