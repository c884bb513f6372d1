// The folders where `drift` keeps what it can make again.
#ifndef DRIFT_TOOLS_CACHE_H
#define DRIFT_TOOLS_CACHE_H

#include "base/arena.h"
#include "drift/model.h"

// ---- cache.c
// Makes it, in the user's cache folder, or else among the temporary files. NULL if neither will do.
const char *drift_cache_open(drift_arena *arena, const char *name);
// Removes the oldest files, until the rest take no more than that many bytes.
void drift_cache_trim(const char *folder, uint64_t most_bytes);

// ---- convert.c
// By running drift-bake, once for each content. Several threads may call it at once.
drift_converter drift_convert_in_cache;
// The same, to any kind of file that drift-bake writes.
bool drift_convert_in_cache_to(const char *path, const char *extension,
                               const drift_model_options *options, char converted[DRIFT_PATH_SIZE],
                               drift_error *error);
// The one beside this program, or else in PATH. NULL, having refused, if there is none.
const char *drift_find_baker(drift_arena *arena, drift_error *error);

#endif
