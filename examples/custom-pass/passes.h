// Each struct must outlive the renderer that its pass is created in. A failure is logged.
#ifndef CUSTOM_PASS_PASSES_H
#define CUSTOM_PASS_PASSES_H

#include "drift/drift.h"

// ---- scanner.c
typedef struct scanner {
    drift_gpu_pipeline pipeline;
} scanner;
drift_pass create_scanner(scanner *self, drift_renderer *renderer);

// ---- motes.c
enum {
    MOTE_COUNT = 64 * 128, // whole groups of the compute job
    MOST_VIEWS = 4,
};

// What a step needs to draw in one view.
typedef struct motes_view {
    const struct motes *motes;
    uint32_t offset; // of its uniforms
} motes_view;

typedef struct motes {
    bool computes;
    drift_gpu_buffer places, uniforms;
    drift_gpu_layout draw_layout, move_layout;
    drift_gpu_group draw_group, move_group;
    drift_gpu_pipeline draw, move;
    motes_view views[MOST_VIEWS];
    drift_vec4 moved[MOTE_COUNT]; // by the processor
} motes;
drift_pass create_motes(motes *self, drift_renderer *renderer);

#endif
