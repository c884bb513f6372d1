// Small PNG and GLB files, put together byte by byte from their specifications.
#ifndef DRIFT_TESTS_CONTENT_FILES_H
#define DRIFT_TESTS_CONTENT_FILES_H

#include "drift/model.h"
#include "support/test.h"

enum {
    TEST_FILE_CAPACITY = 8192
};

typedef struct test_file {
    size_t size;
    uint8_t bytes[TEST_FILE_CAPACITY];
} test_file;

void test_file_add(test_file *file, const void *bytes, size_t size);
// Adds values of one type: TEST_ADD(&file, float, 1, 2, 3).
#define TEST_ADD(file, type, ...)                                                                  \
    test_file_add(file, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}))

// The signature and header. Chunks such as a palette may follow, and then test_png_finish.
test_file test_png_start(uint32_t width, uint32_t height, uint8_t depth, uint8_t color_type);
void test_png_chunk(test_file *file, const char *type, const void *data, size_t size);
// Each of the `rows` starts with its filter byte.
void test_png_finish(test_file *file, const void *rows, size_t size);
test_file test_png_pixel(uint8_t red, uint8_t green, uint8_t blue);

// `members` are those of the root object besides "asset" and "buffers", with ' in place of ".
test_file test_glb(const char *members, const test_file *buffer);
// Reads that file as "test.glb". It must succeed, and warn of nothing.
drift_model *test_model(const char *members, const test_file *buffer);
// Reading must fail with a message that holds `part`, and leave no memory behind.
drift_error test_refusal(const char *path, const void *bytes, size_t size, const char *part);

// The corners (0, 0, 0), (1, 0, 0) and (0, 1, 0), and the JSON that makes them accessor 0. The
// first view takes in the whole of a buffer of the size given.
test_file test_triangle(void);
#define TEST_VIEW(size) "'bufferViews':[{'buffer':0,'byteLength':" #size "}],"
#define TEST_CORNERS "{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}"
#define TEST_TRIANGLE_MESH                                                                         \
    TEST_VIEW(36)                                                                                  \
    "'accessors':[" TEST_CORNERS "],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"

#endif
