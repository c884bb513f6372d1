#include "base/archive.h"
#include "game/flow/flow.h"
#include "game/saving/migration.h"
#include "game/saving/persistence.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_TYPES = 1 << 14
};

typedef struct reader {
    drift_game *game;
    const char *file;
    drift_migration migration;
    drift_roster roster;
    const drift_json *save, *entities, *gone, *place;
    const drift_schema **types;
    drift_map types_by_name;
    drift_map listed; // the ids in `entities`
    char *old_record, *record;
    drift_error *error;
} reader;

typedef bool entity_step(reader *r, const drift_json *json, const char *id);

static bool has_hash(const drift_json *save, const char *key, uint64_t hash)
{
    char digits[DRIFT_NUMBER_TEXT_SIZE];
    const drift_json *saved = drift_json_find(save, key);
    snprintf(digits, sizeof(digits), "%016" PRIx64, hash);
    return saved && saved->type == DRIFT_JSON_STRING && strcmp(saved->string, digits) == 0;
}

static bool check_envelope(reader *r, drift_save_policy policy)
{
    const drift_json *version = drift_json_find(r->save, "drift_save");
    if (!version || version->type != DRIFT_JSON_NUMBER) {
        return drift_fail(r->error, DRIFT_ERROR_FORMAT, "%s: this is not one of Drift's saves",
                          r->file);
    }
    if (version->number > (double)DRIFT_SAVE_VERSION) {
        return drift_fail(r->error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: this save is of version %g, and this Drift reads up to version %d",
                          r->file, version->number, DRIFT_SAVE_VERSION);
    }
    if (!has_hash(r->save, "checksum", drift_save_checksum(r->save))) {
        return drift_fail(r->error, DRIFT_ERROR_FORMAT,
                          "%s: this save is damaged or has been edited: its checksum is wrong",
                          r->file);
    }
    if (!drift_migration_begin(&r->migration, r->save, r->error)) {
        return false;
    }
    return policy == DRIFT_SAVE_ACCEPT_PATCHES ||
           (r->migration.version == r->game->desc.version &&
            has_hash(r->save, "content", drift_content_hash(r->game))) ||
           drift_fail(r->error, DRIFT_ERROR_UNSUPPORTED,
                      "%s: the game has changed since this was saved", r->file);
}

static bool read_types(reader *r)
{
    const drift_json *types =
        drift_json_expect_member(r->save, "types", DRIFT_JSON_OBJECT, r->file, r->error);
    if (!types || types->count > MAX_TYPES) {
        return types && drift_json_fail(r->error, r->file, types->place,
                                        "more than %d types, which is the limit", MAX_TYPES);
    }
    drift_arena *arena = &r->migration.arena;
    r->types = DRIFT_ARENA_NEW(arena, const drift_schema *, types->count);
    r->old_record = drift_arena_take(arena, 2, DRIFT_MAX_COMPONENT_SIZE);
    r->record = drift_arena_take(arena, 1, DRIFT_MAX_COMPONENT_SIZE);
    for (uint32_t i = 0; i < types->count; ++i) {
        const drift_json *fields = &types->items[i];
        r->types[i] = drift_types_read(arena, fields->key, fields, 2 * DRIFT_MAX_COMPONENT_SIZE,
                                       r->file, r->error);
        if (!r->types[i]) {
            return false;
        }
        drift_map_set(&r->types_by_name, drift_hash_text(fields->key), i);
    }
    return true;
}

static bool read_outline(reader *r)
{
    r->entities =
        drift_json_expect_member(r->save, "entities", DRIFT_JSON_ARRAY, r->file, r->error);
    r->gone = r->entities
                  ? drift_json_expect_member(r->save, "gone", DRIFT_JSON_ARRAY, r->file, r->error)
                  : NULL;
    r->place =
        r->gone ? drift_json_expect_member(r->save, "place", DRIFT_JSON_STRING, r->file, r->error)
                : NULL;
    bool read = r->place;
    for (uint32_t i = 0; read && i < r->entities->count; ++i) {
        const drift_json *json = &r->entities->items[i];
        read = drift_json_expect_member(json, "id", DRIFT_JSON_STRING, r->file, r->error) &&
               drift_json_expect_member(json, "components", DRIFT_JSON_OBJECT, r->file, r->error) &&
               (!drift_json_find(json, "spawned") ||
                drift_json_expect_member(json, "spawned", DRIFT_JSON_STRING, r->file, r->error));
        if (read) {
            drift_map_set(&r->listed, drift_hash_text(drift_json_find(json, "id")->string), i);
        }
    }
    for (uint32_t i = 0; read && i < r->gone->count; ++i) {
        read = drift_json_expect(&r->gone->items[i], DRIFT_JSON_STRING, r->file, "an id", r->error);
    }
    return read && read_types(r);
}

static bool fail_at(reader *r, const drift_json *json, const drift_error *cause)
{
    return drift_json_fail(r->error, r->file, json->place, "%s", cause->message);
}

// A persistent part of a prefab is kept only if the save lists it, and has a name to be known by.
static void claim_children(reader *r, drift_entity parent)
{
    drift_entities *entities = r->game->entities;
    for (drift_entity child = drift_entity_first_child(entities, parent), next; child.generation;
         child = next) {
        next = drift_entity_next_sibling(entities, child);
        const char *id = drift_roster_id(&r->roster, child);
        const bool persists = drift_entity_has(entities, child, &drift_persistent_component_schema);
        if (persists && (*id == '#' || !drift_map_find(&r->listed, drift_hash_text(id), NULL))) {
            drift_entity_destroy(entities, child);
        } else if (persists) {
            drift_roster_add(&r->roster, id, child);
        }
        claim_children(r, child);
    }
}

// An entity that was made in play. Its prefab, if it had one, gives it its children again.
static bool respawn(reader *r, const drift_json *json, const char *id)
{
    const drift_json *name = drift_json_find(json, "spawned");
    if (!name || drift_roster_find(&r->roster, id).generation) {
        return true;
    }
    const drift_json *prefab = drift_prefab_named_by(drift_json_find(json, "components"));
    drift_error cause;
    drift_entity entity = drift_entity_find(r->game->entities, name->string);
    if (!entity.generation && prefab) {
        entity = drift_game_spawn(r->game, prefab->string, name->string, NULL, &cause);
        claim_children(r, entity);
    }
    if (!entity.generation && prefab) {
        drift_report(r->game->desc.logger, DRIFT_LOG_WARNING,
                     "%s: \"%s\" is made without its prefab: %s", r->file, id, cause.message);
    }
    entity =
        entity.generation ? entity : drift_entity_create(r->game->entities, name->string, &cause);
    drift_roster_add(&r->roster, id, entity);
    return entity.generation || fail_at(r, json, &cause);
}

static bool apply_field(reader *r, const drift_schema *old, const drift_schema *schema,
                        const drift_json *json)
{
    const drift_field *was = drift_schema_find(old, json->key);
    const drift_field *field = drift_schema_find(schema, json->key);
    if (!was) {
        return drift_json_fail(r->error, r->file, json->key_place, "%s.%s has no type", old->name,
                               json->key);
    }
    if (json->type == DRIFT_JSON_NULL) {
        if (field && field->given) {
            drift_schema_note_absent(schema, field, r->record);
        }
        return true;
    }
    memset(r->old_record, 0, old->size);
    if (!drift_field_read(was, old->name, r->old_record + was->offset, json, r->file,
                          &r->migration.names, r->error)) {
        return false;
    }
    const drift_adapter adapter = drift_migration_adapter(&r->migration);
    field = drift_field_adapt(&adapter, was, r->old_record, schema, r->record);
    if (field) {
        drift_migration_fit(&r->migration, schema, field, r->record);
        drift_schema_note_given(schema, field, r->record);
    }
    return true;
}

static bool apply_component(reader *r, drift_entity entity, const drift_json *json)
{
    static const drift_schema gone = {0};
    drift_entities *entities = r->game->entities;
    const drift_schema *schema =
        entity.generation ? drift_component_find(entities, json->key) : NULL;
    uint32_t type;
    if (json->type == DRIFT_JSON_NULL) {
        drift_entity_remove(entities, entity, schema);
        return true;
    }
    if (json->type != DRIFT_JSON_OBJECT ||
        !drift_map_find(&r->types_by_name, drift_hash_text(json->key), &type)) {
        return drift_json_fail(r->error, r->file, json->key_place, "%s has no type", json->key);
    }
    if (schema && !drift_entity_get(entities, entity, schema, r->record)) {
        drift_component_defaults(entities, schema, r->record);
    }
    r->migration.component = json->key;
    if (!schema && json->count == 0) {
        drift_migration_note(&r->migration, json->key, "");
    }
    for (uint32_t i = 0; i < json->count; ++i) {
        if (!apply_field(r, r->types[type], schema ? schema : &gone, &json->items[i])) {
            return false;
        }
    }
    drift_error cause;
    return !schema || drift_entity_set(entities, entity, schema, r->record, &cause) ||
           fail_at(r, json, &cause);
}

// So that two which have changed places in the family never make a cycle on the way.
static bool leave_parent(reader *r, const drift_json *json, const char *id)
{
    const drift_entity entity = drift_roster_find(&r->roster, id);
    const drift_json *saved = drift_json_find(drift_json_find(json, "components"), "parent");
    drift_parent parent;
    if (saved && (saved->type == DRIFT_JSON_NULL || drift_json_find(saved, "entity")) &&
        drift_entity_get(r->game->entities, entity, &drift_parent_schema, &parent)) {
        parent.entity = (drift_entity){0};
        drift_entity_set(r->game->entities, entity, &drift_parent_schema, &parent, NULL);
        drift_entity_set_parked(r->game->entities, entity, false);
    }
    return true;
}

static void warn_of_lost_parent(const reader *r, const drift_json *components, const char *id)
{
    const drift_json *saved = drift_json_find(components, "parent");
    const drift_json *parent = saved ? drift_json_find(saved, "entity") : NULL;
    if (parent && parent->type == DRIFT_JSON_STRING && parent->count > 0 &&
        !drift_roster_find(&r->roster, parent->string).generation) {
        drift_report(
            r->game->desc.logger, DRIFT_LOG_WARNING,
            "%s: \"%s\" may be out of place, since its parent \"%s\" was not persistent, or "
            "is no longer in the game",
            r->file, id, parent->string);
    }
}

static bool apply_entity(reader *r, const drift_json *json, const char *id)
{
    drift_entities *entities = r->game->entities;
    const drift_json *components = drift_json_find(json, "components");
    const drift_entity entity = drift_roster_find(&r->roster, id);
    r->migration.entity = entity;
    r->migration.id = id;
    for (uint32_t i = 0; drift_json_find(json, "spawned") && drift_component_at(entities, i); ++i) {
        if (!drift_json_find(components, drift_component_at(entities, i)->name)) {
            drift_entity_remove(entities, entity, drift_component_at(entities, i));
        }
    }
    if (entity.generation) {
        warn_of_lost_parent(r, components, id);
    }
    bool applied = true;
    for (uint32_t i = 0; applied && i < components->count; ++i) {
        applied = apply_component(r, entity, &components->items[i]);
    }
    return applied;
}

static bool apply_parking(reader *r, const drift_json *json, const char *id)
{
    const drift_json *parked = drift_json_find(json, "parked");
    const drift_entity entity = drift_roster_find(&r->roster, id);
    if (parked && parked->type == DRIFT_JSON_BOOL) {
        drift_entity_set_parked(r->game->entities, entity, parked->boolean);
    }
    return true;
}

static bool take_step(reader *r, entity_step *step)
{
    bool taken = true;
    for (uint32_t i = 0; taken && i < r->entities->count; ++i) {
        const drift_json *json = &r->entities->items[i];
        taken = step(r, json, drift_json_find(json, "id")->string);
    }
    return taken;
}

static uint32_t prefab_depth_of(const drift_json *json)
{
    const drift_json *name = drift_json_find(json, "spawned");
    uint32_t depth = 0;
    for (const char *at = name ? name->string : ""; *at; ++at) {
        depth += *at == '/';
    }
    return depth;
}

// A copy comes before its parts, even those that have left it, since it makes them by their names.
static bool respawn_all(reader *r)
{
    const uint32_t deepest = 2 * DRIFT_MAX_PREFAB_DEPTH;
    bool made = true;
    for (uint32_t depth = 0; depth <= deepest; ++depth) {
        for (uint32_t i = 0; made && i < r->entities->count; ++i) {
            const drift_json *json = &r->entities->items[i];
            made = drift_min_u32(prefab_depth_of(json), deepest) != depth ||
                   respawn(r, json, drift_json_find(json, "id")->string);
        }
    }
    return made;
}

// It may have been renamed, which only the game can know.
static void offer_if_missing(reader *r, const char *id, const char *component, const char *field)
{
    if (*id && !drift_roster_find(&r->roster, id).generation) {
        r->migration.entity = (drift_entity){0};
        r->migration.id = id;
        drift_migration_note(&r->migration, component, field);
    }
}

static void destroy_gone(reader *r)
{
    for (uint32_t i = 0; i < r->gone->count; ++i) {
        offer_if_missing(r, r->gone->items[i].string, "persistent", "gone");
    }
    // What has left its parent must do so before that parent goes.
    take_step(r, leave_parent);
    for (uint32_t i = 0; i < r->gone->count; ++i) {
        drift_entity_destroy(r->game->entities,
                             drift_roster_find(&r->roster, r->gone->items[i].string));
    }
}

static void enter_place(reader *r)
{
    drift_game *game = r->game;
    const drift_entity place = drift_roster_find(&r->roster, r->place->string);
    offer_if_missing(r, r->place->string, "place", "active");
    if (drift_entity_has(game->entities, place, &drift_place_component_schema)) {
        drift_game_enter_place(game, place, NULL);
    }
    // Not physics yet, which may need what `migrate` does.
    drift_places_module.catch_up(game, NULL, NULL);
}

static bool apply(reader *r)
{
    drift_game *game = r->game;
    if (!drift_game_restart(game, r->error) ||
        !drift_route_follow(game, drift_json_find(r->save, "scenes"), r->file, r->error) ||
        !drift_roster_make(&r->roster, game, r->error)) {
        return false;
    }
    drift_game_catch_up(game, NULL);
    *(uint64_t *)drift_state_edit(game->ticks, 0) = r->migration.tick;
    destroy_gone(r);
    if (!respawn_all(r) || !take_step(r, apply_entity) || !take_step(r, apply_parking)) {
        return false;
    }
    enter_place(r);
    if (!drift_migration_finish(&r->migration, r->error)) {
        return false;
    }
    drift_game_catch_up(game, NULL);
    return true;
}

bool drift_save_read(drift_game *game, const char *name, const void *bytes, size_t size,
                     drift_save_policy policy, drift_error *error)
{
    // Room for a copy that has been laid out again, or turned into UTF-16.
    const size_t largest = 4 * (size_t)DRIFT_MAX_SAVE_SIZE;
    if (size > largest) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: too large to be a save", name);
    }
    const drift_archive_kind kind = drift_archive_kind_of((drift_bytes){bytes, size});
    if (kind != DRIFT_ARCHIVE_KINDS) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: this is a %s, not a player save", name,
                          drift_archive_kind_name(kind));
    }
    drift_arena arena = {.allocator = game->desc.allocator};
    reader r = {.game = game,
                .file = name,
                .migration = {.game = game, .file = name},
                .types_by_name.allocator = game->desc.allocator,
                .listed.allocator = game->desc.allocator,
                .error = error};
    r.migration.names = drift_roster_names(&r.roster);
    r.save = drift_game_check_between_ticks(game, "load a save", error)
                 ? drift_json_parse(&arena, name, bytes, size, error)
                 : NULL;
    bool loaded = r.save && check_envelope(&r, policy) && read_outline(&r);
    if (loaded) {
        drift_state_save(game->state, game->undo);
        loaded = apply(&r);
        if (!loaded) {
            drift_state_restore(game->state, game->undo, NULL);
            drift_game_catch_up(game, NULL);
        }
    }
    drift_roster_release(&r.roster);
    drift_map_release(&r.types_by_name);
    drift_map_release(&r.listed);
    drift_migration_release(&r.migration);
    drift_arena_release(&arena);
    return loaded;
}

bool drift_save_load(drift_game *game, drift_store *store, const char *slot,
                     drift_save_policy policy, drift_error *error)
{
    const char *text;
    if (!drift_store_get(store, slot, &text, error)) {
        return false;
    }
    return text ? drift_save_read(game, slot, text, strlen(text), policy, error)
                : drift_fail(error, DRIFT_ERROR_FILE, "%s: there is no such save", slot);
}
