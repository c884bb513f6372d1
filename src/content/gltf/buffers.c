// Buffers, and the views into them.
#include "content/gltf/reader.h"

static drift_bytes read_buffer(drift_gltf_reader *reader, uint32_t index)
{
    const drift_json *buffer = &reader->buffers.items[index];
    drift_gltf_require(reader, buffer, "byteLength");
    const uint32_t length = drift_gltf_get_whole(reader, buffer, "byteLength", 0);
    const drift_json *uri = drift_gltf_get(reader, buffer, "uri", DRIFT_JSON_STRING);
    drift_bytes bytes = {0};
    const char *source = "the binary chunk";
    if (uri) {
        drift_gltf_read_uri(reader, uri, &bytes, &source, NULL);
    } else if (index == 0 && reader->binary_chunk.data) {
        bytes = reader->binary_chunk;
    } else if (length > 0) {
        drift_gltf_fail(reader, buffer, "has no \"uri\"%s",
                        reader->binary && index == 0 ? ", and the GLB has no binary chunk" : "");
    }
    if (bytes.size < length) {
        drift_gltf_fail(reader, buffer, "is truncated: it needs %u bytes, but %s has %zu", length,
                        source ? source : "its data URI", bytes.size);
    }
    return (drift_bytes){bytes.data, length};
}

static drift_gltf_view read_view(drift_gltf_reader *reader, const drift_json *view,
                                 const drift_bytes *buffers)
{
    drift_gltf_require(reader, view, "buffer");
    drift_gltf_require(reader, view, "byteLength");
    const uint32_t buffer = drift_gltf_get_index(reader, view, "buffer", &reader->buffers);
    const uint32_t offset = drift_gltf_get_whole(reader, view, "byteOffset", 0);
    const uint32_t length = drift_gltf_get_whole(reader, view, "byteLength", 0);
    const uint32_t stride = drift_gltf_get_whole(reader, view, "byteStride", 0);
    const uint64_t end = (uint64_t)offset + length;
    if (!reader->failed && end > buffers[buffer].size) {
        drift_gltf_fail(reader, view, "ends at byte %llu of buffers[%u], which has %zu",
                        (unsigned long long)end, buffer, buffers[buffer].size);
    }
    if (reader->failed || length == 0) {
        return (drift_gltf_view){0};
    }
    return (drift_gltf_view){{buffers[buffer].data + offset, length}, stride};
}

void drift_gltf_read_buffers(drift_gltf_reader *reader)
{
    drift_bytes *buffers = DRIFT_ARENA_NEW(&reader->scratch, drift_bytes, reader->buffers.count);
    for (uint32_t i = 0; i < reader->buffers.count && !reader->failed; ++i) {
        buffers[i] = read_buffer(reader, i);
    }
    reader->view_data = DRIFT_ARENA_NEW(&reader->scratch, drift_gltf_view, reader->views.count);
    for (uint32_t i = 0; i < reader->views.count && !reader->failed; ++i) {
        reader->view_data[i] = read_view(reader, &reader->views.items[i], buffers);
    }
}
