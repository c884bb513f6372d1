// An FBX file as a tree of records, the same for its binary form and its text.
#ifndef DRIFT_TOOLS_IMPORT_FBX_RECORDS_H
#define DRIFT_TOOLS_IMPORT_FBX_RECORDS_H

#include "tools/bake/import/builder.h"

#define DRIFT_FBX_BINARY_MARK "Kaydara FBX Binary"

typedef enum drift_fbx_value_kind {
    DRIFT_FBX_NUMBER,
    DRIFT_FBX_TEXT, // or bytes
    DRIFT_FBX_ARRAY,
} drift_fbx_value_kind;

typedef struct drift_fbx_value {
    uint8_t kind;
    // For an array, whose bytes are its `text`.
    uint8_t item_kind, item_size;
    bool deflated;
    uint32_t count;
    union {
        struct {
            double number;
            uint64_t whole; // exact, for an object's identity
        };
        drift_words text;
    };
} drift_fbx_value;

typedef struct drift_fbx_record {
    drift_words name;
    const drift_fbx_value *values;
    uint32_t value_count;
    struct drift_fbx_record *first_child, *next;
} drift_fbx_record;

typedef struct drift_fbx_numbers {
    const double *items;
    uint32_t count;
} drift_fbx_numbers;

// These give a record that holds the file's own, in the scratch. It is partial if they fail.
const drift_fbx_record *drift_fbx_parse_binary(drift_builder *builder, drift_bytes file);
const drift_fbx_record *drift_fbx_parse_text(drift_builder *builder, drift_bytes file);

// All of these take NULL for a record that is absent.

// The first child of that name, and the next record with the name of this one.
const drift_fbx_record *drift_fbx_child(const drift_fbx_record *record, const char *name);
const drift_fbx_record *drift_fbx_next_alike(const drift_fbx_record *record);
double drift_fbx_number(const drift_fbx_record *record, uint32_t index, double fallback);
// Empty if it is not text.
drift_words drift_fbx_text(const drift_fbx_record *record, uint32_t index);
// Those of the child of that name, however they are stored, in the scratch.
drift_fbx_numbers drift_fbx_array(drift_builder *builder, const drift_fbx_record *record,
                                  const char *name);

#endif
