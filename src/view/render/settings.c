#include "drift/render.h"

#include "view/render/shaders/shared.h"

_Static_assert(TONE_NEUTRAL == DRIFT_TONE_NEUTRAL && TONE_FILMIC == DRIFT_TONE_FILMIC,
               "as in shaders");

static const char *const antialias_names[] = {"none", "msaa", "taa", NULL};
static const char *const tone_names[] = {"none",     "neutral", "aces", "agx",
                                         "shoulder", "filmic",  NULL};
static const char *const gi_names[] = {"none", "placed", "probes", NULL};
static const char *const glass_names[] = {"none", "half", "full", NULL};
static const char *const transparency_names[] = {"sorted", "given", "weighted", NULL};
static const char *const debug_names[] = {"none", "shapes", "joints", "contacts", "all", NULL};

#define FIELD(member, kind) DRIFT_FIELD(drift_render_settings, member, kind)

static const drift_field fields[] = {
    {FIELD(shadows, BOOL), .initial = {true}, .help = "Whether lights cast shadows"},
    {FIELD(shadow_size, U32), .initial = {1536}, DRIFT_RANGE(64, 8192), .unit = "texels",
     .help = "The side of each of the sun's four cascades"},
    {FIELD(shadow_distance, F32), .initial = {100}, DRIFT_RANGE(0.001, 1e7), .unit = "m",
     .help = "How far from the eye shadows reach; nearer is sharper"},
    {FIELD(shadow_taps, U32), .initial = {16}, DRIFT_RANGE(4, 64),
     .help = "Reads that soften the shadow of a light that has a size"},
    {FIELD(lights, U32), .initial = {1024}, DRIFT_RANGE(1, 16384),
     .help = "The most that shine in a view; the least important fade"},
    {FIELD(lamp_shadows, U32), .initial = {30}, DRIFT_RANGE(0, 126),
     .help = "The most lamps that have shadows at once"},
    {FIELD(lamp_shadow_size, U32), .initial = {512}, DRIFT_RANGE(32, 2048), .unit = "texels",
     .help = "The side of a face of the two most important; the next twelve have half, and the "
             "rest a quarter"},
    {FIELD(new_shadow_faces, U32), .initial = {24}, DRIFT_RANGE(1, 1024),
     .help = "Faces drawn in one frame for lamps that had no shadow map"},
    {FIELD(glass_shadows, ENUM), .initial = {DRIFT_GLASS_SHADOWS_HALF}, .choices = glass_names,
     .help = "How finely light takes the colour of the glass that it comes through, beside the "
             "shadow maps"},
    {FIELD(transparency, ENUM), .choices = transparency_names,
     .help = "Whether blended things go on from far to near, in the order given, or as a mean in "
             "which order plays no part"},
    {FIELD(skin_blur, BOOL), .initial = {true},
     .help = "Whether light spreads across skin on the screen, and not just by its curvature"},
    {FIELD(gi, ENUM), .initial = {DRIFT_GI_PLACED}, .choices = gi_names,
     .help = "Bounced light: none, from the scene's probe grids, or from one fitted round the "
             "view if it has none"},
    {FIELD(probe_size, U32), .initial = {256}, DRIFT_RANGE(16, 512), .unit = "pixels",
     .help = "The side of each face that a reflection probe bakes"},
    {FIELD(reflections, BOOL), .initial = {true},
     .help = "Whether surfaces reflect more than the lights themselves"},
    {FIELD(screen_reflections, BOOL), .initial = {true},
     .help = "Whether materials and boxes that ask for them reflect what is on the screen"},
    {FIELD(screen_roughness, F32), .initial = {0.6}, DRIFT_RANGE(0.01, 1),
     .help = "The roughest surface that does"},
    {FIELD(mirror_scale, F32), .initial = {1}, DRIFT_RANGE(0, 1),
     .help = "Multiplies every mirror's resolution; 0 draws none"},
    {FIELD(ao, BOOL), .initial = {true},
     .help = "Ambient occlusion: dims the environment's light in corners"},
    {FIELD(ao_radius, F32), .initial = {3}, DRIFT_RANGE(0.001, 1e6), .unit = "m",
     .help = "How far away a thing can be, and still dim a surface"},
    {FIELD(ao_full_size, BOOL), .help = "Finds occlusion for every pixel, and not every fourth"},
    {FIELD(ao_distance, F32), DRIFT_RANGE(0, 1e9), .unit = "m",
     .help = "Beyond which occlusion fades; 0 is never"},
    {FIELD(ao_fade, F32), .initial = {20}, DRIFT_RANGE(0.001, 1e9), .unit = "m",
     .help = "The length over which it does"},
    {FIELD(antialias, ENUM), .initial = {DRIFT_ANTIALIAS_MSAA}, .choices = antialias_names,
     .help = "How edges are smoothed"},
    {FIELD(upscale, F32), .initial = {1}, DRIFT_RANGE(1, 2),
     .help = "DriftTR: draws this many times smaller, and has `taa` rebuild the detail"},
    {FIELD(sharpen, F32), .initial = {0.2}, DRIFT_RANGE(0, 1),
     .help = "Sharpens what `taa` has gathered"},
    {FIELD(resolution, F32), .initial = {1}, DRIFT_RANGE(0.25, 2),
     .help = "Multiplies the size at which views are drawn"},
    {FIELD(pixel_budget, F32), DRIFT_RANGE(0, 1000), .unit = "megapixels",
     .help = "The most that a frame is drawn with; 0 is no limit"},
    {FIELD(frame_budget, F32), DRIFT_RANGE(0, 1000), .unit = "ms",
     .help = "Lowers the resolution, to half at most, while a frame takes longer; 0 never does"},
    {FIELD(bloom, BOOL), .help = "Makes what is bright glow, as the lens says"},
    {FIELD(lens_effects, BOOL), .initial = {true},
     .help = "Whether a lens has its focus, blurs, local exposure, fringe, vignette and grain"},
    {FIELD(exposure, F32), DRIFT_RANGE(0, 1e9), .help = "Multiplies nits; 0 meters the picture"},
    {FIELD(exposure_bias, F32), DRIFT_RANGE(-20, 20), .unit = "stops",
     .help = "Brightens or darkens a metered exposure"},
    {FIELD(tone, ENUM), .initial = {DRIFT_TONE_NEUTRAL}, .choices = tone_names,
     .help = "The curve from exposed light to the display"},
    {FIELD(high_range, BOOL), .help = "Asks for an HDR window, as the game starts"},
    {FIELD(paper_white, F32), .initial = {200}, DRIFT_RANGE(1, 10000), .unit = "nits",
     .help = "How bright white is on an HDR display"},
    {FIELD(peak_white, F32), .initial = {1000}, DRIFT_RANGE(1, 10000), .unit = "nits",
     .help = "How bright highlights may be there"},
    {FIELD(frame_graph, BOOL), .initial = {true},
     .help = "Drops passes that nothing reads, and shares textures; turn it off to debug a pass"},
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

bool drift_render_settings_check(const drift_render_settings *settings, drift_error *error)
{
    if (!drift_schema_check(&drift_render_settings_schema, settings, error)) {
        return false;
    }
    if (settings->upscale > 1 && settings->antialias != DRIFT_ANTIALIAS_TAA) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "render.upscale is %g, but only TAA can rebuild the detail: set "
            "antialias=taa too, or for a plain stretch, upscale=1 and resolution=%.2g",
            settings->upscale, 1 / settings->upscale);
    }
    return settings->peak_white >= settings->paper_white ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "render.peak_white is %g, but no highlight can be dimmer than paper_white: "
                      "set it to %g or more",
                      settings->peak_white, settings->paper_white);
}

void drift_render_settings_set_quality(drift_render_settings *settings, drift_quality quality)
{
    static const struct {
        uint32_t shadow_size, shadow_taps, lamp_shadows, lamp_shadow_size;
        float mirror_scale;
    } presets[] = {
        {1024, 8, 14, 384, 0.25f},
        {1024, 12, 22, 384, 0.5f},
        {1536, 16, 30, 512, 1},
        {3072, 32, 62, 768, 1},
    };
    const uint32_t row = drift_min_u32(quality, DRIFT_QUALITY_ULTRA);
    settings->shadow_size = presets[row].shadow_size;
    settings->shadow_taps = presets[row].shadow_taps;
    settings->lamp_shadows = presets[row].lamp_shadows;
    settings->lamp_shadow_size = presets[row].lamp_shadow_size;
    settings->mirror_scale = presets[row].mirror_scale;
    settings->gi = quality == DRIFT_QUALITY_LOW ? DRIFT_GI_NONE : DRIFT_GI_PLACED;
    settings->screen_reflections = quality != DRIFT_QUALITY_LOW;
    const bool temporal = settings->antialias == DRIFT_ANTIALIAS_TAA &&
                          (quality != DRIFT_QUALITY_LOW || settings->upscale > 1);
    settings->antialias = temporal                       ? DRIFT_ANTIALIAS_TAA
                          : quality == DRIFT_QUALITY_LOW ? DRIFT_ANTIALIAS_NONE
                                                         : DRIFT_ANTIALIAS_MSAA;
    settings->bloom &= quality != DRIFT_QUALITY_LOW;
    settings->lens_effects = quality != DRIFT_QUALITY_LOW;
    settings->ao_full_size = quality == DRIFT_QUALITY_ULTRA;
    settings->skin_blur = quality != DRIFT_QUALITY_LOW;
    settings->ao = quality != DRIFT_QUALITY_LOW;
    settings->dither = quality != DRIFT_QUALITY_LOW;
}
