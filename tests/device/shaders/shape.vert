#version 450

layout(location = 0) in vec3 position;
layout(location = 2) in vec4 instance_color;
layout(location = 0) out vec4 color;

void main()
{
    color = instance_color;
    gl_Position = vec4(position, 1);
}
