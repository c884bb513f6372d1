// drift/render: dials on the picture, which stay as they are set.
#include "base/schema.h"
#include "game/drawing/drawing.h"
#include "game/scripting/bindings/bindings.h"

#define MOST_STOPS 20.0f
// What a scale is a share of, where the scene's lens has none of the effect.
#define USUAL_BLOOM 0.25f
#define USUAL_SHUTTER 0.5f
#define USUAL_FOCUS_BLUR 0.01f

static drift_lens_dials *dials_of(const drift_script_call *call)
{
    return &drift_scripting_of(call->host)->dials;
}

static float share_of(drift_script_value value)
{
    return (float)drift_within(value.number, 0, 1);
}

static void turn(const drift_script_call *call, const char *name, uint32_t argument)
{
    drift_lens_edit_turn(&dials_of(call)->edit, drift_schema_find(&drift_lens_schema, name),
                         call->arguments[argument].number);
}

// A fade to black ends at 0.
static bool call_exposure(drift_script_call *call)
{
    const double scale = drift_within(call->arguments[1].number, FLT_MIN, FLT_MAX);
    dials_of(call)->stops = (float)(drift_log(scale) / drift_log(2));
    return true;
}

static bool call_veil(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    drift_lens_edit *edit = &dials_of(call)->edit;
    edit->values.veil =
        (drift_vec4){share_of(a[1]), share_of(a[2]), share_of(a[3]), share_of(a[4])};
    edit->fields |= drift_field_bit(&drift_lens_schema, "veil");
    return true;
}

static bool call_bloom(drift_script_call *call)
{
    dials_of(call)->bloom = (drift_lens_scale){true, share_of(call->arguments[1])};
    return true;
}

static bool call_bloom_above(drift_script_call *call)
{
    turn(call, "bloom_threshold", 2);
    return call_bloom(call);
}

static bool call_motion_blur(drift_script_call *call)
{
    dials_of(call)->motion_blur = (drift_lens_scale){true, share_of(call->arguments[1])};
    return true;
}

static bool call_speed_blur(drift_script_call *call)
{
    turn(call, "speed_blur", 1);
    return true;
}

static bool call_filmic(drift_script_call *call)
{
    static const char *const names[] = {"film_slope", "film_toe", "film_shoulder",
                                        "film_black_clip", "film_white_clip"};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        turn(call, names[i], 1 + i);
    }
    return true;
}

static bool call_focus(drift_script_call *call)
{
    turn(call, "focus_distance", 1);
    turn(call, "focus_range", 2);
    dials_of(call)->focus_blur = (drift_lens_scale){true, share_of(call->arguments[3])};
    return true;
}

static bool call_set_lens(drift_script_call *call)
{
    const drift_field *field =
        drift_schema_lookup(&drift_lens_schema, call->arguments[1].text, call->error);
    if (!field) {
        return false;
    }
    if (field->type != DRIFT_FIELD_F32) {
        return drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                          "lens.%s is not one number; give it to `set`, as text", field->name);
    }
    turn(call, field->name, 2);
    return true;
}

static bool call_reset_lens(drift_script_call *call)
{
    *dials_of(call) = (drift_lens_dials){0};
    return true;
}

static bool call_cut(drift_script_call *call)
{
    drift_game_cut(call->host);
    return true;
}

static bool call_occlusion_fade(drift_script_call *call)
{
    static const char *const names[] = {"ao_distance", "ao_fade"};
    const drift_schema *schema = &drift_render_settings_schema;
    drift_chosen_settings *chosen = &drift_scripting_of(call->host)->settings;
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        drift_store_within_range(drift_schema_find(schema, names[i]), &chosen->values,
                                 call->arguments[1 + i].number);
        chosen->fields |= drift_field_bit(schema, names[i]);
    }
    return true;
}

static bool set_lens_field(drift_script_call *call, const char *name, const char *value)
{
    drift_game_scripting *self = drift_scripting_of(call->host);
    if (drift_names_grade(name)) {
        if (*value && !drift_game_check_path(call->host, value, call->error)) {
            return false;
        }
        self->grade.size = 0;
        drift_buffer_print(&self->grade, "%s", value);
    }
    return drift_lens_edit_set(&self->dials.edit, name, value, call->error);
}

static bool call_set(drift_script_call *call)
{
    drift_chosen_settings *chosen = &drift_scripting_of(call->host)->settings;
    const char *name = call->arguments[1].text;
    const char *value = call->arguments[2].text;
    const drift_schema *schema = drift_schema_of_setting(name, call->error);
    if (schema != &drift_render_settings_schema) {
        return schema && set_lens_field(call, name, value);
    }
    if (!drift_schema_set(schema, &chosen->values, name, value, call->error)) {
        return false;
    }
    chosen->fields |= drift_field_bit(schema, name);
    return true;
}

static bool call_quality(drift_script_call *call)
{
    drift_chosen_settings *chosen = &drift_scripting_of(call->host)->settings;
    chosen->has_quality = true;
    chosen->quality = (drift_quality)call->arguments[1].number;
    return true;
}

// A host at low quality has turned these two off, and no higher one would bring the scene's back.
static void set_quality(const drift_game *game, drift_render_settings *settings,
                        drift_quality quality)
{
    if (!settings->lens_effects) {
        const drift_render_settings own = drift_game_render_settings(game);
        settings->bloom |= own.bloom;
        if (own.antialias == DRIFT_ANTIALIAS_TAA) {
            settings->antialias = DRIFT_ANTIALIAS_TAA;
        }
    }
    drift_render_settings_set_quality(settings, quality);
}

// Whatever a script did not put there is the host's.
static drift_render_settings hosts_settings(const drift_game *game, drift_host_settings *host,
                                            const drift_renderer *renderer)
{
    const drift_schema *schema = &drift_render_settings_schema;
    const drift_render_settings now = drift_renderer_get_settings(renderer);
    if (host->known && host->view_cuts == game->view_cuts) {
        drift_copy_fields(schema, drift_differing_fields(schema, &now, &host->last_applied),
                          &host->own, &now);
    } else {
        *host = (drift_host_settings){true, game->view_cuts, .own = now};
    }
    return host->own;
}

// In every picture, since a new scene brings its own settings.
static void apply_settings(const drift_game *game, drift_game_scripting *self,
                           drift_renderer *renderer)
{
    drift_chosen_settings *chosen = &self->settings;
    const bool wants_bloom = self->dials.bloom.share > 0;
    if (!chosen->has_quality && !chosen->fields && !wants_bloom && !self->host_settings.known) {
        return;
    }
    drift_render_settings settings = hosts_settings(game, &self->host_settings, renderer);
    if (chosen->has_quality) {
        set_quality(game, &settings, chosen->quality);
    }
    settings.bloom |= wants_bloom && settings.lens_effects;
    drift_copy_fields(&drift_render_settings_schema, chosen->fields, &settings, &chosen->values);
    drift_error error;
    if (drift_renderer_set_settings(renderer, &settings, &error)) {
        self->good_settings = *chosen;
    } else {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR,
                     "a script's latest settings are dropped: %s", error.message);
        // If those fail too, it is the host's that have changed.
        *chosen = self->good_settings;
        self->good_settings = (drift_chosen_settings){0};
    }
    self->host_settings.last_applied = drift_renderer_get_settings(renderer);
}

static void scale(float *value, drift_lens_scale by, float usual)
{
    if (by.given) {
        *value = by.share * (*value > 0 ? *value : usual);
    }
}

static void apply_dials(const drift_lens_dials *dials, drift_view *view)
{
    drift_lens *lens = &view->lens;
    drift_lens_edit_apply(&dials->edit, view);
    lens->exposure_stops =
        drift_clamp(lens->exposure_stops + dials->stops, -MOST_STOPS, MOST_STOPS);
    scale(&lens->bloom_strength, dials->bloom, USUAL_BLOOM);
    scale(&lens->motion_blur, dials->motion_blur, USUAL_SHUTTER);
    scale(&lens->focus_blur, dials->focus_blur, USUAL_FOCUS_BLUR);
}

void drift_show_render_dials(drift_game *game, drift_game_scripting *self, drift_renderer *renderer)
{
    apply_settings(game, self, renderer);
    self->dials.edit.grade =
        self->grade.size > 0 ? drift_grade_named(game, self->grade.bytes) : (drift_texture){0};
    uint32_t count;
    drift_view *views = drift_game_views(game, &count);
    for (uint32_t i = 0; i < count; ++i) {
        // What a texture holds is seen through one of the others.
        if (!views[i].target.generation) {
            apply_dials(&self->dials, &views[i]);
        }
    }
}

#define DIAL "scene.write output"
static const drift_script_function functions[] = {
    {"exposure(renderer: Renderer, scale: f32)", DIAL, call_exposure,
     "Multiplies the light, before the tone curve. Each of these dials stays as it is set, on "
     "every "
     "view of the screen, and is kept within its range"},
    {"bloom(renderer: Renderer, scale: f32)", DIAL, call_bloom,
     "From 0 to 1 of the lens's `bloom_strength`, or of 0.25 if that is 0. It turns the `bloom` "
     "setting on, except at low quality"},
    {"bloomAbove(renderer: Renderer, scale: f32, threshold: f32)", DIAL, call_bloom_above,
     "The same, of the light past a threshold, where 1 is white"},
    {"motionBlur(renderer: Renderer, scale: f32)", DIAL, call_motion_blur,
     "From 0 to 1 of the lens's `motion_blur`, or of 0.5 if that is 0"},
    {"speedBlur(renderer: Renderer, strength: f32)", DIAL, call_speed_blur,
     "From 0 to 1, streaks the edges away from the middle"},
    {"focus(renderer: Renderer, distance: f32, range: f32, scale: f32)", DIAL, call_focus,
     "Sharp within `range` metres of `distance`. Elsewhere the blur is from 0 to 1 of the lens's "
     "`focus_blur`, or of 0.01 if that is 0"},
    {"filmic(renderer: Renderer, slope: f32, toe: f32, shoulder: f32, blackClip: f32, whiteClip: "
     "f32)",
     DIAL, call_filmic, "Shapes the curve that is used while the `tone` setting is `filmic`"},
    {"veil(renderer: Renderer, red: f32, green: f32, blue: f32, alpha: f32)", DIAL, call_veil,
     "A flat colour over the picture, and under text and panels"},
    {"setLens(renderer: Renderer, name: String, value: f32)", DIAL, call_set_lens,
     "Any field of the `lens` that is one number, over the scene's"},
    {"resetLens(renderer: Renderer)", DIAL, call_reset_lens,
     "Forgets all of the above, and what `set` has given the lens"},
    {"cut(renderer: Renderer)", DIAL, call_cut,
     "Every view forgets its last picture, and exposure settles at once. Call it in the tick in "
     "which the camera jumps"},
    {"occlusionFade(renderer: Renderer, distance: f32, radius: f32)", DIAL, call_occlusion_fade,
     "Ambient occlusion fades over `radius` metres beyond `distance`; at a distance of 0, never"},
    {"quality(renderer: Renderer, quality: Quality)", DIAL, call_quality,
     "`Low`, `Medium`, `High` or `Ultra`, over the scene's and the command line's"},
    {"set(renderer: Renderer, name: String, value: String)", DIAL, call_set,
     "Any render setting, over the quality, or any field of the `lens`, as `--set` takes it"},
};
static const char *const types[] = {"Renderer", "Quality: Low Medium High Ultra", NULL};
const drift_script_library drift_script_render = {"drift/render", types, functions,
                                                  .function_count = DRIFT_COUNT(functions)};
