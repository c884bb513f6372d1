// Persistent ids, and the record of how the game started.
#include "game/saving/persistence.h"

#include "game/fields.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const drift_field fields[] = {
    {DRIFT_FIELD(drift_persistent_component, id, TEXT),
     .help = "How saves know it; else by its name. Give one to be free to rename it"}};
DRIFT_DEFINE_SCHEMA("persistent", drift_persistent_component, fields,
                    "Player saves keep what has happened to this entity.")

// By name, so that a game with no physics links none.
static const drift_schema *platform_schema(const drift_entities *entities)
{
    const drift_schema *schema = drift_component_find(entities, "platform");
    return schema && schema->size == sizeof(drift_platform_component) ? schema : NULL;
}

// Of its points and of where they are in the world; 0 if it has none.
static uint64_t route_hash(const drift_entities *entities, drift_entity entity)
{
    const drift_schema *schema = platform_schema(entities);
    drift_platform_component platform;
    uint32_t count = 0;
    const drift_route_point *points =
        schema && drift_entity_get(entities, entity, schema, &platform)
            ? drift_list_read(entities, platform.points, sizeof(*points), &count)
            : NULL;
    if (!points) {
        return 0;
    }
    const drift_dvec3 origin =
        drift_entity_world_transform(entities, drift_entity_parent(entities, entity)).position;
    return drift_hash_bytes(points, count * sizeof(*points),
                            drift_hash_bytes(&origin, sizeof(origin), 0));
}

bool drift_is_only_routed(const drift_entities *entities, drift_entity entity)
{
    const drift_schema *kept = drift_component_find(entities, "kept");
    return !drift_entity_has(entities, entity, &drift_persistent_component_schema) &&
           !(kept && drift_entity_has(entities, entity, kept));
}

static const char *name_or_route(drift_roster *roster, drift_entity entity)
{
    const char *name = drift_entity_name(roster->namer.entities, entity);
    const uint64_t hash = *name ? 0 : route_hash(roster->namer.entities, entity);
    snprintf(roster->route_id, sizeof(roster->route_id), "route:%016" PRIx64, hash);
    return hash ? roster->route_id : name;
}

const char *drift_roster_id(drift_roster *roster, drift_entity entity)
{
    const drift_entities *entities = roster->namer.entities;
    drift_persistent_component persistent;
    if (!drift_entity_get(entities, entity, &drift_persistent_component_schema, &persistent)) {
        return name_or_route(roster, entity);
    }
    const char *id = drift_text_read(entities, persistent.id);
    return *id ? id : drift_namer_entity(&roster->namer, entity);
}

void drift_roster_add(drift_roster *roster, const char *id, drift_entity entity)
{
    drift_map_set(&roster->by_id, drift_hash_text(id), roster->entities.count);
    DRIFT_ARRAY_PUSH(roster->by_id.allocator, &roster->entities, entity);
}

static bool enlist(drift_roster *roster, drift_query query, drift_error *error)
{
    while (drift_query_next(roster->namer.entities, &query)) {
        for (uint32_t i = 0; i < query.count; ++i) {
            const char *id = drift_roster_id(roster, query.entities[i]);
            if (drift_map_find(&roster->by_id, drift_hash_text(id), NULL)) {
                return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                                  "two entities have the persistent id \"%s\"", id);
            }
            if (*id) {
                drift_roster_add(roster, id, query.entities[i]);
            }
        }
    }
    return true;
}

// Of two that have no name and the same route, the first is taken.
static void enlist_routes(drift_roster *roster)
{
    drift_query query = {.with = {platform_schema(roster->namer.entities)}, .parked_too = true};
    while (query.with[0] && drift_query_next(roster->namer.entities, &query)) {
        for (uint32_t i = 0; i < query.count; ++i) {
            const char *id = drift_roster_id(roster, query.entities[i]);
            if (route_hash(roster->namer.entities, query.entities[i]) &&
                !drift_map_find(&roster->by_id, drift_hash_text(id), NULL)) {
                drift_roster_add(roster, id, query.entities[i]);
            }
        }
    }
}

bool drift_roster_make(drift_roster *roster, drift_game *game, drift_error *error)
{
    const drift_allocator *allocator = game->desc.allocator;
    *roster = (drift_roster){.namer.entities = game->entities,
                             .by_id.allocator = allocator,
                             .text.allocator = allocator};
    const drift_schema *persistent = &drift_persistent_component_schema;
    // By name, so that a game with no flow links none.
    const drift_schema *kept =
        game->desc.flow ? drift_component_find(game->entities, "kept") : NULL;
    const drift_query others = {.with = {kept}, .without = {persistent}, .parked_too = true};
    const bool made =
        enlist(roster, (drift_query){.with = {persistent}, .parked_too = true}, error) &&
        (!kept || enlist(roster, others, error));
    enlist_routes(roster);
    return made;
}

void drift_roster_release(drift_roster *roster)
{
    DRIFT_ARRAY_FREE(roster->by_id.allocator, &roster->entities);
    drift_map_release(&roster->by_id);
    drift_buffer_release(&roster->text);
}

drift_entity drift_roster_find(const drift_roster *roster, const char *id)
{
    uint32_t index;
    const drift_entity found = drift_map_find(&roster->by_id, drift_hash_text(id), &index)
                                   ? roster->entities.items[index]
                                   : drift_entity_find(roster->namer.entities, id);
    return drift_entity_alive(roster->namer.entities, found) ? found : (drift_entity){0};
}

static bool to_handle(void *user, const drift_field *field, const char *name, void *handle,
                      drift_error *error)
{
    (void)error;
    const drift_roster *roster = user;
    if (field->type == DRIFT_FIELD_ENTITY) {
        *(drift_entity *)handle = drift_roster_find(roster, name);
    } else {
        *(drift_text *)handle = drift_text_make(roster->namer.entities, name);
    }
    return true;
}

static const char *to_name(void *user, const drift_field *field, const void *handle)
{
    drift_roster *roster = user;
    return field->type == DRIFT_FIELD_ENTITY
               ? drift_roster_id(roster, *(const drift_entity *)handle)
               : drift_text_read(roster->namer.entities, *(const drift_text *)handle);
}

drift_schema_names drift_roster_names(drift_roster *roster)
{
    drift_schema_names names = drift_namer_names(&roster->namer, NULL);
    names.to_handle = to_handle;
    names.to_name = to_name;
    return names;
}

bool drift_roster_write_field(drift_roster *roster, const drift_schema *schema,
                              const drift_field *field, const void *record)
{
    // The save names the active place once, for all of them.
    if (schema == &drift_place_component_schema || !drift_schema_shows(schema, field) ||
        !drift_schema_applies(schema, field, record)) {
        return false;
    }
    const drift_schema_names names = drift_roster_names(roster);
    roster->text.size = 0;
    drift_field_write(&roster->text, field, (const char *)record + field->offset, &names);
    return true;
}

bool drift_is_parked_alone(const drift_entities *entities, drift_entity entity)
{
    return drift_entity_parked_itself(entities, entity) &&
           !drift_entity_has(entities, entity, &drift_place_component_schema);
}

static void note_entity(drift_persistence *start, drift_roster *roster, drift_entity entity,
                        uint64_t entity_fact)
{
    const drift_entities *entities = roster->namer.entities;
    _Alignas(max_align_t) char record[DRIFT_MAX_COMPONENT_SIZE];
    drift_map_set(&start->facts, entity_fact, drift_is_parked_alone(entities, entity));
    for (uint32_t i = 0; drift_component_at(entities, i); ++i) {
        const drift_schema *schema = drift_component_at(entities, i);
        const uint64_t component_fact = drift_fact(entity_fact, schema->name);
        if (!drift_entity_get(entities, entity, schema, record)) {
            continue;
        }
        drift_map_set(&start->facts, component_fact, 0);
        for (uint32_t k = 0; k < schema->field_count; ++k) {
            const drift_field *field = &schema->fields[k];
            const uint64_t field_fact = drift_fact(component_fact, field->name);
            if (drift_roster_write_field(roster, schema, field, record)) {
                drift_map_set(&start->facts, field_fact, 0);
                drift_map_set(&start->facts, drift_fact(field_fact, roster->text.bytes), 0);
            } else if (field->given) {
                drift_map_set(&start->facts, drift_fact(field_fact, "null"), 0);
            }
        }
    }
}

static bool check_id(const char *id, drift_error *error)
{
    return *id != '#' || drift_fail(error, DRIFT_ERROR_ARGUMENT,
                                    "a persistent entity that the game starts with needs a name or "
                                    "an id, and one that does not start with #");
}

bool drift_persistence_note(drift_persistence *start, drift_game *game, drift_error *error)
{
    drift_roster roster;
    start->texts.allocator = game->desc.allocator;
    start->facts.allocator = game->desc.allocator;
    bool noted = drift_roster_make(&roster, game, error);
    for (uint32_t i = 0; noted && i < roster.entities.count; ++i) {
        const char *id = drift_roster_id(&roster, roster.entities.items[i]);
        id = drift_arena_copy_text(&start->texts, id, strlen(id));
        noted = check_id(id, error);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &start->ids, id);
        note_entity(start, &roster, roster.entities.items[i], drift_fact(0, id));
    }
    drift_roster_release(&roster);
    return noted;
}

void drift_persistence_release(drift_persistence *start)
{
    DRIFT_ARRAY_FREE(start->texts.allocator, &start->ids);
    drift_map_release(&start->facts);
    drift_arena_release(&start->texts);
}

static bool load(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    (void)data;
    drift_roster roster = {.namer.entities = game->entities};
    return game->started || check_id(drift_roster_id(&roster, entity), error);
}

static void stop(drift_game *game, void *data)
{
    (void)game;
    drift_persistence_release(data);
}

static const drift_schema *const components[] = {&drift_persistent_component_schema, NULL};

const drift_module drift_persistence_module = {
    .components = components,
    .size = sizeof(drift_persistence),
    .stop = stop,
    .load = load,
};

uint64_t drift_content_hash(const drift_game *game)
{
    return game->scenes_hash + drift_models_hash(game);
}

uint64_t drift_save_checksum(const drift_json *save)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < save->count; ++i) {
        const drift_json *member = &save->items[i];
        sum += strcmp(member->key, "checksum") == 0
                   ? 0
                   : drift_json_hash(member, drift_hash_text(member->key));
    }
    return sum;
}
