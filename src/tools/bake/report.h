// What the baker prints once it has written its file.
#ifndef DRIFT_TOOLS_BAKE_REPORT_H
#define DRIFT_TOOLS_BAKE_REPORT_H

#include "tools/bake/baker.h"

typedef struct drift_tally {
    uint64_t vertices, triangles, meshes; // that are stored
    uint64_t drawn_triangles, parts;
    uint64_t materials, images;
    uint64_t image_bytes, texture_bytes; // as they are stored, and on the GPU with their mips
} drift_tally;

drift_tally drift_tally_model(const drift_model *model);
void drift_report_model(const drift_baker *baker, const drift_tally *before,
                        const drift_tally *after, uint64_t size);
// Only the images' shapes are read.
void drift_report_image(const drift_baker *baker, const drift_image *before,
                        const drift_image *after);

#endif
