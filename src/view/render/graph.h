// The frame graph. Passes say what they read and write; from that it drops those whose work
// nothing uses, decides what is cleared, kept and discarded, and shares out transient textures.
#ifndef DRIFT_RENDER_GRAPH_H
#define DRIFT_RENDER_GRAPH_H

#include "base/array.h"
#include "drift/passes.h"

enum {
    DRIFT_GRAPH_MAX_READS = DRIFT_STEP_MAX_READS
};

typedef drift_plan_texture drift_graph_texture;

// The first pass of a frame to write a texture finds it cleared to zero, which is also the
// farthest depth; later ones find what was written.
typedef struct drift_graph_pass {
    const char *label;
    drift_graph_texture color, resolve, depth;
    drift_graph_texture more_colors[DRIFT_GPU_MAX_COLORS - 1];
    uint32_t level, layer; // of `color`
    bool see_through;      // it is cleared to an alpha of 0, and not 1
    bool compute;          // it has no targets, and always runs
    bool covers;           // it writes every pixel, so nothing need be cleared or kept
    drift_graph_texture reads[DRIFT_GRAPH_MAX_READS];
    void (*record)(void *user, const struct drift_graph_pass *pass);
    void *user; // must last until the graph has run
} drift_graph_pass;

// Starts as {.allocator = allocator, .gpu = gpu}.
typedef struct drift_graph {
    const drift_allocator *allocator;
    drift_gpu *gpu;
    uint64_t frame;
    uint64_t resized; // the frame in which the picture last changed size
    bool plain;       // it runs every pass, keeps all that they write, and shares no texture
    DRIFT_ARRAY(struct drift_graph_step) steps;
    DRIFT_ARRAY(struct drift_graph_resource) resources;
    DRIFT_ARRAY(struct drift_graph_spare) spares;
} drift_graph;

void drift_graph_release(drift_graph *graph);

// One that exists only between its first and last use in this frame.
drift_graph_texture drift_graph_create(drift_graph *graph, drift_gpu_texture_desc desc);
// One that outlives the frame, so that a pass which writes it always runs.
drift_graph_texture drift_graph_import(drift_graph *graph, drift_gpu_texture texture);
// The same, but the first pass to write it finds what it held.
drift_graph_texture drift_graph_keep(drift_graph *graph, drift_gpu_texture texture);
void drift_graph_add(drift_graph *graph, const drift_graph_pass *pass);
drift_gpu_texture_desc drift_graph_describe(const drift_graph *graph, drift_graph_texture texture);
// Whether a pass that is added now would find anything in it.
bool drift_graph_is_filled(const drift_graph *graph, drift_graph_texture texture);
// While a pass that uses it is recorded. Null for none.
drift_gpu_texture drift_graph_find(const drift_graph *graph, drift_graph_texture texture);

// Records the passes in the order added. Refuses, recording nothing, if a texture cannot be made.
bool drift_graph_run(drift_graph *graph, drift_error *error);
// Forgets this frame's passes, and frees textures that have lain unused for a while, or
// since it was resized.
void drift_graph_reset(drift_graph *graph);

#endif
