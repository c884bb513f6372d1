// Figures, what they carry, and crowds, as a part of a game.
#ifndef DRIFT_GAME_ANIMATION_H
#define DRIFT_GAME_ANIMATION_H

#include "drift/animated.h"
#include "drift/garment.h"
#include "drift/springs.h"
#include "game/drawing/drawing.h"

#define DRIFT_ANIMATED_COMPONENTS                                                                  \
    &drift_animator_component_schema, &drift_posture_component_schema,                             \
        &drift_planted_feet_component_schema, &drift_look_at_component_schema,                     \
        &drift_spring_joints_component_schema, &drift_limb_target_component_schema,                \
        &drift_attachment_component_schema, &drift_crowd_component_schema,                         \
        &drift_garment_component_schema, &drift_figure_state_schema

// ---- In the state. All goes by name, so that it outlives an edit of the rules or of the model.

typedef struct drift_kept_play {
    double phase, time;
    float phase_step, time_step, weight, weight_step, fade;
    drift_text state;
} drift_kept_play;

typedef struct drift_kept_parameter {
    double wanted, value, past;
    drift_text name;
    uint32_t unused;
} drift_kept_parameter;

// In the model's axes.
typedef struct drift_kept_foot {
    float height, past_height;
    drift_vec3 normal;
} drift_kept_foot;

// In the world's.
typedef struct drift_kept_link {
    drift_dvec3 anchor;
    drift_vec3 lag, past_lag, velocity;
    uint32_t unused;
} drift_kept_link;

typedef struct drift_figure_state {
    drift_list plays, parameters, feet, links;
} drift_figure_state;
extern const drift_schema drift_figure_state_schema;

// ---- Beside it

// What one model and one file have been made into.
typedef struct drift_rules {
    uint32_t model;
    const char *file;
    uint32_t reloads;            // the game's, plus one, when it was last read
    drift_animator_graph *graph; // NULL if it was refused
    drift_poser *poser;
    drift_error *failure;
} drift_rules;

// What a `garment` has been made into. It is its wearer's model at rest, in metres.
typedef struct drift_worn_garment {
    drift_entity entity;
    uint64_t hash; // of all that it was made from, or refused for
    drift_garment garment;
    drift_material material; // of its node
    float metres;            // to one of the model's units
    drift_model_skin skin;   // with a joint for each node
} drift_worn_garment;

typedef struct drift_wardrobe {
    drift_garment_set *set;               // NULL until it is needed
    DRIFT_ARRAY(drift_worn_garment) worn; // by the component's row
    DRIFT_ARRAY(drift_joint_matrix) palette;
    double time; // of the last picture
} drift_wardrobe;

typedef struct drift_added_rules {
    const char *name, *text;
} drift_added_rules;

struct drift_actor;
// What the ragdoll module lends, so that a game without it links none of it.
typedef struct drift_limpness {
    const drift_schema *component;
    void (*apply)(struct drift_actor *actor, drift_pose *pose);
} drift_limpness;

typedef struct drift_game_animation {
    const drift_limpness *limpness; // may be NULL
    DRIFT_ARRAY(drift_added_rules) added;
    DRIFT_ARRAY(drift_rules) rules;
    drift_map rules_by_key;
    drift_map reported; // hashes of messages
    DRIFT_ARRAY(drift_animation_event) events;
    DRIFT_ARRAY(drift_joint_posture) postures; // scratch
    drift_model_pose shown;                    // the last that drawing asked for
    drift_renderer *renderer;
    drift_bakes crowds;
    drift_wardrobe wardrobe;
} drift_game_animation;

static inline drift_game_animation *drift_animation_of(const drift_game *game)
{
    return drift_game_module_data(game, &drift_animation_module);
}

// An entity with a model, as it has been read from its components.
typedef struct drift_actor {
    drift_game *game;
    drift_entity entity;
    drift_shown_mesh shown;
    float blend;
    const drift_animator_graph *graph;
    const drift_skeleton *skeleton;
    drift_poser *poser;
    bool animated; // it has the next
    drift_animator_component component;
    drift_figure_state state;
    drift_animator animator;
    // With this, an unknown name is refused; without, it is reported once and passed over.
    drift_error *strict;
    bool refused;
} drift_actor;

// ---- rules.c
// Reads them if need be. `file` may be empty. They last until the next call.
const drift_rules *drift_rules_find(drift_game *game, uint32_t model, const char *file,
                                    drift_error *error);
// Those that were sound, and whose files may have changed.
bool drift_rules_read_again(drift_game *game, drift_error *error);
void drift_rules_release(drift_game *game);
// Says it once.
void drift_animation_report(drift_game *game, drift_entity entity, const drift_error *fault);

// ---- actor.c
bool drift_is_figure(const drift_game *game, drift_entity entity);
// With no `error`, a fault is reported once.
bool drift_actor_open(drift_actor *actor, drift_game *game, drift_entity entity, float blend,
                      drift_error *error);
// Writes its animator back.
void drift_actor_keep(drift_actor *actor);
// One of the lists of its drift_figure_state, which it gains if need be.
void drift_actor_keep_list(drift_actor *actor, size_t offset, const void *items, uint32_t count,
                           size_t item_size);
// Refuses or reports, as the actor has it.
void drift_actor_fault(drift_actor *actor, const char *field, const drift_error *cause);
// DRIFT_NONE, with a fault, if it has none of that name.
uint32_t drift_actor_joint(drift_actor *actor, const char *field, const char *name);
// Likewise for one that must have a parent and a grandparent.
uint32_t drift_actor_limb(drift_actor *actor, const char *field, const char *name);
// False if it lacks the component, and then `value` is untouched.
bool drift_actor_read(const drift_actor *actor, const drift_schema *component, void *value);
const char *drift_actor_text(const drift_actor *actor, drift_text text);
// From the world's axes to its model's.
drift_vec3 drift_actor_point(const drift_actor *actor, drift_dvec3 point);
drift_vec3 drift_actor_direction(const drift_actor *actor, drift_vec3 direction);

// ---- calls.c
// As drift_actor_open(), but from then on a fault is only reported.
bool drift_actor_ask(drift_actor *actor, drift_game *game, drift_entity entity, float blend,
                     drift_error *error);

// ---- poses.c
typedef enum drift_pose_stage {
    DRIFT_BEFORE_FEET,
    DRIFT_BEFORE_SPRINGS,
    DRIFT_WHOLE_POSE,
} drift_pose_stage;
// It lasts until another of the same rules is posed.
drift_pose *drift_actor_pose(drift_actor *actor, drift_pose_stage stage);
// `names` is a list of texts.
void drift_actor_hide(drift_actor *actor, drift_pose *pose, const char *field, drift_list names);
drift_transform drift_joint_in(const drift_affine *axes, const drift_joint_matrix *joint);

// ---- posture.c
void drift_apply_posture(drift_actor *actor, drift_pose *pose);

// ---- feet.c
// Its rays pass through the mover.
void drift_feel_for_ground(drift_actor *actor, drift_entity mover, bool grounded, float seconds);
void drift_apply_feet(drift_actor *actor, drift_pose *pose);

// ---- springs.c
void drift_swing_springs(drift_actor *actor, float seconds);
void drift_apply_springs(drift_actor *actor, drift_pose *pose);

// ---- attachments.c
// With no `error`, a fault is reported once.
bool drift_place_attachment(drift_game *game, drift_entity entity, drift_error *error);
void drift_place_attachments(drift_game *game);

// ---- ticks.c
// Itself, or the character or body that carries it other than by a joint.
drift_entity drift_find_mover(const drift_entities *entities, drift_entity figure);
void drift_animate(drift_game *game, drift_game_animation *self);

// ---- patterns.c
// A garment before it is worn. Its geometries' influences name the wearer's nodes.
typedef struct drift_garment_pattern {
    drift_geometry mesh, sheet;
    drift_tailoring tailoring;
    uint32_t part; // of the model, whose material it has; or DRIFT_NONE
    float metres;
} drift_garment_pattern;
// Release it even if this refuses.
bool drift_cut_garment(drift_game *game, drift_entity entity, drift_garment_pattern *pattern,
                       drift_error *error);
void drift_garment_pattern_release(drift_garment_pattern *pattern);

// ---- garments.c
bool drift_load_garment(drift_game *game, drift_entity entity, drift_error *error);
// The nodes that its children's garments take the place of.
void drift_hide_garment_nodes(drift_actor *actor, drift_pose *pose);
bool drift_draw_garments(drift_game *game, drift_wardrobe *wardrobe, const drift_game_frame *frame,
                         drift_error *error);
void drift_wardrobe_release(drift_game *game, drift_wardrobe *wardrobe);

// ---- crowds.c
bool drift_load_crowd(drift_game *game, drift_entity entity, drift_error *error);
void drift_draw_crowds(drift_game *game, drift_game_animation *self, float blend);

#endif
