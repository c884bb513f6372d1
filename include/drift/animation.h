// drift/animation.h: skeletons, poses and clips, and reaching, looking and standing.
//
// Everything is a function of the time that it is given, so it scrubs, and gives the same bits on
// every machine. Only creating allocates. A figure stands on Y = 0 and faces +Z, as in glTF.
// drift/animator.h plays clips by rules, and drift/animated.h does that for entities.
#ifndef DRIFT_ANIMATION_H
#define DRIFT_ANIMATION_H

#include "drift/model.h"

DRIFT_BEGIN_DECLARATIONS

// ---- Skeletons and poses

// Poses that are used together are of one skeleton.
typedef struct drift_pose {
    drift_joint_pose *joints;
    float *weights; // of every joint's morphs, end to end
    uint32_t joint_count, weight_count;
} drift_pose;

// For reading only.
typedef struct drift_skeleton {
    uint32_t joint_count;
    const char *const *names;      // one that is empty or taken has "#" and its index added
    const uint32_t *parents;       // each is earlier in the list, or DRIFT_NONE
    const uint32_t *first_weights; // and one more, at which the last joint's end
    drift_pose rest;
    const drift_joint_matrix *rest_matrices;
} drift_skeleton;

typedef struct drift_skeleton_joint {
    const char *name;
    uint32_t parent;
    drift_joint_pose rest;
    uint32_t weight_count;
    const float *weights; // at rest; NULL for zeros
} drift_skeleton_joint;

// Refuses, by its name, a joint that is not after its parent, as in a cycle, or is not finite.
drift_skeleton *drift_skeleton_create(const drift_allocator *allocator,
                                      const drift_skeleton_joint *joints, uint32_t count,
                                      drift_error *error);
// With a joint for each node, of the same index. Of two with one name, a skin's joint keeps it.
drift_skeleton *drift_skeleton_from_model(const drift_allocator *allocator,
                                          const drift_model *model, drift_error *error);
void drift_skeleton_destroy(drift_skeleton *skeleton);
// DRIFT_NONE if there is none.
uint32_t drift_skeleton_find(const drift_skeleton *skeleton, const char *name);
// The same, but that is refused, with the nearest name.
uint32_t drift_skeleton_require(const drift_skeleton *skeleton, const char *name,
                                drift_error *error);
// Whether the joint is that one, or hangs from it.
bool drift_skeleton_is_under(const drift_skeleton *skeleton, uint32_t joint, uint32_t ancestor);

// At rest. Release it with the same allocator.
drift_pose drift_pose_create(const drift_allocator *allocator, const drift_skeleton *skeleton);
void drift_pose_release(const drift_allocator *allocator, drift_pose *pose);
void drift_pose_copy(drift_pose *into, const drift_pose *from);
// From `a` at 0 to `b` at 1, and no farther. `into` may be either.
void drift_pose_blend(drift_pose *into, const drift_pose *a, const drift_pose *b, float amount);
// Blends toward `over`. `mask` multiplies the amount for each joint and its morphs, or is NULL.
void drift_pose_layer(const drift_skeleton *skeleton, drift_pose *pose, const drift_pose *over,
                      float amount, const float *mask);
// Adds that share, up to 1, of how `added` differs from `reference`.
void drift_pose_add(drift_pose *pose, const drift_pose *added, const drift_pose *reference,
                    float amount);
// Fills `matrices` with each joint's place in the model, for a drift_model_pose.
void drift_pose_resolve(const drift_skeleton *skeleton, const drift_pose *pose,
                        drift_joint_matrix *matrices);
// One of those, at the cost of its ancestors alone. DRIFT_NONE gives the identity.
drift_joint_matrix drift_pose_joint(const drift_skeleton *skeleton, const drift_pose *pose,
                                    uint32_t joint);

// ---- Clips

// An animation that is ready to play on one skeleton, which must outlive it.
typedef struct drift_clip drift_clip;

typedef struct drift_clip_event {
    const char *name;
    float time;    // in seconds, from the clip's start
    bool is_share; // false; true makes `time` a share of the clip's length, from 0 to 1
} drift_clip_event;

typedef struct drift_joint_alias {
    const char *source, *joint;
} drift_joint_alias;

typedef struct drift_clip_desc {
    const drift_allocator *allocator;
    const drift_skeleton *skeleton;         // required
    const drift_model_animation *animation; // required; it is copied
    // None. If the animation is of another skeleton, its joints drive those of the same names, or
    // those that `aliases` give. They keep their own lengths, and travel as far for their height.
    const drift_skeleton *source;
    const drift_joint_alias *aliases;
    uint32_t alias_count;
    // False, which copies each turn. True is for two skeletons that rest in the same stance, but
    // whose joints have other axes: each turns from its rest as its source does.
    bool from_rest;
    bool loop;                      // true; false holds its ends
    float start, end;               // the part to play, in seconds; 0, and 0 for its last key
    const drift_clip_event *events; // copied; none
    uint32_t event_count;
} drift_clip_desc;
drift_clip_desc drift_clip_defaults(void);

// Refuses keys that are out of order or not finite, a part or an event that lies outside it, and an
// animation of which no joint is matched.
drift_clip *drift_clip_create(const drift_clip_desc *desc, drift_error *error);
void drift_clip_destroy(drift_clip *clip);
float drift_clip_seconds(const drift_clip *clip);
// Writes what it has tracks for, and leaves the rest of the pose as it is.
void drift_clip_sample(const drift_clip *clip, double time, drift_pose *pose);

typedef void drift_event_hearer(void *user, const char *name);
// Each that it passes in going from one time, which counts, to another, which does not; either
// way, and once however many loops that takes.
void drift_clip_hear_events(const drift_clip *clip, double from, double to,
                            drift_event_hearer *hear, void *user);

// A move and then a turn, in the axes that it started with.
typedef struct drift_root_motion {
    drift_vec3 position;
    drift_quat rotation;
} drift_root_motion;

// How a joint has moved between two times, in its own axes at the first. Loops add up.
drift_root_motion drift_clip_root_motion(const drift_clip *clip, uint32_t joint, double from,
                                         double to);
// Puts that joint where the clip starts it.
void drift_clip_strip_root(const drift_clip *clip, uint32_t joint, drift_pose *pose);
// How the whole model should move instead: only over the ground, and with `turns` about Y too.
drift_root_motion drift_clip_travel(const drift_clip *clip, uint32_t joint, bool turns, double from,
                                    double to);
// Takes that out of a pose, so that the joint stays over its rest, and still rises and leans.
void drift_pose_strip_travel(const drift_skeleton *skeleton, drift_pose *pose, uint32_t joint,
                             bool turns);

// ---- Reaching, looking and standing. Places are in the model's axes.

typedef struct drift_reach {
    uint32_t root, middle, tip; // each hangs from the one before, directly or not
    drift_vec3 target;
    const drift_vec3 *pole; // that the middle bends toward; NULL keeps the bend that it has
    float weight;           // from 0 to 1
} drift_reach;

// Turns the first two so that the tip meets the target. False if it cannot, and then the limb
// points straight at it; or if the joints are no limb, and then nothing changes.
bool drift_pose_reach(const drift_skeleton *skeleton, drift_pose *pose, const drift_reach *reach);

typedef struct drift_look {
    uint32_t joint;
    uint32_t joint_count; // that share the turn: it, and then its ancestors
    drift_vec3 forward;   // the way that it faces at rest
    drift_vec3 target;
    float limit;  // in radians. From there to straight behind, it gives up by degrees
    float weight; // from 0 to 1
} drift_look;
void drift_pose_look(const drift_skeleton *skeleton, drift_pose *pose, const drift_look *look);

// Turns a joint by the least that brings a point that it carries into line with a target.
void drift_pose_aim(const drift_skeleton *skeleton, drift_pose *pose, uint32_t joint,
                    drift_vec3 point, drift_vec3 target);

enum {
    DRIFT_MOST_FEET = 8
};

typedef struct drift_foothold {
    uint32_t joint;    // an ankle, whose parent is a knee and whose grandparent is a hip
    float height;      // of the ground there
    drift_vec3 normal; // likewise
} drift_foothold;

// Moves each foot up or down by its ground's height, and tilts it while it is down. The lowest
// joint that carries them all goes with the lowest foot.
void drift_pose_plant(const drift_skeleton *skeleton, drift_pose *pose, const drift_foothold *feet,
                      uint32_t count);

DRIFT_END_DECLARATIONS
#endif
