// drift/render: dials on the picture, which stay as they are set.
#include "game/scripting/bindings/bindings.h"

#define MOST_STOPS 20.0f

// A fade to black ends at 0.
static bool call_exposure(drift_script_call *call)
{
    const double scale = drift_within(call->arguments[1].number, FLT_MIN, FLT_MAX);
    drift_scripting_of(call->host)->stops = (float)(drift_log(scale) / drift_log(2));
    return true;
}

static float share_of(drift_script_value value)
{
    return (float)drift_within(value.number, 0, 1);
}

static bool call_veil(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    drift_scripting_of(call->host)->veil =
        (drift_vec4){share_of(a[1]), share_of(a[2]), share_of(a[3]), share_of(a[4])};
    return true;
}

void drift_show_render_dials(const drift_game_scripting *self, drift_game_drawing *drawing)
{
    const drift_game_frame *frame = drawing->frame;
    drawing->exposure_stops = drift_clamp(self->stops, -MOST_STOPS, MOST_STOPS);
    if (self->veil.w > 0) {
        drift_render_panel(frame->renderer, (drift_vec2){-1, -1},
                           (drift_vec2){(float)frame->width + 2, (float)frame->height + 2}, 0,
                           self->veil);
    }
}

static const drift_script_function functions[] = {
    {"exposure(renderer: Renderer, scale: f32)", "scene.write output", call_exposure,
     "Multiplies the light, before the tone curve. It stays as it is set"},
    {"veil(renderer: Renderer, red: f32, green: f32, blue: f32, alpha: f32)", "scene.write output",
     call_veil,
     "A flat colour over the picture, and under the interface; likewise. From `interface`, each is "
     "a picture late"},
};
static const char *const types[] = {"Renderer", NULL};
const drift_script_library drift_script_render = {"drift/render", types, functions,
                                                  .function_count = DRIFT_COUNT(functions)};
