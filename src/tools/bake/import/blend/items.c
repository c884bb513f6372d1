// The fields of structs, and the pointers between them.
#include "tools/bake/import/blend/file.h"

#include <string.h>

enum {
    STEP_COST = 64,  // spent on each pointer, so that no web of them takes for ever
    NAME_PREFIX = 2, // the letters before a name that say what kind of thing it is
};

static drift_blend_item nothing(const drift_blend_file *file)
{
    return (drift_blend_item){file, NULL, 0, DRIFT_NONE, 0, 0};
}

static drift_blend_item item_of(const drift_blend_file *file, const drift_blend_block *block)
{
    const uint32_t type =
        block->layout < file->layout_count ? file->layouts[block->layout] : DRIFT_NONE;
    return (drift_blend_item){file, block->bytes.data, block->bytes.size, type, block->owner, 0};
}

drift_blend_item drift_blend_first(const drift_blend_file *file, const char *code)
{
    for (uint32_t i = 0; i < file->blocks.count && !file->builder->failed; ++i) {
        if (strncmp(file->blocks.items[i].code, code, sizeof(file->blocks.items->code)) == 0) {
            return item_of(file, &file->blocks.items[i]);
        }
    }
    return nothing(file);
}

static const char *type_name(drift_blend_item item)
{
    return item.at && item.type != DRIFT_NONE ? item.file->types[item.type].name : "";
}

bool drift_blend_is(drift_blend_item item, const char *type)
{
    return strcmp(type_name(item), type) == 0;
}

drift_blend_item drift_blend_as(drift_blend_item item, const char *type)
{
    item.type = DRIFT_NONE;
    drift_map_find(&item.file->names, drift_blend_key(DRIFT_NONE, drift_hash_text(type)),
                   &item.type);
    return item.at ? item : nothing(item.file);
}

uint64_t drift_blend_identity(drift_blend_item item)
{
    return (uintptr_t)item.at;
}

static uint32_t size_of(const drift_blend_file *file, const drift_blend_field *field)
{
    return field->is_pointer ? file->pointer_size : file->types[field->type].size;
}

// With its offset from the item. Its count is 0 unless it lies wholly within the block.
static drift_blend_field find(drift_blend_item item, const char *path)
{
    const drift_blend_file *file = item.file;
    drift_blend_field found = {.type = item.type};
    for (const char *name = path; item.at && !found.is_pointer && found.type != DRIFT_NONE;) {
        const size_t length = strcspn(name, ".");
        const uint64_t key = drift_blend_key(found.type, drift_hash_bytes(name, length, 0));
        uint32_t index;
        if (!drift_map_find(&file->names, key, &index)) {
            break;
        }
        const uint32_t offset = found.offset;
        found = file->fields.items[index];
        found.offset += offset;
        if (name[length] == 0) {
            const bool fits =
                found.offset + (size_t)found.count * size_of(file, &found) <= item.room;
            return fits ? found : (drift_blend_field){0};
        }
        name += length + 1;
    }
    return (drift_blend_field){0};
}

bool drift_blend_has(drift_blend_item item, const char *path)
{
    return find(item, path).count > 0;
}

drift_blend_item drift_blend_member(drift_blend_item item, const char *path)
{
    const drift_blend_field field = find(item, path);
    return field.count ? (drift_blend_item){item.file,
                                            item.at + field.offset,
                                            item.room - field.offset,
                                            field.type,
                                            item.owner,
                                            0}
                       : nothing(item.file);
}

drift_blend_item drift_blend_element(drift_blend_item array, uint32_t index)
{
    const uint64_t size =
        array.at && array.type != DRIFT_NONE ? array.file->types[array.type].size : 0;
    if (size == 0 || index >= array.room / size) {
        return nothing(array.file);
    }
    array.at += index * size;
    array.room -= index * size;
    return array;
}

// As in Blender, a pointer to what was not saved is null.
drift_blend_item drift_blend_follow_element(drift_blend_item array, uint32_t index)
{
    const drift_blend_file *file = array.file;
    if (!array.at || index >= array.room / file->pointer_size ||
        !drift_builder_spend(file->builder, STEP_COST)) {
        return nothing(file);
    }
    const uint64_t address = drift_ordered_bits(array.at + (size_t)index * file->pointer_size,
                                                file->pointer_size, file->big_endian);
    uint32_t block = 0;
    if (address == 0 ||
        !(drift_map_find(&file->addresses, drift_blend_key(array.owner, address), &block) ||
          drift_map_find(&file->addresses, drift_blend_key(DRIFT_NONE, address), &block))) {
        return nothing(file);
    }
    const drift_blend_item found = item_of(file, &file->blocks.items[block]);
    if (memcmp(file->blocks.items[block].code, "ID\0", 4) != 0) {
        return found;
    }
    drift_blend_column letters = drift_blend_column_of(found, "name");
    const char *name = letters.width > NAME_PREFIX ? (const char *)letters.at + NAME_PREFIX : "";
    drift_builder_defer(file->builder, "\"%.*s\" is linked from another file",
                        *name ? (int)letters.width - NAME_PREFIX : 0, name);
    return nothing(file);
}

drift_blend_item drift_blend_follow(drift_blend_item item, const char *path)
{
    return find(item, path).is_pointer
               ? drift_blend_follow_element(drift_blend_member(item, path), 0)
               : nothing(item.file);
}

drift_blend_item drift_blend_next(drift_blend_item item)
{
    drift_blend_item next = drift_blend_follow_element(item, 0);
    next.place = item.place + 1;
    if (next.place > item.file->blocks.count) {
        drift_builder_fail(item.file->builder, DRIFT_ERROR_FORMAT, "a list in it forms a loop");
    }
    return next;
}

drift_blend_column drift_blend_column_of(drift_blend_item array, const char *path)
{
    const drift_blend_field field = find(array, path);
    if (field.count == 0 || field.is_pointer) {
        return (drift_blend_column){0};
    }
    const drift_blend_type *type = &array.file->types[field.type];
    const uint32_t stride = array.file->types[array.type].size;
    const bool is_number =
        type->size == 4 || type->size == 8 ||
        (type->kind != DRIFT_NUMBER_FLOAT && (type->size == 1 || type->size == 2));
    if (!is_number) {
        return (drift_blend_column){0};
    }
    const size_t after_first = array.room - field.offset - (size_t)field.count * type->size;
    return (drift_blend_column){array.at + field.offset,
                                (uint32_t)(after_first / stride) + 1,
                                stride,
                                field.count,
                                type->size,
                                type->kind,
                                array.file->big_endian};
}

drift_blend_column drift_blend_plain_column(drift_blend_item array, drift_number_kind kind,
                                            uint32_t size, uint32_t width)
{
    const uint32_t stride = size * width;
    return (drift_blend_column){array.at, (uint32_t)(array.room / stride), stride, width, size,
                                kind,     array.file->big_endian};
}

double drift_blend_cell(const drift_blend_column *column, uint32_t row, uint32_t part)
{
    if (row >= column->row_count || part >= column->width) {
        return 0;
    }
    const uint8_t *at = column->at + (size_t)row * column->stride + (size_t)part * column->size;
    return drift_number_of_bits(drift_ordered_bits(at, column->size, column->big_endian),
                                column->size, column->kind);
}

uint32_t drift_blend_index(const drift_blend_column *column, uint32_t row)
{
    const double value = drift_blend_cell(column, row, 0);
    return value >= 0 && value <= INT32_MAX ? (uint32_t)value : DRIFT_NONE;
}

drift_vec3 drift_blend_row(const drift_blend_column *column, uint32_t row)
{
    return drift_vec3_make(drift_narrow(drift_blend_cell(column, row, 0)),
                           drift_narrow(drift_blend_cell(column, row, 1)),
                           drift_narrow(drift_blend_cell(column, row, 2)));
}

int32_t drift_blend_integer(drift_blend_item item, const char *path)
{
    const drift_blend_column column = drift_blend_column_of(item, path);
    const double value = drift_blend_cell(&column, 0, 0);
    return fabs(value) <= UINT32_MAX ? (int32_t)(int64_t)value : 0;
}

void drift_blend_floats(drift_blend_item item, const char *path, float *values, uint32_t count)
{
    const drift_blend_column column = drift_blend_column_of(item, path);
    for (uint32_t i = 0; i < count && i < column.width; ++i) {
        values[i] = drift_narrow(drift_blend_cell(&column, 0, i));
    }
}

float drift_blend_float(drift_blend_item item, const char *path)
{
    float value = 0;
    drift_blend_floats(item, path, &value, 1);
    return value;
}

drift_words drift_blend_text(drift_blend_item item, const char *path)
{
    const drift_blend_field field = find(item, path);
    const drift_blend_item held =
        field.is_pointer ? drift_blend_follow(item, path) : drift_blend_member(item, path);
    const size_t room = field.is_pointer || held.room < field.count ? held.room : field.count;
    drift_words text = drift_words_of_bytes((drift_bytes){held.at, room});
    const char *end = memchr(text.at, 0, room);
    text.end = end ? end : text.end;
    drift_builder_spend(item.file->builder, drift_words_size(text));
    return text;
}

drift_words drift_blend_name(drift_blend_item item)
{
    drift_words name = drift_blend_text(item, "id.name");
    name.at += drift_words_size(name) >= NAME_PREFIX ? NAME_PREFIX : 0;
    return name;
}
