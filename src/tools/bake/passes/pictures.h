// One image as a .drft stores it, and changing that.
#ifndef DRIFT_TOOLS_BAKE_PICTURES_H
#define DRIFT_TOOLS_BAKE_PICTURES_H

#include "content/model/store.h"
#include "tools/bake/options.h"

// It has a file or an image, or if it is unused neither.
typedef struct drift_picture {
    drift_data file;
    drift_image image;
    const char *name; // of the file; NULL if it was embedded
} drift_picture;

// ---- pictures.c
// Leaves the model with no images. The caller frees the list, and releases or gives back each.
drift_picture *drift_take_pictures(drift_model *model);
// Adds it as the model's next image, and leaves it empty.
uint32_t drift_give_picture(drift_model *model, drift_picture *picture);
void drift_picture_release(drift_picture *picture);
// A new image, in the format that it is stored in.
bool drift_picture_open(const drift_picture *picture, drift_image *image, drift_error *error);

// ---- recipe.c
enum {
    DRIFT_READS_RED = 1,
    DRIFT_READS_GREEN_OR_BLUE = 2,
    DRIFT_READS_ALPHA = 4,
    DRIFT_READS_ALL = 7,
};

typedef struct drift_recipe {
    drift_image_meaning meaning;
    uint32_t reads; // the channels that its maps use
    bool is_normal_map, flip_green, decode_blocks;
    uint32_t halvings, longest; // 0 and 0 keep its size
    drift_bake_codec codec;
    drift_bake_blocks blocks;
    bool as_file; // false leaves pixels as they are, and true makes a PNG or JPEG of them
} drift_recipe;

// What came of one.
typedef struct drift_cooking {
    drift_picture picture;
    drift_image_format format; // that its pixels are still to be compressed to; or their own
    bool resized, flipped, decoded, made_jpeg, made_png;
    bool graded; // as drift_image_alpha_is_graded(), before it is compressed
} drift_cooking;

// The parts that the options decide.
drift_recipe drift_recipe_from(const drift_bake_options *options);
// All but the compression, on one thread. A refusal leaves `result` for the caller to release.
bool drift_recipe_prepare(const drift_recipe *recipe, const drift_picture *source,
                          drift_cooking *result, drift_error *error);
bool drift_recipe_compress(const drift_recipe *recipe, drift_cooking *result, drift_jobs *jobs,
                           drift_error *error);

// ---- image_files.c
// Of an RGBA8 image's first level. With `full_chroma`, its channels are each kept at full size.
drift_data drift_encode_jpeg(const drift_image *image, bool full_chroma);

#endif
