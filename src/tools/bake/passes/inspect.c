#include "content/image/parts.h"
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/pictures.h"

enum {
    THUMBNAIL_SIDE = 64
};

typedef struct inspector {
    drift_picture *pictures;
    drift_image *thumbnails;
    bool *colored; // for each image, whether it is a colour map
    drift_error *faults;
} inspector;

static drift_image thumbnail_of(const drift_image *image)
{
    const drift_image first = drift_image_part(image, 0, 0);
    drift_image small = {0};
    if (drift_image_decompressed(image->format) == DRIFT_IMAGE_RGBA8) {
        drift_image_decompress(&small, NULL, &first, &(drift_error){0});
    }
    while (drift_max_u32(small.width, small.height) > THUMBNAIL_SIDE) {
        const drift_image half = drift_image_halve(&small, NULL, DRIFT_IMAGE_COLOR);
        drift_image_release(&small);
        small = half;
    }
    return small;
}

static void inspect(void *user, uint32_t index)
{
    const inspector *work = user;
    const drift_picture *picture = &work->pictures[index];
    drift_image image = {0};
    if ((picture->file.bytes || picture->image.pixels) &&
        drift_picture_open(picture, &image, &work->faults[index]) && work->thumbnails &&
        work->colored[index]) {
        work->thumbnails[index] = thumbnail_of(&image);
    }
    drift_image_release(&image);
}

// A bad file beside the model costs only its maps, as it does when the model is loaded.
static bool excuse(drift_baker *baker, const inspector *work, uint32_t index)
{
    drift_picture *picture = &work->pictures[index];
    if (!picture->name ||
        !drift_model_excuse_image(baker->input, index, &work->faults[index], &baker->logger)) {
        baker->error = work->faults[index];
        return false;
    }
    drift_picture_release(picture);
    return true;
}

bool drift_bake_inspect_images(drift_baker *baker, drift_model *model, drift_image *thumbnails)
{
    const uint32_t count = model->image_count;
    drift_arena scratch = {0};
    inspector work = {drift_take_pictures(model), thumbnails,
                      DRIFT_ARENA_NEW(&scratch, bool, count),
                      DRIFT_ARENA_NEW(&scratch, drift_error, count)};
    for (uint32_t i = 0; i < model->material_count; ++i) {
        const uint32_t image = model->materials[i].maps[DRIFT_MAP_COLOR].image;
        if (image != DRIFT_NONE) {
            work.colored[image] = true;
        }
    }
    drift_baker_for_each(baker, "Checking images", count, inspect, &work);
    bool *lost = DRIFT_ARENA_NEW(&scratch, bool, count);
    bool sound = true;
    for (uint32_t i = 0; i < count; ++i) {
        lost[i] = work.faults[i].code != DRIFT_ERROR_NONE;
        sound = sound && (!lost[i] || excuse(baker, &work, i));
        drift_give_picture(model, &work.pictures[i]);
    }
    drift_model_replace_images(drift_model_store_of(model), lost);
    drift_free(NULL, work.pictures);
    drift_arena_release(&scratch);
    return sound;
}
