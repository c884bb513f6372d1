// Describes the lit scene, for a view, a mirror or a probe alike.
#include "view/render/frame.h"

#define LAYER_LIFT 0.25f     // in pixels' slopes, which is more than any GPU's rounding of corners
#define COARSEST_SIGHT 0.25f // beside a view

enum {
    TAPS_IN_A_MIRROR = 6
};

void drift_describe_origin(view_uniforms *uniforms, drift_dvec3 origin)
{
    drift_cell_position place = {0};
    drift_split_position(origin, &place);
    uniforms->origin_cell = place.cell;
    uniforms->origin_offset = drift_vec4_from(place.offset, 0);
}

uint32_t drift_take_texels(drift_frame_plan *frame, uint32_t count)
{
    const uint32_t first = frame->next_texel;
    frame->next_texel += (count + MATERIAL_TEXELS - 1) / MATERIAL_TEXELS * MATERIAL_TEXELS;
    drift_data_texture_reserve(&frame->renderer->shading_data, frame->next_texel);
    return first;
}

void drift_vantage_start_volumes(drift_vantage *vantage)
{
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < DRIFT_VOLUME_DECAL; ++kind) {
        count += vantage->frame->renderer->reflections.volumes[kind].count;
    }
    vantage->uniforms.first_volume =
        (int32_t)drift_take_texels(vantage->frame, count * VOLUME_TEXELS);
}

drift_vantage drift_vantage_make(drift_frame_plan *frame, drift_dvec3 origin)
{
    const drift_render_settings *settings = &frame->renderer->settings;
    const drift_lighting *lighting = &frame->lighting;
    const float exposure =
        settings->exposure > 0 ? settings->exposure : lighting->expected_exposure;
    const drift_gpu_texture_desc atlas =
        drift_gpu_texture_describe(frame->renderer->gpu, frame->renderer->shadows.atlas);
    drift_vantage vantage = {
        frame,
        origin,
        {
            .has_reflections = settings->reflections,
            .exposure = lighting->pre_exposure,
            .unlit_exposure = lighting->pre_exposure / exposure,
            .screen_roughness = settings->screen_roughness,
            .environment = drift_vec4_from(
                drift_vec3_scale(lighting->environment_nits, lighting->pre_exposure), 0),
            .first_ambient = (int32_t)frame->first_ambient,
            .shadow_taps = (int32_t)settings->shadow_taps,
            .atlas_texel_x = 1 / drift_max((float)atlas.width, 1),
            .atlas_texel_y = 1 / drift_max((float)atlas.height, 1),
            .pane_scale = frame->has_panes ? drift_pane_scale(frame->renderer) : 0,
            .glass_layer = -1,
            .skin_layer = -1,
            .fog = drift_describe_fog(frame, origin),
        },
    };
    drift_describe_origin(&vantage.uniforms, origin);
    drift_describe_surfaces(frame, &vantage.uniforms);
    drift_describe_sun(frame, &vantage.uniforms);
    drift_vantage_start_volumes(&vantage);
    return vantage;
}

// Clip space's z, for a step of a pixel's width toward the eye.
static float lift_of_a_pixel(const drift_camera *camera, float rows)
{
    const drift_vec4 way = camera->orthographic
                               ? drift_vec4_from(drift_vec3_negate(camera->forward), 0)
                               : (drift_vec4){0, 0, 0, 1};
    return drift_mat4_apply(&camera->clip_from_world, way).z * 2 * camera->half_size.y / rows;
}

static uint32_t push_blending(drift_renderer *renderer, view_uniforms uniforms, int32_t blending)
{
    uniforms.blending = blending;
    return drift_push_uniforms(renderer, &uniforms, sizeof(uniforms));
}

drift_sight drift_sight_make(const drift_vantage *vantage, const drift_camera *camera,
                             int32_t purpose, const drift_visible *visible)
{
    drift_frame_plan *frame = vantage->frame;
    const float rows = (float)(camera->rows ? camera->rows : frame->height) *
                       (purpose == SIGHT_VIEW ? 1 : COARSEST_SIGHT);
    view_uniforms uniforms = vantage->uniforms;
    uniforms.clip_from_world =
        drift_matrix_from_origin(&camera->clip_from_world, camera->eye, vantage->origin);
    uniforms.eye = drift_vec4_from(drift_dvec3_difference(camera->eye, vantage->origin), 0);
    uniforms.forward_is_orthographic = drift_vec4_from(camera->forward, camera->orthographic);
    uniforms.layer_lift = LAYER_LIFT * lift_of_a_pixel(camera, rows);
    uniforms.purpose = purpose;
    if (purpose == SIGHT_VIEW || purpose == SIGHT_SKIN) {
        uniforms.model_zoom = camera->model_zoom;
    } else {
        // A reflection is filtered or dim, so its penumbrae hardly show.
        const uint32_t most = purpose == SIGHT_MIRROR ? TAPS_IN_A_MIRROR : 1;
        uniforms.shadow_taps = (int32_t)drift_min_u32(uniforms.shadow_taps, most);
    }
    drift_sight sight = {
        .purpose = purpose,
        .visible = visible ? *visible : drift_find_visible(frame, camera),
        .uniforms = push_blending(frame->renderer, uniforms, BLEND_OVER),
        .background = drift_background_draw(frame, camera, &uniforms),
    };
    if (purpose == SIGHT_VIEW &&
        frame->renderer->settings.transparency == DRIFT_TRANSPARENCY_WEIGHTED) {
        sight.light_sum_uniforms = push_blending(frame->renderer, uniforms, BLEND_SUM_LIGHT);
        sight.cover_sum_uniforms = push_blending(frame->renderer, uniforms, BLEND_SUM_COVER);
    }
    return sight;
}
