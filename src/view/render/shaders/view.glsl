// What every pass over the scene's objects is given.
#include "common.glsl"

layout(set = 0, binding = 0) uniform view_block
{
    view_uniforms view;
};
layout(set = 0, binding = 1) uniform sampler data_sampler;
layout(set = 0, binding = 3) uniform utexture2D shading_data;

layout(constant_id = CONSTANT_USES) const int MATERIAL_USES = 0;
layout(constant_id = CONSTANT_BLENDED) const bool BLENDED = false;
layout(constant_id = CONSTANT_TRIANGLES) const bool TRIANGLES = true;
layout(constant_id = CONSTANT_FEATURES) const int FEATURES = ALL_FEATURES;
#define USES(parts) ((MATERIAL_USES & (parts)) != 0)
#define HAS(features) ((FEATURES & (features)) != 0)

float distance_ahead(vec3 position)
{
    return dot(position - view.eye.xyz, view.forward_is_orthographic.xyz);
}

ivec2 data_texel(int index)
{
    return ivec2(index % DATA_WIDTH, index / DATA_WIDTH);
}

uvec4 data_bits(ivec2 first, int offset)
{
    return texelFetch(usampler2D(shading_data, data_sampler), first + ivec2(offset, 0), 0);
}

vec4 data_floats(ivec2 first, int offset)
{
    return uintBitsToFloat(data_bits(first, offset));
}

ivec2 material_texel(int slots)
{
    return data_texel((slots & ((1 << MATERIAL_SLOT_BITS) - 1)) * MATERIAL_TEXELS);
}

// A place in the world's patterns.
vec3 wrapped_position(ivec3 cell, vec3 offset)
{
    const int HALF = PATTERN_CELLS / 2;
    return vec3(((cell + HALF) & (PATTERN_CELLS - 1)) - HALF) * CELL_METRES + offset;
}

// From 0 to 1 and again, `rate` times a second, however long the game has run.
vec2 cycles(vec2 rate)
{
    return fract(fract(rate * view.time_whole) + rate * view.time_rest);
}

float cycle(float rate)
{
    return cycles(vec2(rate)).x;
}
