#version 450

layout(location = 0) in vec2 corner;
layout(location = 1) in vec3 light;
layout(location = 0) out vec4 result;

void main()
{
    float falloff = max(1.0 - dot(corner, corner), 0.0);
    result = vec4(light * falloff * falloff, 0); // With no alpha, it only adds.
}
