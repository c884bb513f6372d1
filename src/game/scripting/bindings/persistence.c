// drift/persistence: keys and values that outlast the game, in its own folder.
#include "drift/storage.h"
#include "game/scripting/bindings/bindings.h"

#include <stdio.h>

#define SUBFOLDER "/values"

drift_store *drift_script_store(const drift_game *game, drift_error *error)
{
    drift_game_scripting *self = drift_scripting_of(game);
    char folder[DRIFT_PATH_SIZE];
    char path[DRIFT_PATH_SIZE + sizeof(SUBFOLDER)];
    if (game->desc.scripting.store) {
        return game->desc.scripting.store;
    }
    if (!game->desc.id || !*game->desc.id) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "give the game an \"id\" in drift.json, to name its folder");
    } else if (!self->store && drift_data_folder(game->desc.id, folder, error)) {
        snprintf(path, sizeof(path), "%s" SUBFOLDER, folder);
        self->store = drift_store_in_folder(game->desc.allocator, path, error);
    }
    return self->store;
}

static bool call_read(drift_script_call *call)
{
    drift_store *store = drift_script_store(call->host, call->error);
    const char *value = NULL;
    const bool read = store && drift_store_get(store, call->arguments[1].text, &value, call->error);
    call->result = value ? drift_script_text(value) : call->result;
    return read;
}

// A full disk is no fault of the script's, so it shows in saveStatus.
bool drift_script_store_text(drift_script_call *call, const char *key, const char *text)
{
    drift_store *store = drift_script_store(call->host, call->error);
    const drift_game *game = call->host;
    if (!store) {
        return false;
    }
    const bool changed = text ? drift_store_set(store, key, text, call->error)
                              : drift_store_remove(store, key, call->error);
    drift_scripting_of(game)->store_failed = !changed;
    if (!changed) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", call->error->message);
    }
    return true;
}

static bool call_write(drift_script_call *call)
{
    return drift_script_store_text(call, call->arguments[1].text, call->arguments[2].text);
}

static bool call_remove(drift_script_call *call)
{
    return drift_script_store_text(call, call->arguments[1].text, NULL);
}

static bool call_read_number(drift_script_call *call)
{
    const bool read = call_read(call);
    double number;
    const bool found = call->result.kind == DRIFT_SCRIPT_TEXT &&
                       drift_parse_numbers(call->result.text, &number, 1) == 1;
    call->result = drift_script_number(found ? number : call->arguments[2].number);
    return read;
}

static bool call_write_number(drift_script_call *call)
{
    char text[DRIFT_NUMBER_TEXT_SIZE];
    if (!isfinite(call->arguments[2].number)) {
        return drift_fail(call->error, DRIFT_ERROR_ARGUMENT, "only a finite number can be kept");
    }
    drift_format_number(text, call->arguments[2].number, false);
    return drift_script_store_text(call, call->arguments[1].text, text);
}

static bool list_keys(drift_script_call *call, drift_store_keys *keys)
{
    drift_store *store = drift_script_store(call->host, call->error);
    return store && drift_store_list(store, call->arguments[1].text, keys, call->error);
}

static bool call_key_count(drift_script_call *call)
{
    drift_store_keys keys = {0};
    const bool listed = list_keys(call, &keys);
    call->result.number = keys.count;
    return listed;
}

static bool call_key_at(drift_script_call *call)
{
    drift_store_keys keys = {0};
    const bool listed = list_keys(call, &keys);
    const double index = call->arguments[2].number;
    call->result.text = index < keys.count ? keys.keys[(uint32_t)index] : "";
    return listed;
}

DRIFT_BINDING(call_status,
              drift_script_text(drift_scripting_of(game)->store_failed ? "Failed" : "Idle"))
DRS_FUNCTION(call_pending, number, 0)

static const drift_script_function functions[] = {
    {"read(store: Store, key: String) -> String?", "persistence.read local", call_read,
     "What was last written, in any run"},
    {"write(store: Store, key: String, value: String)", "persistence.write local", call_write,
     "At once. A key is up to 64 bytes"},
    {"remove(store: Store, key: String)", "persistence.write local", call_remove, "Likewise"},
    {"readNumber(store: Store, key: String, otherwise: float) -> float", "persistence.read local",
     call_read_number, "For a preference or a score: `otherwise`, unless a number was written"},
    {"writeNumber(store: Store, key: String, value: float)", "persistence.write local",
     call_write_number, "With all its digits"},
    {"keyCount(store: Store, prefix: String) -> u32", "persistence.read local", call_key_count,
     "How many keys start with that"},
    {"keyAt(store: Store, prefix: String, index: u32) -> String", "persistence.read local",
     call_key_at, "One of those, in order; empty past the last"},
    {"saveStatus(store: Store) -> SaveStatus", "persistence.read local", call_status,
     "`Failed` if the last write or removal did, and else `Idle`"},
    {"pendingSaves(store: Store) -> u32", "persistence.read", call_pending,
     "0, since nothing waits"},
};
static const char *const types[] = {"Store", "SaveStatus: Idle Pending Saving Failed", NULL};
const drift_script_library drift_script_persistence = {"drift/persistence", types, functions,
                                                       .function_count = DRIFT_COUNT(functions)};
