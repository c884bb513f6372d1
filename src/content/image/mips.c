#include "content/image/mips.h"

#include "content/image/texels.h"

#include <string.h>

enum {
    BAND_ALIGNMENT = 4,
    DECODING_COST = 4, // for each byte that it gives
    CARRIED_ROWS = 2,  // of one band, which halving the next may need
    WHOLE_STEP = 1 << 20,
};

static bool makes_mips(const drift_image *source, bool decode)
{
    return source->levels <= 1 && (decode || !drift_image_has_blocks(source->format));
}

uint32_t drift_mip_walk_levels(const drift_image *source, bool decode)
{
    return makes_mips(source, decode) ? drift_image_full_levels(source)
                                      : drift_image_level_count(source);
}

uint32_t drift_band_height(const drift_image *part, size_t row_cost, size_t step_bytes)
{
    const uint32_t block_height = drift_image_block(part->format).height;
    uint32_t least = block_height;
    while (least % BAND_ALIGNMENT) {
        least += block_height;
    }
    return least * drift_max_u32((uint32_t)(step_bytes / row_cost / least), 1);
}

size_t drift_row_cost(const drift_image *part)
{
    return (size_t)part->width * drift_image_block(drift_image_decompressed(part->format)).size *
           (drift_image_has_blocks(part->format) ? DECODING_COST : 1);
}

static drift_image half_of(const drift_mip_walk *walk, const drift_image *larger)
{
    return drift_image_unfilled(walk->allocator, drift_max_u32(larger->width / 2, 1),
                                drift_max_u32(larger->height / 2, 1), larger->format);
}

static bool has_normals(const drift_mip_walk *walk)
{
    return walk->meaning == DRIFT_IMAGE_NORMAL && walk->current.format == DRIFT_IMAGE_RGBA8;
}

void drift_mip_walk_begin(drift_mip_walk *walk)
{
    if (!makes_mips(&walk->source, walk->decode)) {
        walk->stage = DRIFT_MIPS_STORED;
        return;
    }
    const drift_image part = drift_image_part(&walk->source, 0, walk->layer);
    const drift_image_format format = drift_image_decompressed(part.format);
    walk->current = part;
    walk->current.format = format;
    walk->halver = drift_halver_create(walk->allocator, &walk->current, walk->meaning);
    walk->stage = DRIFT_MIPS_WHOLE;
    // Filtering reads the colours of what is transparent too.
    if (walk->meaning == DRIFT_IMAGE_COLOR_ALPHA && format == DRIFT_IMAGE_RGBA8) {
        walk->current = drift_image_unfilled(walk->allocator, part.width, part.height, format);
        walk->distances = drift_reallocate(walk->allocator, NULL, (size_t)part.width * part.height,
                                           sizeof(uint16_t));
        walk->stage = DRIFT_MIPS_COPYING;
    } else if (format != part.format || has_normals(walk)) {
        const uint32_t rows = drift_band_height(&part, drift_row_cost(&part), walk->step_bytes);
        walk->larger = drift_image_unfilled(
            walk->allocator, part.width, drift_min_u32(rows, part.height) + CARRIED_ROWS, format);
        walk->current = half_of(walk, &walk->current);
        walk->stage = DRIFT_MIPS_STREAMING;
    }
}

// The next rows of a part. After its last, the walk is at row 0 again.
static drift_band take_rows(drift_mip_walk *walk, const drift_image *part, size_t row_cost)
{
    const drift_image rows =
        drift_image_rows(part, walk->row, drift_band_height(part, row_cost, walk->step_bytes));
    const drift_band band = {rows, .level = walk->level, .top = walk->row,
                             .cost = row_cost * rows.height};
    walk->row = (walk->row + rows.height) % part->height;
    return band;
}

static drift_band give_stored(drift_mip_walk *walk)
{
    const drift_image part = drift_image_part(&walk->source, walk->level, walk->layer);
    const bool decodes = walk->decode && drift_image_has_blocks(part.format);
    const size_t stored_cost = (size_t)(drift_image_size(&part) / part.height) + 1;
    drift_band band = take_rows(walk, &part, decodes ? drift_row_cost(&part) : stored_cost);
    band.stored = band.rows;
    if (decodes) {
        band.rows.format = drift_image_decompressed(part.format);
        walk->decoded = drift_reallocate(walk->allocator, walk->decoded,
                                         (size_t)drift_image_size(&band.rows), 1);
        band.rows.pixels = walk->decoded;
        drift_decompress_part(&band.stored, walk->decoded);
    }
    if (walk->row == 0 && ++walk->level == drift_image_level_count(&walk->source)) {
        walk->stage = DRIFT_MIPS_DONE;
    }
    return band;
}

// The second level is made as the first goes by, through a window of one band.
static drift_band give_streamed(drift_mip_walk *walk)
{
    const drift_image part = drift_image_part(&walk->source, 0, walk->layer);
    drift_band band = take_rows(walk, &part, drift_row_cost(&part));
    drift_image window = walk->larger;
    const uint32_t carried = band.top ? CARRIED_ROWS : 0;
    if (carried) {
        const drift_image last = drift_image_rows(&window, window.height - carried, carried);
        memcpy(window.pixels, last.pixels, (size_t)drift_image_size(&last));
    }
    band.stored = band.rows;
    band.rows = drift_image_rows(&window, CARRIED_ROWS, band.rows.height);
    drift_decompress_part(&band.stored, band.rows.pixels);
    if (has_normals(walk)) {
        drift_image_make_unit_normals(&band.rows);
    }
    window.pixels = carried ? window.pixels : band.rows.pixels;
    window.height = part.height;
    // A row of the half may need the first of the next band.
    drift_halve_rows(walk->halver, &window, band.top - carried, &walk->current,
                     (band.top - carried) / 2,
                     walk->row ? walk->row / 2 - 1 : walk->current.height);
    if (walk->row == 0) {
        walk->level = 1;
        walk->stage = drift_image_full_levels(&part) > 1 ? DRIFT_MIPS_WHOLE : DRIFT_MIPS_DONE;
    }
    return band;
}

static size_t copy(drift_mip_walk *walk)
{
    const drift_image part = drift_image_part(&walk->source, 0, walk->layer);
    const drift_band band = take_rows(walk, &part, drift_row_cost(&part));
    const drift_image copied = drift_image_rows(&walk->current, band.top, band.rows.height);
    drift_decompress_part(&band.rows, copied.pixels);
    walk->hidden +=
        drift_bleed_mark(&walk->current, walk->distances, band.top, band.top + copied.height);
    if (walk->row == 0) {
        walk->bled = walk->hidden > 0 && walk->hidden < (size_t)part.width * part.height;
        walk->stage = walk->bled ? DRIFT_MIPS_BLEEDING_DOWN : DRIFT_MIPS_WHOLE;
    }
    return band.cost;
}

static size_t bleed(drift_mip_walk *walk)
{
    const bool upward = walk->stage == DRIFT_MIPS_BLEEDING_UP;
    const drift_band band = take_rows(walk, &walk->current, drift_row_cost(&walk->current));
    drift_bleed_sweep(&walk->current, walk->distances, upward, band.top,
                      band.top + band.rows.height);
    if (walk->row == 0) {
        walk->stage = upward ? DRIFT_MIPS_WHOLE : DRIFT_MIPS_BLEEDING_UP;
    }
    return band.cost;
}

static drift_band give_whole(drift_mip_walk *walk)
{
    // The first goes in bands of the source's rows, which may be blocks.
    const drift_image part =
        walk->level ? walk->current : drift_image_part(&walk->source, 0, walk->layer);
    drift_band band = take_rows(walk, &part, drift_row_cost(&walk->current));
    band.stored = walk->bled || walk->level ? (drift_image){0} : band.rows;
    band.rows = drift_image_rows(&walk->current, band.top, band.rows.height);
    if (walk->row == 0) {
        walk->stage = drift_image_full_levels(&part) > 1 ? DRIFT_MIPS_HALVING : DRIFT_MIPS_DONE;
    }
    return band;
}

static drift_band give_halved(drift_mip_walk *walk)
{
    const drift_image *larger = &walk->larger;
    if (walk->row == 0) {
        drift_image_release(&walk->larger);
        walk->larger = walk->current;
        walk->current = half_of(walk, larger);
        walk->level += 1;
    }
    const drift_band band = take_rows(walk, &walk->current, 2 * drift_row_cost(larger));
    drift_halve_rows(walk->halver, larger, 0, &walk->current, band.top,
                     band.top + band.rows.height);
    if (drift_image_full_levels(&walk->current) == 1) {
        walk->stage = DRIFT_MIPS_DONE;
    }
    return band;
}

drift_band drift_mip_walk_step(drift_mip_walk *walk)
{
    switch (walk->stage) {
    case DRIFT_MIPS_STORED:
        return give_stored(walk);
    case DRIFT_MIPS_STREAMING:
        return give_streamed(walk);
    case DRIFT_MIPS_COPYING:
        return (drift_band){.cost = copy(walk)};
    case DRIFT_MIPS_BLEEDING_DOWN:
    case DRIFT_MIPS_BLEEDING_UP:
        return (drift_band){.cost = bleed(walk)};
    case DRIFT_MIPS_WHOLE:
        return give_whole(walk);
    case DRIFT_MIPS_HALVING:
        return give_halved(walk);
    default:
        return (drift_band){0};
    }
}

void drift_mip_walk_release(drift_mip_walk *walk)
{
    drift_image_release(&walk->larger);
    drift_image_release(&walk->current);
    drift_free(walk->allocator, walk->halver);
    drift_free(walk->allocator, walk->distances);
    drift_free(walk->allocator, walk->decoded);
    *walk = (drift_mip_walk){0};
}

static void fill_layer(const drift_image *made, drift_mip_walk walk)
{
    for (drift_mip_walk_begin(&walk); walk.stage != DRIFT_MIPS_DONE;) {
        const drift_band band = drift_mip_walk_step(&walk);
        if (band.rows.pixels) {
            const drift_image part = drift_image_part(made, band.level, walk.layer);
            memcpy(drift_image_rows(&part, band.top, band.rows.height).pixels, band.rows.pixels,
                   (size_t)drift_image_size(&band.rows));
        }
    }
    drift_mip_walk_release(&walk);
}

bool drift_image_make_mips(drift_image *mipped, const drift_allocator *allocator,
                           const drift_image *image, drift_image_meaning meaning,
                           drift_error *error)
{
    drift_image first = *image;
    drift_image made = *image;
    *mipped = (drift_image){0};
    if (!drift_image_check(&first, error)) {
        return false;
    }
    first.levels = 1;
    made.format = drift_image_decompressed(first.format);
    made.levels = drift_image_full_levels(&first);
    made.srgb = made.format == DRIFT_IMAGE_RGBA8 && drift_meaning_is_srgb(meaning);
    if (!drift_image_allocate(&made, allocator, error)) {
        return false;
    }
    for (uint32_t layer = 0; layer < drift_image_layer_count(&first); ++layer) {
        fill_layer(&made, (drift_mip_walk){allocator, first, layer, meaning, .decode = true,
                                           .step_bytes = WHOLE_STEP});
    }
    *mipped = made;
    return true;
}
