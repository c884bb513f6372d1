#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES present_values
#include "post.glsl"

layout(constant_id = CONSTANT_TONE) const int TONE = TONE_NONE;
layout(constant_id = CONSTANT_LENS) const bool LENS = false;

#include "local.glsl"
#include "tone.glsl"

// From a view's light to its target. The inputs are the picture, the bloom, and local exposure's
// grid; the table is the grade.

// From the middle, with the corners at a distance of 1.
vec2 outward()
{
    vec2 shape = vec2(values.aspect, 1.0);
    return (uv - 0.5) * shape / (0.5 * length(shape));
}

vec4 read_light()
{
    vec4 light = values.stretched != 0.0 ? READ(input_0, uv)
                                         : FETCH(input_0, ivec2(uv * vec2(SIZE_OF(input_0))));
    float past_start = (length(outward()) - values.fringe_start) / (1.0 - values.fringe_start);
    if (LENS && values.fringe > 0.0 && past_start > 0.0) {
        vec2 way =
            normalize(outward()) * past_start * 0.5 * values.fringe / vec2(values.aspect, 1.0);
        light.r = READ(input_0, uv - way).r;
        light.b = READ(input_0, uv + way).b;
    }
    return vec4(storable(light.rgb), saturate(sound(light).a));
}

float local_stops(vec3 exposed)
{
    const float MIDDLE_GREY = -2.474; // in stops
    const float MOST = 3.0;
    const float OF_THE_TILE = 0.4;
    float own = stops_of(exposed);
    float band = min(band_of(own), float(LOCAL_BANDS) - 1.001);
    float margin = 0.5 / float(LOCAL_TILES);
    vec2 place = vec2((floor(band) + clamp(uv.x, margin, 1.0 - margin)) / float(LOCAL_BANDS), uv.y);
    vec4 found = mix(READ(input_2, place),
                     READ(input_2, place + vec2(1.0 / float(LOCAL_BANDS), 0.0)), fract(band));
    // A thing too small to be in the grid goes by its tile.
    const float FEW = 0.005;
    float region = mix((found.x + FEW * found.z) / (found.y + FEW), found.z, OF_THE_TILE);
    return clamp(values.local_exposure * (MIDDLE_GREY - region), -MOST, MOST);
}

vec3 through_lens(vec3 exposed, float metered)
{
    if (values.local_exposure > 0.0) {
        exposed *= exp2(local_stops(exposed) * metered);
    }
    if (values.bloom > 0.0) {
        exposed += READ(input_1, uv).rgb * values.bloom;
    }
    return exposed / square(1.0 + values.vignette * dot(outward(), outward()));
}

vec3 graded(vec3 levels)
{
    float side = float(textureSize(sampler2DArray(input_table, smooth_sampler), 0).x);
    vec3 at = levels * (side - 1.0);
    vec3 place = vec3((at.rg + 0.5) / side, min(floor(at.b), side - 2.0));
#define SLICE(up)                                                                                  \
    textureLod(sampler2DArray(input_table, smooth_sampler), place + vec3(0, 0, up), 0.0).rgb
    return mix(levels, mix(SLICE(0), SLICE(1), at.b - place.z), values.grade);
}

// What is over white is lifted from where the curve left it, and rolls off toward the peak.
vec3 in_high_range(vec3 levels, vec3 exposed)
{
    float over = largest(exposed) - 1.0;
    float lift = values.headroom * over / (over + values.headroom);
    return over > 0.0 ? encode_srgb(decode_srgb(levels) * (1.0 + lift)) : levels;
}

vec3 grain_at(vec2 pixel, vec3 levels)
{
    float level = saturate(luminance(levels));
    vec2 seeded = pixel + values.grain_seed * vec2(1.0, 61.0);
    return vec3(hash(seeded) - hash(-1.0 - seeded)) * values.grain * 4.0 * level * (1.0 - level);
}

vec3 for_display(vec3 exposed)
{
    vec2 pixel = floor(uv * vec2(SIZE_OF(input_0)));
    pixel = values.stretched != 0.0 ? gl_FragCoord.xy : pixel;
    vec3 levels = encode_srgb(clamp(tone_mapped(exposed), 0.0, 1.0));
    if (LENS && values.grade > 0.0) {
        levels = graded(levels);
    }
    if (LENS && values.headroom > 0.0) {
        levels = in_high_range(levels, exposed);
    }
    levels += (hash(pixel) - 0.5) * values.dither;
    if (LENS) {
        levels = levels * (1.0 - values.veil.a) + values.veil.rgb * values.veil.a;
        levels += grain_at(pixel, levels);
    }
    return levels;
}

void main()
{
    vec4 light = read_light();
    // Alpha is the share that is metered, unless the view is seen through: then it is its cover.
    bool covered = values.see_through == 0.0;
    vec3 exposed = light.rgb * exposure_of(values.exposure, covered ? light.a : 1.0);
    if (LENS) {
        exposed = through_lens(exposed, light.a);
    }
    float alpha = covered ? 1.0 : light.a;
    if (TONE != TONE_LINEAR) {
        // What is added covers nothing, but shows.
        float shown = LENS ? max(alpha, saturate(largest(exposed))) : 1.0;
        result = vec4(for_display(storable(exposed / max(shown, 1e-4))) * shown, alpha);
    } else if (LENS) {
        result = vec4(storable(exposed / (alpha > 0.0 ? alpha : 1.0)), alpha);
    } else if (values.shadow_side > 0.0) {
        ivec2 texel = ivec2(uv * values.shadow_side);
        result = vec4(texelFetch(sampler2D(input_depth, exact_sampler), texel, 0).xxx, 1.0);
    } else if (alpha < 0.5) {
        discard; // whole floats are not blended
    } else {
        result = vec4(exposed, 1.0);
    }
}
