// The readers that drift_model_read() and drift_model_load() choose between.
#ifndef DRIFT_CONTENT_MODEL_READERS_H
#define DRIFT_CONTENT_MODEL_READERS_H

#include "drift/model.h"

// As drift_model_read().
drift_model *drift_gltf_read(const char *path, const void *bytes, size_t size,
                             const drift_model_options *options, drift_error *error);

#endif
