// A model's maps, for any reader: measured in turn, and then decoded side by side or kept for
// later.
#ifndef DRIFT_CONTENT_IMAGE_BATCH_H
#define DRIFT_CONTENT_IMAGE_BATCH_H

#include "content/image/formats.h"
#include "content/model/store.h"

typedef struct drift_image_task {
    uint32_t index; // among the model's images
    drift_image_file file;
    bool embedded;
    bool foreign;       // only the tools' decoder reads it
    drift_error *fault; // the batch's own
} drift_image_task;

// The caller gives the first five.
typedef struct drift_image_batch {
    drift_model_store *store;
    const drift_model_options *options;
    // Hears of each that is of no use, on the caller's thread and in a fixed order.
    void (*lose)(void *user, const drift_image_task *task, const drift_error *fault);
    void *user;
    bool lends; // the files' bytes and names last as long as the model, so need no copy
    DRIFT_ARRAY(drift_image_task) tasks;
    uint64_t pixel_bytes;
} drift_image_batch;

// Its bytes must last until the batch has run.
void drift_image_batch_add(drift_image_batch *batch, drift_image_task task);
// Refuses more pixels than files of that size should hold. The message follows a word for them.
bool drift_image_batch_check(const drift_image_batch *batch, uint64_t bytes_read,
                             drift_error *error);
// Fills the model's images, or its `encoded`. More may be added afterward.
void drift_image_batch_run(drift_image_batch *batch);
// Warns and returns true, if the model at `path` may be shown without that image.
bool drift_image_batch_excuse(const drift_image_batch *batch, const char *path,
                              const drift_image_task *task, const drift_error *fault);
void drift_image_batch_release(drift_image_batch *batch);

#endif
