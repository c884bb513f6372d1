// drift/render: dials on the picture, which stay as they are set.
#include "game/scripting/bindings/bindings.h"

#include <string.h>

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

static bool call_set(drift_script_call *call)
{
    drift_chosen_settings *chosen = &drift_scripting_of(call->host)->settings;
    const drift_schema *schema = &drift_render_settings_schema;
    const char *name = call->arguments[1].text;
    drift_render_settings values =
        chosen->fields ? chosen->values : drift_render_settings_defaults();
    if (!drift_schema_set(schema, &values, name, call->arguments[2].text, call->error)) {
        return false;
    }
    chosen->values = values;
    chosen->fields |= (uint64_t)1 << (drift_schema_find(schema, name) - schema->fields);
    return true;
}

static bool call_quality(drift_script_call *call)
{
    drift_chosen_settings *chosen = &drift_scripting_of(call->host)->settings;
    chosen->has_quality = true;
    chosen->quality = (drift_quality)call->arguments[1].number;
    return true;
}

// In every picture, since a new scene brings its own settings.
static void apply_settings(const drift_game *game, drift_chosen_settings *chosen,
                           drift_renderer *renderer)
{
    const drift_schema *schema = &drift_render_settings_schema;
    drift_render_settings settings = drift_renderer_get_settings(renderer);
    if (chosen->has_quality) {
        drift_render_settings_set_quality(&settings, chosen->quality);
    }
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (chosen->fields >> i & 1) {
            memcpy((char *)&settings + field->offset, (char *)&chosen->values + field->offset,
                   drift_field_size(field));
        }
    }
    drift_error error;
    if (!drift_renderer_set_settings(renderer, &settings, &error)) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "a script's settings are dropped: %s",
                     error.message);
        *chosen = (drift_chosen_settings){0};
    }
}

void drift_show_render_dials(const drift_game *game, drift_game_scripting *self,
                             drift_game_drawing *drawing)
{
    const drift_game_frame *frame = drawing->frame;
    drawing->exposure_stops = drift_clamp(self->stops, -MOST_STOPS, MOST_STOPS);
    if (self->settings.has_quality || self->settings.fields) {
        apply_settings(game, &self->settings, frame->renderer);
    }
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
    {"quality(renderer: Renderer, quality: Quality)", "scene.write output", call_quality,
     "`Low`, `Medium`, `High` or `Ultra`, over the scene's and the command line's"},
    {"set(renderer: Renderer, name: String, value: String)", "scene.write output", call_set,
     "Any render setting, as `--set` takes it, over the quality"},
};
static const char *const types[] = {"Renderer", "Quality: Low Medium High Ultra", NULL};
const drift_script_library drift_script_render = {"drift/render", types, functions,
                                                  .function_count = DRIFT_COUNT(functions)};
