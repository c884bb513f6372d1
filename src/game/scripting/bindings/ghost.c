// drift/ghost: poses at every tick, by name. They are no part of the state, and those that are kept
// lie in drift/persistence's store.
#include "drift/ghost.h"
#include "base/base64.h"
#include "drift/storage.h"
#include "game/scripting/bindings/bindings.h"

#include <string.h>

#define KEY_PREFIX "ghost:"

enum {
    MOST_GHOSTS = 64,
    MOST_TICKS = 216000, // which a store's value has room for
    LONGEST_NAME = DRIFT_STORE_MAX_KEY_SIZE - (sizeof(KEY_PREFIX) - 1),
};

typedef struct pose {
    drift_dvec3 position;
    drift_quat rotation;
    float progress;
} pose;

static const drift_field pose_fields[] = {{DRIFT_FIELD(pose, position, DVEC3)},
                                          {DRIFT_FIELD(pose, rotation, QUAT)},
                                          {DRIFT_FIELD(pose, progress, F32)}};
static const drift_schema pose_schema = DRIFT_SCHEMA("ghost", pose, pose_fields, NULL);

static const char *key_of(const drift_script_call *call, const char *name)
{
    drift_buffer *key = &drift_scripting_of(call->host)->text;
    key->size = 0;
    drift_buffer_print(key, KEY_PREFIX "%s", name);
    return key->bytes;
}

// One that cannot be read is reported, and starts empty.
static void fetch(drift_script_call *call, const char *name, drift_ghost *ghost)
{
    const drift_game *game = call->host;
    drift_store *store = drift_script_store(game, &(drift_error){0});
    drift_buffer bytes = {.allocator = game->desc.allocator};
    const char *text = NULL;
    drift_error error;
    bool read = !store || drift_store_get(store, key_of(call, name), &text, &error);
    if (read && text) {
        drift_buffer_append(&bytes, text, strlen(text));
        read = drift_ghost_read(
            ghost, key_of(call, name), bytes.bytes,
            drift_base64_decode((uint8_t *)bytes.bytes, &bytes.size) ? bytes.size : 0, &error);
    }
    if (!read) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", error.message);
    }
    drift_buffer_release(&bytes);
}

// NULL, with the call's error, past a limit.
static drift_ghost *ghost_named(drift_script_call *call, const char *name)
{
    const drift_allocator *allocator = drift_game_of(call)->desc.allocator;
    drift_game_scripting *self = drift_scripting_of(call->host);
    drift_named_ghost named = {drift_hash_text(name), NULL};
    for (uint32_t i = 0; i < self->ghosts.count; ++i) {
        if (self->ghosts.items[i].name == named.name) {
            return self->ghosts.items[i].ghost;
        }
    }
    if (self->ghosts.count == MOST_GHOSTS || strlen(name) > LONGEST_NAME) {
        drift_fail(call->error, DRIFT_ERROR_LIMIT,
                   "a game has at most %d ghosts, with names of up to %d bytes", MOST_GHOSTS,
                   LONGEST_NAME);
        return NULL;
    }
    named.ghost = drift_ghost_create(allocator, &pose_schema, 0, call->error);
    fetch(call, name, named.ghost);
    DRIFT_ARRAY_PUSH(allocator, &self->ghosts, named);
    return named.ghost;
}

void drift_ghosts_release(const drift_game *game, drift_game_scripting *self)
{
    for (uint32_t i = 0; i < self->ghosts.count; ++i) {
        drift_ghost_destroy(self->ghosts.items[i].ghost);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->ghosts);
}

static bool call_record(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    drift_ghost *ghost = ghost_named(call, a[0].text);
    const drift_transform place =
        drift_entity_world_transform(drift_game_entities(call->host), a[1].entity);
    const pose now = {place.position, place.rotation, drift_narrow(a[2].number)};
    return ghost &&
           (drift_ghost_length(ghost) >= MOST_TICKS || drift_ghost_add(ghost, &now, call->error));
}

static bool call_clear(drift_script_call *call)
{
    drift_ghost *ghost = ghost_named(call, call->arguments[0].text);
    if (ghost) {
        drift_ghost_cut(ghost, 0);
    }
    return ghost;
}

static bool call_keep(drift_script_call *call)
{
    const char *name = call->arguments[1].text;
    const drift_ghost *from = ghost_named(call, call->arguments[0].text);
    drift_ghost *to = from ? ghost_named(call, name) : NULL;
    drift_data file = to ? drift_ghost_write(from, call->error) : (drift_data){0};
    drift_buffer text = {.allocator = drift_game_of(call)->desc.allocator};
    drift_buffer_append_base64(&text, file.bytes, file.size);
    const bool kept = file.bytes &&
                      drift_ghost_read(to, name, file.bytes, file.size, call->error) &&
                      drift_script_store_text(call, key_of(call, name), text.bytes);
    drift_buffer_release(&text);
    drift_data_release(&file);
    return kept;
}

static bool call_length(drift_script_call *call)
{
    const drift_ghost *ghost = ghost_named(call, call->arguments[0].text);
    call->result.number = ghost ? drift_ghost_length(ghost) : 0;
    return ghost;
}

static bool call_tick_at(drift_script_call *call)
{
    const drift_ghost *ghost = ghost_named(call, call->arguments[0].text);
    uint32_t tick;
    if (ghost &&
        drift_ghost_find(ghost, offsetof(pose, progress), call->arguments[1].number, &tick)) {
        call->result = drift_script_number(tick);
    }
    return ghost;
}

static bool sample(drift_script_call *call, bool rotation)
{
    const drift_ghost *ghost = ghost_named(call, call->arguments[0].text);
    const double blend = drift_scripting_of(call->host)->frame_realm.frame->blend;
    pose then;
    if (ghost) {
        drift_ghost_sample(ghost, call->arguments[1].number - 1 + blend, &then);
        call->result =
            rotation ? drift_rotation_value(then.rotation) : drift_point_value(then.position);
    }
    return ghost;
}

static bool call_position(drift_script_call *call)
{
    return sample(call, false);
}

static bool call_rotation(drift_script_call *call)
{
    return sample(call, true);
}

static const drift_script_function functions[] = {
    {"record(name: String, e: Entity, progress: f32)", "host output", call_record,
     "Adds a tick, up to 216,000: where the entity is, and a number that never falls, such as its "
     "distance round a track"},
    {"clear(name: String)", "host output", call_clear, "Forgets its ticks, for this run"},
    {"keep(name: String, copy: String)", "persistence.write local", call_keep,
     "Copies it to that name, which later runs have too"},
    {"length(name: String) -> u32", "host local", call_length, "In ticks; 0 if there is none"},
    {"tickAt(name: String, progress: f32) -> u32?", "host local", call_tick_at,
     "The last, from 0, at which it had not passed that"},
    {"position(name: String, tick: u32) -> Vec3", "host frame", call_position,
     "Where to show it: between that tick and the one before, as entities are in this picture"},
    {"rotation(name: String, tick: u32) -> Quat", "host frame", call_rotation, "Likewise"},
};
const drift_script_library drift_script_ghost = {"drift/ghost", .functions = functions,
                                                 .function_count = DRIFT_COUNT(functions)};
