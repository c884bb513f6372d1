// Assets on the GPU, and what stands in for those that are not there yet.
#include "base/file.h"
#include "content/image/parts.h"
#include "content/maps.h"
#include "drift/drft.h"
#include "game/assets/assets.h"
#include "view/render/renderer.h"

#include <string.h>

#define OUTLINE_GREY 0.5f

static drift_gpu_progress send_texture(drift_renderer *renderer, const drift_asset_entry *entry,
                                       drift_asset_content *content, drift_error *error)
{
    drift_image image = *content->model->images;
    if (!image.pixels || entry->use.slices == 0) {
        return DRIFT_GPU_READY; // Images are skipped, or only its pixels are wanted.
    }
    if (content->coming.generation) {
        return drift_texture_upload_step(renderer, content->coming, error);
    }
    image.cube = image.cube && entry->use.slices == 1;
    // Slices that lie one under another are in the order of layers already.
    if (drift_image_part_count(&image) == 1 && !drift_image_has_blocks(image.format)) {
        image.height /= entry->use.slices;
        image.layers = entry->use.slices;
    }
    content->coming = drift_texture_begin_upload(renderer, &image, entry->use.meaning, error);
    return content->coming.generation ? DRIFT_GPU_PENDING : DRIFT_GPU_FAILED;
}

static drift_gpu_progress send_model(drift_renderer *renderer, drift_asset_content *content,
                                     drift_error *error)
{
    if (content->drawn.generation) {
        return drift_render_model_upload_step(renderer, content->drawn, &content->share, error);
    }
    content->drawn = drift_render_model_begin_upload(renderer, content->model);
    return DRIFT_GPU_PENDING;
}

static void drop_mesh(drift_renderer *renderer, drift_mesh *mesh)
{
    if (mesh->generation) {
        drift_mesh_destroy(renderer, *mesh);
    }
    *mesh = (drift_mesh){0};
}

static void step(drift_assets *assets, drift_asset_entry *entry, drift_asset_content *content)
{
    drift_error cause;
    const drift_gpu_progress progress = entry->is_texture
                                            ? send_texture(assets->renderer, entry, content, &cause)
                                            : send_model(assets->renderer, content, &cause);
    if (progress == DRIFT_GPU_PENDING) {
        return;
    }
    drop_mesh(assets->renderer, &content->outline);
    if (progress == DRIFT_GPU_FAILED) {
        drift_fail(&cause, cause.code, "%s: %s", content->path, cause.message);
        drift_asset_content_fail(content, &cause);
        return;
    }
    content->stage = DRIFT_STAGE_READY;
    if (entry->use.slices > 0) {
        drift_image *image = content->model->images;
        drift_free(image->allocator, image->pixels);
        image->pixels = NULL;
        drift_asset_content_destroy(assets, content->lender);
        content->lender = NULL;
    }
}

static void forget(drift_assets *assets, drift_asset_content *content)
{
    if (content->drawn.generation) {
        drift_render_model_destroy(assets->renderer, content->drawn);
    }
    if (content->coming.generation) {
        drift_texture_destroy(assets->renderer, content->coming);
    }
    content->drawn = (drift_render_model){0};
    content->coming = (drift_texture){0};
    drop_mesh(assets->renderer, &content->outline);
    content->outline_edition = 0;
}

static void drop_texture(drift_assets *assets, drift_asset_entry *entry)
{
    if (entry->texture.generation) {
        drift_texture_destroy(assets->renderer, entry->texture);
    }
    entry->texture = (drift_texture){0};
}

// One that leaves a material as it would be with no map; or the check.
static drift_texture stand_in(drift_assets *assets, const drift_asset_entry *entry)
{
    uint8_t white[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    uint8_t flat[] = {INT8_MAX + 1, INT8_MAX + 1, UINT8_MAX, UINT8_MAX};
    const drift_image_meaning meaning = entry->use.meaning;
    const bool is_color = meaning == DRIFT_IMAGE_COLOR || meaning == DRIFT_IMAGE_COLOR_ALPHA;
    drift_image image = {1, 1, DRIFT_IMAGE_RGBA8, meaning == DRIFT_IMAGE_NORMAL ? flat : white,
                         .allocator = &drift_borrowed};
    if (is_color && entry->content->failure) {
        image = drift_missing_map(assets->desc.allocator);
    }
    const drift_texture texture = drift_texture_create(assets->renderer, &image, meaning, NULL);
    drift_image_release(&image);
    return texture;
}

static void show_texture(drift_assets *assets, drift_asset_entry *entry)
{
    drift_renderer *renderer = assets->renderer;
    drift_asset_content *content = entry->content;
    drift_texture next = {0};
    if (content->stage == DRIFT_STAGE_READY) {
        next = content->coming;
        content->coming = (drift_texture){0};
    }
    if (!next.generation && entry->stands_in && (content->failure || !entry->texture.generation)) {
        next = stand_in(assets, entry);
    }
    const drift_texture_entry *old = drift_texture_find(renderer, entry->texture);
    if (next.generation && old && !old->panorama && !drift_texture_find(renderer, next)->panorama) {
        drift_texture_take_over(renderer, entry->texture, next);
    } else if (next.generation) {
        drop_texture(assets, entry);
        entry->texture = next;
    }
}

static void leave(drift_assets *assets)
{
    drop_mesh(assets->renderer, &assets->box);
}

static void each_entry(drift_assets *assets, void (*visit)(drift_assets *, drift_asset_entry *))
{
    for (uint32_t slot = 0; assets->uploader && slot < assets->entries.generations.count; ++slot) {
        drift_asset_entry **entry = drift_pool_at(&assets->entries, slot);
        if (entry) {
            visit(assets, *entry);
        }
    }
}

static void take_down(drift_assets *assets, drift_asset_entry *entry)
{
    drift_asset_content *content = entry->content;
    const bool was_up = entry->shown && content->stage == DRIFT_STAGE_READY;
    const bool lost_pixels = was_up && entry->use.slices > 0;
    entry->version += was_up && !entry->is_texture;
    // The next renderer may take what this one refused, or was lost in the middle of.
    if (content->failure && content->failed_in == DRIFT_STAGE_UPLOADING) {
        content->failure = NULL;
        content->stage = DRIFT_STAGE_READY;
    }
    forget(assets, content);
    if (entry->next) {
        forget(assets, entry->next);
    }
    drop_texture(assets, entry);
    if (lost_pixels) {
        drift_asset_renew(assets, entry);
        drift_asset_content_destroy(assets, drift_asset_succeed(assets, entry));
    }
}

static void put_up(drift_assets *assets, drift_asset_entry *entry)
{
    if (!entry->shown) {
        return;
    }
    drift_arena scratch = {.allocator = assets->desc.allocator};
    const char *path = drift_path_beside(&scratch, assets->home, entry->name);
    const char *chosen =
        entry->key && !entry->pinned && !entry->plain
            ? drift_variant_path(&scratch, path, &assets->profile, &(drift_error){0})
            : NULL;
    if (chosen && strcmp(chosen, entry->content->path) != 0) {
        drift_asset_renew(assets, entry);
        drift_asset_content_destroy(assets, drift_asset_succeed(assets, entry));
    }
    drift_arena_release(&scratch);
    entry->shown = false;
    drift_asset_show(assets, entry->handle);
}

void drift_assets_set_renderer(drift_assets *assets, drift_renderer *renderer, float density)
{
    static const drift_uploader uploader = {step, forget, show_texture, drop_texture, leave};
    if (renderer == assets->renderer) {
        assets->profile.density = renderer ? density : 0;
        return;
    }
    each_entry(assets, take_down);
    leave(assets);
    assets->renderer = renderer;
    assets->uploader = renderer ? &uploader : NULL;
    assets->profile = (drift_device_profile){0};
    if (renderer) {
        assets->profile.format_count =
            drift_texture_list_formats(renderer, assets->profile.formats);
        assets->profile.density = density;
    }
    each_entry(assets, put_up);
}

static void draw_box(drift_assets *assets, drift_bounds bounds, drift_vec4 color, drift_draw draw)
{
    if (!assets->box.generation) {
        drift_geometry box = drift_geometry_box(assets->desc.allocator, drift_vec3_splat(1));
        assets->box = drift_mesh_create(assets->renderer, &box, NULL);
        drift_geometry_release(&box);
    }
    const drift_affine fit =
        drift_affine_make(drift_dvec3_from(drift_bounds_center(bounds)), drift_quat_identity(),
                          drift_vec3_max(drift_bounds_size(bounds), drift_vec3_splat(FLT_EPSILON)));
    draw.mesh = assets->box;
    draw.tint = color;
    draw.transform = drift_affine_multiply(&draw.transform, &fit);
    drift_render_draw(assets->renderer, &draw);
}

static void take_outline(drift_renderer *renderer, drift_asset_content *content,
                         const drift_geometry *outline, uint32_t edition)
{
    if (outline && edition != content->outline_edition) {
        drop_mesh(renderer, &content->outline);
        content->outline = drift_mesh_create(renderer, outline, &(drift_error){0});
        content->outline_edition = edition;
    }
}

// Returns its bounds, which are empty until they are known.
static drift_bounds find_outline(drift_assets *assets, drift_asset_content *content)
{
    if (content->stream) {
        const drift_drft_progress progress = drift_drft_stream_progress(content->stream);
        take_outline(assets->renderer, content, progress.outline, progress.outline_version);
        return progress.has_bounds ? progress.bounds : drift_bounds_empty();
    }
    if (content->stage <= DRIFT_STAGE_READING) {
        return drift_bounds_empty();
    }
    const drift_drft *file = drift_model_drft(content->model);
    if (file && content->outline_edition == 0) {
        const drift_model_options options = {.allocator = assets->desc.allocator};
        drift_model *outline = drift_drft_outline(file, &options, &(drift_error){0});
        take_outline(assets->renderer, content,
                     outline && outline->part_count ? *outline->geometries : NULL, 1);
        content->outline_edition = 1;
        drift_model_destroy(outline);
    }
    return content->model->bounds;
}

void drift_asset_draw(drift_assets *assets, drift_asset asset, const drift_draw *draw)
{
    drift_asset_entry *entry = drift_asset_find(assets, asset);
    if (!entry || entry->is_texture || !assets->renderer) {
        return;
    }
    drift_asset_content *content = entry->content;
    if (content->stage == DRIFT_STAGE_READY) {
        drift_render_model_draw(assets->renderer, content->drawn, draw);
        return;
    }
    drift_draw plain = *draw;
    plain.material = (drift_material){0};
    plain.pose = NULL;
    if (content->failure) {
        draw_box(assets, (drift_bounds){drift_vec3_splat(-0.5f), drift_vec3_splat(0.5f)},
                 (drift_vec4){1, 0, 1, 1}, plain);
        return;
    }
    const drift_bounds bounds = find_outline(assets, content);
    plain.mesh = content->outline;
    if (plain.mesh.generation) {
        drift_render_draw(assets->renderer, &plain);
    } else if (!drift_bounds_is_empty(bounds)) {
        draw_box(assets, bounds, drift_vec4_from(drift_vec3_splat(OUTLINE_GREY), 1), plain);
    }
}
