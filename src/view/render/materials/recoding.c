// Encodes decoded textures as ETC2 in the background, one errand at a time. A message is small, so
// that neither sending it nor taking its reply is felt in a frame.
#include "view/render/renderer.h"

#include <string.h>

enum {
    MESSAGE_BYTES = 1 << 20,
    MESSAGE_TEXELS = 1 << 20,
};

// A message is the format that is wanted, and then bands; and a reply is bands. Each band is one of
// these, and then its bytes.
typedef struct band_head {
    uint32_t width, height;
    drift_image_format format;
    drift_gpu_region region;
} band_head;

static void append_band(drift_buffer *buffer, const drift_image *rows, drift_gpu_region region)
{
    const band_head head = {rows->width, rows->height, rows->format, region};
    drift_buffer_append(buffer, &head, sizeof(head));
    drift_buffer_append(buffer, rows->pixels, (size_t)drift_image_size(rows));
}

// Steps past it. The rows borrow the bytes.
static drift_image take_band(const char **bytes, drift_gpu_region *region)
{
    band_head head;
    memcpy(&head, *bytes, sizeof(head));
    const drift_image rows = {head.width, head.height, head.format, (char *)*bytes + sizeof(head),
                              .allocator = &drift_borrowed};
    *region = head.region;
    *bytes += sizeof(head) + (size_t)drift_image_size(&rows);
    return rows;
}

static drift_data encode(const void *message, size_t size)
{
    drift_image_format format;
    memcpy(&format, message, sizeof(format));
    drift_buffer reply = {0};
    for (const char *at = (const char *)message + sizeof(format);
         at < (const char *)message + size;) {
        drift_gpu_region region;
        const drift_image rows = take_band(&at, &region);
        drift_image pixels = drift_image_unfilled(NULL, rows.width, rows.height, DRIFT_IMAGE_RGBA8);
        drift_image blocks = {.width = rows.width, .height = rows.height, .format = format};
        blocks.pixels = drift_allocate(NULL, (size_t)drift_image_size(&blocks), 1);
        drift_decompress_part(&rows, pixels.pixels);
        drift_compress_part(&pixels, format, blocks.pixels, NULL);
        append_band(&reply, &blocks, region);
        drift_image_release(&pixels);
        drift_image_release(&blocks);
    }
    return drift_buffer_to_data(&reply);
}

drift_recoding *drift_recoding_begin(drift_renderer *renderer, const drift_texture_plan *plan,
                                     drift_image_format from, drift_image_meaning meaning)
{
    const uint32_t width = plan->desc.width;
    const uint32_t height = plan->desc.height;
    const drift_gpu_format own = drift_block_format(from, DRIFT_IMAGE_DATA);
    if (from == DRIFT_IMAGE_BC6H || drift_gpu_takes_format(renderer->gpu, own, width, height) ||
        !drift_gpu_takes_format(renderer->gpu, DRIFT_FORMAT_ETC2_RGB, width, height)) {
        return NULL;
    }
    const uint32_t channels = drift_meaning_is_srgb(meaning) ? 4 : drift_image_channels(from);
    drift_recoding *recoding = drift_allocate(renderer->allocator, 1, sizeof(*recoding));
    *recoding = (drift_recoding){.desc = plan->desc,
                                 .meaning = meaning,
                                 .format = channels == 1   ? DRIFT_IMAGE_EAC_R
                                           : channels == 2 ? DRIFT_IMAGE_EAC_RG
                                                           : DRIFT_IMAGE_ETC2_RGB};
    return recoding;
}

void drift_recoding_keep(drift_renderer *renderer, drift_recoding *recoding, const drift_band *band,
                         drift_gpu_region region)
{
    if (recoding->format == DRIFT_IMAGE_ETC2_RGB && drift_image_uses_alpha(&band->rows)) {
        recoding->format = DRIFT_IMAGE_ETC2_RGBA;
    }
    const uint32_t count = recoding->messages.count;
    if (count == 0 || recoding->messages.items[count - 1].size >= MESSAGE_BYTES ||
        recoding->last_texels >= MESSAGE_TEXELS) {
        drift_buffer message = {.allocator = renderer->allocator};
        drift_buffer_append(&message, &recoding->format, sizeof(recoding->format));
        DRIFT_ARRAY_PUSH(renderer->allocator, &recoding->messages, message);
        recoding->last_texels = 0;
    }
    append_band(&recoding->messages.items[recoding->messages.count - 1],
                band->stored.pixels ? &band->stored : &band->rows, region);
    recoding->last_texels += (size_t)band->rows.width * band->rows.height;
}

void drift_recoding_queue(drift_renderer *renderer, drift_recoding *recoding, uint32_t slot)
{
    drift_recoding **end = &renderer->recodings;
    while (*end) {
        end = &(*end)->next;
    }
    recoding->slot = slot;
    *end = recoding;
}

void drift_recoding_destroy(drift_renderer *renderer, drift_recoding *recoding)
{
    if (!recoding) {
        return;
    }
    drift_errand_cancel(recoding->errand);
    drift_gpu_texture_destroy(renderer->gpu, recoding->texture);
    for (uint32_t i = 0; i < recoding->messages.count; ++i) {
        drift_buffer_release(&recoding->messages.items[i]);
    }
    DRIFT_ARRAY_FREE(renderer->allocator, &recoding->messages);
    drift_free(renderer->allocator, recoding);
}

static void remove_at(drift_renderer *renderer, drift_recoding **link)
{
    drift_recoding *recoding = *link;
    *link = recoding->next;
    drift_recoding_destroy(renderer, recoding);
}

void drift_recodings_drop(drift_renderer *renderer, uint32_t slot)
{
    drift_recoding **link = &renderer->recodings;
    while (*link && (*link)->slot != slot) {
        link = &(*link)->next;
    }
    if (*link && (*link)->errand) {
        // Cancelling it would wait for it.
        (*link)->slot = DRIFT_NONE;
    } else if (*link) {
        remove_at(renderer, link);
    }
}

// False if the recoding is of no more use.
static bool write_reply(drift_renderer *renderer, drift_recoding *recoding, drift_data reply)
{
    if (recoding->slot != DRIFT_NONE && !recoding->texture.generation) {
        recoding->desc.format = drift_block_format(recoding->format, recoding->meaning);
        // With no room for it, the decoded one serves.
        recoding->texture =
            drift_gpu_texture_create(renderer->gpu, &recoding->desc, &(drift_error){0});
    }
    const bool wanted = recoding->slot != DRIFT_NONE && recoding->texture.generation;
    for (const char *at = reply.bytes; wanted && at < reply.bytes + reply.size;) {
        drift_gpu_region region;
        const drift_image blocks = take_band(&at, &region);
        drift_write_rows(renderer, recoding->texture, &blocks, region, 1);
    }
    drift_data_release(&reply);
    return wanted;
}

static void take_reply(drift_renderer *renderer, drift_data reply)
{
    drift_recoding *first = renderer->recodings;
    first->errand = NULL;
    if (!write_reply(renderer, first, reply)) {
        remove_at(renderer, &renderer->recodings);
    } else if (first->sent == first->messages.count) {
        drift_texture_swap(renderer, first->slot, first->texture);
        first->texture = (drift_gpu_texture){0};
        renderer->textures_recoded += 1;
        remove_at(renderer, &renderer->recodings);
    }
}

void drift_recodings_step(drift_renderer *renderer)
{
    drift_data reply;
    drift_recoding *first = renderer->recodings;
    if (first && first->errand && drift_errand_poll(first->errand, &reply)) {
        take_reply(renderer, reply);
        first = renderer->recodings;
    }
    if (first && !first->errand) {
        drift_buffer *message = &first->messages.items[first->sent++];
        // Alpha may have been found since the message was begun.
        memcpy(message->bytes, &first->format, sizeof(first->format));
        first->errand = drift_errand_start(encode, message->bytes, message->size);
        drift_buffer_release(message);
    }
}

uint32_t drift_recodings_count(const drift_renderer *renderer)
{
    uint32_t count = 0;
    for (const drift_recoding *each = renderer->recodings; each; each = each->next) {
        count += each->slot != DRIFT_NONE;
    }
    return count;
}

void drift_recodings_release(drift_renderer *renderer)
{
    while (renderer->recodings) {
        remove_at(renderer, &renderer->recodings);
    }
}
