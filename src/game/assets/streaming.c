// Assets whose bytes the game feeds.
#include "drift/drft.h"
#include "game/assets/assets.h"

drift_asset drift_assets_stream_model(drift_assets *assets, const char *name)
{
    const drift_assets_desc *desc = &assets->desc;
    const drift_model_options options = {.allocator = desc->allocator,
                                         .logger = desc->logger,
                                         .skip_images = desc->skip_images,
                                         .defer_images = true,
                                         .require_images = desc->require_images};
    drift_asset_entry *entry = drift_assets_add(assets, name, NULL);
    entry->content->stream = drift_drft_stream_create(entry->content->path, &options);
    drift_asset_show(assets, entry->handle);
    return entry->handle;
}

void drift_asset_feed(drift_assets *assets, drift_asset asset, const void *bytes, size_t size)
{
    const drift_asset_entry *entry = drift_asset_find(assets, asset);
    drift_asset_content *content = entry ? entry->content : NULL;
    if (!content || !content->stream) {
        return;
    }
    drift_error cause;
    const bool sound = size == 0 || drift_drft_stream_feed(content->stream, bytes, size, &cause);
    const drift_drft_progress progress = drift_drft_stream_progress(content->stream);
    content->share = progress.share;
    if (sound && size > 0 && !progress.complete) {
        return;
    }
    content->model = sound ? drift_drft_stream_finish(content->stream, &cause) : NULL;
    content->stage = DRIFT_STAGE_DECODING;
    content->share = 0;
    if (!content->model) {
        drift_asset_content_fail(content, &cause);
    }
    drift_drft_stream_destroy(content->stream);
    content->stream = NULL;
}
