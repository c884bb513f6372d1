// Compressed files: gzip before Blender 3.0, and Zstandard since.
#include "tools/bake/import/blend/file.h"

#if DRIFT_WITH_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#if DRIFT_WITH_ZSTD
#include <zstd.h>
#endif

enum {
    PIECE_SIZE = 1 << 16,
    GZIP_WRAPPER = 16, // added to zlib's window bits
};

#if DRIFT_WITH_ZLIB || DRIFT_WITH_ZSTD
static bool keep(drift_builder *builder, drift_buffer *room, const void *piece, size_t size)
{
    if (size > DRIFT_MAX_FILE_SIZE - room->size) {
        drift_builder_fail(builder, DRIFT_ERROR_LIMIT, "it unpacks to 2 GiB or more");
    }
    if (drift_builder_spend(builder, size)) {
        drift_buffer_append(room, piece, size);
    }
    return !builder->failed;
}
#endif

static bool unpack_gzip(drift_builder *builder, drift_bytes file, drift_buffer *room)
{
#if DRIFT_WITH_ZLIB
    uint8_t piece[PIECE_SIZE];
    z_stream stream = {.next_in = file.data, .avail_in = (uInt)file.size};
    int status = inflateInit2(&stream, GZIP_WRAPPER + MAX_WBITS);
    while (status == Z_OK && !builder->failed) {
        stream.next_out = piece;
        stream.avail_out = sizeof(piece);
        status = inflate(&stream, Z_NO_FLUSH);
        keep(builder, room, piece, sizeof(piece) - stream.avail_out);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
#else
    (void)file;
    (void)room;
    return drift_builder_defer(builder, "this build lacks zlib (zlib1g-dev)");
#endif
}

static bool unpack_zstandard(drift_builder *builder, drift_bytes file, drift_buffer *room)
{
#if DRIFT_WITH_ZSTD
    uint8_t piece[PIECE_SIZE];
    ZSTD_DStream *stream = ZSTD_createDStream();
    ZSTD_inBuffer in = {file.data, file.size, 0};
    size_t wanted = 1; // 0 at the end of a frame
    for (bool more = stream != NULL; more;) {
        ZSTD_outBuffer out = {piece, sizeof(piece), 0};
        wanted = ZSTD_decompressStream(stream, &out, &in);
        more = !ZSTD_isError(wanted) && keep(builder, room, piece, out.pos) &&
               (in.pos < in.size || (wanted > 0 && out.pos == out.size));
    }
    ZSTD_freeDStream(stream);
    return wanted == 0;
#else
    (void)file;
    (void)room;
    return drift_builder_defer(builder, "this build lacks Zstandard (libzstd-dev)");
#endif
}

drift_bytes drift_blend_unpack(drift_builder *builder, drift_bytes file, drift_buffer *room)
{
    const bool is_gzip = drift_bytes_start_with(file, "\x1F\x8B");
    if (!is_gzip && !drift_bytes_start_with(file, "\x28\xB5\x2F\xFD")) {
        return file;
    }
    if (!(is_gzip ? unpack_gzip : unpack_zstandard)(builder, file, room)) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                           "its compressed data is truncated or damaged");
    }
    return (drift_bytes){(const uint8_t *)room->bytes, room->size};
}
