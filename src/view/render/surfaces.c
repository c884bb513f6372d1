// The tables of drift/surfaces.h, and what a frame does to all surfaces.
#include "view/render/frame.h"

#define SHARE DRIFT_RANGE(0, 1)

#define WEATHER(member, kind) DRIFT_FIELD(drift_weather, member, kind)
static const drift_field weather_fields[] = {
    {WEATHER(wind, VEC3), DRIFT_RANGE(-200, 200), .unit = "m/s",
     .help = "Leans the materials that have a `sway`"},
    {WEATHER(gusts, F32), .initial = {0.5}, SHARE,
     .help = "The share by which it swells and drops"},
    {WEATHER(wetness, F32), SHARE,
     .help = "Darkens and polishes what faces up, unless it is `dry`"},
    {WEATHER(night, F32), SHARE, .help = "Lights the windows of surface effects, one by one"},
    {WEATHER(lateness, F32), SHARE,
     .help = "Puts them out again, but for each effect's late share"},
};
DRIFT_DEFINE_SCHEMA("weather", drift_weather, weather_fields,
                    "What the wind, the rain and the hour do to surfaces. The last one counts.")

#define DIAL(member) DRIFT_FIELD(drift_surface_dials, member, F32)
static const drift_field dial_fields[] = {
    {DIAL(reflectivity), SHARE, .help = "A non-metal mirrors at least this share, head on"},
    {DIAL(reflection_gain), .initial = {1}, DRIFT_RANGE(0, 100),
     .help = "Multiplies what is mirrored of the surroundings, and not paint"},
    {DIAL(grain), .initial = {1}, SHARE, .help = "Multiplies each material's `grain`"},
    {DIAL(relief), .initial = {1}, DRIFT_RANGE(0, 10), .help = "And its `relief`"},
    {DIAL(glow), .initial = {1}, DRIFT_RANGE(0, 1e6), .help = "And the light that it gives off"},
};
DRIFT_DEFINE_SCHEMA("surface_dials", drift_surface_dials, dial_fields,
                    "Turns all materials at once. The last one counts.")

#define DECAL(member, kind) DRIFT_FIELD(drift_decal, member, kind)
static const drift_field decal_fields[] = {
    {DECAL(size, VEC3), .initial = {1, 1, 1}, DRIFT_RANGE(0.001, 1e6), .unit = "m",
     .help = "Of its box, down whose Y it is cast"},
    {DECAL(color, VEC3), SHARE, .help = "Multiplies the light, so it cannot brighten"},
    {DECAL(opacity, F32), .initial = {1}, SHARE, .help = "How much it shows"},
    {DECAL(softness, F32), .initial = {0.5}, SHARE,
     .help = "The share of its ellipse's radius over which it fades"},
    {DECAL(facing, F32), .initial = {0.2}, DRIFT_RANGE(-2, 1),
     .help = "It has faded from a surface whose cosine to the box's Y is this"},
    {DECAL(channels, U32), .initial = {255}, DRIFT_RANGE(1, 255),
     .help = "It marks the materials that share one of these bits"},
    {DECAL(image, PATH), .help = "A picture with alpha, in place of the ellipse and the colour"},
};
DRIFT_DEFINE_SCHEMA("decal", drift_decal, decal_fields,
                    "Darkens or tints whatever lies in a box, however that moves")

#define OVERLAY(member, kind) DRIFT_FIELD(drift_mesh_overlay, member, kind)
static const drift_field overlay_fields[] = {
    {OVERLAY(rim_color, VEC3), .initial = {1, 1, 1}, DRIFT_RANGE(0, 1e4),
     .help = "As it is shown, by day or by night"},
    {OVERLAY(rim, F32), DRIFT_RANGE(0, 1e4), .help = "The strength of a glow round its edges"},
    {OVERLAY(rim_falloff, F32), .initial = {3}, DRIFT_RANGE(0, 64),
     .help = "Higher is narrower, and 0 is a flash over all of it"},
    {OVERLAY(rim_noise, F32), SHARE, .help = "The share that drifting noise takes out of the rim"},
    {OVERLAY(rim_pulse, F32), DRIFT_RANGE(0, 1000), .unit = "1/s", .help = "How often it beats"},
    {OVERLAY(rim_painted, BOOL), .help = "Blends it into the colour, to be lit, and adds nothing"},
    {OVERLAY(dissolve, F32), SHARE,
     .help = "The share of the surface, and of its shadow, that is gone"},
    {OVERLAY(dissolve_edge, F32), .initial = {0.06}, SHARE,
     .help = "The share beside that which glows"},
    {OVERLAY(dissolve_color, VEC3), .initial = {4, 1.2, 0.2}, DRIFT_RANGE(0, 1e4),
     .help = "Of that glow, as it is shown"},
    {OVERLAY(noise_scale, F32), .initial = {8}, DRIFT_RANGE(0.001, 1e4), .unit = "1/m",
     .help = "Blotches in a metre, for both"},
    {OVERLAY(wrinkles, VEC3), SHARE,
     .help = "How far the material's wrinkles show in its first three regions"},
    {OVERLAY(other_wrinkles, VEC3), SHARE, .help = "And in its other three"},
};
DRIFT_DEFINE_SCHEMA("overlay", drift_mesh_overlay, overlay_fields,
                    "A rim, a dissolve or wrinkles over this entity's mesh, whatever its materials")

void drift_render_weather(drift_renderer *renderer, const drift_weather *weather)
{
    drift_error error;
    if (drift_schema_check(&drift_weather_schema, weather, &error)) {
        renderer->weather = *weather;
    } else {
        drift_warn_of_refusal(renderer, &error);
    }
}

void drift_render_surface_dials(drift_renderer *renderer, const drift_surface_dials *dials)
{
    drift_error error;
    if (drift_schema_check(&drift_surface_dials_schema, dials, &error)) {
        renderer->surface_dials = *dials;
    } else {
        drift_warn_of_refusal(renderer, &error);
    }
}

float drift_farthest_sway(const drift_weather *weather)
{
    const float stated_wind = 10; // as in wind.glsl
    return drift_vec3_length(weather->wind) * (1 + weather->gusts) / stated_wind;
}

void drift_describe_surfaces(const drift_frame_plan *frame, view_uniforms *uniforms)
{
    const double stretch =
        256; // of seconds, within which a float is good to a few hundredths of a frame
    const drift_weather *weather = &frame->renderer->weather;
    const double time = fabs(frame->desc->time) < FLT_MAX ? frame->desc->time : 0;
    const double whole = floor(time / stretch) * stretch;
    uniforms->time_whole = (float)whole;
    uniforms->time_rest = (float)(time - whole);
    uniforms->wind_gusts = drift_vec4_from(weather->wind, weather->gusts);
    uniforms->wetness = weather->wetness;
    uniforms->night = weather->night;
    uniforms->lateness = weather->lateness;

    const drift_surface_dials *dials = &frame->renderer->surface_dials;
    uniforms->reflectivity = dials->reflectivity;
    uniforms->reflection_gain = dials->reflection_gain;
    uniforms->grain = dials->grain;
    uniforms->relief = dials->relief;
    uniforms->glow_exposure = dials->glow * frame->lighting.pre_exposure;
}
