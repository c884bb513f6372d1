// Which features the settings allow, and a frame has been given any use for.
#include "view/render/post/post.h"

// Even a GPU pays a little for code that it never runs.
uint32_t drift_allowed_features(const drift_render_settings *settings)
{
    const uint32_t barred =
        (settings->gi == DRIFT_GI_NONE ? FEATURE_GRIDS : 0) |
        (settings->screen_reflections ? 0 : FEATURE_SCREEN) |
        (settings->glass_shadows == DRIFT_GLASS_SHADOWS_NONE ? FEATURE_PANES : 0);
    return ALL_FEATURES & ~barred;
}

static uint32_t features_of_light(const drift_frame_plan *frame, const drift_placed_light *placed)
{
    const drift_light *light = &placed->light;
    const bool casts = light->shadows && frame->renderer->settings.shadows;
    if (placed == frame->lighting.sun) {
        return casts && light->radius > 0 ? FEATURE_SOFT_SUN : 0;
    }
    const bool patterned =
        placed->patterns.profile.generation || placed->patterns.cookie.generation;
    return FEATURE_LAMPS | (casts && light->type != DRIFT_LIGHT_SUN ? FEATURE_LAMP_SHADOWS : 0) |
           (light->type == DRIFT_LIGHT_RECTANGLE ? FEATURE_RECTANGLES : 0) |
           (patterned ? FEATURE_PATTERNS : 0);
}

bool drift_use_features(const drift_frame_plan *frame, drift_error *error)
{
    drift_renderer *renderer = frame->renderer;
    const drift_reflections *reflections = &renderer->reflections;
    drift_pipelines *pipelines = &renderer->pipelines;
    if (!(pipelines->allowed_features & ~pipelines->features)) {
        return true;
    }
    uint32_t features =
        (reflections->volumes[DRIFT_VOLUME_GRID].count ? FEATURE_GRIDS : 0) |
        (reflections->volumes[DRIFT_VOLUME_PROBE].count ? FEATURE_PROBES : 0) |
        (reflections->volumes[DRIFT_VOLUME_MIRROR].count ? FEATURE_MIRRORS : 0) |
        (reflections->ambients.generations.count ? FEATURE_AMBIENTS : 0) |
        (reflections->has_had_decals ? FEATURE_DECALS : 0) |
        (frame->overlay_count ? FEATURE_OVERLAYS : 0) | (renderer->rigs.any ? FEATURE_RIGS : 0) |
        (frame->has_panes ? FEATURE_PANES : 0) | (frame->traces_screen ? FEATURE_SCREEN : 0);
    for (uint32_t i = 0; i < renderer->lights.placed.count; ++i) {
        features |= features_of_light(frame, &renderer->lights.placed.items[i]);
    }
    const bool first_rig = features & ~pipelines->features & FEATURE_RIGS;
    return drift_pipelines_set_features(pipelines, renderer->gpu, pipelines->features | features,
                                        error) &&
           (!first_rig || drift_post_remake_effect(renderer, DRIFT_EFFECT_MOVERS, error));
}
