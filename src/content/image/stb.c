// The one copy of stb's PNG and JPEG code. Its symbols are static, so a game may bring its own.
#include "content/image/formats.h"

#include <string.h>

// stb's allocation hooks take no context, so each call leaves its own here while it runs.
typedef struct stb_call {
    const drift_allocator *allocator;
    size_t largest_block; // stops data that inflates far past the image's size
    bool past_largest, out_of_memory;
} stb_call;

static stb_call *current_call(void)
{
    static _Thread_local stb_call call;
    return &call;
}

// Zeroed, so that a damaged file can never show what was in memory before.
static void *stb_allocate(size_t size)
{
    stb_call *call = current_call();
    if (size > call->largest_block) {
        call->past_largest = true;
        return NULL;
    }
    void *memory = drift_try_allocate(call->allocator, size ? size : 1, 1);
    call->out_of_memory |= !memory;
    return memory;
}

static void stb_free(void *memory)
{
    drift_free(current_call()->allocator, memory);
}

static void *stb_resize(void *memory, size_t old_size, size_t size)
{
    void *moved = stb_allocate(size);
    if (moved && memory) {
        memcpy(moved, memory, old_size < size ? old_size : size);
        stb_free(memory);
    }
    return moved;
}

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS DRIFT_IMAGE_MAX_SIDE
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC stb_allocate
#define STBI_REALLOC_SIZED stb_resize
#define STBI_FREE stb_free
#include <stb_image.h>

// The writer does not survive a failed resize, so that one may not fail.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC stb_allocate
#define STBIW_REALLOC(memory, size) drift_reallocate(current_call()->allocator, memory, size, 1)
#define STBIW_FREE stb_free
#include <stb_image_write.h>

enum {
    // Twice a 16-bit RGBA pixel, as stb's buffers grow by doubling.
    MOST_BYTES_A_PIXEL = 16,
    BLOCK_PADDING = 32, // a JPEG's sides are rounded up by at most this
    TABLE_ROOM = 1 << 16,
};

void *drift_stb_decode(const drift_image_file *file, const drift_allocator *allocator,
                       drift_error *error)
{
    const uint64_t padded =
        (uint64_t)(file->width + BLOCK_PADDING) * (file->height + BLOCK_PADDING);
    const uint64_t largest =
        padded * MOST_BYTES_A_PIXEL + 2 * (uint64_t)file->bytes.size + TABLE_ROOM;
    stb_call *call = current_call();
    *call = (stb_call){.allocator = allocator,
                       .largest_block = largest < SIZE_MAX ? (size_t)largest : SIZE_MAX};
    int width = 0;
    int height = 0;
    int channels = 0;
    void *pixels = stbi_load_from_memory(file->bytes.data, (int)file->bytes.size, &width, &height,
                                         &channels, STBI_rgb_alpha);
    if (pixels && (uint32_t)width == file->width && (uint32_t)height == file->height) {
        return pixels;
    }
    stb_free(pixels);
    if (call->out_of_memory) {
        drift_image_fail_memory(file, error);
        return NULL;
    }
    const char *reason = call->past_largest ? "more data than pixels" : stbi_failure_reason();
    drift_fail(error, DRIFT_ERROR_FORMAT, "%s: the image's data is damaged (%s)", file->name,
               reason ? reason : "it cannot be decoded");
    return NULL;
}

uint8_t *drift_stb_encode_png(const drift_allocator *allocator, const uint8_t *pixels,
                              uint32_t width, uint32_t height, uint32_t channels, size_t *size)
{
    *current_call() = (stb_call){.allocator = allocator, .largest_block = SIZE_MAX};
    int length = 0;
    uint8_t *bytes =
        stbi_write_png_to_mem(pixels, 0, (int)width, (int)height, (int)channels, &length);
    *size = (size_t)length;
    return bytes;
}
