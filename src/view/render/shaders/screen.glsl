// What every pass over a whole target is given. Define UNIFORMS first, as the type of its values.
#include "common.glsl"

layout(set = 0, binding = 0) uniform screen_block
{
    UNIFORMS values;
};
layout(set = 0, binding = 1) uniform texture2D first_input;
layout(set = 0, binding = 2) uniform texture2D second_input;
layout(set = 0, binding = 3) uniform sampler input_sampler;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

vec4 read_first(vec2 place, float level)
{
    return textureLod(sampler2D(first_input, input_sampler), place, level);
}

vec4 fetch_second(ivec2 texel)
{
    return texelFetch(sampler2D(second_input, input_sampler), texel, 0);
}
