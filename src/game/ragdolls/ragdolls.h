// Keeps a ragdoll for each `ragdoll` component that is active, and poses its figure by it.
#ifndef DRIFT_GAME_RAGDOLLS_H
#define DRIFT_GAME_RAGDOLLS_H

#include "drift/ragdoll_component.h"
#include "game/game.h"

// Each is followed by a comma.
#define DRIFT_RAGDOLL_COMPONENTS &drift_ragdoll_component_schema, &drift_ragdoll_state_schema,

struct drift_actor;
struct drift_pose;

// ---- In the state

// In the model's axes, so that a pose outlasts its bodies and goes where the entity then does.
typedef struct drift_kept_bone {
    uint32_t joint;
    drift_vec3 head, past_head;
    drift_quat turn, past_turn; // from rest
} drift_kept_bone;

typedef struct drift_ragdoll_state {
    drift_list bones;
    float weight, past_weight; // of those over the animation
    float slack;               // how far the joints that have no bone have gone to rest
} drift_ragdoll_state;
extern const drift_schema drift_ragdoll_state_schema;

// What is held for one entity's slot.
typedef struct drift_ragdoll_link {
    drift_entity entity; // null unless it has been made, or refused
    drift_ragdoll ragdoll;
    drift_body ghost;      // its mover's, while that meets nothing
    uint32_t layers, mask; // that it had
    drift_dvec3 origin;    // where the last tick left its entity
    uint64_t pose;         // and a hash of the pose that it left
    double riding;         // seconds for which it has lain still on something that moves
} drift_ragdoll_link;

// ---- Beside it

// The bones that were found for a model, at a size of about a metre.
typedef struct drift_found_bones {
    uint32_t model, version;
    float smallest;
    float units; // of the model, to one of these
    uint32_t count;
    drift_bone bones[DRIFT_RAGDOLL_MAX_BONES];
} drift_found_bones;

typedef struct drift_game_ragdoll_data {
    drift_game *game;
    drift_ragdolls *ragdolls;
    drift_state_array *links;
    uint32_t watch;
    drift_error *error; // for the entities being caught up with; NULL logs
    DRIFT_ARRAY(drift_found_bones) found;
} drift_game_ragdoll_data;

// Zeroed if it has none.
static inline drift_ragdoll_link drift_ragdoll_link_at(const drift_game_ragdoll_data *self,
                                                       uint32_t slot)
{
    return slot < self->links->count
               ? *(const drift_ragdoll_link *)drift_state_read(self->links, slot)
               : (drift_ragdoll_link){0};
}

// ---- bones.c
// In metres, with the component's overrides. Returns how many, or 0 if it refuses.
uint32_t drift_bones_of(drift_game_ragdoll_data *self, const struct drift_actor *actor,
                        const drift_ragdoll_component *given, drift_bone *bones,
                        drift_error *error);

// ---- poses.c
// The kept bones, or NULL if they do not fit its skeleton. They last as a list does.
const drift_kept_bone *drift_kept_bones(const struct drift_actor *actor, drift_list list,
                                        uint32_t *count);
// Where a pose has that joint's bone, in the world.
drift_bone_place drift_place_in_pose(const struct drift_actor *actor, const struct drift_pose *pose,
                                     uint32_t joint);
// Gives a kept bone that place, and makes its last one its past.
void drift_keep_place(const struct drift_actor *actor, drift_bone_place place,
                      drift_kept_bone *bone);
void drift_apply_ragdoll(struct drift_actor *actor, struct drift_pose *pose);

// ---- links.c
drift_ragdoll_link *drift_ragdoll_link_edit(const drift_game_ragdoll_data *self, uint32_t slot);
// Remembers how the tick has left one that is active.
void drift_ragdolls_note(const drift_game_ragdoll_data *self, drift_entity entity);
// Takes in what has been done since then to its place, its pose or its mover's body.
void drift_ragdolls_keep_up(drift_game_ragdoll_data *self, drift_entity entity);
// A visitor for the watch.
bool drift_ragdolls_follow(void *self, uint32_t slot, drift_entity entity);
// Destroys its bodies, and gives its mover back its layers.
void drift_ragdolls_release(drift_game_ragdoll_data *self, uint32_t slot);
// Keeps its bones and its mover's body from meeting. That of one which has fallen meets nothing.
void drift_ragdolls_avoid(const drift_game_ragdoll_data *self, uint32_t slot, drift_body mover,
                          bool fallen);

// ---- ticks.c
void drift_tick_ragdolls(drift_game *game, void *data);

#endif
