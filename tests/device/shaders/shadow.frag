#version 450

layout(set = 0, binding = 0) uniform texture2D depth;
layout(set = 0, binding = 1) uniform samplerShadow comparing;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// The reference runs from 0 at the left to 1 at the right.
void main()
{
    result = vec4(texture(sampler2DShadow(depth, comparing), vec3(uv, uv.x)));
}
