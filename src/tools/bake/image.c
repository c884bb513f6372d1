// Baking an image that is by itself.
#include "content/image/parts.h"
#include "tools/bake/baker.h"
#include "tools/bake/passes/pictures.h"
#include "tools/bake/report.h"

static drift_recipe recipe_for(const drift_bake_options *options, const drift_image *image)
{
    drift_recipe recipe = drift_recipe_from(options);
    const bool has_bytes = drift_image_decompressed(image->format) == DRIFT_IMAGE_RGBA8;
    recipe.reads = DRIFT_READS_ALL;
    recipe.is_normal_map = options->map == DRIFT_BAKE_NORMAL_MAP || options->normals_directx;
    recipe.meaning = recipe.is_normal_map                         ? DRIFT_IMAGE_NORMAL
                     : options->map == DRIFT_BAKE_DATA_MAP        ? DRIFT_IMAGE_DATA
                     : has_bytes && drift_image_uses_alpha(image) ? DRIFT_IMAGE_COLOR_ALPHA
                                                                  : DRIFT_IMAGE_COLOR;
    return recipe;
}

bool drift_bake_image(drift_baker *baker)
{
    drift_picture source = {0};
    if (!drift_baker_choose_output(baker) || !drift_baker_read_image(baker, &source.image)) {
        return false;
    }
    const drift_recipe recipe = recipe_for(&baker->options, &source.image);
    drift_cooking result;
    drift_baker_start_task(baker, "Converting", 1);
    const bool saved = drift_recipe_prepare(&recipe, &source, &result, &baker->error) &&
                       drift_recipe_compress(&recipe, &result, baker->jobs, &baker->error) &&
                       drift_baker_save_image(baker, &result.picture.image);
    if (saved) {
        if (recipe.blocks != DRIFT_BAKE_NO_BLOCKS && !drift_image_has_blocks(result.format)) {
            drift_baker_note(baker, "Left it as floats: only bc has blocks for those");
        }
        drift_baker_start_task(baker, NULL, 0);
        drift_report_image(baker, &source.image, &result.picture.image);
    }
    drift_picture_release(&result.picture);
    drift_picture_release(&source);
    return saved;
}
