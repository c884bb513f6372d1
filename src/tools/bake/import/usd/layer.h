// One USD layer, the same whether it was text or a crate: a tree of specs, each with named fields.
#ifndef DRIFT_TOOLS_IMPORT_USD_LAYER_H
#define DRIFT_TOOLS_IMPORT_USD_LAYER_H

#include "tools/bake/import/builder.h"

#define DRIFT_USD_TEXT_MARK "#usda"
#define DRIFT_USD_CRATE_MARK "PXR-USDC"

typedef enum drift_usd_specifier {
    DRIFT_USD_DEFINES,
    DRIFT_USD_OVERRIDES,
    DRIFT_USD_CLASS,
} drift_usd_specifier;

// A prim, a property or a variant, which is named "{set=choice}". Every path that the layer
// mentions has one, though it may have no fields.
typedef struct drift_usd_spec {
    const char *name;
    bool is_property, is_listed;
    uint32_t depth;
    struct drift_usd_spec *parent;
    struct drift_usd_spec *first_child, *last_child, *next; // the prims that are listed
} drift_usd_spec;

// Arrays and tuples are flattened. A quaternion's real part is first.
typedef struct drift_usd_value {
    uint32_t number_count, text_count, path_count, sample_count;
    double *numbers; // or the times of the samples, which never fall
    const char **texts;
    drift_usd_spec **paths;
    const struct drift_usd_value **samples;
    bool is_retimed; // a reference that shifts or scales time
} drift_usd_value;

// Starts as {.builder = builder}. All that it gives is in the scratch.
typedef struct drift_usd_layer {
    drift_builder *builder;
    drift_usd_spec root;
    drift_map places; // in `things`
    DRIFT_ARRAY(void *) things;
} drift_usd_layer;

void drift_usd_layer_release(drift_usd_layer *layer);
// A table from an owner, a kind and a name to anything. NULL if there is nothing there.
typedef enum drift_usd_kind {
    DRIFT_USD_CHILD,
    DRIFT_USD_PROPERTY,
    DRIFT_USD_FIELD,
} drift_usd_kind;
void *drift_usd_find(const drift_usd_layer *layer, const void *owner, drift_usd_kind kind,
                     const char *name);
void drift_usd_put(drift_usd_layer *layer, const void *owner, drift_usd_kind kind, const char *name,
                   void *thing);

// Finds it or makes it. On failure it gives the root.
drift_usd_spec *drift_usd_child(drift_usd_layer *layer, drift_usd_spec *parent, const char *name,
                                bool is_property);
// Makes it the last of its parent's prims, unless it is among them.
void drift_usd_list(drift_usd_spec *spec);
// With room for so many of each. NULL on failure.
drift_usd_value *drift_usd_new_value(drift_builder *builder, uint64_t numbers, uint64_t texts,
                                     uint64_t paths, uint64_t samples);

void drift_usd_read_text(drift_usd_layer *layer, drift_bytes bytes);
void drift_usd_read_crate(drift_usd_layer *layer, drift_bytes bytes);

#endif
