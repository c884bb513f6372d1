// What a translated shader and the back end agree on. GLSL ES 3.00 has no groups, bindings or
// specialisation, so names carry them. The back end supplies the #version line and the macros.
#ifndef DRIFT_DEVICE_GPU_GLES_NAMES_H
#define DRIFT_DEVICE_GPU_GLES_NAMES_H

// Takes a stage's letter, a group and a binding. With a name for each stage, the two need not
// declare a block alike.
#define DRIFT_GLSL_BLOCK "drift_%c%u_%u"
// Followed by one letter each, counted from 'a', for the texture's group and binding and then the
// sampler's. Bindings past 'z' go on from 'A'.
#define DRIFT_GLSL_PAIR "drift_t"
// Takes an id, and is a macro for the constant's bits.
#define DRIFT_GLSL_CONSTANT "drift_k%u"
// A macro, given z and w, for the depth that the rasteriser expects.
#define DRIFT_GLSL_DEPTH "drift_depth"

#define DRIFT_GLSL_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEF"

enum {
    DRIFT_GLSL_PAIR_LETTERS = 4,
    DRIFT_GLSL_NAME_SIZE = 32,
};

#endif
