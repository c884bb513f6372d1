// The engine's libraries for scripts. A call's `host` is the game.
#ifndef DRIFT_GAME_BINDINGS_H
#define DRIFT_GAME_BINDINGS_H

#include "game/fields.h"
#include "game/scripting/scripting.h"
#include "sim/script/library/library.h"

extern const drift_script_library drift_script_animation, drift_script_assets, drift_script_audio,
    drift_script_camera, drift_script_character, drift_script_cloth, drift_script_draw,
    drift_script_entities, drift_script_game, drift_script_ghost, drift_script_input,
    drift_script_json, drift_script_persistence, drift_script_physics, drift_script_ragdoll,
    drift_script_render, drift_script_rollback, drift_script_scene, drift_script_terrain,
    drift_script_timers, drift_script_tween, drift_script_vehicle;

static inline drift_game *drift_game_of(const drift_script_call *call)
{
    return call->host;
}

static inline drift_dvec3 drift_point_of(drift_script_value value)
{
    return (drift_dvec3){value.vector[0], value.vector[1], value.vector[2]};
}

// Three numbers in a row.
static inline drift_dvec3 drift_point_at(const drift_script_value *first)
{
    return (drift_dvec3){first[0].number, first[1].number, first[2].number};
}

// What a float cannot hold is infinite, for whatever takes it to refuse.
static inline float drift_narrow(double number)
{
    return fabs(number) > FLT_MAX ? (number > 0 ? INFINITY : -INFINITY) : (float)number;
}

static inline drift_vec3 drift_narrow_point(drift_dvec3 point)
{
    return (drift_vec3){drift_narrow(point.x), drift_narrow(point.y), drift_narrow(point.z)};
}

static inline drift_vec4 drift_vec4_of(drift_script_value value)
{
    const drift_vec3 first = drift_narrow_point(drift_point_of(value));
    return (drift_vec4){first.x, first.y, first.z, drift_narrow(value.vector[3])};
}

static inline drift_quat drift_rotation_of(drift_script_value value)
{
    const drift_vec4 parts = drift_vec4_of(value);
    return (drift_quat){parts.x, parts.y, parts.z, parts.w};
}

static inline drift_script_value drift_point_value(drift_dvec3 point)
{
    return drift_script_vector(point.x, point.y, point.z, 0);
}

static inline drift_script_value drift_vector_value(drift_vec3 vector)
{
    return drift_script_vector(vector.x, vector.y, vector.z, 0);
}

static inline drift_script_value drift_rotation_value(drift_quat turn)
{
    return drift_script_vector(turn.x, turn.y, turn.z, turn.w);
}

// `none` if it is null.
static inline drift_script_value drift_maybe_entity(drift_entity entity)
{
    return entity.generation ? drift_script_entity(entity)
                             : (drift_script_value){.kind = DRIFT_SCRIPT_NONE};
}

// As DRS_FUNCTION, which is quicker, for a whole value and with `game`.
#define DRIFT_BINDING(name, value)                                                                 \
    static bool name(drift_script_call *call)                                                      \
    {                                                                                              \
        const drift_script_value *a __attribute__((unused)) = call->arguments;                     \
        drift_game *game __attribute__((unused)) = call->host;                                     \
        call->result = (value);                                                                    \
        return true;                                                                               \
    }

// The screen is this many units high, whatever its pixels.
#define DRIFT_SCREEN_UNITS 720.0f

static inline float drift_pixels_a_unit(const drift_game_frame *frame)
{
    return (float)drift_max_u32(frame->height, 1) / DRIFT_SCREEN_UNITS;
}

// ---- animation.c
// This tick's, as drift/animation's events.
void drift_emit_passings(drift_game *game);

// ---- assets.c
// The one that `load` has been given the call's first argument for; or null.
drift_asset drift_script_held_asset(const drift_script_call *call);

// ---- camera.c
// Those that have started or ended in this tick, as drift/camera's events.
void drift_emit_cinematics(drift_game *game);

// ---- contacts.c
// The last step's, as drift/physics's events.
void drift_emit_contacts(drift_game *game);

// ---- game.c
// As drift/game's event.
void drift_emit_scene_started(drift_game *game, void *data, const drift_scene_start *scene);

// ---- ghost.c
void drift_ghosts_release(const drift_game *game, drift_game_scripting *self);

// ---- persistence.c
// NULL, having refused, in a game that has no id.
struct drift_store *drift_script_store(const drift_game *game, drift_error *error);
// NULL `text` removes the key. Only having no store is a fault.
bool drift_script_store_text(drift_script_call *call, const char *key, const char *text);

// ---- render.c
// What drift/render has asked for, on the renderer and on the views of the screen.
void drift_show_render_dials(drift_game *game, drift_game_scripting *self,
                             drift_renderer *renderer);

#endif
