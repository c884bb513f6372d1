#include "drift/render.h"

#include "view/render/shaders/shared.h"

_Static_assert(TONE_NEUTRAL == DRIFT_TONE_NEUTRAL && TONE_ACES == DRIFT_TONE_ACES, "as in shaders");

static const char *const antialias_names[] = {"none", "msaa", NULL};
static const char *const tone_names[] = {"none", "neutral", "aces", NULL};
static const char *const debug_names[] = {"none", "shapes", "joints", "contacts", "all", NULL};

#define FIELD(member, kind) DRIFT_FIELD(drift_render_settings, member, kind)

static const drift_field fields[] = {
    {FIELD(shadows, BOOL), .initial = {true}, .help = "Whether the sun casts shadows"},
    {FIELD(shadow_size, U32), .initial = {1536}, DRIFT_RANGE(64, 8192), .unit = "texels",
     .help = "The side of each of the sun's four cascades"},
    {FIELD(shadow_distance, F32), .initial = {100}, DRIFT_RANGE(0.001, 1e7), .unit = "m",
     .help = "How far from the eye shadows reach; nearer is sharper"},
    {FIELD(ao, BOOL), .initial = {true},
     .help = "Ambient occlusion: dims the environment's light in corners"},
    {FIELD(ao_radius, F32), .initial = {3}, DRIFT_RANGE(0.001, 1e6), .unit = "m",
     .help = "How far away a thing can be, and still dim a surface"},
    {FIELD(antialias, ENUM), .initial = {DRIFT_ANTIALIAS_MSAA}, .choices = antialias_names,
     .help = "How edges are smoothed"},
    {FIELD(exposure, F32), DRIFT_RANGE(0, 1e9), .help = "Multiplies nits; 0 meters the picture"},
    {FIELD(exposure_bias, F32), DRIFT_RANGE(-20, 20), .unit = "stops",
     .help = "Brightens or darkens a metered exposure"},
    {FIELD(tone, ENUM), .initial = {DRIFT_TONE_NEUTRAL}, .choices = tone_names,
     .help = "The curve from exposed light to the display"},
    {FIELD(dither, BOOL), .initial = {true}, .help = "Hides banding with faint noise"},
    {FIELD(debug_lines, ENUM), .choices = debug_names,
     .help = "What a game outlines of its physics, over the picture"},
    {FIELD(debug_distance, F32), .initial = {100}, DRIFT_RANGE(0.001, 1e7), .unit = "m",
     .help = "How far from the eye it does so"},
};

const drift_schema drift_render_settings_schema =
    DRIFT_SCHEMA("render", drift_render_settings, fields,
                 "How the picture is drawn. `--set NAME=VALUE` changes any of them.");

drift_render_settings drift_render_settings_defaults(void)
{
    drift_render_settings settings;
    drift_schema_defaults(&drift_render_settings_schema, &settings);
    return settings;
}

void drift_render_settings_set_quality(drift_render_settings *settings, drift_quality quality)
{
    static const uint32_t shadow_sizes[] = {1024, 1024, 1536, 3072};
    settings->shadow_size = shadow_sizes[drift_min_u32(quality, DRIFT_QUALITY_ULTRA)];
    settings->antialias =
        quality == DRIFT_QUALITY_LOW ? DRIFT_ANTIALIAS_NONE : DRIFT_ANTIALIAS_MSAA;
    settings->ao = quality != DRIFT_QUALITY_LOW;
    settings->dither = quality != DRIFT_QUALITY_LOW;
}
