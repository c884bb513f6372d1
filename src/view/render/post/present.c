// From a view's picture, through its lens, to its target.
#include "view/render/post/post.h"

#define DITHER_LEVELS (1.0f / 255)
#define MIDDLE_GREY 0.18
#define SCRGB_NITS 80.0f

enum {
    GRAIN_SEEDS = 8191
};

// The curve passes through mid grey, whether that falls on its toe or on its straight part.
static void describe_film(const drift_lens *lens, present_values *values)
{
    const double slope = lens->film_slope;
    const double toe_top = 1 - lens->film_toe;
    const double toe_height = toe_top + lens->film_black_clip;
    const double grey_to_toe =
        toe_top < MIDDLE_GREY
            ? toe_top - MIDDLE_GREY
            : toe_height / 2 *
                  drift_log(2 * toe_height / (MIDDLE_GREY + lens->film_black_clip) - 1);
    const double toe_start = drift_log(MIDDLE_GREY) / drift_log(10) + grey_to_toe / slope;
    values->film_slope = lens->film_slope;
    values->film_black_clip = lens->film_black_clip;
    values->film_white_clip = lens->film_white_clip;
    values->toe_height = (float)toe_height;
    values->toe_start = (float)toe_start;
    values->film_start = (float)(toe_start - toe_top / slope);
    values->shoulder_height = 1 + lens->film_white_clip - lens->film_shoulder;
    values->shoulder_start = values->film_start + lens->film_shoulder / lens->film_slope;
}

static drift_graph_texture grade_of(const drift_view_plan *view)
{
    drift_renderer *renderer = view->frame->renderer;
    const drift_texture_entry *entry = drift_texture_find(renderer, view->desc->grade);
    if (entry && entry->grade) {
        return drift_graph_import(&renderer->graph, entry->texture);
    }
    if (view->desc->grade.generation) {
        DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_GRADE,
                        "a view is not graded: its grade must be a live texture of "
                        "drift_texture_create_grade()");
    }
    return (drift_graph_texture){0};
}

static void add_blurs(drift_view_plan *view)
{
    const drift_lens *lens = &view->desc->lens;
    if (lens->focus_blur > 0) {
        drift_add_focus_passes(view);
    }
    if (lens->motion_blur > 0 && lens->motion_blur_limit > 0) {
        drift_add_motion_blur_passes(view);
    }
    if (lens->speed_blur > 0) {
        drift_add_speed_blur_pass(view);
    }
}

// Adds the passes that its last one reads, and says what that is to do with them.
static void add_effects(drift_view_plan *view, drift_graph_pass *pass, present_values *values)
{
    const drift_frame_plan *frame = view->frame;
    const drift_render_settings *settings = &frame->renderer->settings;
    const drift_lens *lens = &view->desc->lens;
    drift_add_screen_shader_passes(view);
    if (settings->lens_effects) {
        add_blurs(view);
        values->local_exposure = lens->local_exposure;
        values->vignette = lens->vignette;
        values->fringe = lens->fringe;
        values->fringe_start = lens->fringe_start;
        values->grain = lens->grain;
        values->grain_seed =
            (float)(drift_hash_bytes(&frame->desc->time, sizeof(double), 0) % GRAIN_SEEDS);
    }
    values->bloom = settings->bloom ? lens->bloom_strength : 0;
    if (values->bloom > 0) {
        pass->reads[1] = drift_add_bloom_passes(view);
    }
    if (values->local_exposure > 0) {
        pass->reads[2] = drift_add_local_exposure_passes(view);
    }
    pass->reads[DRIFT_READ_CORRECTION] = view->correction;
    pass->reads[DRIFT_READ_TABLE] = grade_of(view);
    values->exposure = view->exposure;
    values->grade = pass->reads[DRIFT_READ_TABLE].id ? lens->grade_strength : 0;
    values->veil = drift_color_for_display(lens->veil);
    values->dither = settings->dither ? DITHER_LEVELS : 0;
    values->headroom = frame->high_range ? settings->peak_white / settings->paper_white - 1 : 0;
    describe_film(lens, values);
}

static bool needs_lens(const present_values *values)
{
    return values->see_through + values->bloom + values->local_exposure + values->vignette +
               values->grade + values->fringe + values->grain + values->headroom + values->veil.w >
           0;
}

static void describe_radiance(const drift_frame_plan *frame, drift_graph_pass *pass,
                              present_values *values)
{
    drift_renderer *renderer = frame->renderer;
    values->exposure.scale = 1 / frame->lighting.pre_exposure;
    if (frame->desc->capture == DRIFT_CAPTURE_SHADOWS) {
        values->shadow_side = frame->sun_casts ? 2 * (float)renderer->settings.shadow_size : 1;
        pass->reads[DRIFT_READ_DEPTH] = drift_graph_import(
            &renderer->graph, frame->sun_casts ? renderer->shadows.atlas : renderer->blank_depth);
    }
}

void drift_add_lens_passes(drift_view_plan *view)
{
    const drift_frame_plan *frame = view->frame;
    const drift_post *post = &frame->renderer->post;
    const drift_gpu_rectangle place = view->rectangle;
    const bool to_texture = view->desc->target.generation;
    drift_graph_pass pass = {.label = "present", .color = view->target};
    present_values values = {
        .stretched = view->size.width != place.width || view->size.height != place.height,
        .see_through = view->desc->see_through,
        .aspect = (float)place.width / (float)place.height,
    };
    drift_post_draw draw = {post->effects[DRIFT_EFFECT_TO_RADIANCE], &values, sizeof(values),
                            place};
    if (drift_view_gives_radiance(view)) {
        describe_radiance(frame, &pass, &values);
    } else {
        add_effects(view, &pass, &values);
        draw.pipeline = to_texture ? post->effects[DRIFT_EFFECT_TO_TEXTURE]
                                   : post->presents[frame->output][needs_lens(&values)];
    }
    const drift_gpu_texture_desc target =
        drift_graph_describe(&frame->renderer->graph, view->target);
    pass.covers =
        place.width == target.width && place.height == target.height && !needs_lens(&values);
    pass.reads[0] = values.shadow_side > 0 ? (drift_graph_texture){0} : view->picture;
    drift_add_post_pass(frame->renderer, pass, draw);
}

bool drift_add_display_pass(const drift_frame_plan *frame, drift_graph_texture target,
                            drift_error *error)
{
    drift_renderer *renderer = frame->renderer;
    const bool captured = frame->desc->capture == DRIFT_CAPTURE_HIGH_RANGE;
    const drift_effect effect = captured ? DRIFT_EFFECT_TO_NITS : DRIFT_EFFECT_TO_DISPLAY;
    if (!drift_post_use_effects(renderer, effect, effect, error)) {
        return false;
    }
    const exposure_values values = {.scale = renderer->settings.paper_white /
                                             (captured ? 1 : SCRGB_NITS)};
    drift_add_effect_to(renderer, effect, (drift_graph_pass){.color = target},
                        &(drift_effect_call){.reads = {frame->target}, DRIFT_VALUES(values)});
    return true;
}
