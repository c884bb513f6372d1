#include "tools/bake/import/inflate.h"

#if DRIFT_WITH_ZLIB

#define ZLIB_CONST
#include <zlib.h>

enum {
    BEST_RATIO = 1032 // that the format allows
};

static bool unpack(drift_bytes packed, uint8_t *bytes, uint32_t size, const uint32_t *checksum)
{
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = bytes,
                       .avail_out = size};
    if (inflateInit2(&stream, checksum ? -MAX_WBITS : MAX_WBITS) != Z_OK) {
        return false;
    }
    const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole && (!checksum || crc32(0, bytes, size) == *checksum);
}

const uint8_t *drift_builder_inflate(drift_builder *builder, drift_bytes packed, uint64_t size,
                                     const uint32_t *checksum)
{
    if (size > DRIFT_MAX_FILE_SIZE) {
        drift_builder_fail(builder, DRIFT_ERROR_LIMIT, "a part of it unpacks to 2 GiB or more");
    }
    uint8_t *bytes = size / BEST_RATIO <= packed.size ? drift_builder_take(builder, size, 1) : NULL;
    if (bytes && unpack(packed, bytes, (uint32_t)size, checksum)) {
        return bytes;
    }
    drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "its compressed data is damaged");
    return NULL;
}

#else

const uint8_t *drift_builder_inflate(drift_builder *builder, drift_bytes packed, uint64_t size,
                                     const uint32_t *checksum)
{
    (void)packed;
    (void)size;
    (void)checksum;
    drift_builder_fail(builder, DRIFT_ERROR_UNSUPPORTED,
                       "this build lacks zlib; install zlib1g-dev and build again");
    return NULL;
}

#endif
