// Conventions, settled here for every back end. Clip space has +Y up, depth is reversed (1 is
// near, 0 is infinitely far), and UV (0, 0) is a target's top left.
#include "shared.h"

const float PI = 3.14159265;
const float FAR_DEPTH = 0.0;
const float LARGEST_HALF = 65000.0;

vec2 uv_from_clip(vec2 clip)
{
    return vec2(0.5, -0.5) * clip + 0.5;
}

vec2 clip_from_uv(vec2 uv)
{
    return vec2(2.0, -2.0) * (uv - 0.5);
}

float saturate(float x)
{
    return clamp(x, 0.0, 1.0);
}

float square(float x)
{
    return x * x;
}

float largest(vec3 v)
{
    return max(v.x, max(v.y, v.z));
}

float luminance(vec3 color)
{
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec3 normalize_or(vec3 v, vec3 fallback)
{
    float length_squared = dot(v, v);
    return mix(fallback, v * inversesqrt(max(length_squared, 1e-30)),
               bvec3(length_squared > 1e-30));
}

// Keeps light within what a half float holds, and makes a NaN black. It goes by the bits, since a
// driver may assume that no float is NaN.
vec3 storable(vec3 color)
{
    const uvec3 INFINITY_BITS = uvec3(0x7F800000u);
    uvec3 bits = floatBitsToUint(color);
    return min(uintBitsToFloat(bits * uvec3(lessThanEqual(bits, INFINITY_BITS))), LARGEST_HALF);
}

// A NaN or an infinity becomes 0. It goes by the bits too.
vec4 finite(vec4 value)
{
    const uvec4 EXPONENT = uvec4(0x7F800000u);
    uvec4 bits = floatBitsToUint(value);
    return uintBitsToFloat(bits * uvec4(notEqual(bits & EXPONENT, EXPONENT)));
}

float hash_of_cell(ivec2 cell)
{
    uvec2 bits = uvec2(cell) * uvec2(0x27D4EB2Du, 0x165667B1u);
    uint mixed = bits.x ^ bits.y;
    mixed = (mixed ^ (mixed >> 15)) * 0x2C1B3C6Du;
    mixed = (mixed ^ (mixed >> 12)) * 0x297A2D39u;
    return float(mixed >> 8) / 16777216.0;
}

float hash(vec2 point)
{
    return hash_of_cell(ivec2(point));
}

// A distance as doublings of a metre, in two half floats: one alone is too coarse to tell planes
// apart.
vec2 pack_distance(float ahead)
{
    float doublings = log2(max(ahead, 1e-9));
    return vec2(floor(doublings), fract(doublings));
}

float unpack_distance(vec2 parts)
{
    return parts.x + parts.y;
}
