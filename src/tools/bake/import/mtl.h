// The material libraries of an OBJ file.
#ifndef DRIFT_TOOLS_IMPORT_MTL_H
#define DRIFT_TOOLS_IMPORT_MTL_H

#include "tools/bake/import/builder.h"

typedef struct drift_mtl_entry {
    drift_words name, text; // the text runs from after its name to the end of its library
    const char *library;
    float blender_mirror; // the shininess that Blender gives a mirror, if it wrote this; else 0
    uint32_t material;    // DRIFT_NONE until it is used
} drift_mtl_entry;

// A library's unused materials cost nothing, and name no files.
typedef struct drift_mtl {
    drift_builder *builder;
    DRIFT_ARRAY(drift_mtl_entry) entries;
    drift_map known; // entries by name, and the libraries that have been read
} drift_mtl;

drift_mtl drift_mtl_begin(drift_builder *builder);
void drift_mtl_add_library(drift_mtl *mtl, const char *path, drift_bytes bytes);
// What follows "mtllib". One that is missing gives a warning.
void drift_mtl_read(drift_mtl *mtl, drift_words names);
// The model's material of that name, which is plain if no library has it.
uint32_t drift_mtl_use(drift_mtl *mtl, drift_words name);
void drift_mtl_release(drift_mtl *mtl);

#endif
