// Depth of field, and the streaks of motion and of speed.
#include "view/render/post/post.h"

#define FOCUS_TAPS_A_TEXEL 0.4f // of a disc's area
#define SPEED_STREAK 0.2f       // at the corners, as a share of the picture's height

enum {
    FEWEST_FOCUS_TAPS = 32,
    MOST_FOCUS_TAPS = 160,
    SMALLEST_TILE = 8, // in pixels
    TILE_TAPS = 8,
    NEIGHBOUR_TAPS = 3,
};

// In a view that is seen through, alpha is cover, and all is metered alike.
static exposure_values correction_of(const drift_view_plan *view)
{
    return (exposure_values){1, .metered = view->desc->see_through ? 0 : view->exposure.metered};
}

void drift_add_focus_passes(drift_view_plan *view)
{
    drift_renderer *renderer = view->frame->renderer;
    const drift_lens *lens = &view->desc->lens;
    const float radius = lens->focus_blur * (float)view->size.height / 2;
    const focus_values values = {
        correction_of(view),
        drift_distance_from_depth(&view->camera),
        lens->focus_distance,
        lens->focus_range,
        radius,
        (int32_t)drift_clamp(FOCUS_TAPS_A_TEXEL * DRIFT_PIF * radius * radius, FEWEST_FOCUS_TAPS,
                             MOST_FOCUS_TAPS)};
    drift_effect_call call = {drift_half_of(view->size),
                              {view->picture, [DRIFT_READ_DEPTH] = drift_steady_depth(view),
                               [DRIFT_READ_CORRECTION] = view->correction},
                              DRIFT_VALUES(values)};
    call.reads[1] = drift_add_effect(renderer, DRIFT_EFFECT_FOCUS_HALVE, &call);
    drift_effect_call halved = {call.size, {call.reads[1]}, DRIFT_VALUES(values)};
    halved.reads[1] = drift_add_effect(renderer, DRIFT_EFFECT_FOCUS_SPREAD, &halved);
    call.reads[2] = drift_add_effect(renderer, DRIFT_EFFECT_FOCUS_FILL, &halved);
    call.size = view->size;
    view->picture = drift_add_effect(renderer, DRIFT_EFFECT_FOCUS_JOIN, &call);
}

// Of each tile, and then of the tiles round it. A streak reaches no farther than the next.
static drift_graph_texture add_fastest_passes(const drift_view_plan *view,
                                              drift_graph_texture motion, float longest)
{
    uint32_t tile = SMALLEST_TILE;
    while ((float)tile < longest / 2) {
        tile *= 2;
    }
    const drift_size tiles = {drift_max_u32(view->size.width / tile, 1),
                              drift_max_u32(view->size.height / tile, 1)};
    streak_values values = {
        .scale_x = 1 / (float)tiles.width, .scale_y = 1 / (float)tiles.height, .taps = TILE_TAPS};
    drift_effect_call call = {tiles, {motion}, DRIFT_VALUES(values)};
    call.reads[0] = drift_add_effect(view->frame->renderer, DRIFT_EFFECT_FASTEST, &call);
    values.scale_x *= (float)NEIGHBOUR_TAPS;
    values.scale_y *= (float)NEIGHBOUR_TAPS;
    values.taps = NEIGHBOUR_TAPS;
    return drift_add_effect(view->frame->renderer, DRIFT_EFFECT_FASTEST, &call);
}

void drift_add_motion_blur_passes(drift_view_plan *view)
{
    const drift_lens *lens = &view->desc->lens;
    const drift_vec2 size = {(float)view->size.width, (float)view->size.height};
    const streak_values values = {correction_of(view), lens->motion_blur * size.x,
                                  lens->motion_blur * size.y,
                                  .longest = lens->motion_blur_limit * size.y};
    const drift_graph_texture motion = drift_view_motion(view, (drift_graph_texture){0});
    const drift_graph_texture fastest = add_fastest_passes(view, motion, values.longest);
    view->picture =
        drift_add_effect(view->frame->renderer, DRIFT_EFFECT_MOTION_BLUR,
                         &(drift_effect_call){view->size,
                                              {view->picture, motion,
                                               fastest, [DRIFT_READ_CORRECTION] = view->correction},
                                              DRIFT_VALUES(values)});
}

void drift_add_speed_blur_pass(drift_view_plan *view)
{
    const streak_values values = {correction_of(view), .longest = view->desc->lens.speed_blur *
                                                                  SPEED_STREAK *
                                                                  (float)view->size.height};
    view->picture = drift_add_effect(
        view->frame->renderer, DRIFT_EFFECT_SPEED_BLUR,
        &(drift_effect_call){view->size,
                             {view->picture, [DRIFT_READ_CORRECTION] = view->correction},
                             DRIFT_VALUES(values)});
}
