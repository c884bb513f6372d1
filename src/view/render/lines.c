#include "view/render/frame.h"

// Lines are cut a little outside the view, so that their width never shows the cut.
#define VIEW_MARGIN 1.1f

typedef struct line_draw {
    drift_screen_draw screen;
    uint32_t first, count;
} line_draw;

void drift_lines_start(drift_renderer *renderer)
{
    renderer->lines.buffer = (drift_frame_buffer){.label = "lines", .usage = DRIFT_BUFFER_VERTEX};
}

void drift_lines_release(drift_renderer *renderer)
{
    drift_gpu_buffer_destroy(renderer->gpu, renderer->lines.buffer.buffer);
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->lines.given);
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->lines.strokes);
}

drift_line drift_line_defaults(void)
{
    return (drift_line){.color = {1, 1, 1, 1}, .width = 1.5f, .hidden = 0.2f};
}

void drift_render_line(drift_renderer *renderer, const drift_line *line)
{
    if (line->width > 0 && drift_vec3_finite(drift_dvec3_difference(line->end, line->start))) {
        DRIFT_ARRAY_PUSH(renderer->allocator, &renderer->lines.given, *line);
    }
}

// Cuts a line, given from the eye, to what is inside the planes. False if nothing is.
static bool clip(const drift_camera *camera, drift_vec3 ends[2])
{
    for (uint32_t i = 0; i < DRIFT_FRUSTUM_PLANES; ++i) {
        const drift_vec3 normal = drift_vec4_xyz(camera->planes[i]);
        const float first = drift_vec3_dot(normal, ends[0]) + camera->planes[i].w;
        const float second = drift_vec3_dot(normal, ends[1]) + camera->planes[i].w;
        if (first < 0 && second < 0) {
            return false;
        }
        if (first < 0 || second < 0) {
            ends[second < 0] = drift_vec3_lerp(ends[0], ends[1], first / (first - second));
        }
    }
    return true;
}

static drift_vec3 project(const drift_view_plan *view, drift_vec3 point)
{
    const drift_vec4 at =
        drift_mat4_apply(&view->camera.clip_from_world, drift_vec4_from(point, 1));
    // Rounding may leave a long line's cut end short of the near plane.
    const float w = view->camera.orthographic ? 1 : drift_max(at.w, view->camera.near_distance);
    return drift_vec3_make((1 + at.x / w) / 2 * (float)view->rectangle.width,
                           (1 - at.y / w) / 2 * (float)view->rectangle.height, at.z / w);
}

static void add_strokes(const drift_view_plan *view)
{
    drift_renderer *renderer = view->frame->renderer;
    drift_lines *lines = &renderer->lines;
    drift_camera wider = view->camera;
    drift_camera_widen(&wider, VIEW_MARGIN);
    // Room for all, so that turning the view allocates nothing.
    DRIFT_ARRAY_RESERVE(renderer->allocator, &lines->strokes,
                        (size_t)lines->given.capacity * view->frame->desc->view_count);
    for (uint32_t i = 0; i < lines->given.count; ++i) {
        const drift_line *line = &lines->given.items[i];
        drift_vec3 ends[] = {drift_dvec3_difference(line->start, wider.eye),
                             drift_dvec3_difference(line->end, wider.eye)};
        if (clip(&wider, ends)) {
            lines->strokes.items[lines->strokes.count++] = (drift_stroke){
                project(view, ends[0]), line->width, project(view, ends[1]),
                drift_clamp(line->hidden, 0, 1), drift_color_for_display(line->color)};
        }
    }
}

static void record(void *user, const drift_graph_pass *pass)
{
    const line_draw *draw = user;
    drift_renderer *renderer = draw->screen.renderer;
    drift_screen_bind(&draw->screen, drift_graph_find(&renderer->graph, pass->reads[0]),
                      (drift_gpu_texture){0});
    drift_gpu_set_stream(renderer->gpu, 0, renderer->lines.buffer.buffer,
                         draw->first * sizeof(drift_stroke));
    drift_gpu_draw(renderer->gpu, 0, DRIFT_QUAD_VERTICES, draw->count);
}

void drift_add_line_pass(const drift_view_plan *view)
{
    const drift_frame_plan *frame = view->frame;
    drift_renderer *renderer = frame->renderer;
    const uint32_t first = renderer->lines.strokes.count;
    if (frame->output != DRIFT_OUTPUT_RADIANCE && !view->desc->target.generation) {
        add_strokes(view);
    }
    if (renderer->lines.strokes.count == first) {
        return;
    }
    const drift_camera *camera = &view->camera;
    const line_uniforms values = {
        .ahead = drift_distance_from_depth(camera),
        .view = {(float)view->rectangle.width, (float)view->rectangle.height,
                 2 * camera->half_size.y / (float)view->rectangle.height, camera->orthographic}};
    line_draw *draw = DRIFT_ARENA_NEW(&renderer->scratch, line_draw, 1);
    *draw = (line_draw){{.renderer = renderer,
                         .pipeline = renderer->pipelines.lines[frame->output],
                         .uniforms = drift_push_uniforms(renderer, &values, sizeof(values)),
                         .sampler = renderer->samplers.nearest,
                         .viewport = view->rectangle},
                        first,
                        renderer->lines.strokes.count - first};
    drift_graph_add(&renderer->graph, &(drift_graph_pass){.label = "lines",
                                                          .color = frame->target,
                                                          .reads = {view->prepass},
                                                          .record = record,
                                                          .user = draw});
}

bool drift_lines_upload(drift_renderer *renderer, drift_error *error)
{
    drift_lines *lines = &renderer->lines;
    const size_t stroke = sizeof(drift_stroke);
    return lines->strokes.capacity == 0 ||
           drift_frame_buffer_upload(&lines->buffer, renderer->gpu, lines->strokes.items,
                                     lines->strokes.count * stroke,
                                     lines->strokes.capacity * stroke, error);
}
