#include "drift/preferences.h"

#include "base/schema.h"
#include "base/storage/table.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_WARNING = 4 * DRIFT_MESSAGE_SIZE
};

struct drift_preferences {
    drift_preferences_desc desc;
    char key[DRIFT_STORE_MAX_KEY_SIZE + 1];
    drift_arena loaded; // holds the record's strings
};

typedef struct stored {
    uint32_t version;
    const drift_json *values; // NULL if nothing is stored
} stored;

typedef struct reader {
    const char *key;
    drift_buffer faults;
} reader;

drift_preferences_desc drift_preferences_defaults(void)
{
    return (drift_preferences_desc){.key = "preferences", .version = 1};
}

// The other types are handles into a simulation.
static bool check_types(const drift_schema *schema, drift_error *error)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (field->type == DRIFT_FIELD_STRUCT) {
            if (!check_types(field->schema, error)) {
                return false;
            }
        } else if (drift_field_parts(field) == 0 && field->type != DRIFT_FIELD_STRING) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "%s.%s has the type %s, which preferences cannot hold; for text, use "
                              "STRING",
                              schema->name, field->name, drift_field_type_name(field->type));
        }
    }
    return true;
}

drift_preferences *drift_preferences_create(const drift_preferences_desc *desc, drift_error *error)
{
    if (!desc->store || !desc->schema) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "preferences need a store and a schema");
        return NULL;
    }
    if (!drift_store_check(desc->key, NULL, error) ||
        !drift_schema_validate(desc->schema, true, error) || !check_types(desc->schema, error)) {
        return NULL;
    }
    drift_preferences *preferences = drift_allocate(desc->allocator, 1, sizeof(*preferences));
    preferences->desc = *desc;
    preferences->desc.key = memcpy(preferences->key, desc->key, strlen(desc->key));
    preferences->loaded.allocator = desc->allocator;
    return preferences;
}

void drift_preferences_destroy(drift_preferences *preferences)
{
    if (preferences) {
        drift_arena_release(&preferences->loaded);
        drift_free(preferences->desc.allocator, preferences);
    }
}

static bool fetch(const drift_preferences_desc *desc, drift_arena *arena, stored *found,
                  drift_error *error)
{
    const char *text;
    *found = (stored){desc->version, NULL};
    if (!drift_store_get(desc->store, desc->key, &text, error)) {
        return false;
    }
    const drift_json *root =
        text ? drift_json_parse(arena, desc->key, text, strlen(text), error) : NULL;
    if (!root) {
        return !text;
    }
    const drift_json *version = drift_json_find(root, "version");
    const drift_json *values = drift_json_find(root, "preferences");
    if (!values || values->type != DRIFT_JSON_OBJECT || !version ||
        version->type != DRIFT_JSON_NUMBER || version->number < 0 ||
        floor(version->number) != version->number) {
        return drift_json_fail(error, desc->key, root->place,
                               "these are not preferences, which have a whole number \"version\" "
                               "and an object \"preferences\"");
    }
    if (version->number > desc->version) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: a newer game wrote them, in version %g; this one reads up to %u",
                          desc->key, version->number, desc->version);
    }
    *found = (stored){(uint32_t)version->number, values};
    return true;
}

// The value with its numbers in range, which uses `parts` if it is a vector.
static drift_json clamped(const drift_field *field, drift_json json,
                          drift_json parts[DRIFT_FIELD_MAX_PARTS])
{
    const bool vector = json.type == DRIFT_JSON_ARRAY && json.count <= DRIFT_FIELD_MAX_PARTS;
    for (uint32_t i = 0; vector && i < json.count; ++i) {
        parts[i] = json.items[i];
        if (parts[i].type == DRIFT_JSON_NUMBER) {
            parts[i] = clamped(field, parts[i], NULL);
        }
    }
    if (vector) {
        json.items = parts;
    } else if (json.type == DRIFT_JSON_NUMBER && drift_field_parts(field) > 0) {
        const drift_range range = drift_field_range(field);
        json.number = json.number < range.low    ? range.low
                      : json.number > range.high ? range.high
                                                 : json.number;
    }
    return json;
}

static void note_fault(reader *r, const drift_error *cause, const char *remedy)
{
    if (r->faults.size < LONGEST_WARNING) {
        drift_buffer_print(&r->faults, "%s%s (%s)", r->faults.size ? "\n" : "", cause->message,
                           remedy);
    }
}

// Changes nothing unless it returns true.
static bool read_value(reader *r, const drift_schema *schema, const drift_field *field,
                       const drift_json *json, void *value)
{
    double read[DRIFT_FIELD_MAX_PARTS];
    drift_error cause;
    if (!drift_field_read(field, schema->name, read, json, r->key, NULL, &cause)) {
        drift_json parts[DRIFT_FIELD_MAX_PARTS];
        const drift_json nearest = clamped(field, *json, parts);
        drift_error ignored;
        const bool mended =
            drift_field_read(field, schema->name, read, &nearest, r->key, NULL, &ignored);
        note_fault(r, &cause, mended ? "clamped" : "it takes its default");
        if (!mended) {
            return false;
        }
    }
    memcpy(value, read, drift_field_size(field));
    return true;
}

static bool read_struct(reader *r, const drift_schema *schema, const drift_json *object,
                        void *record)
{
    drift_error cause;
    if (!drift_json_expect(object, DRIFT_JSON_OBJECT, r->key, schema->name, &cause)) {
        note_fault(r, &cause, "it takes its defaults");
        return false;
    }
    for (uint32_t i = 0; i < object->count; ++i) {
        const drift_json *member = &object->items[i];
        const drift_field *field = drift_schema_find(schema, member->key);
        if (!field || !drift_schema_shows(schema, field)) {
            drift_json_fail(&cause, r->key, member->key_place, "%s has no \"%s\"", schema->name,
                            member->key);
            note_fault(r, &cause, "dropped");
        } else if (!field->given || member->type != DRIFT_JSON_NULL) {
            void *value = (char *)record + field->offset;
            if (field->type == DRIFT_FIELD_STRUCT ? read_struct(r, field->schema, member, value)
                                                  : read_value(r, schema, field, member, value)) {
                drift_schema_note_given(schema, field, record);
            }
        }
    }
    return true;
}

static void empty_the_strings(const drift_schema *schema, void *record)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        void *value = (char *)record + field->offset;
        if (field->type == DRIFT_FIELD_STRUCT) {
            empty_the_strings(field->schema, value);
        } else if (field->type == DRIFT_FIELD_STRING) {
            *(const char **)value = "";
        }
    }
}

bool drift_preferences_load(drift_preferences *preferences, void *record, drift_error *error)
{
    const drift_preferences_desc *desc = &preferences->desc;
    drift_schema_defaults(desc->schema, record);
    empty_the_strings(desc->schema, record);
    drift_arena_release(&preferences->loaded);
    stored found;
    if (!fetch(desc, &preferences->loaded, &found, error)) {
        return false;
    }
    reader r = {desc->key, {.allocator = desc->allocator}};
    if (found.values) {
        read_struct(&r, desc->schema, found.values, record);
    }
    if (r.faults.size > 0) {
        drift_report(desc->logger, DRIFT_LOG_WARNING, "%s", r.faults.bytes);
    }
    drift_buffer_release(&r.faults);
    if (found.version < desc->version && desc->migrate) {
        desc->migrate(desc->user, found.version, record);
    }
    return true;
}

static bool check_replaceable(const drift_preferences_desc *desc, drift_error *error)
{
    drift_arena arena = {.allocator = desc->allocator};
    stored found;
    drift_error cause;
    const bool readable = fetch(desc, &arena, &found, &cause);
    drift_arena_release(&arena);
    return readable || drift_fail(error, cause.code, "%s; so nothing is saved", cause.message);
}

bool drift_preferences_save(drift_preferences *preferences, const void *record, drift_error *error)
{
    const drift_preferences_desc *desc = &preferences->desc;
    if (!drift_schema_check(desc->schema, record, error)) {
        return false;
    }
    drift_buffer text = {.allocator = desc->allocator};
    drift_buffer_print(&text, "{\"version\": %u, \"preferences\": ", desc->version);
    drift_schema_write(&text, desc->schema, record, NULL);
    drift_buffer_print(&text, "}\n");
    const bool saved = check_replaceable(desc, error) &&
                       drift_store_set(desc->store, desc->key, text.bytes, error);
    drift_buffer_release(&text);
    return saved;
}
