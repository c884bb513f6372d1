// drift/animator.h: clips played by rules: states, the blends within them, and layers of those.
//
// A graph is the rules for one model, read from the JSON that docs/animation.md describes. An
// animator is one figure's clocks and weights: plain data, which you may copy to save or rewind.
#ifndef DRIFT_ANIMATOR_H
#define DRIFT_ANIMATOR_H

#include "drift/animation.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_MOST_ANIMATOR_LAYERS = 8,
    DRIFT_MOST_ANIMATOR_PARAMETERS = 32,
    DRIFT_MOST_ANIMATOR_STATES = 2048,
    DRIFT_MOST_ANIMATOR_CLIPS = 2048,
    DRIFT_MOST_BLENDED = 64, // clips and blends within one state
    DRIFT_MOST_PLAYS = 4,    // states of one layer that are fading into each other
    DRIFT_LARGEST_ANIMATOR_FILE = 1 << 20,
};

// It never changes, so any number of animators and threads may share one.
typedef struct drift_animator_graph drift_animator_graph;

typedef struct drift_animator_graph_desc {
    const drift_allocator *allocator;
    const drift_model *model; // required, but only during the call
    const char *path;         // for messages
    const void *text;         // NULL, like a file with no states, makes each clip a state
    size_t size;
    // Gives a file of clips that the text names, which must last through the call. None.
    const drift_model *(*open)(void *user, const char *name, drift_error *error);
    void *user;
} drift_animator_graph_desc;

// A refusal has the line and column.
drift_animator_graph *drift_animator_graph_create(const drift_animator_graph_desc *desc,
                                                  drift_error *error);
void drift_animator_graph_destroy(drift_animator_graph *graph);
const drift_skeleton *drift_animator_graph_skeleton(const drift_animator_graph *graph);

typedef enum drift_animator_item {
    DRIFT_ANIMATOR_STATE,
    DRIFT_ANIMATOR_PARAMETER,
    DRIFT_ANIMATOR_CLIP,
    DRIFT_ANIMATOR_ITEMS,
} drift_animator_item;

// NULL past the last.
const char *drift_animator_graph_name(const drift_animator_graph *graph, drift_animator_item kind,
                                      uint32_t index);
// DRIFT_NONE if there is none.
uint32_t drift_animator_graph_find(const drift_animator_graph *graph, drift_animator_item kind,
                                   const char *name);
// The same, but that is refused, with the nearest name.
uint32_t drift_animator_graph_require(const drift_animator_graph *graph, drift_animator_item kind,
                                      const char *name, drift_error *error);
// NULL past the last.
const drift_clip *drift_animator_graph_clip(const drift_animator_graph *graph, uint32_t index);
// Whether its file asks for root motion.
bool drift_animator_graph_travels(const drift_animator_graph *graph);
// Whether a parameter is taken from the step, and not from the game.
bool drift_animator_graph_measures(const drift_animator_graph *graph, uint32_t parameter);
// Of a state; DRIFT_NONE past the last.
uint32_t drift_animator_graph_layer(const drift_animator_graph *graph, uint32_t state);

// A state that is playing. Each `_step` is what the last advance added.
typedef struct drift_play {
    double phase; // in cycles
    double time;  // in seconds
    float phase_step, time_step;
    float weight, weight_step; // over those before it, from 0 to 1
    float fade;                // the seconds that that takes
    uint32_t state;
} drift_play;

typedef struct drift_animator_layer {
    drift_play plays[DRIFT_MOST_PLAYS]; // the newest is last
    uint32_t count;
} drift_animator_layer;

typedef struct drift_animator_parameter {
    double wanted;      // yours to set; true is 1
    double value, past; // as it has been eased, after the last advance and before it
} drift_animator_parameter;

typedef struct drift_animator {
    drift_animator_layer layers[DRIFT_MOST_ANIMATOR_LAYERS];
    drift_animator_parameter parameters[DRIFT_MOST_ANIMATOR_PARAMETERS];
} drift_animator;

// In each layer's first state, with the file's parameters.
void drift_animator_start(const drift_animator_graph *graph, drift_animator *animator);
// Fades into that state from its start, whatever the transitions say.
void drift_animator_play(const drift_animator_graph *graph, drift_animator *animator,
                         uint32_t state, float fade);
// Puts a layer's newest state that far from its start, and ends any fade.
void drift_animator_seek(const drift_animator_graph *graph, drift_animator *animator,
                         uint32_t layer, double seconds);

typedef struct drift_animator_step {
    float seconds;
    // For the parameters that the file takes from them.
    drift_vec3 velocity; // in the model's axes
    bool grounded;
    drift_event_hearer *hear; // may be NULL
    void *user;
    float real_seconds; // for parameters, where `seconds` is sped up or slowed; 0 takes that
} drift_animator_step;

// Follows a transition in each layer, if one is due, and moves the clocks on. If the file asks for
// root motion, it returns that in the model's axes, and poses leave it out.
drift_root_motion drift_animator_advance(const drift_animator_graph *graph,
                                         drift_animator *animator, const drift_animator_step *step);

// Room in which to pose a graph's animators, one after another. Have one for each thread.
typedef struct drift_poser drift_poser;
drift_poser *drift_poser_create(const drift_allocator *allocator,
                                const drift_animator_graph *graph);
void drift_poser_destroy(drift_poser *poser);
// From before the last advance (0) to after it (1). It is yours to change, until the next call.
drift_pose *drift_poser_pose(drift_poser *poser, const drift_animator *animator, float blend);
// That pose as it now is, for drawing, and for as long.
drift_model_pose drift_poser_resolve(drift_poser *poser);

DRIFT_END_DECLARATIONS
#endif
