// Assets by name, and who holds them.
#include "base/file.h"
#include "base/system.h"
#include "content/maps.h"
#include "drift/drft.h"
#include "game/assets/assets.h"

#include <string.h>

#define FRAME_SECONDS 0.002f

enum {
    WRINKLE_SLICES = 2
};

drift_assets_desc drift_assets_defaults(void)
{
    return (drift_assets_desc){.frame_seconds = FRAME_SECONDS};
}

static char *joined(const drift_allocator *allocator, const char *first, const char *second)
{
    drift_buffer text = {.allocator = allocator};
    drift_buffer_print(&text, "%s%s", first, second);
    return drift_buffer_to_data(&text).bytes;
}

drift_assets *drift_assets_create(const drift_assets_desc *desc)
{
    drift_assets *assets = drift_allocate(desc->allocator, 1, sizeof(*assets));
    const char *folder = desc->folder ? desc->folder : "";
    const bool needs_slash = *folder && folder[strlen(folder) - 1] != '/';
    assets->desc = *desc;
    assets->own_home = joined(desc->allocator, folder, needs_slash ? "/." : ".");
    assets->home = assets->own_home;
    assets->entries = drift_pool_make(desc->allocator, sizeof(drift_asset_entry *));
    assets->by_key.allocator = desc->allocator;
    return assets;
}

drift_asset_entry *drift_asset_find(const drift_assets *assets, drift_asset asset)
{
    drift_asset_entry **entry = drift_pool_find(&assets->entries, asset.slot, asset.generation);
    return entry ? *entry : NULL;
}

void drift_asset_content_fail(drift_asset_content *content, const drift_error *cause)
{
    content->failure = DRIFT_ARENA_NEW(&content->arena, drift_error, 1);
    *content->failure = *cause;
    content->failed_in = content->stage;
    content->stage = DRIFT_STAGE_FAILED;
}

void drift_asset_content_destroy(drift_assets *assets, drift_asset_content *content)
{
    if (!content) {
        return;
    }
    if (content->borrowers > 0) {
        content->borrowers -= 1; // The last to let go frees it.
        return;
    }
    if (content->reading && !drift_reading_end(assets, content, false)) {
        DRIFT_ARRAY_PUSH(assets->desc.allocator, &assets->abandoned, content);
        return;
    }
    if (assets->uploader) {
        assets->uploader->forget(assets, content);
    }
    drift_decodings_forget(assets, content);
    drift_drft_stream_destroy(content->stream);
    drift_model_destroy(content->model);
    drift_asset_content_destroy(assets, content->lender);
    drift_arena_release(&content->arena);
    drift_free(assets->desc.allocator, content);
}

static drift_asset_content *new_content(const drift_assets *assets)
{
    drift_asset_content *content = drift_allocate(assets->desc.allocator, 1, sizeof(*content));
    content->arena.allocator = assets->desc.allocator;
    return content;
}

// Bad settings fail it, and are watched for their mending.
static drift_asset_content *choose_content(const drift_assets *assets, const char *name, bool plain)
{
    const drift_device_profile *profile = plain ? &(drift_device_profile){0} : &assets->profile;
    drift_asset_content *content = new_content(assets);
    drift_arena *arena = &content->arena;
    const char *path = drift_path_beside(arena, assets->home, name);
    const char *settings = drift_arena_print(arena, "%s" DRIFT_ASSET_SETTINGS, path);
    drift_asset_watch(content, settings);
    drift_error cause;
    content->path = drift_variant_path(arena, path, profile, &cause);
    if (!content->path) {
        content->path = path;
        drift_asset_content_fail(content, &cause);
    }
    return content;
}

// One file has one key, however it is named.
static uint64_t key_of(const drift_assets *assets, const drift_asset_entry *like, const char *path)
{
    drift_buffer real = {.allocator = assets->desc.allocator};
    const char *name = drift_system_real_path(path, &real) ? real.bytes : path;
    const uint32_t use[] = {like->is_texture, like->use.meaning, like->use.slices,
                            like->use.needed && assets->desc.skip_images};
    const uint64_t key =
        drift_hash_bytes(name, strlen(name), drift_hash_bytes(use, sizeof(use), 0));
    drift_buffer_release(&real);
    return key;
}

static drift_asset_entry *add_entry(drift_assets *assets, drift_asset_entry wanted,
                                    const char *name)
{
    drift_asset_entry *entry = drift_allocate(assets->desc.allocator, 1, sizeof(*entry));
    *entry = wanted;
    entry->name = joined(assets->desc.allocator, name, "");
    entry->holders = 1;
    *(drift_asset_entry **)drift_pool_add(&assets->entries, &entry->handle.slot,
                                          &entry->handle.generation) = entry;
    assets->count += 1;
    drift_asset_wake(assets, entry);
    return entry;
}

drift_asset_entry *drift_assets_add(drift_assets *assets, const char *name, drift_model *model)
{
    drift_asset_content *content = new_content(assets);
    content->path = drift_arena_copy_text(&content->arena, name, strlen(name));
    content->model = model;
    content->stage = model ? DRIFT_STAGE_READY : DRIFT_STAGE_STREAMING;
    return add_entry(assets, (drift_asset_entry){.content = content}, name);
}

static drift_asset_entry *entry_with_key(const drift_assets *assets, uint64_t key)
{
    uint32_t slot;
    return drift_map_find(&assets->by_key, key, &slot)
               ? *(drift_asset_entry **)drift_pool_at(&assets->entries, slot)
               : NULL;
}

static void find_lender(const drift_assets *assets, drift_asset_entry *entry)
{
    const drift_asset_entry like = {.is_texture = true, .use.needed = entry->use.needed};
    const drift_asset_entry *pixels =
        entry->use.slices > 0 ? entry_with_key(assets, key_of(assets, &like, entry->content->path))
                              : NULL;
    if (pixels) {
        entry->content->lender = pixels->content;
        pixels->content->borrowers += 1;
    }
}

static drift_asset_entry *hold(drift_assets *assets, drift_asset_entry wanted, const char *name)
{
    wanted.content = choose_content(assets, name, wanted.plain);
    wanted.key = key_of(assets, &wanted, wanted.content->path);
    drift_asset_entry *entry = entry_with_key(assets, wanted.key);
    if (!entry) {
        entry = add_entry(assets, wanted, name);
        drift_map_set(&assets->by_key, entry->key, entry->handle.slot);
        find_lender(assets, entry);
        return entry;
    }
    drift_asset_content_destroy(assets, wanted.content);
    entry->holders += 1;
    // It may have been another name's variant, which a reload would choose afresh.
    if (wanted.plain && !entry->plain) {
        drift_free(assets->desc.allocator, entry->name);
        entry->name = joined(assets->desc.allocator, name, "");
        entry->plain = true;
    }
    if (entry->content->stage < DRIFT_STAGE_READY) {
        drift_asset_wake(assets, entry); // It may have been unloaded.
    }
    return entry;
}

static void find_twin(drift_assets *assets, drift_asset_entry *entry)
{
    const drift_asset old = entry->twin;
    entry->twin = (drift_asset){0};
    if (entry->ahead && !entry->plain) {
        drift_asset_content *plain = choose_content(assets, entry->name, true);
        if (key_of(assets, entry, plain->path) != entry->key) {
            const drift_asset_entry wanted = {.plain = true, .quiet = true};
            entry->twin = hold(assets, wanted, entry->name)->handle;
        }
        drift_asset_content_destroy(assets, plain);
    }
    drift_asset_release(assets, old);
}

void drift_asset_show(drift_assets *assets, drift_asset asset)
{
    drift_asset_entry *entry = drift_asset_find(assets, asset);
    if (!entry || entry->shown) {
        return;
    }
    entry->shown = true;
    if (assets->uploader && entry->is_texture) {
        assets->uploader->show_texture(assets, entry);
    }
    if (assets->uploader && entry->content->stage == DRIFT_STAGE_READY) {
        entry->content->stage = DRIFT_STAGE_UPLOADING;
        drift_asset_wake(assets, entry);
    }
}

drift_asset drift_assets_load_model(drift_assets *assets, const char *path)
{
    const drift_asset asset = hold(assets, (drift_asset_entry){0}, path)->handle;
    drift_asset_show(assets, asset);
    return asset;
}

drift_asset drift_assets_load_texture(drift_assets *assets, const char *path,
                                      drift_image_meaning meaning)
{
    const drift_asset_entry wanted = {.is_texture = true, .use = {meaning, .slices = 1}};
    drift_asset_entry *entry = hold(assets, wanted, path);
    entry->stands_in = true;
    drift_asset_show(assets, entry->handle);
    if (assets->uploader && !entry->texture.generation) {
        assets->uploader->show_texture(assets, entry);
    }
    return entry->handle;
}

drift_asset drift_asset_pin(drift_assets *assets, drift_asset asset)
{
    drift_asset_entry *entry = drift_asset_find(assets, asset);
    entry->pinned = true;
    entry->quiet = true;
    drift_asset_content_destroy(assets, entry->next);
    entry->next = NULL;
    return asset;
}

drift_asset drift_assets_pin_model(drift_assets *assets, const char *path)
{
    return drift_asset_pin(assets, hold(assets, (drift_asset_entry){.plain = true}, path)->handle);
}

drift_asset drift_assets_load_model_ahead(drift_assets *assets, const char *path)
{
    drift_asset_entry *entry = drift_asset_find(assets, drift_assets_load_model(assets, path));
    entry->ahead = true;
    find_twin(assets, entry);
    return entry->handle;
}

drift_image_use drift_map_use(drift_map_kind kind, drift_alpha_mode alpha_mode, uint32_t slices)
{
    const uint32_t count = kind <= DRIFT_MAP_EMISSIVE          ? drift_max_u32(slices, 1)
                           : kind == DRIFT_MAP_WRINKLE_REGIONS ? WRINKLE_SLICES
                                                               : 1;
    return (drift_image_use){drift_map_meaning(kind, alpha_mode),
                             .slices = drift_min_u32(count, DRIFT_MAX_SLICES)};
}

drift_asset drift_assets_load_image(drift_assets *assets, const char *path, drift_image_use use)
{
    drift_asset_entry *entry =
        hold(assets, (drift_asset_entry){.is_texture = true, .use = use}, path);
    entry->quiet = true;
    drift_asset_show(assets, entry->handle);
    return entry->handle;
}

drift_asset_entry *drift_assets_next_image(const drift_assets *assets, uint32_t *slot)
{
    while (assets && *slot < assets->entries.generations.count) {
        drift_asset_entry **entry = drift_pool_at(&assets->entries, (*slot)++);
        // A thread has the files of one that is being read.
        if (entry && (*entry)->is_texture && (*entry)->quiet &&
            (*entry)->content->stage != DRIFT_STAGE_READING) {
            return *entry;
        }
    }
    return NULL;
}

bool drift_asset_unload(drift_assets *assets, drift_asset asset)
{
    drift_asset_entry *entry = drift_asset_find(assets, asset);
    if (entry->holders > 1) {
        return false;
    }
    drift_asset_content *old = entry->content;
    entry->content = new_content(assets);
    drift_arena *arena = &entry->content->arena;
    entry->content->path = drift_arena_copy_text(arena, old->path, strlen(old->path));
    entry->content->files = drift_files_copy(arena, old->files);
    entry->shown = false;
    drift_asset_rest(assets, entry);
    drift_asset_content_destroy(assets, old);
    return true;
}

void drift_asset_renew(drift_assets *assets, drift_asset_entry *entry)
{
    drift_asset_content_destroy(assets, entry->next);
    entry->next = choose_content(assets, entry->name, entry->plain);
    drift_asset_wake(assets, entry);
}

void drift_asset_reject(drift_assets *assets, drift_asset_entry *entry)
{
    for (const drift_watched_file *file = entry->next->files; file; file = file->next) {
        drift_asset_watch(entry->content, file->path);
    }
    drift_asset_content_destroy(assets, entry->next);
    entry->next = NULL;
}

static void forget_key(drift_assets *assets, const drift_asset_entry *entry)
{
    if (entry_with_key(assets, entry->key) == entry) {
        drift_map_remove(&assets->by_key, entry->key);
    }
}

drift_asset_content *drift_asset_succeed(drift_assets *assets, drift_asset_entry *entry)
{
    drift_asset_content *old = entry->content;
    entry->content = entry->next;
    entry->next = NULL;
    entry->version += 1;
    forget_key(assets, entry);
    entry->key = key_of(assets, entry, entry->content->path);
    if (!entry_with_key(assets, entry->key)) {
        drift_map_set(&assets->by_key, entry->key, entry->handle.slot);
    }
    find_twin(assets, entry);
    return old;
}

void drift_asset_retain(drift_assets *assets, drift_asset asset)
{
    drift_asset_entry *entry = drift_asset_find(assets, asset);
    if (entry) {
        entry->holders += 1;
    }
}

static void remove_entry(drift_assets *assets, drift_asset_entry *entry)
{
    drift_asset_content_destroy(assets, entry->content);
    drift_asset_content_destroy(assets, entry->next);
    if (assets->uploader) {
        assets->uploader->drop_texture(assets, entry);
    }
    forget_key(assets, entry);
    drift_pool_remove(&assets->entries, entry->handle.slot);
    assets->count -= 1;
    drift_asset_release(assets, entry->twin);
    drift_free(assets->desc.allocator, entry->name);
    drift_free(assets->desc.allocator, entry);
}

void drift_asset_release(drift_assets *assets, drift_asset asset)
{
    drift_asset_entry *entry = drift_asset_find(assets, asset);
    if (entry && --entry->holders == 0) {
        remove_entry(assets, entry);
    }
}

void drift_assets_destroy(drift_assets *assets)
{
    if (!assets) {
        return;
    }
    const drift_allocator *allocator = assets->desc.allocator;
    for (uint32_t slot = 0; slot < assets->entries.generations.count; ++slot) {
        drift_asset_entry **entry = drift_pool_at(&assets->entries, slot);
        if (entry) {
            remove_entry(assets, *entry);
        }
    }
    for (uint32_t i = 0; i < assets->abandoned.count; ++i) {
        drift_reading_end(assets, assets->abandoned.items[i], true);
        drift_asset_content_destroy(assets, assets->abandoned.items[i]);
    }
    for (uint32_t i = 0; i < DRIFT_DECODES_AT_ONCE; ++i) {
        drift_errand_cancel(assets->decodings[i].errand);
    }
    if (assets->uploader) {
        assets->uploader->leave(assets);
    }
    DRIFT_ARRAY_FREE(allocator, &assets->busy);
    DRIFT_ARRAY_FREE(allocator, &assets->abandoned);
    drift_map_release(&assets->by_key);
    drift_pool_release(&assets->entries);
    drift_free(allocator, assets->own_home);
    drift_free(allocator, assets);
}

const drift_model *drift_asset_model(const drift_assets *assets, drift_asset asset)
{
    const drift_asset_entry *entry = drift_asset_find(assets, asset);
    const bool ready = entry && !entry->is_texture && entry->content->stage == DRIFT_STAGE_READY;
    return ready ? entry->content->model : NULL;
}

drift_render_model drift_asset_render_model(const drift_assets *assets, drift_asset asset)
{
    return drift_asset_model(assets, asset) ? drift_asset_find(assets, asset)->content->drawn
                                            : (drift_render_model){0};
}

drift_texture drift_asset_texture(const drift_assets *assets, drift_asset asset)
{
    const drift_asset_entry *entry = drift_asset_find(assets, asset);
    return entry ? entry->texture : (drift_texture){0};
}
