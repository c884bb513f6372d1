// The binary form of a layer: tables of tokens, paths, fields and specs, and values between them.
#ifndef DRIFT_TOOLS_IMPORT_USD_CRATE_H
#define DRIFT_TOOLS_IMPORT_USD_CRATE_H

#include "tools/bake/import/usd/layer.h"

typedef struct drift_crate {
    drift_usd_layer *layer;
    drift_builder *builder;
    drift_bytes file;
    uint32_t version; // the minor one
    const char **tokens;
    drift_bytes strings; // four bytes each, for a token
    drift_usd_spec **paths;
    uint64_t token_count, path_count;
    drift_map known_values; // in the layer's things, by their descriptions
} drift_crate;

// ---- crate_coding.c. Each moves `at`, and past the file's end fails the builder.
bool drift_crate_refuse(const drift_crate *crate);
const uint8_t *drift_crate_take(const drift_crate *crate, uint64_t *at, uint64_t count,
                                uint32_t size);
uint64_t drift_crate_number(const drift_crate *crate, uint64_t *at, uint32_t size);
// A length and then LZ4, which gives at most `room` bytes.
drift_bytes drift_crate_unpack(const drift_crate *crate, uint64_t *at, uint64_t room);
// NULL on failure.
const uint32_t *drift_crate_integers(const drift_crate *crate, uint64_t *at, uint64_t count);

// ---- crate_values.c
const char *drift_crate_token(const drift_crate *crate, uint64_t index);
drift_usd_spec *drift_crate_path(const drift_crate *crate, uint64_t index);
// From its description of eight bytes. One of no use to a model is empty. NULL on failure.
drift_usd_value *drift_crate_value(drift_crate *crate, uint64_t description);

#endif
