#version 450

layout(set = 0, binding = 0) uniform texture2D image;
layout(set = 0, binding = 1) uniform sampler nearest;
layout(location = 0) out vec4 result;

void main()
{
    result = texelFetch(sampler2D(image, nearest), ivec2(0), 0);
}
