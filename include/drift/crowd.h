// drift/crowd.h: many copies of a model, each at its own moment of one clip.
//
// The clip is baked and played on the GPU, by the frame's `time`, so showing a crowd costs the
// processor the same however large it is. It is one draw in each pass for each of the model's
// materials that is not blended, and is culled as one. Morphs and lights are left out.
#ifndef DRIFT_CROWD_H
#define DRIFT_CROWD_H

#include "drift/render.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_MOST_CROWD_FRAMES = 4096,
    DRIFT_MOST_CROWD_MEMBERS = 1 << 20,
};

typedef struct drift_crowd_member {
    drift_affine transform; // none
    drift_vec4 tint;        // white
    float phase;            // where in the clip it is at time 0, from 0 to 1; 0
    float rate;             // 1
} drift_crowd_member;
drift_crowd_member drift_crowd_member_defaults(void);

// All of it is copied.
typedef struct drift_crowd_desc {
    const drift_model *model; // required
    drift_render_model look;  // required: made of that model, it lends its materials
    uint32_t variant;         // DRIFT_NONE
    // Every node of the model, as drift_pose_resolve() gives them, at each of two or more moments
    // that are spread evenly from the clip's start to its end. A part whose node has no size in any
    // of them is left out.
    const drift_joint_matrix *frames;
    uint32_t frame_count;
    float seconds; // of the clip; 1
    // What all the members share. Its transform lies within theirs, and its mesh is ignored.
    drift_draw draw;
    const drift_crowd_member *members;
    uint32_t member_count;
} drift_crowd_desc;
drift_crowd_desc drift_crowd_defaults(void);

// Show it with drift_render_list(), and destroy it as any other list.
drift_draw_list drift_crowd_create(drift_renderer *renderer, const drift_crowd_desc *desc,
                                   drift_error *error);

DRIFT_END_DECLARATIONS
#endif
