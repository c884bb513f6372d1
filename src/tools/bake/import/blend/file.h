// A .blend is a dump of Blender's structs, in blocks that are known by their old addresses, with a
// catalogue of those structs. This reads them by the names of their fields.
//
// Nothing here can read outside the file. What is absent reads as zero, or as an empty item.
#ifndef DRIFT_TOOLS_IMPORT_BLEND_FILE_H
#define DRIFT_TOOLS_IMPORT_BLEND_FILE_H

#include "tools/bake/import/builder.h"

typedef struct drift_blend_block {
    char code[4];
    uint32_t layout;
    uint32_t owner; // the block of the named thing whose data it is
    drift_bytes bytes;
} drift_blend_block;

typedef struct drift_blend_type {
    const char *name;
    uint32_t size;
    drift_number_kind kind;
} drift_blend_type;

typedef struct drift_blend_field {
    uint32_t type, offset, count;
    bool is_pointer;
} drift_blend_field;

typedef struct drift_blend_file {
    drift_builder *builder;
    uint32_t version; // 279 for 2.79, and 405 for 4.5
    uint32_t pointer_size;
    bool big_endian;
    DRIFT_ARRAY(drift_blend_block) blocks;
    drift_map addresses; // blocks, by owner and address
    drift_blend_type *types;
    uint32_t *layouts; // the type of each
    uint32_t type_count, layout_count;
    DRIFT_ARRAY(drift_blend_field) fields;
    drift_map names; // fields by type and name, and types by name
} drift_blend_file;

// A struct in the file, with any that follow it in its block. `at` is NULL if there is none.
typedef struct drift_blend_item {
    const drift_blend_file *file;
    const uint8_t *at;
    size_t room; // from there to the block's end
    uint32_t type, owner;
    uint32_t place; // in the list that is being walked
} drift_blend_item;

// Rows of numbers: a field of each struct in a block, or a plain array.
typedef struct drift_blend_column {
    const uint8_t *at;
    uint32_t row_count, stride;
    uint32_t width, size; // numbers in a row, and bytes in a number
    drift_number_kind kind;
    bool big_endian;
} drift_blend_column;

// ---- unpack.c
// What is in a gzip or Zstandard file goes to `room`. Any other file is given back.
drift_bytes drift_blend_unpack(drift_builder *builder, drift_bytes file, drift_buffer *room);

// ---- file.c
// Starts as {.builder = builder}, and is to be closed even if that fails.
void drift_blend_open(drift_blend_file *file, drift_bytes bytes);
void drift_blend_close(drift_blend_file *file);
// The key of a block's address, or of a type's field. DRIFT_NONE stands for the whole file.
uint64_t drift_blend_key(uint32_t within, uint64_t value);

// ---- items.c
// The first block with a code such as "SC".
drift_blend_item drift_blend_first(const drift_blend_file *file, const char *code);
bool drift_blend_is(drift_blend_item item, const char *type);
// For data that older files wrote with no type.
drift_blend_item drift_blend_as(drift_blend_item item, const char *type);
// The same for one item each time, and for no other.
uint64_t drift_blend_identity(drift_blend_item item);

// A `path` is a field's name, or leads into structs that lie within others: "id.name".
bool drift_blend_has(drift_blend_item item, const char *path);
drift_blend_item drift_blend_member(drift_blend_item item, const char *path);
// Finding something from a linked library defers the file.
drift_blend_item drift_blend_follow(drift_blend_item item, const char *path);
// The item at `index` in an array of structs; and the one that is pointed to from there in an
// array of pointers.
drift_blend_item drift_blend_element(drift_blend_item array, uint32_t index);
drift_blend_item drift_blend_follow_element(drift_blend_item array, uint32_t index);
int32_t drift_blend_integer(drift_blend_item item, const char *path);
float drift_blend_float(drift_blend_item item, const char *path);
// Leaves alone those that it lacks.
void drift_blend_floats(drift_blend_item item, const char *path, float *values, uint32_t count);
// Of a field that holds letters, or points to them.
drift_words drift_blend_text(drift_blend_item item, const char *path);
// Of a thing such as an object or a mesh.
drift_words drift_blend_name(drift_blend_item item);

// Every list links its items by their first field. One that loops fails the builder.
drift_blend_item drift_blend_next(drift_blend_item item);
#define DRIFT_BLEND_EACH(each, owner, list)                                                        \
    for (drift_blend_item(each) = drift_blend_follow(owner, list ".first"); (each).at;             \
         (each) = drift_blend_next(each))

drift_blend_column drift_blend_column_of(drift_blend_item array, const char *path);
drift_blend_column drift_blend_plain_column(drift_blend_item array, drift_number_kind kind,
                                            uint32_t size, uint32_t width);
double drift_blend_cell(const drift_blend_column *column, uint32_t row, uint32_t part);
// DRIFT_NONE if it is negative, or too large.
uint32_t drift_blend_index(const drift_blend_column *column, uint32_t row);
drift_vec3 drift_blend_row(const drift_blend_column *column, uint32_t row);

#endif
