// Bakes reflection probes: six faces, unfolded into a panorama, and filtered as the sky's is.
#include "view/render/frame.h"

enum {
    SMALLEST_PANORAMA = 4, // texels high
};

static void add_face(const drift_vantage *vantage, const drift_volume *volume, drift_bake *bake)
{
    drift_frame_plan *frame = vantage->frame;
    drift_renderer *renderer = frame->renderer;
    const uint32_t side = renderer->settings.probe_size;
    drift_sight *sight = DRIFT_ARENA_NEW(&renderer->scratch, drift_sight, 1);
    const drift_camera camera = drift_bake_camera(drift_probe_eye(volume), bake->next);
    *sight = drift_sight_make(vantage, &camera, SIGHT_REFLECTION, NULL);
    const drift_graph_texture face = drift_add_sight_passes(
        (drift_sight_passes){"probe faces", frame, sight, 1, .width = side, .height = side});

    const resample_uniforms values = {.gain =
                                          1 / (frame->lighting.pre_exposure * bake->sweep_nits)};
    drift_screen_draw copy =
        drift_screen_draw_make(renderer, renderer->pipelines.resample, &values, sizeof(values));
    copy.viewport = drift_cube_cell((drift_gpu_rectangle){0, 0, side, side}, bake->next);
    drift_add_screen_pass(
        (drift_graph_pass){.label = "probe",
                           .color = drift_graph_keep(&renderer->graph, bake->faces),
                           .reads = {face}},
        copy);
    renderer->stats.probe_faces_drawn += 1;
}

static void filter_faces(drift_frame_plan *frame, const drift_volume *volume, drift_bake *bake)
{
    drift_renderer *renderer = frame->renderer;
    drift_graph *graph = &renderer->graph;
    const uint32_t side = renderer->settings.probe_size;
    drift_gpu_texture_desc desc = {"probe panorama", DRIFT_SCENE_FORMAT, .width = 4 * side,
                                   .height = 2 * side};
    const drift_graph_texture unfolded = drift_graph_create(graph, desc);
    drift_add_screen_pass(
        (drift_graph_pass){
            .label = "probe", .color = unfolded, .reads = {drift_graph_import(graph, bake->faces)}},
        (drift_screen_draw){.renderer = renderer, .pipeline = renderer->pipelines.unfold});
    while (desc.height >> desc.levels >= SMALLEST_PANORAMA) {
        desc.levels += 1;
    }
    const drift_graph_texture panorama = drift_graph_create(graph, desc);
    drift_add_mip_passes(renderer, "probe", unfolded, panorama, desc, 0);
    drift_add_prefilter_passes(frame, DRIFT_ENVIRONMENT_PANORAMA, panorama, volume->bake + 1);
    bake->unit_nits = bake->sweep_nits;
    bake->shown = true;
}

static void show_panorama(drift_frame_plan *frame, const drift_volume *volume, drift_bake *bake)
{
    drift_renderer *renderer = frame->renderer;
    const drift_texture_entry *texture = drift_texture_find(renderer, volume->panorama);
    if (texture && !bake->shown) {
        drift_add_prefilter_passes(frame, DRIFT_ENVIRONMENT_PANORAMA,
                                   drift_graph_import(&renderer->graph, texture->texture),
                                   volume->bake + 1);
        bake->unit_nits = texture->scale;
        bake->shown = true;
    }
}

bool drift_bake_probe(drift_frame_plan *frame, const drift_volume *volume, drift_error *error)
{
    drift_renderer *renderer = frame->renderer;
    drift_bake *bake = &renderer->reflections.bakes.items[volume->bake];
    const drift_reflection_probe *probe = &volume->probe;
    if (volume->panorama.generation) {
        show_panorama(frame, volume, bake);
        return true;
    }
    // It must show the bounced light too.
    const bool outdated =
        bake->outdated || bake->grids_settled != renderer->reflections.grids_settled;
    if (bake->next == 0 && !outdated && !probe->live) {
        return true;
    }
    const uint32_t side = renderer->settings.probe_size;
    const bool at_once = probe->faces_per_frame == 0 && !(probe->live && bake->shown);
    if (at_once || drift_gpu_texture_describe(renderer->gpu, bake->faces).width != 3 * side) {
        bake->next = 0;
    }
    if (!drift_bake_texture(renderer->gpu, &bake->faces, 3 * side, 2 * side, error)) {
        return false;
    }
    if (bake->next == 0) {
        bake->outdated = false;
        bake->sweep_nits = 1 / frame->lighting.pre_exposure;
        bake->grids_settled = renderer->reflections.grids_settled;
    }
    const uint32_t faces = at_once ? DRIFT_CUBE_FACES : drift_max_u32(probe->faces_per_frame, 1);
    drift_vantage vantage = drift_bake_vantage(frame, volume, at_once);
    drift_vantage_add_baked(&vantage, DRIFT_VOLUME_GRID);
    for (uint32_t i = 0; i < faces && bake->next < DRIFT_CUBE_FACES; ++i, ++bake->next) {
        add_face(&vantage, volume, bake);
    }
    if (bake->next == DRIFT_CUBE_FACES) {
        filter_faces(frame, volume, bake);
        bake->next = 0;
    }
    return true;
}
