// The lights that are listed for a view: its lamps, and any sun but the first.
#include "lamp_shadow.glsl"
#include "rectangle.glsl"

layout(set = 0, binding = 12) uniform texture2DArray patterns;

vec4 read_pattern(vec2 place, float layer)
{
    vec2 uv = (place * float(PATTERN_SIDE - 1) + 0.5) / float(PATTERN_SIDE);
    return textureLod(sampler2DArray(patterns, linear_sampler), vec3(uv, layer), 0.0);
}

// A texel's three channels step round by half degrees.
float read_profile(vec2 angles, float layer)
{
    const float DEGREES = float(PATTERN_SIDE - 1);
    float degree = floor(angles.x * DEGREES);
    vec3 halves = read_pattern(vec2(degree / DEGREES, angles.y), layer).rgb;
    return dot(halves,
               max(1.0 - abs(2.0 * (angles.x * DEGREES - degree) - vec3(0.0, 1.0, 2.0)), 0.0));
}

// `way` is of unit length, in the lamp's axes: left, up and forward.
vec3 pattern_light(vec3 way, float profile, float cookie, float lens)
{
    vec2 angles = vec2(fract(atan(1e-12 + way.x, 1e-12 + way.y) / (2.0 * PI)),
                       atan(length(way.xy), way.z) / PI);
    vec3 share = profile < 0.0 ? vec3(1.0) : vec3(read_profile(angles, profile));
    vec2 slide = 0.5 - 0.5 * way.xy * lens / max(way.z, 1e-6);
    return cookie < 0.0 ? share
                        : share * read_pattern(lens > 0.0 ? slide : 1.0 - angles, cookie).rgb;
}

vec3 listed_light(surface_point point, stack layers, int index)
{
    const float NEAREST_SQUARED = 1e-4;
    ivec2 record = data_texel(view.first_light + index * LIGHT_TEXELS);
    // Read together, so that a GPU waits for them once.
    vec4 position_reach = data_floats(record, 0);
    vec4 color_radius = data_floats(record, 1);
    vec4 traits = data_floats(record, 2);
    vec3 offset = position_reach.xyz - point.position;
    float distance_squared = max(dot(offset, offset), NEAREST_SQUARED);
    float of_range_squared = distance_squared * position_reach.w;
    int kind = int(traits.x);
    bool behind = kind <= LIGHT_SHAPED && faces_away(layers, offset);
    if (of_range_squared >= 1.0 || behind || (int(traits.y) & point.traits) == 0) {
        return vec3(0.0);
    }
    float highlight = 2.0 * fract(traits.x);
    vec3 toward_light = offset * inversesqrt(distance_squared);
    // As KHR_lights_punctual has it, unless the lamp has a falloff of its own.
    float within_range = 1.0 - square(of_range_squared);
    vec3 light = color_radius.rgb;
    mat3 axes = mat3(1.0);
    vec4 shape = vec4(0.0);
    if (kind != LIGHT_BULB) {
        vec4 direction = data_floats(record, 3);
        vec4 up = data_floats(record, 4);
        shape = data_floats(record, 5);
        axes = mat3(cross(up.xyz, direction.xyz), up.xyz, direction.xyz);
        vec3 way = -toward_light * axes;
        light *= kind == LIGHT_SHAPED      ? square(saturate(way.z * shape.x + shape.y))
                 : kind == LIGHT_RECTANGLE ? float(way.z > 0.0)
                                           : 1.0;
        if (light == vec3(0.0)) {
            return light;
        }
        if (HAS(FEATURE_PATTERNS) && max(direction.w, up.w) >= 0.0) {
            light *= pattern_light(way, direction.w, up.w, kind == LIGHT_SHAPED ? shape.z : 0.0);
        }
    }

    bool is_rectangle =
        HAS(FEATURE_RECTANGLES) && (kind == LIGHT_RECTANGLE || kind == LIGHT_TWO_SIDED);
    if (is_rectangle) {
        light *= within_range * rectangle_on_stack(layers, offset, axes, shape, highlight);
    } else {
        float sine = saturate(color_radius.w * inversesqrt(distance_squared));
        float arriving = traits.z > 0.0
                             ? pow(1.0 - of_range_squared, traits.z)
                             : within_range / max(distance_squared, square(color_radius.w));
        light *= kind == LIGHT_SUN ? point.sun : arriving;
        light *= reflected_by_stack(layers, kind == LIGHT_SUN ? -axes[2] : toward_light,
                                    kind == LIGHT_SUN ? color_radius.w : sine, highlight);
    }
    if (HAS(FEATURE_LAMP_SHADOWS) && traits.w > 0.0 && light != vec3(0.0)) {
        vec2 half_size = is_rectangle ? shape.xy : color_radius.ww;
        light *= mix(vec3(1.0),
                     lamp_light(lit_side(point, toward_light), record, -offset, axes, half_size,
                                is_rectangle),
                     traits.w);
    }
    return light;
}

uvec4 slab_bits(int slab, int texel)
{
    return data_bits(data_texel(view.first_cluster + slab * view.cluster_texels + texel), 0);
}

// Clears the lowest bit that is set, and gives its place. GLSL ES 3.0 has no findLSB.
int take_lowest(inout uvec4 bits)
{
    const int MANTISSA_BITS = 23;
    const int EXPONENT_BIAS = 127;
    bool low = (bits.x | bits.y) != 0u;
    uvec2 pair = low ? bits.xy : bits.zw;
    int word = (low ? 0 : 2) + int(pair.x == 0u);
    uint set = pair.x != 0u ? pair.x : pair.y;
    uint lowest = set & (~set + 1u);
    bits ^= uvec4(equal(ivec4(0, 1, 2, 3), ivec4(word))) * lowest;
    return 32 * word + (floatBitsToInt(float(lowest)) >> MANTISSA_BITS) - EXPONENT_BIAS;
}

// A point's lights are those that touch all three of the slabs that it lies in.
vec3 listed_lights(surface_point point, stack layers)
{
    vec4 clip = view.clusters_from_world * vec4(point.position, 1.0);
    ivec3 slabs = ivec3(clamp(clip.xy / clip.w * 0.5 + 0.5, 0.0, 1.0) * float(CLUSTER_SLABS),
                        (floatBitsToInt(max(clip.z, 1e-9)) - view.depth_bits) >> view.depth_shift);
    slabs = clamp(slabs, 0, CLUSTER_SLABS - 1) + ivec3(0, 1, 2) * CLUSTER_SLABS;

    vec3 total = vec3(0.0);
    for (int texel = 0; texel < view.cluster_texels; ++texel) {
        uvec4 bits =
            slab_bits(slabs.x, texel) & slab_bits(slabs.y, texel) & slab_bits(slabs.z, texel);
        while (bits != uvec4(0u)) {
            total += listed_light(point, layers, texel * LIGHTS_A_TEXEL + take_lowest(bits));
        }
    }
    return total;
}
