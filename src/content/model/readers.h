// The readers that drift_model_read() and drift_model_load() choose between.
#ifndef DRIFT_CONTENT_MODEL_READERS_H
#define DRIFT_CONTENT_MODEL_READERS_H

#include "base/json.h"
#include "drift/model.h"

// As drift_model_read().
drift_model *drift_gltf_read(const char *path, const void *bytes, size_t size,
                             const drift_model_options *options, drift_error *error);

// Lets a material's custom properties, which may be NULL, set its substance and its surface.
void drift_model_read_extras(drift_model *model, uint32_t index, const drift_json *extras,
                             const char *path, const drift_logger *logger);

#endif
