// What ties a model to the .drft that it was read from.
#ifndef DRIFT_CONTENT_DRFT_SOURCE_H
#define DRIFT_CONTENT_DRFT_SOURCE_H

#include "content/drft/file.h"
#include "content/model/store.h"

typedef struct drift_drft_source {
    drift_model_source base;
    drift_drft_file *file;
    const drift_allocator *allocator;
    // Owns each geometry. It is the model's allocator, but for leaving the file's bytes alone, so
    // a geometry may mix both kinds of array and still be changed as any other is.
    drift_allocator lender;
    uint32_t *primitive_of_mesh; // for each of the file's; DRIFT_NONE
} drift_drft_source;

// Gives the store one, which keeps the file open.
drift_drft_source *drift_drft_source_attach(drift_model_store *store, drift_drft_file *file);
// NULL if it came from no .drft.
const drift_drft_source *drift_drft_source_of(const drift_model *model);

static inline bool drift_drft_source_holds(const drift_drft_source *source, const void *memory)
{
    const drift_file_view *view = &source->file->view;
    return (uintptr_t)memory - (uintptr_t)view->data < view->size;
}

#endif
