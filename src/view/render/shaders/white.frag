#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// Clears one tile of the panes' map.
void main()
{
    result = vec4(1.0);
}
