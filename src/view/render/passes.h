// A game's own passes, as the renderer keeps them.
#ifndef DRIFT_RENDER_PASSES_H
#define DRIFT_RENDER_PASSES_H

#include "base/array.h"
#include "drift/passes.h"

typedef struct drift_pass_entry {
    drift_pass_desc desc;
    uint32_t serial;
    drift_pass_target target; // that it was last set up for
    bool ready, enabled;
    bool of_shader; // its `user` is the renderer's own
} drift_pass_entry;

typedef struct drift_passes {
    DRIFT_ARRAY(drift_pass_entry) entries; // the oldest first
    uint32_t last_serial;
} drift_passes;

typedef struct drift_plan_context {
    struct drift_frame_plan *frame;
    struct drift_view_plan *view; // NULL outside one
    drift_plan_texture picture;   // the mean of the plan's colour, or that itself
} drift_plan_context;

// NULL for a null or stale handle.
drift_pass_entry *drift_pass_find(const drift_passes *passes, drift_pass pass);
void drift_passes_release(drift_renderer *renderer);

// ---- shader_passes.c
void drift_shader_pass_free(drift_renderer *renderer, void *user);

#endif
