// An FBX file's animations, as curves of single numbers.
#ifndef DRIFT_TOOLS_IMPORT_FBX_TAKES_H
#define DRIFT_TOOLS_IMPORT_FBX_TAKES_H

#include "tools/bake/import/fbx/document.h"

// How a curve goes from a key to the next.
typedef enum drift_fbx_span {
    DRIFT_FBX_LINEAR,
    DRIFT_FBX_CUBIC,
    DRIFT_FBX_HOLD,
    DRIFT_FBX_JUMP, // at once
} drift_fbx_span;

typedef struct drift_fbx_key {
    float time; // in seconds from the take's start
    float value;
    drift_fbx_span span;
    // At either end of the span: by the second, and the share of it that each handle reaches over.
    float slopes[2], reaches[2];
} drift_fbx_key;

typedef struct drift_fbx_curve {
    const drift_fbx_key *keys; // in order
    uint32_t key_count;
} drift_fbx_curve;

// What a take does to one object. A blend shape's channel has only the first curve.
typedef struct drift_fbx_motion {
    drift_fbx_object *object;
    drift_fbx_curve curves[DRIFT_FBX_CHANNELS][DRIFT_FBX_AXES];
    struct drift_fbx_motion *next;
} drift_fbx_motion;

typedef struct drift_fbx_take {
    drift_words name;
    double start; // in the file's ticks
    float seconds;
    drift_fbx_motion *motions;
    struct drift_fbx_take *next;
} drift_fbx_take;

#endif
