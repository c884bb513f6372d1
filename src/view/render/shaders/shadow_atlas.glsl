// Every shadow map lies in one atlas. A tap is a place in its texels, and a depth.
layout(set = 0, binding = 4) uniform texture2D shadow_atlas;
layout(set = 0, binding = 5) uniform samplerShadow shadow_sampler;
layout(set = 0, binding = 10) uniform texture2D shadow_depths;

// By which a point is lifted off its face, and along its smooth normal.
const float TEXEL_DIAGONAL = 1.5;
const float TEXEL_ROUNDING = 0.3;

float shadow_compare(vec3 tap)
{
    vec2 size = vec2(textureSize(sampler2D(shadow_depths, data_sampler), 0));
    return textureLod(sampler2DShadow(shadow_atlas, shadow_sampler), vec3(tap.xy / size, tap.z),
                      0.0);
}

float shadow_depth(vec3 tap)
{
    return texelFetch(sampler2D(shadow_depths, data_sampler), ivec2(tap.xy), 0).x;
}

// Golden-angle points over a disc or a square of radius 1. Any count of them spreads as widely.
vec2 emitter_tap(int index, int count, bool is_square)
{
    const float GOLDEN_RATIO = 0.61803399;
    float along = (float(index) + 0.5) / float(count);
    float turn = fract((along - 0.5) * float(count) * GOLDEN_RATIO + 0.5);
    return is_square ? 2.0 * vec2(along, turn) - 1.0
                     : sqrt(along) * vec2(cos(2.0 * PI * turn), sin(2.0 * PI * turn));
}
