// Decodes an asset's PNGs and JPEGs side by side, by errands, so that a browser can do so too.
#include "content/model/store.h"
#include "game/assets/assets.h"

#include <string.h>

#define UNNAMED "its data"

// Follows the pixels in a reply, so that they can be used where they lie.
typedef struct outcome {
    drift_image image;
    drift_error failure;
} outcome;

static outcome decode(const drift_allocator *allocator, const void *bytes, size_t size)
{
    outcome result = {0};
    drift_image_decode(&result.image, allocator, UNNAMED, bytes, size, &result.failure);
    return result;
}

static drift_data decode_message(const void *message, size_t size)
{
    const outcome last = decode(NULL, message, size);
    const size_t pixel_bytes = (size_t)drift_image_size(&last.image);
    char *bytes = drift_reallocate(NULL, last.image.pixels, pixel_bytes + sizeof(last) + 1, 1);
    memcpy(bytes + pixel_bytes, &last, sizeof(last));
    bytes[pixel_bytes + sizeof(last)] = 0;
    return (drift_data){bytes, pixel_bytes + sizeof(last), NULL};
}

static void take(drift_assets *assets, drift_asset_content *content, uint32_t image,
                 const outcome *result)
{
    drift_model_store *store = drift_model_store_of(content->model);
    drift_encoded_image *encoded = &store->encoded.items[image];
    drift_data_release(&encoded->data);
    content->images_done += 1;
    content->share = (float)content->images_done / (float)store->encoded.count;
    if (result->image.pixels) {
        content->model->images[encoded->index] = result->image;
    } else if (content->is_image) {
        const char *cause = result->failure.message;
        drift_error named;
        drift_fail(&named, result->failure.code, "%s%s", content->path,
                   strstr(cause, UNNAMED) == cause ? cause + strlen(UNNAMED) : cause);
        drift_asset_content_fail(content, &named);
    } else if (!content->failure &&
               (assets->desc.require_images ||
                !drift_model_lose_image(store, content->path, encoded, &result->failure,
                                        assets->desc.logger))) {
        drift_error named;
        drift_fail(&named, result->failure.code, "%s: %s cannot be read: %s", content->path,
                   encoded->file ? encoded->file : "an image", result->failure.message);
        drift_asset_content_fail(content, &named);
    }
}

static bool move_on(drift_asset_content *content)
{
    const bool done = content->stage == DRIFT_STAGE_DECODING &&
                      content->images_done == drift_model_store_of(content->model)->encoded.count;
    if (done) {
        content->stage = DRIFT_STAGE_UPLOADING;
        content->share = 0;
    }
    return done;
}

bool drift_decoding_start(drift_assets *assets, drift_asset_content *content)
{
    const drift_model_store *store = drift_model_store_of(content->model);
    for (uint32_t i = 0; i < DRIFT_DECODES_AT_ONCE && content->next_image < store->encoded.count;
         ++i) {
        if (!assets->decodings[i].errand) {
            const drift_data *data = &store->encoded.items[content->next_image].data;
            assets->decodings[i] =
                (drift_decoding){drift_errand_start(decode_message, data->bytes, data->size),
                                 content, content->next_image++};
            return true;
        }
    }
    return move_on(content);
}

bool drift_decodings_poll(drift_assets *assets)
{
    for (drift_decoding *each = assets->decodings; each < assets->decodings + DRIFT_DECODES_AT_ONCE;
         ++each) {
        drift_data reply;
        if (!each->errand || !drift_errand_poll(each->errand, &reply)) {
            continue;
        }
        outcome last;
        memcpy(&last, reply.bytes + reply.size - sizeof(last), sizeof(last));
        last.image.pixels = last.image.width ? reply.bytes : NULL;
        if (each->content) {
            take(assets, each->content, each->image, &last);
        }
        if (!each->content || !last.image.pixels) {
            drift_data_release(&reply);
        }
        *each = (drift_decoding){0};
        return true;
    }
    return false;
}

// Cancelling would wait, so they run on and their replies are dropped.
void drift_decodings_forget(drift_assets *assets, const drift_asset_content *content)
{
    for (uint32_t i = 0; i < DRIFT_DECODES_AT_ONCE; ++i) {
        if (assets->decodings[i].content == content) {
            assets->decodings[i].content = NULL;
        }
    }
}

typedef struct batch {
    const drift_model_store *store;
    outcome *results;
} batch;

static void decode_some(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const batch *work = user;
    for (uint32_t i = begin; i < end; ++i) {
        const drift_data *data = &work->store->encoded.items[i].data;
        if (data->bytes) {
            work->results[i] = decode(work->store->allocator, data->bytes, data->size);
        }
    }
}

void drift_decoding_finish(drift_assets *assets, drift_asset_content *content)
{
    const drift_model_store *store = drift_model_store_of(content->model);
    const uint32_t count = store->encoded.count;
    batch work = {store, drift_allocate(store->allocator, count, sizeof(outcome))};
    drift_decodings_forget(assets, content);
    drift_jobs_for(assets->desc.jobs, count, 1, decode_some, &work);
    for (uint32_t i = 0; i < count; ++i) {
        if (store->encoded.items[i].data.bytes) {
            take(assets, content, i, &work.results[i]);
        }
    }
    drift_free(store->allocator, work.results);
    move_on(content);
}
