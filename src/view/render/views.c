// Where a frame's views lie, and at what size each is drawn.
#include "view/render/post/post.h"

#define PIXELS_A_MEGAPIXEL 1e6f

// In pixels. It may lie outside its target.
typedef struct span {
    double start, end;
} span;

static span span_of(float corner, float size, uint32_t whole)
{
    return (span){floorf(corner * (float)whole + 0.5f),
                  floorf((corner + size) * (float)whole + 0.5f)};
}

static span clipped(span given, uint32_t whole)
{
    const double start = given.start < 0 ? 0 : given.start;
    const double end = given.end > whole ? whole : given.end;
    return (span){start, end > start ? end : start};
}

static float length_of(span given)
{
    return (float)(given.end - given.start);
}

// In the whole's clip space, toward its end.
static float middle_within(span part, span whole)
{
    return (float)(part.start + part.end - whole.start - whole.end) / length_of(whole);
}

float drift_view_aspect(const drift_view *view, uint32_t width, uint32_t height)
{
    const float across = length_of(span_of(view->corner.x, view->size.x, width));
    const float down = length_of(span_of(view->corner.y, view->size.y, height));
    return view->aspect > 0 ? view->aspect : drift_max(across, 1) / drift_max(down, 1);
}

// Gives it a rectangle and a camera. False if none of it shows.
static bool frame_view(drift_view_plan *view, drift_gpu_texture_desc target)
{
    const drift_view *desc = view->desc;
    const span across = span_of(desc->corner.x, desc->size.x, target.width);
    const span down = span_of(desc->corner.y, desc->size.y, target.height);
    const span x = clipped(across, target.width);
    const span y = clipped(down, target.height);
    if (length_of(x) == 0 || length_of(y) == 0) {
        return false;
    }
    view->rectangle = (drift_gpu_rectangle){(uint32_t)x.start, (uint32_t)y.start,
                                            (uint32_t)length_of(x), (uint32_t)length_of(y)};
    const drift_camera whole =
        drift_camera_make(desc, drift_view_aspect(desc, target.width, target.height));
    view->camera = drift_camera_cropped(
        &whole, (drift_vec2){middle_within(x, across), -middle_within(y, down)},
        (drift_vec2){length_of(x) / length_of(across), length_of(y) / length_of(down)});
    return true;
}

// Of each side of the views that are drawn to the frame.
static float choose_scale(const drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    const drift_render_settings *settings = &renderer->settings;
    const float largest = (float)drift_gpu_get_info(renderer->gpu).max_texture_side /
                          (float)drift_max_u32(frame->width, frame->height);
    float scale = drift_min(settings->resolution / settings->upscale, largest);
    if (frame->desc->capture != DRIFT_CAPTURE_NONE) {
        return scale;
    }
    if (settings->pixel_budget > 0) {
        const float pixels = (float)frame->width * (float)frame->height;
        scale = drift_min(scale, sqrtf(settings->pixel_budget * PIXELS_A_MEGAPIXEL / pixels));
    }
    return scale * drift_govern(renderer, frame->desc);
}

static uint32_t scaled(uint32_t pixels, float scale)
{
    return drift_max_u32((uint32_t)((float)pixels * scale + 0.5f), 1);
}

static void place_view(drift_frame_plan *frame, uint32_t index, drift_graph_texture target,
                       float scale)
{
    drift_renderer *renderer = frame->renderer;
    drift_view_plan *view = &frame->views[frame->view_count];
    *view = (drift_view_plan){.frame = frame,
                              .desc = &frame->desc->views[index],
                              .index = index,
                              .history = &renderer->post.histories.items[index],
                              .target = target};
    if (!frame_view(view, drift_graph_describe(&renderer->graph, target))) {
        return;
    }
    const drift_size whole = {view->rectangle.width, view->rectangle.height};
    view->temporal =
        renderer->settings.antialias == DRIFT_ANTIALIAS_TAA && !view->desc->target.generation;
    view->drawn = (drift_size){scaled(whole.width, scale), scaled(whole.height, scale)};
    view->size = view->temporal ? whole : view->drawn;
    view->camera.rows = view->drawn.height;
    view->jittered = view->camera;
    if (view->temporal) {
        drift_jitter_view(view);
    }
    frame->cut |= view->desc->cut;
    frame->view_count += 1;
}

void drift_place_views(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    const drift_frame *desc = frame->desc;
    frame->views = DRIFT_ARENA_NEW(&renderer->scratch, drift_view_plan, desc->view_count);
    frame->cut = renderer->frames == 0;
    if (desc->view_count > renderer->post.histories.count) {
        DRIFT_ARRAY_RESIZE(renderer->allocator, &renderer->post.histories, desc->view_count);
    }
    for (uint32_t i = 0; i < desc->view_count; ++i) {
        const drift_gpu_texture texture = drift_texture_get_target(renderer, desc->views[i].target);
        if (texture.generation) {
            place_view(frame, i, drift_graph_keep(&renderer->graph, texture), 1);
        }
    }
    const uint32_t first_shown = frame->view_count;
    const float scale = choose_scale(frame);
    for (uint32_t i = 0; i < desc->view_count; ++i) {
        if (!desc->views[i].target.generation) {
            place_view(frame, i, frame->target, scale);
        }
    }
    if (frame->view_count > 0) {
        const uint32_t chief = first_shown < frame->view_count ? first_shown : 0;
        frame->focus = desc->focus ? *desc->focus : frame->views[chief].camera.eye;
        renderer->stats.drawn_width = frame->views[chief].drawn.width;
        renderer->stats.drawn_height = frame->views[chief].drawn.height;
    }
}
