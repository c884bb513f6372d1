// A graph as it is kept, and what its readers share.
#ifndef DRIFT_ANIMATION_GRAPH_H
#define DRIFT_ANIMATION_GRAPH_H

#include "base/array.h"
#include "base/hash.h"
#include "base/json.h"
#include "drift/animator.h"

// A number, or a parameter's value.
typedef struct drift_amount {
    float number;
    uint32_t parameter; // DRIFT_NONE
} drift_amount;

typedef enum drift_parameter_source {
    DRIFT_FROM_GAME,
    DRIFT_FROM_TRIGGER, // the game too, but it lasts for one advance
    DRIFT_FROM_SPEED,
    DRIFT_FROM_FORWARD,
    DRIFT_FROM_RIGHT,
    DRIFT_FROM_RISE,
    DRIFT_FROM_GROUNDED,
    DRIFT_FROM_DISTANCE,
} drift_parameter_source;

typedef struct drift_graph_parameter {
    float initial, ease;
    drift_parameter_source source;
    bool weighs, times; // a blend; a clip
} drift_graph_parameter;

// A clip, a blend of the points that follow from `first_point`, or with neither, nothing.
typedef struct drift_blend {
    const drift_clip *clip;
    float rate;
    uint32_t clock;   // a parameter, or DRIFT_NONE
    bool synced;      // it goes by its state's phase, and has a say in how long a cycle is
    uint32_t axes[2]; // parameters; the second may be DRIFT_NONE
    uint32_t first_point, point_count;
    drift_vec2 at; // in its parent
} drift_blend;

typedef struct drift_graph_state {
    uint32_t layer, blend;
    drift_amount speed;
    bool travels; // its root motion moves the model
} drift_graph_state;

enum {
    DRIFT_IF_LESS = 1,
    DRIFT_IF_EQUAL = 2,
    DRIFT_IF_GREATER = 4,
};

typedef struct drift_condition {
    uint32_t parameter, passes; // DRIFT_IF_ bits
    double number;
} drift_condition;

typedef struct drift_transition {
    const uint32_t *from; // with none, any other state
    const drift_condition *conditions;
    uint32_t from_count, condition_count, to;
    float after, fade;
    bool synced;
} drift_transition;

typedef enum drift_adding {
    DRIFT_ADDS_NOT,
    DRIFT_ADDS_FROM_START,
    DRIFT_ADDS_FROM_REST,
} drift_adding;

typedef struct drift_graph_layer {
    uint32_t first_state; // DRIFT_NONE if it has none
    drift_transition *transitions;
    uint32_t transition_count;
    drift_amount weight;
    const float *mask; // NULL for all
    drift_adding adding;
} drift_graph_layer;

typedef struct drift_name_list {
    DRIFT_ARRAY(const char *) names;
    drift_map by_name;
} drift_name_list;

struct drift_animator_graph {
    drift_arena arena;
    drift_skeleton *skeleton;
    drift_name_list lists[DRIFT_ANIMATOR_ITEMS];
    DRIFT_ARRAY(drift_clip *) clips;
    DRIFT_ARRAY(drift_graph_state) states;
    DRIFT_ARRAY(drift_blend) blends;
    drift_graph_parameter parameters[DRIFT_MOST_ANIMATOR_PARAMETERS];
    drift_graph_layer layers[DRIFT_MOST_ANIMATOR_LAYERS];
    uint32_t parameter_count, layer_count;
    uint32_t root; // whose travel moves the model; or DRIFT_NONE
    bool root_turns;
};

// ---- blends.c
typedef struct drift_blended_clip {
    const drift_blend *blend;
    float weight;
} drift_blended_clip;

// What a state comes to, for some values of the parameters. The weights sum to 1.
typedef struct drift_mix {
    drift_blended_clip clips[DRIFT_MOST_BLENDED];
    uint32_t count;
} drift_mix;

// An animator, between the two ends of its last advance.
typedef struct drift_instant {
    const drift_animator_graph *graph;
    const drift_animator *animator;
    float blend;
} drift_instant;

double drift_parameter_at(drift_instant now, uint32_t parameter);
float drift_amount_at(drift_instant now, drift_amount amount);
void drift_mix_state(drift_instant now, uint32_t state, drift_mix *mix);
// The seconds of a cycle; 0 if none of its clips is synced.
float drift_mix_seconds(const drift_mix *mix);
// Into the clip.
double drift_blend_time(drift_instant now, const drift_blend *blend, const drift_play *play);
// Its share over the plays before it.
float drift_play_weight(const drift_play *play, float blend);

#endif
