// The light from all round: filtered into a probe whenever it changes, and drawn as the background.
#include "view/render/frame.h"

// The sky's light is filtered again once the sun has moved by about this angle.
#define SUN_STEP 0.002f

drift_environment drift_environment_defaults(void)
{
    return (drift_environment){.color = {1, 1, 1}};
}

static drift_vec4 toward_sun(const drift_lighting *lighting)
{
    const drift_vec4 as_at_noon = {0, 1, 0, 0};
    const bool matters = lighting->sun && lighting->environment_type == DRIFT_ENVIRONMENT_SKY;
    return matters ? drift_vec4_from(drift_vec3_negate(lighting->sun->light.direction), 1)
                   : as_at_noon;
}

static bool same_source(const drift_probe_source *a, const drift_probe_source *b)
{
    const drift_vec3 moved =
        drift_vec3_subtract(drift_vec4_xyz(a->toward_sun), drift_vec4_xyz(b->toward_sun));
    return a->filled == b->filled && a->type == b->type && a->panorama.slot == b->panorama.slot &&
           a->panorama.generation == b->panorama.generation && a->toward_sun.w == b->toward_sun.w &&
           drift_vec3_length(moved) < SUN_STEP;
}

static float sample_count(drift_environment_type type, uint32_t level)
{
    // The sky and studio are smooth, where a panorama may hold a sun.
    static const float smooth[PROBE_SPECULAR_LEVELS + 1] = {1, 4, 64, 256, 512, 1024};
    static const float sharp[PROBE_SPECULAR_LEVELS + 1] = {1, 32, 128, 512, 1024, 2048};
    if (type == DRIFT_ENVIRONMENT_UNIFORM) {
        return 1;
    }
    return type == DRIFT_ENVIRONMENT_PANORAMA ? sharp[level] : smooth[level];
}

void drift_add_prefilter_passes(drift_frame_plan *frame, drift_environment_type type,
                                drift_graph_texture panorama, uint32_t layer)
{
    drift_renderer *renderer = frame->renderer;
    for (uint32_t level = 0; level <= PROBE_SPECULAR_LEVELS; ++level) {
        const double roughness =
            drift_pow(level / (PROBE_SPECULAR_LEVELS - 1.0), PROBE_ROUGHNESS_CURVE);
        const environment_uniforms values = {
            .toward_sun = toward_sun(&frame->lighting),
            .probe = {(float)(PROBE_SIDE >> level),
                      level < PROBE_SPECULAR_LEVELS ? (float)roughness : -1,
                      sample_count(type, level), 0},
        };
        const drift_screen_draw draw = {
            .renderer = renderer,
            .pipeline = renderer->pipelines.prefilters[type],
            .uniforms = drift_push_uniforms(renderer, &values, sizeof(values)),
            .sampler = renderer->samplers.panorama,
        };
        drift_add_screen_pass((drift_graph_pass){.label = "probe",
                                                 .color = frame->probe,
                                                 .level = level,
                                                 .layer = layer,
                                                 .reads = {panorama}},
                              draw);
    }
}

void drift_add_environment_passes(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    frame->probe = drift_graph_import(&renderer->graph, renderer->probe);
    if (!renderer->probe_source.filled) {
        drift_add_screen_pass(
            (drift_graph_pass){.label = "lookup",
                               .color = drift_graph_import(&renderer->graph, renderer->lookup),
                               .layer = LOOKUP_SPLIT_SUM},
            (drift_screen_draw){.renderer = renderer, .pipeline = renderer->pipelines.lookup});
    }
    const drift_probe_source source = {frame->lighting.environment_type, frame->lighting.panorama,
                                       toward_sun(&frame->lighting), true};
    if (!same_source(&source, &renderer->probe_source)) {
        drift_add_prefilter_passes(frame, source.type,
                                   drift_graph_import(&renderer->graph, source.panorama), 0);
        renderer->probe_source = source;
    }
}

drift_screen_draw drift_background_draw(const drift_frame_plan *frame, const drift_camera *camera,
                                        const view_uniforms *sight)
{
    drift_renderer *renderer = frame->renderer;
    const drift_lighting *lighting = &frame->lighting;
    // An orthographic view's rays are parallel, and would all show one colour.
    const float spread = camera->orthographic ? 0.5f / camera->half_size.y : 1;
    const drift_vec3 middle = camera->orthographic ? camera->forward : drift_camera_middle(camera);
    const environment_uniforms values = {
        .toward_sun = toward_sun(lighting),
        .color = drift_vec4_from(
            drift_vec3_scale(lighting->environment_nits, lighting->pre_exposure), 0),
        .ray_axes =
            {
                drift_vec4_from(drift_vec3_scale(camera->right, camera->half_size.x * spread), 0),
                drift_vec4_from(drift_vec3_scale(camera->up, camera->half_size.y * spread), 0),
                drift_vec4_from(middle, 0),
            },
        .probe.w = sight->purpose == SIGHT_VIEW,
        .eye = sight->eye,
        .mirror_plane = sight->mirror_plane,
        .fog = sight->fog,
    };
    return (drift_screen_draw){
        .renderer = renderer,
        .pipeline = renderer->pipelines.backgrounds[lighting->environment_type],
        .uniforms = drift_push_uniforms(renderer, &values, sizeof(values)),
        .sampler = renderer->samplers.panorama,
    };
}
