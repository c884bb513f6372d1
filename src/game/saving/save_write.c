#include "base/sort.h"
#include "game/flow/flow.h"
#include "game/saving/migration.h"
#include "game/saving/persistence.h"

#include <inttypes.h>
#include <string.h>

typedef struct writer {
    drift_game *game;
    const drift_persistence *start;
    drift_persistence scenes; // which is `start` once the game has left its first
    drift_buffer route;
    drift_roster roster;
    drift_buffer text;
    drift_map written; // the components and fields that need their types
    drift_arena arena;
} writer;

static bool started_with(const writer *w, uint64_t fact)
{
    return drift_map_find(&w->start->facts, fact, NULL);
}

// Whether an optional field that has no value would have one after a load, if it were left out.
static bool would_have_value(writer *w, const drift_schema *schema, const drift_field *field,
                             uint64_t fact)
{
    return started_with(w, fact) || (drift_schema_find(schema, field->given)->initial[0] != 0 &&
                                     !started_with(w, drift_fact(fact, "null")));
}

// Returns how many differ from the start.
static uint32_t write_fields(writer *w, const drift_schema *schema, const void *record,
                             uint64_t component_fact)
{
    uint32_t count = 0;
    for (uint32_t k = 0; k < schema->field_count; ++k) {
        const drift_field *field = &schema->fields[k];
        const uint64_t fact = drift_fact(component_fact, field->name);
        const bool given = drift_roster_write_field(&w->roster, schema, field, record);
        const bool differs = given ? !started_with(w, drift_fact(fact, w->roster.text.bytes))
                                   : field->given && would_have_value(w, schema, field, fact);
        if (differs) {
            drift_buffer_print(&w->text, "%s", count++ ? ", " : "");
            drift_json_write_key(&w->text, field->name);
            drift_buffer_print(&w->text, "%s", given ? w->roster.text.bytes : "null");
            drift_map_set(&w->written, drift_fact(drift_hash_text(schema->name), field->name), 0);
        }
    }
    return count;
}

static uint32_t write_components(writer *w, drift_entity entity, uint64_t entity_fact)
{
    const drift_entities *entities = w->game->entities;
    _Alignas(max_align_t) char record[DRIFT_MAX_COMPONENT_SIZE];
    uint32_t count = 0;
    for (uint32_t i = 0; drift_component_at(entities, i); ++i) {
        const drift_schema *schema = drift_component_at(entities, i);
        const uint64_t fact = drift_fact(entity_fact, schema->name);
        const bool has = drift_entity_get(entities, entity, schema, record) &&
                         !drift_entity_is_doomed(entities, entity, schema);
        const size_t before = w->text.size;
        drift_buffer_print(&w->text, "%s", count ? ", " : "");
        drift_json_write_key(&w->text, schema->name);
        drift_buffer_print(&w->text, "%s", has ? "{" : "null");
        if ((has && write_fields(w, schema, record, fact) > 0) || has != started_with(w, fact)) {
            drift_buffer_print(&w->text, "%s", has ? "}" : "");
            drift_map_set(&w->written, drift_hash_text(schema->name), 0);
            count += 1;
        } else {
            w->text.size = before;
        }
    }
    return count;
}

// False if nothing has happened to it.
static bool write_entity(writer *w, drift_entity entity)
{
    const drift_entities *entities = w->game->entities;
    if (drift_entity_is_doomed(entities, entity, NULL)) {
        return false;
    }
    const uint64_t fact = drift_fact(0, drift_roster_id(&w->roster, entity));
    const bool parked = drift_is_parked_alone(entities, entity);
    uint32_t was_parked = false;
    const bool spawned = !drift_map_find(&w->start->facts, fact, &was_parked);
    if (spawned && drift_is_only_routed(entities, entity)) {
        return false;
    }
    drift_buffer_print(&w->text, "\n  {\"id\": ");
    drift_json_write_string(&w->text, drift_roster_id(&w->roster, entity));
    if (spawned) {
        drift_buffer_print(&w->text, ", \"spawned\": ");
        drift_json_write_string(&w->text, drift_entity_name(entities, entity));
    }
    // Even if it started so, since a new parent would wake it.
    if (parked || was_parked) {
        drift_buffer_print(&w->text, ", \"parked\": %s", parked ? "true" : "false");
    }
    drift_buffer_print(&w->text, ", \"components\": {");
    const uint32_t count = write_components(w, entity, fact);
    drift_buffer_print(&w->text, "}}");
    return count > 0 || parked != was_parked;
}

// Parents first, and then by a hash of the id, so that one save lines up with the next.
static void write_entities(writer *w)
{
    const uint32_t index_bits = 32;
    const uint32_t depth_bits = 8;
    const uint32_t count = w->roster.entities.count;
    uint64_t *order = DRIFT_ARENA_NEW(&w->arena, uint64_t, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; ++i) {
        const uint64_t hash =
            drift_hash_text(drift_roster_id(&w->roster, w->roster.entities.items[i]));
        order[i] = (hash >> (index_bits + depth_bits) << index_bits) | i;
        for (drift_entity each = w->roster.entities.items[i]; each.generation;
             each = drift_entity_parent(w->game->entities, each)) {
            order[i] += UINT64_C(1) << (2 * index_bits - depth_bits);
        }
    }
    drift_sort(order, order + count, count, index_bits);
    drift_buffer_print(&w->text, ",\n \"entities\": [");
    const size_t first = w->text.size;
    for (uint32_t i = 0; i < count; ++i) {
        const size_t before = w->text.size;
        drift_buffer_print(&w->text, "%s", before > first ? "," : "");
        if (!write_entity(w, w->roster.entities.items[(uint32_t)order[i]])) {
            w->text.size = before;
        }
    }
    drift_buffer_print(&w->text, "]");
}

static void write_gone(writer *w)
{
    const char *separator = "";
    drift_buffer_print(&w->text, ",\n \"gone\": [");
    for (uint32_t i = 0; i < w->start->ids.count; ++i) {
        const drift_entity entity = drift_roster_find(&w->roster, w->start->ids.items[i]);
        if (!entity.generation || drift_entity_is_doomed(w->game->entities, entity, NULL)) {
            drift_buffer_print(&w->text, "%s", separator);
            drift_json_write_string(&w->text, w->start->ids.items[i]);
            separator = ", ";
        }
    }
    drift_buffer_print(&w->text, "]");
}

static void write_types(writer *w)
{
    const char *separator = "";
    drift_buffer_print(&w->text, ",\n \"types\": {");
    for (uint32_t i = 0; drift_component_at(w->game->entities, i); ++i) {
        const drift_schema *schema = drift_component_at(w->game->entities, i);
        const uint64_t key = drift_hash_text(schema->name);
        if (!drift_map_find(&w->written, key, NULL)) {
            continue;
        }
        drift_buffer_print(&w->text, "%s\n  ", separator);
        drift_json_write_key(&w->text, schema->name);
        drift_buffer_print(&w->text, "{");
        separator = "";
        for (uint32_t k = 0; k < schema->field_count; ++k) {
            const drift_field *field = &schema->fields[k];
            if (drift_map_find(&w->written, drift_fact(key, field->name), NULL)) {
                drift_buffer_print(&w->text, "%s", separator);
                drift_json_write_key(&w->text, field->name);
                drift_type_write(&w->text, field);
                separator = ", ";
            }
        }
        drift_buffer_print(&w->text, "}");
        separator = ",";
    }
    drift_buffer_print(&w->text, "}");
}

// From the text as it reads back, which also shows that it does.
static bool add_checksum(writer *w, drift_error *error)
{
    if (w->text.size + DRIFT_MESSAGE_SIZE > DRIFT_MAX_SAVE_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the save would be over %d MiB, which is the limit",
                          DRIFT_MAX_SAVE_SIZE >> 20);
    }
    drift_buffer_print(&w->text, "}");
    const drift_json *save =
        drift_json_parse(&w->arena, "the new save", w->text.bytes, w->text.size--, error);
    if (save) {
        drift_buffer_print(&w->text, ",\n \"checksum\": \"%016" PRIx64 "\"}\n",
                           drift_save_checksum(save));
    }
    return save;
}

// Goes the way that a load will, notes what it finds there, and comes back.
static bool note_scenes(writer *w, drift_error *error)
{
    const char *name = "the new save";
    drift_game *game = w->game;
    if (!drift_game_check_between_ticks(game, "write a save of a later scene", error)) {
        return false;
    }
    drift_route_write(&w->route, drift_flow_of(game));
    const drift_json *route =
        drift_json_parse(&w->arena, name, w->route.bytes, w->route.size, error);
    const uint32_t view_cuts = game->view_cuts;
    const bool silent = game->silent;
    drift_snapshot *now = drift_snapshot_create(game->desc.allocator);
    drift_state_save(game->state, now);
    game->silent = true;
    const bool arrived =
        route && drift_game_restart(game, error) && drift_route_follow(game, route, name, error);
    drift_game_catch_up(game, NULL);
    const bool noted = arrived && drift_persistence_note(&w->scenes, game, error);
    game->silent = silent;
    drift_state_restore(game->state, now, NULL);
    drift_snapshot_destroy(now);
    drift_flow_follow_render(drift_flow_of(game));
    game->view_cuts = view_cuts;
    w->start = &w->scenes;
    return noted;
}

static bool write_save(writer *w, drift_error *error)
{
    drift_game *game = w->game;
    drift_error cause;
    const bool has_route = drift_route_is_needed(drift_flow_of(game));
    if (has_route && !note_scenes(w, error)) {
        return false;
    }
    if (!drift_entities_check_values(game->entities, &cause) ||
        !drift_roster_make(&w->roster, game, &cause)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot write a save: %s", cause.message);
    }
    drift_buffer_print(&w->text, "{\"drift_save\": %d, ", has_route ? DRIFT_SAVE_VERSION : 1);
    drift_write_origin(&w->text, game);
    drift_buffer_print(&w->text,
                       ", \"content\": \"%016" PRIx64 "\", \"place\": ", drift_content_hash(game));
    drift_json_write_string(&w->text, drift_roster_id(&w->roster, drift_game_place(game)));
    if (has_route) {
        drift_buffer_print(&w->text, ",\n \"scenes\": %s", w->route.bytes);
    }
    write_entities(w);
    write_gone(w);
    write_types(w);
    return add_checksum(w, error);
}

drift_data drift_save_write(drift_game *game, drift_error *error)
{
    const drift_allocator *allocator = game->desc.allocator;
    writer w = {.game = game,
                .start = drift_game_module_data(game, &drift_persistence_module),
                .text.allocator = allocator,
                .route.allocator = allocator,
                .written.allocator = allocator,
                .arena.allocator = allocator};
    const bool written =
        (game->start || drift_game_check_between_ticks(game, "write a save", error)) &&
        write_save(&w, error);
    const drift_data data = written ? drift_buffer_to_data(&w.text) : (drift_data){0};
    drift_buffer_release(&w.text);
    drift_buffer_release(&w.route);
    drift_persistence_release(&w.scenes);
    drift_map_release(&w.written);
    drift_arena_release(&w.arena);
    drift_roster_release(&w.roster);
    return data;
}

bool drift_save_store(drift_game *game, drift_store *store, const char *slot, drift_error *error)
{
    drift_data data = drift_save_write(game, error);
    const bool stored = data.bytes && drift_store_set(store, slot, data.bytes, error);
    drift_data_release(&data);
    return stored;
}
