// Writes small .blend files, of any layout, from a catalogue and values that are given as text.
#ifndef DRIFT_TESTS_BAKE_BLEND_WRITING_H
#define DRIFT_TESTS_BAKE_BLEND_WRITING_H

#include "content/files.h"
#include "tools/bake/import/words.h"

#include <stdlib.h>

enum {
    MOST_BLEND_TYPES = 48,
    MOST_BLEND_FIELDS = 160,
    BLEND_CHAR = 0,
    BLEND_FLOAT = 3,
    FIRST_BLEND_STRUCT = 5,
};

typedef struct blend_writer {
    test_file file;
    uint32_t pointer_size;
    bool big_endian, large;
    struct {
        drift_words name;
        uint32_t size, first_field, field_count;
    } types[MOST_BLEND_TYPES];
    struct {
        drift_words name;
        uint32_t type, count;
    } fields[MOST_BLEND_FIELDS];
    uint32_t type_count, field_count;
} blend_writer;

static inline void blend_number(const blend_writer *writer, test_file *file, uint64_t bits,
                                uint32_t size)
{
    for (uint32_t i = 0; i < size; ++i) {
        TEST_ADD(file, uint8_t, (uint8_t)(bits >> 8 * (writer->big_endian ? size - 1 - i : i)));
    }
}

static inline uint32_t blend_type(const blend_writer *writer, drift_words name)
{
    uint32_t type = 0;
    while (drift_words_key(writer->types[type].name) != drift_words_key(name)) {
        assert_true(++type < writer->type_count);
    }
    return type;
}

// Each line is a struct's name, and then the type and name of each field. Pointers are to void.
static inline void blend_declare(blend_writer *writer, const char *catalogue)
{
    drift_words lines = drift_words_of(catalogue);
    for (drift_words line; drift_words_take_line(&lines, &line); ++writer->type_count) {
        assert_true(writer->type_count < MOST_BLEND_TYPES);
        writer->types[writer->type_count].name = drift_words_take(&line);
        writer->types[writer->type_count].first_field = writer->field_count;
        for (; line.at < line.end; ++writer->field_count) {
            assert_true(writer->field_count < MOST_BLEND_FIELDS);
            const drift_words word = drift_words_take(&line);
            const bool points = *word.at == '*';
            const uint32_t type = points ? FIRST_BLEND_STRUCT - 1 : blend_type(writer, word);
            const drift_words name = points ? word : drift_words_take(&line);
            const char *side = drift_words_find(name, "[");
            const uint32_t count = side ? (uint32_t)strtol(side + 1, NULL, 10) : 1;
            writer->fields[writer->field_count].name = name;
            writer->fields[writer->field_count].type = type;
            writer->fields[writer->field_count].count = count;
            writer->types[writer->type_count].size += count * writer->types[type].size;
            ++writer->types[writer->type_count].field_count;
        }
    }
}

static inline void blend_begin(blend_writer *writer, const char *header)
{
    *writer = (blend_writer){.pointer_size = strchr(header, '_') ? 4 : 8,
                             .big_endian = strchr(header, 'V') != NULL,
                             .large = strlen(header) > 12};
    test_file_add(&writer->file, header, strlen(header));
    blend_declare(writer, "char\nshort\nint\nfloat\nvoid");
    const uint32_t sizes[] = {1, 2, 4, 4, writer->pointer_size};
    for (uint32_t i = 0; i < DRIFT_COUNT(sizes); ++i) {
        writer->types[i].size = sizes[i];
    }
}

// An array of letters takes one word, with ~ for a space. What has no word left is zero.
static inline void blend_values(const blend_writer *writer, test_file *file, uint32_t type,
                                uint32_t count, drift_words *values)
{
    if (type == BLEND_CHAR && count > 1) {
        const drift_words word = drift_words_take(values);
        for (uint32_t i = 0; i < count; ++i) {
            const char letter = i < drift_words_size(word) ? word.at[i] : 0;
            TEST_ADD(file, char, letter == '~' ? ' ' : letter);
        }
        return;
    }
    for (uint32_t i = 0; i < count && type < FIRST_BLEND_STRUCT; ++i) {
        double number = 0;
        drift_words_take_number(values, &number);
        uint32_t bits = (uint32_t)(int32_t)number;
        if (type == BLEND_FLOAT) {
            memcpy(&bits, &(float){(float)number}, sizeof(bits));
        }
        blend_number(writer, file, bits, writer->types[type].size);
    }
    for (uint32_t i = 0; i < writer->types[type].field_count; ++i) {
        const uint32_t field = writer->types[type].first_field + i;
        blend_values(writer, file, writer->fields[field].type, writer->fields[field].count, values);
    }
}

static inline void blend_block(blend_writer *writer, drift_words code, uint32_t address,
                               uint32_t layout, const test_file *data)
{
    char padded[4] = {0};
    const size_t length = drift_words_size(code);
    memcpy(padded + (writer->big_endian ? 4 - length : 0), code.at, length);
    test_file *file = &writer->file;
    test_file_add(file, padded, sizeof(padded));
    blend_number(writer, file, writer->large ? layout : data->size, 4);
    blend_number(writer, file, address, writer->pointer_size);
    blend_number(writer, file, writer->large ? data->size : layout, writer->large ? 8 : 4);
    blend_number(writer, file, 1, writer->large ? 8 : 4);
    test_file_add(file, data->bytes, data->size);
}

// Each line is a block: its code, its address, a type or "text", and the values of as many of that
// type as it holds.
static inline void blend_add(blend_writer *writer, const char *blocks)
{
    drift_words lines = drift_words_of(blocks);
    for (drift_words line; drift_words_take_line(&lines, &line);) {
        const drift_words code = drift_words_take(&line);
        const uint32_t address = (uint32_t)strtol(drift_words_take(&line).at, NULL, 10);
        const drift_words name = drift_words_take(&line);
        const bool is_text = drift_words_are(name, "text");
        const uint32_t type = is_text ? BLEND_CHAR : blend_type(writer, name);
        test_file data = {0};
        for (const char *before = NULL; line.at < line.end;) {
            assert_ptr_not_equal(before, line.at);
            before = line.at;
            blend_values(writer, &data, type, is_text ? (uint32_t)drift_words_size(line) : 1,
                         &line);
        }
        blend_block(writer, code, address,
                    type < FIRST_BLEND_STRUCT ? 0 : type - FIRST_BLEND_STRUCT, &data);
    }
}

static inline void blend_mark(const blend_writer *writer, test_file *file, const char *mark,
                              uint32_t count)
{
    blend_number(writer, file, 0, (uint32_t)(4 - file->size % 4) % 4);
    test_file_add(file, mark, strlen(mark));
    blend_number(writer, file, count, count ? 4 : 0);
}

static inline void blend_name(test_file *file, drift_words name)
{
    test_file_add(file, name.at, drift_words_size(name));
    TEST_ADD(file, char, 0);
}

static inline test_file blend_finish(blend_writer *writer)
{
    test_file data = {0};
    blend_mark(writer, &data, "SDNANAME", writer->field_count);
    for (uint32_t i = 0; i < writer->field_count; ++i) {
        blend_name(&data, writer->fields[i].name);
    }
    blend_mark(writer, &data, "TYPE", writer->type_count);
    for (uint32_t i = 0; i < writer->type_count; ++i) {
        blend_name(&data, writer->types[i].name);
    }
    blend_mark(writer, &data, "TLEN", 0);
    for (uint32_t i = 0; i < writer->type_count; ++i) {
        blend_number(writer, &data, writer->types[i].size, 2);
    }
    blend_mark(writer, &data, "STRC", writer->type_count - FIRST_BLEND_STRUCT);
    for (uint32_t i = FIRST_BLEND_STRUCT, field = 0; i < writer->type_count; ++i) {
        blend_number(writer, &data, i, 2);
        blend_number(writer, &data, writer->types[i].field_count, 2);
        for (uint32_t k = 0; k < writer->types[i].field_count; ++k, ++field) {
            blend_number(writer, &data, writer->fields[field].type, 2);
            blend_number(writer, &data, field, 2);
        }
    }
    blend_block(writer, drift_words_of("DNA1"), 0, 0, &data);
    blend_block(writer, drift_words_of("ENDB"), 0, 0, &(test_file){0});
    return writer->file;
}

#endif
