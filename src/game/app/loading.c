#include "game/app/loading.h"

#include "content/model/store.h"
#include "game/game.h"

#include <string.h>

// Follows the pixels in a reply, so that they can be used where they lie.
typedef struct outcome {
    uint32_t width, height;
    drift_error failure;
} outcome;

static drift_data decode(const void *message, size_t size)
{
    drift_image image = {0};
    outcome last = {0};
    if (drift_image_decode(&image, NULL, "one of its images", message, size, &last.failure)) {
        last = (outcome){.width = image.width, .height = image.height};
    }
    const size_t pixel_bytes = (size_t)last.width * last.height * sizeof(uint32_t);
    char *bytes =
        drift_reallocate(NULL, last.width ? image.pixels : NULL, pixel_bytes + sizeof(last) + 1, 1);
    memcpy(bytes + pixel_bytes, &last, sizeof(last));
    bytes[pixel_bytes + sizeof(last)] = 0;
    return (drift_data){bytes, pixel_bytes + sizeof(last), NULL};
}

static void start_next(drift_loading *loading, drift_game *game, drift_decoding *decoding)
{
    for (; loading->next_model < game->models.count;
         ++loading->next_model, loading->next_image = 0) {
        const drift_named_model *named = &game->models.items[loading->next_model];
        drift_model_store *store = drift_model_store_of(named->model);
        if (store && loading->next_image < store->encoded.count) {
            drift_encoded_image *encoded = &store->encoded.items[loading->next_image++];
            *decoding = (drift_decoding){
                drift_errand_start(decode, encoded->data.bytes, encoded->data.size), named->model,
                named->name, encoded};
            drift_data_release(&encoded->data);
            return;
        }
    }
}

static bool take_reply(const drift_game_desc *desc, drift_decoding *decoding, drift_data reply,
                       drift_error *error)
{
    outcome last;
    memcpy(&last, reply.bytes + reply.size - sizeof(last), sizeof(last));
    decoding->errand = NULL;
    if (last.failure.code != DRIFT_ERROR_NONE) {
        drift_data_release(&reply);
        return (!desc->require_images &&
                drift_model_lose_image(drift_model_store_of(decoding->model), decoding->name,
                                       decoding->encoded, &last.failure, desc->logger)) ||
               drift_fail(error, last.failure.code, "%s: %s", decoding->name, last.failure.message);
    }
    decoding->model->images[decoding->encoded->index] = (drift_image){.width = last.width,
                                                                      .height = last.height,
                                                                      .format = DRIFT_IMAGE_RGBA8,
                                                                      .pixels = reply.bytes};
    return true;
}

bool drift_loading_step(drift_loading *loading, drift_game *game, float *share, drift_error *error)
{
    for (drift_decoding *each = loading->decodings;
         each < loading->decodings + DRIFT_DECODES_AT_ONCE; ++each) {
        drift_data reply;
        if (each->errand && drift_errand_poll(each->errand, &reply)) {
            loading->done += 1;
            if (!take_reply(&game->desc, each, reply, error)) {
                return false;
            }
        }
        if (!each->errand) {
            start_next(loading, game, each);
        }
    }
    uint32_t total = 0;
    for (uint32_t i = loading->first_model; i < game->models.count; ++i) {
        const drift_model_store *store = drift_model_store_of(game->models.items[i].model);
        total += store ? store->encoded.count : 0;
    }
    *share = loading->done < total ? (float)loading->done / (float)total : 1;
    return true;
}

void drift_loading_release(drift_loading *loading)
{
    for (uint32_t i = 0; i < DRIFT_DECODES_AT_ONCE; ++i) {
        drift_errand_cancel(loading->decodings[i].errand);
    }
    *loading = (drift_loading){0};
}
