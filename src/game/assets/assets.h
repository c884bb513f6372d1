// The asset manager's own data, and what a game asks of it.
#ifndef DRIFT_GAME_ASSETS_PRIVATE_H
#define DRIFT_GAME_ASSETS_PRIVATE_H

#include "base/arena.h"
#include "base/hash.h"
#include "base/pool.h"
#include "content/model/settings.h"
#include "drift/assets.h"
#include "drift/budget.h"
#include "drift/errand.h"
#include "game/assets/image_use.h"
#include "game/watched.h"

enum {
    DRIFT_READINGS_AT_ONCE = 4,
    DRIFT_DECODES_AT_ONCE = 8,
};

// In the order that they come.
typedef enum drift_asset_stage {
    DRIFT_STAGE_QUEUED,
    DRIFT_STAGE_STREAMING,
    DRIFT_STAGE_READING,
    DRIFT_STAGE_DECODING,
    DRIFT_STAGE_UPLOADING,
    DRIFT_STAGE_READY,
    DRIFT_STAGE_FAILED,
} drift_asset_stage;

// What one reading of a file gives. A reload makes another, which then takes its place.
typedef struct drift_asset_content {
    drift_asset_stage stage;
    drift_arena arena;
    const char *path;
    drift_watched_file *files; // all that it read, or looked for; NULL if it is no file's
    struct drift_reading *reading;
    struct drift_drft_stream *stream;
    drift_model *model; // a texture's is a model of that one image, whose shape outlasts its pixels
    bool is_image;
    struct drift_asset_content *lender; // whose pixels it takes, in place of reading them
    uint32_t borrowers;
    drift_error *failure;
    drift_asset_stage failed_in;
    uint32_t next_image, images_done;
    float share; // of its stage

    drift_render_model drawn;
    drift_texture coming;
    drift_mesh outline;
    uint32_t outline_edition;
} drift_asset_content;

typedef struct drift_asset_entry {
    drift_asset handle;
    char *name; // its path, before a variant is chosen
    uint64_t key;
    uint32_t holders, version;
    bool is_texture;
    drift_image_use use; // of a texture
    bool stands_in;      // it has a texture before it is ready
    bool shown;          // somebody wants it on the GPU
    bool plain;          // it is the variant that needs nothing, whatever the device
    bool ahead;          // it is loaded for a component to come
    bool pinned;         // a simulation rests on it, so only drift_asset_reload() changes it
    bool quiet;          // its game reports its failure, and looks for edits
    bool busy;           // it is in the manager's list
    uint64_t seen_stamp;
    drift_texture texture;
    drift_asset twin; // of a model that is ahead: its plain variant, if that is another file
    drift_asset_content *content, *next; // the second is NULL, but in a reload
} drift_asset_entry;

typedef struct drift_decoding {
    drift_errand *errand;         // NULL if this is free
    drift_asset_content *content; // NULL if that has gone
    uint32_t image;               // among the encoded ones
} drift_decoding;

// A manager reaches its renderer only through this, so that one which has none links none.
typedef struct drift_uploader {
    void (*step)(drift_assets *assets, drift_asset_entry *entry, drift_asset_content *content);
    void (*forget)(drift_assets *assets, drift_asset_content *content);
    // Each of these two keeps a texture's one handle in step with its content.
    void (*show_texture)(drift_assets *assets, drift_asset_entry *entry);
    void (*drop_texture)(drift_assets *assets, drift_asset_entry *entry);
    void (*leave)(drift_assets *assets);
} drift_uploader;

// What variants are chosen by.
typedef struct drift_device_profile {
    drift_image_format formats[DRIFT_IMAGE_FORMAT_COUNT]; // the best first
    uint32_t format_count;
    float density;
} drift_device_profile;

struct drift_assets {
    drift_assets_desc desc;
    char *own_home;
    const char *home;   // a file in the folder: that one, or its game's
    drift_pool entries; // of pointers
    drift_map by_key;
    DRIFT_ARRAY(drift_asset) busy;
    DRIFT_ARRAY(drift_asset_content *) abandoned; // until their threads end
    uint32_t count, settled;                      // the second since nothing was busy
    uint32_t readings, next_watched;
    drift_decoding decodings[DRIFT_DECODES_AT_ONCE];
    drift_budget budget;

    drift_renderer *renderer;
    const drift_uploader *uploader;
    drift_device_profile profile;
    drift_mesh box;
};

// ---- manager.c
drift_asset_entry *drift_asset_find(const drift_assets *assets, drift_asset asset);
// Of a model that is no file's. It takes the model, which may be NULL for one that is to come.
drift_asset_entry *drift_assets_add(drift_assets *assets, const char *name, drift_model *model);
// Returns it.
drift_asset drift_asset_pin(drift_assets *assets, drift_asset asset);
// The variant that needs nothing, which is the same on every machine. It is not uploaded.
drift_asset drift_assets_pin_model(drift_assets *assets, const char *path);
// The variant that is drawn. It is ready only with the one that a simulation would take.
drift_asset drift_assets_load_model_ahead(drift_assets *assets, const char *path);
// It is quiet, and its texture is null until it is ready.
drift_asset drift_assets_load_image(drift_assets *assets, const char *path, drift_image_use use);
// Walks those, from a `slot` of 0. NULL after the last.
drift_asset_entry *drift_assets_next_image(const drift_assets *assets, uint32_t *slot);
// Frees a model that has one holder, but keeps its list of files. A wait reads it again.
bool drift_asset_unload(drift_assets *assets, drift_asset asset);
// Has it uploaded too.
void drift_asset_show(drift_assets *assets, drift_asset asset);
// Starts to read it again, in the variant that now suits.
void drift_asset_renew(drift_assets *assets, drift_asset_entry *entry);
// Lets the reload take over, and returns what it had.
drift_asset_content *drift_asset_succeed(drift_assets *assets, drift_asset_entry *entry);
void drift_asset_content_destroy(drift_assets *assets, drift_asset_content *content);
void drift_asset_content_fail(drift_asset_content *content, const drift_error *cause);
// Drops a reload that has failed. The files that only it named are watched from now on.
void drift_asset_reject(drift_assets *assets, drift_asset_entry *entry);

// ---- progress.c
void drift_asset_wake(drift_assets *assets, drift_asset_entry *entry);
void drift_asset_rest(drift_assets *assets, drift_asset_entry *entry);
// Goes on until it has passed that stage. False if it has failed in that or an earlier one.
bool drift_asset_wait(drift_assets *assets, drift_asset asset, drift_asset_stage stage,
                      drift_error *error);
// Reads it again, now. Returns what it had, which the caller destroys; or NULL, and leaves it so.
drift_asset_content *drift_asset_reload(drift_assets *assets, drift_asset asset,
                                        drift_error *error);
// Reads again, now, the quiet images whose files have changed. False if there are none.
bool drift_assets_reload_images(drift_assets *assets);

// ---- reading.c
// With the stamp that it has now, unless it is listed already.
void drift_asset_watch(drift_asset_content *content, const char *path);
// `now` reads it on this thread.
void drift_reading_start(drift_assets *assets, const drift_asset_entry *entry,
                         drift_asset_content *content, bool now);
// From its lender, which has been decoded or has failed.
void drift_reading_borrow(const drift_assets *assets, drift_asset_content *content);
// False if it is still being read, which cannot be with `wait`.
bool drift_reading_end(drift_assets *assets, drift_asset_content *content, bool wait);

// ---- decoding.c
// Starts on one more image. False if there is none, or no room.
bool drift_decoding_start(drift_assets *assets, drift_asset_content *content);
// Takes one that is done. False if none is.
bool drift_decodings_poll(drift_assets *assets);
// Decodes all that are left, now.
void drift_decoding_finish(drift_assets *assets, drift_asset_content *content);
void drift_decodings_forget(drift_assets *assets, const drift_asset_content *content);

// ---- variants.c
// DRIFT_NONE if none suits.
uint32_t drift_variant_choose(const drift_variant *variants, uint32_t count,
                              const drift_device_profile *profile);
// From the settings beside `path`.
bool drift_variants_read(drift_settings_file *file, drift_arena *arena, const char *path,
                         drift_error *error);
// The file to load for `path`; or NULL if its settings are refused.
const char *drift_variant_path(drift_arena *arena, const char *path,
                               const drift_device_profile *profile, drift_error *error);

#endif
