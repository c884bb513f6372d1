// Assetto Corsa's .kn5: textures, materials and then a tree of nodes, in one stream. It is
// right-handed, in metres with Y up, and its UVs start at the top, so nothing is converted.
#ifndef DRIFT_TOOLS_IMPORT_KN5_H
#define DRIFT_TOOLS_IMPORT_KN5_H

#include "tools/bake/import/builder.h"

typedef struct drift_kn5 {
    drift_builder *builder;
    drift_bytes rest;
    uint32_t version;
} drift_kn5;

// Past the end, these fail the builder and give nothing.
drift_bytes drift_kn5_take(drift_kn5 *kn5, uint64_t size);
uint32_t drift_kn5_take_number(drift_kn5 *kn5, uint32_t size);
void drift_kn5_take_floats(drift_kn5 *kn5, float *values, uint32_t count);
drift_words drift_kn5_take_text(drift_kn5 *kn5);

// The textures and the materials, which keep their numbers.
void drift_kn5_read_materials(drift_kn5 *kn5);

#endif
