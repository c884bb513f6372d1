// Making and replacing a texture's texels, at once or in steps.
#include "view/render/renderer.h"

#include <string.h>

#define LIGHT_MAP_SCALE 4.0f // so that it holds twice the noon sun
#define PANORAMA_HEADROOM 16 // half floats then hold a sun a million times brighter than the mean

typedef struct drift_texture_upload {
    drift_texture_plan plan;
    drift_gpu_texture texture; // that it writes to
    bool in_place;             // that is the one that shows, which it does not own
    uint32_t slice;            // that is being written
    uint32_t image, image_count, layer;
    drift_mip_walk walk;
    drift_panorama_work *panorama;
    drift_recoding *recoding;
    drift_image images[]; // borrowed
} texture_upload;

static bool holds_light(const drift_image *image)
{
    return drift_image_decompressed(image->format) == DRIFT_IMAGE_RGBA32F;
}

static bool refuse_mismatch(const drift_image *shape, const drift_image *image, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "a texture's slices must be of one size and format, but one is %ux%u %s and "
                      "another %ux%u %s; they have %u and %u levels",
                      shape->width, shape->height, drift_image_block(shape->format).name,
                      image->width, image->height, drift_image_block(image->format).name,
                      drift_image_level_count(shape), drift_image_level_count(image));
}

static bool are_alike(const drift_image *a, const drift_image *b)
{
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           drift_image_level_count(a) == drift_image_level_count(b);
}

static bool check_image(const drift_image *image, drift_error *error)
{
    if (image->width == 0 || image->height == 0 || !image->pixels) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a texture cannot be made of an empty image");
    }
    return drift_image_check(image, error);
}

static drift_image shape_of(const drift_image *image)
{
    return (drift_image){.width = image->width,
                         .height = image->height,
                         .format = image->format,
                         .levels = image->levels};
}

static bool describe(drift_texture_entry *entry, const drift_image *images, uint32_t count,
                     drift_error *error)
{
    entry->slices = count;
    for (uint32_t i = 0; i < count && count <= DRIFT_MAX_SLICES; ++i) {
        if (!check_image(&images[i], error) ||
            (!are_alike(images, &images[i]) && !refuse_mismatch(images, &images[i], error))) {
            return false;
        }
        entry->slices += drift_image_layer_count(&images[i]) - 1;
    }
    if (count == 1 && images->cube && entry->meaning != DRIFT_IMAGE_LIGHT) {
        entry->shape = drift_panorama_shape(images);
        entry->slices = 1;
    } else if (entry->slices > 0 && entry->slices <= DRIFT_MAX_SLICES) {
        entry->shape = shape_of(images);
    } else {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a texture has %u slices, but must have from 1 to %d", entry->slices,
                          DRIFT_MAX_SLICES);
    }
    entry->panorama = holds_light(&entry->shape) && entry->meaning != DRIFT_IMAGE_LIGHT;
    return !entry->panorama || entry->slices == 1 ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "an array of RGBA32F or BC6H images must be DRIFT_IMAGE_LIGHT");
}

static texture_upload *start(drift_renderer *renderer, const drift_texture_plan *plan,
                             const drift_image *images, uint32_t count)
{
    texture_upload *upload =
        drift_allocate(renderer->allocator, 1, sizeof(*upload) + count * sizeof(*images));
    upload->plan = *plan;
    upload->image_count = count;
    memcpy(upload->images, images, count * sizeof(*images));
    return upload;
}

// For an upload that replaces all that the texture holds.
static void note_decoding(drift_renderer *renderer, drift_texture_entry *entry)
{
    const drift_texture_plan *plan = &entry->upload->plan;
    if (plan->decode && drift_image_has_blocks(entry->shape.format)) {
        renderer->textures_decoded += 1;
        entry->upload->recoding =
            drift_recoding_begin(renderer, plan, entry->shape.format, entry->meaning);
    }
}

static drift_texture begin(drift_renderer *renderer, const drift_image *images, uint32_t count,
                           drift_image_meaning meaning, drift_error *error)
{
    drift_texture_entry entry = {.meaning = meaning, .blank = true, .scale = 1};
    if (!describe(&entry, images, count, error)) {
        return (drift_texture){0};
    }
    const drift_texture_plan plan = drift_plan_texture_upload(renderer->gpu, &entry, &entry.shape);
    const drift_gpu_texture texture = drift_gpu_texture_create(renderer->gpu, &plan.desc, error);
    if (!texture.generation) {
        return (drift_texture){0};
    }
    if (plan.skipped > 0) {
        drift_report(renderer->logger, DRIFT_LOG_WARNING,
                     "a %ux%u image is more than this GPU takes, and is drawn at %ux%u",
                     entry.shape.width, entry.shape.height, plan.desc.width, plan.desc.height);
    }
    entry.texture = entry.panorama ? renderer->blank : renderer->blank_map;
    entry.scale = plan.desc.format == DRIFT_FORMAT_RGB9E5 ? LIGHT_MAP_SCALE : 1;
    entry.upload = start(renderer, &plan, images, count);
    entry.upload->texture = texture;
    if (entry.panorama) {
        entry.upload->panorama =
            drift_allocate(renderer->allocator, 1, sizeof(drift_panorama_work));
        entry.upload->panorama->source = *images;
    }
    note_decoding(renderer, &entry);
    return drift_texture_add(renderer, entry);
}

static size_t prepare_panorama(drift_renderer *renderer, drift_texture_entry *entry)
{
    texture_upload *upload = entry->upload;
    const size_t cost = drift_panorama_step(upload->panorama, renderer->allocator);
    const drift_vec3 mean = upload->panorama->mean;
    if (upload->panorama->done) {
        upload->images[0] = upload->panorama->source;
    }
    if (upload->panorama->done && upload->plan.decode) {
        const float brightest = drift_max(mean.x, drift_max(mean.y, mean.z));
        entry->scale = PANORAMA_HEADROOM * drift_clamp(brightest, 1e-20f, 1e20f);
    }
    return cost;
}

static size_t send_band(drift_renderer *renderer, const drift_texture_entry *entry)
{
    texture_upload *upload = entry->upload;
    const drift_texture_plan *plan = &upload->plan;
    const drift_image *image = &upload->images[upload->image];
    drift_mip_walk *walk = &upload->walk;
    if (walk->stage == DRIFT_MIPS_DONE) {
        *walk = (drift_mip_walk){renderer->allocator, *image,
                                 upload->layer,       entry->meaning,
                                 plan->decode,        .step_bytes = DRIFT_TEXTURE_STEP_BYTES};
        walk->source.levels = plan->remake ? 1 : image->levels;
        drift_mip_walk_begin(walk);
    }
    const drift_band band = drift_mip_walk_step(walk);
    const drift_gpu_region region = {band.level - plan->skipped, upload->slice, {.y = band.top}};
    if (band.rows.pixels && region.level < plan->desc.levels) {
        drift_write_rows(renderer, upload->texture, &band.rows, region, entry->scale);
        if (upload->recoding) {
            drift_recoding_keep(renderer, upload->recoding, &band, region);
        }
    }
    if (walk->stage == DRIFT_MIPS_DONE) {
        drift_mip_walk_release(walk);
        upload->slice += 1;
        upload->layer = (upload->layer + 1) % drift_image_layer_count(image);
        upload->image += upload->layer == 0;
    }
    return band.cost;
}

void drift_texture_end_upload(drift_renderer *renderer, drift_texture_entry *entry)
{
    texture_upload *upload = entry->upload;
    if (!upload) {
        return;
    }
    if (!upload->in_place) {
        drift_gpu_texture_destroy(renderer->gpu, upload->texture);
    }
    if (upload->panorama) {
        drift_unrolling_release(&upload->panorama->cube);
    }
    drift_mip_walk_release(&upload->walk);
    drift_recoding_destroy(renderer, upload->recoding);
    drift_free(renderer->allocator, upload->panorama);
    drift_free(renderer->allocator, upload);
    entry->upload = NULL;
}

static void finish(drift_renderer *renderer, drift_texture_entry *entry, uint32_t slot)
{
    texture_upload *upload = entry->upload;
    if (upload->panorama) {
        entry->mean = upload->panorama->mean;
    }
    if (upload->in_place) {
        drift_texture_sets_note_edit(renderer, slot);
    } else {
        drift_texture_swap(renderer, slot, upload->texture);
        upload->in_place = true;
    }
    if (upload->recoding) {
        drift_recoding_queue(renderer, upload->recoding, slot);
        upload->recoding = NULL;
    }
    drift_texture_end_upload(renderer, entry);
}

drift_gpu_progress drift_texture_upload_step(drift_renderer *renderer, drift_texture texture,
                                             drift_error *error)
{
    drift_texture_entry *entry = drift_texture_find(renderer, texture);
    if (!entry) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "the texture is null or has been destroyed");
        return DRIFT_GPU_FAILED;
    }
    // A whole band costs more than half a step, and small ones go together.
    for (size_t spent = 0; entry->upload && spent < DRIFT_TEXTURE_STEP_BYTES / 2;) {
        const texture_upload *upload = entry->upload;
        spent += upload->panorama && !upload->panorama->done ? prepare_panorama(renderer, entry)
                                                             : send_band(renderer, entry);
        if (upload->image == upload->image_count) {
            finish(renderer, entry, texture.slot);
        }
    }
    return entry->upload ? DRIFT_GPU_PENDING : DRIFT_GPU_READY;
}

static drift_texture send_all(drift_renderer *renderer, drift_texture texture)
{
    drift_gpu_progress progress = texture.generation ? DRIFT_GPU_PENDING : DRIFT_GPU_FAILED;
    while (progress == DRIFT_GPU_PENDING) {
        progress = drift_texture_upload_step(renderer, texture, NULL);
    }
    return texture;
}

drift_texture drift_texture_begin_upload(drift_renderer *renderer, const drift_image *image,
                                         drift_image_meaning meaning, drift_error *error)
{
    return begin(renderer, image, 1, meaning, error);
}

drift_texture drift_texture_create_array(drift_renderer *renderer, const drift_image *slices,
                                         uint32_t count, drift_image_meaning meaning,
                                         drift_error *error)
{
    return send_all(renderer, begin(renderer, slices, count, meaning, error));
}

drift_texture drift_texture_create(drift_renderer *renderer, const drift_image *image,
                                   drift_image_meaning meaning, drift_error *error)
{
    return drift_texture_create_array(renderer, image, 1, meaning, error);
}

static bool check_update(const drift_texture_entry *entry, uint32_t slice, const drift_image *image,
                         drift_error *error)
{
    if (!entry || entry->panorama || entry->target || entry->grade || entry->upload) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the texture is null or destroyed, or is a panorama, a target or a "
                          "grade, or is still being uploaded");
    }
    if (!check_image(image, error)) {
        return false;
    }
    const uint32_t layers = drift_image_layer_count(image);
    if (slice >= entry->slices || layers > entry->slices - slice) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no slice %u: the texture has %u",
                          drift_max_u32(slice, entry->slices), entry->slices);
    }
    const drift_image *shape = &entry->shape;
    const bool fits = layers < entry->slices && drift_image_has_blocks(shape->format)
                          ? are_alike(shape, image)
                          : image->width == shape->width && image->height == shape->height &&
                                holds_light(image) == holds_light(shape);
    return fits || refuse_mismatch(shape, image, error);
}

// The other slices keep what they hold, so the image must go into the texture that there is.
static bool fit_plan(drift_texture_plan *plan, const drift_gpu_texture_desc *held,
                     const drift_image *image, drift_error *error)
{
    if (plan->desc.format != held->format || plan->desc.levels != held->levels) {
        plan->decode = true;
        plan->remake = drift_image_level_count(image) < plan->skipped + held->levels;
        plan->desc = *held;
    }
    const bool opaque =
        held->format == DRIFT_FORMAT_ETC2_RGB || held->format == DRIFT_FORMAT_ETC2_RGB_SRGB;
    return !plan->decode || !opaque || !drift_image_uses_alpha(image) ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "the slice has alpha, but the array had none and is now ETC2 with none; "
                      "replace all its slices at once");
}

bool drift_texture_update(drift_renderer *renderer, drift_texture texture, uint32_t slice,
                          const drift_image *image, drift_error *error)
{
    drift_texture_entry *entry = drift_texture_find(renderer, texture);
    if (!check_update(entry, slice, image, error) || !entry) {
        return false;
    }
    const bool whole = drift_image_layer_count(image) == entry->slices;
    const drift_gpu_texture_desc held = drift_gpu_texture_describe(renderer->gpu, entry->texture);
    drift_texture_plan plan = drift_plan_texture_upload(renderer->gpu, entry, image);
    if (!whole && !fit_plan(&plan, &held, image, error)) {
        return false;
    }
    const bool in_place = plan.desc.format == held.format && plan.desc.levels == held.levels;
    const drift_gpu_texture written =
        in_place ? entry->texture : drift_gpu_texture_create(renderer->gpu, &plan.desc, error);
    if (!written.generation) {
        return false;
    }
    drift_recodings_drop(renderer, texture.slot);
    entry->upload = start(renderer, &plan, image, 1);
    entry->upload->texture = written;
    entry->upload->in_place = in_place;
    entry->upload->slice = slice;
    if (whole) {
        entry->shape = shape_of(image);
        note_decoding(renderer, entry);
    }
    send_all(renderer, texture);
    return true;
}
