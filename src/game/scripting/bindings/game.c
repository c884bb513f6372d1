// drift/game: the flow of a game.
#include "game/flow/flow.h"
#include "game/scripting/bindings/bindings.h"

#include <string.h>

extern const char drift_game_source[];

// The file is looked for at once in either realm, so that a fault has the script's line.
static bool ask_for_scene(drift_script_call *call, drift_scene_deed deed, const char *scene)
{
    drift_game *game = call->host;
    if (!drift_in_frame_realm(call)) {
        return drift_game_ask_for_scene(game, deed, scene, call->error);
    }
    drift_scene_name name;
    const drift_scene_request request = {deed, name.text};
    return drift_scene_name_make(&name, scene, call->error) &&
           (deed == DRIFT_SCENE_RESTART || drift_flow_open_scene(game, name.text, call->error)) &&
           drift_game_send(game, 0, &drift_scene_request_schema, &request, call->error);
}

static bool call_load_scene(drift_script_call *call)
{
    return ask_for_scene(call, DRIFT_SCENE_CHANGE, call->arguments[0].text);
}

static bool call_add_scene(drift_script_call *call)
{
    return ask_for_scene(call, DRIFT_SCENE_ADD, call->arguments[0].text);
}

static bool call_unload_scene(drift_script_call *call)
{
    return ask_for_scene(call, DRIFT_SCENE_UNLOAD, call->arguments[0].text);
}

static bool call_restart_scene(drift_script_call *call)
{
    return ask_for_scene(call, DRIFT_SCENE_RESTART, "");
}

static bool is_loaded(const drift_game *game, const char *scene)
{
    drift_scene_name name;
    return drift_scene_name_make(&name, scene, &(drift_error){0}) &&
           drift_ledger_find(drift_flow_of(game), name.text) != DRIFT_NONE;
}

static bool call_pause(drift_script_call *call)
{
    drift_game_set_paused(call->host, true);
    return true;
}

static bool call_resume(drift_script_call *call)
{
    drift_game_set_paused(call->host, false);
    return true;
}

// An output must not fault, since it would not do so in a rollback.
static bool call_set_time_scale(drift_script_call *call)
{
    const double scale = drift_within(call->arguments[0].number, 0, (double)DRIFT_MAX_TIME_SCALE);
    return drift_game_set_time_scale(call->host, (float)scale, call->error);
}

// A recording goes on to its own end.
static bool call_quit(drift_script_call *call)
{
    drift_game *game = call->host;
    if (!game->repeated) {
        drift_game_quit(game);
    }
    return true;
}

static bool call_save(drift_script_call *call)
{
    return drift_game_ask_for_slot(call->host, DRIFT_SLOT_SAVE, call->arguments[0].text,
                                   call->error);
}

static bool call_load(drift_script_call *call)
{
    return drift_game_ask_for_slot(call->host, DRIFT_SLOT_LOAD, call->arguments[0].text,
                                   call->error);
}

static bool call_erase_save(drift_script_call *call)
{
    return drift_game_ask_for_slot(call->host, DRIFT_SLOT_ERASE, call->arguments[0].text,
                                   call->error);
}

static bool call_restart(drift_script_call *call)
{
    return drift_game_ask_for_restart(call->host, call->error);
}

static bool has_save(drift_game *game, const char *slot)
{
    const drift_store_keys slots = drift_game_slots(game);
    bool found = false;
    for (uint32_t i = 0; !found && i < slots.count; ++i) {
        found = strcmp(slots.keys[i], slot) == 0;
    }
    return found;
}

static const char *save_at(drift_game *game, double index)
{
    const drift_store_keys slots = drift_game_slots(game);
    return index < slots.count ? slots.keys[(uint32_t)index] : "";
}

DRIFT_BINDING(call_scene, drift_script_text(drift_game_scene(game, 0)))
DRS_FUNCTION(call_is_loaded, truth, is_loaded(drift_game_of(call), a[0].text))
DRS_FUNCTION(call_loading, number, drift_game_loading(drift_game_of(call)))
DRS_FUNCTION(call_paused, truth, drift_game_paused(drift_game_of(call)))
DRS_FUNCTION(call_time_scale, number, drift_game_time_scale(drift_game_of(call)))
DRS_FUNCTION(call_has_save, truth, has_save(drift_game_of(call), a[0].text))
DRS_FUNCTION(call_save_count, number, drift_game_slots(drift_game_of(call)).count)
DRIFT_BINDING(call_save_at, drift_script_text(save_at(game, a[0].number)))
DRIFT_BINDING(call_save_error, drift_script_text(drift_game_slot_failure(game)))
DRS_FUNCTION(call_ticks, number, (uint32_t)drift_game_ticks(drift_game_of(call)))
DRS_FUNCTION(call_seconds, number,
             (float)((double)drift_game_ticks(drift_game_of(call)) /
                     drift_game_of(call)->desc.settings.tick_rate))

static const drift_script_function functions[] = {
    {"loadScene(path: String)", "host", call_load_scene,
     "Changes to it as the next tick begins. Every entity goes that is not `kept`"},
    {"addScene(path: String)", "host", call_add_scene,
     "Loads it beside what there is, unless it is loaded already"},
    {"unloadScene(path: String)", "host", call_unload_scene,
     "Destroys what an added scene made, unless it is `kept`"},
    {"restartScene()", "host", call_restart_scene, "Changes to the present scene, afresh"},
    {"scene() -> String", "ecs.read", call_scene, "The present one's path, from the game's folder"},
    {"isLoaded(path: String) -> bool", "ecs.read", call_is_loaded,
     "Whether it is the present scene, or has been added"},
    {"loading() -> f32", "host frame", call_loading,
     "From 0 to 1 while the loading screen shows, and else 1"},
    {"pause()", "host output", call_pause,
     "No tick runs, while `draw` and `interface` go on. The mouse is freed"},
    {"resume()", "host output", call_resume, "Ends a pause"},
    {"paused() -> bool", "host local", call_paused, "Whether it is paused"},
    {"setTimeScale(scale: f32)", "host output", call_set_time_scale,
     "0.5 runs half as many ticks in a second. It is kept within 0 to 16"},
    {"timeScale() -> f32", "host local", call_time_scale, "1 at first"},
    {"save(slot: String)", "host local", call_save,
     "Once this tick or picture is over. A slot's name is any text of up to 64 bytes"},
    {"load(slot: String)", "host local", call_load, "Likewise"},
    {"eraseSave(slot: String)", "host local", call_erase_save, "Likewise"},
    {"restart()", "host local", call_restart,
     "Likewise, a new game: all is as `start` left it, what was `kept` too"},
    {"hasSave(slot: String) -> bool", "host local", call_has_save, "Whether it holds a save"},
    {"saveCount() -> u32", "host local", call_save_count, "How many slots do"},
    {"saveAt(index: u32) -> String", "host local", call_save_at,
     "The name of one of those; empty past the last"},
    {"saveError() -> String", "host local", call_save_error,
     "Why the last save, load or erasure failed; empty if it did not"},
    {"quit()", "host output", call_quit, "Ends the game, once any save has been written"},
    {"ticks() -> u32", "clock.read", call_ticks, "How many have been finished. Saves keep it"},
    {"seconds() -> f32", "clock.read", call_seconds, "The same, as time played"},
    {"send(message: Event)", "host frame", drift_send_event,
     "Has its handlers hear it at the start of the next tick"},
};
const drift_script_library drift_script_game = {"drift/game", .functions = functions,
                                                .function_count = DRIFT_COUNT(functions),
                                                .source = drift_game_source};

void drift_emit_scene_started(drift_game *game, void *data, const drift_scene_start *scene)
{
    (void)data;
    const drift_script_value fields[] = {drift_script_text(scene->name),
                                         drift_script_bool(scene->added),
                                         drift_script_bool(scene->restored)};
    drift_scripting_emit(game, "SceneStarted", fields, DRIFT_COUNT(fields));
}
