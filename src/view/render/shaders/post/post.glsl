// What the renderer's own screen passes have, beyond a game's.
#include "values.h"
#include "view/render/shaders/common.glsl"

#include "drift/screen.glsl"

layout(set = 0, binding = 8) uniform texture2D input_correction;
layout(set = 0, binding = 9) uniform texture2DArray input_table;

ivec2 own_texel()
{
    return ivec2(gl_FragCoord.xy);
}

ivec2 neighbour(int index)
{
    return ivec2(index % 3, index / 3) - 1;
}

// An orthographic view's own depths reach as near as that, so there nothing counts as held.
bool is_held(float depth, vec4 ahead)
{
    return depth >= HELD_DEPTH && ahead.z != 0.0;
}

// `metered` is the scene's alpha.
float exposure_of(exposure_values exposure, float metered)
{
    float stops = texelFetch(sampler2D(input_correction, exact_sampler), ivec2(0), 0).x;
    return exposure.scale * exp2(stops * exposure.metered * metered);
}

// Makes what is negative, infinite or not a number into nothing. It goes by the bits, as storable()
// does.
vec4 sound(vec4 light)
{
    uvec4 bits = floatBitsToUint(light);
    return uintBitsToFloat(bits * uvec4(lessThan(bits, uvec4(0x7F800000u))));
}

// What is unlit escapes the meter's correction. So a blur makes that first, and then takes it out
// again, or where the two kinds meet there would be an outline.
vec4 corrected(vec4 light, exposure_values exposure)
{
    light = sound(light);
    return vec4(storable(light.rgb * exposure_of(exposure, saturate(light.a))), light.a);
}

vec4 uncorrected(vec4 light, exposure_values exposure)
{
    return vec4(storable(light.rgb / exposure_of(exposure, saturate(light.a))), light.a);
}

vec3 encode_srgb(vec3 linear)
{
    return mix(12.92 * linear, 1.055 * pow(max(linear, 1e-6), vec3(1.0 / 2.4)) - 0.055,
               step(0.0031308, linear));
}

vec3 decode_srgb(vec3 levels)
{
    return mix(levels / 12.92, pow((max(levels, 0.0) + 0.055) / 1.055, vec3(2.4)),
               step(0.04045, levels));
}
