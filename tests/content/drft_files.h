// Small .drft files, put together from the format's description and not by the engine's writer.
//
// A file is written as "CODE: words; CODE: words". A word is a u32 or i32 (7, -1, 0x20), a float
// (1.0, nan, inf), a u16 (h7), a byte (b7), a str ('name'), or bytes with no count or padding
// (r'name'). In those last two, ` stands for ". Any word may be repeated (0.0*9). A code that
// starts with ! is marked as required.
#ifndef DRIFT_TESTS_CONTENT_DRFT_FILES_H
#define DRIFT_TESTS_CONTENT_DRFT_FILES_H

#include "content/files.h"
#include "drift/drft.h"

#include <stdlib.h>

#define HEAD "HEAD: 1.0 0.0*3 1.0 1.0 0.0 '' 'drift';"
#define CORNERS " 0.0*3 1.0 0.0 0.0 0.0 1.0 0.0 "
#define FACING " 0.0 0.0 1.0 0.0 0.0 1.0 0.0 0.0 1.0 "
#define RED " 1.0 0.0 0.0 1.0 0.0 0.0 1.0 0.0 0.0 "
// A red triangle, with the attributes of a set and their arrays.
#define MESH_WITH(set, arrays) "MESH: 3 3 " #set " 0" CORNERS FACING RED "0.0*3 " arrays " 0 1 2;"
#define TRIANGLE MESH_WITH(0, "")
#define AT(x, y, z) " 1.0 0.0*4 1.0 0.0*4 1.0 0.0 " #x " " #y " " #z " 1.0 "
#define UNMOVED AT(0.0, 0.0, 0.0)
// An MSHC's surface, and what follows a copy's piece and surface.
#define GREY_SURFACE " 0.5*3 0.0 0.0 -1.0*3 0.5 0.0*3 "
#define PLAIN_COPY " 1.0 0.0*3 1.0 0.0*3 1.0 0.0*3 1.0*6 0.0*2 "

static inline void test_drft_pad(test_file *file)
{
    test_file_add(file, &(uint32_t){0}, (0 - file->size) % 4);
}

// Returns where the word ends.
static inline const char *test_drft_word(test_file *payload, const char *text)
{
    const bool raw = *text == 'r';
    char *end;
    if (raw || *text == '\'') {
        text += raw + 1;
        const uint32_t size = (uint32_t)strcspn(text, "'");
        test_file_add(payload, &size, raw ? 0 : sizeof(size));
        for (uint32_t i = 0; i < size; ++i) {
            TEST_ADD(payload, char, text[i] == '`' ? '"' : text[i]);
        }
        test_file_add(payload, &(uint32_t){0}, raw ? 0 : (0 - size) % 4);
        return text + size + 1;
    }
    if (*text == 'h' || *text == 'b') {
        const uint16_t value = (uint16_t)strtol(text + 1, &end, 0);
        test_file_add(payload, &value, *text == 'h' ? 2 : 1);
    } else if (strcspn(text, ".ni") < strcspn(text, " *;")) {
        const float value = strtof(text, &end);
        test_file_add(payload, &value, sizeof(value));
    } else {
        const uint32_t value = (uint32_t)strtoll(text, &end, 0);
        test_file_add(payload, &value, sizeof(value));
    }
    assert_true(end > text);
    return end;
}

static inline const char *test_drft_words(test_file *payload, const char *text)
{
    for (text += strspn(text, " "); *text && *text != ';'; text += strspn(text, " ")) {
        const char *word = text;
        char *end = (char *)test_drft_word(payload, word);
        for (long left = *end == '*' ? strtol(end + 1, &end, 10) : 1; left > 1; --left) {
            test_drft_word(payload, word);
        }
        text = end;
    }
    return text + (*text == ';');
}

// `inner` may be NULL. It follows the words of each chunk with the code `holder`.
static inline test_file test_drft_holding(const char *text, const char *holder,
                                          const test_file *inner)
{
    uint32_t count = 0;
    for (const char *letter = text; *letter; ++letter) {
        count += *letter == ';';
    }
    test_file table = {0};
    test_file payloads = {0};
    const uint32_t start = 32 + 16 * count;
    for (uint32_t i = 0; i < count; ++i) {
        text += strspn(text, " ");
        const bool required = *text == '!';
        const char *code = text + required;
        const uint32_t offset = (uint32_t)payloads.size;
        text = test_drft_words(&payloads, code + 5);
        if (inner && memcmp(code, holder, 4) == 0) {
            test_file_add(&payloads, inner->bytes, inner->size);
        }
        test_file_add(&table, code, 4);
        TEST_ADD(&table, uint32_t, start + offset, (uint32_t)payloads.size - offset);
        TEST_ADD(&table, uint16_t, required, (uint16_t)i); // as early writers numbered them
        test_drft_pad(&payloads);
    }
    test_file file = {0};
    test_file_add(&file, "DRFT", 4);
    TEST_ADD(&file, uint16_t, 1, 24, 1, 1);
    TEST_ADD(&file, uint32_t, count, start + (uint32_t)payloads.size, 0, 0, 0);
    test_file_add(&file, table.bytes, table.size);
    test_file_add(&file, payloads.bytes, payloads.size);
    return file;
}

static inline test_file test_drft(const char *text)
{
    return test_drft_holding(text, NULL, NULL);
}

// It must load, with that many warnings, of which the last holds `warning`.
static inline drift_model *test_drft_warned(const test_file *file, drift_model_options options,
                                            int count, const char *warning)
{
    test_logger log;
    test_logger_start(&log);
    options.logger = &log.logger;
    drift_error error = {0};
    drift_model *model = drift_model_read("test.drft", file->bytes, file->size, &options, &error);
    assert_string_equal(error.message, "");
    assert_non_null(model);
    assert_contains(log.last, warning);
    assert_int_equal(log.count, count);
    return model;
}

static inline drift_model *test_drft_model(const char *text)
{
    const test_file file = test_drft(text);
    return test_drft_warned(&file, (drift_model_options){0}, 0, "");
}

// A sound chunk of each kind that no model holds. The DTEX and the SDFV are for mesh 1.
#define SPLATS "SPLT: 1 2 8 0 0.0*6 1*8; SPLT: 1 2 8 0 0.0*6 2*8;"
#define PROGRAM "DTEX: 1 2 2 1 1 1 3 0 0 0 0 0 0 0  0  0 0 0 3  b9*4;"
#define CARRIED                                                                                    \
    SPLATS PROGRAM                                                                                 \
        "NAVM: 3 1 3 0.0 0.0 1.0  0 0 1 0 0 1  0 1 2  -1*3  0;"                                    \
        "ENTS: '{`version`:1,`schemas`:{},`entities`:[{`components`:{`a`:{`0`:1}}}]}';"            \
        "LVOL: 0.0*3 1.0 2 2 1  2  0x40000001  0x80000001 h0*8;"                                   \
        "SDFV: 3  1 1 1 1 0.0*6  -1 1 1 2 0.0*6  99 1 1 1 0.0*6  0.5 1.5 2.5 3.5;"                 \
        "NNET: 1 r'LITE' 2 1 1 3 0*7 16 13  h0*14;"                                                \
        "NGRF: 1 r'POSE' 50 0 r'{`inputs`:[],`outputs`:[],`nodes`:[],`tensors`:[]}' h0;"           \
        "MSHL: 1 3 0 1 0.0*10 0 1 2;"                                                              \
        "XTRA: r'kept';"

#endif
