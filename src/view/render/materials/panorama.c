// Readies a panorama for its upload, a band of rows at a time.
#include "view/render/renderer.h"

enum {
    WIDEST_UNROLLED = 4096,
    FACES_ROUND = 4,
};

drift_image drift_panorama_shape(const drift_image *image)
{
    if (!image->cube) {
        return *image;
    }
    const uint32_t width = drift_min_u32(FACES_ROUND * image->width, WIDEST_UNROLLED);
    return (drift_image){.width = width, .height = width / 2, .format = DRIFT_IMAGE_RGBA32F};
}

// The next band of a part. After its last, the work is at row 0 again.
static drift_image take_rows(drift_panorama_work *work, const drift_image *part)
{
    const drift_image rows = drift_image_rows(
        part, work->row, drift_band_height(part, drift_row_cost(part), DRIFT_TEXTURE_STEP_BYTES));
    work->row = (work->row + rows.height) % part->height;
    return rows;
}

static drift_image decode_face(drift_panorama_work *work, const drift_allocator *allocator)
{
    const drift_image part = drift_image_part(&work->source, 0, work->face);
    drift_image *face = &work->cube.faces[work->face];
    if (!drift_image_has_blocks(part.format)) {
        *face = part;
        work->face += 1;
        return (drift_image){0};
    }
    const uint32_t top = work->row;
    if (top == 0) {
        *face = drift_image_unfilled(allocator, part.width, part.height,
                                     drift_image_decompressed(part.format));
    }
    const drift_image rows = take_rows(work, &part);
    drift_decompress_part(&rows, drift_image_rows(face, top, rows.height).pixels);
    work->face += work->row == 0;
    return rows;
}

static drift_image unroll(drift_panorama_work *work, const drift_allocator *allocator)
{
    drift_image *panorama = &work->cube.panorama;
    const uint32_t top = work->row;
    if (top == 0) {
        const drift_image shape = drift_panorama_shape(&work->source);
        *panorama = drift_image_unfilled(allocator, shape.width, shape.height, shape.format);
    }
    const drift_image rows = take_rows(work, panorama);
    drift_unroll_rows(&work->cube, top, top + rows.height);
    if (work->row == 0) {
        work->source = drift_image_part(panorama, 0, 0);
        for (uint32_t i = 0; i < DRIFT_CUBE_FACES; ++i) {
            drift_image_release(&work->cube.faces[i]);
        }
    }
    return rows;
}

// Over the sphere, where rows near the poles count for less.
static void add_to_mean(drift_panorama_work *work, const drift_image *rows, uint32_t top)
{
    const drift_vec4 *pixel = rows->pixels;
    for (uint32_t y = top; y < top + rows->height; ++y) {
        const float weight = (float)drift_sin((y + 0.5) * DRIFT_PI / work->source.height);
        work->weight += (double)weight * rows->width;
        for (uint32_t x = 0; x < rows->width; ++x, ++pixel) {
            const drift_vec3 light = drift_vec3_max(drift_vec4_xyz(*pixel), drift_vec3_splat(0));
            work->sum = drift_dvec3_offset(
                work->sum,
                drift_vec3_scale(drift_vec3_min(light, drift_vec3_splat(FLT_MAX)), weight));
        }
    }
}

static drift_image measure(drift_panorama_work *work, const drift_allocator *allocator)
{
    const uint32_t top = work->row;
    const drift_image rows = take_rows(work, &work->source);
    drift_image light = rows;
    if (drift_image_has_blocks(rows.format)) {
        light = drift_image_unfilled(allocator, rows.width, rows.height, DRIFT_IMAGE_RGBA32F);
        drift_decompress_part(&rows, light.pixels);
    }
    add_to_mean(work, &light, top);
    drift_image_release(&light);
    work->done = work->row == 0;
    work->mean = drift_vec3_from(drift_dvec3_make(
        work->sum.x / work->weight, work->sum.y / work->weight, work->sum.z / work->weight));
    return rows;
}

size_t drift_panorama_step(drift_panorama_work *work, const drift_allocator *allocator)
{
    const drift_image rows = !work->source.cube              ? measure(work, allocator)
                             : work->face < DRIFT_CUBE_FACES ? decode_face(work, allocator)
                                                             : unroll(work, allocator);
    return drift_row_cost(&rows) * rows.height;
}
