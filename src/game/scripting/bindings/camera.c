// drift/camera. A Camera is an entity's number, and the one that `uses` gives is the main camera.
#include "game/cinema/cinema.h"
#include "game/scripting/bindings/bindings.h"

extern const char drift_camera_source[];

void drift_emit_cinematics(drift_game *game)
{
    const drift_schema *schema = &drift_cinematic_component_schema;
    for (uint32_t row = 0; row < drift_component_count(game->entities, schema); ++row) {
        const drift_entity entity = drift_component_owner(game->entities, schema, row);
        drift_cinematic_component given;
        drift_entity_get(game->entities, entity, schema, &given);
        const bool skipped = given.status == DRIFT_CINEMATIC_SKIPPED;
        const drift_script_value fields[] = {drift_script_entity(entity),
                                             drift_script_bool(skipped)};
        if (given.status == DRIFT_CINEMATIC_STARTED) {
            drift_scripting_emit(game, "drift/camera::CinematicStarted", fields, 1);
        } else if (skipped || given.status == DRIFT_CINEMATIC_FINISHED) {
            drift_scripting_emit(game, "drift/camera::CinematicEnded", fields, DRIFT_COUNT(fields));
        }
    }
}

static drift_entity camera_of(const drift_script_call *call)
{
    return drift_entity_from_number(call->arguments[0].handle);
}

static bool call_of(drift_script_call *call)
{
    const drift_entities *entities = drift_game_entities(call->host);
    const drift_entity entity = call->arguments[0].entity;
    call->result.handle = drift_entity_to_number(entity);
    return drift_entity_has(entities, entity, &drift_camera_component_schema) ||
           drift_fail(call->error, DRIFT_ERROR_ARGUMENT, "the entity \"%s\" has no `camera`",
                      drift_entity_name(entities, entity));
}

static bool call_snap(drift_script_call *call)
{
    drift_game_snap_camera(call->host, camera_of(call));
    return true;
}

static bool call_cut_to(drift_script_call *call)
{
    return drift_game_cut_to_shot(call->host, camera_of(call), (uint32_t)call->arguments[1].number,
                                  call->error);
}

static bool call_shake(drift_script_call *call)
{
    return drift_game_shake_camera(call->host, camera_of(call),
                                   drift_narrow(call->arguments[1].number), call->error);
}

static bool call_play(drift_script_call *call)
{
    return drift_game_play_cinematic(call->host, call->arguments[0].entity, call->error);
}

static bool call_skip(drift_script_call *call)
{
    drift_game *game = call->host;
    const drift_entity entity = drift_game_cinematic(game);
    drift_cinematic_component given;
    drift_entity_get(game->entities, entity, &drift_cinematic_component_schema, &given);
    given.playing = false;
    return !entity.generation ||
           drift_entity_set(game->entities, entity, &drift_cinematic_component_schema, &given,
                            call->error);
}

DRIFT_BINDING(call_main, drift_script_handle(0))
DRIFT_BINDING(call_shot_age, drift_script_number((float)drift_game_shot_age(game, camera_of(call))))
DRIFT_BINDING(call_playing, drift_script_bool(drift_game_cinematic(game).generation))
DRIFT_BINDING(call_retime,
              drift_script_number((float)drift_game_retime(game, a[0].entity, a[1].number)))

#define READS "scene.read"
#define WRITES "scene.write"
static const drift_script_function functions[] = {
    {"main() -> Camera", READS, call_main,
     "Whichever is the main camera when it is used, as `uses` gives too"},
    {"of(e: Entity) -> Camera", READS, call_of, "That entity's"},
    {"snap(c: Camera)", WRITES, call_snap,
     "Finishes its easing at once, and is a cut. Call it in the tick of a teleport"},
    {"shotAge(c: Camera) -> f32", READS, call_shot_age,
     "Seconds since its cinematic or its rig last cut; the time of its path; or else 0"},
    {"cutTo(c: Camera, shot: u32)", WRITES, call_cut_to, "Starts that shot of its `camera_rig`"},
    {"shake(c: Camera, strength: f32)", WRITES, call_shake,
     "Adds to its `camera_shake`, which it is given if need be. 1 is a hard knock"},
    {"play(e: Entity)", WRITES, call_play, "Plays its `cinematic` from the start"},
    {"skip()", WRITES, call_skip, "Ends the one that is shown, even if a player could not"},
    {"playing() -> bool", READS, call_playing, "Whether any is"},
    {"retime(e: Entity, time: f32) -> f32", READS, call_retime,
     "The time to show at that time, by its `time_curves`"},
};
static const char *const types[] = {"Camera", NULL};
const drift_script_library drift_script_camera = {"drift/camera", types, functions,
                                                  DRIFT_COUNT(functions), drift_camera_source};
