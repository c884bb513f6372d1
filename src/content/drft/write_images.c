// An image goes in a TEXS if one can hold all of it. If not it goes in a dIMG, and a TEXS holds
// what it can for other readers.
#include "base/bytes.h"
#include "content/drft/writer.h"
#include "content/image/formats.h"

static uint32_t add_texture(drift_drft_writer *writer, drift_drft_texture texture,
                            drift_buffer *start, drift_bytes rest)
{
    drift_buffer head = drift_drft_begin(writer);
    texture.size = (uint32_t)(start->size + rest.size);
    drift_buffer_append(&head, &texture, sizeof(texture));
    drift_buffer_append(&head, start->bytes, start->size);
    drift_buffer_release(start);
    drift_drft_piece *piece = drift_drft_add(writer, "TEXS", &head);
    piece->body = rest;
    // The padding, and an empty name.
    piece->zeros = (0 - texture.size) % DRIFT_DRFT_WORD + DRIFT_DRFT_WORD;
    return writer->texture_count++;
}

static uint32_t add_plain_texture(drift_drft_writer *writer, drift_drft_texture texture,
                                  drift_bytes bytes)
{
    return add_texture(writer, texture, &(drift_buffer){0}, bytes);
}

uint32_t drift_drft_white_texture(drift_drft_writer *writer)
{
    static const uint8_t white[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    if (writer->white_texture == DRIFT_NONE) {
        writer->white_texture =
            add_plain_texture(writer, (drift_drft_texture){DRIFT_DRFT_PIXELS, 1, 1, 0},
                              (drift_bytes){white, sizeof(white)});
    }
    return writer->white_texture;
}

static void add_own_image(drift_drft_writer *writer, const char *format, drift_drft_own_image own,
                          drift_bytes bytes)
{
    drift_buffer head = drift_drft_begin(writer);
    own.size = (uint32_t)bytes.size;
    drift_drft_put_u32(&head, DRIFT_DRFT_OWN_VERSION);
    drift_drft_put_text(&head, format);
    drift_buffer_append(&head, &own, sizeof(own));
    drift_drft_add(writer, DRIFT_DRFT_OWN_IMAGE, &head)->body = bytes;
}

static drift_bytes bytes_of(const drift_image *image)
{
    return (drift_bytes){image->pixels, (size_t)drift_image_size(image)};
}

// With every level of its first layer.
static uint32_t add_blocks(drift_drft_writer *writer, const drift_image *image, uint32_t format)
{
    const drift_drft_blocks blocks = {format, image->srgb ? DRIFT_DRFT_SRGB : 0,
                                      drift_max_u32(image->levels, 1), 0};
    const bool layered = image->layers > 1;
    drift_buffer start = drift_drft_begin(writer);
    drift_buffer_append(&start, &blocks, sizeof(blocks));
    for (uint32_t level = 0; layered && level < blocks.levels; ++level) {
        const drift_image part = drift_image_part(image, level, 0);
        drift_buffer_append(&start, part.pixels, bytes_of(&part).size);
    }
    return add_texture(writer,
                       (drift_drft_texture){DRIFT_DRFT_BLOCKS, image->width, image->height, 0},
                       &start, layered ? (drift_bytes){0} : bytes_of(image));
}

// Returns whether it needed a dIMG.
static bool write_pixels(drift_drft_writer *writer, const drift_image *image, uint32_t *texture)
{
    const bool raw = image->format == DRIFT_IMAGE_RGBA8;
    if (raw) {
        const drift_image first = drift_image_part(image, 0, 0);
        *texture = add_plain_texture(
            writer, (drift_drft_texture){DRIFT_DRFT_PIXELS, image->width, image->height, 0},
            bytes_of(&first));
    }
    for (uint32_t format = 0; !raw && format < DRIFT_DRFT_BLOCK_FORMATS; ++format) {
        if (drift_drft_block_formats[format] == image->format) {
            *texture = add_blocks(writer, image, format);
        }
    }
    if (*texture != DRIFT_NONE && image->layers <= 1 && !(raw && image->levels > 1)) {
        return false;
    }
    const uint32_t flags =
        (image->srgb ? DRIFT_DRFT_SRGB : 0) | (image->cube ? DRIFT_DRFT_CUBE : 0);
    add_own_image(
        writer, drift_image_block(image->format).name,
        (drift_drft_own_image){image->width, image->height, image->levels, image->layers, flags, 0},
        bytes_of(image));
    return true;
}

// Likewise.
static bool write_file(drift_drft_writer *writer, drift_bytes file, uint32_t *texture)
{
    static const struct {
        drift_drft_codec codec;
        size_t offset;
        const char *mark;
    } codecs[] = {{DRIFT_DRFT_PNG, 0, DRIFT_PNG_MARK},
                  {DRIFT_DRFT_JPEG, 0, DRIFT_JPEG_MARK},
                  {DRIFT_DRFT_WEBP, 8, "WEBP"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(codecs); ++i) {
        if (drift_bytes_have(file, codecs[i].offset, codecs[i].mark)) {
            *texture =
                add_plain_texture(writer, (drift_drft_texture){.codec = codecs[i].codec}, file);
            return false;
        }
    }
    add_own_image(writer, DRIFT_DRFT_IMAGE_FILE, (drift_drft_own_image){0}, file);
    return true;
}

void drift_drft_write_images(drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    const drift_model_store *store = (const drift_model_store *)model;
    drift_bytes *files = DRIFT_ARENA_NEW(&writer->arena, drift_bytes, model->image_count);
    for (uint32_t i = 0; i < store->encoded.count; ++i) {
        const drift_encoded_image *encoded = &store->encoded.items[i];
        files[encoded->index] =
            (drift_bytes){(const uint8_t *)encoded->data.bytes, encoded->data.size};
    }
    writer->white_texture = DRIFT_NONE;
    writer->textures = drift_no_indices(&writer->arena, model->image_count);
    writer->own_images = drift_no_indices(&writer->arena, model->image_count);
    uint32_t own_count = 0;
    for (uint32_t i = 0; i < model->image_count; ++i) {
        const drift_image *image = &model->images[i];
        if (files[i].data ? write_file(writer, files[i], &writer->textures[i])
                          : image->pixels && write_pixels(writer, image, &writer->textures[i])) {
            writer->own_images[i] = own_count++;
        }
    }
}
