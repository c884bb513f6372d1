#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES bloom_values
#include "post.glsl"

// A negative threshold means that the light has been exposed and cut already.
vec3 glow_at(vec2 place)
{
    const float BRIGHTEST = 1000.0; // in whites
    vec4 light = sound(READ(input_0, place));
    if (values.threshold < 0.0) {
        return light.rgb;
    }
    vec3 exposed = light.rgb * exposure_of(values.exposure, saturate(light.a));
    float peak = largest(exposed);
    float over = peak - values.threshold;
    float eased =
        square(clamp(over + values.knee, 0.0, 2.0 * values.knee)) / (4.0 * values.knee + 1e-9);
    return exposed * (min(max(over, eased), BRIGHTEST) / max(peak, 1e-9));
}

void main()
{
    vec2 spread = 0.75 / vec2(SIZE_OF(input_0));
    vec2 across = vec2(spread.x, -spread.y);
    result = vec4(glow_at(uv + spread) + glow_at(uv - spread) + glow_at(uv + across) +
                      glow_at(uv - across),
                  4.0) /
             4.0;
}
