#version 450

layout(set = 1, binding = 0) uniform Block
{
    vec4 color;
};
layout(location = 0) out vec4 result;

void main()
{
    result = color;
}
