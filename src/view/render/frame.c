// One frame, from its description to the GPU.
#include "view/render/post/post.h"

#define MILLISECONDS_A_SECOND 1000

drift_frame drift_frame_defaults(void)
{
    return (drift_frame){.environment = drift_environment_defaults(), .seconds = 1.0f / 60};
}

static bool check_environment(const drift_renderer *renderer, const drift_environment *environment,
                              drift_error *error)
{
    const drift_vec3 color = environment->color;
    if (environment->type > DRIFT_ENVIRONMENT_NONE || !drift_vec3_finite(color) || color.x < 0 ||
        color.y < 0 || color.z < 0) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "frame.environment needs a known type, and a finite colour that is not negative");
    }
    const drift_texture_entry *texture = drift_texture_find(renderer, environment->panorama);
    if (environment->type == DRIFT_ENVIRONMENT_PANORAMA && !(texture && texture->panorama)) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "frame.environment.panorama must be a live texture made of an RGBA32F image");
    }
    return true;
}

static bool check_frame(const drift_renderer *renderer, const drift_frame *frame,
                        drift_error *error)
{
    const drift_gpu_info info = drift_gpu_get_info(renderer->gpu);
    const bool needs_size = frame->capture != DRIFT_CAPTURE_NONE ||
                            info.window_format == DRIFT_FORMAT_NONE || frame->width > 0 ||
                            frame->height > 0;
    if (needs_size && (frame->width == 0 || frame->height == 0)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a frame that is captured, or has no window, needs a width and a height");
    }
    if (drift_max_u32(frame->width, frame->height) > info.max_texture_side) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a %ux%u picture is too large: this GPU draws at most %u pixels a side",
                          frame->width, frame->height, info.max_texture_side);
    }
    if (!(frame->seconds >= 0)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "frame.seconds must be at least 0");
    }
    if (frame->focus && !drift_dvec3_finite(*frame->focus)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "frame.focus is not finite");
    }
    if (frame->capture > DRIFT_CAPTURE_HIGH_RANGE) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "frame.capture is not a drift_capture");
    }
    if (frame->view_count > 0 && !frame->views) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "frame.views is NULL, but view_count is %u",
                          frame->view_count);
    }
    for (uint32_t i = 0; i < frame->view_count; ++i) {
        const drift_view *view = &frame->views[i];
        if (!drift_view_check(view, error)) {
            return false;
        }
        if (view->target.generation &&
            !drift_texture_get_target(renderer, view->target).generation) {
            return drift_fail(
                error, DRIFT_ERROR_ARGUMENT,
                "view.target must be a live texture of drift_texture_create_target()");
        }
    }
    return check_environment(renderer, &frame->environment, error);
}

static drift_gpu_texture off_screen_target(drift_frame_plan *frame, drift_error *error)
{
    drift_renderer *renderer = frame->renderer;
    const bool floats = frame->desc->capture > DRIFT_CAPTURE_PICTURE;
    const drift_gpu_texture_desc wanted = {
        "frame", floats ? DRIFT_FORMAT_RGBA32F : DRIFT_FORMAT_RGBA8, frame->desc->width,
        frame->desc->height, .usage = DRIFT_TEXTURE_TARGET};
    drift_fit_texture(renderer->gpu, &renderer->off_screen, wanted, error);
    return renderer->off_screen;
}

// Room for the most that could be seen, so that turning round never allocates.
static void take_room(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    drift_arena *scratch = &renderer->scratch;
    const size_t items = renderer->objects.items.capacity;
    const size_t lights = renderer->lights.bounds.capacity;
    const size_t most = items > lights ? items : lights;
    frame->keys = drift_arena_take_raw(scratch, most, sizeof(*frame->keys));
    frame->spare_keys = drift_arena_take_raw(scratch, most, sizeof(*frame->keys));
    frame->blended_keys = drift_arena_take_raw(scratch, items, sizeof(*frame->keys));
    frame->chosen_lights = drift_arena_take_raw(scratch, lights, sizeof(*frame->chosen_lights));
    frame->lamp_maps = DRIFT_ARENA_NEW(scratch, uint8_t, lights);
    const size_t lists = 2 + CASCADE_COUNT + frame->has_skin + frame->has_panes +
                         renderer->reflections.volumes[DRIFT_VOLUME_MIRROR].count +
                         (frame->lighting.casting_lamps > 0 ? DRIFT_CUBE_FACES : 0);
    DRIFT_ARRAY_RESERVE(renderer->allocator, &renderer->instances,
                        frame->view_count * lists * items);
}

// Grids come first, so that probes reflect their light.
static bool bake(drift_frame_plan *frame, drift_error *error)
{
    const drift_reflections *reflections = &frame->renderer->reflections;
    bool baked = true;
    for (uint32_t i = 0; baked && i < reflections->volumes[DRIFT_VOLUME_GRID].count; ++i) {
        baked = drift_bake_grid(frame, &reflections->volumes[DRIFT_VOLUME_GRID].items[i], error);
    }
    for (uint32_t i = 0; baked && i < reflections->volumes[DRIFT_VOLUME_PROBE].count; ++i) {
        baked = drift_bake_probe(frame, &reflections->volumes[DRIFT_VOLUME_PROBE].items[i], error);
    }
    return baked;
}

// All that the frame's views share.
static bool prepare_light(drift_frame_plan *frame, drift_error *error)
{
    drift_renderer *renderer = frame->renderer;
    frame->lighting = drift_lighting_make(renderer, frame->desc);
    frame->sun_casts =
        renderer->settings.shadows && frame->lighting.sun && frame->lighting.sun->light.shadows;
    frame->shadows_at_once = frame->cut;
    frame->next_texel = renderer->materials.generations.count * MATERIAL_TEXELS;
    renderer->stats.lights = renderer->lights.placed.count;
    frame->wind_key = drift_hash_bytes(&renderer->weather, offsetof(drift_weather, wetness), 0);
    frame->time_key = drift_hash_bytes(&frame->desc->time, sizeof(frame->desc->time), 0);
    drift_resolve_items(frame);
    drift_choose_volumes(frame);
    take_room(frame);
    drift_write_annexes(frame);
    drift_write_dials(frame);
    drift_write_ambients(frame);
    if (!drift_use_features(frame, error) || !drift_claim_bakes(frame, error) ||
        !drift_shadows_begin(frame, error)) {
        return false;
    }
    drift_add_environment_passes(frame);
    if (!bake(frame, error)) {
        return false;
    }
    drift_lamp_maps_assign(frame, NULL);
    return true;
}

static bool plan_views(drift_frame_plan *frame, drift_error *error)
{
    drift_prepare_passes(frame);
    drift_place_views(frame);
    if (!prepare_light(frame, error)) {
        return false;
    }
    for (uint32_t i = 0; i < frame->view_count; ++i) {
        drift_view_plan *view = &frame->views[i];
        if (!drift_add_scene_passes(view, error)) {
            return false;
        }
        drift_add_lens_passes(view);
        drift_add_line_pass(view);
        drift_remember_view(view);
    }
    drift_add_picture_passes(frame);
    drift_renderer *renderer = frame->renderer;
    DRIFT_ARRAY_RESERVE(renderer->allocator, &renderer->uniforms,
                        renderer->uniforms.count + frame->spare_uniforms);
    return true;
}

static bool plan_frame(drift_frame_plan *frame, drift_graph_texture target, drift_error *error)
{
    drift_renderer *renderer = frame->renderer;
    const bool encodes_apart = frame->output == DRIFT_OUTPUT_HIGH_RANGE;
    const drift_gpu_texture_desc levels = {"high range", DRIFT_SCENE_FORMAT, .width = frame->width,
                                           .height = frame->height};
    frame->target = encodes_apart ? drift_graph_create(&renderer->graph, levels) : target;
    return drift_post_use_output(renderer, frame->output, error) && plan_views(frame, error) &&
           drift_add_overlay_pass(frame, error) &&
           (!encodes_apart || drift_add_display_pass(frame, target, error));
}

static bool upload_frame(drift_renderer *renderer, drift_error *error)
{
    drift_gpu *gpu = renderer->gpu;
    const size_t index = sizeof(*renderer->instances.items);
    return drift_lines_upload(renderer, error) && drift_lists_upload(renderer, error) &&
           drift_data_texture_upload(&renderer->objects.records, gpu, error) &&
           drift_data_texture_upload(&renderer->shading_data, gpu, error) &&
           drift_frame_buffer_upload(&renderer->uniform_buffer, gpu, renderer->uniforms.items,
                                     renderer->uniforms.count, renderer->uniforms.capacity,
                                     error) &&
           drift_frame_buffer_upload(&renderer->instance_buffer, gpu, renderer->instances.items,
                                     renderer->instances.count * index,
                                     renderer->instances.capacity * index, error);
}

static bool draw_to(drift_frame_plan *frame, drift_gpu_texture target, drift_error *error)
{
    drift_renderer *renderer = frame->renderer;
    const drift_gpu_texture_desc shape = drift_gpu_texture_describe(renderer->gpu, target);
    if (renderer->width != shape.width || renderer->height != shape.height) {
        renderer->graph.resized = renderer->graph.frame;
    }
    frame->width = renderer->width = shape.width;
    frame->height = renderer->height = shape.height;
    renderer->graph.plain = !renderer->settings.frame_graph;
    const bool planned = plan_frame(frame, drift_graph_import(&renderer->graph, target), error);
    bool drawn =
        planned && upload_frame(renderer, error) && drift_graph_run(&renderer->graph, error);
    if (!drawn) {
        renderer->probe_source.filled = false;
        drift_shadows_forget(&renderer->shadows);
        drift_bakes_forget(renderer);
    }
    if (drawn && frame->desc->capture != DRIFT_CAPTURE_NONE) {
        drift_gpu_readback_cancel(renderer->gpu, renderer->capture);
        renderer->capture = drift_gpu_read_texture(renderer->gpu, target, error);
        renderer->captured = shape;
        drawn = renderer->capture.generation;
    }
    return drawn;
}

static drift_output off_screen_output(drift_capture capture)
{
    return capture == DRIFT_CAPTURE_HIGH_RANGE ? DRIFT_OUTPUT_HIGH_RANGE
           : capture > DRIFT_CAPTURE_PICTURE   ? DRIFT_OUTPUT_RADIANCE
                                               : DRIFT_OUTPUT_PICTURE;
}

static bool draw_frame(drift_renderer *renderer, const drift_frame *desc, drift_error *error)
{
    const bool to_window = desc->width == 0;
    drift_frame_plan frame = {
        .renderer = renderer,
        .desc = desc,
        .output = to_window ? drift_usual_output(renderer->gpu) : off_screen_output(desc->capture),
        .high_range = to_window ? drift_gpu_get_info(renderer->gpu).range != DRIFT_DISPLAY_STANDARD
                                : desc->capture == DRIFT_CAPTURE_HIGH_RANGE,
    };
    drift_recodings_step(renderer);
    drift_gpu_begin_frame(renderer->gpu);
    const drift_gpu_texture target =
        to_window ? drift_gpu_window_texture(renderer->gpu) : off_screen_target(&frame, error);

    const double start = drift_clock_seconds();
    renderer->stats = (drift_render_stats){0};
    const bool drawn = target.generation ? draw_to(&frame, target, error) : to_window;
    renderer->stats.cpu_milliseconds = (drift_clock_seconds() - start) * MILLISECONDS_A_SECOND;

    drift_gpu_end_frame(renderer->gpu);
    if (renderer->frames == 0) {
        renderer->pipelines_before_play = drift_gpu_get_stats(renderer->gpu).pipelines_created;
    }
    if (target.generation) {
        renderer->frames += 1;
        drift_histories_age(renderer);
        drift_graph_reset(&renderer->graph);
        drift_group_cache_age(&renderer->groups, renderer->gpu);
    }
    return drawn;
}

bool drift_render_frame(drift_renderer *renderer, const drift_frame *frame, drift_error *error)
{
    const uint64_t frames_before = renderer->frames;
    const bool drawn = check_frame(renderer, frame, error) &&
                       drift_gpu_poll(renderer->gpu, error) != DRIFT_GPU_FAILED &&
                       draw_frame(renderer, frame, error);
    // It may have had a cut, which the next would know nothing of.
    if (!drawn || renderer->frames == frames_before) {
        drift_histories_forget(renderer);
    }
    renderer->objects.items.count = renderer->objects.slots.generations.count;
    renderer->lights.placed.count = renderer->lights.bounds.count = 0;
    renderer->lists.frame += 1;
    drift_rigs_end_frame(renderer);
    renderer->post.screen_shaders.count = 0;
    renderer->weather = (drift_weather){0};
    renderer->surface_dials = drift_surface_dials_defaults();
    drift_reflections_clear(&renderer->reflections);
    renderer->overlay.quads.count = 0;
    renderer->lines.given.count = 0;
    renderer->lines.strokes.count = 0;
    renderer->uniforms.count = 0;
    renderer->instances.count = 0;
    drift_arena_reset(&renderer->scratch);
    return drawn;
}

drift_gpu_progress drift_render_poll_capture(drift_renderer *renderer, drift_image *image)
{
    const drift_gpu_texture_desc *shape = &renderer->captured;
    const drift_image_format format =
        shape->format == DRIFT_FORMAT_RGBA32F ? DRIFT_IMAGE_RGBA32F : DRIFT_IMAGE_RGBA8;
    *image = (drift_image){0};
    if (!renderer->capture.generation ||
        !drift_image_create(image, renderer->allocator, shape->width, shape->height, format,
                            NULL)) {
        return DRIFT_GPU_FAILED;
    }
    const size_t size = (size_t)shape->width * shape->height * drift_gpu_format_size(shape->format);
    const drift_gpu_progress progress =
        drift_gpu_readback_poll(renderer->gpu, renderer->capture, image->pixels, size);
    if (progress != DRIFT_GPU_READY) {
        drift_image_release(image);
    }
    if (progress != DRIFT_GPU_PENDING) {
        renderer->capture = (drift_gpu_readback){0};
    }
    return progress;
}
