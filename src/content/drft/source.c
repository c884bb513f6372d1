#include "content/drft/source.h"

#include "base/memory.h"

static void *lend(void *user, void *memory, size_t size)
{
    const drift_drft_source *source = user;
    const bool lent = drift_drft_source_holds(source, memory);
    if (size == 0) {
        drift_free(source->allocator, lent ? NULL : memory);
        return NULL;
    }
    void *moved = drift_try_reallocate(source->allocator, lent ? NULL : memory, size, 1);
    if (moved && lent) {
        // The array's own size is not known, but it cannot pass the end of the file.
        const drift_file_view *view = &source->file->view;
        const size_t most = (size_t)(view->data + view->size - (const uint8_t *)memory);
        memcpy(moved, memory, size < most ? size : most);
    }
    return moved;
}

static void release(drift_model_source *base)
{
    drift_drft_close(&((drift_drft_source *)base)->file->drft);
}

drift_drft_source *drift_drft_source_attach(drift_model_store *store, drift_drft_file *file)
{
    drift_drft_source *source = DRIFT_ARENA_NEW(&store->arena, drift_drft_source, 1);
    *source = (drift_drft_source){{release},
                                  file,
                                  store->allocator,
                                  {lend, source},
                                  drift_no_indices(&store->arena, file->mesh_count)};
    atomic_fetch_add(&file->users, 1);
    store->source = &source->base;
    return source;
}

const drift_drft_source *drift_drft_source_of(const drift_model *model)
{
    const drift_model_source *base = ((const drift_model_store *)model)->source;
    return base && base->release == release ? (const drift_drft_source *)base : NULL;
}

const drift_drft *drift_model_drft(const drift_model *model)
{
    const drift_drft_source *source = drift_drft_source_of(model);
    return source ? &source->file->drft : NULL;
}
