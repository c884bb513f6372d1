#include "tools/bake/passes/pictures.h"

#include "content/geometry/vertices.h"
#include "tools/bake/textures/decode.h"

drift_picture *drift_take_pictures(drift_model *model)
{
    drift_model_store *store = drift_model_store_of(model);
    drift_picture *pictures = drift_allocate(NULL, model->image_count, sizeof(*pictures));
    for (uint32_t i = 0; i < model->image_count; ++i) {
        pictures[i].image = model->images[i];
    }
    for (uint32_t i = 0; i < store->encoded.count; ++i) {
        const drift_encoded_image *encoded = &store->encoded.items[i];
        pictures[encoded->index].file = encoded->data;
        pictures[encoded->index].name = encoded->file;
    }
    model->image_count = store->encoded.count = 0;
    return pictures;
}

uint32_t drift_give_picture(drift_model *model, drift_picture *picture)
{
    drift_model_store *store = drift_model_store_of(model);
    const uint32_t index = drift_model_add_image(model, &picture->image);
    if (picture->file.bytes) {
        DRIFT_ARRAY_PUSH(store->allocator, &store->encoded,
                         (drift_encoded_image){index, picture->file, picture->name});
    }
    *picture = (drift_picture){0};
    return index;
}

void drift_picture_release(drift_picture *picture)
{
    drift_data_release(&picture->file);
    drift_image_release(&picture->image);
}

bool drift_picture_open(const drift_picture *picture, drift_image *image, drift_error *error)
{
    if (picture->file.bytes) {
        const drift_bytes bytes = {(const uint8_t *)picture->file.bytes, picture->file.size};
        return drift_tools_decode_image(
            image, NULL, picture->name ? picture->name : "an embedded image", bytes, error);
    }
    *image = picture->image;
    image->allocator = NULL;
    image->pixels = drift_gather(NULL, image->pixels, (size_t)drift_image_size(image), NULL, 1);
    return true;
}
