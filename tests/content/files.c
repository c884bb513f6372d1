#include "content/files.h"

#include <stdio.h>

void test_file_add(test_file *file, const void *bytes, size_t size)
{
    assert_true(size <= sizeof(file->bytes) - file->size);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void add_big_endian(test_file *file, uint32_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8) {
        TEST_ADD(file, uint8_t, (uint8_t)(value >> shift));
    }
}

void test_png_chunk(test_file *file, const char *type, const void *data, size_t size)
{
    add_big_endian(file, (uint32_t)size);
    const size_t start = file->size;
    test_file_add(file, type, 4);
    test_file_add(file, data, size);
    uint32_t checksum = UINT32_MAX;
    for (size_t i = start; i < file->size; ++i) {
        checksum ^= file->bytes[i];
        for (int bit = 0; bit < 8; ++bit) {
            checksum = checksum >> 1 ^ (checksum & 1 ? 0xEDB88320u : 0);
        }
    }
    add_big_endian(file, ~checksum);
}

test_file test_png_start(uint32_t width, uint32_t height, uint8_t depth, uint8_t color_type)
{
    test_file header = {0};
    add_big_endian(&header, width);
    add_big_endian(&header, height);
    TEST_ADD(&header, uint8_t, depth, color_type, 0, 0, 0);
    test_file file = {0};
    test_file_add(&file, "\x89PNG\r\n\x1A\n", 8);
    test_png_chunk(&file, "IHDR", header.bytes, header.size);
    return file;
}

// As one stored block of a zlib stream.
void test_png_finish(test_file *file, const void *rows, size_t size)
{
    const uint32_t modulus = 65521;
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < size; ++i) {
        low = (low + ((const uint8_t *)rows)[i]) % modulus;
        high = (high + low) % modulus;
    }
    test_file stream = {0};
    TEST_ADD(&stream, uint8_t, 0x78, 0x01, 0x01);
    TEST_ADD(&stream, uint16_t, (uint16_t)size, (uint16_t)~size);
    test_file_add(&stream, rows, size);
    add_big_endian(&stream, high << 16 | low);
    test_png_chunk(file, "IDAT", stream.bytes, stream.size);
    test_png_chunk(file, "IEND", "", 0);
}

test_file test_png_pixel(uint8_t red, uint8_t green, uint8_t blue)
{
    test_file file = test_png_start(1, 1, 8, 2);
    const uint8_t row[] = {0, red, green, blue};
    test_png_finish(&file, row, sizeof(row));
    return file;
}

test_file test_glb(const char *members, const test_file *buffer)
{
    const uint32_t buffer_size = buffer ? (uint32_t)buffer->size : 0;
    test_file json = {0};
    json.size = (size_t)snprintf((char *)json.bytes, sizeof(json.bytes),
                                 "{%s,'asset':{'version':'2.0'},'buffers':[{'byteLength':%u}]}   ",
                                 members, buffer_size) /
                4 * 4;
    assert_true(json.size < sizeof(json.bytes));
    for (size_t i = 0; i < json.size; ++i) {
        json.bytes[i] = json.bytes[i] == '\'' ? '"' : json.bytes[i];
    }
    const uint32_t padded_size = (buffer_size + 3) / 4 * 4;
    test_file file = {0};
    test_file_add(&file, "glTF", 4);
    TEST_ADD(&file, uint32_t, 2, 28 + (uint32_t)json.size + padded_size, (uint32_t)json.size);
    test_file_add(&file, "JSON", 4);
    test_file_add(&file, json.bytes, json.size);
    TEST_ADD(&file, uint32_t, padded_size);
    test_file_add(&file, "BIN", 4);
    if (buffer) {
        test_file_add(&file, buffer->bytes, padded_size);
    }
    return file;
}

drift_model *test_model(const char *members, const test_file *buffer)
{
    const test_file file = test_glb(members, buffer);
    test_logger log;
    test_logger_start(&log);
    const drift_model_options options = {.logger = &log.logger};
    drift_model *model = drift_model_read("test.glb", file.bytes, file.size, &options, NULL);
    assert_non_null(model);
    assert_string_equal(log.last, "");
    return model;
}

drift_error test_refusal(const char *path, const void *bytes, size_t size, const char *part)
{
    test_allocator counter;
    test_allocator_start(&counter);
    const drift_model_options options = {.allocator = &counter.allocator};
    drift_error error = {0};
    const drift_model *model = drift_model_read(path, bytes, size, &options, &error);
    assert_contains(error.message, part);
    assert_null(model);
    assert_memory_equal(error.message, path, strlen(path));
    assert_int_not_equal(error.code, DRIFT_ERROR_NONE);
    assert_int_equal(counter.live, 0);
    return error;
}

test_file test_triangle(void)
{
    test_file buffer = {0};
    TEST_ADD(&buffer, float, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return buffer;
}
