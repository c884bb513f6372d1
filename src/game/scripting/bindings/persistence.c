// drift/persistence: keys and values that outlast the game, in its own folder.
#include "drift/storage.h"
#include "game/scripting/bindings/bindings.h"

#include <stdio.h>

#define SUBFOLDER "/values"

static drift_store *store_of(drift_script_call *call)
{
    const drift_game *game = call->host;
    drift_game_scripting *self = drift_scripting_of(game);
    char folder[DRIFT_PATH_SIZE];
    char path[DRIFT_PATH_SIZE + sizeof(SUBFOLDER)];
    if (game->desc.scripting.store) {
        return game->desc.scripting.store;
    }
    if (!game->desc.id || !*game->desc.id) {
        drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                   "give the game an \"id\" in drift.json, to name its folder");
    } else if (!self->store && drift_data_folder(game->desc.id, folder, call->error)) {
        snprintf(path, sizeof(path), "%s" SUBFOLDER, folder);
        self->store = drift_store_in_folder(game->desc.allocator, path, call->error);
    }
    return self->store;
}

static bool call_read(drift_script_call *call)
{
    drift_store *store = store_of(call);
    const char *value = NULL;
    const bool read = store && drift_store_get(store, call->arguments[1].text, &value, call->error);
    call->result = value ? drift_script_text(value) : call->result;
    return read;
}

// A full disk is no fault of the script's, so it shows in saveStatus.
static bool change(drift_script_call *call, const char *value)
{
    drift_store *store = store_of(call);
    const drift_game *game = call->host;
    const char *key = call->arguments[1].text;
    if (!store) {
        return false;
    }
    const bool changed = value ? drift_store_set(store, key, value, call->error)
                               : drift_store_remove(store, key, call->error);
    drift_scripting_of(game)->store_failed = !changed;
    if (!changed) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", call->error->message);
    }
    return true;
}

static bool call_write(drift_script_call *call)
{
    return change(call, call->arguments[2].text);
}

static bool call_remove(drift_script_call *call)
{
    return change(call, NULL);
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
    {"saveStatus(store: Store) -> SaveStatus", "persistence.read local", call_status,
     "`Failed` if the last of those two did, and else `Idle`"},
    {"pendingSaves(store: Store) -> u32", "persistence.read", call_pending,
     "0, since nothing waits"},
};
static const char *const types[] = {"Store", "SaveStatus: Idle Pending Saving Failed", NULL};
const drift_script_library drift_script_persistence = {"drift/persistence", types, functions,
                                                       .function_count = DRIFT_COUNT(functions)};
