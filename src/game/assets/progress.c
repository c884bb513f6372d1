// Takes assets through their stages: a little in each frame, or all at once.
#include "base/file.h"
#include "drift/window.h"
#include "game/assets/assets.h"

// Of an asset's progress.
#define SHARE_READ 0.3f
#define SHARE_DECODED 0.6f

enum {
    WATCHED_AN_UPDATE = 8
};

void drift_asset_wake(drift_assets *assets, drift_asset_entry *entry)
{
    if (!entry->busy) {
        entry->busy = true;
        DRIFT_ARRAY_PUSH(assets->desc.allocator, &assets->busy, entry->handle);
    }
}

void drift_asset_rest(drift_assets *assets, drift_asset_entry *entry)
{
    for (uint32_t i = 0; entry->busy && i < assets->busy.count; ++i) {
        if (drift_asset_find(assets, assets->busy.items[i]) == entry) {
            assets->busy.items[i] = (drift_asset){0};
            entry->busy = false;
        }
    }
}

static bool upload(drift_assets *assets, drift_asset_entry *entry, drift_asset_content *content)
{
    if (assets->uploader && entry->shown) {
        assets->uploader->step(assets, entry, content);
    } else {
        content->stage = DRIFT_STAGE_READY;
    }
    return true;
}

// False if it can do nothing now. With `wait` that is so only of a stream, or at its end.
static bool step(drift_assets *assets, drift_asset_entry *entry, drift_asset_content *content,
                 bool wait)
{
    if (content->stage == DRIFT_STAGE_QUEUED && content->lender) {
        // Its own asset may have gone, and would then not move it on.
        if (content->lender->stage <= DRIFT_STAGE_DECODING) {
            return step(assets, entry, content->lender, wait);
        }
        drift_reading_borrow(assets, content);
        return true;
    }
    switch (content->stage) {
    case DRIFT_STAGE_QUEUED:
        if (wait || assets->readings < DRIFT_READINGS_AT_ONCE) {
            drift_reading_start(assets, entry, content, wait);
        }
        return content->stage != DRIFT_STAGE_QUEUED;
    case DRIFT_STAGE_READING:
        return drift_reading_end(assets, content, wait);
    case DRIFT_STAGE_DECODING:
        if (wait) {
            drift_decoding_finish(assets, content);
        }
        return wait || drift_decoding_start(assets, content);
    case DRIFT_STAGE_UPLOADING:
        return upload(assets, entry, content);
    default:
        return false;
    }
}

static drift_asset_content *at_work(const drift_asset_entry *entry)
{
    return entry->next ? entry->next : entry->content;
}

// What had loaded stays, and waits for the next change of the files that failed.
static void reject_reload(drift_assets *assets, drift_asset_entry *entry)
{
    for (drift_watched_file *file = entry->content->files; file; file = file->next) {
        file->stamp = drift_file_stamp(file->path);
    }
    drift_asset_reject(assets, entry);
}

static void settle(drift_assets *assets, drift_asset_entry *entry)
{
    const drift_asset_content *content = at_work(entry);
    if (!entry->busy || content->stage < DRIFT_STAGE_READY) {
        return;
    }
    const bool rejected = entry->next && content->failure && !entry->content->failure;
    if (rejected || (content->failure && !entry->quiet)) {
        drift_report(assets->desc.logger, DRIFT_LOG_ERROR, "%s", content->failure->message);
    }
    if (rejected) {
        reject_reload(assets, entry);
    } else if (entry->next) {
        drift_asset_content_destroy(assets, drift_asset_succeed(assets, entry));
    }
    if (assets->uploader && entry->is_texture && entry->shown) {
        assets->uploader->show_texture(assets, entry);
    }
    entry->busy = entry->content->stage < DRIFT_STAGE_READY;
}

static void tidy_lists(drift_assets *assets)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < assets->busy.count; ++i) {
        drift_asset_entry *entry = drift_asset_find(assets, assets->busy.items[i]);
        if (entry) {
            settle(assets, entry);
        }
        if (entry && entry->busy) {
            assets->busy.items[kept++] = entry->handle;
        }
    }
    assets->settled = kept ? assets->settled + assets->busy.count - kept : 0;
    assets->busy.count = kept;
    for (uint32_t i = assets->abandoned.count; i-- > 0;) {
        drift_asset_content *content = assets->abandoned.items[i];
        if (drift_reading_end(assets, content, false)) {
            assets->abandoned.items[i] = assets->abandoned.items[--assets->abandoned.count];
            drift_asset_content_destroy(assets, content);
        }
    }
}

// A change counts once two looks agree, since a program may empty a file
// before it fills it.
static void watch_slot(drift_assets *assets, uint32_t slot)
{
    drift_asset_entry **found = drift_pool_at(&assets->entries, slot);
    drift_asset_entry *entry = found ? *found : NULL;
    if (!entry || entry->quiet || entry->busy || !drift_files_have_changed(entry->content->files)) {
        return;
    }
    uint64_t stamp = 0;
    for (const drift_watched_file *file = entry->content->files; file; file = file->next) {
        stamp += drift_file_stamp(file->path);
    }
    if (stamp == entry->seen_stamp) {
        drift_asset_renew(assets, entry);
    }
    entry->seen_stamp = stamp;
}

void drift_assets_update(drift_assets *assets)
{
    drift_budget *budget = &assets->budget;
    drift_budget_begin(budget, assets->desc.frame_seconds, drift_clock_seconds());
    const uint32_t slots = assets->desc.watch ? assets->entries.generations.count : 0;
    for (uint32_t i = 0; i < drift_min_u32(slots, WATCHED_AN_UPDATE); ++i) {
        watch_slot(assets, assets->next_watched++ % slots);
    }
    while (drift_budget_allows(budget) && drift_decodings_poll(assets)) {
        drift_budget_end_step(budget, "an image", drift_clock_seconds());
    }
    for (uint32_t i = 0; i < assets->busy.count; ++i) {
        drift_asset_entry *entry = drift_asset_find(assets, assets->busy.items[i]);
        while (entry && drift_budget_allows(budget) && step(assets, entry, at_work(entry), false)) {
            drift_budget_end_step(budget, at_work(entry)->path, drift_clock_seconds());
        }
    }
    tidy_lists(assets);
}

static bool pass_stage(drift_assets *assets, drift_asset_entry *entry, drift_asset_content *content,
                       drift_asset_stage stage, drift_error *error)
{
    while (content->stage <= stage && step(assets, entry, content, true)) {
    }
    // So that what a GPU refuses is still the same model to a simulation.
    if (content->failure && content->failed_in <= stage) {
        return drift_fail(error, content->failure->code, "%s", content->failure->message);
    }
    return content->stage > stage || drift_fail(error, DRIFT_ERROR_ARGUMENT,
                                                "%s: it has not all been fed yet", content->path);
}

void drift_assets_finish(drift_assets *assets)
{
    for (uint32_t i = 0; i < assets->busy.count; ++i) {
        drift_asset_entry *entry = drift_asset_find(assets, assets->busy.items[i]);
        if (entry) {
            pass_stage(assets, entry, at_work(entry), DRIFT_STAGE_UPLOADING, &(drift_error){0});
        }
    }
    drift_assets_update(assets);
}

bool drift_asset_wait(drift_assets *assets, drift_asset asset, drift_asset_stage stage,
                      drift_error *error)
{
    drift_asset_entry *entry = drift_asset_find(assets, asset);
    return entry
               ? pass_stage(assets, entry, entry->content, stage, error)
               : drift_fail(error, DRIFT_ERROR_ARGUMENT, "the asset is null or has been released");
}

bool drift_asset_finish(drift_assets *assets, drift_asset asset, drift_error *error)
{
    drift_asset_entry *entry = drift_asset_find(assets, asset);
    const bool finished = drift_asset_wait(assets, asset, DRIFT_STAGE_UPLOADING, error);
    if (entry && !entry->next) {
        const bool quiet = entry->quiet;
        entry->quiet = true; // The caller has just been told.
        tidy_lists(assets);
        entry->quiet = quiet;
    }
    return finished;
}

drift_asset_content *drift_asset_reload(drift_assets *assets, drift_asset asset, drift_error *error)
{
    drift_asset_entry *entry = drift_asset_find(assets, asset);
    drift_asset_renew(assets, entry);
    if (pass_stage(assets, entry, entry->next, DRIFT_STAGE_DECODING, error)) {
        return drift_asset_succeed(assets, entry);
    }
    drift_asset_reject(assets, entry);
    return NULL;
}

bool drift_assets_reload_images(drift_assets *assets)
{
    bool changed = false;
    uint32_t slot = 0;
    for (drift_asset_entry *entry; (entry = drift_assets_next_image(assets, &slot));) {
        if (drift_files_have_changed(entry->content->files)) {
            drift_asset_renew(assets, entry);
            pass_stage(assets, entry, entry->next, DRIFT_STAGE_UPLOADING, &(drift_error){0});
            tidy_lists(assets);
            changed = true;
        }
    }
    return changed;
}

static float progress_of(const drift_asset_content *content)
{
    switch (content->stage) {
    case DRIFT_STAGE_QUEUED:
    case DRIFT_STAGE_READING:
        return 0;
    case DRIFT_STAGE_STREAMING:
        return SHARE_READ * content->share;
    case DRIFT_STAGE_DECODING:
        return SHARE_READ + (SHARE_DECODED - SHARE_READ) * content->share;
    case DRIFT_STAGE_UPLOADING:
        return SHARE_DECODED + (1 - SHARE_DECODED) * content->share;
    default:
        return 1;
    }
}

drift_asset_status drift_asset_get_status(const drift_assets *assets, drift_asset asset)
{
    const drift_asset_entry *entry = drift_asset_find(assets, asset);
    if (!entry) {
        return (drift_asset_status){.file = "",
                                    .failure = "the asset is null or has been released"};
    }
    const drift_asset_content *content = entry->content;
    const drift_asset_entry *twin = drift_asset_find(assets, entry->twin);
    const drift_asset_content *other = twin ? twin->content : content;
    const bool ready = content->stage == DRIFT_STAGE_READY && other->stage >= DRIFT_STAGE_READY;
    const drift_asset_state state = content->failure ? DRIFT_ASSET_FAILED
                                    : ready          ? DRIFT_ASSET_READY
                                                     : DRIFT_ASSET_LOADING;
    return (drift_asset_status){
        state,          (progress_of(content) + progress_of(other)) / 2,
        entry->version, entry->holders,
        content->path,  content->failure ? content->failure->message : NULL};
}

drift_assets_status drift_assets_get_status(const drift_assets *assets)
{
    drift_assets_status status = {.count = assets->count,
                                  .slowest = assets->budget.slowest,
                                  .slowest_seconds = assets->budget.slowest_seconds};
    float done = (float)assets->settled;
    for (uint32_t i = 0; i < assets->busy.count; ++i) {
        const drift_asset_entry *entry = drift_asset_find(assets, assets->busy.items[i]);
        status.loading += entry && at_work(entry)->stage < DRIFT_STAGE_READY;
        done += entry ? progress_of(at_work(entry)) : 1;
    }
    status.progress = status.loading ? done / (float)(assets->settled + assets->busy.count) : 1;
    return status;
}
