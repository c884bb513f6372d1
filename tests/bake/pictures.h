// What the suites of the image codecs share.
#ifndef DRIFT_TESTS_BAKE_PICTURES_H
#define DRIFT_TESTS_BAKE_PICTURES_H

#include "content/files.h"
#include "tools/bake/textures/decode.h"

#include <math.h>

static inline drift_image decode_picture(const char *name, const test_file *file)
{
    drift_image image;
    assert_true(
        drift_tools_decode_image(&image, NULL, name, (drift_bytes){file->bytes, file->size}, NULL));
    return image;
}

static inline void expect_picture(const char *name, const test_file *file, const void *pixels,
                                  size_t size)
{
    drift_image image = decode_picture(name, file);
    assert_int_equal(drift_image_size(&image), size);
    assert_memory_equal(image.pixels, pixels, size);
    drift_image_release(&image);
}

// The message names the file and holds `part`, and no memory is left behind.
static inline void expect_no_picture(const char *name, const test_file *file, const char *part)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_image image;
    drift_error error = {0};
    assert_false(drift_tools_decode_image(&image, &counter.allocator, name,
                                          (drift_bytes){file->bytes, file->size}, &error));
    assert_ptr_equal(strstr(error.message, name), error.message);
    assert_contains(error.message, part);
    assert_null(image.pixels);
    assert_int_equal(counter.live, 0);
}

static inline void expect_no_picture_when_cut(const char *name, test_file file)
{
    while (file.size-- > 0) {
        expect_no_picture(name, &file, "");
    }
}

static inline drift_image public_picture(const char *name)
{
    const test_path path = test_data_path(name);
    drift_arena arena = {0};
    drift_bytes bytes;
    drift_image image;
    assert_true(drift_file_read(&arena, path.text, &bytes, NULL));
    assert_true(drift_tools_decode_image(&image, NULL, name, bytes, NULL));
    drift_arena_release(&arena);
    return image;
}

// In decibels, over the first channels of every level and layer. Either may be of blocks.
static inline double peak_signal_to_noise(const drift_image *a, const drift_image *b,
                                          uint32_t channels)
{
    drift_image both[2];
    assert_true(drift_image_decompress(&both[0], NULL, a, NULL));
    assert_true(drift_image_decompress(&both[1], NULL, b, NULL));
    const size_t size = (size_t)drift_image_size(&both[0]);
    assert_int_equal(drift_image_size(&both[1]), size);
    double sum = 0;
    for (size_t i = 0; i < size; ++i) {
        const int miss = ((uint8_t *)both[0].pixels)[i] - ((uint8_t *)both[1].pixels)[i];
        sum += i % 4 < channels ? miss * miss : 0;
    }
    drift_image_release(&both[0]);
    drift_image_release(&both[1]);
    return sum > 0 ? 10 * log10(255.0 * 255 * (double)size / 4 * channels / sum) : HUGE_VAL;
}

#endif
