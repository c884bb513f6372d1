// Deflated data, as FBX and zip files hold it.
#ifndef DRIFT_TOOLS_IMPORT_INFLATE_H
#define DRIFT_TOOLS_IMPORT_INFLATE_H

#include "tools/bake/import/builder.h"

// Exactly `size` bytes in the scratch, or NULL on failure. `checksum` is NULL for a zlib stream,
// and else the CRC of a bare one.
const uint8_t *drift_builder_inflate(drift_builder *builder, drift_bytes packed, uint64_t size,
                                     const uint32_t *checksum);

#endif
