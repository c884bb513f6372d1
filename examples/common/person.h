// A figure that is made in code: its joints, its skin and its clips.
#ifndef EXAMPLES_PERSON_H
#define EXAMPLES_PERSON_H

#include "common/builder.h"

// It faces +Z, so its left is +X. The joints of each limb are followed by the right side's.
enum {
    HIPS,
    SPINE,
    CHEST,
    HEAD,
    CAP,
    CAP_MIDDLE,
    CAP_TIP,
    ARM,
    FOREARM,
    HAND,
    THIGH,
    SHIN,
    FOOT,
    SIDE = FOOT + 1 - ARM,
    PERSON_JOINTS = ARM + 2 * SIDE,
};

typedef struct looks {
    uint32_t skin, coat, trousers, leather, cap; // 0xRRGGBB
    bool coarse;                                 // for a crowd
} looks;

// With the clips idle, walk, run, jump, fall, land, wave and cheer.
drift_model *make_person(const looks *style);

// ---- gaits.c
void add_person_clips(drift_model *model);

#endif
