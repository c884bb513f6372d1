#include "game/shaders/compiled.h"

#include "base/archive.h"
#include "base/hash.h"
#include "drift/game.h"

#include <string.h>

#define REMEDY "compile it again with `drift shader`"

enum {
    SPIRV,
    GLSL,
    WGSL,
    LANGUAGES,
    PARTS = DRIFT_SHADER_STAGES * LANGUAGES,
    SPIRV_HEADER_SIZE = 20,
};

uint32_t drift_shader_source_hash(drift_bytes source)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < source.size; ++i) {
        const bool passed =
            source.data[i] == '\r' && i + 1 < source.size && source.data[i + 1] == '\n';
        hash = passed ? hash : drift_hash_mix(hash + source.data[i] + 1);
    }
    return (uint32_t)hash;
}

static drift_bytes bytes_of(const char *text)
{
    return (drift_bytes){(const uint8_t *)text, text ? strlen(text) : 0};
}

drift_bytes drift_shader_pack(drift_arena *arena, const drift_shader_code *code, drift_bytes source,
                              const char *failure)
{
    drift_bytes parts[PARTS];
    for (size_t i = 0; i < DRIFT_SHADER_STAGES; ++i) {
        const drift_gpu_shader *stage = &code->stages[i];
        parts[i * LANGUAGES + SPIRV] =
            (drift_bytes){(const uint8_t *)stage->spirv, stage->spirv_size};
        parts[i * LANGUAGES + GLSL] = bytes_of(stage->glsl);
        parts[i * LANGUAGES + WGSL] = bytes_of(stage->wgsl);
    }
    drift_buffer header = {.allocator = arena->allocator};
    drift_buffer file = {.allocator = arena->allocator};
    drift_buffer_print(&header,
                       "{\"edition\": \"%s\", \"source\": %u, \"error\": ", drift_shader_edition,
                       drift_shader_source_hash(source));
    drift_json_write_string(&header, failure ? failure : "");
    drift_buffer_print(&header, "%s%s%s",
                       code->kind == DRIFT_SHADER_OF_SCREEN ? ", \"screen\": true" : "",
                       code->reads_color ? ", \"color\": true" : "",
                       code->reads_distance ? ", \"distance\": true" : "");
    for (uint32_t i = 0; i < PARTS; ++i) {
        drift_buffer_print(&header, "%s%zu", i ? ", " : ", \"sizes\": [", parts[i].size);
    }
    drift_buffer_print(&header, "]}");
    drift_archive_begin(&file, DRIFT_ARCHIVE_SHADER, &header);
    for (uint32_t i = 0; i < PARTS; ++i) {
        drift_buffer_append(&file, parts[i].size ? (const char *)parts[i].data : "", parts[i].size);
    }
    drift_archive_seal(file.bytes, file.size);
    const drift_bytes packed = {(uint8_t *)drift_arena_copy_text(arena, file.bytes, file.size),
                                file.size};
    drift_buffer_release(&header);
    drift_buffer_release(&file);
    return packed;
}

static bool check_origin(const drift_archive *archive, const drift_bytes *source,
                         drift_error *error)
{
    const drift_json *edition = drift_json_expect_member(archive->header, "edition",
                                                         DRIFT_JSON_STRING, archive->name, error);
    const drift_json *hash = drift_json_find(archive->header, "source");
    const drift_json *failure = drift_json_find(archive->header, "error");
    if (!edition) {
        return false;
    }
    if (strcmp(edition->string, drift_shader_edition) != 0) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: this was compiled for another version of Drift, whose shaders are "
                          "%s and not %s; " REMEDY,
                          archive->name, edition->string, drift_shader_edition);
    }
    if (source && (!hash || hash->type != DRIFT_JSON_NUMBER ||
                   hash->number != drift_shader_source_hash(*source))) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: its source has changed; " REMEDY,
                          archive->name);
    }
    return !failure || failure->type != DRIFT_JSON_STRING || !*failure->string ||
           drift_fail(error, DRIFT_ERROR_FORMAT, "%s", failure->string);
}

static bool is_spirv(drift_bytes part)
{
    return part.size >= SPIRV_HEADER_SIZE && part.size % sizeof(uint32_t) == 0 &&
           memcmp(part.data, "\x03\x02\x23\x07", sizeof(uint32_t)) == 0;
}

static bool take_parts(drift_archive *archive, drift_bytes parts[PARTS], drift_error *error)
{
    const drift_json *sizes = drift_json_find(archive->header, "sizes");
    bool sound = sizes && sizes->type == DRIFT_JSON_ARRAY && sizes->count == PARTS;
    for (uint32_t i = 0; sound && i < PARTS; ++i) {
        const drift_json *size = &sizes->items[i];
        sound = size->type == DRIFT_JSON_NUMBER && size->number >= 0 &&
                size->number <= (double)archive->rest.size;
        parts[i].size = sound ? (size_t)size->number : 0;
        parts[i].data = drift_archive_take(archive, parts[i].size, 1, error);
        sound = sound && (i % LANGUAGES != SPIRV || parts[i].size == 0 || is_spirv(parts[i]));
    }
    if (!sound || archive->rest.size > 0) {
        drift_archive_fail(archive, error, "its stages are not of the sizes that it says");
        return false;
    }
    return true;
}

// With a terminator, and aligned for the next.
static size_t room_for(drift_bytes part)
{
    return (part.size / sizeof(uint32_t) + 1) * sizeof(uint32_t);
}

static const void *copy_part(char **room, drift_bytes part)
{
    const void *copy = part.size ? memcpy(*room, part.data, part.size) : NULL;
    *room += room_for(part);
    return copy;
}

static void copy_stage(char **room, const drift_bytes parts[LANGUAGES], drift_gpu_shader *stage)
{
    stage->spirv_size = parts[SPIRV].size;
    stage->spirv = copy_part(room, parts[SPIRV]);
    stage->glsl = copy_part(room, parts[GLSL]);
    stage->wgsl = copy_part(room, parts[WGSL]);
}

static drift_shader_code *copy_code(const drift_allocator *allocator, const char *name,
                                    const drift_bytes parts[PARTS])
{
    size_t size = sizeof(drift_shader_code) + room_for(bytes_of(name));
    for (uint32_t i = 0; i < PARTS; ++i) {
        size += room_for(parts[i]);
    }
    drift_shader_code *code = drift_allocate(allocator, size, 1);
    char *room = (char *)(code + 1);
    code->name = copy_part(&room, bytes_of(name));
    for (size_t i = 0; i < DRIFT_SHADER_STAGES; ++i) {
        copy_stage(&room, parts + i * LANGUAGES, &code->stages[i]);
    }
    return code;
}

static void describe(drift_shader_code *code, const drift_json *header)
{
    code->computes = code->stages[DRIFT_SHADER_COMPUTE].glsl;
    code->draws = code->stages[DRIFT_SHADER_PLACE].glsl;
    code->kind = code->computes || code->draws       ? DRIFT_SHADER_OF_PASS
                 : drift_json_find(header, "screen") ? DRIFT_SHADER_OF_SCREEN
                                                     : DRIFT_SHADER_OF_SURFACE;
    code->reads_color = drift_json_find(header, "color");
    code->reads_distance = drift_json_find(header, "distance");
}

drift_shader_code *drift_shader_unpack(const drift_allocator *allocator, const char *name,
                                       drift_bytes file, const drift_bytes *source,
                                       drift_error *error)
{
    drift_arena arena = {.allocator = allocator};
    drift_archive archive;
    drift_bytes parts[PARTS];
    const bool sound =
        drift_archive_open(&archive, &arena, name, file, DRIFT_ARCHIVE_SHADER, error) &&
        check_origin(&archive, source, error) && take_parts(&archive, parts, error);
    drift_shader_code *code = sound ? copy_code(allocator, name, parts) : NULL;
    if (code) {
        describe(code, archive.header);
    }
    drift_arena_release(&arena);
    return code;
}

drift_shader_code *drift_shader_load_compiled(const char *path, const drift_allocator *allocator,
                                              drift_error *error)
{
    drift_arena arena = {.allocator = allocator};
    const char *name = drift_arena_print(&arena, "%s" DRIFT_COMPILED_SHADER, path);
    drift_shader_code *code = NULL;
    drift_bytes file;
    drift_bytes source;
    if (!drift_file_exists(name)) {
        drift_fail(error, DRIFT_ERROR_FILE, "%s: %s", path,
                   drift_file_exists(path) ? "compile this first, with `drift shader`"
                                           : "there is no such file");
    } else if (drift_file_read_up_to(&arena, name, DRIFT_LARGEST_COMPILED_SHADER, &file, error)) {
        const bool has_source = drift_file_read_up_to(&arena, path, DRIFT_LARGEST_COMPILED_SHADER,
                                                      &source, &(drift_error){0});
        code = drift_shader_unpack(allocator, name, file, has_source ? &source : NULL, error);
    }
    drift_arena_release(&arena);
    return code;
}
