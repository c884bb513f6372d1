// The readers that import.c chooses among. Each fills a builder, or fails it.
#ifndef DRIFT_TOOLS_IMPORT_FORMATS_H
#define DRIFT_TOOLS_IMPORT_FORMATS_H

#include "tools/bake/import/builder.h"

// These say whether the bytes are surely of that format, whatever the file is called.
bool drift_is_fbx(drift_bytes file);
bool drift_is_stl(drift_bytes file);
bool drift_is_ply(drift_bytes file);
bool drift_is_3mf(drift_bytes file);
bool drift_is_collada(drift_bytes file);
bool drift_is_blend(drift_bytes file);
bool drift_is_usd(drift_bytes file);
bool drift_is_kn5(drift_bytes file);

void drift_read_fbx(drift_builder *builder, drift_bytes file);
void drift_read_obj(drift_builder *builder, drift_bytes file);
void drift_read_stl(drift_builder *builder, drift_bytes file);
void drift_read_ply(drift_builder *builder, drift_bytes file);
void drift_read_3mf(drift_builder *builder, drift_bytes file);
void drift_read_collada(drift_builder *builder, drift_bytes file);
void drift_read_blend(drift_builder *builder, drift_bytes file);
void drift_read_usd(drift_builder *builder, drift_bytes file);
void drift_read_kn5(drift_builder *builder, drift_bytes file);

#endif
