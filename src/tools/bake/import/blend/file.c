// The header, the blocks and the catalogue.
#include "tools/bake/import/blend/file.h"

#include <stdlib.h>
#include <string.h>

#define MARK "BLENDER"
#define LARGE_MARK "BLENDER17-01v"

enum {
    HEADER_SIZE = 12,
    LARGE_HEADER_SIZE = 17,
    CODE_SIZE = 4,
    LONGEST_NAME = 256,
    LARGEST_STRUCT = UINT16_MAX,
};

typedef struct cursor {
    drift_blend_file *file;
    drift_bytes bytes;
    size_t at;
} cursor;

uint64_t drift_blend_key(uint32_t within, uint64_t value)
{
    return drift_hash_mix(drift_hash_mix(value) + within);
}

static bool refuse(const drift_blend_file *file)
{
    return drift_builder_fail(file->builder, DRIFT_ERROR_FORMAT,
                              "the file is truncated or damaged");
}

static const uint8_t *take(cursor *from, uint64_t size)
{
    if (from->file->builder->failed || size > from->bytes.size - from->at) {
        refuse(from->file);
        return NULL;
    }
    from->at += (size_t)size;
    return from->bytes.data + from->at - size;
}

static uint64_t take_number(cursor *from, uint32_t size)
{
    const uint8_t *bytes = take(from, size);
    return bytes ? drift_ordered_bits(bytes, size, from->file->big_endian) : 0;
}

// Says whether its blocks have the large headers of Blender 5.0.
static bool read_header(cursor *from)
{
    drift_blend_file *file = from->file;
    const bool large = drift_bytes_start_with(from->bytes, LARGE_MARK);
    if (!drift_bytes_start_with(from->bytes, MARK)) {
        drift_builder_fail(file->builder, DRIFT_ERROR_FORMAT, "it does not start as a .blend does");
    }
    const char *header = (const char *)take(from, large ? LARGE_HEADER_SIZE : HEADER_SIZE);
    if (!header) {
        return false;
    }
    const char *rest = header + strlen(MARK);
    if (!large && ((rest[0] != '_' && rest[0] != '-') || (rest[1] != 'v' && rest[1] != 'V'))) {
        return drift_builder_defer(file->builder, "its header is of an unknown kind");
    }
    file->pointer_size = !large && rest[0] == '_' ? 4 : 8;
    file->big_endian = !large && rest[1] == 'V';
    for (rest = large ? header + strlen(LARGE_MARK) : rest + 2; rest < header + from->at; ++rest) {
        file->version = file->version * 10 + (uint32_t)(*rest & 0xF);
    }
    return large;
}

// False for the one that ends the file.
static bool read_block(cursor *from, bool large, uint32_t *owner)
{
    drift_blend_file *file = from->file;
    const uint8_t *code = take(from, CODE_SIZE);
    if (!code || memcmp(code, "ENDB", CODE_SIZE) == 0) {
        return false;
    }
    const uint64_t before = take_number(from, 4);
    const uint64_t address = take_number(from, file->pointer_size);
    const uint64_t after = take_number(from, large ? 8 : 4);
    take(from, large ? 8 : 4); // a count, which its size gives too
    const uint64_t size = large ? after : before;
    drift_blend_block block = {.layout = (uint32_t)(large ? before : after),
                               .bytes = {take(from, size), (size_t)size}};
    // Big-endian machines put a code of two letters last.
    memcpy(block.code, code[0] ? code : code + 2, code[0] ? CODE_SIZE : 2);
    // An address need only differ from the others of its owner.
    const bool is_data = memcmp(code, "DATA", CODE_SIZE) == 0;
    *owner = is_data ? *owner : file->blocks.count;
    block.owner = *owner;
    if (!drift_builder_spend(file->builder, sizeof(block))) {
        return false;
    }
    if (is_data || block.code[2] == 0) {
        drift_map_set(&file->addresses, drift_blend_key(is_data ? *owner : DRIFT_NONE, address),
                      file->blocks.count);
    }
    DRIFT_ARRAY_PUSH(file->builder->allocator, &file->blocks, block);
    return true;
}

// Each part of the catalogue starts on a multiple of four bytes, with its mark.
static void take_mark(cursor *from, const char *mark)
{
    take(from, (CODE_SIZE - from->at % CODE_SIZE) % CODE_SIZE);
    const uint8_t *found = take(from, CODE_SIZE);
    if (found && memcmp(found, mark, CODE_SIZE) != 0) {
        refuse(from->file);
    }
}

static uint32_t take_count(cursor *from, const char *mark)
{
    take_mark(from, mark);
    const uint64_t count = take_number(from, 4);
    return count <= from->bytes.size || refuse(from->file) ? (uint32_t)count : 0;
}

static const char *take_name(cursor *from)
{
    const uint8_t *start = from->bytes.data + from->at;
    const uint8_t *end = memchr(start, 0, from->bytes.size - from->at);
    const bool fits = end && end - start < LONGEST_NAME;
    return take(from, fits ? (uint64_t)(end - start) + 1 : UINT64_MAX) ? (const char *)start : "";
}

static drift_number_kind kind_of(const char *type)
{
    if (strcmp(type, "float") == 0 || strcmp(type, "double") == 0) {
        return DRIFT_NUMBER_FLOAT;
    }
    return type[0] == 'u' || strcmp(type, "char") == 0 ? DRIFT_NUMBER_UNSIGNED
                                                       : DRIFT_NUMBER_SIGNED;
}

static void read_types(cursor *from)
{
    drift_blend_file *file = from->file;
    const uint32_t count = take_count(from, "TYPE");
    file->types = drift_builder_take(file->builder, count, sizeof(drift_blend_type));
    file->type_count = file->types ? count : 0;
    for (uint32_t i = 0; i < file->type_count; ++i) {
        const char *name = take_name(from);
        file->types[i] = (drift_blend_type){name, 0, kind_of(name)};
        drift_map_set(&file->names, drift_blend_key(DRIFT_NONE, drift_hash_text(name)), i);
    }
    take_mark(from, "TLEN");
    for (uint32_t i = 0; i < file->type_count; ++i) {
        file->types[i].size = (uint32_t)take_number(from, 2);
    }
}

// A declaration is as in C: "*next", "obmat[4][4]" or "(*draw)()". Gives where the field ends.
static uint64_t add_field(drift_blend_file *file, uint32_t owner, uint32_t type,
                          const char *declaration, uint64_t offset)
{
    const char *name = declaration + strspn(declaration, "(*");
    uint64_t count = 1;
    for (const char *side = strchr(name, '['); side; side = strchr(side + 1, '[')) {
        const uint64_t length = strtoull(side + 1, NULL, 10);
        count = count <= LARGEST_STRUCT && length <= LARGEST_STRUCT ? count * length : UINT32_MAX;
    }
    const drift_blend_field field = {type, (uint32_t)offset, (uint32_t)count, name != declaration};
    const uint64_t end =
        offset + count * (field.is_pointer ? file->pointer_size : file->types[type].size);
    if (end <= file->types[owner].size && count > 0) {
        const uint64_t key = drift_hash_bytes(name, strcspn(name, "[)"), 0);
        drift_map_set(&file->names, drift_blend_key(owner, key), file->fields.count);
        DRIFT_ARRAY_PUSH(file->builder->allocator, &file->fields, field);
    }
    return end;
}

static uint32_t take_index(cursor *from, uint32_t count)
{
    const uint64_t index = take_number(from, 2);
    return index < count || refuse(from->file) ? (uint32_t)index : 0;
}

static void read_catalogue(drift_blend_file *file, drift_bytes bytes)
{
    drift_builder *builder = file->builder;
    cursor from = {file, bytes, 0};
    take_mark(&from, "SDNA");
    const uint32_t name_count = take_count(&from, "NAME");
    const char **names = drift_builder_take(builder, name_count, sizeof(char *));
    for (uint32_t i = 0; i < name_count && !builder->failed; ++i) {
        names[i] = take_name(&from);
    }
    read_types(&from);
    file->layout_count = take_count(&from, "STRC");
    file->layouts = drift_builder_take(builder, file->layout_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < file->layout_count && !builder->failed; ++i) {
        file->layouts[i] = take_index(&from, file->type_count);
        uint64_t offset = 0;
        for (uint64_t left = take_number(&from, 2); left > 0 && !builder->failed; --left) {
            const uint32_t type = take_index(&from, file->type_count);
            const uint32_t name = take_index(&from, name_count);
            offset =
                builder->failed ? 0 : add_field(file, file->layouts[i], type, names[name], offset);
        }
    }
}

void drift_blend_open(drift_blend_file *file, drift_bytes bytes)
{
    file->addresses.allocator = file->builder->allocator;
    file->names.allocator = file->builder->allocator;
    cursor from = {file, bytes, 0};
    const bool large = read_header(&from);
    drift_bytes catalogue = {0};
    for (uint32_t owner = 0; read_block(&from, large, &owner);) {
        const drift_blend_block *block = &file->blocks.items[file->blocks.count - 1];
        catalogue = memcmp(block->code, "DNA1", CODE_SIZE) == 0 ? block->bytes : catalogue;
    }
    if (catalogue.size > 0 || refuse(file)) {
        read_catalogue(file, catalogue);
    }
}

void drift_blend_close(drift_blend_file *file)
{
    DRIFT_ARRAY_FREE(file->builder->allocator, &file->blocks);
    DRIFT_ARRAY_FREE(file->builder->allocator, &file->fields);
    drift_map_release(&file->addresses);
    drift_map_release(&file->names);
}
