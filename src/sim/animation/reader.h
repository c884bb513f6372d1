// An animator's file as it is read. The first failure fills the error and sticks. From then on, and
// for a member that is absent, each getter gives its fallback.
#ifndef DRIFT_ANIMATION_READER_H
#define DRIFT_ANIMATION_READER_H

#include "sim/animation/graph.h"

#include <string.h>

#define DRIFT_LARGEST_NUMBER 1e6f

typedef struct drift_graph_reader {
    const drift_animator_graph_desc *desc;
    drift_animator_graph *graph;
    const char *path;
    drift_error *error;
    drift_arena scratch;
    drift_error cause; // of a call that drift_graph_check() is about to hear of
    bool failed;
} drift_graph_reader;

// Of an array or an object.
typedef struct drift_json_items {
    const drift_json *items;
    uint32_t count;
} drift_json_items;

// ---- graph.c
// As the next of its kind.
bool drift_graph_add_name(drift_graph_reader *reader, drift_animator_item kind, const char *name,
                          const drift_json *json);

// ---- reader.c
bool drift_graph_fail(drift_graph_reader *reader, const drift_json *json, const char *format, ...)
    DRIFT_PRINTF(3, 4);
// Unless `good`, fails there with the reader's `cause`.
bool drift_graph_check(drift_graph_reader *reader, const drift_json *json, bool good);
// False if it is NULL.
bool drift_graph_expect(drift_graph_reader *reader, const drift_json *json, drift_json_type type);
// An object with no keys but those, which end with NULL.
bool drift_graph_expect_keys(drift_graph_reader *reader, const drift_json *json,
                             const char *const *keys);
drift_json_items drift_graph_members(drift_graph_reader *reader, const drift_json *json);
// One value that is no array is a list of that.
drift_json_items drift_graph_list(const drift_graph_reader *reader, const drift_json *json);
bool drift_graph_bool(drift_graph_reader *reader, const drift_json *json, bool fallback);
float drift_graph_number(drift_graph_reader *reader, const drift_json *json, float least,
                         float fallback);
// Its place among the choices, which end with NULL.
uint32_t drift_graph_choice(drift_graph_reader *reader, const drift_json *json,
                            const char *const *choices, uint32_t fallback);
// These two give what a string names, or DRIFT_NONE.
uint32_t drift_graph_item(drift_graph_reader *reader, const drift_json *json,
                          drift_animator_item kind);
uint32_t drift_graph_joint(drift_graph_reader *reader, const drift_json *json);
// 1 if it is absent.
drift_amount drift_graph_amount(drift_graph_reader *reader, const drift_json *json);

// ---- read_clips.c
void drift_read_clips(drift_graph_reader *reader, const drift_json *root);

// ---- read_states.c
// As those of the graph's last layer.
void drift_read_states(drift_graph_reader *reader, const drift_json *states);
void drift_make_clips_states(drift_graph_reader *reader, const drift_json *root);

// ---- read_transitions.c
// Likewise.
void drift_read_transitions(drift_graph_reader *reader, const drift_json *transitions);

// ---- read_graph.c
void drift_read_graph(drift_graph_reader *reader, const drift_json *root);

#endif
