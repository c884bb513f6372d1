#include "game/saving/migration.h"

#include <inttypes.h>
#include <string.h>

static const char *id_of(const drift_game *game)
{
    return game->desc.id ? game->desc.id : "";
}

void drift_write_origin(drift_buffer *buffer, const drift_game *game)
{
    drift_json_write_key(buffer, "game");
    drift_json_write_string(buffer, id_of(game));
    drift_buffer_print(buffer, ", \"version\": %u, \"tick\": %" PRIu64, game->desc.version,
                       drift_game_ticks(game));
}

bool drift_migration_begin(drift_migration *migration, const drift_json *header, drift_error *error)
{
    static const drift_field tick_field = {DRIFT_FIELD(drift_migration, tick, U64)};
    const drift_game *game = migration->game;
    const char *file = migration->file;
    migration->arena.allocator = game->desc.allocator;
    migration->seen.allocator = game->desc.allocator;
    migration->clamped.allocator = game->desc.allocator;
    migration->names.scratch = &migration->arena;
    const drift_json *id = drift_json_expect_member(header, "game", DRIFT_JSON_STRING, file, error);
    const drift_json *tick =
        id ? drift_json_expect_member(header, "tick", DRIFT_JSON_NUMBER, file, error) : NULL;
    if (!tick ||
        !drift_field_read(&tick_field, "file", &migration->tick, tick, file, NULL, error) ||
        !drift_json_expect_count(header, "version", UINT32_MAX, &migration->version, file, error)) {
        return false;
    }
    if (strcmp(id->string, id_of(game)) != 0) {
        return drift_fail(
            error, DRIFT_ERROR_FORMAT,
            "%s: this is from another game: its id is \"%s\", and this game's is \"%s\"", file,
            id->string, id_of(game));
    }
    return migration->version <= game->desc.version ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "%s: this is from version %u of the game, which is later than this one, %u",
                      file, migration->version, game->desc.version);
}

static const char *keep(drift_migration *migration, const char *text)
{
    return drift_arena_copy_text(&migration->arena, text, strlen(text));
}

static const char *text_of(drift_migration *migration, const drift_field *old, const void *value)
{
    const drift_schema_names *names = &migration->names;
    if (old->choices) {
        return keep(migration, old->choices[*(const uint32_t *)value]);
    }
    if (old->type >= DRIFT_FIELD_TEXT && old->type <= DRIFT_FIELD_ENTITY) {
        return keep(migration, names->to_name(names->user, old, value));
    }
    drift_buffer json = {.allocator = migration->arena.allocator};
    drift_field_write(&json, old, value, names);
    const char *text = keep(migration, json.bytes);
    drift_buffer_release(&json);
    return text;
}

// The same for every item of a list.
static uint64_t key_of(const char *component, const char *field, bool changed)
{
    return drift_hash_bytes(field, strcspn(field, "["), drift_hash_text(component) + changed);
}

static const char *owner_of(const drift_migration *migration)
{
    return migration->id ? migration->id
                         : drift_entity_name(migration->game->entities, migration->entity);
}

static void note_old_value(void *user, const char *path, const drift_field *old, const void *value,
                           bool changed)
{
    drift_migration *migration = user;
    const uint64_t key = migration->entity.generation ? key_of(migration->component, path, changed)
                                                      : drift_hash_text(owner_of(migration));
    // With nobody to take them, one of each field or lost entity is enough for the message.
    if (!migration->game->desc.migrate && drift_map_find(&migration->seen, key, NULL)) {
        return;
    }
    drift_old_value noted = {
        .entity = migration->entity,
        .id = keep(migration, owner_of(migration)),
        .component = migration->component,
        .field = keep(migration, path),
        .text = text_of(migration, old, value),
        .changed = changed,
    };
    drift_field_load(old, value, noted.numbers);
    drift_map_set(&migration->seen, key, 0);
    DRIFT_ARRAY_PUSH(migration->arena.allocator, &migration->values, noted);
}

drift_adapter drift_migration_adapter(drift_migration *migration)
{
    return (drift_adapter){&migration->names, note_old_value, migration};
}

void drift_migration_note(drift_migration *migration, const char *component, const char *field)
{
    migration->component = component;
    note_old_value(migration, field, &(drift_field){.type = DRIFT_FIELD_BOOL}, &(bool){true},
                   false);
}

void drift_migration_fit(drift_migration *migration, const drift_schema *schema,
                         const drift_field *field, void *record)
{
    const drift_adapter adapter = drift_migration_adapter(migration);
    const uint64_t key = key_of(schema->name, field->name, false);
    migration->component = schema->name;
    if (drift_field_fit(&adapter, field, record) &&
        !drift_map_find(&migration->clamped, key, NULL)) {
        drift_map_set(&migration->clamped, key, 0);
        drift_report(migration->game->desc.logger, DRIFT_LOG_WARNING,
                     "%s: %s.%s of \"%s\", and of any other, is brought within its range",
                     migration->file, schema->name, field->name, owner_of(migration));
    }
}

static void warn_of_dropped(drift_migration *migration)
{
    const drift_game *game = migration->game;
    drift_map_clear(&migration->seen);
    for (uint32_t i = 0; i < migration->values.count; ++i) {
        const drift_old_value *old = &migration->values.items[i];
        const bool has_component = drift_component_find(game->entities, old->component);
        const char *field = has_component ? old->field : "";
        const uint64_t key = old->entity.generation ? key_of(old->component, field, false)
                                                    : drift_hash_text(old->id);
        if (old->taken || drift_map_find(&migration->seen, key, NULL)) {
            continue;
        }
        drift_map_set(&migration->seen, key, 0);
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "%s: the game no longer has %s%s%s, so what was saved of it is dropped",
                     migration->file, old->entity.generation ? old->component : "the entity",
                     !old->entity.generation ? " "
                     : has_component         ? "."
                                             : "",
                     old->entity.generation ? field : old->id);
    }
}

bool drift_migration_finish(drift_migration *migration, drift_error *error)
{
    drift_game *game = migration->game;
    drift_error cause = {DRIFT_ERROR_FORMAT, "the game's `migrate` refused it"};
    const bool older = migration->version < game->desc.version || migration->values.count > 0;
    // Never NULL, so that a game may add the count to it.
    drift_old_value none;
    drift_old_value *values = migration->values.count > 0 ? migration->values.items : &none;
    if (older && game->desc.migrate &&
        !game->desc.migrate(game, migration->version, values, migration->values.count, &cause)) {
        return drift_fail(error, cause.code, "%s: %s", migration->file, cause.message);
    }
    for (uint32_t i = 0; i < migration->values.count; ++i) {
        const drift_old_value *old = &migration->values.items[i];
        if (old->changed && !old->taken) {
            return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                              "%s: %s.%s has changed its type or its choices, and cannot hold the "
                              "saved %s; the game needs a `migrate` that takes it",
                              migration->file, old->component, old->field, old->text);
        }
    }
    warn_of_dropped(migration);
    return true;
}

void drift_migration_release(drift_migration *migration)
{
    DRIFT_ARRAY_FREE(migration->arena.allocator, &migration->values);
    drift_map_release(&migration->seen);
    drift_map_release(&migration->clamped);
    drift_arena_release(&migration->arena);
}

void drift_write_action_names(drift_buffer *buffer, const drift_game *game)
{
    drift_json_write_key(buffer, "actions");
    for (uint32_t i = 0; i < game->action_count; ++i) {
        drift_buffer_print(buffer, "%s", i ? ", " : "[");
        drift_json_write_string(buffer, game->actions[i].name);
    }
    drift_buffer_print(buffer, "]");
}

bool drift_read_action_names(const drift_game *game, const drift_json *header, const char *file,
                             uint32_t numbers[DRIFT_MAX_ACTIONS], drift_error *error)
{
    const drift_json *names =
        drift_json_expect_member(header, "actions", DRIFT_JSON_ARRAY, file, error);
    for (uint32_t i = 0; names && i < DRIFT_MAX_ACTIONS; ++i) {
        const bool named = i < names->count && names->items[i].type == DRIFT_JSON_STRING;
        numbers[i] = named ? drift_game_find_action(game, names->items[i].string) : DRIFT_NONE;
    }
    return names;
}
