// Draws the lit scene, for a view, a mirror or a probe alike.
#include "view/render/frame.h"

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
    for (uint32_t kind = 0; kind < DRIFT_VOLUME_KINDS; ++kind) {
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
            .glass_layer = -1,
            .fog = drift_describe_fog(frame, origin),
        },
    };
    drift_describe_origin(&vantage.uniforms, origin);
    drift_describe_sun(frame, &vantage.uniforms);
    drift_vantage_start_volumes(&vantage);
    return vantage;
}

drift_sight drift_sight_make(const drift_vantage *vantage, const drift_camera *camera,
                             int32_t purpose, const drift_visible *visible)
{
    view_uniforms uniforms = vantage->uniforms;
    uniforms.clip_from_world =
        drift_matrix_from_origin(&camera->clip_from_world, camera->eye, vantage->origin);
    uniforms.eye = drift_vec4_from(drift_dvec3_difference(camera->eye, vantage->origin), 0);
    uniforms.forward_is_orthographic = drift_vec4_from(camera->forward, camera->orthographic);
    uniforms.purpose = purpose;
    // A reflection is filtered or dim, so its penumbrae hardly show.
    if (purpose != SIGHT_VIEW) {
        const uint32_t most = purpose == SIGHT_MIRROR ? TAPS_IN_A_MIRROR : 1;
        uniforms.shadow_taps = (int32_t)drift_min_u32(uniforms.shadow_taps, most);
    }
    return (drift_sight){
        .purpose = purpose,
        .visible = visible ? *visible : drift_find_visible(vantage->frame, camera),
        .uniforms = drift_push_uniforms(vantage->frame->renderer, &uniforms, sizeof(uniforms)),
        .background = drift_background_draw(vantage->frame, camera, &uniforms),
    };
}

// Settles what is nearest first, so that each sample is lit once.
static void record_early_depth(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_sight_passes *passes = user;
    for (uint32_t i = 0; i < passes->count; ++i) {
        const drift_sight *sight = &passes->sights[i];
        drift_draw_depth(passes->frame, sight->visible.solid, sight->uniforms,
                         DRIFT_FOR_EARLY_DEPTH);
    }
}

static void draw_solid(const drift_frame_plan *frame, const drift_sight *sight)
{
    if (sight->purpose == SIGHT_GRID) {
        drift_draw_instances(frame, sight->visible.solid, DRIFT_FOR_INSIDES);
    }
    drift_draw_instances(frame, sight->visible.solid, DRIFT_FOR_LIGHT);
    drift_screen_bind(&sight->background, frame->lighting.panorama, (drift_gpu_texture){0});
    drift_gpu_draw(frame->renderer->gpu, 0, 3, 1);
}

static void draw_sights(const drift_sight_passes *passes, bool solid, bool blended)
{
    drift_renderer *renderer = passes->frame->renderer;
    const drift_gpu_group group =
        drift_view_group(renderer, true, drift_graph_find(&renderer->graph, passes->occlusion),
                         drift_graph_find(&renderer->graph, passes->reflections));
    for (const drift_sight *sight = passes->sights; sight < passes->sights + passes->count;
         ++sight) {
        if (sight->viewport.width > 0) {
            drift_gpu_set_viewport(renderer->gpu, sight->viewport);
        }
        if (solid) {
            drift_gpu_set_group(renderer->gpu, 0, group, sight->uniforms);
            draw_solid(passes->frame, sight);
        }
        // A blend would spoil the distances that a grid keeps in alpha.
        if (blended && sight->purpose != SIGHT_GRID) {
            drift_gpu_set_group(renderer->gpu, 0, group, sight->uniforms);
            drift_draw_instances(passes->frame, sight->visible.blended, DRIFT_FOR_LIGHT);
        }
    }
}

static void record_sights(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_sight_passes *passes = user;
    draw_sights(passes, true, !passes->glass.label);
}

static void record_glass(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    draw_sights(user, false, true);
}

drift_graph_texture drift_add_sight_passes(drift_sight_passes passes)
{
    drift_renderer *renderer = passes.frame->renderer;
    drift_graph *graph = &renderer->graph;
    drift_sight_passes *kept = DRIFT_ARENA_NEW(&renderer->scratch, drift_sight_passes, 1);
    *kept = passes;
    drift_gpu_texture_desc target = {"scene", DRIFT_SCENE_FORMAT, .width = passes.width,
                                     .height = passes.height};
    const drift_graph_texture picture = drift_graph_create(graph, target);
    drift_graph_pass pass = {
        .label = passes.label,
        .color = picture,
        .reads = {passes.occlusion, passes.reflections},
        .record = record_sights,
        .user = kept,
    };
    target.samples = renderer->pipelines.samples;
    if (target.samples > 1) {
        pass.color = drift_graph_create(graph, target);
        pass.resolve = picture;
    }
    target.format = DRIFT_DEPTH_FORMAT;
    pass.depth = drift_graph_create(graph, target);
    if (passes.early_depth) {
        drift_graph_add(graph, &(drift_graph_pass){.label = "early depth",
                                                   .depth = pass.depth,
                                                   .record = record_early_depth,
                                                   .user = kept});
    }
    drift_graph_add(graph, &pass);
    if (passes.glass.label) {
        pass.label = "glass";
        pass.record = record_glass;
        drift_add_mip_passes(renderer, pass.label, picture, passes.reflections, passes.glass,
                             passes.glass.layers - 1);
        drift_graph_add(graph, &pass);
    }
    return picture;
}
