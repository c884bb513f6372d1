// From a file's bytes to its JSON: the chunks of a GLB, and words for what is not glTF at all.
#include "base/bytes.h"
#include "content/gltf/reader.h"

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

static bool split_chunks(drift_gltf_reader *reader, drift_bytes file, drift_bytes *text)
{
    *text = (drift_bytes){0};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= file.size;) {
        const uint8_t *header = file.data + at;
        const drift_bytes chunk = {header + CHUNK_HEADER_SIZE, drift_little_endian(header, 4)};
        at += CHUNK_HEADER_SIZE;
        if (chunk.size > file.size - at) {
            return drift_fail(reader->error, DRIFT_ERROR_FORMAT,
                              "%s: the file is truncated: a chunk needs %zu bytes, and %zu remain",
                              reader->path, chunk.size, file.size - at);
        }
        if (!text->data && memcmp(header + 4, "JSON", 4) == 0) {
            *text = chunk;
        } else if (!reader->binary_chunk.data && memcmp(header + 4, "BIN", 4) == 0) {
            reader->binary_chunk = chunk;
        }
        at += chunk.size;
    }
    if (!text->data) {
        return drift_fail(reader->error, DRIFT_ERROR_FORMAT, "%s: the GLB has no JSON chunk",
                          reader->path);
    }
    // Some exporters pad with zeros where they should use spaces.
    while (text->size > 0 && text->data[text->size - 1] == 0) {
        --text->size;
    }
    return true;
}

static bool open_glb(drift_gltf_reader *reader, drift_bytes file, drift_bytes *text)
{
    if (file.size < GLB_HEADER_SIZE) {
        return drift_fail(reader->error, DRIFT_ERROR_FORMAT,
                          "%s: the file is truncated within its header", reader->path);
    }
    const uint32_t version = drift_little_endian(file.data + 4, 4);
    const uint32_t length = drift_little_endian(file.data + 8, 4);
    if (version != 2) {
        return drift_fail(reader->error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: this is GLB version %u, and only version 2 is read", reader->path,
                          version);
    }
    if (length > file.size) {
        return drift_fail(reader->error, DRIFT_ERROR_FORMAT,
                          "%s: the file is truncated: it has %zu of its %u bytes", reader->path,
                          file.size, length);
    }
    return split_chunks(reader, (drift_bytes){file.data, length}, text);
}

// The name of its format, if that is one which the tools convert; or NULL.
static const char *tools_format(const char *path, drift_bytes file)
{
    static const struct {
        const char *name, *extension, *mark;
    } formats[] = {
        {"FBX", ".fbx", "Kaydara FBX"}, {"OBJ", ".obj", NULL},     {"STL", ".stl", NULL},
        {"PLY", ".ply", "ply"},         {"3MF", ".3mf", NULL},     {"Collada", ".dae", NULL},
        {"USD", ".usd", NULL},          {"USD", ".usda", "#usda"}, {"USD", ".usdc", "PXR-USDC"},
        {"USD", ".usdz", NULL},         {"KN5", ".kn5", "sc6969"}, {"Blender", ".blend", "BLENDER"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(formats); ++i) {
        if (drift_path_has_extension(path, formats[i].extension) ||
            (formats[i].mark && drift_bytes_start_with(file, formats[i].mark))) {
            return formats[i].name;
        }
    }
    return NULL;
}

// Refuses a file that is plainly not glTF.
static bool check_content(const drift_gltf_reader *reader, drift_bytes file)
{
    const char *format = tools_format(reader->path, file);
    const char *other = NULL;
    if (file.size == 0) {
        other = "the file is empty";
    } else if (drift_bytes_start_with(file, DRIFT_GIT_LFS_MARK)) {
        other = "this is a Git LFS pointer, not the model; fetch it with 'git lfs pull'";
    } else if (format) {
        return drift_fail(reader->error, DRIFT_ERROR_UNCONVERTED,
                          "%s: only the tools read %s models", reader->path, format);
    } else if (drift_path_has_extension(reader->path, ".mtl")) {
        other = "this is a library of materials, not a model; give the .obj that names it";
    } else if (drift_bytes_start_with(file, "PK\3\4")) {
        other = "this is a zip archive, not glTF; unpack it first";
    }
    return !other || drift_fail(reader->error, DRIFT_ERROR_FORMAT, "%s: %s", reader->path, other);
}

bool drift_gltf_parse(drift_gltf_reader *reader, drift_bytes file)
{
    reader->binary = drift_bytes_start_with(file, "glTF");
    drift_bytes text = file;
    if (!(reader->binary ? open_glb(reader, file, &text) : check_content(reader, file))) {
        return false;
    }
    drift_error fault = {0};
    const char *name = reader->binary ? "JSON" : reader->path;
    reader->root = drift_json_parse(&reader->scratch, name, text.data, text.size, &fault);
    if (reader->root) {
        return true;
    }
    if (reader->binary) {
        return drift_fail(reader->error, fault.code, "%s: in its %s", reader->path, fault.message);
    }
    if (drift_path_has_extension(reader->path, ".glb")) {
        return drift_fail(reader->error, DRIFT_ERROR_FORMAT,
                          "%s: this is not a GLB file, which starts with \"glTF\"", reader->path);
    }
    return drift_fail(reader->error, fault.code, "%s", fault.message);
}
