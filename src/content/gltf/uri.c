// The two kinds of URI that are followed: data, and the paths of files near the model.
#include "base/base64.h"
#include "content/gltf/reader.h"

#include <string.h>

#define MOST_BYTES_READ ((uint64_t)3 << 30)

enum {
    MAX_PATH_SIZE = 4096,
    NOT_A_DIGIT = 0xFF,
};

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static char lower_case(char c)
{
    return is_letter(c) ? (char)(c | 0x20) : c;
}

// `word` is in lower case.
static bool starts_with(const char *text, const char *word)
{
    while (*word && lower_case(*text) == *word) {
        ++text;
        ++word;
    }
    return *word == '\0';
}

static int hex_digit(char c)
{
    if (is_digit(c)) {
        return c - '0';
    }
    return lower_case(c) >= 'a' && lower_case(c) <= 'f' ? lower_case(c) - 'a' + 10 : NOT_A_DIGIT;
}

// In place, returning the new size. A percent sign that starts no escape stays as it is.
static size_t decode_percents(char *text)
{
    char *out = text;
    for (const char *in = text; *in; ++in) {
        if (*in == '%' && hex_digit(in[1]) != NOT_A_DIGIT && hex_digit(in[2]) != NOT_A_DIGIT) {
            *out++ = (char)(hex_digit(in[1]) << 4 | hex_digit(in[2]));
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
    return (size_t)(out - text);
}

static bool read_data(drift_gltf_reader *reader, const drift_json *uri, drift_bytes *bytes)
{
    static const char encoding[] = ";base64";
    const size_t encoding_size = sizeof(encoding) - 1;
    const char *comma = strchr(uri->string, ',');
    if (!comma) {
        return drift_gltf_fail(reader, uri, "is a data URI with no comma before its data");
    }
    const size_t header_size = (size_t)(comma - uri->string);
    char *data = drift_arena_try_take(&reader->scratch, uri->count - header_size, 1);
    if (!data) {
        return drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, uri, "is too large for memory");
    }
    memcpy(data, comma + 1, uri->count - header_size);
    size_t size = decode_percents(data);
    if (header_size >= encoding_size && starts_with(comma - encoding_size, encoding) &&
        !drift_base64_decode((uint8_t *)data, &size)) {
        return drift_gltf_fail(reader, uri, "is a data URI that is not valid base64");
    }
    *bytes = (drift_bytes){(const uint8_t *)data, size};
    return true;
}

// A drive letter looks like a scheme, but is only one letter long.
static bool is_remote(const char *path)
{
    const char *at = path;
    while (is_letter(*at) ||
           (at > path && (is_digit(*at) || *at == '+' || *at == '-' || *at == '.'))) {
        ++at;
    }
    return at > path + 1 && *at == ':' && !starts_with(path, "file:");
}

// NULL on failure. Exporters disagree on whether to escape, so a path is tried both ways.
static const char *find_file(drift_gltf_reader *reader, const drift_json *uri, bool is_image)
{
    char *decoded = drift_arena_copy_text(&reader->scratch, uri->string, uri->count);
    const size_t size = decode_percents(decoded);
    if (size == 0 || size > MAX_PATH_SIZE || size != strlen(decoded)) {
        drift_gltf_fail(reader, uri, "is not the path of a file");
        return NULL;
    }
    if (is_remote(decoded)) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_UNSUPPORTED, uri,
                           "is \"%.200s\", but only paths and data URIs are followed", uri->string);
        return NULL;
    }
    if (reader->options.self_contained) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_UNSUPPORTED, uri,
                           "names the file \"%.200s\", but this model must be self-contained",
                           uri->string);
        return NULL;
    }
    const char *path = drift_finder_find(&reader->finder, reader->path, decoded, is_image);
    if (!path && size != uri->count) {
        path = drift_finder_find(&reader->finder, reader->path, uri->string, is_image);
    }
    return path ? path : drift_finder_expected(&reader->finder, reader->path, decoded);
}

static bool read_file(drift_gltf_reader *reader, const drift_json *uri, const char *path,
                      drift_bytes *bytes, drift_error *unread)
{
    const uint64_t key = drift_hash_text(path);
    uint32_t known = 0;
    if (drift_map_find(&reader->file_of_path, key, &known)) {
        *bytes = reader->files.items[known];
        return true;
    }
    if (reader->options.reading) {
        reader->options.reading(reader->options.user, path);
    }
    drift_error fault = {0};
    if (!drift_file_read(&reader->scratch, path, bytes, unread ? unread : &fault)) {
        return !unread &&
               drift_gltf_fail_as(reader, fault.code, uri, "cannot be read: %s", fault.message);
    }
    drift_map_set(&reader->file_of_path, key, reader->files.count);
    DRIFT_ARRAY_PUSH(reader->options.allocator, &reader->files, *bytes);
    reader->bytes_read += bytes->size;
    return reader->bytes_read <= MOST_BYTES_READ ||
           drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, uri,
                              "takes the model's files past the limit of %u GiB",
                              (uint32_t)(MOST_BYTES_READ >> 30));
}

bool drift_gltf_read_uri(drift_gltf_reader *reader, const drift_json *uri, drift_bytes *bytes,
                         const char **name, drift_error *unread)
{
    *name = NULL;
    if (starts_with(uri->string, "data:")) {
        return read_data(reader, uri, bytes);
    }
    *name = find_file(reader, uri, unread != NULL);
    return *name && read_file(reader, uri, *name, bytes, unread);
}
