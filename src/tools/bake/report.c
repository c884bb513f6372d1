#include "tools/bake/report.h"

#include "content/image/formats.h"
#include "content/image/parts.h"

#include <inttypes.h>

enum {
    FIGURE_SIZE = 32,
    THOUSAND = 1000,
};

typedef struct figure {
    char text[FIGURE_SIZE];
} figure;

static uint64_t size_on_gpu(drift_image image)
{
    if (!drift_image_has_blocks(image.format) && image.levels <= 1) {
        image.levels = drift_image_full_levels(&image);
    }
    return drift_image_size(&image);
}

static void tally_images(drift_tally *tally, const drift_model *model)
{
    const drift_model_store *store = (const drift_model_store *)model;
    for (uint32_t i = 0; i < model->image_count; ++i) {
        if (model->images[i].pixels) {
            tally->image_bytes += drift_image_size(&model->images[i]);
            tally->texture_bytes += size_on_gpu(model->images[i]);
        }
    }
    for (uint32_t i = 0; i < store->encoded.count; ++i) {
        const drift_data *data = &store->encoded.items[i].data;
        drift_image_file file = {"", .bytes = {(const uint8_t *)data->bytes, data->size}};
        tally->image_bytes += data->size;
        if (drift_image_survey(&file, &(drift_error){0})) {
            tally->texture_bytes +=
                size_on_gpu((drift_image){file.width, file.height, .format = file.format});
        }
    }
}

drift_tally drift_tally_model(const drift_model *model)
{
    drift_tally tally = {.meshes = model->mesh_count,
                         .drawn_triangles = model->triangle_count,
                         .parts = model->part_count,
                         .materials = model->material_count,
                         .images = model->image_count};
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        const drift_geometry *geometry = &model->primitives[i].geometry;
        tally.vertices += geometry->vertex_count;
        tally.triangles += geometry->topology == DRIFT_TRIANGLES ? geometry->index_count / 3 : 0;
    }
    tally_images(&tally, model);
    return tally;
}

static figure count_of(uint64_t count)
{
    char digits[FIGURE_SIZE];
    const int length = snprintf(digits, sizeof(digits), "%" PRIu64, count);
    figure made = {{0}};
    for (int i = 0, at = 0; i < length; ++i) {
        if (i > 0 && (length - i) % 3 == 0) {
            made.text[at++] = ',';
        }
        made.text[at++] = digits[i];
    }
    return made;
}

static figure size_of(uint64_t bytes)
{
    static const char *const units[] = {"B", "kB", "MB", "GB"};
    double amount = (double)bytes;
    uint32_t unit = 0;
    for (; amount >= (double)THOUSAND && unit + 1 < DRIFT_COUNT(units); ++unit) {
        amount /= (double)THOUSAND;
    }
    figure made;
    snprintf(made.text, sizeof(made.text), "%.*f %s",
             unit == 0 || amount >= 100 ? 0
             : amount >= 10             ? 1
                                        : 2,
             amount, units[unit]);
    return made;
}

static void print_line(const char *label, figure before, figure after)
{
    printf("  %-18s%14s%14s\n", label, before.text, after.text);
}

static void print_row(const char *label, figure (*form)(uint64_t), uint64_t before, uint64_t after)
{
    if (before > 0 || after > 0) {
        print_line(label, form(before), form(after));
    }
}

static void print_start(const drift_baker *baker)
{
    printf("%s -> %s\n\n", baker->input, baker->output);
    print_line("", (figure){"before"}, (figure){"after"});
}

static void print_end(const drift_baker *baker, uint64_t size)
{
    print_row("on disk", size_of, baker->bytes_read, size);
    if (baker->notes.size > 0) {
        printf("\n%s", baker->notes.bytes);
    }
}

void drift_report_model(const drift_baker *baker, const drift_tally *before,
                        const drift_tally *after, uint64_t size)
{
    print_start(baker);
    print_row("vertices", count_of, before->vertices, after->vertices);
    print_row("triangles", count_of, before->triangles, after->triangles);
    if (before->drawn_triangles != before->triangles ||
        after->drawn_triangles != after->triangles) {
        print_row("  as drawn", count_of, before->drawn_triangles, after->drawn_triangles);
    }
    print_row("meshes", count_of, before->meshes, after->meshes);
    print_row("parts drawn", count_of, before->parts, after->parts);
    print_row("materials", count_of, before->materials, after->materials);
    print_row("images", count_of, before->images, after->images);
    print_row("  as stored", size_of, before->image_bytes, after->image_bytes);
    print_row("  on the GPU", size_of, before->texture_bytes, after->texture_bytes);
    print_end(baker, size);
}

static figure pixels_of(const drift_image *image)
{
    figure made;
    snprintf(made.text, sizeof(made.text), "%u x %u", image->width, image->height);
    return made;
}

static figure format_of(const drift_image *image)
{
    figure made;
    snprintf(made.text, sizeof(made.text), "%s", drift_image_block(image->format).name);
    return made;
}

void drift_report_image(const drift_baker *baker, const drift_image *before,
                        const drift_image *after)
{
    drift_file_status written = {0};
    drift_system_status(baker->output, &written);
    print_start(baker);
    print_line("pixels", pixels_of(before), pixels_of(after));
    print_line("format", format_of(before), format_of(after));
    print_row("levels", count_of, drift_image_level_count(before), drift_image_level_count(after));
    print_row("on the GPU", size_of, size_on_gpu(*before), size_on_gpu(*after));
    print_end(baker, written.size);
}
