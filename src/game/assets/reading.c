// Reads an asset's file on a thread of its own, where there are threads.
#include "base/file.h"
#include "base/system.h"
#include "content/image/formats.h"
#include "content/model/store.h"
#include "game/assets/assets.h"

#include <stdatomic.h>
#include <string.h>

typedef struct message {
    drift_log_level level;
    const char *text;
    struct message *next;
} message;

// Until `done`, the thread has the content's arena, files and model to itself.
typedef struct drift_reading {
    drift_asset_content *content;
    drift_model_options options;
    drift_logger logger;
    message *messages, **last_message;
    drift_error error;
    drift_thread *thread;
    atomic_bool done;
} reading;

// A game's logger need not be fit for another thread.
static void keep_message(void *user, drift_log_level level, const char *text)
{
    reading *work = user;
    drift_arena *arena = &work->content->arena;
    message *kept = DRIFT_ARENA_NEW(arena, message, 1);
    *kept = (message){level, drift_arena_copy_text(arena, text, strlen(text)), NULL};
    *work->last_message = kept;
    work->last_message = &kept->next;
}

void drift_asset_watch(drift_asset_content *content, const char *path)
{
    if (!drift_files_watching(content->files, path)) {
        drift_watched_file *file = DRIFT_ARENA_NEW(&content->arena, drift_watched_file, 1);
        *file = (drift_watched_file){drift_arena_copy_text(&content->arena, path, strlen(path)),
                                     drift_file_stamp(path), content->files};
        content->files = file;
    }
}

static void watch_file(void *user, const char *path)
{
    drift_asset_watch(((reading *)user)->content, path);
}

static bool is_slow_to_decode(const char *path)
{
    return drift_path_has_extension(path, ".png") || drift_path_has_extension(path, ".jpg") ||
           drift_path_has_extension(path, ".jpeg");
}

// False leaves it to be loaded as any other, which has the words for what is wrong.
static bool defer_image(drift_model_store *store, const char *path)
{
    drift_arena scratch = {.allocator = store->allocator};
    drift_image_file file = {.name = path};
    drift_error ignored;
    const bool sound = drift_file_read(&scratch, path, &file.bytes, &ignored) &&
                       drift_image_survey(&file, &ignored);
    if (sound) {
        drift_buffer copy = {.allocator = store->allocator};
        drift_buffer_append(&copy, file.bytes.data, file.bytes.size);
        DRIFT_ARRAY_PUSH(store->allocator, &store->encoded,
                         (drift_encoded_image){.data = drift_buffer_to_data(&copy)});
    }
    drift_arena_release(&scratch);
    return sound;
}

static drift_model *read_texture(reading *work, const char *path)
{
    drift_model *model = drift_model_create(work->options.allocator);
    drift_model_add_image(model, &(drift_image){0});
    if (work->options.skip_images ||
        (is_slow_to_decode(path) && defer_image(drift_model_store_of(model), path)) ||
        drift_image_load_converted(model->images, path, &work->options, &work->error)) {
        return model;
    }
    drift_model_destroy(model);
    return NULL;
}

static void read_file(void *user)
{
    reading *work = user;
    const char *path = work->content->path;
    watch_file(work, path);
    work->content->model = work->content->is_image
                               ? read_texture(work, path)
                               : drift_model_load(path, &work->options, &work->error);
    atomic_store(&work->done, true);
}

void drift_reading_start(drift_assets *assets, const drift_asset_entry *entry,
                         drift_asset_content *content, bool now)
{
    const drift_assets_desc *desc = &assets->desc;
    reading *work = drift_allocate(desc->allocator, 1, sizeof(*work));
    work->content = content;
    content->is_image = entry->is_texture;
    work->logger = (drift_logger){keep_message, work};
    work->last_message = &work->messages;
    work->options = (drift_model_options){.allocator = desc->allocator,
                                          .logger = &work->logger,
                                          .jobs = now ? desc->jobs : NULL,
                                          .skip_images = desc->skip_images && !entry->use.needed,
                                          .defer_images = true,
                                          .reading = watch_file,
                                          .user = work,
                                          .require_images = desc->require_images,
                                          .unmapped = desc->watch,
                                          .convert = desc->convert};
    content->reading = work;
    content->stage = DRIFT_STAGE_READING;
    assets->readings += 1;
    work->thread = now ? NULL : drift_thread_start(desc->allocator, read_file, work);
    if (!work->thread) {
        read_file(work);
    }
}

void drift_reading_borrow(const drift_assets *assets, drift_asset_content *content)
{
    const drift_asset_content *lender = content->lender;
    content->files = drift_files_copy(&content->arena, lender->files);
    if (lender->failure) {
        drift_asset_content_fail(content, lender->failure);
        return;
    }
    content->model = drift_model_create(assets->desc.allocator);
    drift_model_add_image(content->model, &(drift_image){0});
    *content->model->images = *lender->model->images;
    content->model->images->allocator = &drift_borrowed;
    content->stage = DRIFT_STAGE_UPLOADING;
}

bool drift_reading_end(drift_assets *assets, drift_asset_content *content, bool wait)
{
    reading *work = content->reading;
    if (!wait && !atomic_load(&work->done)) {
        return false;
    }
    if (work->thread) {
        drift_thread_join(assets->desc.allocator, work->thread);
    }
    for (const message *each = work->messages; each; each = each->next) {
        drift_report(assets->desc.logger, each->level, "%s", each->text);
    }
    if (content->model) {
        content->stage = DRIFT_STAGE_DECODING;
    } else {
        drift_asset_content_fail(content, &work->error);
    }
    content->reading = NULL;
    assets->readings -= 1;
    drift_free(assets->desc.allocator, work);
    return true;
}
