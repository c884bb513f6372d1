// Baking a model: the stages, in their order.
#include "content/drft/writer.h"
#include "content/model/settings.h"
#include "tools/bake/carried.h"
#include "tools/bake/choose.h"
#include "tools/bake/levels.h"
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"
#include "tools/bake/report.h"

#include <string.h>

// Roughly what each takes in a file, in bytes.
enum {
    OUTLINE_VERTEX_COST = 40,
    VERTEX_COST = 16,
    TRIANGLE_COST = 6,
    PART_COST = 128,
};

typedef struct baking {
    drift_baker *baker;
    drift_model *model;
    drift_import_settings settings;
    drift_bounds source_bounds;
    bool reshaped;
    drift_tally before;
    drift_image *thumbnails;
    uint32_t thumbnail_count;
    drift_geometry outline;
    drift_drft_field field;
    drift_levels levels;
} baking;

static bool read_source(baking *work)
{
    drift_baker *baker = work->baker;
    const drift_model_options options = drift_baker_model_options(baker);
    work->model = drift_baker_read_model(baker, baker->input);
    if (!work->model || !drift_model_take_settings(work->model, baker->input, &options,
                                                   &work->settings, &baker->error)) {
        return false;
    }
    work->before = drift_tally_model(work->model);
    work->source_bounds = work->model->bounds;
    return true;
}

static bool place(baking *work)
{
    drift_baker *baker = work->baker;
    const drift_bake_options *options = &baker->options;
    drift_import_settings *settings = &work->settings;
    drift_bake_options_place(options, settings);
    if (options->has_collider && settings->collider == DRIFT_COLLIDER_OWN) {
        work->model->hull_count = 0;
        if (!options->mesh_collider) {
            drift_geometry_release(&work->model->collision);
        }
    }
    if (!drift_model_adjust(work->model, settings, &baker->error)) {
        return false;
    }
    const bool moved = settings->up != DRIFT_UP_Y || settings->has_size || settings->scale != 1 ||
                       settings->pivot != DRIFT_PIVOT_ORIGIN;
    if (moved && work->model->part_count > 0) {
        const drift_vec3 size = drift_bounds_size(work->model->bounds);
        drift_baker_note(baker, "Placed it as asked: it is %.4g x %.4g x %.4g m", size.x, size.y,
                         size.z);
    }
    work->reshaped = moved || options->simplify > 0 || options->merge;
    if (work->reshaped) {
        drift_carried_warn(baker, work->model);
    }
    return true;
}

static bool tidy(baking *work)
{
    drift_bake_tidy(work->baker, work->model);
    work->thumbnail_count = work->model->image_count;
    work->thumbnails = DRIFT_ARENA_NEW(&work->baker->arena, drift_image, work->thumbnail_count);
    return drift_bake_inspect_images(work->baker, work->model, work->thumbnails);
}

// From the model as it came, before any triangle is dropped.
static bool derive_solids(baking *work)
{
    drift_baker *baker = work->baker;
    drift_model *model = work->model;
    if (!drift_bake_hulls(baker, model)) {
        return false;
    }
    if (baker->options.mesh_collider && baker->options.simplify > 0 &&
        model->collision.index_count == 0) {
        model->collision = drift_bake_welded_triangles(model);
        drift_baker_note(baker, "It collides by the %u triangles that it came with",
                         model->collision.index_count / 3);
    }
    if (model->hull_count > 0) {
        drift_baker_note(baker, "It collides by %u hull%s", model->hull_count,
                         drift_plural(model->hull_count));
    }
    return baker->options.field_cell == 0 ||
           drift_bake_field(baker, model, baker->options.field_cell, &work->field);
}

static bool bake_meshes(baking *work)
{
    if (!work->reshaped && drift_carried_pin_meshes(work->model)) {
        drift_baker_note(work->baker, "Left the meshes as they are, since other chunks name them");
    } else {
        drift_bake_meshes(work->baker, work->model);
    }
    return true;
}

static bool make_outline(baking *work)
{
    drift_baker *baker = work->baker;
    if (baker->options.no_outline) {
        return true;
    }
    drift_baker_start_task(baker, "Making the outline", 1);
    work->outline = drift_bake_outline(work->model, work->thumbnails, baker->options.outline_cells);
    return true;
}

static bool make_levels(baking *work)
{
    drift_baker *baker = work->baker;
    const drift_bake_options *options = &baker->options;
    if (options->no_levels) {
        return true;
    }
    const bool made = options->levels > 0
                          ? drift_levels_make(&work->levels, baker, work->model, options->levels)
                          : drift_levels_read(&work->levels, baker, work->model, &work->settings,
                                              work->source_bounds);
    return made && drift_levels_finish(&work->levels, baker);
}

static bool convert_images(baking *work)
{
    return drift_bake_convert_images(work->baker, work->model, 0, 0);
}

// It must cost at most half of what the model does, both to draw and to fetch.
static bool outline_is_worthwhile(const baking *work, const drift_tally *model)
{
    const uint64_t triangles = work->outline.index_count / 3;
    const uint64_t cost = (uint64_t)work->outline.vertex_count * OUTLINE_VERTEX_COST +
                          (uint64_t)work->outline.index_count * sizeof(uint32_t);
    return triangles > 0 && 2 * triangles <= model->drawn_triangles &&
           2 * cost <= model->vertices * VERTEX_COST + model->triangles * TRIANGLE_COST +
                           model->parts * PART_COST + model->image_bytes;
}

static void note_quantising(drift_baker *baker, const drift_model *model)
{
    const float halves = 2.0f * UINT16_MAX;
    float *stretches = drift_measure_primitive_stretches(model);
    float most = 0;
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        const drift_bounds bounds = drift_geometry_bounds(&model->primitives[i].geometry);
        most = drift_max(most, stretches[i] * drift_longest_side(bounds) / halves);
    }
    drift_free(NULL, stretches);
    if (most > 0) {
        drift_baker_note(baker, "Quantised the vertices, to within about %.2g mm", 1000 * most);
    }
}

static const char *name_for(const baking *work)
{
    const char *name = drift_path_name(work->baker->input);
    const char *dot = strrchr(name, '.');
    return drift_model_drft(work->model)
               ? NULL
               : drift_arena_copy_text(&work->baker->arena, name,
                                       dot ? (size_t)(dot - name) : strlen(name));
}

static bool write_result(baking *work)
{
    drift_baker *baker = work->baker;
    const drift_tally after = drift_tally_model(work->model);
    const drift_drft_writing writing = {
        .logger = &baker->logger,
        .jobs = baker->jobs,
        .name = name_for(work),
        .quantise = !baker->options.no_quantise,
        .outline = outline_is_worthwhile(work, &after) ? &work->outline : NULL,
        .levels = work->levels.items,
        .level_count = work->levels.count,
        .field = work->field.samples ? &work->field : NULL,
        .drop_carried = work->reshaped};
    if (writing.quantise) {
        note_quantising(baker, work->model);
    }
    if (writing.outline) {
        drift_baker_note(baker, "Stored an outline of %u triangles, to show while it loads",
                         work->outline.index_count / 3);
    }
    drift_baker_start_task(baker, "Writing", 1);
    drift_data file = drift_drft_write(work->model, &writing, baker->input, &baker->error);
    const bool saved = file.bytes &&
                       (!drift_model_drft(work->model) || drift_carried_trim(baker, &file)) &&
                       drift_baker_save(baker, &file);
    if (saved) {
        drift_baker_start_task(baker, NULL, 0);
        drift_report_model(baker, &work->before, &after, file.size);
    }
    drift_data_release(&file);
    return saved;
}

bool drift_bake_model(drift_baker *baker)
{
    static bool (*const stages[])(baking *) = {read_source,   place,          tidy,
                                               derive_solids, bake_meshes,    make_outline,
                                               make_levels,   convert_images, write_result};
    baking work = {.baker = baker};
    bool done = drift_baker_choose_input(baker) && drift_baker_choose_output(baker);
    for (uint32_t i = 0; done && i < DRIFT_COUNT(stages); ++i) {
        done = stages[i](&work);
    }
    for (uint32_t i = 0; i < work.thumbnail_count; ++i) {
        drift_image_release(&work.thumbnails[i]);
    }
    drift_levels_release(&work.levels);
    drift_free(NULL, (void *)work.field.samples);
    drift_geometry_release(&work.outline);
    drift_model_destroy(work.model);
    return done;
}
