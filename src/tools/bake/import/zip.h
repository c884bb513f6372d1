// The files in a zip archive, stored or deflated.
#ifndef DRIFT_TOOLS_IMPORT_ZIP_H
#define DRIFT_TOOLS_IMPORT_ZIP_H

#include "tools/bake/import/builder.h"

typedef struct drift_zip_entry {
    drift_words name;
    uint32_t method, checksum;
    uint64_t size, packed_size, header_at;
} drift_zip_entry;

typedef struct drift_zip {
    drift_builder *builder;
    drift_bytes file;
    drift_zip_entry *entries; // in the scratch
    uint32_t entry_count;
} drift_zip;

// It has no entries on failure.
drift_zip drift_zip_open(drift_builder *builder, drift_bytes file);
// In either case, and with or without a slash before it. NULL if there is none.
const drift_zip_entry *drift_zip_find(const drift_zip *zip, drift_words name);
// Empty on failure.
drift_bytes drift_zip_read(const drift_zip *zip, const drift_zip_entry *entry);

#endif
