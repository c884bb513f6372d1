// drift/assets.h: models and textures that load in the background. See docs/assets.md.
//
// Ask for a file, and call drift_assets_update() in each frame. Files are read and decoded on other
// threads, and sent to the GPU a little at a time. A game has a manager already, and updates it:
// see drift_game_assets().
#ifndef DRIFT_ASSETS_H
#define DRIFT_ASSETS_H

#include "drift/render.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_assets drift_assets;
DRIFT_HANDLE(drift_asset);

typedef struct drift_assets_desc {
    const drift_allocator *allocator;
    const drift_logger *logger; // hears of each failure once, and only within these functions
    drift_jobs *jobs;           // for drift_asset_finish() alone
    drift_converter *convert;   // none
    const char *folder;         // that paths lead from; the working one. It is copied
    float frame_seconds;        // that an update may spend; 0.002
    bool watch;                 // false; true loads a file again when it changes, and maps none
    bool skip_images, require_images; // as in drift_model_options
} drift_assets_desc;
drift_assets_desc drift_assets_defaults(void);

drift_assets *drift_assets_create(const drift_assets_desc *desc);
// Waits for its threads. Its renderer must still exist.
void drift_assets_destroy(drift_assets *assets);
// With none, which is how it starts, an asset is ready once it has been read. Set NULL before a
// renderer is destroyed. Handles last: each asset's variant is chosen and uploaded again.
// `density` is the display's pixels to a point.
void drift_assets_set_renderer(drift_assets *assets, drift_renderer *renderer, float density);
// Never waits.
void drift_assets_update(drift_assets *assets);
// The same, but does all that there is to do, however long that takes.
void drift_assets_finish(drift_assets *assets);

// Each returns at once. Those who ask for one file share it, and each must release it.
drift_asset drift_assets_load_model(drift_assets *assets, const char *path);
drift_asset drift_assets_load_texture(drift_assets *assets, const char *path,
                                      drift_image_meaning meaning);
// A .drft whose bytes you will feed as they come, such as from a network. `name` is for messages.
drift_asset drift_assets_stream_model(drift_assets *assets, const char *name);
// In order, in pieces of any size. No bytes say that no more will come.
void drift_asset_feed(drift_assets *assets, drift_asset asset, const void *bytes, size_t size);
// Counts one more holder.
void drift_asset_retain(drift_assets *assets, drift_asset asset);
// The last one frees it. A null or stale handle is ignored, here and below.
void drift_asset_release(drift_assets *assets, drift_asset asset);
// Does all that is left now, however long that takes. False if it has failed.
bool drift_asset_finish(drift_assets *assets, drift_asset asset, drift_error *error);

typedef enum drift_asset_state {
    DRIFT_ASSET_FAILED, // or the handle is stale
    DRIFT_ASSET_LOADING,
    DRIFT_ASSET_READY, // with all its images, but for any that failed. It stays so in a reload
} drift_asset_state;

// Its texts last until the next update.
typedef struct drift_asset_status {
    drift_asset_state state;
    float progress;   // from 0 to 1
    uint32_t version; // how often it has been loaded again
    uint32_t holders;
    const char *file;    // the variant that was chosen
    const char *failure; // NULL unless it has failed
} drift_asset_status;
drift_asset_status drift_asset_get_status(const drift_assets *assets, drift_asset asset);

typedef struct drift_assets_status {
    uint32_t count, loading;
    float progress;      // of all that were asked for since nothing was loading; 1 if nothing is
    const char *slowest; // the file of the longest step so far
    double slowest_seconds;
} drift_assets_status;
drift_assets_status drift_assets_get_status(const drift_assets *assets);

// These two are null until it is ready, and last until its version changes.
const drift_model *drift_asset_model(const drift_assets *assets, drift_asset asset);
drift_render_model drift_asset_render_model(const drift_assets *assets, drift_asset asset);
// One handle for as long as the asset and its renderer last, so a material can take it at once. It
// is plain until the file has loaded, and a magenta check if a colour has failed to. A panorama
// is the exception: take that once it is ready, and when its version changes.
drift_texture drift_asset_texture(const drift_assets *assets, drift_asset asset);
// Draws a model in the next frame. While it loads, that is its file's outline or else a grey box of
// its size, as soon as either is known. One that has failed is a magenta box.
void drift_asset_draw(drift_assets *assets, drift_asset asset, const drift_draw *draw);

DRIFT_END_DECLARATIONS
#endif
