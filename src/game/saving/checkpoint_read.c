// Whatever still has the layout that was saved is copied into a snapshot, which the modules check
// and the state then takes. Components that have changed are added after that, field by field.
#include "game/names.h"
#include "game/saving/checkpoint.h"
#include "game/saving/migration.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_ENTRIES = 1 << 14, // components, or other arrays
};

typedef struct stored_component {
    const drift_schema *old;
    uint32_t count;
    const char *records; // its entities, and then each column
    bool copied;
} stored_component;

typedef struct stored_array {
    const char *name;
    const drift_json *layout;
    uint32_t count;
    const void *records;
} stored_array;

typedef struct reader {
    drift_game *game;
    drift_archive archive;
    drift_migration migration;
    drift_namer namer;
    stored_component *components;
    stored_array *arrays;
    uint32_t component_count, array_count;
    uint32_t actions[DRIFT_MAX_ACTIONS];
    drift_snapshot *snapshot;
    drift_error *error;
} reader;

static const drift_json *read_list(reader *r, const char *key)
{
    const drift_json *list = drift_json_expect_member(r->archive.header, key, DRIFT_JSON_ARRAY,
                                                      r->archive.name, r->error);
    if (list && list->count > MAX_ENTRIES) {
        drift_archive_fail(&r->archive, r->error, "it has more than %d %s", MAX_ENTRIES, key);
        return NULL;
    }
    return list;
}

static bool read_entry(reader *r, const drift_json *json, stored_array *entry)
{
    const char *file = r->archive.name;
    const drift_json *name =
        drift_json_expect_member(json, "name", DRIFT_JSON_STRING, file, r->error);
    entry->name = name ? name->string : NULL;
    entry->layout =
        name ? drift_json_expect_member(json, "fields", DRIFT_JSON_OBJECT, file, r->error) : NULL;
    return entry->layout &&
           drift_json_expect_count(json, "count", INT32_MAX, &entry->count, file, r->error);
}

static bool read_component(reader *r, const drift_json *json, stored_component *component)
{
    stored_array entry;
    if (!read_entry(r, json, &entry)) {
        return false;
    }
    // Twice, since the fields may now be padded otherwise than they were.
    component->old = drift_types_read(&r->migration.arena, entry.name, entry.layout,
                                      2 * DRIFT_MAX_COMPONENT_SIZE, r->archive.name, r->error);
    component->count = entry.count;
    size_t row_size = sizeof(drift_entity);
    for (uint32_t i = 0; component->old && i < component->old->field_count; ++i) {
        row_size += drift_field_size(&component->old->fields[i]);
    }
    component->records =
        component->old ? drift_archive_take(&r->archive, entry.count, row_size, r->error) : NULL;
    return component->records;
}

static bool read_array(reader *r, const drift_json *json, stored_array *array)
{
    if (!read_entry(r, json, array)) {
        return false;
    }
    uint32_t record_size = 0;
    for (uint32_t i = 0; i < array->layout->count; ++i) {
        const drift_json *size = &array->layout->items[i];
        if (size->type != DRIFT_JSON_NUMBER || size->number < 1 || size->number > UINT16_MAX ||
            i > UINT16_MAX) {
            return drift_archive_fail(&r->archive, r->error, "%s.%s has no size", array->name,
                                      size->key);
        }
        record_size += (uint32_t)size->number;
    }
    array->records = drift_archive_take(&r->archive, array->count, record_size, r->error);
    return array->records;
}

static bool read_contents(reader *r)
{
    const drift_json *components = read_list(r, "components");
    const drift_json *arrays = components ? read_list(r, "arrays") : NULL;
    if (!arrays) {
        return false;
    }
    r->components = DRIFT_ARENA_NEW(&r->migration.arena, stored_component, components->count);
    r->arrays = DRIFT_ARENA_NEW(&r->migration.arena, stored_array, arrays->count);
    bool read = true;
    for (; read && r->component_count < components->count; ++r->component_count) {
        read = read_component(r, &components->items[r->component_count],
                              &r->components[r->component_count]);
    }
    for (; read && r->array_count < arrays->count; ++r->array_count) {
        read = read_array(r, &arrays->items[r->array_count], &r->arrays[r->array_count]);
    }
    return read;
}

static bool read_header(reader *r)
{
    const drift_json *header = r->archive.header;
    const char *file = r->archive.name;
    uint32_t tick_rate;
    if (!drift_migration_begin(&r->migration, header, r->error) ||
        !drift_json_expect_count(header, "tick_rate", UINT32_MAX, &tick_rate, file, r->error)) {
        return false;
    }
    if (tick_rate != r->game->desc.settings.tick_rate) {
        return drift_fail(r->error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: this was saved at %u ticks a second, and the game runs at %u", file,
                          tick_rate, r->game->desc.settings.tick_rate);
    }
    return drift_read_action_names(r->game, header, file, r->actions, r->error) && read_contents(r);
}

static const char *fill(reader *r, const drift_state_array *array, const char *records,
                        uint32_t count)
{
    const size_t size = (size_t)count * array->record_size;
    void *room = drift_snapshot_replace(r->snapshot, array, count);
    if (count == 0) {
        return records;
    }
    memcpy(room, records, size);
    return records + size;
}

static void copy_component(reader *r, stored_component *stored)
{
    const drift_entities *entities = r->game->entities;
    const drift_schema *old = stored->old;
    const drift_schema *schema = drift_component_find(entities, old->name);
    stored->copied = schema && schema->field_count == old->field_count;
    for (uint32_t i = 0; stored->copied && i < old->field_count; ++i) {
        const drift_field *field = drift_schema_find(schema, old->fields[i].name);
        stored->copied = field && drift_types_match(&old->fields[i], field);
    }
    const char *records = stored->records;
    for (uint32_t i = 0; stored->copied && i <= old->field_count; ++i) {
        const drift_field *field =
            i > 0 ? drift_schema_find(schema, old->fields[i - 1].name) : NULL;
        records = fill(r, drift_component_array(entities, schema, field), records, stored->count);
    }
}

// NULL if the file lacks it, or has it in another layout.
// A module that cannot make its arrays again may still gain one that starts empty.
static bool is_newer(const reader *r, const drift_module *module, const drift_state_array *array)
{
    uint32_t count;
    drift_snapshot_records(r->game->blank, array, &count);
    bool newer = module->irreplaceable && count == 0;
    for (uint32_t i = 0; newer && i < r->array_count; ++i) {
        newer = strcmp(r->arrays[i].name, drift_state_layout_of(array).name) != 0;
    }
    return newer;
}

static const stored_array *find_alike(const reader *r, const drift_state_array *array)
{
    const drift_state_layout layout = drift_state_layout_of(array);
    const drift_state_field whole = {"value", 0, array->record_size};
    const stored_array *stored = r->arrays;
    while (stored < r->arrays + r->array_count && strcmp(stored->name, layout.name) != 0) {
        ++stored;
    }
    bool alike = stored < r->arrays + r->array_count &&
                 stored->layout->count == drift_max_u32(layout.field_count, 1);
    for (uint32_t i = 0; alike && i < stored->layout->count; ++i) {
        const drift_state_field *field = layout.field_count ? &layout.fields[i] : &whole;
        alike = strcmp(stored->layout->items[i].key, field->name) == 0 &&
                stored->layout->items[i].number == field->size;
    }
    return alike ? stored : NULL;
}

static bool is_internal(const drift_module *module, const char *name)
{
    for (const char *const *prefix = module->internals; prefix && *prefix; ++prefix) {
        if (strncmp(name, *prefix, strlen(*prefix)) == 0) {
            return true;
        }
    }
    return false;
}

static bool can_do_without(const reader *r, const drift_module *module)
{
    for (uint32_t i = 0; i < r->array_count; ++i) {
        if (is_internal(module, r->arrays[i].name)) {
            return drift_fail(r->error, DRIFT_ERROR_UNSUPPORTED,
                              "%s: this holds its %s in a form that this Drift cannot read",
                              r->archive.name, module->irreplaceable);
        }
    }
    drift_report(r->game->desc.logger, DRIFT_LOG_WARNING,
                 "%s: this is from before the game had %s, so they have not started in it",
                 r->archive.name, module->irreplaceable);
    return true;
}

// They refer to each other, so if one has changed then none is of use.
static bool copy_internals(reader *r, const drift_module *module, bool *filled)
{
    const drift_state *state = r->game->state;
    bool alike = true;
    for (uint32_t i = 0; drift_state_array_at(state, i); ++i) {
        const drift_state_array *array = drift_state_array_at(state, i);
        const bool own = is_internal(module, drift_state_layout_of(array).name);
        filled[i] |= own && is_newer(r, module, array);
        alike = alike && (!own || filled[i] || find_alike(r, array));
    }
    for (uint32_t i = 0; !alike && drift_state_array_at(state, i); ++i) {
        const drift_state_array *array = drift_state_array_at(state, i);
        if (is_internal(module, drift_state_layout_of(array).name)) {
            uint32_t count;
            const void *blank = drift_snapshot_records(r->game->blank, array, &count);
            fill(r, array, blank, count);
            filled[i] = true;
        }
    }
    return alike || !module->irreplaceable || can_do_without(r, module);
}

static bool fill_snapshot(reader *r)
{
    drift_game *game = r->game;
    uint32_t array_count = 0;
    while (drift_state_array_at(game->state, array_count)) {
        ++array_count;
    }
    bool *filled = DRIFT_ARENA_NEW(&r->migration.arena, bool, array_count);
    drift_snapshot_clear(r->snapshot, game->state);
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        if (!copy_internals(r, game->modules.items[i].module, filled)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < array_count; ++i) {
        const drift_state_array *array = drift_state_array_at(game->state, i);
        if (filled[i] || drift_is_component_array(array)) {
            continue;
        }
        const stored_array *stored = find_alike(r, array);
        if (!stored && array == game->copies) {
            fill(r, array, NULL, 0); // Only edits need it.
            continue;
        }
        if (!stored) {
            return drift_archive_fail(&r->archive, r->error, "it lacks %s",
                                      drift_state_layout_of(array).name);
        }
        fill(r, array, stored->records, stored->count);
    }
    for (uint32_t i = 0; i < r->component_count; ++i) {
        copy_component(r, &r->components[i]);
    }
    return true;
}

static bool read_old_row(reader *r, const stored_component *stored, uint32_t row, char *record)
{
    const char *column = stored->records + (size_t)stored->count * sizeof(drift_entity);
    memcpy(&r->migration.entity, stored->records + row * sizeof(drift_entity),
           sizeof(drift_entity));
    bool sound = drift_entity_alive(r->game->entities, r->migration.entity);
    for (uint32_t i = 0; sound && i < stored->old->field_count; ++i) {
        const drift_field *field = &stored->old->fields[i];
        const size_t size = drift_field_size(field);
        memcpy(record + field->offset, column + row * size, size);
        sound = drift_value_is_sound(field, record + field->offset, &r->migration.names);
        column += stored->count * size;
    }
    return sound || drift_archive_fail(&r->archive, r->error, "row %u of %s is impossible", row,
                                       stored->old->name);
}

static bool adapt_component(reader *r, const stored_component *stored)
{
    static const drift_schema gone = {0};
    const drift_schema *schema = drift_component_find(r->game->entities, stored->old->name);
    const drift_adapter adapter = drift_migration_adapter(&r->migration);
    char *old_record = drift_arena_take(&r->migration.arena, 1, stored->old->size);
    char *record = drift_arena_take(&r->migration.arena, 1, DRIFT_MAX_COMPONENT_SIZE);
    r->migration.component = stored->old->name;
    for (uint32_t row = 0; row < stored->count; ++row) {
        drift_error cause;
        if (!read_old_row(r, stored, row, old_record)) {
            return false;
        }
        drift_component_defaults(r->game->entities, schema ? schema : &gone, record);
        drift_record_adapt(&adapter, stored->old, old_record, schema ? schema : &gone, record);
        if (!schema && stored->old->field_count == 0) {
            drift_migration_note(&r->migration, stored->old->name, "");
        }
        if (schema &&
            !drift_entity_put(r->game->entities, r->migration.entity, schema, record, &cause)) {
            return drift_archive_fail(&r->archive, r->error, "%s", cause.message);
        }
    }
    return true;
}

// Or the game could not set the component again, even as it had just got it.
static void fit_component(reader *r, const drift_schema *schema)
{
    drift_entities *entities = r->game->entities;
    const drift_state_array *owners = drift_component_array(entities, schema, NULL);
    _Alignas(max_align_t) char record[DRIFT_MAX_COMPONENT_SIZE];
    drift_error ignored;
    for (uint32_t row = 0; row < owners->count; ++row) {
        r->migration.entity = *(const drift_entity *)drift_state_read(owners, row);
        drift_entity_get(entities, r->migration.entity, schema, record);
        if (drift_record_check(schema, record, &r->migration.names, &ignored)) {
            continue;
        }
        for (uint32_t i = 0; i < schema->field_count; ++i) {
            if (drift_schema_applies(schema, &schema->fields[i], record)) {
                drift_migration_fit(&r->migration, schema, &schema->fields[i], record);
            }
        }
        drift_entity_put(entities, r->migration.entity, schema, record, &ignored);
    }
}

// A module finds a file either damaged, or sound but of no use since a patch.
static bool refuse_for_module(const reader *r, const drift_error *cause)
{
    return cause->code == DRIFT_ERROR_FORMAT
               ? drift_archive_fail(&r->archive, r->error, "%s", cause->message)
               : drift_fail(r->error, DRIFT_ERROR_UNSUPPORTED,
                            "%s: this does not fit the game as it now is: %s", r->archive.name,
                            cause->message);
}

static bool bring_up_to_date(reader *r)
{
    drift_game *game = r->game;
    drift_actions_renumber(game, r->actions);
    for (uint32_t i = 0; i < r->component_count; ++i) {
        if (!r->components[i].copied && !adapt_component(r, &r->components[i])) {
            return false;
        }
    }
    // Within one version, what an edit has put out of range is part of the game.
    const bool older = r->migration.version < game->desc.version;
    for (uint32_t i = 0; older && drift_component_at(game->entities, i); ++i) {
        fit_component(r, drift_component_at(game->entities, i));
    }
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        drift_error cause;
        if (each->module->resume && !each->module->resume(game, each->data, &cause)) {
            return refuse_for_module(r, &cause);
        }
    }
    if (!drift_migration_finish(&r->migration, r->error)) {
        return false;
    }
    drift_game_catch_up(game, NULL);
    return true;
}

static bool load(reader *r)
{
    drift_game *game = r->game;
    drift_error cause;
    if (!read_header(r) || !fill_snapshot(r)) {
        return false;
    }
    if (!drift_state_admit(game->state, r->snapshot, game->undo, &cause)) {
        return refuse_for_module(r, &cause);
    }
    const bool loaded = bring_up_to_date(r);
    if (!loaded) {
        drift_state_restore(game->state, game->undo, NULL);
    }
    return loaded;
}

static bool has_saved_fingerprint(const reader *r)
{
    char digits[DRIFT_NUMBER_TEXT_SIZE];
    const drift_json *saved = drift_json_find(r->archive.header, "fingerprint");
    snprintf(digits, sizeof(digits), "%016" PRIx64, drift_state_fingerprint(r->game->state));
    return saved && saved->type == DRIFT_JSON_STRING && strcmp(saved->string, digits) == 0;
}

bool drift_checkpoint_apply(drift_game *game, const char *name, drift_bytes bytes, bool *exact,
                            drift_error *error)
{
    drift_arena arena = {.allocator = game->desc.allocator};
    reader r = {.game = game,
                .migration = {.game = game, .file = name},
                .namer.entities = game->entities,
                .snapshot = drift_snapshot_create(game->desc.allocator),
                .error = error};
    r.migration.names = drift_namer_names(&r.namer, NULL);
    const bool loaded =
        drift_game_check_between_ticks(game, "load a checkpoint", error) &&
        drift_archive_open(&r.archive, &arena, name, bytes, DRIFT_ARCHIVE_CHECKPOINT, error) &&
        load(&r);
    *exact = loaded && has_saved_fingerprint(&r);
    drift_snapshot_destroy(r.snapshot);
    drift_migration_release(&r.migration);
    drift_arena_release(&arena);
    return loaded;
}

bool drift_checkpoint_read(drift_game *game, const char *name, const void *bytes, size_t size,
                           drift_error *error)
{
    bool exact;
    return drift_checkpoint_apply(game, name, (drift_bytes){bytes, size}, &exact, error);
}

bool drift_checkpoint_load(drift_game *game, const char *path, drift_error *error)
{
    drift_arena arena = {.allocator = game->desc.allocator};
    drift_bytes bytes;
    const bool loaded = drift_file_read(&arena, path, &bytes, error) &&
                        drift_checkpoint_read(game, path, bytes.data, bytes.size, error);
    drift_arena_release(&arena);
    return loaded;
}
