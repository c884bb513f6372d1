#version 450

layout(constant_id = 0) const uint level = 0;
layout(constant_id = 1) const uint layer = 0;
layout(set = 0, binding = 0) uniform texture2DArray images;
layout(set = 0, binding = 1) uniform sampler filtering;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main()
{
    result = textureLod(sampler2DArray(images, filtering), vec3(uv, layer), float(level));
}
