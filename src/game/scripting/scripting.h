// Scripts as a part of a game: their two realms, and what their libraries share.
#ifndef DRIFT_GAME_SCRIPTING_PRIVATE_H
#define DRIFT_GAME_SCRIPTING_PRIVATE_H

#include "game/game.h"
#include "sim/script/runtime/runtime.h"

// What a `local` function gave, or why it failed. A tick's input has one for each such call.
typedef struct drift_journal_entry {
    uint32_t kind; // drift_script_kind
    double number;
    const char *text, *failure;
} drift_journal_entry;

// What drift/physics remembers from one call to the next.
typedef struct drift_physics_notes {
    drift_dvec3 hit_point, near_point;
    uint64_t hit, near; // entities, as numbers
    drift_vec3 hit_normal;
    float hit_fraction, near_distance;
    uint32_t groups, group_open;
    uint32_t unused;
} drift_physics_notes;

typedef struct drift_kept_record {
    uint64_t type; // its id, hashed
    drift_script_record record;
} drift_kept_record;

// The realm of `draw` and `interface`. None of it is the game's state.
typedef struct drift_frame_realm {
    drift_scripts *scripts; // NULL until a program that has either is drawn
    uint32_t reloads;       // the game's, when it last took the program
    DRIFT_ARRAY(drift_kept_record) records;
    const drift_game_frame *frame; // while it runs
    drift_physics_notes physics;
} drift_frame_realm;

typedef struct drift_data_file {
    uint64_t name; // hashed
    const char *path;
    const drift_json *root;
} drift_data_file;

typedef struct drift_named_ghost {
    uint64_t name; // hashed
    struct drift_ghost *ghost;
} drift_named_ghost;

typedef struct drift_held_asset {
    uint64_t name; // hashed
    drift_asset asset;
    uint32_t count;
    drift_asset pixels; // of an image, for the uses that `asset` is not
} drift_held_asset;

// What scripts have asked of the renderer.
typedef struct drift_chosen_settings {
    bool has_quality;
    drift_quality quality;
    uint64_t fields; // a bit for each of `values` that counts
    drift_render_settings values;
} drift_chosen_settings;

// The renderer's settings apart from those.
typedef struct drift_host_settings {
    bool known;
    uint32_t view_cuts; // the game's, at each of which the settings start afresh
    drift_render_settings own, last_applied;
} drift_host_settings;

// A share of what the scene's lens has, once a script has set it.
typedef struct drift_lens_scale {
    bool given;
    float share;
} drift_lens_scale;

// What scripts have asked of the lens.
typedef struct drift_lens_dials {
    float stops; // of exposure
    drift_lens_edit edit;
    drift_lens_scale bloom, motion_blur, focus_blur;
} drift_lens_dials;

typedef struct drift_game_scripting {
    drift_program *compiled;
    drift_scripts *scripts;
    drift_scripts_desc desc;
    const drift_schema **components; // the host's
    drift_logger logger;
    drift_frame_realm frame_realm;

    DRIFT_ARRAY(drift_journal_entry) journal; // of that step
    uint32_t journal_taken;
    uint64_t journal_step;
    bool ticking;                           // its own part of a tick, which follows physics
    drift_state_array *physics;             // drift_physics_notes; empty until it is needed
    DRIFT_ARRAY(drift_body) bodies;         // scratch
    DRIFT_ARRAY(drift_joint_pose) poses[2]; // likewise
    DRIFT_ARRAY(float) weights;             // likewise
    drift_buffer text;                      // likewise
    char made_id[DRIFT_ID_SIZE];            // likewise

    drift_arena data;
    DRIFT_ARRAY(drift_data_file) data_files;
    uint32_t data_reloads;
    struct drift_store *store; // NULL until it is needed
    bool store_failed;
    DRIFT_ARRAY(drift_named_ghost) ghosts;
    DRIFT_ARRAY(drift_held_asset) held;
    drift_lens_dials dials;
    drift_buffer grade;                            // the file that those name
    drift_chosen_settings settings, good_settings; // the second as the renderer last took them
    drift_host_settings host_settings;
} drift_game_scripting;

extern const drift_module drift_scripting_module;

static inline drift_game_scripting *drift_scripting_of(const drift_game *game)
{
    return drift_game_module_data(game, &drift_scripting_module);
}

// Whether `draw` or `interface` is running.
static inline bool drift_in_frame_realm(const drift_script_call *call)
{
    return call->scripts->desc.observer;
}

// ---- module.c
// The files that the game and its scene name. `folder` is in `arena`.
drift_program_desc drift_scripting_sources(drift_game *game, const drift_game_scripting *self,
                                           drift_arena *arena);

// Sets game->script_files.
void drift_scripting_note_files(drift_game *game, const drift_program *program);

// ---- libraries.c
// Sets the libraries, services and components, in game->arena.
void drift_scripting_gather(drift_game *game, drift_game_scripting *self);

// ---- entries.c
// Each file's `start`. A fault is reported, and the rest still run.
void drift_scripting_begin(drift_game *game, drift_game_scripting *self);
// Warns of one that the game cannot call.
void drift_scripting_check_interface(drift_game *game, drift_game_scripting *self);
// Each file's `draw`, and then its `interface`.
void drift_scripting_frame(drift_game *game, drift_game_scripting *self,
                           drift_game_drawing *drawing);

// ---- journal.c
bool drift_scripting_mediate(drift_script_call *call, const drift_script_function *function,
                             drift_script_mark mark);
extern const drift_schema drift_journal_schema;
bool drift_journal_apply(drift_game *game, uint32_t player, const void *value, drift_error *error);

// ---- events.c
// game.send, and the command that it makes.
bool drift_send_event(drift_script_call *call);
extern const drift_schema drift_emit_schema;
bool drift_emit_apply(drift_game *game, uint32_t player, const void *value, drift_error *error);
// To the tick's realm, from the engine. A fault is reported.
void drift_scripting_emit(drift_game *game, const char *event, const drift_script_value *values,
                          uint32_t count);

#endif
