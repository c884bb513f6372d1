#include "tools/bake/levels.h"

#include "content/model/settings.h"
#include "tools/bake/choose.h"
#include "tools/bake/passes/nearest.h"
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"

#include <inttypes.h>

// Of the triangles in the level before.
#define MOST_KEPT 0.7

enum {
    // A level first aims at an error of one part in this many of the model's size. That is a
    // pixel when the model is that many across, which is then also enough for its images.
    FIRST_SPAN = 512,
    LAST_SPAN = 4,
    LEAST_IMAGE_SIDE = 16,
};

static bool prepare_authored(drift_baker *baker, drift_model *level, const char *path,
                             drift_import_settings placing, drift_bounds bounds)
{
    const drift_model_options options = drift_baker_model_options(baker);
    if (!drift_model_take_settings(level, path, &options, &(drift_import_settings){0},
                                   &baker->error)) {
        return false;
    }
    // Its size and pivot go by the model's bounds, or the two would not line up.
    level->bounds = bounds;
    placing.collider = DRIFT_COLLIDER_OWN;
    if (!drift_model_adjust(level, &placing, &baker->error) ||
        !drift_bake_inspect_images(baker, level, NULL)) {
        return false;
    }
    drift_bake_tidy(baker, level);
    drift_bake_meshes(baker, level);
    return true;
}

static float stray_of(const drift_model *level, const drift_model *model)
{
    drift_geometry coarse = drift_drawn_triangles(level, NULL);
    drift_geometry fine = drift_drawn_triangles(model, NULL);
    const float stray = drift_measure_stray(&coarse, &fine);
    drift_geometry_release(&coarse);
    drift_geometry_release(&fine);
    return stray;
}

static void note_level(drift_baker *baker, const drift_levels *levels, const char *origin)
{
    const drift_drft_coarser *level = &levels->items[levels->count - 1];
    drift_baker_note(baker, "Level %u%s%s has %" PRIu64 " triangles, and strays by %.3g m",
                     levels->count, *origin ? " from " : "", origin, level->model->triangle_count,
                     level->error);
}

bool drift_levels_read(drift_levels *levels, drift_baker *baker, const drift_model *model,
                       const drift_import_settings *settings, drift_bounds bounds)
{
    const char *paths[DRIFT_BAKE_MOST_LEVELS];
    const uint32_t count = drift_baker_find_levels(baker, paths);
    for (uint32_t i = 0; i < count; ++i) {
        baker->quiet = true;
        drift_model *level = drift_baker_read_model(baker, paths[i]);
        const bool ready = level && prepare_authored(baker, level, paths[i], *settings, bounds);
        baker->quiet = false;
        if (!ready) {
            drift_model_destroy(level);
            return drift_fail(&baker->error, baker->error.code,
                              "one of its levels cannot be read; --no-levels leaves them out: %s",
                              baker->error.message);
        }
        levels->items[levels->count++] = (drift_drft_coarser){level, stray_of(level, model)};
        note_level(baker, levels, drift_path_name(paths[i]));
    }
    return true;
}

static drift_model *copy_of(drift_baker *baker, const drift_model *model)
{
    const drift_drft_writing writing = {.jobs = baker->jobs, .drop_carried = true};
    const drift_model_options options = drift_baker_model_options(baker);
    drift_data data = drift_drft_encode(model, &writing, &baker->error);
    drift_model *copy =
        data.bytes ? drift_model_read(baker->input, data.bytes, data.size, &options, &baker->error)
                   : NULL;
    drift_data_release(&data);
    return copy;
}

bool drift_levels_make(drift_levels *levels, drift_baker *baker, const drift_model *model,
                       uint32_t count)
{
    const float size = drift_longest_side(model->bounds);
    drift_drft_coarser finer = {model, 0};
    for (uint32_t span = FIRST_SPAN; span >= LAST_SPAN && levels->count < count; span /= 2) {
        drift_model *level = copy_of(baker, finer.model);
        if (!level) {
            return false;
        }
        const float error = drift_bake_coarsen(baker, level, model, size / (float)span);
        if ((double)level->triangle_count < MOST_KEPT * (double)finer.model->triangle_count) {
            finer = (drift_drft_coarser){level, drift_max(error, finer.error)};
            levels->items[levels->count++] = finer;
            note_level(baker, levels, "");
        } else {
            drift_model_destroy(level);
        }
    }
    if (levels->count < count) {
        drift_baker_note(
            baker, "Made %u of %u levels: what is left is skinned, morphed or all sharp edges",
            levels->count, count);
    }
    return true;
}

bool drift_levels_finish(drift_levels *levels, drift_baker *baker)
{
    bool done = true;
    baker->quiet = true;
    for (uint32_t i = 0; done && i < levels->count; ++i) {
        drift_model *level = (drift_model *)levels->items[i].model;
        drift_bake_order(baker, level);
        level->hull_count = 0;
        drift_geometry_release(&level->collision);
        uint32_t longest =
            baker->options.max_texture ? baker->options.max_texture : DRIFT_IMAGE_MAX_SIDE;
        longest = drift_min_u32(longest / 2, FIRST_SPAN) >> i;
        done = drift_bake_convert_images(baker, level, i + 1,
                                         drift_max_u32(longest, LEAST_IMAGE_SIDE));
    }
    baker->quiet = false;
    return done;
}

void drift_levels_release(drift_levels *levels)
{
    for (uint32_t i = 0; i < levels->count; ++i) {
        drift_model_destroy((drift_model *)levels->items[i].model);
    }
    levels->count = 0;
}
