// Where each shadow map lies, and the textures that hold them.
#include "view/render/frame.h"

#include <string.h>

// Two lamps have faces of the full size, twelve of half that, and the rest of a quarter. A lamp's
// block is three faces by two, and a row of any size is six full faces wide.
enum {
    TIERS = 3,
    ROW_FACES = 6,
    SMALLEST_SHARE = 1 << (TIERS - 1),
};
static const uint32_t tier_starts[TIERS] = {0, 2, 14};
static const uint32_t tier_tops[TIERS] = {0, 2, 5}; // in full faces

uint32_t drift_lamp_side_that_fits(const drift_gpu *gpu, uint32_t cascade_side)
{
    const uint32_t most = drift_gpu_get_info(gpu).max_texture_side;
    const uint32_t tallest = 12; // full faces, for DRIFT_MOST_LAMP_MAPS
    const uint32_t beside = most > 2 * cascade_side ? (most - 2 * cascade_side) / ROW_FACES : 0;
    return drift_min_u32(beside, most / tallest);
}

uint32_t drift_lamp_tier(uint32_t map)
{
    return (map >= tier_starts[1]) + (map >= tier_starts[2]);
}

drift_gpu_rectangle drift_lamp_corner(const drift_atlas_layout *layout, uint32_t map)
{
    const uint32_t tier = drift_lamp_tier(map);
    const uint32_t side = layout->lamp_side >> tier;
    const uint32_t columns = 2u << tier;
    const uint32_t place = map - tier_starts[tier];
    return (drift_gpu_rectangle){2 * layout->cascade_side + place % columns * 3 * side,
                                 tier_tops[tier] * layout->lamp_side + place / columns * 2 * side,
                                 side, side};
}

// It keeps the room that it has, so that a light which comes and goes remakes nothing.
static drift_atlas_layout wanted_layout(const drift_frame_plan *frame)
{
    const drift_renderer *renderer = frame->renderer;
    const drift_render_settings *settings = &renderer->settings;
    const drift_atlas_layout *held = &renderer->shadows.layout;
    const bool has_sun = held->cascade_side > 0 || frame->sun_casts;
    drift_atlas_layout layout = {.cascade_side = has_sun ? settings->shadow_size : 0};
    layout.panes =
        held->panes || frame->has_panes ? settings->glass_shadows : DRIFT_GLASS_SHADOWS_NONE;

    uint32_t lamps = drift_max_u32(held->lamp_count, frame->lighting.casting_lamps);
    if (lamps > 0) {
        lamps = lamps <= tier_starts[1]   ? tier_starts[1]
                : lamps <= tier_starts[2] ? tier_starts[2]
                                          : DRIFT_MOST_LAMP_MAPS;
        layout.lamp_count = drift_min_u32(lamps, settings->lamp_shadows);
    }
    if (layout.lamp_count > 0) {
        const uint32_t fits = drift_lamp_side_that_fits(renderer->gpu, layout.cascade_side);
        layout.lamp_side =
            drift_min_u32(settings->lamp_shadow_size, fits) / SMALLEST_SHARE * SMALLEST_SHARE;
    }
    return layout;
}

static drift_gpu_texture_desc atlas_desc(const drift_atlas_layout *layout)
{
    drift_gpu_texture_desc desc = {"shadow atlas", DRIFT_DEPTH_FORMAT, 2 * layout->cascade_side,
                                   2 * layout->cascade_side,
                                   .usage = DRIFT_TEXTURE_SAMPLED | DRIFT_TEXTURE_TARGET};
    if (layout->lamp_count > 0) {
        const drift_gpu_rectangle last = drift_lamp_corner(layout, layout->lamp_count - 1);
        desc.width += ROW_FACES * layout->lamp_side;
        desc.height = drift_max_u32(desc.height, last.y + 2 * last.height);
    }
    return desc;
}

static void drop_textures(drift_renderer *renderer)
{
    drift_shadows *shadows = &renderer->shadows;
    drift_gpu_texture_destroy(renderer->gpu, shadows->atlas);
    drift_gpu_texture_destroy(renderer->gpu, shadows->cache);
    drift_gpu_texture_destroy(renderer->gpu, shadows->panes);
    shadows->atlas = shadows->cache = shadows->panes = (drift_gpu_texture){0};
    shadows->layout = (drift_atlas_layout){0};
    shadows->lamps.count = 0;
    drift_shadows_forget(shadows);
}

static uint32_t scale_of_panes(drift_glass_shadows panes)
{
    return panes == DRIFT_GLASS_SHADOWS_HALF ? 2 : panes == DRIFT_GLASS_SHADOWS_FULL;
}

float drift_pane_scale(const drift_renderer *renderer)
{
    return (float)scale_of_panes(renderer->shadows.layout.panes);
}

static bool make_panes(drift_renderer *renderer, drift_gpu_texture_desc desc, uint32_t scale,
                       drift_error *error)
{
    desc.label = "panes";
    desc.format = DRIFT_PANE_FORMAT;
    desc.width /= drift_max_u32(scale, 1);
    desc.height /= drift_max_u32(scale, 1);
    renderer->shadows.panes = drift_gpu_texture_create(renderer->gpu, &desc, error);
    return renderer->shadows.panes.generation;
}

static bool lay_out(drift_renderer *renderer, drift_atlas_layout layout, drift_error *error)
{
    drift_shadows *shadows = &renderer->shadows;
    drop_textures(renderer);
    const drift_gpu_texture_desc desc = atlas_desc(&layout);
    if (desc.width == 0) {
        return true;
    }
    shadows->atlas = drift_gpu_texture_create(renderer->gpu, &desc, error);
    if (!shadows->atlas.generation ||
        (layout.panes && !make_panes(renderer, desc, scale_of_panes(layout.panes), error))) {
        drop_textures(renderer);
        return false;
    }
    shadows->layout = layout;
    DRIFT_ARRAY_RESIZE(renderer->allocator, &shadows->lamps, layout.lamp_count);
    drift_shadows_forget(shadows);
    return true;
}

bool drift_shadows_begin(drift_frame_plan *frame, drift_error *error)
{
    drift_renderer *renderer = frame->renderer;
    drift_shadows *shadows = &renderer->shadows;
    shadows->jobs.count = 0;
    if (!renderer->settings.shadows) {
        return true;
    }
    const drift_atlas_layout layout = wanted_layout(frame);
    const drift_atlas_layout *held = &shadows->layout;
    const bool same = layout.cascade_side == held->cascade_side &&
                      layout.lamp_side == held->lamp_side &&
                      layout.lamp_count == held->lamp_count && layout.panes == held->panes;
    frame->shadows_at_once |= !same;
    if (!same && !lay_out(renderer, layout, error)) {
        return false;
    }
    if (shadows->atlas.generation) {
        drift_shadow_jobs_reserve(frame);
        drift_track_motion(frame);
        drift_lamp_maps_follow(frame);
    }
    return true;
}

void drift_shadows_forget(drift_shadows *shadows)
{
    memset(shadows->cascades, 0, sizeof(shadows->cascades));
    for (uint32_t i = 0; i < shadows->lamps.count; ++i) {
        shadows->lamps.items[i] = (drift_lamp_map){0};
    }
}

void drift_shadows_release(drift_renderer *renderer)
{
    drift_shadows *shadows = &renderer->shadows;
    drop_textures(renderer);
    DRIFT_ARRAY_FREE(renderer->allocator, &shadows->lamps);
    DRIFT_ARRAY_FREE(renderer->allocator, &shadows->jobs);
    DRIFT_ARRAY_FREE(renderer->allocator, &shadows->motion.casters);
    DRIFT_ARRAY_FREE(renderer->allocator, &shadows->motion.changes);
    DRIFT_ARRAY_FREE(renderer->allocator, &shadows->motion.departed);
    DRIFT_ARRAY_FREE(renderer->allocator, &shadows->motion.movers);
    drift_map_release(&shadows->motion.departed_by_signature);
}
