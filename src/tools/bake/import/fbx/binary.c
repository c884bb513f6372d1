// FBX's binary form.
#include "tools/bake/import/fbx/records.h"

enum {
    VERSION_AT = 23,
    FIRST_WIDE_VERSION = 7500,
};

typedef struct parser {
    drift_builder *builder;
    drift_bytes file;
    size_t at;
    uint32_t offset_size;
} parser;

// Empty on failure.
static drift_words take(parser *work, uint64_t size)
{
    if (work->builder->failed || size > work->file.size - work->at) {
        drift_builder_fail(work->builder, DRIFT_ERROR_FORMAT,
                           "the file is truncated or damaged at byte %zu", work->at);
        return drift_words_of("");
    }
    const char *start = (const char *)work->file.data + work->at;
    work->at += size;
    return (drift_words){start, start + size};
}

static uint64_t take_whole(parser *work, uint32_t size)
{
    const drift_words bytes = take(work, size);
    return drift_little_bits((const uint8_t *)bytes.at, (uint32_t)drift_words_size(bytes));
}

static void refuse(const parser *work, const char *what)
{
    drift_builder_fail(work->builder, DRIFT_ERROR_FORMAT, "the %s before byte %zu is damaged", what,
                       work->at);
}

static drift_fbx_value take_array(parser *work, uint8_t item_size, drift_number_kind kind)
{
    drift_fbx_value value = {DRIFT_FBX_ARRAY, (uint8_t)kind, .item_size = item_size};
    value.count = (uint32_t)take_whole(work, 4);
    value.deflated = take_whole(work, 4) != 0;
    value.text = take(work, take_whole(work, 4));
    if (!value.deflated && drift_words_size(value.text) != (uint64_t)value.count * item_size) {
        refuse(work, "array");
    }
    return value;
}

static drift_fbx_value take_value(parser *work)
{
    static const struct {
        char single, array;
        uint8_t size;
        drift_number_kind kind;
    } types[] = {{'B', 'b', 1, DRIFT_NUMBER_UNSIGNED}, {'C', 'c', 1, DRIFT_NUMBER_UNSIGNED},
                 {'Y', 'y', 2, DRIFT_NUMBER_SIGNED},   {'I', 'i', 4, DRIFT_NUMBER_SIGNED},
                 {'L', 'l', 8, DRIFT_NUMBER_SIGNED},   {'F', 'f', 4, DRIFT_NUMBER_FLOAT},
                 {'D', 'd', 8, DRIFT_NUMBER_FLOAT}};
    const char type = *take(work, 1).at;
    if (type == 'S' || type == 'R') {
        return (drift_fbx_value){DRIFT_FBX_TEXT, .text = take(work, take_whole(work, 4))};
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(types); ++i) {
        if (type == types[i].array) {
            return take_array(work, types[i].size, types[i].kind);
        }
        if (type != types[i].single) {
            continue;
        }
        const drift_words bytes = take(work, types[i].size);
        const uint8_t *data = (const uint8_t *)bytes.at;
        const uint32_t size = (uint32_t)drift_words_size(bytes);
        // Version 6 spells the kinds of its keys in these.
        if (type == 'C' && *data >= 'A') {
            return (drift_fbx_value){DRIFT_FBX_TEXT, .text = bytes};
        }
        return (drift_fbx_value){DRIFT_FBX_NUMBER,
                                 .number = drift_little_number(data, size, types[i].kind),
                                 .whole = drift_little_bits(data, size)};
    }
    refuse(work, "value");
    return (drift_fbx_value){0};
}

// A list ends with a record of zeros, or where its parent does.
static void take_children(parser *work, drift_fbx_record *parent, uint64_t limit, uint32_t depth)
{
    drift_builder *builder = work->builder;
    drift_fbx_record **link = &parent->first_child;
    while ((depth == 0 || work->at < limit) && !builder->failed) {
        const uint64_t end = take_whole(work, work->offset_size);
        const uint64_t count = take_whole(work, work->offset_size);
        take_whole(work, work->offset_size);
        const drift_words name = take(work, take_whole(work, 1));
        if (end == 0) {
            return;
        }
        if (end > work->file.size) {
            take(work, UINT64_MAX);
        } else if (end > limit || end < work->at || count > end - work->at ||
                   depth == DRIFT_IMPORT_MAX_DEPTH) {
            refuse(work, "record");
        }
        drift_fbx_value *values = drift_builder_take(builder, count, sizeof(*values));
        drift_fbx_record *record = drift_builder_take(builder, 1, sizeof(*record));
        if (builder->failed) {
            return;
        }
        for (uint32_t i = 0; i < count && !builder->failed; ++i) {
            values[i] = take_value(work);
        }
        *record = (drift_fbx_record){name, values, (uint32_t)count, NULL, NULL};
        *link = record;
        link = &record->next;
        take_children(work, record, end, depth + 1);
        if (work->at > end) {
            refuse(work, "record");
        }
        work->at = end;
    }
}

const drift_fbx_record *drift_fbx_parse_binary(drift_builder *builder, drift_bytes file)
{
    parser work = {builder, file, 0, 4};
    drift_fbx_record *root = DRIFT_ARENA_NEW(&builder->scratch, drift_fbx_record, 1);
    take(&work, VERSION_AT);
    work.offset_size = take_whole(&work, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    take_children(&work, root, file.size, 0);
    return root;
}
