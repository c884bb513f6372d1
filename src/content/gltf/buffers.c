// Buffers, and the views into them, with those that meshopt compressed decoded.
#include "content/gltf/meshopt.h"
#include "content/gltf/reader.h"

static const drift_json *meshopt_of(drift_gltf_reader *reader, const drift_json *object)
{
    const drift_json *json = drift_gltf_extension(reader, object, "KHR_meshopt_compression");
    return json ? json : drift_gltf_extension(reader, object, "EXT_meshopt_compression");
}

static drift_bytes read_buffer(drift_gltf_reader *reader, uint32_t index)
{
    const drift_json *buffer = &reader->buffers.items[index];
    drift_gltf_require(reader, buffer, "byteLength");
    const uint32_t length = drift_gltf_get_whole(reader, buffer, "byteLength", 0);
    const drift_json *uri = drift_gltf_get(reader, buffer, "uri", DRIFT_JSON_STRING);
    const bool is_chunk = !uri && index == 0 && reader->binary_chunk.data;
    drift_bytes bytes = {0};
    // Such a buffer is for readers that lack the decoder, and is often not there at all.
    if (drift_gltf_get_bool(reader, meshopt_of(reader, buffer), "fallback") ||
        (reader->uses_meshopt && !uri && !is_chunk)) {
        return bytes;
    }
    const char *source = "the binary chunk";
    if (uri) {
        drift_gltf_read_uri(reader, uri, &bytes, &source, NULL);
    } else if (is_chunk) {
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

static drift_gltf_view unpack_view(drift_gltf_reader *reader, const drift_json *view,
                                   const drift_json *json, const drift_bytes *buffers)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL",
                                          "COLOR"};
    const drift_gltf_view packed = read_view(reader, json, buffers);
    drift_gltf_require(reader, json, "count");
    const drift_meshopt_layout layout = {
        drift_gltf_get_choice(reader, json, "mode", modes, DRIFT_MESHOPT_MODES,
                              DRIFT_MESHOPT_MODES),
        drift_gltf_get_choice(reader, json, "filter", filters, DRIFT_MESHOPT_FILTERS,
                              DRIFT_MESHOPT_UNFILTERED),
        drift_gltf_get_whole(reader, json, "count", 0), packed.stride};
    if (!drift_meshopt_layout_is_valid(&layout)) {
        drift_gltf_fail(reader, json,
                        "has a mode, filter, count and byteStride that do not go together");
    }
    const uint64_t size = (uint64_t)layout.count * layout.stride;
    uint8_t *bytes = drift_gltf_take(reader, json, size);
    if (bytes && !drift_meshopt_decode(&layout, packed.bytes, bytes)) {
        drift_gltf_fail(reader, json, "holds data that is damaged, or is not %u elements of %s",
                        layout.count, modes[layout.mode]);
    }
    return (drift_gltf_view){{bytes, (size_t)size},
                             drift_gltf_get_whole(reader, view, "byteStride", 0)};
}

void drift_gltf_read_buffers(drift_gltf_reader *reader)
{
    drift_bytes *buffers = DRIFT_ARENA_NEW(&reader->scratch, drift_bytes, reader->buffers.count);
    for (uint32_t i = 0; i < reader->buffers.count && !reader->failed; ++i) {
        buffers[i] = read_buffer(reader, i);
    }
    reader->view_data = DRIFT_ARENA_NEW(&reader->scratch, drift_gltf_view, reader->views.count);
    for (uint32_t i = 0; i < reader->views.count && !reader->failed; ++i) {
        const drift_json *view = &reader->views.items[i];
        const drift_json *packed = meshopt_of(reader, view);
        reader->view_data[i] =
            packed ? unpack_view(reader, view, packed, buffers) : read_view(reader, view, buffers);
    }
}
